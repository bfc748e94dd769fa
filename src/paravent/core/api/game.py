"""The table, as a plugin sees it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from random import Random
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from paravent.core.actions import listing
from paravent.core.api.drawing import draw
from paravent.core.combat import attack, budget, experience, order, places, reordering, rolls, roster, turns
from paravent.core.combat.attack import Attack
from paravent.core.combat.rolls import Roll
from paravent.core.combat.stat_tests import roll_test
from paravent.core.dice.sources import InputSource, NoDice, Question, RandomSource
from paravent.core.history.events import Log
from paravent.core.model import schema
from paravent.core.model.calendar import GameDate
from paravent.core.model.memory import storable
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign, Effect, Item, Kind, Stat, Value
from paravent.core.model.templates import template_from
from paravent.core.rules.action import ACTION, Action
from paravent.core.rules.moments import hook_name
from paravent.core.rules.plugin import Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.moments import Event, announce
from paravent.core.runtime.secret_stats import secret_keys
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import damage, effects, items, life, stacks
from paravent.core.sheets.damage import Damage, DamagePart
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, fold, hint
from paravent.core.text.times import SECOND, checked, read_time
from paravent.core.text.values import read_name, read_number
from paravent.core.timeline import passing, timers

T = TypeVar("T")


def new_transaction(
    campaign: Campaign, rules: Ruleset, seat: Seat, source: InputSource, log: Log | None = None
) -> Transaction:
    tx = Transaction(campaign, rules, seat, source, log)
    tx.game = Game(tx)
    return tx


def reading_transaction(campaign: Campaign, rules: Ruleset, seat: Seat | None = None) -> Transaction:
    """A transaction for reading values in force. Nothing can be rolled in it."""
    return new_transaction(campaign, rules, seat or Seat(), NoDice())


def trial_transaction(campaign: Campaign, rules: Ruleset, seat: Seat) -> Transaction:
    """A copy of the table to try the rules on, with dice of its own."""
    return new_transaction(campaign, rules, seat, RandomSource(Random(0)))


@lru_cache(maxsize=16_384)
def _memory_key(plugin: Plugin, key: str, creature_id: int | None) -> str:
    name = f"{plugin.id}/{clean(key)}"
    return f"{name}#{creature_id}" if creature_id else name


def _own_copy(value: Stat) -> Stat:
    """A plugin may change the list or the table that it recalls, and the campaign's must stay as it is."""
    return deepcopy(value) if type(value) in (list, dict) else value


def _whole(method: str, number: Any) -> int:
    try:
        return operator.index(number)
    except TypeError:
        advice = "To divide, use // and not /." if isinstance(number, float) else ""
        if isinstance(number, str):
            advice = f"To use dice, roll them first: write game.roll({number!r}) in its place."
        raise TypeError(f"game.{method} takes a whole number, not {number!r}. {advice}".strip()) from None


def _length(method: str, time: str | int) -> int:
    """In milliseconds, from a text such as "1h30" or from whole seconds."""
    if isinstance(time, str):
        return read_time(time)
    if _whole(method, time) < 1:
        raise ValueError(f"game.{method} takes a time of 1 second or more, not {time!r}")
    return checked(time * SECOND)


def _kept(key: str, value: object) -> Value:
    """A value of an effect's `data`, as the campaign's file will give it back."""
    if not isinstance(kept := storable(key, value), Value):
        raise TypeError(f"an effect's data holds whole numbers, texts and flags, not {value!r}")
    return kept


