"""A list to choose from. Typing narrows it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rich.cells import cell_len

from paravent.core.text.spelling import fold
from paravent.tui.dialogs.base import MOVES, Dialog, step
from paravent.tui.editor import Editor, Key
from paravent.tui.spans import Row, Span, clip, fit, highlight, paragraph, restyle, spread, window

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

_SEARCHED_FROM = 6


@dataclass(frozen=True)
class Entry:
    label: str
    run: Callable[[], object]
    note: str = ""
    # Shown at the right edge, such as its key.
    tag: str = ""
    # Shown under the list while the cursor is on it.
    detail: str = ""
    # Whether the menu stays open.
    stays: bool = False
    # What Enter does, if not what it does for the rest of the menu.
    verb: str = ""
    # Other keys, each with its label and what it does.
    keys: Mapping[str, tuple[str, Callable[[], object]]] = field(default_factory=dict)


class Menu(Dialog):
    def __init__(
        self,
        cockpit: Cockpit,
        title: str,
        entries: Callable[[], Sequence[Entry]],
        *,
        intro: str = "",
        verb: str = "",
        closable: bool = True,
    ) -> None:
        """`entries` is asked again whenever the table has changed. `verb` is what Enter does."""
        super().__init__(cockpit, title)
        self._source, self._intro, self._verb, self._closable = entries, intro, verb, closable
        self._read_at: object = self
        self._entries: Sequence[Entry] = ()
        self._search = Editor()
        self._cursor = self._top = 0

    def _all(self) -> Sequence[Entry]:
        now = self.cockpit.desk and self.cockpit.desk.session.view
        if now is not self._read_at:
            self._read_at, self._entries = now, self._source()
        return self._entries

    def _found(self) -> list[Entry]:
        """Those that hold every word typed. A label that starts with them comes first."""
        typed = fold(self._search.text)
        found = [e for e in self._all() if all(word in fold(f"{e.label} {e.note}") for word in typed.split())]
        found.sort(key=lambda e: (not fold(e.label).startswith(typed), typed not in fold(e.label)))
        self._cursor = max(0, min(self._cursor, len(found) - 1))
        return found

    def _current(self) -> Entry | None:
        found = self._found()
        return found[self._cursor] if found else None

    def keys(self) -> Sequence[tuple[str, str]]:
        entry, words = self._current(), self.cockpit.words
        others = [(key, label) for key, (label, _) in entry.keys.items()] if entry else []
        if self._closable:
            return [
                ("enter", (entry and entry.verb) or self._verb or words("Choose")),
                *others,
                *super().keys(),
            ]
        keymap = self.cockpit.keymap
        shared = [(keymap.keys[a.id][0], words(a.label)) for a in keymap.available() if keymap.keys[a.id]]
        return [("enter", self._verb), *others, *shared]

    def body(self, width: int, height: int) -> list[Row]:
        everything, found, words = self._all(), self._found(), self.cockpit.words
        head = paragraph(self._intro, width)[: height // 2] if self._intro else []
        if len(everything) >= _SEARCHED_FROM or self._search.text:
            head.append((Span("› ", "key"), *self._search.draw(width - 2, words("Type to search"))))
        details = [paragraph(entry.detail, width, "muted") for entry in everything[:50] if entry.detail]
        room = min(max(map(len, details), default=-1) + 1, height // 3)
        size = max(1, min(len(everything), height - len(head) - room))
        self._top = window(len(found), size, self._cursor, self._top)
        shown = found[self._top : self._top + size]
        self.extent = (self._top, len(shown), len(found))
        column = min(
            width // 2, max((cell_len(entry.label) for entry in everything if entry.note), default=0)
        )
        rows = [self._row(entry, index, column, width) for index, entry in enumerate(shown, self._top)]
        rows = rows or [(Span(words("Nothing fits."), "muted"),)]
        detail = [(), *paragraph(found[self._cursor].detail if found else "", width, "muted")]
        blank: list[Row] = [()]
        return [*head, *(rows + blank * size)[:size], *(detail + blank * room)[:room]]

    def _row(self, entry: Entry, index: int, column: int, width: int) -> Row:
        label = fit(entry.label, column) if entry.note else entry.label
        left = clip([Span(f" {label}  "), Span(entry.note, "muted")], width)
        row = restyle(
            spread(left, [Span(f" {entry.tag} " if entry.tag else "", "accent")], width), click=f"row:{index}"
        )
        return highlight(row, width) if index == self._cursor else row

    def press(self, key: Key) -> None:
        entry = self._current()
        if key.name in MOVES:
            self._cursor = step(self._cursor, key, len(self._found()))
        elif key.name == "enter":
            self.click(self._cursor)
        elif entry and key.name in entry.keys:
            entry.keys[key.name][1]()
        elif self._search.press(key):
            self._cursor = 0
        elif self._closable:
            super().press(key)
        else:
            self._search.set("")

    def click(self, index: int) -> None:
        self._cursor = index
        if entry := self._current():
            if not entry.stays:
                self.close()
            entry.run()


def confirm(cockpit: Cockpit, label: str, run: Callable[[], object], warning: str) -> None:
    entries = [Entry(cockpit.words("Go back"), lambda: None), Entry(label, run)]
    cockpit.open(Menu(cockpit, cockpit.words("Are you sure?"), lambda: entries, intro=warning))
