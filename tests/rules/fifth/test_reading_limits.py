"""What limits an imported action, or hides in a block's layout, is played or marked."""

import json

import pytest

from tests.rules.fifth.blocks import CUT, FRENCH_HEAD, HEAD, MELEE, block, imported, monster

SLASH = {"hit": 4, "reach": 5, "damage": ["1d6+2 slashing"]}
GM, CHECK = {"manual": True}, {"manual": True, "unsure": True}
SAVE = "must succeed on a DC 12 Strength saving throw or"
PLAIN_HEAD = HEAD.replace("*", "").replace("## ", "")


def marks(move):
    return {key: move[key] for key in CHECK if key in move}


@pytest.mark.parametrize(
    "text",
    [
        f"Each creature nearby takes 3 (1d6) cold damage and {SAVE} fall prone.",
        f"Each creature nearby takes 3 (1d6) cold damage and {SAVE} take 7 (2d6) acid damage.",
        f"The warden stamps, dealing 3 (1d6) cold damage. Each creature nearby {SAVE} fall prone.",
        "Chaque créature proche subit 3 (1d6) dégâts de froid et doit réussir un jet de sauvegarde de Force"
        " DD 12 ou tomber à terre.",
    ],
)
def test_damage_before_a_save_is_to_check(text):
    _, moves, told = monster(block({"Stamp": text}))
    assert marks(moves["Stamp"]) == CHECK
    assert '"3 (1d6) cold damage" comes before its saving throw' in told


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        (f"The warden exhales mud once per day. Each creature nearby {SAVE} fall prone.", "once per day"),
        (f"Each of 1d4 creatures nearby {SAVE} fall prone.", "1d4"),
        (f"Each creature that missed a DC 15 check {SAVE} fall prone.", "DC 15"),
        (f"{MELEE}{CUT} Chapter 2, Marshes 41 plus 3 (1d6) cold damage.", "plus 3 (1d6) cold damage"),
    ],
)
def test_dice_a_dc_or_a_limit_that_nothing_plays_is_to_check(text, lost):
    _, moves, told = monster(block({"Stamp": text}))
    assert marks(moves["Stamp"]) == CHECK
    assert f'its "{lost}" isn\'t played' in told


@pytest.mark.parametrize(
    ("brackets", "keys"),
    [
        ("(Once per Day)", {"uses": 1}),
        ("(Twice per Day)", {"uses": 2}),
        ("(deux fois par jour)", {"uses": 2}),
        ("(2/Day, or 3/Day in Lair)", {"uses": 2}),
        ("[Recharge 5-6]", {"recharge": 5}),
        ("(Bonus Action)", {"kind": "bonus"}),
        ("(1/Day) (Bonus Action)", {"uses": 1, "kind": "bonus"}),
        ("(Bloodied Only)", GM),
        ("(Recharge 6, Bloodied Only)", {"recharge": 6} | GM),
        ("(Recharge 5–6, Costs 2 Actions)", {"recharge": 5, "cost": 2} | CHECK),
        ("(3 Charges)", CHECK),
        ("(2 Attacks)", CHECK),
        ("(x2)", CHECK),
    ],
)
def test_the_brackets_of_a_name_are_played_or_kept_and_marked(brackets, keys):
    text = block({f"Axe {brackets}": MELEE + CUT})
    assert monster(text)[1] == {"Axe": SLASH | keys}
    [move] = imported(text)[0].table.campaign.bestiary[-1].stats["actions"]
    assert "manual" not in keys or move["text"].startswith(brackets.replace("–", "-"))


def test_a_legendary_action_has_both_a_recharge_and_a_cost():
    text = block({"Axe (Recharge 5–6, Costs 2 Actions)": MELEE + CUT}).replace("# Act", "# Legendary Act")
    assert monster(text)[1]["Axe"] == SLASH | {"kind": "legendary", "recharge": 5, "cost": 2}


@pytest.mark.parametrize(
    ("whom", "keys"),
    [
        ("Each Medium or smaller creature nearby", {"size": "medium"}),
        ("One humanoid within 30 feet of the giant", {"only": ["humanoid"]}),
        ("Each Small or smaller beast or plant nearby", {"size": "small", "only": ["beast", "plant"]}),
        ("Each creature nearby that isn't a construct or undead", {"spares": ["construct", "undead"]}),
    ],
)
def test_a_save_s_conditions_touch_only_whom_it_names(whom, keys):
    texts = {"Gust": f"{whom} {SAVE} fall prone.", "Hail": f"{whom} {SAVE} take 3 (1d6) cold damage."}
    _, moves, _ = monster(block(texts))
    assert (moves["Gust"]["effects"], marks(moves["Gust"])) == ([{"conditions": ["prone"]} | keys], {})
    assert marks(moves["Hail"]) == GM


