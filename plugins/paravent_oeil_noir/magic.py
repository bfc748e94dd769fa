"""Rule 14: spells, which a campaign supplies, paid in astral points."""

from functools import partial

from paravent import Action, Creature, Game, Refusal, Text, from_sheet, hookimpl, secret, tr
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
        raise Refusal("This campaign has no spells. Write one with: spell NAME cost=N damage=DICE")
    name, caster = game.choose(spell, spells), game.actor(who)
    if target is None and is_harmful(spells[name]):
        raise Refusal("{spell} needs a target: add on WHO.", spell=name)
    check_target(target or caster)
    if problem := lack_of_points(name, spells[name], caster):
        raise Refusal(problem)
    game.act(caster, force=who is not None)
    cast_spell(name, game, caster, [target or caster])


@hookimpl
@from_sheet
def actions(game: Game, creature: Creature, value: list[Action]) -> list[Action] | None:
    if not (creature.base("astral") and (spells := game.data(Numbers).spells)):
        return None
    return value + [
        Action(
            name,
            partial(cast_spell, name),
            targets="foe" if is_harmful(spell) else "ally",
            summary=tr("{cost} astral {cost:point|points}", cost=spell.cost),
            data=spell,
            refusal=lack_of_points(name, spell, creature) or "",
        )
        for name, spell in spells.items()
    ]


def is_harmful(spell: Spell) -> bool:
    return spell.damage is not None or "-" in (spell.effect or "")


def check_target(target: Creature) -> None:
    if target.is_down:
        raise Refusal("{who} is {state}.", who=target, state=tr(target.state.word))


def lack_of_points(name: str, spell: Spell, caster: Creature) -> Text | None:
    points = int(caster.base("astral") or 0)
    if points >= spell.cost:
        return None
    return tr(
        "{spell} costs {cost} astral points, and {who} has {points}.",
        spell=name,
        cost=spell.cost,
        who=caster,
        points=points,
    )


def cast_spell(name: str, game: Game, caster: Creature, targets: list[Creature]) -> None:
    [target] = targets
    check_target(target)
    known, points = game.data(Numbers).spells[name], int(caster.base("astral") or 0)
    game.set(caster, astral=points - known.cost)
    spell = secret(name, tr("a spell"), of=caster)
    if target is caster:
        game.say("{who} casts {spell}.", who=caster, spell=spell, public=True)
    else:
        game.say("{who} casts {spell} on {target}.", who=caster, spell=spell, target=target, public=True)
    game.say(
        "Astral points {before} - {cost} = {after}.",
        before=points,
        cost=known.cost,
        after=points - known.cost,
        about=[caster],
    )
    if caster.is_hidden:
        game.new_line()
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
        game.hurt(target, total, source=name, attacker=caster)
    if target.is_down:
        return
    if spell.heal is not None:
        total, working = with_floor(spell.heal, game.roll(spell.heal, caster, "{who} heals"))
        game.heal(target, total, "spell", working=working)
    if spell.effect is not None or spell.rounds:
        try:
            source = None if caster is target else caster
            game.add_effect(target, name, spell.effect or "", rounds=spell.rounds, source=source)
        except Refusal as refusal:
            raise Refusal(
                "The effect of {spell} fails. {problem}", spell=name, problem=refusal.text
            ) from None
