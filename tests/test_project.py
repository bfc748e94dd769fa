"""Promises about the project as a whole."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PLUGINS = PROJECT["project"]["entry-points"]["paravent"]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def test_the_source_names_no_system_and_no_house_rule():
    names = re.compile("|".join(rf"\b{re.sub('-', '[-_ ]', name)}\b" for name in PLUGINS), re.IGNORECASE)
    files = [file for file in (ROOT / "src").rglob("*") if file.is_file() and file.suffix != ".pyc"]
    assert files
    assert {file.name: found for file in files if (found := names.findall(file.read_text("utf-8")))} == {}


def test_every_plugin_is_registered_and_under_the_import_contracts():
    folders = {init.parent.name for init in (ROOT / "plugins").glob("*/__init__.py")}
    folders.remove("paravent_house_rules")  # It holds TOML files alone.
    contracts = PROJECT["tool"]["importlinter"]["contracts"]
    assert (
        folders
        == {value.split()[0] for value in PLUGINS.values()}
        == set(contracts[-1]["modules"])
        == set(contracts[-2]["source_modules"])
    )


def test_run_never_imports_the_app(tmp_path):
    program = [sys.executable, "-X", "importtime", "-m", "paravent"]
    campaign = str(tmp_path / "campaign.toml")
    subprocess.run([*program, "new", campaign, "--system", "dh2"], check=True, capture_output=True)
    ran = subprocess.run([*program, "run", campaign], input="create Pip\n", text=True, capture_output=True)
    assert "Pip" in ran.stdout
    assert "paravent.core.engine.table" in ran.stderr
    assert "textual" not in ran.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_of_the_docs_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
