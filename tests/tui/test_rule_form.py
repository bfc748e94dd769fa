"""Making a house rule in the app, and taking an action from the menu."""

import pytest

from tests.tui.driver import ALF_AND_ORKS, make_table, seated

NEW_RULE = ("'rules", "enter", "'new rule", "enter")
NO_FORECAST = (*["pagedown"] * 5, "space")


async def test_a_rule_is_made_played_and_compared_in_a_forecast():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.press(*NEW_RULE, "'Élan", "down", "'hero", "down", "'at+5, pa=-1", "enter")
        rule = {"id": "elan", "title": "Élan", "if": "hero", "stats": {"at": 5, "pa": -1}}
        assert screen.table.campaign.rules == (rule,)
        await screen.until("without")
        await screen.press("escape", "escape")
        assert "30/30 15" in screen.pane("heroes")


async def test_a_rule_is_edited_deleted_and_brought_back():
    async with seated(make_table(ALF_AND_ORKS)) as screen:
        await screen.press(*NEW_RULE, "'New rule heart", "down", "down", "'at=+1", *NO_FORECAST, "enter")
        await screen.press("' heart", "ctrl+e", "down", "down", "'at=x2", *NO_FORECAST, "enter")
        [rule] = screen.table.campaign.rules
        assert rule["stats"] == {"at": "x2"}
        await screen.press("delete")
        assert (screen.table.campaign.rules, screen.table.campaign.house_rules) == ((), ())
        await screen.press("escape", "ctrl+z")
        assert "30/30 20" in screen.pane("heroes")


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ((), "Fill in what the rule does."),
        (("down", "down", "'at=2"), "with its change and its sign"),
        (("down", "'curage > 2", "down", "'at+1"), "Did you mean courage?"),
    ],
)
async def test_a_mistake_keeps_the_form_open(keys, told):
    async with seated(make_table(ALF_AND_ORKS), size=(140, 40)) as screen:
        await screen.press(*NEW_RULE, "'Mine", *keys, "enter")
        assert told in " ".join(screen.pane("box").replace("│", " ").split())
        assert screen.table.campaign.rules == ()


async def test_a_rule_with_a_save_is_made_and_edited():
    async with seated(make_table("hero Ana life=20", "5e"), size=(140, 40)) as screen:
        await screen.press(*NEW_RULE, "'Dizzy", "down", "down", "down", "'save, check")
        await screen.press(*["down"] * 7, "'cast", *["down"] * 3, "'con_save 12", *["down"] * 3, "'prone")
        await screen.press(*NO_FORECAST, "enter")
        test = {"stat": "con_save", "dc": 12, "failure": {"effect": "prone"}}
        rule = {"id": "dizzy", "title": "Dizzy", "advantage": ["save", "check"], "on": "cast", "test": test}
        assert screen.table.campaign.rules == (rule,)
        await screen.press(*["backspace"] * 3, "'dizzy", "ctrl+e", *NO_FORECAST, "enter")
        assert screen.table.campaign.rules == (rule,)


async def test_a_head_count_is_redrawn_when_another_creature_falls():
    async with seated(make_table(f"{ALF_AND_ORKS}\nfight")) as screen:
        await screen.press(*NEW_RULE, "'Duel", "down", "'count(foes) = 1", "down", "'at+3", *NO_FORECAST)
        await screen.press("enter", "escape")
        assert "30/30 10" in screen.pane("heroes")
        await screen.run("damage Ork 2 99")
        assert "30/30 13" in screen.pane("heroes")


async def test_the_actions_menu_takes_an_action_by_its_letter():
    async with seated(make_table(f"{ALF_AND_ORKS}\ngive Alf tonic heal=3\ndamage Alf 5\nfight")) as screen:
        await screen.press_slowly("down", "w", "t")
        assert screen.sheet("Alf").life == 28
