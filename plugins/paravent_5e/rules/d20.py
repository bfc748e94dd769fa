"""The d20: advantage, checks, saves and initiative."""

from typing import Any, NamedTuple

from paravent import Creature, Game, Refusal, Text, from_sheet, hookimpl, secret, tr
from paravent_5e.conditions import HELPLESS
from paravent_5e.rules import limits
from paravent_5e.sheet import is_bloodied, modifier, number, trait
from paravent_5e.terms import ABILITIES, SKILLS

DODGE = tr("Dodge")


class Die(NamedTuple):
    """The face that counts, and the other one if two were rolled."""

    face: int
    other: int = 0
    has_advantage: bool = False

    def sum(self, bonus: int) -> Text:
        """Such as `14+5 = 19`."""
        total = f"{self.face}{bonus:+} = {self.face + bonus}" if bonus else str(self.face)
        if not self.other:
            return tr("{total}", total=total)
        if self.has_advantage:
            return tr("{total} (advantage, not {other})", total=total, other=self.other)
        return tr("{total} (disadvantage, not {other})", total=total, other=self.other)


def roll_d20(game: Game, who: Creature, purpose: str, advantage: bool, disadvantage: bool) -> Die:
    face = game.die(20, who, purpose)
    if advantage == disadvantage:
        return Die(face)
    low, high = sorted((face, game.die(20, who, purpose)))
    return Die(high, low, True) if advantage else Die(low, high)


@from_sheet
def has_any(creature: Creature, *effects: str) -> bool:
    return any(map(creature.has_effect, effects))


@from_sheet
def fatigue(creature: Creature) -> int:
    return 2 * int(creature.base("exhaustion") or 0)


def is_dodging(creature: Creature) -> bool:
    return creature.has_effect("Dodge") and not has_any(creature, "incapacitated", "grappled", "restrained")


def against(die: Die, bonus: int, label: Text, score: int) -> Text:
    sign = "≥" if die.face + bonus >= score else "<"
    return tr("{roll} {sign} {stat} {score}", roll=die.sum(bonus), sign=sign, stat=label, score=score)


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


def _roll_check(game: Game, creature: Creature, stat: str, options: dict[str, Any]) -> tuple[Die, int]:
    worse = bool(options.get("disadvantage")) or has_any(creature, "poisoned", "frightened")
    purpose = tr("{who} rolls initiative") if stat == "initiative" else tr("{who} makes a check")
    die = roll_d20(game, creature, purpose.template, bool(options.get("advantage")), worse)
    return die, check_bonus(creature, stat) + number(creature, "checks") - fatigue(creature)


def _roll_save(game: Game, creature: Creature, ability: str, options: dict[str, Any]) -> tuple[Die, int]:
    better = (
        options.get("advantage")
        or (options.get("magic") and trait(creature, "Magic Resistance"))
        or (is_bloodied(creature) and trait(creature, "Bloodied Frenzy"))
        or (ability == "dex" and (is_dodging(creature) or creature.has_effect("Haste")))
    )
    worse = options.get("disadvantage") or (ability == "dex" and creature.has_effect("restrained"))
    die = roll_d20(game, creature, tr("{who} makes a save").template, bool(better), bool(worse))
    bonus = number(creature, f"{ability}_save", modifier(creature, ability)) if ability else 0
    return die, bonus + number(creature, "saves") - fatigue(creature)


@hookimpl
def roll_test(game: Game, creature: Creature, stat: str, modifier: int, options: dict[str, Any]) -> bool:
    ability = stat.removesuffix("_save")
    if stat == "saves" and options.get("death"):
        label, (die, bonus) = tr("death save"), _roll_save(game, creature, "", options)
        game.remember("death face", die.face, creature)
    elif ability != stat and ability in ABILITIES:
        label = tr("{ability} save", ability=ABILITIES[ability])
        if ability in ("str", "dex") and has_any(creature, *HELPLESS):
            game.say("{who}, {test}: fails without a roll.", who=creature, test=label, public=True)
            return False
        die, bonus = _roll_save(game, creature, ability, options)
    elif stat in ABILITIES or stat in SKILLS:
        label = ABILITIES.get(stat) or SKILLS[stat][0]
        die, bonus = _roll_check(game, creature, stat, options)
    else:
        raise Refusal("A test takes an ability or a skill, such as dex or stealth.")
    bonus += modifier
    success: bool = die.face + bonus >= options.get("dc", 10)
    if game.is_logging and "dc" not in options:
        game.say("{who}, {test}: {sum}.", who=creature, test=label, sum=die.sum(bonus))
    elif game.is_logging:
        working = against(die, bonus, tr("DC"), options["dc"])
        # Players know only the DCs that the rules themselves fix.
        is_fixed = options.get("death") or options.get("concentration")
        game.say(
            "{who}, {test}: {sum}, {outcome}.",
            public="{who}, {test}: {outcome}.",
            who=creature,
            test=label,
            sum=working if is_fixed else secret(working, die.sum(bonus)),
            outcome=tr("success") if success else tr("failure"),
        )
    return success


def saves(game: Game, creature: Creature, ability: str, dc: int, mod: int = 0, **options: object) -> bool:
    """A saving throw, which Legendary Resistance may turn into a success."""
    if game.test(creature, f"{ability}_save", mod, dc=dc, **options):
        return True
    resistance = trait(creature, "Legendary Resistance")
    if resistance is None or limits.why_not(game, creature, resistance):
        return False
    if not game.confirm("Does {who} use Legendary Resistance?", creature, default=True, who=creature):
        return False
    told = secret(
        tr("{who} chooses to succeed.", who=creature), tr("{who} resists.", who=creature), of=creature
    )
    game.say("{text}", text=told, public=True)
    limits.spend(game, creature, resistance)
    return True


@hookimpl
def initiative(game: Game, creature: Creature) -> int:
    edges = {
        "advantage": creature.has_effect("invisible"),
        "disadvantage": creature.has_effect("incapacitated"),
    }
    die, bonus = _roll_check(game, creature, "initiative", edges)
    if game.is_logging:
        game.say("Initiative of {who}: {sum}.", who=creature, sum=die.sum(bonus))
    return die.face + bonus
