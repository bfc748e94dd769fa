"""A line about an attack, a wound or healing, as columns that put the outcome first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from paravent.core.combat.attack import HEADLINE, HEADLINE_WITH_DICE, HEADLINE_WITH_SUM
from paravent.core.history.events import LifeChange, LoggedAction
from paravent.core.model.visibility import Visibility
from paravent.core.sheets.damage import LESS_ARMOUR
from paravent.core.sheets.life import HEALTH
from paravent.core.text.messages import FIELD, Arg, Text, Who, mentions, tr
from paravent.core.text.spelling import clean

Tone = Literal["hurt", "healed", "none"]

# What is left of an attack's first sentence, once the columns say who attacks whom, and with what result.
_HEADLINE_DETAILS = {
    HEADLINE_WITH_SUM: "{sum}",
    HEADLINE_WITH_DICE: tr("{dice} rolled").template,
    HEADLINE: "",
}
_SHORT_ROLL = {"{dice} = {total}": tr("{dice}: {total}").template}
_SHORT_ARMOUR = tr("{sum}, less {name} {armour}").template
# Templates that say no more than the value of their one field.
_AMOUNTS = ("{sum}.", "{number}", "Damage {sum}", "Damage {sum}.", "Healing {sum}.", "{left} life lost.")


class Outcome(NamedTuple):
    """All of it is in the seat's language, and holds only what the seat may know."""

    # "" if there is none, or if it is the target.
    actor: str
    actor_side: str
    target: str
    target_side: str
    # "−9", "+4", "0", "miss", "parried" or "hit". It is "" if the seat only learns how a foe now fares.
    result: str
    tone: Tone
    # "11/27", "down", or a word such as "badly hurt" for a foe. It is "" if the line doesn't give it.
    life: str
    # A key of `HEALTH`, or "".
    health: str
    # The rest of the line, in order, without final full stops.
    details: tuple[str, ...]


def outcome_of(
    action: LoggedAction, texts: Mapping[int, Text], visibility: Visibility, render: Callable[[Arg], str]
) -> Outcome:
    """`action` and `texts` are those of a `KnownLine`."""
    target, change = action.target, action.change
    knows_numbers = visibility.knows_numbers(target.side)
    amount = change.amount if change and knows_numbers and action.kind not in ("miss", "parried") else None
    result, tone = _result(action, texts, knows_numbers) if amount is None else _signed(amount)
    actor = action.actor
    if actor and (actor.id == target.id or not (visibility.is_gm or _is_named(actor, texts))):
        actor = None
    details = (render(text) for text in _details(action, texts, amount))
    return Outcome(
        clean(actor.name) if actor else "",
        actor.side if actor else "",
        clean(target.name),
        target.side,
        render(result),
        tone,
        render(_life(change, knows_numbers)) if change else "",
        change.health if change else "",
        tuple(detail if detail.endswith("...") else detail.removesuffix(".") for detail in details if detail),
    )


def _signed(amount: int) -> tuple[Arg, Tone]:
    if amount < 0:
        return f"−{-amount}", "hurt"
    return (f"+{amount}", "healed") if amount else ("0", "none")


def _result(action: LoggedAction, texts: Mapping[int, Text], knows_numbers: bool) -> tuple[Arg, Tone]:
    """The result in a word. It doesn't depend on the life lost, which would give away a foe's armour."""
    if action.kind == "miss":
        return tr("miss"), "none"
    if action.kind == "parried":
        is_told = knows_numbers or any(index in texts for index in action.defence)
        return tr("parried") if is_told else tr("hit"), "none"
    if action.kind == "life":
        return "", "none"
    return tr("hit"), "hurt" if action.change else "none"


def _life(change: LifeChange, knows_numbers: bool) -> Arg:
    if knows_numbers and change.health != "down":
        return f"{change.life}/{change.max_life}"
    return tr(change.state) if change.state else HEALTH.get(change.health, "")


def _is_named(who: Who, texts: Mapping[int, Text]) -> bool:
    """A sentence's public wording may leave out a creature that is among its values."""
    values = (
        text.args.get(field[1], "") for text in texts.values() for field in FIELD.finditer(text.template)
    )
    return any(named.id == who.id for value in values for named in mentions(value))


def _details(action: LoggedAction, texts: Mapping[int, Text], amount: int | None) -> Iterator[Text]:
    """The sentences, less what the columns say. `amount` is the change of life, if a column gives it."""
    life_index = action.change.sentence if action.change else None
    for index, text in texts.items():
        if index == 0 and action.is_attack:
            yield Text(_HEADLINE_DETAILS.get(text.template, text.template), text.args)
        elif index + 1 == life_index:
            if amount is None or _bare_number(text) != abs(amount):
                yield _shortened(text, amount)
        elif index != life_index:
            yield text


def _bare_number(arg: Arg | None) -> int | None:
    """The number in a sentence that holds nothing else, such as "Damage 5."."""
    while isinstance(arg, Text) and arg.template in _AMOUNTS and (field := FIELD.search(arg.template)):
        arg = arg.args.get(field[1])
    return arg if isinstance(arg, int) else None


def _shortened(text: Text, amount: int | None) -> Text:
    """`2d6+3 = 11, less PR 2: 9` becomes `2d6+3: 11, less PR 2`, if the result column says −9."""
    template = _SHORT_ROLL.get(text.template, text.template)
    if template == LESS_ARMOUR and amount is not None and text.args.get("left") == -amount:
        template = _SHORT_ARMOUR
    inner = text.args.get("sum")
    return Text(
        template, text.args | {"sum": _shortened(inner, amount)} if isinstance(inner, Text) else text.args
    )
