"""The command line. Each module of `_COMMANDS` has `arguments(parser, translate)` and `main(context)`."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from itertools import pairwise
from typing import Any, NoReturn

from paravent.core.text.messages import LANGUAGES, tr
from paravent.files.names import user_path
from paravent.seats.translator import Translator, language_for, language_of
from paravent.system_language import system_locale

_COMMANDS = {
    "new": ("new", tr("Write an empty campaign, or one that plays an adventure.")),
    "run": ("run", tr("Play the commands on standard input.")),
    "check": ("check", tr("Report every problem in campaign files.")),
    "import": ("imports", tr("Bring in an adventure, a spreadsheet, stat blocks or another tool's export.")),
    "export": ("exports", tr("Write the log (.md), the bestiary (.csv), the adventure or a copy (.toml).")),
    "backups": ("backups", tr("List a campaign's backups, or restore one.")),
    "plugins": ("plugins", tr("List systems and house rules, or start a new house rule.")),
    "serve": ("serve", tr("Share the table over SSH.")),
    "forecast": ("forecasts.forecast", tr("Play the scene's fight many times, and report the chances.")),
    "balance": ("forecasts.balance", tr("Find how many of a monster the party beats as often as you want.")),
}
_TABLE = ("table", tr("A game master's screen. Without FILE, it opens on a list of campaigns."))
_SHARED_WITH_VALUE = ("--lang", "--plugins")
# argparse's own messages, which it looks up through a module-level function.
_ARGPARSE = (
    tr("usage: "),
    tr("%(prog)s: error: %(message)s"),
    tr("options"),
    tr("positional arguments"),
    tr("show this help message and exit"),
    tr("the following arguments are required: %s"),
    tr("unrecognized arguments: %s"),
    tr("expected one argument"),
    tr("invalid %(type)s value: %(value)r"),
    tr("invalid choice: %(value)r (choose from %(choices)s)"),
)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *args: Any, **kwargs: Any) -> NoReturn:
        print(f"paravent {version('paravent')}")
        parser.exit()


def asked_language(argv: Sequence[str]) -> str:
    parts = [part for word in argv for part in (word.split("=", 1) if word.startswith("--lang=") else [word])]
    asked = [value for flag, value in pairwise(parts) if flag == "--lang"]
    if asked and asked[-1] in LANGUAGES:
        return asked[-1]
    return language_of(os.environ) or language_for(system_locale())


def _split(argv: Sequence[str]) -> tuple[str, list[str]]:
    """The command, which may come after the shared options, and the rest."""
    for index, word in enumerate(argv):
        if not word.startswith("-") and (index == 0 or argv[index - 1] not in _SHARED_WITH_VALUE):
            return (word, [*argv[:index], *argv[index + 1 :]]) if word in _COMMANDS else ("", list(argv))
    return "", list(argv)


def parse_arguments(argv: Sequence[str], translate: Translator) -> tuple[str, argparse.Namespace]:
    own = {text.template: translate(text) for text in _ARGPARSE}
    own |= {f"{english}\n": f"{translated}\n" for english, translated in own.items()}
    vars(argparse)["_"] = lambda message: own.get(message, message)
    command, rest = _split(argv)
    module, summary = _COMMANDS.get(command, _TABLE)
    listing = "".join(f"\n  {name:<10}{translate(text)}" for name, (_, text) in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog=f"paravent {command}".strip(),
        description=translate(summary),
        epilog=None if command else translate("commands (each has its own --help):") + listing,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    import_module(f"paravent.cli.{module}").arguments(parser, translate)
    parser.add_argument("--lang", choices=LANGUAGES, help=translate("the language (default: the locale's)"))
    parser.add_argument(
        "--plugins",
        metavar="DIR",
        type=user_path,
        action="append",
        default=[],
        help=translate("a folder of plugins"),
    )
    if not command:
        parser.add_argument("--version", action=_Version, nargs=0, help=translate("show the version"))
    return module, parser.parse_intermixed_args(rest)
