"""Fitting text into a number of cells."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size
from textual.content import Content
from textual.style import Style

BLANK = Content("")
KEY = "bold $primary"
# Spaces at which no line breaks: beside French punctuation, and before the number of `PR 2` or `Gobelin 2`.
_UNBROKEN = re.compile(r" (?=[:;!?»]|\d{1,3}\b(?![/d]))|(?<=«) ")
# It stands in for them while a text is wrapped: a blank that is no white space.
_JOINER = "\u2800"


def fit(text: str, width: int) -> str:
    """Text in exactly `width` cells: padded, or cut with an ellipsis."""
    if width <= 0:
        return ""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def fit_name(name: str, width: int) -> str:
    """`fit`, but `Gobelin des marais 12` keeps its number."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 2 and stem and number.isdigit():
        return fit(f"{stem} ", width - len(number)) + number
    return fit(name, width)


def widest(texts: Iterable[str]) -> int:
    return max(map(cell_len, texts), default=0)


def clip(line: Content, width: int) -> Content:
    return line.truncate(max(0, width), ellipsis=True)


def spread(left: Content, right: Content, width: int) -> Content:
    """One part at each end of a line. The left one gives way."""
    right = clip(right, width)
    return clip(left, width - right.cell_length).truncate(width - right.cell_length, pad=True) + right


def rule(title: Content, width: int) -> Content:
    """A horizontal line that bears a title."""
    start = clip(Content.assemble(("─ ", "$rule"), title, " "), width)
    return Content.assemble(start, ("─" * (width - start.cell_length), "$rule"))


def wrap(text: Content, width: int, start: Content = BLANK, indent: int | None = None) -> list[Content]:
    """Break a text between words. It follows `start`, and its other lines are indented as far, by default."""
    if start.cell_length + text.cell_length <= width and "\n" not in text.plain:
        return [start + text]
    margin = " " * (start.cell_length if indent is None else indent)
    joined = Content(_UNBROKEN.sub(_JOINER, text.plain), list(text.spans))
    lines = joined.wrap(max(4, width - max(len(margin), start.cell_length)))
    first, *others = (Content(line.plain.replace(_JOINER, " "), list(line.spans)) for line in lines)
    return [start + first, *(Content(margin) + line for line in others)]


def clickable(content: Content, action: str) -> Content:
    """`action` is one of Textual's. It must hold nothing that a user wrote."""
    return content.stylize(Style.from_meta({"@click": action}))


def window(count: int, height: int, focus: int, top: int) -> int:
    """The first of `count` lines to show in `height`, moved from `top` no further than `focus` needs."""
    return max(0, min(max(top, focus - height + 1), focus, count - height))
