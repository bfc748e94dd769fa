"""The panes of clocks, of reminders and of plugins, as data, cut down to what one seat may know."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.rules.manifest import Pane
from paravent.core.rules.ruleset import may_try
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import as_seat_knows
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.messages import Arg, Listing, Text, Who, freeze, mentions, tr
from paravent.core.text.spelling import always_quote, clean, quote
from paravent.core.text.times import worded

# A bar with more steps than this is drawn as one stroke.
MOST_SEGMENTS = 12
REMINDERS = tr("Reminders")


@dataclass(frozen=True)
class PaneRow:
    """A line of a pane: a text, with a bar if it has a `maximum`, and a command that choosing it sends."""

    text: object
    value: int = 0
    maximum: int = 0
    _: KW_ONLY
    command: Sequence[str | int | Creature] = ()
    secret: bool = False
    public: bool = False

    def __post_init__(self) -> None:
        if not all(type(n) is int and abs(n) <= limits.NUMBER for n in (self.value, self.maximum)):
            raise TypeError(
                f"a row's value and maximum are whole numbers, not {self.value!r}, {self.maximum!r}"
            )
        if self.maximum < 0 or (self.value and not self.maximum):
            raise ValueError("a row with a value needs a maximum of 1 or more")
        if not isinstance(self.command, list | tuple):
            raise TypeError(
                f'a row\'s command is a list of words, as in ["tick", name], not {self.command!r}'
            )


class RowView(NamedTuple):
    text: Arg
    # Both are 0 for a row without a bar.
    value: int
    maximum: int
    # A line that the seat may send, or "".
    command: str
    # Whether only the GM reads it.
    is_secret: bool

    @property
    def has_segments(self) -> bool:
        return 0 < self.maximum <= MOST_SEGMENTS


class PaneView(NamedTuple):
    # "" for Paravent's own.
    plugin: str
    title: Text
    rows: tuple[RowView, ...]


def panes(tx: Transaction) -> list[PaneView]:
    """The seat's panes. One that has no row for it, or whose function fails, is left out."""
    declared = [
        (p, pane) for p in tx.rules.plugins for pane in p.manifest._panes if pane.public or tx.seat.is_gm
    ]
    found = _time_panes(tx)
    if not declared:
        return found
    known = as_seat_knows(tx)
    for plugin, pane in declared:
        call = partial(hooks.call, known, plugin, pane.title, lambda _, one: _rows(known, one), pane)
        if rows := hooks.guarded(known, call, tuple[RowView, ...]()):
            found.append(PaneView(plugin.id, tr(pane.title), rows))
    return found


def _time_panes(tx: Transaction) -> list[PaneView]:
    """The party's progress clocks and its reminders. A click on a clock ticks it."""
    party, is_gm = tx.party, tx.seat.is_gm
    can_tick = is_gm and tx.rules.verbs["clock"].plugin is None
    clocks = tuple(
        RowView(
            one.name, one.filled, one.size, f"clock {always_quote(one.name)} tick=1" * can_tick, one.secret
        )
        for one in party.clocks
        if is_gm or not one.secret
    )
    reminders = tuple(
        RowView(
            tr("In {time}: {text}", time=worded(max(0, one.time - tx.time), 2), text=one.text), 0, 0, "", True
        )
        for one in (party.reminders if is_gm else ())
    )
    return [
        PaneView("", title, rows) for title, rows in ((tr("Clocks"), clocks), (REMINDERS, reminders)) if rows
    ]


def _rows(tx: Transaction, pane: Pane) -> tuple[RowView, ...]:
    given: Any = pane.rows(tx.game)
    listed = [given] if isinstance(given, str | Text | PaneRow | None) else islice(given, limits.ENTRIES)
    rows = (row if isinstance(row, PaneRow) else PaneRow(row) for row in listed if row is not None)
    views = (
        RowView(text, row.value, row.maximum, _command(tx, row), row.secret or not pane.public)
        for row in rows
        if _may_read(tx, row) and ((text := tx.visibility.known(freeze(row.text))) != "" or row.maximum)
    )
    return tuple(islice(views, limits.PANE_ROWS))


def _may_read(tx: Transaction, row: PaneRow) -> bool:
    """As for a sentence of the log, a row that holds a creature's numbers is for that creature's side."""
    visibility, text = tx.visibility, freeze(row.text)
    if visibility.is_gm:
        return True
    if row.secret or not visibility.may_read(text):
        return False
    if row.public:
        return True
    strangers = [who for who in mentions(text) if not visibility.knows_numbers(who.side)]
    are_here = all(_is_in_sight(tx, tx.creatures.get(who.id)) for who in strangers)
    return not strangers or (are_here and not row.maximum and _only_names(text))


def _is_in_sight(tx: Transaction, creature: Creature | None) -> bool:
    return creature in tx.here and creature is not None and tx.visibility.sees(tx.sheet(creature))


def _only_names(arg: Arg) -> bool:
    if isinstance(arg, Text | Listing):
        return all(map(_only_names, arg.args.values() if isinstance(arg, Text) else arg.items))
    return isinstance(arg, Who)


def _command(tx: Transaction, row: PaneRow) -> str:
    """Each word is quoted, so that what a user wrote stays one word. A creature goes by the seat's name."""
    if not row.command:
        return ""
    name, *words = row.command
    if (verb := tx.rules.verbs.get(str(name))) is None:
        raise LookupError(f"a row's command starts with a command's name, and there is no {name!r}")
    named = [word for word in words if isinstance(word, Creature)]
    if not may_try(tx.seat, verb) or not (tx.seat.is_gm or all(_is_in_sight(tx, one) for one in named)):
        return ""
    texts = [tx.visibility.name(tx.sheet(w)) if isinstance(w, Creature) else clean(str(w)) for w in words]
    return " ".join([verb.command.name, *(texts if verb.grammar.takes_text else map(quote, texts))])
