"""What creatures do in a forecast that uses everything, and what the report says of it."""

from random import Random

import pytest

from paravent import mean_roll
from paravent.core.engine.table import Table
from paravent.core.history.events import Log
from paravent.forecast import details, report
from paravent.forecast.fights import play_fights, replay
from paravent.forecast.staging import Setup
from paravent.loading import PluginRegistry
from paravent.seats.translator import Translator
from paravent.storage import open_table, read_campaign
from paravent_5e.library import MONSTERS, SPELLS
from tests.forecast.fixtures import SURE, as_json, command, run, saved, staged, stranger, table_of, tally_of
from tests.plugins.pages import blocks, read_page
from tests.rules.tables import ROOT

ALL, PLAIN = Setup("main", tactic="all"), Setup("main", tactic="plain")
MAGE = """
spell Feu cost=5 damage=2d6+3
spell Flammèche cost=1 damage=1
spell Soin cost=4 heal=1d6+4
hero Mage courage=20 astral=9 life=20 damage=1d6
hero Alf courage=1 life=30
add Ogre
"""


def blows(table, setup=ALL):
    lines = replay(staged(table, setup), table.rules, 1, 0)
    return [" ".join(str(sentence.text) for sentence in line.sentences) for line in lines]


def first(table, start):
    return next(line for line in blows(table) if line.startswith(start) and "turn" not in line)


def test_the_released_games_keep_their_tactic_unless_asked():
    table = table_of(MAGE)
    assert staged(table).tactic == "plain" and tally_of(table, 20).taken == set()
    assert "Feu" in tally_of(table, 20, ALL).taken


def test_a_magician_heals_a_friend_who_is_low_and_else_casts_what_does_most():
    table = table_of(MAGE)
    assert first(table, "Mage ").startswith("Mage casts Feu on Ogre")
    run(table, "damage Alf 20")
    assert first(table, "Mage ").startswith("Mage casts Soin on Alf")
    run(table, "heal Alf 1\nset Mage astral=3 at=18 damage=4d6")
    assert first(table, "Mage ").startswith("Mage attacks Ogre")


def test_monsters_drink_their_best_potion_at_a_third_of_their_life():
    table = table_of(
        SURE + "set Rat max_life=3 initiative=99\ngive Rat Sip heal=1\ngive Rat Gulp heal=1d4",
        system="generic",
    )
    assert first(table, "Rat ").startswith("Rat uses Gulp")
    run(table, "set Rat life=2")
    assert first(table, "Rat ").startswith("Rat attacks")


def fifth(script):
    return table_of(script, system="5e")


CASTER = 'hero Ann level=5 life=40 wis=18 int=18 initiative=99 slots=4,3,2 spells="{}"\n'


@pytest.mark.parametrize(
    ("spells", "foes", "cast"),
    [
        ("Fire Bolt,Fireball,Magic Missile", "add Ogre x2", "Fireball"),
        ("Fire Bolt,Fireball,Magic Missile", 'add "Fire Elemental"', "Magic Missile"),
        ("Fire Bolt,Guiding Bolt", "add Rat", "Fire Bolt"),
    ],
)
def test_the_best_spell_depends_on_the_foes(spells, foes, cast):
    assert first(fifth(CASTER.format(spells) + foes), "Ann ").startswith(f"Ann casts {cast}")


def test_a_bonus_action_raises_a_friend_and_leaves_the_action_for_a_cantrip():
    table = fifth(
        CASTER.format("Cure Wounds,Healing Word,Sacred Flame") + "hero Bob life=20\ndamage Bob 20\nadd Ogre"
    )
    heals, strikes = [line for line in blows(table) if line.startswith("Ann casts")][:2]
    assert "Healing Word" in heals and "Bob" in heals and "Sacred Flame" in strikes


def test_a_potion_that_is_poured_counts_as_used():
    table = fifth("hero Ann life=900 initiative=99\nhero Bob life=20\ndamage Bob 20\nadd Rat")
    run(table, 'give Ann "Potion of Healing"')
    assert "Bob" in first(table, "Ann uses Potion of Healing")
    assert report.not_played(staged(table), tally_of(table, 1)) == []


