"""`paravent run`: play a script."""

import sys
from argparse import ArgumentParser

from paravent.cli.check import add_table_options, tell, tell_problems
from paravent.cli.context import Context
from paravent.cli.streams import json_line
from paravent.core.engine.table import Reply, Table
from paravent.core.model.seat import Seat, player_seat
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_error, reply_json, reply_lines
from paravent.storage import BadCampaign, InUse, OpenTable, open_table, script_lines


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    add_table_options(parser, translate)
    parser.add_argument(
        "--json", action="store_true", help=translate("print a line of JSON for each command")
    )
    parser.add_argument("--keep-going", action="store_true", help=translate("go on after a refusal"))
    parser.add_argument(
        "--as", dest="hero", metavar="HERO", help=translate("with the rights and view of a player")
    )


def main(context: Context) -> int:
    args = context.args
    try:
        opened = open_table(args.file, context.registry, seed=args.seed, without=args.without)
    except BadCampaign as error:
        # A problem may name a hidden creature, unless it is about the file as a whole.
        if args.hero is None or error.missing_rules or isinstance(error, InUse) or not args.file.is_file():
            return tell_problems(context, error)
        raise Refusal(
            "{file} doesn't open. The GM can see why with: paravent check", file=args.file
        ) from error
    opened.store.continues_unsaved = False
    try:
        failed = _play(context, opened)
    finally:
        for warning in opened.close():
            context.warn(warning)
    return int(failed or opened.table.store.unsaved)


def _play(context: Context, opened: OpenTable) -> bool:
    """Whether a command was refused, or could not be saved."""
    args, table, failed = context.args, opened.table, False
    seat = Seat() if args.hero is None else player_seat(table.campaign, args.hero)
    # A warning may name a hidden creature.
    tell(context, opened.warnings if seat.is_gm else ())
    view: Transaction | None = None
    for number, line in enumerate(script_lines(sys.stdin.buffer), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            reply = table.execute(line, seat)
            if args.json and (failure := opened.store.failure):
                reply = Reply(
                    failure, warnings=tuple(message for message in reply.warnings if message != failure)
                )
            # A command that only adds to the log leaves the state as it was.
            if args.json and (view is None or view.campaign is not table.campaign):
                view = table.look(seat)
            _print(context, table, seat, reply, number, view)
            failed |= not reply.ok
            if table.store.unsaved or (failed and not args.keep_going):
                return True
    return failed


def _print(
    context: Context, table: Table, seat: Seat, reply: Reply, number: int, view: Transaction | None
) -> None:
    translate = context.translator_at(table)
    if context.args.json:
        print(json_line(reply_json(table, seat, reply, translate, view)))
    else:
        for line in reply_lines(table, seat, reply, translate):
            print(line)
    sys.stdout.flush()
    if not reply.ok:
        context.warn(
            tr("line {number}: {problem}", number=number, problem=reply_error(table, seat, reply, translate))
        )
    for warning in reply.warnings:
        context.warn(warning)
