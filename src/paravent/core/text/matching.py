"""Finding which name a typed word stands for: the whole name, its start, or `gob2` for `Gobelin 2`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold, shorten

_NUMBERED = re.compile(r"(.*\D) ?(\d{1,9})", re.ASCII)
_NUMBER_AT_END = re.compile(r"(.+) (\d{1,9})", re.ASCII)


def split_number(name: str) -> tuple[str, int]:
    """`Orc 2` is `("Orc", 2)`, and a lone `Orc` counts as 1."""
    match = _NUMBER_AT_END.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 1)


def matching_names(typed: str, folded: Collection[str]) -> list[str]:
    """The names that fit: the exact one, else `gob2` for `gobelin 2`, else those that start so."""
    if typed in folded:
        return [typed]
    if match := _NUMBERED.fullmatch(typed):
        stem, ending = match[1].strip(), f" {int(match[2])}"
        if stem + ending in folded:
            return [stem + ending]
        if found := [name for name in folded if name.endswith(ending) and name.startswith(stem)]:
            return found
        if ending == " 1" and (found := [n for n in folded if n.startswith(stem) and not n[-1].isdigit()]):
            return [stem] if stem in found else found
        # `gobelin 1` must not reach `gobelin 12`.
        return [n for n in folded if n.startswith(typed) and not n[len(typed)].isdigit()]
    return [name for name in folded if typed and name.startswith(typed)]


def ambiguous(typed: str, names: list[str]) -> Refusal:
    return Refusal('"{name}" fits several: {names}. Type more of it.', name=typed, names=shorten(names))


def pick(typed: str, names: Iterable[str]) -> str | None:
    """The one name that fits, None if none does, or a refusal if several do."""
    by_fold = {fold(name): name for name in names}
    found = [by_fold[name] for name in matching_names(fold(typed), by_fold)]
    if len(found) > 1:
        raise ambiguous(typed, found)
    return found[0] if found else None


def unquote(raw: str) -> str:
    return re.sub(r'"((?:[^"]|"")*)"', lambda match: match[1].replace('""', '"'), raw)
