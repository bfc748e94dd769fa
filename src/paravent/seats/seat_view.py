"""What one seat sees of a table right now, in its language."""

from __future__ import annotations

from copy import copy
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.actions import listing
from paravent.core.api.game import reading_transaction, trial_transaction
from paravent.core.combat import roster
from paravent.core.combat.roster import side_label
from paravent.core.engine.table import Table
from paravent.core.model.parties import party_label
from paravent.core.model.seat import Seat, watched_scenes
from paravent.core.model.state import ENEMIES, NEUTRAL, PARTY, Kind, Template, scene_label
from paravent.core.runtime import hooks
from paravent.core.text.messages import Arg
from paravent.core.text.spelling import quote
from paravent.seats.translator import Translator
from paravent.seats.views.scene import CreatureView, SceneView


class Side(NamedTuple):
    """The creatures of one side, under their heading."""

    name: str
    heading: str
    creatures: list[CreatureView]


class SeatView:
    def __init__(self, table: Table, seat: Seat, language: str) -> None:
        self.table = table
        self.seat = seat
        self.language = language
        # Whether the GM has turned the screen to the players. Commands keep the GM's rights.
        self.in_players_view = False
        self._translated_for: object = None
        self.update()

    def update(self) -> None:
        """Look at the table again."""
        table = self.table
        if self._translated_for != (table.rules, self.language):
            self._translated_for = (table.rules, self.language)
            self.translate = Translator(self.language, table.rules.translated, find_plugin=table.find_plugin)
        # The seat whose knowledge decides what is shown.
        self.viewer = self.seat
        if self.in_players_view:
            self.viewer = Seat(
                "spectator",
                scene=self.seat.scene_in(table.campaign),
                party=self.seat.party_in(table.campaign),
            )
        self.tx = table.look(self.viewer)
        self.scene = SceneView(self.tx)
        self._group_by_side()

    def preview(self, template: Template, kind: Kind = "monster") -> tuple[SeatView, CreatureView]:
        """A view of a table that holds only a creature made from this template, and that creature."""
        view, empty = copy(self), replace(self.table.campaign, creatures={}, scenes={}, memory={})
        trial = trial_transaction(empty, self.table.rules, Seat())
        creature = roster.create(trial, template, kind)
        view.tx = reading_transaction(trial.result(), self.table.rules)
        view.scene = SceneView(view.tx)
        return view, view.scene.rows[creature.id]

    def _group_by_side(self) -> None:
        members: dict[str, list[CreatureView]] = {PARTY: [], ENEMIES: []}
        for creature in self.scene.rows.values():
            members.setdefault(creature.side, []).append(creature)
        # Each side's place, from which it gets its mark and its colour.
        self.side_numbers = {side: number for number, side in enumerate(members)}
        self.hero_sides: list[Side] = []
        self.enemy_sides: list[Side] = []
        for name, creatures in members.items():
            has_heroes = name == PARTY or any(creature.is_hero for creature in creatures)
            if creatures:
                side = Side(name, self._heading(name, has_heroes), creatures)
                (self.hero_sides if has_heroes else self.enemy_sides).append(side)

    def _heading(self, side: str, has_heroes: bool) -> str:
        if side == NEUTRAL:
            return self.translate("People")
        if side == ENEMIES:
            return self.translate("Rivals") if has_heroes else self.translate("Enemies")
        return self.translate("Party") if side == PARTY else self.render(side_label(side))

    def render(self, arg: Arg) -> str:
        """Word a message, naming creatures as this seat knows them."""
        return self.translate.render(arg, self.tx.visibility)

    @property
    def party_title(self) -> str:
        """The name of the seat's party, or "" in a campaign that has never had another."""
        return self.render(party_label(self.tx.party_name)) if len(self.tx.campaign.parties) > 1 else ""

    def with_party_title(self, title: str) -> str:
        party = self.party_title
        return self.translate("{name} ({details})", name=title, details=party) if party else title

    @property
    def own_hero(self) -> CreatureView | None:
        return self.scene.rows.get(self.viewer.hero)

    @property
    def is_own_turn(self) -> bool:
        """Whether a player's hero, or one of its companions, has the turn."""
        return self.scene.turn is not None and self.tx.visibility.controls(self.scene.turn.id)

    @property
    def is_fight_won(self) -> bool:
        """Whether a fight is on in which one side at most still stands, as far as the viewer can tell."""
        standing = {
            creature.side for creature in self.scene.order if not (creature.down or creature.is_neutral)
        }
        return bool(self.scene.round) and len(standing) < 2

    def scene_names(self) -> list[str]:
        if self.viewer.role == "player":
            return [self.tx.scene]
        campaign = self.tx.campaign
        names = (
            campaign.scene_names
            if self.viewer.is_gm
            else partial(watched_scenes, campaign, self.tx.party_name)
        )
        return self.tx.remembered("scene names", names)

    def scene_title(self, name: str) -> str:
        is_paragraph = self.table.rules.is_gamebook and name.isdigit()
        return f"§ {name}" if is_paragraph else self.render(scene_label(name))

    def shot_options(self) -> dict[str, int]:
        """For the plain attack key: the `range`, if the attack that it makes is a shot."""
        tx = self.table.look(self.seat) if self.in_players_view else self.tx
        attacker = tx.current()
        action = attacker and hooks.guarded(tx, lambda: listing.find_attack(tx, attacker), None)
        return {"range": metres} if action and (metres := listing.shot_range(tx, action)) else {}

    def word_for(self, creature: CreatureView) -> str:
        """A creature as one word of this seat's commands."""
        return quote(self.table.campaign.creatures[creature.id].name if self.seat.is_gm else creature.name)
