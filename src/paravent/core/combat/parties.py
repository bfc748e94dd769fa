"""Heroes going from one party to another, and parties being made, renamed and forgotten."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.combat import places, roster
from paravent.core.model.parties import party_label
from paravent.core.model.state import FIRST_PARTY, Party, scene_label
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.timeline import handover


def members(tx: Transaction, party: str) -> list[Creature]:
    return [c for c in tx.creatures.values() if c.is_hero and tx.sheet(c).party == party]


def turn_to(tx: Transaction, name: str) -> None:
    """The seat plays on with this party."""
    scene = tx.campaign.parties[name].scene
    if tx.seat.party is None:
        tx.change(party=name)
    elif members(tx, name):
        # The party's own scene is the one that another GM looks at.
        scene = places.arrival_scene(tx.result(), name, scene)
    tx.enter(scene, name)


def move_heroes(tx: Transaction, heroes: Sequence[Creature], name: str) -> None:
    """They join a party where it is, with their companions. A new or empty one starts where they are."""
    _check_out_of_fights(tx, heroes)
    origins = {hero: tx.sheet(hero).party for hero in heroes}
    emptied = {party for party in origins.values() if set(members(tx, party)) <= origins.keys()}
    has_hosts = bool(members(tx, name))
    is_joint = has_hosts or len(set(origins.values())) > 1
    now = tx.campaign.parties[name if has_hosts else origins[heroes[0]]].time
    if not has_hosts and name in tx.campaign.parties:
        # Guests who come back have lived the time since they left, and so have their reminders.
        handover.set_time(tx, name, now, has_passed=tx.sheet(heroes[0]).guest_from == name)
    handover.hand_over(tx, places.with_companions(tx, heroes), name, now)
    if not has_hosts:
        _start_party(tx, name, heroes[0], takes_over=not is_joint and bool(emptied))
    scene = places.arrival_scene(tx.result(), name, tx.campaign.parties[name].scene) if has_hosts else ""
    for hero, origin in origins.items():
        _say_farewell(tx, hero)
        guest_from = tx.sheet(hero).guest_from or origin if is_joint and origin in emptied else ""
        tx.update(hero, party=name, guest_from="" if guest_from == name else guest_from)
    for hero in tx.creatures.values():
        if tx.sheet(hero).guest_from == name:
            tx.update(hero, guest_from="")
    tx.refresh_scene()
    _bring_together(tx, heroes, name, scene or (tx.sheet(heroes[0]).scene if is_joint else ""))
    for party in sorted(emptied) if is_joint else ():
        _become_guests(tx, party, name)


def _become_guests(tx: Transaction, party: str, host: str) -> None:
    """A party whose heroes have all joined another takes its time, and a GM's screen follows them."""
    before, now = (tx.campaign.parties[name].time for name in (party, host))
    if tx.campaign.party == party:
        tx.change(party=host)
    handover.set_time(tx, party, now)
    if (old := tx.campaign.calendar.text(before)) != (new := tx.campaign.calendar.text(now)):
        tx.new_line()
        tx.say(
            "The party {party} takes the date of its hosts: {new}, in place of {old}.",
            party=party_label(party),
            new=new,
            old=old,
            secret=True,
        )


def _check_out_of_fights(tx: Transaction, heroes: Sequence[Creature]) -> None:
    """One who has fled still has a share of experience to come."""
    fights = [scene.fight for scene in tx.result().scenes.values() if scene.fight]
    fighting = {number for fight in fights for number in fight.veterans}
    for creature in places.with_companions(tx, heroes):
        if creature.id in fighting:
            raise Refusal("{who} is in a fight. End it before a change of party.", who=creature)


