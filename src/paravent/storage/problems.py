"""The errors of a campaign that doesn't open."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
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
    """A file that doesn't open. `text` is the first of its `problems`, with advice."""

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
