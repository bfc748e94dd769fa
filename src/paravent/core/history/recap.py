"""The latest evening in a page: places, foes, treasure, experience, levels and notes. It has no dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from paravent.core.history.entries import Entry, Store, entries_not_undone
from paravent.core.history.events import Line, Sentence, Style
from paravent.core.model.state import scene_label
from paravent.core.model.visibility import Visibility
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Arg, Listing, Text, Who, tr

# The sentences of the log that a recap goes by.
FOUND = tr("Loot: {items}.").template
TAKES = tr("{who} takes {item}.").template
GETS = tr("{who} gets {item}.").template
SHARED = tr("Shared out: {sum}, {each} each.").template
GAINS = tr("{who} gains {points} xp.").template
_NOTE = "{name}"
# A longer pause, in seconds, ends an evening.
_PAUSE = 6 * 3600


@dataclass
class _Place:
    down: dict[int, Who] = field(default_factory=dict)
    found: list[Arg] = field(default_factory=list)
    got: dict[int, tuple[Who, list[Arg]]] = field(default_factory=dict)
    # Whole sentences, each with the style of its line.
    others: list[tuple[Sentence, Style]] = field(default_factory=list)


def latest_evening(store: Store) -> list[Entry]:
    """Its steps that weren't undone, in the order of play."""
    steps: list[Entry] = []
    for entry in (entry for entry in entries_not_undone(store) if entry.kind == "step"):
        if steps and steps[-1].time - entry.time > _PAUSE:
            break
        steps.append(entry)
    return steps[::-1]


class Recap:
    """What a seat may know of an evening. A spectator knows what any hero saw."""

    def __init__(self, steps: list[Entry], visibility: Visibility) -> None:
        self._visibility = visibility
        self._route: list[str] = []
        self._places: dict[str, _Place] = {}
        self._points = Counter[int]()
        self._levels: dict[int, int] = {}
        for step in steps:
            for line in filter(self._was_played, step.lines):
                self._read_line(line, step)
            for edit in step.edits:
                is_level = edit.path[:1] + edit.path[2:] == ("creatures", "stats", "level")
                if is_level and type(edit.before) is type(edit.after) is int and edit.after > edit.before:
                    self._levels[int(edit.path[1])] = edit.after

    def _was_played(self, line: Line) -> bool:
        """A scene with no hero was being prepared, and talk is no part of a recap."""
        hero = self._visibility.seat.hero
        is_seen = line.seen_by is None or (hero in line.seen_by if hero else bool(line.seen_by))
        return is_seen and not line.is_talk

    def _knows(self, who: Who) -> bool:
        return self._visibility.sees(who) and self._visibility.knows_numbers(who.side)

    def _read_line(self, line: Line, step: Entry) -> None:
        visibility = self._visibility
        sentences = [s for s in line.sentences if visibility.is_gm or not s.secret]
        if not all(visibility.may_read(sentence.text) for sentence in line.sentences):
            return
        if any(not sentence.secret for sentence in sentences) and self._route[-1:] != [line.scene]:
            self._route.append(line.scene)
        place = self._places.setdefault(line.scene, _Place())
        if line.action and line.action.change and line.action.change.health == "down":
            place.down[line.action.target.id] = line.action.target
        for sentence in sentences:
            text = sentence.text
            match text.args:
                case {"items": Listing(items)} if text.template == FOUND:
                    place.found += items
                case {"who": Who() as who, "item": item} if text.template == TAKES and self._knows(who):
                    place.got.setdefault(who.id, (who, []))[1].append(item)
                case {"who": Who() as who, "item": Text(args={"name": item})} if (
                    text.template == GETS and self._is_hero(who)
                ):
                    place.got.setdefault(who.id, (who, []))[1].append(item)
                case {"who": Who() as who, "points": int(points)} if text.template == GAINS:
                    self._points[who.id] += points
                case _ if text.template == SHARED:
                    place.others.append((sentence, ""))
                case {"name": note} if text.template == _NOTE and line.style == "note":
                    signed = tr("{name}: {problem}", name=self._who(step.hero), problem=note)
                    place.others.append(
                        (Sentence(signed if self._who(step.hero) else text, secret=sentence.secret), "note")
                    )

    def _who(self, creature_id: int) -> Who | None:
        sheet = self._visibility.campaign.creatures.get(creature_id)
        return Who(sheet.id, sheet.name, sheet.side, sheet.alias, sheet.hidden) if sheet else None

    def _is_hero(self, who: Who) -> bool:
        sheet = self._visibility.campaign.creatures.get(who.id)
        return sheet is not None and sheet.kind != "monster" and self._knows(who)

    def lines(self) -> Iterator[Line]:
        """They hold nothing that the seat may not read."""
        if len(self._route) > 1:
            yield _line(tr("Places: {names}.", names=Listing(tuple(map(scene_label, self._route)), " → ")))
        for name, place in self._places.items():
            if told := list(self._place_lines(place)):
                yield _line(tr("{name}", name=scene_label(name)), "heading")
                yield from told
        heroes = [who for key in sorted({*self._points, *self._levels}) if (who := self._who(key))]
        if heroes := [who for who in heroes if self._is_hero(who)]:
            yield _line(tr("Experience"), "heading")
        for who in heroes:
            gains = [tr("{points} xp", points=self._points[who.id])] if self._points[who.id] else []
            gains += [tr("now level {level}", level=self._levels[who.id])] if who.id in self._levels else []
            yield _line(tr("{who}: {effect}.", who=who, effect=gains))

    def _place_lines(self, place: _Place) -> Iterator[Line]:
        creatures = self._visibility.campaign.creatures.values()
        sides = {sheet.side for sheet in creatures if sheet.kind == "hero"}
        foes = [self._visibility.name(who) for who in place.down.values() if who.side not in sides]
        kinds = Counter(split_number(name)[0] for name in foes)
        if kinds:
            names = [
                tr("{name} ×{count}", name=n, count=count) if count > 1 else n for n, count in kinds.items()
            ]
            yield _line(tr("Beaten: {names}.", names=names))
        if friends := [who for who in place.down.values() if who.side in sides]:
            yield _line(tr("Fell: {names}.", names=friends))
        if place.found:
            yield _line(tr("Found: {items}.", items=place.found))
        for who, items in place.got.values():
            yield _line(tr(GETS, who=who, item=items))
        yield from (Line((sentence,), "", style) for sentence, style in place.others)


def _line(text: Text, style: Style = "") -> Line:
    return Line((Sentence(text),), "", style)
