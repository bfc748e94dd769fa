"""Cues: the parts of a text that the GM can play with one key. Each is a command, or a link to open."""

from __future__ import annotations

import re
from typing import NamedTuple

from paravent.core.notes.links import Target, Targets, find_links
from paravent.core.text.links import Link

_WHO = re.compile(r'^([^"]*?) WHO(?!\S)')


class Cue(NamedTuple):
    start: int
    end: int
    # The command that it sends. The GM chooses who stands in the place of WHO.
    command: str = ""
    # Where its link leads, or the bestiary entry that its command adds.
    target: Target | None = None
    # What is shown in place of the brackets of a link.
    label: str = ""

    @property
    def asks_who(self) -> bool:
        return bool(_WHO.match(self.command))

    @property
    def is_playable(self) -> bool:
        """False of a link to nothing."""
        return bool(self.command or self.target)

    def line_for(self, who: str) -> str:
        return _WHO.sub(lambda match: f"{match[1]} {who}", self.command)


def link_cues(text: str, targets: Targets, source: Target | None = None) -> list[Cue]:
    def cue(link: Link) -> Cue:
        return Cue(
            link.start, link.end, target=targets.of(link, source), label=link.label or link.address or "…"
        )

    return list(map(cue, find_links(text)))
