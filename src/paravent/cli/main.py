"""The entry point: it reads the command line, and turns every failure into a message and an exit code."""

from __future__ import annotations

import logging
import sys
from collections.abc import Sequence
from importlib import import_module

from paravent.cli.arguments import asked_language, parse_arguments
from paravent.cli.context import Context
from paravent.cli.streams import drop_unread_output, is_closed_pipe, set_up_streams
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import tr
from paravent.errorlog import keep_error_log
from paravent.files.errors import cause
from paravent.folders import error_log
from paravent.seats.translator import Translator


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    set_up_streams()
    try:
        try:
            return _run_command(argv)
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except OSError as error:
        drop_unread_output()
        if not is_closed_pipe(error):
            translate = Translator(asked_language(argv))
            print(translate("The output can't be written: {cause}.", cause=cause(error)), file=sys.stderr)
        return 1


def _run_command(argv: Sequence[str]) -> int:
    language = asked_language(argv)
    module, args = parse_arguments(argv, Translator(language))
    context = Context(args, language)
    keep_error_log()
    try:
        # Imported only now, so that `run` never loads the app.
        return int(import_module(f"paravent.cli.{module}").main(context))
    except (Refusal, PluginFault) as error:
        context.warn(error.text)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if is_closed_pipe(error):
            raise
        logging.getLogger("paravent").exception("%s failed", module)
        context.warn(
            tr("Paravent failed ({problem}). The details are in {log}.", problem=repr(error), log=error_log())
        )
    return 1
