"""Commands that run a fight."""

from collections.abc import Sequence
from typing import Any

from paravent.core import attack, items, order, turns
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.fields import read_number
from paravent.core.play import Play

commands = Commands()


@commands("fight [without WHO…]", "Start a fight with everyone who stands in the scene.")
def fight(play: Play, who: Sequence[Creature] = ()) -> None:
    turns.start_fight(play, who)


@commands("join WHO…", "Bring creatures into the fight.")
def join(play: Play, who: list[Creature]) -> None:
    for creature in play.each([creature for creature in who if not creature.in_fight] or who):
        order.join(play, creature)


@commands(
    "attack TARGET [by WHO] [with ITEM]",
    "Resolve one whole attack.",
    players="turn",
    takes_attack_options=True,
)
def attack_(
    play: Play, target: Creature, who: Creature | None = None, item: str = "", **options: Any
) -> None:
    attacker = who or turns.actor(play)
    declared = attack.declare(
        play, attacker, target, items.usable_weapon(attacker, item) if item else None, options
    )
    turns.spend_action(play, attacker, force=who is not None and play.seat.is_gm)
    attack.resolve(play, declared)


@commands("next", "Pass the turn.", players="turn")
def next_(play: Play) -> None:
    turns.next_turn(play)


@commands("auto", "Attack the weakest foe, then pass the turn.")
def auto(play: Play) -> None:
    turns.check_playable(play)
    attack.auto(play)


@commands("delay after OTHER", "Play later, for the rest of the fight.", players="turn")
def delay(play: Play, other: Creature) -> None:
    bout, creature = play.fight(), turns.actor(play)
    if other is not creature and (
        order.index_of(bout, other) < bout.turn or other.has_acted or other.is_down
    ):
        raise Refusal("{who} doesn't play again in this round. Name someone who is still to play.", who=other)
    play.say("{who} waits until after {other}.", who=creature, other=other)
    if creature.has_acted:
        play.say("That is from the next round on, since {who} has acted.", who=creature)
    play.new_line()
    turns.reorder(play, creature, other, after=True)


@commands("order WHO before|after OTHER", "Move a creature in the turn order.")
def order_(play: Play, who: Creature, choice: str, other: Creature) -> None:
    if choice == "after":
        play.say("{who} now plays after {other}.", who=who, other=other)
    else:
        play.say("{who} now plays before {other}.", who=who, other=other)
    play.new_line()
    turns.reorder(play, who, other, after=choice == "after")


@commands("flee [WHO]", "Leave the fight.", players="turn")
def flee(play: Play, who: Creature | None = None) -> None:
    creature = who or turns.actor(play)
    order.check_in_fight(play.fight(), creature)
    if creature.is_down:
        raise Refusal("{who} is down.", who=creature)
    play.say("{who} flees.", who=creature)
    order.leave(play, creature)


@commands("end [xp=N]", "End the fight, and give experience.")
def end(play: Play, xp: int | None = None) -> None:
    turns.end_fight(play, xp and read_number("xp", xp, 0))
