"""`paravent plugins`: list systems and house rules, or write a new one's package."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from paravent.cli.context import Context
from paravent.core.api.hookspecs import HOOKS
from paravent.core.rules.manifest import System
from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean
from paravent.files import disk
from paravent.files.errors import cause
from paravent.files.names import check_new_name, user_path
from paravent.loading import plugins_folder
from paravent.loading.compatibility import compatibility_problems
from paravent.loading.ids import as_id
from paravent.loading.scaffold import package_files
from paravent.seats.translator import Translator
from paravent.storage.problems import shell_word


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.usage = "%(prog)s [--json]\n       %(prog)s new DIR [--system ID]"
    parser.add_argument("action", nargs="?", choices=["new"], help=translate("write a house rule's package"))
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", type=user_path, help=translate("its folder, and its id")
    )
    parser.add_argument("--system", metavar="ID", help=translate("its game (default: every game)"))
    parser.add_argument("--json", action="store_true", help=translate("print the list as JSON"))
    parser.set_defaults(misuse=parser.error)


def main(context: Context) -> int:
    args = context.args
    if args.action == "new" and args.folder is not None and not args.json:
        _write_package(context, args.folder, args.system)
    elif args.action or args.system:
        args.misuse(context.translate("give either --json, or new DIR [--system ID]"))
    else:
        entries = _entries(context)
        lines = [json.dumps(entries, indent=2)] if args.json else _lines(entries, context.translate)
        # In one piece, so that a reader that stops early, such as `grep -q`, breaks no pipe.
        sys.stdout.write("".join(f"{line}\n" for line in lines))
    return 0


def _entries(context: Context) -> list[dict[str, Any]]:
    registry = context.registry
    plugins = sorted(registry.all(), key=lambda plugin: plugin.is_house_rule)
    problems, warnings = compatibility_problems(registry), registry.warnings()
    return [_entry(p, problems.get(p.id, []), warnings[p.id], context.language) for p in plugins] + [
        {
            "id": failure.id,
            "origin": failure.origin,
            "loaded": False,
            "error": context.translate(failure.problem),
            "warnings": [],
        }
        for failure in registry.broken()
    ]


def _entry(plugin: Plugin, problems: list[Text], warnings: list[Text], language: str) -> dict[str, Any]:
    manifest, translate = plugin.manifest, Translator(language, [plugin])
    marks = {name: getattr(value, "paravent_impl", None) for name, value in vars(plugin.hooks).items()}
    hooks = {mark.get("specname") or name for name, mark in marks.items() if isinstance(mark, dict)}
    return {
        "id": plugin.id,
        "origin": plugin.origin,
        "loaded": True,
        "error": " ".join(map(translate, problems)) or None,
        "warnings": [translate(warning) for warning in warnings],
        "kind": "house-rule" if plugin.is_house_rule else "system",
        "built_in": plugin.built_in,
        "title": translate(manifest.title),
        "description": translate(manifest.description),
        "systems": list(getattr(manifest, "systems", ())),
        "hooks": [*(name for name in HOOKS if name in hooks), *sorted(hooks - HOOKS.keys())],
        "commands": [command.usage for command in manifest._commands],
        "options": [
            {"key": field.key, "label": translate(field.label), "kind": field.kind, "default": field.default}
            for field in manifest.options
        ],
    }


def _lines(entries: list[dict[str, Any]], translate: Translator) -> Iterator[str]:
    headings = {"system": tr("Systems"), "house-rule": tr("House rules"), None: tr("Not loaded")}
    for kind, heading in headings.items():
        if group := [entry for entry in entries if entry.get("kind") == kind]:
            yield translate(heading)
            for entry in group:
                yield "  " + clean(f"{entry['id']}  {entry.get('title', '')}").rstrip()
                yield from (f"      {translate(detail)}" for detail in _details(entry))
            yield ""
    yield translate("Your own .py and .toml rules go in: {folder}", folder=plugins_folder())


def _details(entry: dict[str, Any]) -> Iterator[Text]:
    origin = tr("built in") if entry.get("built_in") else entry["origin"]
    options = [
        option["key"] if option["default"] is None else tr("{key}={value}", **option, value=option["default"])
        for option in entry.get("options", ())
    ]
    details = [
        (tr("origin"), origin),
        (tr("systems"), entry.get("systems")),
        (tr("hooks"), entry.get("hooks")),
        (tr("commands"), [usage.split()[0] for usage in entry.get("commands", ())]),
        (tr("options"), options),
        (tr("problem"), entry["error"]),
        *((tr("warning"), warning) for warning in entry["warnings"]),
    ]
    return (tr("{name}: {problem}", name=name, problem=value) for name, value in details if value)


def _write_package(context: Context, folder: Path, system_id: str | None) -> None:
    check_new_name(folder)
    rule, plugins = as_id(folder.resolve().name).removeprefix("paravent-"), context.registry.all()
    if not rule or rule != as_id(rule):
        raise Refusal("The folder's name becomes the rule's id. Give it one such as my-rule.")
    # The example's command has the rule's id for a name, and its test needs the system to stay.
    others = [plugin for plugin in plugins if not (plugin.built_in and plugin.is_house_rule)]
    commands = [command for plugin in others if not plugin.built_in for command in plugin.manifest._commands]
    if rule in {*(plugin.id for plugin in others), *(command.name for command in commands)}:
        raise Refusal("The name {name} is taken. Choose another.", name=rule)
    if system_id is None:
        systems = (plugin for plugin in plugins if not plugin.is_house_rule)
        system = max(systems, key=lambda p: (getattr(p.manifest, "open_stats", False), p.built_in))
    elif not isinstance((system := context.registry.get(system_id)).manifest, System):
        raise Refusal("{id} is a house rule, not a system.", id=system.id)
    try:
        if folder.is_file() or (folder.is_dir() and any(p.name != ".git" for p in folder.iterdir())):
            raise Refusal("{folder} exists, and is not an empty folder. Choose another name.", folder=folder)
        for name, text in package_files(rule, system.id, for_every_system=system_id is None).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            disk.create(folder / name, text.encode())
    except OSError as error:
        raise Refusal("{folder} can't be written: {cause}.", folder=folder, cause=cause(error)) from error
    print(context.translate("Wrote the house rule {id}. Install and test it with:", id=rule))
    print(f"  cd {shell_word(folder)}\n  pip install -e . pytest\n  pytest")
