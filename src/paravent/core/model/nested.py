"""The stats that hold more than one value: a list of words, or a table such as a monster's actions."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import msgspec

from paravent.core import limits
from paravent.core.model import schema
from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_choice, read_name, read_number, read_text


def read_words(key: str, raw: object, choices: Iterable[str]) -> list[str]:
    """A list, or a text with commas."""
    words = [word for word in raw.split(",") if word.strip()] if isinstance(raw, str) else raw
    if not isinstance(words, list | tuple):
        raise Refusal('{key} takes a list, as in ["…", "…"].', key=key)
    if len(words) > limits.NESTED_VALUES:
        raise Refusal(
            "{key} has too many entries: the limit is {limit}.", key=key, limit=limits.NESTED_VALUES
        )
    names = (read_name(word, key) for word in words)
    return [read_choice(key, name, choices) if choices else name for name in names]


def read_nested(key: str, raw: object, kind: Any) -> list[Any] | dict[str, Any]:
    """Plain data that suits `kind`: from a file, from a plugin's dataclasses, or typed as inline TOML."""
    if isinstance(raw, str):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            raw = tomllib.loads(f"value = {raw}")["value"]
    data = msgspec.to_builtins(raw, str_keys=True)
    if not isinstance(data, dict | list | tuple):
        raise Refusal("{key} takes a table of keys and values.", key=key)
    plain: list[Any] | dict[str, Any] = _Cleaner(key).clean(data, 0)
    if kind is not None:
        plain = schema.respell(plain, kind, (key,))
        schema.convert(plain, kind, (key,))
    return plain


class _Cleaner:
    """Copies nested data within the limits, with printable texts, and without None, which TOML lacks."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._count = 0

    def clean(self, value: object, depth: int) -> Any:
        self._count += 1
        if self._count > limits.NESTED_VALUES or depth > limits.NESTED_DEPTH:
            raise Refusal(
                "{key} is too large: the limit is {limit} values, {depth} levels deep.",
                key=self._key,
                limit=limits.NESTED_VALUES,
                depth=limits.NESTED_DEPTH,
            )
        if isinstance(value, dict):
            given = ((key, inner) for key, inner in value.items() if inner is not None)
            return {read_name(key, self._key): self.clean(inner, depth + 1) for key, inner in given}
        if isinstance(value, list | tuple):
            return [self.clean(inner, depth + 1) for inner in value]
        if isinstance(value, bool):
            return value
        return read_text(self._key, value) if isinstance(value, str) else read_number(self._key, value)
