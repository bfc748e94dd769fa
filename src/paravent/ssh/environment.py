"""What an SSH client's environment variables say about its user and its terminal."""

from __future__ import annotations

from collections.abc import Mapping

from paravent.seats.sharing.remote_terminal import ColourDepth
from paravent.seats.translator import language_of

_TRUE_COLOUR_TERMINALS = ("direct", "truecolor", "kitty", "alacritty", "wezterm", "foot", "ghostty")


def decode_environment(sent: Mapping[bytes, bytes]) -> dict[str, str]:
    return {name.decode(errors="replace"): value.decode(errors="replace") for name, value in sent.items()}


def client_language(environment: Mapping[str, str], default: str) -> str:
    return language_of(environment) or default


def client_colours(terminal_type: str, environment: Mapping[str, str]) -> ColourDepth:
    if environment.get("NO_COLOR") or terminal_type == "dumb" or terminal_type.startswith("vt"):
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        return "true"
    if any(name in terminal_type for name in _TRUE_COLOUR_TERMINALS):
        return "true"
    return "256" if "256" in terminal_type else "16"
