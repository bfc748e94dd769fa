"""Rows of styled text. Nothing here is ever read as markup, so users' text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    text: str
    # Names of `themes.Look.roles`, separated by spaces.
    style: str = ""
    # What a click on it means, such as `pick:3`.
    click: str = ""


Row = tuple[Span, ...]
_PIECES = re.compile(r"\S+\s*|\s+")
# Spaces that stay unbroken: before French punctuation, and between a stat such as PR and its number.
_CLINGS = re.compile(r" (?=[:;!?»])|(?<=«) |(?<=\b[A-Z]{2}) (?=\d)")


def width_of(row: Iterable[Span]) -> int:
    return sum(cell_len(span.text) for span in row)


def fit(text: str, width: int) -> str:
    """Text in exactly `width` cells: padded, or cut with an ellipsis."""
    if width <= 0:
        return ""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def fit_name(name: str, width: int) -> str:
    """`fit`, but `Gobelin des marais 12` keeps its number."""
    stem, _, number = name.rpartition(" ")
    if cell_len(name) > width > len(number) + 2 and stem and number.isdigit():
        return fit(stem, width - len(number)) + number
    return fit(name, width)


def clip(row: Iterable[Span], width: int) -> Row:
    """A row in at most `width` cells."""
    kept = []
    for span in row:
        size = cell_len(span.text)
        kept.append(span if size <= width else span._replace(text=fit(span.text, width)))
        width -= size
        if width < 0:
            break
    return tuple(kept)


def spread(left: Iterable[Span], right: Iterable[Span], width: int, filler: Span | None = None) -> Row:
    """One part at each end of a row. The left one gives way."""
    ending = clip(right, width)
    start = clip(left, width - width_of(ending))
    filler = filler or Span(" ")
    return (*start, filler._replace(text=filler.text * (width - width_of(start) - width_of(ending))), *ending)


def restyle(row: Iterable[Span], style: str = "", click: str = "") -> Row:
    return tuple(Span(span.text, f"{span.style} {style}".strip(), span.click or click) for span in row)


def highlight(row: Iterable[Span], width: int) -> Row:
    """A row under the cursor."""
    return tuple(Span(span.text, "cursor", span.click) for span in spread(row, (), width))


def rule(title: Iterable[Span], width: int, ending: Iterable[Span] = ()) -> Row:
    """A horizontal line that bears a title."""
    return spread((Span("─ ", "rule"), *title, Span(" ")), ending, width, Span("─", "rule"))


def _words(row: Iterable[Span]) -> Iterator[list[Span]]:
    """The runs that a line break may not enter: a name in bold is one, and so is a word with its comma."""
    word: list[Span] = []
    for span in row:
        glued = span.text.replace(" ", "\0") if span.style == "bold" and len(span.text) < 24 else span.text
        for piece in _PIECES.findall(_CLINGS.sub("\0", glued)):
            word.append(span._replace(text=piece.replace("\0", " ")))
            if piece[-1].isspace():
                yield word
                word = []
    yield word


def wrap(row: Iterable[Span], width: int, indent: int = 0) -> list[Row]:
    """Break a row between words. The lines after the first are indented."""
    room = max(width - indent, 4)
    lines: list[list[Span]] = [[]]
    used = 0
    for word in _words(row):
        runs = [word]
        if width_of(word) > room:
            runs = [[span._replace(text=text)] for span in word for text in chop_cells(span.text, room)]
        for run in runs:
            size = cell_len("".join(span.text for span in run).rstrip())
            if used and size and used + size > room + indent:
                lines.append([Span(" " * indent)])
                used = indent
            _extend(lines[-1], run)
            used += width_of(run)
    return [tuple(line) for line in lines]


def _extend(line: list[Span], spans: Iterable[Span]) -> None:
    for span in spans:
        if line and line[-1][1:] == span[1:]:
            line[-1] = span._replace(text=line[-1].text + span.text)
        else:
            line.append(span)


def paragraph(text: str, width: int, style: str = "", indent: int = 0) -> list[Row]:
    return wrap((Span(text, style),), width, indent)


def window(count: int, height: int, focus: int, top: int) -> int:
    """The first of `count` rows to show in `height`, moved from `top` no further than `focus` needs."""
    return max(0, min(max(top, focus - height + 1), focus, count - height))
