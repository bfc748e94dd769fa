"""Reading a page, or a scene's notes. Its links are followed in the same window."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from paravent.core.model.state import PartKind, Scene
from paravent.core.notes.cues import Cue
from paravent.core.notes.handouts import readable_pages
from paravent.core.notes.links import Target, Targets
from paravent.core.notes.pages import page_named
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote, fold
from paravent.seats import preparing
from paravent.seats.notes.reading import CuedMarkdown, handout_reading, notes_reading, page_reading
from paravent.seats.session import Session
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.base import Dialog
from paravent.tui.dialogs.reader import SCROLL_BINDINGS, scroll
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.render.authors import authors_version
from paravent.tui.render.cells import BLANK, wrap
from paravent.tui.render.cues import CuedLines
from paravent.tui.render.markdown import cued_lines
from paravent.tui.screens.command import send_from_dialog
from paravent.tui.screens.pages.playing import play_cue
from paravent.tui.widgets.cued_text import CuedText


def open_reader(app: BaseApp, target: Target, words: str = "") -> None:
    """It opens at the first line that has these words."""
    session = app.require_session()
    if target.kind == "page" and page_reading(session.tx, target.name) is None:
        raise Refusal("The party doesn't have that page.")
    for dialog in app.screen_stack[-1:]:
        if isinstance(dialog, PageReader) and not dialog.is_closed:
            return dialog.follow(target)
    app.push_screen(PageReader(session, target, words))
    return None


def edit_page(app: BaseApp, name: str) -> None:
    from paravent.tui.dialogs.text_editor import TextEditor

    session = app.require_session()
    page = page_named(session.table.campaign.pages, name)
    intro = app.translate("Markdown. [[Name]] is a link, and > [!secret] starts what players never read.")

    def keep(text: str) -> str:
        return preparing.write_page(session, name, text)

    app.push_screen(TextEditor(name, page.text if page else "", keep, intro=intro, always_keeps=page is None))


class _Text(CuedText):
    def __init__(self, lines_for: Callable[[int], CuedLines], words: str) -> None:
        super().__init__("page", "123456789" + ascii_lowercase)
        self._lines_for, self._sought = lines_for, fold(words).split()
        # The line to scroll to when it is next laid out.
        self.wanted_top: int | None = None

    def lay_out(self) -> tuple[int, int]:
        self.set_lines(self._lines_for(self.line_width))
        if self._sought:
            hits = [sum(word in fold(line.plain) for word in self._sought) for line in self.lines]
            self._sought, self.wanted_top = [], hits.index(max(hits)) - 2 if hits else 0
        top, self.wanted_top = self.top if self.wanted_top is None else self.wanted_top, None
        return len(self.lines), top


class PageReader(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        *SCROLL_BINDINGS,
        Binding("space", "scroll_body(1, True)"),
        Binding("backspace,left", "back"),
        Binding("ctrl+e,f2", "edit"),
        Binding("R", "hand_over"),
        Binding("H", "take_back"),
        Binding("P", "preview"),
        Binding("G", "go"),
    ]

    def __init__(self, session: Session, target: Target, words: str = "") -> None:
        super().__init__(target.name, width=100)
        self._session, self._target = session, target
        # Where the reader has come from, and how far each was scrolled.
        self._trail: list[tuple[Target, int]] = []
        self._is_preview = False
        self._opened_in = session.scene.scene, bool(session.scene.round)
        self.body = self._text = _Text(self._lines, words)

    @property
    def _is_gm(self) -> bool:
        return self._session.viewer.is_gm

    @property
    def _is_own_page(self) -> bool:
        return self._is_gm and self._target.kind == "page"

    @property
    def _is_handed(self) -> bool:
        return self._target.name in self._session.tx.party.handouts

    def _reading(self) -> CuedMarkdown | None:
        tx, (kind, name, _) = self._session.tx, self._target
        if kind == "scene":
            notes = tx.campaign.scenes.get(name, Scene()).notes
            return notes_reading(tx, notes, self._target) if self._is_gm else None
        if self._is_preview and (page := page_named(readable_pages(tx.visibility), name)):
            return handout_reading(page, [one for one in tx.campaign.pages if one.name in tx.party.handouts])
        return page_reading(tx, name)

    def _backlinks(self) -> CuedMarkdown:
        """They are links like any other."""
        session, text, cues = self._session, f"*{self.app.translate('Linked from:')}*", []
        for index, source in enumerate(Targets(session.tx.campaign).linking_to(self._target)):
            text += ", _" if index else " _"
            label = session.scene_title(source.name) if source.kind == "scene" else source.name
            cues.append(Cue(len(text) - 1, len(text), target=source, label=label))
        return CuedMarkdown(text if cues else "", tuple(cues))

    def _lines(self, width: int) -> CuedLines:
        key = "reader", self._target, self._is_preview, width, self._session.language
        return self._session.tx.remembered(key, lambda: self._draw(width))

    def _draw(self, width: int) -> CuedLines:
        parts = [cued_lines(self._reading() or CuedMarkdown(), width)]
        if self._is_gm and not self._is_preview:
            kind: PartKind = "page" if self._is_own_page else "scene"
            parts.append(CuedLines.plain(authors_version(self._session, kind, self._target.name, width)))
            parts.append(cued_lines(self._backlinks(), width))
            scene = (
                self._session.tx.campaign.scenes.get(self._target.name)
                if self._target.kind == "scene"
                else None
            )
            if scene and scene.text:
                parts.insert(0, CuedLines.plain(wrap(Content.styled(scene.text, "italic"), width)))
        nothing = CuedLines.plain([Content.styled(self.app.translate("Nothing."), "$muted")])
        whole, *others = [part for part in parts if part.lines] or [nothing]
        for part in others:
            whole = whole.followed_by(CuedLines.plain([BLANK])).followed_by(part)
        return whole

    def parts(self) -> Sequence[Widget]:
        return [self.body]

    def redraw(self) -> None:
        translate, (kind, name, _) = self.app.translate, self._target
        self.heading = self._session.scene_title(name) if kind == "scene" else name
        if self._is_own_page and (self._is_preview or self._is_handed):
            self.heading += (
                f" · {translate('as players read it') if self._is_preview else translate('revealed')}"
            )
        super().redraw()

    def fill(self, width: int, height: int) -> tuple[int, int]:
        self._text.redraw()
        return len(self._lines(width - 1).lines), 0

    def keys(self) -> list[tuple[str, str]]:
        translate = self.app.translate
        keys = [("left", translate("Back"))] * bool(self._trail)
        if self._is_own_page:
            keys.append(("H", translate("Take back")) if self._is_handed else ("R", translate("Reveal")))
            keys.append(("P", translate("Whole page") if self._is_preview else translate("Preview")))
        elif self._is_gm and self._target.name != self._session.scene.scene:
            keys.append(("G", translate("Go there")))
        return keys + [("ctrl+e", translate("Edit"))] * self._is_gm + super().keys()

    def table_changed(self) -> None:
        """Nobody may be at a shared screen to close it, so it makes way when the play moves on."""
        session = self._session
        has_moved_on = self._opened_in != (session.scene.scene, bool(session.scene.round))
        if self._reading() is None or (has_moved_on and session.viewer.role == "spectator"):
            self.close()
        else:
            self.redraw()

    def follow(self, target: Target) -> None:
        if target != self._target:
            self._trail.append((self._target, self._text.top))
            self._show(target, 0)

    def _show(self, target: Target, top: int) -> None:
        self._target, self._is_preview, self._text.wanted_top = target, False, top
        self.show_error("")
        self.redraw()

    def _play(self, cue: Cue) -> None:
        with self.app.reporting():
            play_cue(self.app, cue, self.follow)

    def on_key(self, event: events.Key) -> None:
        if cue := self._text.cues_in_view().get(event.character or ""):
            event.stop()
            self._play(cue)

    def on_cued_text_played(self, event: CuedText.Played) -> None:
        self._play(event.cue)

    def action_scroll_body(self, step: int, by_page: bool = False) -> None:
        scroll(self.body, step, by_page)

    def action_back(self) -> None:
        if self._trail:
            self._show(*self._trail.pop())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("hand_over", "take_back", "preview"):
            return self._is_own_page
        return self._is_gm and not self._is_own_page if action == "go" else self._is_gm or action != "edit"

    def action_edit(self) -> None:
        from paravent.tui.screens.adventure.scene_parts import edit_text

        if self._is_own_page:
            edit_page(self.app, self._target.name)
        else:
            edit_text(self.app, "notes", self._target.name)

    def action_hand_over(self) -> None:
        send_from_dialog(self.app, f"page {always_quote(self._target.name)} reveal")

    def action_take_back(self) -> None:
        send_from_dialog(self.app, f"page {always_quote(self._target.name)} hide")

    def action_preview(self) -> None:
        self._is_preview = not self._is_preview
        self.redraw()

    def action_go(self) -> None:
        close_dialogs(self.app)
        self._session.send(f"go {always_quote(self._target.name)}")
