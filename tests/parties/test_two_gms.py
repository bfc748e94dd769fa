"""Two GMs play at once, each with a party."""

from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.seats.sharing.guests import Guest
from paravent.storage import create_campaign, open_table
from paravent.storage.campaign.reader import load
from tests.core.playing import registry
from tests.parties.club import TOWN, Club


@pytest.fixture
def club():
    club = Club()
    club.tuesday, club.thursday = club.gm_of("mardi"), club.gm_of("jeudi")
    return club


def lives(club):
    return [club.sheet(name).life for name in ("Alf", "Cléo")]


def test_a_gm_with_a_seat_of_their_own_turns_without_a_step(club):
    before = club.table.campaign
    assert club.send("party jeudi", club.tuesday)["state"]["party"] == "jeudi"
    assert club.table.campaign is before and club.state["party"] == "mardi"
    club.run("go inn", club.tuesday)
    assert club.send("party jeudi")["state"]["scene"] == "inn"


def test_each_undoes_their_own_steps(club):
    for amount in (1, 2):
        club.run(f"damage Alf {amount}", club.tuesday)
        club.run(f"damage Cléo {amount * 3}", club.thursday)
    assert "damage Alf 2" in club.run("why", club.tuesday)
    club.run("undo; undo", club.tuesday)
    assert lives(club) == [30, 21]
    club.run("redo", club.tuesday)
    club.run("undo; undo", club.thursday)
    assert lives(club) == [29, 30]
    assert "Undone: damage Alf" not in club.seen_by(club.thursday)


def test_the_first_blows_of_a_fight_elsewhere_hold_no_undo_up(club):
    club.run("go cave; add Rat x2 life=9; page Map text=North", club.thursday)
    club.run("damage Alf 1", club.tuesday)
    club.run("fight; damage rat1 1; page Key text=Iron; bestiary Bat life=3", club.thursday)
    club.run("undo", club.tuesday)
    assert (club.sheet("Alf").life, club.sheet("Rat 1").life) == (30, 8)


def test_undo_asks_before_it_goes_on_into_the_other_tables_last_evening():
    club, gm = Club("party jeudi; damage Cléo 3"), Seat(interactive=True)
    club.later().run("party mardi; undo", gm)
    assert "their last evening" in str(club.table.execute("undo", gm).question.text)


def test_a_gm_follows_their_heroes_through_a_joint_evening(club):
    guest = Guest(club.thursday)
    guest.follow_party(club.table.campaign)
    club.table.listeners.append(lambda *_: guest.follow_party(club.table.campaign))
    club.run("go cave; party mardi with jeudi", club.tuesday)
    assert list(club.send("show", club.thursday)["state"]["creatures"]) == ["Alf", "Bert", "Cléo"]
    club.run("go well; party jeudi with jeudi", club.tuesday)
    state = club.send("show", club.thursday)["state"]
    assert (state["party"], state["scene"], list(state["creatures"])) == ("jeudi", "well", ["Cléo"])


def test_a_step_that_the_other_has_built_on_is_asked_about(club):
    club.run("add Rat life=9", club.tuesday)
    club.run("damage Rat 2", club.thursday)
    assert "party jeudi (GM of jeudi): damage Rat 2" in club.refuse("undo", club.tuesday)
    club.run("undo choose=yes", club.tuesday)
    assert club.sheet("Rat").life == 9 and "Undone: damage Rat 2" in club.seen_by(club.thursday)
    assert "jeudi" in club.refuse("redo", club.thursday)


def test_a_yes_is_for_the_step_that_was_named(club):
    asking = club.gm_of("mardi", interactive=True)
    club.run("add Rat life=9", club.tuesday)
    club.run("damage Rat 2", club.thursday)
    assert "damage Rat 2" in str(club.table.execute("undo", asking).question.text)
    club.run("damage Rat 3", club.thursday)
    assert "damage Rat 3" in str(club.table.answer("yes", asking).question.text)
    assert club.table.answer("yes", asking).ok and club.sheet("Rat").life == 7


def test_a_question_holds_up_its_own_party_alone(club):
    asking = club.gm_of("mardi", interactive=True)
    club.run("table real-dice=all")
    assert club.table.execute("damage Alf d6", asking).question
    assert not club.table.may_answer(club.thursday) and club.table.pending_for(club.seat("Cléo")) is None
    club.run("damage Cléo 2", club.thursday)
    assert "question is waiting" in club.refuse("damage Bert 1", club.tuesday)
    assert "question is waiting" in club.refuse("party jeudi with Alf", club.thursday)
    assert club.table.answer("4", asking).ok and lives(club) == [26, 28]


LINES = [
    *(
        "add Rat life=9",
        "add Rat life=9",
        "remove Rat",
        "damage Rat 5",
        "damage party 1",
        "rename Rat to Bat",
    ),
    *("fight", "next", "end", "go cave", "go main", "move Rat to cave", "effect party wet source=Rat"),
    *(
        "npc Maud",
        "npc Bat",
        "remove Maud",
        "join Maud",
        "rename Maud to Rat",
        "loot money=5",
        "split",
        "hide Rat",
    ),
    *(
        "absent Alf",
        "present Alf",
        "party jeudi with Bert",
        "party mardi with Bert",
        "party mardi with jeudi",
    ),
    *("party jeudi with Cléo", "party mardi", "party jeudi", "scene cave name=den", "forget cave", "say hi"),
    *["undo"] * 9,
    *("undo choose=yes", "redo", "redo choose=yes"),
]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_they_play_and_undo_the_file_reopens_and_all_of_it_can_be_undone(tmp_path, seed):
    path, rng = tmp_path / "club.toml", Random(seed)
    create_campaign(path, Club(start="").table.campaign)
    with open_table(path, registry(), seed=seed) as opened:
        table = opened.table
        empty = table.campaign
        assert all(table.execute(line, Seat()).ok for line in TOWN.split(";"))
        seats = [Seat(), Seat(name="Other", party="jeudi", scene="main")]
        for step in range(150):
            reply = table.execute(line := rng.choice(LINES), rng.choice(seats))
            assert "failed" not in str(reply.error) and "doesn't fit" not in str(reply.error), line
            if step % 5 == 0:
                loaded = load(path, registry())
                assert (loaded.campaign, loaded.warnings) == (table.campaign, []), line
        while (reply := table.execute("undo choose=yes", seats[0])).ok:
            pass
        assert "nothing to undo" in str(reply.error)
        assert (table.campaign.creatures, table.campaign.scenes, table.campaign.parties) == (
            {},
            {},
            empty.parties,
        )
