"""The keys that a terminal reports, turned into those that the user meant."""

from __future__ import annotations

from textual import events

from paravent.tui.keys.keymap import Keymap

_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "caps_lock", "num_lock", "iso_level")
_SAME_AS = {
    "shift+enter": "enter",
    "shift+\r": "enter",
    "shift+backspace": "backspace",
    "ctrl+h": "backspace",
    "shift+escape": "escape",
    "shift+space": "space",
}
# What Option and an arrow, or Alt+Backspace, send.
_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right", "alt+backspace": "ctrl+w"}


def _key(name: str, character: str | None = None) -> events.Key:
    return events.Key(name, " " if name == "space" else character)


def keys_meant(event: events.Key, keymap: Keymap, *, is_editing: bool = False) -> list[events.Key]:
    """`is_editing` says whether the cursor is in a line of text."""
    name, character = event.key, event.character
    if name.rpartition("+")[2].removeprefix("left_").removeprefix("right_").startswith(_MODIFIERS):
        return []  # A modifier, pressed alone.
    if name.startswith("alt+") and keymap.action_of(name) is None:
        if is_editing and name in _WORD_KEYS:
            return [_key(_WORD_KEYS[name])]
        # A terminal sends Escape and then the key for Alt, so the two look alike when typed quickly.
        rest = name.removeprefix("alt+")
        letter = rest.removeprefix("shift+")
        if len(letter) == 1:
            rest = character = letter if letter == rest else letter.upper()
        return [_key("escape"), *keys_meant(_key(rest, character), keymap)]
    if character and character.isspace() and not character.isascii():
        return [_key("space")]
    return [_key(_SAME_AS[name])] if name in _SAME_AS else [event]
