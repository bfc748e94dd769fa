"""Input that is past a limit is refused with that limit, before the parser that would be slow is reached."""

import io
import re
import tomllib
import zipfile
from itertools import islice

import openpyxl
import pytest

from paravent.core.engine.table import Table
from paravent.core.limits import LINE_LENGTH
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.text.errors import Refusal
from paravent.loading.tomlfile import read_toml
from paravent.storage import import_into, script_lines
from tests.storage.oversized import OVERSIZED, text_cell, workbook, write
from tests.storage.tools import REGISTRY


def imported(path):
    table = Table(Campaign("generic"), REGISTRY)
    return import_into(table, Seat(), path), table.campaign


@pytest.mark.parametrize("name", [name for name in OVERSIZED if name not in ("blocks.md", "fences.md")])
def test_a_file_past_a_limit_is_refused_unparsed(tmp_path, monkeypatch, name):
    path, parse, parsed = write(tmp_path, name), tomllib.loads, [0]
    monkeypatch.setattr(openpyxl, "load_workbook", lambda *args, **options: parsed.append(10**6))
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(len(text)) or parse(text))
    reply, campaign = imported(path)
    assert OVERSIZED[name][0] in str(reply.error)
    assert (campaign, max(parsed) < 10**6) == (Campaign("generic"), True)


def test_formatted_cells_with_no_value_and_gaps_between_rows_are_passed_over(tmp_path):
    empty = '<c r="XFD9" s="0"/>'
    orc = f'<row r="900000">{text_cell("Orc", "A900000")}<c><v>1.5</v></c></row>'
    (path := tmp_path / "m.xlsx").write_bytes(workbook(f"<row>{empty}</row>" * 5000 + orc))
    assert "line 900000: Orc" in str(imported(path)[0].error)
    path.write_bytes(workbook(f"<row>{text_cell('Orc')}<c><v>9</v></c>{empty * 5000}</row>"))
    assert imported(path)[1].bestiary[0].stats == {"life": 9}


def test_a_sheet_past_a_limit_does_not_keep_another_from_being_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(range(365))
    for row in (["name", "hp"], ["Orc", 9]):
        (book["Foes"] if "Foes" in book else book.create_sheet("Foes")).append(row)
    book.save(tmp_path / "m.xlsx")
    assert [entry.name for entry in imported(tmp_path / "m.xlsx")[1].bestiary] == ["Orc"]


def test_prefixed_tags_line_breaks_formulas_and_links_to_other_workbooks_are_read(tmp_path):
    row = '<row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2"><f>4+5</f><v>9</v></c>'
    row += '<c t="str"><f>""</f></c></row>'
    link = '<externalLink><sheetData><row r="1"><cell r="A1"><v>1</v></cell></row></sheetData></externalLink>'
    with (
        zipfile.ZipFile(io.BytesIO(workbook(row, ["Orc"]))) as plain,
        zipfile.ZipFile(tmp_path / "m.xlsx", "w") as archive,
    ):
        archive.writestr("xl/externalLinks/externalLink1.xml", link)
        for name in plain.namelist():
            xml = plain.read(name).decode()
            if name.endswith(("sheet1.xml", "sharedStrings.xml")):
                xml = re.sub("</?", r"\g<0>x:", xml).replace("xmlns=", "xmlns:x=").replace("><", ">\n  <")
            archive.writestr(name, xml)
    [orc] = imported(tmp_path / "m.xlsx")[1].bestiary
    assert (orc.name, orc.stats, orc.notes) == ("Orc", {"life": 9}, "")


def test_a_million_rows_of_separators_may_end_a_csv(tmp_path):
    (tmp_path / "m.csv").write_text("name,hp\nOrc,9\n" + ",\n" * 2**20)
    assert len(imported(tmp_path / "m.csv")[1].bestiary) == 1


def test_the_toml_of_a_plugin_has_the_same_limits(tmp_path):
    with pytest.raises(Refusal, match="500000 keys and values"):
        read_toml(write(tmp_path, "values.toml"))


def test_a_line_of_a_script_that_is_too_long_is_given_before_its_end_is_read():
    stream = io.BytesIO(b"x" * 10**6 + b"\nshow\n" + b"y" * 10**4)
    lines = script_lines(stream)
    assert (len(next(lines)), stream.tell() < 10**4) == (LINE_LENGTH + 1, True)
    assert [line[:4] for line in islice(lines, 5)] == ["show", "yyyy"]
