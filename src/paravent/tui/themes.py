"""The app's colours. Colour only repeats what a mark or a word already says."""

from __future__ import annotations

from textual.theme import Theme

from paravent.core.text.messages import tr

SIDE_COLOURS = 5
THEME_LABELS = {"dark": tr("Dark"), "light": tr("Light"), "contrast": tr("High contrast")}


def _theme(name: str, grounds: str, inks: str, signals: str, sides: str) -> Theme:
    """Each argument is a row of colours, in the order in which they are unpacked here."""
    background, surface, panel, highlight = grounds.split()
    text, muted, rule, accent = inks.split()
    good, warning, bad = signals.split()
    variables = {
        "muted": muted,
        "rule": rule,
        "highlight": highlight,
        "good": good,
        "caution": warning,
        "bad": bad,
        # The party's, the enemies', then any other sides'.
        **{f"side-{number}": colour for number, colour in enumerate(sides.split())},
        "block-cursor-background": accent,
        "block-cursor-foreground": background,
        "input-selection-background": highlight,
        "screen-selection-background": accent,
        "screen-selection-foreground": background,
        "footer-background": panel,
        "footer-key-foreground": accent,
        "scrollbar": rule,
        "scrollbar-hover": muted,
        "scrollbar-active": accent,
        **{f"scrollbar-background{state}": surface for state in ("", "-hover", "-active")},
    }
    return Theme(
        name,
        primary=accent,
        foreground=text,
        background=background,
        surface=surface,
        panel=panel,
        success=good,
        warning=warning,
        error=bad,
        dark=name != "light",
        variables=variables,
    )


_ALL = (
    _theme(
        "dark",
        grounds="#14161b #1c1f26 #262a33 #333846",
        inks="#e3e1db #a0a6b1 #4a5160 #e8b75c",
        signals="#7fc982 #e8c15c #ff8078",
        sides="#7cbcf5 #f59a8a #c9a2f5 #6fd6c4 #e6d873",
    ),
    _theme(
        "light",
        grounds="#faf7f0 #f3eee3 #ece6d8 #e8dfc8",
        inks="#22252b #565a63 #b3ad9c #804b00",
        signals="#1f6b2c #755200 #b3261e",
        sides="#14579e #a33320 #6b35ad #00665c #675c00",
    ),
    _theme(
        "contrast",
        grounds="#000000 #000000 #1a1a1a #262626",
        inks="#ffffff #dddddd #ffffff #ffff00",
        signals="#00ff66 #ffff00 #ff9f9f",
        sides="#66ddff #ffaa88 #ff99ff #66ffcc #ffff88",
    ),
)
THEMES = {theme.name: theme for theme in _ALL}
