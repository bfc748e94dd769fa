"""The current scene, as a seat may see it. Each field is put in on purpose: the rest stays secret."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from paravent.core import effects, hooks, life, turns
from paravent.core.creature import Creature
from paravent.core.errors import PluginFault, Refusal
from paravent.core.manifest import Column
from paravent.core.play import Play
from paravent.core.plugin import Plugin
from paravent.core.state import PARTY, Effect, Value
from paravent.core.text import Arg, freeze, tr

T = TypeVar("T")
logger = logging.getLogger("paravent")


class Row(NamedTuple):
    id: int
    name: str
    side: str
    health: str
    # Whether it goes in the party's pane.
    friendly: bool
    # The rest is None or empty where the seat may not know it.
    life: int | None = None
    max_life: int | None = None
    effects: tuple[Arg, ...] = ()
    led: bool = False
    hidden: bool = False
    alias: str = ""
    in_fight: bool = False
    acted: bool = False
    weapon: str = ""

    @property
    def down(self) -> bool:
        return self.health == "down"


class SceneView:
    def __init__(self, play: Play) -> None:
        self._play = play
        sight = play.sight
        # Plugins that failed while this was worked out. A value that needed one is the sheet's own.
        self.faults: dict[str, PluginFault] = {}
        self.scene = play.scene
        self.round = play.bout.round if play.bout else 0
        self.rows = {c.id: self._row(c) for c in _under_leaders(play.here) if sight.sees(play.sheet(c))}
        self.order = [self.rows[creature.id] for creature in play.fighters() if creature.id in self.rows]
        current, upcoming = play.current(), turns.upcoming(play)
        self.turn = self.rows.get(current.id) if current else None
        self.next = self.rows.get(upcoming.id) if upcoming else None
        self.gm_is_playing = current is not None and self.turn is None

    def _row(self, creature: Creature) -> Row:
        sheet, sight = self._play.sheet(creature), self._play.sight
        known = sight.knows_numbers(sheet.side)
        return Row(
            sheet.id,
            sight.name(sheet),
            sheet.side,
            life.health(creature),
            sheet.side == PARTY if sight.is_gm else known,
            sheet.life if known else None,
            sheet.max_life if known else None,
            tuple(map(_brief, sheet.effects)) if known else (),
            sheet.leader != 0,
            sheet.hidden and sight.is_gm,
            sheet.alias if sight.is_gm else "",
            creature.in_fight,
            creature.has_acted,
            weapon.name if known and (weapon := creature.weapon) else "",
        )

    def _guarded(self, work: Callable[[], T], fallback: T) -> T:
        try:
            return work()
        except Refusal:
            return fallback
        except PluginFault as fault:
            if fault.plugin not in self.faults:
                logger.error("a plugin failed while the table was drawn", exc_info=fault)
            self.faults[fault.plugin] = fault
            return fallback

    def value(self, row: Row, stat: str) -> Value | None:
        """A stat in force, if the seat may know it."""
        if row.life is None:
            return None
        creature = self._play.creatures[row.id]
        return self._guarded(lambda: creature.value(stat), creature.base(stat))

    def base(self, row: Row, stat: str) -> Value | None:
        return None if row.life is None else self._play.creatures[row.id].base(stat)

    def stats(self, row: Row) -> list[str]:
        """The stats that belong on a creature's sheet."""
        return [] if row.life is None else self._play.rules.stats_of(self._play.campaign.creatures[row.id])

    def columns(self, rows: list[Row]) -> list[tuple[Arg, Callable[[Row], Arg]]]:
        """The heading and the cell of each column that suits these creatures."""
        rules, sheets = self._play.rules, self._play.campaign.creatures
        kinds = {
            "monsters" if sheets[row.id].kind == "monster" else "heroes"
            for row in rows
            if row.life is not None
        }
        if not kinds:
            return []
        columns: list[tuple[Arg, Callable[[Row], Arg]]] = []
        for key in rules.stat_columns(self._play.campaign):
            field = rules.stats.find(key)
            if field is None or field.only is None or field.only in kinds:
                columns.append((tr(field.short or field.label) if field else key, self._stat_cell(key)))
        return columns + [
            (tr(column.label), self._cell(plugin, column)) for plugin, column in rules.computed_columns()
        ]

    def _stat_cell(self, key: str) -> Callable[[Row], Arg]:
        field = self._play.rules.stats.find(key)

        def cell(row: Row) -> Arg:
            value = self.value(row, key)
            is_monster = self._play.campaign.creatures[row.id].kind == "monster"
            misplaced = field is not None and field.only == ("heroes" if is_monster else "monsters")
            return "" if value is None or misplaced else freeze(value)

        return cell

    def _cell(self, plugin: Plugin, column: Column) -> Callable[[Row], Arg]:
        play = self._play

        def cell(row: Row) -> Arg:
            if row.life is None:
                return ""
            creature = play.creatures[row.id]
            value = self._guarded(lambda: hooks.call(play, plugin, column.label, column.cell, creature), None)
            return "" if value is None else freeze(value)

        return cell


def _brief(effect: Effect) -> Arg:
    name = effects.label(effect)
    return tr("{name}·{count}", name=name, count=effect.rounds) if effect.rounds else name


def _under_leaders(creatures: list[Creature]) -> list[Creature]:
    """In order of arrival, but each companion comes under its leader."""
    return sorted(
        creatures, key=lambda creature: ((creature.leader or creature).id, creature.leader is not None)
    )
