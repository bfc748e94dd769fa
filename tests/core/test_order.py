import pytest

from tests.core.playing import TRIO, Evening, with_hooks


@pytest.mark.parametrize(
    ("script", "moment", "order"),
    [
        ("next; remove Ana", (1, "Bat"), "Bat Cur"),
        ("next; next; remove Cur", (2, "Ana"), "Ana Bat"),
        ("next; remove enemies", (2, "Ana"), "Ana"),
        ("flee", (1, "Bat"), "Bat Cur"),
        ("damage Bat 9; next", (1, "Cur"), "Ana Bat Cur"),
        ("next; add Elk life=5 initiative=40", (1, "Bat"), "Elk Ana Bat Cur"),
        ("add Elk life=5 initiative=20; next; next", (1, "Elk"), "Ana Bat Elk Cur"),
        ("delay after Bat", (1, "Bat"), "Bat Ana Cur"),
        ("delay after Bat; next; next; next", (2, "Bat"), "Bat Ana Cur"),
        ("next; next; order Cur before Ana", (1, "Cur"), "Cur Ana Bat"),
        ("next; order Ana after Cur; next; next", (2, "Bat"), "Bat Cur Ana"),
        ("move Ana to cave", (1, "Bat"), "Bat Cur"),
        ("remove party,enemies; add Elk life=5 initiative=1", (1, "Elk"), "Elk"),
        ("follower Dog of Ana life=3; engage Dog; delay after Bat", (1, "Bat"), "Bat Ana Dog Cur"),
    ],
)
def test_the_turn_and_the_order(script, moment, order):
    evening = Evening(f"{TRIO}; fight; {script}", rules=["followers"])
    assert (evening.moment, evening.state["order"]) == (moment, order.split())


@pytest.mark.parametrize(
    ("script", "ends_at"),
    [
        ("fight; next; effect Cur hex rounds=1", (2, "Bat")),
        ("fight; next; effect Cur hex rounds=2", (3, "Bat")),
        ("fight; next; effect Ana hex rounds=1; add Elk life=5 initiative=40; remove Bat", (2, "Cur")),
        ("effect Ana hex rounds=1; fight", (2, "Ana")),
        ("fight; effect Ana hex until=start:Ana", (2, "Ana")),
        ("fight; effect Ana hex until=end:Ana", (2, "Bat")),
        ("fight; effect Ana hex until=end:Bat", (1, "Cur")),
        ("fight; effect Ana hex until=start:Bat; damage Bat 9", (1, "Cur")),
        ("fight; effect Ana hex until=start:Cur; flee Cur", (2, "Ana")),
        ("fight; effect Ana hex until=end:Bat; next; delay after Cur", (2, "Ana")),
        ("fight; next; effect Ana hex rounds=1; delay after Cur", (2, "Cur")),
        ("fight; next; effect Ana hex rounds=1; next; order Cur before Ana", (2, "Bat")),
        ("fight; effect Bat hex until=start:Ana; next; order Ana after Cur", (2, "Ana")),
        ("fight; effect Ana hex until=start:Cur; move Cur to cave", (2, "Ana")),
        ("fight; effect Bat hex rounds=1; move Bat,Cur to cave; scene cave; fight", (2, "Bat")),
    ],
)
def test_an_effect_ends_at_its_point_of_the_order(script, ends_at):
    evening = Evening(f"{TRIO}; {script}")
    [bearer] = [name for name in evening.names if evening.effects(name)]
    while evening.effects(bearer) and evening.moment[0] < 5:
        evening.run("next")
    assert evening.moment == ends_at
    evening.run("undo")
    assert evening.effects(bearer) == ["hex"]


def test_an_effect_replaces_its_namesake_and_only_timed_ones_end_with_the_fight():
    evening = Evening(
        f"{TRIO}; fight; effect Ana guard defence=+2 rounds=9; effect Ana GUARD defence=+3 rounds=9"
    )
    assert evening["Ana"]["stats"]["defence"] == 13
    evening.run("effect Ana curse; end")
    assert evening.effects("Ana") == ["curse"]
    evening.run("clear Ana cur")
    assert evening.effects("Ana") == []


