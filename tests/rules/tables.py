"""Test tables that `paravent.testing` doesn't offer: from a file, with overrides, or read by two seats."""

import tomllib
from pathlib import Path

from paravent.core.engine import table as engine
from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_lines
from paravent.storage import read_table
from paravent.testing.table import Table

ROOT = Path(__file__).resolve().parents[2]


def of_campaign(campaign, seed=0):
    table = Table(campaign.system)
    table._table = engine.Table(campaign, PluginRegistry(), seed=seed)
    return table


def with_data(system, overrides):
    """`overrides` is the TOML of a campaign's `[data.SYSTEM]`."""
    return of_campaign(Campaign(system, data={system: tomllib.loads(overrides)}))


def attempt(table, command):
    """The whole reply to a command, refused or not. A plugin's failure still fails the test."""
    return table._execute(command, "")


def read_by_both(table, command, hero):
    """The log of one command of the GM's, as the GM and as a hero's player read it."""
    inner = table._table
    reply = inner.execute(command, Seat())
    assert reply.ok, reply.error
    seats = Seat(), player_seat(inner.campaign, hero)
    return [" ".join(reply_lines(inner, seat, reply, Translator())) for seat in seats]


def from_toml(folder, system, text):
    """A table from a campaign file, which must open without a warning."""
    file = folder / "campaign.toml"
    file.write_text(f'system = "{system}"\n{text}', "utf-8")
    opened = read_table(file, PluginRegistry())
    assert opened.warnings == []
    return of_campaign(opened.table.campaign)
