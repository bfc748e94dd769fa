"""From what the GM asks to a fight that is ready to be played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from paravent.core import limits
from paravent.core.api import display
from paravent.core.api.game import reading_transaction, trial_transaction
from paravent.core.combat import order, places, roster
from paravent.core.commands.bestiary import find_encounter
from paravent.core.dice.notation import parse_dice
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign, Template
from paravent.core.model.templates import template_of
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import durations
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Arg

Targets = Literal["weakest", "random"]


class Setup(Struct, frozen=True):
    """Which fight to play, and how."""

    scene: str
    from_start: bool = False
    # A prepared encounter, which takes the place of the scene's hostile monsters.
    encounter: str = ""
    targets: Targets = "weakest"
    # How many there are of a kind of monster, where that is not what `kinds` says.
    numbers: dict[str, int] = {}


class Stage(Struct, frozen=True):
    """Where every run begins. Each run rolls its own dice, for the monsters' life and the order too."""

    campaign: Campaign
    arrivals: tuple[Template, ...]
    # Who stays out, if a fight must be started.
    absent: frozenset[int]
    targets: Targets
    sides: tuple[str, ...]
    # The names of heroes and companions, by id.
    heroes: dict[int, str]
    size: int
    # What the plugins have to say of it.
    notes: tuple[Arg, ...] = ()


def switched(rules: Ruleset, campaign: Campaign, on: Sequence[str], off: Sequence[str]) -> tuple[str, ...]:
    """The campaign's house rules, plus those in `on`, minus those in `off`."""
    added, dropped = ([rules.house_rule(rule, campaign).id for rule in ids] for ids in (on, off))
    for rule in added:
        if rule in dropped:
            raise Refusal("{id} can't be both on and off. Choose --with or --without.", id=rule)
    own = [plugin.id for plugin in rules.plugins if plugin.is_house_rule]
    return tuple(rule for rule in dict.fromkeys([*own, *added]) if rule not in dropped)


def kinds(campaign: Campaign, rules: Ruleset, setup: Setup) -> dict[str, int]:
    """How many monsters of each kind would fight, before `setup.numbers`. `Ork 2` is of the kind `Ork`."""
    _, fighters, arrivals = _participants(campaign, rules, setup)
    names = [c.name for c in fighters if c.is_monster] + [template.name for template in arrivals]
    return dict(Counter(map(_kind, names)))


def stage(campaign: Campaign, rules: Ruleset, setup: Setup) -> Stage:
    tx, fighters, arrivals = _participants(campaign, rules, setup)
    fighters, arrivals = _apply_numbers(tx, fighters, arrivals, setup.numbers)
    sides = [c.side for c in fighters if not c.is_down]
    sides += [roster.side_named(tx, monster.side) for monster in arrivals]
    if not sides:
        raise Refusal("Nobody here can fight. Bring someone in with hero or add.")
    if len(set(sides)) == 1:
        raise Refusal(
            "There are no foes: all who stand here are on one side, {side}. "
            "Bring some in with add, or forecast a prepared encounter.",
            side=roster.side_label(sides[0]),
        )
    if len(sides) > limits.CREATURES:
        raise Refusal("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
    ids = {creature.id for creature in fighters}
    heroes = {c.id: c.name for c in tx.here if not c.is_monster and (c.id in ids or c.in_fight)}
    absent = frozenset(creature.id for creature in tx.here) - ids
    return Stage(
        _this_scene(tx),
        tuple(arrivals),
        absent,
        setup.targets,
        tuple(dict.fromkeys(sides)),
        heroes,
        len(sides),
        _notes(tx, absent, arrivals),
    )


def _notes(tx: Transaction, absent: frozenset[int], arrivals: Sequence[Template]) -> tuple[Arg, ...]:
    if not any(plugin.manifest._forecast_notes for plugin in tx.rules.plugins):
        return ()
    trial = trial_transaction(tx.result(), tx.rules, tx.seat)
    trial.fight = None
    roster.remove(trial, [trial.creatures[key] for key in absent])
    numbering = roster.Numbering(trial)
    for monster in arrivals:
        roster.create(trial, replace(monster, name=numbering.next(_kind(monster.name))), "monster")
    return tuple(display.forecast_notes(trial))


def _kind(name: str) -> str:
    return split_number(name)[0]


def _participants(
    campaign: Campaign, rules: Ruleset, setup: Setup
) -> tuple[Transaction, list[Creature], list[Template]]:
    """The scene, those in it who would fight, and the monsters that would come."""
    tx = reading_transaction(campaign, rules, Seat(scene=setup.scene))
    if len({creature.side for creature in tx.here}) < 2 and all(c.is_monster for c in tx.here):
        _bring_party(tx)
    prepared = find_encounter(tx, setup.encounter).monsters if setup.encounter else ()
    arrivals = [replace(monster, count=1) for monster in prepared for _ in range(_usual_count(monster))]
    if setup.encounter:
        friendly = {creature.side for creature in tx.here if creature.is_hero}
        roster.remove(tx, [creature for creature in tx.here if creature.side not in friendly])
    fighters, fight = tx.here, tx.fight
    if fight is not None and not setup.encounter:
        fighters = [c for c in fighters if c.in_fight or (setup.from_start and c.id in fight.veterans)]
    if fight is not None and (setup.from_start or setup.encounter):
        durations.end_timed(tx)
        tx.fight = None
        tx.refresh_states()
    for creature in fighters if setup.from_start else ():
        tx.update(creature, life=max(creature.life, creature.max_life))
        hooks.fire(tx, "fresh_start", creature)
    return tx, [creature for creature in fighters if order.takes_turns(creature)], arrivals


def _usual_count(monster: Template) -> int:
    """A rolled number is taken at the middle of its range, rounded up."""
    return -(-sum(parse_dice(monster.count).bounds()) // 2)


def _bring_party(tx: Transaction) -> None:
    """A scene that is being prepared is tried against the heroes, wherever they are."""
    for creature in places.with_companions(tx, (c for c in tx.creatures.values() if c.is_hero)):
        tx.update(
            creature, scene=tx.scene, effects=tuple(e for e in tx.sheet(creature).effects if not e.timed)
        )
    tx.refresh_scene()


def _apply_numbers(
    tx: Transaction, fighters: list[Creature], arrivals: list[Template], numbers: Mapping[str, int]
) -> tuple[list[Creature], list[Template]]:
    """Drop the last monsters of a kind, or add fresh copies of the last."""
    for kind, number in numbers.items():
        here = [c for c in fighters if c.is_monster and _kind(c.name) == kind]
        coming = [monster for monster in arrivals if _kind(monster.name) == kind]
        if here or coming:
            model = coming[-1] if coming else template_of(tx.sheet(here[-1]), tx.campaign)
            wanted = max(0, number - len(here))
            others = [monster for monster in arrivals if _kind(monster.name) != kind]
            arrivals = others + (coming + [model] * wanted)[:wanted]
            roster.remove(tx, here[number:])
            fighters = [creature for creature in fighters if creature.id in tx.creatures]
    return fighters, arrivals


def _this_scene(tx: Transaction) -> Campaign:
    """The campaign without the other scenes' creatures, which would slow every run down."""
    campaign = tx.result()
    needed = {key for c in tx.here for key in (c.id, tx.sheet(c).leader)}
    creatures = {key: sheet for key, sheet in campaign.creatures.items() if key in needed}
    return replace(campaign, creatures=creatures, scene=tx.scene, encounters=())
