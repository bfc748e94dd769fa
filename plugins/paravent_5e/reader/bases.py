"""The monsters of the rules that a block is a changed copy of."""

from collections.abc import Sequence
from typing import Any

from paravent import Refusal, Text, tr
from paravent_5e.library import MONSTERS
from paravent_5e.reader.prose.doubts import DOUBTS
from paravent_5e.reader.prose.moves import move_name
from paravent_5e.reader.vocabulary import term, word_list
from paravent_5e.terms import DAMAGE_TYPES
from paravent_5e.words import exactly


def inherited_stats(bases: Sequence[str], warnings: list[Text]) -> dict[str, Any]:
    """Where several monsters have a stat or an action, the first one's is kept."""
    stats: dict[str, Any] = {}
    for written in reversed(bases):
        entry = MONSTERS[_name_in_rules(written, warnings)]
        own = {move["name"] for move in entry.get("actions", ())}
        others = [move for move in stats.get("actions", ()) if move["name"] not in own]
        stats |= entry | {"actions": [*entry.get("actions", ()), *others]}
    return stats


def _name_in_rules(written: str, warnings: list[Text]) -> str:
    if name := exactly(written, tuple(MONSTERS)):
        return name
    renamed: dict[str, str] = word_list("names")["monsters"]
    if old := exactly(written, tuple(renamed)):
        warnings.append(
            tr("The rules have no {old}, so it starts from their {name}.", old=old, name=tr(renamed[old]))
        )
        return renamed[old]
    raise Refusal('It is a copy of "{name}", which is neither here nor in the rules.', name=written[:80])


def with_doubts(move: dict[str, Any], reworded: Sequence[tuple[str, str, str]]) -> dict[str, Any]:
    """The rules keep no text, so a change of words can't be made. It marks each move that it may touch."""
    # A type of damage touches the moves that have it. Any other words may touch them all.
    doubts = [
        tr('"{old}" isn\'t replaced by "{new}" in it', old=old[:40], new=new[:40])
        for kind, old, new in reworded
        if kind == move.get("kind", "action") and term(old, DAMAGE_TYPES) in str(move)
    ]
    return move | {DOUBTS: doubts} if doubts else move


def without_moves(
    moves: list[dict[str, Any]], removed: Sequence[tuple[str, str]], warnings: list[Text]
) -> list[dict[str, Any]]:
    """`removed` has the kind and the name of each move to leave out. "*" names them all."""
    for kind, title in removed:
        name = exactly(move_name(title), (*(move["name"] for move in moves), "Spellcasting"))
        kept = [
            move
            for move in moves
            if not (move.get("kind", "action") == kind and (title == "*" or move["name"] == name))
            # The rules list each spell of a Spellcasting as an action.
            and not (name == "Spellcasting" and "spell" in move and "kind" not in move)
        ]
        if len(kept) == len(moves) and title != "*":
            warnings.append(tr('What it is a copy of has no "{name}" to remove.', name=title[:80]))
        moves = kept
    return moves
