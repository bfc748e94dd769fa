"""The table `[calendar]`."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from paravent.core import limits
from paravent.core.model.calendar import Calendar, Month
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.times import HOUR, hour_text, read_hour, read_time, written
from paravent.core.text.values import read_choice, read_number
from paravent.storage.campaign import keys
from paravent.storage.campaign.section import TomlSection, named
from paravent.storage.toml.report import ProblemReport

# The most months that a year has, and the most days that a week has.
_MOST_NAMES = 100


def read_calendar(top: TomlSection) -> Calendar:
    usual, section = Calendar(), top.section("calendar", keys.CALENDAR)
    months, weekdays, start = _months(section), _weekdays(section), section.section("start", keys.FIRST_DATE)
    month = _index(start, "month", [one.name for one in months])
    last_day = months[month].days if months else limits.DAYS
    dawn, dusk = section.read("dawn", read_hour, usual.dawn), section.read("dusk", read_hour, usual.dusk)
    if dawn == dusk:
        section.error(tr("dawn and dusk need different hours."), "dusk" if "dusk" in section else "dawn")
    if "year" in start and not months:
        start.error(tr("{key} needs the calendar's {list}.", key="year", list="months"), "year")
    return Calendar(
        months,
        weekdays,
        start.read("year", read_number, None),
        month,
        start.read("day", lambda key, raw: read_number(key, raw, 1, last_day), 1),
        _index(start, "weekday", weekdays),
        start.read("hour", read_hour, usual.hour),
        dawn,
        dusk,
        section.read("round", _round, 0),
        section.extra(),
        start.extra(),
    )


def _months(section: TomlSection) -> tuple[Month, ...]:
    """A list of tables, or one table from each name to its days."""
    raw = section.raw("months")
    if isinstance(raw, dict) and not any(isinstance(days, dict) for days in raw.values()):
        tables = {name: {"days": days} for name, days in raw.items()}
        section = TomlSection(
            {str(section.place("months")[-1]): tables}, keys.CALENDAR, section.report, section.path
        )
    months = []
    for name, entry in named(section.sections("months", keys.MONTH, _MOST_NAMES)):
        if "days" not in entry or entry.raw("days") in (0, "0"):
            entry.error(tr('A month needs its days, as in: { name = "Frost", days = 30 }'), "days")
        else:
            months.append(Month(name, entry.number("days", 1, minimum=1), entry.extra()))
    if raw in ([], {}, ""):
        section.error(
            tr("This calendar has no days: its list of months is empty. Fill it in, or remove it."), "months"
        )
    return tuple(months)


def _weekdays(section: TomlSection) -> tuple[str, ...]:
    names = section.listed("weekdays")
    if section.raw("weekdays") in ([], ""):
        section.error(
            tr("This calendar has no days: its week is empty. Fill it in, or remove it."), "weekdays"
        )
    if len(names) > _MOST_NAMES:
        problem = tr("{key} has too many entries: the limit is {limit}.", key="weekdays", limit=_MOST_NAMES)
        section.error(problem, "weekdays")
    return tuple(names)


def _index(start: TomlSection, key: str, names: Sequence[str]) -> int:
    """A month or a day of the week, by its name or by its number from 1."""

    def read(key: str, raw: object) -> int:
        if not names:
            raise Refusal("{key} needs the calendar's {list}.", key=key, list=f"{key}s")
        if type(raw) is int:
            return read_number(key, raw, 1, len(names)) - 1
        return names.index(read_choice(key, str(raw), names))

    return start.read(key, read, 0)


def _round(key: str, raw: object) -> int:
    if (length := read_time(raw)) > HOUR:
        raise Refusal("A round lasts an hour at most.")
    return length


def is_calendar(raw: object) -> bool:
    """True of a table that was written for this version, in a file that an earlier one saved."""
    if not isinstance(raw, dict) or not all(map(keys.CALENDAR.find, raw)):
        return False
    read_calendar(TomlSection({"calendar": raw}, keys.TOP, report := ProblemReport(Path())))
    return not report.errors


def _name_or_number(names: Sequence[str], index: int) -> str | int | None:
    """Two days of a week may have one name."""
    if not index:
        return None
    try:
        is_clear = names.index(read_choice("", names[index], names)) == index
    except Refusal:
        is_clear = False
    return names[index] if is_clear else index + 1


def calendar_table(calendar: Calendar) -> dict[str, Any]:
    """The keys that differ from the usual calendar."""
    if calendar == (usual := Calendar()):
        return {}

    def hour(key: str) -> str | None:
        return hour_text(time) if (time := getattr(calendar, key)) != getattr(usual, key) else None

    def given(**values: object) -> dict[str, Any]:
        return {key: value for key, value in values.items() if value is not None}

    start = given(
        year=calendar.year,
        month=_name_or_number([one.name for one in calendar.months], calendar.month),
        day=calendar.day if calendar.day != 1 else None,
        weekday=_name_or_number(calendar.weekdays, calendar.weekday),
        hour=hour("hour"),
    ) | tomllib.loads(calendar.start_extra)
    months = [{"name": one.name, "days": one.days} | tomllib.loads(one.extra) for one in calendar.months]
    return given(
        months=months or None,
        weekdays=list(calendar.weekdays) or None,
        start=start or None,
        dawn=hour("dawn"),
        dusk=hour("dusk"),
        round=written(calendar.round) if calendar.round else None,
    ) | tomllib.loads(calendar.extra)
