"""Whom a saving throw affects, such as "each Medium or smaller creature that isn't undead"."""

import re

from paravent_5e.reader.prose.outcomes import Keys, Words
from paravent_5e.reader.prose.rewording import pattern
from paravent_5e.reader.vocabulary import term
from paravent_5e.terms import CONDITIONS, KINDS, SIZES

_KIND = r"(?:an? |une? |les |des )?(?:(?:créature|creature)s? (?=artific|monstr))?[\w-]+"
_KINDS = rf"({_KIND}(?:,? (?:or|nor|and|ni) {_KIND}|, {_KIND}){{0,5}})"
_SPARED = (
    rf"(?:\bnon-|that (?:isn't|is not|aren't|are not) |other than |except |sauf |autre qu[e'] ?){_KINDS}"
)
_ONLY = rf"(?i)(?:^|, )(?:each|any|all|every|one|an?|une?) {_KINDS}"
# Words that narrow down the targets, or change their roll. What only a map could tell isn't among them.
_RESTRICTS = re.compile(
    r"(?i)\b(?:not|non|other than|except|without|unless|only|smaller|larger|bloodied|hit points|score"
    r"|(?:dis)?advantage|automati\w+|wearing|holding|made of|sauf|sans|ne|autre qu\w?|uniquement|taille"
    r"|points de vie|valeur|(?:dés)?avantag\w+|portant)\b|n't|\bn'"
)
# Words that only look like a limit: the monster's name in "of the giant", a width, and what concerns objects.
_NO_LIMIT = re.compile(
    r"(?i)\b(?:the|l[ea]|du|de la) [\w-]+|\bl'[\w-]+|\bde large\b|\bobjec?ts? (?:that|qui) \S+"
)


def limit_targets(move: Keys, whom: str) -> None:
    """The conditions of `move` take the limits. A limit on damage, or an unknown one, is left to the GM."""
    words, keys = Words(whom), Keys()
    if size := words.take(pattern(r"(<SIZE>) or smaller ?")):
        keys["size"] = size[1].lower()
        words.text = " ".join(words.text.split())
    for key, phrase in (("spares", _SPARED), ("only", _ONLY)):
        kinds, length = _kinds(match[1]) if (match := re.search(phrase, words.text)) else ([], 0)
        if match and kinds:
            keys[key] = kinds
            words.text = words.text[: match.start()] + words.text[match.start(1) + length :]
    for rider in move.get("effects", ()):
        rider |= keys | {key: rider[key] for key in keys if key in rider}
    is_played = "effects" in move and "damage" not in move
    if (keys and not is_played) or _restricts(words.text, move):
        move["manual"] = True


def _kinds(listed: str) -> tuple[list[str], int]:
    """The types of creature that a list starts with, and how many of its characters name them."""
    kinds, length = list[str](), 0
    for name in re.finditer(rf"(?:^|,? (?:or|nor|and|ni) |, )({_KIND})", listed):
        if not (kind := term(re.sub(r"^(?:an?|une?|[ld]es) ", "", name[1]), (*KINDS, "elf"))):
            break
        kinds, length = [*kinds, kind], name.end()
    return kinds, length


def _restricts(whom: str, move: Keys) -> bool:
    whom = _NO_LIMIT.sub("", whom)
    terms = {term(word, (*KINDS, *SIZES, *CONDITIONS)) for word in re.findall(r"[\w-]+", whom)}
    return bool(terms - {"", *move.get("needs", ())} or _RESTRICTS.search(whom))
