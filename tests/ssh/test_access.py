import asyncio
import os
import stat
from pathlib import Path

import asyncssh
import pytest

from paravent.core.model.seat import Seat, player_seat
from paravent.core.text.errors import Refusal
from paravent.network import limits as ssh_limits
from paravent.seats.sharing import limits
from paravent.seats.sharing.guests import GuestList, looks_like_token
from paravent.seats.sharing.private_files import private_folder
from paravent.ssh.keys import public_keys
from paravent.tui.remote.driver import RESTORE_TERMINAL
from tests.platforms import posix_only
from tests.ssh.clients import connect, eventually, hosted
from tests.tui.driver import ALF_AND_ORKS, make_table, play


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def test_a_key_opens_its_own_seat_whatever_the_user_name():
    async with hosted() as venue:
        gm_key, alf_key = new_key(), new_key()
        venue.host.guests.admit(Seat(name="GM"), gm_key.public_data)
        venue.host.guests.admit(player_seat(venue.table.campaign, "Alf"), alf_key.public_data)
        await venue.run("gm", "note one", [new_key(), alf_key])
        await venue.run("alf", "note two", [gm_key])
        assert venue.log()[-2:] == [("Alf", "note one"), ("GM", "note two")]


async def test_the_user_name_chooses_among_the_seats_of_one_key():
    async with hosted() as venue:
        key = new_key()
        for seat in (Seat(name="GM"), player_seat(venue.table.campaign, "Éloïse")):
            venue.host.guests.admit(seat, key.public_data)
        await venue.run("eloise", "note one", [key])
        await venue.run("someone", "note two", [key])
        assert venue.log()[-2:] == [("Éloïse", "note one"), ("GM", "note two")]


async def test_nobody_gets_in_without_a_key_or_an_invitation():
    async with hosted() as venue:
        key, token = new_key(), venue.invite("GM").token
        venue.host.guests.admit(Seat(name="GM"), key.public_data)
        wrong = [
            ("gm", None),
            ("gm", [new_key()]),
            (token[:-1], None),
            (token + "a", [key]),
            ("a" * 26, None),
        ]
        for user, keys in wrong:
            with pytest.raises(asyncssh.PermissionDenied):
                await connect(venue.host.servers["ssh"].port, user, keys, password="password")
        assert venue.host.presence.connections == {}


async def test_showing_a_public_key_is_not_holding_it():
    async with hosted() as venue:
        gm_key, pair = new_key(), asyncssh.load_keypairs([new_key()])[0]
        venue.host.guests.admit(Seat(name="GM"), gm_key.public_data)
        pair.public_data = pair.key_public_data = gm_key.public_data
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(venue.host.servers["ssh"].port, "gm", [pair])


async def test_revoking_closes_the_seat_for_good():
    table = make_table(ALF_AND_ORKS)
    async with hosted(table=table) as venue:
        guest, kept = venue.invite("Alf"), venue.invite("Éloïse")
        alf, idle = await venue.sit(guest), await venue.connect(guest)
        alf.send("note too late\r")
        venue.host.revoke(guest)
        assert await alf.closed() == 1
        assert alf.raw.endswith(f"{RESTORE_TERMINAL}The GM has closed this seat.\r\n".encode())
        await idle.wait_closed()
        assert len(venue.log()) == 3
    async with hosted(table=table) as venue:
        assert (await venue.run(kept, "show")).exit_status == 0
        with pytest.raises(asyncssh.PermissionDenied):
            await venue.connect(guest)


async def test_failed_logins_slow_their_address_down_and_good_ones_do_not(monkeypatch):
    monkeypatch.setattr(ssh_limits, "FAILED_LOGINS", (0.001, 2))
    async with hosted() as venue:
        guest = venue.invite("Alf")
        for _ in range(4):
            seated = await venue.connect(guest)
        for guess in "ab":
            with pytest.raises(asyncssh.PermissionDenied):
                await venue.connect(guess * 26)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(venue.connect("c" * 26), 0.3)
        assert (await seated.run("show")).exit_status == 0


async def test_a_guest_who_logs_in_without_end_is_slowed_down_too(monkeypatch):
    monkeypatch.setattr(ssh_limits, "FAILED_LOGINS", (0.001, 1))
    monkeypatch.setattr(limits, "GOOD_LOGINS", (0.001, 2))
    async with hosted() as venue:
        guest = venue.invite("Alf")
        for _ in range(3):
            await venue.connect(guest)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(venue.connect(guest), 0.2)


async def test_silent_connections_cannot_keep_a_guest_out(monkeypatch):
    monkeypatch.setattr(ssh_limits, "LOGINS", 3)
    async with hosted() as venue:
        silent = [
            await asyncio.open_connection("127.0.0.1", venue.host.servers["ssh"].port) for _ in range(5)
        ]
        assert (await venue.run(venue.invite("Alf"), "show")).exit_status == 0
        await asyncio.wait_for(silent[0][0].read(), 5)
        for _, writer in silent:
            writer.close()


