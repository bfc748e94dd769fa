"""A seat that stalls or floods. How little the others feel it is measured in benchmarks/seats.py."""

import asyncio
import gc
import weakref
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from paravent.network import limits as ssh_limits
from paravent.seats.sharing import limits
from paravent.seats.sharing.rate_limit import TokenBucket
from paravent.tui.remote.input_queue import InputQueue
from tests.ssh.clients import F9, F12, eventually, hosted
from tests.tui.driver import play


async def test_a_stalled_seat_skips_frames_and_catches_up(monkeypatch):
    monkeypatch.setattr(ssh_limits, "BYTES_BEHIND", 2_000)
    async with hosted() as venue:
        gm, alf = await venue.sit("GM"), await venue.sit("Alf", window=1_000)
        alf.channel.pause_reading()
        channel, unsent = venue.host.presence.windows[1]._terminal, []
        for number in range(12):
            play(venue.table, f"damage Alf 1\nnote line {number}.")
            await gm.sees(f"{29 - number}/30")
            unsent.append(channel._channel.get_write_buffer_size())
        assert channel.is_behind
        assert unsent[-1] == unsent[-4]
        alf.channel.resume_reading()
        await alf.sees("line 11.")
        await alf.sees("18/30")


async def test_a_connection_that_stops_reading_its_socket_is_dropped(monkeypatch):
    monkeypatch.setattr(ssh_limits, "BYTES_UNSENT", 10_000)
    async with hosted() as venue:
        alf = await venue.sit("Alf", window=2**30)
        alf.channel.get_connection()._transport.pause_reading()
        channel = venue.host.presence.windows[0]._terminal
        for _ in range(1_000):  # Until the system's own buffers are full.
            channel.write(" " * 30_000)
            await asyncio.sleep(0)
        assert list(venue.host.presence.connections) == venue.host.presence.windows == []


async def test_a_flood_of_commands_waits_while_the_others_play(monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS", (0.001, 5))
    async with hosted() as venue:
        gm, alf = await venue.sit("GM"), await venue.sit("Alf")
        alf.send("roll d6\r" * 100_000)
        await eventually(lambda: len(venue.log()) == 3 + 5)
        gm.send("damage Alf 7\r")
        await alf.sees("23/30")
        assert len(venue.log()) == 3 + 5 + 1
        assert alf.channel.get_write_buffer_size() > 700_000


async def test_a_paste_keeps_to_the_command_rate_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS", (0.001, 3))
    async with hosted() as venue:
        alf = await venue.sit("Alf")
        alf.send("\x1b[200~" + "roll d6\n" * 50 + "\x1b[201~")
        await eventually(lambda: len(venue.log()) == 3 + 3)
        await asyncio.sleep(0.1)
        assert len(venue.log()) + len(venue.host.presence.windows[0]._pasted_lines) == 3 + 50


async def test_a_flood_of_repaints_waits_too(monkeypatch):
    async with hosted() as venue:
        guest = venue.invite("Alf")
        alf = await venue.sit(guest)
        guest.rate_limit._cpu = TokenBucket(0.001, 0.05)
        alf.send(F9 * 1_000 + "note done\r")
        await eventually(guest.rate_limit._cpu.delay)
        assert (await venue.run(venue.invite("GM"), "note first")).exit_status == 0
        assert venue.log()[3:] == [("GM", "note first")]


async def test_a_paste_that_never_ends_closes_the_seat():
    async with hosted() as venue:
        alf = await venue.sit("Alf")
        alf.send("\x1b[200~" + "a" * (limits.PASTE + 1_000))
        assert await alf.closed() == 1
        assert b"A paste has 32000 characters at most" in alf.raw


async def test_a_flood_of_packets_holds_up_only_its_own_connection(monkeypatch):
    monkeypatch.setattr(ssh_limits, "BYTES_IN", (1, 20_000))
    async with hosted() as venue:
        connection = await venue.connect(venue.invite("Alf"))
        for _ in range(1_000):
            connection.send_debug("a")
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(connection.run("note late"), 0.2)
        assert (await venue.run(venue.invite("GM"), "note first")).exit_status == 0
        assert venue.log()[3:] == [("GM", "note first")]


async def test_a_connection_that_sends_without_end_is_dropped(monkeypatch):
    monkeypatch.setattr(ssh_limits, "BYTES_IN_ALL", 50_000)
    async with hosted() as venue:
        connection = await venue.connect(venue.invite("Alf"))
        for _ in range(60):
            connection.send_debug("a" * 1_000)
        await eventually(connection.is_closed)


@pytest.mark.parametrize("steps", [0, 2, 5, 10, 20, 40])
async def test_a_drop_at_any_moment_of_opening_leaves_nothing_running(steps):
    async with hosted() as venue:
        connection = await venue.connect(venue.invite("Alf"))
        await connection.create_process(term_type="xterm")
        for _ in range(steps):
            await asyncio.sleep(0)
        connection.abort()
        await eventually(
            lambda: (
                not (
                    venue.host.tasks.running or venue.host.presence.connections or venue.host.presence.windows
                )
            )
        )
        assert len(venue.table.listeners) == 1


async def test_a_seat_that_has_left_keeps_nothing_alive():
    async with hosted() as venue:
        alf = await venue.sit("Alf")
        alf.send(f"note hello\r{F9}{F12}\x1bOP")
        await alf.sees("Aide")
        app = weakref.ref(venue.host.presence.windows[0]._app)
        alf.drop()
        await eventually(lambda: not venue.host.tasks.running)
        await asyncio.sleep(0.05)
        gc.collect()
        assert app() is None


@given(st.lists(st.tuples(st.floats(0, 5), st.floats(0, 3)), max_size=30))
def test_whoever_waits_as_told_never_passes_the_rate(steps):
    now, spent = [0.0], 0.0
    with patch("time.monotonic", lambda: now[0]):
        allowance = TokenBucket(2, 5)
        for pause, amount in steps:
            now[0] += pause
            now[0] += allowance.delay(amount)
            allowance.spend(amount)
            spent += amount
            assert -1e-6 <= allowance.left <= 5
            assert spent <= 5 + 2 * now[0] + 1e-6


def typed(packets):
    keyboard = InputQueue(lambda reading: None)
    taken = []
    for packet in packets:
        keyboard.feed(packet)
        taken += iter(keyboard.take, None)
    return taken


@given(st.text(st.characters(categories=["L", "N"]), max_size=20), st.integers(1, 5))
def test_text_is_the_same_however_it_is_cut_into_packets(text, size):
    data = text.encode()
    assert (
        "".join(key.character for key in typed(data[i : i + size] for i in range(0, len(data), size))) == text
    )


@given(st.lists(st.binary(max_size=6) | st.sampled_from([b"\x1b[", b"48;0;0;0;0t", b"<0;1;1M", b"9999999u"])))
def test_no_input_breaks_the_keyboard_or_resizes_the_window(packets):
    assert all(isinstance(event, events.InputEvent | events.Paste) for event in typed(packets))
