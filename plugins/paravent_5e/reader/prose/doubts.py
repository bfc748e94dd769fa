"""A second reading of a paragraph, which looks for what the first one lost or may have misread."""

import re
from collections.abc import Iterator

from paravent import Text, tr
from paravent_5e.moves import average
from paravent_5e.reader.prose.outcomes import DAMAGE, Keys, damage_of, dice_of
from paravent_5e.reader.prose.paragraphs import ATTACK, read_limits
from paravent_5e.reader.vocabulary import term
from paravent_5e.terms import DAMAGE_TYPES

_LOOKS_LIKE_ATTACK = re.compile(r"\bHit:|\d to hit(?! with)|(?:Weapon|Spell|Melee|Ranged) Attack(?: Roll)?:")
_SAVES = re.compile(r"(\w{3})\w* Saving Throw: DC (\d+)|DC (\d+) (\w{3})\w* saving throw")


def doubts_about(move: Keys, brackets: str, wording: str) -> Iterator[Text]:
    """`move` is what was read of `wording`. Each doubt goes on the sentence "Check Bite: …"."""
    if re.search(r"(?i)recharg|\d ?/ ?(?!turn|tour|round)\w", brackets) and not read_limits(brackets):
        yield tr('its limit "{limit}" isn\'t counted', limit=brackets[:60])
    if "hit" not in move and _LOOKS_LIKE_ATTACK.search(wording) and "steps" not in move:
        yield tr("its attack isn't understood, and isn't rolled")
    elif len(re.findall(ATTACK, wording)) > 1:
        yield tr("it holds several attacks, and only the first is rolled")
    elif "hit" in move and re.search(r"(?<!or )Ranged Attack:", wording) and "range" not in move:
        yield tr("its range isn't understood")
    yield from _about_damage(move, wording)
    if move.get("kind") != "trait" and move["name"] != "Multiattack":
        yield from _about_saves(move, wording)


def _about_damage(move: Keys, wording: str) -> Iterator[Text]:
    parts = [move, *move.get("effects", ())]
    played = [text for part in parts for text in (*part.get("damage", ()), part.get("hurt", "")) if text]
    played += [extra["damage"] for extra in move.get("extras", ())]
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
