"""`paravent balance`, against plain loops."""

import random
from functools import cache

import pytest

from tests.forecast.fixtures import SURE, as_json, command, saved
from tests.forecast.plain_loops import FIFTH, OEIL_NOIR, fifth_fight, oeil_noir_fight


@cache
def plain_wins(fight):
    random.seed(1)
    return {n: sum(any(fight(n)[0]) for _ in range(2_000)) / 2_000 for n in range(4, 10)}


@pytest.mark.parametrize(
    ("system", "heroes", "foe", "fight", "target"),
    [
        ("oeil-noir", OEIL_NOIR, "Ork", oeil_noir_fight, 85),
        ("oeil-noir", OEIL_NOIR, "Ork", oeil_noir_fight, 50),
        ("5e", FIFTH, "Bandit", fifth_fight, 70),
    ],
)
def test_it_agrees_with_a_plain_loop(tmp_path, capsys, system, heroes, foe, fight, target):
    wins = plain_wins(fight)
    path = saved(tmp_path, "\n".join(heroes), system)
    found = as_json(capsys, "balance", path, foe.lower(), "--win", target, "--runs", 300)
    assert found["count"] == max(n for n, share in wins.items() if share >= target / 100)
    assert found["runs"] == 300 and {found["count"], found["count"] + 1} <= {
        p["count"] for p in found["curve"]
    }
    for point in found["curve"]:
        assert abs(point["wins"] - wins.get(point["count"], point["wins"])) <= 1.7 * point["margin"]


def test_it_stops_early_with_one_answer_on_any_number_of_cores(tmp_path, capsys):
    path = saved(tmp_path, SURE, "generic")
    one, two = (as_json(capsys, "balance", path, "Rat", "--jobs", jobs) for jobs in (1, 2))
    assert one == two and (one["count"], one["wins"]) == (4, 1) and one["runs"] < 500
    code, text, _ = command(capsys, "balance", path, "Rat", "--win", "80,5 %", "--lang", "fr")
    assert code == 0 and "Rat ×4" in text and "le groupe gagne" in text


def test_a_party_that_never_loses(tmp_path, capsys):
    path = saved(tmp_path, SURE + "set Alf defence=999", "generic")
    found = as_json(capsys, "balance", path, "Rat", "--runs", 1)
    assert found["count"] == 100 and "No more than 100" in found["verdict"]


@pytest.mark.parametrize(
    ("script", "words", "why"),
    [
        (SURE, ["Dragon"], 'The bestiary has no "Dragon"'),
        *((SURE, ["Rat", "--win", win], "from 1 to 99") for win in ("0", "100", "0.8", "-3", "nan", "most")),
        (SURE, ["Rat", "--runs", "0"], "runs, not 0"),
        (
            SURE + "bestiary Giant life=99 attack=99 damage=99",
            ["Giant"],
            "even one Giant, the party wins only 0%",
        ),
        ("bestiary Rat life=1", ["Rat"], "No hero is here"),
    ],
)
def test_bad_input(tmp_path, capsys, script, words, why):
    code, output, errors = command(capsys, "balance", saved(tmp_path, script, "generic"), *words)
    assert (code, output) == (1, "") and why in errors
