"""`hp`, `ac` and printed numbers mean the same at the prompt and in a campaign."""

import pytest

from paravent.storage.campaign.writer import Writer
from tests.core.playing import Evening
from tests.storage.tools import read, session

GENERIC = 'system = "generic"\n'
CASES = [
    ({"hp": "7 (2d6)", "ac": "15 (leather)"}, (7, 7), {"defence": 15}),
    ({"pv": "5", "max_hp": "9", "CA": "18, contact 12"}, (5, 9), {"defence": 18}),
    ({"Health": "1.600", "to_hit": "–1", "init": "+2"}, (1600, 1600), {"attack": -1, "initiative": "1d20+2"}),
    ({"life": "9", "initiative": "2", "xp": "18,000"}, (9, 9), {"initiative": 2, "xp": 18000}),
    ({"life": "9", "initiative": "-1", "dmg": "5 (1d6 + 2)"}, (9, 9), {"initiative": -1, "damage": "1d6+2"}),
    ({"life": "9", "init_bonus": "-1", "armor_class": "12"}, (9, 9), {"initiative": "1d20-1", "defence": 12}),
    ({"life": "9", "hp": "3", "ac": "15", "defence": "12"}, (9, 9), {"hp": 3, "ac": 15, "defence": 12}),
    (
        {"life": "9", "ac": "high", "weight": "1.600"},
        (9, 9),
        {"ac": "high", "defence": 10, "weight": "1.600"},
    ),
]


def saved(loaded):
    return Writer(loaded.rules, loaded.campaign).text(loaded.campaign)


@pytest.mark.parametrize("place", ["prompt", "monsters", "bestiary", "encounters.monsters"])
@pytest.mark.parametrize(("written", "life", "stats"), CASES)
def test_one_vocabulary(written, life, stats, place, tmp_path):
    evening = Evening()
    if place == "prompt":
        evening.run("add Orc " + " ".join(f'{key}="{value}"' for key, value in written.items()))
    else:
        keys = "".join(f'{key} = "{value}"\n' for key, value in written.items())
        above = '[[encounters]]\nname = "E"\n' * ("." in place)
        loaded = read(f'{GENERIC}{above}[[{place}]]\nname = "Orc"\n{keys}')
        assert (loaded.warnings, read(saved(loaded)).campaign) == ([], loaded.campaign)
        evening.table.campaign = loaded.campaign
        evening.run({"monsters": "", "bestiary": "add Orc"}.get(place, "encounter E"))
    orc = evening["Orc"]
    assert (orc["life"], orc["max_life"]) == life
    assert stats.items() <= orc["stats"].items()


def test_set_and_effect_follow_the_sheet():
    evening = Evening("add Orc hp=9 ac=12; add Odd life=9 hp=3 defence=11 ac=15")
    evening.run("set Orc hp=4 ac=13; set Orc hp-=1; set Odd hp=2 ac=16; effect Orc,Odd shield ac=+2")
    orc = evening["Orc"]
    assert (orc["life"], orc["stats"]["defence"], "ac" in orc["stats"]) == (3, 15, False)
    odd = evening["Odd"]
    assert (odd["life"], odd["stats"]["hp"], odd["stats"]["defence"], odd["stats"]["ac"]) == (9, 2, 11, 18)


def test_a_game_of_its_own_takes_only_the_synonyms_that_suit_it():
    evening = Evening("hero Alf hp=20 max_hp=30", "oeil-noir")
    assert (evening["Alf"]["life"], evening["Alf"]["max_life"]) == (20, 30)
    assert "to_hit" in evening.refuse("set Alf to_hit=4")


@pytest.mark.parametrize(
    "pair", ["life=12/20", 'life="5 silver"', "damage=1/2", "defence=1.60", 'attack="2 D"']
)
def test_a_figure_that_is_no_whole_number_is_refused(pair):
    Evening("hero Ana life=9").refuse(f"set Ana {pair}")


def test_a_plus_in_toml_is_a_bonus():
    text = GENERIC + 'bestiary = [{ name = "A", life = 1, init = +2 }, { name = "B", life = 1, init = 3 }]'
    assert [entry.stats["initiative"] for entry in read(text).campaign.bestiary] == ["1d20+2", 3]


def test_a_saved_sheet_keeps_its_own_ac_and_says_so_once(tmp_path):
    path = tmp_path / "old.toml"
    path.write_text(
        f'{GENERIC}last_id = 1\n[[heroes]]\nname = "Ana"\nid = 1\nlife = 9\nmax_life = 9\nac = 15\n'
    )
    [warning] = session(path, "damage Ana 1").warnings
    assert "If you mean defence" in str(warning)
    again = session(path)
    assert (again.warnings, again.table.campaign.creatures[1].stats) == ([], {"ac": 15})


def test_a_count_brings_that_many():
    monsters = '{ name = "Loup", life = 9, count = 2 }, { name = "Rat", life = 1, count = "1d4" }'
    loaded = read(f'{GENERIC}[[encounters]]\nname = "E"\nmonsters = [{monsters}]')
    assert read(saved(loaded)).campaign == loaded.campaign
    evening = Evening()
    evening.table.campaign = loaded.campaign
    evening.run("encounter E dice=1; add Loup x1d4+1 life=3 dice=1")
    assert evening.names == ["Loup 1", "Loup 2", "Rat", "Loup 3", "Loup 4"]
    assert "500" in evening.refuse("add Loup x100d6 life=1")


def test_a_stat_called_count_stays_one_in_a_saved_encounter(tmp_path):
    path = tmp_path / "c.toml"
    path.write_text(GENERIC)
    session(path, "add Vampire life=9 count=3\nencounter save E\nremove Vampire")
    [vampire] = session(path, "encounter E").table.campaign.creatures.values()
    assert vampire.stats == {"count": 3}
