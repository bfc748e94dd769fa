"""The keys of each action, once the user's own are applied, and how a key is written on the screen."""

from __future__ import annotations

import re
from collections.abc import Mapping
from string import ascii_letters
from typing import Literal

from textual.binding import Binding

from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import Text, tr
from paravent.seats.translator import Translator
from paravent.tui.keys.actions import ACTIONS, KeyAction
from paravent.tui.keys.plugin_keys import plugin_actions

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
    held, _, last = key.partition("+")
    if held == "ctrl" and (len(last) == 1 or last in _SIGNS):
        return f"^{_SIGNS.get(last, last.upper())}"
    return _SIGNS.get(key) or (key if len(key) == 1 else key.title())


class Keymap:
    """Keys go by their names in the config file: `ctrl+n`, `f1`, `space`, `a`, `?`.

    A key goes to the first that wants it: the user's config, Paravent, then the plugins in their order.
    """

    def __init__(self, remapped: Mapping[str, tuple[str, ...]], rules: Ruleset | None = None) -> None:
        self.rules = rules
        # The actions that the game has no use for leave their keys to its plugins.
        absent = rules.absent.commands if rules else {}
        self.actions = {name: action for name, action in ACTIONS.items() if action.verb not in absent}
        self.actions |= {action.id: action for action in (plugin_actions(rules) if rules else ())}
        self._users_keys = {key for keys in remapped.values() for key in keys}
        self.keys: dict[str, tuple[str, ...]] = {}
        self._by_key: dict[str, KeyAction] = {}
        # For the GM: each key that a plugin wanted, and that another action has without the user's say.
        self.clashes: list[Text] = []
        for action in self.actions.values():
            self.keys[action.id] = remapped[action.id] if action.id in remapped else self._free_keys(action)
            self._by_key |= dict.fromkeys(self.keys[action.id], action)

    def _free_keys(self, action: KeyAction) -> tuple[str, ...]:
        wanted = [key for key in action.keys if key not in self._users_keys]
        self.clashes += [
            tr(
                "{name} has no key, since {key} is for {other}. Give it one under [keys] in config.toml.",
                name=action.id,
                key=key,
                other=self._by_key[key].id,
            )
            for key in wanted
            if key in self._by_key
        ]
        return tuple(key for key in wanted if key not in self._by_key)

    def action_of(self, key: str) -> KeyAction | None:
        return self._by_key.get("space" if key == " " else key)

    def bindings(self, where: Where) -> list[Binding]:
        """They cover every key that a plugin may get, so a change of rules needs no new ones."""
        anywhere = {key for key, action in self._by_key.items() if action.anywhere}
        return [
            Binding(key, f"app.perform_key({key!r})", priority=where != "picking")
            for key in dict.fromkeys([*self._by_key, *self._users_keys, *ascii_letters])
            if where == ("picking" if types(key) else "anywhere" if key in anywhere else "table")
        ]

    def best_key(self, action_id: str, *, picking: bool = False) -> str:
        """The handiest key that works now: a letter, else a chord, else a function key. It may be empty."""
        keys = [key for key in self.keys.get(action_id, ()) if picking or not types(key)]
        return min(keys, key=lambda key: (not types(key), bool(re.fullmatch(r"f\d+", key))), default="")
