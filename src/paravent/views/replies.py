"""A command's reply for a seat: as lines of text, or as the JSON of `run --json`."""

from __future__ import annotations

from typing import Any

from paravent.core.events import Die
from paravent.core.play import Play
from paravent.core.seat import Seat, Sight
from paravent.core.table import Reply, Table
from paravent.core.text import mentions
from paravent.views.log import word_lines
from paravent.views.scene import Row, SceneView
from paravent.views.words import Words


def reply_lines(table: Table, seat: Seat, reply: Reply, words: Words) -> list[str]:
    return [
        line.plain() for line in word_lines(reply.lines, Sight(table.campaign, seat), words, hero=reply.hero)
    ]


def reply_error(table: Table, seat: Seat, reply: Reply, words: Words) -> str:
    return "" if reply.error is None else words.word(reply.error, Sight(table.campaign, seat))


def reply_json(table: Table, seat: Seat, reply: Reply, words: Words) -> dict[str, Any]:
    if not reply.ok:
        return {"ok": False, "error": reply_error(table, seat, reply, words)}
    play = table.look(seat)
    is_informed = seat.is_gm or (seat.role == "player" and seat.hero == reply.hero)
    dice = [die for die in reply.dice if is_informed and _may_know(die, play.sight)]
    return {
        "ok": True,
        "log": reply_lines(table, seat, reply, words),
        "dice": [die.face for die in dice],
        "result": reply.result if is_informed else None,
        "state": state_json(play),
    }


def _may_know(die: Die, sight: Sight) -> bool:
    """A foe's die, beside its outcome, would tell the foe's number. A real one lies on the table."""
    rollers = mentions(die.purpose) if die.purpose else ()
    return all(sight.sees(who) and (die.real or sight.knows_numbers(who.side)) for who in rollers)


def state_json(play: Play) -> dict[str, Any]:
    view = SceneView(play)
    creatures: dict[str, Any] = {}
    for row in view.rows.values():
        # Two strangers may share an alias.
        name = row.name if row.name not in creatures else f"{row.name} ({len(creatures) + 1})"
        creatures[name] = _creature_json(play, view, row)
    return {
        "scene": view.scene,
        "round": view.round,
        "turn": view.turn.name if view.turn else None,
        "order": [row.name for row in view.order],
        "creatures": creatures,
    }


def _creature_json(play: Play, view: SceneView, row: Row) -> dict[str, Any]:
    seen = {"side": row.side, "down": row.down, "health": row.health}
    if row.life is None:
        return seen
    sheet = play.campaign.creatures[row.id]
    keys = dict.fromkeys([*(field.key for field in play.rules.stats), *sheet.stats])
    stats = {key: view.value(row, key) for key in keys if key not in ("life", "max_life")}
    known = seen | {
        "life": row.life,
        "max_life": row.max_life,
        "stats": {key: value for key, value in stats.items() if value is not None},
        "effects": [{"name": effect.name} for effect in sheet.effects],
        "items": [{**item.props, "name": item.name} for item in sheet.items],
    }
    return known | {"hidden": row.hidden, "alias": row.alias} if play.seat.is_gm else known
