"""What a file could say and be taken for something else."""

import json
import re

import pytest

from paravent.core.engine.table import Table
from paravent.core.model.parties import with_party
from paravent.core.model.seat import Seat
from paravent.files.toml_limits import VALUES
from paravent.loading import PluginRegistry
from paravent.storage import open_table, read_campaign
from paravent.storage.campaign.writer import Writer
from tests.storage.tools import INN, REGISTRY, life, play, problems, read, session

OPEN = 'system = "generic"\n[[heroes]]\nname = "A"\nlife = 5\n'


def warnings(text):
    return [str(warning) for warning in read(text).warnings]


def saved(text, script):
    """The text of a campaign after some commands. It must read back the same, and with no warning."""
    table = Table(read(text).campaign, REGISTRY, seed=1)
    play(table, script)
    text = Writer(table.rules, table.campaign).text(table.campaign)
    assert (read(text).campaign, warnings(text)) == (table.campaign, [])
    return text


@pytest.fixture
def sheet(inn, cli):
    def bring(text):
        inn.with_name("m.csv").write_text(text, "utf-8")
        code, _, error = cli("import", inn, inn.with_name("m.csv"))
        return code, error.splitlines()

    return bring


def test_french_sides_and_other_spellings_are_one_side(inn, sheet):
    sides = ["Groupe", "ennemis", "Fées", "FEES"]
    text = "".join(f'[[monsters]]\nname = "M{n}"\nlife = 3\nside = "{s}"\n' for n, s in enumerate(sides))
    text += '[[bestiary]]\nname = "B"\nlife = 3\nside = "groupe"\n'
    text += '[[encounters]]\nname = "E"\nmonsters = [{ name = "N", life = 3, side = "Ennemis" }]\n'
    inn.write_text(f"{OPEN}{text}[pools]\ngroupe = 1\nParty = 2\nfees = 4\n", "utf-8")
    assert sheet("nom;vie;camp\nC;3;fées") == (0, [])
    campaign = session(inn, "add B\nencounter E\nadd C").table.campaign
    expected = "party party enemies Fées Fées party enemies Fées"
    assert " ".join(creature.side for creature in campaign.creatures.values()) == expected
    assert campaign.parties["main"].pools == {"party": 3, "Fées": 4}


def test_the_pool_of_a_side_that_is_gone_keeps_its_spelling():
    loaded = read(OPEN + 'side = "rouge"')
    campaign = with_party(loaded.campaign, "main", pools={"Rouge": 1, "rouge": 2, "exact": 3})
    assert read(Writer(loaded.rules, campaign).text(campaign)).campaign == campaign


def test_life_above_the_maximum_is_a_warning_unless_a_rule_did_it():
    [warning] = warnings(INN.replace("life = 30", "life = 35\nmax_life = 30"))
    assert "line 7: Éloïse: life is 35, above max_life, 30. Raise max_life too" in warning
    reader = OPEN.replace('"generic"', '"dh2"\nhouse_rules = ["uncapped-healing"]')
    script = "give A potion heal=5\nuse A potion"
    assert "overhealed = true" in saved(reader, script)
    assert "overhealed" not in saved(reader, f"{script}\ndamage A 5")


def test_one_text_with_commas_is_a_list():
    text = INN.replace('["coup-de-maitre"]', '"coup-de-maitre, followers"')
    loaded = read(text.replace("courage = 12", 'items = "épée, cuir;"'))
    assert (loaded.campaign.house_rules, loaded.warnings) == (("coup-de-maitre", "followers"), [])
    assert [item.props for item in loaded.campaign.creatures[1].items] == [
        {"damage": "1d6+4", "break": 2},
        {"pr": 3},
    ]
    assert '["a, b"]' in saved(INN, 'give elo "a, b"')


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("epe", "épée"),
        ("cote de maille", "cotte de mailles"),
        ("sarbe", "sabre"),
        ("hache", "hache de guerre"),
    ],
)
def test_an_item_that_looks_like_a_known_one_is_a_warning_unless_it_was_given(typed, meant):
    [warning] = warnings(INN.replace("courage = 12", f'items = ["{typed}", "corde", "torche"]'))
    assert warning.endswith(f"line 8: Éloïse, {typed}: This item has no numbers. Did you mean {meant}?")
    saved(INN, f'give elo "{typed}"\ngive elo "{typed}"\ndrop elo "{typed}"\nbestiary Sosie like=elo')


