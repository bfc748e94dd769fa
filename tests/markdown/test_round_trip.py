"""An adventure that is written as Markdown imports the same."""

import random

import pytest
import tomli_w
from msgspec.structs import asdict, replace

from paravent.core.model.state import entry_key
from paravent.core.model.tables import read_table
from paravent.core.text.spelling import fold
from paravent.storage.exchange.markdown.writing import write_markdown_adventure
from tests.markdown.tools import BLOCK, TOWER, Read, table_of
from tests.storage.tools import read

HOSTILE = [
    *(
        "plain words",
        "# 1. Heading",
        "## Treasure",
        "> quote",
        "> [!secret]",
        "Three **wolves**",
        "Deux **orks**",
    ),
    *(
        "**Treasure:** 5 gp",
        "```",
        "````paravent",
        '```paravent\nsystem = "dh2"\n```',
        "%%",
        "<!--",
        "-->",
        "---",
        "===",
    ),
    *(
        "<!-- paravent: end -->",
        "<!-- paravent: keep -->",
        "<!-- paravent: page -->",
        "[[link|x]]",
        "![a](b)",
        "\\",
        "a|b",
    ),
    *(
        "| d2 | x |\n|-|-|\n| 1 | a |\n| 2 | b |",
        "```encounter\ncreatures: [Wolf]\n```",
        "{{note",
        "}}",
        "\\page",
        "*_`",
    ),
    *(
        "    indented",
        "trailing  ",
        "a\u00a0: b",
        "&amp; <b>",
        "DC 13",
        "Note: x",
        "HP 7, AC 12",
        "é’œ 🐉",
        '"""',
        "1.",
    ),
    *("**Imp**: life 3, damage 2", "^id", "==x==", "title: y", "main", "d6 things", "Background", BLOCK),
]
MONSTERS = {
    "5e": ["Wolf", "Bandit"],
    "oeil-noir": ["Ork", "Gobelin"],
    "baston": ["Gros bras"],
    "generic": [],
    "dh2": [],
}
ITEMS = {"5e": "Dagger", "oeil-noir": "épée", "baston": "rope", "generic": "rope", "dh2": "rope"}


def adventure_of(rng, system):
    def text():
        return "".join(
            rng.choice(HOSTILE) + rng.choice([" ", "\n", "\n\n", "\n\n\n"])
            for _ in range(rng.choice([0, 1, 1, 4]))
        )

    def names(count):
        found = (
            " ".join(" ".join(rng.sample(HOSTILE, rng.randint(1, 2))).split())[:60].strip()
            for _ in range(count)
        )
        return list({fold(name): name for name in found}.values())

    def some(**values):
        return {key: value for key, value in values.items() if rng.random() < 0.3}

    scenes, monsters = names(3), []
    for scene in scenes:
        for name in rng.sample([*MONSTERS[system], "Beast"], rng.randint(0, 1)):
            own = some(
                hidden=True, life=rng.randint(1, 50), notes=text()[:500], side="rivals", items=["bone"]
            )
            monsters += [{"name": f"{name} {n}", "scene": scene} | own for n in rng.choice([[1, 2], [3]])]
        monsters += [{"name": "Pet", "from": "Beast", "scene": scene}][: rng.randint(0, 1)]
        monsters += [
            {"name": name, "scene": scene, "life": 4, "alias": "It"} for name in names(rng.randint(0, 1))
        ]
    loot = [
        {"name": ITEMS[system], "hidden": True},
        {"name": "gem", "hidden": True, "count": 3},
        {"name": "rod", "bonus": 2},
    ]
    values = {
        "format": 3,
        "title": rng.choice(["Tower", *names(1)]),
        "system": system,
        "scenes": [
            {"name": name, "text": text(), "notes": text(), "loot": rng.sample(loot, rng.randint(0, 2))}
            | some(money=4, hidden_money=1200)
            for name in scenes
        ],
        "monsters": monsters,
        "npcs": [{"name": "Tilda", "scene": scenes[0], "notes": text()[:500]}][: rng.randint(0, 1)],
        "bestiary": [{"name": "Beast", "life": 7, "notes": text()[:500]}],
        "pages": [{"name": name, "text": text()} for name in names(3)],
        "tables": [{"name": name, "rows": [text()[:500], text()[:500]]} for name in names(2)],
    }
    return read(tomli_w.dumps(values))


def meaning(campaign):
    """Without ids, the order of lists, and the spelling of tables."""
    sheets = {
        (sheet.scene, sheet.name): (replace(sheet, id=0), campaign.memory.get(entry_key(sheet.id)))
        for sheet in campaign.creatures.values()
    }
    tables = {table.name: (table.dice.value, table.rows) for table in map(read_table, campaign.tables)}
    pages = {page.name: page for page in campaign.pages}
    return asdict(replace(campaign, creatures=sheets, last_id=0, memory={}, tables=tables, pages=pages))


@pytest.mark.parametrize("seed", range(30))
def test_any_adventure_imports_the_same(seed):
    system = list(MONSTERS)[seed % 5]
    loaded = adventure_of(random.Random(seed), system)
    markdown = write_markdown_adventure(loaded.campaign, loaded.rules, "fr" if seed % 2 else "en")
    assert meaning(Read(markdown, system).campaign) == meaning(loaded.campaign)


def test_plain_markdown_comes_back_plain():
    adventure = Read(TOWER + "## 3. Roof\nTwo **goblins**.\n## d2 Omens\n- Rain\n- Fog").campaign
    assert adventure.tables[1] == {"name": "Omens", "rows": ["Rain", "Fog"]}
    markdown = write_markdown_adventure(adventure, table_of("5e").rules)
    assert (
        "## 1. Porch\n\n> Ivy holds the door shut.\n\nTwo **wolves** sleep on the step.\n\n## 2." in markdown
    )
    assert "**Treasure:** 12 gp, *Dagger*" in markdown
    assert "## Omens (d2)\n\n1. Rain\n2. Fog" in markdown
    assert markdown.count("paravent") == 1
