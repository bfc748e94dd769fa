"""A grid of figures as lines of text."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from paravent.core.text.messages import Text
from paravent.seats.translator import Translator

_LONGEST_LABEL = 28


def in_columns(grid: Sequence[Sequence[Text | str]], translate: Translator, width: int) -> list[list[str]]:
    """Blocks of lines, headings first. Columns that don't fit the width go to the next block."""
    labels, *columns = ([translate.render(cell) for cell in column] for column in zip(*grid, strict=True))
    size = min(_LONGEST_LABEL, width // 2, max(map(cell_len, labels)))
    labels = [set_cell_size(label, size) for label in labels]
    blocks = [labels]
    for column in columns:
        size = max(map(cell_len, column)) + 2
        if blocks[-1] is not labels and cell_len(blocks[-1][0]) + size > width:
            blocks.append(labels)
        cells = (" " * (size - cell_len(cell)) + cell for cell in column)
        blocks[-1] = [line + cell for line, cell in zip(blocks[-1], cells, strict=True)]
    return blocks
