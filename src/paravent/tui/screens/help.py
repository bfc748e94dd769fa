"""The help: how the screen works, every key, and every command of this seat."""

from __future__ import annotations

from collections.abc import Iterator

from textual.content import Content

from paravent.core.language.usage import usage_text
from paravent.core.text.messages import tr
from paravent.seats.views.completion import verbs_of
from paravent.tui.dialogs.reader import Reader
from paravent.tui.render.cells import BLANK, KEY, fit, rule, wrap

_BASICS = (
    tr("Type a command and press Enter. Tab completes a word, and ↑ brings back earlier commands."),
    tr("Or press ↓ to pick a creature with the arrows or the mouse. Letters then act on it, until Tab."),
    tr("A letter acts once you pause. Letters that make a word go to the prompt instead."),
    tr("PgUp and PgDn scroll the log. Every command is saved at once, and the GM can undo it."),
)
_MARKS = tr("▶ is playing, ✓ has acted, ✗ is down. Each side has its own mark: ● ▲ ■ ◆. ^N means Ctrl+N.")
_MARKS_WITHOUT_FIGHTS = tr("Each side has its own mark: ● ▲ ■ ◆. ^Z means Ctrl+Z.")
_COLUMN = 14


class HelpScreen(Reader):
    def __init__(self) -> None:
        super().__init__(self.app.translate("Help"), lambda width: list(self._lines(width)))

    def _lines(self, width: int) -> Iterator[Content]:
        app, translate = self.app, self.app.translate
        has_fights = app.session is None or app.session.table.rules.has_fights
        for text in (*_BASICS, _MARKS if has_fights else _MARKS_WITHOUT_FIGHTS):
            yield from wrap(Content(translate(text)), width, Content("· "))
        yield BLANK
        yield rule(
            Content.styled(translate("Keys, and the word that does the same at the prompt"), "bold"), width
        )
        for action in app.allowed_actions():
            name = app.typed_name(action)
            start = Content.assemble(
                (fit(app.keys_for(action), _COLUMN), KEY), (fit(name, _COLUMN + 2), "$muted")
            )
            label = Content(translate(action.label))
            yield from (
                wrap(label, width, start)
                if width > 4 * _COLUMN
                else [start, *wrap(label, width, Content("  "))]
            )
        if app.session is None:
            return
        yield from (BLANK, rule(Content.styled(translate("Commands"), "bold"), width))
        for verb in verbs_of(app.session.tx):
            usage = translate.render(usage_text(app.session.table.rules, verb))
            yield from wrap(
                Content.assemble((usage, "$primary"), f"  {translate(verb.command.summary)}"), width, indent=4
            )
        yield BLANK
        yield from wrap(
            Content(
                translate("Any command takes dice=5,13 for real dice, and choose=yes,no for its questions.")
            ),
            width,
        )
