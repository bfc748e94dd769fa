"""Refusing a campaign that its own file could not give back, because it is past a limit of the reader."""

from __future__ import annotations

import tomllib
from typing import Any

from msgspec import Struct

from paravent.core import limits
from paravent.core.model.state import Campaign, Scene
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.decoding import FILE_SIZE, MEGABYTES
from paravent.files.toml_limits import nesting_problem, text_problem

# By the name of a field, in any part of a campaign. Other lists take `limits.ENTRIES`.
_MOST_ENTRIES = {"creatures": limits.CREATURES, "items": limits.ITEMS, "effects": limits.EFFECTS}
_MOST_CHARACTERS = {
    **dict.fromkeys(("name", "alias", "side", "scene"), limits.NAME_LENGTH),
    **dict.fromkeys(("title", "notes"), limits.TEXT_LENGTH),
}
_SCENE_CHARACTERS = dict.fromkeys(("text", "notes"), limits.SCENE_TEXT_LENGTH)
# The tables whose values are entries, and those whose numbers the reader limits. Others are free-form.
_TYPED_TABLES = ("creatures", "scenes", "parties", "pools")
_TOML_NUMBER = 2**63 - 1


def _refusal(problem: Text) -> Refusal:
    return Refusal("Nothing is changed, since the campaign would not open again. {problem}", problem=problem)


def checked_content(text: str) -> bytes:
    """The bytes of a campaign's file, unless the file as a whole is past a limit."""
    content = text.encode()
    if len(content) > FILE_SIZE:
        raise _refusal(tr("It is too large: the limit is {limit} MB.", limit=MEGABYTES))
    if problem := text_problem(text):
        raise _refusal(problem)
    return content


def check_changes(old: Struct | None, new: Struct, depth: int = 0) -> None:
    """Check the counts, texts, numbers and nesting of the parts of `new` that `old` doesn't share."""
    for key in new.__struct_fields__:
        before, value = getattr(old, key, None), getattr(new, key)
        if value is before or not value:
            continue
        if key == "extra":
            if problem := nesting_problem(tomllib.loads(value), depth):
                raise _refusal(problem)
        elif isinstance(value, str):
            _check_text(key, value, _SCENE_CHARACTERS if isinstance(new, Scene) else _MOST_CHARACTERS)
        elif isinstance(value, int):
            _check_number(value, _TOML_NUMBER if key in ("time", "ends") else limits.NUMBER)
        elif isinstance(value, Struct):
            check_changes(before, value, depth + 1)
        elif isinstance(value, tuple) or key in _TYPED_TABLES:
            is_catalogue = key == "items" and isinstance(new, Campaign)
            most = limits.ENTRIES if is_catalogue else _MOST_ENTRIES.get(key, limits.ENTRIES)
            _check_entries(key, before or type(value)(), value, most, depth + 2)
        elif isinstance(value, dict):
            _check_number(max((abs(n) for n in value.values() if type(n) is int), default=0), _TOML_NUMBER)


def _check_entries(key: str, old: Any, new: Any, most: int, depth: int) -> None:
    if len(new) > max(most, len(old)):
        raise _refusal(tr("{key} has too many entries: the limit is {limit}.", key=key, limit=most))
    if isinstance(new, tuple):
        known = set(map(id, old))
        changed = [(None, entry) for entry in new if id(entry) not in known and isinstance(entry, Struct)]
    else:
        changed = [(old.get(name), entry) for name, entry in new.items() if old.get(name) is not entry]
    for before, entry in changed:
        if isinstance(entry, Struct):
            check_changes(before, entry, depth)
        else:
            _check_number(entry, limits.NUMBER)


def _check_text(key: str, text: str, most_by_key: dict[str, int]) -> None:
    if len(text) > (most := most_by_key.get(key, FILE_SIZE)):
        raise _refusal(tr("{key} is too long: the limit is {limit} characters.", key=key, limit=most))


def _check_number(number: int, most: int) -> None:
    if abs(number) > most:
        raise _refusal(tr("That number is too large: the limit is {limit}.", limit=most))
