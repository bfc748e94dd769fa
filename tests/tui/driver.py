"""Drives the real app by keys, and reads its screen."""

import asyncio
from contextlib import asynccontextmanager
from datetime import datetime
from itertools import count

from textual import events

from paravent.core.engine.rules import new_campaign
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.seats.sharing.control import Sharing
from paravent.ssh.transport import SshTransport
from paravent.tui.app import ParaventApp
from paravent.tui.dialogs.start import open_start
from paravent.tui.remote.window import RemoteWindow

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
    def table(self):
        return self.app.cockpit.desk.session.table

    def sheet(self, name):
        return next(sheet for sheet in self.table.campaign.creatures.values() if sheet.name == name)

    def commands(self):
        return [entry.command for _, entry in self.table.store.backwards()][::-1]

    async def press(self, *keys):
        """Send keys in one burst, as a fast typist does. A word in quotes, like "'abc", is typed out."""
        for key in keys:
            for name in key[1:] if key.startswith("'") and len(key) > 1 else [key]:
                character = " " if name == "space" else name if len(name) == 1 else None
                self.app.post_message(events.Key("space" if name == " " else name, character))
        await self.settle()

    async def settle(self):
        await self.pilot.pause(0)
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def until(self, text):
        async with asyncio.timeout(30):
            while text not in self.text:
                await self.pilot.pause(0.01)

    async def run(self, *lines):
        await self.press(*(key for line in lines for key in (f"'{line}", "enter")))

    async def click(self, text, times=1):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(line.index(text), y), times=times)
        await self.settle()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def pane(self, name):
        return "\n".join("".join(span.text for span in row) for row in self.app.query_one(f"#{name}").rows)


@asynccontextmanager
async def running(start=open_start, *, size=(80, 24), language="en", registry=None, remote=False):
    sharing = Sharing(None if remote else SshTransport(RemoteWindow))
    app = ParaventApp(
        language, start, registry=None if remote else registry or PluginRegistry(), sharing=sharing
    )
    async with app.run_test(size=size) as pilot:
        screen = Screen(app, pilot)
        await screen.settle()
        yield screen
    if app.failures:
        raise app.failures[0]


def seated(table, seat=None, **options):
    return running(lambda cockpit: cockpit.sit(table, seat or Seat(interactive=True)), **options)
