"""The looks of the app. Colour only repeats what a mark or a word already says."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from rich.style import Style
from textual.theme import Theme

from paravent.core.text.messages import Text, tr


@dataclass(frozen=True)
class Look:
    name: str
    label: Text
    dark: bool
    background: str
    panel: str
    text: str
    muted: str
    rule: str
    accent: str
    good: str
    warning: str
    bad: str
    # The party's, the enemies', then any other sides'.
    sides: tuple[str, ...]

    @cached_property
    def roles(self) -> dict[str, Style]:
        return {
            "bold": Style(bold=True),
            "italic": Style(italic=True),
            "struck": Style(strike=True),
            "muted": Style(color=self.muted),
            "rule": Style(color=self.rule),
            "accent": Style(color=self.accent),
            "key": Style(color=self.accent, bold=True),
            "good": Style(color=self.good),
            "warning": Style(color=self.warning),
            "bad": Style(color=self.bad),
            "field": Style(underline=True),
            # Reverse video, which shows without colour too.
            "cursor": Style(color=self.accent, reverse=True, bold=True),
            "caret": Style(reverse=True),
            "alarm": Style(color=self.bad, reverse=True, bold=True),
            **{f"side{index}": Style(color=colour) for index, colour in enumerate(self.sides)},
        }

    def theme(self) -> Theme:
        return Theme(
            f"paravent-{self.name}",
            primary=self.accent,
            foreground=self.text,
            background=self.background,
            panel=self.panel,
            dark=self.dark,
        )


_ALL = (
    Look(
        "dark",
        tr("Dark"),
        dark=True,
        background="#15171c",
        panel="#252932",
        text="#e3e1db",
        muted="#9aa0ab",
        rule="#555c6b",
        accent="#e8b75c",
        good="#7fc982",
        warning="#e8c15c",
        bad="#ff8078",
        sides=("#7cbcf5", "#f59a8a", "#c9a2f5", "#6fd6c4", "#e6d873"),
    ),
    Look(
        "light",
        tr("Light"),
        dark=False,
        background="#faf7f0",
        panel="#ece6d8",
        text="#22252b",
        muted="#5c6069",
        rule="#a9a392",
        accent="#864f00",
        good="#1f6b2c",
        warning="#7d5800",
        bad="#b3261e",
        sides=("#14579e", "#a33320", "#6b35ad", "#00665c", "#675c00"),
    ),
    Look(
        "contrast",
        tr("High contrast"),
        dark=True,
        background="#000000",
        panel="#000000",
        text="#ffffff",
        muted="#dddddd",
        rule="#ffffff",
        accent="#ffff00",
        good="#00ff66",
        warning="#ffff00",
        bad="#ff9090",
        sides=("#66ddff", "#ffaa88", "#ff99ff", "#66ffcc", "#ffff88"),
    ),
)
LOOKS = {look.name: look for look in _ALL}
SIDE_COLOURS = 5
