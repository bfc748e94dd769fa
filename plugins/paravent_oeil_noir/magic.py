"""Rule 14: spells, which a campaign supplies, paid in astral points."""

from paravent import Creature, Game, Refusal
from paravent_oeil_noir.sheet import Numbers, plugin


@plugin.command(
    "cast SPELL [on TARGET] [by WHO]",
    "Cast one of the campaign's spells.",
    players="own",
    complete={"SPELL": lambda game: game.data(Numbers).spells},
)
def cast(game: Game, spell: str, target: Creature | None = None, who: Creature | None = None) -> None:
    spells = game.data(Numbers).spells
    if not spells:
        raise Refusal("This campaign has no spells. Write them in its file, under [data.oeil-noir.spells].")
    name, caster = game.choose(spell, spells), game.actor(who)
    known, points = spells[name], int(caster.base("astral") or 0)
    if target is None and known.damage is not None:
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
    game.say("{who} casts {spell} on {target}.", who=caster, spell=name, target=target, public=True)
    game.say(
        "Astral points {before} - {cost} = {after}.",
        before=points,
        cost=known.cost,
        after=points - known.cost,
        about=[caster],
    )
    if known.damage is not None:
        damage = game.roll(known.damage, caster, "{who} deals damage")
        game.say("{dice} = {total}.", dice=known.damage, total=damage, about=[caster])
        game.hurt(target, damage)
    if known.heal is not None:
        healing = game.roll(known.heal, caster, "{who} heals")
        game.say("{dice} = {total}.", dice=known.heal, total=healing, about=[caster])
        game.heal(target, healing, "spell")
    if known.effect is not None:
        game.add_effect(target, name, known.effect, rounds=known.rounds)
