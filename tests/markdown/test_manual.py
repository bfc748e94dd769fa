"""The examples of docs/markdown.md."""

import re
from pathlib import Path

from tests.markdown.tools import Read, room

PAGE = (Path(__file__).parents[2] / "docs" / "markdown.md").read_text("utf-8")
ADVENTURE, ENCOUNTER, EXACT = re.findall(r"(?ms)^````markdown\n(.*?)^````$", PAGE)


def test_the_adventure_gives_the_report_that_is_shown():
    assert "\n".join(map(str, Read(ADVENTURE).draft.report())) in PAGE


def test_the_blocks_are_read_whole():
    read = room(f"{ENCOUNTER}\n{EXACT}")
    assert (read.warnings, read.scene.notes, read.scene.loot[0].get("damage")) == ("", "", "1d4+1")
    found = {sheet.name: (sheet.life, sheet.alias, sheet.is_npc) for sheet in read.sheets}
    assert (found["Ogre"][0], found["Snag"], found["Tilda"][2]) == (80, (20, "A beggar", False), True)
