"""A stat block of any format, cut into labels and paragraphs, and the creature that comes of it."""

import re
import textwrap
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paravent import Imported, Text, tr
from paravent_5e.library import MONSTERS
from paravent_5e.reader.labels import READERS
from paravent_5e.reader.prose.moves import Paragraph, read_moves
from paravent_5e.terms import ABILITIES
from paravent_5e.words import exactly

_MOST_PARAGRAPHS, _LONGEST_LABEL, _LONGEST_TEXT = 200, 1_000, 1_900
_LONGEST_BLOCK = 50_000
_LISTS = {"resist": tr("Resists"), "immune": tr("Immune to"), "vulnerable": tr("Vulnerable to")}


class Label(NamedTuple):
    # A key of `READERS`. Any other goes to the notes.
    meaning: str
    heading: str
    text: str


@dataclass
class Block:
    name: str
    line: int = 0
    labels: list[Label] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    is_hero: bool = False
    # If it is hurt.
    life_left: int | None = None
    # The monster of the rules that it is a changed copy of.
    base: str = ""
    problem: Text | None = None
    warnings: list[Text] = field(default_factory=list)

    def add(self, meaning: str, heading: str, text: str) -> None:
        if text.strip():
            self.labels.append(Label(meaning, heading, text.strip()))

    def imported(self) -> Imported:
        if self.problem is None and len(self.paragraphs) + len(self.labels) > _MOST_PARAGRAPHS:
            self.problem = tr("A stat block has {limit} parts at most.", limit=_MOST_PARAGRAPHS)
        if (
            self.problem is None
            and sum(len(paragraph.text) for paragraph in self.paragraphs) > _LONGEST_BLOCK
        ):
            self.problem = tr("A stat block has {limit} characters at most.", limit=_LONGEST_BLOCK)
        base = exactly(self.base, tuple(MONSTERS)) if self.base else ""
        if self.problem is None and self.base and not base:
            self.problem = tr(
                'It is a copy of "{name}", which is neither here nor in the rules.', name=self.base[:80]
            )
        if self.problem:
            return Imported(self.name[:80], line=self.line, problem=self.problem)
        stats, headings, texts = self.read()
        if base:
            stats = _over(MONSTERS[base], stats)
        if "life" not in stats:
            return Imported(
                self.name[:80], line=self.line, problem=tr("Its hit points are missing, or are no number.")
            )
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
            basics=_basics(stats),
            warnings=self.warnings,
        )

    def read(self) -> tuple[dict[str, Any], dict[str, str], dict[str, str]]:
        """Its keys, the heading that gave each, and the texts for its notes."""
        stats, headings, texts, paragraphs = (
            dict[str, Any](),
            dict[str, str](),
            dict[str, str](),
            list[Paragraph](),
        )
        for meaning, heading, text in self.labels:
            reading = READERS[meaning](text) if meaning in READERS and len(text) <= _LONGEST_LABEL else None
            for key, value in reading.keys.items() if reading else ():
                stats[key] = [*stats.get(key, []), *value] if key in _LISTS else value
                headings.setdefault(key, heading)
            if reading is None or reading.has_more:
                texts[heading] = f"{texts.get(heading, '')}\n{text}".strip()
            if reading and reading.unplayed:
                paragraphs.append(Paragraph("trait", _LISTS[meaning].template, reading.unplayed))
                self.warnings.append(
                    tr(
                        '{label} "{text}" is left to the GM.',
                        label=_LISTS[meaning],
                        text=reading.unplayed[:200],
                    )
                )
        if stats.get("initiative") == (stats.get("dex", 10) - 10) // 2 and not self.base:
            del stats["initiative"]
        moves, others = read_moves([*_within_limits(self.paragraphs), *paragraphs])
        if any(move.get("kind") == "legendary" for move in moves):
            stats.setdefault("legendary", 3)
        return stats | others | ({"actions": moves} if moves else {}), headings, texts

    def _warn_of_gaps(self, stats: dict[str, Any]) -> None:
        if "ac" not in stats:
            self.warnings.append(tr("Its AC is missing, or is no number, so it is 10."))
        if missing := [label for key, label in ABILITIES.items() if key not in stats]:
            self.warnings.append(tr("These scores are missing, so they are 10: {names}.", names=missing))
        if unread := [move["name"] for move in stats.get("actions", ()) if _is_unread_attack(move)]:
            self.warnings.append(
                tr("These attacks aren't understood, and are left to the GM: {names}.", names=unread)
            )


def _is_unread_attack(move: dict[str, Any]) -> bool:
    is_attack = re.match(r".{0,60}(?:to hit|Attack Roll|toucher)", move.get("text", ""))
    return bool(
        is_attack
        and move.get("manual")
        and move.get("kind") != "trait"
        and not {"hit", "spell", "save", "steps", "amount"} & move.keys()
    )


def _within_limits(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """What is too long for one text goes on in traits."""
    kept = []
    for section, name, text in paragraphs:
        first, *others = [text] if len(text) <= _LONGEST_TEXT else textwrap.wrap(text, _LONGEST_TEXT)
        kept.append(Paragraph(section, name[:200], first))
        kept += [
            Paragraph("trait", f"{name[:60].partition(' (')[0]} {number}", part)
            for number, part in enumerate(others, 2)
        ]
    return kept


def _over(base: dict[str, Any], stats: dict[str, Any]) -> dict[str, Any]:
    own = {move["name"] for move in stats.get("actions", ())}
    moves = [
        *(move for move in base.get("actions", ()) if move["name"] not in own),
        *stats.get("actions", ()),
    ]
    if "life" in stats:
        base.pop("life_dice", None)
    return base | stats | ({"actions": moves} if moves else {})


def _basics(stats: dict[str, Any]) -> dict[str, Any]:
    """For another d20 game: its numbers, its first attack, and the rest in words."""
    moves = stats.get("actions", ())
    basics = {
        key: ", ".join(value) if isinstance(value, list) and key != "items" else value
        for key, value in stats.items()
        if key not in ("actions", "kind")
    }
    basics["initiative"] = f"{stats.get('initiative', (stats.get('dex', 10) - 10) // 2):+}"
    if attack := next((move for move in moves if "hit" in move and "damage" in move), None):
        basics |= {"to_hit": attack["hit"], "damage": "+".join(part.split()[0] for part in attack["damage"])}
    return basics | {
        "notes": "\n".join(f"{move['name']}. {move['text']}" for move in moves if move.get("text"))
    }
