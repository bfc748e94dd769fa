"""A forecast leaves out the rules that nobody has, and plays the same fights as with a log."""

import pytest

from paravent.core.history.events import Log
from paravent.forecast.fights import play_fights
from paravent.forecast.staging import Setup, stage
from paravent.testing import Table

STATS = {"5e": "ac", "oeil-noir": "at"}
CASTS = {
    "5e": 'heroes = [{ name = "Ana", life = 60, items = ["Longsword"] }]\nmonsters = [{ name = "Ogre" }]',
    "oeil-noir": 'heroes = [{ name = "Alf", life = 30, courage = 12 }]\nmonsters = [{ name = "Ork" }]',
}
CASES = [
    'if = "life < 80%", stats = { STAT = 5 }',
    'reach = "allies", if = "life < 80%", stats = { STAT = 5 }',
    'if = "count(foes) = 1", stats = { STAT = 5 }',
    "damage = 3",
    "taken = -2",
    'reach = "against", damage = -2',
    'on = "turn-start", heal = 2',
    'on = "hit", hurt = 2, to = "target"',
    'if = "failed", reroll = "attack"',
    'if = "life < 80% and not natural = 10", reroll = true',
    "budget = { action = 1 }",
]


def tally_of(text):
    table = Table.from_toml(text)._table
    staged = stage(table.campaign, table.rules, Setup("main"))
    tally = play_fights(staged, table.rules, 1, range(6))
    assert tally == play_fights(staged, table.rules, 1, range(6), Log())
    return tally


@pytest.mark.parametrize("system", CASTS)
@pytest.mark.parametrize("case", CASES)
def test_a_rule_comes_into_play_when_a_creature_gets_it(system, case):
    def campaign(condition):
        return f"""
            system = "{system}"
            house_rules = ["gift"]
            {CASTS[system]}
            conditions = [{{ name = "gifted", cases = [{{ {case.replace("STAT", STATS[system])} }}] }}]
            rules = [{{ id = "gift", on = "turn-end", if = "{condition}", effect = "gifted" }}]
        """

    assert tally_of(campaign("hero")) != tally_of(campaign("hero and round > 900"))


def test_campaigns_share_a_systems_compiled_rules_only_if_they_read_them_alike():
    def steps(more=""):
        table = Table.from_toml(f'system = "5e"\n{more}')._table
        return table.rules.rulebook.carrier("condition", "prone").steps

    own_stat = 'house_rules = ["own"]\nrules = [{ id = "own", sheet_stats = { distance = 5 } }]'
    assert steps() is steps('house_rules = ["group-initiative"]')
    assert steps() is not steps(own_stat)
