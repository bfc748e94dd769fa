"""`paravent [FILE]`: open the app."""

from __future__ import annotations

import asyncio
import gc
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import TYPE_CHECKING

from paravent import storage
from paravent.cli.context import Context
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import LANGUAGES
from paravent.files.names import user_path
from paravent.folders import error_log
from paravent.seats.sharing.control import Sharing
from paravent.seats.translator import Translator
from paravent.ssh.transport import SshTransport
from paravent.web.transport import WebTransport

if TYPE_CHECKING:
    from textual.driver import Driver

    from paravent.seats.sharing.guests import Guest
    from paravent.seats.sharing.host import Host
    from paravent.seats.sharing.remote_terminal import RemoteTerminal, TerminalProgram
    from paravent.tui.app import ParaventApp
    from paravent.tui.base import BaseApp

_START_UP_SECONDS = 1


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", type=user_path, help=translate("the campaign"))
    parser.add_argument("--seed", metavar="N", type=int, help=translate("roll the same dice every time"))


def main(context: Context) -> int:
    # Start-up makes little garbage, yet the collector would take a tenth of its time.
    gc.disable()
    try:
        _use_remembered_language(context)
        return _open_app(context)
    finally:
        gc.enable()


def _enable_gc() -> None:
    gc.freeze()
    gc.enable()


def _use_remembered_language(context: Context) -> None:
    """For the app alone: what a script prints must not depend on a key pressed there."""
    from paravent.tui.config import read_preferences

    language = read_preferences().language
    if language in LANGUAGES and not context.args.lang:
        context.set_language(language)


def _open_app(context: Context) -> int:
    start = _first_screen(context)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The table needs a terminal. For a script, use: paravent run FILE")
    from paravent.tui.app import ParaventApp

    sharing = Sharing(SshTransport(_open_remote_window), WebTransport())
    app = ParaventApp(
        context.language, start, registry=context.registry, sharing=sharing, driver_class=_driver()
    )
    # Restore the streams at the end: a guest's app that exits after this one leaves the wrong ones in place.
    with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
        asyncio.run(_run(app))
    with suppress(OSError):  # The terminal may be gone.
        for warning in app.closing_warnings:
            context.warn(warning)
    if app.return_code:
        problem = repr(app.failures[-1]) if app.failures else app.return_code
        raise Refusal(
            "Paravent failed ({problem}). The details are in {log}.", problem=problem, log=error_log()
        )
    return 0


def _driver() -> type[Driver] | None:
    if sys.platform == "win32":
        return None
    from paravent.tui.terminal.driver import LocalDriver

    return LocalDriver


def _open_remote_window(host: Host, guest: Guest, terminal: RemoteTerminal) -> TerminalProgram:
    from paravent.tui.remote.window import RemoteWindow  # Not needed for the first paint.

    return RemoteWindow(host, guest, terminal)


async def _run(app: ParaventApp) -> None:
    asyncio.get_running_loop().call_later(_START_UP_SECONDS, _enable_gc)
    try:
        await app.run_async()
    finally:
        app.sharing.stop()
        await app.sharing.wait_stopped()


def _first_screen(context: Context) -> Callable[[BaseApp], object]:
    """A file that doesn't open is reported before the app takes the screen, unless the GM has a choice."""
    path, bad = context.args.file, None
    if path is not None:
        try:
            opened = storage.open_table(path, context.registry, seed=context.args.seed)
        except storage.BadCampaign as error:
            if not error.missing_rules or not sys.stdin.isatty():
                raise
            bad = error
        else:
            return lambda app: app.sit_at_file(opened)

    def start(app: BaseApp) -> None:
        from paravent.tui.screens.start import offer_remedies, open_start

        open_start(app)
        if bad is not None:
            offer_remedies(app, path, bad)

    return start
