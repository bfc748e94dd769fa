"""The checks that notes call for, read by the game's own stats and options of `test`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from paravent.core.notes.flat import FlatText
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import LANGUAGES
from paravent.core.text.spelling import fold

_LEAD = r"\b(?:(?:test|check|epreuve|jet|roll)s? (?:(?:of|on|against|de|du|en) |d' ?)(?:their |your )?|test )"
_TRAIL = r"(?: (?:ability |skill )?(?:test|check|roll)s?\b)"
_MODIFIER = r"(?: (?:a |at |with a |avec )?\(?(?P<sign>[+-]) ?(?P<mod>\d{1,2})(?![\w/]| d\d)\)?)"
_OR = re.compile(r",? (?:or|ou) (?:an? |d' ?|de |une? )?")
# How far before a stat's name the words of its check may start.
_REACH = 50


class _Check(NamedTuple):
    start: int
    end: int
    stat: str
    # The words of the command after the stat, such as `dc=13`.
    options: tuple[str, ...]
    is_called_for: bool


def any_of(words: dict[str, str]) -> str:
    """A pattern for the keys, the longest first. With none, it matches nothing."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


class CheckReader:
    def __init__(self, rules: Ruleset) -> None:
        self._stats = {
            fold(spelling).replace("_", " "): field.key
            for field in rules.stats
            if field.kind == "number"
            for name in (field.short, *field.aliases, field.label, field.key)
            for spelling in rules.spellings(name)
            if spelling
        }
        grammar = rules.verbs["test"].grammar
        self._numbers = _spelt(
            rules, [k for k, hole in grammar.options.items() if hole == "N" and k != "mod"]
        )
        self._flags = _spelt(rules, [part.keyword for part in grammar.parts if not part.hole])
        number = rf"\b(?P<key>{any_of(self._numbers)}) ?(?::|de|of)? ?(?P<number>\d{{1,3}})\b"
        self._stat = re.compile(rf"\b(?:{any_of(self._stats)})\b")
        self._before = re.compile(rf"(?P<lead>{_LEAD})?(?:{number},? )?$")
        self._after = re.compile(
            rf"(?: ?\((?P<detail>[^()\d\n]{{1,60}})\))?(?P<trail>{_TRAIL})?{_MODIFIER}?"
            rf"(?:,? (?P<bracket>\()?(?:(?:at|of|de|with|against|avec|contre) (?:a |un )?)?"
            rf"{number}(?(bracket)\)?))?"
            rf"(?:,? (?:with|at|avec) (?:un |le |l')?(?P<flag>{any_of(self._flags)})\b)?"
        )

    def read(self, flat: FlatText, is_testable: Callable[[str], bool]) -> Iterator[tuple[int, int, str]]:
        """Each check's place in `flat.text`, and its command. Checks joined by "or" share their options."""
        checks = list(self._candidates(flat))
        pairs = [(at, at + 1) for at in range(len(checks) - 1)]
        pairs = [(a, b) for a, b in pairs if _OR.fullmatch(flat.text, checks[a].end, checks[b].start)]
        for giver, taker in (*pairs, *((b, a) for a, b in reversed(pairs))):
            if checks[giver].is_called_for:
                options = checks[taker].options or checks[giver].options
                checks[taker] = checks[taker]._replace(options=options, is_called_for=True)
        for check in checks:
            if check.is_called_for and is_testable(check.stat):
                yield check.start, check.end, " ".join(["test WHO", check.stat, *check.options])

    def _candidates(self, flat: FlatText) -> Iterator[_Check]:
        text, at = flat.text, 0
        while stat := self._stat.search(text, at):
            before = self._before.search(text, max(at, stat.start() - _REACH), stat.start())
            after, key, at = self._after.match(text, stat.end()), self._stats[stat[0]], stat.end()
            # A short name such as FOR or IN is also a common word.
            is_word = len(stat[0]) < 4 and stat[0] != key and not flat.written(*stat.span()).isupper()
            if is_word or before is None or after is None:
                continue
            if detail := self._stat.match(after["detail"] or ""):
                key = self._stats[detail[0]]
            options = [f"{self._numbers[m['key']]}={m['number']}" for m in (before, after) if m["key"]][:1]
            is_called_for = bool(options or before["lead"] or after["trail"])
            options += [f"mod={after['sign'].strip('+')}{after['mod']}"] if after["mod"] else []
            options += [self._flags[after["flag"]]] if after["flag"] else []
            yield _Check(before.start(), at := after.end(), key, tuple(options), is_called_for)


def _spelt(rules: Ruleset, words: list[str]) -> dict[str, str]:
    """By each of its spellings, a word of the usage line."""
    catalogs = [plugin.catalog(language) for plugin in rules.plugins for language in LANGUAGES]
    return {fold(one): word for word in words for one in (word, *(c.get(f"/{word}", word) for c in catalogs))}
