"""A creature's sheet, to read: stats in columns, then effects, items and notes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from textual.content import Content

from paravent.core.model.fields import shown
from paravent.core.text.messages import freeze
from paravent.seats.seat_view import SeatView
from paravent.seats.views.scene import CreatureView
from paravent.seats.views.sheet import SheetView, StatView, sheet_view
from paravent.tui.render.cells import BLANK, KEY, clip, spread, wrap
from paravent.tui.render.creatures import HEALTH_COLOURS, life_bar, side_mark

_COLUMN, _GAP = 16, 2
# A note that has none of this reads the same without Markdown, which is slow to import.
_MARKDOWN = re.compile(r"[*_`#>\[\\]|^\s*(?:[-+=]|\d+[.)])", re.MULTILINE)


def sheet_title(view: SeatView, creature: CreatureView) -> Content:
    turn = "▶ " if creature is view.scene.turn else ""
    return Content.assemble(
        (turn, KEY), side_mark(view, creature.side), (f" {creature.name}", "bold $foreground")
    )


def sheet_lines(view: SeatView, creature: CreatureView, width: int) -> list[Content]:
    if not creature.is_known:
        return [Content.styled(view.render(creature.status), HEALTH_COLOURS[creature.health])]
    sheet, life = sheet_view(view.tx, view.scene, creature), f" {creature.life}/{creature.max_life}"
    lines = (
        [Content.assemble(life_bar(creature, width - len(life)), (life, "bold"))] if creature.max_life else []
    )
    lines += _stat_lines(view, [stat for stat in sheet.stats if stat.has_value], width)
    for _, text in sheet.effects:
        lines += wrap(Content.styled(view.render(text), "$caution"), width, Content.styled("◆ ", "$caution"))
    for item in sheet.items:
        lines += wrap(
            Content(view.render(item.text)), width, Content.styled(item_mark(item.in_hand), "$primary")
        )
    lines += rule_lines(view, sheet, width)
    return [*lines, BLANK, *note_lines(sheet.notes, width)] if sheet.notes else lines


def rule_lines(view: SeatView, sheet: SheetView, width: int) -> list[Content]:
    """What the plugins add: the creature's actions, and their sections."""
    lines, actions = [], [action for action in sheet.actions if not action.is_ordinary]
    if actions or sheet.budget:
        left = Content.styled(view.render(sheet.budget), "$muted")
        lines.append(
            spread(
                Content.styled(view.translate("Actions") + " ", "bold $primary"),
                clip(left, width // 2 + 4),
                width,
            )
        )
    for action in actions:
        summary = view.render(action.summary)
        name = (view.render(action.name), "$muted" if action.is_spent else "bold")
        text = Content.assemble(name, (f" {summary}" if summary else "", "$muted"))
        lines += wrap(text, width, Content.styled("✗ " if action.is_spent else "▸ ", "$muted"))
    for section in sheet.sections:
        lines.append(clip(Content.styled(view.render(section.title), "bold $primary"), width))
        for line in section.lines:
            lines += wrap(Content(view.render(line)), width, indent=2)
    return lines


def item_mark(in_hand: bool) -> str:
    return "† " if in_hand else "· "


def _stat_value(view: SeatView, stat: StatView) -> Content:
    """The value in force, after the sheet's own if that is another, and not 0."""
    value = view.render(shown(stat.field, stat.in_force))
    if not stat.base or stat.base == stat.in_force:
        return Content.styled(value, "bold")
    return Content.assemble((f"{view.render(freeze(stat.base))}→", "$muted"), (value, KEY))


def _stat_lines(view: SeatView, stats: list[StatView], width: int) -> Iterator[Content]:
    """Row by row. A stat that is too long for a column comes after the others, on a line of its own."""
    count = max(1, (width + _GAP) // (_COLUMN + _GAP))
    column = (width + _GAP) // count - _GAP
    cells, long = [], []
    for stat in stats:
        label, value = Content.styled(view.render(stat.label) + " ", "$muted"), _stat_value(view, stat)
        if label.cell_length + value.cell_length <= column:
            cells.append(spread(label, value, column))
        elif label.cell_length + value.cell_length <= width:
            long.append(spread(label, value, width))
        else:
            long += wrap(label + value, width, indent=2)
    for start in range(0, len(cells), count):
        yield Content(" " * _GAP).join(cells[start : start + count])
    yield from long


@lru_cache(maxsize=64)
def note_lines(notes: str, width: int) -> list[Content]:
    if not _MARKDOWN.search(notes):
        return wrap(Content.styled(notes, "$muted"), width)
    from paravent.tui.render.markdown import markdown_lines

    return [line.stylize_before("$muted") for line in markdown_lines(notes, width)]
