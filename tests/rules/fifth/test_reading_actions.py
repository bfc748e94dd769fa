"""An imported attack, saving throw or spell plays as it is printed, or it is marked."""

import random

import pytest

from tests.rules.fifth.blocks import (
    CUT,
    FRENCH_CUT,
    FRENCH_HEAD,
    FRENCH_MELEE,
    HEAD,
    MELEE,
    block,
    imported,
    monster,
)

SLASH = {"hit": 4, "reach": 5, "damage": ["1d6+2 slashing"]}
GRAPPLE = {"conditions": ["grappled"], "escape": 12}
POISON = {"save": "con", "dc": 11, "damage": ["2d6 poison"]}
BREATH = {"save": "dex", "dc": 12, "area": True, "half": True, "damage": ["4d6 fire"]}


def read(text):
    _, moves, told = monster(block({"Blow": text}))
    return moves["Blow"], told


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        (MELEE + "5 (1d6 + 2) slashing.", ["1d6+2 slashing"]),
        (MELEE + "5 (1d6 + 2) damage.", ["1d6+2"]),
        (MELEE + "5 (1d6 + 2).", ["1d6+2"]),
        (MELEE + "5 (Id6 + 2) slashing damage.", ["1d6+2 slashing"]),
        (MELEE + "l3 (2 d 1O + 2) slashing damage.", ["2d10+2 slashing"]),
        (MELEE + "5(1d6+2)slashing damage.", ["1d6+2 slashing"]),
        (MELEE + "1d6+2 slashing + 1d4 fire.", ["1d6+2 slashing", "1d4 fire"]),
        (MELEE + "(d6 + 2) magical slashing damage", ["1d6+2 slashing"]),
        (MELEE + "8 (1d6 + 2 plus 1d4) points of slashing damage.", ["1d6+2+1d4 slashing"]),
        (
            MELEE + "The target takes 5 (1d6 + 2) slashing damage and 1 cold damage.",
            ["1d6+2 slashing", "1 cold"],
        ),
        (f"Melee Weapon Attack: +4 to hit, reach 5 ft., one target, {CUT}.", ["1d6+2 slashing"]),
        (f"Melee attack. + 4 to hit, reach 5ft. Hit. {CUT}.", ["1d6+2 slashing"]),
        (FRENCH_MELEE + "1 dégât tranchant.", ["1 slashing"]),
        (FRENCH_MELEE + f"{FRENCH_CUT} + 2 (1d4) dégâts d'acide.", ["1d6+2 slashing", "1d4 acid"]),
        ("Corps à corps : +4, allonge 1,50 m. Touché : 5 (1d6 + 2) dégâts.", ["1d6+2"]),
    ],
)
def test_a_hit_deals_its_damage_however_it_is_written(text, damage):
    assert read(text) == (SLASH | {"damage": damage}, "")


@pytest.mark.parametrize(
    ("words", "rider"),
    [
        (", and the target is grappled (escape DC 12).", GRAPPLE),
        (
            ". If the target is Medium or smaller, it is grappled (escape DC 12).",
            GRAPPLE | {"size": "medium"},
        ),
        (", and a Medium or smaller target is grappled (escape DC 12).", GRAPPLE | {"size": "medium"}),
        (
            ". The target is grappled (escape DC 12) if it is no larger than Medium.",
            GRAPPLE | {"size": "medium"},
        ),
        (
            ". If the warden moved at least 20 ft. straight toward the target and the target is"
            " Large or smaller,"
            " it is grappled (escape DC 12).",
            GRAPPLE | {"size": "large", "when": "charge"},
        ),
        (
            ". If the target isn't an undead, it must succeed on a DC 11 Con save or be knocked prone.",
            {"conditions": ["prone"], "spares": ["undead"], "save": "con", "dc": 11},
        ),
        (
            ", and the target must succeed on a DC 11 Constitution saving throw or take 7 (2d6)"
            " poison damage.",
            POISON,
        ),
        (
            " plus 7 (2d6) poison damage, or half as much poison damage with a successful DC 11"
            " Constitution save.",
            POISON | {"half": True},
        ),
        (
            ", and the target is blinded until the end of the creature's next turn.",
            {"conditions": ["blinded"], "until": "end"},
        ),
    ],
)
def test_what_rides_on_a_hit_keeps_its_limits(words, rider):
    assert read(MELEE + CUT + words) == (SLASH | {"effects": [rider]}, "")


