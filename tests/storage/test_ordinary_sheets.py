"""No sheet is refused for a cell or a heading that people commonly write, and no such cell is lost."""

import csv
from random import Random

import pytest

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.storage import import_into
from tests.storage.tools import REGISTRY


@pytest.fixture
def first(tmp_path):
    """Imports rows into the fifth edition. Gives the first monster, and the warnings."""

    def call(*rows):
        with (path := tmp_path / "m.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        table = Table(Campaign("5e"), REGISTRY)
        reply = import_into(table, Seat(), path)
        assert reply.ok, str(reply.error)
        return table.campaign.bestiary[0], [str(warning) for warning in reply.warnings]

    return call


@pytest.mark.parametrize(
    ("heading", "cells", "stats"),
    [
        (
            "CR",
            ["0.13", "0,12", ".125", "0.1", "1.25E-01", "1/8*", "08-Jan", "01-août", "2026-01-08"],
            {"cr": "1/8"},
        ),
        ("CR", ["0.3", "0.25", "4/1/2026", "1-Apr"], {"cr": "1/4"}),
        ("Size", ["Med", "med.", "M"], {"size": "medium"}),
        ("Taille", ["G", "grande"], {"size": "large"}),
        ("Taille", ["TG"], {"size": "huge"}),
        ("AC", ["13 natural armor", "~13"], {"ac": 13}),
        ("# Attacks", ["2"], {"attacks": 2}),
        ("Legendary", ["No", "FALSE", "?"], {}),
        ("Immunities", ["None", "aucune"], {}),
    ],
)
def test_a_cell_is_read_as_it_is_meant(first, heading, cells, stats):
    for cell in cells:
        monster, warnings = first(["Name", "HP", heading], ["Imp A", 9, cell])
        assert (monster.stats, warnings) == ({"life": 9, **stats}, []), cell


@pytest.mark.parametrize(
    ("heading", "cell", "stats"),
    [
        ("Legendary", "Legendary", {}),
        ("CR", "1/3", {}),
        ("CR", "0.4", {}),
        ("Type", "Boss", {}),
        ("AC", "12 or 15", {}),
        ("Str", "0", {}),
        ("Resistances", "cold; piercing, and slashing from nonmagical attacks", {"resist": ["cold"]}),
    ],
)
def test_a_cell_that_does_not_suit_its_stat_goes_to_the_notes(first, heading, cell, stats):
    monster, [warning] = first(["Name", "HP", heading], ["Imp A", 9, cell])
    assert (monster.stats, monster.notes) == ({"life": 9, **stats}, f"{heading}: {cell}")
    assert "line 2: Imp A" in warning


@pytest.mark.parametrize(
    "heading", ["Players", "Party Member Name", "Nom des joueurs", "Monster Names", "Hero's name", "Unit", ""]
)
def test_the_name_column_is_found_under_any_heading(first, heading):
    assert first(["No.", heading, "HP"], [1, "Odo", 9])[0].name == "Odo"


@pytest.mark.parametrize(
    "headings", [("Player Name", "Char Name"), ("Players", "Party Member Name"), ("Attack name", "Monster")]
)
def test_the_likelier_of_two_name_columns_wins(first, headings):
    assert first([*headings, "HP"], ["Sam", "Odo", 9])[0].name == "Odo"


def test_columns_with_a_repeated_heading_or_none_go_to_the_notes(first):
    header, row = ["Name", "HP", "AC", "AC", "", "Stats", ""], ["Odo", 9, 12, 15, "shy", "strong", "p. 4"]
    monster, warnings = first(header, row, row)
    assert (monster.stats, monster.notes) == ({"life": 9, "ac": 12}, "AC: 15\nshy\nStats: strong\np. 4")
    assert ("earlier column" in warnings[0], "repeats an earlier one" in warnings[1]) == (True, True)


def test_a_row_of_units_under_the_header_is_skipped(first):
    monster, [warning] = first(["Name", "HP", "Speed"], ["", "points", "feet"], ["Odo", 9, 30])
    assert (monster.name, "is no monster" in warning) == ("Odo", True)


def test_a_word_under_any_stat_is_kept_somewhere(first):
    fields, rng = list(Table(Campaign("5e"), REGISTRY).rules.stats), Random(1)
    for _ in range(20):
        keys = [field.key for field in rng.sample(fields, 8) if "life" not in field.key]
        words = [f"marker{rng.choice(['', ' or so', ' (varies)'])} {key}" for key in keys]
        monster, _ = first(["Name", "HP", *keys], ["Odo", 9, *words])
        assert [word for word in words if word not in f"{monster.stats} {monster.notes}"] == []
