"""Features, items and curses as a table would write them, and the advice for wrong ones."""

import pytest

from paravent.core.model.seat import Seat, player_seat
from paravent.forecast.staging import Setup, stage
from paravent.loading import PluginRegistry
from paravent.seats.views.replies import reply_json
from paravent.storage import BadCampaign
from paravent.storage.opening import load_or_advise
from tests.plugins.test_carried_rules import CAST, with_gift
from tests.storage.tools import read


def told_to(table, script):
    """What Ana's player reads of the GM's commands."""
    played = table._table
    seat, lines = player_seat(played.campaign, "Ana"), []
    for line in script.splitlines():
        reply = played.execute(line, Seat())
        assert reply.error is None, line
        lines += reply_json(played, seat, reply, table._translator)["log"]
    return " ".join(lines)


@pytest.mark.parametrize(
    ("keys", "dice", "loss"),
    [
        ('damage = "1d6 fire"', "4", 4 + 2),
        ('damage = "1d6 fire + 1d4 cold"', "4,3", 4 + 2 + 3),
        ('damage = "1d6 nasty"', "4", 4 + 4),
        ('on = "hit"\nto = "target"\nhurt = "1d6 feu"', "4", 4 + 2),
        ('on = "hit"\nto = "target"\nhurt = "1d6[fire]+1d4[cold]"', "4,3", 4 + 2 + 3),
    ],
)
def test_a_label_is_the_type_of_its_damage(keys, dice, loss):
    table = with_gift(keys)
    table.run(f"set Ogre resist=fire\nattack Ogre dice=15,1,{dice}")
    assert 68 - table["Ogre"].life == loss


@pytest.mark.parametrize(
    "line", ["attack Ogre dice=15,1", 'damage Ogre 4\neffect Ogre burning hurt="1d6 fire"']
)
def test_a_label_is_the_type_of_an_effects_damage(line):
    table = with_gift('on = "hit"\nto = "target"\neffect = { name = "burning", hurt = "1d6 fire" }')
    table.run(f"set Ogre resist=fire\n{line}\nnext dice=6")
    assert table["Ogre"].life == 68 - 4 - 3


def test_a_late_modifier_turns_a_failure_and_ends_its_condition():
    inspired = 'if = "failed"\nrolls = true\nask = "Use it?"\nlate_modifier = "1d6"\nclear = "inspired"'
    table = with_gift("stats = { ac = 1 }", f'[[conditions]]\nname = "inspired"\n{inspired}')
    table.run("effect Ana inspired\nattack Ogre dice=15,1")
    assert table["Ana"].has_effect("inspired")
    table.run("attack Ogre by Ana dice=3,3,1 choose=yes")
    assert (table["Ogre"].life, table["Ana"].has_effect("inspired")) == (68 - 4 - 4, False)
    table.run("effect Ana inspired\nsave Ana dex dc=12 dice=9,3 choose=yes")
    assert table.said("9+3 = 12 ≥ DC 12, success")


def test_a_case_takes_the_reaction_of_one_who_can_react():
    table = with_gift('if = "roll = attack"\nspends = "reaction"\ntaken = "/2 down"')

    def loss(line="attack Ana by Ogre dice=15,4,4"):
        table.run(f"set Ana life=40\n{line}")
        return 40 - table["Ana"].life

    assert [loss("damage Ana 12"), loss(), loss()] == [12, 6, 12]
    table.run("next\nnext")
    assert loss() == 6
    table.run("next\nnext\neffect Ana incapacitated")
    assert loss() == 12


@pytest.mark.parametrize(("edge", "natural"), [("advantage", 14), ("disadvantage", 9)])
def test_only_the_worse_of_two_dice_is_rerolled(edge, natural):
    table = with_gift('if = "roll.lowest = 1"\nreroll = "save"')
    table.run(f"save Ana dex dc=30 {edge} dice=1,14,9")
    assert table.said(f"save: {natural} (")


def test_a_condition_acts_at_its_own_end():
    hasted = 'on = "effect-end"\nif = "effect.name = hasted"\neffect = { name = "incapacitated", rounds = 1 }'
    table = with_gift("stats = { ac = 1 }", f'[[conditions]]\nname = "hasted"\n{hasted}')
    table.run("effect Ana hasted\neffect Ana prone\nclear Ana prone")
    assert not table["Ana"].has_effect("incapacitated")
    table.run("clear Ana hasted")
    assert table["Ana"].has_effect("incapacitated")


@pytest.mark.parametrize(
    ("keys", "attacks"), [("budget = { action = 1 }", 4), ("stats = { attacks = 1 }", 3)]
)
def test_one_more_action_and_one_more_attack(keys, attacks):
    table = with_gift(keys)
    table.run("set Ana attacks=2" + "\nattack Ogre dice=2" * attacks)
    assert "already acted" in table.refuses("attack Ogre dice=2")


def test_is_knows_a_state_of_life():
    table = with_gift('if = "is bloodied"\nstats = { ac = 2 }')
    assert table["Ana"].stat("ac") == 10
    table.run("damage Ana 20")
    assert table["Ana"].stat("ac") == 12


