"""The formats that `import` reads. Their readers are loaded only then."""

from collections.abc import Iterator

from paravent import Imported, ImportSource
from paravent_5e.sheet import plugin


@plugin.importer("5etools' JSON")
def five_tools(source: ImportSource) -> Iterator[Imported]:
    from paravent_5e.reader.block import creatures_of
    from paravent_5e.reader.formats.five_tools import read_blocks

    return creatures_of(read_blocks(source.json))


@plugin.importer("Improved Initiative's export")
def improved_initiative(source: ImportSource) -> Iterator[Imported]:
    from paravent_5e.reader.block import creatures_of
    from paravent_5e.reader.formats.improved_initiative import read_blocks

    return creatures_of(read_blocks(source))


@plugin.importer("Obsidian's statblock")
def obsidian(source: ImportSource) -> Iterator[Imported]:
    from paravent_5e.reader.block import creatures_of
    from paravent_5e.reader.formats.obsidian import read_blocks

    return creatures_of(read_blocks(source))


@plugin.importer("Stat blocks as text or Markdown")
def stat_blocks(source: ImportSource) -> Iterator[Imported]:
    from paravent_5e.reader.block import creatures_of
    from paravent_5e.reader.formats.printed import read_blocks

    return creatures_of(read_blocks(source.text if source.json is None else ""))
