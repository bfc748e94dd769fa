"""The sample campaigns open cleanly and are ready to fight."""

import pytest

from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.storage import open_table, read_campaign
from tests.rules.tables import ROOT, of_campaign

SYSTEMS = [plugin.id for plugin in PluginRegistry().all() if not plugin.is_house_rule]


def sample(system):
    return ROOT / "campaigns" / f"{system}.toml"


def fight_to_the_end(table):
    """The side that is left standing."""
    table.run("fight")
    for _ in range(600):
        table.run("auto")
        state = table.state
        fighters = [state["creatures"][name] for name in state["order"]]
        standing = {fighter["side"] for fighter in fighters if not fighter["down"]}
        if len(standing) == 1:
            table.run("end")
            return standing.pop()
    raise AssertionError("the fight never ends")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sample_opens_and_saves_without_a_warning(system, tmp_path):
    copy = tmp_path / "copy.toml"
    copy.write_bytes(sample(system).read_bytes())
    with open_table(copy, PluginRegistry()) as opened:
        reply = opened.table.execute("fight", Seat())
    assert (reply.error, reply.warnings, opened.warnings) == (None, (), [])
    assert opened.table.campaign.system == system


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_party_can_win_a_sample_by_auto(system):
    campaign = read_campaign(sample(system), PluginRegistry())
    assert "party" in [fight_to_the_end(of_campaign(campaign, seed)) for seed in range(2)]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_encounter_and_bestiary_entry_can_be_fought(system):
    campaign = read_campaign(sample(system), PluginRegistry())
    arrivals = [f'encounter "{encounter.name}"' for encounter in campaign.encounters]
    assert arrivals and campaign.bestiary
    table = of_campaign(campaign)
    table.run("remove enemies")
    table.run("\n".join(arrivals + [f'add "{entry.name}"' for entry in campaign.bestiary]))
    fight_to_the_end(table)
    assert table.state["round"] == 0


def test_the_first_fight_needs_no_lots_and_its_magic_works():
    campaign = read_campaign(sample("oeil-noir"), PluginRegistry())
    table = of_campaign(campaign)
    table.run("fight")
    assert (table.state["turn"], table.dice) == ("Brann", [])
    for spell in campaign.data["oeil-noir"]["spells"]:
        table.run(f'cast "{spell}" on Brann by Ilwen')
    table.run("use Malo élixir\nuse Dagna élixir")
    assert table["Ilwen"].stat("astral") == 10
    assert (table["Brann"].stat("pr"), table["Dagna"].stat("at")) == (6, 14)
