"""Actions, budgets, tactics, rerolls, conditions, and what a plugin shows, through the public API."""

from fractions import Fraction

import pytest

from paravent.forecast.staging import Setup
from paravent.loading import PluginRegistry
from paravent.testing import Table
from tests.forecast.fixtures import run, table_of, tally_of
from tests.plugins.pages import blocks, read_page, write

DUEL = "hero Ana life=9 initiative=9 damage=1\nadd Orc life=9 initiative=1 damage=1\nfight"


@pytest.fixture
def page(tmp_path, monkeypatch):
    """Call it to write the files of a page of the docs."""
    monkeypatch.chdir(tmp_path)
    return lambda name: [write(b) for b in blocks(read_page(name)) if b.language in ("python", "toml")]


@pytest.fixture
def tricks(page, tmp_path):
    page("actions")
    table = Table.from_toml((tmp_path / "lair.toml").read_text("utf-8"), "tricks.py")
    table.run("fight")
    return table


@pytest.fixture
def rule(tmp_path):
    def write_rule(source, name="own", options=""):
        path = tmp_path / f"{name}.py"
        path.write_text(f"from paravent import *\nplugin = HouseRule('{name}', 'Own', {options})\n{source}")
        return path

    return write_rule


def test_a_player_reacts_once_out_of_turn_and_again_after_their_turn(tricks):
    tricks.run("next")
    assert "not your turn" in tricks.refuses("act second wind", player="Alf")
    tricks.run("act Riposte on Ork", player="Alf")
    assert "no reaction left" in tricks.refuses("act Riposte on Ork", player="Alf")
    assert "not yours" in tricks.refuses("act Riposte on Alf by Ork", player="Alf")
    tricks.run("next\nnext")
    tricks.run("act Riposte on Ork", player="Alf")


def test_an_action_that_cannot_be_taken_says_why(tricks):
    tricks.run("act second wind\nnext\nnext")
    assert "No breath is left." in tricks.refuses("act second wind")
    assert "Headbutt" in tricks.refuses("act Kick on Alf by Ork")


def test_odds_take_a_named_attack(tricks):
    losses = {name: tricks.run(f"odds Alf by Ork with {name}")["target"] for name in ("Headbutt", "Cleave")}
    assert [max(map(int, losses[name])) for name in losses] == [10, 13]


def test_a_section_is_on_the_sheet_for_those_who_may_read_it(tricks):
    tricks.run("show Ork")
    assert tricks.said("Cleave +3")
    tricks.run("show Ork", player="Alf")
    assert not tricks.said("Cleave")


def test_auto_spends_the_whole_budget(rule):
    table = Table("generic", rule("@hookimpl\ndef turn_budget(): return {'action': 3}"))
    table.run(f"{DUEL}\nauto dice=19,19,19")
    assert (table["Orc"].life, table.state["turn"]) == (6, "Orc")


def test_an_action_can_roll_several_attacks(rule):
    source = """def flurry(game, who, targets): [game.attack(who, targets[0]) for _ in range(2)]
@hookimpl
def actions(value): return [*value, Action("Flurry", flurry)]"""
    table = Table("generic", rule(source))
    table.run(DUEL)
    single = Fraction(table.run("odds Orc")["target"]["1"])
    assert Fraction(table.run("odds Orc with Flurry")["target"]["2"]) == single**2
    table.run("act Flurry on Orc dice=19,19")
    assert table["Orc"].life == 7
    assert "already acted" in table.refuses("attack Orc")


@pytest.mark.parametrize("name", ["a-luck", "z-luck"])
def test_other_rules_see_the_rerolled_face_whatever_their_ids(rule, name):
    luck = rule("@hookimpl\ndef reroll(roll):\n    if roll.faces == (20,): roll.reroll()", name)
    table = Table("oeil-noir", "coup-de-maitre", luck)
    table.run("hero Alf courage=12\nadd Ork\nfight\nattack Ork dice=20,1,4")
    assert table["Ork"].life == 11


def test_conditions_imply_others_count_once_and_go_by_any_language(rule):
    options = """translations={"fr": {"prone": "à terre"}}, conditions=[
        Condition("prone", modifiers={"defence": -2}), Condition("asleep", implies=["prone"])]"""
    table = Table("generic", rule("", options=options))
    table.run("add Orc life=9 defence=10\neffect Orc asleep")
    assert table["Orc"].has_effect("prone")
    table.run("effect Orc a terre")
    assert (table["Orc"].effects, table["Orc"].stat("defence")) == (["asleep", "prone"], 8)
    assert "Did you mean asleep?" in table.refuses("effect Orc aslep")


def test_a_status_and_a_column_are_in_show_and_only_a_public_status_reaches_players(rule):
    source = """plugin.status()(lambda game: "Doom 3")
plugin.status(public=True)(lambda game: "Rain")
plugin.column("Mood")(lambda game, creature: "grim")"""
    table = Table("generic", rule(source))
    table.run(f"{DUEL}\nshow")
    assert table.said("Doom 3") and table.said("Rain") and table.said("grim")
    table.run("show", player="Ana")
    assert table.said("Rain") and not table.said("Doom")


def test_two_pools_in_odds_and_in_a_forecast(page, tmp_path):
    page("two-pools")
    # Each blow deals 3. Guard stops the first. The second leaves 5 life, which saves 1 time in 4.
    script = "hero Ana life=10 damage=3\nadd Wolf life=8 damage=0\nfight"
    table = table_of(script, system="grit", registry=PluginRegistry([tmp_path]))
    tally = tally_of(table, 2_000)
    for rounds, exact in {1: 0, 2: 3 / 4, 3: 1 / 4 * 9 / 10, 4: 1 / 4 * 1 / 10}.items():
        share = tally.share(tally.rounds[rounds])
        assert abs(share.value - exact) <= 1.5 * share.margin
    assert run(table, "odds Wolf")["target"] == {"0": "1"}
    odds = run(table, "damage Wolf 3\nodds Wolf")
    assert (odds["target"], odds["dropped"]["target"]) == ({"3": "1"}, "3/4")


def test_a_fresh_start_gives_a_counter_back(tmp_path):
    (tmp_path / "ward.toml").write_text(
        'counters = { ward = 1 }\n[[cases]]\nif = "hero and ward > 0"\ntaken = "=0"', "utf-8"
    )
    script = """hero Ana life=1 attack=99 damage=1 initiative=1 ward=0
        add Orc life=1 attack=99 damage=1 initiative=9"""
    table = table_of(script, "ward", system="generic", registry=PluginRegistry([tmp_path]))
    winners = [list(tally_of(table, 1, Setup("main", from_start=fresh)).wins) for fresh in (False, True)]
    assert winners == [["enemies"], ["party"]]
