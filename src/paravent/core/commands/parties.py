"""Commands for several parties, and for heroes whose players are away."""

from collections.abc import Sequence

from paravent.core.combat import order, parties, places, roster, turns
from paravent.core.commands.registry import CommandList
from paravent.core.model.parties import find_party, parties_in_use, party_label, party_named, successor
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.timeline import telling

commands = CommandList()


def _heroes_among(who: Sequence[Creature]) -> list[Creature]:
    """The name of a side also stands for its companions and allies, who are passed over."""
    if not (heroes := [creature for creature in who if creature.is_hero]):
        raise Refusal("{who} is no hero. A companion goes with its leader.", who=who[0])
    return heroes


@commands(
    "party PARTY [with WHO…] [name=NAME] [forget]",
    "Turn to a party. Or move heroes into it, new or not; rename it; or delete one that has no hero.",
    complete={"PARTY": lambda tx, owner: parties_in_use(tx.campaign)},
    offered=lambda tx, creature: creature.is_hero and not creature.in_fight,
    turns_to="party",
    any_scene=True,
    any_party=True,
    menu_rank=47,
)
def party(
    tx: Transaction, party: str, who: Sequence[Creature] = (), name: str = "", forget: bool = False
) -> None:
    found = party_named(tx.campaign, party) or party if who else find_party(tx.campaign, party)
    if forget and (who or name):
        raise Refusal("Give forget alone, with the party's name.")
    if forget:
        parties.forget(tx, found)
        return
    if movers := [hero for hero in (who and _heroes_among(who)) if tx.sheet(hero).party != found]:
        parties.move_heroes(tx, movers, found)
    parties.turn_to(tx, found)
    if name and party_named(tx.campaign, name) not in (None, found):
        raise Refusal("The name {name} is taken. Choose another.", name=name)
    if name and name != found:
        parties.rename(tx, name)
    tx.new_line()
    tx.say("Party: {party}", party=party_label(tx.party_name), secret=True)
    tx.new_line("heading")
    if movers:
        telling.tell_reminders(tx)
    if (host := successor(tx.result(), tx.party_name)) != tx.party_name:
        tx.say("Its heroes are with the party {party}.", party=party_label(host), secret=True)


@commands(
    "absent WHO…",
    "Mark heroes whose players are away. They travel with the party, but take no part and earn nothing.",
    offered=lambda tx, creature: creature.is_hero and not creature.is_absent,
    any_scene=True,
    finds_absent=True,
    menu_rank=46,
)
def absent(tx: Transaction, who: list[Creature]) -> None:
    heroes = _heroes_among(who)
    if not (leaving := [hero for hero in heroes if not hero.is_absent]):
        raise Refusal("{who} is already absent.", who=heroes[0])
    for hero in tx.each(leaving):
        tx.update(hero, absent=True)
        with tx.visiting(tx.sheet(hero).scene):
            tx.say("{who} is absent.", who=hero)
            if fighters := [c for c in places.with_companions(tx, [hero]) if c.in_fight]:
                order.leave(tx, *fighters)
                turns.pass_turn_if_vacant(tx)


@commands(
    "present WHO…",
    "Bring absent heroes back into play.",
    offered=lambda tx, creature: creature.is_hero and creature.is_absent,
    any_scene=True,
    finds_absent=True,
    menu_rank=6,
)
def present(tx: Transaction, who: list[Creature]) -> None:
    heroes = _heroes_among(who)
    if not (returning := [hero for hero in heroes if hero.is_absent]):
        raise Refusal("Nobody among {names} is absent.", names=heroes)
    for hero in tx.each(returning):
        tx.update(hero, absent=False)
        with tx.visiting(tx.sheet(hero).scene):
            tx.say("{who} is back.", who=hero)
            for creature in tx.each(c for c in places.with_companions(tx, [hero]) if c in tx.here):
                roster.enter_fight(tx, creature)
