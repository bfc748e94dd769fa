from functools import cache
from pathlib import Path

from paravent.core.engine.table import Table
from paravent.core.model.state import Campaign
from paravent.storage.exchange.markdown.draft import MarkdownDraft
from paravent.storage.exchange.markdown.text.notes import Note
from paravent.storage.toml.report import ProblemReport
from tests.storage.tools import REGISTRY

TOWER = """\
# The Leaning Tower

## Background

A wizard left in a hurry. [[Tilda]] still has his key.

## Tilda

His cook.

## 1. Porch

> Ivy holds the door shut.

Two **wolves** sleep on the step.

## 2. Study

> [!readaloud]
> Paper covers the floor.

**Treasure:** 12 gp and a *Dagger*.

## Drafts

| d4 | Sound |
|---|---|
| 1-3 | A whistle |
| 4 | A moan |
"""
BLOCK = """\
## Mud Imp
*Small fiend, neutral*

**Armor Class** 13
**Hit Points** 10 (3d6)
**Speed** 20 ft.

|STR|DEX|CON|INT|WIS|CHA|
|---|---|---|---|---|---|
|8 (-1)|16 (+3)|10 (+0)|9 (-1)|10 (+0)|7 (-2)|

**Challenge** 1/2 (100 XP)

### Actions

***Claw.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 5 (1d4 + 3) slashing damage.
"""


@cache
def table_of(system):
    return Table(Campaign(system), REGISTRY)


def draft_of(text, system="5e"):
    return MarkdownDraft(table_of(system), ProblemReport(Path("a.md")), [Note(Path("a.md"), text)])


class Read:
    """An adventure, as its tests look at it."""

    def __init__(self, source, system="5e"):
        self.draft = draft_of(source, system) if isinstance(source, str) else source
        self.campaign, warnings, _ = self.draft.adventure()
        self.warnings = "\n".join(map(str, warnings))
        self.scenes = self.campaign.scenes
        self.pages = {page.name: page.text for page in self.campaign.pages}
        self.tables = {table["name"]: table for table in self.campaign.tables}
        self.sheets = list(self.campaign.creatures.values())
        self.monsters = [sheet.name for sheet in self.sheets]
        self.entries = [entry.name for entry in self.campaign.bestiary]


def room(body, system="5e"):
    """The adventure of one numbered room, whose scene is `scene`."""
    read = Read(f"# Test\n\n## 1. Room\n\n{body}\n", system)
    read.scene = read.scenes.get("1. Room")
    return read


def quoted(text):
    return "\n".join(f"> {line}" for line in text.strip().split("\n"))
