"""Messages as data. They are put into words only when shown, in the reader's language."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from msgspec import Struct


class Who(Struct, frozen=True, array_like=True, tag="who"):
    """A creature, as it was when a message named it."""

    id: int
    name: str
    side: str
    alias: str = ""
    hidden: bool = False


class Listing(Struct, frozen=True, array_like=True, tag="list"):
    items: tuple[Arg, ...]
    separator: str = ", "


class Text(Struct, frozen=True, array_like=True, tag="text"):
    """An English template and the values of its `{fields}`. Make one with `tr`."""

    template: str
    args: dict[str, Arg] = {}

    def __str__(self) -> str:
        return fill(self.template, self.args, _english, lambda count: count == 1)


class Secret(Struct, frozen=True, array_like=True, tag="secret"):
    """A value of a message that players don't read. Make one with `secret`."""

    value: Arg
    # What players read in its place.
    instead: Arg = ""
    # With a creature here, the value is secret only from those who know that creature by an alias.
    of: Who | None = None


Arg = int | str | Text | Who | Listing | Secret
PLUGIN_NAME = "{plugin_id}"
LANGUAGES = ("en", "fr")


class Mentionable:
    """An object, such as a creature, that can be passed as a value of a message."""

    __slots__ = ()

    def _mention(self) -> Arg:
        raise NotImplementedError


def tr(template: str, /, **args: object) -> Text:
    """A message that will be translated. What users wrote goes in `args`, never in the template."""
    if not isinstance(template, str):
        raise TypeError(f"a message is a str with {{fields}}, not {template!r}")
    return Text(template, {key: freeze(value) for key, value in args.items()}) if args else Text(template)


def secret(value: object, instead: object = "", *, of: Mentionable | Who | None = None) -> Secret:
    """A value for a message, which only the GM reads. Players read `instead`.

    With `of`, the value is kept only from the players who know that creature by an alias.
    """
    who = None if of is None else freeze(of)
    if not isinstance(who, Who | None):
        raise TypeError(f"of is a creature, not {of!r}")
    return Secret(freeze(value), freeze(instead), who)


def plugin_name(plugin_id: str) -> Text:
    """A plugin as the subject of a message. The app shows its title, and `run` its id."""
    return Text(PLUGIN_NAME, {"plugin_id": plugin_id})


def freeze(value: object) -> Arg:
    """Any value, in a form that a message can hold and the journal can store."""
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, Arg):
        return value
    if isinstance(value, Mentionable):
        return value._mention()
    if isinstance(value, list | tuple):
        return Listing(tuple(freeze(item) for item in value))
    return str(value)


def mentions(arg: Arg, *, lists: bool = True) -> Iterator[Who]:
    """Every creature that a message names."""
    if isinstance(arg, Who):
        yield arg
    elif isinstance(arg, Text):
        for inner in arg.args.values():
            yield from mentions(inner, lists=lists)
    elif isinstance(arg, Secret):
        yield from mentions(arg.value, lists=lists)
    elif isinstance(arg, Listing) and lists:
        for inner in arg.items:
            yield from mentions(inner)


FIELD = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}|]*))?\}")


def fill(
    template: str, args: dict[str, Arg], word: Callable[[Arg], str], singular: Callable[[int], bool]
) -> str:
    """Fill `{name}` and `{count:one|many}`. Unlike `str.format`, this evaluates nothing and can't fail."""

    def field(match: re.Match[str]) -> str:
        value = args.get(match[1])
        if value is None:
            return match[0]
        if match[2] is None:
            return word(value)
        return match[2] if isinstance(value, int) and singular(value) else match[3]

    return FIELD.sub(field, template) if args else template


def _english(arg: Arg) -> str:
    if isinstance(arg, Who):
        return arg.name
    if isinstance(arg, Listing):
        return arg.separator.join(map(_english, arg.items))
    return _english(arg.value) if isinstance(arg, Secret) else str(arg)
