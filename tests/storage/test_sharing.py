import csv
import io

import pytest

from paravent.core.engine.table import Table
from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.state import Campaign
from paravent.storage import create_campaign, import_into, open_table, read_campaign
from tests.storage.tools import INN, REGISTRY, files, play, session

CSV = """\
name,life,courage,at,damage,items
Araignée,2d6+4,12,8,1d6+2,
Chef d'escouade,1200,13,11,4,"épée, cuir"
"""
FRENCH = (
    "Bestiaire du nord;;\r\n\r\nNOM;Points de vie;Courage;Attaque;Dégâts (dés);Objets\r\n;;;\r\n"
    "Araignée;2D6 + 4;12,0;8E+00;1W6+2;-\r\n\r\n Chef d'escouade ;1\xa0200;13;11;4;épée, cuir;;\r\n"
)


def campaign_file(path, system, script):
    create_campaign(path, Campaign(system, house_rules=("followers",)))
    session(path, script)
    return path


def imported(path, content, system="oeil-noir"):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    table = Table(Campaign(system), REGISTRY)
    return table, import_into(table, Seat(), path)


def test_a_hero_goes_from_book_to_book_in_one_undoable_step(tmp_path, cli):
    script = "add Rat life=3\nhero Lou life=30 special=2 xp=4\nfollower Médor of Lou life=5\ngive Lou lampe\n"
    first = campaign_file(tmp_path / "1.toml", "dh2", script + "damage Lou 4\neffect Lou las rounds=2")
    second = campaign_file(tmp_path / "2.toml", "dh2", "hero Alf life=9\nhero Bert life=9\nhero Cy life=9")
    before, source = read_campaign(second, REGISTRY), first.read_bytes()
    assert cli("import", second, first, "lou")[0] == 0
    *_, lou, dog = read_campaign(second, REGISTRY).creatures.values()
    assert (lou.id, lou.life, lou.stats["special"], lou.stats["xp"], lou.effects) == (4, 26, 2, 4, ())
    assert (lou.items[0].name, dog.name, dog.leader, first.read_bytes()) == ("lampe", "Médor", 4, source)
    session(second, "undo")
    assert read_campaign(second, REGISTRY) == before


def test_a_hero_who_no_longer_meets_the_needs_of_its_type_is_imported_as_it_is(inn):
    script = "hero Gim type=nain strength=12 dexterity=12\nset Gim strength=9"
    other = campaign_file(inn.with_name("other.toml"), "oeil-noir", script)
    table = Table(Campaign("oeil-noir"), REGISTRY)
    assert import_into(table, Seat(), other).ok
    assert table.campaign.creatures == read_campaign(other, REGISTRY).creatures


def test_clashes_are_refused_by_name_unless_they_may_be_replaced(inn, cli):
    script = "hero eloise life=12\nbestiary Loup life=3\nadd Ork\nencounter save Guet"
    other = campaign_file(inn.with_name("other.toml"), "oeil-noir", script)
    code, _, error = cli("import", inn, other)
    assert (code, inn.read_text("utf-8")) == (1, INN)
    assert "eloise, Loup" in error
    assert "Did you mean Guet?" in cli("import", inn, other, "Guett")[2]
    assert cli("import", inn, other, "--replace")[0] == 0
    campaign = read_campaign(inn, REGISTRY)
    assert [(key, sheet.max_life) for key, sheet in campaign.creatures.items()] == [(1, 12), (2, 15)]
    assert (campaign.bestiary[0].stats, campaign.encounters[0].name) == ({"life": 3}, "Guet")


def test_another_system_and_a_player_are_refused(inn):
    other = campaign_file(inn.with_name("other.toml"), "dh2", "hero Lou life=5")
    table = Table(read_campaign(inn, REGISTRY), REGISTRY)
    assert "plays dh2" in str(import_into(table, Seat(), other).error)
    assert "Only the GM" in str(import_into(table, player_seat(table.campaign, "elo"), other).error)


@pytest.mark.parametrize(
    "content",
    [
        FRENCH.encode("cp1252"),
        FRENCH.replace(";", "\t").encode("utf-16"),
        ("sep=,\n" + CSV).encode("utf-8-sig"),
    ],
    ids=["semicolon", "tab", "comma"],
)
def test_a_sheet_as_people_save_it_reads_as_the_clean_one(tmp_path, content):
    table, reply = imported(tmp_path / "b.CSV", content)
    assert (reply.error, reply.warnings) == (None, ())
    spider, chief = table.campaign.bestiary
    assert spider.stats == {"life": "2d6+4", "courage": 12, "at": 8, "damage": "1d6+2"}
    assert (chief.stats["life"], [item.get("pr") for item in chief.items]) == (1200, [None, 3])
    assert table.campaign == imported(tmp_path / "clean.csv", CSV)[0].campaign


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('Rat,"1,25"', "1,25"),
        ("Rat,3,9.5", "whole number"),
        ("araignee,3", "Another entry has this name"),
        (",3,9", "has no name"),
        ("Rat,3,9,9,1,dague,gourdin", "no header"),
        ('"Rat,3\nOurs,4', "quotes don't match"),
        ("Rat,3,9,9,1,[{", "TOML list"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(tmp_path, row, message):
    table, reply = imported(tmp_path / "b.csv", CSV + row)
    assert "b.csv, line 4: " in str(reply.error)
    assert message in str(reply.error)
    assert table.campaign.bestiary == ()


def test_an_unknown_column_and_rows_that_are_no_monsters_are_warnings(tmp_path):
    table, reply = imported(tmp_path / "b.csv", CSV.replace("courage", "curage") + "Marais\nTotal,9,25\n")
    assert [text.args["line"] for text in reply.warnings] == [1, 4, 5]
    assert "Did you mean courage?" in str(reply.warnings[0])
    assert [entry.stats["curage"] for entry in table.campaign.bestiary] == [12, 13]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_bestiary_goes_to_a_sheet_as_text_and_comes_back_the_same(inn, cli, language):
    texts = ["=1+1", "+cmd", "-A1", "@SUM(1)", "'=x", "3/4", "007", "a;b,c", "'plain", "-"]
    entries = [
        f'[[bestiary]]\nname = "{text}"\nnotes = "{text}"\nlife = "-1d6+9"\nat = -2\n' for text in texts
    ]
    last = 'hidden = true\nside = "loups"\nitems = [{ name = "croc, long", damage = "1d6" }]\n'
    inn.write_text(INN + 'items = ["cuir", "os"]\nnotes = "A\\nB"\n' + "".join(entries) + last, "utf-8")
    out = inn.with_suffix(".csv")
    assert cli("export", inn, out, "--lang", language)[0] == 0
    rows = list(
        csv.reader(io.StringIO(out.read_text("utf-8-sig")), delimiter=";" if language == "fr" else ",")
    )
    assert {cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))} == {"-2"}
    assert imported(out, out.read_bytes())[0].campaign.bestiary == read_campaign(inn, REGISTRY).bestiary


