"""`paravent serve`: hold a table, and let seats join it over SSH or from a browser."""

from __future__ import annotations

import re
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from paravent.cli.check import add_table_options, tell, tell_problems
from paravent.cli.context import Context
from paravent.core.engine.table import Reply
from paravent.core.model.parties import parties_in_use
from paravent.core.model.seat import Seat, player_seat
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text
from paravent.files.names import user_path
from paravent.seats.sharing.control import DEFAULT_ADDRESS, DEFAULT_PORT
from paravent.seats.translator import Translator
from paravent.ssh.transport import SshTransport
from paravent.storage import BadCampaign, OpenTable, open_table
from paravent.web.transport import WebTransport

if TYPE_CHECKING:
    from paravent.seats.sharing.guests import Guest
    from paravent.seats.sharing.host import Host


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    def player(text: str) -> tuple[str, Path]:
        hero, _, file = text.partition("=")
        if not (hero and file):
            raise ArgumentTypeError(translate("write it as HERO=KEYFILE"))
        return hero, user_path(file)

    def port(text: str) -> int:
        if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65_535):
            raise ArgumentTypeError(translate("A port is a number from 1 to 65535, or 0 for any free one."))
        return int(text)

    def url(text: str) -> str:
        if not re.fullmatch(r"https?://[\w.:\[\]-]+(?:/[\w./~-]*)?", text, re.ASCII):
            raise ArgumentTypeError(translate("write it as https://table.example.org"))
        return re.sub(r"^(https://[^/]+):443\b|^(http://[^/]+):80\b", r"\1\2", text)

    add, add_many = parser.add_argument, partial(parser.add_argument, action="append", default=[])
    add_table_options(parser, translate)
    add(
        "--host",
        metavar="H",
        default=DEFAULT_ADDRESS,
        help=translate("where to listen (default: this machine alone; 0.0.0.0 for any network)"),
    )
    add(
        "--port",
        metavar="N",
        type=port,
        default=DEFAULT_PORT,
        help=translate("the port (default: {port})", port=DEFAULT_PORT),
    )
    add("--address", metavar="NAME", default="", help=translate("this machine's name, for the invitations"))
    add("--web-port", metavar="N", type=port, help=translate("also serve seats to browsers, on this port"))
    add(
        "--web-url",
        metavar="URL",
        type=url,
        help=translate("the address of a reverse proxy for them"),
    )
    add_many("--invite", metavar="HERO", help=translate("invite this hero's player"))
    add_many("--gm", metavar="KEYFILE", type=user_path, help=translate("the public keys of a GM"))
    add_many("--player", metavar="HERO=KEYFILE", type=player, help=translate("the public keys of a player"))
    add_many(
        "--spectator", metavar="KEYFILE", type=user_path, help=translate("the public keys of a spectator")
    )


def main(context: Context) -> int:
    import asyncio

    args = context.args
    try:
        opened = open_table(args.file, context.registry, seed=args.seed, without=args.without)
    except BadCampaign as error:
        return tell_problems(context, error)
    try:
        tell(context, opened.warnings)
        asyncio.run(_serve(context, opened))
    finally:
        for warning in opened.close():
            _warn(context, warning)
    return int(opened.table.store.unsaved)


async def _serve(context: Context, opened: OpenTable) -> None:
    import asyncio

    from paravent.seats.sharing.host import Host
    from paravent.tui.remote.window import RemoteWindow

    args, stop = context.args, asyncio.Event()
    host = Host(opened.table, opened.path, context.language)
    if args.web_url and args.web_port is None:
        raise Refusal("--web-url needs --web-port.")
    _admit_keys(context, host)
    invited = [player_seat(host.table.campaign, hero) for hero in args.invite]
    last_warnings: tuple[Text, ...] = ()

    def print_new_warnings(sender: Seat, reply: Reply) -> None:
        nonlocal last_warnings
        for warning in reply.warnings if reply.warnings != last_warnings else ():
            _warn(context, warning)
        last_warnings = reply.warnings

    opened.table.listeners.append(print_new_warnings)
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup, a hang-up must stay ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
    host.open(SshTransport(RemoteWindow), args.host, args.port, args.address)
    try:
        if args.web_port is not None:
            host.open(WebTransport(args.web_url or ""), args.host, args.web_port, args.address)
        guests = list(map(host.invitation_for, invited))
        if args.web_port is not None and not invited:
            guests = [
                guest
                for party in parties_in_use(host.table.campaign)
                for guest in host.invite_everyone(party)
            ]
        if not any(guest.seat.is_gm for guest in host.guests):
            host.invite(Seat(name=host.translate("GM")))
        print(*_welcome(host, opened, guests), sep="\n", flush=True)
        await stop.wait()
    finally:
        host.close()
        await host.wait_closed()


def _warn(context: Context, warning: Text) -> None:
    with suppress(OSError):  # The terminal may be gone.
        context.warn(warning)


def _admit_keys(context: Context, host: Host) -> None:
    from paravent.ssh.keys import public_keys

    def admit(seat: Seat, file: Path) -> None:
        for key in public_keys(file):
            host.guests.admit(seat, key)

    args = context.args
    for file in args.gm:
        admit(Seat(name=host.guests.free_gm_name(host.translate("GM"))), file)
    for hero, file in args.player:
        admit(player_seat(host.table.campaign, hero), file)
    for file in args.spectator:
        admit(Seat("spectator", name=host.translate("Spectator")), file)


def _welcome(host: Host, opened: OpenTable, invited: list[Guest]) -> list[str]:
    translate, server = host.translate, host.servers["ssh"]
    seats = {
        (
            guest.label(translate),
            server.join_line(guest),
            translate("invitation") if guest.token else translate("key"),
        ): None
        for guest in host.guests
    }
    width = max(len(f"{label} ({way})") for label, _, way in seats)
    lines = [
        translate(
            "{file} is open at {address}, port {port}.",
            file=opened.path,
            address=server.address,
            port=server.port,
        ),
        translate("Host key: {fingerprint}", fingerprint=server.fingerprint),
        "",
        *(f"  {f'{label} ({way})':<{width}}  {line}" for label, line, way in seats),
        *(_links(host, invited) if "web" in host.servers else ()),
        "",
        translate("To invite someone, take a GM's seat and type: share"),
    ]
    if server.is_loopback:
        lines.append(translate("Only this machine can connect. To let others in, add: --host 0.0.0.0"))
    elif "web" in host.servers:
        lines.append(translate("Plain HTTP: others on this network could read the page, and take the seat."))
    return [*lines, translate("To stop, press Ctrl+C.")]


def _links(host: Host, invited: list[Guest]) -> list[str]:
    """With their codes, if a person is reading."""
    from paravent.seats.sharing.qr_code import qr_lines

    links = {host.servers["web"].join_line(guest): guest.label(host.translate) for guest in invited}
    width, lines = max(map(len, links.values())), ["", host.translate("In a browser:")]
    for link, label in links.items():
        lines.append(f"  {label:<{width}}  {link}")
        if sys.stdout.isatty():
            lines += [*(f"  \x1b[38;5;16;48;5;231m{row}\x1b[0m" for row in qr_lines(link)), ""]
    return lines
