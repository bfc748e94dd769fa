"""Markdown as the plain text that is read aloud, and plain text as Markdown."""

from __future__ import annotations

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from paravent.core import limits
from paravent.core.text.links import LINK, read_link
from paravent.core.text.spelling import clean, clean_lines, fold

_MARKUP = re.compile(r"[\\`*_\[<&~={]| \n")
_DECORATION = re.compile(
    r"(?<!\\)(?:==(?=\S)|(?<=[^\s\\])==|\{[:#][^{}\n]{0,80}\}|(?<!\S)\^[\w-]{1,40}$)", re.M
)
_BREAK = re.compile(r"</?(?:p|div|li|h\d|hr|tr)\b|<br\b", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|font|center|small|big|su[bp]|mark|img|[ou]l|cite|q)\b", re.I
)
# A line that starts so is no part of the line above it.
_NEW_LINE = re.compile(r"[-*+] |\d{1,3}[.)] |[—–|]|#{1,6} ")


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def _words(token: Token) -> str:
    if token.type == "html_inline":
        return "\n" if _BREAK.match(token.content) else "" if _TAG.match(token.content) else token.content
    return {"softbreak": " ", "hardbreak": "\n", "image": ""}.get(token.type, token.content)


def _label(match: re.Match[str]) -> str:
    link = read_link(match)
    return "" if link.is_embed else link.label


def plain(markdown: str) -> str:
    """One paragraph without its markup. A link leaves its label, and a picture nothing."""
    if not _MARKUP.search(markdown) and "^" not in markdown:
        return re.sub(r"\n *", " ", markdown).strip()
    # The parser's cost grows faster than a paragraph that is all brackets, so a huge one is read in parts.
    text, size = _DECORATION.sub("", LINK.sub(_label, markdown)), 4 * limits.SCENE_TEXT_LENGTH
    parts = (_parser().parseInline(text[at : at + size])[0] for at in range(0, len(text), size))
    return "".join(_words(token) for part in parts for token in part.children or ()).strip()


def plain_line(markdown: str) -> str:
    return " ".join(clean(plain(markdown)).split())


def plain_name(markdown: str) -> str:
    """A heading as a name, cut to the length that one may have. It is "" if it has no letter or sign."""
    name = plain_line(markdown)
    if len(name) > limits.NAME_LENGTH:
        name = name[: limits.NAME_LENGTH - 1].rstrip() + "…"
    return name if fold(name) else ""


def plain_text(markdown: str) -> str:
    """Paragraphs with a blank line between them. Lines that were only wrapped are joined."""
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n|(?i:</?(?:p|div)\b[^<>]{0,200}>)", markdown):
        runs: list[list[str]] = []
        for line in paragraph.strip().split("\n"):
            if not runs or _NEW_LINE.match(line.lstrip()) or runs[-1][-1].startswith("#"):
                runs.append([])
            runs[-1].append(line.lstrip())
        lines = (plain(re.sub(r"^#{1,6} |^[*+](?= )", _bullet, "\n".join(run))) for run in runs)
        paragraphs.append("\n".join(filter(None, lines)))
    return clean_lines("\n\n".join(filter(None, paragraphs)))


def _bullet(mark: re.Match[str]) -> str:
    return "" if mark[0].startswith("#") else "-"


def escaped(text: str) -> str:
    """One line of text that no Markdown reader takes for markup."""
    text = re.sub(r"[\\`*_\[\]<>&|~#$^{}%]|^[-+=]|(?<==)=|=(?==)", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def section(name: str, *pieces: str) -> str:
    """A heading, and these pieces of Markdown under it."""
    heading = re.sub(r"^(\d+)\\\.", r"\1.", escaped(name))
    return "\n\n".join(filter(None, (f"## {heading}", *pieces)))
