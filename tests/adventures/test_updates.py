"""A corrected version of an adventure, taken into a campaign that has played it."""

from pathlib import Path

import pytest

from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.tables import table_name
from paravent.storage import import_into
from paravent.storage.exchange.adventure import AdventureSource
from tests.adventures.tools import (
    CLEAR_THE_RACE,
    HEROES,
    MILL,
    bring,
    club,
    edited,
    fresh,
    loot,
    monsters,
    reopened,
    said,
    sheet,
    table_of,
)
from tests.storage.tools import play, read


def test_the_dead_stay_dead_and_reset_brings_the_corrected_ones():
    table = club(f"{CLEAR_THE_RACE}\ngo Loft\ndamage Loup 4")
    played, second = (
        table.campaign,
        edited(MILL, "life = 12", "life = 16", "life = 14, at = 9", "life = 20, at = 11"),
    )
    listed = bring(table, second, only_lists=True)
    assert table.campaign is played
    assert bring(table, second).splitlines()[1:] == listed.splitlines()[1:]
    assert "Gobelin 1 (1 Race): the author's change is taken (life). It doesn't come back." in listed
    wolf = sheet(table.campaign, "Loup")
    assert (monsters(table.campaign, "1 Race"), wolf.life, wolf.max_life, wolf.stats["at"]) == (
        {},
        16,
        20,
        11,
    )
    assert "up to date" in bring(table, second)
    play(table, "undo")
    assert table.campaign == played
    play(table, "redo\nreset Race")
    assert monsters(table.campaign, "1 Race") == {"Gobelin 1": 16, "Gobelin 2": 16}
    bring(table, MILL)
    assert monsters(table.campaign, "1 Race") == {"Gobelin 1": 12, "Gobelin 2": 12}


@pytest.mark.parametrize(
    ("change", "race", "loft"),
    [
        (("Elixer", "Elixir"), ["torche ×2", "gourdin", 1], [25]),
        (("price = 30", "price = 50"), ["torche ×2", "gourdin", 1], [25]),
        (("count = 3", "count = 5"), ["gourdin", "torche ×4", 1], [25]),
        (("hidden_money = 25", "hidden_money = 40"), ["torche ×2", "gourdin", 1], [25, "(15)"]),
        (
            ('"corde", ', "", 'loot = [{ name = "El', 'loot = ["corde", { name = "El'),
            ["torche ×2", "gourdin", 1],
            [25],
        ),
        (('"corde"', '"pelle"'), ["torche ×2", "gourdin", "pelle", 1], [25]),
    ],
    ids=["renamed", "changed", "more", "money", "moved", "another"],
)
def test_taken_loot_stays_taken(change, race, loft):
    table = club(f"{CLEAR_THE_RACE}\ngo Loft\nloot reveal\ntake Alf Elixer")
    alf, second = sheet(table.campaign, "Alf"), edited(MILL, *change)
    bring(table, second)
    assert (loot(table, "1 Race"), loot(table, "2 Loft"), sheet(table.campaign, "Alf")) == (race, loft, alf)
    play(table, "reset Race\nreset Loft")
    for name in ("1 Race", "2 Loft"):
        assert sorted(map(str, loot(table, name))) == sorted(map(str, loot(table_of(second), name)))


@pytest.mark.parametrize("replace", [False, True])
def test_where_both_changed_a_text_the_gms_stays_and_the_authors_is_beside_it(replace):
    mine = 'scene "2 Loft" text=Mine. notes=Mine.\nset Loup notes=Mine. at=3\npage Letter text=Mine. reveal'
    table = club(f"{mine}\ngo Loft")
    second = edited(
        MILL,
        "Flour.",
        "zq1",
        "A rotten plank.",
        "zq2",
        "Come at midnight.",
        "zq3",
        "at = 9,",
        'at = 12, notes = "zq4",',
    )
    report, campaign = bring(table, second, replace=replace), table.campaign
    wolf, loft = sheet(campaign, "Loup"), campaign.scenes["2 Loft"]
    assert {loft.text, loft.notes, wolf.notes, campaign.pages[0].text} == {"Mine."}
    assert (wolf.stats["at"], reopened(table)) == (12 if replace else 3, campaign)
    lines = ("show", "show Loup", "page Letter", "author")
    for text in (report, "".join(said(table, line) for line in lines[:3]), said(table, "author")):
        assert all(f"zq{n}" in text for n in range(1, 5))
    assert "zq" not in "".join(said(table, line, player_seat(campaign, "Alf")) for line in lines)
    assert "zq" not in repr(fresh(table))
    play(table, "author 2 take\nauthor Letter forget")
    assert (table.campaign.scenes["2 Loft"].text, table.campaign.pages[0].text) == ("zq1", "Mine.")
    assert "up to date" in bring(table, second, replace=replace)
    assert said(table, "author").splitlines()[::2] == ["Loup (2 Loft)", "│ zq4"]


