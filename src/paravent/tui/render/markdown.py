"""Notes as Markdown. Import this late: the parser is slow to load."""

from __future__ import annotations

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from rich.console import Console
from rich.markdown import Markdown
from rich.text import Text
from rich.theme import Theme
from textual.content import Content

# No colour of Rich's own, which wouldn't suit every theme.
_STYLES = {f"markdown.h{level}": "bold" for level in range(1, 7)} | {
    f"markdown.{name}": "none"
    for name in (
        "code",
        "code_block",
        "block_quote",
        "list",
        "item.bullet",
        "item.number",
        "hr",
        "link",
        "link_url",
    )
}


def _keep_line_breaks(state: StateCore) -> None:
    for token in state.tokens:
        for child in token.children or ():
            if child.type == "softbreak":
                child.type = "hardbreak"


def notes_parser() -> MarkdownIt:
    """A GM's line breaks are meant, and `<orc>` or `&copy;` is text."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").disable(["entity", "image"])
    parser.core.ruler.push("keep_line_breaks", _keep_line_breaks)
    return parser


def markdown_lines(text: str, width: int) -> list[Content]:
    """For a pane that changes at every turn, where the `Markdown` widget would be mounted anew each time."""
    document = Markdown("", hyperlinks=False)
    document.parsed = notes_parser().parse(text)
    console = Console(width=width, theme=Theme(_STYLES))
    lines = console.render_lines(document, pad=False)
    pieces = [[(segment.text, segment.style or "") for segment in line] for line in lines]
    return [Content.from_rich_text(Text.assemble(*line)).rstrip() for line in pieces]
