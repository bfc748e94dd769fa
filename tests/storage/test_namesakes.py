"""A row of a spreadsheet that is named like a monster of the rules plays with its own numbers."""

from random import Random

import pytest

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.storage import import_into
from tests.storage.tools import REGISTRY, log, play


@pytest.fixture
def added(tmp_path):
    """Imports a header and one row, and adds the row's monster. Gives the table and the monster's sheet."""

    def call(header, row, campaign=None):
        (path := tmp_path / "m.csv").write_text(f"{header}\n{row}", "utf-8")
        table = Table(campaign or Campaign("5e"), REGISTRY)
        assert import_into(table, Seat(), path).ok
        play(table, f'add "{row.partition(",")[0]}"')
        return table, table.campaign.creatures[1]

    return call


@pytest.mark.parametrize("name", ["Wolf", "wolf", "Loup", "Owlbear", "Skeleton"])
def test_a_row_hits_with_its_own_attack_and_damage(added, name):
    table, _ = added("name,hp,ac,to_hit,damage", f"{name},9,12,3,2d8+1")
    play(table, "hero Ana life=30 ac=14\nfight dice=1,20")
    play(table, f"attack Ana by {name} dice=10\nattack Ana by {name} dice=11,2,2")
    assert table.campaign.creatures[2].life == 25
    assert any("These replace the monster of the rules" in line for line in log(table))


def test_a_row_with_an_attack_is_the_same_monster_under_any_name(added):
    rng, names = Random(1), Table(Campaign("5e"), REGISTRY).rules.bestiary(Campaign("5e")).names()
    for name in rng.sample(names, 15):
        cells = f"{rng.randint(1, 99)},{rng.randint(1, 9)},{rng.randint(1, 4)}d6,{rng.randint(1, 9)}"
        own, other = (added("name,hp,to_hit,damage,cr", f"{one},{cells}")[1] for one in (name, "Zork"))
        assert (own.stats, own.items, own.life) == (other.stats, other.items, other.life)


def test_a_row_with_an_attack_and_no_life_keeps_the_other_numbers_of_the_rules(added):
    _, wolf = added("name,to_hit,damage", "Wolf,3,2d8+1")
    assert (wolf.life, wolf.stats["ac"], "actions" in wolf.stats) == (11, 12, False)


def test_a_row_with_no_attack_keeps_that_of_the_rules_and_is_worth_its_own_challenge(added):
    table, wolf = added("name,hp,cr", "Wolf,40,2")
    assert (wolf.life, wolf.stats["xp"], wolf.stats["actions"][-1]["name"]) == (40, 450, "Bite")
    assert any("from the monster of the rules: Wolf" in line for line in log(table))


def test_a_row_that_gives_only_its_maximum_life_comes_unhurt(added):
    _, wolf = added("name,max hp", "Wolf,40")
    assert (wolf.life, wolf.max_life) == (40, 40)


def test_a_weapon_that_the_rules_give_deals_the_damage_of_the_row(added):
    data = {"oeil-noir": {"bestiary": {"Garde": {"life": 9, "at": 12, "items": ["sabre", "cuir"]}}}}
    table, guard = added("name,life,damage", "Garde,20,3d6", Campaign("oeil-noir", data=data))
    assert (table.look(Seat()).creatures[1].value("damage"), guard.stats["at"]) == ("3d6", 12)


@pytest.fixture
def warned(tmp_path):
    """Imports a header and one row. Gives the entry's stats, and the warnings as one text."""

    def call(header, row):
        (path := tmp_path / "m.csv").write_text(f"{header}\n{row}", "utf-8")
        reply = import_into(table := Table(Campaign("5e"), REGISTRY), Seat(), path)
        return table.campaign.bestiary[0].stats, " ".join(map(str, reply.warnings))

    return call


@pytest.mark.parametrize("name", ["Owlbear", "Brute"])
def test_a_bonus_to_hit_with_no_damage_is_played_as_printed_and_reported(added, warned, name):
    assert "half an attack. For damage" in warned("name,hp,to hit", f"{name},9,+8")[1]
    table, _ = added("name,hp,to hit", f"{name},9,+8")
    play(table, f"hero Ana life=30\nfight dice=1,20\nattack Ana by {name} dice=10")
    assert any("10+8 = 18" in line for line in log(table))


@pytest.mark.parametrize(
    ("cell", "read", "warning"),
    [
        ("5 (1d6+2) Slashing", ("1d6+2", "slashing", None), ""),
        ("2x 1d6+2 slashing", ("1d6+2", "slashing", 2), ""),
        ("1d6+1 contondants", ("1d6+1", "bludgeoning", None), ""),
        ("1d6+1 contondants + 2d6 acide", ("1d6+2d6+1", "bludgeoning", None), "of one type"),
        ("2d6 + 1d4 fire", ("2d6+1d4", None, None), "of one type"),
    ],
)
def test_damage_is_read_whole_or_reported(warned, cell, read, warning):
    stats, told = warned("name,hp,to hit,damage", f"Ooze,9,3,{cell}")
    assert tuple(map(stats.get, ("damage", "damage_type", "attacks"))) == read
    assert warning in told and bool(told) == bool(warning)


def test_a_modifier_is_not_taken_for_a_score(warned):
    stats, told = warned("name,hp,str,dex", "Brak,9,+4,14 (+2)")
    assert ("str" in stats, stats["dex"], "str" in told) == (False, 14, True)
