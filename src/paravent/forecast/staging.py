"""From what the GM asks to a fight that is ready to be played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from paravent.core import effects, limits, roster
from paravent.core.commands.library import find_encounter
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.game import look
from paravent.core.play import Play
from paravent.core.ruleset import Ruleset
from paravent.core.seat import Seat
from paravent.core.state import Campaign, Template
from paravent.core.templates import template_of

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
    """Where every run begins. Whatever takes dice, such as a monster's life or the order, is left to it."""

    campaign: Campaign
    arrivals: tuple[Template, ...]
    # Who stays out, if a fight must be started.
    absent: frozenset[int]
    targets: Targets
    sides: tuple[str, ...]
    # The names of heroes and companions, by id.
    heroes: dict[int, str]
    size: int


def switched(rules: Ruleset, campaign: Campaign, on: Sequence[str], off: Sequence[str]) -> tuple[str, ...]:
    """The campaign's house rules, with some more and some less."""
    added, dropped = ([rules.house_rule(rule, campaign).id for rule in ids] for ids in (on, off))
    for rule in added:
        if rule in dropped:
            raise Refusal("{id} can't be both on and off. Choose --with or --without.", id=rule)
    own = [plugin.id for plugin in rules.plugins if plugin.is_house_rule]
    return tuple(rule for rule in dict.fromkeys([*own, *added]) if rule not in dropped)


def kinds(campaign: Campaign, rules: Ruleset, setup: Setup) -> dict[str, int]:
    """How many monsters of each kind would fight, before `setup.numbers`. `Ork 2` is of the kind `Ork`."""
    _, fighters, arrivals = _cast(campaign, rules, setup)
    names = [c.name for c in fighters if c.is_monster] + [template.name for template in arrivals]
    return dict(Counter(map(_kind, names)))


def stage(campaign: Campaign, rules: Ruleset, setup: Setup) -> Stage:
    play, fighters, arrivals = _cast(campaign, rules, setup)
    fighters, arrivals = _recount(play, fighters, arrivals, setup.numbers)
    sides = [c.side for c in fighters] + [roster.side_named(play, monster.side) for monster in arrivals]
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
    heroes = {c.id: c.name for c in play.here if not c.is_monster and (c.id in ids or c.in_fight)}
    absent = frozenset(creature.id for creature in play.here) - ids
    return Stage(
        _this_scene(play),
        tuple(arrivals),
        absent,
        setup.targets,
        tuple(dict.fromkeys(sides)),
        heroes,
        len(sides),
    )


def _kind(name: str) -> str:
    return roster.split_number(name)[0]


def _cast(campaign: Campaign, rules: Ruleset, setup: Setup) -> tuple[Play, list[Creature], list[Template]]:
    """The scene, those in it who would fight, and the monsters that would come."""
    play = look(campaign, rules, Seat(scene=setup.scene))
    arrivals = list(find_encounter(play, setup.encounter).monsters) if setup.encounter else []
    if setup.encounter:
        friendly = {creature.side for creature in play.here if creature.is_hero}
        roster.remove(play, [creature for creature in play.here if creature.side not in friendly])
    fighters, bout = play.here, play.bout
    if bout is not None and not setup.encounter:
        fighters = [c for c in fighters if c.in_fight or (setup.from_start and c.id in bout.veterans)]
    if bout is not None and (setup.from_start or setup.encounter):
        effects.end_timed(play)
        play.bout = None
    for creature in fighters if setup.from_start else ():
        play.update(creature, life=max(creature.life, creature.max_life))
    return play, [creature for creature in fighters if not creature.is_down], arrivals


def _recount(
    play: Play, fighters: list[Creature], arrivals: list[Template], numbers: Mapping[str, int]
) -> tuple[list[Creature], list[Template]]:
    """Drop the last monsters of a kind, or add fresh copies of the last."""
    for kind, number in numbers.items():
        here = [c for c in fighters if c.is_monster and _kind(c.name) == kind]
        coming = [monster for monster in arrivals if _kind(monster.name) == kind]
        if here or coming:
            model = coming[-1] if coming else template_of(play.sheet(here[-1]))
            wanted = max(0, number - len(here))
            others = [monster for monster in arrivals if _kind(monster.name) != kind]
            arrivals = others + (coming + [model] * wanted)[:wanted]
            roster.remove(play, here[number:])
            fighters = [creature for creature in fighters if creature.id in play.creatures]
    return fighters, arrivals


def _this_scene(play: Play) -> Campaign:
    """Without the other scenes' creatures, which every run would have to set up for nothing."""
    campaign = play.result()
    needed = {key for c in play.here for key in (c.id, play.sheet(c).leader)}
    creatures = {key: sheet for key, sheet in campaign.creatures.items() if key in needed}
    return replace(campaign, creatures=creatures, scene=play.scene, encounters=())
