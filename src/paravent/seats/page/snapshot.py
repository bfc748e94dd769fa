"""All that a page shows, from a seat's view. It holds no id and no number that the seat may not know."""

from __future__ import annotations

from msgspec.structs import replace

from paravent.core.commands.talk import hearers
from paravent.core.model.fields import shown
from paravent.core.model.state import FIRST_SCENE
from paravent.core.text.spelling import always_quote, clean, clean_lines
from paravent.seats.page.buttons import Buttons
from paravent.seats.page.messages import (
    OwnSheet,
    Pick,
    SheetPart,
    ShownCreature,
    ShownPane,
    ShownRow,
    SideGroup,
    Snapshot,
    Thing,
    Told,
)
from paravent.seats.seat_view import SeatView
from paravent.seats.session import Session
from paravent.seats.translator import NAME_END, NAME_START
from paravent.seats.views.actions import budget_left
from paravent.seats.views.log import LogLine
from paravent.seats.views.scene import CreatureView
from paravent.seats.views.sheet import sheet_view

# Of a side, and of the order.
_MOST_FIGURES = 100


def figure(view: SeatView, row: CreatureView) -> ShownCreature:
    return ShownCreature(
        clean(row.name),
        view.translate("absent") if row.absent else view.render(row.status),
        row.health,
        row.is_known,
        row.life,
        row.max_life,
        list(map(view.render, row.effects)),
        row is view.scene.turn,
        row is view.scene.next,
    )


def _figures(view: SeatView, rows: list[CreatureView]) -> list[ShownCreature]:
    return [figure(view, row) for row in rows[:_MOST_FIGURES]]


def _panes(view: SeatView) -> list[ShownPane]:
    return [
        ShownPane(
            view.render(pane.title),
            [ShownRow(view.render(r.text), r.value, r.maximum, r.has_segments, r.command) for r in pane.rows],
        )
        for pane in view.scene.panes
    ]


def own_sheet(view: SeatView, row: CreatureView, buttons: Buttons | None = None) -> OwnSheet:
    sheet, render, creature = (
        sheet_view(view.tx, view.scene, row, with_actions=False),
        view.render,
        view.tx.creatures[row.id],
    )
    parts = [SheetPart(view.translate("Effects"), [render(text) for _, text in sheet.effects])]
    parts += [
        SheetPart(render(section.title), list(map(render, section.lines))) for section in sheet.sections
    ]
    return OwnSheet(
        figure(view, row),
        [
            (render(stat.label), render(shown(stat.field, stat.in_force)))
            for stat in sheet.stats
            if stat.has_value
        ],
        [part for part in parts if part.lines],
        [
            Thing(
                "† " * one.in_hand + render(one.text), buttons.for_item(creature, one.item) if buttons else []
            )
            for one in sheet.items
        ],
        buttons.for_money(creature) if buttons else [],
    )


def _plain(text: str) -> str:
    return text.replace(NAME_START, "").replace(NAME_END, "")


def told(line: LogLine) -> Told:
    if outcome := line.outcome:
        sums = _plain(" · ".join(outcome.details))
        return Told(sums, outcome.tone, outcome.actor, outcome.target, outcome.result, outcome.life)
    style = ("whisper" if line.secret else "say") if line.is_talk else line.style
    # Most lines name whoever they are about.
    author = f"{line.author} › " if line.author and line.style in ("note", "roll") else ""
    return Told(_plain(author + line.text), style)


def _headline(session: Session) -> str:
    scene, translate = session.scene, session.translate
    if session.seat.role == "player" and session.seat.hero_in(session.table.campaign) is None:
        return translate("Your hero is no longer at the table.")
    if session.pending and not session.question:
        return session.waiting_text()
    if scene.turn is None:
        return translate("The GM is playing.") if scene.round else ""
    if session.is_own_turn:
        return translate("Your turn, {name}!", name=scene.turn.name)
    return translate("{who}'s turn.", who=scene.turn.name)


def table_snapshot(session: Session) -> Snapshot:
    """What follows from the table as it stands. The page's seat adds its counters and the log."""
    scene, translate = session.scene, session.translate
    snapshot = Snapshot(
        "player" if session.seat.role == "player" else "spectator",
        session.language,
        0,
        0,
        " · ".join(filter(None, (clean(session.table.campaign.title), session.party_title))),
        _headline(session),
        session.is_own_turn,
        [translate("Round {round}", round=scene.round)] * bool(scene.round)
        + list(map(session.render, [scene.date(short=session.seat.role == "player"), *scene.statuses()])),
        "" if scene.scene == FIRST_SCENE else session.scene_title(scene.scene),
        clean_lines(scene.text),
        _figures(session, scene.order),
        [
            SideGroup(side.heading, _figures(session, side.creatures))
            for side in (*session.hero_sides, *session.enemy_sides)
        ],
        _panes(session),
    )
    if session.own_hero is None:
        return snapshot
    buttons, tx = Buttons(session), session.tx
    own = sorted(
        (row for row in scene.rows.values() if tx.visibility.controls(row.id)), key=lambda row: row.led
    )
    is_free = session.pending is None
    return replace(
        snapshot,
        sheets=[own_sheet(session, row, buttons) for row in own if row.is_known],
        actions=buttons.actions() if is_free else [],
        others=buttons.others() if is_free else [],
        done=buttons.done() if is_free else None,
        budget=session.render(budget_left(tx, buttons.actor)) if session.is_own_turn else "",
        loot=buttons.loot(),
        shop=buttons.shop(),
        hearers=[Pick(session.render(hearer.label), always_quote(hearer.word)) for hearer in hearers(tx)],
    )
