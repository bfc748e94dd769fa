"""The table's last line: the words that Tab would put in, or else the keys that the moment calls for."""

from __future__ import annotations

from textual import getters

from paravent.core.notes.handouts import readable_pages
from paravent.seats.question import OpenQuestion
from paravent.seats.session import Session
from paravent.seats.views.actions import action_views
from paravent.tui.base import BaseApp
from paravent.tui.keys.keymap import key_label
from paravent.tui.render.bars import completion_line
from paravent.tui.table.prompt import Mode, Prompt
from paravent.tui.widgets.containers import Stack
from paravent.tui.widgets.hints import AFTER_REPAINT, Hint, KeyHints
from paravent.tui.widgets.paragraph import Paragraph
from paravent.tui.widgets.timers import call_after


class TableFooter(Stack):
    app = getters.app(BaseApp)

    def __init__(self, session: Session, prompt: Prompt) -> None:
        self._session, self._prompt = session, prompt
        self._completions, self._hints = Paragraph("completions"), KeyHints()
        super().__init__(self._completions, self._hints, id="footer")
        self._wanted: tuple[Mode, int] = ("typing", 0)
        self._is_put_off = False

    def show(self, mode: Mode, width: int) -> None:
        self._wanted = mode, width
        if self._is_put_off:
            return
        if self._completions.rows and not self._prompt.value:
            # Bringing the keys back lays the screen out again, which can wait until a command's result shows.
            self._is_put_off = True
            call_after(self, AFTER_REPAINT, self._update)
        else:
            self._update()

    def _update(self) -> None:
        session, (mode, width), self._is_put_off = self._session, self._wanted, False
        question = session.question if mode == "answering" else None
        completions = self._prompt.completions if mode == "typing" else []
        line = completion_line(completions, self._prompt.chosen, key_label("tab", session.translate), width)
        self._completions.show([line] if completions else [])
        self._hints.display = not completions
        self._hints.show(self._question_hints(question) if question else self._action_hints(mode), width)

    def _question_hints(self, question: OpenQuestion) -> list[Hint]:
        session, translate = self._session, self._session.translate
        keys = {"enter": question.labels().get(question.question.default) or translate("Roll it")}
        keys["tab"] = translate("Later")
        if session.table.may_cancel(session.seat):
            keys["escape"] = translate("Cancel")
        return [Hint(key, key_label(key, translate), label) for key, label in keys.items()]

    def _action_hints(self, mode: Mode) -> list[Hint]:
        app, translate, hints = self.app, self._session.translate, []
        for action in filter(None, map(app.keymap.actions.get, dict.fromkeys(self._likely_actions(mode)))):
            key = app.keymap.best_key(action.id, picking=mode == "picking")
            if key and app.allows(action):
                hints.append(Hint(key, key_label(key, translate), translate(action.short or action.label)))
        return hints

    def _has_actions(self) -> bool:
        """Whether the creature that is played has more to do than its weapons and remedies."""
        session = self._session
        creature = session.own_hero or session.scene.turn
        if creature is None or not session.tx.chains["actions"]:
            return False
        return not all(a.is_ordinary for a in action_views(session.tx, session.tx.creatures[creature.id]))

    def _likely_actions(self, mode: Mode) -> list[str]:
        """The actions that the moment calls for, the likeliest first, and then the help."""
        session = self._session
        scene = ["next-scene"] * (len(session.scene_names()) > 1)
        scene += ["next-party"] * bool(session.party_title)
        if not session.scene.round:
            first, then = ["fight"], ["new-hero", "monsters"]
            if mode == "picking":
                has_loot = any((*session.scene.loot, *session.scene.hidden_loot))
                first = (
                    ["fight"] * bool(session.enemy_sides) + ["go"] + ["loot"] * has_loot + ["scenes", "shop"]
                )
        else:
            first, then = ["end", "next"] if session.is_fight_won else ["attack", "next"], ["auto", "end"]
        first += ["pages"] * bool(readable_pages(session.tx.visibility))
        then += ["cues"] * bool(session.scene.notes)
        first += [action.id for action in self.app.keymap.actions.values() if action.binding] + ["panes"]
        if mode == "picking":
            first += ["act"] * self._has_actions()
            creature = ["damage", "heal", "sheet", "more", "effect", "test"]
            return [*first, "undo", *creature, *scene, *then, "forecast", "palette", "quit", "keys"]
        return [*first, *then, "undo", "palette", *scene, "quit", "redo", "players-view", "search", "keys"]
