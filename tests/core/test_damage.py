"""The one way of all damage, being down, and effects that roll or work at each turn."""

import pytest

from paravent import DamagePart, LifeState
from tests.core.playing import TRIO, Evening, with_hooks


@pytest.mark.parametrize(
    ("script", "seen"),
    [
        ("damage Bat 12 type=Fire", (12, "fire", "", None, 9, 3)),
        ("give Ana pike damage=4 type=piercing; attack Bat dice=19", (4, "piercing", "pike", "Ana", 4, 0)),
        ("effect Bat acid hurt=2 type=acid source=Ana; next", (2, "acid", "acid", "Ana", 2, 0)),
    ],
)
def test_all_damage_comes_with_its_type_its_source_and_its_excess(script, seen):
    found = []

    def after_damage(damage):
        [part] = damage.parts
        attacker = damage.attacker and damage.attacker.name
        found.append((part.amount, part.type, part.source, attacker, damage.loss, damage.excess))

    with_hooks(f"{TRIO}; fight; {script}", after_damage=after_damage)
    assert found[-1] == seen


def test_a_pool_takes_the_gms_damage_too():
    evening = with_hooks(f"{TRIO}; damage Ana 3", life_loss=lambda value: max(0, value - 2))
    assert evening["Ana"]["life"] == 19


def test_a_rule_that_doubles_a_blow_doubles_each_part():
    found = []

    def damage_rolled(attack):
        attack.parts = [DamagePart(1, "fire"), DamagePart(3, "cold")]
        return 8

    with_hooks(
        f"{TRIO}; fight; attack Bat dice=19",
        damage_rolled=damage_rolled,
        before_damage=lambda damage: found.extend((part.amount, part.type) for part in damage.parts),
    )
    assert found == [(2, "fire"), (6, "cold")]


def dying(creature):
    if not creature.life and creature.is_hero:
        return LifeState("dying", takes_turns=True, can_be_attacked=True)
    return None


def test_the_dying_keep_their_turn_and_can_be_attacked_but_cannot_attack():
    evening = with_hooks(
        f"{TRIO}; hero Eve life=5 initiative=1; fight; next; damage Ana 20", life_state=dying
    )
    assert "dying" in evening.run("attack Ana dice=19")
    assert "Ana's turn." in evening.run("next; next; next")
    assert (evening.moment, evening["Ana"]["down"]) == ((2, "Bat"), True)
    assert "Ana is dying" in evening.refuse("attack Bat by Ana")


@pytest.mark.parametrize(("system", "word"), [("oeil-noir", "dead"), ("dh2", "dead"), ("generic", "down")])
def test_each_game_has_its_word_for_no_life(system, word):
    assert f"0/5, {word}" in Evening(system=system).run("hero Ana life=5; damage Ana 5")


@pytest.mark.parametrize(("key", "life"), [("hurt", 1), ("heal", 9)])
def test_an_effect_of_two_rounds_works_twice(key, life):
    evening = Evening(f"{TRIO}; damage Bat 4; fight; effect Bat hex {key}=2 rounds=2" + "; next" * 12)
    assert evening["Bat"]["life"] == life


def test_one_whom_an_effect_drops_loses_its_turn():
    assert Evening(f"{TRIO}; fight; effect Bat fire hurt=9; next").moment == (1, "Cur")


def test_an_effects_dice_are_rolled_once_for_each_roll_and_never_for_a_look():
    evening = Evening(f"{TRIO}; set Ana attack=0; set Bat defence=12; fight; effect Ana blessed attack=+1d4")
    assert evening.send("show Ana")["dice"] == []
    reply = evening.send("attack Bat")
    assert reply["log"][0].count("blessed") == 1
    assert evening["Ana"]["stats"]["attack"] == 0


def test_a_hidden_source_stays_hidden():
    evening = Evening(f"{TRIO}; effect Ana hex source=Cur")
    assert "Cur" in evening.run("show Ana")
    evening.run("hide Cur")
    assert "Cur" not in evening.run("show Ana", evening.seat("Ana")) + evening.seen_by(evening.seat("Ana"))
