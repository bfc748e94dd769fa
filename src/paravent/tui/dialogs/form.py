"""Labelled values, edited in place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.cells import cell_len

from paravent.core.text.spelling import fold
from paravent.tui.dialogs.base import MOVES, Dialog, step
from paravent.tui.editor import Editor, Key
from paravent.tui.spans import Row, Span, clip, fit, paragraph, restyle, spread, window

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

YES_OR_NO = ("yes", "no")


@dataclass(eq=False)
class Cell:
    key: str
    label: str
    value: str = ""
    # What ← and → go through. Anything else can still be typed.
    choices: Callable[[], Sequence[str]] = tuple
    # Shown beside the value, or in its place while it is empty.
    note: str = ""
    detail: str = ""


class Grid(Dialog):
    """What forms and sheets share: a cursor over cells, and an editor on the current one."""

    def __init__(self, cockpit: Cockpit, title: str, cells: Sequence[Cell], cursor: int = 0) -> None:
        super().__init__(cockpit, title)
        self.cells = cells
        self._top = 0
        self.go_to(cursor)

    @property
    def cell(self) -> Cell:
        return self.cells[self.cursor]

    def go_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.cells) - 1))
        self.editor = Editor(self._shown(self.cell, self.cell.value), selected=True)

    def _shown(self, cell: Cell, value: str) -> str:
        is_flag = value in YES_OR_NO and tuple(cell.choices()) == YES_OR_NO
        words = self.cockpit.words
        return (words("yes") if value == "yes" else words("no")) if is_flag else value

    def typed(self) -> str:
        """The current cell's value as it is being edited."""
        text = self.editor.text.strip()
        return next((c for c in self.cell.choices() if fold(self._shown(self.cell, c)) == fold(text)), text)

    def edit(self, key: Key) -> bool:
        choices = list(self.cell.choices())
        cycles = key.name in ("left", "right") or (key.name == "space" and tuple(choices) == YES_OR_NO)
        if not (choices and cycles and (self.editor.selected or not self.editor.text)):
            return self.editor.press(key)
        value, forward = self.typed(), key.name != "left"
        index = choices.index(value) + (1 if forward else -1) if value in choices else -(not forward)
        self.editor = Editor(self._shown(self.cell, choices[index % len(choices)]), selected=True)
        return True

    def keys(self) -> Sequence[tuple[str, str]]:
        words = self.cockpit.words
        cycle = [("right", words("Next choice"))] if self.cell.choices() else []
        return [*([("down", words("Next line"))] if len(self.cells) > 1 else []), *cycle, *super().keys()]

    def grid(self, width: int, height: int) -> list[Row]:
        self._top = window(len(self.cells), height, self.cursor, self._top)
        shown = self.cells[self._top : self._top + height]
        self.extent = (self._top, len(shown), len(self.cells))
        column = min(width // 2, max(cell_len(cell.label) for cell in self.cells))
        rows = [self.row(cell, column, width) for cell in shown]
        return [restyle(spread(row, (), width), click=f"row:{i}") for i, row in enumerate(rows, self._top)]

    def row(self, cell: Cell, column: int, width: int) -> Row:
        here = cell is self.cell
        label = (
            Span("▸ " if here else "  ", "key"),
            Span(fit(cell.label, column) + "  ", "key" if here else ""),
        )
        if here:
            value = self.editor.draw(width - column - 6)
            value = (Span("‹", "key"), *value, Span("›", "key")) if cell.choices() else value
        else:
            value = (Span(self._shown(cell, cell.value), "bold"),)
        return clip((*label, *value, Span(f"{'  ' * (here or bool(cell.value))}{cell.note}", "muted")), width)


class Form(Grid):
    width = 70

    def __init__(
        self,
        cockpit: Cockpit,
        title: str,
        cells: Sequence[Cell],
        submit: Callable[[dict[str, str]], str | None],
        *,
        intro: str = "",
        cursor: int = 0,
        preview: Callable[[dict[str, str]], str] | None = None,
    ) -> None:
        """`submit` returns an error, which keeps the form open, or nothing."""
        super().__init__(cockpit, title, cells, cursor)
        self._submit, self._intro, self._preview = submit, intro, preview

    def values(self) -> dict[str, str]:
        return {cell.key: cell.value for cell in self.cells}

    def keys(self) -> Sequence[tuple[str, str]]:
        return [("enter", self.cockpit.words("Do it")), *super().keys()]

    def body(self, width: int, height: int) -> list[Row]:
        head = paragraph(self._intro, width, "muted") if self._intro else []
        blank: list[Row] = [()]
        room = max((len(paragraph(cell.detail, width)) for cell in self.cells if cell.detail), default=0)
        foot = (paragraph(self.cell.detail, width, "muted") + blank * room)[:room]
        if any(cell.choices() for cell in self.cells):
            choices = [self._shown(self.cell, choice) for choice in self.cell.choices()[:width]]
            foot.append(clip([Span(f"← → {' · '.join(choices)}" if choices else "", "accent")], width))
        if self._preview:
            foot.append(clip([Span(f"› {self._preview(self.values())}", "muted")], width))
        foot = blank + foot if foot else foot
        return [*head, *self.grid(width, max(1, height - len(head) - len(foot))), *foot]

    def press(self, key: Key) -> None:
        if key.name in MOVES:
            self.go_to(step(self.cursor, key, len(self.cells)))
        elif key.name == "enter":
            self.error = self._submit(self.values()) or ""
            if not self.error:
                self.close()
        elif self.edit(key):
            self.cell.value = self.typed()
        else:
            super().press(key)

    def click(self, index: int) -> None:
        if index == self.cursor and self.cell.choices():
            self.press(Key("right"))
        else:
            self.go_to(index)
