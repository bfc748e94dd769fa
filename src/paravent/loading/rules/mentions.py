"""A name in a rule that can't be checked until there is a campaign to compare it with."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Mention(NamedTuple):
    # A "state" follows `is`: an effect, a creature or a kind of creature. A "value" is that of a text stat.
    kind: Literal["state", "item", "stat", "value"]
    name: str
    # For a value, the stat that it is compared with.
    stat: str = ""
    # The words, besides the campaign's, that the rule could have at that place.
    keywords: tuple[str, ...] = ()
