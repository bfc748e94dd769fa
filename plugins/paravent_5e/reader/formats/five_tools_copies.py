"""5etools' `_copy`: a monster that is another one, with its own keys and the changes under `_mod`."""

import json
import re
from typing import Any, NamedTuple

from paravent import Refusal
from paravent_5e.reader.markup import as_list, as_number, as_table, as_text
from paravent_5e.reader.vocabulary import term
from paravent_5e.terms import DAMAGE_TYPES

_DEEPEST, _MOST_CHANGES, _LARGEST, _LONGEST_WORDS = 20, 50, 100_000, 500
# What `"*"` stands for under `_mod`.
_PROSE = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "variant", "spellcasting")


class Copy(NamedTuple):
    monster: dict[str, Any]
    # The name of the first original, if the file doesn't hold it.
    base: str
    # The key and the name of what is removed from that original.
    removed: list[tuple[str, str]]
    # The changes that couldn't be made.
    unmade: list[str]
    # The key, the old words and the new of each change to that original's text.
    reworded: list[tuple[str, str, str]]


class Originals:
    """The monsters of one file, by name and source."""

    def __init__(self, monsters: list[dict[str, Any]]) -> None:
        self._monsters: dict[tuple[str, str], dict[str, Any]] = {}
        self._copies: dict[int, Copy] = {}
        for monster in monsters:
            name, source = _identity(monster)
            self._monsters.setdefault((name, source), monster)
            self._monsters.setdefault((name, ""), monster)

    def whole(self, monster: dict[str, Any], depth: int = 0) -> Copy:
        copied = as_table(monster.get("_copy"))
        if not copied:
            return Copy(monster, "", [], [], [])
        if depth >= _DEEPEST:
            raise Refusal("It is a copy of itself, or of more than {limit} copies.", limit=_DEEPEST)
        if id(monster) not in self._copies:
            name, source = _identity(copied)
            original = self._monsters.get((name, source)) or self._monsters.get((name, ""), monster)
            is_missing = original is monster
            start = (
                Copy({}, as_text(copied.get("name")), [], [], [])
                if is_missing
                else self.whole(original, depth + 1)
            )
            copy = Copy(
                start.monster | monster, start.base, [*start.removed], [*start.unmade], [*start.reworded]
            )
            _make_changes(copy, copied)
            self._copies[id(monster)] = copy
        return self._copies[id(monster)]


def _identity(monster: dict[str, Any]) -> tuple[str, str]:
    return as_text(monster.get("name")).lower(), as_text(monster.get("source")).lower()


def _make_changes(copy: Copy, copied: dict[str, Any]) -> None:
    copy.unmade.extend(key for key in ("_templates", "_trait") if key in copied)
    changes = [
        (key, change) for key, listed in as_table(copied.get("_mod")).items() for change in as_list(listed)
    ]
    if len(changes) > _MOST_CHANGES:
        raise Refusal("A copy has {limit} changes at most.", limit=_MOST_CHANGES)
    for key, written in changes:
        change = written if isinstance(written, dict) else {"mode": written}
        results = [_make_change(copy, one, change) for one in (_PROSE if key == "*" else [key])]
        if not all(results):
            copy.unmade.append(f"_mod ({as_text(change.get('mode'))})")


def _make_change(copy: Copy, key: str, change: dict[str, Any]) -> bool:
    mode, entries, items = change.get("mode"), as_list(copy.monster.get(key)), as_list(change.get("items"))
    if mode == "replaceTxt":
        old, new = str(change.get("replace")), str(change.get("with"))
        # Most copies only put their own name in the text, which changes no rule.
        is_name = set(re.findall(r"\w+", old.lower())) <= {"the", *re.findall(r"\w+", copy.base.lower())}
        if copy.base and (term(old, DAMAGE_TYPES) or not is_name):
            copy.reworded.append((key, old, new))
        return _replace_text(copy.monster, key, old, new, "i" in as_text(change.get("flags")))
    # The rules' monster has lists of its own, which only moves can be added to or taken from.
    if copy.base and key not in _PROSE and key not in copy.monster:
        return False
    if mode == "remove":
        entries = []
        copy.removed.append((key, "*"))
    elif mode in ("appendArr", "appendIfNotExistsArr"):
        entries = [*entries, *(item for item in items if item not in entries[:200])]
    elif mode in ("prependArr", "insertArr"):
        at = as_number(change.get("index")) or 0
        entries = [*entries[:at], *items, *entries[at:]]
    elif mode in ("removeArr", "replaceArr", "replaceOrAppendArr"):
        written = change.get("replace") or change.get("names") or change.get("items")
        if isinstance(written, dict):
            return False
        names, present = list(map(as_text, as_list(written)[:200])), list(map(_name, entries))
        at = next((at for at, name in enumerate(present) if name in names), len(entries))
        kept = [entry for entry, name in zip(entries, present, strict=True) if name not in names]
        entries = [*kept[:at], *([] if mode == "removeArr" else items), *kept[at:]]
        copy.removed.extend((key, name) for name in names if name not in present)
    else:
        return False
    copy.monster[key] = entries
    return True


def _name(entry: Any) -> str:
    return as_text(as_table(entry).get("name", entry))


def _replace_text(monster: dict[str, Any], key: str, old: str, new: str, any_case: bool) -> bool:
    """`old` is a stranger's regular expression, so it is never run: only plain words are replaced."""
    size = json.dumps(monster.get(key), ensure_ascii=False)
    count = size.lower().count(old.lower())
    if (
        not 0 < len(old) <= _LONGEST_WORDS
        or set(old) & set("\\()[]|*+?^$")
        or len(size) + count * len(new) > _LARGEST
    ):
        return False
    words = re.compile(re.escape(old), re.IGNORECASE if any_case else 0)

    def replaced(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: inner if name == "name" else replaced(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return list(map(replaced, value))
        return words.sub(lambda _: new, value) if isinstance(value, str) else value

    monster[key] = replaced(monster.get(key))
    return True
