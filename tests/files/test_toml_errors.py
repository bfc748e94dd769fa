"""What TOML 1.1 allows in braces is named as the cause, in each kind of TOML file."""

import sys

import pytest

from paravent.core.text.errors import Refusal
from paravent.loading.tomlfile import read_toml
from paravent.tui.config import config_file, read_config
from tests.storage.tools import problems

pytestmark = pytest.mark.skipif(sys.version_info >= (3, 15), reason="its tomllib reads TOML 1.1")


def in_a_campaign(text):
    return problems(text)[0]


def in_a_plugin(text):
    with pytest.raises(Refusal, match=config_file().name) as caught:
        read_toml(config_file())
    return str(caught.value)


def in_the_config(text):
    return str(read_config([]).problems[0])


@pytest.mark.parametrize("read", [in_a_campaign, in_a_plugin, in_the_config])
@pytest.mark.parametrize(
    ("value", "line", "cause"),
    [
        ("{\n  a = 1,\n  b = 2\n}", 2, "must close on the line"),
        ("{ a = 1,  # one\n  b = 2 }", 2, "must close on the line"),
        ('{ a = "#"\n}', 2, "must close on the line"),
        ("[\n  { a = 1 },\n  { a = 2,\n    b = 3 },\n]", 4, "must close on the line"),
        ("{ a = 1, }", 2, "Delete the comma"),
        ("{ a = 1 b = 2 }", 2, "Unclosed inline table"),
    ],
)
def test_the_cause_and_the_line_are_named(read, value, line, cause):
    text = f'system = "generic"\nkeys = {value}\n'
    config_file().parent.mkdir()
    config_file().write_text(text)
    problem = read(text)
    assert (f"line {line}" in problem, cause in problem) == (True, True), problem
