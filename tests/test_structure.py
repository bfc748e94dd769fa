"""The shape of the source, beyond the layers that the import contracts hold."""

import ast
import inspect
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import grimp
import textual.app
import textual.screen
import textual.scroll_view
import textual.widgets

from tests.platforms import posix_only

SOURCE = Path(__file__).resolve().parent.parent / "src" / "paravent"
FILES = sorted(SOURCE.rglob("*.py"))
LARGEST_CIRCLE, LARGEST_FOLDER = 4, 15


def test_no_circle_of_imports_has_more_than_a_handful_of_files():
    """Imports for types, and those inside functions, count."""
    graph = grimp.build_graph("paravent", cache_dir=None)
    reached = {module: graph.find_upstream_modules(module) for module in graph.modules}
    circles = {
        frozenset({module, *(other for other in others if module in reached[other])})
        for module, others in reached.items()
    }
    assert len(graph.modules) == len(FILES)
    assert [sorted(circle) for circle in circles if len(circle) > LARGEST_CIRCLE] == []


def test_no_folder_is_crowded():
    sizes = Counter(file.parent for file in FILES if file.name != "__init__.py")
    assert {folder: size for folder, size in sizes.items() if size > LARGEST_FOLDER} == {}


def test_a_class_name_has_one_meaning():
    names = Counter(
        node.name
        for file in FILES
        for node in ast.parse(file.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    # `paravent.testing.Table` is a public name, and wraps the engine's.
    assert [name for name, count in names.items() if count > 1] == ["Table"]


@posix_only("termios, to import the terminal's driver")
def test_one_module_uses_textuals_private_names():
    """A name of ours that Textual also has would be overriding it by accident."""
    classes = (textual.app.App, textual.screen.Screen, textual.scroll_view.ScrollView, textual.widgets.Input)
    private = {name for kind in classes for name in dir(kind)}
    for base in {base for kind in classes for base in kind.__mro__ if base.__module__.startswith("textual")}:
        source = inspect.getsource(base)
        private |= set(re.findall(r"self\.(_\w+)(?:: [^=]+)? = ", source))
    private = {name for name in private if re.fullmatch(r"_[a-z]\w*", name)}

    def used(file):
        tree = ast.parse(file.read_text("utf-8"))
        widgets = [n for n in ast.walk(tree) if isinstance(n, ast.ClassDef) and is_textual(file, n.name)]
        found = {n.attr for widget in widgets for n in ast.walk(widget) if isinstance(n, ast.Attribute)}
        found |= {n.name for widget in widgets for n in widget.body if hasattr(n, "name")}
        modules = [n.module for n in ast.walk(tree) if isinstance(n, ast.ImportFrom)]
        return (found & private) | {name for name in modules if re.match(r"(textual|rich)\b.*\._", name)}

    users = {file.name: names for file in FILES if "tui" in file.parts and (names := used(file))}
    assert users.pop("internals.py")
    assert users == {}


def test_nothing_uses_textuals_one_shot_timer():
    """It can miss its only tick on a busy machine: see `tui/widgets/timers.py`."""
    assert [file.name for file in FILES if ".set_timer(" in file.read_text("utf-8")] == []


def is_textual(file, name):
    module = ".".join(file.relative_to(SOURCE.parent).with_suffix("").parts)
    kind = getattr(import_module(module), name, None)
    return isinstance(kind, type) and issubclass(kind, textual.app.DOMNode)
