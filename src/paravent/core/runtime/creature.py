"""A creature, as the rules see it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from paravent.core.dice.notation import parse_roll
from paravent.core.model.state import WEAPON_KEYS, Effect, Item, Sheet, Stat, Value, entry_key, lurker_key
from paravent.core.rules.facts import Facts, from_sheet
from paravent.core.rules.states import STANDING, LifeState
from paravent.core.runtime import hooks
from paravent.core.text import spelling
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Arg, Mentionable, Who, secret, tr
from paravent.core.text.spelling import fold

if TYPE_CHECKING:
    from paravent.core.runtime.transaction import Transaction

_NESTED = (list, dict)
UNNAMED_EFFECT = tr("unknown effect")


class Creature(Mentionable):
    """Always up to date, and read-only: change it through `Game`. It is valid for one command."""

    __slots__ = ("_carried", "_facts", "_of_sheet", "_sheet", "_state", "_tx", "id")

    def __init__(self, tx: Transaction, sheet: Sheet) -> None:
        self._tx = tx
        self._sheet = sheet
        self.id = sheet.id
        # The cache of `state`, which `Transaction.refresh_state` empties.
        self._state: LifeState | None = None
        # The cache of `_find_facts`, which `Transaction.update` empties.
        self._facts: Facts | None = None
        # The cache of `Rulebook.carried_by`, which `Transaction.update` empties.
        self._carried: Any = None
        # The cache of `SheetFacts.of`, which `Transaction.update` empties.
        self._of_sheet: Facts | None = None

    def _find_facts(self) -> Facts:
        """Nothing is kept if reading a number can write in the log, roll dice, or depend on anything else."""
        tx, sheet = self._tx, self._sheet
        if tx.log is not None or tx.is_reading_rules or "stat_value" not in tx.rules.from_sheet:
            return {}
        has_dice = sheet.effects and any(effect.dice for effect in sheet.effects)
        if has_dice and tx.effect_dice is not None:
            return {}
        facts = self._of_sheet = self._of_sheet or tx.rules.facts.of(sheet)
        if tx.in_play.watches:
            facts = tx.rules.rulebook.facts_as_things_stand(self, facts)
        if facts and not has_dice:
            self._facts = facts
        return facts

    def __repr__(self) -> str:
        return f"<Creature {self.name}>"

    def _mention(self) -> Who:
        sheet = self._sheet
        return Who(sheet.id, sheet.name, sheet.side, sheet.alias, sheet.hidden)

    @property
    def name(self) -> str:
        """Its true name. In a message, pass the creature instead, so that players read its alias."""
        return self._sheet.name

    @property
    def side(self) -> str:
        """Its side. A foe is a creature of another."""
        return self._sheet.side

    @property
    def life(self) -> int:
        """The life that it has left."""
        return self._sheet.life

    @property
    def max_life(self) -> int:
        """Its life when unhurt."""
        return self._sheet.max_life

    @property
    def is_down(self) -> bool:
        """Whether it is out of action. Unless the system says otherwise, that is at 0 life."""
        return (self._state or self.state).is_down

    @property
    def is_low(self) -> bool:
        """Whether it has a third of its life or less: a forecast that uses everything then heals it."""
        return self._sheet.life * 3 <= self._sheet.max_life

    @property
    def state(self) -> LifeState:
        """Whether it is down, and how."""
        if self._state is None:
            tx = self._tx
            # While the hook runs, `is_down` goes by life alone.
            by_life = self._state = STANDING if self._sheet.life > 0 else tx.rules.down
            if tx.chains["life_state"]:
                rolled, tx.effect_dice = tx.effect_dice, None
                try:
                    self._state = hooks.consult(tx, "life_state", by_life, _has_word, self)
                except (Refusal, PluginFault) as error:
                    hooks.set_aside(tx, error)
                tx.effect_dice = rolled
        return self._state

    @property
    def entry(self) -> str:
        """The name of the bestiary entry that it was made from, or ""."""
        return str(self._tx.campaign.memory.get(entry_key(self.id), "")) or self._entry_by_name()

    def _entry_by_name(self) -> str:
        campaign = self._tx.campaign
        name = self.name.removesuffix(f" {campaign.memory.get(lurker_key(self.id))}")
        bestiary = self._tx.rules.bestiary(campaign) if self.is_monster else {}
        found = bestiary.get(spelling.fold(name)) or bestiary.get(spelling.fold(split_number(name)[0]))
        return found.entry or found.name if found else ""

    @property
    def is_hero(self) -> bool:
        """Whether it is a player's hero. A companion, whom a hero leads, is neither hero nor monster."""
        return self._sheet.kind == "hero"

    @property
    def is_monster(self) -> bool:
        """Whether it is the GM's."""
        return self._sheet.kind == "monster"

    @property
    def is_npc(self) -> bool:
        """Whether it is a named person of the GM's. An NPC is a monster too."""
        return self._sheet.is_npc

    @property
    def is_absent(self) -> bool:
        """Whether its player, or its leader's, is away. It travels and rests, but takes no part."""
        return self._tx.is_absent(self)

    @property
    def is_hidden(self) -> bool:
        """Whether players can't see it. They read no line that names it."""
        return self._sheet.hidden

    @property
    def leader(self) -> Creature | None:
        """Whom it goes with, and acts right after."""
        return self._tx.creatures.get(self._sheet.leader)

    @property
    def in_fight(self) -> bool:
        """Whether it has a place in the turn order."""
        return self._tx.fight is not None and self.id in self._tx.fight.members

    @property
    def has_acted(self) -> bool:
        """Whether it has played in this round."""
        return self._tx.fight is not None and self.id in self._tx.fight.acted

    @property
    def items(self) -> tuple[Item, ...]:
        """What it carries."""
        return self._sheet.items

    @property
    def weapon(self) -> Item | None:
        """The weapon in hand: the first unbroken one that it carries."""
        for item in self._sheet.items:
            if item.is_weapon and not item.props.get("broken"):
                return item
        return None

    @property
    def effects(self) -> list[str]:
        """The names of the effects that are on it."""
        effects = self._sheet.effects
        return list({effect.name: None for effect in effects}) if effects else []

    @property
    def active_effects(self) -> tuple[Effect, ...]:
        """Its effects as data. A condition that has two sources is there twice."""
        return self._sheet.effects

    def effect_value(self, name: str) -> int:
        """The highest value of this condition: 1 if it has none, and 0 if the creature lacks it."""
        key = self._tx.rules.conditions.key
        values = [effect.value or 1 for effect in self._sheet.effects if key(effect.name) == key(name)]
        return max(values, default=int(self.has_effect(name)))

    def has_item(self, name: str) -> bool:
        """Whether it carries an unbroken item of this name, in any case, with or without accents."""
        wanted = spelling.fold(name)
        return any(spelling.fold(item.name) == wanted and not item.get("broken") for item in self.items)

    def has_effect(self, name: str) -> bool:
        """Whether an effect of this name is on it, or a condition that implies it."""
        return self._effect(name) is not None if self._sheet.effects else False

    def effect_source(self, name: str) -> Creature | None:
        """Who put this effect on it, if that is known."""
        effect = self._effect(name) if self._sheet.effects else None
        return self._tx.creatures.get(effect.source) if effect else None

    @from_sheet
    def _effect(self, name: str) -> Effect | None:
        conditions = self._tx.rules.conditions
        key = conditions.key(name)
        for effect in self._sheet.effects:
            if spelling.fold(effect.name) == key or key in conditions.implied_by(effect.name):
                return effect
        return None

    def words(self, stat: str) -> tuple[str, ...]:
        """A stat that is a list of words."""
        return self._words(stat)

    @from_sheet
    def _words(self, stat: str) -> tuple[str, ...]:
        value = self._sheet.stats.get(self._key(stat))
        return tuple(value) if isinstance(value, list) else ()

    def table(self, stat: str) -> Any:
        """A stat that is a table, as its field's `schema`, or None. Don't change it: use `game.set`."""
        key = self._key(stat)
        value = self._sheet.stats.get(key)
        return self._tx.rules.converted(key, value) if isinstance(value, list | dict) else None

    def base(self, stat: str) -> Value | None:
        """A stat as the sheet has it, or its default, before any effect, weapon or rule."""
        defaults = self._tx.rules.plain_stats
        if stat in defaults and not isinstance(value := self._sheet.stats.get(stat, defaults[stat]), _NESTED):
            return value
        return as_value(self._base(self._key(stat)))

    def _key(self, name: str) -> str:
        """The key of a stat, from any of its names."""
        stats = self._tx.rules.stats
        if field := stats.find(name):
            return field.key
        # A rule that asks for `ac` gets the stat that `ac=15` has set.
        meant = None if name in self._sheet.stats else stats.synonym(name)
        return meant.key if meant and meant.key in self._sheet.stats else name

    def _base(self, stat: str) -> Stat | None:
        value = self._sheet.stats.get(stat)
        if value is not None:
            return value
        if stat in ("life", "max_life"):
            return self.life if stat == "life" else self.max_life
        return self._tx.rules.stats.defaults.get(stat)

    def value(self, stat: str, default: Value | None = None) -> Value | None:
        """A stat in force, of any kind. Where the sheet has none, effects and rules apply to `default`."""
        stat = self._key(stat)
        return self._in_force(stat, self.weapon if stat in WEAPON_KEYS else None, default)

    def stat(self, stat: str) -> int:
        """A number in force. If it has none, the command is refused, saying how to set it."""
        facts = self._facts or self._find_facts()
        number: int | None = facts.get(stat)
        if number is None:
            number = self._number(stat)
            if stat in self._tx.rules.plain_stats:
                facts[stat] = number
        return number

    def _number(self, stat: str) -> int:
        value = self.value(stat)
        if type(value) is not int:
            known = self._tx.rules.stats
            if known.find(stat) is None and not known.is_open:
                raise LookupError(
                    f"no stat is called {stat!r}. {spelling.hint(stat, (f.key for f in known))}"
                )
            raise MissingStat(self, self._key(stat))
        return value

    def _in_force(self, stat: str, weapon: Item | None, default: Value | None = None) -> Value | None:
        value = weapon.props[stat] if weapon and stat in weapon.props else self._sheet.stats.get(stat)
        if value is None and (value := self._base(stat)) is None:
            value = default
        if type(value) is int:
            if self._sheet.effects:
                value += self._shift(stat) + self._rolled_shift(stat)
            return hooks.pass_value(self._tx, "stat_value", value, self, stat)
        if self._sheet.effects and isinstance(value, str):
            field = self._tx.rules.stats.find(stat)
            dice = "".join(effect.dice[stat] for effect in _last_of_each_name(self._sheet.effects, stat))
            shift = self._shift(stat)
            if field and field.kind == "dice" and (dice or shift):
                return parse_roll(value + dice).plus(shift).value
        return as_value(value) if isinstance(value, _NESTED) else value

    def _shift(self, stat: str) -> int:
        """What effects add to a stat. A condition counts once, however many others imply it."""
        tx, effects = self._tx, self._sheet.effects
        shifts = {effect.name: effect.modifiers[stat] for effect in effects if stat in effect.modifiers}
        conditions = tx.rules.conditions
        if conditions.declared:
            in_force = {key: c for effect in effects for key, c in conditions.implied_by(effect.name).items()}
            for condition in in_force.values():
                shifts[condition.name] = shifts.get(condition.name, 0) + condition.modifiers.get(stat, 0)
        if tx.log is not None:
            for name, shift in shifts.items():
                if shift:
                    tx.log.changed(tx.rules.system, "stat_value", (self, stat), "", f"{shift:+}", name)
        return sum(shifts.values())

    def _rolled_shift(self, stat: str) -> int:
        """During a roll, what the dice of effects add to a number. They are rolled once for that roll."""
        tx, rolled = self._tx, self._tx.effect_dice
        if rolled is None:
            return 0
        if (self.id, stat) not in rolled:
            rolled[self.id, stat] = 0
            for effect in _last_of_each_name(self._sheet.effects, stat):
                total = tx.roll(dice := effect.dice[stat], self, "{who} rolls for an effect")
                rolled[self.id, stat] += total
                name = effect_label(tx, effect)
                tx.say("{name}: {dice} = {total}.", name=name, dice=dice, total=total, about=[self])
        return rolled[self.id, stat]


