"""Finds the messages in the source. `python -m tests.translations [PATH…]` prints those that lack French."""

import ast
import json
import re
import sys
import tomllib
from functools import cache
from pathlib import Path

from paravent.core.text.messages import FIELD

ROOT = Path(__file__).resolve().parent.parent
CORE = ROOT / "src" / "paravent"
PLUGINS = ROOT / "plugins"

FIRST = (0,)
MANIFEST = (1, 2, "title", "description", "armour", "down", "damage_types")
PURPOSE = (2, "purpose")
# By the name of what is called: the positions and keywords at which it takes a template.
TEMPLATES_AT = {
    **dict.fromkeys(
        [
            "tr",
            "Text",
            "words",
            "translate",
            "confirm",
            "explain_roll",
            "explain_damage",
            "column",
            "pane",
            "importer",
            "LifeState",
        ],
        FIRST,
    ),
    "key": ("label",),
    "say": (0, "public"),
    "ask": (0, 1),
    "roll": PURPOSE,
    "die": PURPOSE,
    "command": (1, "summary"),
    "commands": (1, "summary"),
    "Field": (1, "label", "short"),
    "Condition": (0, 1, "description"),
    "Action": ("summary", "refusal"),
    "System": MANIFEST,
    "HouseRule": MANIFEST,
}


def sources(path):
    return [path] if path.is_file() else sorted(path.rglob("*.py"))


def plugin_folders():
    return sorted(init.parent for init in PLUGINS.glob("*/__init__.py"))


@cache
def nodes(file):
    return [n for n in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(n, ast.Call | ast.ClassDef)]


def last_name(node):
    """`say` for `game.say`, and `words` for `self._words`."""
    return getattr(node, "attr", getattr(node, "id", "")).lstrip("_")


@cache
def refusals():
    """The names of `Refusal` and of all that derives from it."""
    files = sources(CORE) + sources(PLUGINS)
    classes = [node for file in files for node in nodes(file) if isinstance(node, ast.ClassDef)]
    names = {"Refusal"}
    while more := {c.name.lstrip("_") for c in classes if names & set(map(last_name, c.bases))} - names:
        names |= more
    return names


def literals(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    if isinstance(node, ast.List | ast.Tuple):
        return [text for item in node.elts for text in literals(item)]
    return []


def call_templates(call):
    name = last_name(call.func)
    if name == "words" and last_name(getattr(call.func, "value", None)) in ("creature", "target"):
        return []  # `Creature.words` takes a stat.
    places = FIRST if name in refusals() else TEMPLATES_AT.get(name, ())
    given = dict(enumerate(call.args)) | {keyword.arg: keyword.value for keyword in call.keywords}
    return [text for place in places for text in literals(given.get(place))]


def templates(path):
    """Every template in a file or a folder, each once."""
    calls = [node for file in sources(path) for node in nodes(file) if isinstance(node, ast.Call)]
    return list(dict.fromkeys(text for call in calls for text in call_templates(call)))


def has_words(template):
    return bool(
        re.search(r"[^\W\d_]", FIELD.sub(lambda field: (field[2] or "") + (field[3] or ""), template))
    )


def fields(template):
    return {field[1] for field in FIELD.finditer(template)}


def core_catalog_files():
    return sorted((CORE / "locale" / "fr").glob("*.toml"))


def plugin_catalog_file(folder):
    return folder / "locale" / "fr.toml"


@cache
def read_catalog(file):
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def inline_catalog(file):
    """What a manifest gives as `translations={"fr": {…}}`."""
    catalog = {}
    for node in nodes(file):
        for keyword in node.keywords:
            if keyword.arg == "translations" and isinstance(keyword.value, ast.Dict):
                catalog |= ast.literal_eval(keyword.value).get("fr", {})
    return catalog


def missing(file):
    """The templates of a source file that have no French."""
    catalogs = [*core_catalog_files(), *(plugin_catalog_file(folder) for folder in file.parents)]
    known = {key for catalog in catalogs for key, french in read_catalog(catalog).items() if french}
    known |= inline_catalog(file).keys()
    return [template for template in templates(file) if has_words(template) and template not in known]


def main(paths):
    printed = set()
    for file in (file for path in paths or (CORE, PLUGINS) for file in sources(Path(path).resolve())):
        if lacking := [template for template in missing(file) if template not in printed]:
            printed.update(lacking)
            print(f"# {file.relative_to(ROOT) if file.is_relative_to(ROOT) else file}")
            for template in lacking:
                print(f'{json.dumps(template, ensure_ascii=False)} = ""')
    return int(bool(printed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
