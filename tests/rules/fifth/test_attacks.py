"""The fifth edition: attack rolls, the turn's budget, and what rides on a hit."""

import pytest


def test_a_natural_20_doubles_the_dice_and_a_natural_1_misses(against):
    table = against("Ogre")
    table.run("attack Ogre mod=-30 dice=20,2,3")
    assert table["Ogre"].life == 68 - 8
    table.run("attack Ogre by Ana mod=30 dice=1")
    assert table["Ogre"].life == 68 - 8


@pytest.mark.parametrize(
    ("setup", "options", "faces"),
    [
        *(
            (f"effect Ana {name}", "", "19,2")
            for name in ("blinded", "frightened", "poisoned", "prone", "restrained")
        ),
        ("effect Ogre invisible", "", "19,2"),
        ("act Dodge by Ogre", "", "19,2"),
        ("effect Ana grappled source=Cy", "", "19,2"),
        ("give Ana Longbow\neffect Ogre prone", "with Longbow", "19,2"),
        ("give Ana Longbow", "with Longbow range=200", "19,2"),
        ("give Ana Longbow", "with Longbow range=5", "19,2"),
        ("effect Ana poisoned\neffect Ogre prone", "", "2"),
    ],
)
def test_disadvantage_keeps_the_lower_die_and_advantage_cancels_it(against, setup, options, faces):
    table = against("Ogre")
    table.run(f"{setup}\nattack Ogre {options} dice={faces}")
    assert (table["Ogre"].life, len(table.dice)) == (68, len(faces.split(",")))


@pytest.mark.parametrize(
    ("condition", "damage", "loss"),
    [(name, "1", 4) for name in ("blinded", "prone", "restrained", "stunned")]
    + [("petrified", "1", 2), ("paralyzed", "1,1", 5), ("unconscious", "1,1", 5)],
)
def test_a_helpless_target_gives_advantage(against, condition, damage, loss):
    table = against("Ogre")
    table.run(f"effect Ogre {condition}\nattack Ogre dice=2,19,{damage}")
    assert table["Ogre"].life == 68 - loss


def test_a_multiattack_holds_each_of_its_attacks_once(against):
    table = against("Brown Bear")
    table.run("next\nnext\nattack Ana dice=1")
    assert table.said("Bite")
    assert "action" in table.refuses("attack Ana with Bite")
    table.run("attack Ana dice=1")
    assert table.said("Claw")
    assert "already acted" in table.refuses("attack Ana")


def test_extra_attack_leaves_no_room_for_another_action(against):
    table = against("Ogre")
    table.run("set Ana attacks=2\nattack Ogre dice=1")
    assert "action" in table.refuses("act Dodge")
    table.run("attack Ogre dice=1")
    assert "already acted" in table.refuses("attack Ogre")


def test_a_multiattack_turns_to_the_next_target_named(against):
    table = against("Owlbear")
    table.run("act Multiattack on Ana,Cy by Owlbear dice=19,1,1,19,2,2")
    assert (table["Ana"].life, table["Cy"].life) == (40 - 7, 30 - 9)


@pytest.mark.parametrize(
    ("item", "total", "loss"),
    [
        ("Longsword", "+ 5", 1 + 3),
        ("Rapier", "+ 6", 1 + 4),
        ("Longsword magic=1", "+ 6", 1 + 4),
        ("Longsword damage=1d8+7", "+ 5", 8),
    ],
)
def test_a_listed_weapon_takes_its_numbers_from_its_bearer(against, item, total, loss):
    table = against("Ogre")
    table.run(f"set Ana str=16 dex=18\ngive Ana {item}\nattack Ogre with {item.split()[0]} dice=10,1")
    assert table.said(f"10{total.replace(' ', '')} =")
    assert table["Ogre"].life == 68 - loss


@pytest.mark.parametrize(
    ("items", "ac"),
    [(["Leather Armor"], 15), (["Scale Mail", "Shield"], 18), (["Harnois"], 18), (["Shield"], 12)],
)
def test_armour_gives_the_ac_that_a_sheet_leaves_out(table, items, ac):
    table.run("hero Bo life=9 dex=18")
    for item in items:
        table.run(f"give Bo {item}\ngive Ana {item}")
    assert (table["Bo"].stat("ac"), table["Ana"].stat("ac")) == (ac, 15)


