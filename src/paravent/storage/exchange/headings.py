"""What the heading of a column means."""

from __future__ import annotations

import re
from functools import cache

from paravent.core.model.fields import Field
from paravent.core.model.synonyms import BONUS_NAMES
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import LANGUAGES
from paravent.core.text.spelling import fold_key
from paravent.seats.translator import Translator
from paravent.storage.campaign import keys

# What a name column may be about. If a sheet has several such columns, the earliest here wins.
_SUBJECTS = (
    *("monster", "monstre", "creature", "character", "char", "player_character", "pc", "personnage", "perso"),
    *("pj", "personnage_joueur", "hero", "heroe", "npc", "pnj", "enemy", "enemie", "ennemi", "adversaire"),
    *("foe", "adventurer", "aventurier", "party_member", "member", "membre", "title", "titre"),
    *("player", "joueur"),
)
_NAME_WORDS = ("name", "nom")
_LINKS = ("of", "the", "de", "du", "des", "d", "la", "le", "l", "s", "")


def _spellings(heading: str) -> list[str]:
    """As it is, then with its brackets opened or its capitals spaced, then without a remark in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    opened = " ".join(re.sub(r"[().:*#]", " ", spaced).split())
    return list(dict.fromkeys(map(fold_key, (heading, opened, heading.partition("(")[0].strip(" :*")))))


def name_rank(heading: str) -> int | None:
    """None unless it may head the names: "Name", then "Monster names" or "Players", then "Beast name"."""
    ranks = []
    for spelling in _spellings(heading):
        words = [word.removesuffix("s") for word in re.split("[_'/]", spelling) if word not in _LINKS]
        subject = "_".join(word for word in words if word not in _NAME_WORDS)
        says_name = any(word in _NAME_WORDS for word in words)
        if subject in _SUBJECTS:
            ranks.append(2 * _SUBJECTS.index(subject) + 2 - says_name)
        elif says_name:
            ranks.append(2 * len(_SUBJECTS) + 1 if subject else 0)
    return min(ranks, default=None)


def says_bonus(heading: str) -> bool:
    return not BONUS_NAMES.isdisjoint(_spellings(heading))


class Headings:
    """A heading may be a key, an alias, a label in any language, or a synonym."""

    def __init__(self, rules: Ruleset, *, as_heroes: bool) -> None:
        self._fields = rules.sheet_fields
        self._others = "monsters" if as_heroes else "heroes"
        self._translators = translators = [Translator(language, rules.translated) for language in LANGUAGES]
        self._labels = {
            fold_key(translate(label)): field
            for field in self._fields
            for label in filter(None, (field.short, field.label))
            for translate in translators
        }
        self.key = cache(self._key)

    def _field(self, word: str) -> Field | None:
        found = [field for field in (self._fields.find(word), self._labels.get(word)) if field]
        return min(found, key=lambda field: field.only == self._others, default=None)

    def _key(self, heading: str) -> str | None:
        for word in _spellings(heading):
            field = self._field(word) or self._fields.synonym(word)
            if key := keys.TEMPLATE.find(word) or (field and field.key):
                return key
        return None if name_rank(heading) is None else "name"

    def unabridged(self, field: Field, heading: str, cell: str) -> str:
        """The choice that a cell is in the heading's language: under "Taille", G and "grande" are large."""
        for translate in self._translators if field.choices else ():
            if fold_key(translate(field.label)) == fold_key(heading) != fold_key(field.label):
                for choice in field.choices:
                    word = fold_key(translate(choice))
                    initials = "".join(part[:1] for part in word.split("_"))
                    if word[:1].isalpha() and fold_key(cell) in (initials, f"{word}e", f"{word}ne"):
                        return choice
        return cell

    def _is_synonym(self, heading: str) -> bool:
        """Whether the heading is no key, alias or label of the rules."""
        return not any(keys.TEMPLATE.find(word) or self._field(word) for word in _spellings(heading))

    def meanings(self, headings: list[str]) -> list[str | None]:
        """Where two columns mean one key, a synonym and a lesser name for the name column give way."""
        found = list(map(self.key, headings))
        for key in set(found) - {None}:
            rivals = [index for index, own in enumerate(found) if own == key]
            best = min(rivals, key=lambda n: (self._is_synonym(headings[n]), name_rank(headings[n]) or 0))
            for index in rivals:
                if index != best and self._is_synonym(headings[index]):
                    found[index] = None
        return found