@pytest.mark.parametrize(
    "whom", ["Each Large or larger creature", "Each creature that isn't flying", "Each poisoned creature"]
)
def test_another_limit_on_the_targets_is_the_gm_s(whom):
    assert marks(monster(block({"Gust": f"{whom} {SAVE} fall prone."}))[1]["Gust"]) == GM


def caster(spells):
    return block({"Spellcasting": f"The warden casts these spells (spell save DC 12):\nAt will: {spells}"})


def test_a_cantrip_rolls_its_printed_dice():
    evening, told = imported(caster("fire bolt (3d10)"))
    evening.run("add Bog Warden; fight dice=1,20; act Fire Bolt on Ana by Bog dice=15,2,3,4")
    assert evening["Ana"]["life"] == 40 - 9
    assert "Fire Bolt" not in told


@pytest.mark.parametrize(
    ("spells", "expected"),
    [
        ("fire bolt (3d8)", CHECK),
        ("ray of frost (2d8), fire bolt (3d10)", CHECK),
        ("fire bolt (in rain only)", GM),
    ],
)
def test_other_brackets_after_a_spell_are_marked(spells, expected):
    assert marks(monster(caster(spells))[1]["Fire Bolt"]) == expected


@pytest.mark.parametrize(
    ("name", "text", "read"),
    [
        ("Evasion", "The warden slips away as it likes.", "Evasion (variant)"),
        ("Evasion", "Where a Dexterity save would halve it, it takes half or no damage.", "Evasion"),
        ("Pack Tactics", "It deals 3 (1d6) more damage beside an ally.", "Pack Tactics (variant)"),
        ("Magic Resistance", "It has advantage on saves against fire spells.", "Magic Resistance (variant)"),
        ("Magic Resistance", "It has advantage on saves against spells.", "Magic Resistance"),
        ("Undead Fortitude", "A Constitution save leaves it 9 hit points.", "Undead Fortitude (variant)"),
        ("Frénésie sanguinaire", "Le garde court plus vite.", "Frénésie sanguinaire (variante)"),
    ],
)
def test_a_trait_is_played_by_name_only_if_its_text_agrees(name, text, read):
    _, moves, _ = monster(f"{HEAD}***{name}.*** {text}")
    assert moves == {read: {"kind": "trait"} | (GM if "(" in read else {})}


def test_an_action_is_not_taken_for_the_trait_of_its_name():
    assert list(monster(block({"Swarm": MELEE + CUT}))[1]) == ["Swarm (variant)"]


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        ("two Axe attacks or three Bow attacks, and it uses Howl", ["Axe Axe Howl", "Bow Bow Bow Howl"]),
        ("two Axe attacks, or it makes one Bow attack and uses Howl", ["Axe Axe", "Bow Howl"]),
        ("one Bow attack and either two Axe attacks or one Kick attack", ["Bow Axe Axe", "Bow Kick"]),
        ("three Axe attacks. It can use its kick in place of two axe attacks", ["Axe Axe Axe", "Axe Kick"]),
        ("two Axe attacks, each of which can be replaced with Howl", ["Axe/Howl Axe/Howl"]),
        (
            "two Axe attacks. It can replace one with a Bow attack and one with a Kick attack",
            ["Axe Axe/Bow/Kick", "Axe/Kick Axe/Bow"],
        ),
        ("two Axe attacks and uses Howl or makes a Kick attack", ["Axe Axe Howl", "Axe Axe Kick", "?"]),
    ],
)
def test_a_multiattack_shares_what_goes_with_every_alternative(text, routines):
    actions = dict.fromkeys(("Axe", "Bow", "Kick"), MELEE + CUT) | {
        "Howl": f"One creature {SAVE} fall prone."
    }
    move = monster(block({"Multiattack": f"The warden makes {text}."} | actions))[1]["Multiattack"]
    read = [" ".join(map("/".join, steps)) for steps in (move["steps"], *move.get("or_steps", ()))]
    assert read + ["?"] * ("unsure" in move) == routines


def test_a_multiattack_of_a_block_with_no_attack_is_to_check():
    text = "The warden makes three attacks: one with its howl. It uses Howl."
    move = monster(block({"Multiattack": text, "Howl": "It howls."}))[1]["Multiattack"]
    assert move == {"steps": [["Howl"], ["Howl"]]} | CHECK


