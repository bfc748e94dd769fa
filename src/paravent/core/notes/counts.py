"""How many of a thing a text says there are, in English or French, and a name's singular."""

from __future__ import annotations

import re
from functools import lru_cache

from paravent.core.text.spelling import fold, plain_signs

_ENGLISH = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_FRENCH = "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_TEENS = "seventeen eighteen nineteen", "dix-sept dix-huit dix-neuf"
_TENS = "twenty thirty forty fifty sixty", "vingt trente quarante cinquante soixante"


def _number_words() -> dict[str, int]:
    words = {"a": 1, "an": 1, "une": 1, "hundred": 100, "a hundred": 100, "one hundred": 100, "cent": 100}
    for units, teens, tens in zip((_ENGLISH, _FRENCH), _TEENS, _TENS, strict=True):
        words |= {word: number for number, word in enumerate(f"{units} {teens}".split(), 1)}
        for ten, word in zip(range(20, 70, 10), tens.split(), strict=True):
            words |= {word: ten, f"{word} et un": ten + 1, f"{word} et une": ten + 1}
            words |= {f"{word}-{unit}": ten + n for n, unit in enumerate(units.split()[:9], 1)}
    groups = {"a pair of": 2, "a couple of": 2, "a trio of": 3, "half a dozen": 6, "a half-dozen": 6}
    groups |= {"a dozen": 12, "one dozen": 12, "two dozen": 24, "three dozen": 36}
    french = {"une paire": 2, "un couple": 2, "un trio": 3, "une demi-douzaine": 6, "une douzaine": 12}
    french |= {"une dizaine": 10, "une vingtaine": 20}
    return words | groups | {f"{word} {of}": n for word, n in french.items() for of in ("de", "d'")}


_WORDS = _number_words()
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_DICE = r"\d{0,2}[dw]\d{1,3}(?: ?[+-] ?\d{1,3})?"
# In a folded text: `three`, `3`, `3x`, `1d4 + 1`, `5 (2d4)`, `2-5`.
COUNT = (
    rf"(?<![\w.,+/-])(?:(?:\d{{1,3}} ?\({_DICE}\)|{_DICE}|\d{{1,3}}-\d{{1,3}}|\d{{1,9}}(?: ?[x×])?|"
    + "|".join(sorted((word for word in _WORDS if word[-1] != "'"), key=len, reverse=True))
    + rf")(?![\w-])|{'|'.join(word for word in _WORDS if word[-1] == chr(39))})"
)
# An ending of a plural, and what its singular ends in. A name is compared by the stems of its words.
_ENDINGS = (
    *(("ves", "f"), ("fe", "f"), ("ve", "f"), ("ies", "i"), ("ie", "i"), ("y", "i"), ("men", "man")),
    *(("mice", "mou"), ("geese", "goos"), ("oxen", "ox"), ("eaux", "eau"), ("aux", "al"), ("eux", "eu")),
    *(("oux", "ou"), ("uses", "u"), ("use", "u"), ("ubi", "ubu"), ("opi", "opu"), ("sses", "s")),
    *(("sse", "s"), ("ss", "s"), ("ae", "a"), ("es", ""), ("e", ""), ("s", "")),
)


def folded(text: str) -> str:
    """The form in which `COUNT` is looked for. It is `fold` with plain dashes, and quicker on long texts."""
    text = text.casefold()
    if not text.isascii():
        text = _NOT_ASCII.sub(lambda found: _plain(found[0]), text)
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    return " " if character.isspace() else fold(plain_signs(character))


def count_of(written: str) -> int | str:
    """What `COUNT` has matched, as a number or as dice. Of an average and its dice, the average is taken."""
    if written in _WORDS:
        return _WORDS[written]
    if span := re.fullmatch(r"(\d+)-(\d+)", written):
        low, high = sorted(map(int, span.groups()))
        return f"1d{high - low + 1}{low - 1:+}"
    number = re.fullmatch(r"(\d+) ?(?:[x×]|\(.*)?", written)
    return int(number[1]) if number else written.replace(" ", "")


def _stem(word: str) -> str:
    for ending, singular in _ENDINGS if len(word) > 2 else ():
        if word.endswith(ending):
            return word.removesuffix(ending) + singular
    return word


@lru_cache(maxsize=8192)
def stems(name: str) -> str:
    """The same for a name and its plural: "Rats géants" and "rat géant", "wolves" and "Wolf"."""
    return " ".join(map(_stem, re.findall(r"[^\W_]+|\+", folded(name))))
