"""Parties and NPCs in a campaign's file."""

from pathlib import Path

import pytest

from paravent.storage import BadCampaign
from paravent.storage.campaign.reader import load
from paravent.storage.campaign.writer import Writer
from tests.core.playing import registry


def read(text):
    return load(Path("club.toml"), registry(), content=f'system = "generic"\n{text}'.encode())


def test_parties_and_people_are_written_by_hand():
    loaded = read(
        """groupe = "MARDI"
        heros = [
          { nom = "Alf", life = 9, groupe = "Mardi", scene = "cave" },
          { nom = "Bert", life = 9, groupe = "mardi", scene = "cave", absent = true },
          { nom = "Cléo", life = 9, groupe = "Jeudi" },
        ]
        pnj = [{ nom = "Maud", notes = "She lies." }]"""
    )
    campaign = loaded.campaign
    assert (list(campaign.parties), campaign.party, campaign.scene) == (
        ["main", "Mardi", "Jeudi"],
        "Mardi",
        "cave",
    )
    _, bert, _, maud = campaign.creatures.values()
    assert (bert.party, bert.absent, maud.is_neutral, loaded.warnings) == ("Mardi", True, True, [])
    saved = Writer(loaded.rules, campaign).text(campaign)
    assert load(Path("club.toml"), registry(), content=saved.encode()).campaign == campaign


def test_an_unknown_current_party_is_a_warning():
    loaded = read('party = "lundi"')
    assert loaded.campaign.party == "main" and 'line 2: No party is called "lundi"' in str(loaded.warnings[0])


def test_an_npc_has_no_namesake():
    with pytest.raises(BadCampaign, match="Another entry has this name"):
        read('npcs = ["Rat"]\nmonsters = [{ name = "Rat", life = 3, scene = "cave" }]')


def test_a_hero_who_was_moved_by_hand_leaves_the_fight():
    loaded = read(
        """heroes = [{ name = "Alf", life = 9 }, { name = "Bert", life = 9, party = "jeudi" }]
        scenes = [{ name = "main", fight = { order = ["Alf", "Bert"] } }]"""
    )
    assert [slot.who for slot in loaded.campaign.scenes["main"].fight.slots] == [1, 0]
    assert "Bert is absent or in another party" in str(loaded.warnings[0])


def test_a_stored_campaign_opens_as_one_party_and_keeps_the_gms_own_keys():
    loaded = read(
        """format = 2
        last_id = 1
        party = "The Brave"
        npcs = [{ name = "Alf", job = "smith" }]
        heroes = [{ name = "Alf", id = 1, life = 9, max_life = 9, party = "blue", absent = 3 }]"""
    )
    campaign = loaded.campaign
    [alf] = campaign.creatures.values()
    assert (list(campaign.parties), alf.absent, alf.stats) == (
        ["main"],
        False,
        {"party": "blue", "absent": 3},
    )
    assert 'old_party = "The Brave"' in campaign.extra and "smith" in campaign.extra
