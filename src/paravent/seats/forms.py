"""The form of any command, made from its usage line. The app and the players' page both draw these fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from paravent.core.language.french import command_text
from paravent.core.model.fields import Field
from paravent.core.model.state import Stat
from paravent.core.rules.grammar import argument_name
from paravent.core.rules.ruleset import Verb
from paravent.core.runtime.creature import Creature, as_value
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import quote
from paravent.seats.menus import subject_of
from paravent.seats.session import Session
from paravent.seats.translator import Translator
from paravent.seats.views.completion import Suggestions, field_choices

YES_OR_NO = ("yes", "no")

# By the name of the argument. A plugin's other arguments go by their own, which its catalog may translate.
_LABELS = {
    "who": tr("Who"),
    "target": tr("Target"),
    "leader": tr("Leader"),
    "other": tr("Other creature"),
    "name": tr("Name"),
    "amount": tr("Amount"),
    "n": tr("Number"),
    "count": tr("How many"),
    "item": tr("Item"),
    "stat": tr("Stat"),
    "dice": tr("Dice"),
    "text": tr("Text"),
    "effect": tr("Effect"),
    "scene": tr("Scene"),
    "page": tr("Page"),
    "hide": tr("Take back"),
    "entry": tr("Name"),
    "encounter": tr("Encounter"),
    "rule": tr("House rule"),
    "command": tr("Command"),
    "side": tr("Side"),
    "from_": tr("Bestiary entry"),
    "hidden": tr("Hidden"),
    "armour": tr("Armour counts"),
    "rounds": tr("Rounds"),
    "for_": tr("Lasts"),
    "time": tr("Length of time"),
    "size": tr("Segments"),
    "tick": tr("Segments to fill"),
    "until": tr("Until"),
    "mod": tr("Modifier"),
    "xp": tr("Experience"),
    "secret": tr("Secret"),
    "range": tr("Range (m)"),
    "advantage": tr("Advantage"),
    "disadvantage": tr("Disadvantage"),
    "help": tr("To help"),
    "like": tr("Copy of"),
    "forget": tr("Forget"),
    "save": tr("Save"),
    "title": tr("Title"),
    "columns": tr("Columns"),
    "real_dice": tr("Real dice"),
    "player_dice": tr("Players give their dice"),
    "action": tr("Action"),
    "type": tr("Damage type"),
    "heal": tr("Heals"),
    "source": tr("Source"),
    "table": tr("Random table"),
    "notes": tr("GM's notes"),
    "money": tr("Money"),
    "price": tr("Price"),
    "reveal": tr("Show to the players"),
    "clear": tr("Clear away"),
    "choice": tr("Choice"),
}
_EFFECT_LABELS = {"hurt": tr("Damage a turn"), "heal": tr("Healing a turn")}
_KEYWORDS = {
    "by": tr("By"),
    "with": tr("With"),
    "without": tr("Without"),
    "from": tr("From"),
    "after": tr("After"),
    "to": tr("To"),
    "on": tr("On"),
}


@dataclass(eq=False)
class FormField:
    key: str
    label: str
    value: str = ""
    # The values to offer. Any other can still be typed.
    choices: Callable[[], Sequence[str]] = tuple
    # Shown in place of an empty value.
    placeholder: str = ""
    # Shown while the field is being filled in.
    help: str = ""


class UsageField(NamedTuple):
    """One part or option of a usage line, as a form asks for it."""

    # The name of the command's argument.
    key: str
    label: Text
    # Its placeholder, such as `WHO` or `yes|no`. A flag has none.
    hole: str
    # What the line has just before the value, such as `with ` or `rounds=`. For a flag, it is the keyword.
    prefix: str
    is_optional: bool
    is_option: bool = False
    names_creature: bool = False


def usage_fields(verb: Verb) -> list[UsageField]:
    def label_of(key: str) -> Text:
        own = _EFFECT_LABELS.get(key) if verb.command.name == "effect" else None
        return own or _LABELS.get(key) or tr(key.strip("_").replace("_", " ").capitalize())

    fields = []
    for part in verb.grammar.parts:
        label = _KEYWORDS.get(part.keyword) or label_of(part.argument)
        if "|" in part.hole:
            label = tr("{name}", name=part.hole.replace("|", " / "))
        prefix = f"{part.keyword} " if part.keyword and part.hole else part.keyword
        prefix += "x" if part.hole == "xN" else ""
        fields.append(
            UsageField(part.argument, label, part.hole, prefix, part.optional, False, part.names_creature)
        )
    for option, hole in verb.grammar.options.items():
        key = argument_name(option)
        fields.append(UsageField(key, label_of(key), hole, f"{option}=", is_optional=True, is_option=True))
    return fields


def stat_field(stat: Field, translate: Translator, value: Stat | None = None) -> FormField:
    """The field for a stat, a number of an item, or an option of a rule."""
    return FormField(stat.key, translate(stat.label), spell(value), partial(field_choices, stat))


def flag_field(key: str, label: str, *, is_on: bool = False, help: str = "") -> FormField:
    return FormField(key, label, spell(is_on), lambda: YES_OR_NO, help=help)


def spell(value: Stat | None) -> str:
    """A value as it is typed. A table is too long for that."""
    if isinstance(value, list | dict):
        return str(as_value(value) or "")
    return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


class CommandForm:
    def __init__(
        self, session: Session, name: str, given: Mapping[str, str], placeholders: Mapping[str, str]
    ) -> None:
        """`given` and `placeholders` go by argument or by stat. The picked creature fills its own field."""
        self._session = session
        self._verb = verb = session.table.rules.verbs[name]
        self._suggestions = Suggestions(session.tx, verb)
        self.title, _, self.intro = session.translate(verb.command.summary).partition(". ")
        self.title = self.title.rstrip(".")
        if session.picker.creature and (part := subject_of(verb)):
            given = {part.argument: session.picker.creature.name, **given}
        self._usage = [(usage, self._field(usage)) for usage in usage_fields(verb)]
        stats = filter(self._suits, self._suggestions.fields(given.get("rule", "")))
        self._pairs = {stat.key: self._stat_field(stat) for stat in stats}
        self.fields = [*(field for _, field in self._usage), *self._pairs.values()]
        if verb.command.makes:
            self.fields.sort(key=lambda field: field.key in ("side", "alias", "notes"))
        for field in self.fields:
            field.value = given.get(field.key, "")
            field.placeholder = placeholders.get(field.key, field.placeholder)

    def _suits(self, stat: Field) -> bool:
        grammar, makes = self._verb.grammar, self._verb.command.makes
        is_for_others = makes is not None and stat.only not in (None, makes)
        return not is_for_others and stat.key not in {*grammar.options, *(p.argument for p in grammar.parts)}

    def _field(self, usage: UsageField) -> FormField:
        def choices() -> Sequence[str]:
            is_flag = usage.hole in ("", "yes|no")
            return YES_OR_NO if is_flag else self._suggestions.values(usage.hole, self._owner())

        return FormField(usage.key, self._session.translate(usage.label), choices=choices)

    def _stat_field(self, stat: Field) -> FormField:
        field, default = (
            stat_field(stat, self._session.translate),
            "" if stat.kind == "flag" else spell(stat.default),
        )
        field.placeholder = "±" if "modifiers" in self._verb.grammar.pairs else default
        return field

    def _owner(self) -> Creature | None:
        """The creature whose items and effects are offered."""
        with suppress(Refusal):
            for _, field in self._usage:
                if field.key == "who" and field.value:
                    return self._suggestions.directory.creature(field.value)
        return None

    def line(self) -> str:
        given = [(usage, f.value) for usage, f in self._usage if f.value and (usage.hole or f.value == "yes")]
        words = [usage.prefix + self._word(usage, value) for usage, value in given]
        pairs = (f"{key}={quote(field.value)}" for key, field in self._pairs.items() if field.value)
        return " ".join([self._verb.command.name, *words, *pairs])

    def shown_line(self) -> str:
        """In the reader's language."""
        return self._session.render(command_text(self._session.table.rules, self.line()))

    def _word(self, usage: UsageField, value: str) -> str:
        if usage.is_option:
            return quote(value)
        if usage.hole in ("", "TEXT"):
            return value if usage.hole else ""
        if usage.hole == "xN":
            return value.lstrip("x")
        is_list = usage.hole.endswith("…") and value not in self._suggestions.values(usage.hole)
        return ",".join(quote(name.strip()) for name in value.split(",")) if is_list else quote(value)

    def missing(self) -> FormField | None:
        """The first field that the command needs, and that is empty."""
        return next((field for usage, field in self._usage if not (usage.is_optional or field.value)), None)

    def submit(self) -> str:
        """Send the command. Returns what is missing or refused, or an empty string."""
        if field := self.missing():
            return self._session.translate("Fill in: {label}", label=field.label)
        return self._session.run(self.line())
