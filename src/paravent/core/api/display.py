"""What plugins add to the table's header, its columns and its sheets, as data that any seat can draw.

A function that fails gives nothing, and its fault goes to `tx.faults`.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple

from paravent.core.rules.manifest import ComputedColumn, HouseRule, SheetSection, StatusText
from paravent.core.rules.plugin import Plugin
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import as_seat_knows, kept_from_seat
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.messages import Arg, Text, freeze, tr


class Section(NamedTuple):
    title: Text
    lines: tuple[Arg, ...]


def statuses(tx: Transaction) -> list[Arg]:
    """Those that the seat may read."""
    texts = (
        (plugin, status.text)
        for plugin in tx.rules.plugins
        for status in plugin.manifest._statuses
        if status.public or tx.seat.is_gm
    )
    return _sentences(as_seat_knows(tx), "status", texts)


def advice(tx: Transaction, rule: Plugin) -> list[Arg]:
    """What a house rule has to say of this table, for the rules screen."""
    texts = rule.manifest._advice if isinstance(rule.manifest, HouseRule) else []
    return _sentences(tx, "advice", ((rule, text) for text in texts))


def forecast_notes(tx: Transaction) -> list[Arg]:
    """What the plugins have to say of the fight that this scene would be."""
    texts = ((plugin, text) for plugin in tx.rules.plugins for text in plugin.manifest._forecast_notes)
    return _sentences(tx, "forecast_note", texts)


def _sentences(tx: Transaction, place: str, texts: Iterable[tuple[Plugin, StatusText]]) -> list[Arg]:
    calls = (partial(hooks.call, tx, plugin, place, text) for plugin, text in texts)
    return _readable(tx, (hooks.guarded(tx, call, None) for call in calls))


def cell(tx: Transaction, plugin: Plugin, column: ComputedColumn, creature: Creature) -> Arg:
    tx = as_seat_knows(tx)
    creature = tx.creatures[creature.id]
    value = hooks.guarded(tx, partial(hooks.call, tx, plugin, column.label, column.cell, creature), None)
    return "" if value is None else freeze(value)


def stat_keys(tx: Transaction, creature: Creature) -> list[str]:
    """The stats of its sheet that the seat may list. A list, such as its spells, could give an alias away."""
    sheet, kept = tx.sheet(creature), kept_from_seat(tx, creature)
    keys = [key for key in tx.rules.stats_of(sheet) if key not in kept]
    return (
        keys
        if tx.visibility.knows_abilities(sheet)
        else [k for k in keys if not isinstance(sheet.stats.get(k), list)]
    )


def sections(tx: Transaction, creature: Creature) -> list[Section]:
    """Those that the seat may read. A section without lines is left out."""
    if not tx.visibility.knows_abilities(tx.sheet(creature)):
        return []
    tx = as_seat_knows(tx)
    creature = tx.creatures[creature.id]
    found = (
        Section(tr(section.title), tuple(_readable(tx, _lines(tx, plugin, section, creature))))
        for plugin in tx.rules.translated
        for section in plugin.manifest._sections
        if tx.seat.is_gm or not section.secret
    )
    return [section for section in found if section.lines]


def _lines(tx: Transaction, plugin: Plugin, section: SheetSection, creature: Creature) -> list[object]:
    def listed(game: object) -> list[object]:
        lines: Any = section.lines(game, creature)
        return [lines] if isinstance(lines, str | Text | None) else list(lines)

    return hooks.guarded(tx, partial(hooks.call, tx, plugin, section.title, listed), [])


def _readable(tx: Transaction, values: Iterable[object]) -> list[Arg]:
    frozen = (freeze(value) for value in values if value is not None and value != "")
    return [arg for arg in frozen if tx.visibility.may_read(arg)]
