"""Stat blocks in each format. They are of one monster that was made up for these tests."""

import json
import random
import textwrap
from pathlib import Path

import pytest

from paravent import storage
from paravent.core.model.seat import Seat
from paravent.storage.campaign.writer import Writer
from paravent.storage.exchange.markdown.formats import pasted_source
from paravent.storage.problems import BadCampaign
from tests.core.playing import Evening
from tests.rules.fifth.blocks import imported
from tests.storage.tools import read

NIP = (
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage. If the target"
    " is a creature, it must succeed on a DC 11 Strength saving throw or be knocked prone."
)
BRINE = (
    "The newt spits brine in a 15-foot cone. Each creature in that area must make a DC 11 Dexterity saving"
    " throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one."
)
TWICE, SULK = "The newt makes two attacks with its nip.", "It goes under a stone."
MARKDOWN = f"""\
___
> ## Salt Newt
>*Small beast, unaligned*
> ___
> - **Armor Class** 13 (crust)
> - **Hit Points** 22 (5d6 + 5)
> - **Speed** 20 ft., swim 30 ft.
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|8 (−1)|14 (+2)|12 (+1)|2 (−4)|10 (+0)|5 (−3)|
>___
> - **Saving Throws** Dex +4
> - **Damage Resistances** acid; bludgeoning, piercing, and slashing from nonmagical attacks
> - **Challenge** 1/2 (100 XP)
> ___
> ***Sulk.*** {SULK}
> ### Actions
> ***Multiattack.*** {TWICE}
>
> ***Nip.*** {NIP}
>
> ***Brine (Recharge 5–6).*** {BRINE}
"""
PDF = "\n".join(
    line
    for paragraph in (
        *("SALT NEWT", "Small beast, unaligned", "Armor Class", "13 (crust)", "Hit Points 22 (5d6 + 5)"),
        *("Speed 20 ft., swim 30 ft.", "STR DEX CON", "8 (-1) 14 (+2) 12 (+1)", "INT WIS CHA"),
        *("2 (-4) 10 (+0) 5 (-3)", "Saving Throws Dex +4"),
        "Damage Resistances acid; bludgeoning, piercing, and slashing from nonmagical attacks",
        *("Challenge 1/2 (100 XP) Proficiency Bonus +2", f"Sulk. {SULK}", "ACTIONS", f"Multiattack. {TWICE}"),
        *(f"Nip. {NIP}", "12", f"Brine (Recharge 5-6). {BRINE}"),
    )
    for line in textwrap.wrap(paragraph, 46)
)
OBSIDIAN = f"""\
```statblock
image: [[newt.png]]
name: Salt Newt
size: Small
type: [[Creature Types#Beast|beast]]
ac: 13
hp: 22
hit_dice: 5d6 + 5
speed: 20 ft., swim 30 ft.
stats: [8, 14, 12, 2, 10, 5]
saves:
  - dexterity: 4
damage_resistances: acid; bludgeoning, piercing, and slashing from nonmagical attacks
cr: 0.5
traits:
  - [Sulk, {SULK}]
actions:
  - name: Multiattack
    desc: {TWICE}
  - name: Nip
    desc: "{NIP.replace("Hit:", "*Hit:*")}"
  - name: Brine (Recharge 5-6)
    desc: {BRINE}
```
"""
SCORES = {"str": 8, "dex": 14, "con": 12, "int": 2, "wis": 10, "cha": 5}
WEAPONS = ["bludgeoning", "piercing", "slashing"]
TAGGED = (
    NIP.replace("Melee Weapon Attack: +4", "{@atk mw} {@hit 4}")
    .replace("Hit: 4 (1d4 + 2)", "{@h}4 ({@damage 1d4 + 2})")
    .replace("DC 11", "{@dc 11}")
    .replace("prone", "{@condition prone|PHB}")
)
FIVE_TOOLS = SCORES | {
    "name": "Salt Newt",
    "size": ["S"],
    "type": {"type": "beast"},
    "ac": [{"ac": 13, "from": ["crust"]}],
    "hp": {"average": 22, "formula": "5d6 + 5"},
    "speed": {"walk": 20, "swim": {"number": 30}},
    "save": {"dex": "+4"},
    "resist": ["acid", {"resist": WEAPONS, "note": "from nonmagical attacks", "cond": True}],
    "cr": {"cr": "1/2", "lair": "1"},
    "trait": [{"name": "Sulk", "entries": [SULK]}],
    "action": [
        {"name": "Multiattack", "entries": [TWICE]},
        {"name": "Nip", "entries": [TAGGED]},
        {"name": "Brine {@recharge 5}", "entries": [BRINE]},
    ],
}
IMPROVED = {
    "Name": "Salt Newt",
    "Type": "Small beast, unaligned",
    "HP": {"Value": 22, "Notes": "(5d6+5)"},
    "AC": {"Value": 13, "Notes": "(crust)"},
    "Speed": ["20 ft.", "swim 30 ft."],
    "Abilities": {key.title(): score for key, score in SCORES.items()},
    "Saves": [{"Name": "Dex", "Modifier": 4}],
    "DamageResistances": ["acid", "bludgeoning, piercing, and slashing from nonmagical attacks"],
    "Challenge": "1/2",
    "Traits": [{"Name": "Sulk", "Content": SULK}],
    "Actions": [
        {"Name": "Multiattack", "Content": TWICE},
        {"Name": "Nip", "Content": NIP},
        {"Name": "Brine", "Content": BRINE, "Usage": "Recharge 5-6"},
    ],
}
FORMATS = {
    "markdown": MARKDOWN,
    "pdf": PDF,
    "obsidian": OBSIDIAN,
    "5etools": json.dumps({"monster": [FIVE_TOOLS]}, indent=1),
    "5etools, with 14.0 for 14": json.dumps(json.loads(json.dumps(FIVE_TOOLS), parse_int=float)),
    "obsidian, with no-break spaces": OBSIDIAN.replace(" ", "\u00a0"),
    "improved initiative": json.dumps({"ImprovedInitiative.Creatures.a": json.dumps(IMPROVED)}),
}


