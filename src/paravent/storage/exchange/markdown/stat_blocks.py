"""Finding the stat blocks among an adventure's other text, and reading them with the usual importers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from paravent.core.engine.table import Table
from paravent.core.model.state import Template
from paravent.core.notes.counts import folded
from paravent.core.text.messages import tr
from paravent.storage.exchange.draft import Draft
from paravent.storage.exchange.headings import Headings
from paravent.storage.exchange.markdown import treasure
from paravent.storage.exchange.markdown.text.aloud import looks_like_stats
from paravent.storage.exchange.markdown.text.blocks import RULE, SECRET, Block, joined, scan
from paravent.storage.exchange.markdown.text.plain import plain_line, plain_name
from paravent.storage.exchange.markdown.text.tables import cells_of, die_in
from paravent.storage.exchange.records import Column, Records, SourceRow
from paravent.storage.exchange.sources import read_stat_blocks
from paravent.storage.exchange.verdict import verdict
from paravent.storage.problems import BadCampaign
from paravent.storage.toml.report import ProblemReport

ROOM_NUMBER = re.compile(
    r"\W{0,4}(?:(?:room|area|scene|location|encounter|paragraph|salle|piece|zone|lieu|rencontre|paragraphe|n°"
    r"|§) ?#?[a-z]?\d{1,4}[a-z]?\b|[a-z]{0,2}\d{1,3}(?:[.-]\d{1,2})?[a-z]?(?:[.):]| -| ?:)(?!\d)|"
    r"(?!d\d)[a-z]?\d{1,3}(?: |$)|\d{1,4}[a-z]?$)"
)
_SECTION = re.compile(
    r"\b(?:(?:re)?actions?|traits?|features|abilities|attacks|spells|spellcasting|regional effects|capacites"
    r"|aptitudes|attaques|sorts|effets regionaux)\b"
)
_ROOM_LABEL = re.compile(
    r"\W*(?:tactics|developments?|secrets?|exits|tactiques?|developpements?|sorties)[*_ ]*[.:]"
)
_REFERENCE = re.compile(r"\s*(?:monster|creature): *[\"']?([^\n\"]+?)[\"']?\s*", re.IGNORECASE)
_PICTURE = re.compile(r"!\[\[[^\[\]\n]{1,400}\]\]|!\[[^\[\]\n]{0,200}\]\([^()\n]{1,600}\)")
_STARTS_MARKED = re.compile(r" *(?:[*_<|]|[-+] )")
_NAMED = re.compile(r"\W{0,6}?(?:\*\*|__|#{1,6} )([^*_\n]{1,80})(?:\*\*|__|\n)")
_VALUE = r"[+-]?\d\w*(?: ?[+/-] ?\d+\b)?"
_LABEL = r"[^\W\d][^\d:=,;|()+\n]{0,30}?"
_PAIR = re.compile(
    rf"(?<!\w)(?P<label>{_LABEL}) ?[:=]? ?(?<![^\W\d]\B)(?P<value>{_VALUE}(?: \([^()]{{1,40}}\))?)(?!\S)"
)
_REVERSED_PAIR = re.compile(rf"(?P<value>{_VALUE}) (?P<label>{_LABEL})")
_NAME_LINE = re.compile(r"\W*(?:\*\*|__|<(?:h\d|b|strong)>)|\s*[^\W\d_a-z][\w'’-]*(?: [\w'’-]+){0,3}\s*$")
_ONE_LINER = re.compile(r"[^:]{1,80}:.{0,20}\d")
# Without bold, a paragraph of a stat block is a short line, or starts with the name of an action.
_PLAIN_RULE = re.compile(r"[^.\n]{1,60}(?:\n|$)|[\w'’/-]+(?: [\w'’/-]+){0,3}(?: \([^()]{1,60}\))?[.:] ")
_LONGEST_STAT_LINE = 400


def referred_name(fence: Block) -> str:
    """The monster that a `statblock` fence only names, or ""."""
    found = (
        _REFERENCE.fullmatch(fence.inside) if fence.label == "statblock" and len(fence.inside) < 200 else None
    )
    return plain_name(found[1]) if found else ""


class StatBlockReader:
    def __init__(self, table: Table) -> None:
        self._table, self._headings = table, Headings(table.rules, as_heroes=False)
        # The unknown keys that the entries bring, of which a campaign's file need not warn.
        self.kept_keys: dict[str, None] = {}

    def blocks(self, report: ProblemReport, text: str, first_line: int, creature: str = "") -> list[Block]:
        """The blocks of a note, in which each stat block that could be read is one block of creatures.

        If the note is about one `creature`, stats that have no name or title of their own are its.
        """
        blocks = scan(text, first_line)
        starts = self._starts(report, blocks)
        if starts - {block.line for block in blocks}:
            blocks = scan(text, first_line, starts)
        fenced = self._fenced(report, [b for b in blocks if b.label == "statblock" and not referred_name(b)])
        found, at, title = list[Block](), 0, ""
        while at < len(blocks):
            block, end = blocks[at], at + 1
            if block.line in starts and _is_title(block, blocks[end : end + 1]):
                end = _end_of_block(blocks, at, starts)
                found += self._printed(report, blocks[at:end])
            else:
                found.append(fenced.get(block.line) or self._single(report, block, title or creature))
            at, title = end, block.inside if block.kind == "heading" else ""
        return found

    def of_front_matter(self, report: ProblemReport, matter: str) -> tuple[Template, ...]:
        return (
            self._entries(report, 1, partial(self._records, report, matter)) if "statblock" in matter else ()
        )

    def _records(self, report: ProblemReport, text: str) -> Records | None:
        return read_stat_blocks(self._table, ProblemReport(report.file), text)

    def _starts(self, report: ProblemReport, blocks: list[Block]) -> set[int]:
        """The lines at which an importer finds a creature, outside quotes and fences."""
        lines: list[str] = []
        for block in (block for block in blocks if block.kind in ("heading", "text", "item", "table")):
            lines += [""] * (block.line - 1 - len(lines)) + block.source.split("\n")
        try:
            records = self._records(report, "\n".join(lines))
        except BadCampaign as error:
            report.warnings.append(tr("{problem} Its stat blocks stay text.", problem=error.problems[0]))
            return set()
        return {row.line for row in records.rows} if records else set()

    def _entries(
        self, report: ProblemReport, line: int, read: Callable[[], Records | None]
    ) -> tuple[Template, ...]:
        """The monsters of what `read` gives, whose problems are all put at `line`."""
        try:
            if not (records := read()) or any(row.is_hero for row in records.rows):
                return ()
            records = records._replace(rows=[row._replace(line=line) for row in records.rows])
            found = verdict(Draft(self._table, report.file, records, as_heroes=False), skips_bad=False)
        except BadCampaign as error:
            problem = error.problems[0]
            report.warn(
                tr("{problem} This stat block stays text.", problem=problem.args.get("problem", problem)),
                line,
            )
            return ()
        report.warnings += found.warnings
        self.kept_keys |= dict.fromkeys(found.kept_keys)
        return found.monsters

    def _fenced(self, report: ProblemReport, fences: list[Block]) -> dict[int, Block]:
        """By their lines. They are read together, since one may extend another."""
        try:
            records = self._records(report, "\n".join(fence.source for fence in fences)) if fences else None
        except BadCampaign as error:
            report.warnings.append(tr("{problem} Its stat blocks stay text.", problem=error.problems[0]))
            return {}
        if not records or len(records.rows) != len(fences):
            return {}
        return {
            fence.line: _as_creatures(
                fence, self._entries(report, fence.line, partial(records._replace, rows=[row]))
            )
            for fence, row in zip(fences, records.rows, strict=True)
        }

    def _printed(self, report: ProblemReport, own: list[Block]) -> Iterator[Block]:
        first, source = own[0], joined(own)
        if first.kind == "heading" and (number := ROOM_NUMBER.match(first.inside.casefold())):
            source = joined([first._replace(source=f"## {first.inside[number.end() :]}"), *own[1:]])
        entries = self._entries(report, first.line, partial(self._records, report, source))
        body = own[1:] if first.kind == "heading" else own
        if first.kind == "heading":
            yield first
        if body:
            comments = tuple(comment for block in body for comment in block.comments)
            whole = Block("kept", body[0].line, body[-1].end, joined(body), comments=comments)
            yield _as_creatures(whole, entries)

    def _single(self, report: ProblemReport, block: Block, title: str) -> Block:
        """A quote, a table or a line of stats may be a stat block all by itself."""
        read: Callable[[], Records | None]
        if block.kind == "table":
            read = partial(self._rows, block, title)
        elif block.kind == "quote" and (looks_like_stats(block.inside) or "```statblock" in block.inside):
            return self._quoted(report, block._replace(label=SECRET), title)
        elif block.kind in ("text", "item", "quote"):
            read = partial(self._stat_line, block, title)
        else:
            return block
        return _as_creatures(block, self._entries(report, block.line, read))

    def _quoted(self, report: ProblemReport, quote: Block, title: str) -> Block:
        """A block that has no name of its own takes the title above it."""
        warnings, is_named = len(report.warnings), "#" in quote.inside[:200]
        named = f"## {title}\n{quote.inside}" if title and not ROOM_NUMBER.match(folded(title)) else ""
        for read in (
            partial(self._records, report, quote.inside),
            partial(self._stat_line, quote, title),
            partial(self._records, report, "" if is_named else named),
        ):
            if (entries := self._entries(report, quote.line, read)) or len(report.warnings) > warnings:
                return _as_creatures(quote, entries)
        report.warn(tr("This looks like a stat block, but it can't be read. It stays text."), quote.line)
        return quote

    def _rows(self, table: Block, title: str) -> Records | None:
        """A table of creatures has columns of names and of life. Under a title, one row needs no name."""
        header, *body = cells_of(table)
        header = list(map(plain_line, header))
        keys = {self._headings.key(cell) for cell in header if len(cell) < 200}
        if "life" not in keys or not body or any(die_in(cell, is_alone=True) for cell in header):
            return None
        rows = [list(map(plain_line, row[: len(header)])) for row in body]
        if "name" not in keys:
            if len(rows) > 1 or not title or ROOM_NUMBER.match(folded(title)):
                return None
            header, rows = ["name", *header], [[plain_name(title), *rows[0]]]
        return _spreadsheet(header, rows, table.line)

    def _stat_line(self, block: Block, title: str) -> Records | None:
        """A name in bold or in the title above, then the game's own stats: `**Wolf**: life 14, attack 9`."""
        if len(block.inside) > _LONGEST_STAT_LINE or len(re.findall(r"\d+", block.inside)) < 2:
            return None
        named = _NAMED.match(block.inside)
        named = None if named and self._headings.key(named[1].strip(" :.")) else named
        name = plain_name(named[1] if named else title).strip(" :.")
        pairs = list(_pairs(block.inside[named.end() if named else 0 :]))
        keys = [self._headings.key(label) if label else None for label, _ in pairs]
        if "life" not in keys or keys[0] is None or len(keys) - keys.count(None) <= max(1, keys.count(None)):
            return None
        if not name or ROOM_NUMBER.match(folded(name)):
            return None
        return _spreadsheet(
            ["name", *(label for label, _ in pairs)], [[name, *(v for _, v in pairs)]], block.line
        )


