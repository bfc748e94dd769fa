"""Rules in TOML that keep stats of their own, read items and damage, draw, ask and reroll."""

import pytest

from paravent import Refusal
from paravent.core.model.seat import Seat
from paravent.testing import Table
from tests.plugins.test_data_rules import DUEL, table_with

MISS = "attack Ork dice=19"
FUMBLES = '[[tables]]\nname = "Fumbles"\nrows = { 1-3 = "Slips", 4-6 = "Trips" }'


def at(condition, script, *, extra="", system="oeil-noir"):
    table = table_with(f"{extra}\nif = '{condition}'\nstats = {{ at = 5 }}", system=system)
    table.run(script)
    return table["Alf"].stat("at")


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("weapon.type = piercing", True),
        ("weapon.type = Slashing", False),
        ("weapon.type != slashing", True),
        ("item.type = slashing", True),
        ("item.type = blunt", False),
        ("weapon.holy", False),
        ("item.holy", True),
        ("not item.holy", False),
        ("weapon.weight = 1", True),
        ("item.weight > 3", True),
        ("item.weight > 4", False),
    ],
)
def test_conditions_on_items(condition, holds):
    own = 'item_stats = { type = ["piercing", "slashing", "blunt"], holy = false, weight = 1 }'
    script = """give Alf pike damage=1d6 type=piercing
        give Alf axe damage=1d6 type=slashing holy=yes weight=4
        give Alf club damage=1d6 type=blunt weight=9 broken=yes"""
    assert at(condition, script, extra=own) == (15 if holds else 10)


@pytest.mark.parametrize(
    ("condition", "script", "holds"),
    [
        ("count(allies) > count(foes)", "hero Bea courage=9", True),
        ("count(allies) = count(foes)", "hero Bea courage=9\ndamage Bea 99", True),
        ("count(foes) = 1", "add Gobelin hidden=yes", True),
        ("count(monsters) = 3 and count(heroes) = 1", "add Gobelin x2", True),
        ("count(Gobelin) = 2", "add Gobelin\nadd Snik from=Gobelin", True),
        ("count(allies) > 0", "end", False),
    ],
)
def test_head_counts(condition, script, holds):
    assert at(condition, script) == (15 if holds else 10)


@pytest.mark.parametrize(
    ("condition", "lives"), [("from Ork", 2), ("is from ork", 2), ("is not from Ork", 0)]
)
def test_a_creature_keeps_its_entry_under_another_name(condition, lives):
    table = table_with(
        f'on = "round-start"\nif = "monster and {condition}"\nhurt = 1', script="hero Alf courage=12"
    )
    table.run("add Grog from=Ork\nadd Ork\nrename Ork to Snag\nfight")
    assert sum(table[name].max_life - table[name].life for name in ("Grog", "Snag")) == lives


@pytest.mark.parametrize(
    ("change", "kind", "loss"),
    [('"/2"', "fire", 4), ('"/2"', "cold", 7), ('"=0"', "Fire", 0), ("-9", "fire", 0), ("2", "fire", 9)],
)
def test_taken_changes_damage_from_anywhere(change, kind, loss):
    table = table_with(f'if = "damage.type = fire"\ntaken = {change}')
    table.run(f"damage Alf 7 type={kind}")
    assert table["Alf"].life == 30 - loss


def test_taken_changes_only_the_parts_that_fit(tmp_path):
    (tmp_path / "bolt.py").write_text(
        "from paravent import *\nplugin = HouseRule('bolt', 'Bolt')\n@plugin.command('bolt WHO', 'Bolt.')\n"
        "def bolt(game, who): game.hurt(who, [DamagePart(6, 'fire'), DamagePart(5, 'cold')])"
    )
    table = table_with('if = "damage.type = fire"\ntaken = "/2"', also=[tmp_path / "bolt.py"])
    table.run("bolt Alf")
    assert table["Alf"].life == 22


def test_damage_with_no_attacker_fails_a_condition_on_the_attacker():
    table = table_with('if = "attacker is monster"\ntaken = "x2"\nsay = "{attacker} bites deep."')
    table.run("damage Alf 3\nattack Alf by Ork dice=1,20,1")
    assert (table["Alf"].life, table.said("Ork bites deep.")) == (17, True)


def test_thorns_on_both_sides_answer_once():
    table = table_with(
        'on = "damage"\nif = "loss > 0"\nhurt = 1\ntype = "thorns"\nto = "attacker"',
        'on = "damage"\nhurt = 2',
    )
    table.run("attack Alf by Ork dice=1,20,1")
    assert (table["Alf"].life, table["Ork"].life) == (23, 14)
    assert table.said("Ork takes 1 thorns.")


def test_later_cases_see_what_was_drawn():
    cases = """cases = [
        { on = "miss", draw = "fumbles" },
        { on = "miss", if = "drawn >= 4", effect = "prone", to = "attacker" },
    ]"""
    for face, effects in ((3, []), (4, ["prone"])):
        table = table_with(f"{cases}\n{FUMBLES}")
        table.run(f"{MISS},{face}")
        assert table["Alf"].effects == effects


def test_a_missing_table_is_told_and_the_roll_stands():
    with pytest.warns(UserWarning, match='No random table is called "Fumbles"'):
        table = table_with('on = "miss"\ndraw = "Fumbles"')
    table.run(MISS)
    assert table.said("miss") and table.said('No random table is called "Fumbles"')


