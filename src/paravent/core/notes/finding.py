"""Finding the cues of a text. Import this late: its patterns are slow to compile."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from paravent.core.api.testable import is_testable
from paravent.core.notes.amounts import DamageReader, read_dice
from paravent.core.notes.checks import CheckReader
from paravent.core.notes.cues import Cue, link_cues
from paravent.core.notes.flat import FlatText
from paravent.core.notes.links import Target, Targets
from paravent.core.notes.monsters import MonsterNames
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime import hooks
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.links import with_labels
from paravent.core.text.spelling import clean, fold, quote

_BOLD = re.compile(r"\*\*|__|<b>|<strong>|\[\[")
_ROLLED_COUNT = re.compile(r"\b\d*d\d+(?: ?[+-] ?\d+)? [*_]+$")


def _monster_cues(tx: Transaction, text: str) -> Iterator[Cue]:
    """A link in bold stays a link, unless the text says how many monsters there are."""
    if not _BOLD.search(text):
        return
    bestiary = tx.rules.bestiary(tx.campaign)
    for start, end, _, monster, count in MonsterNames(tx.rules, tx.campaign).in_bold(text):
        words = text[start:end].strip("*_")
        if monster and (count or "[[" not in words):
            line = f"add {quote(monster.name)}" + (f" x{count}" if count not in (None, 1) else "")
            line += "" if fold(monster.name) in bestiary else f" from={quote(monster.entry)}"
            at, label = text.index(words, start), with_labels(words) if "[[" in words else ""
            rolled = None if label else _ROLLED_COUNT.search(text, max(0, at - 20), at)
            yield Cue(
                rolled.start() if rolled else at, at + len(words), line, Target("entry", monster.name), label
            )


def find_cues(tx: Transaction, text: str, source: Target | None = None) -> list[Cue]:
    """In the order of the text. Of two readings that overlap, a plugin's beats Paravent's, and dice lose."""
    flat, taken, cues = FlatText(text), bytearray(len(text)), []
    commands = [Cue(*flat.span(start, end), line) for start, end, line in _commands(tx, flat) if start < end]
    for cue in (
        *_monster_cues(tx, text),
        *link_cues(text, Targets(tx.campaign, tx.rules), source),
        *commands,
    ):
        if taken.find(1, cue.start, cue.end) < 0:
            taken[cue.start : cue.end] = b"\1" * (cue.end - cue.start)
            cues.append(cue)
    return sorted(cues, key=lambda cue: cue.start)


@lru_cache(maxsize=4)
def _readers(rules: Ruleset) -> tuple[CheckReader | None, DamageReader | None]:
    has_tests = "test" in rules.verbs and bool(rules.chains["roll_test"])
    return CheckReader(rules) if has_tests else None, DamageReader(rules) if "damage" in rules.verbs else None


def _commands(tx: Transaction, flat: FlatText) -> Iterator[tuple[int, int, str]]:
    for plugin in reversed(tx.rules.plugins):
        for reader in plugin.manifest._cues:
            for match in reader.pattern.finditer(flat.text):
                line = hooks.guarded(tx, partial(hooks.call, tx, plugin, "cue", reader.command, match), None)
                if line:
                    yield *match.span(), clean(str(line))
    checks, damage = _readers(tx.rules)
    if checks:
        yield from checks.read(
            flat, lambda key: tx.remembered(("testable", key), partial(is_testable, tx, key))
        )
    if damage:
        yield from damage.read(flat)
    yield from read_dice(flat)
