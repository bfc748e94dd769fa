"""The `odds` command."""

from collections.abc import Generator
from typing import Any

from paravent.core.combat import turns
from paravent.core.commands.fight import attacker_weapons, can_be_attacked
from paravent.core.commands.registry import CommandList
from paravent.core.odds.working import Risk, work_out
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.figures import decimal, percent
from paravent.core.text.messages import tr

commands = CommandList()
# With more possible losses than this, only the lowest and the highest are given.
_LISTED = 16


@commands(
    "odds TARGET [by WHO] [with ITEM]",
    "Work out the chances of an attack, without making it.",
    only_looks=True,
    takes="attack_options",
    complete={"ITEM": attacker_weapons},
    offered=can_be_attacked,
    menu_rank=38,
)
def odds(
    tx: Transaction, target: Creature, who: Creature | None = None, item: str = "", **options: Any
) -> Generator[None, None, dict[str, object]]:
    attacker = who or turns.actor(tx)
    found = yield from work_out(tx, attacker, target, item, options)
    if found.sampled:
        tx.say(
            "If {attacker} attacks {target} (too many dice to be exact: {count} attacks were sampled):",
            attacker=attacker,
            target=target,
            count=found.sampled,
        )
    else:
        tx.say("If {attacker} attacks {target} (exact odds):", attacker=attacker, target=target)
    tx.new_line()
    _say_risk(tx, target, found.target)
    _say_risk(tx, attacker, found.attacker)
    if found.asked:
        tx.say("Questions, such as whether to use armour, are taken at their default.")
    result: dict[str, object] = {"target": _fractions(found.target), "attacker": _fractions(found.attacker)}
    if tx.chains["life_state"]:
        result["dropped"] = {"target": str(found.target.dropped), "attacker": str(found.attacker.dropped)}
    return result | {"sampled": found.sampled} if found.sampled else result


def _fractions(risk: Risk) -> dict[str, str]:
    return {str(loss): str(chance) for loss, chance in risk.losses.items()}


def _say_risk(tx: Transaction, creature: Creature, risk: Risk) -> None:
    losses = {loss: chance for loss, chance in risk.losses.items() if loss}
    if not (losses or risk.dropped):
        tx.say("{who} loses no life.", who=creature)
    else:
        tx.say(
            "{who}: hurt {hurt}, dropped {dropped}, mean loss {mean}.",
            who=creature,
            hurt=percent(risk.hurt),
            dropped=percent(risk.dropped),
            mean=decimal(risk.mean),
        )
    if len(losses) > _LISTED:
        tx.say("Life lost: from {low} to {high}.", low=min(losses), high=max(losses))
    elif losses:
        each = [tr("{loss} ({chance})", loss=loss, chance=percent(chance)) for loss, chance in losses.items()]
        tx.say("Life lost: {losses}.", losses=each)
    tx.new_line()