def test_the_log_is_markdown_in_which_text_stays_text(inn, cli):
    session(inn, "add Loup\nfight\nnote <b>*gras*</b> [x](y)\nnote oubliée\nundo")
    cli("export", inn, inn.with_suffix(".md"))
    text = inn.with_suffix(".md").read_text("utf-8")
    assert text.startswith("# L'auberge\n")
    assert "\n### Round 1\n" in text
    assert r"\<b\>\*gras\*\</b\> \[x\](y)" in text
    assert text.count("oubliée") == 1  # In the line that says it was undone.


def test_the_players_log_has_no_secret_and_covers_a_split_party(inn, cli):
    script = (
        "add Spectre hidden life=9\nadd Loup\nnote secret trésor\nhero Alf\nmove Alf to cave\nnote dehors\n"
    )
    session(inn, script + "scene cave\nnote dedans\nscene coulisses\nadd Ogre")
    cli("export", inn, inn.with_name("gm.md"))
    cli("export", inn, inn.with_name("players.md"), "--players")
    gm, players = (inn.with_name(name).read_text("utf-8") for name in ("gm.md", "players.md"))
    words = ["Spectre", "trésor", "14/14", "Ogre", "Loup", "dehors", "dedans"]
    assert [word for word in words if word in gm] == words
    assert [word for word in words if word in players] == ["Loup", "dehors", "dedans"]


def test_a_copy_is_the_whole_campaign_and_can_be_made_while_it_is_open(inn, cli):
    inn.write_text(INN.replace('["coup', '["lune", "coup'), "utf-8")
    out = inn.parent / "out" / "copy.toml"
    with open_table(inn, REGISTRY, without=["lune"]) as opened:
        play(opened.table, "add Loup\nfight")
        assert cli("export", inn, out)[0] == 0
        assert cli("check", inn, "--without", "lune")[0] == 0
    assert files(out.parent) == {out.relative_to(out.parent): inn.read_bytes()}


def test_export_never_overwrites_unasked_and_never_a_campaign_in_play(inn, cli):
    out = inn.with_name("copy.toml")
    out.write_text(INN + "# mine", "utf-8")
    assert "--force" in cli("export", inn, out)[2]
    assert "the campaign itself" in cli("export", inn, inn, "--force")[2]
    assert "must end in" in cli("export", inn, inn.with_suffix(".pdf"))[2]
    assert "Only the log" in cli("export", inn, out, "--players", "--force")[2]
    with open_table(out, REGISTRY):
        assert "open in another" in cli("export", inn, out, "--force")[2]
    assert (out.read_text("utf-8"), inn.read_text("utf-8")) == (INN + "# mine", INN)
    assert cli("export", inn, out, "--force")[0] == 0
    assert "# mine" not in out.read_text("utf-8")


RULES = """system = "5e"
heroes = [{ name = "Brakka", life = 9, features = ["Rage"], items = ["Cloak"] }]
features = [{ name = { fr = "Furie", en = "Rage" }, action = { effect = "raging" } }, { name = "Luck" }]
conditions = [{ name = "raging", resist = true }, { name = "cursed" }]
items = [{ name = "Cloak", cases = [{ stats = { ac = 1 } }] }, { name = "Rope" }]
"""


def test_a_hero_brings_the_rules_that_it_needs(tmp_path, cli):
    source, own = tmp_path / "source.toml", campaign_file(tmp_path / "own.toml", "5e", "")
    source.write_text(RULES, "utf-8")
    assert cli("import", own, source, "Brakka")[0] == 0
    table = session(own, "act Rage\ndamage Brakka 4").table
    campaign, [brakka] = table.campaign, table.look(Seat()).here
    assert (brakka.life, brakka.stat("ac")) == (7, 11)
    assert [len(campaign.features), len(campaign.conditions), len(campaign.items)] == [1, 1, 1]
    source.write_text(RULES.replace("resist", "immune"), "utf-8")
    assert "already has raging" in cli("import", own, source, "Rage")[2]