def names(evening):
    return [entry.name for entry in evening.table.campaign.bestiary]


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_monster(name):
    evening, told = imported(FORMATS[name])
    [newt] = evening.table.campaign.bestiary
    stats = dict(newt.stats)
    moves = [dict(move) for move in stats.pop("actions")]
    assert (newt.name, stats) == (
        "Salt Newt",
        SCORES
        | {"size": "small", "kind": "beast", "ac": 13, "life": 22, "life_dice": "5d6+5", "dex_save": 4}
        | {"speed": "20, swim 30", "resist": ["acid"], "cr": "1/2", "xp": 100},
    )
    assert [move.pop("text") for move in moves][:4] == [SULK, TWICE, NIP, BRINE]
    assert moves == [
        {"name": "Sulk", "kind": "trait", "manual": True},
        {"name": "Multiattack", "steps": [["Nip"], ["Nip"]]},
        {"name": "Nip", "hit": 4, "reach": 5, "damage": ["1d4+2 piercing"]}
        | {"effects": [{"conditions": ["prone"], "save": "str", "dc": 11}]},
        {
            "name": "Brine",
            "recharge": 5,
            "save": "dex",
            "dc": 11,
            "area": True,
            "half": True,
            "damage": ["2d6 acid"],
        },
        {"name": "Resists", "kind": "trait", "manual": True},
    ]
    assert 'from nonmagical attacks" is left to the GM' in told
    campaign = evening.table.campaign
    assert read(Writer(evening.table.rules, campaign).text(campaign)).campaign == campaign
    evening.run("add Salt Newt; fight dice=1,20; attack Ana with Nip dice=8,3,10")
    assert (evening["Ana"]["life"], evening.effects("Ana")) == (35, ["prone"])


