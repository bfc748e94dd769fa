"""The limits of any TOML text that is read. A "problem" names the limit that is passed."""

from __future__ import annotations

import re
from collections import Counter
from itertools import accumulate
from typing import Any

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.files.toml_outline import COMMENT, STRING

# Parsing costs time and memory for each line, and for each key, table and entry of a list.
LINES = 500_000
VALUES = 500_000
NESTING = 32

LITERAL = re.compile(f"{STRING}|{COMMENT}")
TOO_DEEP = tr("Its tables and lists nest too deep: the limit is {limit} levels.", limit=NESTING)
TOO_LARGE = tr("It has a number that is too large for TOML.")
_TOO_MUCH = tr(
    "It holds too much: the limits are {lines} lines, and {values} keys and values.",
    lines=LINES,
    values=VALUES,
)
_LONG_KEY = re.compile(rf"[,=\n](?:[^.,=\n]*+\.){{{NESTING}}}")
_LIST_HEADER = re.compile(r"\n[ \t]*+\[\[ *+([\w-]++) *+\]\]")
_BRACKET_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NO_BRACKETS = bytes(set(range(256)) - _BRACKET_STEPS.keys())


def _count_separators(text: str) -> int:
    return sum(map(text.count, "=,.["))


def _code(text: str) -> str | None:
    """The text less its strings and comments. None if it has more of those than the limits leave room for."""
    most = LINES + 2 * VALUES
    code, count = LITERAL.subn("", text, most + 1)
    return code if count <= most else None


def text_problem(text: str) -> Text | None:
    """For a text that Paravent has written. Values are estimated by counting their separators."""
    if len(text) <= min(LINES, VALUES):
        return None
    if text.count("\n") > LINES:
        return _TOO_MUCH
    if _count_separators(text) <= VALUES:
        return None
    code = _code(text)
    return _TOO_MUCH if code is None or _count_separators(code) > VALUES else None


def problem_before_parsing(text: str) -> Text | None:
    """For a text from anywhere. It costs a small part of what parsing would."""
    code = _code(text) if text.count("\n") <= LINES else None
    if code is None or _count_separators(code) > VALUES:
        return _TOO_MUCH
    brackets = code.encode(errors="ignore").translate(None, _NO_BRACKETS)
    # Brackets that never close are a mistake of syntax, which parsing names better, and just as soon.
    is_balanced = 2 * (brackets.count(b"[") + brackets.count(b"{")) == len(brackets)
    depth = max(accumulate(map(_BRACKET_STEPS.__getitem__, brackets)), default=0) if is_balanced else 0
    # `tomllib` takes quadratic time over a key with many dots.
    return TOO_DEEP if depth > NESTING + 1 or _LONG_KEY.search(f"\n{code}") else None


def check_before_parsing(text: str) -> str:
    """The text, or a `Refusal` that names the limit which it passes."""
    if problem := problem_before_parsing(text):
        raise Refusal(problem)
    return text


def long_lists(text: str, most: int) -> Counter[str]:
    """How often each `[[header]]` of one word comes, unless there are no more than `most` in all."""
    return Counter(_LIST_HEADER.findall(f"\n{_code(text)}") if text.count("[[") > most else ())


def nesting_problem(value: Any, depth: int = 0) -> Text | None:
    """For parsed values that stand `depth` levels down in their file."""
    if depth > NESTING:
        return TOO_DEEP
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            if problem := nesting_problem(inner, depth + 1):
                return problem
    elif isinstance(value, int) and value.bit_length() > 63:
        return TOO_LARGE
    return None
