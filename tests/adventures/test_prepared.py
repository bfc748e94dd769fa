"""What is play and what is preparation, as `reset` and a fresh adventure tell them apart."""

import pytest

from paravent.core.model.seat import player_seat
from tests.adventures.tools import (
    CLEAR_THE_RACE,
    HEROES,
    MILL,
    edited,
    fresh,
    loot,
    monsters,
    reopened,
    said,
    sheet,
    table_of,
)
from tests.storage.tools import play, problems

GOBLINS = {"Gobelin 1": 12, "Gobelin 2": 12}


@pytest.mark.parametrize(
    "script",
    [
        CLEAR_THE_RACE,
        'scene "1 Race"\ndamage Gobelin 1 5',
        "go Race\nremove Gobelin 2",
        "go Race\nmove Gobelin 1 to Cellar",
        "go Race\neffect Gobelin 1 asleep\nset Gobelin 2 side=rats",
        "go Race\ntake Alf gourdin from Gobelin 1\nhand lanterne to Gobelin 2 by Alf",
        "go Race\ndrop Alf lanterne\nloot clear",
        "go Race\nfight\nadd Ork\ndamage Ork 99\nend",
        "go Loft\nreveal Loup\nloot reveal\ntake Alf Elixer\nsplit",
        'go Race\ntake Alf corde\ngo Cellar\nscene "1 Race"\nremove Gobelin 2\nloot clear',
        "go Race\ndamage Gobelin 1 1\nadd Ork\nloot os\nremove Ork\nloot clear os\nnpc Typo\nremove Typo",
        "go Loft\nmove Maud to Loft",
        'scene "2 Loft"\nloot reveal',
    ],
)
def test_play_never_reaches_the_fresh_adventure(script):
    table = table_of(MILL, HEROES)
    before = fresh(table)
    play(table, script)
    assert (fresh(table), reopened(table)) == (before, table.campaign)
    play(table, "reset Race\nreset Loft")
    assert (monsters(table.campaign, "1 Race"), sheet(table.campaign, "Loup").hidden) == (GOBLINS, True)
    assert loot(table, "2 Loft") == ["(Elixer)", "(25)"]
    assert table.campaign.scenes["1 Race"].notes == "The sluice is stuck."


def test_a_players_own_command_is_play():
    table = table_of(MILL, f"{HEROES}\ngo Race")
    before = fresh(table)
    assert table.execute("take corde", player_seat(table.campaign, "Alf")).ok
    assert (fresh(table), loot(table, "1 Race")) == (before, ["torche ×3", 9])


def test_what_is_changed_where_no_party_is_is_preparation():
    table = table_of(
        MILL, f'{HEROES}\nscene "1 Race"\nremove Gobelin 1\nloot clear corde\nmove Loup to Race\nreveal Loup'
    )
    assert (table.campaign.played, table.campaign.originals) == ({}, {})
    assert monsters(fresh(table), "1 Race") == {"Gobelin 2": 12, "Loup": 14}


def test_reset_keeps_npcs_dropped_things_and_what_was_added_since():
    later = "drop Alf lanterne\nset Maud side=party\nadd Ogre life=40\nloot rubis hidden"
    table = table_of(MILL, f"{HEROES}\n{CLEAR_THE_RACE}\n{later}")
    assert loot(table, "1 Race") == ["torche ×2", "gourdin", "lanterne", 1, "(rubis)"]
    played = table.campaign
    play(table, "reset Race")
    assert monsters(table.campaign, "1 Race") == {"Ogre": 40} | GOBLINS
    assert loot(table, "1 Race") == ["corde", "torche ×3", "lanterne", 9, "(rubis)"]
    assert [item.name for item in sheet(table.campaign, "Alf").items][-1] == "corde"
    assert (sheet(table.campaign, "Maud").side, sheet(fresh(table), "Maud").side) == ("party", "neutral")
    assert loot(table, "1 Race", fresh(table)) == ["corde", "torche ×3", 9, "(rubis)"]
    play(table, "undo")
    assert table.campaign == played


def test_what_a_hero_handed_to_a_monster_is_left_on_the_floor():
    table = table_of(MILL, f"{HEROES}\ngo Race\nhand lanterne to Gobelin 1 by Alf\nreset Race")
    assert "lanterne" in loot(table, "1 Race")
    assert [item.name for item in sheet(table.campaign, "Gobelin 1").items] == ["gourdin"]


