"""Each house rule, switched in mid-fight and named in the line that it changes."""

import pytest

from paravent.testing.table import Table

# A sheet that each system can fight with.
SHEETS = {
    "oeil-noir": ("courage=12", "courage=20 at=8 pa=6", "courage=8 at=9 pa=7 class=4"),
    "baston": ("combat=3 dexterity=2", "combat=2", "difficulty=2 damage=2"),
    "dh2": ("", "", ""),
    "generic": ("", "", ""),
}


@pytest.fixture
def duel():
    table = Table("oeil-noir")
    table.run("hero Alf courage=12 damage=1d6+4\nadd Ork\nfight")
    return table


def names(table, rule):
    return table.log[0].endswith("]") and rule in table.log[0].rpartition("[")[2]


def test_coup_de_maitre_book_alrik_against_the_ogre(duel):
    duel.run("add Ogre\nattack Ogre by Alf dice=2,20,3")
    assert duel["Ogre"].life == 36 and not names(duel, "coup-de-maitre")
    duel.run("undo\nrule on coup-de-maitre\nattack Ogre by Alf dice=2,3")
    assert duel["Ogre"].life == 33 and names(duel, "coup-de-maitre")
    duel.run("attack Ogre by Alf dice=3,5")
    assert duel.said("holds") and not names(duel, "coup-de-maitre")


def test_coup_de_maitre_hits_whatever_the_modifier_and_only_for_heroes(duel):
    duel.run("rule on coup-de-maitre\nattack Ork mod=15 dice=1,1")
    assert duel["Ork"].life == 10
    duel.run("attack Alf by Ork dice=1,8")
    assert duel.said("holds")
    duel.run("rule on followers\nfollower Page of Alf life=9 at=8\nengage Page\nattack Ork by Page dice=1,7")
    assert duel.said("holds")
    duel.run("rule off coup-de-maitre\nattack Ork by Alf mod=15 dice=1")
    assert duel.said("miss")


def test_poison_book_the_ork(duel):
    assert "rule on poison-halving" in duel.refuses("poison Ork")
    duel.run("rule on poison-halving\npoison Ork\npoison Ork")
    assert [duel["Ork"].value(key) for key in ("courage", "at", "pa", "pr", "life", "class")] == [
        4,
        5,
        4,
        2,
        15,
        8,
    ]
    duel.run("attack Alf by Ork dice=5,20,4")
    assert duel["Alf"].life == 26 and names(duel, "poison-halving")
    duel.run("rule off poison-halving")
    assert duel["Ork"].stat("at") == 9


def test_poison_halves_last_and_before_the_targets_pr(duel):
    duel.run("rule on poison-halving\nset Alf strength=13\npoison Alf\neffect Alf rage at=+3 damage=+2")
    assert (duel["Alf"].stat("at"), duel["Alf"].stat("strength")) == (7, 7)
    duel.run("attack Ork dice=7,20,3")
    assert duel["Ork"].life == 15 - (5 - 2)
    duel.run("cure Alf")
    assert duel["Alf"].stat("at") == 13 and "poisoned" in duel.refuses("cure Alf")


def test_poison_with_the_life_option_halves_life_once_and_for_good(duel):
    duel.run("rule on poison-halving life=yes\npoison Ork\npoison Ork\ncure Ork")
    assert (duel["Ork"].life, duel["Ork"].max_life) == (8, 15)


def test_poison_can_last_some_rounds(duel):
    duel.run("rule on poison-halving\npoison Ork rounds=1\nnext")
    assert duel["Ork"].effects == ["poisoned"]
    duel.run("next")
    assert duel["Ork"].effects == []


def test_a_poisoned_blade_must_wound(duel):
    duel.run("give Alf dague poison=yes\nrule on poison-halving\nattack Ork dice=5,20,1")
    assert duel["Ork"].effects == []
    duel.run("attack Ork by Alf dice=5,2")
    assert duel["Ork"].effects == ["poisoned"] and names(duel, "poison-halving")


@pytest.mark.parametrize(
    ("dice", "club", "sword"),
    [("3,4,1,2", False, False), ("3,3,1,2", True, False), ("3,4,1,1", False, True), ("1,1,1,1", True, True)],
)
def test_breakage_book_a_club_breaks_on_6_and_a_sword_on_2(duel, dice, club, sword):
    duel.run("give Alf épée\ngive Alf dague\ngive Ork gourdin\nrule on weapon-breakage")
    duel.run(f"attack Ork dice=5,7,{dice}")
    assert names(duel, "weapon-breakage")
    assert (duel["Ork"].weapon is None, duel["Alf"].weapon.name == "dague") == (club, sword)
    assert bool(duel["Alf"].items[0].get("broken")) == sword


