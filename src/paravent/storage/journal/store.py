"""A table's history and campaign on disk: append to the journal, then rename the new file into place."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from paravent.core.history.edits import Edit
from paravent.core.history.entries import Entry, with_skips
from paravent.core.history.events import Line, Sentence
from paravent.core.model.state import Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import Text, tr
from paravent.files import decoding, disk
from paravent.files.errors import cause
from paravent.files.toml_outline import without_comments
from paravent.storage.backups import back_up
from paravent.storage.campaign.reader import LoadedCampaign
from paravent.storage.journal.interrupts import uninterrupted
from paravent.storage.journal.migration import migrate_journal
from paravent.storage.journal.records import Journal, Record
from paravent.storage.journal.rescue import write_rescue_copy
from paravent.storage.journal.versions import Versions, state_hash
from paravent.storage.lock import Lock
from paravent.storage.problems import InUse

BACKUP_SECONDS = 600


def _with_rules(entry: Entry, change: Callable[[Sequence[str]], list[str]]) -> Entry:
    """Convert an entry's lists of house rules: the journal's include the skipped rules, the table's don't."""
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

    def __init__(self, path: Path, loaded: LoadedCampaign, lock: Lock) -> None:
        self.unsaved = False
        # Why the last save failed, and whether the program takes more commands after that.
        self.failure: Text | None = None
        self.continues_unsaved = True
        self.path = path
        self.skipped_rules = loaded.skipped_rules
        self.lock = lock
        self._versions = Versions(loaded)
        # The campaign as the table has it, and as `prepare` last accepted it.
        self._version = self._prepared = self._versions.opened
        # The file as it was opened. A copy of it is kept the first time that a save would drop a comment.
        self._original: bytes | None = loaded.content
        # What we last read from the file or wrote to it.
        self._content = loaded.content
        # The file's size, time and inode when it was last known to hold that content.
        self._stamp: tuple[int, int, int] | None = None
        self._saved_state = self._version.state
        self._backed_up: float | None = None
        self._has_written = False
        # The entries since the last save that went well.
        self._unsaved_entries: list[Entry] = []
        self._journal_error: OSError | None = None
        # The cache of `_hero_names`, with the creatures that it is of.
        self._heroes: tuple[object, dict[int, str]] = None, {}
        self.journal = Journal(path, self._saved_state, lambda: state_hash(without_comments(loaded.text)))
        # What the GM must be told on opening.
        self.warnings: list[Text] = []
        if step := self.journal.missing_step:
            self._offer_again(step)
        elif self.journal.campaign_was_edited:
            self._add_barrier(tr("The file was changed outside Paravent, so undo stops here."))
        if self.journal.old_version:
            migrate_journal(self.journal, loaded.unconverted or loaded.campaign, loaded.rules)

    def _add_barrier(self, notice: Text | None, **refs: int | None) -> int:
        scene = self._version.campaign.scene
        lines = (Line((Sentence(notice, secret=True),), scene, "note"),) if notice else ()
        entry = replace(Entry("barrier", int(time.time()), lines=lines), **refs)
        ref = self.journal.add(with_skips(entry, self), self._saved_state, self._saved_state)
        self.journal.mark_saved()
        return ref

    def _offer_again(self, step: Record) -> None:
        """The file of one command ago was put back. The log keeps that command, and `redo` plays it again."""
        notice = tr(
            "The file is as it was before the last command: {command}. To play that again, type: redo",
            command=step.entry.command,
        )
        self.warnings.append(notice)
        self._add_barrier(notice, undo=step.entry.undo, redo=self._add_barrier(None, target=step.at))

    def get(self, ref: int) -> Entry:
        entry = self.journal.get(ref)
        return _with_rules(entry, self.skipped_rules.take_out) if self.skipped_rules.places else entry

    def backwards(self, before: int | None = None) -> Iterator[tuple[int, Entry]]:
        return ((record.at, record.entry) for record in self.journal.backwards(before))

    def prepare(self, campaign: Campaign, rules: Ruleset) -> None:
        self._prepared = self._versions.after(self._version, campaign, rules)

    def commit(self, entry: Entry) -> list[Text]:
        with uninterrupted():
            was_unsaved, self.unsaved, self._version = self.unsaved, True, self._prepared
            entry = _with_rules(entry, self.skipped_rules.put_back) if self.skipped_rules.places else entry
            try:
                entry = replace(entry, heroes=self._hero_names())
                self.journal.add(entry, self._saved_state, self._version.state)
            except Exception as error:
                return [self._own_fault(error)]
            self._unsaved_entries.append(entry)
            messages = self._save()
            if was_unsaved and not self.unsaved:
                messages.append(tr("{file} is saved again.", file=self.path))
            return messages

    def _hero_names(self) -> dict[int, str]:
        creatures = self._version.campaign.creatures
        if self._heroes[0] is not creatures:
            self._heroes = (
                creatures,
                {key: sheet.name for key, sheet in creatures.items() if sheet.kind == "hero"},
            )
        return self._heroes[1]

    def _own_fault(self, error: Exception) -> Text:
        logging.getLogger("paravent").error("The campaign could not be saved", exc_info=error)
        return self._file_failure(repr(error))

    def _file_failure(self, reason: Text | str) -> Text:
        return self._failure(tr("{file} is NOT saved: {cause}.", file=self.path, cause=reason))

    def _failure(self, failure: Text) -> Text:
        self.failure = failure
        if not self.continues_unsaved:
            return failure
        advice = tr("Play goes on in memory, and each command tries again.")
        return tr("{problem} {advice}", problem=failure, advice=advice)

    def _save(self) -> list[Text]:
        messages: list[Text] = []
        try:
            self.lock.take()
            is_changed, stamp = self._version.state != self._saved_state, self._read_stamp()
            # A command that only adds to the log doesn't read a file that nobody has touched.
            is_untouched = stamp is not None and stamp == self._stamp
            found = self._content if is_untouched and not is_changed else self._read_file()
            if is_changed or found != self._content:
                self._rewrite(found, messages)
                stamp = self._read_stamp()
            else:
                self._append(messages)
            self._stamp = stamp
        except OSError as error:
            return [*messages, self._file_failure(cause(error))]
        except InUse:
            return [*messages, self._file_failure(tr("it is open in another Paravent"))]
        except Exception as error:
            return [*messages, self._own_fault(error)]
        self._saved_state = self._version.state
        self.journal.mark_saved()
        if error_of_log := self._journal_error:
            problem = tr(
                "The log and undo are NOT saved in {file}: {cause}. The campaign itself is.",
                file=self.journal.path,
                cause=cause(error_of_log),
            )
            return [*messages, self._failure(problem)]
        self.unsaved, self.failure, self._unsaved_entries = False, None, []
        return messages

    def _read_stamp(self) -> tuple[int, int, int] | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return None
        return found.st_size, found.st_mtime_ns, found.st_ino

    def _read_file(self) -> bytes | None:
        try:
            return decoding.read_bytes(self.path)
        except FileNotFoundError:
            return None

    def _rewrite(self, found: bytes | None, messages: list[Text]) -> None:
        content = self._version.content
        with disk.replacing(self.path, content, locked=True):
            if found is None:
                messages.append(tr("{file} had disappeared, and is written again.", file=self.path))
            elif found != self._content:
                copy = disk.keep_file(self.path, "outside")
                self._content, self._saved_state = found, ""
                messages.append(
                    tr(
                        "{file} was changed outside Paravent. That version is kept as {copy}.",
                        file=self.path,
                        copy=copy.name,
                    )
                )
            if not self._version.has_all_comments and self._original is not None:
                copy = disk.keep(self.path, "original", self._original)
                self._original = None
                messages.append(
                    tr("Some comments have lost their place. The original is kept as {copy}.", copy=copy.name)
                )
            if self._backed_up is None or time.monotonic() - self._backed_up > BACKUP_SECONDS:
                self._back_up(messages)
            self._append(messages)
        self._content, self._has_written = content, True

    def _back_up(self, messages: list[Text]) -> Path | None:
        self._backed_up = time.monotonic()
        try:
            return back_up(self.path, self._content)
        except OSError as error:
            messages.append(tr("No backup could be made: {cause}.", cause=cause(error)))
            return None

    def _append(self, messages: list[Text]) -> None:
        """A journal that can't be written doesn't keep the campaign from being saved."""
        try:
            moved, self._journal_error = self.journal.flush(), None
        except OSError as error:
            moved, self._journal_error = None, error
        if moved:
            messages.append(
                tr("A new log begins. The file that was in its place is now {copy}.", copy=moved.name)
            )

    def close(self) -> list[Text]:
        """Try once more to save, and keep the last state among the backups."""
        with uninterrupted():
            messages = self._save() if self.unsaved else []
            return [self._save_elsewhere()] if self.unsaved else self._keep_last_state(messages)

    def _keep_last_state(self, messages: list[Text]) -> list[Text]:
        copy = self._back_up(messages) if self._has_written else None
        with suppress(OSError):
            if self._has_written and self._read_file() != self._content:
                # Keep a copy beside the file, since old backups get deleted.
                with suppress(OSError):
                    copy = disk.keep(self.path, "table", self._content)
                kept = tr(
                    "{file} was changed outside Paravent. The table's version is kept as {copy}.",
                    file=self.path,
                    copy=copy,
                )
                messages.append(kept if copy else self._loss_message())
        return messages

    def _loss_message(self) -> Text:
        return tr("{file} could not be saved, and lacks the last commands.", file=self.path)

    def _save_elsewhere(self) -> Text:
        lacks_only_log = self._version.state == self._saved_state
        try:
            copy = write_rescue_copy(self.path.name, self._version, self._unsaved_entries)
        except OSError:
            if lacks_only_log:
                return tr("{file} could not be saved, and lacks the last commands.", file=self.journal.path)
            return self._loss_message()
        if lacks_only_log:
            return tr("The end of the log could not be saved. It is in the log of {copy}.", copy=copy)
        with suppress(OSError):
            self.journal.drop_unsaved()
        return tr(
            "{file} could not be saved. The table as you left it is in {copy}.", file=self.path, copy=copy
        )