def test_a_spell_that_strikes_for_free_does_so_once_a_round():
    lines = blows(fifth(CASTER.format("Moonbeam") + "set Ann ac=99 con_save=99\nadd Ogre life=900"))
    second = lines[lines.index("Round 2") : lines.index("Round 3")]
    assert sum("Moonbeam" in line for line in lines[: lines.index("Round 2")]) == 1
    assert sum("uses Moonbeam" in line for line in second) == 1


def test_a_dragon_breathes_turns_to_a_new_target_and_acts_between_turns():
    heroes = "".join(
        f"hero H{n} life={life} ac=1 initiative=-99\n" for n, life in enumerate([9, 9, 5, 400, 400])
    )
    table = fifth(heroes + 'add "Adult White Dragon" initiative=99')
    lines = blows(table)
    start = lines.index("Round 2")
    assert "Cold Breath" in first(table, "Adult White Dragon ")
    assert any(line.startswith("Adult White Dragon ") for line in lines[lines.index("H3's turn.") : start])
    plain = blows(table, PLAIN)
    assert not any(
        line.startswith("Adult White Dragon ")
        for line in plain[plain.index("H3's turn.") : plain.index("Round 2")]
    )
    lines = blows(fifth('hero A life=1 ac=1 initiative=-99\nhero B life=99 initiative=-99\nadd "Owlbear"'))
    assert [line.split(":")[0][-1] for line in lines if line.startswith("Owlbear attacks")][:2] == ["A", "B"]


def test_the_report_lists_what_was_never_used():
    table = fifth(CASTER.format("Fire Bolt,Bless,Shield") + "add Owlbear")
    for setup, unused in ((ALL, "Bless"), (PLAIN, "Fire Bolt, Bless")):
        sentences = report.assumptions(staged(table, setup), table.rules, tally_of(table, 5, setup))
        assert str(sentences[1]) == f"Never used: {unused}."


@pytest.mark.parametrize("system", ["oeil-noir", "baston", "dh2", "generic", "5e"])
def test_a_run_is_the_same_with_a_log_and_without(system):
    """With a log nothing is kept from one reading of a sheet to the next."""
    table = Table(read_campaign(ROOT / "campaigns" / f"{system}.toml", PluginRegistry()), PluginRegistry())
    stage = staged(
        table, Setup(table.campaign.scene, tactic="all", then=("rest", table.campaign.encounters[0].name))
    )
    assert play_fights(stage, table.rules, 1, range(12)) == play_fights(
        stage, table.rules, 1, range(12), Log()
    )


@pytest.mark.parametrize("seed", range(15))
def test_any_monster_and_any_spells_can_be_played(seed):
    rng = Random(seed)
    heroes = "".join(
        CASTER.replace("Ann", f"H{n}").format(",".join(rng.sample(list(SPELLS), 30))) for n in range(3)
    )
    table = fifth(heroes + f'add "{rng.choice(list(MONSTERS))}" x2')
    stage = staged(table, Setup("main", then=("rest",)))
    tally = play_fights(stage, table.rules, 1, range(2))
    assert tally == play_fights(stage, table.rules, 1, range(2), Log()) and not tally.unfinished


def test_a_rule_that_reads_life_is_asked_each_time(tmp_path):
    hooks = """
    @hookimpl
    def stat_value(creature, stat):
        if stat == "attack" and creature.life < creature.max_life:
            return -99
    """
    table = table_of(
        SURE + "add Rat life=1 attack=99 damage=1",
        "stranger",
        system="generic",
        registry=stranger(tmp_path, hooks),
    )
    assert tally_of(table, 3).wins == {"enemies": 3}


@pytest.mark.parametrize(
    ("dice", "mean"), [(7, 7), ("2d6+3", 10), ("2d20kh1", 13.825), ("d6+dex", 3.5), ("100d6", 350)]
)
def test_the_mean_of_dice(dice, mean):
    assert mean_roll(dice) == pytest.approx(mean, rel=0.01)