def _start_party(tx: Transaction, name: str, first: Creature, *, takes_over: bool) -> None:
    """With `takes_over`, all the heroes of one party have come. If that was the first, it is replaced."""
    parties, sheet = dict(tx.campaign.parties), tx.sheet(first)
    origin = parties[sheet.party]
    if name not in parties and len(parties) >= limits.PARTIES:
        raise Refusal("A campaign holds {limit} parties at most.", limit=limits.PARTIES)
    # Heroes who were only made in the first party, for another table, don't get its past.
    oldest = next(creature for creature in tx.creatures.values() if creature.is_hero)
    if takes_over and name not in parties and sheet.party == tx.sheet(oldest).party == FIRST_PARTY:
        handover.hand_all_over(tx, FIRST_PARTY, name, origin.time)
        parties |= {name: replace(origin, former=FIRST_PARTY), FIRST_PARTY: Party()}
    parties[name] = replace(parties.get(name) or Party(), scene=sheet.scene, time=origin.time)
    tx.change(parties=parties)


def _say_farewell(tx: Transaction, hero: Creature) -> None:
    with tx.at_table_of(hero), tx.visiting(tx.sheet(hero).scene):
        tx.new_line()
        tx.say("{who} leaves the party {party}.", who=hero, party=party_label(tx.party_name), public=True)
        tx.new_line()


def _bring_together(tx: Transaction, heroes: Sequence[Creature], party: str, scene: str) -> None:
    """With no `scene`, each hero stays where it is."""
    for hero in heroes:
        group, start = places.with_companions(tx, [hero]), tx.sheet(hero).scene
        with tx.visiting(start, party):
            if scene and scene != start:
                roster.depart(tx, [creature for creature in group if creature in tx.here], scene)
                tx.enter(scene)
            tx.refresh_scene()
            tx.say("{who} joins the party {party}.", who=hero, party=party_label(party), public=True)
            if tx.scene != start:
                tx.say("{who} arrives in {scene}.", who=hero, scene=scene_label(scene), public=True)
            for creature in tx.each(creature for creature in group if creature in tx.here):
                roster.enter_fight(tx, creature)


def rename(tx: Transaction, name: str) -> None:
    """Give the current party another name."""
    old, scenes = tx.party_name, tx.result().scenes
    handover.hand_all_over(tx, old, name, tx.time)
    parties = {name if key == old else key: party for key, party in tx.campaign.parties.items()}
    tx.change(
        party=name if tx.campaign.party == old else tx.campaign.party,
        parties={FIRST_PARTY: Party()} | parties | {name: replace(tx.party, former=old)},
        scenes={
            key: replace(scene, fight=replace(scene.fight, party=name))
            if scene.fight and scene.fight.party == old
            else scene
            for key, scene in scenes.items()
        },
    )
    for hero in (creature for creature in tx.creatures.values() if creature.is_hero):
        if renamed := [key for key in ("party", "guest_from") if getattr(tx.sheet(hero), key) == old]:
            tx.update(hero, **dict.fromkeys(renamed, name))
    tx.party_name = name
    tx.refresh_scene()
    tx.say("The party {party} is now called {name}.", party=party_label(old), name=name)


def forget(tx: Transaction, name: str) -> None:
    campaign, label = tx.result(), party_label(name)
    if heroes := members(tx, name):
        raise Refusal(
            "The party {party} has heroes: {names}. Move or remove them first.", party=label, names=heroes
        )
    if name in (tx.party_name, campaign.party):
        raise Refusal("The party {party} is on a GM's screen. Turn to another first.", party=label)
    if any(scene.fight and scene.fight.party == name for scene in campaign.scenes.values()):
        raise Refusal("The party {party} has a fight on. End it first.", party=label)
    for hero in tx.creatures.values():
        if tx.sheet(hero).guest_from == name:
            tx.update(hero, guest_from="")
    handover.hand_all_over(tx, name, tx.party_name, tx.time)
    others = {key: party for key, party in campaign.parties.items() if key != name}
    tx.change(parties={FIRST_PARTY: Party()} | others)
    tx.say("{name} is forgotten.", name=label, secret=True)
