"""TOML text with a fixed layout. `tomli_w` picks its own, which changes with the length of a line."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import date, time
from typing import Any

_BARE = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPED = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]')
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}


class Dotted(dict[str, Any]):
    """A table that gets a line for each of its keys, as in `actions.Bite = …`."""


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or (
        "\ufffd" if "\ud800" <= match[0] <= "\udfff" else f"\\u{ord(match[0]):04x}"
    )


def key(name: str) -> str:
    return name if _BARE.fullmatch(name) else inline(name)


def inline(value: Any) -> str:
    if isinstance(value, str):
        return f'"{_ESCAPED.sub(_escape, value)}"'
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key(k)} = {inline(v)}" for k, v in value.items()) + " }" if value else "{}"
    return f"[{', '.join(map(inline, value))}]"


def pairs(table: Mapping[str, Any]) -> str:
    """A line for each key, and for each table in a list."""
    lines = []
    for name, value in table.items():
        if isinstance(value, Dotted) and value:
            lines += [f"{key(name)}.{key(inner)} = {inline(value[inner])}\n" for inner in value]
        elif isinstance(value, list):
            lines.append(list_pair(name, list(map(inline, value))))
        elif isinstance(value, str) and "\n" in value:
            text = "\n".join(inline(line)[1:-1] for line in value.split("\n"))
            lines.append(f'{key(name)} = """\n{text}"""\n')
        else:
            lines.append(f"{key(name)} = {inline(value)}\n")
    return "".join(lines)


def list_pair(name: str, values: list[str]) -> str:
    """What `pairs` writes for a list, from the `inline` text of its values."""
    if any(value.startswith("{") for value in values):
        return f"{key(name)} = [\n" + "".join(f"  {value},\n" for value in values) + "]\n"
    return f"{key(name)} = [{', '.join(values)}]\n"


def split(table: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The first keys, which go on lines, and the tables that end it, which get headers."""
    items = list(table.items())
    cut = max((index + 1 for index, (_, value) in enumerate(items) if not _is_tables(value)), default=0)
    return dict(items[:cut]), dict(items[cut:])


def _is_tables(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and all(isinstance(entry, dict) for entry in value)
    return isinstance(value, dict)


def tables(path: str, value: Any) -> str:
    """A free-form table or list of tables under its header, with its keys in their order."""
    if isinstance(value, list):
        return "".join(_table(f"[[{path}]]", path, entry) for entry in value)
    return _table(f"[{path}]", path, value)


def _table(header: str, path: str, table: Mapping[str, Any]) -> str:
    flat, nested = split(table)
    own = f"\n{header}\n{pairs(flat)}" if flat or not nested or header.startswith("[[") else ""
    return own + "".join(tables(f"{path}.{key(name)}", value) for name, value in nested.items())
