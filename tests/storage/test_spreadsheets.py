"""Importing spreadsheets, and files that Paravent can't read."""

import datetime
import json
import zipfile

import openpyxl
import pytest

from tests.storage.tools import REGISTRY, load

MONSTERS = """\
id,Monster Name,Armor Class,Hit Points,to_hit,Init,XP,Weight
imp,Fen Imp,15 (bark),7 (2d6),+4,+2,50,1.600
wyrm,Salt Wyrm,19,256 (19d12 + 133),+14,–1,"18,000",2
"""


@pytest.fixture
def bring(tmp_path, cli):
    """Imports a file into a new campaign. Gives the exit code, all that was printed, and the campaign."""

    def call(name, content, *flags, system="generic"):
        campaign, source = tmp_path / "c.toml", tmp_path / name
        if not campaign.exists():
            cli("new", campaign, "--system", system)
        if content is not None:
            source.write_bytes(content.encode() if isinstance(content, str) else content)
        code, out, errors = cli("import", campaign, source, *flags)
        loaded = load(campaign, REGISTRY)
        assert loaded.warnings == []
        return code, out + errors, loaded.campaign

    return call


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_each_column_is_understood_and_reported(bring):
    code, said, campaign = bring("m.csv", MONSTERS)
    imp, wyrm = campaign.bestiary
    assert imp.stats == {
        "id": "imp",
        "defence": 15,
        "life": 7,
        "attack": 4,
        "initiative": "1d20+2",
        "xp": 50,
        "weight": "1.600",
    }
    assert (wyrm.stats["initiative"], wyrm.stats["xp"]) == ("1d20-1", 18000)
    assert imp.notes == "Armor Class: 15 (bark)\nHit Points: 7 (2d6)"
    assert (code, said.count('"id" is unknown')) == (0, 1)
    assert "Armor Class → Defence" in said
    assert "Kept as plain text: id, Weight." in said


@pytest.mark.parametrize(
    ("heading", "kept"), [("Init", 2), ("Initiative Bonus", "1d20+2"), ("Init (mod)", "1d20+2")]
)
def test_a_heading_may_say_that_initiative_is_a_bonus(bring, heading, kept):
    assert bring("m.csv", f"name,hp,{heading}\nOrc,9,2")[2].bestiary[0].stats["initiative"] == kept


def test_the_fifth_edition_reads_its_choices_as_people_write_them(bring):
    text = "Title,HP,CR,Size,Type,Str,Saves\nA,9,0.25,M,humanoid (orc),8 (-1),Dex +4\n"
    text += "B,9,½,Large,Beast,9,Con +1"
    _, said, campaign = bring("m.csv", text, system="5e")
    first, second = campaign.bestiary
    assert first.stats == {"life": 9, "cr": "1/4", "size": "medium", "kind": "humanoid", "str": 8}
    assert (second.stats["cr"], second.notes) == ("1/2", "Saves: Con +1")
    assert 'No cell of "Saves" suits saves' in said


def test_heroes_arrive_and_can_be_brought_up_to_date(bring):
    _, _, campaign = bring("p.csv", "Player,Character,Health,AC\nSam,Ana,5/12,15", "--heroes")
    [ana] = campaign.creatures.values()
    assert (ana.name, ana.kind, ana.side, ana.life, ana.max_life) == ("Ana", "hero", "party", 5, 12)
    assert "already has Ana" in bring("p.csv", "name,hp\nAna,20", "--heroes")[1]
    [ana] = bring("p.csv", None, "--heroes", "--replace")[2].creatures.values()
    assert (ana.id, ana.life, ana.max_life, ana.stats) == (1, 20, 20, {"player": "Sam", "defence": 15})


def test_a_bad_row_refuses_all_unless_it_is_skipped(bring):
    code, said, campaign = bring("m.csv", "name,hp\nOrc,9\nImp,lots\nOrc,3")
    assert (code, campaign.bestiary) == (1, ())
    assert "line 3: Imp" in said
    assert "line 4: Orc: Another entry" in said
    code, said, campaign = bring("m.csv", None, "--skip-bad")
    assert (code, [entry.name for entry in campaign.bestiary], said.count("It is left out")) == (
        0,
        ["Orc"],
        2,
    )


