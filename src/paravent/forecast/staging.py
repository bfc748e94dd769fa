"""From what the GM asks to a fight that is ready to be played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from paravent.core import limits
from paravent.core.actions import listing
from paravent.core.api import display
from paravent.core.api.game import reading_transaction, trial_transaction
from paravent.core.combat import order, places, roster
from paravent.core.commands.bestiary import find_encounter
from paravent.core.dice.chances import mean_roll
from paravent.core.model.seat import Seat
from paravent.core.model.state import PARTY, Campaign, Encounter, Sheet, Template
from paravent.core.model.templates import template_of
from paravent.core.rules.action import Action
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import durations
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Arg, Text, tr
from paravent.core.text.spelling import fold_key
from paravent.forecast.restoring import give_back, what_came_back

Targets = Literal["weakest", "random"]
TacticName = Literal["plain", "all"]
Rest = Literal["", "short", "long"]
REST, LONG_REST = tr("rest"), tr("long rest")
_RESTS: dict[str, Rest] = {
    **dict.fromkeys(("rest", "short_rest", "rest_short", "repos", "repos_court"), "short"),
    **dict.fromkeys(("long_rest", "rest_long", "repos_long"), "long"),
}
MOST_STEPS = 30


class Setup(Struct, frozen=True):
    """Which fight to play, and how."""

    scene: str
    from_start: bool = False
    # A prepared encounter, which takes the place of the scene's hostile monsters.
    encounter: str = ""
    targets: Targets = "weakest"
    # How many there are of a kind of monster, where that is not what `kinds` says.
    numbers: dict[str, int] = {}
    # None is the system's own.
    tactic: TacticName | None = None
    # The names of the encounters and rests that follow.
    then: tuple[str, ...] = ()
    # With `from_start`: the sheets from `restoring.before_the_fight`, to give back what was spent since.
    earlier: dict[int, Sheet] | None = None
    # The monsters of `encounter`, if it is not one of the campaign's.
    monsters: tuple[Template, ...] = ()


class Step(Struct, frozen=True):
    """One fight of a day, or a rest."""

    name: str | Text
    arrivals: tuple[Template, ...] = ()
    rest: Rest = ""


class Stage(Struct, frozen=True):
    """Where every run begins. Each run rolls its own dice, for the monsters' life and the order too."""

    campaign: Campaign
    # The first is a fight.
    steps: tuple[Step, ...]
    # Who stays out of it, if it must be started.
    absent: frozenset[int]
    targets: Targets
    tactic: TacticName
    sides: tuple[str, ...]
    # The party, or else the side that the forecast is told from.
    side: str
    # The names of heroes and companions, by id.
    heroes: dict[int, str]
    size: int
    # What the plugins have to say of it.
    notes: tuple[Arg, ...] = ()
    # What the creatures can do besides attacking.
    abilities: tuple[str | Text, ...] = ()
    # By creature's name: what a fresh start gave back.
    restored: dict[str, list[Text]] = {}

    @property
    def is_day(self) -> bool:
        return len(self.steps) > 1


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
    _check_sides(sides)
    ids = {creature.id for creature in fighters}
    heroes = [c for c in tx.here if not c.is_monster and (c.id in ids or c.in_fight)]
    side = PARTY if PARTY in sides else next((hero.side for hero in heroes), sides[0])
    name = _encounter(tx, setup).name or tr("This scene")
    steps = (Step(name, tuple(arrivals)), *_later_steps(tx, setup.then, side))
    absent = frozenset(creature.id for creature in tx.here) - ids
    scene = _this_scene(tx)
    first = _trial(scene, rules, absent, arrivals)
    notes = tuple(display.forecast_notes(first))
    _bring_in(
        first,
        list({_kind(monster.name): monster for step in steps[1:] for monster in step.arrivals}.values()),
    )
    afresh = fighters if setup.from_start else []
    changes = {c.name: what_came_back(tx, campaign.creatures[c.id], tx.sheet(c)) for c in afresh}
    return Stage(
        scene,
        steps,
        absent,
        setup.targets,
        setup.tactic or rules.usual_tactic,
        tuple(dict.fromkeys(sides)),
        side,
        {hero.id: hero.name for hero in heroes},
        len(sides),
        notes,
        _abilities(first),
        {name: back for name, back in changes.items() if back},
    )


def _check_sides(sides: Sequence[str]) -> None:
    """`sides` has one for each fighter."""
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


