"""NPCs."""

import pytest

from paravent.core.model.seat import Seat
from paravent.seats.seat_view import SeatView
from paravent.seats.views.prepared import prepared_lines
from tests.core.playing import Evening

INN = 'hero Ana life=20 initiative=30; npc Maud notes="She lies."; add Rat life=9 initiative=10'


@pytest.mark.parametrize("system", ["generic", "5e", "baston", "dh2", "oeil-noir"])
def test_an_npc_needs_only_a_name_in_every_game(system):
    evening = Evening(system=system)
    assert evening.run("npc Maud") == "Maud arrives."
    assert (evening["Maud"]["side"], evening["Maud"]["down"], evening["Maud"]["npc"]) == (
        "neutral",
        False,
        True,
    )


def test_an_npc_fights_only_after_join_and_is_nobodys_foe():
    evening = Evening(f"{INN}; fight; npc Tom side=enemies life=3")
    assert evening.state["order"] == ["Ana", "Rat"]
    evening.run("join Maud")
    evening.run("; ".join(["auto"] * 6))
    assert "Maud" in evening.state["order"] and not evening["Maud"]["down"]
    assert evening["Rat"]["down"] or "Only one side is left standing: party" in evening.run("damage Rat 99")


@pytest.mark.parametrize("line", ["join Maud side=enemies", "join Maud choose=enemies"])
def test_an_npc_joins_on_either_side(line):
    evening = Evening(f"{INN}; fight; {line}")
    assert evening["Maud"]["side"] == "enemies"
    assert "left standing" not in evening.run("damage Rat 99")


def test_one_without_numbers_plays_last():
    evening = Evening(
        "hero Alf life=9 courage=1; add Ork; npc Maud; fight; join Maud side=party", "oeil-noir"
    )
    assert evening.state["order"] == ["Ork", "Alf", "Maud"]


def test_a_foe_who_is_an_npc_gives_experience_and_a_neutral_one_gives_none():
    evening = Evening("hero Alf life=9 courage=1; npc Grok from=Ork; npc Urk from=Ork; fight", "oeil-noir")
    evening.run("join Grok side=enemies; join Urk; damage Grok,Urk 99; end")
    assert evening["Alf"]["stats"]["xp"] == 8


def test_its_sheet_and_notes_outlast_its_death():
    evening = Evening(
        f"{INN}; give Maud key; fight; join Maud side=enemies; damage enemies 99; end; move Maud to grave"
    )
    found = [(line.text, line.scene) for line, _ in prepared_lines(SeatView(evening.table, Seat(), "en"))]
    assert ("Maud: She lies.", "grave") in found and ("Maud: key", "grave") in found
    assert "NPC" in evening.refuse("forget grave")


def test_its_name_is_unique_and_never_changes():
    evening = Evening("npc Rat; scene cave")
    assert "taken" in evening.refuse("npc rat")
    evening.run("add Rat life=3; add Bat life=3; move Rat to cave; encounter save vermin")
    assert "taken" in evening.refuse("npc Bat")
    assert [monster.name for monster in evening.table.campaign.encounters[0].monsters] == ["Rat 2", "Bat"]


def test_a_recap_tells_of_a_bystanders_fall_and_of_a_fight_that_is_not_over():
    evening = Evening(f"{INN}; fight; damage Maud 1")
    assert evening.run("recap").splitlines()[1:] == ["Fell: Maud.", "The fight is not over: Round 1."]
    assert "not over" not in evening.run("end; recap")
