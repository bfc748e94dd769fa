"""The one repair that Paravent makes to TOML: `dégâts = 3` is not valid, but can mean only one thing."""

from __future__ import annotations

import re

from paravent.files.toml_outline import COMMENT, STRING

_CURLY = r"[“”„«»‘’][^\n“”„«»\"]*+[“”«»\"]?"
# Words, and the spaces of a French keyboard, outside strings and comments.
_LOOSE = re.compile(
    rf"{STRING}|{COMMENT}|{_CURLY}|(?P<word>[\w\u0300-\u036f-]++)(?P<key>[^\S\n]*+[=.\]])?|(?P<space>[^\S\x00-\x7f])"
)


def repair_keys(text: str) -> str:
    """The text with its accented keys in quotes, and plain spaces for no-break ones. No line moves."""
    return _LOOSE.sub(_repaired, text)


def _repaired(match: re.Match[str]) -> str:
    if match["key"]:
        word = match["word"] if match["word"].isascii() else f'"{match["word"]}"'
        return f"{word}{' ' * (len(match['key']) > 1)}{match['key'][-1]}"
    return " " if match["space"] else match[0]
