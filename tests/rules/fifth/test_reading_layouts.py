"""The head, the headings and the name of a printed stat block."""

import pytest

from tests.rules.fifth.blocks import CUT, FRENCH_HEAD, HEAD, MELEE, block, imported, monster

AXE = f"***Axe.*** {MELEE}{CUT}.\n"


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("### Boss Actions", None),
        ("BOSS ACTIONS", None),
        ("**Attacks**", None),
        ("### What It Does", None),
        ("### Special Features\n***Calm.*** It never runs.\n### Actions", None),
        ("### Story\nIt was born in a bog.\n### Actions", None),
        ("", None),
        ("### Legendary Actions (3/Turn)", "legendary"),
        ("### Boss Reactions", "reaction"),
    ],
)
def test_no_heading_loses_the_attacks_below_it(heading, kind):
    _, moves, _ = monster(f"{HEAD}{heading}\n{AXE}")
    assert (moves["Axe"]["hit"], moves["Axe"].get("kind"), moves["Axe"].get("unsure")) == (4, kind, None)


def test_actions_under_a_second_heading_are_marked():
    _, moves, told = monster(block({"Kick": MELEE + CUT}) + f"### Boss Actions\n{AXE}")
    assert (moves["Axe"]["hit"], moves["Axe"]["unsure"], "unsure" in moves["Kick"]) == (4, True, False)
    assert 'Check Axe: it is under the heading "Boss Actions"' in told


def test_a_story_after_a_block_is_no_part_of_it():
    evening, told = imported(f"{HEAD}### Actions\n{AXE}### Habits\n**Shy.** It hides.")
    [warden] = evening.table.campaign.bestiary
    assert (told, len(warden.stats["actions"]), "It hides" in warden.notes) == ("", 1, True)


@pytest.mark.parametrize(
    "title",
    [
        "## Bog Warden\n- Alias: Reed Keeper\n- Source: my notes",
        "## Bog Warden\n*Terror of the fens*",
        "## Bog Warden\n![a portrait](warden.png)",
        "## Bog Warden\nIt has kept the causeway for years.\nNobody knows why.",
        "## Bog Warden\nReed Keeper",
        "Bog Warden\nSource: my notes",
        "# Chapter 3\nBog Warden",
        "## <!--name-->Bog Warden<!--/name-->\n<!-- two\nlines -->",
    ],
)
def test_the_name_is_found_above_other_lines(title):
    text = block({"Multiattack": "The warden makes two attacks.", "Axe": MELEE + CUT})
    evening, told = imported(
        text.replace("## Bog Warden", title).replace("** 14", "** <!--ac-->14<!--/ac-->")
    )
    [warden] = evening.table.campaign.bestiary
    assert (warden.name, warden.stats["kind"], warden.stats["ac"], told) == ("Bog Warden", "humanoid", 14, "")


@pytest.mark.parametrize(
    ("line", "stats"),
    [
        ("**Compétence** [Perspicacité] +4", {"insight": 4}),
        ("**Jet de sauvegarde** Sag +3", {"wis_save": 3}),
        ("**Langue** —", {}),
        ("**Terrain** marais", {}),
        ("**Immunité contre les dégâts** de feu et d'acide", {"immune": ["fire", "acid"]}),
        (
            "**Immunité contre l'état** terrorisé, empoignée et à terre",
            {"immune": ["frightened", "grappled", "prone"]},
        ),
        (
            "**Résistances aux dégâts** froid, contondants et perforants d'attaques non magiques",
            {"resist": ["cold"]},
        ),
        ("Vulnérabilité aux dégâts radiants", {"vulnerable": ["radiant"]}),
    ],
)
def test_no_french_label_ends_the_head(line, stats):
    read, _, _ = monster(FRENCH_HEAD.replace("**Dangerosité**", f"{line}\n**Dangerosité**"))
    assert read == monster(FRENCH_HEAD)[0] | stats


@pytest.mark.parametrize("bold", ["", "***"])
def test_a_trait_may_start_like_a_label(bold):
    resists = "Il a l'avantage aux sauvegardes contre les sorts."
    traits = f"{bold}Résistance à la magie.{bold} {resists}\n{bold}Sens aiguisés.{bold} Il entend tout."
    _, moves, _ = monster((FRENCH_HEAD if bold else FRENCH_HEAD.replace("*", "")) + traits)
    assert list(moves) == ["Magic Resistance", "Sens aiguisés"]


@pytest.mark.parametrize(
    ("line", "size", "kind"),
    [
        ("Créature monstrueuse de taille G", "large", "monstrosity"),
        ("Créature artificielle de Très Grande taille", "huge", "construct"),
        ("Nuée de taille M de Morts-vivants de taille TP", "medium", "undead"),
    ],
)
def test_a_french_type_is_understood(line, size, kind):
    stats, _, told = monster(FRENCH_HEAD.replace("Humanoïde de taille M", line))
    assert (stats["size"], stats["kind"], told) == (size, kind, "")


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("40 (9d8)", "50 (9d8)", "It has 50 hit points as printed, but 9d8 averages 40"),
        ("200 XP", "450 XP", "It is worth 450 XP as printed, but a challenge of 1 is worth 200"),
        ("DEX 14 (+2)", "DEX 14 (+4)", "their modifiers differ: 14 (+4)"),
        ("humanoid", "robot", "Its size or its type isn't understood"),
        ("**Challenge**", "**Skills** Cooking +3\n**Challenge**", "These bonuses aren't played: Cooking"),
    ],
)
def test_a_head_that_disagrees_with_itself_is_reported(old, new, warning):
    assert warning in monster(HEAD.replace(old, new))[2]


def test_another_game_is_told_of_an_attack_that_it_does_not_get():
    _, told = imported(block({"Axe": "It swings wildly."}), "generic")
    assert "No attack was found in it" in told
    evening, told = imported(block({"Axe": MELEE + "9 (Id6 + 2) slashing."}), "generic")
    assert "Check Axe: it says 9" in told
    assert {"attack": 4, "damage": "1d6+2"}.items() <= evening.table.campaign.bestiary[0].stats.items()
