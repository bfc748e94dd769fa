"""What a remote terminal sends, as Textual's events. It is parsed only as fast as the seat takes it."""

from __future__ import annotations

import asyncio
from codecs import getincrementaldecoder
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from textual import events
from textual._xterm_parser import XTermParser
from textual.geometry import Size
from textual.message import Message

from paravent.core.text.errors import Refusal
from paravent.ssh import limits

# Just over the parser's own delay, after which a lone Escape is a key.
_ESCAPE_SECONDS = 0.11
_WAITING = 4096
_BITE = 256
# Anything else, such as a size reported in band, would get round the limits.
_WANTED = (
    *(events.Key, events.Paste, events.MouseDown, events.MouseUp),
    *(events.MouseScrollUp, events.MouseScrollDown),
)


def window_size(width: int, height: int) -> Size:
    """A client that doesn't know its size says 0."""
    asked = zip(limits.SMALLEST_WINDOW, (width or 80, height or 24), limits.LARGEST_WINDOW, strict=True)
    return Size(*(max(least, min(size, most)) for least, size, most in asked))


class Repaint(Message):
    """The terminal has missed frames."""


class Keyboard:
    def __init__(self, set_reading: Callable[[bool], object]) -> None:
        self._set_reading = set_reading
        self._decode = getincrementaldecoder("utf-8")("replace").decode
        self._parser = XTermParser()
        self._text = ""
        self._events: deque[Message] = deque()
        # Characters fed since the last event: a paste that is under way.
        self._held = 0
        self._size: Size | None = None
        self._is_stale = self._has_ended = self._may_be_escape = False
        self._news = asyncio.Event()

    def feed(self, data: bytes) -> None:
        self._text += self._decode(data)
        self._news.set()
        if len(self._text) > _WAITING:
            self._set_reading(False)

    def resize(self, width: int, height: int) -> None:
        """Only the last of several sizes is used."""
        self._size = window_size(width, height)
        self._news.set()

    def repaint(self) -> None:
        self._is_stale = True
        self._news.set()

    def end(self) -> None:
        self._has_ended = True
        self._news.set()

    def close(self) -> None:
        """Textual's cache keeps the parser, which would keep its last event, and through that the app."""
        self._collect(self._parser.feed(""))
        self._text, self._may_be_escape = "", False
        self._events.clear()
        self.end()

    async def wait(self) -> bool:
        """Wait for something to take. False once the input has ended."""
        while not (self._text or self._events or self._size is not None or self._is_stale):
            if self._has_ended:
                return False
            self._news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(_ESCAPE_SECONDS if self._may_be_escape else None):
                    await self._news.wait()
            if not self._news.is_set():
                self._may_be_escape = False
                self._collect(self._parser.tick())
        return True

    def take(self) -> Message | None:
        if self._size is not None:
            size, self._size = self._size, None
            return events.Resize(size, size)
        if self._is_stale:
            self._is_stale = False
            return Repaint()
        while self._text and not self._events:
            bite, self._text = self._text[:_BITE], self._text[_BITE:]
            self._held += len(bite)
            self._may_be_escape = True
            self._collect(self._parser.feed(bite))
            if self._held > limits.PASTE:
                raise Refusal("A paste has {limit} characters at most. Connect again.", limit=limits.PASTE)
        if not self._text:
            self._set_reading(True)
        return self._events.popleft() if self._events else None

    def _collect(self, parsed: Iterable[Message]) -> None:
        try:
            for event in parsed:
                self._held = 0
                if isinstance(event, _WANTED):
                    self._events.append(event)
        except (ValueError, ArithmeticError):  # A key whose number is no character, or a size of 0.
            self._parser = XTermParser()
