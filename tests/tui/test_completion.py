import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.core.model.seat import Seat, player_seat
from paravent.seats.views.completion import complete
from tests.tui.driver import ALF_AND_ORKS, make_table

TABLE = make_table(
    ALF_AND_ORKS
    + """give Alf épée courte
give Ork 1 sabre
add "Orc [/]" from=Ork
add Spectre from=Troll hidden
add Comte from=Ork alias=Inconnu
effect Alf béni
encounter save embuscade
move Ork 2 to cave
fight without Spectre,Comte""",
    rules=["poison-halving"],
)


def lines(line, seat=None):
    return [completion.line for completion in complete(TABLE.look(seat or Seat()), line)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ATT", ["attack "]),
        ("attack ork1", ["attack Ork 1 "]),
        ("attack orc", ['attack "Orc [/]" ']),
        ("attack Ork 1 w", ["attack Ork 1 with "]),
        ("attack Ork 1 with EPE", ["attack Ork 1 with épée courte "]),
        ("attack Ork 1 ra", ["attack Ork 1 range="]),
        ("attack Ork 1 dice=3 by el", ["attack Ork 1 dice=3 by Éloïse "]),
        ("give alf epee a", ["give alf épée à deux mains "]),
        ("drop ork1 ", ["drop ork1 sabre "]),
        ("damage alf,el", ["damage alf,Éloïse "]),
        ("damage ene", ["damage enemies "]),
        ("damage alf 3 armour=", ["damage alf 3 armour=yes ", "damage alf 3 armour=no "]),
        ("set alf cou", ["set alf courage="]),
        ("test alf dex", ["test alf dexterity "]),
        ("clear alf ", ["clear alf béni "]),
        (
            "effect alf x until=end:or",
            ['effect alf x until="end:Ork 1" ', 'effect alf x until="end:Orc [/]" '],
        ),
        ("add sq", ["add Squelette "]),
        ("add Chef from=og", ["add Chef from=Ogre "]),
        ("encounter e", ["encounter embuscade "]),
        ("move alf to c", ["move alf to cave "]),
        ("rule on poi", ["rule on poison-halving "]),
        ("rule on poison-halving l", ["rule on poison-halving life="]),
        ("nonsense a", []),
    ],
)
def test_what_comes_next(typed, expected):
    assert lines(typed) == expected


def test_a_player_is_offered_no_secret_and_no_command_of_the_gms():
    alf = player_seat(TABLE.campaign, "Alf")
    assert lines("attack ", alf) == [
        "attack Alf ",
        "attack Éloïse ",
        "attack Ork 1 ",
        'attack "Orc [/]" ',
        "attack Inconnu ",
    ]
    assert lines("use ork1 ", alf) == []
    assert lines("dam", alf) == lines("add ", alf) == []


@given(
    st.sampled_from(list(TABLE.rules.verbs)),
    st.lists(st.sampled_from(["alf", "by", '"', ",", "=", "x2", "é", "on", "1"]) | st.text(max_size=3)),
)
def test_any_line_is_completed_without_losing_its_command(verb, words):
    assert all(line.startswith(f"{verb} ") for line in lines(f"{verb} {' '.join(words)}"))
