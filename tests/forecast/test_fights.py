"""What a forecast plays, and what it counts."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from paravent.core.api.game import new_transaction
from paravent.core.combat import turns
from paravent.core.commands import fight as fight_commands
from paravent.core.dice.sources import RandomSource
from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.model.state import Encounter, Template
from paravent.core.text.errors import Refusal
from paravent.forecast import report
from paravent.forecast.fights import play_fights
from paravent.forecast.staging import Setup, kinds
from paravent.forecast.tally import Tally
from paravent.loading import PluginRegistry
from paravent.storage import read_campaign
from tests.forecast.fixtures import DUEL, ENDLESS, run, staged, stranger, table_of, tally_of
from tests.rules.tables import ROOT

# Nobody misses in these, so every fight is the same.
SURE = """
hero A life={life} attack=99 damage=1 initiative=9
add B x{count} life=2 attack=99 damage=1 initiative=1
"""


def sure(script="", life=10, count=1, **options):
    return table_of(SURE.format(life=life, count=count) + script, system="generic", **options)


def outcome(table, **setup):
    tally = tally_of(table, 1, Setup("main", **setup))
    return (*tally.wins, *tally.rounds)


def is_near(estimate, exact):
    return abs(estimate.value - exact) < 1.5 * estimate.margin


def test_a_duel_of_one_blow():
    tally = tally_of(table_of(DUEL), 4_000)
    ends = 1 - Fraction(7, 10) * Fraction(3, 4)
    assert is_near(tally.share(tally.wins["party"]), Fraction(3, 10) / ends)
    assert is_near(tally.mean_rounds(), 1 / ends)
    for rounds in (1, 2, 3):
        assert is_near(tally.share(tally.rounds[rounds]), ends * (1 - ends) ** (rounds - 1))
    assert (tally.down[1], tally.down[2]) == (tally.wins["rivals"], tally.wins["party"])


def test_a_duel_with_wounds_and_armour():
    """A Markov chain on the two lives. Alf's blows land 3 times in 10 for 1d6-1, Bert's 1 in 4 for 1d6."""
    table = table_of(
        DUEL + "set Alf life=7 max_life=7 damage=1d6\nset Bert life=6 max_life=6 damage=1d6 pr=1"
    )
    alf = {0: Fraction(3, 4)} | dict.fromkeys(range(1, 6), Fraction(1, 20))
    bert = {0: Fraction(3, 4)} | dict.fromkeys(range(1, 7), Fraction(1, 24))

    @cache
    def wins(a, b):
        rounds = [(x, y) for x in alf for y in bert if x or y]
        total = sum(
            alf[x] * bert[y] * (1 if x >= b else 0 if y >= a else wins(a - y, b - x)) for x, y in rounds
        )
        return total / (1 - alf[0] * bert[0])

    tally = tally_of(table, 2_000)
    assert is_near(tally.share(tally.wins["party"]), wins(7, 6))


def test_margins_are_wilson_s():
    assert Tally(100).share(50).margin == pytest.approx(0.0962, abs=1e-4)
    assert Tally(100).share(0).margin == pytest.approx(0.0370, abs=1e-4)
    assert Tally(4, rounds=Counter([1, 1, 3, 3])).mean_rounds() == pytest.approx((2, 1.96 / 3**0.5))


@pytest.mark.parametrize("system", ["oeil-noir", "baston", "dh2", "generic"])
def test_a_forecast_s_fight_is_the_one_that_auto_plays(system):
    table = Table(read_campaign(ROOT / "campaigns" / f"{system}.toml", PluginRegistry()), PluginRegistry())
    for number in range(10):
        play = new_transaction(table.campaign, table.rules, Seat(), RandomSource(Random(f"1/{number}")))
        turns.start_fight(play)
        while len(turns.standing_sides(play)) > 1:
            rounds = play.fight.round
            fight_commands.auto(play)
        tally = play_fights(staged(table, Setup(table.campaign.scene)), table.rules, 1, [number])
        assert (set(tally.wins), set(tally.rounds)) == (turns.standing_sides(play), {rounds})
        assert set(tally.down) == {c.id for c in play.here if c.is_down and not c.is_monster}


def test_from_where_it_stands_or_from_its_start():
    table = sure("fight\nauto\nauto\ndamage A 8", count=2)
    assert outcome(table) == ("enemies", 1)
    assert outcome(table, from_start=True) == ("party", 4)
    assert outcome(sure("fight\nauto\nauto")) == ("party", 1)


def test_the_start_brings_back_the_fallen_and_the_fled_but_not_those_who_stayed_out():
    table = sure("fight without b3\neffect A weak damage=-1 rounds=50\ndamage b1 2\nflee b2", count=3)
    with pytest.raises(Refusal, match="no foes"):
        staged(table)
    assert outcome(table, from_start=True) == ("party", 4)


def test_with_no_fight_on_one_starts_with_the_wounds_as_they_are():
    assert outcome(sure("damage A 9")) == ("enemies", 1)


def test_an_encounter_replaces_the_foes_and_rolls_its_life_each_time():
    table = sure("encounter save one\nadd B x9 life=2\nadd Dog side=party life=1 damage=0\nfight", life=99)
    assert kinds(table.campaign, table.rules, Setup("main", encounter="one")) == {"Dog": 1, "B": 1}
    assert outcome(table, encounter="one") == ("party", 2)
    dicey = Encounter("E", (Template("C", {"life": "1d4", "damage": 0}),))
    table.campaign = replace(table.campaign, encounters=(dicey,))
    assert set(tally_of(table, 60, Setup("main", encounter="E")).rounds) == {1, 2, 3, 4}


@given(st.integers(1, 6), st.sampled_from(["", "fight", "fight\nnext\nnext", "encounter save E"]))
def test_the_number_of_monsters(number, script):
    table = sure(script, life=99, count=3)
    late = "next" in script
    setup = {"numbers": {"B": number}, "encounter": "E" if "save" in script else ""}
    assert outcome(table, **setup) == ("party", 2 * number + late)


def test_random_targets_spread_the_blows():
    """B has time for one blow."""
    table = sure("hero C life=50 attack=99 damage=1 initiative=0", life=1)
    assert tally_of(table, 50).down == {1: 50}
    tally = tally_of(table, 400, Setup("main", targets="random"))
    assert is_near(tally.share(tally.down[1]), 0.5)


def test_another_scene_plays_no_part():
    table = sure("scene cave\nhero Z life=5\nadd Dragon life=900")
    assert outcome(table) == ("party", 2)
    assert list(staged(table).heroes.values()) == ["A"]


@pytest.mark.parametrize(
    "hooks",
    [
        "@hookimpl\ndef round_ended(game):\n    for c in game.creatures: game.heal(c, 9)",
        "@hookimpl\ndef turn_started(game, creature):\n    game.skip_turn(creature)",
    ],
    ids=["regeneration", "nobody plays"],
)
def test_a_fight_that_can_t_end_is_cut_off(tmp_path, hooks):
    table = table_of(
        SURE.format(life=9, count=1), "stranger", system="generic", registry=stranger(tmp_path, hooks)
    )
    for tally in (tally_of(table, 2), tally_of(table_of(ENDLESS), 2)):
        assert (tally.runs, tally.unfinished, tally.wins, tally.rounds, tally.down) == (2, 2, {}, {}, {})


def test_a_long_fight_is_played_out_up_to_the_limit():
    assert outcome(sure("set B life=900 max_life=900", life=5_000)) == ("party", 900)
    assert tally_of(sure("set B life=1001 max_life=1001", life=5_000), 1).unfinished == 1


def test_nobody_wins_if_all_fall(tmp_path):
    hooks = "@hookimpl\ndef after_attack(game):\n    for c in game.creatures: game.hurt(c, 99)"
    tally = tally_of(table_of(DUEL, "stranger", registry=stranger(tmp_path, hooks)), 3)
    assert (tally.draws, tally.wins, tally.down) == (3, {}, {1: 3, 2: 3})


def test_a_hero_who_is_raised_has_still_gone_down_and_fights_on(tmp_path):
    hooks = """
    @hookimpl
    def round_ended(game):
        for creature in game.creatures:
            if creature.is_hero:
                game.heal(creature, 1)
    """
    table = table_of(
        SURE.format(life=1, count=1), "stranger", system="generic", registry=stranger(tmp_path, hooks)
    )
    run(table, "hero C life=50 attack=99 damage=0 initiative=8")
    tally = tally_of(table, 1)
    assert (tally.wins, tally.down, tally.rounds) == ({"party": 1}, {1: 1}, {2: 1})


@given(st.lists(st.integers(1, 1_000), min_size=1, max_size=300), st.integers(1, 40))
def test_a_histogram_holds_every_fight_once(rounds, most):
    bars = report.histogram([Tally(len(rounds), rounds=Counter(rounds))], most)
    assert len(bars) <= most and sum(bar.shares[0] for bar in bars) == pytest.approx(1)
