"""The table: its panes and their sizes, and where the focus goes."""

from __future__ import annotations

from collections.abc import Collection
from typing import ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input

from paravent.core.language.french import french_name
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, fold
from paravent.seats.bell import TurnBell
from paravent.seats.session import Session
from paravent.seats.views.completion import verbs_of
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.stack import close_dialogs, open_dialogs
from paravent.tui.internals import add_bindings
from paravent.tui.keys.actions import Effect
from paravent.tui.keys.queue import KeyQueue
from paravent.tui.keys.words import Letters
from paravent.tui.render.bars import header_line
from paravent.tui.table.actions import OTHER_NAMES, TableActions
from paravent.tui.table.command_bar import CommandBar
from paravent.tui.table.log import LogPane
from paravent.tui.table.order import OrderPane, order_in_one_line
from paravent.tui.table.place import LootPane, PlacePane
from paravent.tui.table.plugin_panes import PluginPanes
from paravent.tui.table.prompt import Mode, Prompt
from paravent.tui.table.question import Choices
from paravent.tui.table.roster import Picked, RosterPane, Rosters
from paravent.tui.table.sheet import SheetPane
from paravent.tui.widgets.containers import Row, Stack
from paravent.tui.widgets.cued_text import CuedText
from paravent.tui.widgets.paragraph import Paragraph

# The columns from which the order and the sheet get a pane, and the rows from which panes get a frame.
_ROOM_FOR_ORDER, _ROOM_FOR_SHEET, _ROOM_FOR_FRAMES = 60, 112, 32
_LEAST_LOG, _LEAST_LOG_UNDER_TEXT = 6, 4
# The columns that the side gains when plugins have panes in it.
_WIDER_FOR_PANES = 6
# As in the style sheet.
_SHEET_WIDTH = 38
# Seconds that it takes to see that a question has come.
_TIME_TO_READ = 0.8


class TableScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "scroll_log(-1)", priority=True),
        Binding("pagedown", "scroll_log(1)", priority=True),
        Binding("shift+up", "scroll_place(-1)", priority=True),
        Binding("shift+down", "scroll_place(1)", priority=True),
        Binding("ctrl+c", "copy_or_clear"),
        Binding("escape", "cancel_command"),
        Binding("tab", "answer_later"),
    ]

    app = getters.app(BaseApp)

    class Changed(Message):
        """There is something new to show."""

    def __init__(self, session: Session, keys: KeyQueue) -> None:
        super().__init__()
        self.session, self._keys = session, keys
        self.actions = TableActions(self.app, session)
        # Whether a creature is picked, and whether a question has the keys, which it takes from either.
        self.is_picking = session.seat.role == "spectator"
        self.is_answering = False
        self._is_stale = False
        self._seen_question: object = None
        self._seen_tx: object = session.tx
        self._was_in_players_view = False
        self._told_clashes: list[Text] = []
        self._sharing = self.app.sharing
        self._bell = TurnBell(session)
        self._proposals: list[object] = []
        self._header, self._order_line = Paragraph("header"), Paragraph("order-line")
        self._heroes, self._enemies = RosterPane(session, "heroes"), RosterPane(session, "enemies")
        self._rosters, self._order = Rosters(self._heroes, self._enemies), OrderPane(session)
        self._place, self._loot = PlacePane(session), LootPane(session)
        self._panes = PluginPanes(session)
        self._side = Stack(self._order, self._panes, self._loot)
        self._top = Row(self._rosters, self._side, id="top")
        self._log_pane, self._sheet = LogPane(session), SheetPane(session)
        self.bar = CommandBar(session, self.actions.completions)
        add_bindings(self, self.app.keymap.bindings("table"))
        add_bindings(self._rosters, self.app.keymap.bindings("picking"))
        session.on_change = self._redraw_soon

    @property
    def mode(self) -> Mode:
        return "answering" if self.is_answering else "picking" if self.is_picking else "typing"

    def resume(self, draft: str, *, picking: bool) -> None:
        """Start where a seat was when its connection ended."""
        self.is_picking, self._was_in_players_view = picking, self.session.in_players_view
        self.call_later(self.bar.prompt.set_line, draft)

    # Drawing

    def compose(self) -> ComposeResult:
        self._follow_session()
        self._arrange()
        yield from (self._header, self._order_line)
        yield Row(Stack(self._top, self._place, self._log_pane), self._sheet, id="middle")
        yield self.bar

    def on_mount(self) -> None:
        self._place_focus()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # Each widget was styled as it was mounted.

    def on_resize(self) -> None:
        self._redraw_soon()

    def _redraw_soon(self) -> None:
        """Safe to call from another seat's task. Many changes in a row cost one redraw."""
        if not self._is_stale:
            self._is_stale = self.post_message(self.Changed())

    def guests_changed(self) -> None:
        """It is called from another seat's task, in which `self.app` is that seat's."""
        host, session = self._sharing.host, self.session
        if session.seat.is_gm and host:
            proposals = [guest.proposal for guest in host.guests if guest.proposal]
            if any(hero not in self._proposals for hero in proposals):
                session.tell(
                    session.translate("A new player has made a hero. To read it, type: share"), "warning"
                )
            self._proposals = list(proposals)
            self._redraw_soon()

    def on_table_screen_changed(self) -> None:
        self._is_stale = False
        if self.app.session is not self.session:
            return
        with self.app.reporting():
            self._follow_session()
            self._arrange()
            self._place_focus()
            for pane in (
                self._heroes,
                self._enemies,
                self._order,
                self._panes,
                self._loot,
                self._place,
                self._log_pane,
                self._sheet,
            ):
                if pane.display:
                    pane.redraw()
            if self._seen_tx is not self.session.tx:
                self._seen_tx = self.session.tx
                for dialog in open_dialogs(self.app):
                    dialog.table_changed()
            self.actions.show_popups()

    def _follow_session(self) -> None:
        session, question = self.session, self.session.question
        if session.in_players_view != self._was_in_players_view:
            self._was_in_players_view = session.in_players_view
            self.bar.prompt.forget_history()  # What was typed may hold secrets.
        if question is None:
            self.is_answering = False
        elif question is not self._seen_question:
            # Someone else's question must not swallow keys that were meant for something else.
            is_free = not session.seat.is_gm and self.bar.prompt.is_idle and not self.app.screen.is_modal
            self.is_answering = self.is_answering or question.is_own or is_free
            if question.is_own:
                close_dialogs(self.app)
        self._seen_question = question
        if self.app.is_local and (clashes := self.app.keymap.clashes) != self._told_clashes:
            self._told_clashes = clashes
            for clash in clashes:
                session.warn(clash)
        if self._bell.is_due():
            self.app.bell()
        if host := self.app.sharing.host:
            host.watchers.add(self)
        if hero := session.scene.rows.get(session.new_hero):
            self.call_later(self.actions.equip, hero, picking=self.is_picking)
        session.new_hero = 0

    def _arrange(self) -> None:
        """Fill the bars, and give the creatures the rows that they need, as far as the log can spare them."""
        session, (width, height) = self.session, self.app.size
        self._write_advice()
        self._header.show(
            [
                header_line(
                    session,
                    self.app.key_for("players-view", picking=self.is_picking),
                    width,
                    self.app.sharing.host,
                )
            ]
        )
        has_order_line = width < _ROOM_FOR_ORDER and session.table.rules.has_fights
        self._order_line.show([order_in_one_line(session, width - 2)] if has_order_line else [])
        self.bar.show(self.mode, width)
        self.set_class(height >= _ROOM_FOR_FRAMES and width >= _ROOM_FOR_ORDER, "-framed")
        self._heroes.is_picking = self._enemies.is_picking = self._sheet.is_picking = self.is_picking
        self._sheet.display = width >= _ROOM_FOR_SHEET
        frame, room = (
            2 if self.has_class("-framed") else 1,
            height - 1 - self._order_line.rows - self.bar.rows,
        )
        side = self._arrange_side(width, frame)
        text = len(self._place.lines_for(width - _SHEET_WIDTH * self._sheet.display - 2 * frame))
        self._place.display = bool(text)
        # Heroes who fight each other need no pane of enemies, and a scene's text needs the room more.
        awaits_foes = session.table.rules.has_fights and len(session.hero_sides) < 2 and not text
        self._enemies.display = bool(session.enemy_sides) or awaits_foes
        heroes = self._heroes.set_sides(session.hero_sides) + frame
        enemies = (self._enemies.set_sides(session.enemy_sides) + frame) * self._enemies.display
        most = max(4, min(room - _LEAST_LOG, room * 2 // 3 + 1))
        if text:
            most = max(4, min(most, max(room // 2, room - _LEAST_LOG_UNDER_TEXT - text - frame)))
        top = min(most, max(heroes + enemies, side, 0 if text else room // 3 * self._side.display))
        self._top.styles.height = top
        self._heroes.styles.height = min(heroes, max(most // 2, most - enemies)) if enemies else top
        self._place.styles.height = max(frame + 1, min(text + frame, room - top - _LEAST_LOG_UNDER_TEXT))

    def _arrange_side(self, screen_width: int, frame: int) -> int:
        """The order, the plugins' panes and the loot. Returns the rows that the last two call for."""
        scene = self.session.scene
        width = 28 if screen_width >= _ROOM_FOR_SHEET + 20 else 22 if screen_width >= 76 else 17
        self._side.styles.width = width = width + _WIDER_FOR_PANES * bool(scene.panes)
        # A frame takes a column on each side. The padding and the scrollbar take one each.
        inner = width - 2 * frame
        panes, loot = (len(pane.lines_for(inner)) for pane in (self._panes, self._loot))
        self._panes.display, self._loot.display = bool(panes), bool(loot)
        has_fights = self.session.table.rules.has_fights
        self._order.display = bool(scene.round or (has_fights and not (panes or loot)))
        self._side.display = screen_width >= _ROOM_FOR_ORDER and bool(self._order.display or panes or loot)
        # Beside loot alone, the order keeps to a few rows. With panes, each gets a share of what it needs.
        order_rows = len(scene.order) if panes else min(len(scene.order), 4)
        order = order_rows + frame if scene.round and (panes or loot) else 0
        self._order.styles.height = f"{order}fr" if panes and order else order or "1fr"
        self._panes.styles.height, self._loot.styles.height = f"{panes + frame}fr", f"{loot + frame}fr"
        return (order + sum(rows + frame for rows in (panes, loot) if rows)) * self._side.display

    def _write_advice(self) -> None:
        """What the panes say while they are empty."""
        translate, may = self.session.translate, self.actions.allows

        def key(action_id: str) -> str:
            return self.app.key_for(action_id, picking=self.is_picking)

        no_hero = no_enemy = translate("Nobody.")
        if may("monsters"):
            no_hero = translate("Nobody yet. {key} makes a hero.", key=key("new-hero"))
            no_enemy = translate("Nobody. {key} opens the bestiary.", key=key("monsters"))
        self._heroes.when_empty, self._enemies.when_empty = (
            (translate("Party"), no_hero),
            (translate("Enemies"), no_enemy),
        )
        start = translate("No fight. {key} starts one.", key=key("fight"))
        self._order.advice = start if may("fight") else translate("No fight.")
        paragraph = translate("Type a paragraph's number to go there. To write its notes, type: notes")
        self._place.advice = paragraph if may("go") else ""
        self._log_pane.welcome = translate(
            "Nothing has happened yet. For help, press {key}.", key=key("keys")
        )

    # The focus

    def _place_focus(self) -> None:
        self.set_focus(
            self._rosters if self.mode == "picking" else self.bar.widget_for(self.mode), scroll_visible=False
        )

    def _switch(self, *, picking: bool, answering: bool = False) -> None:
        self.is_picking, self.is_answering = picking, answering
        self._redraw_soon()

    def on_descendant_focus(self) -> None:
        """A click has moved the focus."""
        if self.focused is self._rosters and self.mode != "picking":
            self._switch(picking=True)
        elif self.focused is self.bar.prompt and self.mode != "typing":
            self._switch(picking=False)

    def on_prompt_left(self, event: Prompt.Left) -> None:
        answers = event.key == "tab" and self.session.question is not None
        self._switch(picking=not answers, answering=answers)

    def action_stop_picking(self, may_answer: bool = False) -> None:
        answers = may_answer and self.session.question is not None
        self._switch(picking=answers, answering=answers)

    def action_answer_later(self) -> None:
        self._switch(picking=self.is_picking)

    def action_move_cursor(self, steps: int) -> None:
        self.session.picker.move(steps)
        self._redraw_soon()

    def action_change_side(self, steps: int) -> None:
        self.session.picker.change_side(steps)
        self._redraw_soon()

    def on_picked(self, event: Picked) -> None:
        self.session.picker.pick(event.creature.id)
        self._switch(picking=True)
        if event.opens and self.actions.allows("sheet"):
            with self.app.reporting():
                self.actions.open_sheet(event.creature)

    def on_cued_text_played(self, event: CuedText.Played) -> None:
        self.actions.play(event.cue)

    def play_cue(self, key: str) -> None:
        """Play the cue of the notes that shows this key."""
        if cue := self._place.cues_in_view().get(key):
            self.actions.play(cue)

    # The log

    def action_scroll_log(self, pages: int) -> None:
        log = self._log_pane
        log.scroll_to(y=log.scroll_y + pages * max(1, log.size.height - 1), animate=False)

    def action_scroll_place(self, step: int) -> None:
        place = self._place
        place.scroll_to(y=place.scroll_y + step * max(1, place.size.height - 1), animate=False)

    def on_text_selected(self) -> None:
        if self.get_selected_text():
            self.session.tell(self.session.translate("Ctrl+C copies the selection."), "hint")

    def action_copy_or_clear(self) -> None:
        session = self.session
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)
            self.clear_selection()
            session.tell(session.translate("Copied, if your terminal allows it"), "good")
        elif self.mode == "typing" and not self.bar.prompt.is_idle:
            self.bar.prompt.action_reset()
        else:
            session.tell(
                session.translate("To leave, press {key} or type quit.", key=self.app.key_for("quit"))
            )

    # The prompt

    def clear_message(self) -> None:
        if self.session.notice is not None:
            self.session.notice = None
            self._redraw_soon()

    def on_input_changed(self) -> None:
        rows = self.bar.rows
        self.bar.show(self.mode, self.app.size.width)
        if rows != self.bar.rows:
            self._redraw_soon()

    def action_take_completion(self, index: int) -> None:
        self.bar.prompt.take(index)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self.bar.prompt:
            self._submit()
        else:
            event.input.clear()
            self.session.answer(event.value)

    def _submit(self) -> None:
        session, prompt = self.session, self.bar.prompt
        if not (line := prompt.value.strip()):
            return
        if not session.in_players_view:
            prompt.remember(line)
        with self.app.reporting():
            if line in self._place.cues_in_view() and not session.question:
                self.play_cue(line)
            else:
                self.actions.run_line(line)
        if session.notice is not None and session.notice.tone == "error":
            prompt.mark_refused()
        else:
            prompt.action_reset()
        self._redraw_soon()

    def on_paste(self, event: events.Paste) -> None:
        """Whole lines are played in turn, up to the first that is refused or asks something."""
        event.stop()
        text = event.text.replace("\r\n", "\n").replace("\r", "\n")
        if self.is_answering or self.actions.previews_paste(text):
            return
        *lines, rest = text.split("\n")
        session, prompt = self.session, self.bar.prompt
        self._switch(picking=False)
        for line in lines:
            prompt.insert_line(clean(line))
            self._submit()
            if prompt.value.strip() or session.question or self.app.session is not session:
                return
        prompt.insert_line(clean(rest))

    # Questions

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_answering or action not in ("cancel_command", "answer_later")

    def action_cancel_command(self) -> None:
        self.session.cancel_command()

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        question = self.session.question
        if question is None or question is not self._seen_question:
            return
        # In the rhythm of `a` `n`, the `n` must not say no to a question that nobody has read.
        is_early = self._keys.pressed_at - question.asked_at < _TIME_TO_READ
        if not (self.is_picking and is_early and event.letter in self.app.keymap.keys.get("next", ())):
            self.session.answer(event.choice)

    # What the key queue asks

    def letters(self) -> Letters | None:
        if self.app.screen is not self or self.mode == "typing":
            return None
        question = self.session.question if self.is_answering else None
        answers = question.letters() if question else {}

        def effect_of(character: str) -> Effect | None:
            if fold(character) in answers:
                return "acts"
            action = self.app.keymap.action_of(character) if self.is_picking else None
            if action is None or not self.app.allows(action):
                return "opens" if character == ":" and not question else None
            return None if question and action.effect != "acts" else action.effect

        is_final = question is not None or not self.session.seat.is_gm
        takes_digits, cues = bool(question and question.question.sides), self._place.cues_in_view()
        return Letters(
            effect_of, self.command_names(), takes_digits, is_final, () if self.session.question else cues
        )

    def command_names(self) -> Collection[str]:
        names = [
            name for verb in verbs_of(self.session.tx) for name in (verb.command.name, french_name(verb))
        ]
        names += [name for action in self.actions.typed() for name in (action.id, action.french_name)]
        return {*map(fold, names), *OTHER_NAMES}

    def history_mark(self) -> int:
        return self.session.history_mark()

    def show_held(self, characters: str) -> None:
        self.bar.held = characters
        self.bar.show(self.mode, self.app.size.width)

    def start_typing(self) -> None:
        self.bar.prompt.action_reset()
        self._switch(picking=False)

    def take_back(self, word: str, mark: int) -> None:
        session = self.session
        close_dialogs(self.app)
        if session.history_mark() != mark or (session.question and session.question.is_own):
            if session.take_back(mark):
                session.warn(tr("The letters of “{word}” had acted as keys. That is undone.", word=word))
            else:
                session.warn(tr("The letters of “{word}” had acted as keys. Check the log.", word=word))
        self.start_typing()
        self.bar.prompt.set_line(word)