def test_change_writes_on_the_sheet_within_the_limits():
    table = table_with(
        """sheet_stats = { rage = false, dread = { default = 1, maximum = 4 } }
        on = "miss"
        to = "attacker"
        change = { courage = "-1d6", rage = true, dread = 9, max_life = "/2", charisma = 1 }"""
    )
    table.run(f"{MISS},3")
    alf = table["Alf"]
    assert [alf.base(key) for key in ("courage", "rage", "dread", "life", "charisma")] == [
        9,
        True,
        4,
        15,
        None,
    ]
    table.run("undo")
    assert table["Alf"].base("courage") == 12


def test_an_effect_can_hurt_add_dice_and_wait_for_its_source():
    table = table_with(
        """on = "miss"
        to = "target"
        [rules.effect]
        name = "hex"
        at = "-1d4"
        hurt = 2
        type = "rot"
        source = "attacker"
        until = "start:attacker\""""
    )
    table.run(MISS)
    assert table["Ork"].effect_source("hex").name == "Alf"
    table.run("next")
    assert table["Ork"].life == 13
    table.run("attack Alf dice=4,6")
    assert table.said("miss")
    table.run("next")
    assert table["Ork"].effects == []


def test_an_effect_still_shifts_a_skill_called_heal():
    rule = 'on = "fight-start"\neffect = { name = "calm", heal = 2 }'
    table = table_with(rule, system="generic", script="hero Ana life=9 heal=3\nadd Orc life=5\nfight")
    assert table["Ana"].stat("heal") == 5


def test_clear_ends_effects():
    table = table_with('on = "turn-end"\nclear = ["Dazed", "slow"]')
    table.run("effect Alf dazed\neffect Alf blessed\nnext")
    assert table["Alf"].effects == ["blessed"]


@pytest.mark.parametrize(("answer", "life"), [("yes", 28), ("no", 30)])
def test_ask_decides_all_the_results(answer, life):
    table = table_with('on = "miss"\nask = "Bleed, {who}?"\nhurt = 2\nto = "attacker"\nsay = "Ouch."')
    table.run(f"{MISS} choose={answer}")
    assert (table["Alf"].life, table.said("Ouch.")) == (life, answer == "yes")


LUCK = """counters = { luck = { default = 1, only = "heroes", reset = "fight-start" } }
    reroll = true
    if = "failed and luck > 0"
    change = { luck = -1 }"""


def test_a_counter_buys_rerolls_until_it_is_spent_and_comes_back():
    table = table_with(LUCK, 'on = "attack"\nif = "natural = 2"\nsay = "Seen."')
    table.run("attack Ork dice=19,2,20,1")
    assert table.said("Alf rerolls 19.") and table.said("Seen.") and table.said("2 ≤ AT 10, hit")
    table.run("next\nattack Alf dice=19")
    assert not table.said("rerolls")
    table.run("next\nattack Ork dice=19")
    assert not table.said("rerolls")
    table.run("end\nfight")
    assert table["Alf"].stat("luck") == 1


def test_two_cases_never_pay_for_one_reroll():
    case = '[[rules.cases]]\nreroll = "test"\nchange = { luck = -1 }\n'
    table = table_with("counters = { luck = 3 }\n" + case * 2)
    table.run("test Alf courage dice=20,20")
    assert table["Alf"].stat("luck") == 2


def test_a_rule_may_only_declare():
    table = table_with("sheet_stats = { honour = 10 }", "if = 'honour > 10'\nstats = { at = 1 }")
    table.run("set Alf honour=11")
    assert table["Alf"].stat("at") == 11


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ("counters = { life = 3 }", "The name life is taken"),
        ("counters = { luck = -1 }", "counters, luck"),
        ("counters = { luck = { defaut = 3 } }", "Did you mean default?"),
        ("counters = { luck = { default = 4, maximum = 3 } }", "counters, luck"),
        ("counters = 3", "counters = { luck = 3 }"),
        ("if = 'weapon.sharp'\ndamage = 1", 'item_stats = { sharp = "" }'),
        ("if = 'allies > 1'\ndamage = 1", "Did you mean count(allies)?"),
        ("if = 'damage.type = fire'\nstats = { at = 1 }", "It is with taken"),
        ("if = 'failed'\ndamage = 1", "It is with reroll,"),
        ("on = 'hit'\nif = 'drawn = 1'\nsay = 'x'", "drawn"),
        ("on = 'hit'\nreroll = true", "takes no on"),
        ("reroll = 'parade'", "defence"),
        ("ask = 'x'\nstats.at = 2", "ask needs a moment"),
        ("on = 'hit'\nask = 'x'\nsay = 'y'\ndamage = 2", "doesn't wait for ask"),
        ("on = 'turn-end'\nchange = { life = -1 }", "hurt = 3"),
        ("on = 'turn-end'\neffect = { name = 'x', rounds = 1, until = 'end' }", "not both"),
    ],
)
def test_mistakes(rule, told):
    with pytest.raises(Refusal) as refused:
        table_with(rule)
    assert told in str(refused.value)


@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ("if = 'from Trol'\ndamage = 1", "Did you mean Troll?"),
        ("if = 'count(alies) > 1'\ndamage = 1", "Did you mean allies?"),
        (f"on = 'miss'\ndraw = 'Crits'\n{FUMBLES}", 'No random table is called "Crits"'),
    ],
)
def test_slips(rule, told):
    with pytest.warns(UserWarning, match=told.replace("?", r"\?")):
        Table.from_toml(f'system = "oeil-noir"\nhouse_rules = ["r"]\n[[rules]]\nid = "r"\n{rule}').run(DUEL)


def test_a_question_about_a_reroll_gives_the_dice():
    table = table_with('reroll = "attack"\nask = "Again, {who}?"')._table
    table.execute("attack Ork dice=19", Seat(interactive=True))
    assert str(table.waiting["main"].question.text) == "Attack roll: 19. Again, Alf?"
