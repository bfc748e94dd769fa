"""Plays the steps of a case in the current folder. The recorder and the tests both look through here."""

import csv
import inspect
import io
import json
import re
import runpy
import sys
import tomllib
import typing
from contextlib import redirect_stderr, redirect_stdout
from importlib import invalidate_caches
from pathlib import Path
from unittest.mock import patch

import paravent
import paravent.testing
from paravent.cli.main import main
from paravent.testing import Table
from tests.release.compare import change, changed, differences, unworded

DATA = Path(__file__).resolve().parent / "data"
USUAL = {"ok": True, "log": {"is": "list", "worded": True}, "dice": [], "result": None}


def call(args, lines=()):
    """The exit code, the output and the errors of `paravent ARGS`."""
    given = io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in lines).encode()), "utf-8")
    out, err = io.StringIO(), io.StringIO()
    with patch("sys.stdin", given), redirect_stdout(out), redirect_stderr(err):
        try:
            code = main(args)
        except SystemExit as stop:
            code = stop.code
    return code, out.getvalue(), err.getvalue()


def reply_of(reply, words):
    """A reply as it is compared. `words` are a user's or a plugin's own, so they are never reworded."""
    text = "\n".join([*reply.get("log", ()), reply.get("error", "")])
    return unworded(reply) | ({"says": [part for part in words if part in text]} if words else {})


def plugin_of(entry):
    """An entry of `plugins --json`. Built-in plugins may be reworded and rebuilt, and usages may grow."""
    seen = entry | {"error": bool(entry["error"]), "origin": type(entry["origin"]).__name__}
    if entry["loaded"]:
        seen["commands"] = {usage.split()[0]: True for usage in entry["commands"]}
        seen["options"] = {one["key"]: one | {"label": bool(one["label"])} for one in entry["options"]}
    if entry.get("built_in"):
        seen |= {key: type(entry[key]).__name__ for key in ("title", "description", "hooks")}
        seen["systems"] = dict.fromkeys(entry["systems"], True)
    return seen


def program(step, _):
    args, lines = step["paravent"], step.get("lines", [])
    code, out, err = call(args, lines)
    seen = {"exit": code}
    if out:
        seen["prints"] = True
    if err and code:
        seen["complains"] = True
    if "--help" in args:
        found = re.findall(r"^  (?:-\w, )?(--[\w-]+)( [A-Z{])?", out, re.MULTILINE)
        seen["flags"] = {flag: "value" if value else "alone" for flag, value in found}
    elif "--json" in args and "run" in args:
        says = step.get("says", {})
        replies = map(json.loads, out.splitlines())
        seen["replies"] = [reply_of(reply, says.get(str(index))) for index, reply in enumerate(replies)]
    elif "--json" in args and out:
        found = json.loads(out)
        if "plugins" in args:
            seen["json"] = {entry["id"]: plugin_of(entry) for entry in found}
        else:
            seen["json"] = unworded(found)
            if found.get("baseline"):
                seen["json"]["baseline"] = unworded(found["baseline"])
    if "secrets" in step:
        # JSON may escape a letter, which would hide a leak from the search.
        plain = re.sub(r"\\u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), out + err)
        seen["leaks"] = [secret for secret in step["secrets"] if secret.lower() in plain.lower()]
    return seen


def table_replies(step):
    first, *rest = step["table"]
    is_campaign = first.endswith(".toml")
    table = Table.from_toml(Path(first).read_text("utf-8"), *rest) if is_campaign else Table(first, *rest)
    for line in step["lines"]:
        try:
            result = table.run(line)
        except AssertionError:
            yield {"ok": False, "error": table.refuses(line)}
            continue
        reply = {"ok": True, "log": table.log, "dice": table.dice, "result": result, "state": table.state}
        if hooks := re.findall("«(.*?)»", " ".join(table.log)):
            reply["hooks"] = hooks
        if heading := step.get("column"):
            reply["cells"] = {name: table.columns(name).get(heading) for name in table.state["creatures"]}
        yield json.loads(json.dumps(reply))


def table(step, _):
    says = step.get("says", {})
    return {"replies": [reply_of(one, says.get(str(index))) for index, one in enumerate(table_replies(step))]}


def copy(step, release):
    for name, frozen in step["copy"].items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes((release / "files" / frozen).read_bytes())
    return {}


def read(step, _):
    file = Path(step["read"])
    if not file.exists():
        return {"exists": False}
    text = file.read_text("utf-8-sig")
    seen = {"exists": True, "has": [words for words in step["words"] if words in text]}
    if file.suffix == ".md":
        seen["entries"] = len(re.findall(r"^- ", text, re.MULTILINE))
        seen["unfilled"] = re.findall(r"\{\w+.*?\}", text)
    elif file.suffix == ".csv":
        seen["rows"] = list(csv.DictReader(io.StringIO(text)))
    return seen


def install(step, _):
    """Does what `pip install -e` does. The caller puts `sys.path` and `sys.modules` back."""
    folder = Path(step["install"]).resolve()
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    ((name, module),) = project["entry-points"]["paravent"].items()
    info = folder / f"{module}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[paravent]\n{name} = {module}\n")
    sys.path.insert(0, str(folder))
    invalidate_caches()
    return {}


