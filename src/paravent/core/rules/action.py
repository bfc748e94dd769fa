"""Something that a creature can do, as plugins list it, and a tactic's choice among such things."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from paravent.core.model.state import Item
from paravent.core.text.messages import Text

# The part of a turn's budget that every system has.
ACTION = "action"
_TARGETS = ("foe", "ally", "anyone", "none")


class Action(Struct, frozen=True):
    """Without `run`, it is one attack. `run` takes a `Game`, the `Creature` that acts, and its targets."""

    name: str | Text
    run: Callable[[Any, Any, list[Any]], object] | None = None
    # A kind of creature, or a list of the only creatures that it can be aimed at.
    targets: Literal["foe", "ally", "anyone", "none"] | Sequence[Any] = "foe"
    most: int = 1
    spends: str | Mapping[str, int] = ACTION
    out_of_turn: bool = False
    item: Item | None = None
    summary: str | Text = ""
    refusal: str | Text = ""
    data: Any = None
    # For an attack with no item: its damage dice, and the feature whose rules are in force during it.
    damage: int | str | None = None
    feature: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.targets, str) and self.targets not in _TARGETS:
            raise ValueError(f"targets is a list of creatures or one of {_TARGETS}, not {self.targets!r}")
        if not isinstance(self.name, (str, Text)) or not (self.run is None or callable(self.run)):
            raise TypeError('an action is made as in Action("Shove", shove), where shove is a function')
        if not isinstance(self.spends, (str, dict)):
            raise TypeError(f'spends is a name or a dict, as in {{"action": 2}}, not {self.spends!r}')
        if self.run is None and (self.targets == "none" or self.most != 1):
            raise ValueError("an action without run is one attack, on one target")

    @property
    def is_attack(self) -> bool:
        """Whether it is one attack, which the attack's hooks resolve."""
        return self.run is None

    def changed(self, **values: Any) -> Action:
        """A copy with other values."""
        return replace(self, **values)


class Choice(Struct, frozen=True):
    """What a creature does next under `auto`. With no action, it does no more in this turn."""

    action: Action | None
    targets: Sequence[Any] = ()
