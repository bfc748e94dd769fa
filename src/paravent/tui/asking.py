"""A question from the rules, as one seat answers it."""

from __future__ import annotations

import time
from string import ascii_lowercase

from paravent.core.dice.sources import Question
from paravent.core.engine.table import Reply
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold
from paravent.tui.editor import AZERTY_DIGITS, Editor, Key
from paravent.tui.session import Session


class Asking:
    def __init__(self, session: Session, question: Question) -> None:
        self._session = session
        self.question = question
        self.editor = Editor()
        self.since = time.monotonic()
        # Each choice goes by the first free letter of its label: digits would need shift on AZERTY.
        self.keys: dict[str, str] = {}
        for choice, label in question.choices.items():
            letters = [letter for letter in fold(session.word(label)) if letter.isalnum()] + list(
                ascii_lowercase
            )
            if letter := next((letter for letter in letters if letter not in self.keys), ""):
                self.keys[letter] = choice

    def text(self) -> str:
        session = self._session
        text = session.word(
            self.question.text if session.tx.visibility.may_read(self.question.text) else tr("GM")
        )
        if self.question.sides:
            return self._session.words("{purpose}: d{sides}?", purpose=text, sides=self.question.sides)
        return text

    def answer(self, answer: str) -> Reply:
        return self._session.table.answer(answer, self._session.seat)

    def press(self, key: Key) -> Reply | None:
        """The table's reply, if the key settled the question."""
        if key.name == "escape":
            return self._session.table.cancel(self._session.seat)
        if key.name == "enter":
            face = self.editor.text
            self.editor.set("")
            return self.answer(face)
        if self.question.sides:
            digit = AZERTY_DIGITS.get(key.text, key.text)
            if not key.text or (digit.isascii() and digit.isdigit()):
                self.editor.press(Key(key.name, digit))
        elif fold(key.text) in self.keys:
            return self.answer(self.keys[fold(key.text)])
        return None
