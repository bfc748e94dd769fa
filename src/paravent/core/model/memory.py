"""What a plugin may remember: a number, a text, a flag, or lists and tables of these."""

from __future__ import annotations

from paravent.core import limits
from paravent.core.model.nested import read_nested
from paravent.core.model.state import Stat
from paravent.core.text.spelling import clean
from paravent.core.text.values import check_size


def storable(key: str, value: object) -> Stat:
    """A copy of a value as the campaign's file will give it back.

    A value that the file can't hold is the plugin's mistake, and raises a `TypeError`. One that is too large
    may be a user's doing, and is refused.
    """
    if type(value) is int:
        check_size(value)
        return value
    if isinstance(value, str | bool):
        return clean(value) if isinstance(value, str) else value
    _check_types(value, repr(key), 0)
    return read_nested(key, value, None)


def _check_types(value: object, place: str, depth: int) -> None:
    if depth > limits.NESTED_DEPTH:
        raise TypeError(f"remember() keeps {limits.NESTED_DEPTH} levels at most, and {place} is deeper")
    if isinstance(value, dict):
        for name, inner in value.items():
            if not isinstance(name, str):
                raise TypeError(
                    f"remember() keeps tables whose keys are texts, and {place} has the key {name!r}"
                )
            _check_types(inner, f"{place}[{name!r}]", depth + 1)
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            _check_types(inner, f"{place}[{index}]", depth + 1)
    elif not isinstance(value, str | bool) and type(value) is not int:
        raise TypeError(
            f"remember() keeps integers, texts, flags, lists and dicts, and {place} is {repr(value)[:60]}"
        )
