"""The keys of each action, once the user's own are applied, and how a key is written on the screen."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Literal

from textual.binding import Binding

from paravent.core.text.messages import tr
from paravent.seats.translator import Translator
from paravent.tui.keys.actions import ACTIONS, KeyAction

# Where a key works: while a creature is picked, at the table, or in dialogs too.
Where = Literal["picking", "table", "anywhere"]

_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "plus": "+"}
_NAMED = {
    "space": tr("Space"),
    "enter": tr("Enter"),
    "escape": tr("Esc"),
    "delete": tr("Del"),
    "tab": tr("Tab"),
}


def types(key: str) -> bool:
    """Whether a key types a character."""
    return len(key) == 1 or key == "space"


def key_label(key: str, translate: Translator) -> str:
    if key in _NAMED:
        return translate(_NAMED[key])
    if key.startswith("ctrl+") and len(key) == len("ctrl+x"):
        return f"^{key[-1].upper()}"
    return _SIGNS.get(key) or (key if len(key) == 1 else key.title())


class Keymap:
    """Keys go by their names in the config file: `ctrl+n`, `f1`, `space`, `a`, `?`."""

    def __init__(self, remapped: Mapping[str, tuple[str, ...]]) -> None:
        taken = {key for keys in remapped.values() for key in keys}
        defaults = {a.id: tuple(key for key in a.keys if key not in taken) for a in ACTIONS.values()}
        self.keys = defaults | dict(remapped)
        self._by_key = {key: ACTIONS[name] for name, keys in self.keys.items() for key in keys}

    def action_of(self, key: str) -> KeyAction | None:
        return self._by_key.get("space" if key == " " else key)

    def bindings(self, where: Where) -> list[Binding]:
        return [
            Binding(key, f"app.perform({action.id!r})", priority=where != "picking")
            for key, action in self._by_key.items()
            if where == ("picking" if types(key) else "anywhere" if action.anywhere else "table")
        ]

    def best_key(self, action_id: str, *, picking: bool = False) -> str:
        """The handiest key that works now: a letter, else a chord, else a function key. It may be empty."""
        keys = [key for key in self.keys[action_id] if picking or not types(key)]
        return min(keys, key=lambda key: (not types(key), bool(re.fullmatch(r"f\d+", key))), default="")
