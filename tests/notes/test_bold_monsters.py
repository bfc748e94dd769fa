import pytest

from paravent.core.notes.monsters import MonsterNames
from tests.storage.tools import read


@pytest.fixture(scope="module")
def names():
    loaded = read('system = "5e"')
    return MonsterNames(loaded.rules, loaded.campaign)


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("Three **bandits** wait.", "Bandit", 3),
        ("**two Dire Wolves**", "Dire Wolf", 2),
        ("twenty-one hungry, thin __harpies__", "Harpy", 21),
        ("1d4 + 1 **swarms of bats**", "Swarm of Bats", "1d4+1"),
        ("5 (2d4) **mummies**", "Mummy", 5),
        ("2–5 **zombies**", "Zombie", "1d4+1"),
        ("- **Ghoul** (4)", "Ghoul", 4),
        ("**Ghoul x4**", "Ghoul", 4),
        ("3x **Ghoul**", "Ghoul", 3),
        ("half a dozen **goblins**", "Goblin", 6),
        ("an\n**[[Beasts/Owlbear|angry bird]]**", "Owlbear", 1),
        ("Deux **rats géants** dorment.", "Rat géant", 2),
        ("une paire d’**ogres**", "Ogre", 2),
        ("**Trois méduses**", "Méduse", 3),
        ("deux **harpies**", "Harpie", 2),
        ("quatre **gobelins**", "Gobelin", 4),
        ("The **bandits** have left.", "Bandit", None),
        ("a pack of **wolves**", "Wolf", None),
        ("In room 3 **ghouls** sleep.", "Ghoul", None),
        ("After 2 rounds **ghouls** come.", "Ghoul", None),
        ("two **levers**", None, 2),
    ],
)
def test_a_name_in_bold_is_read_with_its_number(names, text, name, count):
    (found,) = names.in_bold(text)
    assert (found.monster and found.monster.name, found.number) == (name, count)


def test_an_old_name_stands_for_the_monster_that_took_its_place(names):
    assert names.find("orcs").entry == "Tough"
    assert names.find("orcs").stats == names.find("Tough").stats


def test_bold_in_code_is_no_name(names):
    assert not list(names.in_bold("`two **wolves**`\n```\na **wolf**\n```"))
