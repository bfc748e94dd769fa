"""Names as users type them, in English or in French."""

import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from paravent import Game


@cache
def _french() -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "locale" / "fr.toml").read_text("utf-8"))


@lru_cache(maxsize=8)
def in_both_languages(names: tuple[str, ...]) -> dict[str, str]:
    """Each name, by its English and by its French."""
    return {_french()[name]: name for name in names if name in _french()} | {name: name for name in names}


def choose(game: Game, typed: str, names: Iterable[str]) -> str:
    spellings = in_both_languages(tuple(names))
    return spellings[game.choose(typed, spellings)]


def letters(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word.casefold())))


@lru_cache(maxsize=256)
def exactly(written: str, names: tuple[str, ...]) -> str:
    """The name that is written so, case and accents aside, or ""."""
    wanted = letters(written)
    return next((name for word, name in in_both_languages(names).items() if letters(word) == wanted), "")