def _encounter(tx: Transaction, setup: Setup) -> Encounter:
    if setup.encounter and not setup.monsters:
        return find_encounter(tx, setup.encounter)
    return Encounter(setup.encounter, setup.monsters)


def _one_by_one(encounter: Encounter) -> list[Template]:
    """A rolled number is taken at its mean, rounded up."""
    return [replace(m, count=1) for m in encounter.monsters for _ in range(ceil(mean_roll(m.count)))]


def _later_steps(tx: Transaction, names: Sequence[str], side: str) -> Iterator[Step]:
    if len(names) >= MOST_STEPS:
        raise Refusal("A day has {limit} fights and rests at most.", limit=MOST_STEPS)
    own = {fold_key(encounter.name) for encounter in tx.campaign.encounters}
    for name in names:
        if fold_key(name) not in own and (rest := _RESTS.get(fold_key(name))):
            yield Step(LONG_REST if rest == "long" else REST, rest=rest)
            continue
        encounter = find_encounter(tx, name)
        arrivals = tuple(_one_by_one(encounter))
        if all(roster.side_named(tx, monster.side) == side for monster in arrivals):
            raise Refusal("The encounter {name} brings no foe.", name=encounter.name)
        yield Step(encounter.name, arrivals)


def _trial(
    scene: Campaign, rules: Ruleset, absent: frozenset[int], arrivals: Sequence[Template]
) -> Transaction:
    """A copy of the scene with all who fight, to ask the plugins about."""
    trial = trial_transaction(scene, rules, Seat(scene=scene.scene))
    trial.fight = None
    roster.remove(trial, [trial.creatures[key] for key in absent])
    _bring_in(trial, arrivals)
    return trial


def _bring_in(tx: Transaction, monsters: Sequence[Template]) -> None:
    numbering = roster.Numbering(tx)
    for monster in monsters:
        roster.create(tx, replace(monster, name=numbering.next(_kind(monster.name))), "monster")


def _abilities(tx: Transaction) -> tuple[str | Text, ...]:
    names = {}
    for creature in tx.here:
        listed = [action for action in listing.actions_of(tx, creature) if not action.is_attack]
        for action in hooks.consult(tx, "abilities", listed, _are_actions, creature):
            names[str(action.name)] = action.name
    return tuple(names.values())


def _are_actions(value: list[object]) -> bool:
    return all(isinstance(action, Action) for action in value)


def _kind(name: str) -> str:
    return split_number(name)[0]


def _participants(
    campaign: Campaign, rules: Ruleset, setup: Setup
) -> tuple[Transaction, list[Creature], list[Template]]:
    """The scene, those in it who would fight, and the monsters that would come."""
    rules.absent.check("odds")
    tx = reading_transaction(campaign, rules, Seat(scene=setup.scene))
    _leave_out_bystanders(tx)
    if len({creature.side for creature in tx.here}) < 2 and all(c.is_monster for c in tx.here):
        _bring_party(tx)
    arrivals = _one_by_one(_encounter(tx, setup))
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
        if setup.earlier and creature.id in setup.earlier:
            give_back(tx, creature, setup.earlier[creature.id])
        tx.update(creature, life=max(creature.life, creature.max_life))
        hooks.fire(tx, "fresh_start", creature)
    return tx, [creature for creature in fighters if order.takes_turns(creature)], arrivals


def _leave_out_bystanders(tx: Transaction) -> None:
    """The absent go, and so do NPCs, but for those who have taken a side in the fight."""
    if tx.other_partys_fight:
        tx.change_place(fight=None)
        durations.end_timed(tx)
    fighters = tx.fight.veterans if tx.fight else ()
    people = [creature for creature in tx.here if creature.is_npc]
    watching = [c for c in people if tx.sheet(c).is_neutral or c.id not in fighters]
    for creature in people:
        tx.update(creature, is_npc=False)
    if gone := places.with_companions(tx, [*watching, *(c for c in tx.here if c.is_absent)]):
        roster.remove(tx, gone)


def _bring_party(tx: Transaction) -> None:
    """A scene that is being prepared is tried against the party's heroes, wherever they are."""
    for creature in places.with_companions(tx, (hero for hero in tx.heroes() if not hero.is_absent)):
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
    # A forecast has no use for the records of play, which would be sent to each of its workers.
    campaign = replace(campaign, originals={}, played={}, adventures={})
    party = replace(tx.party, scene=tx.scene)
    return replace(
        campaign, creatures=creatures, party=tx.party_name, parties={tx.party_name: party}, encounters=()
    )