@pytest.mark.parametrize(
    "line", ["defnce = 15", 'effects = [{ name = "x", defnce = 1 }]', "stats = { defnce = 1 }"]
)
def test_an_open_system_warns_of_a_typo_in_its_own_stats(line):
    [warning] = warnings(f"{OPEN}size = 2\nmp = 3\nluck = 1\n{line}")
    assert warning.endswith('The key "defnce" makes a new stat. Did you mean defence?')


def test_a_stat_that_a_command_made_is_no_typo():
    saved(OPEN, "set A attacks=2 overhealed=3\neffect A x attacks=+1\ngive A dart damages=2")


def test_the_tables_version_outlasts_the_backups(inn):
    with open_table(inn, REGISTRY) as opened:
        play(opened.table, "damage elo 7")
        inn.write_text(INN, "utf-8")
    assert str(opened.warnings[-1]).endswith("inn.table.toml.")
    for _ in range(12):
        session(inn, "damage elo 1")
    assert (life(inn), life(inn.with_name("inn.table.toml"))) == (18, 23)


def test_spells_take_french_keys():
    spells = 'Feu = { "coût" = 2, "dégâts" = 3, effet = "at=-1", "Durée" = 2 }\nEau = { cout = 1, soin = 1 }'
    text = f"{INN}[data.oeil-noir.sorts]\n{spells}"
    script = "set elo astral=5\nadd Loup\ncast Feu on Loup by elo\ncast Eau on Loup by elo"
    hero, wolf = read(saved(text, script)).campaign.creatures.values()
    assert (hero.stats["astral"], wolf.life, wolf.effects[0].modifiers) == (2, 12, {"at": -1})


@pytest.mark.parametrize(
    ("system", "data", "english", "french"),
    [
        (
            "oeil-noir",
            "spells.Feu = { damage = 1 }",
            "spells.Feu.cost is missing",
            "manque la clé spells.Feu",
        ),
        ("oeil-noir", 'spells.Feu.cost = "x"', 'spells.Feu.cost takes a whole number, not "x"', "entier"),
        ("oeil-noir", "spells.Feu = 3", "spells.Feu takes a table", "attend une table"),
        ("oeil-noir", "spells.Feu = { cost = 1, cout = 2 }", "spells.Feu.cost and cout are the", "même clé"),
        ("oeil-noir", "bare_hands = [1]", "bare_hands takes a whole number or a text", "ou un texte"),
        ("oeil-noir", "types.nain.needs = [1]", "types.nain.needs[1] takes a text", "un texte"),
        ("oeil-noir", 'items.dague.pr = "x"', "items.dague: pr takes a whole number", "entier"),
        ("oeil-noir", "bestiary.Rat = 1", "bestiary.Rat takes a table", "une table"),
        ("baston", "damage_by_combat = [1]", "damage_by_combat takes a list of 5 values, not 1", "5 valeurs"),
    ],
)
def test_wrong_data_is_told_with_its_key(inn, cli, system, data, english, french):
    inn.write_text(f'system = "{system}"\n[data.{system}]\n\n{data}', "utf-8")
    assert f"line 4: The data of {system} is wrong: {english}" in cli("check", inn)[2]
    assert french in cli("check", inn, "--lang", "fr")[2]


def test_a_missing_plugin_says_how_to_get_it_and_suggests_its_own_kind():
    [system] = problems('system = "dnd"')
    [rule] = problems('system = "dh2"\nhouse_rules = ["bastn"]')
    assert all("install its package" in told and "--plugins DIR" in told for told in (system, rule))
    assert ("oeil-noir" in system, "followers" in system) == (True, False)
    assert ("baston" in rule, "followers" in rule) == (False, True)
    assert 'remove "bastn" from house_rules' in rule


def test_forecast_plays_without_a_missing_rule(inn, cli):
    session(inn, "add Loup")
    inn.write_text(inn.read_text("utf-8").replace("coup-de-maitre", "lune"), "utf-8")
    code, out, error = cli("forecast", inn, "--without", "lune", "--runs", 5, "--jobs", 1, "--json")
    assert (code, "baseline" in json.loads(out), "--without" in error) == (0, False, False)