def test_a_french_block_is_played():
    evening, told = imported(
        "Triton salé\nBête de taille P, sans alignement\nClasse d'armure 13\nPoints de vie 22 (5d6 + 5)\n"
        "Vitesse 6 m\nFOR DEX CON INT SAG CHA\n8 (-1) 14 (+2) 12 (+1) 2 (-4) 11 (+0) 5 (-3)\n"
        "Immunités aux dégâts feu\nCompétences Discrétion +4\nPuissance 1/2 (100 PX)\nActions\n"
        "Attaques multiples. Le triton effectue deux attaques de pince.\n"
        "Pince. Attaque au corps à corps avec une arme : +4 au toucher, allonge 1,50 m, une cible. Touché : 4"
        " (1d4 + 2) dégâts perforants plus 3 (1d6) dégâts d'acide."
    )
    stats = evening.table.campaign.bestiary[0].stats
    assert (told, stats["wis"], stats["size"], stats["immune"], stats["stealth"]) == (
        "",
        11,
        "small",
        ["fire"],
        4,
    )
    assert stats["actions"][0]["steps"] == [["Pince"], ["Pince"]]
    evening.run("add Triton salé; fight dice=1,20; attack Ana dice=8,3,2")
    assert evening["Ana"]["life"] == 33


def test_a_caster_and_legendary_actions_of_the_old_layout():
    more = """
        > ### Legendary Actions
        > The newt can take 2 legendary actions, from those below.
        > ***Flurry (Costs 2 Actions).*** The newt makes two nip attacks.
    """
    casting = """***Spellcasting.*** A 5th-level spellcaster (spell save DC 13, +5 to hit with spells).
        > Cantrips (at will): *fire bolt*
        > 1st level (2 slots): *magic missile*, *pond song*
        > ***Innate Spellcasting.*** Its magic is Wisdom (spell save DC 12). It knows:
        > 1/day each: *fireball*
        > ***Sulk.***"""
    evening, _ = imported(MARKDOWN.replace("***Sulk.***", casting) + more)
    evening.run("add Salt Newt; fight dice=1,20; show Salt Newt; cast Fire Bolt on Ana dice=7,1,2")
    assert evening["Ana"]["life"] == 37
    stats = evening["Salt Newt"]["stats"]
    assert (stats["slots"], stats["spells"]) == ("2", ["Fire Bolt", "Magic Missile", "Pond Song"])
    assert {"spell": "Fireball", "dc": 12, "uses": 1}.items() <= stats["actions"][1].items()
    evening.run("next; act Flurry on Ana by Salt dice=1,1")
    assert evening["Salt Newt"]["stats"]["legendary"] == 0


def test_a_bad_block_is_named_and_the_others_come():
    text = "\n\nSome story.\n\n".join(
        [MARKDOWN, PDF.replace("SALT", "MUD").replace("22 (5d6 + 5)", "?"), PDF.replace("SALT", "ICE")]
    )
    evening, told = imported(text)
    assert names(evening) == ["Salt Newt", "Ice Newt"]
    assert "line 28: Mud Newt: Its hit points are missing" in told
    assert "Text outside the stat blocks isn't imported" in told


def test_a_block_takes_nothing_from_the_monster_of_its_name_unless_it_says_so():
    evening, _ = imported(MARKDOWN.replace("Salt Newt", "Wolf"))
    evening.run("add Wolf")
    assert "perception" not in evening["Wolf"]["stats"]
    campaign = evening.table.campaign
    assert read(Writer(evening.table.rules, campaign).text(campaign)).campaign == campaign
    evening, _ = imported("```statblock\nmonster: wolf\nname: Grey\nhp: 30\n```")
    evening.run("add Grey")
    assert (evening["Grey"]["life"], evening["Grey"]["stats"]["perception"]) == (30, 5)


