"""Bounds on what a file may hold, beside `core.limits` and `files.toml_limits`. All are above real use."""

from paravent.files.decoding import FILE_SIZE

CSV_COLUMNS = 200
# A workbook's size once it is unpacked, and the cells of it that are read.
WORKBOOK_SIZE = 4 * FILE_SIZE
CELLS = 500_000
SHEETS = 200
# The XML tags of a workbook that are no cell and no text: its styles, above all.
FORMATTING_TAGS = 250_000
# Of one block of YAML, in characters.
YAML_SIZE = 50_000
# Of a text that plugins' importers are given, unless it is JSON.
IMPORT_CHARACTERS, IMPORT_LINES = 2_000_000, 60_000
# The creatures that a plugin's importer may give.
IMPORTED = 5_000
# Of an adventure in Markdown, in all its files, whose size together is at most `FILE_SIZE`.
NOTES, MARKDOWN_LINES, HEADINGS = 5_000, 200_000, 20_000
# The files and folders of any kind in an adventure's folder.
FOLDER_ENTRIES = 50_000
PROBLEMS = 200
JOURNAL_LINE = 8 * FILE_SIZE
