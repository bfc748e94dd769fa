import re
import unicodedata
from pathlib import Path

import pytest

from paravent.core.engine.table import Table
from paravent.core.model.state import Item
from paravent.files import decoding
from paravent.storage import limits
from tests.storage.tools import INN, REGISTRY, play, problems, read

CLEAN = read(INN).campaign


def test_a_hand_written_sheet_gets_the_defaults_of_its_system():
    hero = CLEAN.creatures[1]
    assert (hero.name, hero.kind, hero.side, hero.life, hero.max_life) == ("Éloïse", "hero", "party", 30, 30)
    assert (hero.stats["at"], hero.stats["pa"], hero.stats["damage"]) == (10, 8, "1d6+3")
    assert read(INN).warnings == []


def test_the_example_of_the_docs_loads_and_plays():
    page = (Path(__file__).parents[2] / "docs" / "campaign-format.md").read_text("utf-8")
    loaded = read(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert loaded.warnings == []
    hero, dog, ferryman = loaded.campaign.creatures.values()
    assert hero.items[0] == Item("épée", {"damage": "1d6+4", "break": 2})
    assert (dog.leader, ferryman.scene, ferryman.items[0].get("damage")) == (hero.id, "rive nord", "1d6+1")
    table = Table(loaded.campaign, REGISTRY, seed=1)
    play(table, "encounter Sous le ponton\nadd Loutre géante\nfight\nauto\nauto")
    assert [sheet.life for sheet in table.campaign.creatures.values() if sheet.name == "Gobelin"] != []


@pytest.mark.parametrize(
    "content",
    [
        INN.encode("utf-8-sig"),
        INN.encode("utf-16"),
        INN.encode("utf-32"),
        b"\xfe\xff" + INN.encode("utf-16-be"),
        INN.encode("cp1252"),
        INN.replace("\n", "\r\n"),
        INN.replace("\n", "\r"),
        unicodedata.normalize("NFD", INN),
        INN.replace("house_rules", "House-Rules").replace("oeil-noir", "OEIL-NOIR").replace("coup", "Coup"),
        INN.replace('["coup-de-maitre"]', '"coup-de-maître"'),
        INN.replace("life", "Vie").replace("strength", "FORCE").replace("name", "nom"),
        INN.replace("damage", "dégâts").replace("heroes", "héros"),
        unicodedata.normalize("NFD", INN.replace("damage", "dégâts")),
        INN.replace("30", '"30"').replace("14", "14.0"),
        INN.replace("1d6+3", "1D6 + 3").replace("1d6+1", "1W6+1"),
        INN.replace(" = ", "\xa0=\u202f"),
        INN.replace("[[heroes]]", "[heroes]").replace('[[bestiary]]\nname = "Loup"', "[bestiary.Loup]"),
        INN.replace("courage = 12", "stats = { courage = 12 }"),
    ],
    ids=range(18),
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    loaded = read(content)
    assert (loaded.campaign, loaded.warnings) == (CLEAN, [])


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('"Éloïse"', "“Éloïse”", 6, "curly quotes"),
        ('"Éloïse"', "« Éloïse »", 6, "curly quotes"),
        ('"Éloïse"', '"Éloïse”', 6, "curly quotes"),
        ('"Éloïse"', '"Éloïse', 6, "double quote is missing"),
        ('"1d6+3"', "1d6+3", 10, 'needs double quotes: damage = "1d6+3"'),
        ('"1d6+3"', '"beaucoup"', 10, 'Éloïse: damage: "beaucoup" is not a number or dice'),
        ("courage = 12", "courage = 12.5", 8, 'courage takes a whole number, not "12.5"'),
        ("courage = 12", "courage = true", 8, "courage takes a whole number"),
        ("courage = 12", "courage = [12]", 8, "single value"),
        ("courage = 12", "life = 12", 8, "life is given twice"),
        ("courage = 12", "force = 12", 9, "force and strength are the same key"),
        ("courage = 12", 'notes = "C:\\Users"', 8, "backslash"),
        ("courage = 12", "<<<<<<< HEAD", 8, "merge"),
        ("courage = 12", "courage: 12", 8, "not TOML"),
        ("courage = 12", 'effects = [{ name = "x", until = "dawn" }]', 8, "start:NAME"),
        ("life = 30", "life = -1", 7, "can't go below 0"),
        ("life = 30", "life = 0", 7, "needs a max_life"),
        ("life = 30", 'life = "3d6"', 7, "Dice are for the bestiary"),
        ('name = "Éloïse"', "", 5, "has no name"),
        ('[[bestiary]]\nname = "Loup"', '[[monsters]]\nname = "eloise"', 13, "Another entry has this name"),
        ('"oeil-noir"', '"donjon"', 2, "donjon"),
        ('"coup-de-maitre"', '"baston"', 3, "a system, not a house rule"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(old, new, line, message):
    [problem] = problems(INN.replace(old, new))
    assert problem.startswith(f"inn.toml, line {line}: ")
    assert message in problem


def test_every_problem_is_listed_at_once():
    text = INN.replace('"Loup"', "“Loup”").replace('"1d6+3"', "1d6+3").replace("at = 9", 'at = "haut"')
    assert sorted(re.search(r"line (\d+)", problem)[1] for problem in problems(text)) == ["10", "13", "16"]


def test_a_newer_format_is_refused_with_advice_and_nothing_else():
    [problem] = problems('format = 99\nheroes = 3\nsystem = "future"')
    assert "format 99" in problem
    assert "Upgrade" in problem


def test_a_file_without_a_system_lists_them():
    assert "oeil-noir" in problems("")[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            INN.replace("courage = 12", "curage = 12"),
            'line 8: Éloïse: The key "curage" is unknown. Did you mean courage?',
        ),
        (INN.replace("[[heroes]]", "[[heroe]]"), "Did you mean heroes?"),
        (INN + 'house_rules = ["followers"]', "move it to the top"),
        (INN + "[data.oeil-noir]\nbare_hand = 2", "Did you mean bare_hands?"),
        (INN + "[data.oeil-noir.types.nain]\nlief = 2", "Did you mean life?"),
        (INN + "[data.oeil-nior]\nneeded = 2", "Did you mean oeil-noir?"),
        (INN + "[options.coup-de-maitre]\nzzz = 2", '"zzz" is unknown'),
        (INN.replace("courage = 12", 'leader = "Zoé"'), '"Zoé", who is not in the file'),
        (INN.replace("courage = 12", 'type = "pirate"'), "pirate"),
        (INN.replace("life = 14", ""), "Loup: It has no life"),
    ],
    ids=range(10),
)
def test_what_is_doubtful_is_a_warning(text, message):
    [warning] = read(text).warnings
    assert message in str(warning)


def test_an_open_system_takes_any_stat_without_a_warning():
    loaded = read(
        'system = "generic"\n[[heroes]]\nname = "A"\nlife = 5\nmax_life = 9\n"Santé mentale" = "60"'
    )
    hero = loaded.campaign.creatures[1]
    assert (hero.stats["sante_mentale"], hero.life, hero.max_life, loaded.warnings) == (60, 5, 9, [])


def test_a_monster_without_life_takes_its_numbers_from_the_bestiary():
    text = (
        INN + '[[monsters]]\nname = "Loup 2"\nat = 12\n[[encounters]]\nname = "E"\nmonsters = ["Ork", "Ork"]'
    )
    campaign = read(text).campaign
    wolf = campaign.creatures[2]
    assert (wolf.life, wolf.stats["at"], wolf.stats["pa"]) == (14, 12, 4)
    table = Table(campaign, REGISTRY)
    play(table, "encounter E")
    assert [sheet.life for sheet in table.campaign.creatures.values()] == [30, 14, 15, 15]


def test_an_entry_copied_with_its_id_gets_a_new_one():
    heroes = "".join(f'[[heroes]]\nname = "{name}"\nid = 2\n' for name in "AB")
    campaign = read(f'system = "oeil-noir"\nlast_id = 6\n{heroes}').campaign
    assert ({key: s.name for key, s in campaign.creatures.items()}, campaign.last_id) == ({2: "A", 7: "B"}, 7)


FIGHT = INN + '[[monsters]]\nname = "Loup"\n[[scenes]]\nname = "Main"\n[scenes.fight]\nround = 3\n'


def test_a_fight_written_by_hand_plays_on():
    table = Table(read(FIGHT + 'order = ["loup", "eloise"]\nturn = "Éloïse"').campaign, REGISTRY, seed=1)
    assert table.campaign.scenes["main"].fight.acted == (2,)
    play(table, "attack Loup dice=15\nnext")
    fight = table.campaign.scenes["main"].fight
    assert (fight.round, fight.slots[fight.turn].who) == (4, 2)


def test_a_fighter_deleted_by_hand_on_its_turn_leaves_the_fight():
    loaded = read(FIGHT + 'order = ["Éloïse", "Ogre", "Loup"]\nturn = "Ogre"')
    assert "Ogre" in str(loaded.warnings[0])
    table = Table(loaded.campaign, REGISTRY)
    play(table, "next")
    fight = table.campaign.scenes["main"].fight
    assert (fight.round, fight.slots[fight.turn].who) == (3, 2)


def test_control_characters_are_dropped():
    text = INN.replace("Éloïse", "\\u001b[2J\\u009bÉ").replace("L'auberge", "a\\u0007b")
    campaign = read(text + '[data.oeil-noir.items."x\\u001by"]\npr = 1').campaign
    assert (campaign.creatures[1].name, campaign.title) == ("[2JÉ", "ab")
    assert campaign.data == {"oeil-noir": {"items": {"xy": {"pr": 1}}}}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"#" * (decoding.FILE_SIZE + 1), "8 MB"),
        (lambda: "a = " + "[" * 100_000, "32 levels"),
        (lambda: "a = " + "[" * 40 + "]" * 40, "32 levels"),
        (lambda: "a" + ".a" * 100_000 + " = 1", "32 levels"),
        (lambda: "a = " + "9" * 5000, "too large"),
        (lambda: "a = 0x" + "f" * 5000, "too large"),
        (lambda: b"PK\x03\x04\x14\x00\x00", "not plain text"),
        (lambda: INN.replace("Éloïse", "x" * 81), "80 characters"),
        (lambda: INN.replace("1d6+3", "100000000d20"), "Too many dice"),
        (lambda: 'system = "dh2"\nmonsters = [' + '"a",' * 5001 + "]", "5000"),
    ],
    ids=range(10),
)
def test_past_a_limit_a_file_is_refused(make, message):
    assert message in problems(make())[0]


def test_the_list_of_problems_is_bounded():
    assert len(problems('system = "dh2"\n' + "[[monsters]]\n" * 4000)) == limits.PROBLEMS + 1


def test_a_broken_rule_table_is_an_error_at_its_line_if_it_is_on_and_else_a_warning():
    text = INN + '[[rules]]\nid = "lune"\nzzz = 1'
    assert str(read(text).warnings[0]).startswith("inn.toml, line 21: ")
    assert problems(text.replace("coup-de-maitre", "lune"))[0].startswith("inn.toml, line 21: ")


def test_spoilt_accents_get_a_warning():
    [warning] = read('system = "dh2"\ntitle = "Le gué"\n'.encode() + "# à relire".encode("cp1252")).warnings
    assert 'line 2: "Ã©" looks like an accent' in str(warning)