@pytest.mark.parametrize(
    ("blade", "parry", "rolled"),
    [("épée", 7, 6), ("épée", 8, 3), ("dague", 7, 2), ("épée break=0", 7, 6)],
)
def test_breakage_needs_a_parry_that_holds_and_two_breaking_factors(duel, blade, parry, rolled):
    duel.run(f"give Alf {blade}\ngive Ork gourdin\nrule on weapon-breakage\nattack Ork dice=5,{parry}")
    assert len(duel.dice) == rolled


@pytest.mark.parametrize("system", SHEETS)
def test_followers_fight_right_after_their_leader_once_engaged(system):
    hero, follower, monster = SHEETS[system]
    table = Table(system)
    table.run(f"hero Alf life=9 {hero}\nadd Loup life=9 {monster}\nfight\nrule on followers")
    table.run(f"follower Chien of Alf life=5 {follower}\nfollower Mule of Alf life=5 {follower}")
    assert names(table, "followers") and sorted(table.state["order"]) == ["Alf", "Loup"]
    table.run("engage Mule\nengage Chien")
    assert table.dice == [] and "Alf Chien Mule" in " ".join(table.state["order"])
    table.run("attack Loup by Chien\nwithdraw Mule\ndamage Loup 99\nend xp=4")
    assert table["Alf"].stat("xp") >= 4 and not table["Chien"].value("xp")
    table.run("heal Chien 5\nfight")
    assert table.state["order"] == ["Alf", "Chien"]


def test_a_follower_in_baston_has_a_card_and_no_fate():
    table = Table("baston", "followers")
    table.run("hero Ysane combat=3 dexterity=2 life=8\nadd Brutasse difficulty=0")
    assert "1 to 5" in table.refuses("follower Chien of Ysane combat=6 life=4")
    assert "1 to 10" in table.refuses("follower Chien of Ysane combat=2 life=11")
    assert "no monster" in table.refuses("follower Chien of Brutasse combat=2 life=4")
    table.run(
        "follower Chien of Ysane combat=5 life=2\nengage Chien\nfight\nattack Brutasse by Chien dice=2,2"
    )
    assert table["Brutasse"].life == 9 and "1 to 5" in table.refuses("set Chien combat+=1")
    table.run("set Chien damage=3\nattack Brutasse by Chien dice=2,2\nattack Brutasse by Chien dice=1,1")
    assert (table["Brutasse"].life, table["Chien"].life, table["Chien"].stat("fate")) == (6, 0, 0)


def test_a_follower_whose_leader_is_gone_still_fights():
    table = Table("baston", "followers")
    table.run("hero Ysane life=8\nfollower Chien of Ysane combat=2 life=2\nengage Chien\nremove Ysane\nfight")
    assert table.state["order"] == ["Chien"]


def test_a_follower_is_played_by_its_leaders_player_only():
    table = Table("dh2", "followers")
    table.run("hero Pip life=9\nhero Lou life=9\nfollower Chien of Pip life=5")
    assert "not yours" in table.refuses("engage Chien", player="Lou")
    table.run("engage Chien", player="Pip")
    assert "already" in table.refuses("engage Chien") and "no follower" in table.refuses("withdraw Pip")


def test_uncapped_healing_lifts_remedies_and_rest_but_not_heal():
    table = Table("dh2")
    table.run("hero Pip life=30\nadd Garde life=9\nfight dice=6\ngive Pip baume heal=7\nrest dice=6")
    assert table["Pip"].life == 30
    table.run("rule on uncapped-healing\nrest dice=6")
    assert names(table, "uncapped-healing")
    table.run("use Pip baume\nheal Pip 5\naward Pip 10\nrule off uncapped-healing\nrest dice=5")
    assert (table["Pip"].life, table["Pip"].max_life) == (44, 31)


@pytest.mark.parametrize(
    ("system", "rule", "meant_for"),
    [("dh2", "coup-de-maitre", "oeil-noir"), ("baston", "uncapped-healing", "dh2")],
)
def test_a_rule_of_another_system_is_refused(system, rule, meant_for):
    assert meant_for in Table(system).refuses(f"rule on {rule}")
