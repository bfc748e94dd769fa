"""Two parties over three evenings, from the keys and in French."""

from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.storage import create_campaign, open_table
from tests.tui.driver import make_table, running

HEROES = "hero Alf courage=12 life=30\nhero Bert courage=11 life=30\nhero Cléo courage=10 life=30"
DAY = 24 * 3600


def evening(path, day):
    opened = open_table(path, PluginRegistry(), seed=1)
    opened.table._clock = lambda: 1_700_049_600 + day * DAY
    return running(lambda app: app.sit_at_file(opened), language="fr")


async def test_two_parties_over_three_evenings(home, tmp_path):
    create_campaign(path := tmp_path / "club.toml", make_table(HEROES).campaign, PluginRegistry())
    async with evening(path, 0) as screen:
        await screen.press("down", "L", "'nouveau", "enter", "'jeudi", "enter", "c", "enter")
        await screen.press("J", "L", "ctrl+e", "'mardi", "enter", "escape")
        assert screen.pane("header").split()[0] == "mardi"
        await screen.press("U", "enter", "'Maud", "down", "'Elle ment.", "enter", "escape")
        await screen.press(
            "j", "'crypte", "enter", "escape", "'note le sceau", "enter", "'note secret un piège", "enter"
        )
    async with evening(path, 2) as screen:
        assert "Qui joue ce soir" in screen.text
        await screen.press("down", "enter", "enter", "down", "f")
        assert [row.name for row in screen.session.scene.order] == ["Cléo"] and "Maud" in screen.text
        assert "sceau" not in screen.text
    async with evening(path, 7) as screen:
        await screen.press("'mardi", "enter", "b", "down", "enter")
        assert "le sceau" in screen.pane("box") and "piège" not in screen.pane("box")
        await screen.press("escape", "escape", "down", "O", "ctrl+e")
        assert "piège" in screen.pane("box") and screen.sheet("Bert").absent
        await screen.press("escape", "escape", "J")
        assert screen.session.scene.round == 1


async def test_a_campaign_of_one_party_offers_its_last_recap(home, tmp_path):
    create_campaign(path := tmp_path / "club.toml", make_table(HEROES).campaign, PluginRegistry())
    with open_table(path, PluginRegistry()) as opened:
        assert opened.table.execute("go crypte", Seat()).ok
    async with evening(path, 0) as screen:
        assert "tapez : soirées" in " ".join(screen.text.split())
        await screen.press("'soirées", "enter", "enter")
        assert "crypte" in screen.pane("box")
