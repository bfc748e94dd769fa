"""A list to choose from, which typing narrows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import ClassVar

from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from paravent.core.text.spelling import fold
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.base import Dialog
from paravent.tui.render.cells import BLANK, fit, widest, wrap
from paravent.tui.widgets.line_input import LineInput
from paravent.tui.widgets.paragraph import Paragraph

# A shorter menu shows its search field only once something is typed.
_SEARCHED_FROM = 6
_MOST_DETAIL_ROWS = 5

# A label, and what it does.
Command = tuple[str, Callable[[], object]]


@dataclass
class MenuItem:
    label: str
    run: Callable[[], object]
    note: str = ""
    _: KW_ONLY
    # Shown at the right edge, such as its key.
    tag: str = ""
    # Shown under the list while the cursor is on it.
    detail: str = ""
    # More words that find it.
    keywords: str = ""
    # What it is called, where its label says more or is translated. One of these, typed whole, puts it first.
    names: Sequence[str] = ()
    # For a `PreviewMenu`: the lines to show beside the list, given their width.
    preview: Callable[[int], list[Content]] | None = None
    # Whether the menu stays open.
    stays: bool = False
    # What Enter does, if not what it does for the rest of the menu.
    verb: str = ""
    edit: Command | None = None
    remove: Command | None = None

    @cached_property
    def searched(self) -> tuple[str, str]:
        """Its label, then its label and its note, without case or accents."""
        return fold(self.label), fold(f"{self.label} {self.note} {self.keywords}")

    def distance(self, typed: str) -> tuple[bool, ...]:
        """To sort by. `typed` is folded."""
        label = self.searched[0]
        return typed not in (label, *map(fold, self.names)), not label.startswith(typed), typed not in label


class Menu(Dialog):
    AUTO_FOCUS = "#filter"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move('cursor_up')", priority=True),
        Binding("down,tab", "move('cursor_down')", priority=True),
        Binding("pageup", "move('page_up')", priority=True),
        Binding("pagedown", "move('page_down')", priority=True),
        Binding("ctrl+e,f2", "edit_item", priority=True),
        Binding("delete,f8", "remove_item", priority=True),
    ]

    def __init__(
        self,
        title: str,
        items: Callable[[], Sequence[MenuItem]],
        *,
        intro: str = "",
        verb: str = "",
        width: int = 76,
    ) -> None:
        """`items` is called again whenever the table has changed. `verb` is what Enter does."""
        super().__init__(title, intro=intro, width=width)
        self._source, self._verb = items, verb
        self._items = items()
        self._found = list(self._items)
        self._options: dict[int, Option] = {}
        self._listed_at = 0
        self.search = LineInput(placeholder=self.app.translate("Type to search"), id="filter")
        self.body = self._list = OptionList(markup=False, compact=True)
        self._list.can_focus = False
        self._detail = Paragraph("detail")

    def parts(self) -> Sequence[Widget]:
        return self.search, self._list, self._detail

    @property
    def current(self) -> MenuItem | None:
        return self._found[min(self._list.highlighted or 0, len(self._found) - 1)] if self._found else None

    def keys(self) -> list[tuple[str, str]]:
        item = self.current
        keys = [("enter", (item and item.verb) or self._verb or self.app.translate("Choose"))]
        if item is not None:
            keys += [
                (key, command[0])
                for key, command in (("ctrl+e", item.edit), ("delete", item.remove))
                if command
            ]
        return keys + super().keys()

    def fill(self, width: int, height: int) -> tuple[int, int]:
        if width != self._listed_at:
            self._options = {}
            self._list_found(self._list.highlighted or 0, width)
        shows_search = len(self._items) >= _SEARCHED_FROM or bool(self.search.value)
        self.search.set_class(not shows_search, "-folded")
        # Every item gets the same room, so that the list holds still.
        longest = max((item.detail for item in self._items), key=len, default="")
        rows = min(_MOST_DETAIL_ROWS, height // 3, len(self._detail_lines(longest, width)))
        detail = self._detail_lines(self.current.detail if self.current else "", width)
        self._detail.show([BLANK, *detail, *[BLANK] * rows][: rows + 1] if rows else [])
        return len(self._items), self._detail.rows + shows_search

    def _detail_lines(self, detail: str, width: int) -> list[Content]:
        return wrap(Content(detail[: width * _MOST_DETAIL_ROWS]), width) if detail else []

    def _list_found(self, cursor: int, width: int) -> None:
        """Those that hold every word typed. The exact label comes first, then those that start so."""
        typed, self._listed_at = fold(self.search.value), width
        self._found = [item for item in self._items if all(self.holds(item, word) for word in typed.split())]
        self._found.sort(key=lambda item: item.distance(typed))
        if not self._options:
            column = min(width // 2, widest(item.label for item in self._items if item.note))
            self._options = {id(item): _option(item, column, width - 1) for item in self._items}
        nothing = Option(Content(" " + self.app.translate("Nothing fits.")), disabled=True)
        self._list.set_options([self._options[id(item)] for item in self._found] or [nothing])
        self._list.highlighted = min(cursor, len(self._found) - 1) if self._found else None

    def holds(self, item: MenuItem, word: str) -> bool:
        return word in item.searched[1]

    def table_changed(self) -> None:
        self._items, self._options = self._source(), {}
        self._list_found(self._list.highlighted or 0, self._listed_at)
        self.redraw()

    def on_input_changed(self) -> None:
        self.search_changed()

    def search_changed(self) -> None:
        self._list_found(0, self._listed_at)
        self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def action_move(self, how: str) -> None:
        getattr(self._list, f"action_{how}")()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.current is not None:
            self.choose(self.current)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.choose(self._found[event.option_index])

    def choose(self, item: MenuItem) -> None:
        if not self.is_closed:
            if not item.stays:
                self.close()
            elif item.label.startswith("+"):
                self.search.value = ""  # Or what it adds would be filtered out.
            with self.app.reporting():
                item.run()

    def action_edit_item(self) -> None:
        if self.current is None or self.current.edit is None:
            raise SkipAction
        self.current.edit[1]()

    def action_remove_item(self) -> None:
        if self.current is None or self.current.remove is None or not self.search.cursor_at_end:
            raise SkipAction
        self.current.remove[1]()


class LetterMenu(Menu):
    """Each item's label starts with a letter, which chooses it."""

    def __init__(self, title: str, items: Sequence[MenuItem], intro: str, width: int) -> None:
        super().__init__(title, lambda: items, intro=intro, width=width)
        self._by_letter = {item.label[0]: item for item in items}
        self.add_class("-no-search")

    def search_changed(self) -> None:
        item, self.search.value = self._by_letter.get(fold(self.search.value)), ""
        if item is not None:
            self.choose(item)


