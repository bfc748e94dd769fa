"""What reaches beyond the table, for the GM at this machine: import, export, backups and screenshots."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from paravent import storage
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.values import read_flag
from paravent.tui.actions import desk_of
from paravent.tui.dialogs.form import YES_OR_NO, Cell, Form
from paravent.tui.dialogs.menu import Entry, Menu, confirm
from paravent.tui.dialogs.start import restore, short_path, typed_path

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit


def _opened(cockpit: Cockpit) -> storage.OpenTable:
    if cockpit.opened is None:
        raise Refusal("Only the GM at the machine that holds the table may do that.")
    return cockpit.opened


def _flag(key: str, label: str) -> Cell:
    return Cell(key, label, "no", lambda: YES_OR_NO)


def open_import(cockpit: Cockpit) -> None:
    desk, opened, words = desk_of(cockpit), _opened(cockpit), cockpit.words
    files = sorted(path for path in opened.path.parent.iterdir() if path.suffix in (".toml", ".csv"))
    nearby = [short_path(path) for path in files if path != opened.path]
    cells = [
        Cell("file", words("File"), choices=lambda: nearby),
        Cell("names", words("Only these names"), note=words("with commas between; empty for all")),
        _flag("replace", words("Replace those of the same name")),
    ]

    def submit(values: dict[str, str]) -> str:
        names = [name.strip() for name in values["names"].split(",") if name.strip()]
        source, replace = typed_path(values["file"]), read_flag("replace", values["replace"])
        return desk.receive(
            storage.import_into(opened.table, desk.session.seat, source, names, replace=replace)
        )

    intro = words("Heroes, bestiary and encounters from a campaign, or a bestiary from a CSV file.")
    cockpit.open(Form(cockpit, words("Import"), cells, submit, intro=intro))


def open_export(cockpit: Cockpit) -> None:
    desk, opened, words = desk_of(cockpit), _opened(cockpit), cockpit.words
    stem = short_path(opened.path.resolve().with_suffix(""))
    names = [f"{stem}.md", f"{stem}.csv", f"{stem}-copy.toml"]
    cells = [
        Cell("file", words("File"), names[0], lambda: names),
        _flag("players", words("Only what players know")),
        _flag("force", words("Write over the file")),
    ]

    def submit(values: dict[str, str]) -> None:
        out = typed_path(values["file"])
        players, force = (read_flag(key, values[key]) for key in ("players", "force"))
        storage.export(opened, out, words, players=players, force=force)
        desk.tell(tr("Wrote {file}.", file=short_path(out)), "good")

    intro = words("The name's ending decides: .md is the log, .csv the bestiary, .toml a copy to share.")
    cockpit.open(Form(cockpit, words("Export"), cells, submit, intro=intro))


def open_backups(cockpit: Cockpit) -> None:
    path, words = _opened(cockpit).path, cockpit.words
    warning = words("The campaign goes back to that moment. Today's version is kept as a backup.")

    def entry(backup: storage.Backup) -> Entry:
        go_back = partial(
            confirm, cockpit, words("Restore it"), partial(restore, cockpit, path, backup), warning
        )
        return Entry(f"{backup.time:%Y-%m-%d %H:%M:%S}", go_back, backup.path.name)

    entries = [entry(backup) for backup in storage.list_backups(path)]
    if not entries:
        raise Refusal("This campaign has no backup yet.")
    cockpit.open(Menu(cockpit, words("Restore a backup"), lambda: entries))


def save_screenshot(cockpit: Cockpit) -> None:
    path = _opened(cockpit).path
    out = path.with_name(f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}.svg")

    def save() -> None:
        try:
            out.write_text(cockpit.app.export_screenshot(), "utf-8")
        except OSError as error:
            raise Refusal("In {file}: {problem}", file=out, problem=error.strerror) from error
        desk_of(cockpit).tell(tr("Wrote {file}.", file=short_path(out)), "good")

    # Once the palette has left the screen.
    cockpit.app.call_after_refresh(cockpit.handle, save)
