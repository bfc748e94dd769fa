"""Everything that a seat can get out of a table, as one text."""

import json

import msgspec

from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote
from paravent.seats.notes.handout import HandoutShelf
from paravent.seats.page.snapshot import table_snapshot, told
from paravent.seats.translator import Translator
from paravent.seats.views.completion import complete
from paravent.seats.views.log import read_log
from paravent.seats.views.prepared import prepared_lines
from paravent.seats.views.replies import reply_json, state_json
from paravent.seats.views.sheet import sheet_view
from paravent.storage.exchange.exporting import export

_STARTS = ("show ", "take ", "buy ", "whisper ", "scene ", "attack ", "act ", "wield ", "hand ", "page ")
_NEAR_MISSES = (
    "show zz",
    "take zz",
    "buy zz",
    "whisper zzzz hello",
    "act zz",
    "attack zz",
    "page zz",
    "page z",
)


def _json(value):
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)


def reply_to(table, seat, reply, tx=None):
    return _json(reply_json(table, seat, reply, Translator(), tx))


def everything_of(session):
    """The log as it has followed the play and as it is read anew, the panes, the page and the answers."""
    table, seat = session.table, session.viewer
    while session.feed.has_older:
        session.feed.read_older(500)
    lines = [*session.feed.lines, *read_log(table.store, session.tx.visibility, Translator())]
    found = [_json(lines), _json(state_json(session.tx)), _json(session.scene_names())]
    found.append(_json([table_snapshot(session), *map(told, session.feed.lines)]))
    for row in session.scene.rows.values():
        sheet = sheet_view(session.tx, session.scene, row)
        parts = [*(item.text for item in sheet.items), *(text for _, text in sheet.effects), sheet.notes]
        parts += [part for action in sheet.actions for part in (action.name, action.summary)]
        parts += [str(value) for stat in sheet.stats for value in (stat.base, stat.in_force)]
        parts += [cell(row) for _, cell in session.scene.columns([row])]
        found += map(session.render, [*parts, *(line for one in sheet.sections for line in one.lines)])
    shelf = HandoutShelf(session)
    shelf.open("Letter")
    found += [_json([shelf.names(), shelf.handout()]), *(hit.line.text for hit in prepared_lines(session))]
    shows = [f"show {always_quote(row.name)}" for row in session.scene.rows.values()]
    for line in ["recap", "show", "page", "page Letter", *shows, *(() if seat.is_gm else _NEAR_MISSES)]:
        found.append(reply_to(table, seat, table.execute(line, seat), session.tx))
    found += [one.label for start in _STARTS for one in complete(session.tx, start)]
    return "\n".join(found)


def exports_of(opened, *, players=True):
    """The log and the recap, as `paravent export` writes them."""
    out, texts = opened.path.with_name("export.md"), []
    for recap in (False, True):
        try:
            export(opened, out, Translator(), players=players, recap=recap, force=True)
        except Refusal:
            assert recap
        else:
            texts.append(out.read_text("utf-8"))
    return "\n".join(texts)
