"""`paravent import`: add or update an adventure, or copy from a spreadsheet or a plugin's format."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from paravent.cli.check import add_without, tell, tell_problems
from paravent.cli.context import Context
from paravent.core.engine.table import Reply, Table
from paravent.core.model.seat import Seat
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.names import user_path
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_lines
from paravent.storage import BadCampaign, import_into, open_table
from paravent.storage.exchange.draft import Draft
from paravent.storage.exchange.importing import refused
from paravent.storage.exchange.markdown.draft import MarkdownDraft
from paravent.storage.exchange.markdown.formats import open_source


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    parser.add_argument(
        "source",
        metavar="SOURCE",
        type=user_path,
        help=translate("an adventure, another campaign, a spreadsheet, or stat blocks"),
    )
    parser.add_argument(
        "names", metavar="NAME", nargs="*", default=[], help=translate("what to copy (default: everything)")
    )
    parser.add_argument("--replace", action="store_true", help=translate("overwrite what has the same name"))
    parser.add_argument("--dry-run", action="store_true", help=translate("list the changes, and make none"))
    parser.add_argument("--heroes", action="store_true", help=translate("the rows are heroes"))
    parser.add_argument(
        "--skip-bad", action="store_true", help=translate("leave out the rows that have errors")
    )
    parser.add_argument(
        "--column",
        metavar="HEADING=KEY",
        action="append",
        default=[],
        help=translate("what a column means: a stat, name, notes, or nothing"),
    )
    parser.add_argument(
        "--sheet", metavar="NAME", default="", help=translate("the sheet of a workbook to read")
    )
    add_without(parser, translate)


def _import(table: Table, seat: Seat, args: Namespace, report: list[Text]) -> Reply:
    """`report` gets what each part of an adventure in Markdown became."""
    try:
        draft = open_source(table, args.source, as_heroes=args.heroes, sheet=args.sheet)
        if isinstance(draft, MarkdownDraft):
            if args.column or args.skip_bad or args.heroes:
                raise Refusal(
                    "{file} has no rows of creatures: leave out --heroes, --column and --skip-bad.",
                    file=args.source,
                )
            report += () if args.names else draft.report()
        elif draft is not None:
            for choice in args.column:
                draft.set_by_heading(*choice.rpartition("=")[::2])
        elif args.column or args.sheet or args.skip_bad or args.heroes:
            raise Refusal(
                "{file} is a campaign, which has no rows or columns. Name what to import.", file=args.source
            )
    except Refusal as refusal:
        return refused(refusal)
    source = draft or args.source
    reply = import_into(
        table,
        seat,
        source,
        args.names,
        replace=args.replace,
        skips_bad=args.skip_bad,
        only_lists=args.dry_run,
    )
    if (
        reply.error
        and isinstance(draft, Draft)
        and not args.skip_bad
        and {bool(row.errors) for row in draft.results()} == {True, False}
    ):
        return replace(reply, warnings=(*reply.warnings, tr("To import the other rows, add: --skip-bad")))
    return reply


def main(context: Context) -> int:
    args, seat, report = context.args, Seat(), list[Text]()
    try:
        opened = open_table(args.file, context.registry, without=args.without)
    except BadCampaign as error:
        return tell_problems(context, error)
    tell(context, opened.warnings)
    opened.store.continues_unsaved = False
    try:
        reply = _import(opened.table, seat, args, report)
        failure = opened.store.failure
    finally:
        closing = opened.close()
    if reply.error:
        context.warn(reply.error)
    else:
        translate = context.translator_at(opened.table)
        for line in (*map(translate, report), *reply_lines(opened.table, seat, reply, translate)):
            print(line, flush=True)
    # After a refusal, the reply's warnings are the file's other errors.
    errors = [message for message in reply.warnings if reply.error or message == failure]
    tell(context, [message for message in reply.warnings if message not in errors])
    for warning in (*errors, *closing):
        context.warn(warning)
    return int(not reply.ok or opened.table.store.unsaved)
