"""Moves that are made of others: a Multiattack, or a legendary action that makes an attack."""

import re
from collections.abc import Callable

from paravent_5e.reader.prose.outcomes import AMOUNT, Keys

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "twice": 2}
_NUMBER = "|".join(_NUMBERS)
# With no map, moving is left to the table and isn't counted as missing.
_MOVING = re.compile(r"^The [\w ]+ (?:can )?(?:moves?|teleports?) up to [^,.]*, and it ")


def resolve_routines(moves: list[Keys]) -> None:
    """Turn the text of each move's `routine` into `steps`, and give spells the block's own numbers."""
    casting = next((move for move in moves if "spell" in move and "dc" in move), {})
    for move in (move for move in moves if "spell" in move and casting):
        move.setdefault("dc", casting["dc"])
        move.setdefault(
            "hit", casting.get("hit", move["dc"] - 8) if move["dc"] == casting["dc"] else move["dc"] - 8
        )
    usable = [
        move["name"]
        for move in moves
        if move.get("kind", "action") == "action" and move["name"] != "Multiattack"
    ]
    attacks = [move["name"] for move in moves if "hit" in move and "spell" not in move]
    for move in moves:
        text = move.pop("routine", "")
        if text and usable and (steps := _steps(text, usable, attacks)):
            move["steps"] = steps
            if heal := re.search(rf"regains {AMOUNT} Hit Points", text):
                move["heal"] = (heal[2] or heal[1]).replace(" ", "")
            rest = _MOVING.sub("The monster ", text)
            total = re.search(rf"makes ({_NUMBER}) [\w ]*attacks:", text)
            if total and len(steps) < _NUMBERS[total[1]]:
                continue
            if re.fullmatch(
                r"The [\w ]+? (?:makes|uses) [^.]*\.(?: It can replace [^.]*\.)?", rest
            ) and not re.search(r"if it|as many", rest):
                move.pop("manual")


def _steps(text: str, usable: list[str], attacks: list[str]) -> list[list[str]]:
    by_fold = {name.lower().removesuffix("s"): name for name in usable} | {
        name.lower(): name for name in usable
    }
    pattern = re.compile(
        rf"\b({'|'.join(map(re.escape, sorted(by_fold, key=len, reverse=True)))})s?\b", re.IGNORECASE
    )

    def names(words: str) -> list[str]:
        return list(dict.fromkeys(by_fold[name.lower()] for name in pattern.findall(words)))

    main, _, replacing = text.partition("It can replace")
    if not (start := re.search(r"\b(?:makes|uses)\b", main)):
        return []
    usual, *others = re.split(r",? or (?:it makes|(?=uses))", main[start.start() :])
    steps = _listed_steps(usual.partition(":")[2] or usual, names, attacks)
    for other in others:
        for step, alternative in zip(steps, _listed_steps(other, names, attacks), strict=False):
            step += [name for name in alternative if name not in step]
    count, _, substitutes = replacing.partition(" with ")
    replaced = [step for step in steps if step[0] in (names(count) or [step[0]])]
    number = len(steps) if " any " in count else 2 if " two " in count else 1
    for step in replaced[-number:]:
        step += [name for name in names(substitutes) if name not in step]
    return steps


def _listed_steps(text: str, names: Callable[[str], list[str]], attacks: list[str]) -> list[list[str]]:
    steps = []
    for clause in re.split(rf"(?=\b(?:{_NUMBER.removesuffix('|twice')}|as many|uses|can use)\b)", text):
        number = re.search(rf"\b({_NUMBER})\b", clause)
        # A hydra starts with five heads.
        count = _NUMBERS[number[1]] if number else 5 if clause.startswith("as many") else 1
        choices = names(clause) or (attacks if number and "attack" in clause else [])
        steps += [list(choices) for _ in range(count * bool(choices))]
    return steps
