"""Files and folders through the program: which format each is, tables in spreadsheets, and the limits."""

import datetime

import openpyxl
import pytest

from paravent.cli.main import main
from paravent.storage import limits
from paravent.storage.campaign.reader import load
from paravent.storage.exchange.draft import Draft
from paravent.storage.exchange.markdown.formats import open_source, pasted_source
from tests.markdown.tools import BLOCK, TOWER, Read, quoted, table_of
from tests.storage.tools import REGISTRY, session


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(line):
        code = main(line.split())
        return code, "".join(capsys.readouterr())

    return call


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def test_a_corrected_version_keeps_the_play_and_an_export_changes_nothing(run, tmp_path):
    write(tmp_path, {"tower.md": TOWER})
    assert "name its game with --system" in run("new c.toml --from tower.md")[1]
    assert "Tilda → a page." in run("new c.toml --from tower.md --system 5e")[1]
    session(tmp_path / "c.toml", "hero Ana life=30\ngo porch\nfight\ndamage Wolf 1 99\nend")
    assert "is up to date" in run("import c.toml tower.md")[1]
    assert run("export c.toml out.md --adventure")[0] == 0
    assert "is up to date" in run("import c.toml out.md")[1]
    assert "Wolf ×2" in run("new other.toml --from out.md")[1]
    write(tmp_path, {"tower.md": TOWER.replace("Ivy", "Moss").replace("12 gp", "15 gp")})
    assert run("import c.toml tower.md")[0] == 0
    campaign = load(tmp_path / "c.toml", REGISTRY).campaign
    assert [sheet.name for sheet in campaign.creatures.values()] == ["Wolf 2", "Ana"]
    assert (campaign.scenes["1. Porch"].text[:4], campaign.scenes["2. Study"].hidden_money) == ("Moss", 15)


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        quoted(BLOCK),
        f"# Pests\n> A motto.\n\nThey abound.\n\n{BLOCK}\n> They stink.\n\n"
        "## Quirks\n| d2 | Quirk |\n|-|-|\n|1|a|\n|2|b|",
        BLOCK.replace("## Mud", "## 1. Mud"),
        f"# Pests\n## Fiends\nSmall ones.\n\n#{BLOCK}",
        f"# Pests\n## Fiends\n> They came from below.\n\n#{BLOCK}",
        f"# Mud Imp\n## Looks\n> [!readaloud]\n> It drips.\n\n{quoted(BLOCK)}",
        "# Foes\n\n| Name | HP | AC |\n|---|---|---|\n| Imp | 9 | 12 |",
    ],
)
def test_a_file_of_creatures_is_still_one(tmp_path, text):
    assert isinstance(open_source(table_of("5e"), write(tmp_path, {"a.md": text}) / "a.md"), Draft)


VAULT = {
    "Rooms/2 Loft.md": "---\naliases: [Attic]\n---\n> Dust.\n\n![[Mud Imp]]\n## Beam\n[[Tilda#Looks]]",
    "Rooms/10 Roof.md": "> Wind.\n\nThe [[Attic]], or [the cook](../People/Tilda.md). ![[../../outside]]",
    "People/Tilda.md": "A cook.\n## Looks\nTall.",
    "Monsters/Mud Imp.md": BLOCK,
    "old-key.md": "# The Old Key\nIron.",
    "Index.md": "# Start\n[[old-key]]",
    ".obsidian/cache.md": "## 1. Not a room",
    "map.png": "",
}


def test_a_folder_is_one_adventure(tmp_path):
    write(tmp_path, {"outside.md": "zqmark"})
    read = Read(open_source(table_of("5e"), write(tmp_path / "Tower", VAULT)))
    assert (read.campaign.title, list(read.scenes), read.monsters) == (
        "Tower",
        ["2 Loft", "10 Roof"],
        ["Mud Imp"],
    )
    assert read.pages == {
        "Start": "[[The Old Key|old-key]]",
        "The Old Key": "Iron.",
        "Tilda": "A cook.\n\n## Looks\nTall.",
    }
    assert "[[2 Loft|Attic]], or [[../People/Tilda|the cook]]" in read.scenes["10 Roof"].notes
    assert [line.partition(": ")[2] for line in read.warnings.split("\n")] == [
        "Only Markdown is imported, and not: map.png.",
        "The link [[../../outside]] leads to nothing.",
    ]


def test_the_notes_of_a_folder_are_known_by_their_places(tmp_path):
    notes = {
        "2 - Loft.md": "# Loft\n\nTwo **mill rats** nest here. Roll on [[Noises]].",
        "Bestiaire/Mill rat.md": "It is as big as a dog.\n\n| HP | AC |\n|---|---|\n| 9 | 11 |",
        "Modèles/Salle.md": "# {{title}}\n> Texte",
        "Noises.md": "| d2 | Noise |\n|---|---|\n| 1 | A [[Mill rat]] |\n| 2 | Wind |",
    }
    read = Read(open_source(table_of("5e"), write(tmp_path / "Mill", notes)))
    assert (list(read.scenes), read.monsters) == (["2 - Loft"], ["Mill rat 1", "Mill rat 2"])
    assert list(read.tables) == ["Noises"] and "Noises" not in read.pages and "Noises (notes)" in read.pages


