"""The entry point: it reads the command line, and turns every failure into a message and an exit code."""

from __future__ import annotations

import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from paravent.cli.arguments import asked_language, parse_arguments
from paravent.cli.context import Context
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import tr
from paravent.errorlog import keep_error_log
from paravent.folders import error_log
from paravent.seats.translator import Translator


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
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
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        logging.getLogger("paravent").exception("%s failed", module)
        context.warn(
            tr("Paravent failed ({problem}). The details are in {log}.", problem=repr(error), log=error_log())
        )
    return 1
