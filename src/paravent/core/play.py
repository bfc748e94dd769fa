"""The working copy on which one command runs. Throwing it away is all that a rollback takes."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from paravent.core.creature import Creature
from paravent.core.dice import Dice, parse_dice
from paravent.core.errors import Refusal
from paravent.core.events import Log, Style, sentence
from paravent.core.plugin import Plugin
from paravent.core.rolls import Source
from paravent.core.seat import Seat, Sight
from paravent.core.spelling import fold
from paravent.core.state import ENEMIES, FIRST_SCENE, PARTY, Campaign, Fight, Scene, Sheet
from paravent.core.text import tr

if TYPE_CHECKING:
    from paravent.core.game import Game
    from paravent.core.history import Store
    from paravent.core.ruleset import Ruleset


class Bout:
    """A `Fight` that can be changed."""

    def __init__(self, fight: Fight) -> None:
        self.round = fight.round
        self.slots = list(fight.slots)
        self.turn = fight.turn
        self.acted = set(fight.acted)
        self.begun = set(fight.begun)
        self.veterans = set(fight.veterans)
        self.memory = dict(fight.memory)
        self.round_memory = dict(fight.round_memory)
        self.members = {slot.who for slot in fight.slots if slot.who}
        self.last_key = max((slot.key for slot in fight.slots), default=0)
        # What `Play.foes` last worked out. Whatever changes who stands on which side resets it.
        self.foes: dict[str, list[Creature]] | None = None

    def freeze(self) -> Fight:
        acted, begun, veterans = (tuple(sorted(ids)) for ids in (self.acted, self.begun, self.veterans))
        return Fight(
            self.round, tuple(self.slots), self.turn, acted, begun, veterans, self.memory, self.round_memory
        )


class Census:
    """Creatures by name, side and leader, so that a crowd isn't searched once for each of its members."""

    def __init__(self, creatures: Iterable[Creature]) -> None:
        self.names: dict[str, Creature] = {}
        self.sides = {PARTY: PARTY, ENEMIES: ENEMIES}
        self.aliases: dict[str, Creature] = {}
        self.led: dict[int, list[Creature]] = {}
        for creature in creatures:
            self.add(creature)

    def add(self, creature: Creature) -> None:
        self.names[fold(creature.name)] = creature
        self.aliases[fold(creature._sheet.alias)] = creature
        self.sides.setdefault(fold(creature.side), creature.side)
        self.led.setdefault(creature._sheet.leader, []).append(creature)


