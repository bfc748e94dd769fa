"""Parties share one world, and nothing else."""

import pytest

from paravent.core.model.seat import Seat
from paravent.forecast.staging import Setup, stage
from tests.parties.club import Club, screen_of


def test_heroes_of_another_party_are_off_the_table():
    club = Club("loot money=40; split; damage party 3; add Rat life=5; fight")
    assert club.state["party"] == "mardi" and club.names == club.state["order"] == ["Alf", "Bert", "Rat"]
    club.run("end; go cave")
    cleo = club.sheet("Cléo")
    assert (cleo.life, cleo.scene, cleo.stats.get("money"), club["Alf"]["stats"]["money"]) == (
        30,
        "main",
        None,
        20,
    )
    club.run("party jeudi")
    assert (club.state["scene"], club.state["trail"], club.names) == ("main", [], ["Cléo", "Rat"])


@pytest.mark.parametrize("line", ["damage Cléo 1", "move Cléo to cave", "give Cléo rope", "absent Cléo"])
def test_only_show_set_and_party_name_a_hero_of_another_party(line):
    assert "Cléo is in the party jeudi" in Club().refuse(line)


def test_a_change_to_a_hero_of_another_party_is_told_to_that_party():
    club = Club("go cave")
    assert "luck 7" in club.run("set Cléo luck=7") and "luck 7" in club.run("show Cléo")
    assert "luck 7" in club.seen_by(club.seat("Cléo")) and "luck 7" not in club.seen_by(club.seat("Alf"))
    assert (club.state["party"], club.state["scene"]) == ("mardi", "cave")
    assert "No creature" in club.refuse("show Cléo", club.seat("Alf"))


def test_an_unfinished_fight_waits_for_its_party():
    club = Club("add Rat life=5 initiative=1; fight; effect Rat slow rounds=2; next")
    before = club.table.campaign.scenes["main"].fight
    club.run("party jeudi; add Bat life=3; scene main name=square")
    assert club.moment == (0, None)
    for line in ("fight", "remove Rat", "move Rat to cave", "lurk Rat"):
        assert "mardi has a fight on" in club.refuse(line)
    club.run("remove Bat; go cave; add Bat life=3; fight; end; party mardi")
    assert club.table.campaign.scenes["square"].fight == before
    assert (club.moment, club.effects("Rat")) == ((1, "Bert"), ["slow"])


def test_what_one_party_kills_is_dead_for_the_next():
    club = Club("go cave; add Rat life=5 money=3; fight; damage Rat 9; end; party jeudi; go cave")
    assert (club.names, club.state["money"]) == (["Cléo"], 3)


def test_each_party_has_its_own_pool_of_experience():
    start = "hero Alf life=9 courage=9; hero Bert life=9 courage=9; hero Cléo life=9 courage=9"
    club = Club("party mardi with Alf,Bert; party jeudi with Cléo; party mardi", start, "oeil-noir")
    club.run("add Ork; fight; end xp=5; party jeudi; fight; end xp=5")
    assert [club.sheet(name).stats["xp"] for name in ("Alf", "Bert", "Cléo")] == [2, 2, 5]
    assert club.table.campaign.parties["mardi"].pools == {"party": 1}


@pytest.mark.parametrize(
    ("script", "line", "problem"),
    [
        ("", "party lundi", 'No party is called "lundi"'),
        ("add Rat life=5; fight", "party jeudi with Alf", "Alf is in a fight"),
        ("add Rat life=5; fight; flee Alf; party jeudi", "party jeudi with Alf", "Alf is in a fight"),
        ("add Rat life=5", "party jeudi with Rat", "Rat is no hero"),
        ("", "party mardi name=Jeudi", "is taken"),
        ("", "party jeudi forget", "has heroes: Cléo"),
        ("go cave; party jeudi", "forget cave", "Alf is there"),
    ],
)
def test_bad_input_changes_nothing(script, line, problem):
    assert problem in Club(script).refuse(line)


def test_a_hero_changes_tables_with_its_companions_and_its_memories():
    club = Club(
        "follower Dog of Bert life=4; go cave; note the seal; party jeudi; go inn; note the heist",
        rules=["followers"],
    )
    club.run("party jeudi with Bert")
    assert (club.state["scene"], club.names) == ("inn", ["Bert", "Dog", "Cléo"])
    bert = club.seen_by(club.seat("Bert"))
    assert "the seal" in bert and "the heist" not in bert
    assert all(
        "the seal" not in club.seen_by(seat) for seat in (club.seat("Cléo"), screen_of("jeudi"), Seat())
    )


