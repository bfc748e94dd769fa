"""How a `[[link]]` is written, and what a reader is shown of it."""

from __future__ import annotations

import re
from typing import NamedTuple

LINK = re.compile(r"(?P<embed>!)?(?<!\\)\[\[(?P<inside>[^\[\]\n]{1,400})\]\]")
# No link can lead to a name that has one of these.
NOT_IN_LINKS = re.compile(r"[\[\]|#]")
_ATTACHMENT = re.compile(
    r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp|pdf|mp[34]|ogg|wav|webm|canvas)$", re.IGNORECASE
)


class Link(NamedTuple):
    """`[[name#heading|label]]`, which lies between `start` and `end` in its text."""

    start: int
    end: int
    name: str
    heading: str
    # What a reader is shown: the text after `|`, or else the last name of the link.
    label: str
    is_embed: bool

    @property
    def is_attachment(self) -> bool:
        """True of a picture, a sound or a PDF, which a campaign doesn't hold."""
        return bool(_ATTACHMENT.search(self.name))

    @property
    def last_name(self) -> str:
        """Its name without the folders before it."""
        return self.name.rpartition("/")[2]

    @property
    def address(self) -> str:
        return f"{self.name}#{self.heading}" if self.heading else self.name


def read_link(match: re.Match[str]) -> Link:
    """The link that `LINK` has matched. In a Markdown table, its bar is written with a backslash."""
    address, _, label = match["inside"].replace("\\|", "|").partition("|")
    name, *headings = (part.strip() for part in address.split("#"))
    name = name.removesuffix(".md")
    heading = next((part for part in reversed(headings) if not part.startswith("^")), "")
    label = label.strip() or heading or name.rpartition("/")[2]
    return Link(match.start(), match.end(), name, heading, label, bool(match["embed"]))


def with_labels(text: str) -> str:
    """The text with each link's label in the place of its brackets, and without its embeds."""
    return LINK.sub(lambda match: "" if match["embed"] else read_link(match).label, text)
