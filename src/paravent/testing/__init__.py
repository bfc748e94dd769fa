"""A table in memory, for the tests of a plugin."""

from paravent.testing.table import Table

__all__ = ["Table"]