def test_a_joint_evening_is_in_both_logs_and_shares_no_past():
    club = Club("go cave; go crypt; note the seal; party jeudi; note the heist").later()
    club.run("party mardi with jeudi; note the dragon")
    assert club.names == ["Alf", "Bert", "Cléo"]
    for guest in (club.seat("Cléo"), screen_of("jeudi")):
        seen = club.seen_by(guest)
        assert "the dragon" in seen and "the heist" in seen and "the seal" not in seen and "cave" not in seen
    club.run("party jeudi with jeudi")
    assert (club.names, club.state["scene"]) == (["Cléo"], "crypt")
    club.run("note the road; party mardi")
    assert "the dragon" in club.run("recap") and "the road" not in club.run("recap")
    recap = club.run("recap", screen_of("jeudi"))
    assert "the dragon" in recap and "the road" in recap
    assert "the heist" not in club.seen_by(screen_of("mardi"))


def test_guests_take_the_date_of_their_hosts_and_their_reminders_live_the_evening():
    club = Club("wait 10d; party jeudi; remind 1d soon; remind 3d later; party mardi")
    assert "takes the date of its hosts: Day 11, 08:00" in club.run("party mardi with jeudi")
    parting = club.run("wait 2d; party jeudi with jeudi")
    assert "soon" in parting and "later" not in parting and "later" in club.run("wait 1d")


def test_a_new_hero_knows_the_past_of_its_own_party_alone():
    club = Club("note the seal; hero Dan life=5; hero Eve life=5; party jeudi with Eve")
    assert "the seal" in club.seen_by(club.seat("Dan")) and "the seal" not in club.seen_by(club.seat("Eve"))
    club.run("party jeudi with Dan; party mardi with Dan")
    assert "the seal" in club.seen_by(club.seat("Dan"))


@pytest.mark.parametrize(
    "script", ["party mardi with Alf; party jeudi with Cléo", "party jeudi with Cléo; party mardi with Alf"]
)
def test_the_past_of_a_campaign_goes_to_the_party_that_lived_it(script):
    club = Club(start="hero Alf life=9; go cave; note the seal").later()
    club.run(f"hero Cléo life=9; {script}")
    for seat in (club.gm_of("mardi"), screen_of("mardi")):
        assert "the seal" in club.run("recap", seat)
    for seat in (club.gm_of("jeudi"), screen_of("jeudi"), club.seat("Cléo")):
        assert "the seal" not in club.seen_by(seat)


def test_a_renamed_party_keeps_its_log_its_fight_and_its_screen():
    club = Club("go cave; note the seal; add Rat life=5; fight; party mardi name=lundi")
    assert (club.state["party"], club.state["trail"], club.moment) == ("lundi", ["cave"], (1, "Alf"))
    assert all("the seal" in club.seen_by(seat) for seat in (Seat(), screen_of("mardi")))
    club.run("end; party jeudi with lundi; party lundi forget")
    assert list(club.table.campaign.parties) == ["main", "jeudi"]


def test_talk_stays_in_its_party():
    club = Club("say hello all; whisper party psst")
    assert "hello all" in club.seen_by(screen_of("mardi")) and "psst" in club.seen_by(club.seat("Bert"))
    for seat in (club.seat("Cléo"), screen_of("jeudi")):
        assert "hello" not in club.seen_by(seat) and "psst" not in club.seen_by(seat)
    assert "can hear you" in club.refuse("whisper Cléo hi", club.seat("Alf"))


def test_an_absent_hero_travels_but_takes_no_part():
    club = Club(
        "follower Dog of Bert life=4; absent Bert; go cave; add Rat life=5; fight", rules=["followers"]
    )
    assert club.state["order"] == ["Alf", "Rat"] and club["Bert"]["absent"] and club["Dog"]["absent"]
    assert "Bert is absent" in club.refuse("join Bert")
    club.run("damage party 3; loot money=10; split; present Bert")
    assert [club[name]["life"] for name in ("Alf", "Bert", "Dog")] == [27, 30, 4]
    assert (club["Alf"]["stats"]["money"], club.state["order"]) == (10, ["Alf", "Bert", "Rat"])
    club.run("absent Alf")
    assert club.moment == (1, "Bert")


def test_an_absent_hero_earns_nothing():
    club = Club(
        "absent Bert; add Ork; fight; end xp=6; award Alf,Bert 4",
        "hero Alf life=9 courage=9; hero Bert life=9 courage=9",
        "oeil-noir",
    )
    assert (club["Alf"]["stats"]["xp"], club["Bert"]["stats"]["xp"]) == (10, 0)


def test_rivals_share_only_when_told_who():
    club = Club("set Bert side=rivals; loot money=40")
    assert "split among party" in club.refuse("split")
    club.run("split among rivals")
    assert club["Bert"]["stats"]["money"] == 40


def test_a_forecast_has_the_heroes_who_play_and_no_bystander():
    club = Club("npc Maud life=9; absent Bert; add Rat life=5; party jeudi; fight; party mardi")
    club.run("scene cave; add Bat life=5")
    for scene in ("main", "cave"):
        staged = stage(club.table.campaign, club.table.rules, Setup(scene))
        assert (list(staged.heroes.values()), staged.sides) == (["Alf"], ("party", "enemies"))