def own_tests(step, _):
    """Runs the tests that a plugin's author wrote."""
    passed = []
    for file in sorted(Path(step["tests"]).rglob("test_*.py")):
        for name, function in runpy.run_path(str(file)).items():
            if name.startswith("test_"):
                function()
                passed.append(name)
    return {"passed": passed}


def forget_packages():
    """Unloads what `install` made importable."""
    here = Path.cwd()
    sys.path[:] = [entry for entry in sys.path if not Path(entry).is_relative_to(here)]
    for name, module in list(sys.modules.items()):
        if name.startswith("paravent_") and Path(getattr(module, "__file__", "") or "").is_relative_to(here):
            del sys.modules[name]


KINDS = {
    "paravent": program,
    "table": table,
    "copy": copy,
    "read": read,
    "install": install,
    "tests": own_tests,
}


def play(step, release):
    (kind,) = KINDS.keys() & step.keys()
    return KINDS[kind](step, release)


def write_case(file, case):
    """A line for each step and what it gave, then one for each reply, less what is usual or unchanged."""
    rows, state = [], {}
    for step, seen in case:
        rows.append({"step": step, "gave": seen | ({"replies": []} if "replies" in seen else {})})
        for reply in seen.get("replies", ()):
            if reply["ok"]:
                rows.append(change(USUAL | {"state": state}, reply))
                state = reply["state"]
            else:
                rows.append(reply)
    file.parent.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows)
    file.write_bytes("".join(f"{line}\n" for line in lines).encode())


def read_case(file):
    case, state = [], {}
    for row in map(json.loads, file.read_bytes().splitlines()):
        if "step" in row:
            case.append((row["step"], row["gave"]))
            continue
        if row.get("ok", True):
            row = changed(USUAL | {"state": state}, row)
            state = row["state"]
        case[-1][1]["replies"].append(row)
    return case


def breaks(step, then, now):
    """The differences of one step. Of its replies, only the first that differs: the rest follow from it."""
    for line, old, new in zip(commands(step), then.get("replies", ()), now.get("replies", ()), strict=False):
        if found := list(differences(old, new)):
            return [f"{line}: {difference}" for difference in found]
    counted = [seen | {"replies": len(seen.get("replies", ()))} for seen in (then, now)]
    return list(differences(*counted))


def commands(step):
    return [line for line in step.get("lines", ()) if line.strip() and not line.startswith("#")]


def parameters(function):
    def default(one):
        if one.default is one.empty:
            return "optional" if one.kind.name.startswith("VAR") else "required"
        return repr(one.default) if isinstance(one.default, int | str | None) else "optional"

    found = inspect.signature(function).parameters.values()
    return [[one.name, one.kind.name, default(one)] for one in found if one.name != "self"]


def public(name):
    """What a name such as `Game.roll` is now: its parameters, a type's choices, or None for a value."""
    owner, _, member = name.partition(".")
    thing = getattr(paravent.testing if owner == "Table" else paravent, owner)
    if member:
        made = dict.fromkeys(("HouseRule", "System", "Field"), ("a", "A")) | {"Table": ("generic",)}
        made |= dict.fromkeys(("Condition", "LifeState", "Imported"), ("a",))
        if owner == "ImportSource":
            thing = thing(**dict.fromkeys(inspect.signature(thing).parameters))
        thing = getattr(thing(*made[owner]) if owner in made else thing, member)
        return {"parameters": parameters(thing)} if inspect.isroutine(thing) else None
    if owner in ("Kind", "Value"):
        return {"choices": [getattr(one, "__name__", one) for one in typing.get_args(thing)]}
    # Plugins never make the others. The spy plugin tries the arguments of `hookimpl`.
    is_called = owner in ("HouseRule", "System", "Field", "Table", "Refusal", "tr")
    return {"parameters": parameters(thing)} if is_called else None
