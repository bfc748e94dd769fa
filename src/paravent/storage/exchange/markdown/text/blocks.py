"""Cutting a note into blocks, each of which keeps its Markdown and its line.

A CommonMark parser won't do for this. Obsidian's comments and Homebrewery's boxes hide headings from it or
show it false ones. It also takes the line after a quote for part of it, and a note would be read aloud.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from paravent.core.model.state import Template
from paravent.core.text.spelling import fold

# "kept" is text between two marks, which is taken as it is. "creatures" is a stat block that has been read.
BlockKind = Literal["heading", "text", "item", "quote", "table", "fence", "kept", "mark", "creatures"]
READ_ALOUD, SECRET = "readaloud", "secret"

FRONT_MATTER = re.compile(
    r"\A\s*?---[ \t]*\n(?=[\w\"'][^\n]*:)(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
CALLOUT = re.compile(r"[ >]*\\?\[ ?!([^\[\]\n]{1,60})\][+-]? *(.*)")
ITEM = re.compile(r" *(?:[-*+]|\d{1,3}[.)]) +")
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *")
_MARK = re.compile(r"<!-- paravent: ([a-z]+)( \d{1,9})? -->")
_FENCE = re.compile(r" *(`{3,}(?=[^`]*$)|~{3,}) *(.*)")
_COMMENT = re.compile(r"\\.|`[^`\n]{1,400}`|(?P<opens>%%|<!--)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?: +|$|(?<=##)(?=[^#]))(.*)")
_MARGIN = re.compile(r"^(?:[#>*+-]|\d\.)[#> ]*[\u00a0\u202f]", re.MULTILINE)
_QUOTE = re.compile(r" ?> ?")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[ |:-]+")
# A line that starts with a label, in bold or before a colon, starts a block.
_LABELLED = re.compile(r" *(?:\*\*|__|[^\W\d]{3,12}\s?:\s)")
_BOLD_WORDS = re.compile(r" *[*_]++[^*_:.]*+[*_]++(?!\s?:)")
# These lines only lay out a page of Homebrewery.
_LAYOUT = re.compile(
    r"\s*(?:\\(?:page|column)(?:break(?:Num)?)?|:+|\}\}|\{\{[\w,:#%\".-]*|\{\{pageNumber[^{}]*\}\})\s*"
)
_BOX_OPENS = re.compile(
    r"\s*(?:\{\{(?P<braces>[^\s{}]*)|:{3,} *(?P<colons>\S+)|<(?P<tag>div|aside|section|details|blockquote"
    r"|style)\b(?P<attributes>[^<>]{0,400})>)",
    re.I,
)
_BOX_SIGNS = re.compile(r"\{\{|\}\}|^\s*:{3,} *\S?|</?(?:div|aside|section|details|blockquote|style)\b", re.I)
_ALOUD_KINDS = re.compile(
    r"(?:read[ _-]?(?:aloud|out)|aloud|read|boxed(?:[ _-]?text)?|descriptive|description|narration|flavou?r|"
    r"(?:a[ _-]?)?lire|lecture|(?:a[ _-]?)?voix[ _-]?haute|encadre)"
)
_GM_KINDS = re.compile(
    r"\b(?:notes?|monster|stat-?blocks?|sidebar|secrets?|spoilers?|hidden|[gd]m|mj|gmonly|warning|tip|info"
    r"|danger|details|style|aside|none)\b"
)


class Block(NamedTuple):
    kind: BlockKind
    # The numbers of its first line and its last.
    line: int
    end: int
    # As it goes into notes or a page.
    source: str
    # Without comments: a heading's title, or what a quote or a fence holds.
    inside: str = ""
    # The kind of a callout, the language of a fence, or the word of a mark.
    label: str = ""
    level: int = 0
    comments: tuple[str, ...] = ()
    # True of a fence, a comment or a box that is never closed.
    is_open: bool = False
    entries: tuple[Template, ...] = ()


def joined(blocks: list[Block]) -> str:
    """The Markdown of these blocks. Those that touched in their file still do."""
    pieces, end = [], -9
    for block in (block for block in blocks if block.source):
        pieces += ["\n" if block.line == end + 1 else "\n\n", block.source]
        end = block.end
    return "".join(pieces[1:])


def quoted(text: str, label: str = "") -> str:
    lines = [f"[!{label}]"] * bool(label) + text.split("\n")
    return "\n".join(f"> {line}" if line else ">" for line in lines)


def mark(word: str) -> str:
    """The comment by which an author says what a part is."""
    return f"<!-- paravent: {word} -->"


def callout_kind(written: str) -> str:
    kind = fold(written.partition("|")[0])
    return READ_ALOUD if _ALOUD_KINDS.fullmatch(kind) else kind or SECRET


def scan(text: str, first_line: int = 1, breaks: Collection[int] = ()) -> list[Block]:
    """A paragraph also ends before each line of `breaks`."""
    lines = list(_boxed(list(_lines(_with_plain_margins(text).split("\n"), first_line))))
    return list(_grouped(lines, breaks))


def _with_plain_margins(text: str) -> str:
    """Tabs become spaces. So do the spaces that don't break, after the marks that start a line."""
    return _MARGIN.sub(lambda margin: re.sub("[\u00a0\u202f]", " ", margin[0]), text.expandtabs(4))


