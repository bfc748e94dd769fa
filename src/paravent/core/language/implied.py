"""The hero whom a command means when it names nobody."""

from __future__ import annotations

import re

from paravent.core.language.directory import Directory
from paravent.core.rules.ruleset import Verb
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets.treasure import known_loot, on_sale
from paravent.core.text.matching import matching_names
from paravent.core.text.spelling import closest, fold


def sole_hero(tx: Transaction) -> Creature | None:
    """A player's own, or else the scene's only one."""
    heroes = [c for c in tx.here if c.is_hero and (tx.seat.is_gm or c.id == tx.seat.hero)]
    return heroes[0] if len(heroes) == 1 else None


def implied_hero(tx: Transaction, verb: Verb, words: list[str]) -> Creature | None:
    """None if the first word looks like a try at a name: the refusal then stands."""
    hero = sole_hero(tx) if verb.command.implies_hero else None
    if hero is None or not words:
        return hero
    listed = tx.rules.items(tx.campaign).values() if tx.seat.is_gm else [item for item, _ in on_sale(tx)]
    known = {fold(item.name) for item in (*listed, *hero.items, *known_loot(tx))}
    if any(fold(" ".join(words[:end])) in known for end in range(1, len(words) + 1)):
        return hero
    directory = Directory(tx)
    names = [
        *directory.names(),
        *directory.sides(),
        *(c.name for c in tx.creatures.values() if tx.seat.is_gm),
    ]
    first_words = {fold(name).partition(" ")[0] for name in names}
    is_near = closest(words[0], [*names, *first_words]) or matching_names(fold(words[0]), [*map(fold, names)])
    # In `give Zork rope`, Zork is someone who isn't here. A lone reader more likely means `give Golden key`.
    rest = [word for word in words[1:] if not re.fullmatch(r"[x×]\d+", word)]
    is_name = words[0][:1].isupper() and rest and (not tx.rules.is_gamebook or fold(" ".join(rest)) in known)
    return None if is_near or is_name or "," in words[0] else hero
