"""A command that has been sent and hasn't finished, and how its line becomes a function to run."""

from __future__ import annotations

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field

import msgspec

from paravent.core.dice.sources import Question, RecordedInput
from paravent.core.history.evenings import is_preparation
from paravent.core.history.events import Line
from paravent.core.language import rights
from paravent.core.language.dice_words import as_roll
from paravent.core.language.french import ENGLISH_COMMANDS, verb_called
from paravent.core.language.parser import Call, find_verb, parse
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.rules.manifest import Command
from paravent.core.rules.ruleset import Verb
from paravent.core.runtime import hooks
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.spelling import fold


@dataclass
class Pending:
    """A command that is running. While it waits for an answer, its party may change nothing else."""

    line: str
    seat: Seat
    inputs: RecordedInput
    # For a change that has no command, such as an import.
    action: Callable[[Transaction], object] | None = None
    question: Question | None = None
    # What it has logged so far.
    lines: list[Line] = field(default_factory=list)
    # Whether it is only talk.
    is_aside: bool = False
    # Whether it only sets things up.
    is_preparation: bool = True
    # The party that it was sent for, and the campaign as it was when it last ran.
    party: str = ""
    campaign: Campaign | None = None
    # A copy of the seat as it was, since it may go to another scene while the command waits.
    origin: Seat = field(init=False)

    def __post_init__(self) -> None:
        self.origin = copy(self.seat)

    @property
    def key(self) -> tuple[str, int, str]:
        """Who sent it, and the command's name."""
        name = fold(self.line.partition(" ")[0])
        return self.party, self.seat.hero, ENGLISH_COMMANDS.get(name, name)


def read_command(tx: Transaction, pending: Pending) -> tuple[Callable[[Transaction], object], bool]:
    """Parse the line, check the seat's rights, and set where dice and answers come from.

    Returns the function that runs the command, and whether running it is a step of the history.
    """
    seat, inputs = pending.seat, pending.inputs
    name, _, rest = pending.line.partition(" ")
    dice = None if verb_called(tx.rules, name) else as_roll(pending.line)
    # In a gamebook, `2 dés + 3` is dice and `2 des gobelins` is a paragraph.
    if (
        tx.rules.is_gamebook
        and name.isdecimal()
        and (dice is None or re.search(r"\b[^\W\d]{4,} ", f"{rest} "))
    ):
        name, rest = "go", pending.line
    elif dice is not None:
        name, rest = "roll", dice
    verb = find_verb(tx, name)
    rights.check_verb(tx, verb)
    call = parse(tx, verb, rest, name)
    rights.check_call(tx, verb, call)
    if pending.question is None:
        inputs.given.extend(call.dice)
    if verb.command.moves_in_history and pending.campaign is not tx.campaign:
        inputs.answers.clear()  # Another party has played since, so the answer was about another step.
    inputs.chosen, pending.campaign = call.choose, tx.campaign
    pending.is_preparation = is_preparation(verb.command.name)
    pending.is_aside = verb.command.aside_for in ("all", "players" if seat.role == "player" else "all")
    inputs.may_choose_for = lambda who: seat.is_gm or not who or tx.visibility.controls(who)
    inputs.asks_choices = seat.interactive and not verb.command.never_asks
    inputs.asks_dice = _real_dice(verb.command, tx.campaign) if seat.interactive else "no"
    # When a seat changes its own scene or party, the campaign stays as it is, so there is nothing to undo.
    has_own = {"": False, "scene": seat.has_own_scene, "party": seat.party is not None}[verb.command.turns_to]
    only_turns = has_own and len(call.arguments) == 1
    only_reads = verb.command.reads_alone and call.arguments.keys() <= {verb.grammar.parts[0].argument}
    is_step = verb.command.is_step and not (only_turns or only_reads)
    return lambda tx: run_call(tx, verb, call), is_step


def _real_dice(command: Command, campaign: Campaign) -> str:
    """Whose real dice a command asks for: "no", "heroes" or "all"."""
    if command.real_dice == "never":
        return "no"
    return (
        "all" if (campaign.real_dice, command.real_dice) == ("heroes", "as a hero's") else campaign.real_dice
    )


def run_call(tx: Transaction, verb: Verb, call: Call) -> object:
    run = verb.command.run
    if verb.plugin is None:
        return run(tx, **call.arguments)
    # A result that JSON can't hold is the plugin's fault too.
    return hooks.call(
        tx, verb.plugin, verb.command.name, lambda game: msgspec.to_builtins(run(game, **call.arguments))
    )
