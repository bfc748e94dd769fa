"""The rules of features, conditions and items, and the keys that came with them."""

from random import Random

import pytest

from paravent import Refusal
from paravent.core.history.events import Log
from paravent.forecast.fights import play_fights
from paravent.forecast.staging import Setup, stage
from paravent.loading import PluginRegistry
from paravent.storage import BadCampaign
from paravent.storage.opening import load_or_advise
from paravent.testing import Table
from tests.storage.tools import read, session

CAST = """system = "5e"
monsters = [{ name = "Ogre" }]
[[heroes]]
name = "Ana"
life = 40
features = ["Gift"]
items = [{ name = "blade", hit = 5, damage = "1d8+3", type = "slashing" }]
"""


def with_gift(keys, more=""):
    """Ana has a feature with these keys, and the first turn."""
    table = Table.from_toml(f'{CAST}[[features]]\nname = "Gift"\n{keys}\n{more}')
    table.run("fight dice=20,1")
    return table


def test_a_feature_is_its_bearers_alone():
    table = with_gift("stats = { ac = 2 }")
    assert (table["Ana"].stat("ac"), table["Ogre"].stat("ac")) == (12, 11)
    table.run('set Ana features=""\nset Ogre features=gift')
    assert (table["Ana"].stat("ac"), table["Ogre"].stat("ac")) == (10, 13)


def test_a_feature_that_nothing_defines_is_reported():
    table = with_gift("stats = { ac = 2 }")
    table.run("set Ana features=Gfit")
    assert table.said("Did you mean Gift?")


@pytest.mark.parametrize(
    ("span", "lives"), [("turn", [62, 58, 52, 46]), ("round", [62, 58, 54, 48]), ("fight", [62, 58, 54, 50])]
)
def test_once(span, lives):
    table, found = with_gift(f'once = "{span}"\ndamage = 2'), []
    for before in ("", "", "next", "next"):
        table.run(f"{before}\nattack Ogre by Ana dice=15,1")
        found.append(table["Ogre"].life)
    assert found == lives


def test_uses_are_spent_only_on_yes_and_come_back_with_rests():
    table = with_gift(
        'uses = 3\nrecovers = { short-rest = 1, long-rest = "all" }\nask = "Smite?"\nspend = 2\ndamage = 10'
    )

    def damage(answer="yes"):
        table.run(f"set Ogre life=68\nattack Ogre by Ana dice=15,1 choose={answer}")
        return 68 - table["Ogre"].life

    assert [damage("no"), damage(), damage()] == [4, 14, 4]
    table.run("end\nrest short\nfight dice=20,1")
    assert [damage(), damage()] == [14, 4]
    table.run("end\nrest long\nshow Ana")
    assert table.said("Gift: 3 of 3 left")


@pytest.mark.filterwarnings("ignore:.*not in house_rules")
def test_bonuses_of_one_type_do_not_stack():
    cases = [(2, "luck"), (3, "luck"), (1, "cover"), (-1, "luck"), (-2, "luck")]
    rows = ", ".join(
        f'{{ stats.ac = {n}, modifier = {n}, damage = {n}, bonus_type = "{t}" }}' for n, t in cases[1:]
    )
    rule = '[[rules]]\nid = "own"\nif = "hero"\nstats.ac = 2\nmodifier = 2\ndamage = 2\nbonus_type = "luck"'
    table = with_gift(f"cases = [{rows}]", rule)
    table.run("rule on own\nattack Ogre dice=10,1")
    assert (table["Ana"].stat("ac"), table["Ogre"].life, table.said("10+7")) == (12, 68 - 6, True)


def test_resistance_counts_once_and_can_ask_about_the_blow():
    table = with_gift(
        'cases = [{ resist = "fire" }, { if = "attack.with_weapon", resist = true }, { immune = "prone" }]'
    )
    table.run("set Ana resist=fire\ndamage Ana 9 type=fire\ndamage Ana 9 type=cold\neffect Ana prone")
    assert (table["Ana"].life, table["Ana"].effects) == (27, [])
    table.run("attack Ana by Ogre dice=15,2,2")
    assert table["Ana"].life == 23


