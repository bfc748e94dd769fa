"""The numbers that a rule gives: amounts such as `"1d6+value"`, and changes such as `"x2"`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from paravent.core import limits
from paravent.core.cases.expressions.facts import Getter
from paravent.core.cases.expressions.operands import OperandReader
from paravent.core.cases.situation import Situation
from paravent.core.dice.expression import Dice
from paravent.core.dice.notation import Labelled, NotDice, has_die, labelled_parts, parse_formula
from paravent.core.rules.faults import within
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold_key, plain_signs
from paravent.core.text.values import read_number

_SCALING = re.compile(r"([x×*/])\s*([+-]?\d+)( down)?", re.IGNORECASE)
_BOUND = re.compile(r"(>=|<=|≥|≤|=)\s*(.+)")
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.[^\W\d]\w*)+")


class Amount(NamedTuple):
    """Dice and numbers, which may name stats and facts."""

    dice: Dice
    getters: dict[str, Getter]
    # Its terms by the label that follows them, as in "1d6 fire + 1d4 cold".
    parts: Sequence[Labelled] = ()

    def dice_in(self, situation: Situation) -> Dice:
        """The dice with a number in place of each name. A number that isn't there counts as 0."""
        if not self.getters:
            return self.dice
        numbers = {name: get(situation) for name, get in self.getters.items()}
        return self.dice.with_stats({name: n if type(n) is int else 0 for name, n in numbers.items()})

    def roll(self, situation: Situation) -> int:
        dice = self.dice_in(situation)
        return situation.game._tx.roll(dice, situation.who) if dice.terms else dice.constant

    @property
    def has_dice(self) -> bool:
        return any(self.dice.throws())


def read_amount(reader: OperandReader, key: str, raw: object) -> Amount:
    text = read_number(key, raw) if isinstance(raw, int | float) else str(raw)[:400]
    dotted = {fold_key(name.replace(".", "_")): name for name in _DOTTED.findall(str(text))}
    with within(key):
        formula = _DOTTED.sub(lambda m: m[0].replace(".", "_"), text) if isinstance(text, str) else text
        dice = parse_formula(formula)
        parts = labelled_parts(formula.partition("#")[0], False) if isinstance(formula, str) else ()
        getters = {name: reader.number(dotted.get(name, name)) for name in dice.stats}
        if None in getters.values():
            raise NotDice(str(text))
    return Amount(dice, {name: get for name, get in getters.items() if get}, parts)


class Adjustment(NamedTuple):
    # "+" adds. The others multiply, divide up or down, set, and give a floor or a ceiling.
    sign: str
    amount: Amount

    @property
    def is_late(self) -> bool:
        """Whether it comes after every rule has added."""
        return self.sign != "+"

    def apply(self, situation: Situation, value: int) -> int:
        number = self.amount.roll(situation)
        match self.sign:
            case "+":
                value += number
            case "x":
                value *= number
            case "/" | "//":
                value = value // number if self.sign == "//" else -(-value // number)
            case ">=" | "<=":
                value = max(value, number) if self.sign == ">=" else min(value, number)
            case _:
                value = number
        return max(-limits.NUMBER, min(value, limits.NUMBER))


def is_adjustment(raw: object) -> bool:
    """Rather than a text or a flag."""
    return (
        bool(re.match(r"\s*[-+x×*/=<>dw(\[]*\s*[\d%]", plain_signs(raw), re.IGNORECASE))
        if isinstance(raw, str)
        else type(raw) is not bool
    )


def read_adjustment(reader: OperandReader, key: str, raw: object, *, dice: bool) -> Adjustment:
    text, sign, written = raw.strip() if isinstance(raw, str) else "", "+", raw
    if match := _SCALING.fullmatch(text):
        sign = "x" if match[1] != "/" else "//" if match[3] else "/"
        return Adjustment(sign, Amount(Dice((), read_number(key, match[2], int(sign != "x"))), {}))
    if match := _BOUND.fullmatch(text):
        sign, written = {"≥": ">=", "≤": "<="}.get(match[1], match[1]), match[2]
    try:
        amount = read_amount(reader, key, written)
    except Refusal as refusal:
        is_bad_name = not isinstance(refusal.__cause__, NotDice) and re.search(r"[^\W\d]{3}", str(written))
        if (dice and has_die(str(raw))) or (is_bad_name and isinstance(raw, str)):
            raise
        raise _bad_adjustment(key, raw) from refusal
    if amount.has_dice and not dice:
        raise _bad_adjustment(key, raw)
    return Adjustment(sign, amount)


def _bad_adjustment(key: str, raw: object) -> Refusal:
    return Refusal(
        '{key} takes a change such as 2, -1, "x2", "/2" or "=0", not "{value}".', key=key, value=str(raw)[:40]
    )
