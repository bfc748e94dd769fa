"""A question from the rules, as one seat answers it."""

from __future__ import annotations

import time
from collections.abc import Iterable
from string import ascii_lowercase

from paravent.core.dice.sources import Question
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold
from paravent.seats.seat_view import SeatView

_LATE_SECONDS = 1.0


def letters_for(labels: Iterable[str]) -> list[str]:
    """The first free letter of each label, or "" once all are taken. Digits would need Shift on AZERTY."""
    letters: list[str] = []
    for label in labels:
        candidates = (letter for letter in fold(label) + ascii_lowercase if letter.isalnum())
        letters.append(next((letter for letter in candidates if letter not in letters), ""))
    return letters


class OpenQuestion:
    def __init__(
        self, view: SeatView, question: Question, *, is_own: bool, follows_another: bool = False
    ) -> None:
        self._view = view
        self.question = question
        # Whether this seat's own command asks it.
        self.is_own = is_own
        self.asked_at = time.monotonic()
        self._follows_another = follows_another

    @property
    def is_too_new(self) -> bool:
        """Whether an answer now was meant for the question before, which someone else has just settled."""
        return self._follows_another and time.monotonic() - self.asked_at < _LATE_SECONDS

    def text(self) -> str:
        view, question = self._view, self.question
        text = view.render(question.text if view.tx.visibility.may_read(question.text) else tr("GM"))
        if question.sides:
            return view.translate("{purpose}: d{sides}?", purpose=text, sides=question.sides)
        return text

    def labels(self) -> dict[str, str]:
        """Each choice's label."""
        return {choice: self._view.render(label) for choice, label in self.question.choices.items()}

    def letters(self) -> dict[str, str]:
        """The choice that each letter stands for."""
        labels = self.labels()
        pairs = zip(letters_for(labels.values()), labels, strict=True)
        return {letter: choice for letter, choice in pairs if letter}

    def choice_called(self, word: str) -> str | None:
        return next((c for c, label in self.labels().items() if fold(word) in (fold(c), fold(label))), None)
