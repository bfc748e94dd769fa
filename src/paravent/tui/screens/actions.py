"""A creature's actions, as items of a menu."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from paravent.core.actions.playing import actor_for
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote
from paravent.seats.question import letters_for
from paravent.seats.session import Session
from paravent.seats.views.actions import ActionView, action_views, budget_left
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import LetterMenu, MenuItem
from paravent.tui.dialogs.targets import choose_targets
from paravent.tui.screens.command import open_command


def _actor(session: Session) -> CreatureView | None:
    """A player's own creature. For the GM, whoever's turn it is, or else the picked one."""
    if session.seat.is_gm:
        return session.scene.turn or session.picker.creature
    return session.scene.rows.get(actor_for(session.tx, None).id)


def _views(session: Session, creature: CreatureView) -> list[ActionView]:
    return action_views(session.tx, session.tx.creatures[creature.id])


def _take(app: BaseApp, actor: CreatureView, action: ActionView) -> None:
    """On the picked creature, if the action is meant for that one alone. Otherwise, it asks on whom."""
    session = app.require_session()
    if action.obstacle is not None:
        raise Refusal(action.obstacle)
    picked, rows = session.picker.creature, session.scene.rows
    target = picked if picked and picked.id in action.targets else None
    by = "" if actor is session.scene.turn else actor.name
    first = target or (actor if actor.id in action.targets else next(map(rows.get, action.targets), None))

    def send(targets: Sequence[CreatureView]) -> None:
        words, name = ",".join(map(session.word_for, targets)), always_quote(action.word)
        if action.range:
            line = f"attack {words} with {name} range={action.range}"
        else:
            line = f"act {name} on {words}" if targets else f"act {name}"
        session.send(line + (f" by {session.word_for(actor)}" if by else ""))

    if action.most > 1:
        # An area may catch friends too.
        creatures = sorted(rows.values(), key=lambda creature: creature.id not in action.targets)
        choose_targets(app, session.render(action.name), creatures, first, action.most, send)
    elif action.range and target is None:
        given = {
            "item": action.word,
            "target": first.name if first else "",
            "who": by,
            "range": str(action.range),
        }
        open_command(app, "attack", given, only=["target", "range"])
    elif action.most and target is None:
        given = {"action": action.word, "target": first.name if first else "", "who": by}
        open_command(app, "act", given, only=["target"])
    else:
        send([target] if target and action.most else [])


def _item(app: BaseApp, actor: CreatureView, action: ActionView, label: str) -> MenuItem:
    render = app.require_session().render
    summary = render(action.summary)
    return MenuItem(
        label,
        partial(_take, app, actor, action),
        summary,
        tag="✗" if action.obstacle else render(action.cost),
        detail=" ".join(filter(None, [render(action.obstacle or ""), summary])),
    )


def _has_act(session: Session) -> bool:
    """A plugin may have a command of its own of that name."""
    return session.table.rules.verbs["act"].plugin is None


def open_actions(app: BaseApp) -> None:
    session, translate = app.require_session(), app.translate
    if not _has_act(session):
        open_command(app, "act")
        return
    actor = _actor(session)
    if actor is None or not (actions := _views(session, actor)):
        raise Refusal("Nobody here can act.")
    names = [session.render(action.name) for action in actions]
    items = [
        _item(app, actor, action, f"{letter or ' '}  {name}")
        for action, name, letter in zip(actions, names, letters_for(names), strict=True)
    ]
    left, picked = budget_left(session.tx, session.tx.creatures[actor.id]), session.picker.creature
    intro = [translate("Target: {name}.", name=picked.name)] if picked and picked is not actor else []
    intro += [translate("Left: {amounts}.", amounts=left)] if left else []
    app.push_screen(LetterMenu(translate("What {name} can do", name=actor.name), items, " ".join(intro), 76))


def action_items(app: BaseApp, picked: CreatureView) -> list[MenuItem]:
    """For a creature's menu: what can be done to it now, then what it can do itself, out of its turn."""
    session = app.require_session()
    if not _has_act(session):
        return []
    actor = _actor(session)
    found = (
        [(actor, action) for action in _views(session, actor) if picked.id in action.targets] if actor else []
    )
    if session.seat.is_gm or session.tx.visibility.controls(picked.id):
        found += [(picked, a) for a in _views(session, picked) if (picked, a) not in found]
    return [
        _item(app, creature, action, f"{session.render(action.name)} ({creature.name})")
        for creature, action in found
        if not (action.obstacle or action.is_ordinary)
    ]
