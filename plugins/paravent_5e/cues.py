"""The saving throws that a GM's notes call for, with the damage that hangs on them."""

import re

from paravent import Game
from paravent_5e.sheet import plugin

# Notes come here in lower case, and without accents.
_ABILITIES = {
    word: key
    for key, words in {
        "str": "strength force str for",
        "dex": "dexterity dexterite dex",
        "con": "constitution con",
        "int": "intelligence int",
        "wis": "wisdom sagesse wis sag",
        "cha": "charisma charisme cha",
    }.items()
    for word in words.split()
}
_ABILITY = rf"(?P<ability>{'|'.join(_ABILITIES)})\b"
_DC = r"(?:dc|dd) ?:? ?(?P<dc>\d{1,2})\b"
_THEN_DC = rf"[,:]? (?P<bracket>\()?(?:(?:at|de|against|contre|avec) (?:a |un )?)?{_DC}(?(bracket)\)?)"
_SAVE = r"(?:saving throws?|saves?)\b"
_FRENCH_SAVE = r"\b(?:jets? de sauvegarde|sauvegarde|jds|js) (?:de |d' ?)?"
_SENTENCE = re.compile(
    r"[^.\n]{0,300}(?:\. (?:failure|echec|success|reussite|on a |en cas d)[^.\n]{0,300}){0,2}"
)
_FIRST_OF_TWO = re.compile(rf"(?:\b{_DC} [a-z]+ or |{_FRENCH_SAVE}[a-z]+ ou )$")
_ANOTHER_SAVE = re.compile(r"\b(?:dc|dd) ?\d")
_DAMAGE = re.compile(
    r"(?P<dice>\d{1,2}d\d{1,3}(?: ?[+-] ?\d{1,3})?)\)? "
    r"(?:(?:points of )?(?P<type>[a-z]+ )?damage|(?:points de )?degats(?: (?:de |d')?(?P<french>[a-z]+))?)"
)
_ON_FAILURE = re.compile(
    r"\bor (?:take|suffer)|\bfail|\bou (?:subi|prendre)|sous peine|\bsinon|\bechec|\brate"
)
_HALF = re.compile(
    r"\b(?:or half|half (?:as much|damage|th(?:e|at) damage|on a))\b"
    r"|\bmoitie (?:en cas|si |des deg|de ces|moins)"
)
_FRENCH_TYPES = {
    "acide": "acid",
    "contondant": "bludgeoning",
    "froid": "cold",
    "feu": "fire",
    "force": "force",
    "foudre": "lightning",
    "necrotique": "necrotic",
    "perforant": "piercing",
    "poison": "poison",
    "psychique": "psychic",
    "radiant": "radiant",
    "tranchant": "slashing",
    "tonnerre": "thunder",
}


@plugin.cue(rf"\b{_DC} {_ABILITY} {_SAVE}")
@plugin.cue(rf"\b{_ABILITY} {_SAVE}{_THEN_DC}")
@plugin.cue(rf"{_FRENCH_SAVE}{_ABILITY}{_THEN_DC}")
@plugin.cue(rf"{_FRENCH_SAVE}{_DC} (?:de |d' ?)?{_ABILITY}")
@plugin.cue(rf"\b{_SAVE}:? {_ABILITY}{_THEN_DC}")
@plugin.cue(rf"\b{_ABILITY} {_DC} {_SAVE}")
@plugin.cue(rf"\b{_DC} {_ABILITY}(?= or [a-z]+ {_SAVE})")
@plugin.cue(rf"{_FRENCH_SAVE}{_ABILITY}(?= ou (?:de |d' ?)?[a-z]+{_THEN_DC})")
def save(game: Game, match: re.Match[str]) -> str:
    return _command(match, match["dc"])


@plugin.cue(rf"(?<= or ){_ABILITY} {_SAVE}")
@plugin.cue(rf"(?<= ou )(?:de |d' ?)?{_ABILITY}{_THEN_DC}")
def other_save(game: Game, match: re.Match[str]) -> str | None:
    """The second ability of "a DC 13 Strength or Dexterity saving throw"."""
    first = _FIRST_OF_TWO.search(match.string, max(0, match.start() - 50), match.start())
    dc = first and (first["dc"] or match.groupdict().get("dc"))
    return _command(match, dc) if dc else None


def _command(match: re.Match[str], dc: str) -> str:
    rest = _SENTENCE.match(match.string, match.end())
    outcome = _ANOTHER_SAVE.split(rest[0] if rest else "")[0]
    return f"save WHO {_ABILITIES[match['ability']]} dc={dc}{_damage_options(outcome)}"


def _damage_options(outcome: str) -> str:
    """Only a single damage that a failure brings is rolled with the save. Any other is a cue of its own."""
    found = list(_DAMAGE.finditer(outcome))
    if len(found) != 1 or not (_ON_FAILURE.search(outcome) or _HALF.search(outcome)):
        return ""
    english, french = (found[0]["type"] or "").strip(), (found[0]["french"] or "").removesuffix("s")
    kind = english if english in _FRENCH_TYPES.values() else _FRENCH_TYPES.get(french)
    half = " half" if _HALF.search(outcome, found[0].end()) else ""
    return f" damage={found[0]['dice'].replace(' ', '')}{f' type={kind}' if kind else ''}{half}"
