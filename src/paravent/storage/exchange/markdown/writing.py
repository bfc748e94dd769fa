"""An adventure as Markdown that imports the same.

Each scene, page and table is written in the plainest way that reads back whole. The writer tries each way
on the reader, so the two can't drift apart. What no Markdown can say goes in `paravent` blocks of TOML.
"""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator
from itertools import count, groupby, product
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravent.core.engine.table import Table
from paravent.core.model.state import Campaign, Page, Scene, Sheet, entry_key
from paravent.core.model.tables import read_table, table_name
from paravent.core.rules.ruleset import Ruleset
from paravent.core.sheets.stacks import count_of
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.spelling import fold
from paravent.files.decoding import FILE_SIZE
from paravent.storage import limits
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_plugins import SkippedRules
from paravent.storage.campaign.writer import Writer
from paravent.storage.exchange.markdown.building import AdventureBuilder, Vocabulary, groups_of
from paravent.storage.exchange.markdown.draft import without_contents
from paravent.storage.exchange.markdown.exact import exact_fence, fenced, is_for_adventure
from paravent.storage.exchange.markdown.naming import own_bestiary
from paravent.storage.exchange.markdown.outline import NotePart, guess_roles, parts_of
from paravent.storage.exchange.markdown.stat_blocks import StatBlockReader
from paravent.storage.exchange.markdown.text import vault
from paravent.storage.exchange.markdown.text.blocks import mark, quoted
from paravent.storage.exchange.markdown.text.notes import Note
from paravent.storage.exchange.markdown.text.plain import escaped, plain_name, section
from paravent.storage.exchange.markdown.text.tables import table_markdown
from paravent.storage.toml.report import ProblemReport

TomlDict = dict[str, Any]
_LOOT_KEYS = ("loot", "money", "hidden_money")
_TITLES = {"en": "Treasure:", "fr": "Trésor :"}


class _Read(NamedTuple):
    """What a section reads back as."""

    campaign: Campaign
    scene: Scene
    creatures: list[object]


def write_markdown_adventure(
    adventure: Campaign, rules: Ruleset, language: str = "en", skipped_rules: SkippedRules | None = None
) -> str:
    """`adventure` has no hero and no trace of play. `language` is that of the few words that are added."""
    text = _MarkdownWriter(adventure, rules.suited_to(adventure), language, skipped_rules).text()
    if len(text.encode()) > FILE_SIZE or text.count("\n") > limits.MARKDOWN_LINES:
        raise Refusal("As Markdown, this adventure would be too large to import. Export it as .toml.")
    return text


