"""The brackets after a name, such as "Recharge 5-6, Costs 2 Actions", as the keys of a move."""

import re
from collections.abc import Iterator

from paravent import Text, tr
from paravent_5e.reader.prose.outcomes import Keys
from paravent_5e.reader.vocabulary import word_list


def _parts(brackets: str) -> list[str]:
    text = brackets.lower()
    for words, number in word_list("limits")["times"].items():
        text = re.sub(rf"\b(?:{words})\b", number, text)
    return [part for written in re.split(r"[,;()]", text) if (part := written.strip(" ."))]


def _read_part(part: str) -> tuple[Keys, bool]:
    """The keys of one limit, and True if they say all that its words do."""
    for limit in word_list("limits")["limits"]:
        if match := re.search(limit["words"], part):
            number = next(filter(None, match.groups()), "1")
            keys = {key: int(number) if value == "N" else value for key, value in limit["keys"].items()}
            return keys, match[0] == part
    return {}, False


def read_limits(brackets: str) -> Keys:
    """Also reads the heading of a list of spells. Of two limits of one kind, the first is kept."""
    keys: Keys = {}
    for found, _ in map(_read_part, _parts(brackets)):
        keys |= {} if keys.keys() & found.keys() else found
    return keys


def add_limits(move: Keys, brackets: str) -> Iterator[Text]:
    """Adds the limits to `move`, and yields the doubts. Words that count nothing are left to the GM."""
    limits = read_limits(brackets)
    move |= limits | ({"kind": move["kind"]} if "kind" in move else {})
    for part in _parts(brackets):
        keys, is_whole = _read_part(part)
        is_played = all(move.get(key) == value for key, value in keys.items())
        if is_whole and is_played and ("cost" not in keys or move.get("kind") == "legendary"):
            continue
        move["manual"] = True
        if re.search(word_list("limits")["counts"], part):
            yield tr('its limit "{limit}" isn\'t counted', limit=brackets[:60])
