"""What a seat may do. Every command passes through here, whatever sent it."""

from __future__ import annotations

from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.parser import Call
from paravent.core.play import Play
from paravent.core.ruleset import Verb
from paravent.core.seat import Seat

_SPECTATORS = ("show", "help", "scene")


def may_try(seat: Seat, verb: Verb) -> bool:
    if seat.role == "spectator":
        return verb.command.name in _SPECTATORS
    return seat.is_gm or verb.command.players != "never"


def check_verb(play: Play, verb: Verb) -> None:
    """Checked before the line is read, so that no other refusal tells anything."""
    if play.seat.role == "player" and play.seat.hero_in(play.campaign) is None:
        raise Refusal("Your hero is no longer at the table.")
    if not may_try(play.seat, verb):
        if play.seat.role == "spectator":
            raise Refusal("This seat only watches.")
        raise Refusal("{name} is for the GM. For what you may do, type: help", name=verb.command.name)


def check_call(play: Play, verb: Verb, call: Call) -> None:
    """A player acts for their own creatures, and in a fight on that creature's turn."""
    if play.seat.is_gm:
        return
    if call.dice and not play.campaign.player_dice:
        raise Refusal("Players give dice= only after the GM's: table player-dice=yes")
    if verb.command.players not in ("own", "turn"):
        return
    if verb.command.players == "turn" and play.bout is None:
        raise Refusal("There is no fight.")
    named = call.arguments.get("who")
    if named is None and play.bout is None and "who" in verb.grammar.arguments():
        named = call.arguments["who"] = play.creatures[play.seat.hero]
    actors: list[Creature | None] = list(named) if isinstance(named, list) else [named or play.current()]
    for actor in actors:
        if named is not None and actor is not None and not play.sight.controls(actor.id):
            raise Refusal("{who} is not yours to play.", who=actor)
        if play.bout is not None and not _has_the_turn(play, actor):
            raise Refusal("It is not your turn.")


def _has_the_turn(play: Play, actor: Creature | None) -> bool:
    current = play.current()
    if actor is None or current is None or not play.sight.controls(current.id):
        return False
    if not play.sight.sees(play.sheet(current)):
        return False
    # A companion who is out of the fight has no turn, and uses its leader's.
    return actor is current or (actor.leader is current and not actor.in_fight)