def test_a_budget_gives_a_second_action():
    table = with_gift('budget = { action = "x2" }')
    table.run("attack Ogre dice=2\nattack Ogre dice=2")
    assert "already acted" in table.refuses("attack Ogre")


def test_an_action_with_targets_and_nested_results():
    test = '{ stat = "dex_save", dc = 12, failure = { hurt = 8, effect = "prone" }, success = { hurt = 4 } }'
    table = with_gift(f'action = {{ targets = "foe", test = {test}, then = {{ to = "self", hurt = 1 }} }}')
    table.run("act Gift on Ogre dice=2\nact Gift on Ogre by Ana dice=20")
    assert (table["Ogre"].life, table["Ogre"].effects, table["Ana"].life) == (56, ["prone"], 38)


def test_a_strike_is_another_attack():
    table = with_gift('on = "hit"\nif = "critical"\nto = "target"\nstrike = true')
    table.run("attack Ogre dice=20,1,1,15,1")
    assert table["Ogre"].life == 68 - 5 - 4


def test_the_highest_value_of_two_sources_counts():
    condition = '[[conditions]]\nname = "shaken"\nstats = { ac = "-value" }'
    table = with_gift('on = "hit"\nto = "target"\neffect = { name = "shaken", value = 3 }', condition)
    table.run("effect Ogre shaken 2\nattack Ogre dice=15,1")
    assert table["Ogre"].stat("ac") == 8
    assert table.state["creatures"]["Ogre"]["effects"] == [{"name": "shaken", "value": 3}]


def test_a_case_that_asks_for_one_who_is_down_reaches_it():
    table = with_gift('uses = 1\non = "damage"\nif = "life = 0"\nspend = 1\nheal = 1\nsay = "Up!"')
    table.run("damage Ana 40")
    assert (table["Ana"].life, table.said("Up!")) == (1, True)
    table = with_gift('on = "damage"\nheal = 1\nsay = "Up!"')
    table.run("damage Ana 40")
    assert (table["Ana"].life, table.said("Up!")) == (0, False)


def test_rules_that_set_each_other_off_change_nothing():
    echo = '[[conditions]]\nname = "echo"\non = "effect-start"\neffect = "echo"'
    table = with_gift('on = "healing"\neffect = "echo"', echo)
    table.run("damage Ana 9")
    before = table.state
    assert "Gift, echo. The limit is 10 deep" in table.refuses("heal Ana 1")
    table.run("show Ana")
    assert table.state == before


def test_what_a_rule_adds_has_the_first_type_and_a_product_scales_all(tmp_path):
    for change, loss in (("value + 2", 2), ("value * 2", 4)):
        (tmp_path / "more.py").write_text(
            f'from paravent import *\nplugin = HouseRule("more", "More")\n@hookimpl\n'
            f'def damage_rolled(attack, value):\n    assert attack.weapon_stat("damage") == "1d6+2"\n'
            f"    return {change}"
        )
        table = Table("5e", tmp_path / "more.py")
        table.run("hero Ana life=40 immune=piercing\nadd Ghoul\nfight dice=1,20\nattack Ana dice=15,5,2")
        assert table["Ana"].life == 40 - loss


@pytest.mark.parametrize("system", ["5e", "generic"])
def test_a_reroll_runs_no_other_hook_twice(system, tmp_path):
    calls = tmp_path / "calls.txt"
    hooks = "".join(
        f"@hookimpl\ndef {name}():\n    with open({str(calls)!r}, 'a') as file:\n"
        f"        file.write('{name} ')\n"
        for name in ("attack_roll", "damage_rolled")
    )
    (tmp_path / "spy.py").write_text(
        f'from paravent import *\nplugin = HouseRule("spy", "Spy")\n{hooks}'
        "@hookimpl\ndef reroll(roll):\n    if roll.faces == (1,):\n        roll.reroll()\n"
    )
    table = Table(system, tmp_path / "spy.py")
    table.run("hero Ana life=9 damage=1d6\nadd Rat life=9\nfight dice=20,2\nattack Rat dice=1,19,1,4")
    assert (table["Rat"].life, calls.read_text()) == (5, "attack_roll damage_rolled ")


