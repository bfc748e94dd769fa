"""The fifth edition: its bestiary, the reader that made it, and the counts that its page gives."""

from collections import Counter

import pytest

from paravent.core.engine.rules import load_rules
from paravent.forecast.staging import Setup, stage
from paravent.loading import PluginRegistry
from paravent.storage import read_campaign
from paravent.testing import Table
from paravent_5e.library import MONSTERS, SPELLS, listed_spell
from paravent_5e.moves import average
from paravent_5e.reader.formats.printed import read_blocks
from paravent_5e.terms import EXPERIENCE
from tests.rules.tables import ROOT

BLOCK = """
### Salt Newt

_Small Beast, Unaligned_

**AC** 13 **Initiative** +4 (14)
**HP** 22 (5d6 + 5)
**Speed** 20 ft., Swim 30 ft.

STR 8 −1 −1 DEX 14 +2 +4 CON 12 +1 +1 INT 2 −4 −4 WIS 10 +0 +0 CHA 5 −3 −3

**Resistances** Acid
**Immunities** Poison; Poisoned
**CR** 1/2 (XP 100; PB +2)

#### Actions

**_Multiattack._** The newt makes two Nip attacks.

**_Nip._** _Melee Attack Roll:_ +4, reach 5 ft. _Hit:_ 4 (1d4 + 2) Piercing damage plus 7 (2d6) Acid damage.

**_Brine (Recharge 5–6)._** _Dexterity Saving Throw:_ DC 11, each creature in a puddle. \
_Failure:_ 1 (1d4 − 1) Acid damage, and the target has the Blinded condition until the end of its next turn.

**_Sulk._** It goes under a stone.
"""


def test_a_stat_block_is_read_into_numbers():
    [block] = read_blocks(BLOCK)
    entry = block.read()[0]
    moves = entry.pop("actions")
    assert [move.pop("text")[:7] for move in moves[1:]] == ["Melee A", "Dexteri", "It goes"]
    del moves[0]["text"]
    assert block.name == "Salt Newt"
    assert entry == {
        "size": "small",
        "kind": "beast",
        "ac": 13,
        "initiative": 4,
        "life": 22,
        "life_dice": "5d6+5",
        "speed": "20, swim 30",
        "resist": ["acid"],
        "immune": ["poison", "poisoned"],
        "cr": "1/2",
        "xp": 100,
        "str": 8,
        "dex": 14,
        "dex_save": 4,
        "con": 12,
        "int": 2,
        "wis": 10,
        "cha": 5,
    }
    assert moves == [
        {"name": "Multiattack", "steps": [["Nip"], ["Nip"]]},
        {"name": "Nip", "hit": 4, "reach": 5, "damage": ["1d4+2 piercing", "2d6 acid"]},
        {
            "name": "Brine",
            "recharge": 5,
            "save": "dex",
            "dc": 11,
            "area": True,
            "damage": ["1d4-1 acid"],
            "effects": [{"conditions": ["blinded"], "until": "end"}],
        },
        {"name": "Sulk", "manual": True},
    ]


def test_each_monsters_numbers_agree_with_each_other():
    assert len(MONSTERS) == 330
    for name, entry in MONSTERS.items():
        assert entry["life"] == max(1, average(entry["life_dice"])), name
        assert entry["xp"] == EXPERIENCE[entry["cr"]] or entry["cr"] == "0", name
        moves = entry.get("actions", [])
        assert {step for move in moves for steps in move.get("steps", []) for step in steps} <= {
            move["name"] for move in moves
        }
        assert all(move["spell"] in SPELLS for move in moves if "spell" in move), name
        assert not any("text" in move for move in moves), name


def party():
    table = Table("5e")
    for name in ("Ana", "Bo"):
        table.run(f"hero {name} life=900 ac=14\ngive {name} blade hit=12 damage=1d8+70 type=force")
    return table


@pytest.mark.parametrize("first", range(6))
def test_every_monster_takes_each_action_and_fights_to_the_end(first):
    for name in list(MONSTERS)[first::6]:
        table = party()
        table.run(f'add Foe from="{name}"\nfight')
        for move in MONSTERS[name].get("actions", []):
            if (
                ("hit" in move or "save" in move or "steps" in move)
                and "spell" not in move
                and move.get("kind") != "trait"
            ):
                setup = f"effect Ana {move['needs'][0]}\n" if "needs" in move else ""
                table.run(f'{setup}act "{move["name"]}" on Ana by Foe')
                assert table.said(move["name"]), name
                table.run("undo\nundo" if setup else "undo")
        for _ in range(300):
            if table["Foe"].is_down or (table["Ana"].is_down and table["Bo"].is_down):
                break
            table.run("auto")
        else:
            pytest.fail(f"{name} never ends its fight")


def test_a_monster_comes_by_its_french_name():
    table = Table("5e")
    table.run("add hibours x2")
    assert (table["Hibours 2"].life, table["Hibours 2"].entry) == (59, "Owlbear")


def test_the_page_gives_the_true_counts():
    def sort(move):
        keys = {
            "spell": "Spells of monsters",
            "hit": "Attacks",
            "save": "Saving-throw actions",
            "steps": "Multiattacks and the like",
        }
        other = "Traits" if move.get("kind") == "trait" else "Other actions and reactions"
        return next((label for key, label in keys.items() if key in move), other)

    moves = [move for entry in MONSTERS.values() for move in entry.get("actions", [])]
    counts = Counter(
        (sort(move), "manual" in move or "on_death" in move) for move in moves if "spell" not in move
    )
    spells = [spell for spell in map(listed_spell, SPELLS) if spell.is_played]
    counts.update(("Spells", spell.manual) for spell in spells)
    page = (ROOT / "docs" / "5e.md").read_text("utf-8")
    rows = [f"| {label} | {counts[label, False]} | {counts[label, True]} |" for label in dict(counts.keys())]
    assert [row for row in rows if row not in page] == []
    assert f"{len(SPELLS) - len(spells)} other spells" in page


def test_a_forecast_gives_the_budget_and_what_it_leaves_out():
    campaign = read_campaign(ROOT / "campaigns" / "5e.toml", PluginRegistry())
    rules = load_rules(PluginRegistry(), campaign)
    budget, left_out = map(str, stage(campaign, rules, Setup(campaign.scene, encounter="Roost")).notes)
    assert budget == "XP: 100, for a budget of 600 (low), 900 (moderate) or 1600 (high)."
    assert left_out == "Not played, or not in full: Proboscis."


def test_auto_plays_a_constriction_whose_size_limit_is_the_gms():
    table = Table("5e")
    table.run("hero Ana life=99 ac=30\nadd Giant Constrictor Snake\nfight dice=1,20\nauto")
    assert table.said("uses Constrict")
