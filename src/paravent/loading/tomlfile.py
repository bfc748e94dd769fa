"""A plugin's TOML files, as editors really save them."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any

from paravent.core.text.errors import Refusal
from paravent.files.decoding import read_text
from paravent.files.errors import cause
from paravent.files.toml_errors import located_inline_table_problem
from paravent.files.toml_limits import check_before_parsing
from paravent.files.toml_outline import KeyLines
from paravent.files.toml_repair import repair_keys


def read_toml(path: Path) -> dict[str, Any]:
    return read_toml_with_lines(path)[0]


def read_toml_with_lines(path: Path) -> tuple[dict[str, Any], KeyLines]:
    try:
        text = check_before_parsing(read_text(path))
        try:
            return tomllib.loads(text), KeyLines(text)
        except tomllib.TOMLDecodeError:
            text = repair_keys(text)
            return tomllib.loads(text), KeyLines(text)
    except OSError as error:
        raise Refusal("It can't be read: {cause}.", cause=cause(error)) from error
    except (ValueError, RecursionError) as error:
        if isinstance(error, tomllib.TOMLDecodeError) and (
            problem := located_inline_table_problem(text, error)
        ):
            raise Refusal("In {file}: {problem}", file=path.name, problem=problem) from error
        raise Refusal(
            '{file} is not TOML: {detail}. A line is key = 12 or key = "text", in straight quotes.',
            file=path.name,
            detail=str(error)[:120],
        ) from error
