"""What comes of a move that is no attack roll: its damage, each target's save, healing."""

from collections.abc import Sequence

from paravent import Creature, Damage, DamagePart, Game, Refusal, Roll, Text, tr
from paravent_5e.moves import Move, Rider, Spell, split_damage
from paravent_5e.rules import effects
from paravent_5e.rules.d20 import saving_throw
from paravent_5e.sheet import plugin
from paravent_5e.terms import ABILITIES, DAMAGE_TYPES
from paravent_5e.words import choose


def rolled_parts(
    game: Game, who: Creature | None, dice: Sequence[tuple[str, str]], source: str
) -> tuple[list[DamagePart], list[Text]]:
    """Damage of each type, and the sums for the log."""
    parts, working = [], []
    for text, kind in dice:
        total = max(0, game.roll(text, who, "{who} deals damage" if who else "Damage"))
        parts.append(DamagePart(total, kind, source))
        if game.is_logging:
            amount = str(total) if text == str(total) else f"{text} = {total}"
            working.append(
                tr("{amount} {type}", amount=amount, type=tr(kind)) if kind else tr("{sum}", sum=amount)
            )
    return parts, working


def leave_to_gm(game: Game, move: Move) -> None:
    if not (game.is_logging and (move.manual or move.unsure)):
        return
    if move.unsure:
        game.say("The import wasn't sure of {name}: check it against its text.", name=move.label, secret=True)
    else:
        game.say("{name} does more, which is the GM's to apply.", name=move.label, secret=True)
    if move.text:
        game.say("{text}", text=move.text, secret=True)


def drain(game: Game, damage: Damage) -> None:
    """Lower the target's maximum life by the damage that it has taken, until a long rest."""
    attack, target, save = damage.attack, damage.target, damage.roll
    move = attack.action.data if attack and attack.action else damage.data
    if not (isinstance(move, Move) and move.drain) or (
        not move.full_drain and not attack and save and save.success
    ):
        return
    amount = sum(part.amount for part in damage.parts if move.drain in ("all", part.type))
    if amount and not target.base("dead"):
        lost = min(amount, target.max_life - 1)
        kills = move.full_drain and lost < amount
        game.remember("drained", game.recall("drained", target, default=0) + lost, target)
        game.say("{who} loses {amount} of its maximum life.", who=target, amount=amount if kills else lost)
        game.set(target, max_life=target.max_life - lost, **({"dead": True} if kills else {}))
    if amount and move.feeds and damage.attacker and not damage.attacker.is_down:
        game.heal(damage.attacker, amount, working=amount)


def _suffer(
    game: Game,
    user: Creature | None,
    target: Creature,
    move: Move | Rider,
    parts: list[DamagePart],
    save: Roll | None,
) -> None:
    """The target takes the share of the damage that its save leaves it."""
    share = 100
    if save and parts:
        usual = 100 if not save.success else 50 if move.half else 0
        share = game.announce("save-damage", target, user, roll=save, amount=usual, half=move.half)
    if parts and share > 0:
        parts = [DamagePart(part.amount * share // 100, part.type, part.source) for part in parts]
        game.say("{amount} damage.", amount=sum(part.amount for part in parts), public=True)
        game.hurt(target, parts, attacker=user, roll=save, data=move)
        if user:
            effects.break_invisibility(game, user)


def _roll_damage(
    game: Game, user: Creature | None, move: Move, dice: Sequence[tuple[str, str]]
) -> list[DamagePart]:
    parts, working = rolled_parts(game, user, dice, move.name)
    if parts:
        game.say("Damage: {sums}.", sums=working, about=[user] if user else [], public=user is None)
    return parts


def _save(game: Game, user: Creature, target: Creature, move: Move, part: Move | Rider) -> Roll | None:
    """The target's save against a move or against one of its riders, if that allows one."""
    if not part.save:
        return None
    return saving_throw(
        game, target, part.save, part.dc, source=user, feature=move.name, magic=isinstance(move, Spell)
    )


def resolve(game: Game, user: Creature, move: Move, targets: Sequence[Creature]) -> None:
    """The damage is rolled once, then each target saves."""
    parts = _roll_damage(game, user, move, list(map(split_damage, move.damage))) if targets else []
    for target in targets:
        if move.save and len(targets) > 1:
            game.new_line()
        riders = [rider for rider in move.effects if effects.can_touch(rider, target)]
        if target.base("dead") or (move.effects and not riders and not parts):
            game.say("{who} is not affected.", who=target)
            continue
        save = _save(game, user, target, move, move)
        _suffer(game, user, target, move, parts, save)
        saved = save is not None and save.success
        for rider in () if saved or target.base("dead") else riders:
            effects.put_on(game, user, target, move, rider)


def follow_hit(game: Game, attacker: Creature, target: Creature, move: Move, rider: Rider) -> None:
    """Play one rider of an attack that hit: the target's save, the rider's damage, then its conditions."""
    save = _save(game, attacker, target, move, rider)
    saved = save is not None and save.success
    if rider.damage and (rider.half or not saved):
        parts = _roll_damage(game, attacker, move, list(map(split_damage, rider.damage)))
        _suffer(game, attacker, target, rider, parts, save)
    if rider.conditions and not (saved or target.base("dead")):
        effects.put_on(game, attacker, target, move, rider)


def heal(game: Game, user: Creature, move: Move, targets: Sequence[Creature]) -> None:
    for target in (target for target in targets if target.base("dead")):
        game.say("{who} is not affected.", who=target)
    living = [target for target in targets if not target.base("dead")]
    game.heal_with(split_damage(move.heal)[0], living, "spell" if isinstance(move, Spell) else "rule", user)


@plugin.command(
    "save WHO… STAT [dc=N] [damage=DICE] [type=TYPE] [half] [mod=N] [advantage] [disadvantage]",
    "Roll saving throws. A failure takes the damage; with half, a success takes half of it.",
    complete={"TYPE": lambda game: DAMAGE_TYPES},
    offered=lambda game, creature: not creature.base("dead"),
)
def save(
    game: Game,
    who: list[Creature],
    stat: str,
    dc: int | None = None,
    damage: int | str | None = None,
    type: str = "",
    half: bool = False,
    mod: int = 0,
    advantage: bool = False,
    disadvantage: bool = False,
) -> bool:
    ability = stat.removesuffix("_save")
    if ability not in ABILITIES:
        raise Refusal("A save takes an ability: {names}.", names=list(ABILITIES))
    if dc is None or dc < 1:
        raise Refusal("A save needs its DC: add dc=N.")
    move = Move("", save=ability, dc=dc, half=half)  # type: ignore[arg-type]
    kind = choose(game, type, DAMAGE_TYPES) if type else ""
    parts = _roll_damage(game, None, move, [] if damage is None else [(str(damage), kind)])
    results = []
    for target in [creature for creature in who if not creature.base("dead")] or who:
        game.new_line()
        roll = saving_throw(game, target, ability, dc, mod, advantage=advantage, disadvantage=disadvantage)
        _suffer(game, None, target, move, parts, roll)
        results.append(roll.success)
    return all(results)
