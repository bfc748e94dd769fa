"""A stat block of any format, cut into labels and paragraphs, and the creature that comes of it."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from paravent import Imported, Refusal, Text, tr
from paravent_5e.reader.bases import inherited_stats, with_doubts, without_moves
from paravent_5e.reader.basics import basics, basics_warnings
from paravent_5e.reader.labels import READERS, Reading
from paravent_5e.reader.prose.doubts import DOUBTS
from paravent_5e.reader.prose.moves import Paragraph, read_moves
from paravent_5e.terms import ABILITIES, CONDITIONS

MOST_PARTS = 200
_LONGEST_LABEL, _LONGEST_TEXT, _LONGEST_BLOCK = 1_000, 1_900, 50_000
_MOST_BLOCKS = 5_000
# In a file of more blocks, a list of each one's unplayed paragraphs would bury the other warnings.
_FEW_BLOCKS = 30
_LISTS = {"resist": tr("Resists"), "immune": tr("Immune to"), "vulnerable": tr("Vulnerable to")}


class Label(NamedTuple):
    # A key of `READERS`. Any other goes to the notes.
    meaning: str
    heading: str
    text: str
    # Whether it adds to a list that the block inherits, or takes from it. Otherwise it replaces that list.
    change: Literal["", "+", "-"] = ""


@dataclass
class Block:
    name: str
    line: int = 0
    labels: list[Label] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    is_hero: bool = False
    # If it is hurt.
    life_left: int | None = None
    # The monsters of the rules that it copies, and the kind and name of their moves that it lacks.
    bases: list[str] = field(default_factory=list)
    removed: list[tuple[str, str]] = field(default_factory=list)
    # The changes of words that can't be made in their moves: the kind of move, the old words and the new.
    reworded: list[tuple[str, str, str]] = field(default_factory=list)
    problem: Text | None = None
    warnings: list[Text] = field(default_factory=list)
    # By the name of a move, the warnings about what may have been misread in it.
    doubts: dict[str, list[Text]] = field(default_factory=dict)

    def add(self, meaning: str, heading: str, text: str, change: Literal["", "+", "-"] = "") -> None:
        if text.strip():
            self.labels.append(Label(meaning, heading, text.strip(), change))

    def leave_initiative_to_gm(self, *, has_advantage: bool) -> None:
        """The rules roll one die for initiative."""
        title = tr("Advantage on initiative") if has_advantage else tr("Disadvantage on initiative")
        self.paragraphs.append(Paragraph("other", title.template, f"{title.template}."))

    def imported(self, *, lists_unplayed: bool) -> Imported:
        try:
            self._check()
            stats, headings, texts = self.read()
            if "life" not in stats:
                raise Refusal("Its hit points are missing, or are no number.")
        except Refusal as refusal:
            return Imported(self.name[:80], line=self.line, problem=self.problem or refusal.text)
        self._warn_of_gaps(stats)
        if self.life_left is not None and isinstance(most := stats["life"], int):
            stats |= {"life": max(0, min(self.life_left, most)), "max_life": most}
        return Imported(
            self.name,
            stats,
            hero=self.is_hero,
            line=self.line,
            headings=headings,
            texts=texts,
            basics=basics(stats),
            basics_warnings=[*self.warnings, *basics_warnings(stats, self.doubts)],
            warnings=[*self.warnings, *self._mark_moves(stats.get("actions", []), lists_unplayed)],
        )

    def _check(self) -> None:
        if self.problem:
            raise Refusal(self.problem)
        if len(self.paragraphs) + len(self.labels) > MOST_PARTS:
            raise Refusal("A stat block has {limit} parts at most.", limit=MOST_PARTS)
        if sum(len(paragraph.text) for paragraph in self.paragraphs) > _LONGEST_BLOCK:
            raise Refusal("A stat block has {limit} characters at most.", limit=_LONGEST_BLOCK)

    def read(self) -> tuple[dict[str, Any], dict[str, str], dict[str, str]]:
        """Its keys, the heading that gave each, and the texts for its notes."""
        stats = inherited_stats(self.bases, self.warnings)
        inherited = without_moves(stats.pop("actions", []), self.removed if self.bases else (), self.warnings)
        inherited = [with_doubts(move, self.reworded) for move in inherited]
        self._drop_replaced(stats)
        headings, texts, unplayed = dict[str, str](), dict[str, str](), list[Paragraph]()
        for label in self.labels:
            meaning, heading, text, change = label
            is_read = meaning in READERS and len(text) <= _LONGEST_LABEL
            reading = READERS[meaning](text) if is_read else Reading({}, has_more=True)
            for key, value in reading.keys.items():
                stats[key] = _changed(stats.get(key), value, change or "+" * (key in _LISTS))
                headings.setdefault(key, heading)
            if reading.has_more:
                texts[heading] = f"{texts.get(heading, '')}\n{text}".strip()
            if reading.unplayed and change != "-":
                title = _LISTS[meaning.partition(" ")[0]]
                unplayed.append(Paragraph("trait", title.template, reading.unplayed))
            self.warnings += reading.doubts
        if stats.get("initiative") == (stats.get("dex", 10) - 10) // 2 and not self.bases:
            del stats["initiative"]
        moves, others = read_moves([*_within_limits(self.paragraphs), *unplayed], self.name, inherited)
        self._take_doubts(moves)
        if any(move.get("kind") == "legendary" for move in moves):
            stats.setdefault("legendary", 3)
        stats |= others | {"actions": moves}
        return {key: value for key, value in stats.items() if value != []}, headings, texts

    def _drop_replaced(self, inherited: dict[str, Any]) -> None:
        """Immunities to damage and to conditions have a label each, and share one stat."""
        for meaning in {label.meaning for label in self.labels if not label.change}:
            key, _, part = meaning.partition(" ")
            if key in _LISTS and key in inherited:
                inherited[key] = [name for name in inherited[key] if (name in CONDITIONS) != bool(part)]
            elif key == "hp":
                inherited.pop("life_dice", None)

    def _take_doubts(self, moves: list[dict[str, Any]]) -> None:
        for move in moves:
            for doubt in {str(doubt): doubt for doubt in move.pop(DOUBTS, ())}.values():
                warning = tr("Check {name}: {doubt}.", name=move["name"], doubt=doubt)
                self.doubts.setdefault(move["name"], []).append(warning)
                move["manual"] = True

    def _mark_moves(self, moves: list[dict[str, Any]], lists_unplayed: bool) -> Iterator[Text]:
        """Marks the doubtful moves, and gives the warnings about moves."""
        yield from chain.from_iterable(self.doubts.values())
        for move in moves:
            move |= {"unsure": True} if move["name"] in self.doubts and move.get("manual") else {}
        unplayed = [
            move for move in moves if move.get("manual") and move.get("text") and "unsure" not in move
        ]
        harms = {title.template: title for title in _LISTS.values()}
        for move in unplayed:
            if title := harms.get(move["name"].removesuffix(" 2")):
                yield tr('{label} "{text}" is left to the GM.', label=title, text=move["text"][:200])
        names = list(dict.fromkeys(m["name"] for m in unplayed if m["name"].removesuffix(" 2") not in harms))
        if names and lists_unplayed:
            yield tr("Left to the GM, in part or whole: {names}.", names=names)

    def _warn_of_gaps(self, stats: dict[str, Any]) -> None:
        if "ac" not in stats:
            self.warnings.append(tr("Its AC is missing, or is no number, so it is 10."))
        if missing := [label for key, label in ABILITIES.items() if key not in stats]:
            self.warnings.append(tr("These scores are missing, so they are 10: {names}.", names=missing))


def check_count(blocks: int) -> None:
    """Refuse too many blocks before any is read. Paravent's own check comes only after reading them."""
    if blocks > _MOST_BLOCKS:
        raise Refusal("It has too many creatures: the limit is {limit}.", limit=_MOST_BLOCKS)