def test_a_monster_with_no_stat_block_fights_from_its_sheet(against):
    table = against("Thug life=9 hit=4 damage=1d6+2")
    table.run("attack Ana by Thug dice=11,3")
    assert table["Ana"].life == 35


def test_pack_tactics_needs_an_ally_who_has_closed_in(against):
    table = against("Wolf x2")
    table.run("attack Ana by Wolf 1 dice=2\nattack Cy by Wolf 2 dice=2\nattack Ana by Wolf 2 dice=2,3")
    assert table.said("advantage")
    table.run("damage Wolf 1 50\nattack Ana by Wolf 2 dice=2")
    assert not table.said("advantage")


def test_a_parry_is_asked_only_when_it_would_turn_the_blow(against):
    table = against("Knight")
    table.run("attack Knight dice=15,1")
    assert table["Knight"].life == 48
    table.run("attack Knight by Ana dice=13")
    assert table["Knight"].life == 48
    table.run("attack Knight by Ana dice=13,1")
    assert table["Knight"].life == 44


def test_a_charge_is_a_question_whose_default_is_no(against):
    table = against("Boar")
    table.run("attack Ana by Boar dice=19,1")
    assert (table["Ana"].life, table["Ana"].effects) == (38, [])
    table.run("attack Ana by Boar dice=19,1,6 choose=yes")
    assert (table["Ana"].life, table["Ana"].effects) == (30, ["prone"])


def test_a_grapple_ends_by_escape_or_when_the_grappler_falls(against):
    table = against("Crocodile")
    for way_out in ("act Escape by Ana dice=12", "damage Crocodile 50"):
        table.run("attack Ana by Crocodile dice=19,1")
        assert table["Ana"].effects == ["grappled", "restrained"]
        table.run(way_out)
        assert table["Ana"].effects == []


def test_a_second_failed_save_petrifies(against):
    table = against("Cockatrice")
    table.run("attack Ana by Cockatrice dice=19,1,2\nnext dice=2")
    assert table["Ana"].effects == ["petrified"]
    assert "incapacitated" in table.refuses("attack Cockatrice by Ana")


def test_drained_life_comes_back_with_a_long_rest(against):
    table = against("Specter")
    table.run("attack Ana by Specter dice=19,3,4")
    assert (table["Ana"].life, table["Ana"].max_life) == (33, 33)
    table.run("end\nrest long")
    assert (table["Ana"].life, table["Ana"].max_life) == (40, 40)


def test_legendary_actions_run_out_until_the_dragons_turn(against):
    table = against("Adult Red Dragon")
    assert "1 target" in table.refuses("act Pounce on Ana,Cy by Adult")
    for _ in range(3):
        table.run("act Pounce on Ana by Adult dice=1")
    assert "no legendary action" in table.refuses("act Pounce on Ana by Adult")
    table.run("next\nnext")
    assert table["Adult Red Dragon"].stat("legendary") == 3


def test_what_is_not_played_is_named_for_the_gm(against):
    table = against("Stirge")
    table.run("attack Ana by Stirge dice=19,1")
    assert table.said("Proboscis does more")


def test_odds_are_exact(against):
    table = against("Ogre")
    table.run("odds Ogre")
    assert table.said("hurt 75%")


def test_the_two_house_rules(against):
    table = against("Ogre")
    table.run("rule on flanking\nattack Ogre dice=4,1")
    assert table["Ogre"].life == 64
    table.run("rule on inspiration\nattack Ogre by Ana dice=2,10,1")
    assert (table["Ogre"].life, table["Ana"].stat("inspiration")) == (60, 0)


def test_the_swallowed_get_out_when_the_monster_dies(against):
    table = against("Behir")
    assert "grappled" in table.refuses("act Swallow on Ana by Behir")
    table.run("effect Ana grappled source=Behir\nact Swallow on Ana by Behir dice=1")
    assert table["Ana"].effects == ["grappled", "blinded", "restrained"]
    table.run("damage Behir 500")
    assert table["Ana"].effects == []