def _is_title(block: Block, following: list[Block]) -> bool:
    """An importer takes any line above some stats for their name, even a sentence or a room's heading."""
    first = block.inside.partition("\n")[0]
    if block.kind != "heading":
        return bool(_NAME_LINE.match(first) or _ONE_LINER.match(first))
    is_above_stats = any(b.kind != "quote" and re.match(r"[^.\n]{1,80}(?:\n|$)", b.inside) for b in following)
    return is_above_stats or not ROOM_NUMBER.match(folded(block.inside))


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    """The labels and values of a line of stats. Any other words come with no label."""
    for piece in re.split(
        r"[,;|·\n]|\s[-–—/]\s(?!\d)", re.sub(r"[*_]", "", re.sub(r"[^\S\n]", " ", text)).strip(" :.\n")
    ):
        piece = piece.strip(" :.-–—")
        piece = piece[1:] if piece.startswith("(") else piece
        piece = piece[:-1] if piece.endswith(")") and "(" not in piece else piece
        if reversed_pair := _REVERSED_PAIR.fullmatch(piece):
            yield reversed_pair["label"], reversed_pair["value"]
        elif piece and not _PAIR.sub("", piece).strip():
            yield from ((pair["label"].strip(), pair["value"]) for pair in _PAIR.finditer(piece))
        elif piece:
            yield "", piece


