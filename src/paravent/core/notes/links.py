"""The `[[links]]` of a text, and what each leads to."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from paravent.core.model.state import Campaign
from paravent.core.model.tables import table_names
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.links import LINK, Link, read_link
from paravent.core.text.spelling import fold

TargetKind = Literal["page", "scene", "creature", "entry", "table"]

# A fenced block, which an open fence carries to the end of the text, or a span of code.
CODE = re.compile(
    r"^[ >]{0,12}(?P<fence>`{3,20}(?=[^`\n]*$)|~{3,20})(?s:.*?)(?:^[ >]{0,12}(?P=fence)[`~]* *$|\Z)"
    r"|`[^`\n]{1,400}`",
    re.MULTILINE,
)
_CODE_OR_LINK = re.compile(f"{CODE.pattern}|{LINK.pattern}", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
_ROOM_NUMBER = re.compile(r"^[a-z]{0,2}\d+[a-z]? ")
_PUNCTUATION = re.compile(r"[\W_]+")


class Target(NamedTuple):
    kind: TargetKind
    name: str
    # The id of a creature.
    id: int = 0


def find_links(text: str) -> list[Link]:
    """The links of a text, in order. Brackets in code are no link."""
    matches = _CODE_OR_LINK.finditer(text) if "[[" in text else ()
    return [read_link(match) for match in matches if match["inside"] and match["inside"].strip()]


def loose(name: str) -> str:
    """The form in which a link and a name are compared when they differ in their punctuation."""
    return _PUNCTUATION.sub(" ", fold(name)).strip()


@lru_cache(maxsize=256)
def _headings(text: str) -> frozenset[str]:
    return frozenset(map(loose, _HEADING.findall(text)))


class Targets:
    """What links can lead to. Among namesakes the order is: page, scene, creature, table, entry."""

    def __init__(self, campaign: Campaign, rules: Ruleset | None = None) -> None:
        """Without `rules`, the only bestiary is the campaign's own."""
        self._campaign, self._rules = campaign, rules
        self._texts = {Target("page", page.name): page.text for page in campaign.pages}
        self._texts |= {Target("scene", name): scene.notes for name, scene in campaign.scenes.items()}

    def of(self, link: Link, source: Target | None = None) -> Target | None:
        """Where a link written in `source` leads. A heading may have become a page or a scene."""
        whole = (self.named(link.name) or self.named(link.last_name)) if link.name else source
        if not link.heading or (whole and loose(link.heading) in _headings(self._texts.get(whole, ""))):
            return whole
        return self.named(link.address) or self.named(link.heading) or (whole if link.name else None)

    def named(self, name: str) -> Target | None:
        """`Millrace` also names the scene "1. Millrace"."""
        return self._exact.get(fold(name)) or self._loose.get(loose(name)) or self._entries.get(loose(name))

    def links(self) -> Iterator[tuple[Target, Link, Target | None]]:
        """Each link of a page or a scene: where it is written, the link, and where it leads."""
        aloud = ((Target("scene", name), scene.text) for name, scene in self._campaign.scenes.items())
        for source, text in (*self._texts.items(), *aloud):
            for link in find_links(text):
                yield source, link, self.of(link, source)

    def linking_to(self, target: Target) -> list[Target]:
        """The other pages and the scenes that link to a target."""
        return list({source: None for source, _, to in self.links() if to == target and source != target})

    @cached_property
    def own(self) -> list[Target]:
        """The campaign's own targets. A bestiary entry stands for the monsters that bear its name."""
        campaign = self._campaign
        entries = {loose(entry.name) for entry in campaign.bestiary} | self._entries.keys()
        sheets = (
            s for s in campaign.creatures.values() if not (s.has_local_name and loose(s.name) in entries)
        )
        return [
            *(Target("page", page.name) for page in campaign.pages),
            *(Target("scene", name) for name in campaign.scene_names()),
            *(Target("creature", sheet.name, sheet.id) for sheet in sheets),
            *(Target("table", name) for name in table_names(campaign)),
            *(Target("entry", entry.name) for entry in campaign.bestiary),
        ]

    @cached_property
    def _exact(self) -> dict[str, Target]:
        return {fold(target.name): target for target in reversed(self.own)}

    @cached_property
    def _loose(self) -> dict[str, Target]:
        known = _by_loose_name(self.own)
        rooms = {_ROOM_NUMBER.sub("", key): target for key, target in known.items() if target.kind == "scene"}
        return rooms | known

    @cached_property
    def _entries(self) -> dict[str, Target]:
        names = self._rules.bestiary(self._campaign).names_in_any_language() if self._rules else ()
        return _by_loose_name(Target("entry", name) for name in names)


def _by_loose_name(targets: Iterable[Target]) -> dict[str, Target]:
    """Of the targets that share a name, the first is kept."""
    return {key: target for target in reversed(list(targets)) if (key := loose(target.name))}
