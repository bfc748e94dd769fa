"""Commands that run a fight."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from paravent.core.actions import listing, playing, tactics
from paravent.core.combat import order, reordering, roster, turns
from paravent.core.commands.registry import CommandList
from paravent.core.dice.sources import Question
from paravent.core.model.state import NEUTRAL, PARTY, WEAPON_KEYS
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items, life
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.values import read_number

commands = CommandList()


def attacker_weapons(tx: Transaction, owner: Creature | None) -> list[str]:
    current = tx.current()
    if current is None or not tx.visibility.knows_abilities(tx.sheet(current)):
        return []
    named = [a for a in listing.safe_actions_of(tx, current) if a.is_attack and a.item is None]
    return [*listing.typed_names(named), *items.suggest(tx, current, WEAPON_KEYS)]


def can_be_attacked(tx: Transaction, creature: Creature) -> bool:
    """The GM may name any attacker, but a player attacks with whoever's turn it is."""
    is_other = tx.seat.is_gm or creature is not tx.current()
    return creature.in_fight and listing.can_be_attacked(creature) and is_other


def _is_still_to_play(tx: Transaction, creature: Creature) -> bool:
    return creature.in_fight and not (creature.is_down or creature.has_acted or creature is tx.current())


@commands("fight [without WHO…]", "Start a fight with everyone who stands in the scene.")
def fight(tx: Transaction, who: Sequence[Creature] = ()) -> None:
    turns.start_fight(tx, who)


@commands(
    "join WHO… [side=SIDE]",
    "Bring creatures into the fight, on their own side or another.",
    offered=lambda tx, creature: (
        tx.fight and not (creature.in_fight or creature.is_down or creature.is_absent)
    ),
    menu_rank=7,
)
def join(tx: Transaction, who: list[Creature], side: str = "") -> None:
    tx.require_fight()
    for creature in tx.each([creature for creature in who if not creature.in_fight] or who):
        chosen = side or (_ask_side(tx, creature) if tx.sheet(creature).is_neutral else creature.side)
        if roster.side_named(tx, chosen) != creature.side:
            roster.change_side(tx, creature, chosen)
        order.join(tx, creature)


def _ask_side(tx: Transaction, npc: Creature) -> str:
    sides = dict.fromkeys([NEUTRAL, *(fighter.side for fighter in tx.fighters())])
    choices = {side: tr("{name}", name=roster.side_label(side)) for side in sides}
    # A script that names no side leaves it as it is.
    usual = PARTY if tx.seat.interactive and PARTY in choices else NEUTRAL
    return tx.source.answer(Question(tr("On which side does {who} fight?", who=npc), 0, choices, usual))


@commands(
    "attack TARGET [by WHO] [with ITEM]",
    "Resolve one whole attack.",
    players="turn",
    takes="attack_options",
    complete={"ITEM": attacker_weapons},
    offered=can_be_attacked,
    menu_rank=1,
)
def attack_(
    tx: Transaction, target: Creature, who: Creature | None = None, item: str = "", **options: Any
) -> None:
    attacker = who or turns.actor(tx)
    action = listing.find_attack(tx, attacker, item)
    playing.take(tx, attacker, action, [target], options, force=who is not None and tx.seat.is_gm)


def _action_names(tx: Transaction, owner: Creature | None) -> list[str]:
    with suppress(Refusal):
        return listing.typed_names(listing.safe_actions_of(tx, playing.actor_for(tx, None)))
    return []


@commands(
    "act ACTION [on TARGET…] [by WHO]",
    "Take one of a creature's actions.",
    players="always",
    complete={"ACTION": _action_names},
    # A creature's menu lists the actions themselves.
    offered=lambda tx, creature: False,
)
def act(tx: Transaction, action: str, target: Sequence[Creature] = (), who: Creature | None = None) -> None:
    creature = playing.actor_for(tx, who)
    found = listing.find(tx, creature, action)
    if not (tx.seat.is_gm or playing.is_in_time(tx, creature, found)):
        raise Refusal("It is not your turn.")
    playing.take(tx, creature, found, target, {}, force=who is not None and tx.seat.is_gm)


@commands("next", "Pass the turn.", players="turn")
def next_(tx: Transaction) -> None:
    turns.next_turn(tx)


@commands("auto", "Attack the weakest foe, then pass the turn.", never_asks=True)
def auto(tx: Transaction) -> None:
    turns.check_playable(tx)
    tactics.play_turn(tx, tactics.Tactic())
    turns.advance(tx)


@commands(
    "delay after OTHER",
    "Play later, for the rest of the fight.",
    players="turn",
    offered=_is_still_to_play,
    menu_rank=36,
)
def delay(tx: Transaction, other: Creature) -> None:
    fight, creature = tx.require_fight(), turns.actor(tx)
    if other is not creature and (
        order.index_of(fight, other) < fight.turn or other.has_acted or other.is_down
    ):
        raise Refusal("{who} doesn't play again in this round. Name someone who is still to play.", who=other)
    tx.say("{who} waits until after {other}.", who=creature, other=other)
    if creature.has_acted:
        tx.say("That is from the next round on, since {who} has acted.", who=creature)
    tx.new_line()
    reordering.move(tx, creature, other, after=True)


@commands(
    "order WHO before|after OTHER",
    "Move a creature in the turn order.",
    offered=lambda tx, creature: creature.in_fight,
    menu_rank=37,
)
def order_(tx: Transaction, who: Creature, choice: str, other: Creature) -> None:
    if choice == "after":
        tx.say("{who} now plays after {other}.", who=who, other=other)
    else:
        tx.say("{who} now plays before {other}.", who=who, other=other)
    tx.new_line()
    reordering.move(tx, who, other, after=choice == "after")
    reordering.take_turn_if_ahead(tx, who)


@commands(
    "initiative WHO N",
    "Give the score that a player calls out. Before a fight, it stands for the roll.",
    offered=lambda tx, creature: not creature.is_down and (creature.in_fight or creature.leader is None),
    menu_rank=37,
)
def initiative(tx: Transaction, who: Creature, n: int) -> None:
    if who.leader is not None and not who.in_fight:
        raise Refusal("{who} plays right after its leader, {leader}.", who=who, leader=who.leader)
    if who.in_fight:
        tx.say("Initiative of {who}: {total}.", who=who, total=n)
    else:
        tx.say("Initiative of {who}: {total}, for when it enters a fight.", who=who, total=n)
    tx.new_line()
    reordering.set_score(tx, who, n)
    if who.in_fight:
        reordering.take_turn_if_ahead(tx, who)


@commands(
    "flee [WHO]",
    "Leave the fight.",
    players="turn",
    offered=lambda tx, creature: creature.in_fight and not creature.is_down,
    menu_rank=35,
)
def flee(tx: Transaction, who: Creature | None = None) -> None:
    creature = who or turns.actor(tx)
    order.check_in_fight(tx.require_fight(), creature)
    life.check_standing(creature)
    tx.say("{who} flees.", who=creature)
    order.leave(tx, creature)


@commands("end [xp=N]", "End the fight, and give experience.")
def end(tx: Transaction, xp: int | None = None) -> None:
    turns.end_fight(tx, xp and read_number("xp", xp, 0))
