"""A form for any command, made from its usage line. It shows the command that it will send."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from paravent.core.model.fields import Field
from paravent.core.model.state import Value
from paravent.core.rules.grammar import Part, argument_name
from paravent.core.rules.ruleset import Verb
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import quote
from paravent.seats.views.completion import Suggestions, field_choices
from paravent.tui.actions import desk_of
from paravent.tui.dialogs.form import YES_OR_NO, Cell, Form

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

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
}
_KEYWORDS = {
    "by": tr("By"),
    "with": tr("With"),
    "without": tr("Without"),
    "from": tr("From"),
    "after": tr("After"),
}
_MONSTER_VERBS = ("add", "bestiary")


def spell(value: Value | None) -> str:
    """A value as it is typed."""
    return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def open_command(
    cockpit: Cockpit,
    name: str,
    given: Mapping[str, str] | None = None,
    *,
    notes: Mapping[str, str] | None = None,
    only: Sequence[str] | None = None,
    then: Callable[[], object] = lambda: None,
) -> None:
    """Send a command at once if it takes nothing, or else open its form.

    `given` fills in cells, by argument or stat. With `only`, just those cells show, and the rest is fixed.
    """
    desk = desk_of(cockpit)
    builder = _Builder(cockpit, desk.session.table.rules.verbs[name], dict(given or {}), notes or {})
    cells = [cell for cell in builder.cells if only is None or cell.key in only]
    if not cells:
        desk.send(builder.line({}))
        return

    def submit(values: dict[str, str]) -> str:
        if missing := next((cell for cell in builder.required if not cell.value), None):
            return cockpit.words("Fill in: {label}", label=missing.label)
        refusal = desk.run(builder.line(values))
        if not refusal:
            then()
        return refusal

    start = next((index for index, cell in enumerate(cells) if not cell.value), 0)
    title, _, intro = cockpit.words(builder.verb.command.summary).partition(". ")
    cockpit.open(
        Form(cockpit, title.rstrip("."), cells, submit, intro=intro, cursor=start, preview=builder.line)
    )


def open_end(cockpit: Cockpit) -> None:
    open_command(cockpit, "end", notes={"xp": cockpit.words("empty: what the rules give")})


class _Builder:
    def __init__(self, cockpit: Cockpit, verb: Verb, given: dict[str, str], notes: Mapping[str, str]) -> None:
        desk = desk_of(cockpit)
        self.verb = verb
        self._session = desk.session
        self._vocabulary = Suggestions(desk.session.tx, verb)
        grammar = verb.grammar
        if desk.picker.row and (part := subject_of(verb)):
            given.setdefault(part.argument, desk.picker.row.name)
        self._parts = {part: self._part_cell(part) for part in grammar.parts}
        self._options = {key: self._cell(argument_name(key), hole) for key, hole in grammar.options.items()}
        fields = [field for field in self._vocabulary.fields(given.get("rule", "")) if self._suits(field)]
        self._pairs = {field.key: self._field_cell(field) for field in fields}
        self.required = [cell for part, cell in self._parts.items() if not part.optional]
        self.cells = [*self._parts.values(), *self._options.values(), *self._pairs.values()]
        if verb.command.name in ("hero", "add"):
            self.cells.sort(key=lambda cell: cell.key in ("side", "alias", "notes"))
        for cell in self.cells:
            cell.value, cell.note = given.get(cell.key, ""), notes.get(cell.key, cell.note)

    def _suits(self, field: Field) -> bool:
        name, grammar = self.verb.command.name, self.verb.grammar
        others = "heroes" if name in _MONSTER_VERBS else "monsters" if name in ("hero", "create") else ""
        return field.only != others and field.key not in {
            *grammar.options,
            *(p.argument for p in grammar.parts),
        }

    def _cell(self, key: str, hole: str, label: Text | None = None) -> Cell:
        def choices() -> Sequence[str]:
            return YES_OR_NO if hole in ("", "yes|no") else self._vocabulary.values(hole, self._owner())

        text = label or _LABELS.get(key) or tr(key.strip("_").replace("_", " ").capitalize())
        return Cell(key, self._session.words(text), choices=choices)

    def _part_cell(self, part: Part) -> Cell:
        label = (
            tr("{name}", name=part.hole.replace("|", " / "))
            if "|" in part.hole
            else _KEYWORDS.get(part.keyword)
        )
        return self._cell(part.argument, part.hole, label)

    def _field_cell(self, field: Field) -> Cell:
        shifts = "modifiers" in self.verb.grammar.pairs
        note = "±" if shifts else "" if field.kind == "flag" else spell(field.default)
        return Cell(
            field.key, self._session.words(field.label), choices=lambda: field_choices(field), note=note
        )

    def _owner(self) -> Creature | None:
        with suppress(Refusal):
            for cell in self._parts.values():
                if cell.key == "who" and cell.value:
                    return self._vocabulary.directory.creature(cell.value)
        return None

    def line(self, values: dict[str, str]) -> str:
        words = [self.verb.command.name]
        for part, cell in self._parts.items():
            if cell.value and (part.hole or cell.value == "yes"):
                words += filter(None, [part.keyword, self._word(part, cell.value)])
        pairs = self._options | self._pairs
        return " ".join(
            [*words, *(f"{key}={quote(cell.value)}" for key, cell in pairs.items() if cell.value)]
        )

    def _word(self, part: Part, value: str) -> str:
        if part.hole in ("", "TEXT"):
            return value if part.hole else ""
        if part.hole == "xN":
            return f"x{value.lstrip('x')}"
        is_list = part.hole.endswith("…") and value not in self._vocabulary.values(part.hole)
        return ",".join(quote(name.strip()) for name in value.split(",")) if is_list else quote(value)


def subject_of(verb: Verb) -> Part | None:
    """The part of a command that the picked creature fills."""
    parts = [part for part in verb.grammar.parts if part.names_creature and part.keyword != "without"]
    return parts[0] if parts else None
