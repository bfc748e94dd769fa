"""The user's config file, and the little that the app remembers between evenings."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from textual.keys import Keys

from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import hint
from paravent.files import disk
from paravent.files.decoding import read_bytes, read_text
from paravent.files.toml_errors import located_inline_table_problem
from paravent.files.toml_limits import check_before_parsing
from paravent.folders import config_folder, state_folder
from paravent.tui.themes import THEMES

_RECENT = 12
_CHORD = re.compile(r"(?:(?:ctrl|alt|shift)\+)+(\w+)")


@dataclass
class Config:
    theme: str | None = None
    # The keys of each action that the user has remapped.
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    problems: list[Text] = field(default_factory=list)


def config_file() -> Path:
    return config_folder() / "config.toml"


def read_config(actions: Collection[str], plugin_actions: Callable[[], Collection[str]] = tuple) -> Config:
    """What is wrong in the file is reported and left out. The rest holds.

    `plugin_actions` loads every plugin, so it is called only if the file names an action that isn't ours.
    """
    config, problems = Config(), list[Text | str]()
    try:
        settings = tomllib.loads(text := check_before_parsing(read_text(config_file())))
    except FileNotFoundError:
        return config
    except Refusal as refusal:
        settings, problems = {}, [refusal.text]
    except tomllib.TOMLDecodeError as error:
        settings, problems = {}, [located_inline_table_problem(text, error) or str(error)]
    except (OSError, ValueError) as error:
        settings, problems = {}, [str(error)]
    for name, value in settings.items():
        if name == "theme" and isinstance(value, str) and value in THEMES:
            config.theme = value
        elif name == "theme":
            problems.append(_unknown(value, THEMES))
        elif name == "keys" and isinstance(value, dict):
            known = actions if value.keys() <= set(actions) else [*actions, *plugin_actions()]
            problems += _read_keys(value, known, config.keys)
        else:
            problems.append(_unknown(name, ["theme", "[keys]"]))
    config.problems = [
        tr("In {file}: {problem}", file=config_file(), problem=problem) for problem in problems
    ]
    return config


def _unknown(name: object, known: Collection[str]) -> Text:
    return tr('There is no "{name}" here. {hint}', name=name, hint=hint(str(name), known))


def _is_key(name: object) -> bool:
    if not isinstance(name, str):
        return False
    chord = _CHORD.fullmatch(name)
    last = chord[1] if chord else name
    return len(last) == 1 or last in {key.value for key in Keys}


def _read_keys(
    table: dict[str, object], actions: Collection[str], keys: dict[str, tuple[str, ...]]
) -> list[Text]:
    problems = []
    for action, value in table.items():
        names = value if isinstance(value, list) else [value]
        taken = {key for others in keys.values() for key in others}
        if action not in actions:
            problems.append(_unknown(action, actions))
        elif wrong := [name for name in names if not _is_key(name)]:
            problems.append(tr('"{key}" is no key. Write keys as "f5", "ctrl+t" or "x".', key=wrong[0]))
        elif twice := [name for name in names if name in taken]:
            problems.append(tr("{key} is given twice. Keep one.", key=twice[0]))
        else:
            keys[action] = tuple(map(str, names))
    return problems


class Preferences(msgspec.Struct):
    """Losing these costs nothing, so a failure to read or write them is passed over."""

    theme: str = ""
    language: str = ""
    recent: list[str] = []
    # The campaigns that were left in the players' view, and open in it.
    screened: list[str] = []


def read_preferences() -> Preferences:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(read_bytes(state_folder() / "habits.json"), type=Preferences)
    return Preferences()


@contextmanager
def changing_preferences() -> Iterator[Preferences]:
    """They are read afresh, since another window may have changed them."""
    preferences = read_preferences()
    yield preferences
    with suppress(OSError, UnicodeError):
        state_folder().mkdir(parents=True, exist_ok=True)
        disk.replace(state_folder() / "habits.json", msgspec.json.encode(preferences))


def note_opened(path: Path) -> bool:
    """Make a campaign the most recent, and say whether it was left in the players' view."""
    with changing_preferences() as preferences:
        preferences.recent = list(dict.fromkeys([str(path.resolve()), *preferences.recent]))[:_RECENT]
    return preferences.recent[0] in preferences.screened


def note_players_view(path: Path, *, is_on: bool) -> None:
    name = str(path.resolve())
    with changing_preferences() as preferences:
        preferences.screened = [other for other in preferences.screened if other != name] + [name] * is_on
