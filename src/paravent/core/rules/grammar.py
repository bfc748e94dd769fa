"""A command's usage line, such as `poison WHO… [rounds=N]`, read as its grammar."""

from __future__ import annotations

import keyword
import re
from functools import lru_cache
from typing import NamedTuple

from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold_key

CREATURES = ("WHO", "TARGET", "LEADER", "OTHER")
# Any number of `key=value` words, by the name of the argument that gets them.
PAIRS = {
    "STAT=V…": "stats",
    "STAT+=N…": "shifts",
    "STAT=±N…": "modifiers",
    "STAT=±DICE…": "modifiers",
    "KEY=V…": "props",
}
_ONE_WORD = ("N", "AMOUNT", "STAT", "xN")
_PIECE = re.compile(r"\[([^\[\]]+)\]|([^\s\[\]]+)")
_HOLE = re.compile(r"[A-Z]+…?|xN|[\w-]+(?:\|[\w-]+)+")


class Part(NamedTuple):
    """A piece of a usage line: a keyword, a `hole` (a placeholder such as WHO), or both, as in `by WHO`."""

    keyword: str
    hole: str
    optional: bool

    @property
    def floats(self) -> bool:
        """Whether it may come anywhere in the line."""
        return self.optional and bool(self.keyword or self.hole == "xN")

    @property
    def one_word(self) -> bool:
        return self.hole in _ONE_WORD or "|" in self.hole

    @property
    def names_creature(self) -> bool:
        return self.hole.rstrip("…") in CREATURES

    @property
    def argument(self) -> str:
        if "|" in self.hole:
            return "choice"
        return "count" if self.hole == "xN" else argument_name(self.hole.rstrip("…") or self.keyword)


class Grammar(NamedTuple):
    usage: str
    parts: tuple[Part, ...]
    # The placeholder of each `key=HOLE` option.
    options: dict[str, str]
    pairs: frozenset[str]
    needs_pair: bool

    @property
    def takes_text(self) -> bool:
        return any(part.hole == "TEXT" for part in self.parts)

    @property
    def takes_dice_modifiers(self) -> bool:
        return "STAT=±DICE…" in self.usage

    def arguments(self) -> dict[str, bool]:
        """The names that the command's function is called with, and whether each is always given."""
        parts = {part.argument: not part.optional for part in self.parts}
        return (
            parts | dict.fromkeys(map(argument_name, self.options), False) | dict.fromkeys(self.pairs, True)
        )


def argument_name(word: str) -> str:
    name = fold_key(word)
    return f"{name}_" if keyword.iskeyword(name) else name


@lru_cache(maxsize=512)
def read_usage(usage: str) -> Grammar:
    """Raises a `Refusal` for a usage line that makes no sense."""
    if _PIECE.sub("", usage).strip():
        raise Refusal("Its square brackets must come in pairs, and can't nest.")
    name, *pieces = [match[0] for match in _PIECE.finditer(usage.replace("...", "…"))] or [""]
    if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
        raise Refusal("It must start with the command's name, in lower case and without accents.")
    # Two plugins may offer the same option of an attack.
    pieces = [p for index, p in enumerate(pieces) if not (p.startswith("[") and p in pieces[:index])]
    parts, options, pairs = list[Part](), dict[str, str](), set[str]()
    needs_pair, pending = False, list[str]()
    for piece in pieces:
        optional, body = piece.startswith("["), piece.strip("[]")
        if body in PAIRS:
            pairs.add(PAIRS[body])
            needs_pair |= not optional
        elif "=" in body:
            key, _, options[key] = body.partition("=")
        elif optional or _HOLE.fullmatch(body):
            parts.append(_part([*pending, *body.split()], optional))
            pending = []
        else:
            pending.append(body)
    if pending:
        raise _stray(pending)
    names = [part.argument for part in parts]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal("Two of its parts give the argument {name}. Rename one.", name=twice[0])
    return Grammar(" ".join([name, *pieces]), tuple(parts), options, frozenset(pairs), needs_pair)


def _part(words: list[str], optional: bool) -> Part:
    if len(words) == 1:
        return Part("", words[0], optional) if _HOLE.fullmatch(words[0]) else Part(words[0], "", optional)
    if len(words) != 2 or not _HOLE.fullmatch(words[1]):
        raise _stray(words)
    return Part(words[0], words[1], optional)


def _stray(words: list[str]) -> Refusal:
    return Refusal(
        'I can\'t read "{words}". Write a PLACEHOLDER in capitals, with one keyword at most before it.',
        words=" ".join(words),
    )
