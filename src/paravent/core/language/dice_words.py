"""Dice that take several words of a line, as in `damage Orc 1 D + 3` or `roll 2d6+3 slashing`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from difflib import get_close_matches

from paravent.core.dice.notation import BadLabel, NotDice, has_die, labelled_parts, starts_with_dice
from paravent.core.language.tokens import Option, Word
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import always_quote, fold, fold_key, plain_signs
from paravent.core.text.times import length_of

_ROLL = ("r", "/r", "/roll", "!r", "!roll")
_TIME_KEYS = ("for", "lasts", "pendant")
_MODIFIER = re.compile(r"([^\W\d]*)([+-][0-9]+)")


def as_roll(line: str) -> str | None:
    """What follows `roll`, if the line is dice or starts with a short form of that command."""
    name, _, rest = line.partition(" ")
    return rest if name.lower() in _ROLL else line if starts_with_dice(line) else None


def with_option_values(words: list[Word], options: list[Option]) -> tuple[list[Word], list[Option]]:
    """Move to each option the words that go on with its value: more dice, a time's unit, or a remark."""
    words, options = list(words), list(options)
    for index, option in enumerate(options):
        after = [word for word in words if word.group == index + 1]
        for length in range(len(after), 0, -1):
            rest = " ".join(word.raw for word in after[:length])
            is_remark = option.raw[-1:].isdigit() and rest.startswith("(") and rest.endswith(")")
            is_time = option.key.lower() in _TIME_KEYS and length_of(f"{option.raw} {rest}")
            if '"' not in rest and (is_remark or is_time or _is_bare_dice(f"{option.raw} {rest}")):
                options[index] = option._replace(raw=f"{option.raw} {rest}")
                first = words.index(after[0])
                del words[first : first + length]
                break
    return words, options


def with_modifier(words: list[Word], options: list[Option]) -> Iterator[tuple[list[Word], list[Option]]]:
    """Each reading in which a signed number is `mod=`, as books write a test: `courage -4`, `courage+2`."""
    for index, word in enumerate(words):
        is_bare_sign = plain_signs(word.raw) in ("+", "-")
        end = index + 1 + is_bare_sign
        if match := _MODIFIER.fullmatch(plain_signs("".join(one.raw for one in words[index:end]))):
            stat = [word._replace(raw=match[1])] if match[1] else []
            yield [*words[:index], *stat, *words[end:]], [*options, Option("mod", "=", match[2])]


def _is_bare_dice(text: str) -> bool:
    with suppress(Refusal):
        return has_die(text) and all(
            f"[{part.label}]" in text or not part.label for part in labelled_parts(text)
        )
    return False


def joined_runs(words: list[Word], names: Collection[str], keywords: Collection[str]) -> Iterator[list[Word]]:
    """The words, each time with one run of them joined into a word that is dice. `names` are creatures'."""
    for start, first in enumerate(words):
        # In `damage Orc 2 D + 3`, the 2 is Orc 2's if there is one, and `D + 3` alone is then refused.
        ending = f"{fold(words[start - 1].text)} {first.raw}" if start else None
        is_numbered = ending and first.raw.isdecimal() and any(name.endswith(ending) for name in names)
        if is_numbered or first.raw.isalpha():
            continue
        for end in range(start + 2, len(words) + 1):
            if words[end - 1].group != first.group or fold_key(words[end - 1].raw) in keywords:
                break
            text = " ".join(word.raw for word in words[start:end])
            if _may_be_dice(text):
                yield [*words[:start], Word(always_quote(text), first.group), *words[end:]]


def _may_be_dice(text: str) -> bool:
    """True also for dice that break a limit, so that the refusal names it."""
    try:
        labelled_parts(text)
    except NotDice:
        return False
    except Refusal:
        return has_die(text)
    return True


def check_labels(text: str, options: Collection[str], damage_types: Collection[str]) -> None:
    """Refuse a label that is nearly an option or a type of damage. A bare number takes only such a type."""
    known = {fold(word): word for word in (*options, *damage_types)}
    types = set(map(fold, damage_types))
    for dice, label in labelled_parts(text.partition("#")[0]):
        for word in fold(label).split():
            near = get_close_matches(word, known, 1, 0.8) if word not in types and len(word) > 3 else []
            if near:
                raise BadLabel(
                    'There is no option "{name}" here. {hint}',
                    name=word,
                    hint=tr("Did you mean {word}?", word=known[near[0]]),
                )
        if label and not dice.terms and types.isdisjoint(fold(label).split()):
            raise NotDice(text)
