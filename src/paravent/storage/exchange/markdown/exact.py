"""The `paravent` fences of an adventure, which hold in TOML what Markdown can't say.

One that names a `system` is a campaign file, on which the rest is laid. Any other belongs to a scene.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from paravent.core.engine.table import Table
from paravent.core.model.state import FIRST_SCENE, Campaign
from paravent.core.text.messages import tr
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_creatures import CreatureReader
from paravent.storage.campaign.read_scenes import read_scenes
from paravent.storage.campaign.reader import LoadedCampaign, load
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection
from paravent.storage.campaign.spellings import Spellings
from paravent.storage.exchange.markdown.text.blocks import Block
from paravent.storage.exchange.markdown.text.notes import Note
from paravent.storage.problems import BadCampaign
from paravent.storage.toml import emit
from paravent.storage.toml.report import ProblemReport
from paravent.storage.toml.syntax import parse_toml

_SYSTEM = re.compile(r"""^system *= *["']?([\w-]*)""", re.MULTILINE)


def is_exact(block: Block) -> bool:
    return block.kind == "fence" and block.label in ("paravent", "toml paravent")


def is_for_adventure(block: Block) -> bool:
    return is_exact(block) and bool(_SYSTEM.search(block.inside.partition("\n[")[0].partition('"""')[0]))


def system_named(block: Block) -> str:
    found = _SYSTEM.search(block.inside) if is_for_adventure(block) else None
    return found[1] if found else ""


def fenced(text: str, language: str) -> str:
    """A fence that no line of the text can close."""
    marks = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`{3,}", text))])
    return f"{marks}{language}\n{text.strip()}\n{marks}"


def exact_fence(values: dict[str, Any]) -> str:
    flat, nested = emit.split(values)
    entries = (
        "".join(f"\n[[{emit.key(key)}]]\n{emit.pairs(entry)}" for entry in value)
        if isinstance(value, list) and key not in ("rules", "tables", "encounters")
        else emit.tables(emit.key(key), value)
        for key, value in nested.items()
    )
    return fenced(emit.pairs(flat) + "".join(entries), "toml paravent")


def read_adventure_fence(table: Table, found: Iterable[tuple[Note, Block]]) -> LoadedCampaign | None:
    """Raises `BadCampaign`, with the lines of the note."""
    fences = [(note, block) for note, block in found if is_for_adventure(block)]
    if not fences:
        return None
    (note, block), *others = fences
    for other, second in others:
        problem = tr("Another paravent block names the system too. Keep one.")
        raise ProblemReport(other.path).failure(problem, second.line)
    content, library = ("\n" * block.line + block.inside).encode(), table.rules.library
    try:
        loaded = load(note.path, library, content=content)
    except BadCampaign as error:
        if not error.missing_rules:
            raise
        loaded = load(note.path, library, error.missing_rules, content)
    if loaded.campaign.system != table.campaign.system:
        problem = tr(
            "{file} plays {other}, and this campaign plays {system}: its numbers would mean something else.",
            file=note.path.name,
            other=loaded.campaign.system,
            system=table.campaign.system,
        )
        raise ProblemReport(note.path).failure(problem, block.line)
    return loaded


def read_scene_fence(
    report: ProblemReport, block: Block, name: str, empty: Campaign, schema: SheetSchema
) -> Campaign:
    """`empty` with that scene and its creatures. Raises `BadCampaign`, with the line of the fence."""
    own = ProblemReport(report.file)
    try:
        values = parse_toml(block.inside, own)
    except BadCampaign as error:
        own.errors = error.problems
    for problem in own.errors:
        line = problem.args.get("line")
        inner = problem.args.get("problem", problem)
        raise report.failure(tr("{text}", text=inner), block.line + (line if isinstance(line, int) else 0))
    lists = {
        key: values.pop(key) for key in list(values) if keys.TOP.find(key) in keys.KINDS.keys() - {"heroes"}
    }
    for key, entries in lists.items():
        if isinstance(entries, list):
            named = ({"name": entry} if isinstance(entry, str) else entry for entry in entries)
            lists[key] = [entry | {"scene": name} if isinstance(entry, dict) else entry for entry in named]
    top = TomlSection(lists | {"scenes": [values | {"name": name}]}, keys.TOP, report, (block.line,))
    spelling = Spellings(FIRST_SCENE)
    creatures = CreatureReader(top, empty, schema, spelling)
    sheets = creatures.sheets()
    scenes = read_scenes(top, schema, creatures, sheets, spelling)
    if report.errors:
        raise report.failure()
    return replace(
        empty, creatures=sheets, last_id=creatures.last_id, memory=creatures.memory(), scenes=scenes
    )
