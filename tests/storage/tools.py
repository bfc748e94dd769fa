from pathlib import Path

import pytest

from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.loading import PluginRegistry
from paravent.seats.translator import Translator
from paravent.seats.views.log import read_log
from paravent.storage import BadCampaign, open_table
from paravent.storage.campaign.reader import load

REGISTRY = PluginRegistry()
FORMAT_1 = Path(__file__).parent / "format1"
INN = """\
title = "L'auberge"
system = "oeil-noir"
house_rules = ["coup-de-maitre"]

[[heroes]]
name = "Éloïse"
life = 30
courage = 12
strength = 13
damage = "1d6+3"

[[bestiary]]
name = "Loup"
life = 14
courage = 9
at = 9
pa = 4
damage = "1d6+1"
"""


def campaign_text(system, size, stat="courage"):
    """A hero, and so many each of monsters near and far, scenes, entries, items and tables."""
    entries = (
        f'[[monsters]]\nname = "Rat {n}"\nlife = 3\n{stat} = 9\n'
        f'[[monsters]]\nname = "Bat {n}"\nlife = 3\nscene = "room {n}"\n'
        f'[[scenes]]  # Room {n}\nname = "room {n}"\ntext = "Dark."\nloot = ["rope", "bone {n}"]\n'
        f'[[bestiary]]\nname = "Cat {n}"\nlife = 3\n[[items]]\nname = "gem {n}"\nprice = 3\n'
        f'[[tables]]\nname = "omen {n}"\nrows = ["Rain", "Fog"]\n'
        for n in range(size)
    )
    return f'system = "{system}"\n[[heroes]]\nname = "Alf"\nlife = 30\n{stat} = 12\n' + "".join(entries)


def read(text, without=()):
    return load(Path("inn.toml"), REGISTRY, without, text.encode() if isinstance(text, str) else text)


def problems(text):
    with pytest.raises(BadCampaign) as caught:
        read(text)
    return [str(problem) for problem in caught.value.problems]


def play(table, script):
    """Play commands that must pass, and return what the GM was told about saving."""
    told = []
    for line in script.strip().splitlines():
        reply = table.execute(line, Seat())
        assert reply.ok, f"{line}: {reply.error}"
        told += map(str, reply.warnings)
    return told


def session(path, script="", **options):
    with open_table(path, REGISTRY, seed=1, **options) as opened:
        opened.told = play(opened.table, script)
    return opened


def life(path):
    return load(path, REGISTRY).campaign.creatures[1].life


def log(table):
    return [line.text for line in read_log(table.store, Visibility(table.campaign, Seat()), Translator())][
        ::-1
    ]


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
