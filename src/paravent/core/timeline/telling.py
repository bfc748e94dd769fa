"""What the log says as time passes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from paravent.core.history.events import Line, Sentence
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.messages import Text, tr
from paravent.core.text.times import worded

TIME_PASSES = tr("Time passes: {duration}, until {date}.").template
_REMINDER = tr("Reminder ({date}): {text}").template
_DATE = tr("{date}:").template
# Of the lines of one wait, so many are kept at its start, and so many at its end.
_KEPT_LINES = 30


def tell_party(tx: Transaction, text: Text, *, secret: bool = False) -> None:
    """A line for the party's heroes, wherever they are. It isn't of the GM's scene, which may be a secret."""
    if tx.log is not None:
        tx.new_line()
        scenes = {hero._sheet.scene for hero in tx.heroes()}
        scene = scenes.pop() if len(scenes) == 1 else ""
        tx.log.lines.append(
            Line((Sentence(text, secret=secret),), scene, audience=tx.audience(everywhere=True))
        )


def tell_passing(tx: Transaction, length: int) -> None:
    date = tx.campaign.calendar.text(tx.time + length)
    tell_party(tx, tr(TIME_PASSES, duration=worded(length), date=date))


def tell_reminders(tx: Transaction) -> None:
    """Tell the GM of the reminders that are due, which are then gone."""
    reminders, now = tx.party.reminders, tx.time
    if due := [reminder for reminder in reminders if reminder.time <= now]:
        tx.change_party(reminders=tuple(reminder for reminder in reminders if reminder.time > now))
        for reminder in due:
            date = tx.campaign.calendar.text(reminder.time, short=True)
            tell_party(tx, tr(_REMINDER, date=date, text=reminder.text), secret=True)


@contextmanager
def dated(tx: Transaction, *, is_wanted: bool) -> Iterator[None]:
    """Put the date above what the block logs. It is the GM's, since it would give secret lines away."""
    first = len(tx.log.lines) if tx.log else 0
    yield
    if is_wanted and tx.log is not None and len(tx.log.lines) > first:
        tell_party(tx, tr(_DATE, date=tx.campaign.calendar.text(tx.time, short=True)), secret=True)
        tx.log.lines.insert(first, tx.log.lines.pop())


def _matters(line: Line) -> bool:
    change = line.action and line.action.change
    return line.sentences[0].text.template == _REMINDER or bool(change and change.health == "down")


@contextmanager
def condensed(tx: Transaction) -> Iterator[None]:
    """Of many lines, keep the first and the last ones, the reminders, and the first fall of each creature."""
    first = len(tx.log.lines) if tx.log else 0
    yield
    if tx.log is None or len(tx.log.lines) - first <= 3 * _KEPT_LINES:
        return
    lines = tx.log.lines
    middle, last = lines[first + _KEPT_LINES : -_KEPT_LINES], lines[-_KEPT_LINES:]
    kept: dict[object, Line] = {}
    for index, line in enumerate(middle):
        if _matters(line):
            kept.setdefault(line.action.target.id if line.action else -index, line)
    del lines[first + _KEPT_LINES :]
    tell_party(tx, tr("{count} lines are left out here.", count=len(middle) - len(kept)), secret=True)
    lines += [*kept.values(), *last]
