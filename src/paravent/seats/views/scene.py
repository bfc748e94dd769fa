"""The current scene, as a seat may see it. Each field is put in on purpose: the rest stays secret."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from paravent.core.api import display
from paravent.core.api.panes import PaneView, panes
from paravent.core.combat import turns
from paravent.core.model.seat import watched_scenes
from paravent.core.model.state import Value
from paravent.core.rules.manifest import ComputedColumn
from paravent.core.rules.plugin import Plugin
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import kept_from_seat, known_state
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects, life
from paravent.core.sheets.treasure import Hoard, hoard_of
from paravent.core.text.links import with_labels
from paravent.core.text.messages import Arg, Text, freeze, tr


class CreatureView(NamedTuple):
    id: int
    name: str
    side: str
    health: str
    is_hero: bool
    # The system's word for how it is down or fares, or "".
    state: str = ""
    # Whether the seat may know its numbers. Otherwise the rest is None or empty.
    is_known: bool = False
    # They are also None in a game without life, where `health` is "" unless the creature is down.
    life: int | None = None
    max_life: int | None = None
    effects: tuple[Arg, ...] = ()
    led: bool = False
    hidden: bool = False
    alias: str = ""
    lurking: bool = False
    in_fight: bool = False
    acted: bool = False
    weapon: str = ""
    absent: bool = False
    # Only the GM is told that a creature is an NPC.
    is_npc: bool = False
    is_neutral: bool = False

    @property
    def down(self) -> bool:
        return self.health == "down"

    @property
    def status(self) -> Text:
        """How it fares, in a word."""
        return tr(self.state) if self.state else life.HEALTH.get(self.health, tr(""))


class SceneView:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        visibility = tx.visibility
        # Plugins that failed while this was worked out. A value that needed one is the sheet's own.
        self.faults = tx.faults
        # By creature, the keys of the stats that the seat may not know.
        self._kept: dict[int, frozenset[str]] = {}
        self.scene = tx.scene
        self.round = tx.fight.round if tx.fight else 0
        self.rows = {c.id: self._row(c) for c in _under_leaders(tx.here) if visibility.sees(tx.sheet(c))}
        self.order = [self.rows[creature.id] for creature in tx.fighters() if creature.id in self.rows]
        current, upcoming = tx.current(), turns.upcoming(tx)
        self.turn = self.rows.get(current.id) if current else None
        self.next = self.rows.get(upcoming.id) if upcoming else None
        place = tx.place
        self.text = with_labels(place.text)
        self.loot = hoard_of(place) if visibility.is_gm else hoard_of(place).known_to_players()
        self.notes = place.notes if visibility.is_gm else ""
        self.hidden_loot = hoard_of(place, hidden=True) if visibility.is_gm else Hoard()
        self.trail = tx.party.trail if _knows_trail(tx) else ()
        self.gm_is_playing = current is not None and self.turn is None

    def _row(self, creature: Creature) -> CreatureView:
        sheet, visibility = self._tx.sheet(creature), self._tx.visibility
        known = visibility.knows_numbers(sheet.side)
        has_life = self._tx.rules.has_life
        return CreatureView(
            sheet.id,
            visibility.name(sheet),
            sheet.side,
            life.health(creature) if has_life or creature.is_down else "",
            # A hero of another side who goes by an alias passes for anyone.
            sheet.kind == "hero" and (known or not sheet.alias),
            known_state(creature).word,
            known,
            sheet.life if known and has_life else None,
            sheet.max_life if known and has_life else None,
            tuple(effects.brief(self._tx, effect, creature) for effect in effects.shown(sheet.effects))
            if known
            else (),
            sheet.leader != 0,
            sheet.hidden and visibility.is_gm,
            sheet.alias if visibility.is_gm else "",
            visibility.is_gm and self._tx.is_lurking(creature),
            creature.in_fight,
            creature.has_acted,
            weapon.name if known and (weapon := creature.weapon) else "",
            creature.is_absent,
            sheet.is_npc and visibility.is_gm,
            sheet.is_neutral,
        )

    def knows(self, row: CreatureView, stat: str) -> bool:
        """Whether the seat may know this stat of a creature."""
        creature = self._tx.creatures[row.id]
        if row.id not in self._kept:
            self._kept[row.id] = kept_from_seat(self._tx, creature)
        return row.is_known and creature._key(stat) not in self._kept[row.id]

    def value(self, row: CreatureView, stat: str) -> Value | None:
        """A stat in force, if the seat may know it."""
        if not self.knows(row, stat):
            return None
        creature = self._tx.creatures[row.id]
        return hooks.guarded(self._tx, lambda: creature.value(stat), creature.base(stat))

    def base(self, row: CreatureView, stat: str) -> Value | None:
        return self._tx.creatures[row.id].base(stat) if self.knows(row, stat) else None

    def stats(self, row: CreatureView) -> list[str]:
        """The stats that belong on a creature's sheet."""
        return [] if not row.is_known else display.stat_keys(self._tx, self._tx.creatures[row.id])

    def columns(self, rows: list[CreatureView]) -> list[tuple[Arg, Callable[[CreatureView], Arg]]]:
        """The heading and the cell of each column that suits these creatures."""
        rules, sheets = self._tx.rules, self._tx.campaign.creatures
        kinds = {"monsters" if sheets[row.id].kind == "monster" else "heroes" for row in rows if row.is_known}
        if not kinds:
            return []
        columns: list[tuple[Arg, Callable[[CreatureView], Arg]]] = []
        for key in rules.stat_columns(self._tx.campaign):
            field = rules.stats.find(key)
            is_suited = field is None or field.only is None or field.only in kinds
            if is_suited and any(self.knows(row, key) for row in rows):
                columns.append((tr(field.short or field.label) if field else key, self._stat_cell(key)))
        return columns + [
            (tr(column.label), self._cell(plugin, column)) for plugin, column in rules.computed_columns()
        ]

    def _stat_cell(self, key: str) -> Callable[[CreatureView], Arg]:
        field = self._tx.rules.stats.find(key)

        def cell(row: CreatureView) -> Arg:
            value = self.value(row, key)
            is_monster = self._tx.campaign.creatures[row.id].kind == "monster"
            misplaced = field is not None and field.only == ("heroes" if is_monster else "monsters")
            return "" if value is None or misplaced else freeze(value)

        return cell

    def _cell(self, plugin: Plugin, column: ComputedColumn) -> Callable[[CreatureView], Arg]:
        tx = self._tx
        return lambda row: "" if not row.is_known else display.cell(tx, plugin, column, tx.creatures[row.id])

    @cached_property
    def panes(self) -> list[PaneView]:
        """The panes that plugins add, with the rows that the seat may read."""
        return panes(self._tx)

    def date(self, *, short: bool = False) -> Text:
        """The party's day and hour."""
        return self._tx.campaign.calendar.text(self._tx.time, short=short)

    def statuses(self) -> list[Arg]:
        """What the plugins put in the table's header."""
        return display.statuses(self._tx)


def _knows_trail(tx: Transaction) -> bool:
    """The trail is the party's. While the party is split, no part of it learns where the others have been."""
    if tx.seat.is_gm:
        return True
    hero = tx.seat.hero_in(tx.campaign)
    if tx.visibility.log_party != tx.party_name or (hero and hero.guest_from):
        return False  # It is the trail of the hosts of a joint evening.
    is_of_the_party = hero is None or hero.side in tx.visibility.watched_sides
    return is_of_the_party and watched_scenes(tx.campaign, tx.party_name) == [tx.scene]


def _under_leaders(creatures: list[Creature]) -> list[Creature]:
    """In order of arrival, but each companion comes under its leader."""
    return sorted(
        creatures, key=lambda creature: ((creature.leader or creature).id, creature.leader is not None)
    )
