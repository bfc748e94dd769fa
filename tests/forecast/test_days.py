"""Days of fights, against plain loops and against fights whose every blow is sure."""

import random
from statistics import mean, stdev

import pytest

from paravent.forecast.staging import Setup
from tests.forecast.fixtures import SURE, as_json, command, run, saved, table_of, tally_of
from tests.forecast.plain_loops import FIFTH, HEROES, OEIL_NOIR, fifth_fight, oeil_noir_fight

RATS = SURE + "add Rat x2 life=1 attack=99 damage=1 initiative=1\nencounter save Rats\n"


def plain_days(fight, steps, days=4_000):
    """For each step, the heroes' life after it in each day that got through it. A step of 0 is a night."""
    random.seed(1)
    after = [[] for _ in steps]
    for _ in range(days):
        life = None
        for index, foes in enumerate(steps):
            life = (
                fight(foes, life)[0]
                if foes
                else [
                    now and min(hero[0], now + random.randint(1, 6))
                    for now, hero in zip(life, HEROES, strict=True)
                ]
            )
            if not any(life):
                break
            after[index].append(life)
    return after


@pytest.mark.parametrize(
    ("system", "heroes", "foe", "fight", "steps", "runs"),
    [
        ("oeil-noir", OEIL_NOIR, "Ork", oeil_noir_fight, (4, 4), 600),
        ("oeil-noir", OEIL_NOIR, "Ork", oeil_noir_fight, (5, 0, 5), 600),
        ("5e", FIFTH, "Bandit", fifth_fight, (6, 6), 300),
    ],
)
def test_a_day_agrees_with_a_plain_loop(system, heroes, foe, fight, steps, runs):
    table = table_of("\n".join([*heroes, f"add {foe} x{steps[0]}", "encounter save Band"]), system=system)
    then = tuple("Band" if foes else "rest" for foes in steps[1:])
    tally, expected = (
        tally_of(table, runs, Setup("main", encounter="Band", then=then)),
        plain_days(fight, steps),
    )
    assert 0.2 < len(expected[-1]) / 4_000 < 0.9 and tally.wins["party"] == tally.passed[len(steps) - 1]
    for index, lives in enumerate(expected):
        passed = tally.share(tally.passed[index])
        assert passed.value == pytest.approx(len(lives) / 4_000, abs=1.7 * passed.margin)
        for name, values in (
            ("life", list(map(sum, lives))),
            ("standing", [sum(map(bool, life)) for life in lives]),
        ):
            margin = 3.5 * stdev(values) / tally.passed[index] ** 0.5
            assert tally.left[index, name] / tally.passed[index] == pytest.approx(mean(values), abs=margin)


def test_it_shows_where_the_party_breaks_and_what_is_left(tmp_path, capsys):
    path = saved(tmp_path, RATS + "give Alf Potion heal=1", "generic")
    found = as_json(capsys, "forecast", path, "--runs", 3, *["--then", "rats"] * 4)
    assert [(step["wins"], step["breaks"]) for step in found["day"]] == [(1, 0)] * 3 + [(0, 1), (0, 0)]
    assert [step["left"] and step["left"]["life"] for step in found["day"]] == [7, 4, 1, None, None]
    assert (found["wins"], found["day"][0]["left"]["remedies"]) == ({"party": 0, "enemies": 1}, 1)
    _, text, _ = command(capsys, "forecast", path, "--runs", 3, *["--then", "rats"] * 4)
    assert "It breaks most often at 4. Rats (100%)." in text and "Never used: Potion." in text


def test_a_rest_gives_life_back_and_the_report_says_so(tmp_path, capsys):
    found = as_json(
        capsys, "forecast", saved(tmp_path, RATS, "generic"), "--runs", 3, "--then", "repos", "--then", "Rats"
    )
    assert [step["left"]["life"] for step in found["day"]] == [7, 10, 7]
    assert "no rule for a rest" in found["verdict"]


def test_potions_are_drunk_between_fights_and_stay_spent():
    table = table_of(RATS + "give Alf Potion heal=5", system="generic")
    tally = tally_of(table, 1, Setup("main", tactic="all", then=("Rats",) * 3))
    assert [tally.left[step, "remedies"] for step in range(4)] == [1, 1, 0, 0]


@pytest.mark.parametrize(("rest", "slots", "dice"), [("rest", 0, 0), ("long rest", 1, 1)])
def test_the_fifth_edition_rests_by_its_own_rules(rest, slots, dice):
    script = 'hero Mage life=500 max_life=900 dex=30 slots=1 spells="Magic Missile"\nadd Rat life=6'
    tally = tally_of(table_of(script, system="5e"), 5, Setup("main", then=(rest,)))
    assert tally.left[0, "spell slots"] == 0
    assert (tally.left[1, "spell slots"], tally.left[1, "hit dice"]) == (5 * slots, 5 * dice)


def test_baston_mends_armour_and_dh2_risks_its_sleep():
    table = table_of(
        "hero Y life=50 combat=5 dexterity=2 armour=3\nadd B difficulty=1 damage=1 life=1", system="baston"
    )
    run(table, "set Y armour=0")
    tally = tally_of(table, 4, Setup("main", then=("rest",)))
    assert [tally.left[step, "uses of armour"] for step in (0, 1)] == [0, 12]
    table = table_of("hero H life=900 max_life=999\nadd B life=1", system="dh2")
    tally = tally_of(table, 600, Setup("main", then=("rest",)))
    assert (tally.left[1, "life"] - tally.left[0, "life"]) / 600 == pytest.approx(
        (5 + 6 - 3 - 4) / 6, abs=0.5
    )


@pytest.mark.parametrize(
    ("then", "why"),
    [(["Rts"], 'No encounter is called "Rts"'), (["rest"] * 30, "30 fights and rests at most")],
)
def test_bad_steps(tmp_path, capsys, then, why):
    options = [word for name in then for word in ("--then", name)]
    code, output, errors = command(capsys, "forecast", saved(tmp_path, RATS, "generic"), *options)
    assert (code, output) == (1, "") and why in errors
