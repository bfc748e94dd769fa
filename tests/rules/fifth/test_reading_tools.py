"""What Obsidian, 5etools and Improved Initiative add to a stat block: copies, lists of spells, levels."""

import json

import pytest

from tests.rules.fifth.blocks import CUT, MELEE, imported, monster

SCORES = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
WARDEN = f"""name: Warden
size: Medium
type: humanoid
ac: 14
hp: 40
stats: [10, 10, 10, 10, 10, 10]
damage_immunities: fire, acid
condition_immunities: prone
actions:
  - [Multiattack, The warden makes two melee attacks.]
  - [Axe, "{MELEE}{CUT}"]
  - [Kick, "{MELEE}{CUT}"]"""


def note(*blocks):
    return "\n".join(f"```statblock\n{block}\n```" for block in blocks)


@pytest.mark.parametrize(
    ("base", "change", "immune"),
    [
        ("Skeleton", "damage_immunities+: cold", {"poison", "cold", "exhaustion", "poisoned"}),
        ("Skeleton", "damage_immunities: cold", {"cold", "exhaustion", "poisoned"}),
        ("Skeleton", "condition_immunities-: poisoned", {"poison", "exhaustion"}),
        ("Warden", "damage_immunities+: [cold]", {"fire", "acid", "cold", "prone"}),
        ("Warden", "damage_immunities+: cold\ndamage_immunities: poison", {"poison", "cold", "prone"}),
        ("Warden", "damage_immunities-: fire", {"acid", "prone"}),
    ],
)
def test_obsidian_changes_an_inherited_list(base, change, immune):
    stats, _, _ = monster(note(f"extends: {base}\nname: Copy\n{change}", WARDEN), at=0)
    assert set(stats["immune"]) == immune


def test_obsidian_adds_removes_and_changes_actions():
    changes = f"""extends: Warden
name: Copy
actions+:
  - [Horn, "{MELEE}{CUT}"]
actions-: [{{name: Kick}}]
actions~:
  - [Axe, "{MELEE}1 fire damage."]
  - [Tail, It wags.]"""
    _, moves, told = monster(note(WARDEN, changes))
    assert (list(moves), moves["Axe"]["damage"]) == (["Multiattack", "Axe", "Horn"], ["1 fire"])
    assert moves["Multiattack"]["steps"] == [["Axe", "Horn"]] * 2
    assert "The change under actions~ (Tail) isn't made" in told


def test_a_multiattack_of_a_copy_knows_the_actions_of_the_rules():
    own = "monster: Wolf\nname: Copy\nactions+: \n- [Multiattack, It makes two bite attacks.]"
    assert monster(note(own))[1]["Multiattack"] == {"steps": [["Bite"], ["Bite"]]}
    _, moves, told = monster(note("monster: Brown Bear\nname: Copy\nactions-: [Claw, Wing]"))
    assert (list(moves), moves["Multiattack"]["steps"]) == (["Multiattack", "Bite"], [["Bite"], ["Bite"]])
    assert "Check Multiattack: it names an action that was removed" in told
    assert 'has no "Wing" to remove' in told


def test_the_first_of_several_originals_wins():
    stats, moves, _ = monster(
        note(WARDEN, "name: Tough\nhp: 90", "name: Copy\nextends: [Tough, Warden, Wolf]")
    )
    assert (stats["life"], stats["ac"], stats["perception"]) == (90, 14, 5)
    assert {"Axe", "Bite"} <= moves.keys()


def test_a_name_of_2014_starts_from_the_monster_that_took_its_place():
    stats, _, told = monster(note("monster: Goblin\nname: Snik"))
    assert stats["life"] == 10
    assert "The rules have no Goblin, so it starts from their Goblin Warrior" in told


def test_hit_dice_get_the_bonus_that_obsidian_leaves_out():
    stats, _, told = monster(note(WARDEN.replace("hp: 40", "hp: 39\nhit_dice: 6d8")))
    assert (stats["life"], stats["life_dice"], told) == (39, "6d8+12", "")


def test_a_circle_of_copies_is_refused():
    assert "It is a copy of itself" in imported(note(WARDEN, "name: A\nextends: B", "name: B\nextends: A"))[1]
    circle = [{"name": a, "_copy": {"name": b}} for a, b in ("AB", "BA")]
    assert "It is a copy of itself" in imported(json.dumps({"monster": [FIVE_TOOLS, *circle]}))[1]


