"""The log, as a seat may read it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from paravent.core.history.entries import Entry, Store, entries_not_undone
from paravent.core.history.events import Line, Sentence, Style
from paravent.core.model.visibility import Visibility
from paravent.core.sheets.damage import LESS_ARMOUR
from paravent.core.text.messages import Text, Who, mentions, plugin_name
from paravent.seats.translator import Translator
from paravent.seats.views.outcome import Outcome, outcome_of
from paravent.seats.views.past import PastVisibility

# Sentences that journals written by version 0.1 hold in another form.
_OLD_ARMOUR = "{sum} - {name} {armour} = {left}"
_RULE_SWITCHES = ("The house rule {id} is on.", "The house rule {id} is off.")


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

    def plain(self) -> str:
        rules = f" [{', '.join(self.rules)}]" if self.rules else ""
        author = f"{self.author}> " if self.author else ""
        return f"{'↶ ' if self.style == 'undone' else ''}{author}{self.text}{rules}"


def _witnessed(line: Line, visibility: Visibility) -> bool:
    if line.seen_by is None:
        return True
    return (
        any(map(visibility.is_own_hero, line.seen_by))
        if visibility.seat.hero
        else bool(line.seen_by) and line.scene == visibility.scene
    )


def _wording_for(sentence: Sentence, visibility: Visibility, is_own: bool) -> Text | None:
    if sentence.secret and not is_own:
        return None
    if all(map(visibility.knows_numbers, sentence.sides)):
        return sentence.text
    return Text(sentence.public, sentence.text.args) if sentence.public else None


def _updated(text: Text) -> Text:
    """A sentence of an older journal, as it would be written now."""
    working, rule = text.args.get("sum"), text.args.get("id")
    if isinstance(working, Text) and working.template == _OLD_ARMOUR:
        return Text(text.template, text.args | {"sum": Text(LESS_ARMOUR, working.args)})
    if isinstance(rule, str) and text.template in _RULE_SWITCHES:
        return Text(text.template, {"id": plugin_name(rule)})
    return text


def _readable(line: Line, visibility: Visibility, hero: int) -> dict[int, Text]:
    """The sentences that a seat may read, by their index in the line."""
    if visibility.is_gm:
        return {index: sentence.text for index, sentence in enumerate(line.sentences)}
    if not _witnessed(line, visibility) or not all(visibility.may_read(s.text) for s in line.sentences):
        return {}
    # A player reads their own secret rolls and notes, but not what their command sets off for the GM.
    is_own = visibility.is_own_hero(hero) and line.style in ("note", "roll")
    is_own = is_own or any(map(visibility.is_own_hero, line.heard_by))
    versions = (_wording_for(sentence, visibility, is_own) for sentence in line.sentences)
    return {index: text for index, text in enumerate(versions) if text}


def word_lines(
    lines: Iterable[Line],
    visibility: Visibility,
    translate: Translator,
    *,
    hero: int = 0,
    mark_names: bool = False,
) -> list[LogLine]:
    """The lines that a seat may read. `hero` is the player who sent their command."""
    worded = []
    render = partial(translate.render, visibility=visibility, mark_names=mark_names)
    for line in lines:
        if texts := _readable(line, visibility, hero):
            *first, last = (render(_updated(text)) for text in texts.values())
            closed = [text if text.endswith((".", "!", "?", ":", "…")) else f"{text}." for text in first]
            secret = all(sentence.secret for sentence in line.sentences) or any(
                who.hidden for sentence in line.sentences for who in mentions(sentence.text, lists=False)
            )
            worded.append(
                LogLine(
                    " ".join([*closed, last]),
                    line.style,
                    line.rules,
                    secret=secret,
                    scene=line.scene,
                    outcome=outcome_of(line.action, texts, visibility, render) if line.action else None,
                    rule_titles=tuple(map(translate.plugin_title, line.rules)),
                    is_talk=line.is_talk,
                )
            )
    return worded


def entry_lines(
    entry: Entry, visibility: Visibility, translate: Translator, *, mark_names: bool = False
) -> list[LogLine]:
    """An entry's lines, with its time. The first one has its author."""
    # The author comes first: in an old entry, its name is how `PastVisibility` tells whose the entry is.
    is_from_gm = (entry.author, entry.hero) in (("GM", 0), ("MJ", 0))
    author = translate("GM") if is_from_gm else _author(entry, visibility)
    lines = word_lines(entry.lines, visibility, translate, hero=entry.hero, mark_names=mark_names)
    return [
        line._replace(author="" if index or line.is_talk else author, time=entry.time)
        for index, line in enumerate(lines)
    ]


def read_entries(
    store: Store, visibility: Visibility, translate: Translator, *, mark_names: bool = False
) -> Iterator[list[LogLine]]:
    """The lines of each entry, all from the last one back, read as far as they are asked for.

    An entry of which the seat may read nothing gives an empty list, so that a reader can pause at any entry.
    """
    entries = entries_not_undone(store)
    if not visibility.is_gm:
        visibility = PastVisibility(visibility)
        entries = visibility.follow(entries)
    for entry in entries:
        yield entry_lines(entry, visibility, translate, mark_names=mark_names)[::-1]


def read_log(store: Store, visibility: Visibility, translate: Translator) -> Iterator[LogLine]:
    """The whole log, from its last line back."""
    return chain.from_iterable(read_entries(store, visibility, translate))


def _author(entry: Entry, visibility: Visibility) -> str:
    """A player's entry bears the name of their hero, who may have been hidden or given an alias since."""
    if not entry.hero:
        return entry.author
    hero = Who(entry.hero, entry.author, "")
    return visibility.name(hero) if visibility.sees(hero) else ""
