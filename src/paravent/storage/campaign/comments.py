"""Putting the comments of a hand-written file back into the text that we save."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy
from functools import lru_cache

from paravent.core.model.fields import Fields
from paravent.core.model.state import FIRST_SCENE
from paravent.core.text.spelling import fold_key
from paravent.files.toml_outline import KeyPath, Statement, statements
from paravent.storage.campaign import keys

_NAME = re.compile(r"""=\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)')""")
_ID = re.compile(r"^id = (\d+)$", re.MULTILINE)
_END: KeyPath = ("", "end")


class Comments:
    """Each comment is tied to the key under or beside it, and a key to the name of its entry."""

    def __init__(self, text: str, stats: Fields) -> None:
        self._stats = stats
        self._cached_key = lru_cache(None)(self._canonical)
        self._comments: dict[KeyPath, list[Statement]] = {}
        self._blocks: dict[str, tuple[str, list[KeyPath]]] = {}
        for anchor, statement in self._anchored(text) if "#" in text else ():
            if statement.above or statement.beside:
                self._comments.setdefault(anchor, []).append(statement)
        # The comments that open the file stay at its top, whichever key comes first.
        first = next(iter(self._comments.values()), [None])[0]
        opens = first is not None and first.line == next(statements(text)).line
        self._top = first.above if first and opens and not first.is_header else ()

    def _canonical(self, key: str) -> str:
        field = self._stats.find(key)
        return keys.TOP.find(key) or keys.SHEET.find(key) or (field.key if field else fold_key(key))

    def _entry_name(self, path: KeyPath, texts: dict[str, str]) -> str:
        """Monsters of different scenes may share a name, so a monster's scene is a part of its anchor."""
        if self._cached_key(str(path[0])) == "monsters" and len(path) == 2 and "leader" not in texts:
            return f"{texts['name']} in {texts.get('scene', FIRST_SCENE)}"
        return texts["name"]

    def _anchored(self, text: str) -> Iterator[tuple[KeyPath, Statement]]:
        """Statements with their paths, in which names stand for the indexes of entries."""
        lines, found = text.split("\n"), list(statements(text))
        entries: dict[KeyPath, dict[str, str]] = {}
        for path, _, line, *_ in found:
            key = self._cached_key(str(path[-1])) if len(path) > 2 else ""
            if key in ("name", "id", "scene", "leader") and (match := _NAME.search(lines[line - 1])):
                texts = entries.setdefault(path[:-1], {})
                texts.setdefault("name" if key == "id" else key, fold_key(match[1] or match[2] or ""))
        names = {path: self._entry_name(path, texts) for path, texts in entries.items() if "name" in texts}
        for statement in found:
            path = statement.path
            anchor = [
                self._cached_key(part) if isinstance(part, str) else names.get(path[: depth + 1], part)
                for depth, part in enumerate(path)
            ]
            yield tuple(anchor) or _END, statement

    def after_renames(self, old_blocks: list[str], blocks: list[str]) -> Comments:
        """The comments for `blocks`, in which those of a renamed entry are tied to its new name."""
        if not self._comments:
            return self
        old, new = set(old_blocks), set(blocks)
        old_names, new_names = self._names(old - new), self._names(new - old)
        renames = {}
        for group in old_names.keys() & new_names.keys():
            gone, come = old_names[group] - new_names[group], new_names[group] - old_names[group]
            if len(gone) == len(come) == 1:
                renames[gone.pop()] = come.pop()
        if not renames:
            return self
        moved = copy(self)
        moved._comments, moved._blocks = {}, {}
        for anchor, found in self._comments.items():
            moved._comments.setdefault((*renames.get(anchor[:2], anchor[:2]), *anchor[2:]), []).extend(found)
        return moved

    def _names(self, blocks: set[str]) -> dict[tuple[object, str], set[KeyPath]]:
        """The anchors of named entries, by their list and their id. Entries with no id share one group."""
        groups: dict[tuple[object, str], set[KeyPath]] = {}
        for block in blocks:
            if block.startswith("\n[["):
                number = _ID.search(block)
                # A scene's block may be long, and its name comes first.
                anchor, _ = next(self._anchored(block if number else "\n".join(block.split("\n", 3)[:3])))
                groups.setdefault((anchor[0], number[1] if number else ""), set()).add(anchor)
        return groups

    def restore(self, blocks: list[str]) -> tuple[str, bool]:
        """The text with its comments, and whether each of them has found its place."""
        if not self._comments:
            return "".join(blocks), True
        self._blocks = {block: self._blocks.get(block) or self._annotate(block) for block in blocks}
        parts, placed = ["".join(f"{line}\n" for line in self._top)], {_END}
        for block in blocks:
            text, anchors = self._blocks[block]
            parts.append(text if placed.isdisjoint(anchors) else block)
            placed.update(anchors)
        for statement in self._comments.get(_END, ()):
            parts += ["\n", *(f"{line}\n" for line in statement.above)]
        return "".join(parts), placed.issuperset(self._comments)

    def _annotate(self, block: str) -> tuple[str, list[KeyPath]]:
        lines, anchors = block.split("\n"), []
        for anchor, statement in self._anchored(block):
            if anchor in self._comments and anchor not in anchors:
                anchors.append(anchor)
                first, *others = self._comments[anchor]
                above = [] if first.above is self._top else list(first.above)
                above += [line for other in others for line in (*other.above, other.beside) if line]
                lines[statement.last_line - 1] += f"  {first.beside}" if first.beside else ""
                lines[statement.line - 1] = "\n".join([*above, lines[statement.line - 1]])
        return "\n".join(lines), anchors
