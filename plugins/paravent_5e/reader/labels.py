"""The labelled lines of a stat block, such as `Armor Class 15 (bark)`, as the keys of an entry."""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from paravent import Text, tr
from paravent_5e.moves import average
from paravent_5e.reader.prose.rewording import mend_scan
from paravent_5e.reader.vocabulary import ability, term, word_list
from paravent_5e.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES, EXPERIENCE, KINDS, SIZES, SKILLS
from paravent_5e.words import letters

_ABILITIES = {"for": "str", "sag": "wis"} | {key: key for key in ABILITIES}
_SKILLS = {letters(name): key for key, (_, _, french) in SKILLS.items() for name in (key, french)} | {
    letters(name): key for name, key in word_list("names")["skills"].items()
}
# The saves of other editions.
_OLD_SAVES = {"con": "fort|fortitude|vig|vigueur", "dex": "ref|reflex|reflexes", "wis": "will|vol|volonte"}
_WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
_ARTICLES = re.compile(r"(?i)^(?:(?:and|et|aux?|les?|de|du|des|dégâts?|états?) |[dl]')+| damage$")


class Reading(NamedTuple):
    keys: dict[str, Any]
    # Whether the text says more than the keys do.
    has_more: bool = False
    # The part of that which would change a fight.
    unplayed: str = ""
    # Warnings about what may have been misread.
    doubts: tuple[Text, ...] = ()


def _number(key: str) -> Callable[[str], Reading]:
    def read(text: str) -> Reading:
        match = re.match(r"([+-]? ?\d{1,4})(?![\d/]|[.,]\d| ?[dD]\d)", text)
        return Reading(
            {key: int(match[1].replace(" ", ""))} if match else {},
            not match or (key == "ac" and text != match[0]),
        )

    return read


def _life(text: str) -> Reading:
    text = mend_scan(text)
    dice = re.search(r"\b\d{1,2} ?[dD]\d{1,2}(?: ?[+-] ?\d{1,4})?(?=\)|$)", text)
    keys: dict[str, Any] = {"life_dice": dice[0].replace(" ", "").lower()} if dice else {}
    if number := re.match(r"\d{1,3}(?:[,. ]\d{3})?(?= ?(?:\(|$)| (?:hp|pv))|\d{4,6}\b", text, re.IGNORECASE):
        keys = {"life": int(re.sub(r"\D", "", number[0]))} | keys
    elif dice and dice[0] == text:
        keys = {"life": keys["life_dice"]}
    reading = Reading(keys, not re.fullmatch(r"[\d,]*(?: ?\(?\d+d[\d +-]+\)?)?", text))
    if "life_dice" not in keys or "life" not in keys or keys["life"] == max(1, average(keys["life_dice"])):
        return reading
    doubt = tr(
        "It has {life} hit points as printed, but {dice} averages {average}.",
        life=keys["life"],
        dice=keys["life_dice"],
        average=average(keys["life_dice"]),
    )
    return reading._replace(doubts=(doubt,))


def _challenge(text: str) -> Reading:
    match = re.match(
        r"\d{1,2}(?:/[1-9]|[.,]\d{1,3})?(?!\d)", text.translate({189: "1/2", 188: "1/4", 8539: "1/8"})
    )
    rating = str(Fraction(match[0].replace(",", "."))) if match else ""
    if rating not in EXPERIENCE:
        doubt = tr('Its challenge "{text}" isn\'t understood.', text=text[:40])
        return Reading({}, True, doubts=(doubt,) if re.search(r"\d", text[:3]) else ())
    points = re.search(
        r"(?:XP|PX) (\d[\d, ]{0,7}\d|\d)|(\d[\d,. ]{0,7}\d|\d) ?(?:XP|PX)",
        text[len(match[0]) :] if match else "",
    )
    worth = int(re.sub(r"\D", "", points[1] or points[2])) if points else EXPERIENCE[rating]
    doubt = tr(
        "It is worth {xp} XP as printed, but a challenge of {cr} is worth {usual}.",
        xp=worth,
        cr=rating,
        usual=EXPERIENCE[rating],
    )
    is_usual = worth == EXPERIENCE[rating] or (rating, worth) == ("0", 0)
    return Reading({"cr": rating, "xp": worth}, doubts=() if is_usual else (doubt,))


def _level(text: str) -> Reading:
    """The level of "Fighter 3, Wizard 2" is 5, and so is that of "5 (Fighter 3, Wizard 2)"."""
    numbers = [int(number) for number in re.findall(r"(?<!\d)\d\d?(?!\d)", text)]
    is_summed = len(numbers) > 1 and re.match(r"(?i)(?:level |lvl |niveau )?\d+\W*[(:]", text)
    level = numbers[0] if is_summed else sum(numbers)
    if 0 < level <= 20:
        return Reading({"level": level}, not text.isdecimal())
    return Reading({}, True, doubts=(tr('Its level "{text}" isn\'t understood.', text=text[:40]),))


def _harms(key: str) -> Callable[[str], Reading]:
    """A list with a condition, such as "from nonmagical attacks", isn't played: it would apply to all."""
    known = (*DAMAGE_TYPES, *CONDITIONS) if key == "immune" else DAMAGE_TYPES

    def read(text: str) -> Reading:
        found, unplayed = list[str](), list[str]()
        for group in filter(None, map(str.strip, text.split(";"))):
            words = [word.strip(" .") for word in re.split(r",(?![^(]*\))|\b(?:and|et)\b", group)]
            words = [
                word for word in words if word.strip("-— ") and not re.fullmatch("(?i)none|aucune?", word)
            ]
            terms = [term(_ARTICLES.sub("", word), known) for word in words]
            # Such as "Charmed (except from its master)".
            found += [
                name
                for word in words
                if " (" in word and key == "immune" and (name := term(word.partition(" (")[0], CONDITIONS))
            ]
            if not all(terms):
                unplayed.append(group)
            found += filter(None, terms if all(terms) else _unconditional(group, terms))
        return Reading({key: list(dict.fromkeys(found))} if found else {}, unplayed="; ".join(unplayed))

    return read


