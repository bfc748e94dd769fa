"""The labelled lines of a stat block, such as `Armor Class 15 (bark)`, as the keys of an entry."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from paravent_5e.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES, EXPERIENCE, KINDS, SIZES, SKILLS
from paravent_5e.words import exactly, letters

_ABILITIES = {"for": "str", "sag": "wis"} | {key: key for key in ABILITIES}
_SKILLS = {letters(name): key for key, (_, _, french) in SKILLS.items() for name in (key, french)}
_OTHER_SPELLINGS = {"paralysed": "paralyzed", "exhausted": "exhaustion", "épuisé": "exhaustion"}
_FRENCH_SIZES = {"TP": "tiny", "P": "small", "M": "medium", "G": "large", "TG": "huge", "Gig": "gargantuan"}


class Reading(NamedTuple):
    keys: dict[str, Any]
    # Whether the text says more than the keys do.
    has_more: bool = False
    # The part of that which would change a fight.
    unplayed: str = ""


def _number(key: str) -> Callable[[str], Reading]:
    def read(text: str) -> Reading:
        match = re.match(r"([+-]? ?\d{1,4})(?![\d/]|[.,]\d| ?[dD]\d)", text)
        return Reading(
            {key: int(match[1].replace(" ", ""))} if match else {},
            not match or (key == "ac" and text != match[0]),
        )

    return read


def _life(text: str) -> Reading:
    dice = re.search(r"\b\d{1,2} ?[dD]\d{1,2}(?: ?[+-] ?\d{1,4})?(?=\)|$)", text)
    keys: dict[str, Any] = {"life_dice": dice[0].replace(" ", "").lower()} if dice else {}
    if number := re.match(r"\d{1,3}(?:[,. ]\d{3})?(?= ?(?:\(|$)| (?:hp|pv))|\d{4,6}\b", text, re.IGNORECASE):
        keys = {"life": int(re.sub(r"\D", "", number[0]))} | keys
    elif dice and dice[0] == text:
        keys = {"life": keys["life_dice"]}
    return Reading(keys, not re.fullmatch(r"[\d,]*(?: ?\(?\d+d[\d +-]+\)?)?", text))


def _challenge(text: str) -> Reading:
    match = re.match(
        r"\d{1,2}(?:/[1-9]|[.,]\d{1,3})?(?!\d)", text.translate({189: "1/2", 188: "1/4", 8539: "1/8"})
    )
    rating = str(Fraction(match[0].replace(",", "."))) if match else ""
    if rating not in EXPERIENCE:
        return Reading({}, True)
    points = re.search(
        r"(?:XP|PX) (\d[\d, ]{0,7}\d|\d)|(\d[\d,. ]{0,7}\d|\d) (?:XP|PX)",
        text[len(match[0]) :] if match else "",
    )
    worth = int(re.sub(r"\D", "", points[1] or points[2])) if points else EXPERIENCE[rating]
    return Reading({"cr": rating, "xp": worth})


def term(word: str, terms: tuple[str, ...]) -> str:
    """In either language, in the singular or the plural, or ""."""
    word = _OTHER_SPELLINGS.get(word.lower(), word)
    return next(
        filter(None, (exactly(form, terms) for form in (word, word[:-1] if word[-1:] in "se" else ""))), ""
    )


def _harms(key: str) -> Callable[[str], Reading]:
    """A list with a condition, such as "from nonmagical attacks", isn't played: it would apply to all."""
    known = (*DAMAGE_TYPES, *CONDITIONS) if key == "immune" else DAMAGE_TYPES

    def read(text: str) -> Reading:
        found, unplayed = list[str](), list[str]()
        for group in filter(None, map(str.strip, text.split(";"))):
            words = [word.strip(" .") for word in re.split(r",(?![^(]*\))|\b(?:and|et)\b", group)]
            terms = [term(word, known) for word in words if word.strip("-— ") and word.lower() != "none"]
            # Such as "Charmed (except from its master)".
            found += [
                name for word in words if " (" in word and (name := term(word.partition(" (")[0], CONDITIONS))
            ]
            if not all(terms):
                unplayed.append(group)
            if all(terms) or not re.search(
                r"\b(?:from|that|while|if|made|d'attaques?|par|provenant)\b|magi|:",
                re.sub(r"\([^()]*\)", "", group),
                re.I,
            ):
                found += filter(None, terms)
            else:
                # Lists often lack the semicolon before the three types of weapons.
                found += [
                    t
                    for t in terms
                    if t
                    and t not in ("bludgeoning", "piercing", "slashing")
                    and "slashing" in group.lower()
                    and ":" not in group
                ]
        return Reading({key: found} if found else {}, unplayed="; ".join(unplayed))

    return read


