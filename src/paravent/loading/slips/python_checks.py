"""The slips that a Python plugin's source shows. Each function of `CHECKS` finds one kind."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Callable, Iterator

from paravent.core.api.hookspecs import HOOKS, hookimpl
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import FIELD, Text, tr
from paravent.loading.checks import drawing_functions
from paravent.loading.slips.source import (
    Finding,
    Function,
    PluginSource,
    SourceFile,
    argument,
    body_of,
    method_name,
    parameters_of,
)

# The hooks that are called to look at the table, where no die is rolled and nobody is asked.
_HOOKS_WITHOUT_DICE = (
    "stat_value",
    "check_attack",
    "actions",
    "turn_budget",
    "life_state",
    "secret_stats",
    "initiative_group",
    "fresh_start",
    "supplies",
    "abilities",
)
_ROLLS_OR_ASKS = ("roll", "die", "draw", "test", "strike", "attack", "reroll_order", "confirm", "ask")
# By method of `Game` that takes a message: its keywords that are no values for the message.
_MESSAGE_METHODS = {"say": ("about", "public", "secret"), "confirm": ("default",), "ask": ("default",)}
_RANDOM_MODULES = ("random", "secrets")


def _game_calls(source: PluginSource, file: SourceFile) -> list[ast.Call]:
    """The calls of the game's methods, under any name that a command, a column or an annotation gives it."""
    manifest, names = source.plugin.manifest, {"game"}
    for function in (*(c.run for c in manifest._commands), *(f for _, f in drawing_functions(manifest))):
        if (found := source.definition(function)) and found[0] is file:
            names.update(parameters_of(found[1])[:1])
    for node in file.nodes:
        if isinstance(node, ast.arg) and _last_name(node.annotation) == "Game":
            names.add(node.arg)
    return [c for c in file.calls if isinstance(c.func, ast.Attribute) and _last_name(c.func.value) in names]


def _last_name(node: ast.AST | None) -> str:
    """`game` for `game` and for `self.game`."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _literal(node: ast.AST | None) -> object:
    return node.value if isinstance(node, ast.Constant) else None


def _numbers_for_dice(source: PluginSource) -> Iterator[Finding]:
    """`game.roll(6)`, and the reverse: `game.hurt(creature, "1d6")`."""
    for file in source.files:
        for call in _game_calls(source, file):
            method = method_name(call)
            if method == "roll":
                number = str(_literal(argument(call, 0, "dice")))
                if re.fullmatch("[0-9]{1,4}", number) and int(number) > 1:
                    problem = tr(
                        'game.roll({n}) rolls nothing, and always gives {n}. Write: game.roll("1d{n}")',
                        n=number,
                    )
                    yield Finding(file, call.lineno, problem)
            elif method in ("hurt", "heal") and isinstance(
                dice := _literal(argument(call, 1, "amount")), str
            ):
                problem = tr(
                    "game.{method} takes a number. Roll the dice first: "
                    'game.{method}(creature, game.roll("{dice}"))',
                    method=method,
                    dice=dice[:40],
                )
                yield Finding(file, call.lineno, problem)


def _definitions(file: SourceFile) -> list[ast.FunctionDef]:
    return [node for node in file.tree.body if isinstance(node, ast.FunctionDef)]


def _replaced_hooks(source: PluginSource) -> Iterator[Finding]:
    for file in source.files:
        hooks: dict[str, ast.FunctionDef] = {}
        for function in _definitions(file):
            if earlier := hooks.pop(function.name, None):
                problem = tr(
                    "This {name} replaces the one at line {first}, which never runs. Join the two, or rename "
                    'one and mark it @hookimpl(specname="{hook}").',
                    name=function.name,
                    first=earlier.lineno,
                    hook=function.name if function.name in HOOKS else "…",
                )
                yield Finding(file, function.lineno, problem)
            marks = [node.func if isinstance(node, ast.Call) else node for node in function.decorator_list]
            if any(file.value(mark) is hookimpl for mark in marks):
                hooks[function.name] = function


def _unmarked_hooks(source: PluginSource) -> Iterator[Finding]:
    """A function with a hook's name is a helper if anything uses it."""
    for file in source.files:
        for function in _definitions(file):
            if function.name in HOOKS and not function.decorator_list:
                own = set(ast.walk(function))
                uses = (node for other in source.files for node in other.nodes if node not in own)
                if function.name not in map(_used_name, uses):
                    problem = tr(
                        "{name} has a hook's name. Write @hookimpl above it, or rename it.",
                        name=function.name,
                    )
                    yield Finding(file, function.lineno, problem)


def _used_name(node: ast.AST) -> str:
    return node.name if isinstance(node, ast.alias) and node.asname else _last_name(node)


