"""Where a command's dice and answers come from."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from msgspec import Struct

from paravent.core import limits
from paravent.core.dice.expression import Dice
from paravent.core.text.errors import Interruption, Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.values import read_choice, read_flag

YES_OR_NO = ("yes", "no")


class DieOwner(Protocol):
    """The creature that a die is rolled for."""

    id: int

    @property
    def is_monster(self) -> bool: ...


class Question(Struct, frozen=True):
    """Either a choice, or (with `sides`) the face of a real die."""

    text: Text
    # The creature whose player is asked, or 0.
    who: int
    choices: dict[str, Text] = {}
    default: str = ""
    sides: int = 0


class AnswerNeeded(Interruption):
    """Stops a command until its question is answered."""

    def __init__(self, question: Question) -> None:
        self.question = question


class InputSource(Protocol):
    """Dice and answers for one run of the rules."""

    def die(self, sides: int, who: DieOwner | None, purpose: str) -> int: ...

    def roll(self, dice: Dice, who: DieOwner | None, purpose: str) -> int: ...

    def answer(self, question: Question) -> str: ...


def read_answer(question: Question, raw: str) -> str:
    if tuple(question.choices) == YES_OR_NO:
        return "yes" if read_flag("choose", raw) else "no"
    return read_choice("choose", raw, question.choices)


def check_face(sides: int, face: int) -> int:
    if not 1 <= face <= sides:
        raise Refusal("A d{sides} has no face {face}: give 1 to {sides}.", sides=sides, face=face)
    return face


def _purpose(template: str, who: DieOwner | None) -> Text | None:
    if who is None:
        return tr(template) if template else None
    return tr(template or "{who}", who=who)


class RecordedInput:
    """The dice and answers of one command, which runs again from its start after each question."""

    def __init__(self, rng: Random, unused_dice: Sequence[Die] = ()) -> None:
        self._rng = rng
        # Dice that a cancelled command rolled. They are used first, so that cancelling can't reroll.
        self.unused_dice = list(unused_dice)
        self.dice: list[Die] = []
        self.answers: list[str] = []
        # The faces of the line's `dice=`, and the answers of its `choose=`.
        self.given: deque[int] = deque()
        self.chosen: Sequence[str] = ()
        # Whether `chosen` may answer for the creature that is asked.
        self.may_choose_for: Callable[[int], bool] = lambda who: True
        self.asks_choices = False
        self.asks_dice = "no"
        self.rolled = self._answered = 0

    def rewind(self) -> None:
        self.rolled = self._answered = 0

    def die(self, sides: int, who: DieOwner | None, purpose: str) -> int:
        if self.rolled == len(self.dice):
            self._draw(sides, who, _purpose(purpose, who))
        self.rolled += 1
        return check_face(sides, self.dice[self.rolled - 1].face)

    def roll(self, dice: Dice, who: DieOwner | None, purpose: str) -> int:
        return dice.roll(lambda sides: self.die(sides, who, purpose))

    def _draw(self, sides: int, who: DieOwner | None, purpose: Text | None) -> None:
        if len(self.dice) >= limits.DICE_PER_COMMAND:
            raise Refusal("One command rolls {limit} dice at most.", limit=limits.DICE_PER_COMMAND)
        if self.given:
            self.add_die(sides, self.given.popleft(), purpose)
        elif self.asks_dice == "all" or (self.asks_dice == "heroes" and who and not who.is_monster):
            raise AnswerNeeded(Question(purpose or tr("Roll"), who.id if who else 0, sides=sides))
        else:
            self.add_die(sides, None, purpose)

    def add_die(self, sides: int, face: int | None, purpose: Text | None) -> None:
        """Note the face of a real die, or roll one."""
        if face is not None:
            self.dice.append(Die(sides, check_face(sides, face), True, purpose))
            return
        kept = next((die for die in self.unused_dice if die.sides == sides), None)
        if kept:
            self.unused_dice.remove(kept)
        self.dice.append(Die(sides, kept.face if kept else self._rng.randint(1, sides), False, purpose))

    def answer(self, question: Question) -> str:
        if self._answered == len(self.answers):
            if self.chosen and self.may_choose_for(question.who):
                self.answers.append(
                    read_answer(question, self.chosen[min(self._answered, len(self.chosen) - 1)])
                )
            elif self.asks_choices:
                raise AnswerNeeded(question)
            else:
                self.answers.append(question.default)
        self._answered += 1
        return self.answers[self._answered - 1]


class RandomSource:
    """For simulations: dice that nobody sees, and the default answers."""

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def die(self, sides: int, who: DieOwner | None = None, purpose: str = "") -> int:
        if sides < 1:
            raise ValueError(f"a die has at least 1 side, not {sides}")
        return int(self._random() * sides) + 1

    def roll(self, dice: Dice, who: DieOwner | None, purpose: str) -> int:
        return dice.roll(self.die)

    def answer(self, question: Question) -> str:
        return question.default


class NoDice:
    """For reading a table, where nothing may be rolled or asked."""

    def die(self, sides: int, who: DieOwner | None, purpose: str) -> int:
        raise RuntimeError("dice can't be rolled here")

    def roll(self, dice: Dice, who: DieOwner | None, purpose: str) -> int:
        return dice.roll(lambda sides: self.die(sides, who, purpose))

    def answer(self, question: Question) -> str:
        raise RuntimeError("questions can't be asked here")


class Die(Struct, frozen=True, array_like=True):
    sides: int
    face: int
    # Whether someone gave the face of a real die.
    real: bool = False
    purpose: Text | None = None
