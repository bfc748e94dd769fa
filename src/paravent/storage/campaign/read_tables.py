"""Reading a campaign's random tables. They are kept as written, and their mistakes are warnings."""

from __future__ import annotations

from typing import Any

from paravent.core import limits
from paravent.core.model.schema import BadData
from paravent.core.model.tables import read_table, table_keys, table_name
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, fold_key, hint
from paravent.files.toml_outline import KeyPath
from paravent.storage.campaign.section import TomlSection


def take_tables(top: TomlSection) -> tuple[dict[str, Any], ...]:
    """Take `tables` out of the top's unknown keys, unless it is something else, of the user's own."""
    key = next((key for key in top.rest if fold_key(key) == "tables"), "")
    entries = _entries(key, top.rest.get(key))
    if not any(table_keys(entry).keys() - {"name"} for entry in entries.values()):
        return ()
    del top.rest[key]
    if len(entries) > limits.ENTRIES:
        top.error(tr("{key} has too many entries: the limit is {limit}.", key=key, limit=limits.ENTRIES), key)
    names = set[str]()
    for place, entry in entries.items():
        if not top.report.takes_warnings:
            break
        name = table_name(entry)[: limits.NAME_LENGTH]
        if name and fold(name) in names:
            top.report.warn(tr("Another entry has this name. Rename one of the two."), place, name)
        names.add(fold(name))
        for unknown in entry.keys() - table_keys(entry).values():
            problem = tr(
                'The key "{key}" is unknown. {hint}',
                key=unknown[:80],
                hint=hint(unknown, ["name", "dice", "rows"]),
            )
            top.report.warn(problem, (*place, unknown), name)
        try:
            read_table(entry)
        except BadData as error:
            top.report.warn(error.text, (*place, *error.path), name)
    return tuple(entries.values())


def _entries(key: str, raw: object) -> dict[KeyPath, dict[str, Any]]:
    """`[[tables]]`, or `[tables.NAME]`."""
    if isinstance(raw, list) and all(isinstance(entry, dict) for entry in raw):
        return {(key, index): entry for index, entry in enumerate(raw)}
    if isinstance(raw, dict) and all(isinstance(entry, dict) for entry in raw.values()):
        return {(key, name): {"name": name} | entry for name, entry in raw.items()}
    return {}