def test_an_action_comes_back_with_its_turn(tmp_path):
    (tmp_path / "left.py").write_text(
        'from paravent import *\nplugin = HouseRule("left", "Left")\n@plugin.command("left WHO", "Left.")\n'
        "def left(game, who):\n    return game.left(who)\n"
    )
    table = Table("5e", tmp_path / "left.py")
    table.run("hero Ana life=9 attacks=3\nadd Ogre\nfight dice=1,20\nnext\nattack Ogre dice=2")
    assert [table.run(f"{step}\nleft Ana") for step in ("", "next", "next")] == [2, 0, 3]


def test_a_campaigns_rules_and_what_they_did_are_saved(tmp_path):
    path = tmp_path / "c.toml"
    path.write_text(
        f"""{CAST}
[[features]]
name = {{ en = "Gift", fr = "Don" }}
uses = 2
action = {{ targets = "foe", effect = {{ name = "shaken", value = 2 }} }}
[[conditions]]
name = "shaken"
cases = [{{ stats = {{ ac = "-value" }} }}]
[[items]]
name = "blade"
cases = [{{ stats = {{ ac = 1 }} }}]
""",
        "utf-8",
    )
    played = session(
        path, "act Don on Ogre\nset Ana slots=0,1\nadd Bandit\ncast Hold Person on Bandit dice=2"
    ).table.campaign
    assert read(path.read_bytes()).campaign == played
    table = Table.from_toml(path.read_text("utf-8"))
    table.run("act Gift on Ogre")
    assert (table["Ana"].stat("ac"), table["Ogre"].stat("ac"), table.said("0 of 2")) == (11, 9, True)


# Each table starts at line 2, and its faulty line ends in a comment.
@pytest.mark.parametrize(
    ("keys", "told", "is_error"),
    [
        ('on = "long-rst" #\nheal = 1', "long-rest", True),
        ('if = "attack.abilty = str" #\ndamage = 1', "attack.ability", True),
        ('if = "save.magik" #\nadvantage = "save"', "save.magic", True),
        ('if = "critcal" #\ndamage = 1', "critical", True),
        ('if = "critical" #\nadvantage = "attack"', "not known at that moment", True),
        ('if = "spell.level > 2" #\non = "save"\nheal = 1', "spell.level", True),
        ('if = "attacker is source" #\ndamage = 1', "only the cases of a condition", True),
        ('advantage = "saves" #', "save", True),
        ('damage = "1d6+strenght" #', "strenght", True),
        ('resist = "fier" #', "fire", True),
        ('on = "hit"\nto = "target"\nspend = 1 #\nhurt = 1', "uses = 1", True),
        ('on = "save"\namount = 1 #', "long-rest", True),
        ('action = { spends = "bonnus", heal = 1 } #', "bonus action", True),
        ('reach = "against" #\nstats = { ac = 1 }', "needs an attack", True),
        ('on = "cast"\ntest = { stat = "con_save", cd = 1 } #', "dc", True),
        ('if = "natural = 21" #\ndamage = 1', "from 1 to 20", False),
        ('if = "life < 0" #\ndamage = 1', "0 or more", False),
        ('if = "hero and monster" #\ndamage = 1', "join them with or", False),
        ('if = "level > 5 and level < 3" #\ndamage = 1', "never both hold", False),
        ('if = "is prone and is not prone" #\ndamage = 1', "never both hold", False),
        ('on = "miss"\nif = "hit" #\nsay = "x"', 'with on = "miss"', False),
        ('if = "is pronne" #\ndamage = 1', "prone", False),
    ],
)
def test_a_mistake_is_told_with_its_line_and_what_would_work(keys, told, is_error, tmp_path):
    path = tmp_path / "c.toml"
    path.write_text(text := f'system = "5e"\n[[features]]\nname = "Gift"\n{keys}\n', "utf-8")
    try:
        [problem], failed = load_or_advise(path, PluginRegistry()).warnings, False
    except BadCampaign as error:
        [problem], failed = error.problems, True
    line = text[: text.index(" #")].count("\n") + 1
    assert (f"line {line}:" in str(problem), told in str(problem), failed) == (True, True, is_error), str(
        problem
    )


