"""The d20: advantage, checks, saves and initiative."""

from typing import Any

from paravent import Creature, Game, Refusal, Roll, Text, from_sheet, hookimpl, secret, tr
from paravent_5e.sheet import modifier, number
from paravent_5e.terms import ABILITIES, SKILLS

# The reason for an advantage or a disadvantage that the command gives.
_BY_COMMAND = (tr("as typed"),)


def given_edges(options: Any) -> tuple[tuple[Text, ...], tuple[Text, ...]]:
    """The reasons for advantage, then for disadvantage, among a command's options."""
    return _BY_COMMAND if options.get("advantage") else (), _BY_COMMAND if options.get("disadvantage") else ()


def worded(roll: Roll, bonus: int | None = None) -> Text:
    """Such as `14+5 = 19`."""
    bonus = roll.modifier if bonus is None else bonus
    total = f"{roll.natural}{bonus:+} = {roll.natural + bonus}" if bonus else str(roll.natural)
    if roll.dropped is None:
        return tr("{total}", total=total)
    if roll.edge > 0:
        return tr("{total} (advantage, not {other})", total=total, other=roll.dropped)
    return tr("{total} (disadvantage, not {other})", total=total, other=roll.dropped)


@from_sheet
def has_any(creature: Creature, *effects: str) -> bool:
    return any(map(creature.has_effect, effects))


@from_sheet
def fatigue(creature: Creature) -> dict[str, int]:
    """What exhaustion takes from every d20, as the `modifiers` of a roll."""
    level = int(creature.base("exhaustion") or 0)
    return {"exhaustion": -2 * level} if level else {}


def against(roll: Roll, label: Text) -> Text:
    sign = "≥" if roll.total >= (roll.target or 0) else "<"
    return tr("{roll} {sign} {stat} {score}", roll=worded(roll), sign=sign, stat=label, score=roll.target)


def check_bonus(creature: Creature, stat: str) -> int:
    """For an ability, a skill or initiative."""
    if stat in ABILITIES:
        return modifier(creature, stat)
    return number(creature, stat, modifier(creature, SKILLS[stat][1] if stat in SKILLS else "dex"))


@hookimpl
def stat_in_roll(creature: Creature, stat: str) -> int | None:
    if (ability := stat.removesuffix("_save")) != stat and ability in ABILITIES:
        return number(creature, stat, modifier(creature, ability))
    return (
        check_bonus(creature, stat) if stat in ABILITIES or stat in SKILLS or stat == "initiative" else None
    )


def _roll(
    game: Game, creature: Creature, name: str, stat: str, ability: str, mod: int, options: dict[str, Any]
) -> Roll:
    def bonus() -> int:
        """It is read after the d20, since it rolls the dice of effects."""
        if name in ("check", "initiative"):
            return mod + check_bonus(creature, stat) + number(creature, "checks")
        own = number(creature, stat, modifier(creature, ability)) if ability else 0
        return mod + own + number(creature, "saves")

    better, worse = given_edges(options)
    return game.check(
        name,
        creature,
        bonus,
        options.get("dc"),
        other=options.get("source"),
        stat=stat,
        advantages=better,
        disadvantages=worse,
        modifiers=fatigue(creature),
        feature=options.get("feature", ""),
        ability=ability,
        magic=bool(options.get("magic")),
        concentration=bool(options.get("concentration")),
    )


def _choose_skill(game: Game, creature: Creature, skill: str) -> None:
    """An effect whose caster left its skill open takes that of its bearer's first skill check."""
    for effect in creature.active_effects:
        if effect.data.get("skill") == "":
            game.change_effect(creature, effect, skill=skill)


@hookimpl
def roll_test(
    game: Game, creature: Creature, stat: str, modifier: int, value: bool, options: dict[str, Any]
) -> bool:
    ability = stat.removesuffix("_save")
    if stat == "saves" and options.get("death"):
        name, label, ability = "death-save", tr("death save"), ""
    elif ability != stat and ability in ABILITIES:
        name, label = "save", tr("{ability} save", ability=ABILITIES[ability])
    elif stat in ABILITIES:
        name, label = "check", ABILITIES[stat]
    elif stat in SKILLS:
        name, (label, ability, _) = "check", SKILLS[stat]
        _choose_skill(game, creature, stat)
    else:
        raise Refusal("A test takes an ability or a skill, such as dex or stealth.")
    roll = _roll(game, creature, name, stat, ability, modifier, options)
    if game.is_logging:
        _say_test(game, roll, label)
    game.announce(name, creature, roll=roll)
    return roll.success


def _say_test(game: Game, roll: Roll, label: Text) -> None:
    who, is_secret = roll.creature, roll.is_secret
    if roll.fails:
        game.say("{who}, {test}: fails without a roll.", who=who, test=label, public=True, secret=is_secret)
    elif roll.target is None:
        game.say("{who}, {test}: {sum}.", who=who, test=label, sum=worded(roll), secret=is_secret)
    else:
        working = against(roll, tr("DC"))
        # Players know only the DCs that the rules themselves fix.
        is_fixed = roll.name == "death-save" or roll.facts["concentration"]
        game.say(
            "{who}, {test}: {sum}, {outcome}.",
            public="{who}, {test}: {outcome}.",
            secret=is_secret,
            who=who,
            test=label,
            sum=working if is_fixed else secret(working, worded(roll)),
            outcome=tr("success") if roll.success else tr("failure"),
        )


def saving_throw(
    game: Game, creature: Creature, ability: str, dc: int, mod: int = 0, **options: object
) -> Roll:
    """A save, with the outcome that the `roll_test` functions of house rules leave it."""
    success = game.test(creature, f"{ability}_save", mod, dc=dc, **options)
    roll = game.last_roll
    assert roll is not None
    roll.degree = "success" if success else "failure"
    return roll


@hookimpl
def initiative(game: Game, creature: Creature, value: int) -> int:
    roll = _roll(game, creature, "initiative", "initiative", "dex", 0, {})
    if game.is_logging:
        game.say("Initiative of {who}: {sum}.", who=creature, sum=worded(roll), secret=roll.is_secret)
    game.announce("initiative", creature, roll=roll)
    return roll.total
