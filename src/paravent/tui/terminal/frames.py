"""Rewrites a frame for one terminal: in the colours that it has, and in fewer bytes.

Every app of the process draws in true colour, because Textual shares styles between apps, and a style caches
the escape codes of its first use. Textual also writes both colours, then a reset, for each run of text.
"""

import re
from functools import lru_cache

from rich.color import Color, ColorSystem

_STYLE = re.compile(r"\x1b\[([\d;]*)m")
_CODE = re.compile(r"[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+")
_MOVES = re.compile(r"(?:\x1b\[\d+;\d+H|\n)*")
_REDUNDANT_MOVE = re.compile(r"\x1b\[\d+;\d+H\n?(?=\x1b\[\d+;\d+H)")
_FOREGROUND, _BACKGROUND = re.compile(r"[39]\d"), re.compile(r"4\d|10\d")


def _colour(codes: list[str], colours: ColorSystem | None) -> str:
    if not codes or colours is None:
        return ""
    if not codes[-1].startswith(("38;2;", "48;2;")):
        return codes[-1]
    layer, _, *channels = map(int, codes[-1].split(";"))
    return ";".join(Color.from_rgb(*channels).downgrade(colours).get_ansi_codes(foreground=layer == 38))


def _parts(style: str, colours: ColorSystem | None) -> tuple[list[str], str, str]:
    """A style's attributes (bold and the like), its foreground and its background."""
    codes = _CODE.findall(style)
    foreground, background = list(filter(_FOREGROUND.match, codes)), list(filter(_BACKGROUND.match, codes))
    attributes = [code for code in codes if code not in foreground + background]
    return attributes, _colour(foreground, colours), _colour(background, colours)


@lru_cache(maxsize=4096)
def _change(before: str, after: str, colours: ColorSystem | None) -> str:
    """The escape code that turns one style into another."""
    (had, *old), (has, *new) = _parts(before, colours), _parts(after, colours)
    changed = [now for then, now in zip(old, new, strict=True) if now != then]
    if had == has[: len(had)] and all(changed):
        codes = has[len(had) :] + changed
    elif had == ["1"] and not has and all(changed):
        codes = ["22", *changed]
    else:
        codes = ["0", *has, *filter(None, new)]
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def compact_frame(frame: str, colours: ColorSystem | None) -> str:
    """Write only what changes from one run of text to the next. The frame must start with no style on."""
    first, *rest = _STYLE.split(_REDUNDANT_MOVE.sub("", frame))
    out, shown, wanted = [first], "", ""
    for code, text in zip(rest[::2], rest[1::2], strict=True):
        wanted = "" if code in ("", "0") else f"{wanted};{code}" if wanted else code
        if wanted != shown and not _MOVES.fullmatch(text):
            out.append(_change(shown, wanted, colours))
            shown = wanted
        out.append(text)
    return "".join(out) + _change(shown, wanted, colours)
