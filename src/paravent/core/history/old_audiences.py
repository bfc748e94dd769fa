"""The audience of each line in a journal of format 1 or 2, which recorded only the heroes' ids."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from paravent.core.history.edits import Edit
from paravent.core.history.entries import Entry
from paravent.core.history.events import Line
from paravent.core.model.audience import Attendance, audience_of
from paravent.core.model.state import Campaign

Heroes = dict[str, Attendance]


def with_audiences(entries: Iterable[Entry], campaign: Campaign) -> Iterator[Entry]:
    """`entries` go from the last one back, so their edits tell which heroes there were at each point."""
    heroes = {
        str(sheet.id): Attendance(sheet.id, sheet.side, sheet.hidden, True)
        for sheet in campaign.creatures.values()
        if sheet.kind == "hero"
    }
    for entry in entries:
        if any(line.audience is None for line in entry.lines):
            yield replace(entry, lines=tuple(_converted(line, heroes) for line in entry.lines))
        else:
            yield entry
        for edit in entry.edits:
            _go_back_over(edit, heroes)


def _converted(line: Line, heroes: Heroes) -> Line:
    """A line without `seen_by` was written with every hero in its scene."""
    seen_by = line.seen_by
    attendance = (one._replace(is_there=seen_by is None or one.hero in seen_by) for one in heroes.values())
    return replace(line, audience=audience_of(attendance))


def _go_back_over(edit: Edit, heroes: Heroes) -> None:
    match edit.path, edit.before:
        case ("creatures", number), None:
            heroes.pop(number, None)
        case ("creatures", number), {"kind": "hero", "id": int(hero), "side": str(side), **others}:
            heroes[number] = Attendance(hero, side, bool(others.get("hidden")), True)
        case ("creatures", number, "side"), str(side) if number in heroes:
            heroes[number] = heroes[number]._replace(side=side)
        case ("creatures", number, "hidden"), bool(is_hidden) if number in heroes:
            heroes[number] = heroes[number]._replace(is_hidden=is_hidden)
