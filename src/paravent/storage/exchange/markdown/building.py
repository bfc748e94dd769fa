"""From the parts of an adventure, as the GM has let them be, to a campaign with no hero."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.namesakes import numbered_loot
from paravent.core.model.state import FIRST_SCENE, Campaign, Page, Scene, Sheet, Stat
from paravent.core.model.tables import table_name
from paravent.core.model.templates import override
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.links import NOT_IN_LINKS
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean_lines, fold, shorten
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.exchange.markdown import exact, outline, treasure
from paravent.storage.exchange.markdown.naming import UniqueNames
from paravent.storage.exchange.markdown.outline import NotePart
from paravent.storage.exchange.markdown.stock import Placement, StockReader, chosen, stocked
from paravent.storage.exchange.markdown.text import tables
from paravent.storage.exchange.markdown.text.aloud import readings
from paravent.storage.exchange.markdown.text.blocks import SECRET, Block, joined, quoted, scan
from paravent.storage.exchange.markdown.text.cutting import cut_text
from paravent.storage.exchange.markdown.text.plain import plain_name
from paravent.storage.exchange.markdown.treasure import Treasure, TreasureReader
from paravent.storage.toml.report import ProblemReport

_CAPTION = re.compile(r"(?:\*\*|__)[^*_\n]{1,80}(?:\*\*|__):?|#{1,6} .+")
_DIE_IN_NAME = re.compile(r"(?i)^\d{0,2}d\d{1,3}\W+(?=\w)|(?<=\S) *[(\[]\d{0,2}d(?:\d{1,3}|%)[)\]]$")
_LINK_ROOM = limits.NAME_LENGTH + 10


class Vocabulary:
    """What the names of an adventure are looked up in: the rules, and the bestiary and items of `known`."""

    def __init__(self, rules: Ruleset, known: Campaign) -> None:
        self.rules, self.known = rules, known
        self.monsters, self.treasure = StockReader(rules, known), TreasureReader(rules, known)

    @cached_property
    def schema(self) -> SheetSchema:
        return SheetSchema(self.rules, self.known)


@dataclass
class PartOutcome:
    """What a part became, with those that have joined it."""

    # Its name as a scene or a page, or "".
    scene: str = ""
    page: str = ""
    tables: list[str] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)
    creatures: list[Sheet] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)


def groups_of(parts: list[NotePart]) -> dict[NotePart, list[NotePart]]:
    """Each part that stands by itself and is imported, with itself and those that have joined it."""
    groups: dict[NotePart, list[NotePart]] = {}
    for part in parts:
        if (head := part.head()).role != "out":
            groups.setdefault(head, []).append(part)
    return groups


class AdventureBuilder:
    def __init__(self, vocabulary: Vocabulary, base: Campaign) -> None:
        """`base` is what the adventure holds before its Markdown is read."""
        self._vocabulary, self._base = vocabulary, base
        self._scenes, self._creatures = dict(base.scenes), dict(base.creatures)
        self._memory = dict(base.memory)
        self._pages, self._tables, self._last_id = list(base.pages), list(base.tables), base.last_id
        self._scene_names = UniqueNames([*base.scenes])
        self._page_names = UniqueNames([page.name for page in base.pages])
        self._table_names = UniqueNames([table_name(table) for table in base.tables])
        self._npcs = {fold(sheet.name) for sheet in base.creatures.values() if not sheet.has_local_name}
        self._report, self._outcome = ProblemReport(Path()), PartOutcome()

    def campaign(self) -> Campaign:
        return replace(
            self._base,
            scenes=self._scenes,
            creatures=self._creatures,
            last_id=self._last_id,
            memory=self._memory,
            pages=tuple(self._pages),
            tables=tuple(self._tables),
        )

    def add(self, head: NotePart, members: list[NotePart]) -> PartOutcome:
        """Raises `BadCampaign` past a limit, and for a `paravent` block with errors."""
        self._report, self._outcome = ProblemReport(head.note.path), PartOutcome()
        if head.role == "scene":
            self._add_scene(head, members)
        elif head.role != "heading" or len(members) > 1:
            self._add_page(head, members)
        if len(self._pages) > limits.PAGES:
            raise self._report.failure(
                tr("It makes too many pages: the limit is {limit}.", limit=limits.PAGES), head.line
            )
        if len(self._creatures) > limits.CREATURES:
            raise self._report.failure(
                tr("A campaign holds {limit} creatures at most.", limit=limits.CREATURES), head.line
            )
        self._outcome.warnings = self._report.warnings
        return self._outcome

    # Pages

    def _add_page(self, head: NotePart, members: list[NotePart]) -> None:
        texts = []
        used = {block.line for block in self._add_tables(head, members)}
        for part in members:
            blocks = [block for block in _blocks_of(part, head) if block.line not in used]
            if any(map(exact.is_exact, blocks)):
                self._report.warn(
                    tr("A paravent block is read only in a scene. Here it stays text."), part.line
                )
            names = [e.name for block in blocks for e in block.entries if fold(e.name) != fold(head.name)]
            text = joined(blocks)
            if names and (text or len(members) > 1):
                text += "\n\n" + quoted(", ".join(map(_link, names)), SECRET)
            texts.append(text)
        text = _tidy("\n\n".join(filter(None, [*texts, *map(_front_matter, members)])))
        became_more = used or any(block.entries for part in members for block in part.blocks)
        if re.sub(r"(?m)^#.*|^[-*_ ]+$", "", text).strip() or not became_more:
            text = text or "\n".join(
                f"- {_link(child.name)}" for child in head.children if not head.is_marked
            )
            # A link to a table rolls it, so what stays of its text takes another name.
            is_table = head.role == "table" and self._outcome.tables
            self._outcome.page = self._page_names.new(
                _notes_of(head.name) if is_table else head.name, head.parent
            )
            self._write_pages(self._outcome.page, text, head)

    def _write_pages(self, name: str, text: str, part: NotePart) -> None:
        """A text that is too long for one page goes on in others."""
        first = name
        while len(text) > limits.PAGE_LENGTH:
            kept, text = cut_text(text, limits.PAGE_LENGTH - _LINK_ROOM)
            following = self._page_names.new(first)
            self._pages.append(Page(name, f"{kept}\n\n{_link(following)}"))
            self._warn_of_length(following, part)
            name = following
        self._pages.append(Page(name, text))

    def _warn_of_length(self, page: str, part: NotePart) -> None:
        self._report.warn(
            tr('It is too long, and goes on in the page "{name}".', name=page), part.line, part.name
        )

    # Tables

    def _add_tables(self, head: NotePart, members: list[NotePart]) -> list[Block]:
        """Returns the blocks that need not stay as text, since their part is nothing but that table."""
        used: list[Block] = []
        for part in members:
            grids = list(_grids(part, head))
            items = [block for block in part.blocks if block.kind == "item"]
            if part.role == "table" and items and not grids:
                grids = [(part.name, tables.listed_grid(items, part.name), items)]
            for name, grid, blocks in grids:
                try:
                    table = tables.random_table(name, grid)
                except Refusal as refusal:
                    self._report.warn(
                        tr("{problem} This table stays text.", problem=refusal.text), blocks[0].line, name
                    )
                    continue
                table["name"] = self._table_names.new(
                    name if part.is_marked else _DIE_IN_NAME.sub("", name), part.parent
                )
                self._tables.append(table)
                self._outcome.tables.append(table["name"])
                # A row is plain text, so a table with comments, links or pictures stays a page too.
                has_more = any(block.comments or re.search(r"\[\[|\]\(", block.source) for block in blocks)
                used += blocks if part.role == "table" and not has_more else []
        return used

    # Scenes

    def _add_scene(self, head: NotePart, members: list[NotePart]) -> None:
        name = self._scene_names.new(
            FIRST_SCENE if fold(head.name) == FIRST_SCENE else head.name, head.parent
        )
        self._outcome.scene = name
        blocks = [block for part in members for block in _blocks_of(part, head)]
        fences = [block for block in blocks if exact.is_exact(block)]
        self._add_tables(head, members)
        text, left = self._text(head, members)
        hoard = self._hoard(name, members, left)
        placements = self._placements(blocks, left)
        given = self._stock(name, placements, fences).scenes.get(name, Scene())
        left |= dict.fromkeys((fence.line for fence in fences[:1]), "")
        kept = joined([block._replace(source=left.get(block.line, block.source)) for block in blocks])
        text, more = cut_text(given.text or text, limits.SCENE_TEXT_LENGTH)
        if more:
            self._report.warn(
                tr("Its text is too long to read aloud. The rest is in its notes."), head.line, name
            )
        notes = _tidy("\n\n".join(filter(None, (more, given.notes, kept, *map(_front_matter, members)))))
        if len(notes) > limits.SCENE_TEXT_LENGTH:
            notes, rest = cut_text(notes, limits.SCENE_TEXT_LENGTH - _LINK_ROOM)
            page = self._page_names.new(_notes_of(name))
            self._warn_of_length(page, head)
            self._write_pages(page, rest, head)
            notes += f"\n\n{_link(page)}"
        loot, hidden = numbered_loot(given.loot, (*given.hidden_loot, *hoard.items)[: limits.ENTRIES])
        money = min(given.hidden_money + hoard.money, limits.NUMBER)
        scene = replace(
            given, fight=None, text=text, notes=notes, loot=loot, hidden_loot=hidden, hidden_money=money
        )
        if scene != Scene() or not self._outcome.creatures:
            # A scene that holds nothing is in no campaign, so an empty room keeps its heading.
            self._scenes[name] = scene if scene != Scene() else Scene(notes=name)

    def _text(self, head: NotePart, members: list[NotePart]) -> tuple[str, dict[int, str]]:
        """The text to read aloud, and what each of its quotes leaves in the notes, by line."""
        texts, left = [], {}
        for part in members:
            is_read = part is head or outline.DESCRIPTION.match(part.words)
            for quote, reading in readings(part.blocks):
                if reading and is_read:
                    texts.append(reading.text)
                    left[quote.line] = reading.rest
                else:
                    problem = tr("This quote seems meant for a later moment, so it stays in the notes.")
                    self._report.warn(problem, quote.line, head.name)
            is_emptied = part.blocks and all(left.get(block.line) == "" for block in part.blocks)
            if part is not head and part.heading and is_emptied:
                left[part.heading.line] = "\n".join(part.heading.comments)
        return "\n\n".join(texts), left

    def _hoard(self, scene: str, members: list[NotePart], left: dict[int, str]) -> Treasure:
        whole = Treasure()
        for part in members:
            is_treasure = part.role == "above" and bool(outline.TREASURE.match(part.words))
            for block, words, is_alone in treasure.treasure_lines(part.blocks, is_treasure=is_treasure):
                hoard = self._vocabulary.treasure.read(words)
                whole.money += hoard.money
                whole.items += hoard.items
                if hoard.unread:
                    unread = shorten([words[:80] for words in hoard.unread])
                    problem = tr("This treasure stays in the notes, and is no loot: {words}.", words=unread)
                    self._report.warn(problem, block.line, scene)
                elif is_alone and hoard.says_all and (hoard.items or hoard.money) and not block.comments:
                    left[block.line] = ""
        return whole

    def _placements(self, blocks: list[Block], left: dict[int, str]) -> list[Placement]:
        stock, name = self._vocabulary.monsters.read(blocks), self._outcome.scene
        placements, repeated = chosen(stock)
        left |= dict.fromkeys(stock.used, "")
        here = {fold(one.monster.name) for one in placements}
        for problem, line in stock.problems:
            self._report.warn(problem, line, name)
        for template, found in (
            (
                tr("These are only mentioned, and don't stock the room: {names}."),
                [one for one in stock.mentioned if fold(one[0]) not in here],
            ),
            (
                tr("These are counted again, and only one count stocks the room: {names}."),
                [(one.monster.name, one.line) for one in repeated],
            ),
            (tr("These words in bold are not in the bestiary, and stock nothing: {names}."), stock.unknown),
        ):
            if found:
                names = shorten(list(dict.fromkeys(word for word, _ in found)))
                self._report.warn(tr(template.template, names=names), found[0][1], name)
        bestiary = self._vocabulary.rules.bestiary(self._vocabulary.known)
        return [
            one._replace(monster=override(bestiary.base(fold(one.monster.name)), one.monster))
            if one.is_block
            else one
            for one in placements
        ]

    def _stock(self, name: str, placements: list[Placement], fences: list[Block]) -> Campaign:
        """Adds the scene's creatures. Returns a campaign that has what its `paravent` block says of it."""
        vocabulary = self._vocabulary
        given = replace(vocabulary.known, last_id=self._last_id)
        for fence in fences[1:]:
            raise self._report.failure(tr("A scene takes one paravent block. Keep one."), fence.line)
        if fences:
            given = exact.read_scene_fence(self._report, fences[0], name, given, vocabulary.schema)
        made, problems = stocked(given, vocabulary.rules, name, placements) if placements else (given, [])
        for problem, line in problems:
            self._report.warn(problem, line, name)
        for sheet in (sheet for sheet in made.creatures.values() if not sheet.has_local_name):
            if fold(sheet.name) in self._npcs:
                problem = tr("Another entry has this name. Rename one of the two.")
                raise self._report.failure(
                    tr("{name}: {problem}", name=sheet.name, problem=problem), fences[0].line
                )
            self._npcs.add(fold(sheet.name))
        records: dict[str, Stat] = {k: v for k, v in made.memory.items() if k not in vocabulary.known.memory}
        self._creatures |= made.creatures
        self._memory |= records
        self._last_id, self._outcome.creatures = made.last_id, list(made.creatures.values())
        return given


