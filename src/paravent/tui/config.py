"""The user's config file, and the little that the app remembers between evenings."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from textual.keys import Keys

from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import hint
from paravent.folders import config_folder, state_folder
from paravent.tui.themes import LOOKS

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


def read_config(actions: Collection[str]) -> Config:
    """What is wrong in the file is reported and left out. The rest holds."""
    config, problems = Config(), list[Text | str]()
    try:
        settings = tomllib.loads(config_file().read_text("utf-8-sig"))
    except FileNotFoundError:
        return config
    except (OSError, ValueError) as error:
        settings, problems = {}, [str(error)]
    for name, value in settings.items():
        if name == "theme" and isinstance(value, str) and value in LOOKS:
            config.theme = value
        elif name == "theme":
            problems.append(_unknown(value, LOOKS))
        elif name == "keys" and isinstance(value, dict):
            problems += _read_keys(value, actions, config.keys)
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


class Habits(msgspec.Struct):
    """Losing these costs nothing, so a failure to read or write them is passed over."""

    theme: str = ""
    recent: list[str] = []
    # The campaigns that were left in the players' view, and open in it.
    screened: list[str] = []


def read_habits() -> Habits:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode((state_folder() / "habits.json").read_bytes(), type=Habits)
    return Habits()


@contextmanager
def changing_habits() -> Iterator[Habits]:
    """They are read afresh, since another window may have changed them."""
    habits = read_habits()
    yield habits
    with suppress(OSError, UnicodeError):
        state_folder().mkdir(parents=True, exist_ok=True)
        (state_folder() / "habits.json").write_bytes(msgspec.json.encode(habits))


def note_opened(path: Path) -> bool:
    """Make a campaign the most recent, and say whether it was left in the players' view."""
    with changing_habits() as habits:
        habits.recent = list(dict.fromkeys([str(path.resolve()), *habits.recent]))[:_RECENT]
    return habits.recent[0] in habits.screened


def note_screened(path: Path, *, screened: bool) -> None:
    name = str(path.resolve())
    with changing_habits() as habits:
        habits.screened = [other for other in habits.screened if other != name] + [name] * screened
