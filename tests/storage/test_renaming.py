"""Comments follow the entry that they were written on when it is renamed."""

import re
from random import Random

import pytest

from paravent.core.model.fields import Fields
from paravent.core.model.seat import Seat
from paravent.storage import open_table
from paravent.storage.campaign.comments import Comments
from tests.storage.tools import REGISTRY, play

COMMENTED = """\
system = "oeil-noir"
scene = "Cave"

[[scenes]]  # scene 1
name = "Cave"
text = "Dark."  # scene 1 again

[[scenes]]  # scene 2
name = "Well"
money = 3
""" + "".join(
    f'\n[[monsters]]\nname = "Ork {n}"\nscene = "Cave"\nlife = {n}  # life {n}\n' for n in (1, 2, 3)
)


def check_comments(path):
    text = path.read_text("utf-8")
    assert re.findall(r"^life = (\d)  # life (\d)", text, re.MULTILINE) == [(n, n) for n in "123"]
    assert re.search(r'# scene 1\nname = ".*"\ntext = ".*"  # scene 1 again', text)
    assert re.search(r'# scene 2\nname = ".*"\nmoney = 3', text)


@pytest.mark.parametrize(
    "line",
    [
        "scene Cave name=Crypt",
        "scene Cave name=Crypt text=Damp.",
        'rename "Ork 1" to Grok',
        "lurk Ork 1",
        "move Ork 2 to Well",
    ],
)
def test_a_renamed_entry_keeps_its_comments(inn, line):
    inn.write_text(COMMENTED)
    for command in (line, "undo", "redo"):
        with open_table(inn, REGISTRY) as opened:
            assert play(opened.table, command) == []
        check_comments(inn)


def test_monsters_of_one_name_in_two_scenes_keep_their_own_comments():
    blocks = [f'\n[[monsters]]\nname = "Ork"\nid = {n}\nscene = "room {n}"\n' for n in (1, 2)]
    text = "".join(f"{block[:-1]}  # comment {n}\n" for n, block in enumerate(blocks))
    assert Comments(text, Fields(())).restore(blocks) == (text, True)


@pytest.mark.parametrize("seed", range(3))
def test_comments_stay_with_their_entries_through_any_renames(inn, seed):
    inn.write_text(COMMENTED)
    rng = Random(seed)
    with open_table(inn, REGISTRY) as opened:
        play(opened.table, "set Ork 1 at=3")
        for _ in range(40):
            campaign = opened.table.campaign
            who, scene = rng.choice(list(campaign.creatures.values())).name, rng.choice(list(campaign.scenes))
            name = rng.choice(["Cave", "Well", "Crypt", "Ork 1", "Ork 2"])
            renames = [f'rename "{who}" to "{name}"', f'scene "{scene}" name="{name}"', f'lurk "{who}"']
            line = rng.choice([*renames, f'reveal "{who}"', "scene Cave", "undo", "redo"])
            assert opened.table.execute(line, Seat()).warnings == ()
            check_comments(inn)