# Lines. A fence is one of them, and so is a line with all those that its comment runs over.


def _lines(lines: list[str], first: int) -> Iterator[Block]:
    at = 0
    while at < len(lines):
        line = lines[at]
        if found := _MARK.fullmatch(line.strip()):
            block = _marked(lines, at, found)
        elif fence := _FENCE.fullmatch(line):
            block = _fenced(lines, at, fence)
        elif "%%" in line or "<!--" in line:
            block = _commented(lines, at)
        else:
            block = Block("text", at, at, line, line)
        yield block._replace(line=at + first, end=block.end + first)
        at = block.end + 1


def _marked(lines: list[str], at: int, found: re.Match[str]) -> Block:
    if found[1] != "keep":
        return Block("mark", at, at, "", label=found[1])
    closing = mark(f"end{found[2] or ''}")
    end = next((n for n in range(at + 1, len(lines)) if lines[n].strip() == closing), len(lines))
    return Block("kept", at, end, "\n".join(lines[at + 1 : end]).strip("\n"), is_open=end == len(lines))


def _fenced(lines: list[str], at: int, fence: re.Match[str]) -> Block:
    def closes(line: str) -> bool:
        return line.strip().startswith(fence[1]) and not line.strip().strip(fence[1][0])

    end = next((n for n in range(at + 1, len(lines)) if closes(lines[n])), len(lines))
    inside, label = "\n".join(lines[at + 1 : end]), fold(fence[2][:80])
    block = Block("fence", at, end, "\n".join(lines[at : end + 1]), inside, label, is_open=end == len(lines))
    if not label.startswith("ad-"):
        return block
    # Obsidian's admonitions are callouts in a fence, with their options on their first lines.
    kind = SECRET if block.is_open else callout_kind(label.removeprefix("ad-"))
    shown = list(_lines(inside.replace("```", "").replace("~~~", "").split("\n"), 0))
    words = re.sub(r"\A(?:(?:title|collapse|icon|color):.*\n)+", "", "\n".join(one.inside for one in shown))
    comments = tuple(comment for one in shown for comment in one.comments)
    return block._replace(
        kind="quote", source=quoted(inside, kind), inside=words, label=kind, comments=comments
    )


def _commented(lines: list[str], first: int) -> Block:
    at, place, shown, comments, is_open = first, 0, list[str](), list[str](), False
    start = 0
    while not is_open and (found := _COMMENT.search(lines[at], place)):
        place = found.end()
        if found["opens"]:
            shown.append(lines[at][start : found.start()])
            closer, pieces, start = "%%" if found["opens"] == "%%" else "-->", [], found.start()
            while (stop := lines[at].find(closer, place)) < 0 and at + 1 < len(lines):
                pieces.append(lines[at][start:])
                at, place, start = at + 1, 0, 0
            is_open, place = stop < 0, len(lines[at]) if stop < 0 else stop + len(closer)
            comments.append("\n".join([*pieces, lines[at][start:place]]))
            start = place
    source, inside = "\n".join(lines[first : at + 1]), "".join([*shown, lines[at][start:]])
    return Block("text", first, at, source, inside, comments=tuple(comments), is_open=is_open)


# Boxes: those of Homebrewery, of HTML and of `:::`. One of a known kind becomes a callout.


def _box_kind(opening: re.Match[str]) -> str:
    words = fold(" ".join(filter(None, opening.groups())))
    if _GM_KINDS.search(words) and not re.fullmatch(rf"aside class=.{_ALOUD_KINDS.pattern}.", words):
        return SECRET
    is_aloud = words == "blockquote" or re.search(rf"(?<![\w-]){_ALOUD_KINDS.pattern}(?![\w-])", words)
    return READ_ALOUD if is_aloud else ""


def _box_ends(lines: list[Block]) -> dict[int, int]:
    """By the index of a line that opens a box, the index of the line that closes it."""
    stacks: dict[str, list[tuple[int, bool]]] = {}
    ends = {}
    for at, line in enumerate(lines):
        for number, sign in enumerate(_BOX_SIGNS.findall(line.inside) if line.kind == "text" else ()):
            stack = stacks.setdefault(
                "{" if sign in ("{{", "}}") else ":" if ":" in sign else sign.strip("</").lower(), []
            )
            if not (sign == "}}" or sign.startswith("</") or not sign.strip(": ")):
                stack.append((at, number == 0))
            elif stack and (opened := stack.pop())[1]:
                ends[opened[0]] = at
    return ends


