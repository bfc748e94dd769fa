"""Annotations that name what only a type checker imports."""

import sys

import pytest

from paravent.testing import Table

RULE = """
from typing import TYPE_CHECKING
from paravent import HouseRule, hookimpl

if TYPE_CHECKING:
    from paravent import Creature, Game

plugin = HouseRule("typed", "Typed")

@hookimpl
def round_started(game: Game) -> None:
    game.say("A typed hook.")

@plugin.command("greet WHO", "Greet someone.")
def greet(game: Game, who: Creature) -> None:
    game.say("A typed command.")

@plugin.column("Typed")
def cell(game: Game, creature: Creature) -> str:
    return "yes"
"""
LAZY = pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")


@pytest.mark.parametrize(
    "start", ["from __future__ import annotations", pytest.param("", marks=LAZY)], ids=["future", "lazy"]
)
def test_they_are_never_evaluated(tmp_path, start):
    (tmp_path / "typed.py").write_text(start + RULE)
    table = Table("generic", tmp_path / "typed.py")
    table.run("hero Alf life=5\nadd Rat life=3\nfight")
    assert "A typed hook." in " ".join(table.log)
    table.run("greet Alf")
    assert "A typed command." in " ".join(table.log)
    assert table.columns("Alf")["Typed"] == "yes"
