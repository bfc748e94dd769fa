"""The reader's word lists, which are in `data/`, and the game's terms as stat blocks spell them."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from paravent_5e.terms import ABILITIES
from paravent_5e.words import in_both_languages, letters

_FRENCH = re.compile(r"(?i)\b(?:l[ea]|les|d[eu]|une?|et|à|ou|dégâts?|jour|mètres?)\b|\d m\b|[éèê]")
_ENGLISH = re.compile(r"(?i)\b(?:the|of|and|to|or|it|hit|damage|day|feet|ft)\b")


@cache
def word_list(name: str) -> dict[str, Any]:
    """A file of `data/`. Its ’ stands for an apostrophe, which TOML's literal strings can't hold."""
    text = (Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8")
    return {key: _with_apostrophes(value) for key, value in tomllib.loads(text).items()}


def _with_apostrophes(value: Any) -> Any:
    if isinstance(value, dict):
        return {_with_apostrophes(key): _with_apostrophes(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_with_apostrophes, value))
    return value.replace("’", "'") if isinstance(value, str) else value


@lru_cache(maxsize=1024)
def spellings(name: str) -> frozenset[str]:
    """A term of the game in English and in French, and its other names."""
    others = (word for word, meant in word_list("names")["terms"].items() if meant == name)
    return frozenset([*in_both_languages((name,)), *others])


@cache
def _by_letters(terms: tuple[str, ...]) -> dict[str, str]:
    others = {letters(word): name for name in terms for word in spellings(name)}
    return others | {letters(name): name for name in terms}


@lru_cache(maxsize=4096)
def term(word: str, terms: tuple[str, ...]) -> str:
    """The one of `terms` that a word names, in either language, gender and number, or ""."""
    written, known = letters(word), _by_letters(terms)
    forms = (written, written.removesuffix("s"), written.removesuffix("s").removesuffix("e"))
    return next((known[form] for form in forms if form in known), "")


def ability(word: str) -> str:
    """The key of the ability whose name, in either language, starts with these three letters or more."""
    start = letters(word)
    names = in_both_languages(tuple(label.template for label in ABILITIES.values()))
    found = (name for spelling, name in names.items() if letters(spelling).startswith(start))
    return next(found, "")[:3].lower() if len(start) > 2 else ""


def is_french(text: str) -> bool:
    return len(_FRENCH.findall(text)) > len(_ENGLISH.findall(text))
