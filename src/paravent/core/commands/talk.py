"""`say` and `whisper`. They go in the log, and are no step of undo."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.combat.roster import side_label
from paravent.core.commands.info import roll_in_words
from paravent.core.commands.registry import CommandList
from paravent.core.history.events import Line, Sentence
from paravent.core.language.dice_words import as_roll
from paravent.core.language.french import verb_called
from paravent.core.language.parser import parse
from paravent.core.language.tokens import TOKEN
from paravent.core.model.audience import Audience
from paravent.core.model.state import FRENCH_SIDES, PARTY
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import unquote
from paravent.core.text.messages import Arg, Listing, Who, freeze, tr
from paravent.core.text.spelling import fold, hint

commands = CommandList()
# A shorter start of a name is more likely the first word of what is said.
_SHORTEST_START = 4
_LONGEST_NAME = 12


class Hearer(NamedTuple):
    """One whom a seat may whisper to."""

    # As it is typed.
    word: str
    label: Arg
    heroes: tuple[int, ...]


def hearers(tx: Transaction) -> list[Hearer]:
    """The GM, heroes, then sides. A player reaches those in their scene, and their own side anywhere."""
    visibility, heroes = tx.visibility, tx.heroes()
    near = [
        hero for hero in heroes if tx.sheet(hero).scene == tx.scene or visibility.knows_numbers(hero.side)
    ]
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
)
def say(tx: Transaction, text: str) -> None:
    said = (Sentence(tr("{name}: {problem}", name=_speaker(tx), problem=text)),)
    if tx.seat.is_gm:
        everyone = tx.audience(everywhere=True)
        # The GM can greet spectators before any hero has come.
        audience = replace(everyone, sides=tuple(sorted({*everyone.sides, PARTY})))
        _write(tx, Line(said, "", "note", audience=audience, is_talk=True))
    else:
        _write(tx, Line(said, tx.scene, "note", audience=tx.audience(), is_talk=True))


def _split_hearer(tx: Transaction, text: str) -> tuple[Hearer, str]:
    """A name in quotes ends there. Else the longest whole name wins, and then the start of one hero's."""
    by_word = {fold(hearer.word): hearer for hearer in reversed(hearers(tx))}
    by_word = {
        fr: by_word[word] for fr, word in (*FRENCH_SIDES.items(), ("mj", "gm")) if word in by_word
    } | by_word
    most_words = 1 if text.startswith('"') else _LONGEST_NAME
    ends = [match.end() for match in TOKEN.finditer(text)][:most_words] or [0]
    for end in reversed(ends):
        if found := by_word.get(fold(unquote(text[:end].rstrip(",:")))):
            return found, text[end:].strip().removeprefix(":").strip()
    first = fold(unquote(text[: ends[0]]))
    fitting = [hearer for word, hearer in by_word.items() if word.startswith(first)]
    # "Part of the wall" isn't said to the party.
    if len(first) >= _SHORTEST_START and len(fitting) == 1 and isinstance(fitting[0].label, Who):
        return fitting[0], text[ends[0] :].strip()
    words = [hearer.word for hearer in hearers(tx)]
    raise Refusal(
        'Nobody called "{name}" can hear you. {hint}',
        name=unquote(text[: ends[0]])[:40],
        hint=hint(first, words),
    )


def _hearer_words(tx: Transaction, owner: Creature | None) -> list[str]:
    return [hearer.word for hearer in hearers(tx)]


@commands(
    "whisper WHO TEXT",
    "Speak to one hero's player, to a side, or to gm. The GM reads all.",
    players="always",
    aside_for="all",
    real_dice="never",
    complete={"WHO": _hearer_words},
    offered=lambda tx, creature: creature.is_hero and creature.id != tx.seat.hero,
    menu_rank=45,
)
def whisper(tx: Transaction, text: str) -> None:
    """`text` starts with the name: the parser leaves a line with a TEXT whole."""
    hearer, said = _split_hearer(tx, text)
    if not said:
        raise Refusal("Whisper what? Write it after the name.")
    words = _rolled(tx, said) or said
    message = tr("{who} whispers to {other}: {text}", who=_speaker(tx), other=hearer.label, text=words)
    heard_by = tuple(sorted({*hearer.heroes, tx.seat.hero} - {0}))
    sentences = (Sentence(message, secret=True),)
    _write(tx, Line(sentences, "", "note", audience=Audience(heard_by), is_talk=True, heard_by=heard_by))


def _rolled(tx: Transaction, said: str) -> Listing | None:
    """For a whisper such as `/r d20`: the roll, which only its hearers read."""
    if not said.startswith("/"):
        return None
    name, _, rest = said[1:].partition(" ")
    verb = tx.rules.verbs["roll"]
    dice = rest if verb_called(tx.rules, name) is verb else as_roll(said[1:])
    if dice is None or verb.plugin:
        return None
    arguments = parse(tx, verb, dice, "roll").arguments
    return Listing(tuple(roll_in_words(tx, arguments["dice"], arguments.get("who"))[1]), " ")
