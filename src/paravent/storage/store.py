"""A table's history and campaign on disk: append to the journal, then rename the new file into place."""

from __future__ import annotations

import errno
import hashlib
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from paravent.core.history.edits import Edit
from paravent.core.history.entries import Entry
from paravent.core.history.events import Line, Sentence
from paravent.core.model.state import Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files import disk
from paravent.files.decoding import read_bytes
from paravent.files.errors import cause
from paravent.folders import state_folder
from paravent.storage import limits
from paravent.storage.backups import back_up
from paravent.storage.comments import Comments
from paravent.storage.journal import Journal
from paravent.storage.lock import Lock
from paravent.storage.reader import Loaded
from paravent.storage.syntax import is_too_dense
from paravent.storage.writer import Writer

BACKUP_SECONDS = 600


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _with_rules(entry: Entry, change: Callable[[Sequence[str]], list[str]]) -> Entry:
    """The journal lists house rules as the file does, with those that this table plays without."""
    edits = [
        Edit(edit.path, change(edit.before), change(edit.after))
        if edit.path == ("house_rules",)
        and isinstance(edit.before, Sequence)
        and isinstance(edit.after, Sequence)
        else edit
        for edit in entry.edits
    ]
    return replace(entry, edits=tuple(edits))


class FileStore:
    """A `Store`. It writes nothing before the first commit."""

    def __init__(self, path: Path, loaded: Loaded, lock: Lock) -> None:
        self.unsaved = False
        # Why the last save failed, and whether the program takes more commands after that.
        self.failure: Text | None = None
        self.plays_on = True
        self.path = path
        self.absent = loaded.absent
        self.lock = lock
        self._writer = Writer(loaded.rules, loaded.campaign, loaded.absent)
        self._comments = Comments(loaded.text, loaded.rules.sheet_fields)
        # The file as it was opened, until a copy of it is kept for what a save would drop.
        self._original: bytes | None = loaded.content
        # What we last read from the file or wrote to it, and the hash of the state that this holds.
        self._content = loaded.content
        # It is the hash of our own text for the state, so comments and line ends don't count as changes.
        self._blocks = self._writer.blocks(loaded.campaign)
        self._state = self._saved_state = _hash("".join(self._blocks))
        self._backed_up: float | None = None
        self._has_written = self._history_lags = False
        # Whether `_blocks` lacks the last command, after a fault of ours.
        self._is_behind = False
        self.journal = Journal(path, self._state)
        if self.journal.is_broken_off:
            notice = Sentence(tr("The file was changed outside Paravent, so undo stops here."), secret=True)
            line = Line((notice,), loaded.campaign.scene, "note")
            self.journal.add(Entry("barrier", int(time.time()), lines=(line,)), self._state, self._state)
            self.journal.mark_saved()

    def get(self, ref: int) -> Entry:
        entry = self.journal.get(ref)
        return _with_rules(entry, self.absent.take_out) if self.absent.places else entry

    def backwards(self) -> Iterator[tuple[int, Entry]]:
        return ((record.at, record.entry) for record in self.journal.backwards())

    def commit(self, entry: Entry, campaign: Campaign, rules: Ruleset) -> list[Text]:
        was_unsaved, self.unsaved, self._is_behind = self.unsaved, True, True
        try:
            self._blocks = self._writer.blocks(campaign, rules)
            self._state = _hash("".join(self._blocks))
            entry = _with_rules(entry, self.absent.put_back) if self.absent.places else entry
            self.journal.add(entry, self._saved_state, self._state)
        except Exception as error:
            logging.getLogger("paravent").exception("The campaign could not be put into words")
            return [self._failure(repr(error))]
        self._is_behind = False
        told = self._save()
        return (
            [*told, tr("{file} is saved again.", file=self.path)]
            if was_unsaved and not self.unsaved
            else told
        )

    def _failure(self, reason: Text | str) -> Text:
        self.failure = tr("{file} is NOT saved: {cause}.", file=self.path, cause=reason)
        if not self.plays_on:
            return self.failure
        advice = tr("Play goes on in memory, and each command tries again.")
        return tr("{problem} {advice}", problem=self.failure, advice=advice)

    def _save(self) -> list[Text]:
        told: list[Text] = []
        try:
            self.lock.take()
            found = self._found()
            if self._state != self._saved_state or found != self._content:
                self._rewrite(found, told)
            else:
                self._append(told)
        except OSError as error:
            return [*told, self._failure(cause(error))]
        except Refusal:
            return [*told, self._failure(tr("it is open in another Paravent"))]
        self.unsaved, self.failure, self._saved_state = False, None, self._state
        self.journal.mark_saved()
        return told

    def _found(self) -> bytes | None:
        try:
            return read_bytes(self.path)
        except FileNotFoundError:
            return None

    def _rewrite(self, found: bytes | None, told: list[Text]) -> None:
        text, is_whole = self._comments.restore(self._blocks)
        content = text.encode()
        if len(content) > limits.FILE_SIZE or is_too_dense(text):
            raise OSError(errno.EFBIG, "it would not open again")
        with disk.replacing(self.path, content):
            if found is None:
                told.append(tr("{file} had disappeared, and is written again.", file=self.path))
            elif found != self._content:
                copy = disk.keep_file(self.path, "outside")
                self._content, self._saved_state = found, ""
                told.append(
                    tr(
                        "{file} was changed outside Paravent. That version is kept as {copy}.",
                        file=self.path,
                        copy=copy.name,
                    )
                )
            if not is_whole and self._original is not None:
                copy = disk.keep(self.path, "original", self._original)
                self._original = None
                told.append(
                    tr("Some comments have lost their place. The original is kept as {copy}.", copy=copy.name)
                )
            if self._backed_up is None or time.monotonic() - self._backed_up > BACKUP_SECONDS:
                self._back_up(told)
            self._append(told)
        self._content, self._has_written = content, True

    def _back_up(self, told: list[Text]) -> Path | None:
        self._backed_up = time.monotonic()
        try:
            return back_up(self.path, self._content)
        except OSError as error:
            told.append(tr("No backup could be made: {cause}.", cause=cause(error)))
            return None

    def _append(self, told: list[Text]) -> None:
        """A journal that can't be written doesn't keep the campaign from being saved."""
        try:
            moved = self.journal.flush()
        except OSError as error:
            self._history_lags = True
            told.append(
                tr("The log is NOT saved in {file}: {cause}.", file=self.journal.path, cause=cause(error))
            )
            return
        self._history_lags = False
        if moved:
            told.append(
                tr("A new log begins. The file that was in its place is now {copy}.", copy=moved.name)
            )

    def close(self) -> list[Text]:
        """Try once more to save, and keep the last state among the backups."""
        if self._is_behind:
            return [self._loss()]
        told = self._save() if self.unsaved or self._history_lags else []
        if self.unsaved:
            return [self._rescue()]
        copy = self._back_up(told) if self._has_written else None
        with suppress(OSError):
            if self._has_written and self._found() != self._content:
                # Backups rotate, so one of those would not last.
                with suppress(OSError):
                    copy = disk.keep(self.path, "table", self._content)
                kept = tr(
                    "{file} was changed outside Paravent. The table's version is kept as {copy}.",
                    file=self.path,
                    copy=copy,
                )
                told.append(kept if copy else self._loss())
        return told

    def _loss(self) -> Text:
        return tr("{file} could not be saved, and lacks the last commands.", file=self.path)

    def _rescue(self) -> Text:
        try:
            copy = disk.free_name(state_folder() / "unsaved" / self.path.name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            disk.create(copy, self._comments.restore(self._blocks)[0].encode())
        except OSError:
            return self._loss()
        return tr(
            "{file} could not be saved. The table as you left it is in {copy}.", file=self.path, copy=copy
        )
