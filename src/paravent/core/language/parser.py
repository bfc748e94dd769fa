"""From a command line to the arguments of its function."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from paravent.core import limits
from paravent.core.dice.notation import BadLabel, NotDice, has_die, is_simple_sum, parse_dice, parse_roll
from paravent.core.language.dice_words import check_labels, joined_runs, with_modifier, with_option_values
from paravent.core.language.directory import Directory
from paravent.core.language.french import (
    ENGLISH_COMMANDS,
    english_words,
    french_name,
    french_words,
    verb_called,
)
from paravent.core.language.implied import implied_hero
from paravent.core.language.tokens import TOKEN, Option, Word, tokenize
from paravent.core.language.usage import usage_text
from paravent.core.rules.grammar import CREATURES, Part, argument_name
from paravent.core.rules.ruleset import Verb
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import unquote
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import always_quote, closest, fold, fold_key, hint, plain_signs
from paravent.core.text.values import read_choice, read_flag, read_name, read_number, read_text

# One way to assign a line's words to a grammar's parts.
Split = tuple[tuple[Part, Sequence[Word]], ...]
_COUNT = re.compile(r"[x×]-?\d{1,30}", re.IGNORECASE)
_ROLLED_COUNT = re.compile(r"[x×](?:\(?\d+[dw]|\(?[dw]\d).*", re.IGNORECASE)
_SPLITS = 200
_DICE_HOLES = ("DICE", "AMOUNT")


class Call(NamedTuple):
    arguments: dict[str, Any]
    dice: Sequence[int] = ()
    choose: Sequence[str] = ()


def find_verb(tx: Transaction, name: str) -> Verb:
    if verb := verb_called(tx.rules, name):
        return verb
    tx.rules.absent.check(ENGLISH_COMMANDS.get(fold(name), fold(name)))
    for rule in tx.rules.on_offer(tx.campaign) if tx.seat.is_gm else ():
        names = (
            n for c in rule.manifest._commands for n in (c.name, rule.catalog("fr").get(f"/{c.name}", ""))
        )
        if name and fold(name) in map(fold, names):
            raise Refusal("{name} needs a house rule. Switch it on with: rule on {id}", name=name, id=rule.id)
    guess = closest(name, [*tx.rules.verbs, *map(french_name, tx.rules.verbs.values())])
    advice = tr("Did you mean {word}?", word=guess) if guess else tr("For the list, type: help")
    raise Refusal('There is no command "{name}". {hint}', name=name[:40], hint=advice)


def parse(tx: Transaction, verb: Verb, rest: str, name: str) -> Call:
    """Read what follows a command's name, which was typed as `name`.

    If the words don't fit the usage as they stand, some are regrouped: `1 D + 3` as dice, `-4` as a modifier.
    """
    if verb.grammar.takes_text:
        return Call(_read_text_line(tx, verb, rest))
    words, options = tokenize(rest)
    try:
        return _read_line(tx, verb, name, words, options)
    except Refusal as refusal:
        problem = refusal
    for other in islice(_other_readings(tx, verb, words, options), _SPLITS):
        try:
            return _read_line(tx, verb, name, *other)
        except Refusal as refusal:
            problem = refusal if isinstance(refusal, BadLabel) or other[1] != options else problem
    raise problem


def _other_readings(
    tx: Transaction, verb: Verb, words: list[Word], options: list[Option]
) -> Iterator[tuple[list[Word], list[Option]]]:
    readings = [(words, options)]
    if "mod" in verb.grammar.options:
        yield from with_modifier(words, options)
    if (longer := with_option_values(words, options)) != readings[0]:
        yield longer
        readings.append(longer)
    if any(part.hole in _DICE_HOLES for part in verb.grammar.parts):
        names = Directory(tx).folded_names()
        french = french_words(tx.rules, verb)
        keywords = {
            fold_key(w)
            for p in verb.grammar.parts
            if p.keyword
            for w in (p.keyword, french.get(p.keyword, ""))
        }
        for own_words, own_options in readings:
            yield from ((joined, own_options) for joined in joined_runs(own_words, names, keywords))


def _read_line(tx: Transaction, verb: Verb, name: str, words: list[Word], options: list[Option]) -> Call:
    """If the words name nobody, the line is read again for the hero whom it implies."""
    reader = _Reader(tx, verb, name)
    try:
        return reader.read(words, options)
    except Refusal as refusal:
        problem = refusal
    texts = [word.text for word in words]
    key = ("implied hero", tx.seat.role, tx.seat.hero, verb.command.name, *texts)
    hero = tx.remembered(key, lambda: implied_hero(tx, verb, texts))
    if hero is not None:
        with suppress(Refusal):
            return reader.read([Word(always_quote(tx.visibility.name(tx.sheet(hero))), -1), *words], options)
    raise problem


def _usage(tx: Transaction, verb: Verb) -> Text:
    return tr("Usage: {usage}", usage=usage_text(tx.rules, verb))


def _read_text_line(tx: Transaction, verb: Verb, rest: str) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for part in verb.grammar.parts:
        # Accept `secret:` and a no-break space too: missing the keyword would show the text to players.
        if part.keyword and (match := re.match(rf"{re.escape(part.keyword)}(?:\s*:\s*|\s+|$)", rest, re.I)):
            arguments[part.argument], rest = True, rest[match.end() :]
    if not rest:
        raise Refusal(_usage(tx, verb))
    return arguments | {
        "text": read_text("text", unquote(rest) if re.fullmatch(r'"(?:[^"]|"")*"', rest) else rest)
    }


def _splits(
    fixed: tuple[Part, ...], floating: tuple[Part, ...], words: Sequence[Word], dead_ends: set[object]
) -> Iterator[Split]:
    """Every way to read the words. A creature's name takes as many as it can, any other as few."""
    if not words and all(part.optional for part in fixed):
        yield ()
        return
    state, is_dead = (fixed, floating, len(words)), True
    if state in dead_ends:
        return
    for part in (*floating, *fixed[:1]):
        others = (
            (fixed, tuple(p for p in floating if p is not part)) if part.floats else (fixed[1:], floating)
        )
        for run, rest in _word_runs(part, words):
            for tail in _splits(*others, rest, dead_ends):
                is_dead = False
                yield ((part, run), *tail)
    for tail in _splits(fixed[1:], floating, words, dead_ends) if fixed and fixed[0].optional else ():
        is_dead = False
        yield tail
    if is_dead:
        dead_ends.add(state)


