"""The log or a recap as Markdown, the bestiary as CSV, a clean copy of the campaign, and its adventure."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from paravent.core.model.parties import find_party
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text
from paravent.files import disk
from paravent.files.errors import cause
from paravent.files.names import check_new_name
from paravent.seats.translator import Translator
from paravent.seats.views.log_export import log_markdown
from paravent.storage.campaign.writer import Writer
from paravent.storage.journal.capacity import checked_content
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
    party: str = "",
    evening: int | None = None,
    adventure: bool = False,
) -> list[Text]:
    """Write what `out`'s suffix asks for. It returns the warnings.

    With `adventure`, that is the adventure as prepared. With `players`, the log has only what they have seen.
    With `recap`, the latest evening's takes the place of the log. Both are those of the current party or of
    `party`, and `evening` counts back from 1, the latest.
    """
    table, suffix = opened.table, out.suffix.lower()
    if adventure and (players or recap or party or evening is not None):
        raise Refusal("An adventure is for a GM, and has no log: it can't be a recap, or for players.")
    if adventure and suffix not in (".toml", ".md"):
        raise Refusal("The name of an adventure must end in .toml or .md.")
    if suffix not in (".md", ".csv", ".toml"):
        raise Refusal("{file} must end in .md (the log), .csv (the bestiary) or .toml (a copy).", file=out)
    if players and suffix != ".md":
        raise Refusal("Only the log (.md) has a version for players.")
    if recap and suffix != ".md":
        raise Refusal("A recap is Markdown: its name must end in .md.")
    if (party or evening is not None) and suffix != ".md":
        raise Refusal("Only the log and the recap (.md) are those of one party or one evening.")
    check_new_name(out)
    with suppress(OSError):
        if disk.real(out) == disk.real(opened.path) or out.samefile(opened.path):
            raise Refusal("{file} is the campaign itself. Choose another name.", file=out)
    if os.path.lexists(out) and not force:
        raise Refusal("{file} already exists. Choose another name, or overwrite with --force.", file=out)
    if adventure:
        return _export_adventure(opened, out, translate, force)
    writer = Writer(table.rules, table.campaign, opened.store.skipped_rules)
    if suffix == ".md":
        seat = Seat(
            "spectator" if players else "gm", party=find_party(table.campaign, party) if party else None
        )
        content = log_markdown(table, seat, translate.language, opened.path.stem, recap, evening).encode()
    elif suffix == ".csv":
        from paravent.storage.exchange.csv_export import bestiary_csv

        # If the campaign has no bestiary, export the system's, for the GM to start from.
        bestiary = table.campaign.bestiary or table.rules.bestiary(table.campaign).values()
        content = bestiary_csv(bestiary, writer, ";" if translate.language == "fr" else ",")
    else:
        content = writer.text(_shareable(table.campaign)).encode()
    _write(out, content, force)
    return []


def _export_adventure(opened: OpenTable, out: Path, translate: Translator, force: bool) -> list[Text]:
    """An update finds an adventure by its title, so one that has none takes its campaign's name."""
    from paravent.storage.exchange.adventure import AdventureSource

    source, rules = AdventureSource(opened.path, opened.table.campaign), opened.table.rules
    fresh, notices = source.fresh(rules), source.notices()
    comments = "".join(f"# {translate(notice)}\n" for notice in notices)
    text = Writer(rules, fresh, opened.store.skipped_rules).text(fresh)
    content = checked_content(comments + text)
    if out.suffix.lower() == ".md":
        from paravent.storage.exchange.markdown.writing import write_markdown_adventure

        content = write_markdown_adventure(
            fresh, rules, translate.language, opened.store.skipped_rules
        ).encode()
    _write(out, content, force)
    return notices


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