def test_no_link_leads_out_of_a_folder(tmp_path):
    vault = write(tmp_path / "vault", {"a.md": "![[../secret/x]] [x](../secret/x.md)"})
    write(tmp_path, {"secret/x.md": "zqmark"})
    try:
        (vault / "file.md").symlink_to(tmp_path / "secret" / "x.md")
        (vault / "folder").symlink_to(tmp_path / "secret", target_is_directory=True)
    except OSError:
        pytest.skip("this account can't make links")
    read = Read(open_source(table_of("5e"), vault))
    assert "zqmark" not in str(read.campaign)
    assert read.warnings.count("isn't followed") == 2


@pytest.mark.parametrize(
    ("limit", "files", "told"),
    [
        ("NOTES", {f"v/{n}.md": "x" for n in range(4)}, "too many Markdown files: the limit is 3"),
        ("FOLDER_ENTRIES", {f"v/{n}.png": "" for n in range(4)}, "too many files: the limit is 3"),
        ("MARKDOWN_LINES", {"v/a.md": "x\n" * 4}, "too many lines: the limit is 3"),
        ("HEADINGS", {"v/a.md": "## x\n" * 4}, "too many headings: the limit is 3"),
        ("NOTES", {"v/a.png": ""}, "has no Markdown file"),
        ("NOTES", {"v/a.md": "\0\0\0x"}, "a.md: It is not plain text"),
        ("NOTES", {"v/a.md": "## 1. A\n\n```paravent\nmoney = 1\nloot = ]\n```"}, "a.md, line 5"),
        ("NOTES", {"v/a.md": '```paravent\nsystem = "dh2"\n```'}, "a.md plays dh2"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, tmp_path, monkeypatch, limit, files, told):
    monkeypatch.setattr(limits, limit, 3)
    write(tmp_path, files)
    code, said = run("new c.toml --system generic --from v")
    assert (code, told in said, (tmp_path / "c.toml").exists()) == (1, True, False), said


ROWS = {"1-3": "Rain", "4-5": "Fog", "6": "Sun"}


@pytest.mark.parametrize(
    "text",
    [
        "d6,Weather\n1-3,Rain\n4-5,Fog\n6,Sun",
        "Weather\n\nJet (1D6);Temps\n1 à 3;Rain\n4–5;Fog\n6;Sun",
        "Weather,d6\nRain,1-3\nFog,4-5\nSun,6",
        "d6\tWeather\n03-Jan\tRain\n04/05/2026\tFog\n6\tSun",
        "| `dice: 1d6` | Weather |\n|:-:|---|\n| 01-03 | **Rain** |\n| 4-5 | Fog |\n| 6 | Sun |",
        "| d6 | Weather | d6 | Weather |\n|---|---|---|---|\n| 1-3 | Rain | 6 | Sun |\n| 4-5 | Fog | | |",
        "## Weather (d6)\n| Roll | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4-5 | Fog |\n| 6 | Sun |",
    ],
)
def test_a_pasted_table_with_a_die_is_a_random_table(text):
    read = Read(pasted_source(table_of("generic"), "paste", text))
    assert read.tables == {"Weather": {"name": "Weather", "dice": "1d6", "rows": ROWS}}
    assert (read.pages, read.draft.excerpt()) == ({}, ["Weather"])


def test_each_sheet_of_a_workbook_is_a_table(run, tmp_path):
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Omens")):
        for row in (["d6", "Result"], [datetime.date(2026, 1, 3), "Rain"], ["4-5", "Fog"], [6, "Sun"]):
            sheet.append(row)
    book.save(tmp_path / "Weather.xlsx")
    write(tmp_path, {"gap.csv": "d6,Result\n1-3,Rain\n6,Sun", "foes.csv": "d2,Name,HP\n1,Imp,4\n2,Rat,2"})
    run("new c.toml --system generic")
    assert "gap.csv, line 1: 1d6 can give 4, which has no row" in run("import c.toml gap.csv")[1]
    assert run("import c.toml Weather.xlsx")[0] == run("import c.toml foes.csv")[0] == 0
    campaign = load(tmp_path / "c.toml", REGISTRY).campaign
    assert [(table["name"], table["rows"]) for table in campaign.tables] == [
        ("Weather", ROWS),
        ("Omens", ROWS),
    ]
    assert [entry.name for entry in campaign.bestiary] == ["Imp", "Rat"]


def test_a_table_with_a_gap_stays_text():
    read = Read("# T\n## Omens\n| d6 | Omen |\n|---|---|\n| 1-3 | Rain |")
    assert (read.tables, "Rain" in read.pages["Omens"]) == ({}, True)
    assert "line 3: Omens: 1d6 can give 4, which has no row. Add one. This table stays text." in read.warnings
