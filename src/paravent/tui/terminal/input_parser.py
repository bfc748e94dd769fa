"""Turns what a terminal sends into Textual's events, for the local app and for remote ones.

Textual's own parser takes whatever follows Escape for part of a sequence. Keys that are typed just after
Escape then arrive late or changed, and the Escape is often lost. So the input is cut into sequences here.
"""

from __future__ import annotations

import re
import time

from textual import events
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from paravent.tui.internals import SequenceParser

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_COMPLETE = re.compile(
    r"""[^\x1b]+                            # Plain text
    | \x1b\[\[[A-E]                         # F1 to F5 on the Linux console
    | \x1b\[M[^\x1b]{3}                     # A mouse report of the oldest kind
    | \x1b\[\?[\d;]{1,32}\$y                # The answer to a question about a mode
    | \x1b\[\d{1,2}\$                       # Shift and a key, in rxvt
    | \x1b\[(?![\[M])[-0-?]{0,64}[@-~]      # Any other control sequence
    | \x1bO[A-DFHMP-Sa-djkm-y]              # Arrows, F1 to F4 and the keypad, in application mode
    """,
    re.VERBOSE,
)
_INCOMPLETE = re.compile(r"\x1b(O|\[\[|\[M[^\x1b]{0,2}|\[[-0-?]{0,64}\$?)?")
# Option+Left, Option+Right and Alt+Backspace send Escape and a character. When the two arrive together, with
# nothing else, they are passed on as Alt and that key, and the app decides what was meant.
_WORD_KEYS = re.compile(r"(\x1b[bf\x7f])+")


class InputParser:
    def __init__(self) -> None:
        self._parser = SequenceParser()
        # A paste or a sequence whose end has not arrived yet.
        self.unfinished = ""
        self._fed_at = 0.0

    def feed(self, text: str) -> list[Message]:
        if not self.unfinished and _WORD_KEYS.fullmatch(text):
            return [events.Key(f"alt+{key}".replace("\x7f", "backspace"), None) for key in text[1::2]]
        self.unfinished += text
        self._fed_at = time.monotonic()
        return self._parse(may_wait=True)

    @property
    def timeout(self) -> float | None:
        """The seconds after which `flush` must be called if no input comes. None if there is no need."""
        if not self.unfinished or self.unfinished.startswith(_PASTE_START):
            return None
        return max(0.0, self._fed_at + ESCAPE_DELAY - time.monotonic())

    def flush(self) -> list[Message]:
        """Take an unfinished sequence for the Escape key, and whatever was typed after it."""
        return self._parse(may_wait=False)

    def _parse(self, *, may_wait: bool) -> list[Message]:
        text, start = self.unfinished, 0
        parsed: list[Message] = []
        while start < len(text):
            if text.startswith(_PASTE_START, start):
                if (end := text.find(_PASTE_END, start)) < 0:
                    break
                parsed.append(events.Paste(text[start + len(_PASTE_START) : end].replace("\0", "")))
                start = end + len(_PASTE_END)
            elif complete := _COMPLETE.match(text, start):
                parsed += self._parser.events_of(complete[0])
                start = complete.end()
            elif may_wait and _INCOMPLETE.fullmatch(text, start):
                break
            else:
                parsed.append(events.Key("escape", "\x1b"))
                start += 1
        self.unfinished = text[start:]
        return parsed
