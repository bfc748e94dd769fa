"""Markdown as a tree, for a terminal or a browser. Import this late: the parser is slow to load."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from paravent.core.notes.cues import Cue
from paravent.core.notes.handouts import CALLOUT, FRONT_MATTER, opens_secret
from paravent.seats.page.messages import Node

# Around the words of a cue, and after its number. No cleaned text can hold these.
_START, _NUMBERED, _END = "\x01", "\x02", "\x03"
_MARKER = re.compile(f"{_START}([0-9]+){_NUMBERED}|{_END}")
# Emphasis can nest without end, and those who draw the tree call themselves.
_DEEPEST = 24
_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
_CALLOUT_LINE = re.compile(rf"^((?: {{0,3}}>){{1,9}} *){CALLOUT.pattern} *(.*)", re.MULTILINE)


def _keep_line_breaks(state: StateCore) -> None:
    for token in state.tokens:
        for child in token.children or ():
            if child.type == "softbreak":
                child.type = "hardbreak"


def notes_parser() -> MarkdownIt:
    """A GM's line breaks are meant, and `<orc>` or `&copy;` is text."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["strikethrough", "table"])
    parser.disable(["entity", "image"]).core.ruler.push("keep_line_breaks", _keep_line_breaks)
    return parser


_parser = cache(notes_parser)


def markdown_tree(text: str, cues: Sequence[Cue] = ()) -> list[Node]:
    """The words of each playable cue bear its index in `cues`, from 1. A link shows its label."""
    parts, at = [], 0
    for number, cue in enumerate(cues, 1):
        words = _PUNCTUATION.sub(r"\\\1", cue.label) or text[cue.start : cue.end]
        parts += [
            text[at : cue.start],
            f"{_START}{number}{_NUMBERED}{words}{_END}" if cue.is_playable else words,
        ]
        at = cue.end
    marked = FRONT_MATTER.sub(lambda match: f"~~~~\n{match[0].strip()}\n~~~~\n", "".join(parts) + text[at:])
    return _nodes(_parser().parse(_CALLOUT_LINE.sub(_callout_title, marked)))


def _callout_title(line: re.Match[str]) -> str:
    """The GM must see at a glance what players won't. The word is the same in French."""
    title = " · ".join(filter(None, ["Secret" * opens_secret(line[0]), line[4].replace("*", "").strip()]))
    return f"{line[1]}**{title}**" if title else line[1]


def _nodes(tokens: Sequence[Token]) -> list[Node]:
    stack, cue, addresses = [Node(children=[])], 0, []
    for token in tokens:
        siblings = stack[-1].children
        if token.type == "link_open":
            addresses.append("" if token.markup == "autolink" else f" ({token.attrs['href']})")
        elif token.type == "link_close":
            siblings.append(Node(text=addresses.pop()))
        elif token.nesting == 1 and len(stack) > _DEEPEST:
            stack.append(stack[-1])
        elif token.nesting == 1:
            stack.append(Node(token.tag, children=[], start=int(token.attrs.get("start", 1))))
            siblings.append(stack[-1])
        elif token.nesting == -1:
            stack.pop()
        elif token.type == "inline":
            siblings += _nodes(token.children or ())
        elif token.type in ("text", "code_inline"):
            for index, piece in enumerate(_MARKER.split(token.content)):
                if index % 2:
                    cue = int(piece or 0)
                elif piece:
                    siblings.append(Node(token.tag, piece, cue=cue))
        else:
            siblings.append(
                Node("pre" if token.tag == "code" else token.tag, _MARKER.sub("", token.content).rstrip())
            )
    return stack[0].children
