"""`paravent import`: copy from another campaign, or from a spreadsheet."""

from argparse import ArgumentParser

from paravent.cli.check import add_without, tell, tell_problems
from paravent.cli.context import Context
from paravent.core.model.seat import Seat
from paravent.files.names import user_path
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_lines
from paravent.storage import BadCampaign, import_into, open_table


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    parser.add_argument(
        "source", metavar="SOURCE", type=user_path, help=translate("another campaign, or a CSV file")
    )
    parser.add_argument(
        "names", metavar="NAME", nargs="*", default=[], help=translate("what to copy (default: everything)")
    )
    parser.add_argument("--replace", action="store_true", help=translate("overwrite what has the same name"))
    add_without(parser, translate)


def main(context: Context) -> int:
    args, seat = context.args, Seat()
    try:
        opened = open_table(args.file, context.registry, without=args.without)
    except BadCampaign as error:
        return tell_problems(context, error)
    tell(context, opened.warnings)
    opened.store.continues_unsaved = False
    try:
        reply = import_into(opened.table, seat, args.source, args.names, replace=args.replace)
        failure = opened.store.failure
    finally:
        closing = opened.close()
    if reply.error:
        context.warn(reply.error)
    else:
        for line in reply_lines(opened.table, seat, reply, context.translator_at(opened.table)):
            print(line, flush=True)
    # After a refusal, the reply's warnings are the file's other errors.
    errors = [message for message in reply.warnings if reply.error or message == failure]
    tell(context, [message for message in reply.warnings if message not in errors])
    for warning in (*errors, *closing):
        context.warn(warning)
    return int(not reply.ok or opened.table.store.unsaved)
