"""The campaigns that come with Paravent, and a quick look at any campaign."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_text
from paravent.files import decoding, disk
from paravent.files.decoding import read_bytes
from paravent.files.errors import cause
from paravent.files.toml_outline import statements
from paravent.folders import campaigns_folder, samples_folder, state_folder
from paravent.storage.campaign import keys
from paravent.storage.campaign.section import TomlSection
from paravent.storage.journal.records import journal_of, set_aside
from paravent.storage.toml.report import ProblemReport
from paravent.storage.toml.syntax import parse_toml


class Summary(NamedTuple):
    path: Path
    title: str
    system: str
    house_rules: tuple[str, ...]


def peek(path: Path) -> Summary | None:
    """What the top of a file says, or None if it is no campaign. Its title defaults to the file's name."""
    report = ProblemReport(path)
    try:
        text = decoding.read_text(path)
        end = next((statement.line for statement in statements(text) if statement.is_header), 0)
        head = "\n".join(text.split("\n", end)[: end - 1]) if end else text
        top = TomlSection(parse_toml(head, report), keys.TOP, report)
        title = top.read("title", read_text, "") or read_text("title", path.stem)
        summary = Summary(path, title, top.word("system"), tuple(top.listed("house_rules")))
    except (OSError, ValueError, Refusal):
        return None
    return summary if summary.system else None


def samples() -> list[Summary]:
    return [summary for path in sorted(samples_folder().glob("*.toml")) if (summary := peek(path))]


def is_sample(path: Path) -> bool:
    return disk.real(path).parent == disk.real(samples_folder()) and os.path.isfile(path)  # noqa: PTH113


def _latest_copy_file(sample: Path) -> Path:
    """The file that holds the name of the user's latest copy of a sample."""
    return state_folder() / "samples" / f"{sample.name}.txt"


def copy_sample(summary: Summary) -> Path:
    """A fresh copy among the user's campaigns, under a free name."""
    return _copy(summary.path)


def _copy(sample: Path) -> Path:
    copy = disk.free_name(campaigns_folder() / sample.name)
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        disk.create(copy, read_bytes(sample))
        if os.path.lexists(journal_of(copy)):
            set_aside(journal_of(copy))
    except OSError as error:
        raise Refusal("{file} can't be written: {cause}.", file=copy, cause=cause(error)) from error
    with suppress(OSError):
        _latest_copy_file(sample).parent.mkdir(parents=True, exist_ok=True)
        disk.replace(_latest_copy_file(sample), os.fsencode(copy.name))
    return copy


def own_copy(sample: Path) -> Path:
    """The user's latest copy of a sample, made now if there is none."""
    sample = disk.real(sample)
    with suppress(OSError, ValueError):
        copy = campaigns_folder() / Path(os.fsdecode(read_bytes(_latest_copy_file(sample)))).name
        if copy.is_file():
            return copy
    return _copy(sample)
