"""A Multiattack is read as it is printed, or it is marked."""

import random

import pytest

from paravent_5e.moves import Move
from paravent_5e.wording import summary
from tests.rules.fifth.blocks import (
    CUT,
    FRENCH_CUT,
    FRENCH_HEAD,
    FRENCH_MELEE,
    MELEE,
    RANGED,
    block,
    imported,
    monster,
)

ACTIONS = {
    "Axe": MELEE + CUT,
    "Bite": MELEE + CUT,
    "Hand Sling": RANGED + CUT,
    "Howl": "One creature must succeed on a DC 11 Wisdom saving throw or be frightened for 1 minute.",
}
FRENCH_ACTIONS = {
    "Hache à deux mains": FRENCH_MELEE + FRENCH_CUT,
    "Morsure": FRENCH_MELEE + FRENCH_CUT,
    "Fronde": f"À distance : +4, portée 9/36 m. Touché : {FRENCH_CUT}.",
    "Cri": "JS Sagesse : DD 11, une créature. Échec : la cible subit l'état Effrayé pendant 1 minute.",
}
LETTERS = dict(zip([*ACTIONS, *FRENCH_ACTIONS], "ABSH" * 2, strict=True))


def written(move):
    """`A B/S | S S` is an axe and then a bite or a sling, or else two slings."""
    routines = [move.get("steps", []), *move.get("or_steps", ())]
    return " | ".join(" ".join("/".join(map(LETTERS.get, step)) for step in steps) for steps in routines)


def read(text):
    is_french = text.startswith(("Le ", "Sous "))
    actions = {"Attaques multiples": text} | FRENCH_ACTIONS if is_french else {"Multiattack": text} | ACTIONS
    _, moves, told = monster(block(actions, FRENCH_HEAD) if is_french else block(actions))
    return moves["Multiattack"], told


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        ("The warden makes two melee attacks or three ranged attacks.", "A/B A/B | S S S"),
        (
            "The warden makes two attacks: one with its axe and one with its bite or two with its sling.",
            "A B | S S",
        ),
        (
            "The warden makes two attacks: one with its axe and one with its bite or one with its sling.",
            "A B | A S",
        ),
        ("The warden makes two attacks: one with an axe and one with its bite or sling.", "A B/S"),
        ("The warden makes two attacks, one with its axe and the other with its bite.", "A B"),
        ("The warden makes two attacks, only one of which can be a bite.", "A/S A/B/S"),
        ("The warden makes two melee attacks, but can use its bite only once.", "A A/B"),
        (
            "The warden makes either three melee attacks—two with its axe and one with its"
            " bite—or two with its sling.",
            "A A B | S S",
        ),
        ("The warden makes two axe attacks. Alternatively, it can use Howl twice.", "A A | H H"),
        (
            "The warden makes two Axe attacks, two Bite attacks, or three Hand Sling attacks.",
            "A A | B B | S S S",
        ),
        ("The warden makes three attacks, using Axe, Bite, or a combination of them.", "A/B A/B A/B"),
        ("The warden makes two attacks, using Axe and Bite in any combination.", "A/B A/B"),
        ("The warden makes two attacks, each with a different weapon.", "A B/S | B S"),
        ("The warden can use its Howl. It then makes two axe attacks or one sling attack.", "H A A | H S"),
        ("The warden makes three Axe attacks. It can replace one attack with a use of Howl.", "A A A/H"),
        ("The warden makes three Axe attacks. It can replace two attacks with a use of Howl.", "A A A | A H"),
        ("The warden makes two axe attacks, each of which it can replace with a bite.", "A/B A/B"),
        ("The warden makes two axe attacks. It can make one bite attack in place of one of them.", "A A/B"),
        ("The warden makes two axe attacks. Instead of one attack, it can use its howl.", "A A/H"),
        ("The warden attacks twice with its axe and once with its bite.", "A A B"),
        ("The warden makes 2 attacks with its axes.", "A A"),
        ("The warden makes a bite attack and an axe attack.", "B A"),
        ("The warden makes two attacks. One with its axe and one with its bite.", "A B"),
        (
            "In melee, the warden makes two axe attacks. At range, it makes three sling attacks.",
            "A A | S S S",
        ),
        ("The warden makes two axe attacks. It can make one sling attack instead.", "A A | S"),
        ("The warden makes two axe attacks. It can also make one bite attack.", "A A B"),
        ("The warden makes two melee or two ranged attacks.", "A/B A/B | S S"),
        ("Two axe attacks and one bite.", "A A B"),
        ("Le garde effectue deux attaques au corps à corps ou trois attaques à distance.", "A/B A/B | S S S"),
        ("Le garde effectue trois attaques : une de Morsure et deux de Hache à deux mains.", "B A A"),
        (
            "Le garde porte deux attaques, l'une avec sa hache et l'autre avec sa morsure, ou"
            " bien deux avec sa fronde.",
            "A B | S S",
        ),
        ("Le garde effectue deux attaques, réparties à sa guise entre Morsure et Fronde.", "B/S B/S"),
        ("Le garde fait deux attaques, dont une seule peut être une morsure.", "A/S A/B/S"),
        (
            "Le garde effectue deux attaques de Morsure. Il peut en remplacer une par une attaque de Fronde.",
            "B B/S",
        ),
        ("Le garde effectue une attaque de Morsure et recourt deux fois à Cri.", "B H H"),
    ],
)
def test_a_multiattack_is_read_whole(text, routines):
    move, told = read(text)
    assert (written(move), move.get("manual"), told) == (routines, None, "")


