"""The list of pages: all of them for the GM, and the party's for anyone else."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from paravent.core.model.state import Page
from paravent.core.notes.handouts import readable_pages
from paravent.core.notes.links import Target
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote, fold
from paravent.core.text.values import read_name
from paravent.seats.forms import FormField
from paravent.seats.notes.reading import CuedMarkdown, page_reading
from paravent.seats.session import Session
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import MenuItem
from paravent.tui.dialogs.preview_menu import PreviewMenu
from paravent.tui.render.markdown import cued_lines
from paravent.tui.screens.command import open_command, send_from_dialog
from paravent.tui.screens.pages.reader import edit_page, open_reader

_PREVIEWED = 5_000


def open_pages(app: BaseApp) -> None:
    session = app.require_session()
    if not (session.viewer.is_gm or readable_pages(session.tx.visibility)):
        raise Refusal("There is no page to read yet.")
    app.push_screen(PageList(session))


class PageList(PreviewMenu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+o", "hand_over", priority=True),
        Binding("ctrl+r", "rename", priority=True),
    ]

    def __init__(self, session: Session) -> None:
        self._session = session
        super().__init__(session.translate("Pages"), self._rows)

    def _rows(self) -> Sequence[MenuItem]:
        session = self._session
        pages = readable_pages(session.tx.visibility)
        if not session.viewer.is_gm:
            return list(map(self._row, reversed(pages)))
        new = MenuItem(f"+ {session.translate('New page')}", self._new_page, stays=True)
        return [*map(self._row, sorted(pages, key=lambda page: fold(page.name))), new]

    def _row(self, page: Page) -> MenuItem:
        app, session, name = self.app, self._session, page.name
        item = MenuItem(
            name,
            partial(open_reader, app, Target("page", name)),
            names=[name],
            preview=partial(self._page_lines, name),
            stays=True,
            verb=session.translate("Read"),
        )
        if session.viewer.is_gm:
            item.tag = session.translate("revealed") * (name in session.tx.party.handouts)
            item.edit = session.translate("Edit"), partial(edit_page, app, name)
            item.remove = (
                session.translate("Forget"),
                partial(send_from_dialog, app, f"page {always_quote(name)} forget"),
            )
        return item

    def _page_lines(self, name: str, width: int) -> list[Content]:
        """Only its start, so that the cursor passes quickly over a long chapter."""
        text, cues = page_reading(self._session.tx, name) or CuedMarkdown()
        if (end := text.find("\n", _PREVIEWED)) > 0:
            text, cues = f"{text[:end]}\n\n…", tuple(cue for cue in cues if cue.end <= end)
        return cued_lines(CuedMarkdown(text, cues), width, has_marks=False).lines

    @property
    def _own_page(self) -> str:
        """The name of the page under the GM's cursor."""
        return self.current.label if self.current and self.current.edit else ""

    def keys(self) -> list[tuple[str, str]]:
        first, *others = super().keys()
        if not self._own_page:
            return [first, *others]
        translate, is_handed = self.app.translate, self._own_page in self._session.tx.party.handouts
        hand = "ctrl+o", translate("Take back") if is_handed else translate("Reveal")
        return [first, hand, others[0], ("ctrl+r", translate("Rename")), *others[1:]]

    def _new_page(self) -> None:
        translate = self.app.translate
        fields = [FormField("name", translate("Name"))]
        self.app.push_screen(
            Form(translate("New page"), fields, lambda given: edit_page(self.app, read_name(given["name"])))
        )

    def action_hand_over(self) -> None:
        if name := self._own_page:
            wish = "hide" if name in self._session.tx.party.handouts else "reveal"
            send_from_dialog(self.app, f"page {always_quote(name)} {wish}")

    def action_rename(self) -> None:
        if name := self._own_page:
            open_command(
                self.app,
                "page",
                {"page": name, "name": name},
                only=["name"],
                title=self.app.translate("Rename"),
            )
