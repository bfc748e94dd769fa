"""Drives the real app by keys, and reads its screen."""

import asyncio
from contextlib import asynccontextmanager
from datetime import datetime
from itertools import count
from math import inf
from unittest.mock import patch

from textual import events
from textual.geometry import Region

from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.seats.sharing.control import Sharing
from paravent.ssh.transport import SshTransport
from paravent.tui.app import ParaventApp
from paravent.tui.dialogs.stack import open_dialogs
from paravent.tui.internals import key_name
from paravent.tui.remote.window import RemoteWindow
from paravent.tui.screens.start import open_start
from paravent.tui.widgets.hints import KeyHints
from paravent.web.transport import WebTransport

NOON = int(datetime(2026, 9, 27, 12).timestamp())  # In the local time zone, as the log's dates are.
ALF_AND_ORKS = """
hero Alf courage=12 at=10 pa=8 life=30 damage=1d6+3
hero Éloïse courage=11 life=25
add Ork x2
"""


def make_table(script="", system="oeil-noir", rules=(), seed=1, clock=None):
    registry, clock = PluginRegistry(), clock or count(NOON).__next__
    table = Table(new_campaign(registry, system, rules, "Test"), registry, seed=seed, clock=clock)
    play(table, script)
    return table


def play(table, script):
    for line in script.splitlines():
        reply = table.execute(line, Seat())
        assert reply.ok, f"{line}: {reply.error}"


class Screen:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def session(self):
        return self.app.session

    @property
    def table(self):
        return self.session.table

    @property
    def dialogs(self):
        return open_dialogs(self.app)

    def sheet(self, name):
        return next(sheet for sheet in self.table.campaign.creatures.values() if sheet.name == name)

    def commands(self):
        return [entry.command for _, entry in self.table.store.backwards()][::-1]

    async def press(self, *keys):
        """Send keys in one burst, as a fast typist does. A word in quotes, like "'abc", is typed out."""
        for key in keys:
            for name in key[1:] if key.startswith("'") and len(key) > 1 else [key]:
                character = " " if name == "space" else name if len(name) == 1 else None
                self.app.post_message(events.Key(key_name(name), character))
        await self.settle()

    async def press_slowly(self, *keys):
        """Pause after each key, for longer than any letter waits."""
        for key in keys:
            await self.press(key)

    async def settle(self):
        """Wait until every key has had its effects, and they are on the screen."""
        queue = self.app.key_queue
        async with asyncio.timeout(30):
            await queue.settle()
            while self.app.is_running and (queue.is_holding or not queue.is_ready.is_set()):
                await asyncio.sleep(0.002)
            # What ends a wait may ask for one more repaint, so the last pass must find nothing to wait for.
            passes = 2
            while passes and self.app.is_running:
                await self.pilot.pause(0)
                passes -= 1
                while self.app.is_running and not self._is_drawn():
                    passes = 1
                    await asyncio.sleep(0.003)

    def _is_drawn(self):
        """Footers and odds come a moment after the rest."""
        table = self.app.table_screen
        if table and (table._is_stale or table.session.work):
            return False
        if table and (not table.bar._footer or table.bar._footer._is_put_off or table.bar._is_working):
            return False
        for screen in self.app.screen_stack[1:]:
            if screen.is_current and screen._layout_required:
                return False
            for footer in screen.query(KeyHints):
                if [key.description for key in footer.children] != [hint.label for hint in footer.hints]:
                    return False
                if screen.is_current and footer.region and not all(key.region for key in footer.children):
                    return False
        return not self.app._batch_count

    async def until(self, text):
        async with asyncio.timeout(30):
            while text not in self.text:
                await self.pilot.pause(0.01)

    async def run(self, *lines):
        await self.press(*(key for line in lines for key in (f"'{line}", "enter")))

    def place_of(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        return line.index(text), y

    async def mouse(self, kind, x, y):
        self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()

    async def click(self, text, times=1):
        x, y = self.place_of(text)
        for kind in (events.MouseDown, events.MouseUp) * times:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def pane(self, name):
        """The text of a part of the table, title included, or of the dialog (`box`)."""
        screen = self.app.screen if name == "box" else self.app.table_screen
        widget = screen.query_one(f"#{name}")
        x, y, width, height = widget.region
        if name in ("box", "bar"):
            strips = [
                strip.crop(x, x + width) for strip in screen._compositor.render_strips()[y : y + height]
            ]
        else:
            strips = widget.render_lines(Region(0, 0, width, height))
        return "\n".join(strip.text.strip(" │╭╮╰╯─┄▁▂▃▄▅▆▇") for strip in strips).strip()


@asynccontextmanager
async def running(start=open_start, *, size=(80, 24), language="en", registry=None, remote=False):
    registry = None if remote else registry or PluginRegistry()
    sharing = Sharing() if remote else Sharing(SshTransport(RemoteWindow), WebTransport())
    app = ParaventApp(language, start, registry=registry, sharing=sharing)
    # A burst of keys is sent at once, so letters need wait only a moment for the next. A busy machine may
    # stall for seconds between two keys, so slow letters are never forgotten.
    with patch.multiple("paravent.tui.keys.words", SHORT_PAUSE=0.01, LONG_PAUSE=0.01, FORGOTTEN_AFTER=inf):
        async with app.run_test(size=size) as pilot:
            screen = Screen(app, pilot)
            await screen.settle()
            yield screen
    if app.failures:
        raise app.failures[0]


def seated(table, seat=None, **options):
    return running(lambda app: app.sit(table, seat or Seat(interactive=True)), **options)
