"""Results that the books decide, and that are easy to get wrong."""

import pytest

from paravent.core.model.seat import Seat
from paravent.seats.page.buttons import Buttons
from paravent.seats.seat_view import SeatView
from tests.core.playing import Evening


def fifth(script):
    return Evening(script, system="5e")


@pytest.mark.parametrize(
    ("sheet", "gear", "ac"),
    [
        ("dex=14", "ring ac=1", 11),
        ("dex=14", "Leather Armor; give Wiz ring ac=1; give Wiz cloak ac=2", 16),
        ("ac=16", "ring ac=1", 17),
        ("ac=16", "ring ac=-2", 14),
        ("dex=14", "Shield ac=3", 13),
        ("dex=14", "ring ac=1 broken=yes", 10),
    ],
)
def test_an_ac_under_10_adds_to_a_heros(sheet, gear, ac):
    assert fifth(f"hero Wiz life=9 {sheet}; give Wiz {gear}")["Wiz"]["stats"]["ac"] == ac


@pytest.mark.parametrize(
    ("changes", "rested"),
    [
        ("slots=4,3,3", "4,3,3"),
        ("slots=0,0,0,1", "4,3,2,1"),
        ("slots=1", "4,3,2"),
        ("slots=9 max_slots=2", "2"),
    ],
)
def test_slots_set_above_the_maximum_raise_it(changes, rested):
    evening = fifth(f"hero Ilya life=9 slots=4,3,2; set Ilya {changes}; rest long")
    assert evening["Ilya"]["stats"]["slots"] == rested


@pytest.mark.parametrize(("system", "life"), [("5e", 0), ("oeil-noir", 0), ("dh2", 0), ("generic", 5)])
def test_healing_a_side_passes_over_the_dead(system, life):
    evening = Evening("hero Ana life=10; hero Bo life=10; damage Ana 40; damage Bo 9; heal party 5", system)
    assert (evening["Ana"]["life"], evening["Bo"]["life"]) == (life, 6)
    assert ("back from the dead" in evening.run("heal party,Ana 1")) == (life == 0)
    assert evening["Ana"]["life"] == life + 1


def test_healing_a_side_raises_the_dying_and_refuses_if_all_are_dead():
    evening = fifth("hero Ana life=10; damage Ana 10; heal party 5")
    assert evening["Ana"]["life"] == 5
    evening.run("damage Ana 99")
    assert "name it: Ana" in evening.refuse("heal party 5")


@pytest.mark.parametrize(
    ("between", "is_back"),
    [
        ("rest long", True),
        ("move Ana to camp; scene camp; rest long; move Ana to main; scene main", True),
        ("rest short choose=0", False),
        ("fight; move Ana to camp; scene camp; rest long; move Ana to main; scene main", False),
    ],
)
def test_a_long_rest_gives_a_monster_its_uses_and_not_its_life(between, is_back):
    evening = fifth(
        f"hero Ana life=200; add Mage; damage Mage 1; cast Cone of Cold on Ana by Mage; {between}"
    )
    assert evening.send("cast Cone of Cold on Ana by Mage")["ok"] == is_back
    assert evening["Mage"]["life"] == evening["Mage"]["max_life"] - 1


@pytest.mark.parametrize("monster", ["Skeleton", "Scout", "Bandit"])
def test_the_attack_key_takes_no_range_from_a_monsters_gear(monster):
    evening = fifth(f"hero Ana life=30; add {monster}; fight dice=1,20")
    assert evening.state["turn"] == monster
    assert SeatView(evening.table, Seat(), "en").shot_options() == {}


def test_a_bow_is_shot_by_the_attack_key_and_on_the_page():
    evening = Evening(
        "hero Alf courage=12 life=30; give Alf arc; give Alf dague; add Ork; fight", "oeil-noir"
    )
    view = SeatView(evening.table, evening.seat("Alf"), "en")
    assert view.shot_options() == {"range": 30}
    ranges = {
        b.label: [blank.value for blank in b.blanks if blank.prefix == "range="]
        for b in Buttons(view).actions()
    }
    assert ranges == {"arc": ["30"], "dague": [""]}


@pytest.mark.parametrize(("effect", "life"), [("", 27), ("effect Ork furieux damage=+1", 26)])
def test_a_monster_whose_last_weapon_broke_fights_bare_handed(effect, life):
    script = "hero Alf courage=12 life=30; give Alf épée; add Ork; give Ork gourdin; fight"
    script += "; attack Ork dice=5,2,1,1,6,6"
    evening = Evening(f"{script}; {effect}; next; attack Alf dice=5,20,3", "oeil-noir", ["weapon-breakage"])
    assert evening["Alf"]["life"] == life


def test_a_follower_stays_out_with_its_leader():
    script = "hero Alf courage=12 life=9; hero Bo courage=11 life=9"
    script += "; follower Page of Alf life=9; engage Page; add Ork"
    assert Evening(f"{script}; fight without Alf", "oeil-noir", ["followers"]).state["order"] == ["Bo", "Ork"]


@pytest.mark.parametrize(
    ("line", "passes"),
    [
        ("test Alf courage -4", True),
        ("test courage −4", True),
        ("test Alf courage-4", True),
        ("épreuve Alf courage - 4", True),
        ("test Alf courage -3", False),
        ("test Alf courage +4", False),
    ],
)
def test_a_signed_number_is_a_tests_modifier(line, passes):
    assert Evening("hero Alf courage=12 life=9", "oeil-noir").send(f"{line} dice=16")["result"] is passes
