"""Markdown, HTML and Obsidian's links as plain text, and any value of JSON or YAML as a text or a list."""

import html
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_SIGNS = str.maketrans(dict.fromkeys("−–‑‐", "-") | {"’": "'", "\u00ad": "", "ﬁ": "fi", "ﬂ": "fl"})
_LINKS = re.compile(
    r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|!?\[([^\[\]]*)\]\([^()\s]*\)"
    r"|<STATBLOCK-\w+-LINK>(?:[^<|]*\|)?([^<]*)<STATBLOCK-\w+-LINK>"
)
_COMMENT = re.compile(r"<!--(?:[^<-]|<(?!!--)|-(?!->))*+-->|%%[^%]*+%%")
_REFERENCE = re.compile(r"\[([^\W\d][^\[\]]{0,60})\]")
# A limit in square brackets after a name, as in "Zap [Recharge 5-6]".
_SQUARE_LIMIT = re.compile(
    r"(?i)^(\W{0,12}[^\W\d][\w' -]{0,60}[*_]{0,3} ?)"
    r"\[(?=[^\[\]]{0,60}(?:\d|recharg|only|\bper\b|action|uniquement|\bpar\b))([^\[\]]{1,80})\]"
)
# Obsidian's Dice Roller, whose options follow the dice: `dice: 1d20+4|text(+4)`.
_ROLLER = re.compile(r"`dice(?:-mod)?: ?([^`|]{1,40})([^`]{0,120})`( ?\()?")
_TABLE = re.compile(r"<table\b(?:[^<]|<(?!/?table))*+</table>")
_BOLD_START = re.compile(
    r"[\s>]*(?:[-*+] +)?(?:\*\*|__|[*_]\*\*|<(?:b|strong)>)[*_]?(?:<(?:i|em)>)?([^*_<]{1,120})"
)


class Line(NamedTuple):
    number: int
    text: str
    is_heading: bool
    # Inside a quotation, as Homebrewery draws a stat block.
    is_quoted: bool
    # The words in bold that it starts with.
    bold: str
    # An item of a list, an image, or a line in italics.
    is_aside: bool = False


def without_links(text: str) -> str:
    return _LINKS.sub(lambda link: link[link.lastindex or 0], text)


def _roll(match: re.Match[str]) -> str:
    dice, shown = match[1].strip(), re.search(r"text\(([^()]*)\)", match[2])
    if bonus := re.fullmatch(r"1?d20 ?([+-] ?\d+)", dice):
        dice = bonus[1]
    elif shown:
        # The dice are printed after their average, unless the note does that itself.
        dice = f"{shown[1]} ({dice})" if shown[1].isdecimal() and not match[3] else shown[1]
    return dice + (match[3] or "")


def plain(text: str) -> str:
    """One line of it."""
    text = _ROLLER.sub(_roll, without_links(_COMMENT.sub("", text)))
    text = _REFERENCE.sub(r"\1", _SQUARE_LIMIT.sub(r"\1(\2)", text))
    text = html.unescape(re.sub(r"</?[a-z][^<>]*>|\x1b\[[\d;]*m", " ", text)).translate(_SIGNS)
    text = " ".join(re.sub(r"\\(?=\W)|[*_`]", "", re.sub(r"^[\s>#]*(?:[-*+•] )?|\||::", " ", text)).split())
    return re.sub(r" ([.,:;)])|(\() ", r"\1\2", text)


def plain_lines(text: str) -> Iterator[Line]:
    """Those that hold a word or a number. A table of HTML is one line."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    text = _TABLE.sub(lambda table: " ".join(table[0].split()) + "\n" * table[0].count("\n"), text)
    for number, written in enumerate(text.split("\n"), 1):
        if written.strip() == "}}":
            yield Line(number, "", True, False, "")
        elif re.search(r"\w", line := plain(written)) and not re.match(
            r"\s*(?:\{\{|\\(?:page|column)|```)", written
        ):
            bold = _BOLD_START.match(written)
            start = written.lstrip()
            yield Line(
                number,
                line,
                start.lstrip("> ").startswith("#"),
                start.startswith(">"),
                plain(bold[1]) if bold else "",
                bool(re.match(r"[-*+] |!\[|[*_][^*_]|<(?:i|em|img)\b", start.lstrip("> "))),
            )


def as_text(value: Any) -> str:
    """A table gives `key value, key value`."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {as_text(inner)}".strip() for key, inner in value.items())
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, value)))
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return "\n".join(filter(None, map(plain, str(value).split("\n"))))


def as_number(value: Any) -> int | None:
    """From 14, 14.0 or "+14"."""
    text = as_text(value)
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else None


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def as_table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
