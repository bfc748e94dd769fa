"""The part of the log that has been read so far. Older lines are fetched as someone scrolls to them."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache

from paravent.core.text.messages import tr
from paravent.seats.translator import NAME_END, NAME_START, Translator
from paravent.seats.views.log import LogLine, entry_lines, read_log
from paravent.tui.session import Session
from paravent.tui.spans import Row, Span, restyle, rule, wrap

_KEPT = 500
_A_BREAK = 3600
_MONTHS = (
    *(tr("January"), tr("February"), tr("March"), tr("April"), tr("May"), tr("June"), tr("July")),
    *(tr("August"), tr("September"), tr("October"), tr("November"), tr("December")),
)


@lru_cache(maxsize=256)
def date_of(moment: int, words: Translator) -> str:
    try:
        day = datetime.fromtimestamp(moment)
    except (OverflowError, OSError, ValueError):
        return "?"
    return words("{day} {month} {year}", day=day.day, month=_MONTHS[day.month - 1], year=day.year)


@lru_cache(maxsize=1024)
def rows_of(line: LogLine, width: int, secret_label: str) -> list[Row]:
    spans = [Span(f"{line.author}> ", "accent")] if line.author and line.style != "heading" else []
    for index, text in enumerate(line.text.replace(NAME_END, NAME_START).split(NAME_START)):
        spans.append(Span(text, "bold" if index % 2 else ""))
    if line.rules:
        spans.append(Span(f" [{', '.join(line.rules)}]", "accent"))
    if line.style == "heading":
        return [rule(restyle(spans, "bold"), min(width, 60))]
    if line.secret:
        spans.insert(0, Span(f"({secret_label}) ", "muted"))
    if line.style == "undone":
        return wrap((Span("↶ ", "muted"), *restyle(spans, "muted struck")), width, 2)
    return wrap(restyle(spans, "italic") if line.style == "note" else spans, width, 2)


class History:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._lines: list[LogLine] = []
        self._older: Iterator[LogLine] = iter(())
        self._known: object = None
        # How many rows lie below the last one shown.
        self.scroll = 0
        self._stopped = next((entry.time for _, entry in session.table.store.backwards()), 0)
        if session.seat.name and time.time() - self._stopped < _A_BREAK:
            self._stopped = 0  # A seat that joins a table in play.
        self.reload()

    def _knowledge(self) -> object:
        """All that decides how this seat reads a line of the past."""
        session = self._session
        if session.viewer.is_gm:
            return session.words
        sheets = session.table.campaign.creatures.values()
        secrets = [(s.id, s.hidden, s.alias) for s in sheets if s.hidden or s.alias]
        return session.words, session.tx.scene, secrets, [row.side for row in session.party[:1]]

    def reload(self) -> None:
        session = self._session
        self._known, self._lines = self._knowledge(), []
        self._older = read_log(session.table.store, session.tx.visibility, session.words, mark_names=True)

    def catch_up(self, *, recorded: bool) -> None:
        """Follow the table, which has just changed, and with `recorded` has one more entry."""
        session = self._session
        entry = next((entry for _, entry in session.table.store.backwards()), None) if recorded else None
        # An iterator that hasn't started would read the new entry too.
        fresh = not any(line.time for line in self._lines)
        if self._knowledge() != self._known or (
            entry and (entry.kind != "step" or fresh or len(self._lines) > _KEPT)
        ):
            self.reload()
        elif entry:
            lines = entry_lines(entry, session.tx.visibility, session.words, mark_names=True)
            self._lines[:0] = filter(_is_news, reversed(lines))

    def show(self, lines: Iterable[LogLine]) -> None:
        """Add lines that are no part of the log, such as the answer to `show`."""
        next(self._backwards(), None)
        self._lines[:0] = reversed(list(lines))
        self.scroll = 0

    def _backwards(self) -> Iterator[LogLine]:
        yield from self._lines
        for line in filter(_is_news, self._older):
            self._lines.append(line)
            yield line

    def _rows_backwards(self, width: int) -> Iterator[Row]:
        words = self._session.words
        label, day, stop = words("GM"), "", self._stopped
        for line in self._backwards():
            if line.time:
                earlier = date_of(line.time, words)
                if day and earlier != day:
                    yield _marker(day, width)
                day = earlier
                if stop and line.time <= stop:
                    yield _marker(words("Play stopped here on {date}", date=date_of(stop, words)), width)
                    stop = 0
            yield from reversed(rows_of(line, width, label))
        if day:
            yield _marker(day, width)

    def rows(self, width: int, height: int) -> list[Row]:
        source, found = self._rows_backwards(width), list[Row]()
        while len(found) < self.scroll + height and (row := next(source, None)) is not None:
            found.append(row)
        self.scroll = max(0, min(self.scroll, len(found) - height))
        return found[self.scroll :][::-1]


def _is_news(line: LogLine) -> bool:
    """The order pane says whose turn it is, but not which seat passed it."""
    return line.style != "turn" or bool(line.author)


def _marker(text: str, width: int) -> Row:
    return (Span(f" {text} ".center(min(width, 60), "·"), "muted"),)
