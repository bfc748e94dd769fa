"""Rules in TOML: the line of an error, the advice for an unknown key, and the warnings."""

import io

import pytest

from paravent.cli.main import main
from paravent.loading import PluginRegistry
from paravent.storage import BadCampaign
from paravent.storage.opening import load_or_advise

TOP = 'system = "{system}"\nhouse_rules = {rules}\n[[rules]]\nid = "own"\n'
CAST = """
[[heroes]]
name = "Alf"
life = 30
courage = 12
items = ["bouclier"]
effects = [{ name = "dead tired" }, { name = "dead" }]
"""


@pytest.fixture
def problems(tmp_path, caplog):
    """Call it with a rule's keys, which start at line 5 of a campaign."""

    def read(rule, system="oeil-noir", rules=("own",), more=""):
        file = tmp_path / "c.toml"
        file.write_text(TOP.format(system=system, rules=list(rules)) + rule + more, "utf-8")
        try:
            found = load_or_advise(file, PluginRegistry()).warnings
        except BadCampaign as error:
            found = error.problems
        assert caplog.records == []
        return [str(problem).removeprefix(f"{file}, ") for problem in found]

    return read


# The faulty line ends in a comment.
MISTAKES = [
    'if = "hero"\ndamge = 1 #',
    'damage = 1\nIF = "heroe" #',
    'damage = 1\nif = "adrese > 1" #',
    'damage = 1\ntitle = "" #',
    'on = "hit"\nhurt = 1\nto = "nobody" #',
    'say = "x"\non = "turn-end"\nhurt = -1 #',
    'if = "hero"\nhurt = 1 #',
    "stats.at = 1\nstats.adrese = 1 #",
    'on = "turn-end"\n[rules.effect]\nname = "x"\nlife = -1 #',
    'if = "hero"\n[[rules.cases]]\ndamage = 1\n[[rules.cases]]\nif = "armed"\nCan-Defend = 3 #',
    'title = "x"\nif = "adrese > 1" #\n[[rules.cases]]\nif = "hero"\ndamage = 1',
    'if = "hero"\n[[rules.cases]]\ndamage = 1\nif = "adrese > 1" #',
    'title = "x"\nsource = "shet" #\n[[rules.cases]]\ndamage = 1',
    '[[rules.cases]]\ndamage = 1\n[[rules.cases]] #\nif = "hero"',
]


def faulty_line(text):
    return text[: text.index("#")].count("\n") + 1


@pytest.mark.parametrize("rules", [["own"], []], ids=["on", "off"])
@pytest.mark.parametrize("rule", [*MISTAKES, 'damage = 1\nsystems = ["dh2"] #'])
def test_an_error_in_a_campaign_is_at_its_key(problems, rule, rules):
    [problem] = problems(rule, rules=rules)
    assert problem.startswith(f"line {4 + faulty_line(rule)}: ")


@pytest.mark.parametrize("rule", MISTAKES)
def test_an_error_in_a_file_is_at_its_key(folder, rule):
    texts = {
        "alone": 'systems = ["oeil-noir"]\n' + rule.replace("[rules.", "["),
        "several": f'[[rules]]\nid = "a"\ndamage = 1\n[[rules]]\nid = "b"\nsystems = ["oeil-noir"]\n{rule}',
    }
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text)
    for text, failure in zip(texts.values(), PluginRegistry([folder]).failures(), strict=True):
        assert f": line {faulty_line(text)}: " in str(failure)


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("life = -3", "hurt = 3"),
        ("lose = 3", "hurt = 3"),
        ('"dégâts" = 3', "damage = 2"),
        ('when = "life < 5"', "write if ="),
        ('conditon = "hero"', "write if ="),
        ('message = "Ouch"', "write say ="),
        ("at = -2", "stats = { at = -2 }"),
        ('xyzzy = "a"', "take or give life (hurt, heal)"),
        ("stats = { life = -2 }", "hurt = 3"),
        ('on = "turn-end"\neffect = { name = "x", vie = -2 }', "hurt = 3"),
        ('on = "turn-end"\neffect = { name = "x", type = "fire" }', "hurt=, which is missing"),
        ('on = "fight-start"\nflee = true', "during the fight"),
    ],
)
def test_a_beginners_key_leads_to_the_right_one(problems, rule, advice):
    [problem] = problems(rule)
    assert advice in problem and " set" not in problem


@pytest.mark.parametrize(
    ("condition", "meant"),
    [
        ("is Trol", "Troll"),
        ("target is not an Orc", "Ork"),
        ("is Goblin 2", "Gobelin"),
        ("is heroe", "hero"),
        ("is poisonned", "poisoned"),
        ("is empoisonné", "poisoned"),
        ("wields epe", "épée"),
        ("is stuned", "stunned"),
        ("is dead tierd", "dead tired"),
        ("has bouclir", "bouclier"),
        ("has a bouclier", "bouclier"),
        ("wields épée coutre", "épée courte"),
        ("type = nian", "nain"),
        ("type != elf", "elfe"),
        *[(sound, None) for sound in ("is Troll 3", "is a monster", "is poisoned", "is stunned", "is ALF")],
        *[(sound, None) for sound in ('is "Trol"', "is deaf", "is Dragon", "is blessed", "is Ogresse")],
        *[(sound, None) for sound in ("has EPEE", "has corde", "type = nain", "type = druide")],
    ],
)
def test_a_name_that_is_nearly_known_gets_a_warning(problems, condition, meant):
    stuns = '\n[[rules]]\nid = "stun"\non = "turn-end"\neffect = "stunned"'
    found = problems(
        f"damage = 1\nif = '{condition}'", rules=["own", "stun", "poison-halving"], more=stuns + CAST
    )
    assert [(p[:7], f"Did you mean {meant}?" in p) for p in found] == ([("line 6:", True)] if meant else [])


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        ("stats = { atack = 1 }", "attack"),
        ('if = "courrage > 1"\ndamage = 1', "courage"),
        ('if = "naturel = 20"\ndamage = 1', "natural"),
        ('effect = { name = "x", round = 1 }\non = "turn-end"', "rounds"),
        ('if = "wis > 1 and race = orc"\nstats = { courage = 1, dex = 1, "défense" = 1 }', None),
    ],
)
def test_a_system_that_takes_any_stat_warns_of_a_near_miss(problems, rule, meant):
    found = problems(rule, "generic", more=CAST)
    assert [(p[:7], f"Did you mean {meant}?" in p) for p in found] == ([("line 5:", True)] if meant else [])


def test_a_file_is_compared_with_its_systems(folder):
    (folder / "own.toml").write_text('systems = ["oeil-noir"]\n[[cases]]\ndamage = 1\nif = "is Trol"')
    [warning] = PluginRegistry([folder]).warnings()["own"]
    assert str(warning).startswith(f'{folder / "own.toml"}, line 4: Nothing here is called "Trol"')


def test_a_rule_that_is_not_listed_is_told_until_it_is_switched_off(tmp_path, capsys, monkeypatch):
    file = tmp_path / "c.toml"
    file.write_text(TOP.format(system="dh2", rules=[]) + "damage = 1")

    def run(script):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
        return main(["run", str(file)]), capsys.readouterr().err

    code, said = run("rule off own")
    assert code == 0 and "line 4: The rule own does nothing" in said
    assert run("rule off own") == (1, "line 1: The house rule own is already off.\n")
    assert run("rule on own") == (0, "") and "memory" not in file.read_text()
    assert run("rule off own") == run("") == (0, "")