def test_import_refuses_a_hero_that_leans_on_its_campaigns_data(inn, cli):
    other, data = inn.with_name("other.toml"), "[data.oeil-noir.types]\nbarde = { life = 9 }\n"
    head = 'system = "oeil-noir"\nhouse_rules = ["followers", "coup-de-maitre"]\n'
    other.write_text(f'{head}[[heroes]]\nname = "Lou"\ntype = "barde"\n{data}', "utf-8")
    code, _, error = cli("import", inn, other)
    assert (code, inn.read_text("utf-8")) == (1, INN)
    assert re.search(r'Lou doesn\'t suit this campaign: .*"barde".*\[data\]', error)
    inn.write_text(INN + data, "utf-8")
    code, _, error = cli("import", inn, other)
    assert (code, error) == (0, f"Warning: {other} plays with house rules that are off here: followers.\n")


def test_a_failed_save_is_no_success_for_run_or_import(inn, cli, sheet):
    inn.chmod(0o444)
    code, out, error = cli("run", inn, "--json", stdin=b"damage elo 1\ndamage elo 1")
    assert json.loads(out) == {"ok": False, "error": f"{inn} is NOT saved: permission is denied."}
    assert (code, error.count("NOT saved"), "Play goes on" in error) == (1, 1, False)
    code, told = sheet("name,life\nRat,3")
    assert (code, told[0]) == (1, f"{inn} is NOT saved: permission is denied.")
    assert "Play goes on" in session(inn, "damage elo 1").told[0]


def test_an_entry_that_add_would_refuse_is_a_warning(sheet):
    [zero] = warnings(INN.replace("life = 14", "life = 0"))
    [above] = warnings(INN.replace("life = 14", "life = 14\nmax_life = 9"))
    assert ("line 14: Loup: With life = 0" in zero, "Raise max_life too" in above) == (True, True)
    assert "Rat: With life = 0" in sheet("name,life\nRat,0")[1][0]


def test_a_hero_whose_type_is_wrong_is_not_said_to_lack_life():
    [problem] = problems(INN.replace("life = 30", 'type = "guerier"'))
    assert problem == 'inn.toml, line 7: Éloïse: There is no "guerier" here. Did you mean guerrier?'


def test_a_sheet_gets_one_true_error_for_each_fault(inn, sheet):
    [fraction] = sheet("name;life\nRat;1,25")[1]
    assert 'line 2: Rat: "1,25" is not a number or dice' in fraction
    assert sheet("Name,HP\nRat,3") == (0, [])
    assert read_campaign(inn, REGISTRY).bestiary[-1].stats == {"life": 3}


def test_problems_come_in_the_order_of_their_lines_and_warnings_say_so(inn, cli):
    inn.write_text(INN.replace("courage", "curage").replace("13", '"x"').replace("14", '"y"'), "utf-8")
    assert re.findall(r"line (\d+)", cli("check", inn)[2]) == ["8", "9", "14", "15"]
    inn.write_text(INN.replace("courage", "curage"), "utf-8")
    assert cli("run", inn)[2] == cli("check", inn)[2] != ""


@pytest.mark.parametrize("filling", ["k = 1\n", "1,", "#\n"])
def test_a_file_with_too_many_values_is_refused_unparsed(filling):
    [problem] = problems("not toml" + filling * (VALUES + 1))
    assert "It holds too much" in problem


def test_marks_within_texts_and_comments_are_no_values():
    assert warnings(f"{INN}# {',' * (VALUES + 1)}") == []


RAGE = '[[rules]]\nid = "rage"\nif = "life < max_life / 2"\nstats = { at = 2 }\n'


def test_a_mistake_in_a_rule_is_told_at_its_own_line_whether_it_is_on_or_off():
    (warning,) = warnings(f'system = "oeil-noir"\n\n{RAGE}')
    (error,) = problems(f'system = "oeil-noir"\nhouse_rules = ["rage"]\n{RAGE}')
    assert all("line 5" in told and "life < 50%" in told for told in (warning, error))


def test_a_rule_that_came_with_a_reload_is_saved(tmp_path):
    path, folder = tmp_path / "inn.toml", tmp_path / "rules"
    path.write_text(INN)
    folder.mkdir()
    registry = PluginRegistry([folder])
    with open_table(path, registry) as opened:
        registry.all()
        (folder / "orkbane.toml").write_text('if = "target is an Ork"\ndamage = "=7"')
        opened.table.reload(registry.reloaded(), Seat())
        script = "rule on orkbane\nadd Ork x2\nfight\nattack Ork 2 dice=5,20,1"
        assert play(opened.table, script) == []
    campaign = read_campaign(path, registry.reloaded())
    assert "orkbane" in campaign.house_rules
    assert [sheet.life for sheet in campaign.creatures.values()] == [30, 15, 10]
