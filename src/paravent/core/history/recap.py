"""An evening in a page: places, foes, treasure, experience, levels and notes. It has no dice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from paravent.core.history.evenings import Evening
from paravent.core.history.events import Line, Sentence, Style
from paravent.core.history.knowledge import KnownLine
from paravent.core.model.state import NEUTRAL, scene_label
from paravent.core.model.visibility import Visibility
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Arg, Listing, Text, Who, tr

# The sentences of the log that a recap goes by.
FOUND = tr("Loot: {items}.").template
TAKES = tr("{who} takes {item}.").template
GETS = tr("{who} gets {item}.").template
SHARED = tr("Shared out: {sum}, {each} each.").template
GAINS = tr("{who} gains {points} xp.").template
HANDED = tr("The party gets the page {name}.").template
ROUND = tr("Round {round}").template
FIGHT_ENDS = tr("The fight ends after {count} {count:round|rounds}.").template
_NOTE = "{name}"


@dataclass
class _Place:
    down: dict[int, Who] = field(default_factory=dict)
    found: list[Arg] = field(default_factory=list)
    # By the id of whoever got them.
    got: dict[int, list[Arg]] = field(default_factory=dict)
    others: list[Line] = field(default_factory=list)
    # The round of a fight that the evening has left unfinished, or 0.
    round: int = 0


class Recap:
    """An evening, made only from what a seat knows of the log."""

    def __init__(self, evening: Evening, visibility: Visibility) -> None:
        self._creatures = visibility.campaign.creatures
        self._route: list[str] = []
        self._places: dict[str, _Place] = {}
        self._pages: list[Arg] = []
        self._points = Counter[int]()
        self._levels: dict[int, int] = {}
        # By id, the last name under which the seat has read of a creature.
        self._names: dict[int, str] = {}
        self._has_play = any(step.is_play for step in evening)
        self._calendar = visibility.campaign.calendar
        self._times = [time for step in evening if step.is_play for time in step.game_time or ()]
        for step in evening:
            for line in step.lines:
                self._pages += [text.args["name"] for text in line.texts.values() if text.template == HANDED]
                if line.was_played and line.scene and not line.is_talk:
                    self._read_line(line, step.author if step.is_from_player else "")
            self._levels |= {self._noted(who): level for who, level in step.levels}

    def _noted(self, who: Who) -> int:
        self._names[who.id] = who.name
        return who.id

    def _read_line(self, line: KnownLine, signature: str) -> None:
        if not line.is_secret and self._route[-1:] != [line.scene]:
            self._route.append(line.scene)
        place = self._places.setdefault(line.scene, _Place())
        if line.action and line.action.change and line.action.change.health == "down":
            place.down[line.action.target.id] = line.action.target
        for text in line.texts.values():
            match text.args:
                case {"items": Listing(items)} if text.template == FOUND:
                    place.found += items
                case {"who": Who() as who, "item": item} if text.template == TAKES:
                    place.got.setdefault(self._noted(who), []).append(item)
                case {"who": Who() as who, "item": Text(args={"name": item})} if (
                    text.template == GETS and self._is_friend(who.id)
                ):
                    place.got.setdefault(self._noted(who), []).append(item)
                case {"who": Who() as who, "points": int(points)} if text.template == GAINS:
                    self._points[self._noted(who)] += points
                case {"round": int(number)} if text.template == ROUND:
                    place.round = number
                case _ if text.template == FIGHT_ENDS:
                    place.round = 0
                case _ if text.template == SHARED:
                    place.others.append(_line(text))
                case {"name": note} if text.template == _NOTE and line.style == "note":
                    signed = tr("{name}: {problem}", name=signature, problem=note) if signature else text
                    place.others.append(_line(signed, "note", is_secret=line.is_secret))

    def _is_friend(self, creature_id: int) -> bool:
        """Whether it is a hero or a companion who is still on the table."""
        return creature_id in self._creatures and self._creatures[creature_id].kind != "monster"

    def lines(self) -> list[Line]:
        """They are an answer for the seat, and name nobody by an id. Raises a `Refusal` if there is none."""
        told = list(self._events())
        if len(self._route) > 1 or (self._has_play and not told):
            route = Listing(tuple(map(scene_label, self._route)), " → ")
            return [*self._dates(), _line(tr("Places: {names}.", names=route)), *told]
        if not told:
            raise Refusal("There is nothing to tell yet.")
        return [*self._dates(), *told]

    def _dates(self) -> Iterator[Line]:
        if self._times and self._calendar.is_worth_telling(self._times[-1]):
            first, last = (self._calendar.text(self._times[index]) for index in (0, -1))
            yield _line(
                tr("{sum}.", sum=last)
                if first == last
                else tr("From {first} to {last}.", first=first, last=last)
            )

    def _events(self) -> Iterator[Line]:
        for name, place in self._places.items():
            if told := list(self._place_lines(place)):
                yield _line(tr("{name}", name=scene_label(name)), "heading")
                yield from told
        if self._pages:
            yield _line(tr("Pages"), "heading")
            yield _line(tr("Handed over: {names}.", names=list(dict.fromkeys(self._pages))))
        heroes = list(filter(self._is_friend, sorted({*self._points, *self._levels})))
        if heroes:
            yield _line(tr("Experience"), "heading")
        for hero in heroes:
            gains = [tr("{points} xp", points=self._points[hero])] if self._points[hero] else []
            gains += [tr("now level {level}", level=self._levels[hero])] if hero in self._levels else []
            yield _line(tr("{who}: {effect}.", who=self._names[hero], effect=gains))

    def _place_lines(self, place: _Place) -> Iterator[Line]:
        sides = {sheet.side for sheet in self._creatures.values() if sheet.kind == "hero"} | {NEUTRAL}
        kinds = Counter(split_number(who.name)[0] for who in place.down.values() if who.side not in sides)
        if kinds:
            names = [
                tr("{name} ×{count}", name=n, count=count) if count > 1 else n for n, count in kinds.items()
            ]
            yield _line(tr("Beaten: {names}.", names=names))
        if friends := [who.name for who in place.down.values() if who.side in sides]:
            yield _line(tr("Fell: {names}.", names=friends))
        if place.found:
            yield _line(tr("Found: {items}.", items=place.found))
        for taker, items in place.got.items():
            yield _line(tr(GETS, who=self._names[taker], item=items))
        yield from place.others
        if place.round:
            yield _line(tr("The fight is not over: {round}.", round=tr(ROUND, round=place.round)))


def _line(text: Text, style: Style = "", *, is_secret: bool = False) -> Line:
    return Line((Sentence(text, secret=is_secret),), "", style)
