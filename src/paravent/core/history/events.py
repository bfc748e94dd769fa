"""What happened, as data: the lines of the log, and the dice and changes behind them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from paravent.core.model.audience import Audience
from paravent.core.rules.plugin import Plugin
from paravent.core.text.messages import Arg, Mentionable, Text, Who, freeze, mentions

Style = Literal["", "heading", "turn", "note", "roll", "undone"]
# No seat is on this side, so only the GM reads a sentence about it. The others get its public wording.
NO_SIDE = ""
# Add this to the values of a sentence whose words only name its amount, such as "Damage {sum}". The app's log
# leaves that sentence out where a column already gives the amount.
JUST_AMOUNT: dict[str, Any] = {"just_amount": 1}


class Sentence(Struct, frozen=True, array_like=True):
    text: Text
    # The sides whose numbers it holds. A reader who isn't on all of them gets `public`, or nothing.
    sides: tuple[str, ...] = ()
    public: str = ""
    secret: bool = False


class LifeChange(Struct, frozen=True, array_like=True):
    """How much life a creature gained (or lost, below 0) in one line, and where that left it."""

    amount: int
    life: int
    max_life: int
    # A key of `HEALTH`.
    health: str
    # The index of the sentence that gives the new life.
    sentence: int
    # The system's word for the state that it is in, if any.
    state: str = ""


class LoggedAction(Struct, frozen=True, omit_defaults=True):
    """The main thing that a line reports: an attack, a wound or healing."""

    # "hit" is an attack that succeeds, "damage" is any other damage, and "life" any other loss or gain.
    kind: Literal["miss", "parried", "hit", "damage", "life"]
    target: Who
    actor: Who | None = None
    change: LifeChange | None = None
    # For "parried", the indexes of the sentences that describe the defence.
    defence: tuple[int, ...] = ()

    @property
    def is_attack(self) -> bool:
        """If so, the line's first sentence says who attacks whom."""
        return self.kind in ("miss", "parried", "hit")


class Line(Struct, frozen=True, omit_defaults=True):
    sentences: tuple[Sentence, ...]
    scene: str
    style: Style = ""
    # The house rules that changed it.
    rules: tuple[str, ...] = ()
    # Who witnessed it. Only the GM reads a line that has no audience.
    audience: Audience | None = None
    action: LoggedAction | None = None
    # What someone says. A whisper is secret, but for the heroes whose players hear it. Talk that is tied to
    # no place has "" for its scene.
    is_talk: bool = False
    heard_by: tuple[int, ...] = ()


class Change(Struct, frozen=True, array_like=True):
    """A plugin changed a value."""

    plugin: str
    hook: str
    about: tuple[Arg, ...]
    before: Arg
    after: Arg
    # The feature, the condition or the item behind the change, or the system's own reason for it.
    rule: Arg = ""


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
        self.audience = Audience()
        # What the line that is being written reports, and who spent their action in it.
        self.action: LoggedAction | None = None
        self.actor: Who | None = None
        self._rules: dict[str, None] = {}
        # True inside `keeping_secret`.
        self.is_secret = False

    @contextmanager
    def keeping_secret(self) -> Iterator[None]:
        """Only the GM reads the sentences that are written in this block."""
        outer, self.is_secret = self.is_secret, True
        try:
            yield
        finally:
            self.is_secret = outer

    def credit(self, plugin: Plugin | None) -> None:
        """If the plugin is a house rule, list it among those that changed the current line."""
        if plugin is not None and plugin.is_house_rule:
            self._rules[plugin.id] = None

    def withdraw_credit(self) -> tuple[str, ...]:
        """Take the rules credited so far off this line, to pass them to `restore_credit` later."""
        rules, self._rules = tuple(self._rules), {}
        return rules

    def restore_credit(self, rules: Iterable[str]) -> None:
        self._rules |= dict.fromkeys(rules)

    def changed(
        self,
        plugin: Plugin,
        hook: str,
        args: tuple[object, ...],
        before: object,
        after: object,
        rule: Arg = "",
    ) -> None:
        if plugin.logs_own_changes:
            return
        self.credit(plugin)
        about = tuple(freeze(arg) for arg in args if isinstance(arg, Mentionable | str))
        change = Change(plugin.id, hook, about, freeze(before), freeze(after), rule)
        if change not in self.changes[-20:]:
            self.changes.append(change)

    def record_damage(self, target: Who, attacker: Who | None) -> None:
        """Damage is what a line reports, even after a failed attack, unless it already reports a wound."""
        action = self.action
        if action is None or not (
            (action.kind in ("hit", "damage") and action.change)
            or (action.kind == "hit" and action.target.id == target.id)
        ):
            self.action = LoggedAction("damage", target, attacker)

    def record_life_change(self, target: Who) -> None:
        """Any other loss or gain of life is reported only by a line that has nothing else to report."""
        self.action = self.action or LoggedAction("life", target, self.actor)

    def record_new_life(
        self, who: Who, amount: int, life: int, max_life: int, health: str, state: str
    ) -> None:
        """Call it right after the sentence that gives a creature's new life."""
        if self.action is not None and self.action.target.id == who.id:
            total = amount + (self.action.change.amount if self.action.change else 0)
            change = LifeChange(total, life, max_life, health, len(self.sentences) - 1, state)
            self.action = replace(self.action, change=change)

    def record_new_state(self, who: Who, health: str, state: str) -> None:
        """The rules have changed a creature's state since its new life was given."""
        if self.action is not None and self.action.target.id == who.id and self.action.change:
            self.action = replace(self.action, change=replace(self.action.change, health=health, state=state))

    def close(self, style: Style = "") -> None:
        """End the line that is being written, if there is one."""
        if self.sentences:
            self.lines.append(
                Line(tuple(self.sentences), self.scene, style, tuple(self._rules), self.audience, self.action)
            )
            self.sentences = []
            self.action = self.actor = None
            self._rules = {}