def test_a_french_multiattack_shares_its_last_action():
    text = "Le garde effectue deux attaques de Hache ou une attaque de Pied, et recourt à Cri."
    actions = {"Attaques multiples": text, "Hache": MELEE + CUT, "Pied": MELEE + CUT, "Cri": "Il crie."}
    move = monster(block(actions, FRENCH_HEAD))[1]["Multiattack"]
    assert (move["steps"], move["or_steps"]) == ([["Hache"], ["Hache"], ["Cri"]], [[["Pied"], ["Cri"]]])


def test_the_lines_of_a_pdf_are_mended():
    lines = [
        "ACTIONS",
        f"Axe. {MELEE}{CUT}",
        "17 CHAPTER 2 | MARSHES",
        "plus 3 (1d6) cold damage.",
        "Mud Wave (Recharge 4–",
        f"6). One creature {SAVE} fall prone.",
        "Pic. Corps à corps : +4, allonge 1,50 m. Touché : 5 (1d6 + 2) dé-",
        "gâts tranchants.",
        "B O N U S  A C T I O N S",
        f"Kick. {MELEE}{CUT}.",
        "R E A C T I O N S",
        f"Jab. {MELEE}{CUT}.",
    ]
    assert monster(PLAIN_HEAD + "\n".join(lines))[1] == {
        "Axe": SLASH | {"damage": ["1d6+2 slashing", "1d6 cold"]},
        "Mud Wave": {"recharge": 4, "save": "str", "dc": 12, "effects": [{"conditions": ["prone"]}]},
        "Pic": SLASH,
        "Kick": SLASH | {"kind": "bonus"},
        "Jab": SLASH | {"kind": "reaction"},
    }


@pytest.mark.parametrize("name", ["Ac Lurker", "Ca Lurker", "Speed Demon"])
def test_a_name_may_start_like_a_label(name):
    first = f"{PLAIN_HEAD}Actions\nAxe. {MELEE}{CUT}.\n"
    text = first + first.replace("Bog Warden", name)
    assert [entry.name for entry in imported(text)[0].table.campaign.bestiary] == ["Bog Warden", name]
    assert monster(text, 0)[1] == monster(text, 1)[1] == {"Axe": SLASH}


def test_a_villain_action_is_the_gm_s():
    text = block({"Flood": f"Each creature nearby {SAVE} fall prone."}).replace("# Act", "# Villain Act")
    assert monster(text)[1] == {"Flood": {"kind": "trait"} | GM}


def test_obsidian_s_rolls_and_numbers_are_read():
    rolled = (
        "Melee Weapon Attack: `dice: 1d20+4|text(+4)` to hit, reach 5 ft. Hit: 5 (`dice: 1d6+2`) slashing."
    )
    actions = [
        {"name": "Axe", "desc": rolled},
        {"name": "Fist", "desc": "", "attack_bonus": 3, "damage_dice": "1d4", "damage_bonus": 1},
        {"name": "Kick", "desc": MELEE + CUT, "attack_bonus": 6},
    ]
    note = f"name: Imp\nhp: 9\nlegendary_description: It can take 1 legendary action.\nactions: {actions}"
    stats, moves, _ = monster(f"```statblock\n{note}\n```")
    assert stats["legendary"] == 1
    assert moves == {"Axe": SLASH, "Fist": {"hit": 3, "damage": ["1d4+1"]}, "Kick": SLASH | CHECK}


def test_improved_initiative_s_advantage_and_cut_lists_are_left_to_the_gm():
    resists = ["cold", "bludgeoning", "piercing", "and slashing from nonmagical attacks"]
    entry = {"Name": "Imp", "HP": {"Value": 9}, "InitiativeAdvantage": True, "DamageResistances": resists}
    stats, moves, told = monster(json.dumps({"Creatures.a": entry}))
    assert stats["resist"] == ["cold"]
    assert marks(moves["Advantage on initiative"]) == GM
    assert "bludgeoning, piercing, and slashing from nonmagical attacks" in told


@pytest.mark.parametrize(
    ("old", "marked"),
    [("fire", ["Bite", "Fire Breath"]), ("two", ["Multiattack", "Bite", "Fire Breath"]), ("the hound", [])],
)
def test_words_replaced_in_a_monster_of_the_rules_mark_what_they_may_touch(old, marked):
    change = {"action": {"mode": "replaceTxt", "replace": old, "with": "other"}}
    copy = {"name": "Odd Hound", "_copy": {"name": "Hell Hound", "_mod": change}}
    _, moves, told = monster(json.dumps({"monster": [copy]}))
    assert [name for name, move in moves.items() if "unsure" in move] == marked
    assert told.count("isn't replaced by") == len(marked)
