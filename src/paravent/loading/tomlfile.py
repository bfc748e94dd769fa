"""A plugin's TOML files, as editors really save them."""

from __future__ import annotations

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from paravent.core.text.errors import Refusal

_MEGABYTES = 8
# `dégâts = 1` is not TOML, but can mean only one thing.
_ACCENTED_KEY = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|#.*)|([\w-]++)(?=[^\S\n]*[=.])""")


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")


def _tolerate(match: re.Match[str]) -> str:
    return match[0] if match[1] or match[2].isascii() else f'"{match[2]}"'


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _MEGABYTES * 2**20:
            raise Refusal("It is too large: the limit is {limit} MB.", limit=_MEGABYTES)
        text = _decode(path.read_bytes())
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_ACCENTED_KEY.sub(_tolerate, text.replace("\xa0", " ")))
    except OSError as error:
        raise Refusal("It can't be read: {cause}.", cause=error.strerror) from error
    except (ValueError, RecursionError) as error:
        raise Refusal(
            '{file} is not TOML: {detail}. A line is key = 12 or key = "text", in straight quotes.',
            file=path.name,
            detail=str(error)[:120],
        ) from error
