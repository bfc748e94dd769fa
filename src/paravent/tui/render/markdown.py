"""Notes and pages as styled lines. Import this late: the parser is slow to load."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from textual.content import Content

from paravent.seats.notes.reading import CuedMarkdown
from paravent.seats.notes.tree import markdown_tree
from paravent.seats.page.messages import Node
from paravent.tui.render.cells import BLANK, wrap
from paravent.tui.render.cues import CUE, MARK, CuedLines, Place

_STYLES = {"strong": "bold", "em": "italic", "s": "strike", "th": "bold", "h1": "bold underline"}
_STYLES |= {f"h{level}": "bold" for level in range(2, 7)}
# While lines are wrapped, a style that names a cue tells where its words have gone. It is never drawn.
_CUE_STYLE = re.compile(r"(mark|cue) (\d+)")
_NARROWEST = 8


def markdown_lines(text: str, width: int) -> list[Content]:
    """For a pane that changes at every turn, where the `Markdown` widget would be mounted anew each time."""
    return cued_lines(CuedMarkdown(text), width).lines


@lru_cache(maxsize=16)
def _tree(reading: CuedMarkdown) -> list[Node]:
    return markdown_tree(*reading)


@lru_cache(maxsize=16)
def cued_lines(reading: CuedMarkdown, width: int, *, has_marks: bool = True) -> CuedLines:
    drawn = CuedLines([], [])
    for line in _Drawing(has_marks).blocks(_tree(reading), width):
        places, spans = [], []
        for span in line.spans:
            if match := _CUE_STYLE.fullmatch(str(span.style)):
                places.append(
                    Place(span.start, span.end, reading.cues[int(match[2]) - 1], match[1] == "mark")
                )
                span = span._replace(style=MARK if match[1] == "mark" else CUE)
            spans.append(span)
        drawn.lines.append(Content(line.plain, spans).rstrip())
        drawn.places.append(places)
    return drawn


class _Drawing:
    def __init__(self, has_marks: bool) -> None:
        self._has_marks = has_marks
        self._last_cue = 0

    def blocks(self, nodes: Sequence[Node], width: int, *, is_tight: bool = False) -> Iterator[Content]:
        for index, node in enumerate(nodes):
            if index and not is_tight and not re.fullmatch(r"h\d", nodes[index - 1].tag):
                yield BLANK
            yield from self._block(node, max(_NARROWEST, width))

    def _block(self, node: Node, width: int) -> Iterator[Content]:
        match node.tag:
            case "blockquote":
                yield from (Content("▌ ") + line for line in self.blocks(node.children, width - 2))
            case "ul" | "ol":
                for number, item in enumerate(node.children, node.start):
                    bullet = " • " if node.tag == "ul" else f" {number}. "
                    lines = list(self.blocks(item.children, width - len(bullet), is_tight=True)) or [BLANK]
                    for index, line in enumerate(lines):
                        yield Content(" " * len(bullet) if index else bullet) + line
            case "table":
                yield from self._table([row for part in node.children for row in part.children], width)
            case "hr":
                yield Content.styled("─" * width, "$rule")
            case _:
                yield from wrap(self._words(node), width)

    def _words(self, node: Node) -> Content:
        if node.children:
            words = Content("").join(map(self._words, node.children))
        else:
            words = Content("\n" if node.tag == "br" else node.text)
        if node.cue:
            is_first, self._last_cue = node.cue != self._last_cue, node.cue
            words = words.stylize(f"cue {node.cue}")
            if is_first and self._has_marks:
                words = Content.styled("[·]", f"mark {node.cue}") + words
        return words.stylize_before(_STYLES[node.tag]) if node.tag in _STYLES else words

    def _table(self, rows: Sequence[Node], width: int) -> Iterator[Content]:
        """The widest columns give way, and their cells wrap. With too many columns, a row is a paragraph."""
        cells = [list(map(self._words, row.children)) for row in rows]
        widths = [max(cell.cell_length for cell in column) for column in zip(*cells, strict=True)]
        room = width - 2 * (len(widths) - 1)
        most = next((n for n in range(room, _NARROWEST - 1, -1) if sum(min(w, n) for w in widths) <= room), 0)
        for row in cells:
            if not most:
                yield from wrap(Content(" · ").join(row), width, indent=2)
                continue
            for parts in zip_longest(*(wrap(cell, most) for cell in row), fillvalue=BLANK):
                padded = (
                    part.truncate(min(w, most), pad=True) for part, w in zip(parts, widths, strict=True)
                )
                yield Content("  ").join(padded)
