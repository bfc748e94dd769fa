"""Finding the known name that is one typo away. Unlike `closest`, it stays fast with many names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from paravent.core.text.spelling import fold_key

_DOUBLES_AND_PLURALS = re.compile(r"(\D)(?=\1)|s(?=_|$)")
# Among shorter words, one letter makes another word.
_SHORTEST = 4
_LONGEST = 30


def _variants(name: str) -> list[str]:
    """A name without its double letters and plurals, then with each letter left out in turn."""
    word = _DOUBLES_AND_PLURALS.sub("", fold_key(name))
    places = range(len(word)) if _SHORTEST <= len(word) <= _LONGEST else ()
    return [word, *(word[:place] + word[place + 1 :] for place in places)]


class TypoIndex:
    """Made from pairs: a spelling, and the name to suggest for what looks like it."""

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        self._names = names

    @cached_property
    def _index(self) -> dict[str, str]:
        whole, partial = dict[str, str](), dict[str, str]()
        for spelling, suggestion in self._names:
            first, *others = _variants(spelling)
            whole.setdefault(first, suggestion)
            for variant in others:
                partial.setdefault(variant, suggestion)
        return partial | whole

    def find(self, typed: str) -> str | None:
        return next((self._index[variant] for variant in _variants(typed) if variant in self._index), None)
