"""Plays the examples of docs/plugins.

- A `python`, `toml` or `markdown` block is the file that its first line names, or goes on with it
  (`, continued`). One that starts with `@hookimpl` is `example.py`, after the lines that the page first
  gave that file.
- A `text` block is a session at a table made of the words after `text`. A refusal starts with `!`. A
  hero's name before the `>` sends the command as that hero's player.
- A `console` block is a session in a shell.
"""

import re
from pathlib import Path
from typing import NamedTuple

from paravent.testing import Table

PAGES = Path(__file__).resolve().parents[2] / "docs" / "plugins"


class Block(NamedTuple):
    language: str
    words: list[str]
    text: str


def read_page(name):
    return (PAGES / f"{name}.md").read_text("utf-8")


def blocks(page):
    found = re.findall(r"^```(\w*)(.*?)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    return [Block(language, words.split(), text) for language, words, text in found]


def steps(text, prompt):
    """Each command of a session, with the lines that follow it."""
    entries = re.split(rf"^{re.escape(prompt)} ", text, flags=re.MULTILINE)[1:]
    return [(entry.splitlines()[0], entry.splitlines()[1:]) for entry in entries]


def write(block):
    """Write a block's file in the current folder."""
    if block.text.startswith("@hookimpl"):
        file = Path("example.py")
        file.write_text(file.read_text("utf-8").partition("@hookimpl")[0] + block.text, "utf-8")
        return
    name, goes_on = re.match(r"# ([\w/-]+\.(?:py|toml|md))(, continued)?\n", block.text).groups()
    file = Path(name)
    file.parent.mkdir(exist_ok=True)
    file.write_text((file.read_text("utf-8") if goes_on else "") + block.text, "utf-8")


def table_of(block):
    first, *rules = block.words
    return (
        Table.from_toml(Path(first).read_text("utf-8"), *rules)
        if first.endswith(".toml")
        else Table(*block.words)
    )


def play(block):
    table, session = table_of(block), steps(re.sub(r"(?m)^(\w*)> ", r"> \1:", block.text), ">")
    assert any(shown for _, shown in session)
    for line, shown in session:
        player, _, command = line.partition(":")
        if shown and shown[0].startswith("! "):
            assert [f"! {table.refuses(command, player=player)}"] == shown
        else:
            table.run(command, player=player)
            assert not shown or table.log == shown, table.log