def _own_randomness(source: PluginSource) -> Iterator[Finding]:
    for file in source.files:
        imported = dict(_random_imports(file))
        # A generator with a seed of the plugin's choosing gives the same numbers each time.
        seeded = {
            node for c in file.calls if _last_name(c.func) == "Random" and c.args for node in ast.walk(c.func)
        }
        for node in file.nodes:
            if isinstance(node, ast.Name) and node.id in imported and node not in seeded:
                problem = tr(
                    "{module} bypasses the table's dice, so seeds, questions, real dice and odds go wrong. "
                    'Use game.roll("1d6") or game.die(6).',
                    module=imported[node.id],
                )
                yield Finding(file, node.lineno, problem)


def _random_imports(file: SourceFile) -> Iterator[tuple[str, str]]:
    """Each name that an import of a source of randomness binds, with that module."""
    for node in file.nodes:
        if isinstance(node, ast.Import):
            yield from ((a.asname or a.name, a.name) for a in node.names if a.name in _RANDOM_MODULES)
        elif isinstance(node, ast.ImportFrom) and node.module in _RANDOM_MODULES and not node.level:
            names = [alias.asname or alias.name for alias in node.names]
            if names == ["*"]:
                module = sys.modules.get(node.module)
                names = [n for n, v in vars(file.module).items() if v and getattr(module, n, None) is v]
            yield from ((name, node.module) for name in names)


def _places_without_dice(source: PluginSource) -> Iterator[tuple[Text | str, object]]:
    yield from ((hook, function) for hook, function in source.hooks() if hook in _HOOKS_WITHOUT_DICE)
    yield from drawing_functions(source.plugin.manifest)
    for command in source.plugin.manifest._commands:
        yield "offered", command.offered
        yield from (("complete", function) for function in command.complete.values())


def _calls_made(function: Function, place: object) -> list[ast.Call]:
    """A function that is defined while actions are listed runs later, when its action is taken."""
    nodes = list(body_of(function))
    inner = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.Lambda) and place == "actions"]
    later = {node for definition in inner for node in body_of(definition)}
    return [node for node in nodes if isinstance(node, ast.Call) and node not in later]


def _misplaced_rolls(source: PluginSource) -> Iterator[Finding]:
    """It follows the calls to the plugin's own functions."""
    rolls = {
        call
        for file in source.files
        for call in _game_calls(source, file)
        if method_name(call) in _ROLLS_OR_ASKS
    }
    for place, first in _places_without_dice(source) if rolls else ():
        functions = [first]
        for file, definition in filter(None, map(source.definition, functions)):
            for call in _calls_made(definition, place):
                if call in rolls:
                    problem = tr(
                        "game.{method} can't be used in {place}, which must roll nothing and ask nothing. "
                        "Do it in a hook such as turn_started, and keep the result with game.remember.",
                        method=method_name(call),
                        place=place,
                    )
                    yield Finding(file, call.lineno, problem)
                elif inspect.isfunction(helper := file.value(call.func)) and helper not in functions:
                    functions.append(helper)


def _messages(source: PluginSource, file: SourceFile) -> Iterator[tuple[ast.Call, tuple[str, ...]]]:
    """Each call that takes a message, with its keywords that are no values for it."""
    game_calls = set(_game_calls(source, file))
    # `tr("{who} flees.").template` marks a text for translation. Its values come later.
    keeps_templates = any(isinstance(n, ast.Attribute) and n.attr == "template" for n in file.nodes)
    for call in file.calls:
        called, method = file.value(call.func), method_name(call)
        if call in game_calls and method in _MESSAGE_METHODS:
            yield call, _MESSAGE_METHODS[method]
        elif method in ("explain_roll", "explain_damage"):
            yield call, ("about",) if method == "explain_roll" else ()
        elif (called is tr and (call.keywords or not keeps_templates)) or _is_plain_refusal(called):
            yield call, ()


def _is_plain_refusal(called: object) -> bool:
    return isinstance(called, type) and vars(Refusal)["__init__"] is inspect.getattr_static(
        called, "__init__"
    )


def _texts(node: ast.AST | None) -> list[str]:
    if isinstance(node, ast.IfExp):
        return [*_texts(node.body), *_texts(node.orelse)]
    return [text] if isinstance(text := _literal(node), str) else []


def _fields_without_values(source: PluginSource) -> Iterator[Finding]:
    for file in source.files:
        for call, reserved in _messages(source, file):
            given = {keyword.arg for keyword in call.keywords} - set(reserved)
            if None in given:  # `**values` may hold any.
                continue
            public = argument(call, None, "public") if "public" in reserved else None
            for text in (*_texts(argument(call, 0)), *_texts(public)):
                for name in {field[1] for field in FIELD.finditer(text)} - given:
                    problem = tr(
                        "{field} has no value, so it is shown as it is. After the message, add: {name}=…",
                        field=f"{{{name}}}",
                        name=name,
                    )
                    yield Finding(file, call.lineno, problem)


CHECKS: tuple[Callable[[PluginSource], Iterator[Finding]], ...] = (
    _numbers_for_dice,
    _replaced_hooks,
    _unmarked_hooks,
    _own_randomness,
    _misplaced_rolls,
    _fields_without_values,
)
