"""Markdown as one plain line to a paragraph, in which patterns need not mind accents, emphasis or breaks."""

from __future__ import annotations

import re
from functools import lru_cache

from paravent.core.notes.links import CODE
from paravent.core.text.links import LINK
from paravent.core.text.spelling import fold, plain_signs

_PIECE = re.compile(
    rf"(?P<skipped>(?![^`~>\n ])(?:{CODE.pattern})|{LINK.pattern}|\]\([^()\n]{{0,600}}\)|\bhttps?://\S+)"
    r"|(?P<paragraph>\n[ >]*(?=\n|[-+*] |\d{1,9}[.)] |[#|]))|(?P<space>\n[ >]*|\s)|(?P<mark>[*_])"
    r"|(?P<word>[a-zA-Z0-9]+)|.",
    re.MULTILINE,
)


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    return fold(plain_signs(character))


class FlatText:
    """`text` is in lower case, with single spaces, and with no accent, link, `*` or `_`."""

    text: str

    def __init__(self, source: str) -> None:
        self.source = source
        pieces: list[str] = []
        # For each character of `text`, its place in the source.
        self._places: list[int] = []
        for match in _PIECE.finditer(source):
            start, kind = match.start(), match.lastgroup
            if kind == "skipped" and not match["fence"] and match[0].startswith("`"):
                inner = FlatText(match[0].strip("`"))  # Dice are often written as code.
                piece = inner.text
                self._places += (start + 1 + place for place in inner._places)
            elif kind == "word":
                piece = match[0].lower()
                self._places += range(start, match.end())
            else:
                is_spaced = kind == "space" and not (pieces and pieces[-1] in " \n")
                piece = (
                    "\n"
                    if kind in ("skipped", "paragraph")
                    else " " * is_spaced
                    if kind
                    else _plain(match[0])
                )
                self._places += [start] * len(piece)
            pieces += [piece] if piece else []
        self.text = "".join(pieces)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The place in the source of a part of `text`."""
        return self._places[start], self._places[end - 1] + 1

    def written(self, start: int, end: int) -> str:
        return self.source[slice(*self.span(start, end))]
