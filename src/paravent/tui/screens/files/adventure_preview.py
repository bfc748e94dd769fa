"""An adventure before it is imported: each change that it would make."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.content import Content

from paravent import storage
from paravent.core.prepared.authors import field_label
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, shorten
from paravent.storage.exchange.adventure import AdventureSource, ImportPlan, plan_import
from paravent.storage.exchange.updating.changes import ImportChange, Outcome
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import MenuItem
from paravent.tui.dialogs.preview_menu import PreviewMenu
from paravent.tui.render.cells import BLANK, wrap

_MOST_WARNINGS = 30
# The mark of each outcome, in the order of the list. What asks for the GM's eye comes first.
_MARKS: dict[Outcome, str] = {
    "disputed": "!",
    "kept": "=",
    "deleted": "=",
    "known": "=",
    "removed": "−",
    "replaced": "~",
    "set aside": "~",
    "changed": "~",
    "renamed": "→",
    "moved": "→",
    "added": "+",
}


class AdventurePreview(PreviewMenu):
    def __init__(
        self,
        app: BaseApp,
        source: AdventureSource,
        names: Sequence[str] = (),
        *,
        replace: bool = False,
        on_import: Callable[[], None] = lambda: None,
    ) -> None:
        self._session, self._translate = app.require_session(), app.translate
        self._adventure, self._names, self._replace = source, names, replace
        self._plan, self._on_import = self._planned(), on_import
        title = tr("Update {title}") if self._plan.is_update else tr("Import {title}")
        super().__init__(self._translate(title.template, title=clean(source.title)), self._list_items)

    def _planned(self) -> ImportPlan:
        table = self._session.table
        return plan_import(table.campaign, table.rules, self._adventure, self._names, replace=self._replace)

    def table_changed(self) -> None:
        if self._plan.before is not self._session.table.campaign:
            self._plan = self._planned()
        super().table_changed()

    def _list_items(self) -> list[MenuItem]:
        plan, translate, order = self._plan, self._translate, list(_MARKS)
        label = (
            translate("Import: {n} {n:change|changes}", n=len(plan.changes))
            if plan.changes
            else translate("Nothing would change")
        )
        items = [MenuItem(label, self._finish, stays=True, verb=translate("Import"), preview=self._summary)]
        if self._replace or plan.clashes or any(change.outcome == "disputed" for change in plan.changes):
            wish = tr("The author's numbers win") if plan.is_update else tr("Replace those of the same name")
            promise = [tr("Your texts and the party's things are kept either way.")]
            items.append(
                MenuItem(
                    f"{'●' if self._replace else '○'} {translate(wish)}",
                    self._switch_replace,
                    stays=True,
                    verb=translate("Change"),
                    preview=partial(self._lines, [*self._clashes(), *promise], ""),
                )
            )
        return [*items, *map(self._row, sorted(plan.changes, key=lambda change: order.index(change.outcome)))]

    def _row(self, change: ImportChange) -> MenuItem:
        """Enter on a change leads back to the line that imports."""
        return MenuItem(
            f"{_MARKS[change.outcome]} {self._session.render(change.label)}",
            self._go_to_top,
            stays=True,
            verb=self._translate("Back to the top"),
            preview=partial(self._change_lines, change),
        )

    # What is shown beside the list

    def _lines(self, texts: Iterable[Text], style: str, width: int) -> list[Content]:
        return [
            line for text in texts for line in wrap(Content.styled(self._session.render(text), style), width)
        ]

    def _clashes(self) -> list[Text]:
        names = shorten(self._plan.clashes)
        return [tr("This campaign already has {names}.", names=names)] if names else []

    def _summary(self, width: int) -> list[Content]:
        plan = self._plan
        intro = [tr("Nothing has changed yet. Go down the list to see each change.")] * bool(plan.changes)
        intro += [tr("What was played is kept, and undo takes the update back.")] * plan.is_update
        problems = [*self._clashes(), *plan.warnings[:_MOST_WARNINGS]]
        return [*self._lines(intro, "$muted", width), BLANK, *self._lines(problems, "$warning", width)]

    def _change_lines(self, change: ImportChange, width: int) -> list[Content]:
        lines = self._lines([change.sentence], "", width)
        for field, own, theirs in change.texts:
            versions = (
                (tr("In this campaign ({field}):"), own),
                (tr("The author's version ({field}):"), theirs),
            )
            for heading, text in versions:
                lines += [
                    BLANK,
                    *self._lines([tr(heading.template, field=field_label(field))], "bold", width),
                ]
                lines += wrap(Content(text), width)
        return lines

    # Changes

    def _go_to_top(self) -> None:
        self.search.value = ""
        self.search_changed()

    def _switch_replace(self) -> None:
        self._replace = not self._replace
        self._plan = self._planned()
        self.table_changed()

    def _finish(self) -> None:
        session = self._session
        if self._plan.clashes and not self._replace:
            raise Refusal(
                "This campaign already has {names}. Replace them, or name what to import.",
                names=shorten(self._plan.clashes),
            )
        self._on_import()
        self.close()
        reply = storage.import_into(
            session.table, session.seat, self._adventure, self._names, replace=self._replace
        )
        if error := session.receive(reply):
            session.tell(error, "error")
        session.feed.add_gm_notes(map(session.render, reply.warnings))
        session.on_change()
