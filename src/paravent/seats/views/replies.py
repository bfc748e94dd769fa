"""A command's reply for a seat: as lines of text, or as the JSON of `run --json`."""

from __future__ import annotations

from typing import Any

from paravent.core.api.panes import REMINDERS, RowView
from paravent.core.dice.sources import Die
from paravent.core.engine.table import Reply, Table
from paravent.core.model.namesakes import as_players_know
from paravent.core.model.seat import Seat
from paravent.core.model.state import Item
from paravent.core.model.visibility import Visibility
from paravent.core.runtime.creature import effect_label
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects, stacks
from paravent.core.text.messages import mentions, tr
from paravent.seats.translator import Translator
from paravent.seats.views.log import word_lines
from paravent.seats.views.scene import CreatureView, SceneView


def reply_lines(table: Table, seat: Seat, reply: Reply, translate: Translator) -> list[str]:
    visibility = Visibility(table.campaign, seat)
    lines = word_lines(reply.lines, visibility, translate, hero=reply.hero, is_answer=not reply.recorded)
    return [line.plain() for line in lines]


def reply_error(table: Table, seat: Seat, reply: Reply, translate: Translator) -> str:
    return "" if reply.error is None else translate.render(reply.error, Visibility(table.campaign, seat))


def reply_json(
    table: Table, seat: Seat, reply: Reply, translate: Translator, tx: Transaction | None = None
) -> dict[str, Any]:
    """`tx` is the seat's look at the table as it is now, if the caller has kept one."""
    if not reply.ok:
        return {"ok": False, "error": reply_error(table, seat, reply, translate)}
    tx = tx or table.look(seat)
    is_informed = seat.is_gm or (seat.role == "player" and seat.hero == reply.hero)
    dice = [die for die in reply.dice if is_informed and _may_know(die, tx.visibility)]
    return {
        "ok": True,
        "log": reply_lines(table, seat, reply, translate),
        "dice": [die.face for die in dice],
        "result": reply.result if is_informed else None,
        "state": tx.remembered("state", lambda: state_json(tx)),
    }


def _may_know(die: Die, visibility: Visibility) -> bool:
    """A foe's roll and its result would give away its stat. Everyone has seen a real die, though."""
    rollers = mentions(die.purpose) if die.purpose else ()
    return all(visibility.sees(who) and (die.real or visibility.knows_numbers(who.side)) for who in rollers)


def state_json(tx: Transaction) -> dict[str, Any]:
    view = SceneView(tx)
    creatures: dict[str, Any] = {}
    for row in view.rows.values():
        # Two strangers may share an alias.
        name = row.name if row.name not in creatures else f"{row.name} ({len(creatures) + 1})"
        creatures[name] = _creature_json(tx, view, row)
    fight = {
        "round": view.round,
        "turn": view.turn.name if view.turn else None,
        "order": [row.name for row in view.order],
    }
    return {
        "party": tx.party_name,
        "scene": view.scene,
        "time": tx.time // 1000,
        **(fight if tx.rules.has_fights else {}),
        "creatures": creatures,
        "trail": list(view.trail),
        "loot": [
            _item_json(tx, item) | ({"hidden": is_hidden} if tx.seat.is_gm else {})
            for is_hidden, hoard in ((False, view.loot), (True, view.hidden_loot))
            for item in stacks.stacked(tx.rules, hoard.items)
        ],
        "money": view.loot.money + view.hidden_loot.money,
        "panes": [
            {
                "plugin": pane.plugin,
                "title": str(pane.title),
                "rows": [_row_json(tx, row) for row in pane.rows],
            }
            for pane in view.panes
            # A reminder is told in the reply that reaches its time, and in no earlier one.
            if pane.title is not REMINDERS
        ],
    }


def _row_json(tx: Transaction, row: RowView) -> dict[str, Any]:
    return (
        {"text": str(tr("{text}", text=row.text))}
        | ({"value": row.value, "maximum": row.maximum} if row.maximum else {})
        | ({"command": row.command} if row.command else {})
        | ({"secret": row.is_secret} if tx.seat.is_gm else {})
    )


def _item_json(tx: Transaction, item: Item) -> dict[str, Any]:
    known = item if tx.seat.is_gm else as_players_know(item)
    label = {} if known.gm_label == known.name else {"label": known.gm_label}
    return {"count": 1, **known.props, "name": known.name} | label


def _creature_json(tx: Transaction, view: SceneView, row: CreatureView) -> dict[str, Any]:
    seen = {"side": row.side, "down": row.down} | ({"health": row.health} if tx.rules.has_life else {})
    seen |= {key: True for key, is_so in (("absent", row.absent), ("npc", row.is_npc)) if is_so}
    if not row.is_known:
        return seen
    sheet = tx.campaign.creatures[row.id]
    keys = dict.fromkeys([*(field.key for field in tx.rules.stats), *sheet.stats])
    stats: dict[str, Any] = {key: view.value(row, key) for key in keys if key not in ("life", "max_life")}
    knows_abilities = tx.visibility.knows_abilities(sheet)
    nested = {key: value for key, value in sheet.stats.items() if isinstance(value, list | dict)}
    stats |= {k: v if knows_abilities and view.knows(row, k) else None for k, v in nested.items()}
    known = seen | {
        **({"life": row.life, "max_life": row.max_life} if tx.rules.has_life else {}),
        "stats": {key: value for key, value in stats.items() if value is not None},
        "effects": [
            {"name": str(tx.visibility.known(effect_label(tx, effect)))}
            | ({"value": effect.value} if effect.value else {})
            for effect in effects.shown(sheet.effects)
        ],
        "items": [_item_json(tx, item) for item in sheet.items],
    }
    return known | {"hidden": row.hidden, "alias": row.alias} if tx.seat.is_gm else known
