"""Reading stat blocks, as books print them, into entries of a bestiary."""

from paravent_5e.reader.blocks import read_stat_blocks

__all__ = ["read_stat_blocks"]
