"""Telling keys from words. Where letters are keys, a word typed by mistake must not play the game.

A letter that acts at once waits for a short pause in the typing. If the letters typed before that pause make
sense as keys, as `an` and `d7` do, they act. If not, as with `not` or `the`, they go to the prompt.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from itertools import chain
from typing import Literal, NamedTuple

from paravent.tui.keys.actions import Effect

Verdict = Literal["keys", "word", "cue", "short wait", "long wait"]
# How a run of letters has ended: not yet, with Enter or Tab, or with a pause or any other key.
Ending = Literal["", "submitted", "stopped"]

# Seconds without a key that end a run. The long pause is for a run that may well be the start of a word.
SHORT_PAUSE, LONG_PAUSE = 0.3, 0.8
# Seconds without a key after which letters that acted as keys can no longer be the start of a command.
FORGOTTEN_AFTER = 2.0
_LONGEST_RUN = 12
# How alike a word and a command must be, from 0 to 1: `atack` is `attack`, but `attat` is keys.
_NEARLY = 0.88
# The top row of an AZERTY keyboard without Shift, for where only digits make sense.
AZERTY_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))


class Letters(NamedTuple):
    """What letters mean at this moment."""

    # What the key of a character does, or None if it does nothing.
    effect_of: Callable[[str], Effect | None]
    # The words that the prompt takes first.
    commands: Collection[str]
    # Whether a digit is the face of a real die.
    takes_digits: bool = False
    # Whether a mistake could not be undone, so that a letter that starts a command takes the long pause.
    is_final: bool = False
    # The digits that play a cue of the notes. One that anything follows at once is the start of dice.
    cues: Collection[str] = ()


def _is_digit(character: str) -> bool:
    return AZERTY_DIGITS.get(character, character).isdigit()


def judge(run: str, letters: Letters, ending: Ending = "") -> Verdict:
    """What to make of the characters typed since the last pause. A run that has ended gets no wait."""
    if run in letters.cues:
        return "short wait" if not ending else "cue" if ending == "stopped" else "word"
    acting = next((i for i, char in enumerate(run) if letters.effect_of(char) != "acts"), len(run))
    rest = run[acting:]
    if not acting:
        return "keys" if letters.effect_of(run[0]) or (letters.takes_digits and _is_digit(run[0])) else "word"
    starts_command = any(f"{command} ".startswith(run.lower()) for command in letters.commands)
    if (starts_command and len(run) > 2 and (ending or rest)) or re.search(r"\S\S ", run[:acting]):
        return "word"
    if rest and (verdict := _judge_rest(rest, letters)):
        return verdict
    if ending:
        return "word" if ending == "submitted" and len(run) > 1 else "keys"
    if starts_command or rest:
        return "long wait" if len(run) > 1 or letters.is_final else "short wait"
    is_rhythm = len(run) >= 4 and run[-4:-2] == run[-2:]
    return "keys" if is_rhythm or len(run) >= _LONGEST_RUN else "short wait"


def _judge_rest(rest: str, letters: Letters) -> Verdict | None:
    """`rest` follows keys that act at once. It must be a die's face, or open a dialog. None is undecided."""
    effect, typed_ahead = letters.effect_of(rest[0]), rest[1:]
    if effect is None:
        return "keys" if rest[0].isdigit() or (_is_digit(rest[0]) and not rest[0].isalpha()) else "word"
    if rest[0].isupper() or (effect == "asks a number" and re.fullmatch(r"[dD]?\d", typed_ahead)):
        return "keys"
    return None if not typed_ahead or (effect == "asks a number" and typed_ahead in "dD") else "word"


class SlowWords:
    """Spots a command that was typed so slowly, or with such a first letter, that its letters were keys."""

    def __init__(self) -> None:
        # Each text that began where letters were keys, with the place that the history had then reached.
        self._starts: list[tuple[str, int]] = []
        self._last_key_at = 0.0

    def clear(self) -> None:
        self._starts = []

    def note(self, characters: str, at: float, mark: int | None) -> None:
        """Characters were typed at a time. With a `mark`, they were taken as keys, and may start a word."""
        if at - self._last_key_at > FORGOTTEN_AFTER:
            self.clear()
        self._last_key_at = at
        starts = self._starts if mark is None else [*self._starts, ("", mark)]
        self._starts = [(text + characters, mark) for text, mark in starts if len(text) < 2 * _LONGEST_RUN]

    def command(self, commands: Collection[str]) -> tuple[str, int] | None:
        """The command that the last characters spell, or nearly spell, and the mark from before it."""
        exact = (start for start in self._starts if len(start[0]) > 2 and start[0] in commands)
        near = (start for start in self._starts if _is_misspelt_command(start[0], commands))
        return next(chain(exact, near), None)


def _is_misspelt_command(text: str, commands: Collection[str]) -> bool:
    """`atack` is. `mmove` is not: it is the key `m`, and then a command typed in its menu."""
    after_keys = tuple(text[start:] for start in range(1, len(text) - 3))
    if not after_keys or any(command.startswith(after_keys) for command in commands):
        return False
    return bool(get_close_matches(text, commands, 1, _NEARLY))