def _spreadsheet(header: list[str], rows: list[list[str]], line: int) -> Records:
    filled = [SourceRow(line, {at: cell for at, cell in enumerate(row) if cell}) for row in rows if any(row)]
    return Records(tr("Spreadsheet"), [Column(cell) for cell in header], filled, line)


def _as_creatures(block: Block, entries: tuple[Template, ...]) -> Block:
    """The bestiary keeps a block's words, but not its pictures and comments, which stay where they were."""
    if not entries:
        return block
    rest = "\n\n".join([*_PICTURE.findall(block.source), *block.comments])
    return block._replace(kind="creatures", source=rest, inside=block.source, entries=entries)


def _end_of_block(blocks: list[Block], start: int, starts: set[int]) -> int:
    """A stat block ends with its last labelled paragraph. The plain prose after that is the adventure's."""
    end = reach = start + 1
    has_bold = has_stats = has_actions = False
    while reach < len(blocks) and blocks[reach].line not in starts:
        block, before = blocks[reach], blocks[reach - 1]
        if _is_past_block(block, has_actions=has_actions):
            break
        has_stats = has_stats or bool(re.search(r"\d", block.inside))
        has_bold = has_bold or block.inside.lstrip(" -").startswith(("**", "__"))
        has_actions = has_actions or block.kind == "heading" or block.inside.startswith(("***", "**_"))
        goes_on = (
            before.kind == "heading" or before.end + 1 == block.line or before.inside.rstrip().endswith(":")
        )
        signs = (
            block.kind in ("heading", "table") or not has_stats,
            _STARTS_MARKED.match(block.inside) or (not has_bold and _PLAIN_RULE.match(block.inside)),
            goes_on and end == reach,
        )
        reach += 1
        end = reach if any(signs) and not RULE.fullmatch(block.inside) else end
    return end


def _is_past_block(block: Block, *, has_actions: bool) -> bool:
    """Whether a block can be no part of the stat block above it."""
    if block.kind == "heading":
        return not _SECTION.search(folded(block.inside))
    if block.kind == "table":
        return bool(die_in(block.inside.partition("\n")[0]))
    is_for_room = treasure.LABEL.match(block.inside) or _ROOM_LABEL.match(folded(block.inside[:40]))
    return block.kind not in ("text", "item") or (has_actions and bool(is_for_room))