def _option(item: MenuItem, column: int, width: int) -> Option:
    tag = f" {item.tag} " if item.tag else ""
    room = width - widest([tag])
    label = fit(
        f" {fit(item.label, column) if item.note else item.label}",
        min(room, column + 1) if item.note else room,
    )
    return Option(Content.assemble(label, (fit(f"  {item.note}", room - widest([label])) + tag, "$muted")))


def confirm(app: BaseApp, label: str, run: Callable[[], object], warning: str) -> None:
    items = [MenuItem(app.translate("Go back"), lambda: None), MenuItem(label, run)]
    app.push_screen(Menu(app.translate("Are you sure?"), lambda: items, intro=warning))


def confirm_leaving(app: BaseApp, leave: Callable[[], object]) -> None:
    """It asks only if something would be lost, or if others are seated at this machine's table."""
    translate, host, warnings = app.translate, app.sharing.host, []
    if app.opened is not None and app.opened.table.store.unsaved:
        warnings.append(translate("The last save failed. If it fails again, what was played since is lost."))
    if host and app.sharing.can_stop and (seated := host.presence.seated()):
        names = [guest.label(translate) for guest in seated]
        warnings.append(translate("These seats are taken, and will close: {names}.", names=names))
    if warnings:
        confirm(app, translate("Leave anyway"), leave, " ".join(warnings))
    else:
        leave()
