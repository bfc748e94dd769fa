from pathlib import Path

import pytest

from paravent.core.commands import COMMANDS
from paravent.core.text.spelling import always_quote
from tests.core.playing import TRIO, Evening

NAMES = [
    "Éloïse",
    "Chef d'escouade",
    "Orc [/]",
    "Bob, the Tall",
    'Jo "Fang"',
    "a=b",
    "by",
    "Key to Hell",
    "x3",
    "7",
]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_works_in_quotes(name):
    who = always_quote(name)
    evening = Evening(f"{TRIO}; add {who} life=9; fight; damage {who},Bat 2; attack {who} by Ana dice=20,1")
    evening.run(f"give {who} rope; move {who} to cave; move {who} to main")
    assert (evening[name]["life"], evening[name]["items"]) == (6, [{"name": "rope", "count": 1}])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("eloise", "Éloïse"), ("gob2", "Goblin 2"), ("gob 1", "Goblin 1"), ("orc1", "Orc"), ("ORC", "Orc")],
)
def test_a_name_is_found(typed, meant):
    evening = Evening("hero Éloïse life=9; add Goblin x12 life=9; add Orc life=9; add Orchid life=9")
    evening.run(f"damage {typed} 1")
    assert [name for name in evening.names if evening[name]["life"] == 8] == [meant]


def test_numbers_go_on_from_the_highest():
    evening = Evening("add Rat life=1; add Rat x2 life=1; remove rat2; add Rat life=1")
    assert evening.names == ["Rat", "Rat 3", "Rat 4"]
    evening.run("encounter save nest; encounter nest")
    assert evening.names[3:] == ["Rat 5", "Rat 6", "Rat 7"]


def test_an_encounter_comes_fresh_with_its_own_names():
    evening = Evening("add Rat x2 life=5; rename rat2 to Rat; damage enemies 2; encounter save nest")
    evening.run("remove enemies; encounter nest")
    assert {name: evening[name]["life"] for name in evening.names} == {"Rat 1": 5, "Rat": 5}


@pytest.mark.parametrize(
    ("line", "total"),
    [("4d6kh3+1 dice=1,5,2,6", 14), ("2W6-d4 dice=1,1,4", -2), ("1D + 3 dice=2", 5), ("2d20kl1 dice=9,4", 4)],
)
def test_dice(line, total):
    assert Evening().send(f"roll {line}")["result"] == total


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("damage Bta 1", "Choose from: Ana, Bat, Cur"),
        ("give Anna long rope", "Did you mean Ana?"),
        ("damage Ana -5", "0 or more"),
        ("set Ana life=21", "max_life=21"),
        ("hero Eve life=5 max_life=4", "max_life=5"),
        ("hero ANA life=1", "taken"),
        ("roll 100000000d20", "Too many dice"),
        ("roll 1d0", "1 to 1000 sides"),
        ("roll d6 dice=7", "no face 7"),
        ("roll d6 dice=1,2", "left over"),
        ("undo dice=1", "left over"),
        ("add Rat x1000000 life=1", "1 to 500"),
        (f"add {'R' * 80} x2 life=1", "With its number"),
        ("hero \u200b life=1", "Usage"),
        ("effect Ana hex until=end:Bat 2", "double quotes"),
        ("set Bat hidden=yes", "no stat"),
        ("give Bat rope name=cord", "no stat"),
        (f"bestiary Rat life=1 alias={'a' * 81}", "too long"),
        ('bestiary Rat life=1 side=""', "empty"),
        ("set Ana attack=999999999 defence+=1000000000", "too large"),
        ("attack a " + "by with " * 45 + "mod=1 y z", "No creature"),
        ('damage "Ana 1', "left open"),
    ],
)
def test_a_refusal_says_what_would_work(line, advice):
    assert advice in Evening(TRIO).refuse(line)


def test_lists_stop_at_what_a_file_can_hold(monkeypatch):
    monkeypatch.setattr("paravent.core.limits.ENTRIES", 1)
    evening = Evening(f"{TRIO}; bestiary Rat life=1; give Ana rope; drop Ana rope; give Ana cord")
    assert "at most" in evening.refuse("drop Ana cord")
    assert "no room" in evening.refuse("bestiary Elk life=1")


def test_undo_tells_a_number_from_a_flag():
    evening = Evening(f"{TRIO}; give Ana lamp lit=1; item Ana lamp lit=yes; undo")
    assert evening["Ana"]["items"][0]["lit"] is not True


def test_looking_is_no_step_and_a_new_step_ends_redo():
    evening = Evening(f"{TRIO}; damage Ana 1; damage Ana 2; show; help; why; undo; show; undo; redo")
    assert evening["Ana"]["life"] == 19
    evening.run("note later")
    assert "nothing to redo" in evening.refuse("redo")


def test_why_gives_each_reason_once_in_plain_words():
    script = (
        "hero Ana life=20 courage=30 at=12 damage=2d6; add Ork; poison Ana; fight; attack Ork dice=3,20,4,4"
    )
    lines = Evening(script, "oeil-noir", ["poison-halving"]).run("why").splitlines()
    assert "poison-halving, damage rolled: 8 → 4." in lines
    assert any(line.endswith("2d6 = 4, 4 (real dice).") for line in lines)
    assert len(set(lines)) == len(lines)
    assert not any("_" in line for line in lines)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_the_reference_has_every_command(command):
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    assert f"`{command.usage}`" in page.replace("\\|", "|")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("attack Ork advantage", 'I can\'t place "advantage"'),
        ("attack Ork 7", 'No creature is called "Ork 7"'),
        ("add Rat life=3", "add courage=N"),
        ("bestiary Imp life=9 max_life=3", "max_life=9"),
        ("hero Hal courage=9 life=0", "life can't go below 1"),
    ],
)
def test_a_refusal_in_mid_fight_names_the_real_cause(line, said):
    assert Evening("hero Ana courage=12; add Ork; fight", "oeil-noir").refuse(line).count(said) == 1


def test_a_choice_of_stats_takes_their_french_names():
    evening = Evening("hero Ana force=10 xp=100; levelup Ana force attaque", "oeil-noir")
    assert evening["Ana"]["stats"]["at"] == 11


def test_saving_over_an_encounter_says_so():
    evening = Evening(TRIO)
    assert ["replaces" in evening.run("encounter save Den") for _ in range(2)] == [False, True]
