"""An import before it is made: the GM changes what its columns mean, and leaves rows out."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from textual.content import Content

from paravent import storage
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, shorten
from paravent.storage.exchange.draft import LEFT_OUT, OWN, Draft, RowResult
from paravent.storage.exchange.importing import clashes_in, open_draft
from paravent.storage.exchange.verdict import chosen_rows, header_problems, meaning_label
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import Menu, MenuItem
from paravent.tui.dialogs.preview_menu import PreviewMenu
from paravent.tui.render.cells import BLANK, clip, wrap
from paravent.tui.render.sheet import sheet_lines

_MOST_LINES = 30


class ImportPreview(PreviewMenu):
    def __init__(self, app: BaseApp, draft: Draft, *, replace: bool = False) -> None:
        self._draft, self._replace = draft, replace
        self._session, self._translate = app.require_session(), app.translate
        title = self._session.render(
            tr("Import {file} · {format}", file=draft.file.name, format=draft.records.title)
        )
        super().__init__(title, self._list_items)

    def _list_items(self) -> list[MenuItem]:
        """The choices come first, then the rows with errors, then a spreadsheet's columns."""
        draft = self._draft
        chosen = dict(chosen_rows(draft)) if "name" in draft.meanings else {}
        rows = [(index, chosen.get(index, row)) for index, row in enumerate(draft.results())]
        rows = [
            (index, row) for index, row in rows if "name" in draft.meanings and (row.template or row.errors)
        ]
        bad = [self._row(index, row) for index, row in rows if row.errors]
        good = [self._row(index, row) for index, row in rows if not row.errors]
        columns = [
            self._column(index) for index, column in enumerate(draft.records.columns) if column.heading
        ]
        lists = (*columns, *good) if draft.is_spreadsheet else (*good, *columns)
        return [*self._choices(list(chosen.values())), *bad, *lists]

    def _choices(self, rows: list[RowResult]) -> list[MenuItem]:
        draft, translate = self._draft, self._translate
        heroes = [row.template for row in rows if row.template and row.is_hero]
        monsters = tuple(row.template for row in rows if row.template and not row.is_hero)
        counts = [
            *([translate("{n} {n:hero|heroes}", n=len(heroes))] if heroes else []),
            *([translate("{n} {n:monster|monsters}", n=len(monsters))] if monsters or not heroes else []),
        ]
        kind = translate("Read as heroes") if not draft.as_heroes else translate("Read as monsters")
        change = translate("Change")
        items = [
            MenuItem(
                translate("Import {what}", what=counts),
                self._finish,
                stays=True,
                verb=translate("Import"),
                preview=partial(self._summary, rows),
            ),
            MenuItem(
                kind,
                partial(self._reread, not draft.as_heroes, *draft.records.sheets[:1]),
                stays=True,
                verb=change,
            ),
        ]
        if clashes := clashes_in(draft.table.campaign, heroes, monsters):
            label = f"{'●' if self._replace else '○'} {translate('Replace those of the same name')}"
            text = tr("This campaign already has {names}.", names=clashes[:_MOST_LINES])
            items.append(
                MenuItem(
                    label,
                    self._switch_replace,
                    stays=True,
                    verb=change,
                    preview=partial(self._lines, [text], "$warning"),
                )
            )
        for sheet in draft.records.sheets[1:]:
            label = translate('Read the sheet "{name}"', name=clean(sheet))
            items.append(
                MenuItem(label, partial(self._reread, draft.as_heroes, sheet), stays=True, verb=change)
            )
        return items

    def _row(self, index: int, row: RowResult) -> MenuItem:
        translate, is_out = self._translate, index in self._draft.left_out
        name = clean(row.name[:80]) or translate("line {line}", line=row.line)
        tag = (
            translate("left out")
            if is_out
            else translate("error")
            if row.errors
            else "!" * bool(row.warnings)
        )
        return MenuItem(
            f"{'○' if is_out else '✗' if row.errors else '●'} {name}",
            partial(self._switch_row, index),
            tag=tag,
            stays=True,
            verb=translate("Take it back") if is_out else translate("Leave it out"),
            preview=partial(self._row_lines, row),
        )

    def _column(self, index: int) -> MenuItem:
        heading = clean(self._draft.records.columns[index].heading[:80])
        return MenuItem(
            heading,
            partial(self._choose_meaning, index, heading),
            f"→ {self._session.render(meaning_label(self._draft, index))}",
            stays=True,
            verb=self._translate("Change its meaning"),
            preview=partial(self._cells, index),
        )

    # What is shown beside the list

    def _lines(self, problems: Iterable[Text], style: str, width: int) -> list[Content]:
        texts = [self._session.render(_without_file(problem)) for problem in list(problems)[:_MOST_LINES]]
        return [line for text in texts for line in wrap(Content.styled(text, style), width)]

    def _summary(self, rows: list[RowResult], width: int) -> list[Content]:
        header, errors = header_problems(self._draft), [error for row in rows for error in row.errors]
        bad = sum(bool(row.errors) for row in rows)
        intro = [tr("Nothing has changed yet. Go down the list to see each row and each column.")]
        left = [tr("{n} {n:row has|rows have} errors, and {n:is|are} left out:", n=bad)] if bad else []
        warnings = [*header.warnings, *(warning for row in rows for warning in row.warnings)]
        return [
            *self._lines(intro, "$muted", width),
            BLANK,
            *self._lines([*header.errors, *left, *errors], "$error", width),
            *self._lines(warnings, "$warning", width),
        ]

    def _row_lines(self, row: RowResult, width: int) -> list[Content]:
        lines = [*self._lines(row.errors, "$error", width), *self._lines(row.warnings, "$warning", width)]
        if row.template is None:
            return lines
        try:
            view, creature = self._session.preview(row.template, "hero" if row.is_hero else "monster")
        except Refusal as refusal:
            return lines + self._lines([refusal.text], "$warning", width)
        return [Content.styled(row.name, "bold"), *lines, *sheet_lines(view, creature, width)]

    def _cells(self, index: int, width: int) -> list[Content]:
        cells = self._draft.cells(index)[:_MOST_LINES]
        texts = (
            ", ".join(str(c.get("name") if isinstance(c, dict) else c) for c in cell)
            if isinstance(cell, list)
            else str(cell)
            for cell in cells
        )
        return [clip(Content(clean(text[: width + 1])), width) for text in texts]

    # Changes

    def _switch_row(self, index: int) -> None:
        self._draft.left_out ^= {index}
        self.table_changed()

    def _switch_replace(self) -> None:
        self._replace = not self._replace
        self.table_changed()

    def _reread(self, as_heroes: bool, sheet: str = "") -> None:
        old = self._draft
        if sheet and sheet != old.records.sheets[0]:
            self._draft = open_draft(old.table, old.file, as_heroes=as_heroes, sheet=sheet) or old
        else:
            old.set_heroes(as_heroes)
        self.table_changed()

    def _choose_meaning(self, index: int, heading: str) -> None:
        translate = self._translate

        def choose(meaning: str) -> None:
            self._draft.set_meaning(index, meaning)
            self.table_changed()

        labels = {
            OWN: translate("Kept as plain text"),
            LEFT_OUT: translate("Left out"),
            "name": translate("Name"),
        }
        labels |= {field.key: translate(field.label) for field in self._draft.fields} | {
            "items": translate("Items")
        }
        items = [
            MenuItem(label, partial(choose, key), "" if key in (OWN, LEFT_OUT) else key)
            for key, label in labels.items()
        ]
        self.app.push_screen(Menu(translate('What does "{heading}" mean?', heading=heading), lambda: items))

    def _finish(self) -> None:
        session, draft = self._session, self._draft
        rows = [row for _, row in chosen_rows(draft)]
        heroes = [row.template for row in rows if row.template and row.is_hero]
        monsters = tuple(row.template for row in rows if row.template and not row.is_hero)
        if not self._replace and (clashes := clashes_in(draft.table.campaign, heroes, monsters)):
            raise Refusal(
                "This campaign already has {names}. Replace them, or leave them out.", names=shorten(clashes)
            )
        reply = storage.import_into(draft.table, session.seat, draft, replace=self._replace, skips_bad=True)
        if error := session.receive(reply):
            self.show_error(error)
        else:
            told = (session.render(_without_file(warning)) for warning in reply.warnings)
            session.feed.add_gm_notes(told)
            session.on_change()
            self.close()


def _without_file(problem: Text) -> Text:
    """The title already names it."""
    if "file" in problem.args and "line" in problem.args:
        return tr("Line {line}: {problem}", line=problem.args["line"], problem=problem.args["problem"])
    return problem
