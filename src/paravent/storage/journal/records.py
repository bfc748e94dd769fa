"""The log and the undo history: a JSON line for each entry, read backwards and only as far as needed."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from paravent.core.history.entries import Entry
from paravent.core.text.errors import Refusal
from paravent.files import disk
from paravent.files.held import retry_while_held
from paravent.storage import limits

_HEADER = b'{"paravent_journal":3}\n'
# The headers of journals that need `migrate_journal`, with their versions.
_OUTDATED = {b'{"paravent_journal":1}': 1, b'{"paravent_journal":2}': 2}
_BLOCK = 2**15


class Record(Struct, frozen=True):
    # Its offset in the journal, which is its entry's ref.
    at: int
    # The offset of the first entry that the campaign file didn't have yet: its own, unless a save failed.
    since: int
    # The hashes of the state that the campaign file had, and of the one that this entry leads to.
    before: str
    after: str
    entry: Entry


_encode = msgspec.json.Encoder().encode
_decoder = msgspec.json.Decoder(Record)


def _decode(line: bytes, decoder: msgspec.json.Decoder[Any] = _decoder) -> Record | None:
    try:
        record: Record = decoder.decode(line)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None
    return record


def journal_of(campaign: Path) -> Path:
    return disk.beside(campaign, "journal")


def set_aside(path: Path) -> Path:
    return retry_while_held(lambda: path.rename(disk.free_name(disk.beside(path, "old"))))


def log_only(entry: Entry) -> Entry:
    """An entry for a journal that lacks those before it: it can be read, but not undone."""
    return replace(entry, kind="barrier", undo=None, redo=None, target=None)


class Journal:
    """Nothing is written before `flush`. Until then, records wait in memory with the offsets they'll have."""

    def __init__(self, campaign: Path, state: str, as_written: Callable[[], str] = str) -> None:
        """`state` is the hash of what the campaign file holds, as this version would write it.

        `as_written` gives the hash of the file's own text, which another version of Paravent or of a plugin
        may have laid out differently.
        """
        self.path = journal_of(campaign)
        self._campaign = campaign
        self._waiting: list[tuple[Record, bytes]] = []
        self._last: Record | None = None
        # The file's size when we last saw it, and where its good records end.
        self._size = self._measure()
        self._end = len(_HEADER)
        # Whether the file is something other than a journal.
        self.is_foreign = False
        # The version of a file that has an outdated header, until `flush` has replaced it. Otherwise 0.
        self.old_version = 0
        # Whether the campaign was changed by something other than the journal's last entry.
        self.campaign_was_edited = False
        # If the campaign is as it was just before the last step, that step.
        self.missing_step: Record | None = None
        if self._size or self.path.is_dir():  # A folder has no size on Windows.
            self._resume(state, as_written)
        self._next = self._since = self._end

    def _measure(self) -> int:
        try:
            return self.path.lstat().st_size
        except OSError:
            return 0

    def _read(self, start: int, size: int) -> bytes:
        try:
            with retry_while_held(lambda: self.path.open("rb", buffering=0)) as file:
                file.seek(start)
                return file.read(size)
        except OSError:
            return b""

    def _resume(self, state: str, as_written: Callable[[], str]) -> None:
        start = self._read(0, len(_HEADER)) if self.path.is_file() and not self.path.is_symlink() else b""
        self.old_version = _OUTDATED.get(start.rstrip(), 0)
        self.is_foreign = not (self.old_version or (start and _HEADER.startswith(start.rstrip())))
        if self.is_foreign or self._size <= len(_HEADER):
            return
        offset, end, record = next(self._records(self._size), (0, 0, None))
        if record is not None and record.after != state and record.after == as_written():
            state = record.after
        is_behind = record is not None and record.at == offset and record.after != state == record.before
        if record and is_behind and record.since <= offset and disk.has_draft(self._campaign):
            # The program died after writing these entries, and before renaming the new file into place.
            self._end = max(record.since, len(_HEADER))
            offset, end, record = next(self._records(self._end), (0, 0, None))
        else:
            # Drop a last line that was only half written. Other damaged lines stay, and are skipped.
            self._end = max(next(self._lines(self._size), (0, 0, b""))[1], len(_HEADER))
            if record and is_behind and record.since == offset and record.entry.kind == "step":
                self.missing_step = record
        self._last = record
        self.campaign_was_edited = record is not None and (record.after, record.at, end) != (
            state,
            offset,
            self._end,
        )

    def _lines(self, end: int) -> Iterator[tuple[int, int, bytes]]:
        """The whole lines before an offset, last first, each with its start and its end."""
        line_end, position = None, end
        while position > 0:
            start = max(0, position - _BLOCK)
            block = self._read(start, position - start)
            cut = len(block)
            while (cut := block.rfind(b"\n", 0, cut)) >= 0:
                line_start = start + cut + 1
                if line_end is not None and line_end <= position:
                    yield line_start, line_end, block[cut + 1 : line_end - start]
                elif line_end is not None:
                    size = line_end - line_start
                    yield (
                        line_start,
                        line_end,
                        self._read(line_start, size) if size < limits.JOURNAL_LINE else b"",
                    )
                line_end = line_start
            position = start

    def _records(
        self, end: int, decoder: msgspec.json.Decoder[Any] = _decoder
    ) -> Iterator[tuple[int, int, Record]]:
        for start, stop, line in self._lines(end):
            if line.startswith(b'{"at":') and (record := _decode(line, decoder)):
                yield start, stop, record

    def backwards(self, before: int | None = None) -> Iterator[Record]:
        """The records that there are now, or those `before` a ref, whatever is added while they are read."""
        if before is not None and before < self._end:
            return (record for _, _, record in self._records(before))
        waiting = [record for record, _ in self._waiting if before is None or record.at < before]
        return self._backwards(waiting, self._last, self._end)

    def _backwards(self, waiting: list[Record], last: Record | None, end: int) -> Iterator[Record]:
        yield from reversed(waiting)
        if last is not None:
            yield last
            older = self._records(end)
            next(older, None)
            yield from (record for _, _, record in older)

    def get(self, ref: int) -> Entry:
        record = next((record for record, _ in self._waiting if record.at == ref), None)
        if record is None and 0 <= ref < self._end:
            with suppress(OSError), retry_while_held(lambda: self.path.open("rb")) as file:
                file.seek(ref)
                record = _decode(file.readline(limits.JOURNAL_LINE))
        if record is None or record.at != ref:
            raise Refusal("The history is damaged at this point, so it can't go any further.")
        return record.entry

    def add(self, entry: Entry, before: str, after: str) -> int:
        """Returns the entry's ref."""
        record = Record(self._next, self._since, before, after, entry)
        line = _encode(record) + b"\n"
        self._waiting.append((record, line))
        self._next += len(line)
        return record.at

    def read_all(self, decoder: msgspec.json.Decoder[Any]) -> list[Record]:
        """Every record, from the first one on. `decoder` reads those of the file."""
        saved = [record for _, _, record in self._records(self._end, decoder)]
        return [*reversed(saved), *(record for record, _ in self._waiting)]

    def rewrite(self, records: Iterable[Record]) -> None:
        """Put these records in place of all the others. Their refs change, and `flush` replaces the file."""
        self._waiting, self._last = [], None
        self._end = self._next = self._since = len(_HEADER)
        moved: dict[int | None, int | None] = {None: None}
        for record in records:
            # A ref to a record that was damaged must lead nowhere.
            old = record.entry
            undo, redo, target = (moved.get(ref, -1) for ref in (old.undo, old.redo, old.target))
            entry = replace(old, undo=undo, redo=redo, target=target)
            moved[record.at] = self.add(entry, record.before, record.after)
            self.mark_saved()

    def mark_saved(self) -> None:
        """The campaign file now holds what every entry did."""
        self._since = self._next

    def drop_unsaved(self) -> None:
        """On closing: cut the entries whose changes never reached the campaign file."""
        if self._since < self._end and self._measure() == self._size:
            os.truncate(self.path, self._since)

    def flush(self) -> Path | None:
        """Append the waiting records. If a file that isn't ours was in the way, say where it went."""
        if not self._waiting:
            return None
        moved = self._start_again() if self.is_foreign or self._measure() != self._size else None
        start = self._end if self._end > len(_HEADER) else 0
        content = (b"" if start else _HEADER) + b"".join(line for _, line in self._waiting)
        try:
            if self.old_version:
                disk.replace(self.path, content)
            else:
                self._write_at(start, content)
        finally:
            self._size = self._measure()
        self._last, self._end, self._waiting = self._waiting[-1][0], self._next, []
        self.old_version = 0
        return moved

    def _write_at(self, start: int, content: bytes) -> None:
        # The log holds the GM's secrets, so it is as private as the campaign.
        mode = self._campaign.stat().st_mode & 0o666 | 0o600 if self._campaign.exists() else 0o666
        with open(
            self.path, "ab", opener=lambda path, flags: retry_while_held(lambda: os.open(path, flags, mode))
        ) as file:
            if self._size != start:
                file.truncate(start)
            file.write(content)

    def _start_again(self) -> Path | None:
        """Someone replaced the journal: move that file aside, and put the waiting entries in a new one."""
        moved = set_aside(self.path) if os.path.lexists(self.path) else None
        waiting, had_history = self._waiting, self._last is not None
        self._waiting, self._last, self._size = [], None, 0
        self.is_foreign, self.old_version = False, 0
        self._end = self._next = self._since = len(_HEADER)
        for record, _ in waiting:
            self.add(log_only(record.entry) if had_history else record.entry, record.before, record.after)
        return moved
