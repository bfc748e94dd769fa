"""What a seat may do. Every command passes through here, whatever sent it."""

from __future__ import annotations

from paravent.core.combat import turns
from paravent.core.language.parser import Call
from paravent.core.rules.ruleset import Verb, may_try
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import life
from paravent.core.text.errors import Refusal


def check_verb(tx: Transaction, verb: Verb) -> None:
    """Runs before the line is parsed, so that a parsing error can't give a secret away."""
    if tx.seat.role == "player" and tx.seat.hero_in(tx.campaign) is None:
        raise Refusal("Your hero is no longer at the table.")
    if not may_try(tx.seat, verb):
        if tx.seat.role == "spectator":
            raise Refusal("This seat only watches.")
        raise Refusal("{name} is for the GM. For what you may do, type: help", name=verb.command.name)
    if verb.command.not_in_fights and tx.fight is not None and not tx.seat.is_gm:
        raise Refusal("In a fight, {name} is for the GM.", name=verb.command.name)


def check_call(tx: Transaction, verb: Verb, call: Call) -> None:
    """A player acts for their own creatures, and in a fight on that creature's turn."""
    if tx.seat.is_gm:
        return
    if call.dice and not tx.campaign.player_dice:
        raise Refusal("Players give dice= only after the GM's: table player-dice=yes")
    if verb.command.players not in ("own", "turn"):
        return
    if verb.command.players == "turn" and tx.fight is None:
        raise Refusal("There is no fight.")
    named = call.arguments.get("who")
    if named is None and tx.fight is None and "who" in verb.grammar.arguments():
        named = call.arguments["who"] = tx.creatures[tx.seat.hero]
    actors: list[Creature | None] = list(named) if isinstance(named, list) else [named or tx.current()]
    for actor in actors:
        if named is not None and actor is not None and not tx.visibility.controls(actor.id):
            raise Refusal("{who} is not yours to play.", who=actor)
        if tx.fight is not None and not _has_the_turn(tx, actor):
            raise Refusal("It is not your turn.")
        if verb.command.not_in_fights and actor is not None:
            life.check_standing(actor)


def _has_the_turn(tx: Transaction, actor: Creature | None) -> bool:
    current = tx.current()
    if actor is None or current is None or not tx.visibility.controls(current.id):
        return False
    return tx.visibility.sees(tx.sheet(current)) and turns.has_the_turn(tx, actor)
