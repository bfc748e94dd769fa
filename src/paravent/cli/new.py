"""`paravent new`: write an empty campaign."""

from argparse import ArgumentParser

from paravent.cli.context import Context
from paravent.core.engine.rules import new_campaign
from paravent.files.names import check_new_name, user_path
from paravent.seats.translator import Translator
from paravent.storage import create_campaign
from paravent.storage.problems import shell_word


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    parser.add_argument(
        "--system", metavar="ID", required=True, help=translate("the game; see: paravent plugins")
    )
    parser.add_argument("--rule", metavar="ID", action="append", default=[], help=translate("a house rule"))
    parser.add_argument("--title", metavar="T", help=translate("the title (default: the file's name)"))


def main(context: Context) -> int:
    args = context.args
    check_new_name(args.file)
    campaign = new_campaign(context.registry, args.system, args.rule, args.title or args.file.stem)
    create_campaign(args.file, campaign)
    print(
        context.translate(
            "Wrote {file}. Open it with: paravent {word}", file=args.file, word=shell_word(args.file)
        )
    )
    return 0
