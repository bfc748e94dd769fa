"""Makes the fifth edition's `monsters.toml` from the SRD's stat blocks in Markdown.

python -m tests.rules.fifth.make_bestiary monsters-A-Z.md animals.md
"""

import json
import sys
from pathlib import Path

import paravent_5e
from paravent_5e.reader.formats.printed import read_blocks

HEADER = """\
# Made by `python -m tests.rules.fifth.make_bestiary`. Don't edit it: correct the reader, or that script.
#
# This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the
# Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons
# Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.
# It was changed: only names and numbers are kept.
"""
# Where the Markdown is wrong.
CORRECTIONS = {
    "Archmage": {"xp": 8400},
    "Young White Dragon": {"int_save": -2},
}


def put_roars_in_order(entry):
    """The Sphinx of Valor's Roar is three actions of one use, which its Multiattack takes in order.

    Nothing keeps `act` from taking a later one first, so those are marked.
    """
    moves = {move["name"]: move for move in entry["actions"]}
    roars = ["First Roar", "Second Roar", "Third Roar"]
    entry["actions"].remove(moves["Roar"])
    moves["Multiattack"]["steps"][-1] = roars
    for index, name in enumerate(roars):
        moves[name] |= {"uses": 1} | ({"manual": True} if index else {})


def inline(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def entry_text(name, entry):
    moves = [
        {key: value for key, value in move.items() if key != "text"} for move in entry.pop("actions", [])
    ]
    lines = [
        f"[{inline(name)}]",
        *(f"{key} = {inline(value)}" for key, value in entry.items() if value != []),
    ]
    lines += ["actions = [", *(f"  {inline(move)}," for move in moves), "]"] if moves else []
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    text = "\n".join(Path(path).read_text("utf-8") for path in sys.argv[1:])
    blocks = sorted((block.name, block.read()[0]) for block in read_blocks(text))
    put_roars_in_order(dict(blocks)["Sphinx of Valor"])
    entries = [entry_text(name, entry | CORRECTIONS.get(name, {})) for name, entry in blocks]
    file = Path(paravent_5e.__file__).parent / "data" / "monsters.toml"
    file.write_text("\n".join([HEADER, *entries]), "utf-8")
