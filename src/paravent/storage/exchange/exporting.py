"""The log or a recap as Markdown, the bestiary as CSV, and a clean copy of the campaign."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from paravent.core.engine.table import Table
from paravent.core.history.evenings import began_at, nth_evening
from paravent.core.history.recap import Recap
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.model.visibility import Visibility
from paravent.core.text.errors import Refusal
from paravent.files import disk
from paravent.files.errors import cause
from paravent.files.names import check_new_name
from paravent.seats.translator import Translator
from paravent.seats.views.log import LogLine, read_log, word_lines
from paravent.storage.campaign.writer import Writer
from paravent.storage.lock import Lock
from paravent.storage.opening import OpenTable


def export(
    opened: OpenTable,
    out: Path,
    translate: Translator,
    *,
    players: bool = False,
    recap: bool = False,
    force: bool = False,
) -> None:
    """Write what `out`'s suffix asks for. With `players`, the log has only what they have seen.

    With `recap`, the latest evening's takes the place of the log.
    """
    table, suffix = opened.table, out.suffix.lower()
    if suffix not in (".md", ".csv", ".toml"):
        raise Refusal("{file} must end in .md (the log), .csv (the bestiary) or .toml (a copy).", file=out)
    if players and suffix != ".md":
        raise Refusal("Only the log (.md) has a version for players.")
    if recap and suffix != ".md":
        raise Refusal("A recap is Markdown: its name must end in .md.")
    check_new_name(out)
    with suppress(OSError):
        if disk.real(out) == disk.real(opened.path) or out.samefile(opened.path):
            raise Refusal("{file} is the campaign itself. Choose another name.", file=out)
    if os.path.lexists(out) and not force:
        raise Refusal("{file} already exists. Choose another name, or overwrite with --force.", file=out)
    writer = Writer(table.rules, table.campaign, opened.store.skipped_rules)
    if suffix == ".md":
        visibility = Visibility(table.campaign, Seat("spectator") if players else Seat())
        translate = Translator(translate.language, table.rules.translated, find_plugin=table.find_plugin)
        lines = _recap(table, visibility, translate) if recap else _log(table, visibility, translate)
        content = "".join(_markdown(table.campaign.title or opened.path.stem, lines, translate)).encode()
    elif suffix == ".csv":
        from paravent.storage.exchange.csv_export import bestiary_csv

        # If the campaign has no bestiary, export the system's, for the GM to start from.
        bestiary = table.campaign.bestiary or table.rules.bestiary(table.campaign).values()
        content = bestiary_csv(bestiary, writer, ";" if translate.language == "fr" else ",")
    else:
        content = writer.text(_shareable(table.campaign)).encode()
    _write(out, content, force)


def _write(out: Path, content: bytes, force: bool) -> None:
    lock = Lock(disk.real(out))
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        if force:
            lock.take()  # It may be a campaign that is open elsewhere.
            disk.replace(out, content)
        else:
            disk.create(out, content)
    except OSError as error:
        raise Refusal("{file} can't be written: {cause}.", file=out, cause=cause(error)) from error
    finally:
        lock.release()


def _shareable(campaign: Campaign) -> Campaign:
    """Masks are only needed to read the log, which isn't exported."""
    return replace(campaign, masks={})


def _escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    text = re.sub(r"[\\`*_\[\]<>&|~#$]|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _day(line: LogLine) -> date | None:
    try:
        return date.fromtimestamp(line.time)
    except (OverflowError, ValueError, OSError):
        return None


def _log(table: Table, visibility: Visibility, translate: Translator) -> list[LogLine]:
    return list(read_log(table.store, visibility, translate))[::-1]


def _recap(table: Table, visibility: Visibility, translate: Translator) -> list[LogLine]:
    evening = nth_evening(table.store, visibility, 1)
    lines = word_lines(Recap(evening, visibility).lines(), visibility, translate, is_answer=True)
    return [line._replace(time=began_at(evening)) for line in lines]


def _markdown(title: str, lines: list[LogLine], translate: Translator) -> Iterator[str]:
    yield f"# {_escaped(title)}\n"
    day, in_list = None, False
    for line in lines:
        if _day(line) != day:
            day, in_list = _day(line), False
            yield f"\n## {day}\n"
        text = _escaped(line._replace(rules=line.rule_titles).plain())
        if line.style == "heading":
            yield f"\n### {text}\n"
        else:
            secret = f" *({translate('secret')})*" if line.secret else ""
            yield (
                ("" if in_list else "\n")
                + (f"- **{text}**" if line.style == "turn" else f"- {text}")
                + f"{secret}\n"
            )
        in_list = line.style != "heading"
