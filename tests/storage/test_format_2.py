"""What format 2 adds, and random tables."""

import shutil
from pathlib import Path

import pytest

from paravent.loading import PluginRegistry
from paravent.storage import open_table
from paravent.testing import Table
from tests.storage.tools import INN, play, read, session

FORMAT_2 = Path(__file__).parent / "format2"


def test_the_saved_sample_opens_whole_and_can_be_undone(tmp_path):
    shutil.copytree(FORMAT_2, tmp_path / "copy")
    with open_table(tmp_path / "copy" / "lair.toml", PluginRegistry([FORMAT_2 / "plugins"])) as opened:
        sheets = {sheet.name: sheet for sheet in opened.table.campaign.creatures.values()}
        [venom], [blessed] = sheets["Alf"].effects, sheets["Grog"].effects
        assert (venom.hurt, venom.damage_type, venom.source) == ("1d4", "poison", sheets["Grog"].id)
        assert (blessed.dice, blessed.heal) == ({"at": "+1d4"}, 2)
        assert sheets["Grog"].stats["moves"] == [{"name": "Headbutt"}, {"name": "Cleave", "extra": 3}]
        assert sheets["Grog"].stats["tongues"] == ["giant", "orc"]
        play(opened.table, "undo")
        assert opened.table.campaign.creatures[sheets["Grog"].id].effects == ()


def test_the_saved_adventure_opens_whole_and_can_be_undone(tmp_path):
    shutil.copytree(FORMAT_2, tmp_path / "copy")
    campaign = session(tmp_path / "copy" / "adventure.toml").table.campaign
    well = campaign.scenes["3 Puits"]
    assert (campaign.parties["main"].trail, well.text, well.notes) == (("3 Puits",), "Une corde.", "Sciée.")
    assert (well.money, well.hidden_money, well.hidden_loot[0].props) == (3, 9, {"count": 2})
    assert [sheet.name for sheet in well.fight.fallen] == ["Ork"]
    undone = session(tmp_path / "copy" / "adventure.toml", "undo").table.campaign
    assert [sheet.name for sheet in undone.creatures.values()] == ["Alf", "Ork"]


def test_a_monster_takes_its_numbers_from_the_entry_that_it_names():
    table = Table.from_toml(f'{INN}[[monsters]]\nname = "Croc"\nfrom = "Loup"')
    assert (table["Croc"].entry, table["Croc"].life) == ("Loup", 14)


@pytest.mark.parametrize(
    ("keys", "dice", "text"),
    [
        ('name = "T"\nrows = { 1-3 = "a", 4-6 = "b" }', "4", "b"),
        ('nom = "T"\n"dés" = "2d6"\nlignes = { "2–6" = "a", "7+" = "b" }', "6,6", "b"),
        ('name = "T"\nrows = ["a", "b", "c"]', "3", "c"),
        ('name = "T"\ndice = "1d100"\nrows = { 01-95 = "a", 96-00 = "b" }', "100", "b"),
    ],
)
def test_a_table_as_people_write_it(keys, dice, text):
    assert Table.from_toml(f"{INN}[[tables]]\n{keys}").run(f"draw t dice={dice}") == text


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('rows = { 1-2 = "a", 4-6 = "b" }', "1d6 can give 3, which has no row"),
        ('rows = { 1-4 = "a", 4-6 = "b" }', "Two rows have 4"),
        ('rows = { one = "a" }', '"one" is no row'),
    ],
)
def test_a_faulty_table_is_told_with_its_line_and_the_campaign_opens(keys, told):
    [warning] = map(str, read(f'{INN}[[tables]]\nname = "T"\n{keys}').warnings)
    assert told in warning
    assert f"line {INN.count(chr(10)) + 3}" in warning


def test_only_the_gm_draws():
    table = Table.from_toml(f'{INN}[[tables]]\nname = "T"\nrows = ["a", "b"]')
    assert "GM" in table.refuses("draw T", player="Éloïse")
