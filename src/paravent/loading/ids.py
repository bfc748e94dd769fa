"""Making and checking a plugin's id."""

from __future__ import annotations

import re

from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold

_LONGEST = 40


def _words(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", fold(name[:200])))


def as_id(name: str) -> str:
    """The id that a file's or a folder's name gives, or nothing. Digits at its start only sort the files."""
    return _words(name).lstrip("0123456789-")[:_LONGEST].rstrip("-")


def nearest_id(name: str) -> str:
    """The valid id that is nearest to a name, or nothing. Its first word has a letter, as `3d` does."""
    return re.sub(r"^(?:\d+(?:-|$))+", "", _words(name)[:_LONGEST]).rstrip("-")


def check_id(name: object) -> str:
    meant = nearest_id(str(name))
    if not meant or name != meant:
        raise Refusal(
            'An id has lower-case letters, digits and dashes, and a letter in its first word: try "{id}".',
            id=meant or "my-rule",
        )
    return meant
