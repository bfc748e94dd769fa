"""A stat block's paragraphs as moves, whatever their edition and language. Each keeps its own words."""

import re
from typing import Any, NamedTuple

from paravent_5e.reader.prose import french, old_wording
from paravent_5e.reader.prose.outcomes import Keys
from paravent_5e.reader.prose.paragraphs import PLAYED_TRAITS, read_paragraph
from paravent_5e.reader.prose.routines import resolve_routines
from paravent_5e.words import exactly


class Paragraph(NamedTuple):
    # A move's `kind`.
    section: str
    # With what follows it in brackets.
    name: str
    text: str


def read_moves(paragraphs: list[Paragraph]) -> tuple[list[Keys], dict[str, Any]]:
    """The moves, and the stats of a caster who has slots."""
    moves, stats = list[Keys](), dict[str, Any]()
    for section, title, text in paragraphs:
        name, _, brackets = title.strip(" .:").partition(" (")
        brackets = brackets.removesuffix(")")
        name = exactly(name, ("Multiattack", *PLAYED_TRAITS)) or name[:70].strip() or section.capitalize()
        wording = french.in_english(text, is_routine=name == "Multiattack")
        stats |= old_wording.caster_stats(wording)
        if spells := old_wording.innate_spells(wording) if section == "trait" else "":
            section, wording = "action", spells
        read = read_paragraph(
            section, name, french.limit_in_english(brackets), old_wording.in_new_wording(wording)
        )
        kept = f"({brackets}) {text}" if brackets and not re.match(r"Recharge|\d+/", brackets) else text
        for move in read:
            move |= {"text": kept[:2000]} if "text" in move or move is read[0] else {}
        moves += read
    resolve_routines(moves)
    return _with_own_names(moves), stats


def _with_own_names(moves: list[Keys]) -> list[Keys]:
    """Old blocks have a `Bite (Bear Form)` and a `Bite (Wolf Form)`."""
    seen: dict[tuple[str, str], int] = {}
    for move in (move for move in moves if "spell" not in move):
        key = move["name"], move.get("kind", "")
        seen[key] = seen.get(key, 0) + 1
        move["name"] += f" {seen[key]}" if seen[key] > 1 else ""
    return moves
