"""`paravent new`: write an empty campaign."""

from argparse import ArgumentParser
from pathlib import Path

from paravent.cli.context import Context
from paravent.core.ruleset import new_campaign
from paravent.storage import create_campaign
from paravent.storage.problems import shell_word
from paravent.views.words import Words


def arguments(parser: ArgumentParser, words: Words) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help=words("the campaign"))
    parser.add_argument(
        "--system", metavar="ID", required=True, help=words("the game; see: paravent plugins")
    )
    parser.add_argument("--rule", metavar="ID", action="append", default=[], help=words("a house rule"))
    parser.add_argument("--title", metavar="T", help=words("the title (default: the file's name)"))


def main(context: Context) -> int:
    args = context.args
    campaign = new_campaign(context.shelf, args.system, args.rule, args.title or args.file.stem)
    create_campaign(args.file, campaign)
    print(
        context.words(
            "Wrote {file}. Open it with: paravent {word}", file=args.file, word=shell_word(args.file)
        )
    )
    return 0
