"""The log, as a seat may read it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from paravent.core.history.entries import Store
from paravent.core.history.events import Line, Style
from paravent.core.history.knowledge import KnownEntry, KnownLine, known_entries, known_lines
from paravent.core.model.visibility import Visibility
from paravent.seats.translator import Translator
from paravent.seats.views.outcome import Outcome, outcome_of


class LogLine(NamedTuple):
    text: str
    style: Style = ""
    # The house rules that changed it.
    rules: tuple[str, ...] = ()
    author: str = ""
    # Whether players can't see it.
    secret: bool = False
    time: int = 0
    scene: str = ""
    # For an attack, a wound or healing: the same facts as `text`, in columns.
    outcome: Outcome | None = None
    # The titles of `rules`, if the translator can find plugins, and else their ids.
    rule_titles: tuple[str, ...] = ()
    # Whether someone says it. It then names its speaker, and is a whisper if it is `secret`.
    is_talk: bool = False
    # The party's time as its command was given, in milliseconds, if that is worth telling.
    game_time: int | None = None

    def plain(self) -> str:
        rules = f" [{', '.join(self.rules)}]" if self.rules else ""
        author = f"{self.author}> " if self.author else ""
        return f"{'↶ ' if self.style == 'undone' else ''}{author}{self.text}{rules}"


def _worded(line: KnownLine, visibility: Visibility, translate: Translator, mark_names: bool) -> LogLine:
    render = partial(translate.render, mark_names=mark_names)
    *first, last = map(render, line.texts.values())
    closed = [text if text.endswith((".", "!", "?", ":", "…")) else f"{text}." for text in first]
    return LogLine(
        " ".join([*closed, last]),
        line.style,
        line.rules,
        secret=line.is_secret,
        scene=line.scene,
        outcome=outcome_of(line.action, line.texts, visibility, render) if line.action else None,
        rule_titles=tuple(map(translate.plugin_title, line.rules)),
        is_talk=line.is_talk,
    )


def word_lines(
    lines: Iterable[Line],
    visibility: Visibility,
    translate: Translator,
    *,
    hero: int = 0,
    is_answer: bool = False,
    mark_names: bool = False,
) -> list[LogLine]:
    """The lines that a seat may read. `hero` is the player who sent their command."""
    known = known_lines(lines, visibility, hero, is_answer=is_answer)
    return [_worded(line, visibility, translate, mark_names) for line in known]


def entry_lines(
    entry: KnownEntry,
    visibility: Visibility,
    translate: Translator,
    *,
    mark_names: bool = False,
    all_scenes: bool = False,
) -> list[LogLine]:
    """An entry's lines, with its time. The first one has its author.

    While the party is split, a spectator's screen shows one of its scenes, unless `all_scenes` is given.
    """
    is_from_gm = entry.author in ("GM", "MJ") and not entry.is_from_player
    author = translate("GM") if is_from_gm else entry.author
    lines = entry.lines
    if visibility.seat.role == "spectator" and not all_scenes:
        lines = [line for line in lines if not line.was_party_split or line.scene == visibility.scene]
    began = entry.game_time[0] if entry.game_time else None
    is_dated = began is not None and visibility.campaign.calendar.is_worth_telling(began)
    return [
        _worded(line, visibility, translate, mark_names)._replace(
            author="" if index or line.is_talk else author,
            time=entry.time,
            game_time=began if is_dated else None,
        )
        for index, line in enumerate(lines)
    ]


def read_entries(
    store: Store,
    visibility: Visibility,
    translate: Translator,
    *,
    mark_names: bool = False,
    all_scenes: bool = False,
) -> Iterator[list[LogLine]]:
    """The lines of each entry, all from the last one back, read as far as they are asked for.

    An entry of which the seat may read nothing gives an empty list, so that a reader can pause at any entry.
    """
    for entry in known_entries(store, visibility):
        yield entry_lines(entry, visibility, translate, mark_names=mark_names, all_scenes=all_scenes)[::-1]


def read_log(store: Store, visibility: Visibility, translate: Translator) -> Iterator[LogLine]:
    """All that a seat knows of the log, from its last line back."""
    return chain.from_iterable(read_entries(store, visibility, translate, all_scenes=True))
