"""`say` and `whisper`, undo's way past them, and players' own things."""

import random

import pytest

from paravent.core.model.seat import Seat
from tests.core.playing import Evening

PARTY = "hero Ana life=20 money=30; hero Bo life=20 money=5; hero Red Cy life=20 side=Reds"


@pytest.fixture
def evening():
    return Evening(f"{PARTY}; hero Di life=20 side=Reds; move Di to Cellar")


def hearers(evening, text):
    seats = {name: evening.seat(name) for name in ("Ana", "Bo", "Red Cy", "Di")}
    seats |= {"gm": Seat(), "screen": Seat("spectator")}
    return {name for name, seat in seats.items() if text in evening.seen_by(seat)}


@pytest.mark.parametrize(
    ("speaker", "start", "heard_by"),
    [
        ("Ana", "say", {"Ana", "Bo", "Red Cy", "screen"}),
        ("", "dire", {"Ana", "Bo", "Red Cy", "Di", "screen"}),
        ("Ana", "whisper gm", {"Ana"}),
        ("Ana", "chuchoter mj :", {"Ana"}),
        ("Ana", "whisper red cy", {"Ana", "Red Cy"}),
        ("Ana", "whisper party", {"Ana", "Bo"}),
        ("Ana", "whisper Reds", {"Ana", "Red Cy"}),
        ("Red Cy", "whisper reds", {"Red Cy", "Di"}),
        ("", 'whisper "Di"', {"Di"}),
    ],
)
def test_who_hears_what(evening, speaker, start, heard_by):
    evening.run(f'{start} the "key" = here', evening.seat(speaker) if speaker else None)
    assert hearers(evening, 'the "key" = here') == {"gm", *heard_by}


def test_a_whisper_goes_to_nobody_by_chance(evening):
    evening.run("hide Bo; add Orc life=1")
    ana = evening.seat("Ana")
    for line in ("whisper Di hi", "whisper Bo hi", "whisper Orc hi", "whisper re: hi", "whisper r u there"):
        error = evening.refuse(line, ana)
        assert "can hear you" in error
        assert not {"Bo,", "Di,"} & set(error.split())
    assert "Whisper what" in evening.refuse("whisper gm", ana)
    evening.refuse("say hello", Seat("spectator"))


def test_the_gm_speaks_without_telling_where_they_are(evening):
    evening.run("scene Dragon's lair; say wait")
    [line] = evening.table.store.get(-1).lines
    assert line.scene == ""
    assert "wait" not in evening.run("recap")


@pytest.mark.parametrize("seed", range(5))
def test_talk_changes_nothing_of_undo_and_redo(seed):
    rng, quiet, noisy = random.Random(seed), Evening(PARTY), Evening(PARTY)
    for _ in range(40):
        line = rng.choice(["heal Ana 1", "damage Ana 1", "note by the GM", "undo", "undo", "redo", "redo"])
        assert quiet.send(line)["ok"] == noisy.send(line)["ok"]
        assert quiet.table.campaign == noisy.table.campaign
        if noisy.table.campaign.creatures:
            noisy.run(rng.choice(["say a", "note b", "roll d6", "whisper gm c"]), noisy.seat("Ana"))
        noisy.run("say d")


def test_players_are_told_of_an_undo_of_what_they_saw(evening):
    evening.run("damage Ana 3 type=secretly; undo")
    assert hearers(evening, "taken back the last step") == {"Ana", "Bo", "Red Cy", "screen"}
    assert hearers(evening, "Undone") == {"gm"}
    evening = Evening(
        f"{PARTY}; add Spy life=3 hidden; undo; set Ana notes=x; undo; scene Lair; add Orc life=1; undo"
    )
    assert "taken back" not in evening.seen_by(evening.seat("Ana"))


def test_players_handle_their_own_things_out_of_a_fight():
    evening = Evening(
        PARTY.replace("life", "courage=9 life")
        + "; loot rope x2; loot ruby hidden; add Orc life=9; give Orc axe",
        "oeil-noir",
    )
    ana = evening.seat("Ana")
    evening.run("take rope x2; hand rope to Bo; drop rope; pay 5 to Bo; buy dague", ana)
    assert (evening["Ana"]["stats"]["money"], evening["Bo"]["stats"]["money"]) == (5, 10)
    assert [item["name"] for name in ("Ana", "Bo") for item in evening[name]["items"]] == ["dague", "rope"]
    for line in (
        "take ruby",
        "take axe from Orc",
        "take Ana rope from Bo",
        "hand rope to Ana by Bo",
        "drop Bo rope",
    ):
        assert not {"ruby", "axe"} & set(evening.refuse(line, ana).replace('"ruby"', "").split())
    for line in ("pay Bo 1 to Ana", "buy dague price=0", "sell dague", "give sword", "buy épée"):
        evening.refuse(line, ana)
    evening.run("remove Orc; fight")
    assert "In a fight" in evening.refuse("drop dague", ana)
