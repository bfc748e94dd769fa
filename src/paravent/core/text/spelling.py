"""What people type: cleaned, compared without case or accents, and matched to what they meant."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from paravent.core.text.messages import Text, tr

# Control characters, lone surrogates, marks of no width, and those that reverse the direction of text.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
_EQUIVALENTS = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
# Dashes, then the wide forms of ASCII.
_SIGNS = dict.fromkeys(map(ord, "‐‑‒–—―−﹣"), ord("-")) | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_LISTED = 12


def clean(text: str) -> str:
    """One line of composed text that is safe to send to a terminal."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(lambda m: " " if m[0].isspace() else "", text))


def clean_lines(text: str) -> str:
    """`clean`, for a text that keeps its line breaks."""
    return "\n".join(map(clean, text.split("\n"))).strip()


def plain_signs(text: str) -> str:
    """With a hyphen for any dash, a space for any space, and digits of the usual width."""
    return text if text.isascii() else re.sub(r"\s", " ", text).translate(_SIGNS)


@lru_cache(maxsize=16_384)
def fold(text: str) -> str:
    """The form in which names are compared: lower case, no accents, single spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_EQUIVALENTS))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def fold_key(text: str) -> str:
    """`fold` for keys, in which a dash, a space and an underscore are alike."""
    return fold(text).replace("-", "_").replace(" ", "_")


def closest(typed: str, known: Iterable[str]) -> str | None:
    by_fold = {fold(word): word for word in known}
    found = get_close_matches(fold(typed[:100]), by_fold, n=1, cutoff=0.7)
    return by_fold[found[0]] if found else None


def hint(typed: str, known: Iterable[str]) -> Text:
    """The sentence that ends a refusal: the likely typo, or else what would work."""
    words = list(dict.fromkeys(known))
    if guess := closest(typed, words):
        return tr("Did you mean {word}?", word=guess)
    if not words:
        return tr("There is none yet.")
    return tr("Choose from: {words}.", words=shorten(words))


def shorten(words: list[str]) -> list[str]:
    return words if len(words) <= _LISTED else [*words[:_LISTED], "…"]


def quote(name: str) -> str:
    """A name or a value as one word of a command."""
    return name if re.fullmatch(r"[\w'+.-]+", name) else always_quote(name)


def always_quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
