"""A campaign's calendar, which turns a party's time into a date, and what a party keeps by that time."""

from __future__ import annotations

from msgspec import Struct

from paravent.core.text.messages import Listing, Text, tr
from paravent.core.text.times import DAY, HOUR, MINUTE, hour_text


class Reminder(Struct, frozen=True):
    """What the GM is told when the party's time reaches `time`."""

    time: int
    text: str
    extra: str = ""


class ProgressClock(Struct, frozen=True):
    name: str
    size: int
    filled: int = 0
    secret: bool = False
    extra: str = ""


class Month(Struct, frozen=True):
    name: str
    days: int
    extra: str = ""


class GameDate(Struct, frozen=True):
    """A point of game time. The names that the calendar doesn't give are "", and its year is then None."""

    # The day of the month. Without months, it is the number of the day in the campaign.
    day: int
    hour: int
    minute: int
    is_night: bool
    weekday: str
    month: str
    year: int | None


class Calendar(Struct, frozen=True):
    """The hours are times since midnight, and all times are in milliseconds."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    # The date at which the campaign begins. `month` and `weekday` are indexes.
    year: int | None = None
    month: int = 0
    day: int = 1
    weekday: int = 0
    hour: int = 8 * HOUR
    dawn: int = 6 * HOUR
    dusk: int = 18 * HOUR
    # The length of a round, or 0 to leave that to the system.
    round: int = 0
    extra: str = ""
    # The unknown keys of the table that gives the first date.
    start_extra: str = ""

    def date(self, time: int) -> GameDate:
        days, of_day = divmod(self.hour + time, DAY)
        weekday = self.weekdays[(self.weekday + days) % len(self.weekdays)] if self.weekdays else ""
        day, month, year = self.day + days, "", self.year
        if self.months:
            before = sum(one.days for one in self.months[: self.month])
            years, day = divmod(before + day - 1, sum(one.days for one in self.months))
            for one in self.months:
                if day < one.days:
                    day, month = day + 1, one.name
                    break
                day -= one.days
            year = None if year is None else year + years
        is_night = (of_day - self.dawn) % DAY >= (self.dusk - self.dawn) % DAY
        return GameDate(day, of_day // HOUR, of_day % HOUR // MINUTE, is_night, weekday, month, year)

    def text(self, time: int, *, short: bool = False) -> Text:
        """The day and the hour. The `short` form has no weekday and no year."""
        date = self.date(time)
        day = f"{date.day} {date.month}" if date.month else tr("Day {n}", n=date.day)
        if not short:
            parts = (date.weekday, day, "" if date.year is None else str(date.year))
            day = tr("{text}", text=Listing(tuple(filter(None, parts)), " " if date.month else ", "))
        return tr("{day}, {hour}", day=day, hour=hour_text(self.hour + time))

    def is_worth_telling(self, time: int) -> bool:
        """False in a campaign that has no calendar and whose first minute isn't over."""
        return time >= MINUTE or self != Calendar()

    def period(self, moment: str) -> tuple[int, int]:
        """For one of `TIME_MOMENTS`: how often it comes, and a time at which it does."""
        of_day = {"dawn": self.dawn, "dusk": self.dusk}.get(moment, 0)
        return HOUR if moment == "hour" else DAY, of_day - self.hour
