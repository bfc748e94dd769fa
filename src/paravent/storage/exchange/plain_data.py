"""JSON and YAML as plain data, within the limits. A refusal doesn't name the file."""

from __future__ import annotations

import json
import re
from typing import Any

from paravent.core.limits import NUMBER
from paravent.core.text.errors import Refusal
from paravent.files.toml_limits import NESTING, VALUES
from paravent.storage import limits

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def _is_crowded(text: str) -> bool:
    """Values are estimated by counting the commas and brackets before them."""
    return sum(map(text.count, "[{,")) > VALUES


def _too_deep() -> Refusal:
    return Refusal("It is nested too deep: the limit is {limit} levels.", limit=NESTING)


def read_json(text: str) -> Any:
    if _is_crowded(text) and _is_crowded(_STRING.sub("", text, 2 * VALUES)):
        raise Refusal("It holds too much: the limit is {limit} values.", limit=VALUES)
    try:
        data = json.loads(text, strict=False)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise Refusal(
            "This is not valid JSON, at line {line} ({detail}).", line=error.lineno, detail=error.msg
        ) from error
    except ValueError as error:
        raise Refusal("That number is too large: the limit is {limit}.", limit=NUMBER) from error
    level = [data]
    for _ in range(NESTING):
        inner = (
            value.values() if isinstance(value, dict) else value
            for value in level
            if isinstance(value, dict | list)
        )
        level = [value for values in inner for value in values]
    if level:
        raise _too_deep()
    return data


def read_yaml(text: str) -> Any:
    """Every value is a text, a list or a table. Tags do nothing, and aliases are refused."""
    import yaml

    if len(text) > limits.YAML_SIZE:
        raise Refusal(
            "{key} is too long: the limit is {limit} characters.", key="YAML", limit=limits.YAML_SIZE
        )
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > NESTING:
                raise _too_deep()
            if isinstance(event, yaml.AliasEvent):
                raise Refusal(
                    "A value that starts with * is an alias in YAML, which isn't read. Put it in quotes."
                )
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(
            "This is not valid YAML, at line {line} of the block ({detail}).", line=line, detail=error.problem
        ) from error
    except (yaml.YAMLError, ValueError) as error:
        raise Refusal("It is not plain text, or it is damaged. Save it as text, in UTF-8.") from error
