"""The sentences of a Multiattack as signs, one for each word that matters.

`data/routines.toml` lists the signs. Four more are made here: `#` is a number, `d` is dice, `A` is the name
of an action, and `x` is an unknown word.
"""

import re
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from paravent_5e.moves import average
from paravent_5e.reader.prose.outcomes import Keys
from paravent_5e.reader.vocabulary import spellings, word_list
from paravent_5e.words import letters

_WORD = re.compile(r"[^\W_]+")


class Token(NamedTuple):
    sign: str
    word: str = ""
    number: int = 0
    names: tuple[str, ...] = ()


def signs(tokens: list[Token]) -> str:
    return "".join(token.sign for token in tokens)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What the singular and the plural share, as in "hoof" and "hooves", or "caudal" and "caudaux"."""
    start = re.sub(r"e?[sx]?$", "", letters(word), count=1)
    return re.sub(r"au$", "al", re.sub(r"v$", "f", re.sub(r"i$", "y", start)))


def stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem, _WORD.findall(name)))


@cache
def _vocabulary() -> list[tuple[re.Pattern[str], Token]]:
    words = word_list("routines")
    numbers = [*words["numbers"].items(), *words["times"].items()]
    listed = [(phrases, Token("#", number=int(number))) for number, phrases in numbers]
    listed += [(phrases, Token(sign)) for sign, phrases in words["signs"].items()]
    # A phrase ends where a word does.
    return [
        (re.compile(rf"(?:{phrase})(?:(?<!\w)|(?!\w))", re.IGNORECASE), token)
        for phrases, token in listed
        for phrase in phrases
    ]


@lru_cache(maxsize=256)
def _starting_with(letter: str) -> list[tuple[re.Pattern[str], Token]]:
    """The phrases that may start with that letter, so that the others aren't tried at every word."""
    return [
        (phrase, token)
        for phrase, token in _vocabulary()
        if phrase.pattern[3] == letter or not re.match(r"\(\?:[a-z](?!\?)", phrase.pattern)
    ]


class Names:
    """The actions that a routine can be made of, by the stems of their names."""

    def __init__(self, moves: list[Keys]) -> None:
        self.moves = {move["name"]: move for move in reversed(moves)}
        self.attacks = [move["name"] for move in moves if "hit" in move and "spell" not in move]
        self.spells = [move["name"] for move in moves if "spell" in move]
        self._by_stems: dict[tuple[str, ...], list[str]] = {}
        for move in moves:
            # A second "Bite" is named "Bite 2".
            written = {re.sub(r" \d$|\+\d", "", move["name"])}
            for name in written | spellings(move["spell"]) if "spell" in move else written:
                self._by_stems.setdefault(stems(name), []).append(move["name"])

    def whole(self, text: str, start: int, *, with_spells: bool) -> tuple[int, tuple[str, ...]]:
        """The end of the longest name that starts there, and the actions that have it."""
        words = list(islice(_WORD.finditer(text, start), 8))
        written = tuple(stem(word[0]) for word in words)
        for count in range(len(words) if words and words[0].start() == start else 0, 0, -1):
            found = self._by_stems.get(written[:count], ())
            if names := tuple(name for name in found if with_spells or name not in self.spells):
                return words[count - 1].end(), names
        return start, ()

    def by_part(self, word: str) -> tuple[str, ...]:
        """The actions that have this word in their name, as a "Tail Stinger" has "stinger"."""
        part = stem(word)
        found = [name for key, names in self._by_stems.items() if part in key for name in names]
        found = [name for name in found if name not in self.spells and len(part) > 2]
        return tuple([name for name in found if name in self.attacks] or found)


def tokens_of(sentence: str, names: Names) -> list[Token]:
    tokens, at = list[Token](), 0
    while at < len(sentence):
        may_cast = any(token.sign == "S" for token in tokens) or signs(tokens[-1:]) == "U"
        end, token = _next_token(sentence, at, names, with_spells=may_cast)
        # Two words of one name, such as "short" and "sword", narrow it down.
        if tokens and (shared := tuple(name for name in token.names if name in tokens[-1].names)):
            tokens[-1] = tokens[-1]._replace(names=shared)
        else:
            tokens += [token._replace(sign=sign, word=sentence[at:end]) for sign in token.sign]
        at = max(end, at + 1)
    return tokens


def _next_token(text: str, at: int, names: Names, *, with_spells: bool) -> tuple[int, Token]:
    if text[at] == " " and not text.startswith(" - ", at):
        return at, Token("")
    if number := re.compile(r"(\d\d?d\d\d?(?: ?[+-] ?\d)?)\b|(\d{1,4})x?\b").match(text, at):
        count = average(number[1].replace(" ", "")) if number[1] else int(number[2])
        return number.end(), Token("d" if number[1] else "#", number=count)
    end, named = names.whole(text, at, with_spells=with_spells)
    found = [(end, Token("A", names=named))] if named else []
    phrases = _starting_with(text[at].lower())
    found += [(match.end(), token) for phrase, token in phrases if (match := phrase.match(text, at))]
    if found:
        return max(found, key=lambda candidate: candidate[0])
    word = _WORD.match(text, at)
    if word is None:
        return at, Token("")
    named = names.by_part(word[0])
    return word.end(), Token("A" if named else "x", names=named)
