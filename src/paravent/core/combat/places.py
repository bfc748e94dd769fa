"""Scenes: finding one by name, its text, and creatures going from one to another."""

from __future__ import annotations

import re
from collections.abc import Iterable

from paravent.core import limits
from paravent.core.combat import order, roster
from paravent.core.model.parties import parties_after_renames, trails
from paravent.core.model.seat import played_scenes, watched_scenes, watched_sides
from paravent.core.model.state import FIRST_SCENE, Campaign, Scene, scene_label
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import durations
from paravent.core.text.errors import Refusal
from paravent.core.text.links import with_labels
from paravent.core.text.matching import ambiguous
from paravent.core.text.messages import tr
from paravent.core.text.spelling import clean_lines, fold

ARRIVAL = tr("The party reaches {scene}.").template
PARAGRAPH = tr("Paragraph {scene}").template
# What the French screen calls the first scene.
_FIRST_IN_FRENCH = "principale"


def named(campaign: Campaign, typed: str) -> str | None:
    """The scene that has this whole name."""
    by_fold = {fold(name): name for name in (FIRST_SCENE, *trails(campaign), *campaign.scene_names())}
    return by_fold.get(fold(typed))


def fitting(campaign: Campaign, typed: str) -> list[str]:
    """The scenes of which it is a word, or the start of one. A number never fits a longer one."""
    start = re.compile(rf"(?<!\w){re.escape(fold(typed))}" + (r"(?!\d)" if typed[-1].isdigit() else ""))
    found = [name for name in campaign.scene_names() if start.search(fold(name))]
    whole_word = re.compile(rf"{start.pattern}(?!\w)")
    is_first = fold(typed) == _FIRST_IN_FRENCH and not found
    return [FIRST_SCENE] if is_first else [name for name in found if whole_word.search(fold(name))] or found


def find(campaign: Campaign, typed: str) -> str | None:
    """By its name, or by a part of it that fits no other."""
    if whole := named(campaign, typed):
        return whole
    if len(found := fitting(campaign, typed)) > 1:
        raise ambiguous(typed, found)
    return found[0] if found else None


def look_at(tx: Transaction, name: str) -> None:
    tx.enter(name)
    if not tx.seat.has_own_scene:
        tx.change_party(scene=name)


def write(tx: Transaction, key: str, text: str) -> None:
    """Set the current scene's `text` or `notes`."""
    if len(text := clean_lines(text)) > limits.SCENE_TEXT_LENGTH:
        raise Refusal(
            "{key} is too long: the limit is {limit} characters.", key=key, limit=limits.SCENE_TEXT_LENGTH
        )
    tx.change_place(**{key: text})
    if key == "text":
        tx.say("The text of {scene} has changed.", scene=scene_label(tx.scene), secret=True)
    else:
        tx.say("The notes on {who} have changed.", who=scene_label(tx.scene), secret=True)
    tx.new_line()


def say_text(tx: Transaction) -> None:
    for paragraph in filter(str.strip, with_labels(tx.place.text).split("\n")):
        tx.say("{text}", text=paragraph)
        tx.new_line("note")


def with_companions(tx: Transaction, leaders: Iterable[Creature]) -> list[Creature]:
    group = {member for leader in leaders for member in (leader, *roster.companions(tx, leader))}
    return sorted(group, key=lambda creature: creature.id)


def party_scene(tx: Transaction) -> str:
    """The current scene if it has heroes, or else the only one that has."""
    if any(creature.is_hero for creature in tx.here):
        return tx.scene
    if len(played := played_scenes(tx.campaign, tx.party_name)) > 1:
        raise Refusal(
            "The party is split. First look at one of its scenes: {names}.", names=[*map(scene_label, played)]
        )
    return played[0]


def arrival_scene(campaign: Campaign, party: str, looked_at: str) -> str:
    """Where a player's new hero joins a party. The GM may be looking at a scene that is still to come."""
    watched, trail = watched_scenes(campaign, party), campaign.parties[party].trail
    preferred = (scene for scene in (looked_at, *reversed(trail)) if scene in watched)
    return next(preferred, None) or (watched or trail or [FIRST_SCENE])[-1]


def travel(tx: Transaction, name: str) -> None:
    """The current scene's heroes go there with their companions, and so does the seat."""
    movers = [c for c in with_companions(tx, (c for c in tx.here if c.is_hero)) if c in tx.here]
    heroes = tx.audience()
    roster.depart(tx, movers, name)
    look_at(tx, name)
    if tx.party_name != tx.campaign.party:
        tx.change_party(scene=name)  # The next GM who turns to this party finds it there.
    # Players see the trail, so it leaves out where rivals and hidden heroes go on their own.
    if not heroes.heroes or watched_sides(tx.campaign, tx.party_name).issubset(heroes.sides):
        tx.change_party(trail=(*tx.party.trail, name)[-limits.TRAIL :])
    tx.say(PARAGRAPH if tx.rules.is_gamebook and name.isdigit() else ARRIVAL, scene=scene_label(name))
    tx.new_line("heading")
    say_text(tx)
    for creature in tx.each(movers):
        durations.adapt_to_new_scene(tx, creature)
        roster.enter_fight(tx, creature)


def rename(tx: Transaction, name: str) -> None:
    """Give the current scene another name."""
    old = tx.scene
    if (taken := named(tx.campaign, name)) != old and taken in tx.campaign.scene_names():
        raise Refusal("The name {name} is taken. Choose another.", name=taken)
    campaign = tx.result()
    for creature in tx.creatures.values():
        if tx.sheet(creature).scene == old:
            tx.update(creature, scene=name)
    tx.change(
        scenes={name if key == old else key: scene for key, scene in campaign.scenes.items()},
        parties=parties_after_renames(campaign, {old: name}),
    )
    tx.scene = name
    tx.refresh_scene()
    tx.say("{name} is now called {who}.", name=scene_label(old), who=name, secret=True)


def empty(tx: Transaction) -> None:
    """Take the fight, the monsters and the treasure out of the current scene. NPCs stay."""
    order.check_no_other_fight(tx)
    if tx.fight is not None:
        durations.end_timed(tx)
        tx.fight = None
        tx.refresh_states()
    roster.remove(tx, [creature for creature in tx.here if tx.sheet(creature).has_local_name])
    tx.change_place(loot=(), money=0, hidden_loot=(), hidden_money=0)


def start_over(tx: Transaction) -> None:
    """Empty each scene but those that were prepared and never reached, and go back to the start."""
    campaign, here, trail = tx.campaign, tx.scene, tx.party.trail
    first = "1" if "1" in (*trail, *campaign.scenes) else FIRST_SCENE
    party = with_companions(tx, (creature for creature in tx.here if creature.is_hero))
    for name in campaign.scene_names():
        if name == here or name in trail or not campaign.scenes.get(name, Scene()).text:
            with tx.visiting(name):
                empty(tx)
    tx.change_party(trail=())
    if first != FIRST_SCENE:
        travel(tx, first)
    else:
        roster.depart(tx, [creature for creature in party if creature in tx.here], first)
        look_at(tx, first)
