"""The working copy on which one command runs. To roll back, it is thrown away."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TypeVar

from msgspec.structs import replace

from paravent.core.dice.expression import Dice
from paravent.core.dice.notation import parse_roll
from paravent.core.dice.sources import InputSource
from paravent.core.history.entries import Store
from paravent.core.history.events import Log, Style, sentence
from paravent.core.model.audience import Attendance, Audience, audience_of
from paravent.core.model.namesakes import numbered, numbered_loot
from paravent.core.model.parties import guests_of, with_party
from paravent.core.model.seat import Seat
from paravent.core.model.state import (
    ENEMIES,
    NEUTRAL,
    PARTY,
    Campaign,
    Fight,
    Party,
    Scene,
    Sheet,
    Stat,
    lurker_key,
)
from paravent.core.model.visibility import Visibility
from paravent.core.rules.plugin import Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature, MissingStat
from paravent.core.runtime.in_play import InPlay
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold

T = TypeVar("T")

# The keys under which a round's memory stores `MutableFight.resume` and `waiting`.
_RESUME, _WAITING = "resume", "waiting#{}"
# The fields of a sheet that `CreatureIndex` goes by.
_INDEXED = frozenset(("name", "alias", "side", "leader", "scene"))


class MutableFight:
    """A `Fight` that can be changed."""

    def __init__(self, fight: Fight) -> None:
        self.round = fight.round
        self.slots = list(fight.slots)
        self.turn = fight.turn
        self.acted = set(fight.acted)
        self.begun = set(fight.begun)
        self.veterans = set(fight.veterans)
        self.fallen = fight.fallen
        self.memory = dict(fight.memory)
        self.round_memory = dict(fight.round_memory)
        self.members = {slot.who for slot in fight.slots if slot.who}
        # A change of order can put creatures that have yet to play at places that the round has passed. They
        # are `waiting`, and play first. The round then goes on from the slot whose key is `resume`.
        self.resume = 0
        self.waiting: set[int] = set()
        if (resume := self.round_memory.pop(_RESUME, None)) is not None:
            self.resume = next((slot.key for slot in fight.slots if slot.key == resume), 0)
            self.waiting = {who for who in self.members if self.round_memory.pop(_WAITING.format(who), None)}
        # Who may have spent some of a turn's budget. `memory` has how much.
        self.spenders = set(self.members | self.veterans) if self.memory else set()
        # Whose turn this command has ended, until another turn begins.
        self.ended = 0
        self.last_key = max((slot.key for slot in fight.slots), default=0)
        # The cache of `Transaction.foes`. It is reset when anyone joins, leaves, falls or changes side.
        self.foes: dict[str, list[Creature]] | None = None
        # The cache of the head counts of rules, by group and by the side that asks. It is reset with `foes`.
        self.head_counts: dict[tuple[str, str], int] = {}

    def freeze(self, party: str) -> Fight:
        acted, begun, veterans = (tuple(sorted(ids)) for ids in (self.acted, self.begun, self.veterans))
        memory = dict(self.round_memory)
        if self.resume:
            waiting = map(_WAITING.format, sorted(self.waiting & self.members))
            memory |= {_RESUME: self.resume} | dict.fromkeys(waiting, True)
        return Fight(
            self.round,
            tuple(self.slots),
            self.turn,
            acted,
            begun,
            veterans,
            dict(self.memory),
            memory,
            self.fallen,
            party,
        )


class CreatureIndex:
    """Creatures by name, side and leader, so that large tables need no repeated searches.

    `names` and `aliases` are those that are taken in one scene: by its monsters, and by every other creature.
    """

    def __init__(self, creatures: Iterable[Creature], scene: str) -> None:
        self._scene = scene
        self.names: dict[str, Creature] = {}
        self.sides = {PARTY: PARTY, ENEMIES: ENEMIES, NEUTRAL: NEUTRAL}
        self.aliases: dict[str, Creature] = {}
        self.led: dict[int, list[Creature]] = {}
        for creature in creatures:
            self.add(creature)

    def add(self, creature: Creature) -> None:
        if creature._sheet.scene == self._scene or not creature._sheet.has_local_name:
            self.names[fold(creature.name)] = creature
            self.aliases[fold(creature._sheet.alias)] = creature
        self.sides.setdefault(fold(creature.side), creature.side)
        self.led.setdefault(creature._sheet.leader, []).append(creature)


class Transaction:
    """Make one with `new_transaction`. Simulations give it no log, and it then builds no messages."""

    # Without slots, Python reads every attribute more slowly once there are more than 30.
    __slots__ = (
        "_has_changed",
        "_index",
        "_remembered",
        "blows",
        "campaign",
        "causes",
        "chains",
        "creatures",
        "deadlines",
        "effect_dice",
        "elapsed",
        "faults",
        "fight",
        "game",
        "has_asked",
        "here",
        "in_play",
        "is_answering_damage",
        "is_reading_rules",
        "last_roll",
        "log",
        "next_due",
        "party_name",
        "round_length",
        "rules",
        "rules_set_off",
        "running",
        "scene",
        "seat",
        "source",
        "store",
        "visibility",
    )

    # The `Game` that wraps it for plugins.
    game: Any
    # Only a command that a table runs has a history.
    store: Store

    def __init__(
        self, campaign: Campaign, rules: Ruleset, seat: Seat, source: InputSource, log: Log | None
    ) -> None:
        # Changes to creatures and to the current fight aren't in here: `result` has them.
        self.campaign = campaign
        self.rules = rules
        self.in_play: InPlay = rules.rulebook.in_play()
        self.chains = self.in_play.chains
        self.seat = seat
        self.visibility = Visibility(campaign, seat)
        # The party that plays. The heroes of any other are off the table, even in this scene.
        self.party_name = self.visibility.party
        self.source = source
        self.log = log
        self.running: Plugin | None = None
        self.creatures = {key: Creature(self, sheet) for key, sheet in campaign.creatures.items()}
        self._index: CreatureIndex | None = None
        self.has_asked = False
        # By plugin: a fault that didn't stop the work, which went on with a fallback.
        self.faults: dict[str, PluginFault] = {}
        # During a roll: what the dice of effects have added, by creature and stat. Otherwise None.
        self.effect_dice: dict[tuple[int, str], int] | None = None
        # In a forecast: for each loss of life, who caused it if anyone did, who took it, and how much.
        self.blows: list[tuple[Creature | None, Creature, int]] | None = None
        # Whether the scene, or anything in the campaign but the current fight, may differ from the start.
        self._has_changed = False
        self._remembered: dict[Hashable, Any] = {}
        # The rules whose work is under way, the first cause first, and how many that one has set off.
        self.causes: list[str] = []
        self.rules_set_off = 0
        # True while the condition of a change to a stat is read. It sees no such change, so it can't loop.
        self.is_reading_rules = False
        # True during the `damage` moment. Damage dealt then brings no other, or thorns would never end.
        self.is_answering_damage = False
        # The `Roll` of the last test that a system announced.
        self.last_roll: Any = None
        # The milliseconds that have passed for the party, and that `campaign` doesn't have yet. A round only
        # adds to them, until they reach `next_due`: nothing is due before that.
        self.elapsed = self.next_due = 0
        self.round_length = campaign.calendar.round or rules.round_length
        self._load(self.visibility.scene)

    def start_command(self, seat: Seat, source: InputSource, log: Log) -> None:
        """Use an unchanged transaction again, for a seat that is in its party and its scene."""
        self.seat, self.visibility = seat, Visibility(self.campaign, seat)
        self.source, self.log, self.has_asked = source, log, False
        if self.fight is not None:
            self.fight.ended = 0
        self._note_witnesses()

    def is_unchanged(self) -> bool:
        return not (self._has_changed or self.elapsed) and self._frozen_fight() == self.place.fight

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """A value that follows from the table alone, worked out once for as long as nothing changes."""
        if self._has_changed:
            return work_out()
        if key not in self._remembered:
            self._remembered[key] = work_out()
        value: T = self._remembered[key]
        return value

    def heroes(self) -> list[Creature]:
        """The party's heroes, of every scene."""
        return self.remembered(
            "heroes",
            lambda: [c for c in self.creatures.values() if c.is_hero and c._sheet.party == self.party_name],
        )

    @property
    def party(self) -> Party:
        return self.campaign.parties.get(self.party_name) or Party()

    @property
    def time(self) -> int:
        """The party's time, in milliseconds."""
        return self.party.time + self.elapsed

    def expect(self, time: int) -> None:
        """Something will be due at that time."""
        self.next_due = min(self.next_due, time - self.party.time)

    def change_party(self, **changes: Any) -> None:
        self.change(parties=with_party(self.campaign, self.party_name, **changes).parties)

    def hero_behind(self, creature: Creature) -> Sheet | None:
        """The sheet of the hero whose party and absence a creature shares: its own or its leader's."""
        head = creature if creature._sheet.kind == "hero" else self.creatures.get(creature._sheet.leader)
        return head._sheet if head is not None and head._sheet.kind == "hero" else None

    def is_of_another_party(self, creature: Creature) -> bool:
        return (hero := self.hero_behind(creature)) is not None and hero.party != self.party_name

    def is_absent(self, creature: Creature) -> bool:
        sheet = creature._sheet
        return sheet.absent or (
            sheet.leader != 0 and (hero := self.hero_behind(creature)) is not None and hero.absent
        )

    def copy(self, source: InputSource, result: Campaign | None = None) -> Transaction:
        """The table as it is now, to try something on. It keeps no log. Many copies may share a `result`."""
        other = Transaction(result or self.result(), self.rules, self.seat, source, None)
        other.game = type(self.game)(other)
        other.effect_dice = None if self.effect_dice is None else dict(self.effect_dice)
        other.enter(self.scene, self.party_name)
        return other

    def look_only_for(self, in_play: InPlay) -> None:
        """Play with these rules alone, and with any that a sheet or a roll brings later."""
        if in_play.watches != self.in_play.watches:
            for creature in self.creatures.values():
                creature._facts = None
        self.in_play, self.chains = in_play, in_play.chains

    def bring_rules(self, index: Any) -> None:
        """Put into play the steps of one of the rulebook's indexes."""
        if (wider := self.rules.rulebook.widened(self.in_play, index)) is not self.in_play:
            self.look_only_for(wider)

    def _bring_rules_of(self, creature: Creature) -> None:
        if self.in_play.keys is not None:
            self.bring_rules(self.rules.rulebook.carried_by(creature))

    @property
    def index(self) -> CreatureIndex:
        if self._index is None:
            self._index = CreatureIndex(self.creatures.values(), self.scene)
        return self._index

    def admit(self, sheet: Sheet) -> Creature:
        """Put a new creature in the scene."""
        creature, self._has_changed = Creature(self, sheet), True
        self.index.add(creature)
        self.creatures[sheet.id] = creature
        self.here.append(creature)
        self._bring_rules_of(creature)
        if creature.is_hero:
            self.refresh_scene()
        return creature

    def dismiss(self, gone: Collection[int]) -> None:
        self.creatures = {key: creature for key, creature in self.creatures.items() if key not in gone}
        self._index, self._has_changed = None, True
        self.refresh_scene()

    def restart(self, campaign: Campaign, scene: str) -> None:
        """Go on from a campaign that was worked out from `result`."""
        self.campaign, self._has_changed = campaign, True
        self.creatures = {key: Creature(self, sheet) for key, sheet in campaign.creatures.items()}
        self._load(scene)

    def _load(self, scene: str) -> None:
        self.scene, self._index = scene, None
        stored = self.place.fight
        self.fight = MutableFight(stored) if stored and stored.party == self.party_name else None
        self.refresh_scene()

    @property
    def other_partys_fight(self) -> Fight | None:
        """The fight that another party has left in this scene."""
        stored = self.place.fight
        return stored if stored and stored.party != self.party_name else None

    def _frozen_fight(self) -> Fight | None:
        return self.fight.freeze(self.party_name) if self.fight else self.other_partys_fight

    def _store(self) -> None:
        if self.elapsed:
            self.change_party(time=self.time)
        self.elapsed = self.next_due = 0
        self.change_place(fight=self._frozen_fight())

    @property
    def place(self) -> Scene:
        """The current scene's text, notes and treasure. Its fight is in `fight`."""
        return self.campaign.scenes.get(self.scene) or Scene()

    def change_place(self, **changes: Any) -> None:
        new = replace(self.place, **changes)
        if "loot" in changes or "hidden_loot" in changes:
            loot, hidden_loot = numbered_loot(new.loot, new.hidden_loot)
            new = replace(new, loot=loot, hidden_loot=hidden_loot)
        if new != self.place:
            scenes = self.campaign.scenes | {self.scene: new}
            self.change(scenes={name: scene for name, scene in scenes.items() if scene != Scene()})

    def refresh_scene(self) -> None:
        """Note who is in the scene, after someone has come or gone."""
        self.here = [c for c in self.creatures.values() if c._sheet.scene == self.scene]
        if len(self.campaign.parties) > 1:
            self.here = [creature for creature in self.here if not self.is_of_another_party(creature)]
        # The cache of `durations._deadlines`.
        self.deadlines: tuple[set[int], set[int]] | None = None
        self.fighters_changed()
        self._note_witnesses()

    def fighters_changed(self) -> None:
        """Someone has joined the fight, left it, fallen, risen or changed side."""
        if self.fight is not None:
            self.fight.foes = None
            self.fight.head_counts.clear()
        self.forget_facts("fighters")

    def forget_facts(self, what: str) -> None:
        """Empty the scene's `Creature._facts`, if a rule's change to a stat depends on `what` has changed."""
        if what in self.in_play.watches:
            for creature in self.here:
                creature._facts = None

    def _note_witnesses(self) -> None:
        if self.log is not None:
            self.log.scene, self.log.audience = self.scene, self.audience()

    def audience(self, *, everywhere: bool = False) -> Audience:
        """Who witnesses what happens now: the party's heroes of this scene, or those of every scene."""
        sheets = [hero._sheet for hero in self.heroes()]
        return audience_of(
            (Attendance(s.id, s.side, s.hidden, everywhere or s.scene == self.scene) for s in sheets),
            (self.party_name, *guests_of(sheets)) if len(self.campaign.parties) > 1 else (),
        )

    def enter(self, scene: str, party: str = "") -> None:
        """Go on in another scene, and with `party` as another party."""
        if (scene, party or self.party_name) != (self.scene, self.party_name):
            self._has_changed = True
            self.new_line()
            self._store()
            self.party_name = party or self.party_name
            self._load(scene)

    @contextmanager
    def visiting(self, scene: str, party: str = "") -> Iterator[None]:
        home = self.scene, self.party_name
        self.enter(scene, party)
        yield
        self.enter(*home)

    def at_table_of(self, creature: Creature) -> AbstractContextManager[None]:
        """For a creature of another party: visit its scene as that party, who alone are told."""
        hero = self.hero_behind(creature)
        if hero is None or hero.party == self.party_name:
            return nullcontext()
        return self.visiting(creature._sheet.scene, hero.party)

    @contextmanager
    def rolling(self) -> Iterator[None]:
        """In this block, a number that is read gets the dice of its effects."""
        outer, self.effect_dice = self.effect_dice, {}
        try:
            yield
        finally:
            self.effect_dice = outer

    def result(self) -> Campaign:
        self._store()
        return replace(self.campaign, creatures={key: c._sheet for key, c in self.creatures.items()})

    def change(self, **changes: Any) -> None:
        """Change fields of the campaign other than its creatures."""
        self.campaign, self._has_changed = replace(self.campaign, **changes), True

    def sheet(self, creature: Creature) -> Sheet:
        return creature._sheet

    def is_lurking(self, creature: Creature) -> bool:
        return creature._sheet.hidden and lurker_key(creature.id) in self.campaign.memory

    def update(self, creature: Creature, **changes: Any) -> None:
        if "items" in changes:
            changes["items"] = numbered(changes["items"])
        old = creature._sheet
        new = creature._sheet = replace(old, **changes)
        creature._facts = creature._carried = creature._of_sheet = None
        self._has_changed = True
        self._bring_rules_of(creature)
        if new.life <= 0 or old.life <= 0 or self.chains["life_state"]:
            self.refresh_state(creature)
        if new.side != old.side or new.hidden != old.hidden:
            self.fighters_changed()
        if new.effects is not old.effects:
            self.deadlines = None
        if not _INDEXED.isdisjoint(changes):
            self._index = None
        if self.log is not None:
            self.log.credit(self.running)
            if new.kind == "hero" and (new.side, new.hidden) != (old.side, old.hidden):
                self.log.audience = self.audience()

    def update_life(self, creature: Creature, life: int) -> None:
        """`update` for life alone, on which few caches depend."""
        was, self._has_changed = creature._sheet.life, True
        creature._sheet = replace(creature._sheet, life=life)
        if "life" in self.in_play.watches:
            creature._facts = None
        if life <= 0 or was <= 0 or self.chains["life_state"]:
            self.refresh_state(creature)
        if self.log is not None:
            self.log.credit(self.running)

    def refresh_state(self, creature: Creature) -> None:
        """Something that decides whether a creature is down may have changed."""
        old, creature._state = creature._state, None
        if self.fight is not None and (old is None or old.is_down != creature.is_down):
            self.fighters_changed()

    def refresh_states(self) -> None:
        """Plugins have forgotten what they remembered for a round or a fight."""
        for creature in self.here if self.chains["life_state"] else ():
            self.refresh_state(creature)

    def set_memory(self, key: str, value: Stat | None) -> None:
        """Keep a value in the campaign's memory. None forgets it."""
        if value is not None:
            self.change(memory=self.campaign.memory | {key: value})
        elif key in self.campaign.memory:
            self.change(memory={other: kept for other, kept in self.campaign.memory.items() if other != key})

    def require_fight(self) -> MutableFight:
        if self.fight is None:
            self.rules.absent.check("fight")
            raise Refusal("There is no fight. Start one with: fight")
        return self.fight

    def current(self) -> Creature | None:
        """Whoever's turn it is."""
        fight = self.fight
        if fight is None or not 0 <= fight.turn < len(fight.slots):
            return None
        return self.creatures.get(fight.slots[fight.turn].who)

    def fighters(self) -> list[Creature]:
        return [self.creatures[slot.who] for slot in self.fight.slots if slot.who] if self.fight else []

    def foes(self) -> dict[str, list[Creature]]:
        """For each side that stands in the fight, those who stand against it, in order of arrival."""
        fight = self.fight
        if fight is None:
            return {}
        if fight.foes is None:
            standing = [c for c in self.here if c.id in fight.members and not (c._state or c.state).is_down]
            standing = [c for c in standing if not (c._sheet.is_npc and c._sheet.is_neutral)]
            sides = {c._sheet.side: None for c in standing}
            fight.foes = {side: [c for c in standing if c._sheet.side != side] for side in sides}
        return fight.foes

    def roll(self, dice: Dice | str | int, who: Creature | None = None, purpose: str = "") -> int:
        parsed = dice if isinstance(dice, Dice) else parse_roll(dice)
        return self.source.roll(self.with_stats(parsed, who) if parsed.stats else parsed, who, purpose)

    def roller(self, dice: Dice) -> Creature:
        """Whose stats a roll takes if it names nobody: the seat's hero, whoever plays, or the only hero."""
        heroes = [hero for hero in self.heroes() if hero._sheet.scene == self.scene]
        found = (
            self.creatures.get(self.seat.hero) or self.current() or (heroes[0] if len(heroes) == 1 else None)
        )
        if found is None:
            raise Refusal("Whose {stat}? Name the roller, as in: roll d20+{stat} by WHO", stat=dice.stats[0])
        return found

    def with_stats(self, dice: Dice, who: Creature | None) -> Dice:
        who, numbers = who or self.roller(dice), {}
        for name in dice.stats:
            key = self.rules.stats.meant(name, who._sheet.stats)
            value = who.value(key)
            if type(value) is not int and not (value is None and self.chains["stat_in_roll"]):
                raise MissingStat(who, key)
            numbers[name] = hooks.pass_value(self, "stat_in_roll", value or 0, who, key)
        return dice.with_stats(numbers)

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
            self.log.sentences.append(
                sentence(tr(message, **args), owners, public, secret or self.log.is_secret)
            )
            self.log.credit(self.running)

    def new_line(self, style: Style = "") -> None:
        """End the current line, in a style."""
        if self.log is not None:
            self.log.close(style)

    def each(self, creatures: Iterable[Creature]) -> Iterator[Creature]:
        """Give each creature a line of its own, since players read no line that names a hidden one."""
        for creature in list(creatures):
            self.new_line()
            yield creature
        self.new_line()
