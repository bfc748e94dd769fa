"""The Markdown files of an adventure: one file, or those of a folder. No link leads out of the folder."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from paravent.core.text.messages import tr
from paravent.core.text.spelling import clean, fold, shorten
from paravent.files.decoding import FILE_SIZE, MEGABYTES
from paravent.files.errors import cause
from paravent.storage import limits
from paravent.storage.toml.report import ProblemReport, read_source

SUFFIXES = (".md", ".markdown")


class Note(NamedTuple):
    """One file. `folders` are those between the adventure's folder and the file."""

    path: Path
    text: str
    folders: tuple[str, ...] = ()


def checked(notes: list[Note], report: ProblemReport) -> list[Note]:
    """Refuse notes that are past the limits, before any of them is read as Markdown."""
    if sum(len(note.text) for note in notes) > FILE_SIZE:
        raise report.failure(tr("It is too large: the limit is {limit} MB.", limit=MEGABYTES))
    if sum(note.text.count("\n") for note in notes) > limits.MARKDOWN_LINES:
        raise report.failure(tr("It has too many lines: the limit is {limit}.", limit=limits.MARKDOWN_LINES))
    return notes


def read_notes(report: ProblemReport) -> list[Note]:
    """The notes of the report's file or folder, in the order of their names. Raises `BadCampaign`."""
    folder = report.file
    paths = _markdown_files(report) if folder.is_dir() else [folder]
    notes = [
        Note(path, read_source(ProblemReport(path))[1], path.relative_to(folder).parts[:-1]) for path in paths
    ]
    return checked(notes, report)


def _markdown_files(report: ProblemReport) -> list[Path]:
    found, others, size = list[Path](), list[str](), 0
    try:
        for entry in _files(report):
            if entry.name.lower().endswith(SUFFIXES) and not entry.name.lower().endswith(".excalidraw.md"):
                found.append(Path(entry.path))
                size += entry.stat().st_size
            else:
                others.append(clean(entry.name))
            if len(found) > limits.NOTES:
                problem = tr("It has too many Markdown files: the limit is {limit}.", limit=limits.NOTES)
                raise report.failure(problem)
            if size > FILE_SIZE:
                problem = tr("Its Markdown is too large: the limit is {limit} MB in all.", limit=MEGABYTES)
                raise report.failure(problem)
    except OSError as error:
        unread = ProblemReport(Path(error.filename or report.file))
        raise unread.failure(tr("It can't be read: {cause}.", cause=cause(error))) from error
    if not found:
        raise report.failure(tr("This folder has no Markdown file (.md)."))
    if others:
        report.warn(tr("Only Markdown is imported, and not: {names}.", names=shorten(sorted(others))))
    return sorted(found, key=lambda path: ([*map(_sort_key, path.with_suffix("").parts)], path))


def _sort_key(name: str) -> str:
    """It puts "2 Cellar" before "10 Tower"."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(12), fold(name))


def _files(report: ProblemReport) -> Iterator[os.DirEntry[str]]:
    """Every file below the folder, but for hidden ones, such as those of `.obsidian` and `.trash`."""
    waiting, seen = [report.file], 0
    while waiting:
        with os.scandir(waiting.pop()) as listing:
            entries = [entry for entry, _ in zip(listing, range(limits.FOLDER_ENTRIES + 1), strict=False)]
        if (seen := seen + len(entries)) > limits.FOLDER_ENTRIES:
            problem = tr("It holds too many files: the limit is {limit}.", limit=limits.FOLDER_ENTRIES)
            raise report.failure(problem)
        for entry in sorted(entries, key=lambda entry: entry.name):
            path = Path(entry.path)
            if entry.name.startswith("."):
                continue
            # A junction of Windows is no symbolic link, but it too has another real path.
            if entry.is_symlink() or (entry.is_dir() and path.resolve() != path.parent.resolve() / path.name):
                name = clean(str(path.relative_to(report.file)))
                report.warn(tr("{name} is a link to another place, and isn't followed.", name=name))
            elif entry.is_dir():
                waiting.append(path)
            else:
                yield entry
