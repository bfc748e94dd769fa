"""What takes the prompt's place while a question is answered: its choices, or a field for a die's face."""

from __future__ import annotations

from textual import events
from textual.content import Content
from textual.message import Message

from paravent.core.text.spelling import fold
from paravent.seats.question import OpenQuestion
from paravent.tui.keys.words import AZERTY_DIGITS
from paravent.tui.render.cells import BLANK, clickable
from paravent.tui.widgets.line_input import LineInput
from paravent.tui.widgets.paragraph import Paragraph


class Choices(Paragraph, can_focus=True):
    class Chosen(Message):
        def __init__(self, choice: str, letter: str = "") -> None:
            """An empty `choice` is the default. `letter` is the key that was pressed for it."""
            super().__init__()
            self.choice = choice
            self.letter = letter

    def __init__(self) -> None:
        super().__init__("choices")
        self._letters: dict[str, str] = {}

    def offer(self, question: OpenQuestion, width: int) -> None:
        self._letters, labels, lines = question.letters(), question.labels(), [BLANK]
        for number, (letter, choice) in enumerate(self._letters.items()):
            button = Content.assemble((f" {letter} ", "bold reverse $primary"), f" {labels[choice]}")
            if lines[-1] and lines[-1].cell_length + button.cell_length > width:
                lines.append(BLANK)
            lines[-1] = Content.assemble(lines[-1], clickable(button, f"choose({number})"), "   ")
        self.show(lines)

    def action_choose(self, number: int) -> None:
        for choice in list(self._letters.values())[number : number + 1]:
            self.post_message(self.Chosen(choice))

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter" or event.is_printable:
            event.stop()
            choice = "" if event.key == "enter" else self._letters.get(fold(event.character or ""))
            if choice is not None:
                self.post_message(self.Chosen(choice, event.key))


class DieInput(LineInput):
    def __init__(self) -> None:
        super().__init__(id="die")
        self.restrict = r"[0-9]{0,4}"
        self.display = False

    def on_key(self, event: events.Key) -> None:
        if event.character in AZERTY_DIGITS:
            event.character = AZERTY_DIGITS[event.character]

    def restricted(self) -> None:
        """No bell for a key that isn't a digit."""
