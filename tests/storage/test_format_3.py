"""What format 3 adds."""

import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.storage import open_table
from tests.storage.tools import INN, REGISTRY, play, problems, read, session

HERE = Path(__file__).parent


def test_the_saved_sample_opens_whole_and_can_be_undone(tmp_path):
    shutil.copytree(HERE / "format3", tmp_path, dirs_exist_ok=True)
    with open_table(tmp_path / "crypt.toml", REGISTRY) as opened:
        table, sheets = opened.table, opened.table.campaign.creatures
        assert opened.warnings == []
        assert [(sheet.name, sheet.scene) for sheet in sheets.values()] == [
            ("Alf", "main"),
            ("Ork", "main"),
            ("Ork", "crypte"),
            ("Gobelin A", "crypte"),
        ]
        assert [item.label for item in sheets[1].items] == ["épée #2", "épée #1"]
        assert (sheets[1].effects[0].source, table.campaign.memory["lurker#4"]) == (3, "A")
        assert [(item.name, item.shop) for item in table.campaign.items] == [
            ("baume", True),
            ("relique", None),
        ]
        while table.execute("undo", Seat()).ok:
            pass
        assert table.campaign.creatures == {}


def test_only_the_gm_buys_what_is_not_in_the_shop(inn):
    inn.write_text(f'{INN}[[items]]\nname = "rubis"\nprice = 9', "utf-8")
    with open_table(inn, REGISTRY) as opened:
        play(opened.table, "set elo money=50")
        assert "rubis" not in str(opened.table.execute("buy rubi", Seat("player", 1)).error).replace(
            '"rubi"', ""
        )
        play(opened.table, "buy elo rubis")
        assert opened.table.campaign.creatures[1].items[0].props == {"price": 9}


def test_monsters_of_one_name_are_saved_with_the_right_links(inn):
    script = """rule on followers
        add Ork
        follower Chien of Ork life=3 courage=1
        scene cave
        add Ork
        follower Rat of Ork life=3 courage=1
        move elo to cave
        fight
        effect elo mordue source=Ork until=end:Ork
        effect elo maudite source=Ork
        move elo to main
        scene main
        fight"""
    saved = session(inn, script).table.campaign
    loaded = read(inn.read_text("utf-8"))
    assert (loaded.campaign, loaded.warnings) == (saved, [])


@pytest.mark.parametrize("seed", range(5))
def test_namesakes_come_back_from_the_file_as_they_were_played(inn, seed):
    pick = Random(seed).choice
    with open_table(inn, REGISTRY, seed=seed) as opened:
        table = opened.table
        for number in range(90):
            here = [s.name for s in table.campaign.creatures.values() if s.scene == table.campaign.scene]
            who, other = (f'"{pick(here or ["Ork"])}"' for _ in range(2))
            scene, sword = pick(["main", "cave", "tour"]), f"lame {pick(['', '#1', '#2', '#1b'])}"
            numbers = f"damage={pick('12')} {pick(['', 'notes=maudite'])}"
            lines = [
                *("add Ork", "add Ork x2 alias=Ombre", f"scene {scene}", f"move {who} to {scene}", "undo"),
                *(f"{verb} {who}" for verb in ("lurk", "reveal", "remove")),
                *("fight", "auto", "end", "rule on followers", f"follower Page{number} of {who} life=3"),
                f"effect {who} sort source={other} {pick(['', f'until=end:{other}'])}",
                *(f"give {who} lame {numbers}", f"loot lame {numbers} {pick(['', 'hidden'])}", "loot reveal"),
                *(f"{verb} {who} {sword}" for verb in ("drop", "take", "wield")),
            ]
            reply = table.execute(line := pick(lines), Seat())
            assert "failed" not in str(reply.error), line
            if reply.ok and number > 20:
                loaded = read(inn.read_text("utf-8"))
                assert (loaded.campaign, loaded.warnings) == (table.campaign, []), line


@pytest.mark.parametrize(
    "entries",
    [
        'monsters = [{ name = "Ork" }, { name = "ork" }]',
        'heroes = [{ name = "Ork", life = 3 }]\nmonsters = [{ name = "Ork", scene = "cave" }]',
    ],
)
def test_any_other_name_that_is_given_twice_is_an_error(entries):
    [problem] = problems(f'system = "oeil-noir"\n{entries}')
    assert "Another entry has this name" in problem


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_two_clones_that_git_merges_lose_nothing(inn, tmp_path):
    session(inn, "rule on followers\nadd Ork\nscene cave\nadd Troll\nscene main")
    ours, theirs = shutil.copy(inn, tmp_path / "ours.toml"), shutil.copy(inn, tmp_path / "theirs.toml")
    session(ours, "follower Page of elo life=5\nengage Page")
    session(theirs, "add Gobelin\nlurk Gobelin")
    subprocess.run(["git", "merge-file", ours, inn, theirs], check=True)
    assert ours.read_text("utf-8").count("\nid = 4\n") == 2
    merged = session(ours)
    assert ["Page has the id 4 too" in str(warning) for warning in merged.warnings] == [True]
    assert merged.table.campaign.memory == {"followers/engaged#4": True, "lurker#5": "A"}
    assert session(ours, "reveal Gobelin").table.campaign.creatures[5].name == "Gobelin"
    assert session(ours).warnings == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_of_format_2_leaves_its_letter_to_the_lurker(order):
    entries = [
        '{ name = "Ork", id = 15 }',
        '{ name = "Gobelin A", from = "Gobelin", id = 15, hidden = true }',
    ]
    memory = '[memory]\n"lurker#15" = "A"\n"initiative#15" = 7'
    head = 'format = 2\nsystem = "oeil-noir"\nlast_id = 15'
    campaign = read(f"{head}\nmonsters = [{', '.join(entries[::order])}]\n{memory}").campaign
    [lurker] = [sheet.id for sheet in campaign.creatures.values() if sheet.hidden]
    assert sorted(campaign.creatures) == [15, 16]
    assert campaign.memory == {
        f"lurker#{lurker}": "A",
        f"from#{lurker}": "Gobelin",
        "initiative#15": 7,
        "initiative#16": 7,
    }


def test_the_saved_club_keeps_its_parties_time_pages_and_prepared_rooms(tmp_path):
    shutil.copytree(HERE / "format3", tmp_path, dirs_exist_ok=True)
    with open_table(tmp_path / "club.toml", REGISTRY) as opened:
        table, campaign = opened.table, opened.table.campaign
        mardi, sheets = campaign.parties["mardi"], {s.name: s for s in campaign.creatures.values()}
        assert (campaign.party, campaign.scenes["1. Porch"].fight.party) == ("jeudi", "jeudi")
        assert (mardi.time, mardi.handouts) == (7_206_000, ("Tilda",))
        assert (len(mardi.reminders), [(one.name, one.filled) for one in mardi.clocks]) == (1, [("Alarm", 1)])
        assert (sheets["Bert"].absent, sheets["Maud"].is_npc, sheets["Wolf 2"].life) == (True, True, 8)
        play(table, "end\nreset Porch")
        assert [s.life for s in table.campaign.creatures.values() if s.name.startswith("Wolf")] == [11, 11]
