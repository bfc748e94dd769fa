"""Rules in TOML: what they can say, and how a mistake is told."""

import tomllib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import Refusal
from paravent.core.engine.rules import load_rules
from paravent.core.model.state import Campaign
from paravent.core.rules.moments import COMMON_MOMENTS as EVENTS
from paravent.loading import PluginRegistry
from paravent.testing import Table

REGISTRY = PluginRegistry()
DUEL = "hero Alf courage=12 dexterity=13 strength=13 life=30 type=nain\nadd Ork\nfight"


def table_with(*rules, system="oeil-noir", script=DUEL, also=(), language="en"):
    ids = [f"r{number}" for number in range(len(rules))]
    text = "".join(f'[[rules]]\nid = "{name}"\n{rule}\n' for name, rule in zip(ids, rules, strict=True))
    table = Table.from_toml(f'system = "{system}"\nhouse_rules = {ids}\n{text}', *also, language=language)
    table.run(script)
    return table


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("hero", True),
        ("not hero", False),
        ("is a monster", False),
        ("companion", False),
        ("down", False),
        ("armed and wields EPEE", True),
        ("wields dague", False),
        ("has dague", True),
        ("has no dague", False),
        ('has "pen and ink"', True),
        ("is Béni", True),
        ("is not beni", False),
        ("adresse >= 13", True),
        ("force physique>13", False),
        ("courage = 14", True),
        ("courage > dexterity", True),
        ("charisma < 99", False),
        ("vie ≤ 50 %", True),
        ("life < 50%", False),
        ("life != max_life", True),
        ("type = Nain", True),
        ("type != nain", False),
        ("round = 1", True),
        ("monster and down or hero", True),
        ("hero and down or monster", False),
    ],
)
def test_conditions(condition, holds):
    table = table_with(f"if = '{condition}'\nstats = {{ at = 5 }}")
    table.run(
        'give Alf épée\ngive Alf dague\ngive Alf "pen and ink"\neffect Alf béni courage=+2\ndamage Alf 15'
    )
    assert table["Alf"].stat("at") == (15 if holds else 10)


def test_an_open_system_compares_any_stat():
    rule = 'if = ["flying = yes", "race = orc", "wis > 3"]\nstats = { wis = "x2" }'
    cast = (
        "add A life=5 flying=yes race=Orc wis=4\nadd B life=5 race=orc wis=4\nadd C life=5 flying=yes wis=4"
    )
    table = table_with(rule, system="generic", script=cast)
    assert [table[name].stat("wis") for name in "ABC"] == [8, 4, 4]


def test_rules_that_read_what_they_change_dont_recurse():
    table = table_with(
        'if = "at > 8"\nstats = { at = "=8" }',
        'if = "pa = 8"\nstats = { at = 1 }',
        'if = "at = 10"\nstats = { pa = 3 }',
    )
    assert (table["Alf"].stat("at"), table["Alf"].stat("pa")) == (8, 11)


def test_adding_comes_before_scaling_and_a_stat_keeps_its_minimum():
    table = table_with('damage = "/2"\nstats = { pr = -9 }', 'damage = "1d4+1"')
    table.run("attack Ork dice=5,20,6,2")
    assert (table["Ork"].stat("pr"), table["Ork"].life) == (0, 15 - 5)


def test_changes_to_an_attack():
    table = table_with(
        'if = "target is monster"\nmodifier = -3',
        'if = "natural = 19"\nhit = true\ncan_defend = false\narmour_counts = false',
        'if = "target.hero and hit"\nharmless = true\nsay = "{target} laughs at {attacker}."',
    )
    table.run("attack Ork dice=13,20,3\nattack Ork by Alf dice=19,3\nattack Alf by Ork dice=9,20")
    assert (table["Ork"].life, table["Alf"].life) == (15 - 1 - 3, 30)
    assert table.said("Alf laughs at Ork.")


@pytest.mark.parametrize(
    ("event", "lives"),
    [
        ("attack", 4),
        ("hit", 2),
        ("miss", 1),
        ("wound", 1),
        ("fight-start", 1),
        ("round-start", 2),
        ("turn-start", 2),
        ("turn-end", 1),
        ("fight-end", 1),
    ],
)
def test_each_moment_comes_as_often_as_it_should(event, lives):
    to = 'to = "attacker"' if event in EVENTS[:4] else ""
    table = table_with(f'on = "{event}"\nif = "hero"\nhurt = 1\n{to}')
    table.run("\n".join(f"attack Ork by Alf dice={dice}" for dice in ("18", "5,2", "5,1", "5,6")))
    table.run("next\nnext\nend")
    assert table["Alf"].life == 30 - lives


