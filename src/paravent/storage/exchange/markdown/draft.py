"""An adventure in Markdown before it is imported: its parts, what each becomes, and their campaign."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.engine.table import Table
from paravent.core.model.state import Campaign, kept_keys, kept_records
from paravent.core.notes.counts import folded
from paravent.core.notes.links import Target, Targets, find_links, loose
from paravent.core.sheets.treasure import hoard_of
from paravent.core.text.errors import Refusal
from paravent.core.text.links import Link
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Listing, Text, tr
from paravent.core.text.spelling import clean, fold, shorten
from paravent.core.text.values import read_name
from paravent.storage import limits
from paravent.storage.exchange.adventure import AdventureSource
from paravent.storage.exchange.definitions import names_in
from paravent.storage.exchange.markdown import exact
from paravent.storage.exchange.markdown.building import (
    AdventureBuilder,
    PartOutcome,
    Vocabulary,
    groups_of,
)
from paravent.storage.exchange.markdown.naming import own_bestiary
from paravent.storage.exchange.markdown.outline import CREATURE_LIST, NotePart, Role, guess_roles, parts_of
from paravent.storage.exchange.markdown.stat_blocks import ROOM_NUMBER, StatBlockReader
from paravent.storage.exchange.markdown.text import vault
from paravent.storage.exchange.markdown.text.blocks import Block
from paravent.storage.exchange.markdown.text.notes import Note
from paravent.storage.exchange.markdown.text.plain import escaped, plain_name
from paravent.storage.exchange.markdown.text.tables import grid_in
from paravent.storage.toml.report import ProblemReport

_RULE_FIELDS = (
    *("system", "house_rules", "options", "data", "rules"),
    *("features", "conditions", "bestiary", "items"),
)


class MarkdownAdventure(NamedTuple):
    """The same notes and the same choices always give the same campaign, whose title is its identity."""

    campaign: Campaign
    warnings: list[Text]
    # For each part that stands by itself.
    outcomes: dict[NotePart, PartOutcome]


class MarkdownDraft:
    """Raises `BadCampaign`. Change what a part becomes with `set_role`."""

    def __init__(
        self,
        table: Table,
        report: ProblemReport,
        notes: list[Note],
        *,
        is_folder: bool = False,
        is_pasted: bool = False,
    ) -> None:
        self.table, self.file = table, report.file
        # An importer is asked about each note, and would pay each time for the creatures on the table.
        self._stat_blocks = StatBlockReader(Table(without_contents(table.campaign), table.rules))
        # Those about stat blocks are many, and come last.
        self._warnings, self._stat_warnings = list(report.warnings), list[Text]()
        self._adventure: MarkdownAdventure | None = None
        # Those that it plays with, unless a `paravent` block says which.
        self.house_rules: tuple[str, ...] = ()
        self._is_untitled = is_pasted and not vault.stated_title(notes[0].text)
        if is_folder:
            names = vault.note_names(notes)
            notes = vault.relinked(notes, names)
            self._title = plain_name(escaped(self.file.resolve().name))
        else:
            self._title = vault.stated_title(notes[0].text) or vault.file_title(notes[0])
            names = [self._title]
        outlines = [self._outline(note, name, is_folder) for note, name in zip(notes, names, strict=True)]
        self.parts = [part for parts in outlines for part in parts]
        if len(self.parts) > limits.HEADINGS:
            raise report.failure(tr("It has too many headings: the limit is {limit}.", limit=limits.HEADINGS))
        self._fence = exact.read_adventure_fence(table, ((p.note, b) for p in self.parts for b in p.blocks))
        self._warnings += self._fence.warnings if self._fence else []
        monsters = self._vocabulary(self._base({part: [part] for part in self.parts})).monsters
        for parts in outlines:
            guess_roles(parts, monsters, is_in_folder=is_folder)
        self._keep_linked_headings()
        root = self.parts[0]
        if self._is_untitled and root.role == "table" and (grid := grid_in(root.content[0], "")):
            root.name = plain_name(escaped(grid.subject)) or root.name

    def _outline(self, note: Note, name: str, is_folder: bool) -> list[NotePart]:
        report = ProblemReport(note.path)
        matter, body = vault.front_matter(note.text)
        is_creature = any(CREATURE_LIST.search(folded(folder)) for folder in note.folders)
        blocks = self._stat_blocks.blocks(report, body, matter.count("\n") + 1, name if is_creature else "")
        unclosed = ProblemReport(note.path)
        for block in (block for block in blocks if block.is_open):
            unclosed.warn(tr("What opens here is never closed, so what follows is the GM's."), block.line)
        first = next((block for block in blocks if block.kind == "heading"), None)
        is_title = first and first.level == 1 and _is_title(plain_name(first.inside), name, is_folder)
        root = NotePart(name, note, first if is_title else None, None, is_title=not is_folder)
        if entries := self._stat_blocks.of_front_matter(report, matter):
            root.blocks.append(Block("creatures", 1, 1, "", entries=entries))
        else:
            root.front_matter = "\n".join(matter.strip().split("\n")[1:-1])
            is_only_title = "\n" not in root.front_matter and vault.stated_title(matter) == name
            if is_only_title and not name.endswith("…"):
                root.front_matter = ""
        self._warnings += unclosed.warnings
        self._stat_warnings += report.warnings
        parts = parts_of(root, blocks)
        # The front matter may give one title, and the only heading of the first level another.
        if root.is_title and first and first.level == 1 and [c.heading for c in root.children] == [first]:
            root.children[0].is_title = True
        return parts

    def _keep_linked_headings(self) -> None:
        """A heading with no text of its own becomes a page if a link needs one. An empty note does too."""
        links = [link for part in self.parts for _, link in _links(part)]
        linked = {loose(name) for link in links for name in (link.last_name, link.heading)}
        for part in (part for part in self.parts if part.role == "heading" and not part.is_title):
            if loose(part.name) in linked or not part.children:
                part.role = "page"

    @property
    def is_surely_adventure(self) -> bool:
        """False of what may be only a file of stat blocks, or a table of creatures."""
        return self._fence is not None or any(part.is_surely_scene for part in self.parts)

    def set_role(self, part: NotePart, role: Role, owner: NotePart | None = None) -> None:
        """With "above", `owner` is one of `owners_for(part)`."""
        self._change(part, role=role, owner=owner)

    def rename(self, part: NotePart, name: str) -> None:
        self._change(part, name=read_name(name))

    def _change(self, part: NotePart, **fields: object) -> None:
        """A change after which the adventure can't be read is refused."""
        old, adventure = {key: getattr(part, key) for key in fields}, self._adventure
        vars(part).update(fields)
        self._adventure = None
        try:
            self.adventure()
        except Refusal:
            vars(part).update(old)
            self._adventure = adventure
            raise

    def listed_parts(self) -> list[NotePart]:
        """All but the start of a note that has neither a title nor any text there."""
        return [part for part in self.parts if part.heading or part.role != "heading"]

    def owners_for(self, part: NotePart) -> list[NotePart]:
        """The last scene and the last page before a part in its note, and the part that it lies under."""
        before = [one for one in self.parts[: self.parts.index(part)] if one.note is part.note]
        last = {one.role: one for one in before}
        found = (last.get("scene"), last.get("page"), part.parent and part.parent.head())
        return list(dict.fromkeys(one for one in found if one and one.role in ("scene", "page", "heading")))

    def _base(self, groups: dict[NotePart, list[NotePart]]) -> Campaign:
        base = (
            self._fence.campaign
            if self._fence
            else Campaign(self.table.campaign.system, house_rules=self.house_rules)
        )
        self._entries = own_bestiary(groups, self.table.rules)
        entries = {fold(e.name): e for own in (base.bestiary, *self._entries.values()) for e in own}
        memory = base.memory | kept_records(self._stat_blocks.kept_keys)
        return replace(base, title=base.title or self._title, bestiary=tuple(entries.values()), memory=memory)

    def _vocabulary(self, base: Campaign) -> Vocabulary:
        """The adventure's own monsters and items come first, and then those of the campaign."""
        own = self.table.campaign
        like, rules = (base, self._fence.rules) if self._fence else (own, self.table.rules)
        lists = {
            key: tuple({fold(e.name): e for c in (own, base) for e in getattr(c, key)}.values())
            for key in ("bestiary", "items")
        }
        return Vocabulary(rules, without_contents(replace(like, **lists, memory=base.memory)))

    def adventure(self) -> MarkdownAdventure:
        if self._adventure is None:
            groups = groups_of(self.parts)
            base = self._base(groups)
            vocabulary = self._vocabulary(base)
            builder = AdventureBuilder(vocabulary, base)
            outcomes = {head: builder.add(head, members) for head, members in groups.items()}
            campaign = builder.campaign()
            for head, entries in self._entries.items():
                outcomes[head].entries = [entry.name for entry in entries]
            self._warn_of_links(campaign, groups, outcomes)
            of_parts = (one for outcome in outcomes.values() for one in outcome.warnings)
            warnings = [*self._warnings, *of_parts, *self._stat_warnings]
            if len(warnings) > limits.PROBLEMS:
                warnings[limits.PROBLEMS :] = [tr("There are too many warnings to list.")]
            self._adventure = MarkdownAdventure(campaign, warnings, outcomes)
        return self._adventure

    def source(self) -> AdventureSource:
        """What an import takes."""
        missing_rules = list(self._fence.skipped_rules.places) if self._fence else []
        return AdventureSource(self.file, self.adventure().campaign, self.adventure().warnings, missing_rules)

    def excerpt(self) -> list[str]:
        """The names to import it by, if it is a paste with no title, and so no version of any adventure."""
        return names_in(self.adventure().campaign) if self._is_untitled else []

    def _warn_of_links(
        self,
        adventure: Campaign,
        groups: dict[NotePart, list[NotePart]],
        outcomes: dict[NotePart, PartOutcome],
    ) -> None:
        """A link may also lead to what the campaign already has."""
        known = Targets(adventure, self.table.rules), Targets(self.table.campaign)
        for head, members in groups.items():
            outcome, report = outcomes[head], ProblemReport(head.note.path)
            source = Target("scene", outcome.scene) if outcome.scene else Target("page", outcome.page)
            for line, link in (found for part in members for found in _links(part)):
                if not (
                    link.is_attachment
                    or link.address in report.warned
                    or any(t.of(link, source) for t in known)
                ):
                    report.warned.add(link.address)
                    report.warn(
                        tr("The link [[{name}]] leads to nothing.", name=clean(link.address[:80])), line
                    )
            outcome.warnings += report.warnings

    def kind_of(self, part: NotePart) -> Text:
        """What a part became, in one word."""
        outcome = self.adventure().outcomes.get(part.head())
        if outcome is None or part.role == "above":
            return tr("left out") if outcome is None else tr("notes") if outcome.scene else tr("section")
        kinds = (
            (outcome.scene, tr("scene")),
            (part.role == "table" and outcome.tables, tr("table")),
            (outcome.page, tr("page")),
            (outcome.entries, tr("bestiary")),
        )
        return next((kind for is_so, kind in kinds if is_so), tr("heading"))

    def became(self, part: NotePart) -> Text:
        """What a part became, in a few words."""
        head, adventure = part.head(), self.adventure()
        if (outcome := adventure.outcomes.get(head)) is None:
            return tr("left out")
        if part is not head:
            name = outcome.scene or outcome.page or head.name
            return tr('notes of "{name}"', name=name) if outcome.scene else tr('part of "{name}"', name=name)
        kinds = [
            *([_named(tr("a scene"), outcome.scene, part)] if outcome.scene else []),
            *([_named(tr("a page"), outcome.page, part)] if outcome.page else []),
            *(_named(tr("a random table"), name, part) for name in outcome.tables),
            *([tr("in the bestiary: {names}", names=shorten(outcome.entries))] if outcome.entries else []),
        ]
        return tr("{text}", text=Listing(tuple(kinds), " · ")) if kinds else tr("only a heading")

    def contents(self, part: NotePart, *, with_text: bool = True) -> list[Text]:
        """What the scene that a part became holds, beside its notes."""
        adventure = self.adventure()
        outcome = adventure.outcomes.get(part, PartOutcome())
        scene = adventure.campaign.scenes.get(outcome.scene)
        counts = Counter((split_number(sheet.name)[0], sheet.hidden) for sheet in outcome.creatures)
        monsters = [_counted(name, count, is_hidden) for (name, is_hidden), count in counts.items()]
        seen, hidden = (
            hoard_of(scene, hidden=is_hidden).labels(self.table.rules) if scene else []
            for is_hidden in (False, True)
        )
        return [
            *([tr("a text to read aloud")] if with_text and scene and scene.text else []),
            *([tr("monsters: {names}", names=monsters)] if monsters else []),
            *([tr("loot: {names}", names=seen)] if seen else []),
            *([tr("hidden loot: {names}", names=hidden)] if hidden else []),
        ]

    def report(self) -> list[Text]:
        """A line for each part."""
        return [
            tr(
                "{name} → {meaning}.",
                name=part.name,
                meaning=Listing((self.became(part), *self.contents(part)), " · "),
            )
            for part in self.listed_parts()
        ]


