"""Making and checking a plugin's id."""

from __future__ import annotations

import re

from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold

_LONGEST = 40


def as_id(name: str) -> str:
    """The id that is nearest to a name, or nothing."""
    words = "-".join(re.findall(r"[a-z0-9]+", fold(name[:200])))
    return words.lstrip("0123456789-")[:_LONGEST].rstrip("-")


def check_id(name: object) -> str:
    meant = as_id(str(name))
    if not meant or name != meant:
        raise Refusal(
            'An id has lower-case letters, digits and dashes, and starts with a letter: try "{id}".',
            id=meant or "my-rule",
        )
    return meant