class Game:
    """What a hook or a command reads and changes. Each change can be undone, and is saved."""

    __slots__ = ("_tx",)

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    @property
    def _plugin(self) -> Plugin:
        return self._tx.running or self._tx.rules.system

    # Looking

    @property
    def system(self) -> str:
        """The id of the campaign's system."""
        return self._tx.rules.system.id

    @property
    def round(self) -> int:
        """The round of the scene's fight, or 0."""
        return self._tx.fight.round if self._tx.fight else 0

    @property
    def turn(self) -> Creature | None:
        """Whoever's turn it is."""
        return self._tx.current()

    @property
    def creatures(self) -> list[Creature]:
        """Everyone in the scene, in order of arrival."""
        return list(self._tx.here)

    @property
    def idle_creatures(self) -> list[Creature]:
        """Everyone who is in no fight, in any scene, in order of arrival, less other parties' heroes."""
        tx = self._tx
        elsewhere = (scene.fight for name, scene in tx.campaign.scenes.items() if name != tx.scene)
        fighting = {
            slot.who for fight in (*elsewhere, tx.other_partys_fight) if fight for slot in fight.slots
        }
        return [
            c
            for c in tx.creatures.values()
            if not (c.id in fighting or c.in_fight or tx.is_of_another_party(c))
        ]

    @property
    def order(self) -> list[Creature]:
        """Everyone in the fight, in the order of play."""
        return self._tx.fighters()

    @property
    def veterans(self) -> list[Creature]:
        """Everyone who has been in the fight, down, fled or not, in order of arrival."""
        return experience.veterans(self._tx)

    @property
    def trail(self) -> tuple[str, ...]:
        """The last scenes that `go` has reached, the latest last."""
        return self._tx.party.trail

    @property
    def time(self) -> int:
        """The party's whole seconds since the campaign began."""
        return self._tx.time // SECOND

    @property
    def date(self) -> GameDate:
        """The party's day and hour, by the campaign's calendar."""
        return self._tx.campaign.calendar.date(self._tx.time)

    def actor(self, who: Creature | None = None) -> Creature:
        """`who` if given, else whoever's turn it is, else the scene's only hero, else a refusal."""
        tx = self._tx
        heroes = [c for c in tx.here if c.is_hero and tx.visibility.sees(tx.sheet(c))]
        found = who or self.turn or (heroes[0] if len(heroes) == 1 else None)
        if found is None:
            raise Refusal(
                "Say who. {hint}", hint=hint("", [tx.visibility.name(tx.sheet(hero)) for hero in heroes])
            )
        return found

    def label(self, stat: str) -> Text | str:
        """A stat's name, for a message."""
        return self._tx.rules.stats.label(stat)

    def is_secret(self, creature: Creature, stat: str) -> bool:
        """Whether only the GM may know this stat of a creature."""
        return creature._key(stat) in secret_keys(self._tx, creature)

    def choose(self, typed: str, names: Iterable[str]) -> str:
        """The one of `names` that a user's word stands for, or a refusal that lists them."""
        known = list(names)
        found = pick(typed, known)
        if found is None:
            raise Refusal('There is no "{name}" here. {hint}', name=typed, hint=hint(typed, known))
        return found

    # The plugin's own settings and state

    def option(self, key: str) -> Any:
        """The value of one of this plugin's options."""
        return self._tx.rules.options(self._plugin, self._tx.campaign)[key]

    def data(self, schema: type[T]) -> T:
        """This plugin's data with the campaign's overrides, as the `schema` that it declared."""
        data: T = self._tx.rules.data[schema]
        return data

    def set_data(self, table: str, name: str, entry: Mapping[str, Value] | None) -> None:
        """Write an entry in the campaign's overrides of this plugin's data. None deletes it."""
        tx, own = self._tx, self._plugin
        data = schema.respell(tx.campaign.data.get(own.id, {}), own.manifest.schema)
        entries = {key: old for key, old in data.get(table, {}).items() if fold(key) != fold(name)}
        entries |= {} if entry is None else {read_name(name): dict(entry)}
        tx.change(data=tx.campaign.data | {own.id: data | {table: entries}})

    def recall(self, key: str, creature: Creature | None = None, *, default: Any = None) -> Any:
        """What this plugin remembered under a key, or `default`."""
        tx = self._tx
        name, fight = _memory_key(tx.running or tx.rules.system, key, creature and creature.id), tx.fight
        if fight is not None:
            if name in fight.round_memory:
                return _own_copy(fight.round_memory[name])
            if name in fight.memory:
                return _own_copy(fight.memory[name])
        memory = tx.campaign.memory
        return _own_copy(memory[name]) if name in memory else default

    def remember(
        self,
        key: str,
        value: Value | Sequence[Any] | dict[str, Any] | None,
        creature: Creature | None = None,
        *,
        span: Literal["round", "fight", "campaign"] = "campaign",
    ) -> None:
        """Keep a number, a text, a flag, a list or a table until the end of the `span`. None forgets it."""
        tx = self._tx
        name = _memory_key(tx.running or tx.rules.system, key, creature and creature.id)
        kept = None if value is None else storable(key, value)
        if span == "campaign":
            if kept is None and name not in tx.campaign.memory:
                return
            tx.set_memory(name, kept)
        elif tx.fight is None:
            raise ValueError(f"span={span!r} needs a fight: check game.round first")
        else:
            memory = {"round": tx.fight.round_memory, "fight": tx.fight.memory}[span]
            if kept is None:
                memory.pop(name, None)
            else:
                if type(kept) in (list, dict) and memory.pop(name, None) == kept:
                    tx._store()  # Equal tables may differ in their order, which must still count as a change.
                memory[name] = kept
        if creature is not None and tx.chains["life_state"]:
            tx.refresh_state(creature)

    # Dice, questions and the log

    def roll(self, dice: str | int, who: Creature | None = None, purpose: str = "") -> int:
        """Roll `"2d6+3"`. With real dice, `who`'s player is asked, with a `purpose` like "{who} attacks"."""
        return self._tx.roll(dice, who, purpose)

    def die(self, sides: int, who: Creature | None = None, purpose: str = "") -> int:
        """Roll one die."""
        return self._tx.source.die(sides, who, purpose)

    def draw(self, table: str, who: Creature | None = None, *, secret: bool = False) -> str:
        """Roll on one of the campaign's random tables, log it, and give the row's text."""
        return draw(self._tx, table, who, secret=secret)[1]

    def test(self, creature: Creature, stat: str, modifier: int = 0, **options: object) -> bool:
        """Roll a test by the system's rules, and log it."""
        return roll_test(
            self._tx, creature, self._tx.rules.stats.key(stat), _whole("test", modifier), options
        )

    def check(
        self,
        name: str,
        creature: Creature,
        bonus: int | Callable[[], int] = 0,
        target: int | Callable[[], int] | None = None,
        *,
        other: Creature | None = None,
        attack: Attack | None = None,
        stat: str = "",
        advantages: Sequence[str | Text] = (),
        disadvantages: Sequence[str | Text] = (),
        modifiers: Mapping[str, int] | None = None,
        feature: str = "",
        **facts: Value,
    ) -> Roll:
        """Make one of the system's rolls, with every rule that bears on it. It writes nothing in the log."""
        tx = self._tx
        if (roll_type := tx.rules.roll_types.get(name)) is None:
            raise LookupError(f"no RollType is called {name!r}. {hint(name, tx.rules.roll_types)}")
        kind = name if name in ("attack", "initiative") else "test"
        roll = Roll(
            roll_type,
            kind,
            creature,
            other,
            attack,
            stat,
            target if isinstance(target, int) else None,
            facts,
            0,
            (*advantages,),
            (*disadvantages,),
            feature,
        )
        if attack is not None and kind == "attack":
            attack.roll, roll.other, roll.modifier = roll, other or attack.target, attack.modifier
            roll.feature = feature or (attack.action.feature if attack.action else "")
        for reason, number in modifiers.items() if modifiers else ():
            roll.add(number, reason)
        rolls.make(tx, roll, bonus, target)
        return roll

    @property
    def last_roll(self) -> Roll | None:
        """The roll of the last moment that was announced with one."""
        roll: Roll | None = self._tx.last_roll
        return roll

    def announce(
        self,
        moment: str,
        creature: Creature,
        other: Creature | None = None,
        *,
        roll: Roll | None = None,
        damage: Damage | None = None,
        amount: int = 0,
        **facts: Value,
    ) -> int:
        """Tell the rules of one of the system's moments. Returns its amount, as they have left it."""
        tx = self._tx
        if moment not in tx.rules.moments:
            raise LookupError(f"no Moment is called {moment!r}. {hint(moment, tx.rules.moments)}")
        if tx.chains[hook_name(moment)]:
            other = other or (roll.other if roll else None)
            amount = announce(tx, Event(moment, creature, other, facts, roll, damage, None, amount)).amount
        tx.last_roll = roll or tx.last_roll
        return amount

    def confirm(
        self, message: str, asked: Creature | None = None, /, *, default: bool, **args: object
    ) -> bool:
        """Ask a creature's player a question with yes or no."""
        choices = {"yes": tr("yes"), "no": tr("no")}
        return self.ask(message, choices, asked, default="yes" if default else "no", **args) == "yes"

    def ask(
        self,
        message: str,
        choices: Sequence[str] | Mapping[str, Text | str],
        asked: Creature | None = None,
        /,
        *,
        default: str | None = None,
        **args: object,
    ) -> str:
        """Ask for one of `choices` (the first by default). A mapping gives each a label."""
        labels = choices if isinstance(choices, Mapping) else {key: tr(key) for key in choices}
        worded = {key: tr("{name}", name=label) for key, label in labels.items()}
        if default is not None and default not in worded:
            raise ValueError(f"the default {default!r} is none of the choices")
        question = Question(
            tr(message, **args), asked.id if asked else 0, worded, default or next(iter(worded))
        )
        self._tx.has_asked = True
        return self._tx.source.answer(question)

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
        """Add a sentence to the log's current line.

        If it holds more than creatures, players of other sides than those it is `about` (by default, those
        it names) read the `public` wording instead, or nothing. True makes the sentence itself public.
        """
        if self._tx.log is not None:
            self._tx.say(message, about=about, public=public, secret=secret, **args)

    @property
    def is_logging(self) -> bool:
        """False in odds and forecasts, which keep no log: a plugin can then skip building messages."""
        return self._tx.log is not None

    def new_line(self) -> None:
        """Start a new line of the log."""
        self._tx.new_line()

    # Changing creatures

    def add(
        self, name: str, kind: Kind, stats: Mapping[str, Any], leader: Creature | None = None
    ) -> Creature:
        """Put a new hero, companion or monster in the scene."""
        if kind not in ("hero", "companion", "monster"):
            raise ValueError(f"a creature is a hero, a companion or a monster, not {kind!r}")
        checked = dict(self._tx.rules.sheet_fields.read(key, value) for key, value in stats.items())
        return roster.create(self._tx, template_from(name, kind, checked), kind, leader)

    def set(self, creature: Creature, /, **stats: Any) -> None:
        """Write stats on a sheet, `life` and `max_life` included. A value out of range is refused."""
        checked = dict(self._tx.rules.stats.read(key, value) for key, value in stats.items())
        roster.set_stats(self._tx, creature, checked)

    def hurt(
        self,
        creature: Creature,
        amount: int | Sequence[DamagePart],
        *,
        type: str = "",
        source: str = "",
        attacker: Creature | None = None,
        armour: bool = False,
        roll: Roll | None = None,
        data: object = None,
    ) -> int:
        """Deal damage, whole or in parts, and return how much life was lost."""
        self._tx.rules.absent.check("damage")
        given = (
            amount if isinstance(amount, list | tuple) else [DamagePart(_whole("hurt", amount), type, source)]
        )
        if not damage.are_parts(given) and given is amount:
            raise TypeError('game.hurt takes a whole number, or a list such as [DamagePart(3, "fire")]')
        named = self._tx.rules.damage_type
        parts = [DamagePart(max(0, part.amount), named(part.type), part.source) for part in given]
        return damage.deal(self._tx, Damage(creature, parts, attacker, None, roll, data), armour=armour)

    def heal(
        self, creature: Creature, amount: int, source: str = "rule", *, working: Text | int | None = None
    ) -> int:
        """Give life, and return how much was gained. With `working`, the log tells how much and why."""
        self._tx.rules.absent.check("heal")
        return life.heal(self._tx, creature, _whole("heal", amount), source, working)

    def heal_with(
        self, dice: int | str, creatures: Sequence[Creature], source: str, healer: Creature | None = None
    ) -> int:
        """Roll healing once for all these creatures, and log it. Returns the life that they gained."""
        return life.heal_with(self._tx, creatures, dice, source, healer)

    def strike(self, attacker: Creature, target: Creature, /, **options: object) -> int:
        """Land a blow with no attack roll: damage, armour, wound. Returns the life lost."""
        self._tx.rules.absent.check("damage")
        modifier: Any = options.get("mod", 0)
        blow = Attack(self._tx, attacker, target, attacker.weapon, options, None, modifier, hit=True)
        attack.reveal_attacker(self._tx, attacker)
        with self._tx.rolling():
            attack.deal_damage(self._tx, blow)
        return blow.loss

    def add_effect(
        self,
        creature: Creature,
        name: str | Text,
        modifiers: Mapping[str, int | str] | str = "",
        *,
        rounds: int | None = None,
        until: tuple[Literal["start", "end"], Creature] | None = None,
        lasts: str | int | None = None,
        source: Creature | None = None,
        hurt: int | str = 0,
        heal: int | str = 0,
        type: str = "",
        value: int = 0,
        origin: str = "",
        parent: str = "",
        data: Mapping[str, Value] | None = None,
        secret: bool = False,
    ) -> bool:
        """Put on an effect, and say whether the rules let it on. A `tr` name is translated.

        Its modifiers are such as `{"at": -2, "damage": "+1d4"}` or `"at=-2"`. It `lasts` for a time such
        as `"1h30"`, or for whole seconds.
        """
        tx = self._tx
        length = 0 if lasts is None else _length("add_effect", lasts)
        if length and (rounds or until):
            raise TypeError("lasts goes without rounds and without until")
        text = modifiers if isinstance(modifiers, str) else " ".join(f"{k}={n}" for k, n in modifiers.items())
        count = 0 if rounds is None else read_number("rounds", rounds, 1)
        effect = replace(
            effects.make(read_name(str(name)), effects.read_modifiers(tx.rules.stats, text), count),
            term=isinstance(name, Text),
            source=source.id if source else 0,
            hurt=hurt and effects.read_amount("hurt", hurt),
            heal=heal and effects.read_amount("heal", heal),
            damage_type=tx.rules.damage_type(type) or effects.type_of(tx.rules, hurt),
            value=read_number("value", value, 0),
            origin=read_name(origin) if origin else effects.origin_for(tx, str(name), self._plugin.id),
            parent=parent and read_name(parent),
            secret=bool(secret),
            data={read_name(key): _kept(key, kept) for key, kept in (data or {}).items()},
        )
        if until is not None:
            if count or not isinstance(until, tuple) or until[0] not in ("start", "end"):
                raise TypeError('until is ("start", creature) or ("end", creature), and goes without rounds')
            edge, anchor = until
            is_outside = tx.fight is not None and not anchor.in_fight
            effect = replace(effect, rounds=1) if is_outside else replace(effect, edge=edge, who=anchor.id)
        return effects.add(tx, creature, effect, length)

    def remove_effect(self, creature: Creature, name: str | Effect) -> bool:
        """End every effect of a name, or one `Effect` alone, and say whether it was there."""
        if isinstance(name, str):
            return effects.remove(self._tx, creature, name)
        was_there = any(effects.is_same(effect, name) for effect in creature.active_effects)
        effects.rewrite(self._tx, creature, lambda effect: None if effects.is_same(effect, name) else effect)
        return was_there

    def change_effect(self, creature: Creature, effect: Effect, /, **data: Value) -> None:
        """Write values in the `data` of one of a creature's effects."""
        new = {key: _kept(key, value) for key, value in data.items()}
        effects.rewrite(
            self._tx, creature, lambda e: replace(e, data=e.data | new) if effects.is_same(e, effect) else e
        )

    def uses_left(self, creature: Creature, feature: str) -> int | None:
        """How many uses of a feature it has left, or None if it has no such feature with uses."""
        left: int | None = self._tx.rules.rulebook.uses_left(creature, feature)
        return left

    def recover(self, creature: Creature, moment: str) -> None:
        """Give back the uses that its features recover at a moment, and do nothing else of that moment."""
        self._tx.rules.rulebook.recover(creature, moment)

    def give(self, creature: Creature, name: str, /, **props: Value) -> Item:
        """Give an item, with its known numbers."""
        item = items.make(self._tx, name, props)
        items.give(self._tx, creature, item)
        return item

    def change_item(self, creature: Creature, item: Item, /, **props: Value) -> Item:
        """Change the numbers of an item that a creature carries."""
        return items.change_one(self._tx, creature, item, props)

    def remove_item(self, creature: Creature, item: Item) -> None:
        """Take an item away for good."""
        items.take_away(self._tx, creature, item, stacks.count_of(self._tx.rules, item))

    # Time

    def wait(self, time: str | int) -> None:
        """Let a time such as `"8h"`, or whole seconds, pass for the party. It is refused in a fight."""
        passing.wait(self._tx, _length("wait", time))

    def set_timer(self, creature: Creature, name: str, time: str | int | None) -> None:
        """Have `timer_ended` called once that time has passed for a creature. None stops the timer."""
        key = _memory_key(self._plugin, name, None)
        if time is None:
            timers.stop(self._tx, key, creature)
        else:
            timers.start(self._tx, key, creature, _length("set_timer", time))

    def time_left(self, creature: Creature, name: str) -> int | None:
        """The seconds that are left of one of this plugin's timers, rounded up, or None if it isn't set."""
        timer = timers.find(self._tx, _memory_key(self._plugin, name, None), creature)
        return None if timer is None else -(-timers.time_left(self._tx, timer) // SECOND)

    # The fight

    def act(
        self, creature: Creature, *, force: bool = False, spends: str | Mapping[str, int] = ACTION
    ) -> None:
        """On a creature's own turn, spend its action. Refused if it is spent, unless the GM `force`s it."""
        turns.act(self._tx, creature, force=force and self._tx.seat.is_gm, spends=spends)

    def left(self, creature: Creature, name: str = ACTION) -> int:
        """How much it has left of one part of its turn's budget."""
        return budget.left_until_its_turn(self._tx, creature).get(name, 0)

    def spend(self, creature: Creature, name: str = ACTION, count: int = 1) -> None:
        """Use up some of its turn's budget, as far as it has any, whoever's turn it is."""
        budget.pay(self._tx, creature, {name: _whole("spend", count)}, force=True)

    def actions(self, creature: Creature) -> list[Action]:
        """What the `actions` hook lists for it."""
        return list(listing.actions_of(self._tx, creature))

    def attack(
        self, attacker: Creature, target: Creature, action: Action | None = None, /, **options: object
    ) -> Attack:
        """Roll a whole attack, on a line of its own, with no regard to turns or budgets."""
        tx = self._tx
        tx.rules.absent.check("damage")
        if action is not None and not (isinstance(action, Action) and action.is_attack):
            raise TypeError("game.attack takes an Action that has no run, or none for the usual attack")
        declared = attack.declare(tx, attacker, target, action or listing.find_attack(tx, attacker), options)
        tx.new_line()
        attack.resolve(tx, declared)
        return declared

    def move(self, creature: Creature, other: Creature, *, after: bool = False) -> None:
        """Put a creature before another in the order, or after it."""
        reordering.move(self._tx, creature, other, after=after)

    def set_initiative(self, creature: Creature, score: int) -> None:
        """Place a creature by a score. Out of the fight, the score stands for its next roll."""
        reordering.set_score(self._tx, creature, read_number("score", _whole("set_initiative", score)))

    def reroll_order(self) -> None:
        """Roll initiative again for everyone."""
        reordering.reroll(self._tx)

    def skip_turn(self, creature: Creature) -> None:
        """Count a creature as having played in this round."""
        self._tx.require_fight().acted.add(creature.id)

    def join(self, creature: Creature) -> None:
        """Bring a creature into the fight, as an arrival."""
        order.join(self._tx, creature)

    def leave(self, creature: Creature) -> None:
        """Take a creature out of the fight. If it was its turn, the turn passes."""
        order.leave(self._tx, creature)

    def start_over(self) -> None:
        """Clear the table of what was played, and take the scene's heroes back to the start."""
        places.start_over(self._tx)

    def award(self, creature: Creature, points: int) -> None:
        """Give a hero experience."""
        experience.award(self._tx, creature, _whole("award", points))

    def share(self, side: str, points: int) -> None:
        """Share experience among a side's heroes who were in the fight."""
        experience.share(self._tx, side, _whole("share", points))
