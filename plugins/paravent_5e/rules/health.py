"""Damage by its type, temporary life, dying and death."""

from paravent import Creature, Damage, Game, LifeState, Refusal, from_sheet, hookimpl
from paravent_5e.repertoire import repertoire
from paravent_5e.rules import effects
from paravent_5e.rules.attacks import is_critical
from paravent_5e.rules.d20 import saving_throw
from paravent_5e.rules.outcomes import drain
from paravent_5e.sheet import is_bloodied, moves_of, plugin
from paravent_5e.wording import summary

_BLOODIED = LifeState("bloodied", is_down=False)
_DYING = LifeState("dying", takes_turns=True, can_be_attacked=True)
_STABLE = LifeState("stable", can_be_attacked=True)
_REGROWING = LifeState("down", takes_turns=True, can_be_attacked=True)


def is_dying(creature: Creature) -> bool:
    return creature.state.word == _DYING.word


def _rises_from_zero(creature: Creature) -> bool:
    regeneration = repertoire(creature).regeneration
    return bool(regeneration and regeneration.types)


@hookimpl
def life_state(game: Game, creature: Creature, value: LifeState) -> LifeState | None:
    if creature.life:
        return _BLOODIED if is_bloodied(creature) else None
    if creature.base("dead"):
        return None
    if creature.is_monster:
        return _REGROWING if _rises_from_zero(creature) else None
    return _STABLE if creature.base("stable") else _DYING


@from_sheet
def _defences(creature: Creature) -> tuple[tuple[str, ...], ...]:
    lists = tuple(map(creature.words, ("resist", "immune", "vulnerable")))
    return lists if any(lists) else ()


@hookimpl
def before_damage(game: Game, damage: Damage) -> None:
    target = damage.target
    if not (defences := _defences(target)):
        return
    absorbed = {kind for move in moves_of(target) if not move.amount for kind in move.types} & {*defences[1]}
    gained = sum(part.amount for part in damage.parts if part.type in absorbed)
    damage.defend(*defences)
    if gained and target.life:
        game.heal(target, gained, working=gained)


def _is_critical(damage: Damage) -> bool:
    return damage.attack is not None and is_critical(damage.attack)


@hookimpl
def life_loss(game: Game, damage: Damage, value: int) -> int:
    target = damage.target
    if absorbed := min(value, int(target.base("temp") or 0)):
        game.set(target, temp=int(target.base("temp") or 0) - absorbed)
        game.say("Temporary life takes {amount}.", amount=absorbed, about=[target])
        value -= absorbed
    if (
        0 < target.life <= value
        and (left := game.announce("lethal-damage", target, damage.attacker, damage=damage)) > 0
    ):
        return max(0, target.life - left)
    return value


@hookimpl
def after_damage(game: Game, damage: Damage) -> None:
    if damage.total and not damage.target.base("dead"):
        _follow_wound(game, damage)
    drain(game, damage)


def _follow_wound(game: Game, damage: Damage) -> None:
    target = damage.target
    regeneration = repertoire(target).regeneration
    if regeneration and any(part.amount and part.type in regeneration.types for part in damage.parts):
        game.remember("no regeneration", True, target)
    if target.life:
        effects.end_where(game, target, "ends_on_damage")
        dc = min(30, max(10, damage.total // 2))
        if (
            effects.concentration(game, target)
            and not saving_throw(game, target, "con", dc, concentration=True).success
        ):
            effects.stop_concentrating(game, target)
    elif not target.is_monster:
        if damage.excess >= target.max_life:
            game.say("The damage kills {who} outright.", who=target)
            die(game, target)
        elif damage.was_down:
            _fail(game, target, 2 if _is_critical(damage) else 1)


@hookimpl
def life_changed(game: Game, creature: Creature, change: int) -> None:
    if (life := creature.life) == change:
        game.set(
            creature,
            dead=False,
            successes=0,
            failures=0,
            **({"stable": False} if creature.base("stable") else {}),
        )
        game.remove_effect(creature, "unconscious")
    elif not life:
        effects.let_go(game, creature)
        if creature.base("dead") or (creature.is_monster and not _rises_from_zero(creature)):
            die(game, creature)
        elif not creature.is_monster:
            game.remove_effect(creature, "prone")
            game.add_effect(creature, "unconscious")


def die(game: Game, creature: Creature) -> None:
    if not creature.base("dead"):
        game.set(creature, dead=True)
    effects.release_swallowed(game, creature)
    for move in moves_of(creature) if game.is_logging else ():
        if move.on_death:
            game.say("For the GM, with save: {name}, {sum}.", name=move.label, sum=summary(move), secret=True)
    game.announce("death", creature)


def _fail(game: Game, creature: Creature, count: int) -> None:
    failures = min(3, creature.stat("failures") + count)
    game.set(creature, failures=failures, **({"stable": False} if creature.base("stable") else {}))
    is_secret = game.is_secret(creature, "failures")
    game.say("{who} has {count} {count:failure|failures}.", who=creature, count=failures, secret=is_secret)
    if failures == 3:
        game.say("{who} dies.", who=creature)
        die(game, creature)


def stabilise(game: Game, creature: Creature) -> None:
    if is_dying(creature):
        game.set(creature, stable=True, successes=0, failures=0)
        game.say("{who} is stable.", who=creature, secret=game.is_secret(creature, "stable"))


@plugin.command(
    "deathsave WHO",
    "Roll a death save out of a fight. In one, it is rolled as the turn starts.",
    offered=lambda game, creature: is_dying(creature) and not creature.in_fight,
)
def death_save(game: Game, who: Creature) -> None:
    if not is_dying(who):
        raise Refusal("{who} is not dying.", who=who)
    success = game.test(who, "saves", dc=10, death=True)
    face = game.last_roll.natural if game.last_roll else 0
    if not is_dying(who):
        return
    if face == 20:
        game.heal(who, 1)
    elif face == 1 or not success:
        _fail(game, who, 2 if face == 1 else 1)
    elif (successes := who.stat("successes") + 1) >= 3:
        stabilise(game, who)
    else:
        game.set(who, successes=successes)
        is_secret = game.is_secret(who, "successes")
        game.say("{who} has {count} {count:success|successes}.", who=who, count=successes, secret=is_secret)


def regenerate(game: Game, creature: Creature) -> None:
    """As its turn starts."""
    regeneration = repertoire(creature).regeneration
    if regeneration is None:
        return
    is_stopped = game.recall("no regeneration", creature)
    game.remember("no regeneration", None, creature)
    if creature.life >= creature.max_life:
        return
    if is_stopped:
        game.say("{who} doesn't regenerate.", who=creature)
        if not creature.life:
            game.say("{who} dies.", who=creature)
            die(game, creature)
    else:
        game.say("{who} regenerates.", who=creature)
        game.heal(creature, regeneration.amount, working=regeneration.amount)


@plugin.command("temp WHO… AMOUNT", "Give temporary life. The higher amount stays.")
def temp(game: Game, who: list[Creature], amount: int | str) -> None:
    total = max(0, game.roll(amount, None, "Temporary life"))
    for creature in who:
        offered = game.announce("temporary-life", creature, amount=total)
        game.set(creature, temp=max(offered, int(creature.base("temp") or 0)))
        game.say("{who} has {amount} temporary life.", who=creature, amount=creature.stat("temp"))
