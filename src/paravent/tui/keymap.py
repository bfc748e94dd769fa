"""Which key, or typed word, runs which action."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from paravent.core.language.directory import Directory
from paravent.core.language.rights import may_try
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold

if TYPE_CHECKING:
    from paravent.tui.cockpit import Cockpit

_SHOWN = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_NAMED = {
    "space": tr("Space"),
    "enter": tr("Enter"),
    "escape": tr("Esc"),
    "delete": tr("Del"),
    "tab": tr("Tab"),
}


@dataclass(frozen=True)
class Action:
    """One registry of these feeds the keys, the footer, the palette and the help."""

    id: str
    label: Text
    run: Callable[[Cockpit], object]
    # A key that types a character works while a creature is picked. Any other always works.
    keys: tuple[str, ...] = ()
    # The command that it sends: a seat that may not send it doesn't have the action.
    verb: str = ""
    # Who else has it: any seat, a GM, or the GM at this machine.
    seats: Literal["all", "gm", "local"] = "all"
    # Whether it works while the screen is turned to the players.
    discreet: bool = False
    # Whether it works in dialogs, and with no table open.
    anywhere: bool = False
    short: Text | None = None


class Keymap:
    def __init__(
        self, cockpit: Cockpit, actions: Mapping[str, Action], remapped: Mapping[str, tuple[str, ...]]
    ) -> None:
        self._cockpit = cockpit
        self._actions = actions
        taken = {key for keys in remapped.values() for key in keys}
        defaults = {a.id: tuple(key for key in a.keys if key not in taken) for a in actions.values()}
        self.keys = defaults | dict(remapped)
        self._by_key = {key: actions[name] for name, keys in self.keys.items() for key in keys}
        # What followed an action's name at the prompt.
        self.argument = ""

    def allows(self, action: Action) -> bool:
        desk = self._cockpit.desk
        if desk is None:
            return action.anywhere
        session = desk.session
        verb = session.table.rules.verbs.get(action.verb)
        if (session.screened and not action.discreet) or (
            action.verb and not (verb and may_try(session.seat, verb))
        ):
            return False
        return action.seats == "all" or (
            session.seat.is_gm and (action.seats == "gm" or self._cockpit.is_local)
        )

    def available(self) -> list[Action]:
        return [action for action in self._actions.values() if self.allows(action)]

    def typed(self) -> list[Action]:
        """The actions that are no command of the table, and go by their id at the prompt."""
        verbs = self._cockpit.desk.session.table.rules.verbs if self._cockpit.desk else {}
        return [action for action in self.available() if action.id not in verbs]

    def get(self, action_id: str) -> Action | None:
        action = self._actions[action_id]
        return action if self.allows(action) else None

    def find(self, key: str) -> Action | None:
        action = self._by_key.get(key)
        return action if action and self.allows(action) else None

    def run(self, action: Action, argument: str = "") -> None:
        self.argument = argument
        action.run(self._cockpit)

    def run_id(self, action_id: str) -> None:
        if action := self.get(action_id):
            self.run(action)

    def run_typed(self, line: str) -> bool:
        """Run the action that a line names, if it names one."""
        name, _, rest = line.partition(" ")
        # Alone, `help` opens the whole manual, which the log is too small for.
        wanted = "keys" if fold(line) in ("help", "aide", "?") else fold(name)
        action = next((action for action in self.typed() if action.id == wanted), None)
        if action is None:
            return False
        desk = self._cockpit.desk
        if action.id == "sheet" and rest.strip() and desk is not None:
            desk.picker.pick(Directory(desk.session.tx).creature(rest.strip().strip('"')).id)
        elif rest.strip() and action.id != "search":
            raise Refusal("Type {name} alone.", name=action.id)
        self.run(action, rest.strip())
        return True

    def show(self, key: str) -> str:
        if key in _NAMED:
            return self._cockpit.words(_NAMED[key])
        if key.startswith("ctrl+") and len(key) == len("ctrl+x"):
            return f"^{key[-1].upper()}"
        return _SHOWN.get(key) or (key if len(key) == 1 else key.title())

    def key_of(self, action_id: str, *, picking: bool = False) -> str:
        """The handiest key of an action that works now, or an empty string."""
        keys = [key for key in self.keys[action_id] if picking or not types(key)]
        return self.show(min(keys, key=lambda key: not types(key))) if keys else ""

    def keys_of(self, action: Action) -> str:
        return " ".join(map(self.show, self.keys[action.id]))


def types(key: str) -> bool:
    return len(key) == 1 or key == "space"