@pytest.mark.parametrize(
    ("text", "routines", "doubt"),
    [
        ("The warden makes 1d4 Axe attacks.", "A A", "its number of attacks is rolled"),
        (
            "The warden makes two attacks: two with its axe and one with its bite.",
            "A A B",
            "it says 2 attacks, but lists 3",
        ),
        (
            "The warden makes three attacks: one with its axe and one with its bite.",
            "A B A/B/S",
            "it says 3 attacks, but lists 2",
        ),
        ("The warden makes two tail attacks.", "A/B/S A/B/S", 'the words near "tail"'),
        (
            "The warden makes one axe attack. If it hits, it can make one bite attack.",
            "A",
            'the words near "If"',
        ),
        (
            "The warden makes two axe attacks, or three axe attacks if it is angry.",
            "A A",
            'the words near "if"',
        ),
        ("The warden makes two axe attacks, and one ally makes an attack.", "A A", 'the words near "ally"'),
        (
            "The warden makes one axe attack and one bite attack or one sling attack.",
            "A B | A S",
            'what follows "or"',
        ),
        ("The warden makes two axe attacks. It can make two sling attacks.", "A A | S S", "its second set"),
        ("The warden makes Axe attacks.", "A", "the words near"),
        ("The warden goes wild.", "", "its attacks aren't understood"),
        (
            "Le garde effectue deux attaques : deux de Morsure et une de Fronde.",
            "B B S",
            "it says 2 attacks, but lists 3",
        ),
    ],
)
def test_a_doubtful_multiattack_is_marked_and_reported(text, routines, doubt):
    move, told = read(text)
    assert (written(move), move["unsure"], move["manual"]) == (routines, True, True)
    assert f"Check Multiattack: {doubt}" in told


@pytest.mark.parametrize("seed", range(4))
def test_a_multiattack_has_its_printed_count_or_is_marked(seed):
    rng, numbers = (
        random.Random(seed),
        ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"],
    )
    for _ in range(10):
        counts = [rng.randint(1, 3) for _ in range(rng.randint(2, 3))]
        total, other = sum(counts) - (rng.random() < 0.3), rng.randint(1, 4)
        parts = [
            f"{numbers[n]} with its {name}" for n, name in zip(counts, ("axe", "bite", "sling"), strict=False)
        ]
        joint = rng.choice([": ", ", ", "—"])
        move, _ = read(
            f"The warden makes {numbers[total]} attacks{joint}{', '.join(parts[:-1])} and {parts[-1]}"
            f"{rng.choice([', or', '. Or it makes', '. Alternatively, it makes'])}"
            f" {numbers[other]} ranged attacks."
        )
        assert move.get("unsure", False) == (total != sum(counts))
        assert [len(move["steps"]), *map(len, move["or_steps"])] == [sum(counts), other]


@pytest.mark.parametrize(
    "text",
    [
        "One ally makes an attack.",
        "The warden picks an ally. It makes one Axe attack.",
        "The warden commands a friendly creature, which makes one attack.",
        "The warden's hound makes one bite attack.",
        "The nearest skeleton makes one attack.",
        "The target makes one melee attack against its neighbour.",
        "Un allié du garde effectue une attaque.",
    ],
)
def test_somebody_elses_attack_is_not_the_monsters(text):
    legendary = f"### Legendary Actions\n***Urge.*** {text}\n***Hack.*** The warden makes one axe attack."
    _, moves, told = monster(block(ACTIONS) + legendary)
    assert (moves["Urge"], moves["Hack"]["steps"]) == ({"kind": "legendary", "manual": True}, [["Axe"]])
    assert "Left to the GM, in part or whole: Urge" in told


def test_the_list_of_actions_gives_each_routine_and_the_doubt():
    move = Move(
        "Multiattack", steps=(("Axe",),) * 2, or_steps=((("Sling",),), (("Axe", "Bite"),) * 2), unsure=True
    )
    assert str(summary(move)) == "to check, 2 × Axe, or Sling"


def fight(text):
    evening, _ = imported(block({"Multiattack": text} | ACTIONS))
    evening.run("add Bog Warden; fight dice=1,20")
    return evening


def test_a_turn_holds_one_routine_of_a_multiattack():
    text = "The warden makes three axe attacks or two sling attacks."
    for blows, refused in (
        ("Axe Axe Axe", "Axe"),
        ("Hand Hand", "Hand"),
        ("Hand Hand", "Axe"),
        ("Axe", "Hand"),
    ):
        evening = fight(text)
        for name in blows.split():
            evening.run(f"attack Ana with {name} dice=2")
        assert evening.refuse(f"attack Ana with {refused}")
    evening = fight(text)
    evening.run("act Multiattack on Ana dice=10,1,10,1,10,1")
    assert evening["Ana"]["life"] == 31


@pytest.mark.parametrize("command", ["act Multiattack on Ana dice=2,2", "attack Ana dice=2"])
def test_a_doubt_shows_in_the_list_and_in_the_log(command):
    evening = fight("The warden makes 1d4 Axe attacks.")
    assert "Multiattack (to check). The warden makes 1d4" in evening.run("show Bog Warden")
    assert evening.run(command).count("The import wasn't sure of Multiattack") == 1


def test_an_attack_that_needs_a_drawn_weapon_is_played_and_left_to_the_gm():
    move, _ = read(
        "The warden makes two axe attacks. If it has a sling drawn, it can also make a sling attack."
    )
    assert (written(move), move["manual"]) == ("A A S", True)
