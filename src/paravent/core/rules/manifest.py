"""What a plugin declares about itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeVar

from paravent.core.model.fields import Field
from paravent.core.text.messages import tr

F = TypeVar("F", bound=Callable[..., object])
# These take a `Game`, and a cell also a `Creature`. Both classes are built on this module.
Cell = Callable[[Any, Any], object]
Completer = Callable[[Any], Iterable[str]]
# What players may do: nothing; at any time; for a creature of theirs; on its turn in a fight only.
Players = Literal["never", "always", "own", "turn"]
_ARMOUR = tr("armour")


@dataclass(frozen=True)
class Command:
    usage: str
    summary: str
    run: Callable[..., object]
    players: Players = "never"
    complete: Mapping[str, Completer] = field(default_factory=dict)
    # The rest is for the core's own commands.
    is_step: bool = True
    any_scene: bool = False
    takes_attack_options: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]


@dataclass(frozen=True)
class Column:
    label: str
    cell: Cell


@dataclass(eq=False)
class Manifest:
    id: str
    title: str
    description: str = ""
    _: KW_ONLY
    stats: Sequence[Field] = ()
    item_stats: Sequence[Field] = ()
    options: Sequence[Field] = ()
    columns: Sequence[str] = ()
    attack_options: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)
    schema: type | None = None
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    _commands: list[Command] = field(default_factory=list, init=False, repr=False)
    _columns: list[Column] = field(default_factory=list, init=False, repr=False)

    def command(
        self,
        usage: str,
        summary: str,
        *,
        players: Players = "never",
        complete: Mapping[str, Completer] | None = None,
    ) -> Callable[[F], F]:
        """Decorate a function to make it a command. `usage` drives parsing, help and completion."""

        def register(run: F) -> F:
            self._commands.append(Command(usage, summary, run, players, complete or {}))
            return run

        return register

    def column(self, label: str) -> Callable[[Cell], Cell]:
        """Decorate a function of `(game, creature)` to make it a column of the panes."""
        if callable(label):
            raise TypeError('a column needs its heading, as in @plugin.column("Luck")')

        def register(cell: Cell) -> Cell:
            self._columns.append(Column(label, cell))
            return cell

        return register


@dataclass(eq=False, kw_only=True)
class System(Manifest):
    """A game. A plugin's module names its `System` or its `HouseRule` `plugin`."""

    armour: str = _ARMOUR.template
    open_stats: bool = False


@dataclass(eq=False, kw_only=True)
class HouseRule(Manifest):
    """An optional rule, for the given `systems` or for all."""

    systems: Sequence[str] = ()
    default_for: Sequence[str] = ()
