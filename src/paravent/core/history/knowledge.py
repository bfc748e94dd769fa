"""The one answer to "who may know this?" for all that has happened.

The log, replies, recaps, exports and pages get their lines from `known_line`, and never read a `Line`
themselves. A `KnownLine` lists what a seat gets, so a new field of `Line` is the GM's until it is added here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.history.entries import Entry, Store, entries_not_undone
from paravent.core.history.events import Line, LoggedAction, Sentence, Style
from paravent.core.history.past import PastVisibility
from paravent.core.model.audience import Audience
from paravent.core.model.visibility import Visibility
from paravent.core.text.messages import Text, Who, mentions


class KnownLine(NamedTuple):
    """What one seat knows of a line. Its creatures go by the names that this seat has for them."""

    # By their index in the line, the sentences that the seat may read, in the wording that it may read.
    texts: dict[int, Text]
    scene: str
    style: Style
    rules: tuple[str, ...]
    # Its `change` has numbers only if the seat may know those of its target.
    action: LoggedAction | None
    is_talk: bool
    # Whether the rest of the table can't read it.
    is_secret: bool
    # Whether a hero of the seat's party was there. A scene with no hero was being prepared.
    was_played: bool
    # Whether some of the heroes that spectators follow were in another scene.
    was_party_split: bool


class KnownEntry(NamedTuple):
    is_step: bool
    time: int
    # Who sent it, or "" if the seat can't see that hero.
    author: str
    is_from_player: bool
    lines: list[KnownLine]
    # The heroes who gained a level, each with its new level.
    levels: list[tuple[Who, int]]
    # Whether it is more than talk or preparation, and so makes an evening.
    is_play: bool
    # The party's time before and after it, for a seat that knows one of its lines.
    game_time: tuple[int, int] | None = None


def known_line(
    line: Line, visibility: Visibility, sender: int = 0, *, is_answer: bool = False
) -> KnownLine | None:
    """None if the seat may read none of the line. `sender` is the hero whose player sent the command.

    An answer, such as that of `show`, is no event: it goes to the seat that asked, wherever that is.
    """
    audience, sentences = line.audience or Audience(), line.sentences
    if not (is_answer or visibility.witnessed(audience)):
        return None
    if not all(visibility.may_read(sentence.text) for sentence in sentences):
        return None
    # A player reads their own secret rolls and notes, but not what their command sets off for the GM.
    is_own = visibility.is_own_hero(sender) and line.style in ("note", "roll")
    reads_secrets = visibility.is_gm or is_own or any(map(visibility.is_own_hero, line.heard_by))
    texts = {
        index: visibility.known_text(text)
        for index, sentence in enumerate(sentences)
        if (reads_secrets or not sentence.secret) and (text := _wording(sentence, visibility))
    }
    if not texts:
        return None
    names_the_hidden = any(who.hidden for one in sentences for who in mentions(one.text, lists=False))
    return KnownLine(
        texts,
        line.scene,
        line.style,
        line.rules,
        _known_action(line.action, visibility) if line.action else None,
        line.is_talk,
        is_secret=names_the_hidden or all(sentence.secret for sentence in sentences),
        was_played=bool(audience.heroes) and (not visibility.is_gm or visibility.is_of_party(audience)),
        was_party_split=bool(audience.sides_away)
        and not visibility.watched_sides.isdisjoint(audience.sides_away),
    )


def known_lines(
    lines: Iterable[Line], visibility: Visibility, sender: int = 0, *, is_answer: bool = False
) -> list[KnownLine]:
    return [known for line in lines if (known := known_line(line, visibility, sender, is_answer=is_answer))]


def _wording(sentence: Sentence, visibility: Visibility) -> Text | None:
    if all(map(visibility.knows_numbers, sentence.sides)):
        return sentence.text
    return Text(sentence.public, sentence.text.args) if sentence.public else None


def _known_action(action: LoggedAction, visibility: Visibility) -> LoggedAction | None:
    target, actor, change = action.target, action.actor, action.change
    if not visibility.sees(target):
        return None
    if change and not visibility.knows_numbers(target.side):
        change = replace(change, amount=0, life=0, max_life=0)
    known_actor = visibility.known_creature(actor) if actor and visibility.sees(actor) else None
    return replace(action, target=visibility.known_creature(target), actor=known_actor, change=change)


def known_entry(entry: Entry, visibility: Visibility) -> KnownEntry:
    # The author comes first: in an old entry, its name is how `PastVisibility` tells whose the entry is.
    author = _author(entry, visibility)
    lines = known_lines(entry.lines, visibility, entry.hero) if _is_in_log(entry, visibility) else []
    played = [line for line in lines if line.was_played]
    levels = list(_levels(entry, visibility)) if played or len(visibility.campaign.parties) == 1 else []
    # Between evenings, players go shopping and gain levels on their own.
    is_play = entry.kind == "step" and not (entry.is_aside or entry.is_preparation)
    is_play = is_play and any(not line.is_secret and (line.action or not entry.hero) for line in played)
    return KnownEntry(
        entry.kind == "step",
        entry.time,
        author,
        bool(entry.hero),
        lines,
        levels,
        is_play,
        entry.game_time if lines else None,
    )


def _is_in_log(entry: Entry, visibility: Visibility) -> bool:
    """The GM may read everything, but each party has a log of its own."""
    if not visibility.is_gm or entry.kind == "barrier":
        return True
    if isinstance(visibility, PastVisibility):
        return visibility.lineage.has_entry(entry)
    return visibility.party in entry.parties


def known_entries(store: Store, visibility: Visibility) -> Iterator[KnownEntry]:
    """The history as a seat knows it, from the last entry back, read as far as it is asked for.

    What any party does to a creature may make it a secret, so only a GM passes over other parties' entries.
    """
    past = PastVisibility(visibility)
    party = (lambda: past.lineage.party) if visibility.is_gm else None
    for entry in past.follow(entries_not_undone(store, party)):
        yield known_entry(entry, past)


def _author(entry: Entry, visibility: Visibility) -> str:
    """A player's entry bears the name of their hero, who may have been hidden or given an alias since."""
    if not entry.hero:
        return entry.author
    hero = Who(entry.hero, entry.author, "")
    return visibility.name(hero) if visibility.sees(hero) else ""


def _levels(entry: Entry, visibility: Visibility) -> Iterator[tuple[Who, int]]:
    for edit in entry.edits:
        match edit.path, edit.before, edit.after:
            case ("creatures", number, "stats", "level"), int(old), int(new) if (
                new > old and number.isdecimal()
            ):
                sheet = visibility.campaign.creatures.get(visibility.id_now(int(number)))
                if sheet and sheet.kind != "monster" and visibility.knows_numbers(sheet.side):
                    who = Who(int(number), sheet.name, sheet.side, sheet.alias, sheet.hidden)
                    yield from [(visibility.known_creature(who), new)] * visibility.sees(who)
