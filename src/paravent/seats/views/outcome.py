"""A line about an attack, a wound or healing, as columns that put the outcome first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from paravent.core.history.events import JUST_AMOUNT, LifeChange, LoggedAction
from paravent.core.model.visibility import Visibility
from paravent.core.sheets.life import HEALTH
from paravent.core.text.messages import FIELD, Arg, Text, Who, mentions, tr
from paravent.core.text.spelling import clean

Tone = Literal["hurt", "healed", "none"]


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


def _shown_values(text: Text) -> dict[str, Arg]:
    """The values that a sentence shows. Its public wording may leave some of its `args` out."""
    return {field[1]: text.args.get(field[1], "") for field in FIELD.finditer(text.template)}


def _is_named(who: Who, texts: Mapping[int, Text]) -> bool:
    values = (value for text in texts.values() for value in _shown_values(text).values())
    return any(named.id == who.id for value in values for named in mentions(value))


def _details(action: LoggedAction, texts: Mapping[int, Text], amount: int | None) -> Iterator[Arg]:
    """The sentences, less what the columns say. `amount` is the change of life, if a column gives it."""
    life_index = action.change.sentence if action.change else None
    for index, text in texts.items():
        if index == 0 and action.is_attack:
            # The columns say who attacks whom, and with what result. Only the roll is left to tell.
            shown = _shown_values(text)
            yield tr("{dice} rolled", dice=shown["dice"]) if "dice" in shown else shown.get("sum", "")
        elif index + 1 == life_index and amount is not None:
            if _bare_number(text) != abs(amount):
                yield _without_result(text, amount)
        elif index != life_index:
            yield text


def _bare_number(arg: Arg) -> int | None:
    """The number in a sentence that tells nothing else: one marked `JUST_AMOUNT`, or one with no words."""
    while isinstance(arg, Text) and len(shown := _shown_values(arg)) == 1:
        if not JUST_AMOUNT.keys() <= arg.args.keys() and any(map(str.isalpha, FIELD.sub("", arg.template))):
            return None
        [arg] = shown.values()
    return arg if isinstance(arg, int) else None


def _without_result(text: Text, amount: int) -> Text:
    """`2d6+3 = 11, less PR 2: 9` loses its `: 9`, if the result column says −9."""
    match text.args.get("sum"):
        case Text(args={"sum": _, "name": _, "armour": _, "left": left} as values) if left == -amount:
            return Text(text.template, text.args | {"sum": tr("{sum}, less {name} {armour}", **values)})
    return text
