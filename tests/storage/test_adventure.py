"""An adventure in a file: saving it and sharing it."""

import hashlib

import pytest

from paravent.core.model.seat import Seat
from tests.storage.tools import INN, read, session

PREPARED = """scene 3 Puits text="Une corde." notes="Sciée # vraiment"
loot rubis x2 hidden
loot money=9 hidden
loot torche
add Loup
spell Feu cost=2 damage=1d6
scene main"""


def test_all_of_it_is_saved(inn):
    script = f"{PREPARED}\ngo puits\nadd Ork money=3\ngive Éloïse corde x2\nfight\ndamage Ork 15\nremove Ork"
    saved = session(inn, script).table.campaign
    loaded = read(inn.read_text("utf-8"))
    assert (loaded.campaign, loaded.warnings) == (saved, [])
    assert session(inn, "end").table.campaign.creatures[1].stats["xp"] == 8


def test_an_adventure_is_imported_with_its_monsters_tables_and_spells(inn, tmp_path, cli):
    inn.write_text(f'{INN}[[tables]]\nname = "Bruits"\nrows = ["a", "b"]', "utf-8")
    source = session(inn, PREPARED).table.campaign
    mine = tmp_path / "mine.toml"
    mine.write_text('system = "oeil-noir"\nmonsters = [{ name = "Loup", life = 3 }]', "utf-8")
    assert cli("import", mine, inn)[0] == 0
    copied = read(mine.read_text("utf-8")).campaign
    assert (copied.scenes, copied.tables, copied.data) == (source.scenes, source.tables, source.data)
    assert [sheet.name for sheet in copied.creatures.values() if sheet.scene == "3 Puits"] == ["Loup"]
    code, _, error = cli("import", mine, inn, "3 Puits")
    assert (code, "already has 3 Puits" in error) == (1, True)


@pytest.mark.parametrize(("flags", "has_secret"), [((), True), (("--players",), False)])
def test_the_recap_is_exported(inn, tmp_path, cli, flags, has_secret):
    session(inn, f"{PREPARED}\ngo puits\ndamage Loup 99\nnote secret Piège\nnote <b>*fin*\nroll d20")
    assert cli("export", inn, tmp_path / "soir.md", "--recap", *flags)[0] == 0
    text = (tmp_path / "soir.md").read_text("utf-8")
    assert "### 3 Puits\n\n- Beaten: Loup." in text and r"\<b\>\*fin\*" in text and "d20" not in text
    assert ("Piège" in text) == has_secret


def test_a_misspelt_scene_is_told():
    text = f'{INN}[[scenes]]\nname = "Cave"\ntext = "Noir."\n[[monsters]]\nname = "Loup"\nscene = "Cav"'
    [warning] = map(str, read(text).warnings)
    assert "Did you mean Cave?" in warning and f"line {text.count(chr(10)) + 1}" in warning


def test_undo_survives_a_version_that_writes_the_same_campaign_otherwise(inn):
    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    session(inn, "give Éloïse torche x3\ndamage Éloïse 4")
    new, journal = inn.read_text("utf-8"), inn.with_name("inn.toml.journal")
    old = new.replace("format = 3", "format = 2")
    journal.write_bytes(journal.read_bytes().replace(digest(new).encode(), digest(old).encode()))
    inn.write_text(f"# Mine\n{old}", "utf-8", newline="\n")
    assert session(inn, "undo").table.campaign.creatures[1].life == 30


def test_scenes_with_no_text_are_imported_and_lurkers_keep_lurking(inn, tmp_path, cli):
    (book := tmp_path / "book.toml").write_text('system = "oeil-noir"\nhouse_rules = ["followers"]')
    script = (
        "scene Cave\nadd Gobelin x3\nlurk Gobelin 2\nhide Gobelin 1\nscene Puits\nloot money=5\nscene main"
    )
    session(book, f"{script}\nhero Bea life=9 courage=9\nfollower Chat of Bea life=3 courage=9\nlurk Chat")
    session(inn, "fight")
    assert cli("import", inn, book)[0] == 0
    table = session(inn).table
    tx = table.look(Seat())
    assert [c.name for c in tx.creatures.values() if tx.is_lurking(c)] == ["Chat A", "Gobelin A"]
    assert ([c.name for c in tx.fighters()], table.campaign.scenes["Puits"].money) == (["Éloïse", "Bea"], 5)
    creatures = session(inn, "scene Cave\nreveal Gobelin A").table.campaign.creatures.values()
    assert [s.name for s in creatures if s.scene == "Cave"] == ["Gobelin 1", "Gobelin 3", "Gobelin 2"]


def test_a_first_scene_with_no_text_never_takes_the_place_of_the_campaigns_own(inn, tmp_path, cli):
    (book := tmp_path / "book.toml").write_text('system = "oeil-noir"\n[[monsters]]\nname = "Troll"')
    session(inn, "add Loup\nbestiary Rat life=1")
    session(book, "bestiary Chat life=2")
    code, _, errors = cli("import", inn, book, "--replace")
    assert (code, 'The scene "main"' in errors) == (0, True)
    assert [sheet.name for sheet in session(inn).table.campaign.creatures.values()] == ["Éloïse", "Loup"]
    assert "already has main" in cli("import", inn, book, "main")[2]