@pytest.mark.parametrize(
    ("lines", "size"),
    [
        ("size: G\ntype: bête\nspeed: 9 m", "large"),
        ("size: G\ntype: bête", "large"),
        ("size: Très grande\ntype: bête", "huge"),
        ("size: TP", "tiny"),
        ("size: G\ntype: beast\nspeed: 30 ft.", "gargantuan"),
    ],
)
def test_a_size_may_be_an_initial_in_either_language(lines, size):
    assert monster(note(f"name: Copy\nhp: 9\n{lines}"))[0]["size"] == size


FIVE_TOOLS = SCORES | {
    "name": "Warden",
    "ac": [14],
    "hp": {"average": 40},
    "action": [{"name": name, "entries": [MELEE + CUT]} for name in ("Axe", "Kick")],
}


def test_every_list_of_spells_of_5etools_is_kept_with_its_gear():
    casting = {
        "name": "Spellcasting",
        "headerEntries": ["It casts these (spell save {@dc 13}):"],
        "constant": ["{@spell mage armor}"],
        "ritual": ["{@spell alarm}"],
        "rest": {"2": ["{@spell bless}", "{@spell bane}"]},
        "restLong": {"1e": ["{@spell sleep}", "{@spell web}"]},
        "weekly": {"1": ["{@spell fly}"]},
        "recharge": {"5": ["{@spell fireball}"]},
        "charges": {"2e": ["{@spell shatter}"]},
        "spells": {"1": {"slots": 2, "spells": ["{@spell shield}"]}},
    }
    gear = ["chain mail|xphb", {"item": "javelin|xphb", "quantity": 6}]
    evening, _ = imported(json.dumps(FIVE_TOOLS | {"spellcasting": [casting], "gear": gear}))
    [warden] = evening.table.campaign.bestiary
    limits = ("uses", "short_rest", "shares", "recharge", "manual")
    spells = {
        m["spell"]: [m[key] for key in limits if key in m] for m in warden.stats["actions"] if "spell" in m
    }
    assert spells == {
        "Mage Armor": [],
        "Alarm": [True],
        **{name: [2, True, "Spellcasting 2/Rest"] for name in ("Bless", "Bane")},
        **{name: [1] for name in ("Sleep", "Web")},
        "Fly": [1, True],
        "Fireball": [5],
        "Shatter": [True],
    }
    assert (warden.stats["spells"], [item.name for item in warden.items]) == (
        ["Shield"],
        ["Chain Mail", "Javelin"],
    )


def test_a_copy_of_a_copy_has_the_changes_of_both():
    changes = {
        "*": {"mode": "replaceTxt", "replace": "slashing", "with": "fire"},
        "action": [
            {"mode": "removeArr", "names": "Kick"},
            {"mode": "appendArr", "items": {"name": "Horn", "entries": [MELEE + CUT]}},
        ],
        "_": {"mode": "scalarMultHp", "scalar": 2},
    }
    copies = [
        {"name": "Third", "_copy": {"name": "Second"}, "str": 18},
        {"name": "Second", "_copy": {"name": "Warden", "_mod": changes}, "ac": [16]},
    ]
    stats, moves, told = monster(json.dumps({"monster": [*copies, FIVE_TOOLS]}), at=0)
    assert (stats["str"], stats["ac"], stats["life"]) == (18, 16, 40)
    assert {name: move["damage"] for name, move in moves.items()} == {
        "Axe": ["1d6+2 fire"],
        "Horn": ["1d6+2 slashing"],
    }
    assert "Third: The change under _mod (scalarMultHp) isn't made" in told


@pytest.mark.parametrize(
    ("written", "level"),
    [
        ("Fighter 3, Wizard 2", 5),
        ("Level 4", 4),
        ("7th", 7),
        ("5 (Rogue 4/Bard 1)", 5),
        ("Rogue 2 / Bard 2", 4),
    ],
)
def test_a_characters_levels_add_up(written, level):
    saves = [{"Name": "Fort", "Modifier": 5}, {"Name": "For", "Modifier": 1}, {"Name": "Luck", "Modifier": 2}]
    block = {"Name": "Bo", "HP": {"Value": 9}, "Abilities": SCORES, "Challenge": written, "Saves": saves}
    evening, told = imported(json.dumps({"PersistentCharacters.p": {"StatBlock": block}}))
    stats = evening["Bo"]["stats"]
    assert (stats["level"], stats["con_save"], stats["str_save"]) == (level, 5, 1)
    assert "These bonuses aren't played: Luck" in told
