"""Telling a misspelt name from another name. It is stricter than a hint, since nothing has gone wrong yet."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from paravent.core.text.spelling import fold_key

_ARTICLE_OR_DOUBLE = re.compile(r"^(?:an?|the|une?|l[ae])_|([^\d_])(?=\1)")
_PLURAL_OR_FINAL_E = re.compile(r"(?<=[^_]{3})(?:e?s|e)(?=_|$)")
# Among shorter words, changing one letter makes another word: dead and deaf.
_SHORTEST = 5


@lru_cache(maxsize=4096)
def _simplified(name: str) -> str:
    return _PLURAL_OR_FINAL_E.sub("", _ARTICLE_OR_DOUBLE.sub("", fold_key(name).replace("k", "c")))


def _is_one_edit(typed: str, known: str) -> bool:
    """One letter added, lost or changed, or two swapped. The first letter and the digits must be right."""
    if typed[:1] != known[:1] or re.findall(r"\d", typed) != re.findall(r"\d", known):
        return False
    start = next((at for at, letter in enumerate(typed) if letter != known[at : at + 1]), len(typed))
    one, other, length = typed[start:], known[start:], max(len(typed), len(known))
    if length >= _SHORTEST - 1 and one[:2] == other[1::-1] and one[2:] == other[2:]:
        return True
    return length >= _SHORTEST and (one[1:] in (other, other[1:]) or one == other[1:])


def near_miss(typed: str, known: Iterable[str]) -> str | None:
    """The known name that `typed` is most likely a slip for."""
    names, folded, simple = list(known), fold_key(typed), _simplified(typed)
    same = (name for name in names if _simplified(name) == simple)
    near = (name for name in names if _is_one_edit(folded, fold_key(name)))
    return next(same, None) or next(near, None)
