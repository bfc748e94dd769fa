"""The stock phrases of French stat blocks, put in English. What isn't one of them stays as it is."""

import re

from paravent_5e.reader.labels import term
from paravent_5e.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES

_NUMBERS = {"une": "one", "un": "one", "deux": "two", "trois": "three", "quatre": "four", "cinq": "five"}
_ABILITIES = dict(zip(("for", "dex", "con", "int", "sag", "cha"), ABILITIES.values(), strict=True))
_METRES = r"(\d{1,3}(?:,\d\d?)?)(?: ?m)?"
_ATTACK = re.compile(
    r"^(?:Attaque|Corps à corps|À distance)[^:.]{0,60}: ?([+-]\d+)(?: (?:au|pour) toucher)?,"
    rf"(?: allonge {_METRES},?)?(?: ou)?(?: portée {_METRES}(?:/{_METRES})?,?)?"
    r"(?: une? [^.]*)?\. (?:Touché|Réussite|Dégâts):"
)
_PHRASES = (
    (r"(?:Chaque|Toutes les|Toute) créatures? ", "Each creature "),
    (r"Si la cible est une créature, elle ", "If the target is a creature, it "),
    (r",? et la cible ", ", and the target "),
    (r"La cible ", "The target "),
    (r",? (?:pour ne pas|sous peine de) subir ", " or take "),
    (r",? subissant (?=\d)", ", taking "),
    (r" en cas d'échec", " on a failed save"),
    (r",? ou la moitié (?:de ces dégâts|des dégâts)? ?en cas de réussite", ", or half as much on a success"),
    (r" pendant (\d+) minutes?", r" for \1 minutes"),
)


def _feet(metres: str) -> int:
    return round(float(metres.replace(",", ".")) / 0.3)


def _attack(match: re.Match[str]) -> str:
    reach = f" reach {_feet(match[2])} ft.," if match[2] else ""
    ranges = "/".join(str(_feet(metres)) for metres in match.group(3, 4) if metres)
    return f"Melee or Ranged Attack: {match[1]},{reach}{f' range {ranges} ft.,' if ranges else ''} Hit:"


def _damage(match: re.Match[str]) -> str:
    kind = term(match[1], DAMAGE_TYPES)
    return f"{kind} damage" if kind else match[0]


def _save(match: re.Match[str]) -> str:
    return f"must make a DC {match[2]} {_ABILITIES[match[1].lower()].template} saving throw"


def _condition(match: re.Match[str]) -> str:
    name = term(match[1], CONDITIONS)
    return f" or be {name}" if name else match[0]


def in_english(text: str, *, is_routine: bool) -> str:
    if is_routine and (verb := re.search(r"\b(?:effectue|fait|réalise|porte) ", text)):
        words = re.sub(r"\w+", lambda word: _NUMBERS.get(word[0], word[0]), text[verb.end() :])
        return "The monster makes " + words.replace("attaque", "attack").replace(" ou ", " or ")
    if not re.search(r"dégâts|sauvegarde", text):
        return text
    text = re.sub(r"dégâts? (?:de |d')?(\w+)", _damage, _ATTACK.sub(_attack, text))
    text = re.sub(
        rf"doi(?:ven)?t (?:réussir|effectuer|faire) un jet de sauvegarde d(?:e |')"
        rf"((?i:{'|'.join(_ABILITIES)}))\w* \(?DD (\d+)\)?",
        _save,
        text,
    )
    text = re.sub(
        r",? (?:pour ne pas |sous peine d[e'] ?|ou )(?:être|tomber|se retrouver)(?: jetée)? (à terre|\w+)",
        _condition,
        text,
    )
    for pattern, english in _PHRASES:
        text = re.sub(pattern, english, text)
    return text


def limit_in_english(brackets: str) -> str:
    brackets = re.sub(r"(?i)/ ?(?:jour|day)", "/Day", brackets)
    return re.sub(r"(?i)co[uû]te (\d)", r"Costs \1", brackets)
