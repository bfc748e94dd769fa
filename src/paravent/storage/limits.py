"""Bounds on what a file may hold, beside those of `core.limits`. All are well above real use."""

from paravent.files.decoding import FILE_SIZE

# Parsing costs time and memory for each line, and for each key, table and entry of a list.
LINES = 500_000
VALUES = 500_000
NESTING = 32
CSV_COLUMNS = 200
PROBLEMS = 200
JOURNAL_LINE = 8 * FILE_SIZE