def _boxed(lines: list[Block]) -> Iterator[Block]:
    ends, at = _box_ends(lines), 0
    while at < len(lines):
        line, end = lines[at], at
        opening = _BOX_OPENS.match(line.inside) if line.kind == "text" else None
        if opening and (kind := _box_kind(opening)):
            headings = (n for n in range(at + 1, len(lines)) if _HEADING.fullmatch(lines[n].source))
            end = ends[at] if at in ends else next(headings, len(lines)) - 1
            yield _box(lines[at : end + 1], opening, kind, is_open=at not in ends)
        elif line.kind != "text" or not _LAYOUT.fullmatch(line.source):
            yield line
        at = end + 1


def _box(lines: list[Block], opening: re.Match[str], kind: str, *, is_open: bool) -> Block:
    def held(texts: list[str]) -> str:
        text = "\n".join(texts).replace(opening[0], "", 1)
        return re.sub(r"(?:\}\}|:::|</\w+>)\Z", "", text.rstrip()).strip()

    kind = SECRET if is_open else kind
    inside = held([line.inside if line.kind == "text" else line.source for line in lines])
    source = quoted(held([line.source for line in lines]), kind)
    comments = tuple(comment for line in lines for comment in line.comments)
    return Block("quote", lines[0].line, lines[-1].end, source, inside, kind, 0, comments, is_open)


# Blocks


def _is_words(line: Block) -> bool:
    return line.kind == "text" and bool(line.source.strip()) and not _HEADING.fullmatch(line.inside)


def _merged(kind: BlockKind, lines: list[Block], inside: str = "", label: str = "") -> Block:
    source, inside = (
        "\n".join(line.source for line in lines),
        inside or "\n".join(one.inside for one in lines),
    )
    comments = tuple(comment for line in lines for comment in line.comments)
    return Block(kind, lines[0].line, lines[-1].end, source, inside, label, 0, comments, lines[-1].is_open)


def _starts_table(lines: list[Block], at: int) -> bool:
    return (
        "|" in lines[at].inside and at + 1 < len(lines) and bool(_TABLE_RULE.fullmatch(lines[at + 1].source))
    )


def _grouped(lines: list[Block], breaks: Collection[int]) -> Iterator[Block]:
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if line.kind != "text":
            yield line
        elif heading := _HEADING.fullmatch(line.inside):
            title = re.sub(r"(?<= )#+$", "", heading[2].strip()).strip()
            yield line._replace(kind="heading", inside=title, level=len(heading[1]))
        elif _QUOTE.match(line.inside):
            end, quote = _quote(lines, at)
            yield quote
        elif _starts_table(lines, at):
            while end < len(lines) and _is_words(lines[end]) and "|" in lines[end].inside:
                end += 1
            yield _merged("table", lines[at:end])
        elif level := _underlined(lines, at):
            end += 1
            yield line._replace(
                kind="heading", end=line.end + 1, source=f"{'#' * level} {line.source}", level=level
            )
        elif line.source.strip():
            while end < len(lines) and _goes_on(lines, end) and lines[end].line not in breaks:
                end += 1
            yield _merged("item" if ITEM.match(line.inside) else "text", lines[at:end])
        at = end


def _underlined(lines: list[Block], at: int) -> int:
    """The level of a title over `===` or `---`, or 0. Under a sentence, dashes are only a rule."""
    title, below = lines[at].inside.strip(), lines[at + 1].source.strip() if at + 1 < len(lines) else ""
    if not re.fullmatch(r"={3,}|-{3,}", below) or not re.fullmatch(r"\w[^|]{0,79}(?<![.!?:*)])", title):
        return 0
    return 0 if at and lines[at - 1].source.strip() else 1 if below[0] == "=" else 2


def _goes_on(lines: list[Block], at: int) -> bool:
    text = lines[at].inside
    above = lines[at - 1].inside
    # A wrapped sentence may put its bold at the start of a line.
    is_wrapped = above[-1:].isalnum() and not _LABELLED.match(above) and _BOLD_WORDS.match(text)
    starts = _QUOTE.match(text) or ITEM.match(text) or (_LABELLED.match(text) and not is_wrapped)
    is_apart = RULE.fullmatch(text) or RULE.fullmatch(above) or _starts_table(lines, at)
    return _is_words(lines[at]) and not (starts or is_apart)


def _quote(lines: list[Block], at: int) -> tuple[int, Block]:
    """Lines without `>` are no part of a quote, unless it goes on after them. It is then the GM's."""
    end = reach = at + 1
    while reach < len(lines) and _is_words(lines[reach]):
        reach += 1
        end = reach if _QUOTE.match(lines[reach - 1].inside) else end
    own = lines[at:end]
    inside = [
        _QUOTE.sub("", line.inside, count=1) if _QUOTE.match(line.inside) else line.inside for line in own
    ]
    callout = CALLOUT.fullmatch(own[0].inside)
    label = callout_kind(callout[1]) if callout else ""
    if label in ("", READ_ALOUD) and not all(
        _QUOTE.match(line.inside) or not line.inside.strip() for line in own
    ):
        label = SECRET
    inside[0] = f"{callout[2]}\n" if callout else inside[0]
    return end, _merged("quote", own, "\n".join(inside) or " ", label)
