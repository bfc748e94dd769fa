"""The files of a new house rule's package."""

from __future__ import annotations

import json
from string import Template

_PROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "paravent-$id"
version = "0.1.0"
description = "A house rule for Paravent."
readme = "README.md"
requires-python = ">=3.11"
# Paravent is not on PyPI, so it is not listed: install this package where Paravent is.
dependencies = []

[project.entry-points.paravent]
$id = "$package"

[tool.hatch.build.targets.wheel]
packages = ["$package"]

[tool.pytest.ini_options]
pythonpath = ["."]
"""

_README = """\
# $id

A house rule for Paravent. In this folder, with the Python that runs Paravent:

```sh
pip install -e . pytest
pytest
```

Then, at the table: `rule on $id`.
"""

_MODULE = '''\
"""A house rule for Paravent. Keep what you need of this example."""

from paravent import Attack, Creature, Field, Game, HouseRule, Refusal, hookimpl

plugin = HouseRule(
    "$id",
    "$title",
    "The GM grants luck, and the next blow that lands deals more damage.",
    systems=$systems,
    options=[Field("bonus", "Extra damage", default=2, minimum=1)],
)


@plugin.command("$id WHO", "Make a creature's next blow a lucky one.")
def grant(game: Game, who: Creature) -> None:
    if game.recall("lucky", who):
        raise Refusal("{who} is lucky already.", who=who)
    game.remember("lucky", True, who)
    game.say("{who} feels lucky.", who=who)


@plugin.column("Luck")
def luck(game: Game, creature: Creature) -> str:
    return "*" if game.recall("lucky", creature) else ""


@hookimpl
def damage_rolled(game: Game, attack: Attack, value: int) -> int | None:
    if not game.recall("lucky", attack.attacker):
        return None
    game.remember("lucky", None, attack.attacker)
    game.say("A lucky blow!")
    return value + game.option("bonus")
'''

_FRENCH = """\
"The GM grants luck, and the next blow that lands deals more damage." = \
"Le MJ accorde de la chance, et le prochain coup qui porte fait plus de dégâts."
"Extra damage" = "Dégâts en plus"
"Make a creature's next blow a lucky one." = "Porter chance au prochain coup d'une créature."
"{who} is lucky already." = "{who} a déjà de la chance."
"{who} feels lucky." = "{who} se sent en veine."
"Luck" = "Chance"
"A lucky blow!" = "Un coup de chance !"
"""

_TEST = """\
import $package
from paravent.testing import Table


def test_luck_is_granted_once_and_undone():
    table = Table("$system", $package)
    table.run("add Rat life=20")
    table.run("$id Rat")
    assert table.said("Rat feels lucky.")
    assert table.columns("Rat")["Luck"] == "*"
    assert "already" in table.refuses("$id Rat")
    table.run("undo")
    assert table.columns("Rat")["Luck"] == ""
"""


def package_files(rule: str, system: str, *, for_every_system: bool) -> dict[str, str]:
    """Each file's text, by its path in the package's folder. The test plays `system`."""
    package = f"paravent_{rule.replace('-', '_')}"
    values = {
        "id": rule,
        "title": rule.replace("-", " ").capitalize(),
        "package": package,
        "system": system,
        "systems": json.dumps([] if for_every_system else [system]),
    }
    files = {
        "pyproject.toml": _PROJECT,
        "README.md": _README,
        f"{package}/__init__.py": _MODULE,
        f"{package}/locale/fr.toml": _FRENCH,
        f"tests/test_{package}.py": _TEST,
    }
    return {path: Template(text).substitute(values) for path, text in files.items()}
