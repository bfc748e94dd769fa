"""The header, the prompt with the line above it, and the footer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold
from paravent.core.text.usage import usage_text
from paravent.seats.views.completion import verbs_of
from paravent.tui.asking import Asking
from paravent.tui.panes.base import Pane
from paravent.tui.spans import Row, Span, clip, fit_name, paragraph, restyle, rule, spread, width_of, wrap

if TYPE_CHECKING:
    from paravent.tui.desk import Desk

_LONGEST_NOTICE = 4
_REAL_DICE = {"heroes": tr("real dice: heroes"), "all": tr("real dice")}


def key_hint(key: str, label: str, click: str = "") -> Row:
    return Span(f" {key}", "key", click), Span(f" {label} ", "", click)


def hints_that_fit(hints: Iterable[Row], width: int) -> Row:
    row: Row = ()
    for hint in hints:
        if width_of(row + hint) <= width + 1:
            row += hint
    return row


class Header(Pane):
    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        session, words = desk.session, desk.session.words
        campaign, system = session.table.campaign, session.table.rules.system.manifest
        left = [Span(f" {campaign.title or 'Paravent'}", "key")]
        if campaign.title != words(system.title):
            left.append(Span(f" · {words(system.title)}", "muted"))
        right = []
        if session.viewer.is_gm and len(scenes := campaign.scene_names()) > 1:
            place = (
                f"{scenes.index(session.view.scene) + 1}/{len(scenes)}"
                if session.view.scene in scenes
                else ""
            )
            right.append(
                Span(
                    f" {words('Scene: {scene}', scene=session.view.scene)} {place} ",
                    "bold",
                    "action:next-scene",
                )
            )
        if campaign.real_dice != "no":
            right.append(Span(f" {words(_REAL_DICE[campaign.real_dice])} ", "accent"))
        if session.screened:
            key = self.cockpit.keymap.key_of("players-view")
            right.append(Span(f" {words(_PLAYERS_VIEW)} ({key}) ", "cursor", "action:players-view"))
        elif session.seat.name:
            right.append(Span(f" {session.seat.name} ", "bold"))
        if session.seat.is_gm and session.table.store.unsaved:
            right.append(Span(f" {words('NOT SAVED')} ", "alarm"))
        return [spread(left, right, width)]


_PLAYERS_VIEW = tr("Players' view")


class PromptBar(Pane):
    def height_at(self, width: int) -> int:
        return len(self.draw(width, 0))

    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        if desk.asking and desk.answering:
            return self._notice(desk, width) + _question(desk, desk.asking, width)
        words = desk.session.words
        if desk.picking:
            name = Span(f" {fit_name(row.name, 24).rstrip()} " if (row := desk.picker.row) else " ", "cursor")
            hint = words("↑↓ picks, and a letter acts. To type a command: Tab.")
            hint = words("This seat only watches.") if desk.session.seat.role == "spectator" else hint
            line = clip([name, Span(f" {hint}", "muted")], width)
        else:
            hint = words("Type a command, or press ↓ to pick a creature.")
            line = (Span("› ", "key"), *desk.prompt.draw(width - 2, hint))
        above = self._notice(desk, width) or self._guidance(desk, width)
        return [*above, restyle(spread(line, (), width), click="prompt")]

    def _notice(self, desk: Desk, width: int) -> list[Row]:
        if desk.notice is None:
            return []
        text, style = desk.notice
        sign = {"bad": "✗ ", "warning": "! "}.get(style, "")
        return paragraph(sign + text, width, style, len(sign))[:_LONGEST_NOTICE]

    def _guidance(self, desk: Desk, width: int) -> list[Row]:
        """The question that waits, or the usage of what is being typed, or the odds of the picked attack."""
        session, words = desk.session, desk.session.words
        if desk.asking and desk.prompt.is_idle:
            return paragraph(
                words("Waiting: {question} Tab to answer.", question=desk.asking.text()), width, "key"
            )
        name = fold(desk.prompt.text.strip().partition(" ")[0]) if not desk.picking else ""
        if verb := next((verb for verb in verbs_of(session.tx) if verb.command.name == name), None):
            summary = Span(f"  {words(verb.command.summary)}", "muted")
            return [clip([Span(session.word(usage_text(verb.grammar.usage)), "accent"), summary], width)]
        if session.table.pending and not desk.asking:
            return [rule([Span(words("Waiting for an answer…"), "accent")], width)]
        if advice := self._player_advice(desk):
            return [rule([Span(advice, "key")], width)]
        if desk.picking and not self.cockpit.dialogs and (odds := desk.odds.text()):
            return [rule([Span(odds, "accent")], width)]
        return [(Span("─" * width, "rule"),)]

    def _player_advice(self, desk: Desk) -> str:
        session, key_of = desk.session, self.cockpit.keymap.key_of
        turn = session.view.turn
        if session.seat.role == "player" and session.seat.hero_in(session.table.campaign) is None:
            return session.words("Your hero is no longer at the table.")
        if turn is None or not session.is_own_turn:
            return ""
        done, attack = key_of("next", picking=desk.picking), key_of("attack", picking=True)
        if turn.acted:
            return session.words("{name} has acted. {key} passes the turn.", name=turn.name, key=done)
        keys = attack if desk.picking else f"↓ {attack}"
        return session.words(
            "Your turn, {name}! {attack} attacks, {key} passes.", name=turn.name, attack=keys, key=done
        )


def _question(desk: Desk, asking: Asking, width: int) -> list[Row]:
    question, session = asking.question, desk.session
    rows = wrap([Span("? ", "key"), Span(asking.text(), "bold")], width, 2)
    if question.sides:
        hint = session.words("Type the face of your die, or press Enter to roll it.")
        return [*rows, (Span("› ", "key"), *asking.editor.draw(width - 2, hint))]
    choices = [Span("  ")]
    for letter, choice in asking.keys.items():
        label, target = session.word(question.choices[choice]), f"answer:{choice}"
        choices += [Span(f"[{letter}]", "cursor", target), Span(f" {label}   ", "", target)]
    return rows + wrap(choices, width, 2)


class Footer(Pane):
    def draw_desk(self, desk: Desk, width: int, height: int) -> list[Row]:
        words, show = desk.session.words, self.cockpit.keymap.show
        if self.cockpit.dialogs:
            return []
        if desk.asking and desk.answering:
            question = desk.asking.question
            default = (
                desk.session.word(question.choices[question.default])
                if question.choices
                else words("Roll it")
            )
            keys = [
                ("enter", default),
                ("escape", words("Cancel the command")),
                ("tab", words("Answer later")),
            ]
            if not desk.session.table.may_cancel(desk.session.seat):
                del keys[1]
            return [hints_that_fit((key_hint(show(key), label, f"key:{key}") for key, label in keys), width)]
        if desk.prompt.completions and not desk.picking:
            return [self._completions(desk, width)]
        ending = hints_that_fit(self._hints(desk, ["keys"]), width)
        return [
            spread(
                hints_that_fit(self._hints(desk, _footer_actions(desk)), width - width_of(ending) - 1),
                ending,
                width,
            )
        ]

    def _hints(self, desk: Desk, actions: Iterable[str]) -> Iterable[Row]:
        keymap = self.cockpit.keymap
        for action in filter(None, map(keymap.get, actions)):
            if key := keymap.key_of(action.id, picking=desk.picking):
                yield key_hint(key, desk.session.words(action.short or action.label), f"action:{action.id}")

    def _completions(self, desk: Desk, width: int) -> Row:
        prompt = desk.prompt
        first = max(0, prompt.chosen - 2)
        spans = [Span(f" {self.cockpit.keymap.show('tab')} ", "key")]
        for index, completion in enumerate(prompt.completions[first : first + width // 3], first):
            style = "cursor" if index == prompt.chosen else ""
            spans.append(Span(f" {completion.label} ", style, f"complete:{index}"))
        return clip(spans, width)


def _footer_actions(desk: Desk) -> list[str]:
    """The actions that the moment calls for, the likeliest first. Those that don't fit are left out."""
    view = desk.session.view
    scene = ["next-scene"] if len(desk.session.scenes()) > 1 else []
    over = len({row.side for row in view.order if not row.down}) < 2
    if not view.round:
        flow = ["fight", "new-hero", "monsters"]
    else:
        flow = ["end", "next"] if over else ["attack", "next"]
    if not desk.session.seat.is_gm and not desk.session.is_own_turn:
        flow = []
    if desk.picking:
        hands_on = ["undo", "damage", "heal", "effect", "sheet", "more"]
        return list(
            dict.fromkeys(
                [
                    *flow[: 2 if view.round else 1],
                    *hands_on,
                    *scene,
                    *flow,
                    "auto",
                    "forecast",
                    "palette",
                    "quit",
                ]
            )
        )
    fighting = ["auto", "end"] if view.round else []
    return list(
        dict.fromkeys([*flow, "undo", "palette", *scene, *fighting, "quit", "redo", "players-view", "search"])
    )
