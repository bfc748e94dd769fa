"""Collecting a file's errors and warnings, each with its line."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import Path

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.decoding import decode, read_bytes
from paravent.files.errors import cause
from paravent.files.toml_outline import KeyLines, KeyPath
from paravent.storage import limits
from paravent.storage.problems import BadCampaign


class ProblemReport:
    """Collects the errors and warnings of one file."""

    def __init__(self, file: Path) -> None:
        self.file = file
        # The file's text, in which the line of a key is looked up.
        self.source = ""
        self.errors: list[Text] = []
        self.warnings: list[Text] = []
        # What has had a warning that is given only once.
        self.warned: set[object] = set()

    @cached_property
    def _lines(self) -> KeyLines:
        return KeyLines(self.source)

    @cached_property
    def _has_plus(self) -> bool:
        return re.search(r"=\s*\+\d", self.source) is not None

    def has_plus(self, place: KeyPath, number: int) -> bool:
        """Whether the file writes a key's number with a +, which TOML drops."""
        pattern = rf"{re.escape(str(place[-1]))}[\"']?\s*=\s*\+{number}\b"
        return self._has_plus and re.search(pattern, self._lines.statement(place)) is not None

    def _placed(self, problem: Text, place: KeyPath | int, about: str) -> Text:
        if about:
            problem = tr("{name}: {problem}", name=about, problem=problem)
        if isinstance(place, tuple):
            # The path of a spreadsheet's cell starts with its line.
            place = place[0] if place and isinstance(place[0], int) else self._lines.find(place)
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


def read_source(report: ProblemReport, content: bytes | None = None) -> tuple[bytes, str]:
    """The bytes and the text of the report's file. Give `content` if the bytes are already known."""
    try:
        content = read_bytes(report.file) if content is None else content
        return content, decode(content)
    except OSError as error:
        raise report.failure(tr("It can't be read: {cause}.", cause=cause(error))) from error
    except Refusal as error:
        raise report.failure(error.text) from error
