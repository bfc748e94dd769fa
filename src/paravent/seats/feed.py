"""The part of the log that a seat has read so far. Older lines are fetched when it asks for them."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache

from paravent.core.history.entries import entries_of
from paravent.core.history.knowledge import known_entry
from paravent.core.model.state import scene_label
from paravent.core.text.messages import tr
from paravent.core.text.times import MINUTE
from paravent.seats.seat_view import SeatView
from paravent.seats.translator import Translator
from paravent.seats.views.log import LogLine, entry_lines, read_entries

# Seconds without a command, after which play counts as having stopped.
_BREAK = 3600
# The log tells the game's time once in so long.
_GAME_STEP = 10 * MINUTE
# A seat may have seen nothing of a long stretch of the log, and its reading holds up every other seat.
_ENTRIES_AT_A_TIME = 200
_MONTHS = (
    *(tr("January"), tr("February"), tr("March"), tr("April"), tr("May"), tr("June"), tr("July")),
    *(tr("August"), tr("September"), tr("October"), tr("November"), tr("December")),
)


@lru_cache(maxsize=256)
def date_of(moment: int, translate: Translator) -> str:
    try:
        day = datetime.fromtimestamp(moment)
    except (OverflowError, OSError, ValueError):
        return "?"
    return translate("{day} {month} {year}", day=day.day, month=_MONTHS[day.month - 1], year=day.year)


def _is_worth_showing(line: LogLine) -> bool:
    """The order says whose turn it is, but not which seat passed it."""
    return line.style != "turn" or bool(line.author)


class LogFeed:
    def __init__(self, view: SeatView) -> None:
        self._view = view
        # Oldest first. Lines are added to its end; any other change makes a new list.
        self.lines: list[LogLine] = []
        self.has_older = True
        self._older: Iterator[list[LogLine]] = iter(())
        self._read_with: object = None
        self._came_at = time.time()
        self._last_ref = next((ref for ref, _ in view.table.store.backwards()), -1)
        # By party, the cache of `stopped_at`.
        self._stops: dict[str, int] = {}
        self.reload()

    @property
    def stopped_at(self) -> int:
        """When the party played its last command before this seat came, or 0."""
        view, party = self._view, self._view.tx.party_name
        if party not in self._stops:
            entries = entries_of(view.table.store, lambda: party)
            last_time = next((entry.time for ref, entry in entries if ref <= self._last_ref), 0)
            joins_in_play = view.seat.name and self._came_at - last_time < _BREAK
            self._stops[party] = 0 if joins_in_play else last_time
        return self._stops[party]

    def _knowledge(self) -> object:
        """All that decides how this seat reads a line of the past."""
        view = self._view
        if view.viewer.is_gm:
            return view.translate, view.tx.party_name
        sheets = view.table.campaign.creatures.values()
        secrets = [(sheet.id, sheet.hidden, sheet.alias) for sheet in sheets if sheet.hidden or sheet.alias]
        hero = view.own_hero and (view.own_hero.id, view.own_hero.side)
        return (
            view.translate,
            view.tx.party_name,
            view.tx.visibility.log_party,
            view.tx.scene,
            secrets,
            hero,
            view.tx.visibility.watched_sides,
        )

    def reload(self) -> None:
        """Forget what was read, and start again from the end of the log."""
        view = self._view
        self._read_with, self.lines = view.tx.remembered("feed", self._knowledge), []
        self._older = read_entries(view.table.store, view.tx.visibility, view.translate, mark_names=True)
        # Reading one line fixes where the older ones end, so that later entries aren't read twice.
        self.read_older(1)

    def read_older(self, count: int) -> None:
        """Read about `count` more lines. If there are fewer and `has_older` is still true, call it again."""
        older: list[LogLine] = []
        for _ in range(_ENTRIES_AT_A_TIME):
            lines = next(self._older, None)
            self.has_older = lines is not None
            older += filter(_is_worth_showing, lines or ())
            if lines is None or len(older) >= count:
                break
        if older:
            self.lines = older[::-1] + self.lines

    def catch_up(self, *, recorded: bool) -> None:
        """Follow the table, which has just changed, and with `recorded` has one more entry."""
        view = self._view
        entry = next((entry for _, entry in view.table.store.backwards()), None) if recorded else None
        if view.tx.remembered("feed", self._knowledge) != self._read_with or (entry and entry.kind != "step"):
            self.reload()
        elif entry:
            known = known_entry(entry, view.tx.visibility)
            lines = entry_lines(known, view.tx.visibility, view.translate, mark_names=True)
            self.lines += filter(_is_worth_showing, lines)

    def add_gm_notes(self, texts: Iterable[str]) -> None:
        """Add remarks for the GM alone, such as the warnings of an import."""
        self.add_remarks(LogLine(text, "note", secret=True) for text in texts)

    def add_remarks(self, lines: Iterable[LogLine]) -> None:
        """Add lines that are no part of the log, such as the answer to `show`."""
        self.lines += lines

    def dividers(self, before: LogLine | None, line: LogLine) -> list[str]:
        """What to say between two dated lines: that play stopped, a new date, a later hour, another scene."""
        view, found = self._view, []
        if before and (stop := self.stop_notice(before)) and line.time > self.stopped_at:
            found.append(stop)
        if before is None or date_of(before.time, view.translate) != date_of(line.time, view.translate):
            found.append(date_of(line.time, view.translate))
        was = before.game_time if before else None
        if line.game_time is not None and (was is None or was // _GAME_STEP != line.game_time // _GAME_STEP):
            found.append(view.render(view.table.campaign.calendar.text(line.game_time)))
        heading = view.translate("Scene: {scene}", scene=scene_label(line.scene))
        is_elsewhere = line.scene != before.scene if before else len(view.scene_names()) > 1
        # Talk may be of no scene.
        if is_elsewhere and line.style != "heading" and line.scene and (before is None or before.scene):
            found.append(heading)
        return found

    def stop_notice(self, line: LogLine) -> str:
        """For a line from before this seat came, the words that say when play stopped."""
        if line.time > self.stopped_at:
            return ""
        translate = self._view.translate
        return translate("Play stopped here on {date}", date=date_of(self.stopped_at, translate))
