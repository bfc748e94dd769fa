"""The monsters that stock a room: those of its `encounter` blocks, its names in bold and its stat blocks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.api.game import new_transaction
from paravent.core.combat import roster
from paravent.core.dice.sources import RandomSource
from paravent.core.model.seat import Seat
from paravent.core.model.state import PARTY, Campaign, Stat, Template
from paravent.core.model.templates import overlay
from paravent.core.notes.counts import COUNT, count_of, folded
from paravent.core.notes.links import find_links
from paravent.core.notes.monsters import BoldName, MonsterNames
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean_lines, fold, fold_key
from paravent.core.text.values import read_flag, read_name
from paravent.storage.exchange.headings import Headings
from paravent.storage.exchange.markdown.stat_blocks import referred_name
from paravent.storage.exchange.markdown.text.blocks import READ_ALOUD, SECRET, Block, scan
from paravent.storage.exchange.markdown.text.plain import plain_line, plain_name
from paravent.storage.exchange.markdown.treasure import LABEL, rolled
from paravent.storage.exchange.plain_data import read_yaml

_ENCOUNTERS = ("encounter", "encounter-table", "rencontre")
_INLINE_ENCOUNTER = re.compile(r"`encounter: *([^`\n]{1,400})`")
_SENTENCE_END = re.compile(r"[.!?][*_\"”» ]*\s|\n\s*\n")
# Before a name, these words of its sentence say that the monster isn't there, or not yet.
_NOT_THERE = re.compile(
    r"\b(?:if|unless|should|might|could|chance|add|replace|remove|summons?|calls? for|becomes?|turns? into"
    r"|like|statues? of|paintings? of|tracks of|remains of|corpses? of|bod(?:y|ies) of|bones of|killed by"
    r"|slain by|dead$|depict\w*|statistics of|stats of|stat block of|(?:such|treat \w+|counts?) as|si|s'ils?"
    r"|sinon|ajoute[rz]|remplace[rz]|retire[rz]|invoquen?t?|comme|statues? d[e']|cadavres? d[e']|traces d[e']"
    r"|restes d[e']|tuee?s? par|representen?t?|profil d[e']|caracteristiques d[e']|statistiques d[e'])(?:\b|"
    r"(?<='))"
)
# After a name, these do.
_GONE = re.compile(
    r"\W*(?:stat|corpses?|skulls?|tracks|morts?\b(?!-)|(?:were|was|had|once|used to|lie dead|lies dead|died"
    r"|left|came|passed|lived|may|might|will|would|etai(?:en)?t|avai(?:en)?t|ont (?:ete|quitte|fui)|sont "
    r"(?:morts|partis))\b)|.*\b(?:if|unless|ago|after \S+ rounds?|s'ils?|si les?|apres \S+ (?:rounds?"
    r"|assauts?|tours?))\b"
)
_ATTACKS_IF = re.compile(r".*\b(?:attacks?|fights?|flees?|attaquent|attaque|fuit|fuient)\b")
_HIDING = re.compile(
    r"\b(?:hides?|hidden|hiding|lurks?|lurking|invisible|disguised|cachee?s?|cachent|embusquee?s?|deguisee?s?"
    r"|tapie?s? dans)\b"
)
_ROLL_CALL = re.compile(
    r"\W*(?:creatures?|monsters?|enem(?:y forces|ies)|foes|encounter|monstres?|ennemis|adversaires"
    r"|rencontre)\W*(?::|\.|$)"
)
_COUNTED = re.compile(
    rf"(?:^\W*|[,;:+] ?| (?:and|et) )(?P<count>{COUNT}) ?(?P<words>[a-z][a-z' -]{{1,60}}?)(?=$|[^a-z' -]| "
    r"(?:and|et) )"
)
# In these quotes a monster may stand. Any other callout is an aside, such as advice for a larger party.
_IN_THE_ROOM = ("", READ_ALOUD, SECRET, "combat", "encounter", "rencontre")
_NAME_THEN_KIND = re.compile(r" \((?:an?|une?) ")
_OWN_NAME = re.compile(r"[^\W\d_a-z][\w'’-]{0,15}(?: [\w'’-]{1,15}){0,3}")
_REACH = 200


class Placement(NamedTuple):
    monster: Template
    number: int | str
    line: int
    # Which count of a monster wins: an encounter block's (0), one in bold (1), or a stat block's (2).
    rank: int
    # True if the monster is as a stat block of the room gives it, which may be only some of its numbers.
    is_block: bool = False


class Stock(NamedTuple):
    """What some blocks say of monsters."""

    placements: list[Placement]
    # The monsters that are only mentioned, and the counted words in bold that are no monster.
    mentioned: list[tuple[str, int]]
    unknown: list[tuple[str, int]]
    problems: list[tuple[Text, int]]
    # The lines of the encounter blocks that say nothing more than their placements.
    used: set[int]


class StockReader:
    def __init__(self, rules: Ruleset, campaign: Campaign) -> None:
        self._rules, self._names = rules, MonsterNames(rules, campaign)
        self._headings = Headings(rules, as_heroes=False)
        self._own = {fold(entry.name) for entry in campaign.bestiary}

    def read(self, blocks: list[Block]) -> Stock:
        stock, is_roll_call = Stock([], [], [], [], set()), False
        for block in blocks:
            is_label = bool(_ROLL_CALL.match(folded(block.inside[:60])))
            is_roll_call = is_label or (is_roll_call and block.kind == "item")
            self._read_block(stock, block, is_roll_call)
            if block.kind == "quote" and "encounter" in block.inside:
                for fence in (inner for inner in scan(block.inside) if inner.label in _ENCOUNTERS):
                    self._read_encounter(stock, fence.inside, block.line)
        return stock

    def _read_block(self, stock: Stock, block: Block, is_roll_call: bool) -> None:
        if block.kind == "creatures":
            stock.placements.extend(Placement(entry, 1, block.line, 2, True) for entry in block.entries)
        elif block.kind == "fence" and block.label in _ENCOUNTERS:
            stock.used.update([block.line] if self._read_encounter(stock, block.inside, block.line) else [])
        elif block.kind == "fence" and (name := referred_name(block)):
            if monster := self._names.find(name):
                stock.placements.append(Placement(monster, 1, block.line, 2))
            else:
                stock.unknown.append((name, block.line))
        elif block.kind in ("text", "item", "quote"):
            names = list(self._names.in_bold(block.inside))
            for before, bold in zip([None, *names], names, strict=False):
                self._read_bold(stock, block, _with_own_name(block.inside, before, bold), is_roll_call)
            if is_roll_call and not any(bold.monster for bold in names):
                self._read_roll_call(stock, block)
            for listed in _INLINE_ENCOUNTER.findall(block.inside):
                self._read_encounter(stock, f"creatures: [{listed}]", block.line)
            for link in find_links(block.inside) if "![[" in block.inside else ():
                is_own = link.is_embed and fold(link.last_name) in self._own
                if is_own and (monster := self._names.find(link.last_name)):
                    stock.placements.append(Placement(monster, 1, block.line, 2))

    def _read_bold(self, stock: Stock, block: Block, bold: BoldName, is_roll_call: bool) -> None:
        text, number = block.inside, bold.number if bold.number is not None or not is_roll_call else 1
        if bold.monster is None:
            is_label = text.startswith(":", bold.end - 3) or text.startswith((":", " :"), bold.end)
            is_name = re.fullmatch(r"[^\W\d]+(?:[ '’-][^\W\d]+){0,3}", bold.words) and not is_label
            if bold.number and is_name and not (text.startswith("***", bold.start) or LABEL.match(text)):
                stock.unknown.append((bold.words, block.line))
            return
        before = folded(_SENTENCE_END.split(text[max(0, bold.start - _REACH) : bold.start])[-1])
        after = folded(_SENTENCE_END.split(text[bold.end : bold.end + _REACH])[0])
        is_aside = block.kind == "quote" and block.label not in _IN_THE_ROOM
        is_gone = _GONE.match(after) and not _ATTACKS_IF.match(after)
        if not number or is_aside or _NOT_THERE.search(before) or is_gone:
            stock.mentioned.append((bold.monster.name, block.line))
        else:
            is_hidden = (
                bold.monster.hidden or block.label == SECRET or bool(_HIDING.search(f"{before} {after}"))
            )
            stock.placements.append(Placement(replace(bold.monster, hidden=is_hidden), number, block.line, 1))

    def _read_roll_call(self, stock: Stock, block: Block) -> None:
        """After a label such as "Creatures:", counted names need no bold."""
        text = _SENTENCE_END.split(folded(plain_line(block.inside[: 2 * _REACH])).replace(". ", ": ", 1))[0]
        for found in () if _NOT_THERE.search(text) else _COUNTED.finditer(text):
            words = found["words"].split()
            sizes = range(min(len(words), 5), 0, -1)
            if monster := next(filter(None, (self._names.find(" ".join(words[:n])) for n in sizes)), None):
                monster = replace(monster, hidden=monster.hidden or bool(_HIDING.search(found["words"])))
                stock.placements.append(Placement(monster, count_of(found["count"]), block.line, 1))

    def _read_encounter(self, stock: Stock, text: str, line: int) -> bool:
        """True if it was read whole, and has only creatures."""
        problems, has_more = len(stock.problems), False
        for document in re.split(r"(?m)^--- *$", text.replace("\u00a0", " ")):
            try:
                data = read_yaml(
                    re.sub(r"\[\[([^\[\],\n]*)\]\]", lambda link: f'"{plain_name(link[0])}"', document)
                )
            except Refusal as refusal:
                stock.problems.append((refusal.text, line))
                continue
            keys = {fold_key(key): value for key, value in data.items()} if isinstance(data, dict) else {}
            listed = (
                data if isinstance(data, list) else keys.pop("creatures", None) or keys.pop("monstres", None)
            )
            has_more = has_more or bool(keys)
            if not listed:
                stock.problems.append(
                    (tr("This encounter lists no creatures. Add: creatures: [2: NAME]"), line)
                )
            for entry in listed if isinstance(listed, list) else [listed] if listed else []:
                try:
                    stock.placements.extend(Placement(*one, line, 0) for one in self._entry(entry))
                except Refusal as refusal:
                    stock.problems.append((refusal.text, line))
        return len(stock.problems) == problems and not has_more

    def _entry(self, entry: Any) -> Iterator[tuple[Template, int | str]]:
        """`Wolf`, `2: Wolf`, `2: Wolf, 11, 13` with its life and defence, or `2: {creature: Wolf, …}`."""
        if not isinstance(entry, dict):
            yield self._monster(entry), 1
            return
        counts = [key for key in entry if re.fullmatch(COUNT, folded(key))]
        if len(counts) == len(entry):
            yield from ((self._monster(entry[key]), count_of(folded(key))) for key in counts)
        else:
            keys = {key: value for key, value in entry.items() if key not in counts or value}
            yield self._monster(keys), count_of(folded(counts[0])) if counts else 1

    def _monster(self, entry: Any) -> Template:
        values = _as_values(entry, self._names)
        if not all(isinstance(value, str) for value in values.values()):
            raise Refusal("A creature of an encounter takes a name, and single values.")
        name, entry_name = values.pop("name", ""), values.pop("creature", "")
        found = self._names.find(entry_name or name)
        is_hidden, is_friend = (read_flag(key, values.pop(key, "no")) for key in ("hidden", "friendly"))
        stats: dict[str, Stat] = {"side": PARTY} if is_friend else {}
        for written, value in values.items():
            key, stats[key] = self._rules.sheet_fields.read(self._headings.key(written) or written, value)
            stats |= {key: clean_lines(value)} if key == "notes" else {}
        if found is None and "life" not in stats and self._rules.has_life:
            raise Refusal(
                'The bestiary has no "{name}", so it stocks nothing.', name=(entry_name or name)[:80]
            )
        monster = overlay(found or Template(read_name(name or entry_name)), stats)
        if name and entry_name:
            monster = replace(monster, name=read_name(name), entry=found.entry or found.name if found else "")
        return replace(monster, hidden=monster.hidden or is_hidden)


def _with_own_name(text: str, before: BoldName | None, bold: BoldName) -> BoldName:
    """In "**Ysolde** (a **cultist**)", the cultist is called Ysolde."""
    if not (before and bold.monster and _NAME_THEN_KIND.fullmatch(text, before.end, bold.start)):
        return bold
    if before.monster or before.number or bold.number != 1 or not _OWN_NAME.fullmatch(before.words):
        return bold
    entry = bold.monster.entry or bold.monster.name
    return bold._replace(monster=replace(bold.monster, name=before.words, entry=entry))


def _as_values(entry: Any, names: MonsterNames) -> dict[str, Any]:
    """The keys of one creature, from any of the forms of Obsidian's Initiative Tracker."""
    if isinstance(entry, dict):
        return {("creature" if key == "monster" else key): value for key, value in entry.items()}
    if isinstance(entry, str):
        entry = [entry] if names.find(entry) else [part.strip() for part in entry.split(",")]
    first, *numbers = entry or [""]
    values = dict(zip(("creature", "name"), first if isinstance(first, list) else [first], strict=False))
    flags = {word: "yes" for word in ("hidden", "friendly") if word in numbers}
    given = zip(("hp", "ac", "initiative", "xp"), (n for n in numbers if n not in [*flags]), strict=False)
    return (
        values
        | flags
        | {key: f"+{n}" if key == "initiative" and str(n).isdigit() else n for key, n in given if n}
    )


