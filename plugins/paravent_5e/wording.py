"""A move in a few words, from its data."""

from collections.abc import Iterator
from functools import lru_cache

from paravent import Text, tr
from paravent_5e.moves import Move, Rider, Spell, Steps, named, split_damage
from paravent_5e.terms import ABILITIES

_KINDS = {"bonus": tr("bonus action"), "reaction": tr("reaction"), "legendary": tr("legendary")}
_WHEN = {
    "advantage": tr("with advantage"),
    "charge": tr("after a charge"),
    "bloodied": tr("while bloodied"),
    "target bloodied": tr("on a bloodied target"),
    "grappled": tr("on a grappled target"),
}


@lru_cache(maxsize=2048)
def summary(move: Move, played: Move | None = None, count: int = 0) -> Text:
    """`played` is the spell as it would be cast. `count` is the uses spent, or the level of a slot."""
    # The marks come first, since a narrow list cuts off the end.
    parts: list[Text | str] = []
    if move.unsure:
        parts.append(tr("to check"))
    if (
        move.manual
        or move.on_death
        or (isinstance(played, Spell) and (played.manual or not played.is_played))
    ):
        parts.append(tr("+ GM"))
    if move.spell and move.spell != move.name:
        parts.append(named(move.spell))
    parts += [*_limits(move, count), *_roll(played or move), *_results(played or move)]
    return tr("{parts}", parts=parts)


def _limits(move: Move, count: int) -> Iterator[Text | str]:
    if move.kind in _KINDS:
        yield _KINDS[move.kind]
    if isinstance(move, Spell) and count:
        yield tr("level {level}", level=count)
    if move.recharge:
        yield tr("recharge {face}+", face=move.recharge)
    elif move.uses:
        yield tr("{left} of {uses} left", left=move.uses - count, uses=move.uses)


def _damage(text: str) -> Text | str:
    dice, kind = split_damage(text)
    return tr("{amount} {type}", amount=dice, type=tr(kind)) if kind else dice


def _save(ability: str, dc: int) -> Text:
    return tr("{ability} DC {dc}", ability=ABILITIES[ability], dc=dc)


def _routine(steps: Steps) -> Iterator[Text | str]:
    for name in dict.fromkeys(step[0] for step in steps if step):
        count = sum(step[:1] == (name,) for step in steps)
        yield tr("{count} × {name}", count=count, name=named(name)) if count > 1 else named(name)


def _roll(move: Move) -> Iterator[Text | str]:
    yield from _routine(move.steps)
    # Routines that differ only in their substitutes would read the same.
    routines = {tuple(step[:1] for step in steps): steps for steps in (move.steps, *move.or_steps)}
    for steps in list(routines.values())[1:]:
        yield tr("or {routine}", routine=list(_routine(steps)))
    if isinstance(move, Spell) and move.rays and move.targets > 1:
        yield f"×{move.targets}"
    if move.is_attack:
        yield f"{move.hit:+}"
    if move.range and not isinstance(move, Spell):
        yield tr("{feet} ft", feet="/".join(map(str, move.range)))
    if move.save:
        yield _save(move.save, move.dc)


def _results(move: Move) -> Iterator[Text | str]:
    yield from map(_damage, move.damage)
    for extra in move.extras:
        text = tr("or {damage} {when}") if extra.instead else tr("+{damage} {when}")
        yield tr(text.template, damage=_damage(extra.damage), when=_WHEN[extra.when])
    if move.half:
        yield tr("half")
    if move.heal:
        yield tr("heals {amount}", amount=move.heal)
    if isinstance(move, Spell) and move.temp:
        yield tr("{amount} temporary life", amount=move.temp)
    if move.amount and not isinstance(move, Spell):
        yield (
            tr("AC +{amount}", amount=move.amount)
            if move.kind == "reaction"
            else tr("heals {amount}", amount=move.amount)
        )
    if move.amount and move.types:
        yield tr("not after {types}", types=list(map(tr, move.types)))
    for rider in move.effects:
        yield from _rider(move, rider)
    if isinstance(move, Spell) and move.concentration:
        yield tr("concentration")


def _rider(move: Move, rider: Rider) -> Iterator[Text | str]:
    if rider.save:
        yield _save(rider.save, rider.dc)
    yield from map(_damage, rider.damage)
    if rider.half:
        yield tr("half")
    yield from (named(name) for name in rider.conditions if name != move.name)
    if rider.then:
        yield tr("then {names}", names=list(map(named, rider.then)))