@pytest.mark.parametrize(
    ("words", "rider"),
    [
        (" et la cible est empoignée (évasion DD 12).", GRAPPLE),
        (
            ". Si la cible est une créature de taille G ou inférieure et si le garde s'est"
            " déplacé d'au moins 6 m en"
            " ligne droite vers elle, elle subit l'état Agrippé (évasion DD 12).",
            GRAPPLE | {"size": "large", "when": "charge"},
        ),
        (
            ". La cible doit réussir un jet de sauvegarde de Sagesse DD 11 pour ne pas être"
            " terrorisée pendant"
            " une minute.",
            {"conditions": ["frightened"], "rounds": 10, "save": "wis", "dc": 11},
        ),
        (
            ", et la cible doit effectuer un jet de sauvegarde de Constitution DD 11, subissant 7"
            " (2d6) dégâts de"
            " poison en cas d'échec, ou la moitié de ces dégâts en cas de réussite.",
            POISON | {"half": True},
        ),
    ],
)
def test_a_french_rider_is_played(words, rider):
    assert read(FRENCH_MELEE + FRENCH_CUT + words) == (SLASH | {"effects": [rider]}, "")


@pytest.mark.parametrize(
    "text",
    [
        f"{MELEE}{CUT}. If the warden took a run-up and the target is Medium or smaller, it is grappled.",
        f"{MELEE}{CUT}. If the target is a Large or smaller creature in a bog, it has the Prone condition.",
        f"{MELEE}{CUT}. The target is grappled (escape DC 12) if it wears a cloak.",
        f"{MELEE}{CUT}, and the warden is knocked prone.",
        f"{MELEE}{CUT}. Undead targets are frightened.",
        f"{MELEE}{CUT}. On a critical hit, the target is stunned.",
        f"{MELEE}{CUT}. A target smaller than the warden is knocked prone.",
        f"{MELEE}{CUT} plus 7 (2d6) fire damage against plants.",
        f"{FRENCH_MELEE}{FRENCH_CUT}. Si la cible porte une cape, elle est empoignée (évasion DD 12).",
    ],
)
def test_what_hangs_on_something_unknown_is_the_gms(text):
    move, told = read(text)
    assert move == SLASH | {"manual": True}
    assert "Left to the GM, in part or whole: Blow" in told


@pytest.mark.parametrize(
    "text",
    [
        "Each creature in a cone must make a DC 12 Dex save, taking 4d6 fire damage on a"
        " failure or half on a success.",
        "Each creature in a cone must make a Dexterity saving throw (DC 12). On a failed"
        " save, a creature takes"
        " 14 (4d6) fire damage. On a successful save, it takes half as much damage.",
        "Each creature in a cone takes 14 (4d6) fire damage, or half damage with a successful"
        " DC 12 Dexterity save.",
        "Each creature in a cone takes 14 (4d6) fire damage. A successful DC l2 Dexterity"
        " save halves the damage.",
        "JS Dextérité : DD 12, chaque créature dans un Cône de 4,50 m. Échec : 14 (4d6) dégâts de feu."
        " Réussite : demi-dégâts.",
        "Le garde crache des braises. Les créatures proches doivent chacune effectuer un jet de sauvegarde de"
        " Dextérité DD 12 ; elles subissent 14 (4d6) dégâts de feu en cas de jet de"
        " sauvegarde raté ou la moitié de"
        " ces dégâts seulement en cas de réussite.",
        "Chaque créature proche doit effectuer un jet de sauvegarde de Dextérité DD 12,"
        " subissant 14 (4d6) dégâts de"
        " feu en cas d'échec, ou la moitié de ces dégâts en cas de réussite.",
        "Toute créature proche subit 14 (4d6) dégâts de feu, ou moitié moins si elle réussit"
        " un jet de sauvegarde de"
        " Dextérité DD12.",
    ],
)
def test_a_breath_has_its_save_and_its_damage(text):
    assert read(text) == (BREATH, "")