def test_a_copy_in_5etools_starts_from_its_original():
    copies = [
        {"name": "Old Newt", "_copy": {"name": "Salt Newt", "_templates": [{"name": "Old"}]}, "ac": [15]},
        {"name": "Lost", "_copy": {"name": "Nobody"}},
    ]
    evening, told = imported(json.dumps({"monster": [FIVE_TOOLS, *copies]}))
    old = evening.table.campaign.bestiary[1]
    assert (names(evening), old.stats["ac"], old.stats["life"]) == (["Salt Newt", "Old Newt"], 15, 22)
    assert "The change under _templates isn't made" in told
    assert 'a copy of "Nobody"' in told


def test_a_character_of_improved_initiative_is_a_hero():
    block = IMPROVED | {"Player": "player", "Challenge": "3", "InitiativeModifier": 1}
    evening, _ = imported(
        json.dumps({"PersistentCharacters.p": {"Name": "Bo", "CurrentHP": 0, "StatBlock": block}})
    )
    bo = evening["Bo"]
    assert (
        bo["side"],
        bo["life"],
        bo["max_life"],
        bo["stats"]["level"],
        bo["stats"]["initiative"],
        bo["stats"]["xp"],
    ) == ("party", 0, 22, 3, 3, 0)


def test_another_d20_game_gets_the_numbers_and_the_words():
    evening, _ = imported(MARKDOWN, "generic")
    evening.run("add Salt Newt")
    assert {"defence": 13, "attack": 4, "damage": "1d4+2", "initiative": "1d20+2"}.items() <= evening[
        "Salt Newt"
    ]["stats"].items()
    assert BRINE in evening.table.campaign.bestiary[0].notes
    with pytest.raises(BadCampaign, match="plays 5e"):
        pasted_source(Evening(system="baston").table, "paste", MARKDOWN)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a: &a [x]\nb: *a", "alias"),
        ("a: " + "[" * 40, "too deep"),
        ("a: b: c", "at line 1 of the block"),
        ("a: " + "x" * 100_000, "too long"),
    ],
    ids=range(4),
)
def test_yaml_has_limits(line, cause):
    evening, told = imported(OBSIDIAN.replace("image: [[newt.png]]", line))
    assert (names(evening), cause in told) == ([], True)


def test_yaml_runs_nothing(tmp_path):
    mark = tmp_path / "ran"
    evening, _ = imported(OBSIDIAN.replace("[[newt.png]]", f"!!python/object/apply:os.mkdir ['{mark}']"))
    assert (names(evening), Path.exists(mark)) == (["Salt Newt"], False)


def damaged(text, rng):
    words = text.split(" ")
    for _ in range(3):
        words[rng.randrange(len(words))] = rng.choice(["", "\n", "9" * 12, "0", "{x}", *rng.sample(words, 5)])
    return " ".join(words)


def retyped(value, rng):
    if rng.random() < 0.04:
        return rng.choice([None, True, -1, 1.5, 10**12, "", "x", [], [[1]], {}, {"name": {}}])
    if isinstance(value, dict):
        return {key: retyped(inner, rng) for key, inner in value.items()}
    return [retyped(inner, rng) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_imported_can_be_saved_and_played(seed):
    rng, imports = random.Random(seed), 0
    for _ in range(8):
        data = [
            json.dumps({"monster": [retyped(FIVE_TOOLS, rng)]}),
            json.dumps({"Creatures.a": retyped(IMPROVED, rng)}),
        ]
        for text in (*(damaged(text, rng) for text in (MARKDOWN, PDF, OBSIDIAN)), *data):
            evening = Evening("hero Ana life=40", "5e")
            if draft := pasted_source(evening.table, "paste", text):
                storage.import_into(evening.table, Seat(), draft)
            campaign = evening.table.campaign
            for entry in campaign.bestiary[:1]:
                imports += 1
                assert read(Writer(evening.table.rules, campaign).text(campaign)).campaign == campaign
                evening.run(f'add "{entry.name}"; fight; auto; auto')
    assert imports > 20
