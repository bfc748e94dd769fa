"""`wait`, and the GM's reminders."""

import re

from paravent.core import limits
from paravent.core.commands.registry import CommandList
from paravent.core.model.calendar import Reminder
from paravent.core.model.state import scene_label
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import unquote
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold
from paravent.core.text.times import DAY, HOUR, checked, length_of, read_hour, read_time, worded
from paravent.core.timeline import passing, telling

commands = CommandList()
_NAMED_HOURS = "dawn|dusk|noon|midnight|(?:l['’])?aube|crepuscule|midi|minuit"
_UNTIL = re.compile(
    rf"(?:until|till|at|(?:jusqu['’])?(?:a|au)) ({_NAMED_HOURS}|\d.*)|({_NAMED_HOURS}|\d+:\d\d)"
)
_DAWN, _DUSK = ("dawn", "aube"), ("dusk", "crepuscule")
_FIXED_HOURS = {"noon": 12 * HOUR, "midi": 12 * HOUR, "midnight": 0, "minuit": 0}
_ROUNDS = re.compile(r"([1-9][0-9]{0,8}) ?(?:rounds?|assauts?)")
# The most words that a reminder's time takes, as in `1 hour and 30 minutes`.
_TIME_WORDS = 8


def _length(tx: Transaction, typed: str) -> int:
    """From a length of time, or from the next time that it is `dawn`, `dusk` or `until 20:00`."""
    if rounds := _ROUNDS.fullmatch(fold(typed)):
        return int(rounds[1]) * tx.round_length
    if (until := _UNTIL.fullmatch(fold(typed))) is None:
        return read_time(typed)
    calendar, word = tx.campaign.calendar, re.sub("^l['’]", "", until[1] or until[2])
    named = _FIXED_HOURS | dict.fromkeys(_DAWN, calendar.dawn) | dict.fromkeys(_DUSK, calendar.dusk)
    hour = named[word] if word in named else read_hour(typed.split()[0], word)
    return (hour - calendar.hour - tx.time) % DAY or DAY


def _usual_times(tx: Transaction, owner: object) -> list[str]:
    return ["10m", "30m", "1h", "8h", "24h"]


@commands(
    "wait TIME",
    "Let time pass. TIME is such as 10m, 1h30, 3d, dawn or until 20:00.",
    complete={"TIME": _usual_times},
)
def wait(tx: Transaction, time: str) -> None:
    length, heroes = _length(tx, time), {hero.id for hero in tx.heroes()}
    for name, place in tx.campaign.scenes.items():
        if name != tx.scene and place.fight and any(slot.who in heroes for slot in place.fight.slots):
            raise Refusal(
                "The party is in a fight in {scene}, where time passes by rounds. End that first.",
                scene=scene_label(name),
            )
    passing.wait(tx, length)


def _time_and_text(line: str) -> tuple[str, str]:
    """The time is in quotes, or else is the most words that make one and end in a unit.

    So in `2h 3 orcs arrive`, the 3 counts the orcs, and not the minutes.
    """
    line = re.sub(r"^(?:in|dans) +(?=\S)", "", line, flags=re.IGNORECASE)
    if quoted := re.match(r'"([^"]*)"\s*', line):
        return quoted[1], line[quoted.end() :]
    for count in range(_TIME_WORDS, 1, -1):
        words = line.split(None, count)
        time = " ".join(words[:count]).removesuffix(":").strip()
        is_whole = time[-1:].isalpha() and not fold(time).endswith((" and", " et")) and length_of(time)
        if len(words) >= count and (is_whole or (count == 2 and _UNTIL.fullmatch(fold(time)))):
            return time, "".join(words[count:])
    time, *text = line.split(None, 1)
    return time.removesuffix(":"), "".join(text)


@commands(
    "remind TIME TEXT",
    "Have the GM told something once that time has passed.",
    complete={"TIME": _usual_times},
)
def remind(tx: Transaction, text: str) -> None:
    time, text = _time_and_text(text or '""')
    length, reminders = _length(tx, time), tx.party.reminders
    if not (text := (unquote(text) if re.fullmatch(r'"[^"]*"', text) else text).lstrip(": ").strip()):
        raise Refusal("Say what to remind you of, as in: remind 1h the guard changes")
    if len(reminders) >= limits.REMINDERS:
        raise Refusal("A party has {limit} reminders at most.", limit=limits.REMINDERS)
    new = Reminder(checked(tx.time + length), text)
    tx.change_party(reminders=tuple(sorted((*reminders, new), key=lambda reminder: reminder.time)))
    date = tx.campaign.calendar.text(new.time, short=True)
    said = tr("In {duration} ({date}), a reminder: {text}", duration=worded(length), date=date, text=text)
    telling.tell_party(tx, said, secret=True)


@commands("unremind TEXT", "Drop a reminder, by its number or some of its words.")
def unremind(tx: Transaction, text: str) -> None:
    reminders, typed = tx.party.reminders, fold(text)
    if not reminders:
        raise Refusal("No reminder is waiting.")
    texts = dict(enumerate((fold(reminder.text) for reminder in reminders), 1))
    found = (
        [number for number in texts if str(number) == typed]
        or [number for number in texts if texts[number] == typed]
        or [number for number in texts if typed in texts[number] and not typed.isdecimal()]
    )
    if len(found) != 1:
        listed = [f"{number}. {reminders[number - 1].text[:40]}" for number in found or texts]
        raise Refusal("Give the number of one reminder: {reminders}", reminders=listed)
    tx.change_party(reminders=reminders[: found[0] - 1] + reminders[found[0] :])
    telling.tell_party(
        tx, tr("A reminder is dropped: {text}", text=reminders[found[0] - 1].text), secret=True
    )
