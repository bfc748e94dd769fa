"""`paravent new`: write an empty campaign, or one that plays an adventure."""

from argparse import ArgumentParser

from paravent.cli.check import tell, tell_problems
from paravent.cli.context import Context
from paravent.core.engine.rules import new_campaign
from paravent.core.rules.finding import find_system
from paravent.core.text.errors import Refusal
from paravent.files.names import check_new_name, user_path
from paravent.seats.translator import Translator
from paravent.storage import BadCampaign, create_campaign
from paravent.storage.problems import shell_word


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    parser.add_argument("--system", metavar="ID", help=translate("the game; see: paravent plugins"))
    parser.add_argument(
        "--from", metavar="ADVENTURE", dest="source", type=user_path, help=translate("an adventure to play")
    )
    parser.add_argument("--rule", metavar="ID", action="append", default=[], help=translate("a house rule"))
    parser.add_argument("--title", metavar="T", help=translate("the title (default: the file's name)"))
    parser.set_defaults(usage_error=parser.error)


def _start_adventure(context: Context) -> None:
    from paravent.storage.exchange.adventure import read_adventure, start_campaign
    from paravent.storage.exchange.markdown.formats import is_markdown, read_markdown_adventure, stated_system

    args, registry = context.args, context.registry
    notes = None
    if is_markdown(args.source):
        if not (system := args.system or stated_system(args.source)):
            raise Refusal("{file} is Markdown, so name its game with --system.", file=args.source)
        notes = read_markdown_adventure(args.source, registry, system)
    source = notes.source() if notes else read_adventure(args.source, registry)
    if args.system and find_system(registry, args.system).id != source.campaign.system:
        raise Refusal(
            "{file} plays {other}. Leave out --system.", file=args.source, other=source.campaign.system
        )
    warnings = start_campaign(args.file, source, registry, title=args.title or "", house_rules=args.rule)
    if notes:
        print(*map(context.translator_at(notes.table), notes.report()), sep="\n", flush=True)
    tell(context, warnings)


def main(context: Context) -> int:
    args = context.args
    if not (args.system or args.source):
        args.usage_error(context.translate("give --system ID, or --from ADVENTURE"))
    check_new_name(args.file)
    if not args.source:
        campaign = new_campaign(context.registry, args.system, args.rule, args.title or args.file.stem)
        create_campaign(args.file, campaign)
    else:
        try:
            _start_adventure(context)
        except BadCampaign as error:
            return tell_problems(context, error)
    print(
        context.translate(
            "Wrote {file}. Open it with: paravent {word}", file=args.file, word=shell_word(args.file)
        )
    )
    return 0