def joined_harms(entries: list[str]) -> str:
    """A tool's list as one text. A tool may cut "piercing, and slashing from…" at its commas."""
    text = ""
    for previous, entry in pairwise(["", *entries]):
        first = _ARTICLES.sub("", entry).partition(" ")[0]
        goes_on = term(previous, _WEAPON_TYPES) and term(first, _WEAPON_TYPES)
        text += f"{', ' if goes_on or re.match('(?:and|et) ', entry) else '; '}{entry}"
    return text[2:]


def _unconditional(group: str, terms: list[str]) -> list[str]:
    """The terms of a list that its unknown words don't limit."""
    limit = r"(?i)\b(?:from|that|while|if|made|attaques?|armes?|par|provenant|si|sauf|tant)\b|magi|:"
    is_bracketed = not re.search(limit, re.sub(r"\([^()]*\)", "", group))
    if is_bracketed and not re.search(r"magi", group):
        return terms
    # Lists often lack the semicolon before the types of weapons.
    has_weapons = any(term(word, _WEAPON_TYPES) for word in group.split()) or set(terms) & set(_WEAPON_TYPES)
    is_split = is_bracketed or (has_weapons and ":" not in group)
    return [name for name in terms if is_split and name not in _WEAPON_TYPES]


def _save_key(name: str) -> str | None:
    name = re.sub(r"sav(?:e|ingthrow)$", "", name)
    key = next((key for key, names in _OLD_SAVES.items() if re.fullmatch(names, name)), ability(name))
    return f"{key}_save" if key else None


def _bonuses(key_of: Callable[[str], str | None]) -> Callable[[str], Reading]:
    def read(text: str) -> Reading:
        pairs = re.findall(
            r"([^\W\d][^\d,:+-]{0,30}?):? ?([+-]? ?\d{1,2})\b", re.sub(r"\([^()]*\)", "", text)
        )
        keys = {key: int(bonus.replace(" ", "")) for name, bonus in pairs if (key := key_of(letters(name)))}
        unknown = [name.strip() for name, _ in pairs if not key_of(letters(name))]
        doubts = (tr("These bonuses aren't played: {names}.", names=unknown),) if unknown else ()
        return Reading(keys, bool(unknown) or not pairs or "(" in text, doubts=doubts)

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
    """A swarm has its own size, and the type of what it is made of."""
    line = re.sub(r"(?i)swarm of \w+", "", re.split(r",(?![^(]*\))", text)[0])
    words = re.findall(r"[\w-]+", line)[:12]
    # A size or a type may be two words, as in "très grand" or "créature artificielle".
    names = [name for at, word in enumerate(words) for name in (" ".join(words[at : at + 2]), word)]
    french = re.search(r"(?i:taille) (\w+)", text)
    size = word_list("names")["french_sizes"].get(french[1]) if french else ""
    size = size or next(filter(None, (term(name, SIZES) for name in names)), "")
    kind = next(filter(None, (term(name, KINDS) for name in names)), "")
    keys = {key: value for key, value in (("size", size), ("kind", kind)) if value}
    doubt = tr('Its size or its type isn\'t understood in "{text}".', text=text[:80])
    has_more = len(words) > len(keys) or "," in text
    return Reading(keys, has_more, doubts=(doubt,) if len(keys) < min(2, len(words)) else ())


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
        keys = dict(zip(order, map(int, numbers), strict=True)) if len(numbers) == len(order) else {}
        return Reading(keys, doubts=_score_doubts(text))
    # A score that is missing is the lowest that gives its modifier.
    for name, modifier, save in re.findall(rf"(?i)\b({names}) ([+-]\d) ([+-]\d\d?)\b", text):
        rows.insert(0, (name, max(1, 10 + 2 * int(modifier)), modifier, save))
    for name, score, modifier, save in rows:
        if modifier and abs(int(modifier.replace(" ", ""))) != abs((int(score) - 10) // 2):
            continue  # The table is broken here.
        keys[key := _ABILITIES[name.lower()]] = int(score)
        if save and int(save.replace(" ", "")) != (int(score) - 10) // 2:
            keys[f"{key}_save"] = int(save.replace(" ", ""))
    return Reading(keys, doubts=_score_doubts(text))


def _score_doubts(text: str) -> tuple[Text, ...]:
    pairs = re.findall(r"\b(\d\d?) ?\(([+-]?\d\d?)\)", text)
    wrong = [f"{score} ({bonus})" for score, bonus in pairs if int(bonus) != (int(score) - 10) // 2]
    return (
        (tr("These scores are kept, but their modifiers differ: {scores}.", scores=wrong),) if wrong else ()
    )


# By what a label means.
READERS: dict[str, Callable[[str], Reading]] = {
    "type": _type_line,
    "ac": _number("ac"),
    "initiative": _number("initiative"),
    "hp": _life,
    "speed": _distances("speed"),
    "scores": read_scores,
    "saves": _bonuses(_save_key),
    "skills": _bonuses(_SKILLS.get),
    "resist": _harms("resist"),
    "immune": _harms("immune"),
    "immune to conditions": _harms("immune"),
    "vulnerable": _harms("vulnerable"),
    "gear": _gear,
    "senses": _distances("senses"),
    "cr": _challenge,
    "level": _level,
    "legendary": _number("legendary"),
}