def test_healing_raises_nobody_and_undo_covers_a_rule():
    table = table_with('on = "wound"\nheal = "1d4"\nto = "target"')
    table.run("attack Ork dice=5,20,6,3")
    assert table["Ork"].life == 14
    table.run("undo\ndamage Ork 14\nattack Ork dice=5,20,6")
    assert table["Ork"].is_down


def test_odds_count_a_rule():
    table = table_with('on = "attack"\nif = "natural = 20"\nhurt = "1d6"\nto = "attacker"')
    assert table.run("odds Ork")["attacker"] == {"0": "19/20"} | {str(n): "1/120" for n in range(1, 7)}


def test_texts_are_translated_and_a_hidden_creature_stays_secret():
    rule = """on = "turn-start"
        say = { en = "A chill.", fr = "Un frisson." }
        effect = { name = { en = "cold", fr = "transi" }, adresse = -1 }"""
    table = table_with(rule, language="fr")
    assert table.said("Un frisson.") and table.said("transi (Adresse -1)")
    table.run("hide Ork")
    table.run("next", player="Alf")
    assert not table.said("frisson")


def test_exceptional_qualities_read_the_sheet_and_come_before_poison():
    table = Table("oeil-noir", "poison-halving", "exceptional-qualities")
    table.run(f"{DUEL}\nhero Bo courage=9 dexterity=8 strength=8\neffect Alf tired dexterity=-6 strength=-6")
    assert (table["Alf"].stat("at"), table["Alf"].stat("pa"), table["Bo"].stat("pa")) == (11, 8, 7)
    table.run("set Ork pr=0 parries=0 max_life=99 life=99 strength=18\nattack Ork dice=5,3")
    table.run("give Alf épée\nattack Ork by Alf dice=5,3\npoison Alf\nattack Ork by Alf dice=5,2")
    table.run("attack Ork by Bo dice=5,3\nattack Alf by Ork dice=5,20,1")
    assert (table["Ork"].life, table["Alf"].life, table["Alf"].stat("at")) == (99 - 4 - 8 - 4 - 2, 25, 6)


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("damge = 1", 'key "damge" is unknown. Did you mean damage?'),
        ('if = "hero"', "It does nothing"),
        ("stats = { adrese = 1 }", 'stats: There is no "adrese" here. Did you mean adresse?'),
        ("stats = { damage = 1 }", "For a blow, use damage"),
        ("stats = { vie = 1 }", "write hurt = 3"),
        ('stats = { at = "1d6" }', "at takes a change such as"),
        ("stats = { at = 1, attaque = 2 }", "given twice"),
        ("stats = 3", "stats = { STAT = -2 }"),
        ('damage = "double"', '"x2"'),
        ('damage = "/0"', "damage can't go below 1"),
        ('damage = "999d6"', "damage: Too many dice"),
        ('if = "heroe"\ndamage = 1', 'if "heroe": This is no condition. Did you mean hero?'),
        ('if = "natral = 20"\ndamage = 1', "Did you mean natural?"),
        ('if = "life => 5"\ndamage = 1', "no condition"),
        ('if = "life < 2.5"\ndamage = 1', "whole number"),
        ('if = "at < 50%"\ndamage = 1', "Only life"),
        ('if = "damage > 3"\ndamage = 1', "holds dice"),
        ('if = "type > nain"\ndamage = 1', "= or !="),
        ("if = \"__import__('os').getcwd()\"\ndamage = 1", "no condition"),
        ('if = "natural = 1"\nstats = { at = 1 }', '"natural" is not known at that moment'),
        ('if = "loss > 1"\ndamage = 1', '"loss" is not known'),
        (f"if = {['hero'] * 11}\ndamage = 1", "the limit is 10"),
        ("hurt = 1", "hurt needs a moment"),
        ('on = "atack"\nhurt = 1', "Did you mean attack?"),
        ('on = "hit"\nhurt = 1', 'to = "target"'),
        ('on = "hit"\nmodifier = 1', "on is only for"),
        ('on = "turn-end"\nhurt = -1', "above 0"),
        ('on = "turn-end"\nhurt = 1\nto = "target"', "to is only for"),
        ('on = "turn-end"\nsay = "{target}!"', "say: There is no"),
        ('on = "turn-end"\neffect = { at = 1 }', "effect: This entry has no name"),
        ('on = "turn-end"\neffect = { name = "x", round = 1 }', "Did you mean rounds?"),
        ('say = "Hi"', "say needs a moment"),
        ('source = "shet"\ndamage = 1', "Did you mean sheet?"),
        ('systems = ["dh2"]\ndamage = 1', "is a house rule for dh2"),
        ("cases = [{ damage = 1 }, { hit = 3 }]", "case 2: hit takes yes or no"),
        ("damage = 1\ncases = [{ damage = 1 }]", "move damage"),
        (f"cases = [{'{ damage = 1 },' * 51}]", "the limit is 50"),
    ],
)
def test_a_mistake_is_told_with_its_rule_whether_it_is_on_or_off(rule, advice):
    with pytest.raises(Refusal) as refusal:
        table_with(rule)
    assert advice in str(refusal.value.text) and "r0" in str(refusal.value.text)
    idle = Campaign("oeil-noir", rules=({"id": "r0"} | tomllib.loads(rule),))
    assert advice in str(load_rules(REGISTRY, idle).inactive_rule_problems(idle)[0])
    assert "r0" not in [plugin.id for plugin in load_rules(REGISTRY, idle).plugins]