@pytest.mark.parametrize(
    "script", ["next; order Ana after Cur; next; next", "attack Bat dice=1; delay after Cur; next; next"]
)
def test_a_turn_ends_once_in_a_round(script):
    ended = []
    with_hooks(f"{TRIO}; fight; {script}", turn_ended=lambda creature: ended.append(creature.name))
    assert ended == ["Ana", "Bat", "Cur"]


def test_one_action_a_turn_unless_the_gm_overrides():
    evening = Evening(f"{TRIO}; fight; attack Bat dice=1")
    assert "already acted" in evening.refuse("attack Bat")
    evening.run("attack Bat by Ana dice=1; attack Ana by Bat dice=1; next; attack Ana dice=1; damage Cur 9")
    assert "is down" in evening.refuse("attack Cur by Ana")


def test_auto_strikes_the_weakest_foe():
    evening = Evening(f"{TRIO}; damage Cur 1; fight; auto dice=20,3")
    assert (evening["Cur"]["life"], evening.moment) == (5, (1, "Bat"))


def test_each_scene_keeps_its_own_fight():
    evening = Evening(f"{TRIO}; move Cur to cave; fight; next; next; scene CAVE")
    assert (evening.names, evening.moment) == (["Cur"], (0, None))
    assert "another scene" in evening.refuse("damage Ana 1")
    evening.run("fight; scene main")
    assert evening.moment == (2, "Ana")


def test_a_bystander_a_fireball_and_loot():
    evening = Evening(f"{TRIO}; add Monk side=abbey life=4 initiative=50; give Bat key; fight without Monk")
    assert "Only one side is left standing: party." in evening.run("damage enemies 2d6 dice=4,5")
    evening.run("undo; join Monk")
    assert (evening["Bat"]["life"], evening.state["order"][0], evening.moment) == (9, "Monk", (1, "Ana"))
    evening.run("damage Bat 9; end; take Ana key")
    assert (evening.names, evening["Ana"]["items"]) == (["Ana", "Cur", "Monk"], [{"name": "key", "count": 1}])


def test_the_rule_that_keeps_someone_out_is_named_where_the_fight_begins():
    evening = Evening("hero Ana life=9; follower Dog of Ana life=3", rules=["followers"])
    credited = [line for line in evening.run("fight").splitlines() if "[followers]" in line]
    assert credited == ["The fight begins: Ana. [followers]"]


def test_the_remainder_of_experience_joins_the_next_share():
    evening = Evening(f"{TRIO}; hero Eve life=5; fight; flee Eve; end xp=5; fight; end xp=3")
    assert [evening[name]["stats"]["xp"] for name in ("Ana", "Eve")] == [4, 4]


def test_each_blow_of_a_command_shows_what_a_house_rule_made_of_it():
    evening = with_hooks(
        f"{TRIO}; set Ana damage=2; fight",
        damage_rolled=lambda value: value * 2,
        after_attack=lambda game, attack: game.strike(attack.attacker, attack.target) and None,
    )
    assert evening.run("attack Bat dice=20").count("Damage 2 → 4.") == 2


def test_a_leader_who_flees_and_comes_back_goes_before_its_companion_and_plays_once():
    evening = Evening(
        f"{TRIO}; follower Pup of Ana life=3; engage Pup; fight; flee; join Ana", rules=["followers"]
    )
    assert (evening.state["order"], evening.state["turn"]) == (["Ana", "Pup", "Bat", "Cur"], "Pup")
    evening.run("next; flee; set Bat initiative=1; join Bat; next")
    assert (evening.state["round"], evening.state["turn"]) == (2, "Ana")


def test_delaying_after_acting_says_that_it_waits_for_the_next_round():
    assert "from the next round" in Evening(f"{TRIO}; fight; attack Bat dice=1").run("delay after Bat")