async def test_a_full_table_still_takes_a_gm(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    async with hosted() as venue:
        await venue.connect(venue.invite("Alf"))
        with pytest.raises(asyncssh.Error):
            await venue.run(venue.invite("Éloïse"), "show")
        assert (await venue.run(venue.invite("GM"), "show")).exit_status == 0


async def test_a_seat_cannot_hoard_connections_or_sessions():
    async with hosted() as venue:
        guest = venue.invite("Alf")
        connections = [await venue.connect(guest) for _ in range(limits.CONNECTIONS_PER_SEAT + 1)]
        await eventually(connections[0].is_closed)
        assert len(venue.host.presence.connections) == limits.CONNECTIONS_PER_SEAT
        guest.rate_limit.commands.spend(1_000)  # So that its sessions stay open.
        for _ in range(ssh_limits.SESSIONS_PER_CONNECTION):
            await connections[-1].create_process("show")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connections[-1].create_process("show")


async def test_there_is_no_shell_no_sftp_and_no_forwarding(tmp_path):
    async with hosted() as venue:
        connection, port = await venue.connect(venue.invite("GM")), venue.host.servers["ssh"].port
        assert (await connection.run(f"touch {tmp_path}/file")).exit_status == 1
        for attempt in (
            connection.start_sftp_client,
            lambda: connection.open_connection("127.0.0.1", port),
            lambda: connection.open_unix_connection(str(tmp_path / "socket")),
        ):
            with pytest.raises(asyncssh.ChannelOpenError):
                await attempt()
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_path(str(tmp_path / "in"), str(tmp_path / "out"))
        assert list(tmp_path.iterdir()) == []


async def test_the_host_key_lasts():
    async with hosted() as venue:
        key = (await venue.connect(venue.invite("Alf"))).get_server_host_key()
    async with hosted() as venue:
        assert venue.host.servers["ssh"].fingerprint == key.get_fingerprint()


@posix_only("permissions")
async def test_the_host_key_and_the_invitations_are_private():
    async with hosted() as venue:
        venue.invite("Alf")
    files = [private_folder(), *private_folder().iterdir()]
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o700, 0o600, 0o600]


def test_invitations_are_long_and_belong_to_one_campaign(tmp_path):
    table = make_table(ALF_AND_ORKS)
    tokens = {GuestList(table, tmp_path / "a.toml").invite(Seat()).token for _ in range(5)}
    assert [(len(token), looks_like_token(token)) for token in tokens] == [(26, True)] * 5
    assert {guest.token for guest in GuestList(table, tmp_path / "a.toml")} == tokens
    assert list(GuestList(table, tmp_path / "b.toml")) == []


@pytest.mark.parametrize(
    ("since", "heroes"),
    [
        ("hero Ulf\nhero Bert", [None, "Bert"]),
        ("hero Bert\nhero Alf", ["Alf", "Bert"]),
        ("hero Bert", [None, "Bert"]),
    ],
)
def test_an_invitation_finds_its_hero_after_a_hand_edit(tmp_path, since, heroes):
    table = make_table("hero Alf\nhero Bert")
    guests = GuestList(table, tmp_path / "a.toml")
    for name in ("Alf", "Bert"):
        guests.invite(player_seat(table.campaign, name))
    play(table := make_table(), since)
    found = [guest.seat.hero_in(table.campaign) for guest in GuestList(table, tmp_path / "a.toml")]
    assert [hero and hero.name for hero in found] == heroes


@pytest.mark.parametrize(
    ("since", "hero"),
    [
        ("undo\nhero Cyd", None),
        ("rename Bert to Cyd\nundo\nundo\nhero Cyd", None),
        ("undo\nredo", "Bert"),
        ("rename Bert to Cyd\nrename Cyd to Dan\nhero Bert", "Dan"),
    ],
)
def test_an_invitation_follows_its_hero_and_not_its_id_while_the_table_is_closed(tmp_path, since, hero):
    table = make_table("hero Alf\nhero Bert")
    GuestList(table, tmp_path / "a.toml").invite(player_seat(table.campaign, "Bert"))
    play(table, since)
    [found] = [guest.seat.hero_in(table.campaign) for guest in GuestList(table, tmp_path / "a.toml")]
    assert (found and found.name) == hero


@pytest.mark.parametrize("damaged", ["host_key", "invitations-*"])
async def test_a_damaged_file_is_named_and_left_alone(damaged):
    async with hosted() as venue:
        venue.invite("GM")
    [file] = private_folder().glob(damaged)
    file.write_bytes(b"\xff{")
    with pytest.raises(Refusal, match=file.name):
        async with hosted():
            pass
    assert file.read_bytes() == b"\xff{"


def test_a_key_file_may_hold_several_keys_and_comments(tmp_path):
    keys = [new_key(), asyncssh.generate_private_key("ecdsa-sha2-nistp256")]
    lines = [b"\xef\xbb\xbf# Hers", b"", *(key.export_public_key().strip() + b" her@home" for key in keys)]
    (tmp_path / "keys").write_bytes(b"\r\n".join(lines))
    assert public_keys(tmp_path / "keys") == [key.public_data for key in keys]


@posix_only("/dev/fd")
def test_a_key_file_may_be_a_pipe():
    key, (reading, writing) = new_key(), os.pipe()
    os.write(writing, key.export_public_key())
    os.close(writing)
    with os.fdopen(reading):
        assert public_keys(Path(f"/dev/fd/{reading}")) == [key.public_data]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such file"),
        (b"", "holds no public key"),
        (b"\nssh-ed25519 \xff\n", "line 2: this is no public key"),
        (b'from="10.0.0.1" ' + new_key().export_public_key(), "line 1"),
        (new_key().export_private_key(), "is a private key"),
    ],
    ids=["missing", "empty", "garbled", "options", "private"],
)
def test_a_bad_key_file_says_what_is_wrong(tmp_path, content, message):
    if content is not None:
        (tmp_path / "keys").write_bytes(content)
    with pytest.raises(Refusal, match=message):
        public_keys(tmp_path / "keys")
