"""Commands for wounds, healing, effects and tests."""

from typing import Literal

from paravent.core import attack, effects, life, order
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.fields import read_number
from paravent.core.names import Directory, pick
from paravent.core.play import Play
from paravent.core.spelling import fold, hint
from paravent.core.state import Effect
from paravent.core.text import Text, tr
from paravent.core.trials import roll_test

commands = Commands()


def _roll_amount(play: Play, amount: int | str, purpose: Text) -> tuple[int, Text]:
    total = max(0, play.roll(amount, None, purpose.template))
    if total == amount:
        return total, tr("{number}", number=total)
    return total, tr("{dice} = {total}", dice=amount, total=total)


@commands("damage WHO… AMOUNT [armour=yes|no]", "Take life. Armour counts only with armour=yes.")
def damage(play: Play, who: list[Creature], amount: int | str, armour: bool = False) -> None:
    total, working = _roll_amount(play, amount, tr("Damage"))
    for creature in play.each(who):
        attack.wound(play, creature, total, tr("Damage {sum}", sum=working), None, armour=armour)


@commands("heal WHO… AMOUNT", "Give life, even to the dead.")
def heal(play: Play, who: list[Creature], amount: int | str) -> None:
    total, working = _roll_amount(play, amount, tr("Healing"))
    for creature in play.each(who):
        play.say("Healing {sum}.", sum=working, about=[creature])
        life.heal(play, creature, total, "gm")


@commands(
    "effect WHO… EFFECT [STAT=±N…] [rounds=N] [until=WHEN]", "Put on an effect. WHEN is start:WHO or end:WHO."
)
def effect(
    play: Play,
    who: list[Creature],
    effect: str,
    modifiers: dict[str, int],
    rounds: int | None = None,
    until: str = "",
) -> None:
    if rounds is not None and until:
        raise Refusal("Give rounds= or until=, not both.")
    made = Effect(effect, modifiers, 0 if rounds is None else read_number("rounds", rounds, 1))
    if until:
        edge, anchor = _read_until(play, until)
        made = Effect(effect, modifiers, edge=edge, who=anchor.id)
    for creature in play.each(who):
        effects.add(play, creature, made)


def _read_until(play: Play, until: str) -> tuple[Literal["start", "end"], Creature]:
    edge, _, name = until.partition(":")
    if fold(edge) not in ("start", "end") or not name:
        raise Refusal("Write until=start:WHO or until=end:WHO.")
    anchor = Directory(play).creature(name)
    if play.bout is not None:
        order.check_in_fight(play.bout, anchor)
    return "start" if fold(edge) == "start" else "end", anchor


@commands("clear WHO… EFFECT", "End an effect.")
def clear(play: Play, who: list[Creature], effect: str) -> None:
    known = [found.name for creature in who for found in play.sheet(creature).effects]
    name = pick(effect, known)
    if name is None:
        raise Refusal(
            'There is no effect "{name}" on {who}. {hint}', name=effect, who=who, hint=hint(effect, known)
        )
    for creature in play.each(who):
        effects.remove(play, creature, name)


@commands(
    "test WHO… STAT [mod=N]", "Test a stat. For several, the result is whether all succeed.", players="own"
)
def test(play: Play, who: list[Creature], stat: str, mod: int = 0) -> bool:
    results = [roll_test(play, creature, stat, mod) for creature in play.each(who)]
    return all(results)
