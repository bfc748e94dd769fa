"""A creature in a few cells: its side's mark, its life, and what else there is to know."""

from __future__ import annotations

from textual.content import Content

from paravent.seats.seat_view import SeatView
from paravent.seats.views.scene import CreatureView
from paravent.tui.render.cells import BLANK, clip
from paravent.tui.themes import SIDE_COLOURS

HEALTH_COLOURS = {"unhurt": "$good", "hurt": "$good", "badly hurt": "$caution", "down": "$bad", "": "$muted"}
_MARKS = "●▲■◆▼○△□◇▽"


def side_colour(view: SeatView, side: str) -> str:
    number = view.side_numbers.get(side)
    return "$foreground" if number is None else f"$side-{number % SIDE_COLOURS}"


def side_mark(view: SeatView, side: str) -> tuple[str, str]:
    number = view.side_numbers[side]
    mark = _MARKS[number] if number < len(_MARKS) else chr(ord("A") + (number - len(_MARKS)) % 26)
    return mark, side_colour(view, side)


def life_bar(creature: CreatureView, width: int) -> Content:
    """Full only when unhurt, and empty only when down."""
    life, most = creature.life, creature.max_life
    if life is None or not most or width < 2:
        return BLANK
    filled = width if life >= most else min(width - 1, -(-life * width // most))
    colour = "$bad" if life * 4 <= most else HEALTH_COLOURS[creature.health]
    return Content.assemble(("━" * filled, colour), ("─" * (width - filled), "$rule"))


def remarks(view: SeatView, creature: CreatureView, width: int) -> Content:
    """The most pressing first, then the count of those that don't fit."""
    translate = view.translate
    is_aside = view.scene.round and not (
        creature.in_fight or creature.down or creature.lurking or creature.absent
    )
    found = [
        (translate("absent") if creature.absent else "", "$primary"),
        (view.render(creature.status) if creature.state and creature.is_known else "", "$bad"),
        (translate("lurking") if creature.lurking else "", "$primary"),
        (translate("hidden") if creature.hidden and not creature.lurking else "", "$primary"),
        *((view.render(effect), "$caution") for effect in creature.effects),
        (translate("aside") if is_aside else "", "$muted"),
        (f"“{creature.alias}”" if creature.alias else "", "$muted"),
    ]
    pieces = [Content.styled(f" {text}", style) for text, style in found if text]
    whole = Content.assemble(*pieces)
    name, dot, left = whole.plain.rpartition("·")
    if len(pieces) == 1 and dot and whole.cell_length > width >= len(left) + 4:
        # What is left of an effect matters more than the end of its name.
        return clip(whole[: len(name)], width - len(left) - 1) + whole[len(name) :]
    if whole.cell_length <= width or len(pieces) < 2:
        return clip(whole, width)
    fitting = (n for n in range(len(pieces)) if sum(piece.cell_length for piece in pieces[:n]) + 3 <= width)
    kept = max([1, *fitting])
    return Content.assemble(
        clip(Content.assemble(*pieces[:kept]), width - 3), (f" +{len(pieces) - kept}", "$caution")
    )
