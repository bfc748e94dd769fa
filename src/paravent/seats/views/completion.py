"""What may come next in a command line. It follows each command's grammar, so plugins get it for free."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from paravent.core.language.directory import Directory
from paravent.core.language.french import french_name, french_words, usable_french_name, verb_called
from paravent.core.language.implied import sole_hero
from paravent.core.model.fields import Field
from paravent.core.model.state import ENEMIES, PARTY
from paravent.core.rules.grammar import CREATURES, Part
from paravent.core.rules.ruleset import Verb, may_try
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.matching import unquote
from paravent.core.text.spelling import always_quote, fold, fold_key, quote

_WORD = re.compile(r'(?:"[^"]*"?|[^\s"])+')
_BARE = re.compile(r"[\w' #+.-]+")
_MOST_WORDS = 16


class Completion(NamedTuple):
    label: str
    # The whole line, once it is taken.
    line: str


def verbs_of(tx: Transaction) -> list[Verb]:
    return [verb for verb in tx.rules.verbs.values() if may_try(tx.seat, verb)]


def field_choices(field: Field | None) -> list[str]:
    if field is None:
        return []
    return ["yes", "no"] if field.kind == "flag" else list(field.choices)


class Suggestions:
    """The words that fit each placeholder of a command, among those that the seat may know."""

    def __init__(self, tx: Transaction, verb: Verb) -> None:
        self._tx = tx
        self._verb = verb
        self.directory = Directory(tx)

    def values(self, hole: str, owner: Creature | None = None) -> list[str]:
        """`owner` is the creature that the line has named so far."""
        tx, command = self._tx, self._verb.command
        if self._verb.plugin and hole in command.complete:
            with suppress(Refusal, PluginFault):
                listing = command.complete[hole]
                return hooks.call(tx, self._verb.plugin, command.name, lambda g: [str(w) for w in listing(g)])
            return []
        if hole in command.complete:
            return list(command.complete[hole](tx, owner))
        if "|" in hole:
            return hole.split("|")
        if hole.rstrip("…") in CREATURES:
            return self.directory.names() + (self.directory.sides() if hole.endswith("…") else [])
        if hole == "ITEM":
            return items.suggest(tx, owner)
        if hole == "EFFECT":
            return owner.effects if owner and tx.visibility.knows_numbers(owner.side) else []
        shared = {
            "STAT": lambda: [
                field.key for field in tx.rules.stats if field.kind == "number" and field.key != "max_life"
            ],
            "COMMAND": lambda: [verb.command.name for verb in verbs_of(tx)],
        }
        return shared[hole]() if hole in shared else self._gm_values(hole) if tx.seat.is_gm else []

    def _gm_values(self, hole: str) -> list[str]:
        tx, campaign = self._tx, self._tx.campaign
        match hole:
            case "ENTRY":
                return tx.rules.bestiary(campaign).names()
            case "ENCOUNTER":
                return [encounter.name for encounter in campaign.encounters]
            case "SCENE":
                return campaign.scene_names()
            case "SIDE":
                return list(dict.fromkeys([PARTY, ENEMIES, *self.directory.sides()]))
            case "RULE":
                return [rule.id for rule in tx.rules.on_offer(campaign)]
            case "WHEN":
                return [f"{edge}:{name}" for edge in ("start", "end") for name in self.directory.names()]
        return []

    def fields(self, rule: str = "") -> list[Field]:
        """What the command's `key=value` pairs may set."""
        rules, pairs = self._tx.rules, self._verb.grammar.pairs
        if "modifiers" in pairs:
            shiftable = [field for field in rules.stats if field.kind in ("number", "dice")]
            return [field for field in shiftable if field.key not in ("life", "max_life")]
        if pair_fields := self._verb.command.pair_fields:
            return list(pair_fields(self._tx, rule))
        fields = rules.sheet_fields if "stats" in pairs else rules.item_stats if pairs else ()
        return [field for field in fields if field.kind != "table"]


def complete(
    tx: Transaction, line: str, extra_commands: Iterable[str] = (), language: str = "en"
) -> list[Completion]:
    """The ways to finish the last word of a line, ignoring case and accents.

    Commands are offered in the screen's language, or else in the other. The rest follows the command's.
    """
    name, space, _ = line.lstrip().partition(" ")
    verbs = verbs_of(tx)
    if not space:
        english, french = [v.command.name for v in verbs], [usable_french_name(tx.rules, v) for v in verbs]
        first, second = (french, english) if language == "fr" else (english, french)
        for names in ([*first, *extra_commands], second):
            if fitting := sorted({known for known in names if fold(known).startswith(fold(name))}, key=fold):
                return [Completion(known, f"{known} ") for known in fitting]
        return []
    verb = verb_called(tx.rules, name)
    if verb is None or verb not in verbs:
        return []
    in_french = fold(name) != verb.command.name or (
        language == "fr" and fold(name) == fold(french_name(verb))
    )
    completer = _LineCompleter(tx, verb, line, french_words(tx.rules, verb) if in_french else {})
    found = {completion.label: completion for completion in completer.completions()}.values()
    # A name that is already typed whole comes before the longer ones that start with it.
    typed = fold(line.replace('"', ""))
    return sorted(found, key=lambda completion: fold(completion.line.replace('"', "")) != typed)


