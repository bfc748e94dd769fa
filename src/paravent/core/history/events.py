"""What happened, as data: the lines of the log, and the dice and changes behind them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from paravent.core.rules.plugin import Plugin
from paravent.core.text.messages import Arg, Mentionable, Text, Who, freeze, mentions

Style = Literal["", "heading", "turn", "note", "roll", "undone"]
# No seat is on this side: of a sentence about it, all but the GM read the public wording.
NO_SIDE = ""


class Sentence(Struct, frozen=True, array_like=True):
    text: Text
    # The sides whose numbers it holds. A reader who isn't on all of them gets `public`, or nothing.
    sides: tuple[str, ...] = ()
    public: str = ""
    secret: bool = False


class Line(Struct, frozen=True, omit_defaults=True):
    sentences: tuple[Sentence, ...]
    scene: str
    style: Style = ""
    # The house rules that changed it.
    rules: tuple[str, ...] = ()
    # The heroes who were there to see it. None is all of them.
    seen_by: tuple[int, ...] | None = None


class Change(Struct, frozen=True, array_like=True):
    """A plugin changed a value."""

    plugin: str
    hook: str
    about: tuple[Arg, ...]
    before: Arg
    after: Arg


def sentence(text: Text, about: Iterable[Who] | None, public: str | bool, secret: bool) -> Sentence:
    """A sentence that holds anything but names is kept from other sides, unless it says otherwise."""
    if not isinstance(public, str | bool):
        raise TypeError(f"public is a message or a bool, not {public!r}")
    secret = bool(secret)
    if public is True or (about is None and all(isinstance(arg, Who) for arg in text.args.values())):
        return Sentence(text, secret=secret)
    sides = {who.side for who in (mentions(text) if about is None else about)}
    return Sentence(text, tuple(sorted(sides)), public or "", secret)


class Log:
    """Collects the lines of one command."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.changes: list[Change] = []
        self.sentences: list[Sentence] = []
        self.scene = ""
        self.seen_by: tuple[int, ...] | None = None
        self._rules: dict[str, None] = {}

    def credit(self, plugin: Plugin | None) -> None:
        if plugin is not None and plugin.is_house_rule:
            self._rules[plugin.id] = None

    def withdraw_credit(self) -> tuple[str, ...]:
        """The rules credited so far, to be restored for a later line."""
        rules, self._rules = tuple(self._rules), {}
        return rules

    def restore_credit(self, rules: Iterable[str]) -> None:
        self._rules |= dict.fromkeys(rules)

    def changed(
        self, plugin: Plugin, hook: str, args: tuple[object, ...], before: object, after: object
    ) -> None:
        self.credit(plugin)
        about = tuple(freeze(arg) for arg in args if isinstance(arg, Mentionable | str))
        change = Change(plugin.id, hook, about, freeze(before), freeze(after))
        if change not in self.changes[-20:]:
            self.changes.append(change)

    def close(self, style: Style = "") -> None:
        """End the line that is being written, if there is one."""
        if self.sentences:
            self.lines.append(
                Line(tuple(self.sentences), self.scene, style, tuple(self._rules), self.seen_by)
            )
            self.sentences = []
            self._rules = {}