def test_the_log_names_the_feature_that_acted():
    table = with_gift('on = "hit"\nto = "target"\neffect = "prone"')
    table.run("attack Ogre dice=15,1")
    assert table.said("(Gift)")


def test_a_secret_case_keeps_its_name_and_its_sentence_from_players():
    table = with_gift('modifier = "-1d4"\nsay = "The curse bites."\nsecret = true')
    table.run("attack Ogre dice=15,2,1")
    assert table.said("Gift: -1d4") and table.said("curse")
    seen = told_to(table, "attack Ogre by Ana dice=15,2,1")
    assert "hit" in seen and not any(word in seen for word in ("-1d4", "Gift", "curse"))


def test_a_condition_does_not_give_its_source_away():
    rot = '[[conditions]]\nname = "Ogre Rot"\nmodifier = "-1d4"\nsay = "The ogre\'s rot spreads."'
    table = with_gift('on = "hit"\nto = "target"\neffect = "Ogre Rot"', rot)
    table.run("end\nremove Ogre\nadd Ogre alias=Shape features=Gift\nfight dice=1,20")
    seen = told_to(table, "attack Ana dice=15,1,1\nnext\nattack Ogre dice=15,2,1")
    table.run("attack Ogre by Ana dice=15,2,1")
    assert table.said("Ogre Rot: -1d4")
    assert "-1d4" in seen and "rot" not in seen.lower()


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ('if = "attack.ability = strength"\ndamage = 1', "str"),
        ('if = "life < 5 et ac > 3"\ndamage = 1', 'with "and" and "or"'),
        ('if = "(hero or monster) and armed"\ndamage = 1', "without brackets"),
        ('on = "hit"\ndamage = 1', "write hurt"),
        ('advantage = "dex_save"', "roll.stat = dex_save"),
        ('resist = "fier"', 'resist can\'t be "fier"'),
        ('on = "sunrise"\nheal = 1', "long-rest"),
        ('on = "cast"\ntest = { stat = "con_save", fail = { hurt = 1 } }', "Did you mean failure?"),
        ('on = "save"\nlate_modifier = 2', "Remove on"),
    ],
)
def test_a_mistake_is_refused_with_advice(keys, advice):
    assert advice in refusal_of(f'{CAST}[[features]]\nname = "Gift"\n{keys}')


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('[[features]]\nname = "Gift"\nuses = 2\ndamage = 1', "spend = 1"),
        ('[[features]]\nname = "Gift"\non = "cast"\neffect = "pron"', "Did you mean prone?"),
        ('[[features]]\nname = "Gift"\ndamage = "1d6 fier"', "Did you mean fire?"),
        ('[[items]]\nname = "Cloak"\nresist = "fire"', "cases = [{ resist"),
    ],
)
def test_a_rule_that_would_not_act_as_meant_gets_a_warning(text, advice, tmp_path):
    (path := tmp_path / "c.toml").write_text(CAST + text, "utf-8")
    assert advice in str([str(problem) for problem in load_or_advise(path, PluginRegistry()).warnings])


def test_a_game_with_no_tests_refuses_a_rule_that_calls_for_one():
    feature = 'name = "Gift"\non = "down"\ntest = { stat = "attack" }'
    assert "no tests" in refusal_of(f'system = "generic"\n[[features]]\n{feature}')


def refusal_of(text):
    with pytest.raises(BadCampaign) as raised:
        read(text)
    return str(raised.value.problems[0])


def test_a_forecast_names_the_action_of_a_feature_that_no_fight_used():
    table = with_gift('action = { spends = "bonus action", heal = "1d10" }')._table
    assert "Gift" in map(str, stage(table.campaign, table.rules, Setup("main")).abilities)


def test_an_effect_that_the_end_of_a_fight_brings_ends_with_it():
    hasted = 'on = "effect-end"\neffect = { name = "incapacitated", until = "end" }'
    table = with_gift("stats = { ac = 1 }", f'[[conditions]]\nname = "hasted"\n{hasted}')
    table.run("effect Ana hasted rounds=10\nend")
    assert not table["Ana"].effects


def test_a_blow_that_puts_a_hero_down_still_calls_for_its_save():
    table = with_gift(
        'on = "hit"\nto = "target"\ntest = { stat = "con_save", dc = 12, failure = { effect = "ill" } }'
    )
    table.run("set Ogre features=Gift\nset Ana life=1\nattack Ana by Ogre dice=15,1,1,2")
    assert table["Ana"].is_down and table["Ana"].has_effect("ill")


def test_dice_that_are_taken_off_damage_are_told_so():
    table = with_gift('damage = "-1d4"')
    table.run("attack Ogre dice=15,4,2")
    assert table.said("7 slashing - 1d4 = 2 (Gift)")


def test_a_faulty_condition_is_the_only_one_blamed():
    text = f'{CAST}[[features]]\nname = "Gift"\non = "down"\neffect = {{ name = "ill", value = 2 }}\n'
    with pytest.raises(BadCampaign) as raised:
        read(text + '[[conditions]]\nname = "ill"\nuses = 2')
    assert [str(problem).rpartition(": ")[2] for problem in raised.value.problems] == [
        "Only a feature or a house rule has uses."
    ]
