"""Exported texts that a spreadsheet would retype."""

import csv
import json

import pytest

from paravent.storage import read_campaign
from tests.storage.tools import REGISTRY

RETYPED = [
    *(
        "Mars 2",
        "2 août",
        "1er mai",
        "Sept. 3",
        "March 2, 2020",
        "2-Jan",
        "Friday 13 May",
        "2020-01-02T10:00",
    ),
    *("5 PM", "1:30 a", "TRUE", "false", "Vrai", "FAUX", "#N/A", "#DIV/0!"),
    *("$5", "5 €", "£1,200.50", "12 EUR", "(5)", "1 1/2", "50%", "1e5", "007", "=1+1", "@Loup"),
    *("n/a", "–", "'TRUE", "''Mars 2"),
]
PLAIN = ["Mars", "Gobelin 2", "Marsouin 2", "True Knight", "Sac de 5 €", "'Tis he", "#1", "竜 2"]


@pytest.mark.parametrize("text", RETYPED + PLAIN)
def test_a_text_stays_text_in_a_spreadsheet_and_comes_back_the_same(cli, tmp_path, text):
    first, second, sheet = (tmp_path / name for name in ("a.toml", "b.toml", "a.csv"))
    quoted = json.dumps(text, ensure_ascii=False)
    entry = f'[[bestiary]]\nname = "Rat"\nlife = 3\nnotes = {quoted}\nitems = [{quoted}]\n'
    first.write_text(f'system = "generic"\n{entry}[[bestiary]]\nname = {quoted}\nlife = 3\n', "utf-8")
    second.write_text('system = "generic"\n')
    assert cli("export", first, sheet)[0] == 0
    rat, named = csv.DictReader(sheet.read_text("utf-8-sig").splitlines())
    assert [rat["notes"], named["name"]] == [f"'{text}" if text in RETYPED else text] * 2
    assert cli("import", second, sheet)[0] == 0
    assert read_campaign(second, REGISTRY).bestiary == read_campaign(first, REGISTRY).bestiary
