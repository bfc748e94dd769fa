"""Rule 14: spells, which a campaign supplies, paid in astral points."""

from paravent import Creature, Game, Refusal, Text, tr
from paravent_oeil_noir.sheet import Numbers, Spell, plugin


def can_be_cast_on(game: Game, target: Creature) -> bool:
    """Whether anyone who stands in the scene has the astral points for some spell."""
    costs = [spell.cost for spell in game.data(Numbers).spells.values()]
    points = [int(caster.base("astral") or 0) for caster in game.creatures if not caster.is_down]
    return bool(costs) and not target.is_down and max(points, default=0) >= min(costs)


@plugin.command(
    "cast SPELL [on TARGET] [by WHO]",
    "Cast one of the campaign's spells.",
    players="own",
    complete={"SPELL": lambda game: game.data(Numbers).spells},
    offered=can_be_cast_on,
)
def cast(game: Game, spell: str, target: Creature | None = None, who: Creature | None = None) -> None:
    spells = game.data(Numbers).spells
    if not spells:
        raise Refusal("This campaign has no spells. Write them in its file, under [data.oeil-noir.spells].")
    name, caster = game.choose(spell, spells), game.actor(who)
    known, points = spells[name], int(caster.base("astral") or 0)
    if target is None and (known.damage is not None or "-" in (known.effect or "")):
        raise Refusal("{spell} needs a target: add on WHO.", spell=name)
    target = target or caster
    if target.is_down:
        raise Refusal("{who} is down.", who=target)
    if points < known.cost:
        raise Refusal(
            "{spell} costs {cost} astral points, and {who} has {points}.",
            spell=name,
            cost=known.cost,
            who=caster,
            points=points,
        )
    game.act(caster, force=who is not None)
    game.set(caster, astral=points - known.cost)
    if target is caster:
        game.say("{who} casts {spell}.", who=caster, spell=name, public=True)
    else:
        game.say("{who} casts {spell} on {target}.", who=caster, spell=name, target=target, public=True)
    game.say(
        "Astral points {before} - {cost} = {after}.",
        before=points,
        cost=known.cost,
        after=points - known.cost,
        about=[caster],
    )
    take_effect(game, name, known, caster, target)


def with_floor(dice: int | str, rolled: int) -> tuple[int, Text | int]:
    """A roll's total, which is never below 0, and the sum that gave it."""
    working = rolled if dice == rolled else tr("{dice} = {total}", dice=dice, total=rolled)
    return (rolled, working) if rolled >= 0 else (0, tr("{sum} → {number}", sum=working, number=0))


def take_effect(game: Game, name: str, spell: Spell, caster: Creature, target: Creature) -> None:
    if spell.damage is not None:
        total, working = with_floor(spell.damage, game.roll(spell.damage, caster, "{who} deals damage"))
        game.say(
            "Damage {sum}.",
            public="{damage} damage.",
            sum=working,
            damage=total,
            about=[caster],
        )
        game.hurt(target, total)
    if target.is_down:
        return
    if spell.heal is not None:
        total, working = with_floor(spell.heal, game.roll(spell.heal, caster, "{who} heals"))
        game.say("Healing {sum}.", sum=working, about=[caster])
        game.heal(target, total, "spell")
    if spell.effect is not None or spell.rounds:
        try:
            game.add_effect(target, name, spell.effect or "", rounds=spell.rounds)
        except Refusal as refusal:
            raise Refusal(
                "The effect of {spell} fails. {problem}", spell=name, problem=refusal.text
            ) from None
