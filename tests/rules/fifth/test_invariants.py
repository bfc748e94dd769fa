"""The fifth edition: what holds after any run of commands, and after saving."""

import random

import pytest

from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from paravent.storage import open_table, read_campaign
from paravent_5e.library import MONSTERS, SPELLS, listed_spell
from paravent_5e.terms import CONDITIONS, DAMAGE_TYPES
from tests.rules.tables import ROOT

PLAYED = [name for name in SPELLS if listed_spell(name).is_played]


def command(dice, table):
    names = [
        f'"{sheet.name}"'
        for sheet in table.campaign.creatures.values()
        if sheet.scene == table.campaign.scene
    ]
    actor = dice.choice([sheet for sheet in table.campaign.creatures.values() if f'"{sheet.name}"' in names])
    move = dice.choice([move["name"] for move in actor.stats.get("actions", [])] or ["Dodge", "Escape"])
    one, other, by = dice.choice(names), dice.choice(names), f'by "{actor.name}"'
    return dice.choice(
        [
            *["auto"] * 3,
            *[f'act "{move}" on {one} {by}'] * 3,
            *[f'cast "{dice.choice(PLAYED)}" on {one} {by}'] * 3,
            f'act "{move}" {by}',
            f"attack {one} {by}",
            f"damage {one} {dice.randrange(30)} type={dice.choice(DAMAGE_TYPES)}",
            f"heal {one} 20",
            f"temp {one} 4",
            f"effect {one} {dice.choice(CONDITIONS)} source={other}",
            f"set {one} slots=9,9,9,9,9,9,9,9,9",
            f'add "{dice.choice(list(MONSTERS))}"',
            dice.choice(["fight", "fight", "end", "rest long", "rest short", "undo", f"flee {one}"]),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_no_command_fails_and_the_sheets_stay_sound(seed, tmp_path):
    path, dice = tmp_path / "mine.toml", random.Random(seed)
    path.write_bytes((ROOT / "campaigns" / "5e.toml").read_bytes())
    with open_table(path, PluginRegistry(), seed=seed) as opened:
        table = opened.table
        table.execute("fight", Seat())
        for count in range(120):
            line = command(dice, table)
            reply = table.execute(line, Seat())
            assert (reply.culprit, reply.warnings) == (None, ()), (line, str(reply.error))
            for sheet in table.campaign.creatures.values():
                assert 0 <= sheet.life <= sheet.max_life, line
                assert not (sheet.life and (sheet.stats.get("dead") or sheet.stats.get("failures"))), line
                assert not {effect.name for effect in sheet.effects} & set(sheet.stats.get("immune", [])), (
                    line
                )
            if count % 10 == 9:
                assert_saved_whole(path, table)


def assert_saved_whole(path, table):
    saved = read_campaign(path, PluginRegistry())
    assert (saved.creatures, saved.memory) == (table.campaign.creatures, table.campaign.memory)


def test_a_condition_with_several_causes_is_saved_whole(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('system = "5e"\nheroes = [{ name = "Ana", life = 30 }]\n', encoding="utf-8")
    with open_table(path, PluginRegistry(), seed=1) as opened:
        for line in ("effect Ana unconscious", "damage Ana 40"):
            opened.table.execute(line, Seat())
        assert [effect.name for effect in opened.table.campaign.creatures[1].effects].count(
            "unconscious"
        ) == 2
        assert_saved_whole(path, opened.table)
