"""A second reading of a paragraph, which looks for what the first one lost or may have misread."""

import re
from collections.abc import Iterator

from paravent import Text, tr
from paravent_5e.moves import average
from paravent_5e.reader.prose.outcomes import DAMAGE, Keys, damage_of, dice_of
from paravent_5e.reader.prose.paragraphs import ATTACK
from paravent_5e.reader.vocabulary import term, word_list
from paravent_5e.terms import DAMAGE_TYPES

_LOOKS_LIKE_ATTACK = re.compile(r"\bHit:|\d to hit(?! with)|(?:Weapon|Spell|Melee|Ranged) Attack(?: Roll)?:")
_SAVES = re.compile(r"(\w{3})\w* Saving Throw: DC (\d+)|DC (\d+) (\w{3})\w* saving throw")
_DICE = re.compile(r"(?<!\w)\d{1,3}d\d{1,3}\b")
# The readers leave their doubts under this key of a move, for the block to take out.
DOUBTS = "doubts"


def doubts_about(move: Keys, wording: str) -> Iterator[Text]:
    """`move` is what was read of `wording`. Each doubt goes on the sentence "Check Bite: …"."""
    if "hit" not in move and _LOOKS_LIKE_ATTACK.search(wording) and "steps" not in move:
        yield tr("its attack isn't understood, and isn't rolled")
    elif len(re.findall(ATTACK, wording)) > 1:
        yield tr("it holds several attacks, and only the first is rolled")
    elif "hit" in move and re.search(r"(?<!or )Ranged Attack:", wording) and "range" not in move:
        yield tr("its range isn't understood")
    yield from _about_damage(move, wording)
    yield from _about_certain_damage(move, wording)
    if move.get("kind") != "trait" and move["name"] != "Multiattack":
        yield from _about_saves(move, wording)


def account_for(move: Keys, text: str) -> Iterator[Text]:
    """The last check of a roll that has no mark: its keys must hold all the dice and DCs of its `text`."""
    if move.get("manual") or not move.keys() & {"hit", "save", "damage"}:
        return
    if lost := set(_DICE.findall(text)) - set(_DICE.findall(" ".join(_played_damage(move)))):
        yield tr('its "{words}" isn\'t played', words=min(lost))
    played = {part.get(key) for part in (move, *move.get("effects", ())) for key in ("dc", "escape")}
    for dc in re.finditer(r"\bD[CD] ?(\d\d?)\b", text):
        if int(dc[1]) not in played:
            yield tr('its "{words}" isn\'t played', words=dc[0])
    if limit := re.search(word_list("limits")["in_text"], text):
        yield tr('its "{words}" isn\'t played', words=limit[0])


def _played_damage(move: Keys) -> list[str]:
    parts = [move, *move.get("effects", ())]
    played = [text for part in parts for text in (*part.get("damage", ()), part.get("hurt", "")) if text]
    return played + [extra["damage"] for extra in move.get("extras", ())]


def _about_certain_damage(move: Keys, wording: str) -> Iterator[Text]:
    """Damage that hangs on nothing, and isn't dealt: it comes before the save, or after a stray "plus"."""
    if "save" in move and (early := re.search(DAMAGE, wording.partition("Failure")[0])):
        yield tr('"{damage}" comes before its saving throw, and isn\'t dealt', damage=early[0][:60])
    outcome = re.search(r"(?:Hit|Failure): ([^.]*)", wording)
    certain = re.split(r"(?i)\b(?:if|or|when|while|until|must|at the)\b", outcome[1])[0] if outcome else ""
    for match in re.finditer(rf"(?<=plus ){DAMAGE}(?=$|,| and| plus)", certain):
        if move.keys() & {"hit", "save"} and damage_of(match) not in _played_damage(move):
            yield tr('its "{words}" isn\'t played', words=f"plus {match[0][:60]}")


def _about_damage(move: Keys, wording: str) -> Iterator[Text]:
    parts, played = [move, *move.get("effects", ())], _played_damage(move)
    for match in (match for match in re.finditer(DAMAGE, wording) if damage_of(match) in played):
        number, dice = int(match[1]), dice_of(match[2] or "")
        if match[2] and not dice:
            yield tr('"{dice}" are no dice, so it deals {number}', dice=match[2], number=number)
        elif dice and number not in (0, average(dice), max(1, average(dice))):
            yield tr(
                "it says {number}, but {dice} averages {average}; the dice are rolled",
                number=number,
                dice=dice,
                average=average(dice),
            )
        if match[3] and not term(match[3], DAMAGE_TYPES):
            yield tr('"{word}" is no type of damage', word=match[3][:40])
    outcome = re.split("Hit:" if "Hit:" in wording else "Failure:|to hit", wording, maxsplit=1)[-1]
    says_damage = re.search(rf"^ ?\d|{DAMAGE}|\dd\d+[^.]{{0,30}}damage", outcome)
    if move.keys() & {"hit", "save"} and not played and (says_damage or not outcome.strip(" .")):
        yield tr("its damage isn't understood, and isn't dealt")
    is_halved = any(part.get("half") for part in parts)
    has_save = any("save" in part and "damage" in part for part in parts)
    if (
        has_save
        and not is_halved
        and re.search(r"(?i)\bhalf(?! its| of its| cover| as much damage de s)", outcome)
    ):
        yield tr("a successful save may take half of its damage, but takes none")


def _about_saves(move: Keys, wording: str) -> Iterator[Text]:
    played = {(part["save"], part["dc"]) for part in (move, *move.get("effects", ())) if "save" in part}
    printed = {((a or d).lower(), int((b or c)[:4])) for a, b, c, d in _SAVES.findall(wording)}
    if printed - played or (
        not played and re.search(r"(?i)\bDC \d+[^.]{0,30}\bsav|sau?v[^.]{0,40}\bDC\b", wording)
    ):
        yield tr("it has a saving throw that isn't rolled")
