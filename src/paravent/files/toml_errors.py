"""Naming the cause of a TOML error, where `tomllib`'s own words don't."""

from __future__ import annotations

import re

from paravent.core.text.messages import Text, tr

_ERROR = re.compile(
    r"(?:(?P<unclosed>Unclosed inline table)|Invalid initial character for a key part)"
    r" \(at line (?P<line>\d+), column (?P<column>\d+)\)"
)


def inline_table_problem(text: str, error: BaseException) -> Text | None:
    """For a table in braces that takes several lines or ends in a comma, as TOML 1.1 allows."""
    if not (found := _ERROR.fullmatch(str(error))):
        return None
    line, column = text.split("\n")[int(found["line"]) - 1], int(found["column"]) - 1
    before, after = line[:column].rstrip(), line[column:].lstrip()
    if not (found["unclosed"] or before.endswith(("{", ","))):
        return None
    if after.startswith("}"):
        return tr("Delete the comma before the closing brace: Paravent reads TOML 1.0, which allows none.")
    if not after or after.startswith("#"):
        return tr("A table in braces must close on the line where it opens: Paravent reads TOML 1.0.")
    return None


def located_inline_table_problem(text: str, error: BaseException) -> Text | None:
    """The same, after the number of its line."""
    found, problem = _ERROR.fullmatch(str(error)), inline_table_problem(text, error)
    if found and problem:
        return tr("line {number}: {problem}", number=int(found["line"]), problem=problem)
    return None