def test_advantage_is_refused_where_it_could_never_apply():
    with pytest.raises(Refusal, match="publishes no rolls"):
        Table.from_toml('system = "dh2"\n[[features]]\nname = "Gift"\nadvantage = "attack"')


def test_a_hook_of_an_unknown_moment_is_refused(tmp_path):
    (tmp_path / "nap.py").write_text(
        'from paravent import *\nplugin = HouseRule("nap", "Nap")\n'
        "@hookimpl\ndef on_long_rst(event):\n    pass"
    )
    with pytest.raises(Exception, match="Did you mean on_long_rest"):
        Table("5e", tmp_path / "nap.py")


CONDITIONS = [
    "life < 50%",
    "round > 1",
    "count(allies) > count(foes)",
    "is prone",
    "ac > 11",
    "has blade",
    "uses > 0",
]
CHANGES = [
    "stats = { ac = 3, attack = -2 }",
    'stats = { str = "=20", ac = ">=13+dex" }',
    'budget = { action = "x2" }',
    'advantage = "attack"',
    'damage = "1d6", type = "fire", once = "round"',
    "resist = true",
    'on = "hit", to = "target", spend = 1, effect = "prone"',
]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.filterwarnings("ignore:.*Nothing spends")
def test_a_forecast_plays_random_rules_as_the_table_does(seed):
    """Without a log, what follows from a sheet is kept. That must change no fight."""
    rng = Random(seed)

    def cases(*reaches):
        rows = (
            f'if = "{rng.choice(CONDITIONS)}", {rng.choice(CHANGES)}{rng.choice(reaches)}' for _ in range(4)
        )
        written = ", ".join(f"{{ {row} }}" for row in rows)
        return f"uses = 2\ncases = [{written}]"

    gift = cases("", "", ', reach = "allies"')
    table = Table.from_toml(
        f'house_rules = ["own"]\n{CAST}[[features]]\nname = "Gift"\n{gift}\n'
        f'[[rules]]\nid = "own"\n{cases("")}'
    )
    table.run("hero Bo life=30\ngive Bo Mace\nadd Wolf features=Gift")
    campaign, rules = table._table.campaign, table._table.rules
    staged = stage(campaign, rules, Setup("main"))
    quick, logged = (play_fights(staged, rules, seed, range(6), log) for log in (None, Log()))
    assert (quick.rounds, quick.fighters) == (logged.rounds, logged.fighters)


@pytest.mark.parametrize(("system", "dice"), [("generic", "2,15,3,4"), ("oeil-noir", "2,20,3,4")])
def test_other_games_roll_their_damage_as_a_rule_says(system, dice):
    edge = 'advantage = "attack"' if system == "generic" else ""
    table = Table.from_toml(f'system = "{system}"\n[[features]]\nname = "Gift"\ndice = "double"\n{edge}')
    more = "initiative=30" if system == "generic" else "courage=30"
    table.run(f"hero Ana life=9 damage=1d6 features=Gift {more}")
    table.run("add Rat life=9" + (" courage=1 pa=1" if system == "oeil-noir" else ""))
    table.run(f"fight\nattack Rat dice={dice}")
    assert table["Rat"].life == 2
