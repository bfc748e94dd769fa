"""Files that are past a limit, for the tests and the benchmark."""

import io
import json
import zipfile

import openpyxl

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_STRINGS = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
_OPENING = 'system = "generic"\n'


def text_cell(text, place=""):
    return f'<c {place and f"r={place!r}"} t="inlineStr"><is><t>{text}</t></is></c>'


HEADER = f"<row>{text_cell('name')}{text_cell('hp')}{text_cell('notes')}</row>"


def workbook(rows, texts=(), styles=""):
    """A workbook with these rows of XML under its header."""
    empty, out = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = (
        f"<worksheet {_MAIN}><sheetData>{HEADER}{rows}</sheetData></worksheet>"
    )
    parts["xl/sharedStrings.xml"] = f"<sst {_MAIN}>{''.join(f'<si><t>{t}</t></si>' for t in texts)}</sst>"
    parts["xl/styles.xml"] = parts["xl/styles.xml"].replace("</cellXfs>", f"{styles}</cellXfs>")
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{_STRINGS}"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", listed)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return out.getvalue()


def _rows(count, more=""):
    return "".join(f"<row>{text_cell(f'M{n}')}<c><v>9</v></c>{more}</row>" for n in range(count))


def _csv(count, numbers=0):
    header = "name,hp" + "".join(f",n{n}" for n in range(numbers))
    return header + "".join(f"\nM{n},9{',1' * numbers}" for n in range(count))


def _entries(header, count, more=""):
    return _OPENING + "".join(f'[[{header}]]\nname = "M{n}"\nlife = 9\n{more}' for n in range(count))


_SHARED = '<c t="s"><v>0</v></c>'
_KEYS = "".join(f"key{n} = 1\n" for n in range(90))
_BLOCK = "M{}\nSmall beast\nArmor Class 12\nHit Points 9\nActions\nBite. Melee Weapon Attack: +3 to hit.\n\n"
_FENCE = "```statblock\nname: M{}\nac: 12\nhp: 9\n```\n"

# By the name of a file: the limit as its refusal words it, and what makes its content.
OVERSIZED = {
    "empty-cells.xlsx": ("cells: the limit is 500000", lambda: workbook(f"<row>{'<c/>' * 10**6}</row>")),
    "shared-text.xlsx": ("text: the limit is 8 MB", lambda: workbook(_rows(1000, _SHARED), ["x" * 2**20])),
    "rows.xlsx": ("rows: the limit is 20000", lambda: workbook(_rows(21_000, "<c><v>1</v></c>" * 20))),
    "cells.xlsx": ("cells: the limit is 500000", lambda: workbook(_rows(6000, "<c><v>1</v></c>" * 90))),
    "far-column.xlsx": ("columns: the limit is 200", lambda: workbook(_rows(5000, text_cell("x", "XFD2")))),
    "texts.xlsx": ("cells: the limit is 500000", lambda: workbook(_rows(1), ["x"] * 10**6)),
    "styles.xlsx": ("250000 XML tags", lambda: workbook(_rows(1), styles="<xf/>" * 10**6)),
    "runs.xlsx": ("250000 XML tags", lambda: workbook(_rows(1, f"<c><is>{'<r/>' * 10**6}</is></c>"))),
    "commas.csv": ("columns: the limit is 200", lambda: "name,hp\nOrc,9" + "," * 8_000_000),
    "only-commas.csv": ("columns: the limit is 200", lambda: "," * 8_000_000),
    "wide.csv": ("columns: the limit is 200", lambda: "name,hp\nOrc,9" + (',"\n"' + ",x" * 9000) * 400),
    "blank-lines.csv": ("lines: the limit is 500000", lambda: "\n" * 8_000_000 + "name,hp\nOrc,9"),
    "rows.csv": ("rows: the limit is 20000", lambda: _csv(21_000, 20)),
    "cells.csv": ("cells: the limit is 500000", lambda: _csv(6000, 90)),
    "cell.csv": ("131072", lambda: "name,hp\nOrc," + "é" * 4_000_000),
    "large.csv": ("the limit is 8 MB", lambda: "x" * 9_000_000),
    "values.json": ("the limit is 500000 values", lambda: "[" + "{}," * 2_000_000 + "{}]"),
    "keys.json": ("the limit is 500000 values", lambda: json.dumps([{"a": {}}] * 330_000)),
    "deep.json": (
        "the limit is 32 levels",
        lambda: json.dumps([{}] * 200_000)[:-1] + "," + "[" * 40 + "]" * 41,
    ),
    "monsters.json": (
        "the limit is 5000",
        lambda: json.dumps({"monster": [{"name": "M", "ac": [9], "hp": {"average": 9}}] * 6000}),
    ),
    "lines.text": ("60000 lines", lambda: "\n" * 8_000_000),
    "characters.md": ("2000000 characters", lambda: "é, " * 2_000_000),
    "blocks.md": ("the limit is 5000", lambda: "".join(map(_BLOCK.format, range(6000)))),
    "fences.md": ("the limit is 5000", lambda: "".join(map(_FENCE.format, range(6000)))),
    "yaml.md": ("the limit is 50000", lambda: f"```statblock\nname: M\nx: [{'a,' * 900_000}]\n```\n"),
    "values.toml": ("500000 keys and values", lambda: f"{_OPENING}x = [{'1,' * 4_000_000}]"),
    "strings.toml": ("500000 keys and values", lambda: _OPENING + '"" ' * 2_700_000),
    "deep.toml": ("32 levels", lambda: f"{_entries('bestiary', 5000, _KEYS)}x = {'[' * 40}{']' * 40}"),
    "creatures.toml": ("5000", lambda: _entries("monsters", 5001, _KEYS)),
    "bestiary.toml": ("20000", lambda: _entries("bestiary", 20_001, _KEYS[:180])),
}


def write(folder, name):
    content = OVERSIZED[name][1]()
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name
