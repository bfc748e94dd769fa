"""A secret stat is the GM's alone, by its field or by another plugin's hook."""

import pytest

from paravent.core.model.seat import player_seat
from paravent.core.text.errors import Refusal
from paravent.seats.session import Session
from paravent.testing import Table
from tests.secrets.outputs import everything_of


def table_with(tmp_path, system, hook="", fields=""):
    rule = tmp_path / "veil.py"
    rule.write_text(
        f"from paravent import *\nplugin = HouseRule('veil', 'Veil', {fields})\n"
        f"@hookimpl\ndef secret_stats(creature): return {hook or None}"
    )
    return Table(system, rule)


def read_by(table, hero):
    return everything_of(Session(table._table, player_seat(table._table.campaign, hero), "en"))


def test_a_hook_hides_the_death_saves_that_5e_draws(tmp_path):
    table = table_with(tmp_path, "5e", "['successes', 'échecs', 'stable']")
    table.run("hero Ana life=10\ndamage Ana 10\ndeathsave Ana dice=5\ndeathsave Ana dice=15")
    assert table.columns("Ana")["Due"] == "✓✗"
    assert table.state["creatures"]["Ana"]["stats"]["failures"] == 1
    known = read_by(table, "Ana")
    assert not [mark for mark in ("✓", "✗", "has 1", "ailures", "uccesses") if mark in known]
    table.run("deathsave Ana dice=15\ndeathsave Ana dice=15")
    assert table["Ana"].state.word == "stable"
    known = read_by(table, "Ana")
    assert "dying" in known and "stable" not in known.lower()
    table.run("damage Ana 10")
    assert "dead" in read_by(table, "Ana")


def test_set_and_test_tell_only_the_gm(tmp_path):
    table = table_with(tmp_path, "oeil-noir", fields="stats=[Field('sanity', 'Sanity', secret=True)]")
    table.run("hero Alf life=30 courage=12\nset Alf sanity=7391 courage=11")
    assert table.log == ["Alf: Courage 11. Alf: Sanity 7391."]
    table.run("test Alf sanity")
    assert table.said("7391")
    known = read_by(table, "Alf")
    assert "Alf: Courage 11." in known and "7391" not in known and "Sanity" not in known
    assert table.refuses("test Alf sanity", player="Alf") == "Only the GM can roll with that stat."


@pytest.mark.parametrize("answer", ["'courage'", "3", "[3]", "['life']", "1 / 0", "(1 / 0 for _ in 'a')"])
def test_a_hook_that_fails_keeps_every_stat_secret(tmp_path, answer):
    table = table_with(tmp_path, "oeil-noir", answer)
    table.run("hero Alf life=30 courage=7391")
    session = Session(table._table, player_seat(table._table.campaign, "Alf"), "en")
    assert "7391" not in everything_of(session)
    assert list(session.scene.faults) == ["veil"]


def test_only_a_stat_can_be_secret(tmp_path):
    with pytest.raises((Refusal, AssertionError), match="Only a creature's stat can be secret"):
        table_with(tmp_path, "generic", fields="item_stats=[Field('curse', 'Curse', secret=True)]")


def test_an_effect_does_not_tell_what_it_adds_to_a_secret_stat(tmp_path):
    table = table_with(tmp_path, "oeil-noir", fields="stats=[Field('sanity', 'Sanity', secret=True)]")
    table.run("hero Alf life=30 courage=12 sanity=9\neffect Alf haunted sanity=-7391 at=-1")
    assert table.said("Sanity -7391")
    known = read_by(table, "Alf")
    assert "haunted (AT -1)" in known and "7391" not in known and "Sanity" not in known