def test_the_notes_that_play_added_are_no_change_of_the_gms():
    table = club(CLEAR_THE_RACE)
    bring(table, edited(MILL, "is stuck", "is open"))
    assert table.campaign.scenes["1 Race"].notes == "The sluice is open.\n\nGobelin 2 — Has the key."


def test_rooms_that_the_author_numbers_anew_keep_their_play():
    table = club(f'{CLEAR_THE_RACE}\nscene "2 Loft" name=Attic\nscene "1 Race" notes=Mine.')
    names = (
        "1 Race",
        "Weir",
        "3 Cellar",
        "1 Race",
        "2 Loft",
        "4 Loft",
        "Gobelin",
        "Kobold",
        "Flour",
        "Chaff",
    )
    report, campaign = bring(table, edited(MILL, *names)), table.campaign
    assert {name: (scene.text, scene.notes[:5]) for name, scene in campaign.scenes.items()} == {
        "Weir": ("Black water.", "Mine."),
        "Attic": ("Chaff.", "A rot"),
        "1 Race": ("Damp.", ""),
    }
    assert ("added" in report, monsters(campaign, "Weir"), reopened(table)) == (False, {}, campaign)
    assert (campaign.scene, sheet(campaign, "Alf").scene, campaign.parties["main"].trail) == (
        "Weir",
        "Weir",
        ("Weir",),
    )
    assert list(monsters(fresh(table), "Weir")) == ["Kobold 1", "Kobold 2"]


def test_what_the_author_removes_goes_unless_it_is_changed_played_or_used():
    bare = 'title = "The Mill"\nsystem = "oeil-noir"\nscenes = [{ name = "3 Cellar", text = "Damp." }]'
    untouched = club()
    bring(untouched, bare)
    assert fresh(untouched) == fresh(table_of(edited(bare, 'title = "The Mill"\n', "")))
    script = "give Alf Elixer\neffect Alf soaked\nbestiary Rat life=3\npage Letter reveal\nrule on lucky"
    table = club(f'{CLEAR_THE_RACE}\n{script}\nscene "2 Loft"\nloot perle')
    bring(table, bare)
    campaign = table.campaign
    kept = (campaign.items, campaign.conditions, campaign.bestiary, campaign.pages, campaign.rules)
    assert ([len(one) for one in kept], campaign.tables, campaign.encounters) == ([1] * 5, (), ())
    assert (campaign.scenes["1 Race"].text, loot(table, "2 Loft"), monsters(campaign, "2 Loft")) == (
        "Black water.",
        ["perle"],
        {},
    )


def test_what_the_gm_deleted_stays_deleted():
    table = club(
        "forget Loft\nbestiary Rat forget\npage Letter forget\n"
        'scene "1 Race"\nremove Gobelin 1\nloot clear corde'
    )
    before = fresh(table)
    report = bring(
        table,
        edited(MILL, "Flour.", "Dust.", "Squeaks.", "Bites.", "midnight", "noon", "money = 2 ", "money = 3 "),
    )
    assert (fresh(table), report.count("you had deleted it")) == (before, 4)


def test_lists_take_the_authors_changes_field_by_field():
    table = club("bestiary Rat courage=7\npage Letter name=Note\npage Note reveal")
    changes = (
        "life = 2,",
        "life = 4,",
        "An owl",
        "A bat",
        "count = 3 }] }]",
        "count = 5 }] }]",
        "pa = -1",
        "pa = -2",
    )
    bring(table, edited(MILL, *changes, "at = 1 }", "at = 2 }", "midnight", "noon", "Noises", "Night noises"))
    campaign = table.campaign
    assert (campaign.bestiary[0].stats, campaign.encounters[0].monsters[0].count) == (
        {"life": 4, "courage": 7},
        5,
    )
    assert campaign.tables == ({"name": "Night noises", "rows": ["A bat", "A creak"]},)
    assert (campaign.rules[0]["stats"], campaign.conditions[0]["stats"]) == ({"at": 2}, {"pa": -2})
    assert ([(page.name, page.text) for page in campaign.pages], campaign.house_rules) == (
        [("Note", "Come at noon.")],
        (),
    )


@pytest.mark.parametrize(
    ("text", "handouts"), [("midnight", ("Second Letter",)), ("the traitor's", ("Letter",))]
)
def test_a_party_never_gets_a_page_by_a_guess(text, handouts):
    table = club("page Letter reveal")
    bring(table, edited(MILL, "Letter", "Second Letter", "midnight", text))
    assert table.campaign.parties["main"].handouts == handouts


def test_an_open_fight_goes_on():
    table = club("go Race\nfight")
    bring(
        table,
        edited(
            MILL,
            '"Gobelin 2", scene = "1 Race"',
            '"Gobelin 2", scene = "3 Cellar"',
            '"Gobelin 1"',
            '"Troll"',
            "at = 7, courage = 5, items",
            "at = 1, courage = 5, items",
        ),
    )
    assert (len(table.look(Seat()).fighters()), reopened(table)) == (4, table.campaign)
    play(table, "next\nnext\nnext\nend")


