"""Items and monsters that share a name are told apart."""

from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.core.text.spelling import always_quote
from paravent.seats.page.buttons import Buttons
from paravent.seats.seat_view import SeatView
from paravent.seats.views.completion import complete
from tests.core.playing import Evening

SWORDS = "hero Ana life=30; hero Bo life=30; give Ana Longsword; loot Longsword magic=1; take Ana Longsword"


def swords(script=""):
    return Evening(f"{SWORDS}; {script}", system="5e")


def magic(evening, name):
    return [(item.get("label", item["name"]), item.get("magic", 0)) for item in evening[name]["items"]]


@pytest.mark.parametrize("typed", ["Longsword #2", "long#2", '"longsword #2"', "Longsword"])
def test_the_second_sword_is_wielded_and_keeps_its_number(typed):
    assert magic(swords(f"wield Ana {typed}"), "Ana") == [("Longsword #2", 1), ("Longsword #1", 0)]


def test_a_sword_that_is_handed_over_needs_no_number_any_more():
    evening = swords("hand Longsword #2 to Bo")
    assert (magic(evening, "Ana"), magic(evening, "Bo")) == ([("Longsword", 0)], [("Longsword", 1)])


@pytest.mark.parametrize(
    "line", ["hand Longsword to Bo", "drop Ana long", "sell Ana long", "item Ana long magic=2"]
)
def test_a_name_that_fits_two_different_items_is_refused_with_both(line):
    error = swords().refuse(line)
    assert "Longsword #1 (" in error and "Longsword #2 (" in error and "Magic 1" in error


@pytest.mark.parametrize(("typed", "total"), [("long", 12), ("Longsword", 12), ("long#2", 13)])
def test_an_attack_takes_the_sword_in_hand_or_the_one_that_is_numbered(typed, total):
    evening = swords("add Ogre; fight dice=20,1,1")
    assert f"= {total} ≥ AC 11" in evening.run(f"attack Ogre with {typed} dice=10,1")


def test_a_number_that_is_used_up_reaches_no_other_potion():
    evening = Evening(
        "hero Ana life=1 max_life=99; give Ana tonic heal=1; give Ana tonic heal=10; give Ana tonic heal=50"
    )
    assert "several" in evening.refuse("act tonic")
    evening.run("use Ana tonic #2")
    evening.refuse("use Ana tonic #2")
    evening.run("act tonic #1")
    evening.refuse("use Ana tonic #1")
    assert (evening["Ana"]["life"], [item["heal"] for item in evening["Ana"]["items"]]) == (12, [50])


def test_the_gm_tells_twins_apart_by_a_letter():
    evening = Evening("hero Ana life=9; give Ana tonic notes=poison; give Ana tonic")
    assert "tonic #1a, tonic #1b (GM's notes poison). Add the number, as in: tonic #1b" in evening.refuse(
        "drop Ana tonic"
    )
    evening.run("drop Ana tonic #1b")
    assert (evening["Ana"]["items"], evening.state["loot"][0]["notes"]) == (
        [{"name": "tonic", "count": 1}],
        "poison",
    )


def test_like_items_and_broken_ones_need_no_number():
    evening = Evening(
        "hero Ana life=9; give Ana axe damage=2 broken=yes; give Ana axe damage=2; give Ana axe damage=2"
    )
    evening.run("drop Ana axe; drop Ana axe")
    assert evening["Ana"]["items"] == [{"name": "axe", "count": 1, "damage": 2, "broken": True}]


def test_a_hidden_namesake_gives_no_number_to_what_is_in_sight():
    evening = Evening("hero Ana life=9; loot key text=gold hidden; loot key text=iron")
    assert "#" not in evening.run("show", evening.seat("Ana")) + evening.seen_by(evening.seat("Ana"))
    evening.run("loot reveal key #2; take Ana key #2", Seat())
    assert [item["text"] for item in evening["Ana"]["items"]] == ["gold"]


def test_each_button_of_the_page_acts_on_its_own_item():
    evening = swords()
    view = SeatView(evening.table, evening.seat("Ana"), "en")
    ana = view.tx.creatures[1]
    [drop] = [button for button in Buttons(view).for_item(ana, ana.items[1]) if button.label == "Drop"]
    evening.run(drop.line, view.seat)
    assert [item["magic"] for item in evening.state["loot"]] == [1]


