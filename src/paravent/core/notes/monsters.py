"""The monsters that a text names in bold, and how many of each it says there are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.model.state import Campaign, Template
from paravent.core.notes.counts import COUNT, count_of, folded, stems
from paravent.core.notes.links import CODE
from paravent.core.rules.manifest import System
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.links import LINK, read_link
from paravent.core.text.spelling import fold

_BOLD = re.compile(
    rf"{CODE.pattern}|(?<![\\*])\*\*\*?(?=[^\s*])(?P<stars>[^*]{{1,200}})\*\*\*?"
    r"|(?<![\\\w])__(?=[^\s_])(?P<bars>[^_]{1,200})__|<(?:b|strong)>(?P<tags>[^<>]{1,200})</(?:b|strong)>"
    r"|(?<!!)(?P<link>\[\[[^\[\]\n*]{1,200}\]\])",
    re.MULTILINE,
)
# These words are no adjectives, so a number before them counts something else.
_LINKING = (
    "of|the|de|du|des|le|la|les|and|or|et|ou|to|by|for|with|from|in|on|at|is|are|as|par|pour|avec|dans|en"
    "|sur|that|who|qui|que|no|its|his|her|their|son|sa|ses|leurs?|aux?|rounds?|feet|ft|hours?|heures?"
    "|minutes?|days?|jours?|later"
)
_BEFORE = re.compile(rf"(?P<count>{COUNT})(?: (?!(?:{_LINKING})\b|{COUNT})[a-z-]+,?){{0,2}}$")
_INSIDE = re.compile(rf"(?P<count>{COUNT}) ?(?P<name>.+)")
_AFTER = re.compile(
    r" ?(?:\((?:[x×] ?)?(?P<a>\d{1,3}|\d?d\d{1,2}(?:\+\d)?)(?: ?[x×])?\)|[x×] ?(?P<b>\d{1,3})\b)"
)
# A number after one of these is no count.
_LABEL = re.compile(r"\b(?:dc|dd|cr|fp|room|area|salle|zone|level|niveau|page|p\.|round) $")
_ADDRESS = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_FRENCH = re.compile(r"\b(?:une?|deux|trois|quatre|cinq|sept|huit|neuf|dix|les?|la|des?|du|et|dans)\b")
_REACH = 80


class BoldName(NamedTuple):
    """Words in bold, which lie between `start` and `end` in their text."""

    start: int
    end: int
    # Without their number.
    words: str
    # The monster that they name, in the singular, or None.
    monster: Template | None
    # A number or dice, or None if the text gives neither.
    number: int | str | None


@lru_cache(maxsize=4)
def _other_names(system: System) -> dict[str, tuple[str, str]]:
    return {stems(name): (name, entry) for name, entry in system.other_names().items()}


def _without_count(words: str) -> tuple[str | None, str]:
    """The count that stands in bold with a name, as in "3 wolves" or "Wolf (3)", and that name."""
    if (first := _INSIDE.fullmatch(folded(words))) and first["name"][0].isalpha():
        name = words.split()[-len(first["name"].split()) :]
        return first["count"], re.sub(r"^d['’]|^\d+[x×]", "", " ".join(name))
    if (after := _AFTER.search(words)) and after.end() == len(words):
        return after["a"] or after["b"], words[: after.start()]
    return None, words


class MonsterNames:
    """Finds a monster by its name in any language, in the plural, or as an older edition had it."""

    def __init__(self, rules: Ruleset, campaign: Campaign) -> None:
        self._bestiary = rules.bestiary(campaign)
        # The names that share their stems: the campaign's own, or else the English one, then the French.
        self._by_stems: dict[str, list[str]] = {}
        for name in self._bestiary.names_in_any_language():
            self._by_stems.setdefault(stems(name), []).append(name)
        self._by_stems |= {stems(entry.name): [entry.name] for entry in campaign.bestiary}
        system = rules.system.manifest
        self._others = _other_names(system) if isinstance(system, System) else {}

    def find(self, words: str, *, is_french: bool = False) -> Template | None:
        """Under one of the system's other names, the monster bears that name, and `entry` is its own."""
        key = stems(words)
        plural_of = self._by_stems.get(key, [""])[-is_french]
        if found := self._bestiary.get(fold(words)) or self._bestiary.get(fold(plural_of)):
            return found
        name, entry = self._others.get(key, ("", ""))
        found = self._bestiary.get(fold(entry))
        return found and replace(found, name=name, entry=found.name)

    def in_bold(self, text: str) -> Iterator[BoldName]:
        """Each run of bold outside code, monster or not, and each link to a monster that has a count."""
        last = 0
        for match in _BOLD.finditer(text):
            if inside := match["stars"] or match["bars"] or match["tags"] or match["link"]:
                before = text[max(last, match.start() - _REACH) : match.start()].rpartition("\n\n")[2]
                found = self._read(match, " ".join(inside.split()), folded(re.sub(r"[*_`>\[]", " ", before)))
                # "A [[Vampire]]" is as often a mention as a count.
                if match["link"] and (not found.monster or found.number in (None, 1)):
                    continue
                yield found
            last = match.end()

    def _read(self, match: re.Match[str], inside: str, before: str) -> BoldName:
        link = LINK.search(inside)
        words = _ADDRESS.sub(r"\1", LINK.sub(lambda one: read_link(one).label, inside)).strip(" _.,:;!")
        count: str | None = None
        find = partial(self.find, is_french=bool(_FRENCH.search(f"{before} {folded(words)}")))
        if not (monster := find(words)):
            count, words = _without_count(words)
        if count is None and (after := _AFTER.match(match.string, match.end())):
            count = after["a"] or after["b"]
        if count is None and (found := _BEFORE.search(before)) and not _LABEL.search(before[: found.start()]):
            count = found["count"]
        linked = read_link(link).last_name if link else ""
        monster = monster or find(linked) or find(words)
        return BoldName(
            match.start(), match.end(), words, monster, None if count is None else count_of(count)
        )