def _blocks_of(part: NotePart, head: NotePart) -> list[Block]:
    """With its heading, unless that is now the name of a scene or a page and says no more than that name."""
    blocks = [block for block in part.blocks if not exact.is_for_adventure(block)]
    heading = part.heading
    if (
        heading
        and (part is not head or part.name.endswith("…") or re.search(r"(?<!\\)\[\[|\]\(", heading.inside))
        and not part.is_marked
    ):
        is_only_creature = bool(blocks) and all(block.entries and not block.source for block in blocks)
        return [
            heading._replace(source="") if is_only_creature and not heading.comments else heading,
            *blocks,
        ]
    return [heading._replace(source="\n".join(heading.comments)), *blocks] if heading else blocks


def _notes_of(name: str) -> str:
    return f"{name[: limits.NAME_LENGTH - 8]} (notes)"


def _front_matter(part: NotePart) -> str:
    return quoted(part.front_matter, SECRET) if part.front_matter else ""


def _link(name: str) -> str:
    return "[[" + " ".join(NOT_IN_LINKS.sub(" ", name).split()) + "]]"


def _tidy(text: str) -> str:
    return clean_lines(text.expandtabs(4))


def _grids(part: NotePart, head: NotePart) -> Iterator[tuple[str, tables.DieTable, list[Block]]]:
    """Each table of a part that has a die, with its name and its block. A callout may hold one."""
    caption, is_first = "", True
    for outer in part.blocks:
        is_quoted = outer.kind == "quote" and "|" in outer.inside
        for block in scan(outer.inside) if is_quoted else [outer]:
            if block.kind == "table" and (grid := tables.grid_in(block, caption or part.name)):
                is_named_by_part = is_first and (part is not head or head.role != "scene")
                own = plain_name(f"{head.name}: {grid.subject}".rstrip(": ").replace("\\", ""))
                yield caption or (part.name if is_named_by_part else own), grid, [outer]
                is_first = False
            caption = plain_name(block.inside).rstrip(": ") if _CAPTION.fullmatch(block.source) else ""
