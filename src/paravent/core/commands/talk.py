"""`say` and `whisper`. They go in the log, and are no step of undo."""

from __future__ import annotations

from typing import NamedTuple

from paravent.core.combat.roster import side_label
from paravent.core.commands.registry import CommandList
from paravent.core.history.events import Line, Sentence
from paravent.core.language.tokens import TOKEN
from paravent.core.model.state import FRENCH_SIDES
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import unquote
from paravent.core.text.messages import Arg, freeze, tr
from paravent.core.text.spelling import fold, hint

commands = CommandList()
# A shorter start of a name is more likely the first word of what is said.
_SHORTEST_START = 3
_LONGEST_NAME = 12


class Hearer(NamedTuple):
    """One whom a seat may whisper to."""

    # As it is typed.
    word: str
    label: Arg
    heroes: tuple[int, ...]


def hearers(tx: Transaction) -> list[Hearer]:
    """The GM, heroes, then sides. A player reaches those in their scene, and their own side anywhere."""
    visibility, heroes = tx.visibility, [creature for creature in tx.creatures.values() if creature.is_hero]
    near = [hero for hero in heroes if hero in tx.here or visibility.knows_numbers(hero.side)]
    # A hero of another side who goes by an alias passes for anyone.
    known = [
        hero
        for hero in near
        if visibility.sees(sheet := tx.sheet(hero))
        and (visibility.knows_numbers(hero.side) or not sheet.alias)
    ]
    return [
        Hearer("gm", tr("the GM"), ()),
        *(Hearer(visibility.name(tx.sheet(h)), freeze(h), (h.id,)) for h in known if h.id != tx.seat.hero),
        *(
            Hearer(side, side_label(side), tuple(hero.id for hero in near if hero.side == side))
            for side in dict.fromkeys(hero.side for hero in known)
        ),
    ]


def _speaker(tx: Transaction) -> Arg:
    if tx.seat.is_gm:
        return tr("GM") if tx.seat.name in ("", "GM", "MJ") else tx.seat.name
    sheet = tx.sheet(hero := tx.creatures[tx.seat.hero])
    # Nobody else reads a line that names a hidden creature.
    return (sheet.alias or sheet.name) if sheet.hidden else freeze(hero)


def _write(tx: Transaction, line: Line) -> None:
    if tx.log is not None:
        tx.log.lines.append(line)


@commands(
    "say TEXT",
    "Speak to the scene. The GM is heard in every scene.",
    players="always",
    aside_for="all",
    yields_to_plugins=True,
)
def say(tx: Transaction, text: str) -> None:
    said = (Sentence(tr("{name}: {problem}", name=_speaker(tx), problem=text)),)
    if tx.seat.is_gm or tx.log is None:
        _write(tx, Line(said, "", "note", is_talk=True))
    else:
        _write(tx, Line(said, tx.scene, "note", seen_by=tx.log.seen_by, is_talk=True))


def _split_hearer(tx: Transaction, text: str) -> tuple[Hearer, str]:
    """The longest whole name wins. Else the first word is the start of one name."""
    by_word = {fold(hearer.word): hearer for hearer in reversed(hearers(tx))}
    by_word = {
        fr: by_word[word] for fr, word in (*FRENCH_SIDES.items(), ("mj", "gm")) if word in by_word
    } | by_word
    ends = [match.end() for match in TOKEN.finditer(text)][:_LONGEST_NAME] or [0]
    for end in reversed(ends):
        if found := by_word.get(fold(unquote(text[:end].rstrip(",:")))):
            return found, text[end:].strip().removeprefix(":").strip()
    first = fold(unquote(text[: ends[0]]))
    fitting = {hearer.word: hearer for word, hearer in by_word.items() if word.startswith(first)}
    if len(first) >= _SHORTEST_START and len(fitting) == 1:
        return fitting.popitem()[1], text[ends[0] :].strip()
    words = [hearer.word for hearer in hearers(tx)]
    raise Refusal(
        'Nobody called "{name}" can hear you. {hint}', name=text[: ends[0]][:40], hint=hint(first, words)
    )


def _hearer_words(tx: Transaction, owner: Creature | None) -> list[str]:
    return [hearer.word for hearer in hearers(tx)]


@commands(
    "whisper WHO TEXT",
    "Speak to one hero's player, to a side, or to gm. The GM reads all.",
    players="always",
    aside_for="all",
    complete={"WHO": _hearer_words},
    offered=lambda tx, creature: creature.is_hero and creature.id != tx.seat.hero,
    menu_rank=45,
    yields_to_plugins=True,
)
def whisper(tx: Transaction, text: str) -> None:
    """`text` starts with the name: the parser leaves a line with a TEXT whole."""
    hearer, said = _split_hearer(tx, text)
    if not said:
        raise Refusal("Whisper what? Write it after the name.")
    message = tr("{who} whispers to {other}: {text}", who=_speaker(tx), other=hearer.label, text=said)
    heard_by = tuple({*hearer.heroes, tx.seat.hero} - {0})
    _write(tx, Line((Sentence(message, secret=True),), "", "note", is_talk=True, heard_by=heard_by))
