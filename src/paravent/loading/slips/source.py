"""A Python plugin's source, and what the names in it stand for. None of its code is called."""

from __future__ import annotations

import ast
import inspect
import sys
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from paravent.core.rules.plugin import Plugin
from paravent.core.text.messages import Text, tr

Function = ast.FunctionDef | ast.Lambda


class SourceFile:
    def __init__(self, module: ModuleType, path: str) -> None:
        self.module, self.path = module, path
        # Python has already given its own warnings about this file.
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(Path(path).read_bytes())
        self.nodes = list(ast.walk(self.tree))
        self.calls = [node for node in self.nodes if isinstance(node, ast.Call)]

    def value(self, node: ast.AST | None) -> object:
        """What a constant, a global name or `module.name` stands for. None for anything else."""
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return vars(self.module).get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(owner := self.value(node.value), ModuleType):
            return vars(owner).get(node.attr)
        return None


class Finding(NamedTuple):
    file: SourceFile
    line: int
    problem: Text


class PluginSource:
    """A plugin's file, or the modules of its package that it has imported."""

    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin
        self.files: list[SourceFile] = []
        prefix = f"{getattr(plugin.hooks, '__name__', '')}."
        parts = [module for name, module in list(sys.modules.items()) if name.startswith(prefix)]
        for module in (plugin.hooks, *parts):
            if isinstance(module, ModuleType) and (path := vars(module).get("__file__")):
                # It may be compiled, or have been edited or deleted since it was loaded.
                with suppress(OSError, SyntaxError, ValueError, RecursionError):
                    self.files.append(SourceFile(module, path))

    def hooks(self) -> Iterator[tuple[str, object]]:
        """Each hook function, after the name of its hook."""
        for name, function in vars(self.plugin.hooks).items():
            if inspect.isroutine(function) and (mark := getattr(function, "paravent_impl", None)):
                yield mark.get("specname") or name, function

    def definition(self, function: object) -> tuple[SourceFile, Function] | None:
        """Where a function is written, if that is in this plugin."""
        if not inspect.isfunction(function) or not inspect.isfunction(inner := inspect.unwrap(function)):
            return None
        wanted = inner.__code__.co_name, inner.__code__.co_firstlineno
        for file in self.files:
            for node in file.nodes if inner.__globals__ is vars(file.module) else ():
                if isinstance(node, Function) and _name_and_line(node) == wanted:
                    return file, node
        return None


def _name_and_line(function: Function) -> tuple[str, int]:
    """As its code object gives them: the line is that of its first decorator."""
    if isinstance(function, ast.Lambda):
        return "<lambda>", function.lineno
    return function.name, min((mark.lineno for mark in function.decorator_list), default=function.lineno)


def body_of(function: Function) -> Iterator[ast.AST]:
    """Every node of a function, except those of its decorators and its parameters."""
    for statement in function.body if isinstance(function, ast.FunctionDef) else [function.body]:
        yield from ast.walk(statement)


def parameters_of(function: Function) -> list[str]:
    return [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]


def method_name(call: ast.Call) -> str:
    return call.func.attr if isinstance(call.func, ast.Attribute) else ""


def argument(call: ast.Call, position: int | None, name: str = "") -> ast.expr | None:
    if position is not None and position < len(call.args):
        return call.args[position]
    return next((keyword.value for keyword in call.keywords if keyword.arg == name), None)


def added_effects(source: PluginSource) -> Iterator[str]:
    """The names given to `add_effect`, as far as the source spells them out."""
    for file in source.files:
        for call in file.calls:
            if method_name(call) == "add_effect":
                node = argument(call, 1, "name")
                if isinstance(node, ast.Call) and file.value(node.func) is tr:
                    node = argument(node, 0)
                if isinstance(name := file.value(node), str | Text):
                    yield str(name)
