"""What notes call for, in each game."""

from functools import cache
from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.core.notes.finding import find_cues
from paravent.seats.notes.reading import CuedMarkdown
from paravent.tui.render.markdown import cued_lines
from tests.tui.driver import make_table

HEROES = {
    "5e": "hero Ana life=900",
    "oeil-noir": "hero Ana life=900 courage=12 dexterity=11 strength=9",
    "baston": "hero Ana life=900 dexterity=1 lore=2",
    "dh2": "hero Ana life=900",
    "generic": "hero Ana life=900 agility=2",
}
FIFTH = {
    "a DC 13 Dexterity saving throw.": ["save WHO dex dc=13"],
    "a **DC 12** Wisdom\n(Perception) check": ["test WHO perception dc=12"],
    "un jet de sauvegarde de Dextérité DD\u00a013": ["save WHO dex dc=13"],
    "un test d’Intelligence (Investigation) DD 15": ["test WHO investigation dc=15"],
    "a Strength check (DC 20) with disadvantage": ["test WHO str dc=20 disadvantage"],
    "a DC 15 Dexterity (Thieves' Tools) check": ["test WHO dex dc=15"],
    "Perception DC 14, or DC 9 Sleight of Hand": [
        "test WHO perception dc=14",
        "test WHO sleight_of_hand dc=9",
    ],
    "a DC 12 Strength (Athletics) or Dexterity (Acrobatics) check": [
        "test WHO athletics dc=12",
        "test WHO acrobatics dc=12",
    ],
    "DC 11 Con save or take 7 (2d6) poison damage, or half as much on a success.": [
        "save WHO con dc=11 damage=2d6 type=poison half",
        "damage WHO 2d6 type=poison",
    ],
    "JS Sagesse DD 10, sous peine de subir 1d4 dégâts psychiques.": [
        "save WHO wis dc=10 damage=1d4 type=psychic",
        "damage WHO 1d4 type=psychic",
    ],
    "a DC 13 Strength or Dexterity save": ["save WHO str dc=13", "save WHO dex dc=13"],
    "sauvegarde de Force ou de Dextérité DD 9": ["save WHO str dc=9", "save WHO dex dc=9"],
    "Dex DC 9 save or take 1d4 cold damage and move at half speed": [
        "save WHO dex dc=9 damage=1d4 type=cold",
        "damage WHO 1d4 type=cold",
    ],
    "sauvegarde de Dex DD 13, **11 (2d10)** points de dégâts contondants, moitié en cas de réussite": [
        "save WHO dex dc=13 damage=2d10 type=bludgeoning half",
        "damage WHO 2d10 type=bludgeoning",
    ],
    "DC 10 Wisdom save. The pit deals 1d6 damage.": ["save WHO wis dc=10", "damage WHO 1d6"],
    "2d6 + 1 fire damage and 7 (2d6) dégâts de feu": [
        "damage WHO 2d6+1 type=fire",
        "damage WHO 2d6 type=fire",
    ],
    "It lasts `1d4` hours, and holds 2d6 × 10 gp.": ["roll 1d4 secret", "roll 2d6*10 secret"],
    "An attack roll, +2 to damage, Strength 18, roll for DC 5, area D4, 2 des gardes, 3 d'or, 9999d6": [],
    "Three **bandits**, 1d4 **rats géants**, **[[Wolf]]** ×2": [
        "add Bandit x3",
        'add "Rat géant" x1d4',
        "add Wolf x2",
    ],
    "two **goblins** and a **door**": ['add Goblin x2 from="Goblin Warrior"'],
    "```\n1d6\n```\n[map](maps/2d6.png)": [],
}
CASES = [
    *(("5e", *case) for case in FIFTH.items()),
    ("oeil-noir", "Une épreuve d'adresse +2.", ["test WHO dexterity mod=2"]),
    (
        "oeil-noir",
        "épreuve de Force physique à −3, a Courage test",
        ["test WHO strength mod=-3", "test WHO courage"],
    ),
    ("oeil-noir", "Il perd 1D6 points de vie, puis 1D+2 PI.", ["damage WHO 1d6", "damage WHO 1d6+2"]),
    ("baston", "un test d'érudition -1, ou 2 dégâts", ["test WHO lore mod=-1", "damage WHO 2"]),
    ("dh2", "Lancez 2 dés. Vous perdez 3 points de vie.", ["roll 2d6 secret", "damage WHO 3"]),
    ("generic", "a DC 12 Agility check, a luck check", ["roll 1d20+agility by WHO"]),
]


@cache
def table_of(system):
    return make_table(HEROES[system], system)


@pytest.mark.parametrize(("system", "text", "commands"), CASES)
def test_notes_give_commands_that_the_table_takes(system, text, commands):
    table = table_of(system)
    cues = find_cues(table.look(Seat()), text)
    assert [cue.command for cue in cues] == commands
    for cue in cues:
        assert table.execute(cue.line_for("Ana"), Seat()).error is None


def test_any_text_is_drawn_whole_within_its_width_and_each_cue_can_be_found():
    tx, rng = table_of("5e").look(Seat()), Random(1)
    pieces = [
        *FIFTH,
        "**",
        "_",
        "`",
        "> ",
        "- ",
        "# ",
        "| a | b |\n|-|-|\n| ",
        "[[Ana|[b]é]]",
        "[red]x[/]",
        "[[Ana]]",
    ]
    for _ in range(150):
        text = "".join(piece + rng.choice([" ", "\n", "\n\n"]) for piece in rng.choices(pieces, k=5))
        cues = find_cues(tx, text)
        drawn = cued_lines(CuedMarkdown(text, tuple(cues)), 40)
        assert all(
            line.cell_length <= 40 and line.plain.isprintable()
            for line in drawn.lines
            if "\xa0" not in line.plain
        ), text
        assert ("[red]" in text) == any("[red]" in line.plain for line in drawn.lines) or "|" in text
        assert {place.cue for line in drawn.places for place in line} <= set(cues)
