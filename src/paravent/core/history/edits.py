"""The difference between two campaigns, which `undo` and `redo` apply."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from paravent.core.model.state import Campaign
from paravent.core.text.errors import Refusal

_PART_OF_LIST = re.compile(r"(\d+):")
_encode = msgspec.msgpack.Encoder().encode


class Edit(Struct, frozen=True, array_like=True):
    """One value of a campaign, before and after a step. None is absent.

    If the path leads to a list and then ends in `"12:"`, the values are the part of that list from index 12.
    """

    path: tuple[str, ...]
    before: Any
    after: Any


def diff(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    if before is after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        for name in before.__struct_fields__:
            yield from diff(getattr(before, name), getattr(after, name), (*path, name))
    elif isinstance(before, dict) and isinstance(after, dict) and not _loses_order(before, after, path):
        for key in before | after:
            if before.get(key) is not after.get(key):
                yield from diff(before.get(key), after.get(key), (*path, str(key)))
    elif isinstance(before, tuple) and isinstance(after, tuple) and path != ("house_rules",):
        yield from _diff_lists(before, after, path)
    elif not _is_same(before, after):
        yield Edit(path, _plain(before), _plain(after))


def _loses_order(before: dict[Any, Any], after: dict[Any, Any], path: tuple[str, ...]) -> bool:
    """A plugin's table keeps its order. An edit of one key can't, unless that key is among the last."""
    is_remembered = (path[:1] == ("memory",) and len(path) > 1) or (path[2:3] == ("fight",) and len(path) > 4)
    return is_remembered and any(old != new for old, new in zip(before, after, strict=False))


def _is_same(first: object, second: object) -> bool:
    """In Python 1 == True, so equal values are also compared by their encoding."""
    return first is second or (first == second and _encode(first) == _encode(second))


def _same_at_start(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    changed = (index for index, (old, new) in pairs if old is not new and not _is_same(old, new))
    return next(changed, min(len(first), len(second)))


def _diff_lists(before: tuple[Any, ...], after: tuple[Any, ...], path: tuple[str, ...]) -> Iterator[Edit]:
    start = _same_at_start(before, after)
    if start == len(before) == len(after):
        return
    tail = _same_at_start(before[start:][::-1], after[start:][::-1])
    old, new = before[start : len(before) - tail], after[start : len(after) - tail]
    if len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True), start):
            if not _is_same(*pair):
                yield Edit((*path, f"{index}:"), _plain(pair[:1]), _plain(pair[1:]))
    else:
        yield Edit((*path, f"{start}:"), _plain(old), _plain(new))


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, str_keys=True)


def patch(campaign: Campaign, edits: tuple[Edit, ...], *, forward: bool) -> Campaign:
    """Only what the edits name is rebuilt."""
    try:
        for edit in edits:
            old, new = (edit.before, edit.after) if forward else (edit.after, edit.before)
            campaign = _patched(campaign, Campaign, edit.path, old, new)
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise Refusal("The history doesn't fit this campaign any more, so it can't go that way.") from error
    return replace(campaign, creatures=dict(sorted(campaign.creatures.items())))


_field_types = cache(get_type_hints)


def _patched(holder: Any, kind: Any, path: tuple[str, ...], old: Any, new: Any) -> Any:
    """`holder`, whose annotation is `kind`, with `new` in place of `old` at the path."""
    key, rest = path[0], path[1:]

    def value(current: Any, kind: Any) -> Any:
        return _patched(current, kind, rest, old, new) if rest else msgspec.convert(new, kind, str_keys=True)

    if isinstance(holder, Struct):
        return replace(holder, **{key: value(getattr(holder, key), _field_types(type(holder))[key])})
    if isinstance(holder, dict):
        key_kind, value_kind = get_args(kind) if get_origin(kind) is dict else (str, Any)
        changed = dict(holder)
        if new is None and not rest:
            del changed[key_kind(key)]
        else:
            changed[key_kind(key)] = value(holder.get(key_kind(key)), value_kind)
        return changed
    part = _PART_OF_LIST.fullmatch(key)
    if part is None or rest or not isinstance(holder, tuple) or int(part[1]) + len(old) > len(holder):
        raise LookupError(key)
    return (*holder[: int(part[1])], *value(None, kind), *holder[int(part[1]) + len(old) :])