def chosen(stock: Stock) -> tuple[list[Placement], list[Placement]]:
    """The placements that stock the room, and the names in bold that would count a monster twice."""
    best: dict[str, Placement] = {}
    for placement in sorted(stock.placements, key=lambda one: one.rank):
        for name in filter(
            None, (placement.monster.name, placement.monster.entry if not placement.rank else "")
        ):
            best.setdefault(fold(name), placement)
    kept, repeated = list[Placement](), list[Placement]()
    blocks = {fold(one.monster.name): one.monster for one in stock.placements if one.is_block}
    for one in stock.placements:
        first = best[fold(one.monster.name)]
        if one.rank == 1 and first.rank == 0:
            repeated += [one] if one.number != first.number else []
        elif one is first or not one.rank:
            # The room's own stat block gives the numbers, though another room's may have the same name.
            own = blocks.get(fold(one.monster.name)) if one.rank else None
            kept.append(
                one._replace(monster=replace(own, hidden=one.monster.hidden), is_block=True) if own else one
            )
        elif one.rank == 1:
            repeated.append(one)
    return kept, repeated


def stocked(
    empty: Campaign, rules: Ruleset, scene: str, placements: list[Placement]
) -> tuple[Campaign, list[tuple[Text, int]]]:
    """A campaign with only the creatures of one scene, whose dice always fall the same, and the problems."""
    tx, problems = new_transaction(empty, rules, Seat(), RandomSource(Random(0))), []
    tx.enter(scene)
    numbers = [rolled(one.number, one.monster.name) for one in placements]
    totals: dict[str, int] = {}
    for one, number in zip(placements, numbers, strict=True):
        totals[fold(one.monster.name)] = totals.get(fold(one.monster.name), 0) + number
    numbering = roster.Numbering(tx)
    for (monster, _, line, *_), number in zip(placements, numbers, strict=True):
        try:
            if not 0 < number <= limits.COPIES:
                raise Refusal(
                    "A room takes 1 to {limit} of a monster, not {count}.", limit=limits.COPIES, count=number
                )
            for _ in range(number):
                is_alone = totals[fold(monster.name)] == 1 and fold(monster.name) not in tx.index.names
                name = numbering.keep(monster.name) if is_alone else numbering.next(monster.name, alone=False)
                tx.source = RandomSource(Random(name))
                roster.create(tx, replace(monster, name=name), "monster")
        except (Refusal, PluginFault) as error:
            problems.append((tr("{name}: {problem}", name=monster.name, problem=error.text), line))
    return tx.result(), problems
