"""The help: how the screen works, every key, and every command of this seat."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from paravent.core.text.messages import tr
from paravent.core.text.usage import usage_text
from paravent.seats.views.completion import verbs_of
from paravent.tui.dialogs.reader import Reader
from paravent.tui.spans import Row, Span, fit, paragraph, rule, wrap

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

_BASICS = (
    tr("Type a command and press Enter. Tab completes a word, and ↑ brings back earlier commands."),
    tr("Or press ↓ to pick a creature with the arrows or the mouse. Letters then act on it, until Tab."),
    tr("PgUp and PgDn scroll the log. Every command is saved at once, and the GM can undo it."),
    tr("▶ is playing, ✓ has acted, ✗ is down. Each side has its own mark: ● ▲ ■ ◆. ^N means Ctrl+N."),
)


def open_help(cockpit: Cockpit) -> None:
    title = cockpit.words("Help")
    if not (cockpit.dialogs and cockpit.dialogs[-1].title == title):
        cockpit.open(Reader(cockpit, title, lambda width: list(_page(cockpit, width))))


def _page(cockpit: Cockpit, width: int) -> Iterator[Row]:
    words, keymap = cockpit.words, cockpit.keymap
    for text in _BASICS:
        yield from paragraph(f"· {words(text)}", width, indent=2)
    yield from ((), rule([Span(words("Keys, and the word that does the same at the prompt"), "bold")], width))
    for action in keymap.available():
        start = [Span(fit(keymap.keys_of(action), 13), "key"), Span(fit(action.id, 14), "muted")]
        yield from wrap([*start, Span(words(action.label))], width, 27)
    if cockpit.desk is None:
        return
    yield from ((), rule([Span(words("Commands"), "bold")], width))
    for verb in verbs_of(cockpit.desk.session.tx):
        yield from wrap(
            [
                Span(words.render(usage_text(verb.grammar.usage)), "accent"),
                Span(f"  {words(verb.command.summary)}"),
            ],
            width,
            4,
        )
    yield ()
    yield from paragraph(
        words("Any command takes dice=5,13 for real dice, and choose=yes,no for its questions."), width
    )