def test_each_creature_s_damage_and_its_end(tmp_path, capsys):
    path = saved(tmp_path, SURE + "add Rat x2 life=1 attack=99 damage=1 initiative=1", "generic")
    found = as_json(capsys, "forecast", path, "--runs", 2, "--show", "typical")
    rows = {row["name"]: (row["dealt"], row["taken"], row["down"], row["died"]) for row in found["creatures"]}
    assert rows == {
        "Alf": (3, 3, 0, None),
        "Rat": (0, 1, 1, None),
        "Rat 2": (1, 1, 1, None),
        "Rat 3": (2, 1, 1, None),
    }
    assert sum(line.startswith("Alf attacks") for line in found["log"]) == 3


def test_going_down_is_not_dying():
    table = fifth("hero Ann life=9 ac=1\nhero Bob life=200 str=30\nadd Bandit life=40")
    [ann, _, bandit] = details.creatures_json(staged(table), table.rules, tally_of(table, 200))
    assert ann["down"] > 0.6 > 0.3 > ann["died"] > 0 and bandit["died"] == 1


def test_the_typical_fight_is_a_median_one_and_the_worst_is_lost():
    table = table_of("hero Alf courage=12 at=14 life=30 damage=1d6+4\nadd Ork")
    stage, tally = staged(table), tally_of(table, 101)
    scores = [next(iter(play_fights(stage, table.rules, 1, [n]).scores)) for n in range(101)]
    assert (scores[tally.typical_run()], scores[tally.worst_run()]) == (sorted(scores)[50], min(scores))
    typical, worst = (
        details.example(stage, table.rules, tally, 1, kind, Translator("en")) for kind in ("typical", "worst")
    )
    assert "Ork 0/15" in typical[-1].text and "Alf 0/30" in worst[-1].text


def test_restore_gives_back_what_the_fight_has_spent_and_says_so(tmp_path, capsys):
    path = saved(tmp_path, MAGE + "give Alf Potion heal=3")
    assert "can't tell what else was spent" in command(capsys, "forecast", path, "--runs", 1, "--restore")[1]
    with open_table(path, PluginRegistry()) as opened:
        run(
            opened.table,
            "fight\ncast Feu on Ogre by Mage dice=1,1\ndamage Alf 9\nuse Alf Potion",
        )
        run(opened.table, "give Alf Rope\nset Alf at=12")
        afresh, restored = (
            as_json(capsys, "forecast", path, "--runs", 1, flag)["restored"]
            for flag in ("--from-start", "--restore")
        )
    assert afresh == {"Alf": ["Life 24 → 30"], "Ogre": ["Life 35 → 40"]}
    assert restored == afresh | {"Alf": ["Life 24 → 30", "Potion"], "Mage": ["Astral points 4 → 9"]}


@pytest.mark.parametrize(
    ("hook", "read", "without", "with_it"),
    [
        ("fresh_start", lambda stage, tally: len(stage.campaign.creatures[1].effects), 1, 0),
        ("best_action", lambda stage, tally: tally.left[0, "life"], 9, 8),
        ("abilities", lambda stage, tally: stage.abilities, ("Water",), ()),
        ("between_fights", lambda stage, tally: tally.left[1, "life"], 9, 10),
        ("supplies", lambda stage, tally: tally.left[0, "torches"], 0, 1),
    ],
)
def test_the_manual_s_examples_of_forecast_hooks(tmp_path, hook, read, without, with_it):
    [example] = blocks(read_page("hooks").partition(f"### {hook}\n")[2].partition("\n### ")[0])
    script = SURE + "set Rat damage=2\nencounter save Rat\nadd Hog life=2 attack=99 damage=1 initiative=1\n"
    script += "give Alf torch\ngive Alf Water heal=1\neffect Alf exhausted"
    registry = stranger(tmp_path, f"from paravent import Choice\n{example.text}")
    for rules, expected in (((), without), (("stranger",), with_it)):
        table, setup = (
            table_of(script, *rules, system="generic", registry=registry),
            Setup("main", True, tactic="all", then=("Rat",)),
        )
        assert read(staged(table, setup), tally_of(table, 1, setup)) == expected