@pytest.mark.parametrize(
    ("ids", "advice"),
    [
        ([None], "has no id"),
        (["Ma Règle"], 'try "ma-regle"'),
        (["twin", "twin"], "Two rules"),
        ([f"r{number}" for number in range(51)], "the limit is 50"),
    ],
)
def test_ids_are_checked(ids, advice):
    campaign = Campaign("dh2", rules=tuple({"damage": 1} | ({"id": name} if name else {}) for name in ids))
    assert advice in str(load_rules(REGISTRY, campaign).inactive_rule_problems(campaign)[len(ids) - 1])


def test_the_work_of_a_campaigns_rules_is_bounded():
    heavy = "cases = [" + f"{{ damage = 1, if = {['hero'] * 9} }}," * 30 + "]"
    table_with(heavy)
    with pytest.raises(Refusal, match="500"):
        table_with(heavy, heavy)


def test_a_rule_is_off_until_switched_on_and_belongs_to_its_campaign():
    with pytest.warns(UserWarning, match="campaign, line 3: The rule keen does nothing"):
        table = Table.from_toml('system = "oeil-noir"\n[[rules]]\nid = "keen"\nstats = { at = 1 }')
    table.run("add Ork")
    assert table["Ork"].stat("at") == 9
    table.run("rule on keen")
    assert table["Ork"].stat("at") == 10
    assert "No system or house rule" in Table("oeil-noir").refuses("rule on keen")


WORDS = 'not target hero life natural at type damage round has is and or < = % 5 -3 x2 /2 1d6 " {who}'
TEXT = st.lists(st.sampled_from(WORDS.split()), max_size=4).map(" ".join)
JUNK = st.recursive(
    TEXT | st.integers() | st.floats() | st.booleans() | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["at", "name", "fr", "if"]), inner)
    ),
    max_leaves=3,
)
SOUND = [
    {"stats": {"at": "x9"}},
    {"damage": "1d6", "say": "{who}"},
    {"on": "wound", "to": "target", "hurt": 2, "effect": "dazed"},
    {"on": "round-start", "heal": "1d4"},
]
KEYS = [
    "if",
    "if",
    "if",
    "title",
    "systems",
    "cases",
    "stats",
    "damage",
    "hit",
    "modifier",
    "effect",
    "say",
    "hurt",
]


@settings(max_examples=200)
@given(st.sampled_from(SOUND), st.sampled_from(KEYS), JUNK)
def test_any_table_is_refused_or_plays_without_a_fault(rule, key, junk):
    table = Table.__new__(Table)
    with suppress(Refusal):
        table._start(
            Campaign("oeil-noir", "", ("r",), rules=({"id": "r", **rule, key: junk},)), REGISTRY, 0, "fr"
        )
        table.run(DUEL)
        for reply in [table._execute("auto", "") for _ in range(2)]:
            # A rule that hurts may leave nobody standing.
            assert reply["ok"] or "Personne ne peut jouer" in reply["error"]
        table.run("end")
