"""`paravent export`: write the log, the bestiary, the adventure or a copy to share."""

from argparse import ArgumentParser

from paravent.cli.check import tell, tell_problems
from paravent.cli.context import Context
from paravent.files.names import user_path
from paravent.seats.translator import Translator
from paravent.storage import BadCampaign, export, read_table


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    parser.add_argument(
        "out", metavar="OUT", type=user_path, help=translate("the file to write: .md, .csv or .toml")
    )
    parser.add_argument("--players", action="store_true", help=translate("only what the players have seen"))
    parser.add_argument(
        "--recap", action="store_true", help=translate("the latest evening in a page, without the dice")
    )
    parser.add_argument("--party", metavar="NAME", default="", help=translate("whose log or recap"))
    parser.add_argument("--evening", metavar="N", type=int, help=translate("which evening: 1 is the latest"))
    parser.add_argument(
        "--adventure",
        action="store_true",
        help=translate("the adventure as prepared, with no hero and no play"),
    )
    parser.add_argument("--force", action="store_true", help=translate("overwrite OUT if it exists"))


def main(context: Context) -> int:
    args = context.args
    try:
        opened = read_table(args.file, context.registry)
    except BadCampaign as error:
        return tell_problems(context, error)
    with opened:
        warnings = export(
            opened,
            args.out,
            context.translator_at(opened.table),
            players=args.players,
            recap=args.recap,
            force=args.force,
            party=args.party,
            evening=args.evening,
            adventure=args.adventure,
        )
    tell(context, [*opened.warnings, *warnings])
    print(context.translate("Wrote {file}.", file=args.out))
    return 0
