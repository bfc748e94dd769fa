"""A campaign's pages of lore: finding, writing and forgetting one."""

from __future__ import annotations

from paravent.core import limits
from paravent.core.text.spelling import clean_lines
from paravent.core.text.values import read_text


def read_page_text(key: str, raw: object) -> str:
    """A page's text as it is kept. A tab becomes spaces, since Markdown counts them."""
    if isinstance(raw, str) and len(raw) <= limits.PAGE_LENGTH:
        raw = raw.expandtabs(4)
    read_text(key, raw, limits.PAGE_LENGTH)
    return clean_lines(str(raw))
