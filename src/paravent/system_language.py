"""The user's language on Windows and macOS, which keep it outside the environment."""

import sys
from contextlib import suppress
from pathlib import Path


def system_locale() -> str:
    """A name such as `fr_FR` or `fr-CA`, or an empty one."""
    name = ""
    if sys.platform == "win32":
        import ctypes
        import locale

        # The low ten bits are the language. Its first region stands for all, as Python's table lacks some.
        language = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF
        name = locale.windows_locale.get(0x400 | language, "")
    elif sys.platform == "darwin":
        import plistlib

        with suppress(Exception):  # plistlib raises many kinds, and English will do.
            settings = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            name = str(plistlib.loads(settings.read_bytes())["AppleLanguages"][0])
    return name