def without_contents(campaign: Campaign) -> Campaign:
    """A campaign that plays by the same rules, and has no creature, scene, page or table."""
    rules = {key: getattr(campaign, key) for key in _RULE_FIELDS}
    return Campaign(**rules, memory=kept_records(kept_keys(campaign)))


def _is_title(heading: str, name: str, is_folder: bool) -> bool:
    """The heading `Cellar` is the title of the note `Crypt/2 - Cellar`."""
    own = folded(name.rpartition("/")[2] if is_folder else name)
    number = ROOM_NUMBER.match(own) if is_folder else None
    return loose(heading) in (loose(own), loose(own[number.end() :] if number else own))


def _named(kind: Text, name: str, part: NotePart) -> Text:
    return kind if name == part.name else tr('{kind}, "{name}"', kind=kind, name=name)


def _counted(name: str, count: int, is_hidden: bool) -> Text | str:
    label = tr("{name} ×{count}", name=name, count=count) if count > 1 else name
    return tr("{name} (hidden)", name=label) if is_hidden else label


def _links(part: NotePart) -> Iterator[tuple[int, Link]]:
    for block in (block for block in part.blocks if "[[" in block.source and block.kind != "fence"):
        line, at = block.line, 0
        for link in find_links(block.source):
            line, at = line + block.source.count("\n", at, link.start), link.start
            yield min(line, block.end), link
