"""A whole evening from the start screen, from the keys."""

import pytest

from tests.tui.driver import running


async def finish_fight(screen):
    """A few turns by the key, and then the blow that ends it."""
    await screen.press("t", "t", "t")
    assert screen.commands()[-3:] == ["auto"] * 3
    screen.session.send("damage enemies 99")
    await screen.settle()


@pytest.mark.parametrize(("language", "new", "party"), [("en", "new", "Party"), ("fr", "nouvelle", "Groupe")])
async def test_an_evening(language, new, party, home):
    async with running(language=language) as screen:
        await screen.press(f"'{new}", "enter", "'oeil", "enter", "'Le gué", "down", "space", "enter")
        assert screen.table.campaign.house_rules == ("coup-de-maitre",)
        assert party in screen.text

        # One hero by the rules, made tough on his sheet, and one from paper.
        screen.table._rng.seed(5)
        await screen.press("f2", "enter", "'Alf", "enter")
        assert "aventurier" in screen.pane("bar")
        await screen.press("enter")
        await screen.press("escape", "down", "s", "down", "'500", "up", "'500", "enter", "escape", "tab")
        await screen.press("f2", "down", "enter", "'Bert", "down", "'500", "down", "down", "'11", "enter")

        # An encounter is prepared, and the party splits.
        await screen.press(
            "f3", "'gob", "enter", "2", "enter", "down", "B", "enter", "'guet", "enter", "escape"
        )
        await screen.press("m", "'move" if language == "en" else "'déplacer", "enter", "'cave", "enter")
        assert screen.sheet("Bert").scene == "cave"

        # A fight in each scene, with a mistake undone.
        await screen.press("f", "d", "'99", "enter", "u")
        assert screen.sheet("Gobelin 1").life == 12
        await finish_fight(screen)
        await screen.press("F", "enter", "g", "B", "enter", "f")
        await finish_fight(screen)
        await screen.press("F", "'100", "enter")
        assert (screen.sheet("Alf").stats["xp"], screen.sheet("Bert").stats["xp"]) == (10, 100)
        await screen.press(
            "m", "'levelup" if language == "en" else "'progresser", "enter", "right", "down", "right", "enter"
        )
        assert screen.sheet("Bert").stats["level"] == 2

    async with running(language=language) as screen:
        assert "Le gué" in screen.text
        await screen.press("enter")
        assert "Bert" in screen.pane("heroes")
        assert screen.app.opened.path == home / "campaigns" / "le-gue.toml"
