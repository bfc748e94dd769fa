"""The `odds` command."""

from typing import Any

from paravent.core import items, turns
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature
from paravent.core.figures import decimal, percent
from paravent.core.odds import Risk, odds_of
from paravent.core.play import Play
from paravent.core.text import tr

commands = Commands()
# More amounts than this are told as a range.
_LISTED = 16


@commands(
    "odds TARGET [by WHO] [with ITEM]",
    "Work out the chances of an attack, without making it.",
    is_step=False,
    takes_attack_options=True,
)
def odds(
    play: Play, target: Creature, who: Creature | None = None, item: str = "", **options: Any
) -> dict[str, object]:
    attacker = who or turns.actor(play)
    found = odds_of(play, attacker, target, items.usable_weapon(attacker, item) if item else None, options)
    if found.sampled:
        play.say(
            "If {attacker} attacks {target} (too many dice to be exact: {count} attacks were sampled):",
            attacker=attacker,
            target=target,
            count=found.sampled,
        )
    else:
        play.say("If {attacker} attacks {target} (exact odds):", attacker=attacker, target=target)
    play.new_line()
    _tell(play, target, found.target)
    _tell(play, attacker, found.attacker)
    if found.asked:
        play.say("Questions, such as whether to use armour, are taken at their default.")
    result: dict[str, object] = {"target": _fractions(found.target), "attacker": _fractions(found.attacker)}
    return result | {"sampled": found.sampled} if found.sampled else result


def _fractions(risk: Risk) -> dict[str, str]:
    return {str(loss): str(chance) for loss, chance in risk.losses.items()}


def _tell(play: Play, creature: Creature, risk: Risk) -> None:
    losses = {loss: chance for loss, chance in risk.losses.items() if loss}
    if not losses:
        play.say("{who} loses no life.", who=creature)
    else:
        play.say(
            "{who}: hurt {hurt}, dropped {dropped}, mean loss {mean}.",
            who=creature,
            hurt=percent(risk.hurt),
            dropped=percent(risk.dropped),
            mean=decimal(risk.mean),
        )
    if len(losses) > _LISTED:
        play.say("Life lost: from {low} to {high}.", low=min(losses), high=max(losses))
    elif losses:
        each = [tr("{loss} ({chance})", loss=loss, chance=percent(chance)) for loss, chance in losses.items()]
        play.say("Life lost: {losses}.", losses=each)
    play.new_line()
