"""Cutting a command line into words and options."""

from __future__ import annotations

import re
from typing import NamedTuple

from paravent.core import limits
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import unquote
from paravent.core.text.spelling import fold

TOKEN = re.compile(r'(?:"[^"]*"|[^\s"])+')
_OPTION = re.compile(r'([^"=]+?)([+-]?=)(.*)')
_DICE = re.compile(r"(?:[^=\"]+=)?(?:\d+[dw]\d*|[dw]\d+)[\dkhldw+-]*", re.IGNORECASE)
_MORE_DICE = re.compile(r"[+-]?[\ddw][\dkhldw+-]*|[+-]", re.IGNORECASE)


class Word(NamedTuple):
    raw: str
    # How many options come before it: a name never runs across one.
    group: int
    # The keyword of which it is the French, where the line may be French.
    english: str = ""
    # Whether it is such as `x1d4`, where the command takes that.
    is_rolled_count: bool = False

    @property
    def text(self) -> str:
        return unquote(self.raw)

    def is_keyword(self, keyword: str) -> bool:
        return keyword in (fold(self.raw), self.english)


class Option(NamedTuple):
    key: str
    operator: str
    raw: str

    @property
    def text(self) -> str:
        return unquote(self.raw)


def tokenize(line: str) -> tuple[list[Word], list[Option]]:
    if line.count('"') % 2:
        raise Refusal('A double quote is left open. Close it, as in "two words".')
    if re.search("[“”„«»]", re.sub(r'"[^"]*"', "", line)):
        raise Refusal('Curly quotes don\'t group words. Use straight ones, as in "two words".')
    words, options = list[Word](), list[Option]()
    tokens = _join_dice(TOKEN.findall(line))
    if len(tokens) > limits.WORDS:
        raise Refusal("A command has {limit} words at most.", limit=limits.WORDS)
    for token in tokens:
        if match := _OPTION.fullmatch(token):
            options.append(Option(*match.groups()))
        else:
            words.append(Word(token, len(options)))
    return words, options


def _join_dice(tokens: list[str]) -> list[str]:
    """`1D6 + 3` is one word."""
    joined: list[str] = []
    for token in tokens:
        last = joined[-1] if joined else ""
        linked = token.startswith(("+", "-")) or last.endswith(("+", "-"))
        if linked and _DICE.fullmatch(last) and _MORE_DICE.fullmatch(token):
            joined[-1] += token
        else:
            joined.append(token)
    return joined
