"""An adventure in Markdown before it is imported: the GM changes what each of its parts becomes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.content import Content

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, clean_lines
from paravent.seats.forms import FormField
from paravent.seats.translator import Translator
from paravent.storage.exchange.markdown.draft import MarkdownDraft
from paravent.storage.exchange.markdown.outline import NotePart, Role
from paravent.storage.exchange.markdown.text.blocks import joined
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.dialogs.preview_menu import PreviewMenu
from paravent.tui.render.cells import BLANK, wrap
from paravent.tui.screens.files.adventure_preview import AdventurePreview

_MOST_WARNINGS, _MOST_CHARACTERS = 30, 4_000
_ROLES: dict[Role, Text] = {
    "scene": tr("A scene"),
    "page": tr("A page"),
    "table": tr("A random table"),
    "out": tr("Left out"),
}


class MarkdownPreview(PreviewMenu):
    def __init__(
        self, app: BaseApp, draft: MarkdownDraft, next_step: Text, go_on: Callable[[MarkdownPreview], None]
    ) -> None:
        """The first row is called `next_step`, and calls `go_on`."""
        self._translate = Translator(app.language, draft.table.rules.translated)
        self._draft, self._next_step, self._go_on = draft, next_step, partial(go_on, self)
        title = self._translate("Read {title}", title=clean(draft.adventure().campaign.title))
        super().__init__(title, self._list_items)

    def _list_items(self) -> list[MenuItem]:
        translate = self._translate
        label = translate(self._next_step)
        first = MenuItem(label, self._go_on, stays=True, verb=translate("Go on"), preview=self._summary)
        return [first, *map(self._row, self._draft.listed_parts())]

    def _row(self, part: NotePart) -> MenuItem:
        translate, outcome = self._translate, self._draft.adventure().outcomes.get(part)
        kind = translate(self._draft.kind_of(part))
        return MenuItem(
            f"{'  ↳ ' * (part.role == 'above')}{part.name}",
            partial(self._choose_role, part),
            tag=f"{'! ' * bool(outcome and outcome.warnings)}{kind}",
            keywords=kind,
            stays=True,
            verb=translate("Change"),
            edit=(translate("Rename"), partial(self._ask_name, part)),
            preview=partial(self._part_lines, part),
        )

    # What is shown beside the list

    def _lines(self, texts: Iterable[Text], style: str, width: int) -> list[Content]:
        return [line for text in texts for line in wrap(Content.styled(self._translate(text), style), width)]

    def _warnings(self, warnings: Sequence[Text], width: int) -> list[Content]:
        """The title names the file, and in a folder each note goes by its own name."""
        short = (
            tr(
                one.template,
                **one.args | {"file": str(one.args["file"]).replace("\\", "/").rpartition("/")[2]},
            )
            if "file" in one.args
            else one
            for one in warnings[:_MOST_WARNINGS]
        )
        return self._lines(short, "$warning", width)

    def _summary(self, width: int) -> list[Content]:
        campaign, warnings, _ = self._draft.adventure()
        scenes = len({*campaign.scenes, *(sheet.scene for sheet in campaign.creatures.values())})
        counts = {
            tr("{n} {n:scene|scenes}").template: scenes,
            tr("{n} {n:page|pages}").template: len(campaign.pages),
            tr("{n} random {n:table|tables}").template: len(campaign.tables),
            tr("{n} {n:monster|monsters}").template: len(campaign.creatures),
            tr("{n} in the bestiary").template: len(campaign.bestiary),
        }
        intro = tr(
            "Nothing has changed yet. Go down the list to see what each part became, and to change it."
        )
        return [
            *self._lines([intro], "$muted", width),
            BLANK,
            *self._lines((tr(template, n=n) for template, n in counts.items() if n), "", width),
            BLANK,
            *self._warnings(warnings, width),
        ]

    def _part_lines(self, part: NotePart, width: int) -> list[Content]:
        draft = self._draft
        campaign, _, outcomes = draft.adventure()
        outcome = outcomes.get(part)
        lines = self._lines(
            [tr("{name} → {meaning}.", name=part.name, meaning=draft.became(part))], "bold", width
        )
        lines += self._lines(draft.contents(part, with_text=False), "", width)
        lines += self._warnings(outcome.warnings if outcome else (), width)
        if outcome and outcome.scene:
            scene = campaign.scenes.get(outcome.scene)
            texts = [(tr("To read aloud"), scene.text), (tr("GM's notes"), scene.notes)] if scene else []
        else:
            texts = [(tr("As it is written"), joined(part.blocks) or part.front_matter)]
        for heading, text in (pair for pair in texts if pair[1]):
            shown = clean_lines(text[:_MOST_CHARACTERS]) + "…" * (len(text) > _MOST_CHARACTERS)
            lines += [BLANK, *self._lines([heading], "$muted", width), *wrap(Content(shown), width)]
        return lines

    # Changes

    def _change(self, change: Callable[[], None]) -> None:
        try:
            change()
        except Refusal as refusal:
            self.show_error(self._translate(refusal.text))
        self.table_changed()

    def _choose_role(self, part: NotePart) -> None:
        draft, translate = self._draft, self._translate
        has_rows = any(block.kind in ("table", "item") for block in part.blocks)
        choices: list[tuple[str, Role, NotePart | None]] = [
            (translate(label), role, None) for role, label in _ROLES.items() if role != "table" or has_rows
        ]
        for owner in draft.owners_for(part):
            joins = tr('Notes of "{name}"') if owner.role == "scene" else tr('Part of the page "{name}"')
            choices.insert(-1, (translate(joins.template, name=owner.name), "above", owner))
        items = [
            MenuItem(
                f"{'●' if (role, owner) == (part.role, part.owner) else '○'} {label}",
                partial(self._change, partial(draft.set_role, part, role, owner)),
            )
            for label, role, owner in choices
        ]
        self.app.push_screen(Menu(translate('What is "{name}"?', name=part.name), lambda: items))

    def _ask_name(self, part: NotePart) -> None:
        def submit(values: dict[str, str]) -> None:
            self._draft.rename(part, values["name"])
            self.table_changed()

        field = FormField("name", self._translate("Name"), part.name)
        self.app.push_screen(Form(self._translate("Rename"), [field], submit))


def preview_markdown(
    app: BaseApp, draft: MarkdownDraft, names: Sequence[str] = (), *, replace: bool = False
) -> None:
    """Escape in the list of changes leads back to the parts. Once they are made, both screens close."""

    def list_changes(parts: MarkdownPreview) -> None:
        chosen = names or draft.excerpt()
        app.push_screen(AdventurePreview(app, draft.source(), chosen, replace=replace, on_import=parts.close))

    app.push_screen(MarkdownPreview(app, draft, tr("Go on to the list of changes"), list_changes))