def test_completion_offers_each_item_and_an_exact_name_first():
    assert [one.label for one in complete(swords().table.look(Seat()), "wield Ana lo")] == [
        "Longsword #1",
        "Longsword #2",
    ]
    table = Evening("hero Alf life=9", system="oeil-noir").table
    assert [one.label for one in complete(table.look(Seat()), "buy Alf epee")][:2] == ["épée", "épée courte"]


@pytest.mark.parametrize("seed", range(6))
def test_a_label_always_names_one_kind_of_item_and_nothing_is_lost(seed):
    rng, evening, made = Random(seed), Evening("hero Ana life=9; hero Bo life=9"), []
    for _ in range(60):
        who, other = rng.sample(["Ana", "Bo"], 2)
        verb, source = rng.choice([("drop", who), ("wield", who), ("hand", who), ("take", ""), ("give", "")])
        held = evening[source]["items"] if source else evening.state["loot"]
        if verb == "give" or not held:
            made.append(rng.randint(1, 3))
            evening.run(f"give {who} axe damage={made[-1]}")
            continue
        item = rng.choice(held)
        word = always_quote(item.get("label", "axe"))
        places = {"drop": lambda: evening.state["loot"], "hand": lambda other=other: evening[other]["items"]}
        arrived = places.get(verb, lambda who=who: evening[who]["items"])
        before = sum(one["count"] for one in arrived() if one["damage"] == item["damage"])
        evening.run(f"hand {word} to {other} by {who}" if verb == "hand" else f"{verb} {who} {word}")
        if verb == "wield":
            assert arrived()[0] == item
        else:
            assert sum(one["count"] for one in arrived() if one["damage"] == item["damage"]) == before + 1
    everything = [*evening["Ana"]["items"], *evening["Bo"]["items"], *evening.state["loot"]]
    assert sorted(one["damage"] for one in everything for _ in range(one["count"])) == sorted(made)


def rooms(script):
    return Evening(f"hero Ana life=9; scene crypt; add Ghoul x3 life=9 alias=Shape; scene main; {script}")


def test_copies_and_aliases_are_numbered_in_their_scene():
    evening = rooms("add Ghoul life=9 alias=Shape; damage Ghoul 1; add Ghoul life=9; damage Ghoul 1 2")
    assert evening.names == ["Ana", "Ghoul", "Ghoul 2"]
    assert (evening["Ghoul"]["alias"], evening["Ghoul"]["life"]) == ("Shape", 6)


def test_a_monster_that_enters_where_its_name_is_taken_is_renumbered():
    evening = rooms("add Ghoul x2 life=5 alias=Shape; move Ghoul 2 to crypt; scene crypt")
    assert evening.names == ["Ghoul 1", "Ghoul 2", "Ghoul 3", "Ghoul 4"]
    assert (evening["Ghoul 4"]["life"], evening["Ghoul 4"]["alias"]) == (5, "Shape 4")


def test_lurkers_take_letters_and_close_gaps_in_their_own_scene():
    evening = rooms("add Ghoul x2 life=5; lurk Ghoul 1; scene crypt; lurk Ghoul 3; move Ghoul A to main")
    assert evening.names == ["Ghoul 1", "Ghoul 2"]
    evening.run("scene main; reveal Ghoul B")
    assert sorted(evening.names) == ["Ana", "Ghoul", "Ghoul 2", "Ghoul A"]


def test_a_heros_name_stays_unique_and_wins_over_a_longer_one():
    evening = rooms("scene crypt; add Ana life=1; add Anaconda life=1; remove Ana 2")
    assert "another scene" in evening.refuse("damage Ana 1")
    evening.run("scene main")
    assert "taken" in evening.refuse("hero Anaconda life=9")
    assert "taken" in evening.refuse("rename Ana to Ghoul 1")


def test_a_name_of_two_other_scenes_is_refused_with_both():
    evening = rooms("scene vault; add Ghoul x2 life=1; scene main")
    assert "crypt, vault" in evening.refuse("move Ghoul 2 to main")
