"""Where keys go at the table: to a question, else to the picked creature or to the prompt."""

from __future__ import annotations

import time

from paravent.core.engine.table import Reply
from paravent.core.text.messages import tr
from paravent.tui.asking import Asking
from paravent.tui.desk import Desk
from paravent.tui.editor import Key

_TIME_TO_READ = 0.8


def press(desk: Desk, key: Key) -> None:
    desk.notice, keymap = None, desk.cockpit.keymap
    letters_act = desk.picking and not desk.answering
    if desk.asking and key.name == "tab" and (desk.answering or desk.prompt.is_idle):
        desk.answering = not desk.answering
    elif key.name in ("pageup", "pagedown"):
        desk.history.scroll = max(
            0, desk.history.scroll + (desk.page if key.name == "pageup" else -desk.page)
        )
    elif (letters_act or not key.text) and (action := keymap.find(key.name)):
        keymap.run(action)
    elif desk.asking and desk.answering:
        _press_answering(desk, desk.asking, key)
    elif desk.picking:
        _press_picking(desk, key)
    else:
        _press_typing(desk, key)


def _press_answering(desk: Desk, asking: Asking, key: Key) -> None:
    # In the rhythm of `a` `n`, the `n` must not say no to a question that nobody has read.
    is_early = time.monotonic() - asking.since < _TIME_TO_READ
    if not (desk.picking and is_early and key.name in desk.cockpit.keymap.keys["next"]):
        _settle(desk, asking.press(key))


def _settle(desk: Desk, reply: Reply | None) -> None:
    if reply is not None and (refusal := desk.receive(reply)):
        desk.notice = (refusal, "bad")


def _press_picking(desk: Desk, key: Key) -> None:
    if key.name in ("up", "down"):
        desk.picker.move(-1 if key.name == "up" else 1)
    elif key.name in ("left", "right"):
        desk.picker.switch_pane()
    elif key.name in ("tab", "shift+tab", "escape", ":"):
        desk.picking = False
    elif key.text:
        desk.tell(tr("{key} does nothing here. To type a command, press Tab.", key=key.text), "muted")


def _press_typing(desk: Desk, key: Key) -> None:
    prompt = desk.prompt
    if key.name == "enter":
        _submit(desk)
    elif prompt.is_idle and key.name in ("tab", "shift+tab", "down", "left", "right"):
        desk.picking = True
    elif key.name in ("escape", "ctrl+c"):
        if prompt.is_idle and key.name == "ctrl+c":
            desk.tell(tr("To leave, press {key} or type quit.", key=desk.cockpit.keymap.key_of("quit")))
        prompt.clear()
    else:
        prompt.press(key)


def _submit(desk: Desk) -> None:
    line = desk.prompt.text.strip()
    if not line:
        return
    if not desk.session.screened:
        desk.prompt.remember(line)
    if not desk.cockpit.keymap.run_typed(line):
        desk.send(line)
    if desk.notice is not None and desk.notice[1] == "bad":
        desk.prompt.refused = True
    else:
        desk.prompt.clear()


def paste(desk: Desk, text: str) -> None:
    """Whole lines are played in turn, up to the first that is refused or asks something."""
    *lines, rest = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    desk.picking, desk.notice = False, None
    for line in lines:
        desk.prompt.editor.insert(line)
        _submit(desk)
        if desk.prompt.text.strip() or desk.asking or desk.cockpit.desk is not desk:
            return
    desk.prompt.editor.insert(rest)
    desk.prompt.suggest()


def click(desk: Desk, kind: str, value: str, *, double: bool) -> None:
    desk.notice = None
    if kind == "pick":
        desk.picker.pick(int(value))
        desk.picking = True
        if double:
            desk.cockpit.keymap.run_id("sheet")
    elif kind == "answer" and desk.asking:
        _settle(desk, desk.asking.answer(value))
    elif kind == "complete":
        desk.prompt.take(int(value))
    elif kind == "prompt":
        desk.picking = False
