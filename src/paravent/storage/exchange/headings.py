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

_WHO = [
    "monster",
    "monstre",
    "creature",
    "character",
    "player_character",
    "pc",
    "personnage",
    "perso",
    "pj",
    "personnage_joueur",
    "hero",
    "heros",
    "npc",
    "pnj",
    "enemy",
    "ennemi",
    "adversaire",
]
# If a sheet has several, the earliest here is its name column.
_NAMES = [
    *("name", "nom"),
    *(form.format(who) for who in _WHO for form in ("{}", "{}_name", "nom_du_{}", "nom_de_la_{}", "nom_{}")),
    *(f"{who}s" for who in _WHO),
    *("heroes", "enemies", "names", "noms", "title", "titre", "player", "player_name", "joueur"),
]
_NAME_RANKS = {name: rank for rank, name in enumerate(_NAMES)}


def _spellings(heading: str) -> list[str]:
    """As it is, then with its brackets opened or its capitals spaced, then without a remark in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    opened = " ".join(re.sub(r"[().:*]", " ", spaced).split())
    return list(dict.fromkeys(map(fold_key, (heading, opened, heading.partition("(")[0].strip(" :*")))))


def name_rank(heading: str) -> int | None:
    return next((_NAME_RANKS[word] for word in _spellings(heading) if word in _NAME_RANKS), None)


def says_bonus(heading: str) -> bool:
    return not BONUS_NAMES.isdisjoint(_spellings(heading))


class Headings:
    """A heading may be a key, an alias, a label in any language, or a synonym."""

    def __init__(self, rules: Ruleset, *, as_heroes: bool) -> None:
        self._fields = rules.sheet_fields
        self._others = "monsters" if as_heroes else "heroes"
        translators = [Translator(language, rules.plugins) for language in LANGUAGES]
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
            if key := keys.TEMPLATE.find(word) or (field and field.key) or (word in _NAME_RANKS and "name"):
                return key
        return None

    def is_synonym(self, heading: str) -> bool:
        """Whether version 0.1.0 kept such a column as a stat of its own."""
        return not any(keys.TEMPLATE.find(word) or self._field(word) for word in _spellings(heading))

    def meanings(self, headings: list[str]) -> list[str | None]:
        """Where two columns mean one key, a synonym and a lesser name for the name column give way."""
        found = list(map(self.key, headings))
        for key in set(found) - {None}:
            rivals = [index for index, own in enumerate(found) if own == key]
            best = min(rivals, key=lambda n: (self.is_synonym(headings[n]), name_rank(headings[n]) or 0))
            for index in rivals:
                if index != best and self.is_synonym(headings[index]):
                    found[index] = None
        return found