class _LineCompleter:
    def __init__(self, tx: Transaction, verb: Verb, line: str, french: dict[str, str]) -> None:
        self._french = french
        self._hero = sole_hero(tx) if verb.command.implies_hero else None
        self._suggestions = Suggestions(tx, verb)
        self._grammar = verb.grammar
        self._line = line
        spans = [match.span() for match in _WORD.finditer(line)][1:]
        if not spans or spans[-1][1] < len(line):
            spans.append((len(line), len(line)))
        self._last = spans[-1]
        # Options can stand anywhere, and change nothing of what may follow.
        self._spans = [span for span in spans[:-1] if "=" not in line[span[0] : span[1]].split('"')[0]]
        self._spans.append(self._last)

    def completions(self) -> Iterator[Completion]:
        key, equals, _ = self._line[self._last[0] :].partition("=")
        if equals and '"' not in key:
            hole = {
                fold_key(word): v for k, v in self._grammar.options.items() for word in (k, self._word(k))
            }.get(fold_key(key))
            field = next(
                (
                    field
                    for field in self._fields()
                    if fold_key(key) in (field.key, fold_key(self._key(field)))
                ),
                None,
            )
            values = self._values(hole) if hole else field_choices(field)
            yield from self._offer(values, self._last[0] + len(key) + 1, one_word=True)
        elif len(self._spans) <= _MOST_WORDS:
            parts = self._grammar.parts
            fixed, floating = [p for p in parts if not p.floats], [p for p in parts if p.floats]
            found = list(self._from(0, fixed, floating, None))
            if self._hero and not found:
                found = list(self._from(0, fixed[1:], floating, self._hero))
            yield from found

    def _word(self, english: str) -> str:
        return self._french.get(english, english)

    def _values(self, hole: str, owner: Creature | None = None) -> list[str]:
        values = self._suggestions.values(hole, owner)
        return [*map(self._word, values)] if "|" in hole else values

    def _key(self, field: Field) -> str:
        """In French, its first alias of one word, if that is no abbreviation."""
        return next((a for a in field.aliases[:1] if self._french and len(a) > 2 and a.isalpha()), field.key)

    def _fields(self) -> list[Field]:
        return self._suggestions.fields(self._text(1, 2) if len(self._spans) > 2 else "")

    def _text(self, first: int, end: int) -> str:
        return " ".join(self._line[start:stop] for start, stop in self._spans[first:end])

    def _offer(self, values: Iterable[str], start: int, *, one_word: bool = False) -> Iterator[Completion]:
        typed = self._line[start:].replace('"', "")
        wanted = fold(typed) + (" " if typed.strip() and typed.endswith(" ") else "")
        squeezed = re.fullmatch(r"(\D+?) ?(\d+)", wanted)
        for value in values:
            name = fold(value)
            numbered = squeezed and name.startswith(squeezed[1]) and name.endswith(f" {squeezed[2]}")
            if name.startswith(wanted) or numbered:
                word = value if _BARE.fullmatch(value) and not one_word else quote(value)
                word = always_quote(value) if self._line[start:].startswith('"') else word
                yield Completion(value, f"{self._line[:start]}{word} ")

    def _from(
        self, index: int, fixed: Sequence[Part], floating: Sequence[Part], owner: Creature | None
    ) -> Iterator[Completion]:
        last = len(self._spans) - 1
        done = all(part.optional for part in fixed)
        for part in (*fixed[:1], *floating):
            rest = (fixed, [p for p in floating if p is not part]) if part.floats else (fixed[1:], floating)
            start = index + bool(part.keyword)
            if part.keyword and index == last:
                # A flag that leads the usage line is offered first; any other, once the rest is there.
                if done or not part.floats or (index == 0 and self._grammar.parts[0].floats):
                    yield from self._offer([self._word(part.keyword)], self._last[0])
            elif not part.keyword or fold(self._text(index, start)) in (
                part.keyword,
                fold(self._word(part.keyword)),
            ):
                yield from self._hole(part, start, *rest, owner)
        if done and index == last:
            keys = [*map(self._word, self._grammar.options), *map(self._key, self._fields())]
            for completion in self._offer(keys, self._last[0]):
                yield Completion(f"{completion.label}=", f"{completion.line[:-1]}=")

    def _hole(
        self, part: Part, index: int, fixed: Sequence[Part], floating: Sequence[Part], owner: Creature | None
    ) -> Iterator[Completion]:
        if not part.hole:
            yield from self._from(index, fixed, floating, owner)
            return
        start = self._spans[index][0]
        if part.hole.endswith("…") and '"' not in self._line[start:]:
            start = max(start, self._line.rfind(",") + 1)
        yield from self._offer(self._values(part.hole, owner), start)
        for end in range(index + 1, min(index + 2, len(self._spans)) if part.one_word else len(self._spans)):
            text = self._text(index, end)
            if part.names_creature:
                with suppress(Refusal):
                    yield from self._from(
                        end, fixed, floating, self._suggestions.directory.creatures(text)[0]
                    )
            elif part.hole != "xN" or re.fullmatch(r"x\d+", unquote(text)):
                yield from self._from(end, fixed, floating, owner)
