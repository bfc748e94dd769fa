"""A form for any command, made from its usage line, and the command that its values spell."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from paravent.core.language.french import command_text
from paravent.core.model.fields import Field
from paravent.core.model.state import Stat
from paravent.core.rules.grammar import Part, argument_name
from paravent.core.runtime.creature import Creature, as_value
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import quote
from paravent.seats.menus import subject_of
from paravent.seats.session import Session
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
    "entry": tr("Name"),
    "encounter": tr("Encounter"),
    "rule": tr("House rule"),
    "command": tr("Command"),
    "side": tr("Side"),
    "from_": tr("Bestiary entry"),
    "hidden": tr("Hidden"),
    "armour": tr("Armour counts"),
    "rounds": tr("Rounds"),
    "until": tr("Until"),
    "mod": tr("Modifier"),
    "xp": tr("Experience"),
    "secret": tr("Secret"),
    "range": tr("Range (m)"),
    "advantage": tr("Advantage"),
    "disadvantage": tr("Disadvantage"),
    "trait": tr("Trait"),
    "help": tr("To help"),
    "spell": tr("Spell"),
    "duration": tr("Duration"),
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


def label_of(argument: str) -> Text:
    return _LABELS.get(argument) or tr(argument.strip("_").replace("_", " ").capitalize())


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
        self._parts = {part: self._part_field(part) for part in verb.grammar.parts}
        self._options = {key: self._field(argument_name(key), h) for key, h in verb.grammar.options.items()}
        stats = filter(self._suits, self._suggestions.fields(given.get("rule", "")))
        self._pairs = {stat.key: self._stat_field(stat) for stat in stats}
        self.fields = [*self._parts.values(), *self._options.values(), *self._pairs.values()]
        if verb.command.makes:
            self.fields.sort(key=lambda field: field.key in ("side", "alias", "notes"))
        for field in self.fields:
            field.value = given.get(field.key, "")
            field.placeholder = placeholders.get(field.key, field.placeholder)

    def _suits(self, stat: Field) -> bool:
        grammar, makes = self._verb.grammar, self._verb.command.makes
        is_for_others = makes is not None and stat.only not in (None, makes)
        return not is_for_others and stat.key not in {*grammar.options, *(p.argument for p in grammar.parts)}

    def _field(self, key: str, hole: str, label: Text | None = None) -> FormField:
        def choices() -> Sequence[str]:
            return YES_OR_NO if hole in ("", "yes|no") else self._suggestions.values(hole, self._owner())

        label = label or (_EFFECT_LABELS.get(key) if self._verb.command.name == "effect" else None)
        return FormField(key, self._session.translate(label or label_of(key)), choices=choices)

    def _part_field(self, part: Part) -> FormField:
        label = _KEYWORDS.get(part.keyword)
        if "|" in part.hole:
            label = tr("{name}", name=part.hole.replace("|", " / "))
        return self._field(part.argument, part.hole, label)

    def _stat_field(self, stat: Field) -> FormField:
        default = "" if stat.kind == "flag" else spell(stat.default)
        placeholder = "±" if "modifiers" in self._verb.grammar.pairs else default
        label = self._session.translate(stat.label)
        return FormField(stat.key, label, choices=lambda: field_choices(stat), placeholder=placeholder)

    def _owner(self) -> Creature | None:
        """The creature whose items and effects are offered."""
        with suppress(Refusal):
            for field in self._parts.values():
                if field.key == "who" and field.value:
                    return self._suggestions.directory.creature(field.value)
        return None

    def line(self) -> str:
        words = [self._verb.command.name]
        for part, field in self._parts.items():
            if field.value and (part.hole or field.value == "yes"):
                words += filter(None, [part.keyword, self._word(part, field.value)])
        pairs = self._options | self._pairs
        return " ".join([*words, *(f"{key}={quote(f.value)}" for key, f in pairs.items() if f.value)])

    def shown_line(self) -> str:
        """In the reader's language."""
        return self._session.render(command_text(self._session.table.rules, self.line()))

    def _word(self, part: Part, value: str) -> str:
        if part.hole in ("", "TEXT"):
            return value if part.hole else ""
        if part.hole == "xN":
            return f"x{value.lstrip('x')}"
        is_list = part.hole.endswith("…") and value not in self._suggestions.values(part.hole)
        return ",".join(quote(name.strip()) for name in value.split(",")) if is_list else quote(value)

    def submit(self) -> str:
        """Send the command. Returns what is missing or refused, or an empty string."""
        for part, field in self._parts.items():
            if not part.optional and not field.value:
                return self._session.translate("Fill in: {label}", label=field.label)
        return self._session.run(self.line())