def test_a_sheet_with_no_name_column_is_told_so_and_can_be_given_one(bring):
    said = bring("m.csv", "Beast,Toughness,Page\nOrc,9,4")[1]
    assert "line 1: It has no name column. Its header has: Beast, Toughness, Page" in said
    [orc] = bring("m.csv", None, "--column", "beast=nom", "--column", "Page=", "--column", "Toughness=life")[
        2
    ].bestiary
    assert (orc.name, orc.stats) == ("Orc", {"life": 9})
    assert "Did you mean Beast?" in bring("m.csv", None, "--column", "Baest=name")[1]


def test_a_table_in_markdown_is_a_spreadsheet(bring):
    [orc] = bring("m.md", "# Foes\n\n| Name | HP |\n|---|--:|\n| Orc | 9 |\n")[2].bestiary
    assert (orc.name, orc.stats) == ("Orc", {"life": 9})


def test_a_workbook_gives_what_its_cells_show(bring, tmp_path):
    rows = [
        ["My foes"],
        [],
        ["Nom", "PV", "Init", "Poids"],
        ["Éfrit", 12.0, 2, 1.125],
        ["Orc", "7 (2d6)", 0, None],
    ]
    book = workbook(tmp_path / "m.xlsx", Lisez=[["Hello"]], Foes=rows, Party=[["name", "hp"], ["Ana", 9]])
    book["Foes"]["C4"].number_format = "+0;-0"
    book.save(tmp_path / "m.xlsx")
    _, said, campaign = bring("m.xlsx", None)
    efrit, orc = campaign.bestiary
    assert (efrit.name, efrit.stats) == ("Éfrit", {"life": 12, "initiative": "1d20+2", "poids": "1.1250"})
    assert orc.stats == {"life": 7, "initiative": "1d20"}
    assert 'The sheet "Foes" was read, and not: Party.' in said
    assert bring("m.xlsx", None, "--sheet", "Party", "--heroes")[2].creatures[1].name == "Ana"


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(datetime.date(2026, 1, 4), "line 2: Orc: In the column life"), ("=1+2", "formula in B2")],
)
def test_a_cell_that_a_spreadsheet_has_changed_is_named(bring, tmp_path, cell, cause):
    workbook(tmp_path / "m.xlsx", Foes=[["name", "hp"], ["Orc", cell]])
    code, said, _ = bring("m.xlsx", None)
    assert (code, cause in said) == (1, True)


def test_a_workbook_is_not_unpacked_past_its_limit(bring, tmp_path):
    with zipfile.ZipFile(tmp_path / "m.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (33 * 2**20))
    assert "the limit is 32 MB" in bring("m.xlsx", None)[1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "story.txt",
            "# Once\nThere was, they say, a troll.",
            "It imports: a campaign (.toml); an adventure in Markdown (.md or a folder); a spreadsheet",
        ),
        ("other.json", '{"actors": []}', "5etools' JSON"),
        ("book.pdf", b"%PDF\0\1", "Copy its text"),
        ("sheet.ods", b"PK\0\1", "Save it as .xlsx or CSV"),
        ("thing.bin", b"\0\1\2\0\0", "It imports"),
        ("m.xlsx", "name,hp", "It is no .xlsx workbook"),
        ("m.csv", "", "It is empty"),
        ("cut.json", '{"monster": [\n{"name": ', "not valid JSON, at line 2"),
        ("deep.json", "[" * 100_000, "nested too deep"),
        ("deep.json", "[" * 40 + "]" * 40, "nested too deep"),
        ("wide.json", json.dumps([0] * 1_100_000), "It holds too much"),
        ("long.md", "a\n" * 60_001, "It is too long"),
        ("many.json", json.dumps({"monster": [{}] * 5001}), "too many creatures"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_told_why(bring, name, content, cause):
    code, said, campaign = bring(name, content)
    assert (code, campaign.bestiary) == (1, ())
    assert cause in said
    assert "TOML" not in said
