"""The keys of a rule or of a case, and where each is written."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from paravent.core.cases.advice import unknown_key
from paravent.core.rules.faults import KeyPath, at_key
from paravent.core.rules.plugin import BadRule
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key

T = TypeVar("T")


class RuleKeys(dict[str, Any]):
    """A table's values by folded key. `path` leads to it from the rule's own table."""

    def __init__(self, table: Mapping[str, Any], known: Sequence[str], path: KeyPath = ()) -> None:
        super().__init__()
        self._path = path
        self._places: dict[str, KeyPath] = {}
        for written, value in table.items():
            if (key := fold_key(written)) not in known:
                raise BadRule(unknown_key(written, value, known), (*path, written))
            if key in self:
                raise BadRule(tr("{key} is given twice. Keep one.", key=key), (*path, written))
            self[key], self._places[key] = value, (*path, written)

    def inherit(self, key: str, rule: RuleKeys) -> None:
        """Take a key from the rule, unless this case has its own."""
        if key in rule and key not in self:
            self[key], self._places[key] = rule[key], rule.place(key)

    def place(self, key: str) -> KeyPath:
        """The path of a key, or of the table if it lacks that key."""
        return self._places.get(key, self._path)

    def read(self, key: str, reader: Callable[[str, Any], T], default: object = None) -> T:
        """Call `reader(key, value)`. If it refuses, the error points at the key."""
        with at_key(self.place(key)):
            return reader(key, self.get(key, default))

    def mistake(self, key: str, problem: Text) -> BadRule:
        return BadRule(problem, self.place(key))
