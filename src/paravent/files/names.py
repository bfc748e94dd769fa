"""File names as users type them, and the names that Windows doesn't allow."""

from __future__ import annotations

import glob
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from paravent.core.text.errors import Refusal

_IS_WINDOWS = sys.platform == "win32"
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]')


def user_path(text: str) -> Path:
    """`~` is the home folder. Windows's shells leave it as it is, and so do others after `=`."""
    path = Path(text)
    if not text.startswith("~") or (path.parts[0] != "~" and (_IS_WINDOWS or os.path.lexists(path.parts[0]))):
        return path
    with suppress(RuntimeError):
        return path.expanduser()
    return path


def matching_files(path: Path) -> list[Path]:
    """What a name with `*` or `?` matches, which Windows's shells leave to the program. Else the name."""
    if os.path.lexists(path):
        return [path]
    # Unlike `Path.glob`, it takes an absolute pattern and leaves out names that start with a dot.
    return sorted(map(Path, glob.glob(str(path).replace("[", "[[]")))) or [path]  # noqa: PTH207


def is_device_name(name: str) -> bool:
    """Whether Windows takes it for a device, as it does `con` and `Aux.toml`."""
    return bool(_DEVICE.fullmatch(name))


def check_new_name(path: Path) -> None:
    """Refuse a file or a folder that this system can't make under that name."""
    for name in path.parts[bool(path.anchor) :] if _IS_WINDOWS else ():
        if device := _DEVICE.fullmatch(name):
            raise Refusal(
                '{file}: Windows keeps the name "{name}" for a device. Choose another.',
                file=path,
                name=device[1],
            )
        if _FORBIDDEN.search(name):
            raise Refusal(
                '{file}: Windows allows none of < > : " | ? * in a name. Choose another.', file=path
            )
