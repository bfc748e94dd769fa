"""Evenings, their recaps and their exports."""

import pytest

from paravent.core.history.entries import entries_not_undone, entries_of
from paravent.core.history.evenings import evening_at, last_played_at
from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.core.text.errors import Refusal
from paravent.seats.views.log_export import log_markdown
from tests.parties.club import Club, screen_of


@pytest.fixture
def club():
    club = Club("go cave; note first; note secret hush")
    club.later().run("party jeudi; go inn; note other")
    club.later().run("party mardi; go crypt; note second")
    return club


def test_each_party_counts_its_own_evenings(club):
    for seat in (Seat(), club.seat("Alf"), screen_of("mardi")):
        assert "second" in club.run("recap", seat) and "first" not in club.run("recap 1", seat)
        assert "first" in club.run("recap 2", seat) and "other" not in club.run("recap 2", seat)
        assert "so far: 2" in club.refuse("recap 3", seat)
    assert "other" in club.run("recap", club.seat("Cléo"))
    assert "below 1" in club.refuse("recap 0")


@pytest.mark.parametrize(
    ("hero", "line"),
    [
        *(("Alf", line) for line in ("say thanks", "note thanks", "roll d20", "show")),
        *(
            ("", line)
            for line in ("say thanks", "add Rat life=3", "scene cave text=Dark.", "note secret plan")
        ),
        *(("", line) for line in ("set Alf life=3", "npc Maud", "absent Bert", "loot rope", "roll d6")),
    ],
)
def test_talk_and_preparation_make_no_evening(club, hero, line):
    recap = club.run("recap")
    club.later(20).run(line, club.seat(hero) if hero else None)
    assert club.run("recap") == recap


def test_talk_does_not_join_two_evenings_and_going_is_play(club):
    for _ in range(5):
        club.later(5).run("say still here", club.seat("Alf"))
    club.run("go well")
    assert "second" not in club.run("recap") and "well" in club.run("recap")
    assert "second" in club.run("recap 2")


def test_the_recap_to_read_aloud_is_that_of_the_same_evening(club):
    club.later(7).run("go well")
    campaign, store = club.table.campaign, club.table.store
    players = Visibility(campaign, screen_of("mardi"))
    assert last_played_at(store, Visibility(campaign, Seat())) == club.now
    assert {step.time for step in evening_at(store, players, club.now - 7 * 3600)} == {club.now - 7 * 3600}
    with pytest.raises(Refusal, match="know nothing"):
        evening_at(store, players, club.now - 50 * 3600)


@pytest.mark.parametrize("recap", [False, True])
def test_an_export_is_of_one_party_and_one_evening(club, recap):
    def words(seat, evening):
        text = log_markdown(club.table, seat, "en", "", recap, evening)
        return {word for word in ("first", "second", "other", "hush") if word in text}

    assert words(Seat(), 2) == {"first", "hush"} and words(screen_of("mardi"), 2) == {"first"}
    assert words(Seat(party="jeudi"), None) == {"other"}
    assert words(Seat(), None) == ({"second"} if recap else {"first", "second", "hush"})


def test_a_partys_log_is_read_without_the_others(club, monkeypatch):
    club.run("party jeudi;" + "note more;" * 200)
    store, read = club.table.store, []
    everything = [entry for entry in entries_not_undone(store) if "mardi" in entry.parties]
    backwards = store.backwards
    monkeypatch.setattr(
        store, "backwards", lambda *at: (read.append(pair) or pair for pair in backwards(*at))
    )
    assert [entry for _, entry in entries_of(store, lambda: "mardi")] == everything
    assert len(read) < len(everything) + 10