def _last_of_each_name(effects: Iterable[Effect], stat: str) -> Iterable[Effect]:
    """The effects that add dice to a stat. Two sources of one effect don't add up."""
    return {effect.name: effect for effect in effects if stat in effect.dice}.values()


def effect_label(tx: Transaction, effect: Effect) -> Arg:
    """The name of an effect may give away its source's alias, unless it is one of the game's conditions."""
    name, source = tr(effect.name) if effect.term else effect.name, tx.creatures.get(effect.source)
    if tx.rules.rulebook.is_secret("condition", effect.name):
        return secret(name, UNNAMED_EFFECT)
    if not (source or effect.unnamed or effect.secret) or fold(effect.name) in tx.rules.common_conditions:
        return name
    return secret(name, UNNAMED_EFFECT, of=None if effect.secret else source)


def as_value(stat: Stat | None) -> Value | None:
    """A list of words reads as a text with commas, and a table as nothing."""
    if not isinstance(stat, _NESTED):
        return stat
    return ", ".join(stat) if isinstance(stat, list) and all(isinstance(word, str) for word in stat) else None


def _has_word(state: LifeState) -> bool:
    return isinstance(state.word, str) and bool(state.word or not state.is_down)


class MissingStat(Refusal):
    def __init__(self, who: Creature, stat: str) -> None:
        text = tr(
            "{who} has no {label}. Give it with: set {who} {stat}=N",
            who=who,
            label=who._tx.rules.stats.label(stat),
            stat=stat,
        )
        super().__init__(text)
        self.stat = stat
