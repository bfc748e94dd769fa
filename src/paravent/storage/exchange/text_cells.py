"""Keeping a CSV cell as text: an apostrophe goes before what a spreadsheet would run or retype."""

from __future__ import annotations

import re
import unicodedata

from paravent.core.text.spelling import fold

# What import reads as an empty cell.
BLANKS = ("-", "–", "—", "n/a")

_FORMULA_OR_NUMBER = re.compile(r"\s*[=+\-@＝＋－＠]|[\d\s/.,:%-]+(?:e[+-]?\d+)?$", re.IGNORECASE)
_CONSTANT = re.compile(r"true|false|vrai|faux|#[a-z/0]+[!?]|#n/a")
_DAYS_AND_MONTHS = (
    "january february march april may june july august september october november december "
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre "
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche"
)
# The words that a date, a time or an amount may hold, in an English or a French spreadsheet.
_NUMBER_WORDS = {
    *(name[:length] for name in _DAYS_AND_MONTHS.split() for length in range(3, len(name) + 1)),
    *("am", "pm", "a", "p", "t", "z", "e", "er", "st", "nd", "rd", "th"),
    *("eur", "usd", "gbp", "chf", "cad", "f", "fr"),
}


def _is_date_or_amount(folded: str) -> bool:
    """Such as `mars 2`, `5 pm`, `$5` and `(5)`: digits, with no word or sign that makes them plain text."""
    signs = set(re.sub(r"[a-z\d\s/.,:%()'’+-]", "", folded))
    return (
        any(map(str.isdigit, folded))
        and _NUMBER_WORDS.issuperset(re.findall("[a-z]+", folded))
        and all(unicodedata.category(sign) == "Sc" for sign in signs)
    )


def _needs_apostrophe(text: str) -> bool:
    """Apostrophes of its own don't count, so that import can tell them from ours."""
    text = text.lstrip("'")
    folded = fold(text).strip()
    return bool(
        _FORMULA_OR_NUMBER.match(text)
        or _CONSTANT.fullmatch(folded)
        or folded in BLANKS
        or _is_date_or_amount(folded)
    )


def escape_cell(text: str) -> str:
    return f"'{text}" if _needs_apostrophe(text) else text


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell
