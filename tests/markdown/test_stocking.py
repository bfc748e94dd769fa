"""Monsters and treasure."""

import pytest

from tests.markdown.tools import BLOCK, Read, quoted, room

SIGNS = {"count": "×", "price": "@"}


@pytest.mark.parametrize(
    ("body", "monsters"),
    [
        ("Two **goblins** and an **ogre** eat.", ["Goblin 1", "Goblin 2", "Ogre"]),
        ("As the party comes in, deux **loups** attaquent.", ["Loup 1", "Loup 2"]),
        ("A **wolf** attacks if anyone comes near.", ["Wolf"]),
        ("Among the dead, a **zombie** will attack anyone.", ["Zombie"]),
        ("**Creatures:**\n- **Wolf**\n- **Ghoul** x2", ["Wolf", "Ghoul 1", "Ghoul 2"]),
        ("**Monsters:** 2 Wolves (MM 341), 1 ogre", ["Wolf 1", "Wolf 2", "Ogre"]),
        ("Two **wolves** howl. The **wolves** are hungry.", ["Wolf 1", "Wolf 2"]),
        ("Two **wolves** howl.\n```encounter\ncreatures:\n  - 2: Wolf\n```", ["Wolf 1", "Wolf 2"]),
        ("2 [[Wolf|wolves]] obey a [[Vampire]].", ["Wolf 1", "Wolf 2"]),
        ("**Mother Isk** (a **cultist**) prays. In the **Nave**, a **rat** runs.", ["Mother Isk", "Rat"]),
        ("`encounter: 2: Rat, Wolf`", ["Rat 1", "Rat 2", "Wolf"]),
        ("```encounter\ncreatures:\n  - [[Goblin, Snag]]\n  - 1: [[Wolf]]\n```", ["Snag", "Wolf"]),
        ("```statblock\nmonster: Wolf\n```", ["Wolf"]),
        (f"Two **mud imps** play.\n\n{quoted(BLOCK)}", ["Mud Imp 1", "Mud Imp 2"]),
        (f"Mud.\n\n#{BLOCK}", ["Mud Imp"]),
    ],
)
def test_a_room_is_stocked(body, monsters):
    read = room(body)
    assert (read.monsters, read.warnings) == (monsters, "")


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("The **bandits** have gone north.", "only mentioned, and don't stock the room: Bandit"),
        ("If the bell rings, two **guards** come.", "only mentioned"),
        ("There is a statue of a **wolf**.", "only mentioned"),
        ("Three **bandits** were here.", "only mentioned"),
        ("Two dead **bandits** lie here.", "only mentioned"),
        ("> [!tip]\n> For five heroes, use two **ogres**.", "only mentioned"),
        ("Three **xorbles** wait.", "not in the bestiary, and stock nothing: xorbles"),
        ("```encounter\ncreatures:\n  - 2: Xorble\n```", 'line 5: 1. Room: The bestiary has no "Xorble"'),
        ("```encounter\ncreatures: [\n```", "not valid YAML"),
        ("900 **rats** swarm.", "1 to 500"),
    ],
)
def test_what_stocks_nothing_is_told_and_stays_in_the_notes(body, told):
    read = room(body)
    assert (read.monsters, read.scene.notes) == ([], body)
    assert told in read.warnings


def test_a_monster_that_hides_or_is_secret_is_hidden():
    read = room("A **wolf** waits. A **ghoul** lurks above.\n\n> [!secret]\n> The chest is a **mimic**.")
    assert [sheet.hidden for sheet in read.sheets] == [False, True, True]


def test_an_encounter_gives_numbers_of_its_own():
    read = room(
        "```encounter\ncreatures:\n  - Wolf, 30, 17\n  - {creature: Ogre, name: Bo, hp: 9, hidden: yes}\n```"
    )
    assert [(s.name, s.life, s.stats["ac"], s.hidden) for s in read.sheets] == [
        ("Wolf", 30, 17, False),
        ("Bo", 9, 11, True),
    ]


def test_dice_fall_the_same_whatever_else_changes():
    body = "**Rat** : vie 3d20, attaque 5\n\n2d20 **rats**.\n\nTrésor : 3d20 po"
    first, second = (
        room(body, "generic"),
        Read(f"# Other\n## 0. New\nA **rat**.\n## 1. Room\n{body}\nMore.", "generic"),
    )
    assert len({sheet.life for sheet in first.sheets}) > 1
    assert [(s.name, s.life) for s in first.sheets] == [(s.name, s.life) for s in second.sheets[1:]]


def test_the_prose_after_a_stat_block_is_the_room_s():
    read = room(f"#{BLOCK}\nIt guards the door.\n\n**Treasure:** 3 gp\n\n## 2. Next\nx")
    assert (read.scene.notes, read.scene.hidden_money) == ("### Mud Imp\n\nIt guards the door.", 3)
    assert "door" not in str(read.campaign.bestiary)


def test_a_room_may_share_a_word_with_its_monster():
    read = Read(f"# T\n## Mud\n> Slime.\n\n#{BLOCK}\n**Tactics.** It flees.")
    assert (read.monsters, read.scenes["Mud"].notes.endswith("**Tactics.** It flees.")) == (["Mud Imp"], True)


def test_an_appendix_stocks_the_rooms_before_it_and_makes_no_scene():
    read = Read(f"# T\n## Pit\nThree **mud imps**.\n# Appendix\n{BLOCK}")
    assert (list(read.scenes), len(read.monsters), read.entries, read.pages) == (["Pit"], 3, ["Mud Imp"], {})


def test_two_stat_blocks_of_one_name_are_both_kept():
    read = Read(f"# T\n## 1. A\n{quoted(BLOCK)}\n## 2. B\n{quoted(BLOCK.replace('10 (3d6)', '21 (6d6)'))}")
    assert (read.entries, [sheet.life for sheet in read.sheets]) == (["Mud Imp", "Mud Imp (2)"], [10, 21])


@pytest.mark.parametrize(
    ("system", "body", "stats"),
    [
        ("oeil-noir", "**Loup** : Courage 9, AT 9, PA 4, Vie 14, Dégâts 1d6+1", {"at": 9, "damage": "1d6+1"}),
        ("oeil-noir", "> **Loup**\n> CO 9 AT 9 PA 4 Vie 14", {"courage": 9, "pa": 4}),
        ("baston", "| Nom | Vie | Difficulté |\n|---|---|---|\n| Loup | 14 | 2 |", {"difficulty": 2}),
        ("dh2", "- **Loup** (14 PV, bonus +2)", {"bonus": 2}),
    ],
)
def test_any_game_reads_a_line_or_a_table_of_its_own_stats(system, body, stats):
    read = room(body, system)
    assert (read.entries, read.warnings) == (["Loup"], "")
    assert (read.sheets[0].life, {key: read.sheets[0].stats[key] for key in stats}) == (14, stats)


def test_a_room_s_numbers_for_a_known_monster_stay_in_that_room():
    read = Read("# T\n## 1. A\n**Ork** : vie 40, AT 12\n## 2. B\nDeux **orks**.", "oeil-noir")
    assert ([(s.life, s.stats["pa"]) for s in read.sheets], read.entries) == ([(40, 7), (15, 7), (15, 7)], [])


@pytest.mark.parametrize(
    ("line", "money", "items"),
    [
        ("**Treasure:** 1,200 gp, 30 sp and 2 pp", 1223, []),
        (
            "**Trésor :** 1 200 po, 35 pa et deux *potions de guérison*",
            1203,
            ["pa ×5", "Potion of Healing ×2"],
        ),
        ("***Treasure.*** The chest holds fifty gold pieces and a ruby worth 100 gp.", 50, ["ruby @100"]),
        ("Treasure: three gems (10 gp each), 2 silver rings", 0, ["gems ×3 @10", "silver rings ×2"]),
        ("- **Loot:** a pouch with 7 gp; a scroll of *fireball*", 7, ["scroll of fireball"]),
        ("**Treasure**\n- 5 gp\n- Dagger x2\n\nThe door costs 9 gp.", 5, ["Dagger ×2"]),
        ("> [!treasure]\n> 4 gp", 4, []),
        ("Treasure: A rope and a lamp lie here, with 50 gp worth of gems.", 0, ["rope", "lamp", "gems @50"]),
        ("Trésor : le coffre contient une corde et 8 po. Il est lourd.", 8, ["corde"]),
        ("Butin : 2 **potions de soins**, 15 m de corde", 0, ["Potion of Healing ×2", "15 m de corde"]),
        ("**Treasure:** None.", 0, []),
        ("The treasure is gone, all 50 gp.", 0, []),
    ],
)
def test_a_treasure_line_is_hidden_loot(line, money, items):
    read = room(f"Dust.\n\n{line}")
    scene = read.scene
    found = [
        item.name + "".join(f" {sign}{item.get(key)}" for key, sign in SIGNS.items() if item.get(key))
        for item in scene.hidden_loot
    ]
    assert (scene.hidden_money, found, scene.loot, scene.money, read.warnings) == (money, items, (), 0, "")


@pytest.mark.parametrize(
    "line", ["Each bandit carries 5 gp.", "two thousand five gp", "None. The 500 gp were stolen.", "2.55 sp"]
)
def test_money_that_is_not_exact_is_left_to_the_gm(line):
    read = room(f"**Treasure:** {line}")
    assert (read.scene.hidden_money, line in read.scene.notes, "is no loot" in read.warnings) == (
        0,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("system", "line", "money"),
    [
        ("oeil-noir", "2 pièces d'or et 5 pa", 25),
        ("dh2", "$40", 40),
        ("baston", "12 pièces", 12),
        ("generic", "3 gp", 3),
    ],
)
def test_each_game_has_its_coins(system, line, money):
    assert room(f"Trésor : {line}", system).scene.hidden_money == money


def test_dice_fall_the_same_in_a_room_that_has_a_new_number_or_name():
    body = "1d20 **rats** squeak.\n\nTreasure: 10d100 gp"
    reads = [Read(f"# Test\n## {name}\n{body}") for name in ("1. Cellar", "2. Cellar", "2. Vault")]
    found = {(len(read.sheets), *(scene.hidden_money for scene in read.scenes.values())) for read in reads}
    assert len(found) == 1 and min(*found) > 0
