"""Any set of a system's house rules plays the same game, in any order of listing."""

from itertools import combinations
from random import Random

import pytest

from paravent.loading import PluginRegistry
from paravent.testing.table import Table
from tests.rules.tables import attempt

CASTS = {
    "oeil-noir": """
        hero Alf courage=12 dexterity=13 strength=13 at=14 pa=12
        give Alf gourdin poison=yes
        give Alf épée
        hero Bert courage=8 dexterity=8 strength=8
        add Ork x2 pa=12
        give Ork 1 gourdin poison=yes
    """,
    "baston": "create Alf\ncreate Bert\nadd Ork x2 from=Brutasse",
    "dh2": "create Alf\ncreate Bert\ngive Alf pistolet bonus=4 ammo=2\nadd Ork x2 life=25",
    "5e": "hero Alf life=20\nhero Bert life=20\ngive Alf Mace\nadd Ork x2 from=Wolf",
    "generic": "hero Alf life=20\nhero Bert life=20\nadd Ork x2 life=15",
}
# Besides none, each one and all, so many sets of rules are drawn for each system.
DRAWN = 16
FOLLOWERS = {"oeil-noir": "at=9 pa=6", "baston": "combat=2"}
# A command that a rule or a system doesn't have is refused, which must be alike in every order too.
MOVES = ["auto"] * 4 + [
    "attack ork1 by Alf dice=2",
    "attack Alf by ork1 dice=3,3",
    "poison Alf rounds=2",
    "poison ork2",
    "cure Alf",
    "withdraw Page",
    "engage Page",
    "rest Alf",
    "effect Alf rage damage=+1 rounds=1",
]


def subsets():
    plugins = PluginRegistry().all()
    for system in CASTS:
        rules = [plugin.id for plugin in plugins if plugin.is_rule_for(system)]
        rng = Random(system)
        drawn = (tuple(rule for rule in rules if rng.random() < 0.5) for _ in range(DRAWN))
        for subset in dict.fromkeys([(), *combinations(rules, 1), *drawn, tuple(rules)]):
            yield pytest.param(system, subset, id="+".join((system, *subset)))


def play(system, rules, seed, moves):
    table = Table(system, *rules, seed=seed)
    table.run(CASTS[system])
    if "followers" in rules:
        table.run(f"follower Page of Alf life=9 {FOLLOWERS.get(system, '')}\nengage Page")
    table.run("fight")
    game = [attempt(table, move) for move in moves]
    table.run("end")
    return game, table.log, table.state


@pytest.mark.parametrize(("system", "rules"), list(subsets()))
def test_the_order_of_listing_never_matters(system, rules):
    rng = Random(f"{system} {rules}")
    seed, moves = rng.randrange(1_000), rng.sample(MOVES, len(MOVES))
    shuffled = rng.sample(rules, len(rules))
    shuffled = rules[::-1] if shuffled == list(rules) else shuffled
    assert play(system, shuffled, seed, moves) == play(system, rules, seed, moves)


def test_every_system_is_covered():
    assert {plugin.id for plugin in PluginRegistry().all() if not plugin.is_house_rule} == set(CASTS)


def test_a_poisoned_heros_master_stroke_is_halved_and_names_both_rules():
    table = Table("oeil-noir", "poison-halving", "coup-de-maitre")
    table.run("hero Alf courage=12 damage=1d6+4\nadd Ork\nfight\npoison Alf\nattack Ork dice=2,3")
    assert table["Ork"].life == 11
    assert "coup-de-maitre" in table.log[0] and "poison-halving" in table.log[0]
