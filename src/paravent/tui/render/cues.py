"""Where the cues of a text are on the screen, and the key that each has while it is in view."""

from __future__ import annotations

from typing import NamedTuple

from textual.content import Content

from paravent.core.notes.cues import Cue

MARK, CUE = "bold $primary", "underline $foreground"


class Place(NamedTuple):
    """Some characters of a line: words of a cue, or the brackets that show its key."""

    start: int
    end: int
    cue: Cue
    is_mark: bool


class CuedLines(NamedTuple):
    lines: list[Content]
    # For each line.
    places: list[list[Place]]

    @classmethod
    def plain(cls, lines: list[Content]) -> CuedLines:
        return cls(lines, [[] for _ in lines])

    def followed_by(self, other: CuedLines) -> CuedLines:
        return CuedLines(self.lines + other.lines, self.places + other.places)

    def indented(self, margin: Content, style: str) -> CuedLines:
        shift = len(margin)
        return CuedLines(
            [margin + line.stylize_before(style) for line in self.lines],
            [
                [one._replace(start=one.start + shift, end=one.end + shift) for one in line]
                for line in self.places
            ],
        )

    def in_view(self, top: int, height: int, keys: str) -> tuple[list[Content], dict[str, Cue]]:
        """The lines from `top`, with a key in each mark for as long as there are keys, and each key's cue."""
        lines, cues = self.lines[top : top + height], dict[str, Cue]()
        for row, places in enumerate(self.places[top : top + height]):
            for place in places:
                if place.is_mark and place.end - place.start == len("[·]") and len(cues) < len(keys):
                    key, text = keys[len(cues)], lines[row].plain
                    cues[key] = place.cue
                    lines[row] = Content(
                        text[: place.start + 1] + key + text[place.start + 2 :], list(lines[row].spans)
                    )
        return lines, cues

    def cue_at(self, row: int, cell: int) -> Cue | None:
        for place in self.places[row] if row < len(self.places) else ():
            line = self.lines[row]
            if line[: place.start].cell_length <= cell < line[: place.end].cell_length:
                return place.cue
        return None
