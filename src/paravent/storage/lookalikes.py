"""Names that are one slip away from a known one. Unlike `closest`, it takes no longer with many names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from paravent.core.text.spelling import fold_key

_UNHEARD = re.compile(r"(\D)(?=\1)|s(?=_|$)")
# Among shorter words, one letter makes another word.
_SHORTEST = 4
_LONGEST = 30


def _slips(name: str) -> list[str]:
    """A name without its double letters and plurals, then with each letter left out in turn."""
    word = _UNHEARD.sub("", fold_key(name))
    places = range(len(word)) if _SHORTEST <= len(word) <= _LONGEST else ()
    return [word, *(word[:place] + word[place + 1 :] for place in places)]


class Lookalikes:
    """Made from pairs: a spelling, and the name to suggest for what looks like it."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._names = names

    @cached_property
    def _index(self) -> dict[str, str]:
        whole, partial = dict[str, str](), dict[str, str]()
        for spelling, meant in self._names:
            first, *others = _slips(spelling)
            whole.setdefault(first, meant)
            for slip in others:
                partial.setdefault(slip, meant)
        return partial | whole

    def find(self, typed: str) -> str | None:
        return next((self._index[slip] for slip in _slips(typed) if slip in self._index), None)