def test_replace_keeps_the_gms_texts_and_the_partys_things():
    own = (
        'scene "1 Race" notes=Mine.\nadd Ork\nadd Ogre life=9 notes=Pet.\nloot os\nloot anneau notes=Cursed.'
    )
    text = 'system = "oeil-noir"\ntables = [{ name = "Noises", rows = ["Mine", "Too"] }]'
    table = table_of(
        text,
        f"{HEROES}\nset Alf notes=Brave. money=7\nbestiary Rat life=9 notes=Mine.\n{own}"
        "\ngo Race\ndrop Alf lanterne\ngive Alf flûte",
    )
    theirs = f'{MILL}[[heroes]]\nname = "Alf"\nlife = 20\nmoney = 2\nitems = ["épée"]'
    with pytest.raises(AssertionError, match="already has Alf, 1 Race, Rat, Noises"):
        bring(table, theirs)
    bring(table, theirs, replace=True)
    campaign, alf = table.campaign, sheet(table.campaign, "Alf")
    assert (campaign.scenes["1 Race"].text, campaign.scenes["1 Race"].notes) == ("Black water.", "Mine.")
    assert list(monsters(campaign, "1 Race")) == ["Ogre", "Gobelin 1", "Gobelin 2"]
    assert loot(table, "1 Race") == ["anneau", "lanterne", "corde", "torche ×3", 9]
    assert (campaign.bestiary[0].stats["life"], campaign.bestiary[0].notes) == (2, "Mine.")
    assert [(table_name(one), one["rows"][0]) for one in campaign.tables] == [
        ("Noises", "An owl"),
        ("Noises (2)", "Mine"),
    ]
    assert (alf.max_life, alf.notes, {"épée", "flûte"} <= {item.name for item in alf.items}) == (
        20,
        "Brave.",
        True,
    )
    assert alf.stats["money"] == 7
    play(table, "damage Alf 5")
    assert "up to date" in bring(table, theirs, replace=True)


def test_a_scene_that_an_earlier_release_played_learns_its_prepared_state_and_stays_as_it_is():
    old = edited(
        MILL,
        "format = 3",
        'format = 2\nlast_id = 9\ntrail = ["1 Race"]',
        "npcs =",
        "# ",
        '"corde"',
        '"lanterne"',
        '  { name = "Gobelin 2"',
        "# ",
    )
    table = table_of(old)
    bring(table, MILL)
    assert (list(monsters(table.campaign, "1 Race")), loot(table, "1 Race")) == (
        ["Gobelin 1"],
        ["lanterne", "torche ×3", 9],
    )
    play(table, "reset Race")
    assert (len(monsters(table.campaign, "1 Race")), loot(table, "1 Race")) == (
        2,
        ["lanterne", "torche ×3", "corde", 9],
    )


def test_another_adventure_of_the_same_title_removes_nothing():
    table = club()
    bring(table, 'title = "The Mill"\nsystem = "oeil-noir"\nscenes = [{ name = "Tower", text = "Tall." }]')
    assert (len(table.campaign.scenes), len(table.campaign.pages)) == (4, 1)


def test_a_version_whose_title_has_changed_is_refused_with_the_cause():
    table = club()
    source = AdventureSource(
        Path("mill.toml"), read(edited(MILL, "The Mill", "Mill v2", "Damp", "Wet")).campaign
    )
    reply = import_into(table, Seat(), source)
    assert "already has 3 Cellar" in str(reply.error) and 'new version of "The Mill"' in str(
        reply.warnings[0]
    )


def test_a_monster_that_players_have_met_stays_in_sight_until_the_room_is_reset():
    table = club("go Race\ntake Alf corde")
    bring(table, edited(MILL, 'notes = "Has the key."', "hidden = true"))
    assert not sheet(table.campaign, "Gobelin 2").hidden
    play(table, "reset Race")
    assert sheet(table.campaign, "Gobelin 2").hidden


def test_a_new_page_never_takes_the_place_of_one_that_the_gm_has_given_its_name():
    table = club("page Letter name=Map")
    bring(table, edited(MILL, '"Letter", text = "Come at midnight."', '"Map", text = "North."'))
    assert [(page.name, page.text) for page in table.campaign.pages] == [
        ("Map", "Come at midnight."),
        ("Map (2)", "North."),
    ]


def test_what_two_adventures_have_brought_stays_when_one_drops_it():
    table, tables = club(), 'tables = [{ name = "Noises", rows = ["An owl", "A creak"] }]'
    bring(table, f'title = "The Tower"\nsystem = "oeil-noir"\n{tables}')
    bring(table, edited(MILL, tables, ""))
    assert len(table.campaign.tables) == 1
