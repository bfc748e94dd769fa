"""A line of the log. A blow has its outcome first, in columns, and then its sums."""

from __future__ import annotations

from textual.content import Content

from paravent.seats.seat_view import SeatView
from paravent.seats.translator import NAME_END, NAME_START
from paravent.seats.views.log import LogLine
from paravent.seats.views.outcome import Outcome
from paravent.tui.render.cells import BLANK, fit, fit_name, rule, wrap
from paravent.tui.render.creatures import HEALTH_COLOURS, side_colour

_RESULT_STYLES = {"hurt": "bold $bad", "healed": "bold $good", "none": "$muted"}
_RESULT_WIDTH, _LIFE_WIDTH = 4, 7
# With fewer cells than this beside the outcome, sums that don't fit there go on a line of their own.
_ROOM_FOR_SUMS = 36


def divider(text: str, width: int) -> Content:
    return Content.styled(fit(f" {text} ".center(width, "┄"), width), "$muted")


def _with_names(text: str, style: str = "bold") -> Content:
    pieces = text.replace(NAME_END, NAME_START).split(NAME_START)
    return Content.assemble(*((piece, style if number % 2 else "") for number, piece in enumerate(pieces)))


def log_rows(view: SeatView, line: LogLine, width: int, name_width: int = 10) -> list[Content]:
    if line.style == "heading":
        return [rule(_with_names(line.text).stylize("bold $primary"), width)]
    if line.outcome and line.style != "undone":
        return _outcome_rows(view, line, line.outcome, width, name_width)
    text = Content.assemble(
        (
            f"({view.translate('GM')}) "
            if line.secret and line.style != "undone" and not line.is_talk
            else "",
            "$muted",
        ),
        (f"{line.author}> " if line.author else "", "$primary"),
        _with_names(line.text),
        (f" [{', '.join(line.rule_titles)}]" if line.rule_titles else "", "$primary"),
    )
    if line.style == "undone":
        return wrap(text.stylize("$muted strike"), width, Content.styled("↶ ", "$muted"))
    if line.is_talk:
        return wrap(text.stylize("italic $caution" if line.secret else "$primary"), width, indent=2)
    return wrap(text.stylize("italic") if line.style == "note" else text, width, indent=2)


def _outcome_rows(
    view: SeatView, line: LogLine, outcome: Outcome, width: int, name_width: int
) -> list[Content]:
    name_width = max(4, min(name_width, (width - 3 - 2 - _RESULT_WIDTH - _LIFE_WIDTH) // 2))
    # Without colour, `hit hurt` would read as one phrase.
    result = outcome.result.ljust(_RESULT_WIDTH - 1) + ("  " if outcome.result.isalpha() else " ")
    columns = Content.assemble(
        (fit_name(outcome.actor, name_width), side_colour(view, outcome.actor_side)),
        (" → ", "$muted"),
        (fit_name(outcome.target, name_width), side_colour(view, outcome.target_side)),
        "  ",
        (result, _RESULT_STYLES[outcome.tone]),
        (outcome.life.ljust(_RESULT_WIDTH + _LIFE_WIDTH - len(result)), HEALTH_COLOURS[outcome.health]),
        "  ",
    )
    parts, room = _sums(view, line, outcome), width - columns.cell_length
    if room >= _ROOM_FOR_SUMS or sum(part.cell_length + len(" · ") for part in parts) <= room + len(" · "):
        first, *others = _pack(parts, room) or [BLANK]
        return [columns + first, *(row.pad_left(columns.cell_length) for row in others)]
    return [columns, *(row.pad_left(2) for row in _pack(parts, width - 2))]


def _sums(view: SeatView, line: LogLine, outcome: Outcome) -> list[Content]:
    """What follows the outcome. A house rule is named once, in colour."""
    parts = [_with_names(detail, "") for detail in outcome.details]
    for title in line.rule_titles:
        if (named := next((n for n, part in enumerate(parts) if part.plain.startswith(title)), None)) is None:
            parts.append(Content.styled(title, "$primary"))
        else:
            parts[named] = parts[named].stylize("$primary", 0, len(title))
    if line.author:
        parts.append(Content.styled(f"‹{line.author}›", "$primary"))
    secret = [Content(f"({view.translate('GM')})")] * line.secret
    return [part.stylize_before("$muted") for part in secret + parts]


def _pack(parts: list[Content], width: int) -> list[Content]:
    """Join parts into lines. One is cut only if it is longer than a line."""
    rows: list[Content] = []
    for part in parts:
        if rows and rows[-1].cell_length + len(" · ") + part.cell_length <= width:
            rows[-1] = Content.assemble(rows[-1], (" · ", "$muted"), part)
        else:
            rows += wrap(part, width)
    return rows
