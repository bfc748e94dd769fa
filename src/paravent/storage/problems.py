"""What is wrong with a file, each problem with its place."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.decoding import decode, read_bytes
from paravent.files.errors import cause
from paravent.storage import limits
from paravent.storage.outline import KeyPath, statements

if TYPE_CHECKING:
    from paravent.storage.backups import Backup


def shell_word(word: Path | str) -> str:
    """A path or an id as it must be typed in a shell."""
    text = str(word)
    if re.fullmatch(r"[\w./:+-]+", text):
        return text
    return f'"{text}"' if sys.platform == "win32" else shlex.quote(text)


def line_of(problem: Text) -> int:
    """To sort problems by. Those of the file as a whole come last."""
    line = problem.args.get("line")
    return line if isinstance(line, int) else sys.maxsize


class BadCampaign(Refusal):
    """A file that doesn't open. `text` is the first of its `problems`, with the way out."""

    def __init__(
        self,
        problems: Sequence[Text],
        *,
        warnings: Sequence[Text] = (),
        missing_rules: tuple[str, ...] = (),
        backup: Backup | None = None,
        advice: Text | None = None,
    ) -> None:
        self.problems = sorted(problems, key=line_of)
        self.warnings = sorted(warnings, key=line_of)
        # The house rules without which it would open.
        self.missing_rules = missing_rules
        # The newest backup that opens.
        self.backup = backup
        # How to play without those rules, or to restore that backup, on the command line.
        self.advice = advice
        text = self.problems[0]
        if len(problems) > 1:
            more = tr("There {n:is|are} {n} more {n:problem|problems}.", n=len(problems) - 1)
            text = tr("{problem} {advice}", problem=text, advice=more)
        super().__init__(tr("{problem} {advice}", problem=text, advice=advice) if advice else text)


class InUse(BadCampaign):
    """Another program has the campaign open."""


class Report:
    """Collects the errors and warnings of one file."""

    def __init__(self, file: Path) -> None:
        self.file = file
        # The file's text, in which the line of a key is looked up.
        self.source = ""
        self.errors: list[Text] = []
        self.warnings: list[Text] = []

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        lines: dict[KeyPath, int] = {}
        for statement in statements(self.source):
            for length in range(1, len(statement.path) + 1):
                lines.setdefault(statement.path[:length], statement.line)
        return lines

    def _placed(self, problem: Text, place: KeyPath | int, about: str) -> Text:
        if about:
            problem = tr("{name}: {problem}", name=about, problem=problem)
        while isinstance(place, tuple):
            # The path of a spreadsheet's cell starts with its line.
            if place and isinstance(place[0], int):
                place = place[0]
                break
            place = self._lines.get(place, place[:-1]) if place else 0
        if place:
            return tr("{file}, line {line}: {problem}", file=self.file, line=place, problem=problem)
        return tr("{name}: {problem}", name=self.file, problem=problem)

    def error(self, problem: Text, place: KeyPath | int = (), about: str = "") -> None:
        """`place` is a line's number or a key's path. Too many errors end the reading."""
        if (placed := self._placed(problem, place, about)) not in self.errors:
            self.errors.append(placed)
        if len(self.errors) >= limits.PROBLEMS:
            raise self.failure(tr("There are too many problems to list. Fix these first."))

    @property
    def takes_warnings(self) -> bool:
        return len(self.warnings) <= limits.PROBLEMS

    def warn(self, problem: Text, place: KeyPath | int = (), about: str = "") -> None:
        if len(self.warnings) < limits.PROBLEMS:
            self.warnings.append(self._placed(problem, place, about))
        elif self.takes_warnings:
            self.warnings.append(self._placed(tr("There are too many warnings to list."), (), ""))

    def failure(self, problem: Text | None = None, place: KeyPath | int = ()) -> BadCampaign:
        last = [self._placed(problem, place, "")] if problem else []
        return BadCampaign(self.errors + last, warnings=self.warnings)


def read_source(report: Report, content: bytes | None = None) -> tuple[bytes, str]:
    """The bytes and the text of the report's file. Give `content` if the bytes are already known."""
    try:
        content = read_bytes(report.file) if content is None else content
        return content, decode(content)
    except OSError as error:
        raise report.failure(tr("It can't be read: {cause}.", cause=cause(error))) from error
    except Refusal as error:
        raise report.failure(error.text) from error
