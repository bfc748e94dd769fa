"""A plugin's TOML files, as editors really save them."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path
from typing import Any

from paravent.core.text.errors import Refusal
from paravent.files.decoding import read_text
from paravent.files.errors import cause
from paravent.files.toml_errors import located_inline_table_problem
from paravent.files.toml_limits import check_before_parsing
from paravent.files.toml_outline import KeyLines

# `dégâts = 1` is not TOML, but can mean only one thing.
_ACCENTED_KEY = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)|([\w-]++)(?=[^\S\n]*[=.])""")


def _quote_accented_key(match: re.Match[str]) -> str:
    return match[0] if match[1] or match[2].isascii() else f'"{match[2]}"'


def read_toml(path: Path) -> dict[str, Any]:
    return read_toml_with_lines(path)[0]


def read_toml_with_lines(path: Path) -> tuple[dict[str, Any], KeyLines]:
    try:
        text = check_before_parsing(read_text(path))
        try:
            return tomllib.loads(text), KeyLines(text)
        except tomllib.TOMLDecodeError:
            text = _ACCENTED_KEY.sub(_quote_accented_key, text.replace("\xa0", " "))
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
