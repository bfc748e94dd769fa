"""A campaign overrides each outside or unverified number, and a value that can't work is refused."""

import pytest

from paravent.core.text.errors import Refusal
from tests.rules.tables import from_toml, with_data


def test_oeil_noir_types():
    table = with_data(
        "oeil-noir",
        """
        needed = 11
        default_type = "druide"
        types.elfe = { life = 28, astral = 20 }
        types.nain.needs = ["courage"]
        types.druide = { life = 24, astral = 9 }
        """,
    )
    table.run("hero Mia type=elfe intelligence=11 dexterity=11\nhero Lou\nhero Gim type=nain strength=8")
    sheets = [(table[name].life, table[name].stat("astral")) for name in ("Mia", "Lou", "Gim")]
    assert sheets == [(28, 20), (24, 9), (35, 0)]
    assert "11 or more in Courage" in table.refuses("hero Bo type=nain courage=10")


def test_oeil_noir_levels_bare_hands_and_missiles():
    data = 'level_step = 10\nlevel_quality = 2\nbare_hands = "1d4+2"\nmissiles_can_be_parried = true'
    table = with_data("oeil-noir", data)
    table.run(
        "hero Alf courage=12 xp=20\nlevelup Alf courage at\nadd Ork\nfight\nattack Ork range=9 dice=5,20,4"
    )
    assert (table["Alf"].stat("courage"), table["Ork"].life) == (14, 11)


def test_an_item_or_a_monster_keeps_the_numbers_that_are_not_overridden(tmp_path):
    text = '[[items]]\nname = "epee"\ndamage = "2d6"\n[[bestiary]]\nname = "Ork"\nclass = 12'
    table = from_toml(tmp_path, "oeil-noir", text)
    table.run("add Ork\ngive Ork épée")
    ork = table["Ork"]
    assert (ork.stat("class"), ork.life, ork.weapon.props) == (12, 15, {"damage": "2d6", "break": 2})


def test_baston_numbers():
    table = with_data(
        "baston",
        """
        damage_by_combat = [1, 2, 3, 4, 5]
        spread = [5, 1, 1, 1, 1, 1]
        life_over_toughness = 9
        starting_armour = 3
        test_target = 7
        bestiary.Brutasse.life = 20
        """,
    )
    table.run("create Lou\nadd Brutasse\nfight\nattack Brutasse by Lou dice=4,4")
    assert (table["Lou"].life, table["Lou"].stat("armour"), table["Brutasse"].life) == (10, 3, 15)
    assert table.run("test Lou lore dice=3,3") is True


@pytest.mark.parametrize(
    ("system", "data", "problem"),
    [
        ("oeil-noir", 'spells.Feu = { cost = -1, damage = "1d6" }', "spells.Feu.cost must be 0 or more"),
        (
            "oeil-noir",
            'spells.Feu = { cost = 1, damage = "1d6+x" }',
            "spells.Feu.damage takes a number or dice",
        ),
        ("oeil-noir", "spells.Feu = { cost = 1, heal = -4 }", "spells.Feu.heal must be 0 or more"),
        ("oeil-noir", "spells.Feu = { cost = 1, rounds = 0 }", "spells.Feu.rounds must be 1 or more"),
        ("oeil-noir", 'spells.Feu = { damage = "1d6" }', "cost"),
        ("oeil-noir", 'bare_hands = "fists"', "bare_hands takes a number or dice"),
        ("oeil-noir", "level_step = 0", "level_step must be 1 or more"),
        ("oeil-noir", 'default_type = "druide"', "default_type takes one of aventurier"),
        ("oeil-noir", "types.nain.life = 0", "types.nain.life must be 1 or more"),
        ("oeil-noir", 'types.nain.needs = ["beard"]', "types.nain.needs takes one of courage"),
        ("baston", "spread = [6, 3, 2, 2, 1, 1]", "six scores from 1 to 5"),
        ("baston", "damage_by_combat = [1, 2]", "damage_by_combat"),
        ("baston", "damage_by_combat = [1, 1, -2, 2, 3]", "damage_by_combat must be 0 or more"),
        ("baston", "starting_armour = -1", "starting_armour must be 0 or more"),
    ],
)
def test_a_bad_value_is_refused_by_name(system, data, problem):
    with pytest.raises(Refusal) as refusal:
        with_data(system, data)
    assert problem in str(refusal.value.text)


@pytest.mark.parametrize("dice", ["3", "d6", "1D+3", "2W6 - 1", "4d6kh3", "1d6+1d4"])
def test_a_spell_takes_dice_in_any_spelling(dice):
    table = with_data("oeil-noir", f'spells.Feu = {{ cost = 1, damage = "{dice}" }}')
    table.run("hero Mia type=elfe\nadd Troll\ncast Feu on Troll")
    assert table["Troll"].life < 50


def test_a_spell_with_a_bad_effect_is_named_and_costs_nothing():
    table = with_data("oeil-noir", 'spells.Ailes = { cost = 1, effect = "flight=+1" }')
    table.run("hero Mia type=elfe")
    refusal = table.refuses("cast Ailes")
    assert "Ailes" in refusal and "flight" in refusal and table["Mia"].stat("astral") == 25


def test_baston_sheets_that_were_saved_and_then_edited_by_hand(tmp_path):
    text = """
        heroes = [{ name = "Lou", id = 1, life = 8, max_life = 8, combat = 3, dexterity = 1, armour = 2 }]
        monsters = [{ name = "Brute", id = 2, life = 9, max_life = 9, difficulty = -4, damage = 1 }]
    """
    table = from_toml(tmp_path, "baston", text)
    table.run("fight\nattack Brute by Lou dice=4,4")
    assert table.said("- Difficulty 4 = 7") and table["Lou"].stat("armour") == 1
    table.run("end\nrest")
    assert table["Lou"].stat("armour") == 2
