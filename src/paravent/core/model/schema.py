"""Checking a plugin's data against its schema, with aliases for keys and errors that name the key."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import msgspec

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key, hint, quote

Path = tuple[str | int, ...]

_KINDS = {int: tr("a whole number"), float: tr("a number"), str: tr("a text"), bool: tr("true or false")}


class BadData(Refusal):
    """`path` leads to the key that is wrong."""

    def __init__(self, problem: Text, path: Path) -> None:
        super().__init__(problem)
        self.path = path


class SchemaKey(NamedTuple):
    name: str
    kind: Any
    is_required: bool


@cache
def keys_of(kind: Any) -> dict[str, SchemaKey]:
    """The keys of a dataclass by all their folded names, `metadata={"aliases": […]}` among them."""
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        return {}
    kinds, keys = get_type_hints(kind, include_extras=True), dict[str, SchemaKey]()
    for field in dataclasses.fields(kind):
        is_required = field.default is field.default_factory is dataclasses.MISSING
        key = keys[fold_key(field.name)] = SchemaKey(field.name, kinds[field.name], is_required)
        for alias in field.metadata.get("aliases", ()):
            keys.setdefault(fold_key(alias), key)
    return keys


def _options(kind: Any) -> list[Any]:
    """The members of a union, except None, which TOML doesn't have."""
    if get_origin(kind) is Annotated:
        return _options(get_args(kind)[0])
    options = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
    return [option for option in options if option is not NoneType]


def _is_a(kind: Any, *bases: type) -> bool:
    origin = get_origin(kind) or kind
    return (
        isinstance(origin, type) and any(issubclass(base, origin) for base in bases) and origin is not object
    )


def _is_table(kind: Any) -> bool:
    return bool(keys_of(kind)) or _is_a(kind, dict)


def _is_list(kind: Any) -> bool:
    return _is_a(kind, list, tuple, set, frozenset)


def _length(kind: Any) -> int | None:
    return len(get_args(kind)) if get_origin(kind) is tuple and ... not in get_args(kind) else None


def _shape(value: object, kind: Any) -> Any:
    """The table or list type, among the members of `kind`, that fits a value."""
    fits = _is_table if isinstance(value, Mapping) else _is_list
    return next(filter(fits, _options(kind)), None) if isinstance(value, Mapping | list | tuple) else None


def _inner(shape: Any, key: str | int) -> Any:
    if keys := keys_of(shape):
        return keys[fold_key(str(key))].kind if fold_key(str(key)) in keys else Any
    kinds = get_args(shape) or (Any,)
    if isinstance(key, str):
        return kinds[-1]
    return kinds[0] if _length(shape) is None else kinds[key] if key < len(kinds) else Any


def _parts(value: Any) -> list[tuple[Any, Any]]:
    return list(value.items() if isinstance(value, Mapping) else enumerate(value))


def dotted(path: Path) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{quote(part[:80])}" for part in path)
    return "".join(parts).removeprefix(".")


def unknown_keys(value: object, kind: Any, path: Path = ()) -> Iterator[tuple[Path, list[str]]]:
    """The keys that a schema would skip, each with the keys that it accepts at that place."""
    if shape := _shape(value, kind):
        keys = keys_of(shape)
        for key, inner in _parts(value):
            if keys and fold_key(key) not in keys:
                yield (*path, key), list(keys)
            yield from unknown_keys(inner, _inner(shape, key), (*path, key))


def respell(value: Any, kind: Any, path: Path = ()) -> Any:
    """The value with its keys as the schema spells them."""
    if (shape := _shape(value, kind)) is None:
        return value
    parts = {key: respell(inner, _inner(shape, key), (*path, key)) for key, inner in _parts(value)}
    if not isinstance(value, Mapping):
        return list(parts.values())
    keys, written = keys_of(shape), dict[str, str]()
    for key in parts:
        name = keys[fold_key(key)].name if fold_key(key) in keys else key
        if (first := written.setdefault(name, key)) != key:
            problem = tr(
                "{first} and {second} are the same key. Keep one.", first=dotted((*path, first)), second=key
            )
            raise BadData(problem, (*path, key))
    return {name: parts[key] for name, key in written.items()}


@contextmanager
def at(*path: str) -> Iterator[None]:
    """Turn a refusal raised in the block into `BadData` about this path."""
    try:
        yield
    except Refusal as refusal:
        raise BadData(tr("{name}: {problem}", name=dotted(path), problem=refusal.text), path) from refusal


def convert(value: object, kind: Any, path: Path = ()) -> Any:
    """Raises `BadData` about the innermost key that is wrong."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        if shape := _shape(value, kind):
            for key, inner in _parts(value):
                convert(inner, _inner(shape, key), (*path, key))
        raise BadData(_problem(value, kind, dotted(path), error), path) from error


def _problem(value: Any, kind: Any, place: str, error: Exception) -> Text:
    shape, shown = _shape(value, kind), str(value)[:40]
    for key in keys_of(shape).values():
        if key.is_required and key.name not in value:
            return tr(
                "{key} is missing. Add it: it takes {kind}.",
                key=f"{place}.{key.name}".removeprefix("."),
                kind=_described(key.kind),
            )
    if (length := _length(shape)) is not None and length != len(value):
        return tr("{key} takes a list of {n} values, not {found}.", key=place, n=length, found=len(value))
    if choices := [str(c) for one in _options(kind) if get_origin(one) is Literal for c in get_args(one)]:
        return tr('{key} can\'t be "{value}". {hint}', key=place, value=shown, hint=hint(shown, choices))
    if shape is None and get_origin(kind) is not Annotated:
        return tr('{key} takes {kind}, not "{value}".', key=place, kind=_described(kind), value=shown)
    # A check of the plugin's own, in its own words.
    detail = str(error).replace("$.", "")
    return tr("{name}: {problem}", name=place or "data", problem=detail)


def _described(kind: Any) -> Text | str:
    wanted: Text | str = ""
    for option in _options(kind):
        if _is_table(option):
            one = tr("a table, as in { key = value }")
        elif _is_list(option):
            one = tr("a list, as in [a, b]")
        elif get_origin(option) is Literal:
            one = tr("one of {names}", names=get_args(option))
        else:
            one = _KINDS.get(option) or tr("a value of type {name}", name=getattr(option, "__name__", option))
        wanted = tr("{first} or {second}", first=wanted, second=one) if wanted else one
    return wanted