@pytest.mark.parametrize(
    ("text", "damage", "doubt"),
    [
        (MELEE + "9 (1d6 + 2) slashing damage.", ["1d6+2 slashing"], "it says 9, but 1d6+2 averages 5"),
        (MELEE + "5 (1d6 + PB) slashing damage.", ["5 slashing"], '"1d6 + PB" are no dice, so it deals 5'),
        (MELEE + "5 (1d6 + 2) sonic damage.", ["1d6+2"], '"sonic" is no type of damage'),
        ("The warden must succeed on a DC 9 Wisdom save or take 1 fire damage.", None, "it has a saving"),
        (MELEE + "3 times its level.", None, "its damage isn't understood"),
        ("Melee Weapon Attack: your bonus to hit. Hit: 3 damage.", None, "its attack isn't understood"),
        (
            f"{MELEE}{CUT}. At dawn, its kin must make a DC 9 Wisdom save.",
            ["1d6+2 slashing"],
            "it has a saving throw",
        ),
        (f"{MELEE}{CUT} Kick {MELEE}{CUT}.", ["1d6+2 slashing"], "it holds several attacks"),
    ],
)
def test_a_doubtful_action_is_marked_and_reported(text, damage, doubt):
    move, told = read(text)
    assert (move.get("damage"), move["unsure"]) == (damage, True)
    assert f"Check Blow: {doubt}" in told


@pytest.mark.parametrize("seed", range(4))
def test_a_scanned_hit_deals_what_was_printed_or_is_marked(seed):
    rng, text = (
        random.Random(seed),
        "Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 13 (2d10 + 2) slashing damage.",
    )
    for _ in range(30):
        at = rng.randrange(text.index("Hit"), len(text))
        move, told = read(text[:at] + rng.choice(["", " ", "l", "O", ".", "7"]) + text[at + 1 :])
        assert move.get("damage") == ["2d10+2 slashing"] or (move["manual"] and "Blow" in told)


def test_a_save_after_a_hit_is_rolled_and_deals_its_damage():
    words = ", and the target must make a DC 11 Constitution save, taking 7 (2d6) poison damage on a failure"
    evening, _ = imported(block({"Blow": f"{MELEE}{CUT}{words}, or half as much on a success."}))
    evening.run("add Bog Warden; fight dice=1,20; attack Ana dice=10,1,2,4,4")
    assert evening["Ana"]["life"] == 40 - 3 - 8
    evening.run("attack Ana by Bog dice=10,1,19,4,4")
    assert evening["Ana"]["life"] == 29 - 3 - 4


def test_a_doubtful_attack_says_so_even_when_it_misses():
    evening, _ = imported(block({"Blow": MELEE + "9 (1d6) damage."}))
    assert "The import wasn't sure of Blow" in evening.run(
        "add Bog Warden; fight dice=1,20; attack Ana dice=2"
    )


@pytest.mark.parametrize("bold", ["", "***"])
def test_the_breaths_of_one_action_share_its_recharge(bold):
    breaths = f"""The warden uses one of the following breaths.
        {bold}Hot Breath.{bold} Each creature must make a DC 12 Dex save or take 1 fire damage.
        {bold}Dull Breath.{bold} Each creature must make a DC 12 Wis save or be knocked prone."""
    evening, told = imported(block({"Breaths (Recharge 5-6)": breaths}))
    evening.run("add Bog Warden; fight dice=1,20; act Hot Breath on Ana dice=1; next; next dice=4")
    assert (told, evening["Ana"]["life"]) == ("", 39)
    assert "is spent" in evening.refuse("act Dull Breath on Ana")


def test_a_charge_of_2014_goes_to_its_attack():
    charge = (
        "***Rush.*** If the warden moves at least 20 ft. straight toward a target and then"
        " hits it with a horn attack"
        " on the same turn, the target takes an extra 3 (1d6) damage. If the target is a"
        " creature, it must succeed on"
        " a DC 11 Strength saving throw or be knocked prone."
    )
    _, moves, told = monster(block({"Horns": MELEE + CUT}, HEAD + charge))
    assert (told, moves["Horns"]["extras"]) == ("", [{"damage": "1d6 slashing", "when": "charge"}])
    assert moves["Horns"]["effects"] == [{"conditions": ["prone"], "save": "str", "dc": 11, "when": "charge"}]


def test_french_spells_are_cast():
    slots = """***Incantation.*** Un lanceur de sorts de niveau 3 (DD 12, +4 au toucher).
        Sorts mineurs (à volonté) : trait de feu
        Niveau 1 (4 emplacements) : projectile magique, injonction
        """
    daily = "Il lance (DD de sauvegarde 13) :\n**1/jour chacun :** boule de feu (au 4e niveau), vol"
    stats, moves, _ = monster(block({"Magie": daily}, FRENCH_HEAD + slots))
    assert (stats["slots"], stats["spell_dc"], stats["level"]) == ("4", 12, 3)
    assert stats["spells"] == ["Fire Bolt", "Magic Missile", "Command"]
    assert moves["Fireball"] == {"spell": "Fireball", "level": 4, "uses": 1, "dc": 13, "hit": 5}