def _is_count(word: Word) -> bool:
    return word.is_rolled_count or bool(_COUNT.fullmatch(word.raw))


def _word_runs(part: Part, words: Sequence[Word]) -> Iterator[tuple[Sequence[Word], Sequence[Word]]]:
    if part.keyword:
        if not words or not words[0].is_keyword(part.keyword):
            return
        words = words[1:]
    if not part.hole:
        yield (), words
    elif words and (part.hole != "xN" or _is_count(words[0])):
        most = 1 if part.one_word else sum(word.group == words[0].group for word in words)
        for length in range(most, 0, -1) if part.names_creature else range(1, most + 1):
            yield words[:length], words[length:]


def _has_stray_value(split: Split | None, words: Sequence[Word]) -> bool:
    """Whether the last words look like the rest of an option's value, as in `until=end:Orc 2`."""
    if split is None:
        return words[-1].group > 0
    part = split[-1][0]
    return words[-1].group > max(0, words[0].group) and not (part.keyword or part.one_word)


class _Reader:
    def __init__(self, tx: Transaction, verb: Verb, name: str) -> None:
        self._tx, self._verb = tx, verb
        # By French word, the keyword, option or choice that it stands for.
        self._english = english_words(tx.rules, verb)
        if "modifiers" in verb.grammar.pairs and fold(name) == verb.command.name:
            # After the English name, `effect Alf rage dégâts=2` shifts the stat that the game calls dégâts.
            self._english = {fr: en for fr, en in self._english.items() if not tx.rules.stats.find(fr)}
        self._grammar = verb.grammar
        self._directory = Directory(tx, verb.command)
        self.dice: list[int] = []
        self.choose: list[str] = []

    def read(self, words: list[Word], options: list[Option]) -> Call:
        words = [word._replace(english=self._english.get(fold_key(word.raw), "")) for word in words]
        if self._verb.command.rolls_count:
            words = [word._replace(is_rolled_count=bool(_ROLLED_COUNT.fullmatch(word.raw))) for word in words]
        arguments = self.read_words(words)
        arguments |= self.read_options(options, self._held(arguments, options))
        return Call(arguments, self.dice, self.choose)

    def _held(self, arguments: dict[str, Any], options: list[Option]) -> Collection[str] | None:
        """The stats that the line's creature or entry already has. None if its synonyms stay as typed."""
        rules, who = self._tx.rules, arguments.get("who")
        if self._verb.plugin or not rules.stats.is_open or "stats" not in self._grammar.pairs:
            return None
        if isinstance(who, Creature):
            return self._tx.sheet(who).stats
        origin = next((option.text for option in options if fold(option.key) in ("from", "de")), None)
        entry = rules.bestiary(self._tx.campaign).get(
            fold(origin or arguments.get("entry") or arguments["name"])
        )
        return entry.stats if entry and self._verb.command.makes == "monsters" else ()

    def read_words(self, words: list[Word]) -> dict[str, Any]:
        """The arguments of the first split that makes sense, or the refusal of the one that got furthest."""
        best: Split | None = None
        furthest, self._directory.suggests = 0, False
        for split in self._candidates(words):
            arguments: dict[str, Any] = {}
            try:
                self._read_split(split, arguments)
            except Refusal:
                if len(arguments) >= furthest:
                    best, furthest = split, len(arguments)
            else:
                self._directory.suggests = True
                return arguments
        self._directory.suggests = True
        if words and (
            not self._grammar.parts or _has_stray_value(best, words) or self._fits_without_last(words)
        ):
            raise Refusal(
                'I can\'t place "{word}". Put a value with spaces in double quotes. {usage}',
                word=words[-1].text,
                usage=_usage(self._tx, self._verb),
            )
        self._read_split(best or (), {})
        raise Refusal(_usage(self._tx, self._verb))

    def _fits_without_last(self, words: list[Word]) -> bool:
        """Whether the line parses without its last word, which is then a stray one and no part of a name."""
        for split in self._candidates(words[:-1]) if len(words) > 1 and words[-1].raw.isalpha() else ():
            with suppress(Refusal):
                self._read_split(split, {})
                return True
        return False

    def _read_split(self, split: Split, arguments: dict[str, Any]) -> None:
        for part, run in split:
            raw = " ".join(word.raw for word in run)
            arguments[part.argument] = self._value(part.hole, part.argument, raw) if run else True

    def _candidates(self, words: list[Word]) -> list[Split]:
        parts = self._grammar.parts
        fixed, floating = tuple(p for p in parts if not p.floats), tuple(p for p in parts if p.floats)
        splits = list(islice(_splits(fixed, floating, words, set()), _SPLITS))
        if any(word.english for word in words):  # "de" and "à" are also in names, as in "potion de soin".
            splits.sort(key=len, reverse=True)
        # Prefer reading a keyword as a keyword. Only a creature's name may freely contain one.
        most = max((len(split) for split in splits), default=0)
        keywords = {part.keyword for part in floating}

        def holds_keyword(part: Part, run: Sequence[Word]) -> bool:
            return not (part.names_creature or part.hole == "xN") and any(
                fold(w.raw) in keywords or _is_count(w) for w in run
            )

        return [
            split
            for split in splits
            if len(split) == most or not any(holds_keyword(*piece) for piece in split)
        ]

    def _value(self, hole: str, key: str, raw: str) -> Any:
        text = unquote(raw)
        if hole.rstrip("…") in CREATURES:
            return self._directory.creatures(raw) if hole.endswith("…") else self._directory.creature(text)
        if hole == "yes|no":
            return read_flag(key, text)
        if "|" in hole:
            stat, choices = self._tx.rules.stats.find(text), hole.split("|")
            text = self._english.get(fold_key(text), text)
            return read_choice(
                hole if key == "choice" else key, stat.key if stat and stat.key in choices else text, choices
            )
        match hole:
            case "N":
                return read_number(key.upper() if key == "n" else key, text)
            case "xN" if has_die(text):
                count = parse_dice(text[1:])
                read_number("xN", count.bounds()[1], 1, limits.COPIES)
                return count.value
            case "xN":
                return read_number("xN", text[1:], 1, limits.COPIES)
            case "AMOUNT" if plain_signs(text).startswith("-"):
                raise Refusal(
                    "An amount is 0 or more, not {value}. Use damage to hurt, and heal to heal.", value=text
                )
            case "DICE" | "AMOUNT":
                return self._dice(text, is_one_word=TOKEN.fullmatch(raw) is not None)
            case "TEXT":
                return text
            case "STAT":
                return self._tx.rules.stats.key(text)
        return read_name(text, hole)

    def _dice(self, text: str, *, is_one_word: bool) -> int | str:
        dice, rules = parse_roll(text), self._tx.rules
        if is_simple_sum(text):
            return dice.value
        if not is_one_word:
            raise NotDice(text)
        rules.stats.check_dice(text)
        options = [word for pair in french_words(rules, self._verb).items() for word in pair]
        types = [word for name in rules.damage_types for word in rules.spellings(name)]
        check_labels(text, options, types if "type" in self._grammar.options else ())
        return text if self._verb.command.reads_labels else dice.value

    def read_options(self, options: list[Option], held: Collection[str] | None) -> dict[str, Any]:
        grammar = self._grammar
        holes = {fold_key(key): hole for key, hole in grammar.options.items()}
        holes |= {part.keyword: "yes|no" for part in grammar.parts if not part.hole}
        arguments: dict[str, Any] = {name: {} for name in grammar.pairs}
        seen: set[str] = set()
        for option in options:
            key = fold_key(self._english.get(fold_key(option.key), option.key))
            if option.operator != "=" and "shifts" not in grammar.pairs:
                raise Refusal("Only set takes += and -=. Here, write {key}=.", key=option.key)
            if key == "dice":
                self.dice = [read_number("dice", face) for face in option.text.split(",")]
            elif key == "choose":
                self.choose = option.text.split(",")
            elif fold_key(option.key) == "for" and self._is_shift_of_for(option):
                key = self._read_pair(option, arguments, held, []).upper()
            elif key in holes:
                arguments[argument_name(key)] = self._value(holes[key], option.key, option.raw)
            else:
                key = self._read_pair(option, arguments, held, [other.key for other in options])
            if key in seen:
                raise Refusal("{key} is given twice. Keep one.", key=key)
            seen.add(key)
        if grammar.needs_pair and not any(arguments[name] for name in grammar.pairs):
            raise Refusal(_usage(self._tx, self._verb))
        return arguments

    def _is_shift_of_for(self, option: Option) -> bool:
        """`for=1h` is the length of an effect, and `for=+2` shifts the stat that the French call FOR."""
        if self._verb.plugin or "modifiers" not in self._grammar.pairs:
            return False
        is_held = any("for" in creature._sheet.stats for creature in self._tx.here)
        return not effects.is_length(self._tx.rules.stats, option.text, is_held=is_held)

    def _read_pair(
        self, option: Option, arguments: dict[str, Any], held: Collection[str] | None, given: list[str]
    ) -> str:
        rules, meant = self._tx.rules, None
        if held is not None and fold_key(option.key) not in held:
            meant = rules.stats.read_synonym(option.key, option.text, [*given, *arguments["stats"]])
        if option.operator != "=":
            key, shift = (
                rules.stats.key(meant[0] if meant else option.key),
                read_number(option.key, option.text),
            )
            arguments["shifts"][key] = shift if option.operator == "+=" else -shift
        elif "stats" in arguments:
            key, arguments["stats"][key] = meant or rules.sheet_fields.read(option.key, option.text)
        elif "modifiers" in arguments:
            key = effects.modifier_key(rules.stats, option.key)
            read = effects.read_shift if self._grammar.takes_dice_modifiers else read_number
            arguments["modifiers"][key] = read(option.key, option.text)
        elif "props" in arguments:
            key = fold_key(option.key)
            arguments["props"][key] = option.text
        else:
            known = hint(option.key, [*self._grammar.options, "dice", "choose"])
            raise Refusal('There is no option "{name}" here. {hint}', name=option.key, hint=known)
        return key
