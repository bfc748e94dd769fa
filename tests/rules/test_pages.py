"""The examples on the pages of the systems and house rules work as shown."""

import re

import pytest

from paravent.loading import PluginRegistry
from paravent.testing.table import Table
from tests.rules.tables import ROOT, from_toml

SYSTEMS = [plugin.id for plugin in PluginRegistry().all() if not plugin.is_house_rule]


def blocks(page, language):
    """Each block's system, if it starts a new campaign, and its text."""
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    return re.findall(rf"^```{language} ?(\S*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [*SYSTEMS, "house-rules", "premiere-soiree", "gm", "pages"])
def test_the_commands_run_and_log_what_the_page_shows(page, tmp_path):
    examples, data = blocks(page, "text"), blocks(page, "toml")
    assert examples
    for system, lines in examples:
        if system:
            # The commands may use what the page's first piece of TOML defines.
            table = from_toml(tmp_path, system, data[0][1]) if page == "oeil-noir" else Table(system)
        for line in lines.splitlines():
            if line.startswith("> "):
                table.run(line[2:])
            else:
                assert line in table.log


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_toml_opens_without_a_warning(system, tmp_path):
    pieces = blocks(system, "toml")
    assert pieces
    for _, piece in pieces:
        from_toml(tmp_path, system, piece)
