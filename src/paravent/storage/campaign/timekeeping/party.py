"""A party's time, its reminders and its progress clocks."""

from __future__ import annotations

import tomllib
from typing import Any

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.calendar import ProgressClock, Reminder
from paravent.core.model.parties import hero_behind, party_named
from paravent.core.model.state import FIRST_PARTY, Campaign, Effect, Party, Sheet
from paravent.core.text.messages import tr
from paravent.core.text.times import LONGEST, read_time, written
from paravent.core.text.values import read_number, read_text
from paravent.storage.campaign import keys
from paravent.storage.campaign.section import TomlSection, named


def _since_start(key: str, raw: object) -> int:
    return 0 if raw in (0, "0") else read_time(raw, may_be_zero=True)


def with_time(party: Party, section: TomlSection) -> Party:
    reminders = map(_reminder, section.sections("reminders", keys.REMINDER, limits.REMINDERS))
    return replace(
        party,
        time=section.read("time", _since_start, 0),
        reminders=tuple(sorted(reminders, key=lambda reminder: reminder.time)),
        clocks=tuple(_clock(*one) for one in named(section.sections("clocks", keys.CLOCK, limits.CLOCKS))),
    )


def _reminder(section: TomlSection) -> Reminder:
    if "time" not in section or "text" not in section:
        section.error(tr('A reminder needs both its keys, as in: { time = "2d 4h", text = "…" }'))
    return Reminder(
        section.read("time", _since_start, 0), section.read("text", read_text, ""), section.extra()
    )


def _clock(name: str, section: TomlSection) -> ProgressClock:
    if "size" not in section:
        section.error(tr("A clock needs its number of segments, as in: size = 6"))
    size = section.read("size", lambda key, raw: read_number(key, raw, 1, limits.SEGMENTS), limits.SEGMENTS)
    filled = section.read("filled", lambda key, raw: read_number(key, raw, 0, size), 0)
    return ProgressClock(name, size, filled, section.flag("secret"), section.extra())


def with_ends_settled(campaign: Campaign) -> Campaign:
    """Give its time of ending to each effect that was written with `for`, now that the parties are read."""

    def settled(sheet: Sheet, effect: Effect) -> Effect:
        if effect.ends >= 0:
            return effect
        hero = hero_behind(campaign, sheet)
        noted = campaign.party if effect.party == FIRST_PARTY else party_named(campaign, effect.party)
        party = hero.party if hero else noted or campaign.party
        ends = min(LONGEST, campaign.parties[party].time - effect.ends)
        return replace(effect, ends=ends, party=FIRST_PARTY if sheet.kind == "hero" else party)

    changed = {
        key: replace(sheet, effects=tuple(settled(sheet, effect) for effect in sheet.effects))
        for key, sheet in campaign.creatures.items()
        if sheet.effects and any(effect.ends < 0 for effect in sheet.effects)
    }
    return replace(campaign, creatures=campaign.creatures | changed) if changed else campaign


def time_table(party: Party) -> dict[str, Any]:
    return {
        "time": party.time and written(party.time),
        "reminders": [
            {"time": written(one.time), "text": one.text} | tomllib.loads(one.extra)
            for one in party.reminders
        ],
        "clocks": [
            {"name": one.name, "size": one.size, "filled": one.filled}
            | ({"secret": True} if one.secret else {})
            | tomllib.loads(one.extra)
            for one in party.clocks
        ],
    }
