"""The scene's own panes: its text and notes, and its loot."""

from __future__ import annotations

from textual.content import Content

from paravent.core.notes.links import Target
from paravent.core.sheets import stacks
from paravent.core.sheets.treasure import Hoard, coins, money_of
from paravent.seats.notes.reading import notes_reading
from paravent.seats.session import Session
from paravent.tui.render.authors import authors_version
from paravent.tui.render.cells import BLANK, clip, wrap
from paravent.tui.render.cues import CuedLines
from paravent.tui.render.sheet import item_mark, note_lines
from paravent.tui.widgets.cued_text import CuedText
from paravent.tui.widgets.lines import TextView

_MOST_LOOT = 200


class PlacePane(CuedText):
    """The text to read aloud, and the GM's notes. A gamebook's reader also has the trail."""

    def __init__(self, session: Session) -> None:
        super().__init__("place", "123456789")
        self._session = session
        # What it says to a gamebook's reader while the paragraph has no notes.
        self.advice = ""
        self._shown_scene = ""

    def lines_for(self, width: int) -> list[Content]:
        return self._cued_lines(width).lines

    def _cued_lines(self, width: int) -> CuedLines:
        session, scene = self._session, self._session.scene
        if scene.round:
            return CuedLines.plain([])
        lines = wrap(Content(scene.text), width) if scene.text else []
        if session.table.rules.is_gamebook:
            advice = [] if lines or scene.notes else wrap(Content.styled(self.advice, "$muted"), width)
            lines = self._trail(width) + lines + advice
        notes = self._notes(width - 2).indented(Content.styled("┃ ", "$caution"), "$muted")
        theirs = CuedLines.plain(authors_version(session, "scene", scene.scene, width))
        return CuedLines.plain(lines).followed_by(notes).followed_by(theirs)

    def _notes(self, width: int) -> CuedLines:
        """In a gamebook a number is a paragraph, so its cues show none."""
        session, scene = self._session, self._session.scene
        if not scene.notes:
            return CuedLines.plain([])
        reading = notes_reading(session.tx, scene.notes, Target("scene", scene.scene))
        if not reading.cues:
            return CuedLines.plain(note_lines(scene.notes, width))
        from paravent.tui.render.markdown import cued_lines

        return cued_lines(reading, width, has_marks=not session.table.rules.is_gamebook)

    def _trail(self, width: int) -> list[Content]:
        """The latest steps, as far back as they fit. ✎ marks those that have notes."""
        session, line = self._session, BLANK
        scenes = session.table.campaign.scenes if session.viewer.is_gm else {}
        for name in reversed(session.scene.trail):
            mark = "✎" if name in scenes and scenes[name].notes else ""
            step = Content.styled(name + mark, "$muted" if line else "bold")
            longer = Content.assemble(step, (" › ", "$muted"), line) if line else step
            if line and longer.cell_length > width - 2:
                return [Content.styled("… ", "$muted") + line]
            line = longer
        return [clip(line, width)] if line else []

    def lay_out(self) -> tuple[int, int]:
        session, name = self._session, self._session.scene.scene
        self.set_lines(self._cued_lines(self.line_width))
        more = "  " + session.translate("Shift+↓ for more") if len(self.lines) > self.size.height else ""
        self.set_title(Content.assemble(session.scene_title(name), (more, "not bold $muted")))
        was_shown, self._shown_scene = self._shown_scene, name
        return len(self.lines), self.top if was_shown == name else 0


class LootPane(TextView):
    """Out of a fight, what lies in the scene. A gamebook's reader always has their own things above it."""

    def __init__(self, session: Session) -> None:
        super().__init__("loot")
        self._session = session

    def _reader(self) -> int:
        session = self._session
        heroes = [c.id for c in session.scene.rows.values() if c.is_hero and c.is_known]
        return heroes[0] if session.table.rules.is_gamebook and len(heroes) == 1 else 0

    def lines_for(self, width: int) -> list[Content]:
        session, scene = self._session, self._session.scene
        loot = [] if scene.round else self._hoard(scene.loot, "", width)
        if any(scene.hidden_loot) and not scene.round:
            loot.append(clip(Content.styled(session.translate("Hidden"), "bold $muted"), width))
            loot += self._hoard(scene.hidden_loot, "$muted", width)
        if not (reader := self._reader()):
            return loot
        hero = session.tx.creatures[reader]
        lines = [clip(Content.styled(session.render(coins(money_of(hero))), "bold"), width)]
        for item in hero.items:
            mark = Content.styled(item_mark(item is hero.weapon), "$primary")
            lines += wrap(Content(session.render(stacks.label(session.table.rules, item))), width, mark)
        return lines + [clip(Content.styled(session.translate("Loot"), "bold"), width)] * bool(loot) + loot

    def _hoard(self, hoard: Hoard, style: str, width: int) -> list[Content]:
        session = self._session
        labels = hoard._replace(items=hoard.items[:_MOST_LOOT]).labels(session.table.rules)
        texts = (Content.styled(session.render(label), style) for label in labels)
        return [line for text in texts for line in wrap(text, width, Content.styled("· ", "$muted"))]

    def lay_out(self) -> tuple[int, int]:
        translate = self._session.translate
        self.lines = self.lines_for(self.line_width)
        self.set_title(Content(translate("Inventory") if self._reader() else translate("Loot")))
        return len(self.lines), self.top
