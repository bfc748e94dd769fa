"""A user's own names win over Paravent's, and a plugin's parts run in a set order."""

import re

import pytest

from paravent import Refusal
from paravent.cli.main import main
from paravent.core.engine.rules import load_rules
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry
from paravent.testing import Table

RULE = 'from paravent import *\nplugin = HouseRule("followers", "Mine")\n'
FIGHT = "hero Ana life=9 initiative=15\nadd Orc x2 life=20 initiative=8\nfight"


@pytest.mark.parametrize("place", ["package", "python", "toml", "campaign"])
def test_a_users_plugin_replaces_a_built_in(place, site, folder):
    rules = ({"id": "followers", "title": "Mine", "damage": 1},) if place == "campaign" else ()
    campaign = Campaign("dh2", house_rules=("followers",), rules=rules)
    assert PluginRegistry([folder]).get("followers").built_in
    if place == "package":
        site("followers", "a_package", {"__init__.py": RULE})
    elif place == "python":
        (folder / "mine.py").write_text(RULE)
    elif place == "toml":
        (folder / "followers.toml").write_text('title = "Mine"\ndamage = 1')
    registry = PluginRegistry([folder])
    assert registry.get("followers", campaign).manifest.title == "Mine"
    assert [p.manifest.title for p in registry.all(campaign) if p.id == "followers"] == ["Mine"]
    assert registry.failures(campaign) == registry.slips(campaign) == []


def test_the_built_in_doesnt_stand_in_for_a_users_broken_plugin(folder):
    (folder / "mine.py").write_text(RULE + "1 / 0")
    with pytest.raises(Refusal, match="ZeroDivisionError"):
        PluginRegistry([folder]).get("followers")


def test_a_users_system_replaces_a_built_in(folder):
    (folder / "mine.py").write_text('from paravent import *\nplugin = System("dh2", "Mine")')
    assert load_rules(PluginRegistry([folder]), Campaign("dh2")).system.manifest.title == "Mine"


@pytest.mark.parametrize("name", ["followers", "lurk"])
def test_a_new_package_may_have_a_built_in_name(name, tmp_path):
    assert main(["plugins", "new", str(tmp_path / name)]) == 0


@pytest.mark.parametrize("name", ["attack", "roll", "undo", "lurk", "rest", "restart"])
def test_a_users_command_replaces_a_built_in(name, folder):
    (folder / "mine.py").write_text(
        RULE + f'@plugin.command("{name}", "Mine.")\ndef run(game): return "mine"'
    )
    assert PluginRegistry([folder]).failures() == []
    assert Table("dh2", folder / "mine.py").run(name) == "mine"


def test_a_whisper_is_only_words_where_a_plugin_has_roll(folder):
    (folder / "mine.py").write_text(RULE + '@plugin.command("roll N", "Mine.")\ndef run(game, n): return n')
    table = Table("generic", folder / "mine.py")
    table.run("hero Ana life=9\nwhisper Ana /r 6")
    assert table.said("/r 6")


def test_a_rules_own_stats_replace_the_games():
    rule = {"id": "r", "sheet_stats": {"courage": 3}, "item_stats": {"rounds": 2, "count": 0}}
    rules = load_rules(PluginRegistry(), Campaign("oeil-noir", house_rules=("r",), rules=(rule,)))
    plain = load_rules(PluginRegistry(), Campaign("oeil-noir"))
    assert (rules.stats.find("courage").default, rules.item_stats.find("rounds").default) == (3, 2)
    assert [field.key for field in rules.stats] == [field.key for field in plain.stats]
    assert (rules.stacks_items, plain.stacks_items) == (False, True)


def test_a_users_system_keeps_a_stat_that_a_built_in_rule_has_too(folder):
    system = 'plugin = System("5e", "Mine", stats=[Field("inspiration", "Muse", default=4)])'
    (folder / "mine.py").write_text(f"from paravent import *\n{system}")
    rules = load_rules(PluginRegistry([folder]), Campaign("5e", house_rules=("inspiration",)))
    assert rules.stats.find("inspiration").label == "Muse"


def test_two_of_a_users_rules_cant_both_have_a_stat():
    rules = tuple({"id": name, "sheet_stats": {"luck": 3}} for name in "ab")
    with pytest.raises(Refusal, match="b already has luck"):
        load_rules(PluginRegistry(), Campaign("generic", house_rules=("a", "b"), rules=rules))


def test_a_plugins_functions_for_one_hook_run_by_name_and_the_last_ones_backwards(folder):
    marks = {"b": "", "a": "", "C": "", "y": "tryfirst", "x": "tryfirst", "m": "trylast", "n": "trylast"}
    hooks = [
        f'@hookimpl(specname="round_started", {mark and f"{mark}=True"})\n'
        f'def {name}(game): game.say("<{name}>")'
        for name, mark in marks.items()
    ]
    (folder / "mine.py").write_text(RULE + "\n".join(hooks))
    table = Table("generic", folder / "mine.py")
    table.run(FIGHT)
    assert "".join(re.findall(r"<(\w)>", " ".join(table.log))) == "xyCabnm"


def with_rule(rule):
    table = Table.from_toml(f'system = "generic"\nhouse_rules = ["r"]\n[[rules]]\nid = "r"\n{rule}')
    table.run(FIGHT)
    return table


def test_a_rules_cases_run_as_written_and_their_results_in_a_set_order():
    table = with_rule("""if = "is Orc 1"
        cases = [
            { on = "turn-start", flee = true, effect = "shaken", heal = 1, hurt = 3, say = "Boo!" },
            { on = "turn-start", if = "is shaken", say = "Again!" },
        ]""")
    table.run("next")
    line = next(line for line in table.log if "Boo!" in line)
    words = ["Boo!", "takes 3", "recovers 1", "shaken", "Orc 1 flees.", "Again!"]
    assert sorted(words, key=line.index) == words
    assert (table.state["order"], table.state["turn"]) == (["Ana", "Orc 2"], "Orc 2")


@pytest.mark.parametrize(("whom", "order"), [("target", ["Ana", "Orc 2"]), ("attacker", ["Orc 1", "Orc 2"])])
def test_either_side_of_an_attack_can_flee(whom, order):
    table = with_rule(f'on = "wound"\nflee = true\nto = "{whom}"')
    table.run("attack Orc 1 dice=19,3")
    assert (table.state["order"], table.state["turn"]) == (order, order[0])


@pytest.mark.parametrize(("wound", "said"), [(0, "nothing."), (1, "1 out of 3."), (5, "3.")])
def test_the_log_gives_the_healing_that_happened(wound, said):
    table = with_rule('on = "turn-start"\nheal = 3')
    table.run(f"set Orc 1 life={20 - wound}\nnext")
    assert table.said(f"Orc 1 recovers {said}")
