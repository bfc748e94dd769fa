"""What a remote terminal sends, as Textual's events. It is parsed only as fast as the app takes them."""

from __future__ import annotations

import asyncio
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from textual import events
from textual.geometry import Size
from textual.message import Message

from paravent.core.text.errors import Refusal
from paravent.seats.sharing import limits
from paravent.tui.terminal.input_parser import InputParser

# Reading is paused while more characters than this wait to be parsed.
_MOST_UNPARSED = 4096
_PARSED_AT_ONCE = 256
# Other events are dropped. A size that is reported among the keys, for one, would escape the limits.
_ACCEPTED = (
    *(events.Key, events.Paste, events.MouseDown, events.MouseUp),
    *(events.MouseScrollUp, events.MouseScrollDown),
)


def window_size(width: int, height: int) -> Size:
    """The nearest size within the limits. A client that doesn't know its size says 0."""
    asked = zip(limits.SMALLEST_WINDOW, (width or 80, height or 24), limits.LARGEST_WINDOW, strict=True)
    return Size(*(max(least, min(size, most)) for least, size, most in asked))


class Repaint(Message):
    """The terminal has missed frames, and needs the whole screen again."""


class InputQueue:
    def __init__(self, set_reading: Callable[[bool], object]) -> None:
        self._set_reading = set_reading
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._parser = InputParser()
        self._unparsed = ""
        self._events: deque[Message] = deque()
        self._new_size: Size | None = None
        self._needs_repaint = self._has_ended = False
        self._changed = asyncio.Event()

    def feed(self, data: bytes) -> None:
        self._unparsed += self._decode(data)
        self._changed.set()
        if len(self._unparsed) > _MOST_UNPARSED:
            self._set_reading(False)

    def resize(self, width: int, height: int) -> None:
        """Only the last of several sizes is used."""
        self._new_size = window_size(width, height)
        self._changed.set()

    def repaint(self) -> None:
        self._needs_repaint = True
        self._changed.set()

    def end(self) -> None:
        """No more input will come. What has come can still be taken."""
        self._has_ended = True
        self._changed.set()

    def close(self) -> None:
        """End the input, and drop what has not been taken."""
        self._unparsed = ""
        self._events.clear()
        self.end()

    async def wait(self) -> bool:
        """Wait for something to take. False once the input has ended."""
        while not (self._unparsed or self._events or self._new_size is not None or self._needs_repaint):
            if self._has_ended:
                return False
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(self._parser.timeout):
                    await self._changed.wait()
            if not self._changed.is_set():
                self._add(self._parser.flush())
        return True

    def take(self) -> Message | None:
        if self._new_size is not None:
            size, self._new_size = self._new_size, None
            return events.Resize(size, size)
        if self._needs_repaint:
            self._needs_repaint = False
            return Repaint()
        while self._unparsed and not self._events:
            text, self._unparsed = self._unparsed[:_PARSED_AT_ONCE], self._unparsed[_PARSED_AT_ONCE:]
            self._add(self._parser.feed(text))
            if len(self._parser.unfinished) > limits.PASTE:
                raise Refusal("A paste has {limit} characters at most. Connect again.", limit=limits.PASTE)
        if not self._unparsed:
            self._set_reading(True)
        return self._events.popleft() if self._events else None

    def _add(self, parsed: Iterable[Message]) -> None:
        for event in parsed:
            if isinstance(event, events.MouseMove) and event.button:
                # Each step of a drag may cost a repaint, so only the last of those that wait is kept.
                if self._events and isinstance(self._events[-1], events.MouseMove):
                    self._events.pop()
                self._events.append(event)
            elif isinstance(event, _ACCEPTED):
                self._events.append(event)
