"""The difference between two campaigns, which `undo` and `redo` apply."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from paravent.core.model.state import Campaign
from paravent.core.text.errors import Refusal


class Edit(Struct, frozen=True, array_like=True):
    """One value of a campaign, before and after a step. None is absent."""

    path: tuple[str, ...]
    before: Any
    after: Any


def diff(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    if before is after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        for name in before.__struct_fields__:
            yield from diff(getattr(before, name), getattr(after, name), (*path, name))
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if before.get(key) is not after.get(key):
                yield from diff(before.get(key), after.get(key), (*path, str(key)))
    # In Python 1 == True, so equal values are also compared by their encoding.
    elif before != after or msgspec.msgpack.encode(before) != msgspec.msgpack.encode(after):
        yield Edit(path, _plain(before), _plain(after))


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, str_keys=True)


def patch(campaign: Campaign, edits: tuple[Edit, ...], *, forward: bool) -> Campaign:
    plain = _plain(campaign)
    try:
        for edit in edits:
            *parents, last = edit.path
            holder, value = plain, edit.after if forward else edit.before
            for key in parents:
                holder = holder[key]
            if value is None:
                del holder[last]
            else:
                holder[last] = value
        patched = msgspec.convert(plain, Campaign, str_keys=True)
        changes = {edit.path[0]: getattr(patched, edit.path[0]) for edit in edits}
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise Refusal("The history doesn't fit this campaign any more, so it can't go that way.") from error
    if "creatures" in changes:
        changes["creatures"] = dict(sorted(patched.creatures.items()))
    return msgspec.structs.replace(campaign, **changes)