def _bonuses(key_of: Callable[[str], str | None]) -> Callable[[str], Reading]:
    def read(text: str) -> Reading:
        pairs = re.findall(r"([^\W\d][^\d,:+-]{0,30}?):? ?([+-]? ?\d{1,2})\b", text)
        keys = {key: int(bonus.replace(" ", "")) for name, bonus in pairs if (key := key_of(letters(name)))}
        return Reading(keys, len(keys) < len(pairs) or not pairs or "(" in text)

    return read


def _distances(key: str) -> Callable[[str], Reading]:
    def read(text: str) -> Reading:
        head = re.split(r"(?i)passive", text)[0]
        found = [
            f"{name.lower()} {feet}".strip()
            for name, feet in re.findall(r"(?:([A-Za-z]{1,20}) )?(\d{1,4}) ?f(?:ee)?t", head)
        ]
        if not found:
            kept = re.sub(r"(?i),? ?(?:perception )?passive.*", "", text).strip(" ,;")
            return Reading({key: kept[:200]} if kept else {})
        return Reading({key: ", ".join(dict.fromkeys(found))}, "(" in head)

    return read


def _gear(text: str) -> Reading:
    names = (re.sub(r"s? \(\d+\)", "", item).strip() for item in text.split(","))
    return Reading({"items": [name[:80] for name in names if name][:50]})


def _type_line(text: str) -> Reading:
    words = re.findall(r"[\w-]+", re.sub(r"(?i)swarm of \w+", "", text.partition(",")[0]))
    french = re.search(r"de taille (TP|TG|Gig|P|M|G)\b", text)
    size = _FRENCH_SIZES[french[1]] if french else next((w.lower() for w in words if w.lower() in SIZES), "")
    kind = next(filter(None, (term(word, KINDS) for word in words[:8])), "")
    keys = {key: value for key, value in (("size", size), ("kind", kind)) if value}
    return Reading(keys, len(words) > len(keys) or "," in text)


def read_scores(text: str) -> Reading:
    """`STR 21 +5 +5 DEX…`, `STR 21 (+5) DEX…`, or the names and then the six scores."""
    keys: dict[str, Any] = {}
    names = "|".join(_ABILITIES)
    rows = re.findall(
        rf"\b({names})[a-z]*:? ?(\d\d?)\b(?: ([+-]? ?\d\d?) ([+-]? ?\d\d?)\b)?", text, re.IGNORECASE
    )
    if len(rows) < 3:
        numbers = re.findall(r"(?<![+\d(-])\b\d\d?\b", re.sub(r"\([^()]*\)", " ", text))
        order = [_ABILITIES[name.lower()] for name in re.findall(rf"(?i)\b({names})", text)]
        order = order if sorted(order) == sorted(ABILITIES) else list(ABILITIES)
        return Reading(dict(zip(order, map(int, numbers), strict=True)) if len(numbers) == len(order) else {})
    # A score that is missing is the lowest that gives its modifier.
    for name, modifier, save in re.findall(rf"(?i)\b({names}) ([+-]\d) ([+-]\d\d?)\b", text):
        rows.insert(0, (name, max(1, 10 + 2 * int(modifier)), modifier, save))
    for name, score, modifier, save in rows:
        if modifier and abs(int(modifier.replace(" ", ""))) != abs((int(score) - 10) // 2):
            continue  # The table is broken here.
        keys[key := _ABILITIES[name.lower()]] = int(score)
        if save and int(save.replace(" ", "")) != (int(score) - 10) // 2:
            keys[f"{key}_save"] = int(save.replace(" ", ""))
    return Reading(keys)


# By what a label means.
READERS: dict[str, Callable[[str], Reading]] = {
    "type": _type_line,
    "ac": _number("ac"),
    "initiative": _number("initiative"),
    "hp": _life,
    "speed": _distances("speed"),
    "scores": read_scores,
    "saves": _bonuses(lambda name: f"{_ABILITIES[name[:3]]}_save" if name[:3] in _ABILITIES else None),
    "skills": _bonuses(_SKILLS.get),
    "resist": _harms("resist"),
    "immune": _harms("immune"),
    "vulnerable": _harms("vulnerable"),
    "gear": _gear,
    "senses": _distances("senses"),
    "cr": _challenge,
    "level": _number("level"),
    "legendary": _number("legendary"),
}