class _MarkdownWriter:
    def __init__(
        self, adventure: Campaign, rules: Ruleset, language: str, skipped_rules: SkippedRules | None
    ) -> None:
        self._adventure, self._rules, self._language = adventure, rules, language
        self._vocabulary = Vocabulary(rules, without_contents(adventure))
        self._stat_blocks = StatBlockReader(Table(self._vocabulary.known, rules))
        # The adventure as its file would have it. What Markdown says is taken out of it.
        self._rest: TomlDict = tomllib.loads(Writer(rules, adventure, skipped_rules).text(adventure))
        self._tables = {fold(table_name(table)): table for table in adventure.tables}
        self._written_tables = set[str]()
        self._records: dict[int, TomlDict] = {}
        for key, value in adventure.memory.items():
            name, _, number = key.rpartition("#")
            self._records.setdefault(int(number) if number.isdecimal() else 0, {})[name] = value

    def text(self) -> str:
        adventure, rest = self._adventure, self._rest
        title = plain_name(escaped(adventure.title)) or "?"
        scenes, pages = list(self._scenes()), [self._page(page) for page in adventure.pages]
        tables = [self._table(table) for table in adventure.tables]
        for key, sections in (("pages", pages), ("tables", tables)):
            rest[key] = [
                entry for entry, text in zip(rest.get(key, ()), sections, strict=True) if text is None
            ]
        head, body = f"# {escaped(title)}", "\n\n".join(filter(None, (*pages, *scenes, *tables)))
        if vault.stated_title(f"{head}\n\n{body}") != title:
            head = f"---\ntitle: {json.dumps(title, ensure_ascii=False)}\n---\n{head}"
        if vault.stated_title(f"{head}\n\n{body}") == adventure.title:
            del rest["title"]
        rest = {key: value for key, value in rest.items() if value != [] and key != "last_id"}
        return "\n\n".join(filter(None, (head, body, exact_fence(rest)))) + "\n"

    # Reading back

    def _read(self, markdown: str) -> _Read | None:
        """None if it can't be read, or would change the sections around it."""
        note = Note(Path(), markdown)
        text = f"{markdown}\n\n## ?"
        try:
            blocks = self._stat_blocks.blocks(ProblemReport(note.path), text, 1)
            parts = parts_of(NotePart("", note, None, None, is_title=True), blocks)
            guess_roles(parts, self._vocabulary.monsters, is_in_folder=False)
            root, *own, last = parts
            if root.children != [*own[:1], last] or last.name != "?" or any(map(is_for_adventure, blocks)):
                return None
            groups, builder = groups_of(own), AdventureBuilder(self._vocabulary, Campaign(""))
            for head, members in groups.items():
                builder.add(head, members)
        except Refusal:
            return None
        read = builder.campaign()
        has_new_tables = any(
            self._tables.get(n := fold(table_name(t))) != t or n in self._written_tables for t in read.tables
        )
        if (
            has_new_tables
            or own_bestiary(groups, self._rules)
            or any(b.kind == "heading" and b.level < 2 for b in blocks)
        ):
            return None
        records: dict[int, TomlDict] = {}
        for key, value in read.memory.items():
            records.setdefault(int(key.rpartition("#")[2]), {})[key.rpartition("#")[0]] = value
        return _Read(
            read, next(iter(read.scenes.values()), Scene()), _compared(list(read.creatures.values()), records)
        )

    def _accept(self, markdown: str, read: _Read) -> str:
        self._written_tables |= {fold(table_name(table)) for table in read.campaign.tables}
        return markdown

    # Pages and tables

    def _page(self, page: Page) -> str | None:
        """None if it must go in TOML."""
        for marked, text in product(("", mark("page")), (page.text, _kept(page.text))):
            markdown = section(page.name, marked, text)
            read = self._read(markdown)
            if read and read.campaign.pages == (page,) and not (read.campaign.scenes or read.creatures):
                return self._accept(markdown, read)
        return None

    def _table(self, raw: TomlDict) -> str | None:
        """It is "" if a page or a scene already has it, and None if it must go in TOML."""
        if fold(table_name(raw)) in self._written_tables:
            return ""
        try:
            table = read_table(raw)
        except Refusal:
            return None
        rows = raw.get("rows")
        ranges = rows if isinstance(rows, dict) else {row.low: row.text for row in table.rows}
        # A Markdown table gives one spelling of dice and rows, which may not be the GM's.
        spelled = {
            "name": table.name,
            "dice": str(table.dice.value),
            "rows": {str(key): str(text) for key, text in ranges.items()},
        }
        forms = [(spelled, table_markdown(spelled, is_marked=is_marked)) for is_marked in (False, True)]
        if isinstance(rows, list):
            items = "\n".join(f"{at}. {escaped(str(text))}" for at, text in enumerate(rows, 1))
            forms.insert(0, (raw, section(f"{table.name} (d{len(rows)})", items)))
        for wanted, markdown in forms if raw.keys() <= spelled.keys() else ():
            self._tables[fold(table.name)] = wanted
            if (
                (read := self._read(markdown))
                and read.campaign.tables == (wanted,)
                and not read.campaign.pages
            ):
                return self._accept(markdown, read)
        return None

    # Scenes

    def _scenes(self) -> Iterator[str]:
        adventure, rest = self._adventure, self._rest
        sheets: dict[str, list[Sheet]] = {}
        for sheet in adventure.creatures.values():
            sheets.setdefault(sheet.scene, []).append(sheet)
        written = {entry["name"]: entry for entry in rest.pop("scenes", ())}
        entries = {entry["id"]: (key, entry) for key in keys.KINDS for entry in rest.pop(key, ())}
        for name in (name for name in adventure.scene_names() if name in written or name in sheets):
            own = {key: value for key, value in written.get(name, {}).items() if key != "name"}
            creatures: TomlDict = {}
            for key, entry in (entries[sheet.id] for sheet in sheets.get(name, ())):
                creatures.setdefault(key, []).append(entry)
            if markdown := self._scene(name, sheets.get(name, []), own, creatures):
                yield markdown
            else:
                for key, listed in (
                    creatures | {"scenes": [written[name]] if name in written else []}
                ).items():
                    rest.setdefault(key, []).extend(listed)

    def _scene(self, name: str, sheets: list[Sheet], own: TomlDict, creatures: TomlDict) -> str | None:
        """Each piece starts at its plainest form, and goes to the next while it reads back wrong."""
        scene, wanted = self._adventure.scenes.get(name, Scene()), _compared(sheets, self._records)
        loot = {key: value for key, value in own.items() if key not in ("text", "notes")}
        listed = {
            key: [{k: v for k, v in one.items() if k not in ("id", "scene")} for one in entries]
            for key, entries in creatures.items()
        }
        forms: dict[str, list[str | TomlDict]] = {
            "mark": ["", mark("scene")],
            "text": [_quote(scene.text), _quote(scene.text, "readaloud"), {"text": scene.text}],
            "notes": [scene.notes, _kept(scene.notes), {"notes": scene.notes}],
            "loot": ["", self._treasure_line(scene), loot],
            "creatures": ["", *self._encounters(sheets), listed],
        }
        at = dict.fromkeys(forms, 0)
        while True:
            pieces = [forms[key][at[key]] for key in forms]
            toml = {key: value for piece in pieces if isinstance(piece, dict) for key, value in piece.items()}
            markdown = section(
                name,
                *(piece for piece in pieces if isinstance(piece, str)),
                exact_fence(toml) if toml else "",
            )
            read = self._read(markdown)
            wrong = _differences(read, name, scene, wanted)
            if read and not wrong:
                return self._accept(markdown, read)
            if movable := next((key for key in wrong if at[key] + 1 < len(forms[key])), ""):
                at[movable] += 1
            elif at["notes"] == 0:
                # The notes may stock the room in a way that nothing else can undo.
                at |= {"notes": 1, "loot": 0, "creatures": 0}
            else:
                return None

    def _treasure_line(self, scene: Scene) -> str:
        coin = next(name for name, worth in self._vocabulary.treasure.coins.items() if worth == 1)
        money = [f"{scene.hidden_money} {coin}{'s' * (len(coin) > 2 and scene.hidden_money > 1)}"] * bool(
            scene.hidden_money
        )
        counts = ((count_of(self._rules, item), escaped(item.name)) for item in scene.hidden_loot)
        pieces = [*money, *(f"{number} *{name}*" if number > 1 else f"*{name}*" for number, name in counts)]
        return f"**{_TITLES[self._language]}** {', '.join(pieces)}" if pieces else ""

    def _encounters(self, sheets: list[Sheet]) -> Iterator[str]:
        """An encounter block that counts the monsters, then one that gives what is each one's own."""
        if sheets:
            runs = groupby(sheets, lambda sheet: (split_number(sheet.name)[0], sheet.hidden))
            counted = (
                f"{len(list(run))}: {_yaml(name + ', hidden' * is_hidden)}" for (name, is_hidden), run in runs
            )
            for entries in (counted, map(self._own_entry, sheets)):
                yield fenced("creatures:\n" + "".join(f"  - {entry}\n" for entry in entries), "encounter")

    def _own_entry(self, sheet: Sheet) -> str:
        entry = str(self._adventure.memory.get(entry_key(sheet.id), split_number(sheet.name)[0]))
        model = self._rules.bestiary(self._vocabulary.known).get(fold(entry))
        stats = {"life": sheet.max_life} if self._rules.has_life else {}
        own = {
            key: value
            for key, value in (stats | sheet.stats).items()
            if not model or model.stats.get(key) != value
        }
        details = {
            "hidden": sheet.hidden,
            "alias": sheet.alias,
            "notes": sheet.notes,
            "side": sheet.side != "enemies" and sheet.side,
        }
        pairs = (
            ({"creature": entry} if model else {})
            | {"name": sheet.name}
            | own
            | {k: v for k, v in details.items() if v}
        )
        return (
            "{"
            + ", ".join(
                f"{_yaml(key)}: {_yaml(str(value).lower() if isinstance(value, bool) else str(value))}"
                for key, value in pairs.items()
            )
            + "}"
        )


