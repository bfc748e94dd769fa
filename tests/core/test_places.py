"""Scenes with a text, `go`, gamebooks and the recap."""

import pytest

from paravent.core.model.seat import Seat
from tests.core.playing import Evening

ROOMS = """hero Alf courage=12; follower Rex of Alf life=5 courage=3;
    scene 3 Puits text="Une corde." notes=Sciée;
    scene 30 Tour text=Vent; scene Salle haute text=a; scene Salle basse text=b; scene main"""


def rooms(script=""):
    return Evening(f"{ROOMS}; {script}", system="oeil-noir", rules=["followers"])


@pytest.mark.parametrize(
    ("typed", "scene"),
    [
        ("puits", "3 Puits"),
        ("3", "3 Puits"),
        ("pu", "3 Puits"),
        ("BASSE", "Salle basse"),
        ("uits", "uits"),
        ("0", "0"),
    ],
)
def test_go_finds_its_scene(typed, scene):
    state = rooms(f"go {typed}").state
    assert (state["scene"], state["trail"], list(state["creatures"])) == (scene, [scene], ["Alf", "Rex"])


def test_go_logs_one_line_and_the_text():
    assert rooms().send("go puits")["log"] == ["The party reaches 3 Puits.", "Une corde."]


def test_go_takes_the_party_from_wherever_the_gm_is_looking():
    assert rooms("scene 30 Tour; go puits").names == ["Alf", "Rex"]


@pytest.mark.parametrize(
    ("script", "line", "told"),
    [
        ("", "go salle", "fits several"),
        ("add Ork; fight", "go puits", "End it first"),
        ("hero Bea; move Bea to cave; scene 30 Tour", "go puits", "The party is split"),
        ("", "forget main", "Alf is there"),
        ("", "scene 30 Tour name=main", "is taken"),
    ],
)
def test_refusals(script, line, told):
    assert told in rooms(script).refuse(line)


@pytest.mark.parametrize("line", ["scene Puits", "move Alf to Salle bose", "go Salle bose"])
def test_the_app_asks_before_it_makes_a_scene_beside_a_like_one(line):
    evening, seat = rooms(), Seat(interactive=True)
    scenes = evening.table.campaign.scene_names()
    assert evening.table.execute(line, seat).question
    evening.table.answer("", seat)
    assert set(evening.table.campaign.scene_names()) <= set(scenes)


def test_move_finds_a_scene_as_go_does():
    evening = rooms("move Alf to puits; scene 3 Puits")
    assert "Alf" in evening.names
    assert "puits" not in evening.table.campaign.scene_names()
    assert "fits several" in evening.refuse("move Alf to salle")


def test_a_script_gets_the_scene_that_it_names():
    assert rooms("scene Puits").state["scene"] == "Puits"


def test_scenes_are_sorted_by_number_renamed_and_forgotten():
    evening = rooms("go 3; scene 3 Puits name=100; scene 30 Tour; add Ork; forget tour")
    assert evening.table.campaign.scene_names() == ["100", "Salle basse", "Salle haute"]
    assert (evening.state["scene"], evening.state["trail"], evening.names) == ("100", ["100"], ["Alf", "Rex"])
    assert evening.table.campaign.scenes["100"].notes == "Sciée"


def test_players_read_a_scenes_text_only_once_they_are_there_and_never_its_notes():
    evening = rooms()
    assert "corde" not in evening.seen_by(evening.seat("Alf"))
    evening.run("go puits")
    seen = evening.seen_by(evening.seat("Alf")) + evening.run("show", evening.seat("Alf"))
    assert "Une corde." in seen and "Sciée" not in seen
    assert "Only the GM" in evening.refuse("scene 3 Puits text=x", Seat("spectator"))


def test_a_gm_with_a_scene_of_their_own_writes_a_text_for_good():
    evening = rooms()
    evening.run("scene cave text=Noir", Seat(scene="main"))
    assert (evening.table.campaign.scene, evening.table.campaign.scenes["cave"].text) == ("main", "Noir")


def test_a_named_foes_notes_outlive_it_but_not_an_entrys():
    evening = rooms(
        """bestiary Rat life=1 courage=1 notes=Common; add Rat; add Grum from=Ork notes="Knows the way";
        fight; damage enemies 99; end"""
    )
    assert evening.table.campaign.scenes["main"].notes == "Grum — Knows the way"


def test_a_gamebook_needs_no_name_and_restart_clears_the_attempt():
    evening = Evening(
        """hero Moi life=30; scene 99 text=Fin; add Dragon life=50; 1; scene 1 notes=Départ; 140;
        loot clé; 14; add Loup life=9; give herbes x2 heal=5; set money=4; pay 1; fight""",
        system="dh2",
    )
    assert evening.state["trail"] == ["1", "140", "14"]
    assert "type: restart" in evening.run("damage 30")
    evening.run("restart")
    campaign = evening.table.campaign
    assert (evening.state["scene"], evening.state["trail"], evening.state["round"]) == ("1", ["1"], 0)
    assert [sheet.name for sheet in campaign.creatures.values()] == ["Moi", "Dragon"]
    assert (campaign.scene_names(), campaign.scenes["1"].notes) == (["1", "99"], "Départ")


def test_a_restart_beside_other_heroes_leaves_the_table():
    evening = Evening("hero A life=1; hero B life=9; add Loup life=9; damage A 1; restart A", system="dh2")
    assert evening.names == ["A", "B", "Loup"]


@pytest.mark.parametrize(
    "line", ["give Alff torche", "give Zork perle", "damage Orc 3", "remove", "hide", "give Ork"]
)
def test_the_hero_is_not_implied_where_someone_else_may_be_meant(line):
    rooms("add Ork").refuse(line)


EVENING = """go puits; add Gobelin x2 money=3; add Grum from=Ork alias=Masque; add Ogre hidden;
    fight; damage enemies 99; end xp=100; levelup Alf courage at; split; loot rubis; take rubis;
    note secret Piège; note Bien joué; roll d20; go tour; note Oups; undo"""


def test_the_recap():
    assert rooms(EVENING).send("recap")["log"] == [
        "Places: main → 3 Puits → 30 Tour.",
        "3 Puits",
        "Beaten: Gobelin ×2, Grum, Ogre.",
        "Found: 6 coins.",
        "Alf gets rubis.",
        "Shared out: 6 coins, 6 each.",
        "Piège",
        "Bien joué",
        "Experience",
        "Alf: 100 xp, now level 2.",
    ]


def test_a_players_recap_keeps_the_secrets():
    evening = rooms(EVENING)
    recap = evening.run("recap", evening.seat("Alf"))
    assert "Gobelin ×2, Masque." in recap
    assert not any(secret in recap for secret in ("Grum", "Ogre", "Piège", "Salle"))


def test_the_recap_starts_after_the_last_long_pause():
    evening = rooms("note Hier")
    now = evening.table._clock()
    evening.table._clock = lambda: now + 7 * 3600
    assert evening.run("note Ce soir; recap") == "main\nCe soir"
