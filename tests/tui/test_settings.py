import re
from pathlib import Path

import pytest
from textual.color import Color

from paravent.tui.config import config_file, read_config
from paravent.tui.keys.actions import ACTIONS
from paravent.tui.themes import SIDE_COLOURS, THEMES
from tests.tui.driver import ALF_AND_ORKS, make_table, running, seated


def write_config(text):
    config_file().parent.mkdir(parents=True)
    config_file().write_text(text, "utf-8")


async def test_keys_can_be_remapped_and_the_footer_follows():
    write_config('theme = "contrast"\n[keys]\nnext = ["f5", "x"]')
    async with seated(make_table(ALF_AND_ORKS + "fight")) as screen:
        assert "F5 Next" in screen.pane("bar")
        await screen.press("ctrl+n", "f5", "down", "x")
        await screen.press("n")
        assert screen.commands()[-3:] == ["fight", "next", "next"]
        assert screen.app.theme == "contrast"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[keys]\nnxt = "x"', "Did you mean next?"),
        ('[keys]\nnext = "control-n"', '"control-n" is no key'),
        ('[keys]\nnext = "x"\nundo = "x"', "x is given twice"),
        ('theme = "drak"', "Did you mean dark?"),
        ("theme = dark", "line 1"),
    ],
)
def test_a_mistake_in_the_config_is_named_with_its_file(text, said):
    write_config(text)
    (problem,) = map(str, read_config(ACTIONS).problems)
    assert said in problem
    assert str(config_file()) in problem


def test_no_two_actions_share_a_key_and_none_needs_a_digit_or_a_chord_that_terminals_lose():
    keys = [key for action in ACTIONS.values() for key in action.keys]
    assert len(keys) == len(set(keys))
    assert not {key for key in keys if key.isdigit()}
    assert not {f"ctrl+{letter}" for letter in "hijmsacdekuvwx"} & set(keys)


def test_the_manual_lists_every_action_with_its_keys():
    manual = (Path(__file__).parents[2] / "docs" / "app.md").read_text("utf-8")
    rows = re.findall(r"^\| (.*) \| `([\w-]+)` \|", manual, re.MULTILINE)
    listed = {
        name: [key.strip("`") if "`" in key else key.lower() for key in keys.split(", ") if key]
        for keys, name in rows
    }
    assert listed == {action.id: list(action.keys) for action in ACTIONS.values()}


async def test_the_theme_is_remembered_and_the_language_switches_at_once():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.press("f9", "f12")
        assert all(word in screen.text for word in ("Groupe", "Ennemis", "Journal", "Aide"))
    async with running() as screen:
        assert screen.app.theme == "light"


def luminance(colour):
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in Color.parse(colour).normalized
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_of_text_meets_wcag_contrast(theme):
    least = 7 if theme.name == "contrast" else 4.5
    inks = ["muted", "good", "caution", "bad", *(f"side-{number}" for number in range(SIDE_COLOURS))]
    for colour in (theme.foreground, theme.primary, *(theme.variables[ink] for ink in inks)):
        for ground in (theme.background, theme.surface, theme.panel, theme.variables["highlight"]):
            dim, bright = sorted([luminance(colour), luminance(ground)])
            assert bright / dim >= least, colour


async def test_without_colour_the_cursor_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(make_table(ALF_AND_ORKS + "fight")) as screen:
        await screen.press("down")
        segments = [segment for strip in screen.app.screen._compositor.render_strips() for segment in strip]
        assert "Ork 1" in "".join(segment.text for segment in segments if segment.style.reverse)
        triplets = [segment.style.color.triplet for segment in segments if segment.style.color]
        assert set(triplets) == {None}
        await screen.press("m")
        segments = [segment for strip in screen.app.screen._compositor.render_strips() for segment in strip]
        assert "attack" in "".join(segment.text for segment in segments if segment.style.underline)
