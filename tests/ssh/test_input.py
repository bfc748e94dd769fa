"""The events that an app gets for what a terminal sends, locally and over SSH."""

import json
import string
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

from paravent.tui.remote.app import RemoteApp
from paravent.tui.terminal.input_parser import InputParser
from tests.platforms import posix_only
from tests.ssh.clients import eventually, hosted
from tests.ssh.programs import Terminal

KEYS = {
    "\x1bn": ["escape", "n"],
    "\x1bN": ["escape", "N"],
    "\x1b1": ["escape", "1"],
    "\x1bé": ["escape", "é"],
    "\x1bfight\r": ["escape", *"fight", "enter"],
    "\x1bOl": ["escape", "O", "l"],
    "\x1b\r": ["escape", "enter"],
    "\x1b\t": ["escape", "tab"],
    "\x1b\x1b[A": ["escape", "up"],
    "\x1b\x1bOA": ["escape", "up"],
    "\x1bn\x1b[A": ["escape", "n", "up"],
    "\x1b\x1bn": ["escape", "escape", "n"],
    "\xa0": ["no_break_space"],
    # Option+Left, Option+Right and Alt+Backspace.
    "\x1bb": ["alt+b"],
    "\x1bf": ["alt+f"],
    "\x1b\x7f": ["alt+backspace"],
    # In kitty's protocol.
    "\x1b[27un": ["escape", "n"],
    "\x1b[13;2u": ["shift+enter"],
    "\x1b[127;2u": ["shift+backspace"],
    # Sequences that mean nothing.
    "\x1b[99999999999un": ["n"],
    "\x1b[5;5zn": ["n"],
}
# The last Escape could begin a sequence, so it arrives only after a delay.
DELAYED_KEYS = {
    "\x1b": ["escape"],
    "\x1b\x1b": ["escape", "escape"],
    "\x1bO": ["escape", "O"],
    "\x1b[": ["escape", "left_square_bracket"],
}
KEY_LOGGER = """
import json
from textual import events
from textual.app import App
from paravent.tui.terminal.driver import LocalDriver

class KeyLogger(App):
    keys = []

    def on_ready(self):
        self._driver.write("ready")

    async def on_event(self, event):
        if not isinstance(event, events.Key):
            return await super().on_event(event)
        self.keys.append(event.key)
        self._driver.write(f"<{len(self.keys)} {json.dumps(event.key)}>")

KeyLogger(driver_class=LocalDriver).run()
"""


def names(parsed):
    return [event.key for event in parsed]


@pytest.fixture
def received(monkeypatch):
    """The input events that reach remote apps, which don't act on them."""
    seen, on_event = [], RemoteApp.on_event

    async def record(app, event):
        if isinstance(event, events.InputEvent):
            seen.append(event)
        else:
            await on_event(app, event)

    monkeypatch.setattr(RemoteApp, "on_event", record)
    return seen


@pytest.mark.parametrize(("sent", "keys"), KEYS.items())
def test_keys_arrive_whole_and_at_once(sent, keys):
    parser = InputParser()
    assert (names(parser.feed(sent)), parser.timeout) == (keys, None)


@posix_only("pseudo-terminals")
def test_keys_reach_the_local_app():
    with Terminal([sys.executable, "-c", KEY_LOGGER]) as terminal:
        terminal.child.expect("ready")
        count = 0
        for sent, keys in (KEYS | DELAYED_KEYS).items():
            terminal.send(sent)
            for key in keys:
                terminal.child.expect(rf'<{(count := count + 1)} (".*?")>')
                assert json.loads(terminal.child.match[1]) == key, sent


async def test_keys_reach_a_remote_app(received):
    async with hosted() as venue:
        alf = await venue.sit("Alf")
        for sent, keys in (KEYS | DELAYED_KEYS).items():
            received.clear()
            alf.send(sent)
            await eventually(lambda keys=keys: len(received) >= len(keys))
            assert names(received) == keys, sent


@given(st.text(string.ascii_lowercase + string.digits + " é\r", min_size=2, max_size=60))
def test_nothing_typed_after_escape_is_lost(text):
    assert [event.character for event in InputParser().feed("\x1b" + text)] == ["\x1b", *text]


def test_every_sequence_that_textual_knows_is_read_as_it_reads_it_even_byte_by_byte():
    sequences = [sequence for sequence in ANSI_SEQUENCES_KEYS if sequence.startswith(("\x1b[", "\x1bO"))]
    sequences += ["\x1b[?2026;2$y", "\x1b[<0;3;4M", "\x1b[<0;-3;4m", "\x1b[I", "\x1b[48;24;80;480;800t"]
    for sequence in sequences:
        parser = InputParser()
        ours = [event for character in sequence + "n" for event in parser.feed(character)]
        theirs = list(XTermParser().feed(sequence + "n"))
        assert list(map(repr, ours)) == list(map(repr, theirs)), sequence


@pytest.mark.parametrize("size", [1, 2, 5, 100])
def test_a_paste_is_text_whatever_it_holds_and_however_it_is_cut(size):
    parser, text = InputParser(), "one\x1bb\r\x1b[1mtwo\x1b"
    sent = f"\x1b[200~{text}\x1b[201~n"
    paste, key = [event for i in range(0, len(sent), size) for event in parser.feed(sent[i : i + size])]
    assert (paste.text, key.key) == (text, "n")


async def test_a_remote_app_gets_drags_but_no_other_mouse_moves(received):
    async with hosted() as venue:
        alf = await venue.sit("Alf")
        alf.send("\x1b[<35;1;1M\x1b[<0;2;1M\x1b[<32;3;1M\x1b[<32;4;1M\x1b[<0;4;1m\x1b[<35;5;1Mn")
        await eventually(lambda: received and isinstance(received[-1], events.Key))
        assert [(type(event), event.x) for event in received[:-1]] == [
            (events.MouseDown, 1),
            (events.MouseMove, 3),
            (events.MouseUp, 3),
        ]
        alf.channel.write_eof()
        await alf.closed()
        assert alf.raw.index(b"\x1b[?1002h") < alf.raw.index(b"\x1b[?1002l")