def creatures_of(blocks: Iterator[Block]) -> Iterator[Imported]:
    """The creatures of one file."""
    first = list(islice(blocks, _FEW_BLOCKS + 1))
    is_short = len(first) <= _FEW_BLOCKS
    if not is_short:
        first[0].warnings.append(
            tr('In a file this long, what is left to the GM isn\'t listed: each sheet marks it "+ GM".')
        )
    return (block.imported(lists_unplayed=is_short) for block in chain(first, blocks))


def _changed(old: Any, new: Any, change: str) -> Any:
    if change and isinstance(new, list):
        kept = [name for name in old or () if name not in new]
        return kept if change == "-" else [*kept, *new]
    return f"{old}, {new}" if change == "+" and old and isinstance(new, str) else new


def _within_limits(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """What is too long for one text goes on in traits."""
    kept = []
    for paragraph in paragraphs:
        name, text = paragraph.name, paragraph.text
        first, *others = [text] if len(text) <= _LONGEST_TEXT else textwrap.wrap(text, _LONGEST_TEXT) or [""]
        kept.append(paragraph._replace(name=name[:200], text=first))
        kept += [
            Paragraph("trait", f"{name[:60].partition(' (')[0]} {number}", part)
            for number, part in enumerate(others, 2)
        ]
    return kept
