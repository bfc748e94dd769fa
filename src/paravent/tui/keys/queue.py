"""Keys reach the widgets one at a time, each once the last has had all its effects.

Textual hands a key to the focused widget at once, so in a burst the keys after an Enter would land in the
same field, and those meant for a dialog would arrive before it has opened.
"""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextvars import Context
from typing import Any, NamedTuple, Protocol

from textual import events
from textual.app import App

from paravent.tui.keys import words
from paravent.tui.keys.words import Ending, Letters, SlowWords, judge

# Seconds. A widget that is being removed never calls back.
_LONGEST_WAIT = 2.0
_MOST_PASSES = 20


class Typing(Protocol):
    """The table screen, as the queue needs it."""

    def letters(self) -> Letters | None:
        """None unless letters are keys right now."""

    def command_names(self) -> Collection[str]: ...

    def history_mark(self) -> int: ...

    def show_held(self, characters: str) -> None:
        """These characters wait to be judged. An empty string ends the wait."""

    def play_cue(self, key: str) -> None: ...

    def start_typing(self) -> None: ...

    def take_back(self, word: str, mark: int) -> None:
        """The letters of a word were taken as keys: undo what they did, and put the word at the prompt."""


class Pressed(NamedTuple):
    event: events.Event
    at: float

    @property
    def character(self) -> str:
        return (
            self.event.character or ""
            if isinstance(self.event, events.Key) and self.event.is_printable
            else ""
        )

    @property
    def submits(self) -> bool:
        return isinstance(self.event, events.Key) and self.event.key in ("enter", "tab")


class KeyQueue:
    def __init__(self, app: App[Any], dispatch: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._dispatch = dispatch
        self.table: Typing | None = None
        # When the key that is being handled was pressed.
        self.pressed_at = 0.0
        self._waiting: deque[Pressed] = deque()
        self._arrived = asyncio.Event()
        # Set while all input has been handled, or is held until the typing pauses.
        self.is_ready = asyncio.Event()
        self.is_holding = False
        self._slow_words = SlowWords()
        self._types_slowly = False

    def put(self, event: events.Event) -> None:
        self._waiting.append(Pressed(event, time.monotonic()))
        self.is_ready.clear()
        self._arrived.set()

    async def run(self) -> None:
        await self.settle()
        while True:
            await self._wait_for_input(None)
            first, table = self._waiting.popleft(), self.table
            if table and (first.character == " " or first.submits) and await self._mend_slow_word(table):
                await self._deliver(first)
            elif table and first.character and (letters := table.letters()):
                await self._judge_run(first, table, letters)
            else:
                if first.character:
                    self._slow_words.note(first.character, first.at, None)
                else:
                    self._slow_words.clear()
                await self._deliver(first)

    async def _wait_for_input(self, seconds: float | None) -> bool:
        if not self._waiting:
            self._arrived.clear()
            self.is_ready.set()
            await (self._arrived.wait() if seconds is None else _wait_at_most(self._arrived, seconds))
            self.is_ready.clear()
        return bool(self._waiting)

    async def _judge_run(self, first: Pressed, table: Typing, letters: Letters) -> None:
        run, text = [first], first.character
        ending: Ending = ""
        self.is_holding = True
        while (verdict := judge(text, letters, ending)) not in ("keys", "word", "cue"):
            pause = words.LONG_PAUSE if verdict == "long wait" or self._types_slowly else words.SHORT_PAUSE
            if not self._waiting:
                self._app.call_later(table.show_held, text)
            if not await self._wait_for_input(pause):
                ending = "stopped"
            elif self._waiting[0].character:
                run.append(self._waiting.popleft())
                text += run[-1].character
            else:
                ending = "submitted" if self._waiting[0].submits else "stopped"
        self.is_holding = False
        self._app.call_later(table.show_held, "")
        self._slow_words.note(text, run[-1].at, table.history_mark() if verdict == "keys" else None)
        if verdict == "cue":
            self._app.call_later(table.play_cue, text)
            await self.settle()
            return
        if verdict == "word":
            self._app.call_later(table.start_typing)
            await self.settle()
        for pressed in run:
            await self._deliver(pressed)

    async def _mend_slow_word(self, table: Typing) -> bool:
        found = self._slow_words.command(table.command_names())
        if found is None:
            return False
        word, mark = found
        self._slow_words.clear()
        self._types_slowly |= table.history_mark() != mark
        self._app.call_later(table.take_back, word, mark)
        await self.settle()
        return True

    async def _deliver(self, pressed: Pressed) -> None:
        self.pressed_at = pressed.at
        self._app.call_later(self._dispatch, pressed.event)
        await self.settle()

    async def settle(self) -> None:
        """Wait until the app and the widgets of its top screen have no message left."""
        app = self._app
        await called_back(app.call_later)
        for _ in range(_MOST_PASSES):
            if not app.screen_stack:
                return
            screen, focused = app.screen, app.screen.focused
            for node in (focused or screen).ancestors_with_self:
                await called_back(node.call_later)
            # The palette searches in a worker.
            workers = [worker for worker in app.workers if worker.node is screen and not worker.is_finished]
            if workers:
                await asyncio.gather(*(worker.wait() for worker in workers), return_exceptions=True)
            widgets = screen.walk_children(with_self=True)
            is_quiet = not workers and not any(node.message_queue_size for node in (app, *widgets))
            if is_quiet and app.screen_stack[-1:] == [screen] and screen.focused is focused:
                return


async def called_back(schedule: Callable[[Callable[[], None]], bool]) -> None:
    """Wait for a callback. With a node's `call_later`, that is until it has handled its present messages."""
    done = asyncio.Event()
    if schedule(done.set):
        await _wait_at_most(done, _LONGEST_WAIT)


async def _wait_at_most(event: asyncio.Event, seconds: float) -> None:
    # In the current context, the timer would keep the app in memory even once it is cancelled.
    timer = asyncio.get_running_loop().call_later(seconds, event.set, context=Context())
    try:
        await event.wait()
    finally:
        timer.cancel()
