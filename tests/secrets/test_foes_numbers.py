"""What a player reads of each rule's log line: never a foe's numbers."""

import re

import pytest

from paravent.testing.table import Table
from tests.rules.tables import read_by_both

# Every number of the foe is in the 70s, and no other number is.
OEIL_NOIR = """
hero Alf courage=99 life=30 pr=60
give Alf épée poison=yes
add Foe courage=71 at=72 pa=73 pr=74 life=75 class=76
give Foe masse damage=1 break=77
fight
"""
BASTON = """
hero Alf combat=3 dexterity=2 life=9 armour=1
add Foe difficulty=71 damage=2 life=75 dexterity=0 special="curse 77"
fight dice=6,6,1,1
"""
DH2 = "hero Alf life=30\nadd Foe life=75\ngive Foe fusil bonus=1 ammo=78\nfight dice=6"
GENERIC = "hero Alf life=30 initiative=99\nadd Foe life=75 attack=72 defence=71 initiative=1d2+75\nfight"
CASES = [
    ("oeil-noir", OEIL_NOIR, "attack Foe dice=5,7,1,1,6,6"),
    ("oeil-noir", OEIL_NOIR, "attack Foe dice=5,20,3"),
    ("oeil-noir", OEIL_NOIR, "attack Foe dice=1,1"),
    ("oeil-noir", OEIL_NOIR, "attack Alf by Foe dice=5,20"),
    ("oeil-noir", OEIL_NOIR, "test Foe courage"),
    ("baston", BASTON, "attack Foe dice=3,3"),
    ("baston", BASTON, "attack Foe dice=6,6"),
    ("baston", BASTON, "attack Foe range=5 dice=3,3"),
    ("baston", BASTON, "attack Alf by Foe dice=3,3"),
    ("dh2", DH2, "attack Foe dice=2,3"),
    ("dh2", DH2, "attack Alf by Foe dice=2,3"),
    ("dh2", DH2, "rest Foe dice=3"),
    ("generic", GENERIC, "attack Foe dice=20"),
    ("generic", GENERIC, "attack Alf by Foe dice=1,1"),
    ("generic", GENERIC, "add Late life=5 initiative=1d2+75"),
]
RULES = {"oeil-noir": ("coup-de-maitre", "poison-halving", "weapon-breakage")}


@pytest.mark.parametrize(("system", "cast", "command"), CASES, ids=[f"{c[0]}: {c[2]}" for c in CASES])
def test_the_gm_reads_a_foes_numbers_and_a_player_does_not(system, cast, command):
    table = Table(system, *RULES.get(system, ()))
    table.run(cast)
    as_gm, as_player = read_by_both(table, command, "Alf")
    assert re.search(r"\b7\d\b", as_gm)
    assert as_player and not re.search(r"\b7\d\b", as_player)


def test_a_player_reads_their_own_roll_and_how_the_foe_fares():
    table = Table("oeil-noir")
    table.run("hero Alf courage=12\nadd Ork\nfight\ntable player-dice=yes")
    table.run("attack Ork dice=5,13,4", player="Alf")
    assert table.log == ["Alf attacks Ork: 5 ≤ AT 10, hit. The parry fails. 4 damage. Ork: hurt"]
