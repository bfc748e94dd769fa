"""From a module or a file to a plugin. Whatever goes wrong comes out as a `LoadError`."""

from __future__ import annotations

import logging
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from importlib import import_module
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

from paravent.core.rules.manifest import HouseRule, Manifest, System
from paravent.core.rules.plugin import Plugin
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key, hint
from paravent.files.toml_outline import KeyPath
from paravent.loading.errors import LoadError
from paravent.loading.ids import as_id
from paravent.loading.plugin_output import diverting_output
from paravent.loading.sources import PluginEntryPoint
from paravent.loading.tomlfile import read_toml, read_toml_with_lines

_DECLARED_ID = re.compile(rb"""(?:HouseRule|System)\(\s*(?:id\s*=\s*)?["']([\w-]+)["']""")
_serial = count(1)


@contextmanager
def _as_load_error(plugin_id: str, origin: str) -> Iterator[None]:
    try:
        yield
    except (LoadError, KeyboardInterrupt):
        raise
    except Refusal as refusal:
        raise LoadError(plugin_id, origin, refusal.text) from refusal
    except BaseException as error:
        logging.getLogger("paravent").error("%s doesn't load", origin, exc_info=error)
        raise LoadError(plugin_id, origin, _explain(error)) from error


def _explain(error: BaseException) -> Text:
    """What was raised, at the last line of the plugin's own code that was running."""
    problem = tr("{name}: {problem}", name=type(error).__name__, problem=_as_sentence(error))
    if isinstance(error, SystemExit):
        problem = tr("It tries to end the program. Remove the call to exit().")
    elif isinstance(error, NameError | ImportError):
        problem = tr("{problem} {advice}", problem=problem, advice=_import_advice(error))
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "<", error.lineno))
    ours = [(Path(file).name, line) for file, line in frames if line and _is_plugin_code(Path(file))]
    if not ours:
        return problem
    return tr("{file}, line {line}: {problem}", file=ours[-1][0], line=ours[-1][1], problem=problem)


def _is_plugin_code(file: Path) -> bool:
    """Whether a file is neither Paravent's nor Python's."""
    if file.name.startswith("<") or file.is_relative_to(Path(__file__).parents[1]):
        return False
    return "site-packages" in file.parts or not file.is_relative_to(Path(traceback.__file__).parent)


def _as_sentence(error: BaseException) -> str:
    words = (error.msg if isinstance(error, SyntaxError) else str(error))[:200]
    return words if words.endswith((".", "?")) else f"{words}."


def _import_advice(error: NameError | ImportError) -> Text:
    import paravent

    if error.name in paravent.__all__:
        return tr("At the top, add: from paravent import {name}", name=error.name)
    if isinstance(error, ImportError) and error.name == "paravent":
        return hint("".join(re.findall(r"name '(\w+)'", str(error))), paravent.__all__)
    if isinstance(error, ImportError):
        return tr("Check its spelling, or install it beside Paravent and start Paravent again.")
    return tr("Check its spelling, and that it is defined above.")


def from_entry_point(point: PluginEntryPoint) -> Plugin:
    entry = point.entry
    with (
        _as_load_error(entry.name, entry.value),
        nullcontext() if point.built_in else diverting_output(entry.module),
    ):
        module = import_module(entry.module)
    plugin = from_module(module, entry.name, built_in=point.built_in)
    if fold_key(plugin.id) != fold_key(entry.name):
        problem = tr("Its id is {id}. Give its entry point the same name.", id=plugin.id)
        raise LoadError(entry.name, plugin.origin, problem)
    return plugin


def from_built_in_file(path: Path) -> Plugin:
    from paravent.loading.rules import compile_rule

    return compile_rule({"id": path.stem} | read_toml(path), path.name, built_in=True)


def from_module(module: ModuleType, name: str, *, built_in: bool = False) -> Plugin:
    """A package keeps `data.toml` and `locale/` in its folder, or else nothing but a `rule.toml`."""
    file = getattr(module, "__file__", None)
    origin = file if file and not built_in else module.__name__
    folder = Path(next(iter(module.__path__))) if hasattr(module, "__path__") else None
    with _as_load_error(name, origin):
        if folder and "plugin" not in vars(module) and (rule := folder / "rule.toml").is_file():
            from paravent.loading.rules import compile_rule

            table, lines = read_toml_with_lines(rule)
            return compile_rule({"id": name} | table, str(rule), lines.find)
        manifest, read = _manifest(module), _read_built_in if built_in else _read_if_present

        @cache
        def catalog(language: str) -> Mapping[str, str]:
            return {
                **read(folder, f"locale/{language}.toml"),
                **manifest.translations.get(language, {}),
            }

        # Paravent's own pass these checks in its tests, and needn't slow every start with them.
        if not built_in:
            from paravent.loading.checks import check_catalog, check_module

            check_module(module, manifest)
            files = folder.glob("locale/*.toml") if folder else ()
            for language in {*manifest.translations, *(file.stem for file in files)}:
                check_catalog(language, catalog(language))
        data = {**read(folder, "data.toml"), **manifest.data}
        return Plugin(manifest, module, origin, data, catalog, built_in)


def _manifest(module: ModuleType) -> Manifest:
    if isinstance(manifest := vars(module).get("plugin"), System | HouseRule):
        return manifest
    for name, value in vars(module).items():
        if isinstance(value, Manifest):
            raise Refusal("Rename its variable {name} to plugin.", name=name)
    raise Refusal('It declares no plugin. Add: plugin = HouseRule("my-rule", "My rule")')


def _read_if_present(folder: Path | None, name: str) -> dict[str, Any]:
    return read_toml(folder / name) if folder and (folder / name).is_file() else {}


# Paravent's own files don't change while it runs, and each `testing.Table` has a registry of its own.
_read_built_in = cache(_read_if_present)


def from_file(path: Path) -> list[Plugin | LoadError]:
    try:
        return _from_toml(path) if path.suffix.lower() == ".toml" else [_from_python(path)]
    except LoadError as failure:
        return [failure]


def _from_python(path: Path) -> Plugin:
    """The source is compiled each time: cached bytecode would miss an edit made within the same second."""
    with _as_load_error(path.stem, str(path)):
        source = path.read_bytes()
    declared = _DECLARED_ID.search(source)
    name = declared[1].decode() if declared else path.stem
    # A unique name, so that the file shadows no module, and the old version still works if a reload fails.
    module = ModuleType(f"paravent_file_{next(_serial)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with _as_load_error(name, str(path)), diverting_output(module.__name__):
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return from_module(module, name)


def _from_toml(path: Path) -> list[Plugin | LoadError]:
    """One rule, or the `[[rules]]` copied from a campaign. A whole campaign is no plugin."""
    from paravent.loading.rules import try_rule

    with _as_load_error(path.stem, str(path)):
        top, lines = read_toml_with_lines(path)
    if "system" in top and not top.keys() & {"id", "if", "cases", "on", "stats", "damage"}:
        return []
    tables = top.get("rules")
    if len(top) > 1 or not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
        return [try_rule({"id": as_id(path.stem)} | top, str(path), lines.find)]

    def find_line(index: int, key: KeyPath) -> int:
        return lines.find(("rules", index, *key))

    return [try_rule(table, str(path), partial(find_line, index)) for index, table in enumerate(tables)]