def test_a_monster_that_has_joined_the_party_stays_with_it():
    table = table_of(
        MILL, f"{HEROES}\ngo Race\nset Gobelin 2 side=party\nmove Gobelin 2 to Cellar\nreset Race"
    )
    assert (monsters(table.campaign, "1 Race"), list(monsters(table.campaign, "3 Cellar"))) == (
        GOBLINS,
        ["Gobelin 2"],
    )
    assert fresh(table).creatures == fresh(table_of(MILL, "reset Race")).creatures


def test_a_played_room_can_be_prepared_further():
    script = 'go Race\ndamage Gobelin 1 3\ngo Cellar\nscene "1 Race" text=Red.'
    script += "\nset Gobelin 1 at=15 notes=Angry.\nadd Ork"
    table = table_of(MILL, f"{HEROES}\n{script}\ngo Race\nfight\ndamage enemies 99\nend\nreset Race")
    for campaign in (table.campaign, fresh(table)):
        goblin = sheet(campaign, "Gobelin 1")
        assert (goblin.life, goblin.stats["at"], goblin.notes) == (12, 15, "Angry.")
        assert (list(monsters(campaign, "1 Race")), campaign.scenes["1 Race"].text) == (
            [*GOBLINS, "Ork"],
            "Red.",
        )


def test_fights_that_are_improvised_in_one_scene_do_not_pile_up():
    table = table_of('system = "oeil-noir"', HEROES)
    play(table, "add Ork x2\nloot os\nfight\ndamage enemies 99\nend\ntake Alf os\n" * 4)
    assert (len(table.campaign.originals), loot(table, "main", fresh(table))) == (2, ["os"])


def test_reset_is_refused_while_any_party_fights_there():
    table = table_of(MILL, f"{HEROES}\nparty Jeudi with Bea\ngo Race\nfight\nparty main")
    assert "Jeudi has a fight open in 1 Race" in said(table, "reset Race")
    assert 'There is no "Attic"' in said(table, "reset Attic")
    assert "is for the GM" in said(table, "reset Loft", player_seat(table.campaign, "Alf"))


def test_the_prepared_state_follows_a_rename_and_goes_with_a_forgotten_scene():
    table = table_of(MILL, f'{HEROES}\n{CLEAR_THE_RACE}\nscene "1 Race" name=Weir\nreset Weir')
    assert (monsters(table.campaign, "Weir"), loot(table, "Weir")) == (GOBLINS, ["corde", "torche ×3", 9])
    play(table, "go Loft\ndamage Loup 99\nremove Loup\ngo Cellar\nforget Loft")
    assert (list(fresh(table).scenes), len(fresh(table).creatures)) == (["Weir", "3 Cellar"], 3)


def test_a_lurker_and_a_monsters_follower_come_back_as_they_were():
    script = "scene Cave\nadd Gobelin x2\nlurk Gobelin 2\nfollower Chien of Gobelin life=3 courage=3"
    table = table_of('system = "oeil-noir"\nhouse_rules = ["followers"]', f"{HEROES}\n{script}")
    before = fresh(table)
    play(table, "go Cave\nreveal Gobelin A\nfight\ndamage enemies 99\nend")
    assert reopened(table) == table.campaign
    play(table, "reset Cave")
    assert (fresh(table), "It lurks" in said(table, "show")) == (before, True)


def test_a_scene_that_an_earlier_release_played_says_so():
    old = edited(MILL, "format = 3", 'format = 2\nlast_id = 9\ntrail = ["1 Race"]', "npcs =", "# npcs =")
    table = table_of(old)
    assert "its prepared state isn't known" in said(table, "reset Race")
    assert reopened(table) == table.campaign
    assert "stocked again" in said(table, "reset Loft")
    play(table, f"{HEROES}\nreset Race as-is\n{CLEAR_THE_RACE}\nreset Race")
    assert monsters(table.campaign, "1 Race") == GOBLINS


def test_an_old_files_own_prepared_key_is_set_apart():
    table = table_of('format = 2\nsystem = "generic"\nlast_id = 1\nprepared = "on Monday"')
    assert table.campaign.extra == 'old_prepared = "on Monday"\n'


@pytest.mark.parametrize(
    ("record", "problem"),
    [
        ('scenes = [{ name = "A", loot = [{ fate = "eaten" }] }]', "eaten"),
        ('scenes = [{ name = "A", notes = 3 }]', "takes a list"),
        ('adventures = [{ title = "A", parts = [{ kind = "moon", name = "x" }] }]', "is damaged"),
        ("mine = 1", 'no key "mine"'),
    ],
)
def test_a_damaged_record_is_named_with_its_line(record, problem):
    [found] = problems(f'format = 3\nsystem = "generic"\n[prepared]\n{record}')
    assert "line 4" in found and problem in found