class Play:
    """Make one with `game.begin`. Without a log it words nothing, which is how simulations run."""

    game: Game
    # Only a command that a table runs has a history.
    store: Store

    def __init__(
        self, campaign: Campaign, rules: Ruleset, seat: Seat, source: Source, log: Log | None
    ) -> None:
        # Its creatures and the current scene are out of date until `result`.
        self.campaign = campaign
        self.rules = rules
        self.chains = rules.chains
        self.seat = seat
        self.sight = Sight(campaign, seat)
        self.source = source
        self.log = log
        self.running: Plugin | None = None
        self.creatures = {key: Creature(self, sheet) for key, sheet in campaign.creatures.items()}
        self._census: Census | None = None
        self.has_asked = False
        self._load(self.sight.scene)

    @property
    def census(self) -> Census:
        if self._census is None:
            self._census = Census(self.creatures.values())
        return self._census

    def admit(self, sheet: Sheet) -> Creature:
        """Put a new creature in the scene."""
        creature = Creature(self, sheet)
        self.census.add(creature)
        self.creatures[sheet.id] = creature
        self.here.append(creature)
        if creature.is_hero:
            self.take_stock()
        return creature

    def dismiss(self, gone: Collection[int]) -> None:
        self.creatures = {key: creature for key, creature in self.creatures.items() if key not in gone}
        self._census = None
        self.take_stock()

    def _load(self, scene: str) -> None:
        stored = self.campaign.scenes.get(scene) or Scene()
        self.scene = scene
        self.bout = Bout(stored.fight) if stored.fight else None
        self.loot = stored.loot
        self.take_stock()

    def _store(self) -> None:
        old = self.campaign.scenes.get(self.scene) or Scene()
        new = replace(old, fight=self.bout.freeze() if self.bout else None, loot=self.loot)
        if new != old:
            scenes = self.campaign.scenes | {self.scene: new}
            self.change(scenes={name: scene for name, scene in scenes.items() if scene != Scene()})

    def take_stock(self) -> None:
        """Note who is in the scene, after someone has come or gone."""
        self.here = [c for c in self.creatures.values() if c._sheet.scene == self.scene]
        # Where effects end, as `effects` last worked it out.
        self.deadlines: tuple[set[int], set[int]] | None = None
        if self.bout is not None:
            self.bout.foes = None
        if self.log is not None:
            heroes = tuple(c.id for c in self.here if c.is_hero)
            everyone = len(heroes) == sum(c.is_hero for c in self.creatures.values())
            self.log.scene = self.scene
            self.log.seen_by = None if everyone and (heroes or self.scene == FIRST_SCENE) else heroes

    def enter(self, scene: str) -> None:
        if scene != self.scene:
            self.new_line()
            self._store()
            self._load(scene)

    @contextmanager
    def visiting(self, scene: str) -> Iterator[None]:
        home = self.scene
        self.enter(scene)
        yield
        self.enter(home)

    def result(self) -> Campaign:
        self._store()
        return replace(self.campaign, creatures={key: c._sheet for key, c in self.creatures.items()})

    def change(self, **changes: Any) -> None:
        """Change fields of the campaign other than its creatures."""
        self.campaign = replace(self.campaign, **changes)

    def sheet(self, creature: Creature) -> Sheet:
        return creature._sheet

    def update(self, creature: Creature, **changes: Any) -> None:
        old = creature._sheet
        new = creature._sheet = replace(old, **changes)
        if self.bout is not None and (new.life <= 0 or old.life <= 0 or new.side != old.side):
            self.bout.foes = None
        if "effects" in changes:
            self.deadlines = None
        if not changes.keys().isdisjoint(("name", "alias", "side", "leader")):
            self._census = None
        if self.log is not None:
            self.log.credit(self.running)

    def fight(self) -> Bout:
        if self.bout is None:
            raise Refusal("There is no fight. Start one with: fight")
        return self.bout

    def current(self) -> Creature | None:
        """Whoever's turn it is."""
        bout = self.bout
        if bout is None or not 0 <= bout.turn < len(bout.slots):
            return None
        return self.creatures.get(bout.slots[bout.turn].who)

    def fighters(self) -> list[Creature]:
        return [self.creatures[slot.who] for slot in self.bout.slots if slot.who] if self.bout else []

    def foes(self) -> dict[str, list[Creature]]:
        """For each side that stands in the fight, those who stand against it, in order of arrival."""
        bout = self.bout
        if bout is None:
            return {}
        if bout.foes is None:
            standing = [c for c in self.here if c._sheet.life > 0 and c.id in bout.members]
            sides = {c._sheet.side: None for c in standing}
            bout.foes = {side: [c for c in standing if c._sheet.side != side] for side in sides}
        return bout.foes

    def roll(self, dice: Dice | str | int, who: Creature | None = None, purpose: str = "") -> int:
        parsed = dice if isinstance(dice, Dice) else parse_dice(dice)
        return self.source.roll(parsed, who, purpose)

    def say(
        self,
        message: str,
        /,
        *,
        about: Iterable[Creature] | None = None,
        public: str | bool = False,
        secret: bool = False,
        **args: object,
    ) -> None:
        if self.log is not None:
            owners = None if about is None else [creature._mention() for creature in about]
            self.log.sentences.append(sentence(tr(message, **args), owners, public, secret))
            self.log.credit(self.running)

    def new_line(self, style: Style = "") -> None:
        """End the current line, in a style."""
        if self.log is not None:
            self.log.close(style)

    def each(self, creatures: Iterable[Creature]) -> Iterator[Creature]:
        """Give each creature a line of its own, so that a hidden one hides no other's."""
        for creature in list(creatures):
            self.new_line()
            yield creature
        self.new_line()