def _compared(sheets: list[Sheet], records: dict[int, TomlDict]) -> list[object]:
    """Creatures without their ids, which a file need not keep."""
    names = {sheet.id: sheet.name for sheet in sheets}
    ordered = sorted(sheets, key=lambda sheet: (sheet.kind == "monster", sheet.is_npc))
    return [
        (replace(s, id=0, leader=0), names.get(s.leader, s.leader), records.get(s.id, {})) for s in ordered
    ]


def _differences(read: _Read | None, name: str, scene: Scene, creatures: list[object]) -> list[str]:
    """The pieces that may be at fault, the likeliest first."""
    if read is None:
        return ["notes", "text", "creatures", "loot", "mark"]
    names = {*read.campaign.scenes, *(sheet.scene for sheet in read.campaign.creatures.values())}
    if names != {name} or read.campaign.pages:
        return ["mark", "notes"]
    checks = {
        "creatures": read.creatures == creatures,
        "loot": replace(read.scene, text="", notes="") == replace(scene, text="", notes=""),
        "text": read.scene.text == scene.text,
        "notes": read.scene.notes == scene.notes,
    }
    wrong = [key for key, is_same in checks.items() if not is_same]
    # A quote of the notes may have joined the text. What wasn't read whole may have joined the notes.
    if "text" in wrong and "notes" in wrong and read.scene.text.startswith(scene.text):
        return ["notes", *wrong]
    return [*wrong, "loot", "creatures"] if "notes" in wrong else wrong


def _kept(text: str) -> str:
    """Between two marks that the text doesn't hold."""
    number = next(n for n in (f" {n}" if n else "" for n in count()) if mark(f"end{n}") not in text)
    return f"{mark(f'keep{number}')}\n{text}\n{mark(f'end{number}')}" if text else ""


def _quote(text: str, label: str = "") -> str:
    paragraphs = ("\\\n".join(map(escaped, paragraph.split("\n"))) for paragraph in text.split("\n\n"))
    return quoted("\n\n".join(paragraphs), label) if text else ""


def _yaml(text: str) -> str:
    return text if re.fullmatch(r"\w(?:[\w '+/-]*\w)?", text) else json.dumps(text, ensure_ascii=False)
