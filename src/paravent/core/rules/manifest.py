"""What a plugin declares about itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal, TypeVar

from paravent.core.model.fields import Field
from paravent.core.rules.importers import Importer, ReadImport
from paravent.core.rules.moments import Fact, Moment
from paravent.core.rules.states import Condition, Feature
from paravent.core.text.messages import tr

F = TypeVar("F", bound=Callable[..., object])
# These take a `Game`, and all but a completer also a `Creature`. Both classes import this module.
Cell = Callable[[Any, Any], object]
Completer = Callable[[Any], Iterable[str]]
Offered = Callable[[Any, Any], object]
StatusText = Callable[[Any], object]
ReadCue = Callable[[Any, re.Match[str]], str | None]
# What players may do: nothing; at any time; for a creature of theirs; on its turn in a fight only.
Players = Literal["never", "always", "own", "turn"]
_ARMOUR, DOWN = tr("armour"), tr("down")


@dataclass(frozen=True)
class Command:
    """A command and its traits. Built-in functions take a `Transaction` where a plugin's take a `Game`."""

    usage: str
    summary: str
    run: Callable[..., object]
    players: Players = "never"
    # By placeholder, what lists its values. Paravent's own also take the creature named so far, or None.
    complete: Mapping[str, Callable[..., Iterable[str]]] = field(default_factory=dict)
    # Whether it belongs in a creature's menu. With None, it always does.
    offered: Offered | None = None

    # Plugins can't set the rest.
    _: KW_ONLY
    # It answers a question, and leaves nothing in the log.
    only_looks: bool = False
    # With no more than its first argument, it only looks.
    reads_alone: bool = False
    # It undoes or redoes a step.
    moves_in_history: bool = False
    # What it turns the screen to. For a seat that has its own, that alone changes nothing in the campaign.
    turns_to: Literal["", "scene", "party"] = ""
    for_spectators: bool = False
    # It may name creatures of other scenes.
    any_scene: bool = False
    # It may name the heroes of other parties, wherever they are.
    any_party: bool = False
    # In its WHO…, the name of a side includes the absent.
    finds_absent: bool = False
    # In its WHO…, the name of a side leaves out the dead.
    spares_dead: bool = False
    # The member of the manifests whose options its usage line gains.
    takes: Literal["", "attack_options", "test_options"] = ""
    # Its questions take their default answers.
    never_asks: bool = False
    # Which of its dice may be real: those that the table's setting covers, none, or all when heroes' are.
    real_dice: Literal["by setting", "never", "as a hero's"] = "by setting"
    # Whose stats its form shows.
    makes: Literal["heroes", "monsters"] | None = None
    # What its `KEY=V` pairs may set, given the name that it has read, if not an item's numbers.
    pair_fields: Callable[[Any, str], Iterable[Field]] | None = None
    # Its place in a creature's menu, from 1. The default comes after the commonest commands.
    menu_rank: int = 20
    # Its first WHO may be left out where there is one hero.
    implies_hero: bool = False
    # For whom it is only talk, which is no step of undo.
    aside_for: Literal["nobody", "players", "all"] = "nobody"
    # Players may give it only while there is no fight.
    not_in_fights: bool = False
    # It gets its DICE or AMOUNT as typed, with the labels.
    reads_labels: bool = False
    # Its xN may be dice, which it rolls.
    rolls_count: bool = False

    @property
    def is_step(self) -> bool:
        """Whether it goes into the history, where `undo` can take it back."""
        return not (self.only_looks or self.moves_in_history)

    @property
    def name(self) -> str:
        return self.usage.split()[0]


@dataclass(frozen=True)
class ComputedColumn:
    label: str
    cell: Cell


@dataclass(frozen=True)
class Status:
    text: StatusText
    public: bool


@dataclass(frozen=True)
class SheetSection:
    title: str
    lines: Cell
    secret: bool


@dataclass(frozen=True)
class Pane:
    title: str
    rows: StatusText
    public: bool


@dataclass(frozen=True)
class KeyBinding:
    key: str
    command: str
    # The argument whose value a second letter chooses. Without one, the key opens the command's form.
    ask: str
    name: str
    label: str


@dataclass(frozen=True)
class CueReader:
    pattern: re.Pattern[str]
    command: ReadCue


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
    test_options: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)
    schema: type | None = None
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    conditions: Sequence[Condition] = ()
    features: Sequence[Feature] = ()
    damage_types: Sequence[str] = ()
    _statuses: list[Status] = field(default_factory=list, init=False, repr=False)
    _forecast_notes: list[StatusText] = field(default_factory=list, init=False, repr=False)
    _sections: list[SheetSection] = field(default_factory=list, init=False, repr=False)
    _panes: list[Pane] = field(default_factory=list, init=False, repr=False)
    _keys: list[KeyBinding] = field(default_factory=list, init=False, repr=False)
    _commands: list[Command] = field(default_factory=list, init=False, repr=False)
    _importers: list[Importer] = field(default_factory=list, init=False, repr=False)
    _cues: list[CueReader] = field(default_factory=list, init=False, repr=False)
    _columns: list[ComputedColumn] = field(default_factory=list, init=False, repr=False)

    def command(
        self,
        usage: str,
        summary: str,
        *,
        players: Players = "never",
        complete: Mapping[str, Completer] | None = None,
        offered: Offered | None = None,
    ) -> Callable[[F], F]:
        """Decorate a function to make it a command. `usage` drives parsing, help and completion.

        `offered` is a function of `(game, creature)`: whether the command belongs in that creature's menu.
        """

        def register(run: F) -> F:
            command = Command(usage, summary, run, players, complete or {}, offered)
            # A plugin's `create` makes a hero by the rules. Its dice are rolled before that hero exists.
            if str(usage).split()[:1] == ["create"]:
                command = replace(command, makes="heroes", real_dice="as a hero's")
            self._commands.append(command)
            return run

        return register

    def key(self, key: str, command: str, *, ask: str = "", name: str = "", label: str = "") -> None:
        """Bind a letter to a command. `name` and `label` are the action's, and by default the command's."""
        self._keys.append(KeyBinding(key, command, ask, name, label))

    def column(self, label: str) -> Callable[[Cell], Cell]:
        """Decorate a function of `(game, creature)` to make it a column of the panes."""
        if callable(label):
            raise TypeError('a column needs its heading, as in @plugin.column("Luck")')

        def register(cell: Cell) -> Cell:
            self._columns.append(ComputedColumn(label, cell))
            return cell

        return register

    def status(self, *, public: bool = False) -> Callable[[StatusText], StatusText]:
        """Decorate a function of `(game)` that gives a few words for the table's header, or None."""

        def register(text: StatusText) -> StatusText:
            self._statuses.append(Status(text, public))
            return text

        return register

    def pane(self, title: str, *, public: bool = False) -> Callable[[StatusText], StatusText]:
        """Decorate a function of `(game)` that gives the rows of a pane: texts, or `PaneRow`s."""
        if callable(title):
            raise TypeError('a pane needs its title, as in @plugin.pane("Clocks")')

        def register(rows: StatusText) -> StatusText:
            self._panes.append(Pane(title, rows, public))
            return rows

        return register

    def forecast_note(self) -> Callable[[StatusText], StatusText]:
        """Decorate a function of `(game)` that gives a sentence to put beside a forecast, or None."""

        def register(text: StatusText) -> StatusText:
            self._forecast_notes.append(text)
            return text

        return register

    def importer(self, title: str) -> Callable[[ReadImport], ReadImport]:
        """Decorate a function of `(source)` that gives the creatures of a format, and none for any other."""
        if callable(title):
            raise TypeError('an importer needs its title, as in @plugin.importer("Stat blocks")')

        def register(read: ReadImport) -> ReadImport:
            self._importers.append(Importer(title, read))
            return read

        return register

    def cue(self, pattern: str) -> Callable[[ReadCue], ReadCue]:
        """Decorate a function of `(game, match)` that gives the command that a phrase of notes calls for."""
        if callable(pattern):
            raise TypeError('a cue needs its pattern, as in @plugin.cue("test your luck")')

        def register(command: ReadCue) -> ReadCue:
            self._cues.append(CueReader(re.compile(pattern), command))
            return command

        return register

    def section(self, title: str, *, secret: bool = False) -> Callable[[Cell], Cell]:
        """Decorate a function of `(game, creature)` that gives the lines of a section of the sheet."""
        if callable(title):
            raise TypeError('a section needs its title, as in @plugin.section("Wounds")')

        def register(lines: Cell) -> Cell:
            self._sections.append(SheetSection(title, lines, secret))
            return lines

        return register


@dataclass(eq=False, kw_only=True)
class System(Manifest):
    """A game. A plugin's module names its `System` or its `HouseRule` `plugin`."""

    armour: str = _ARMOUR.template
    down: str = DOWN.template
    open_stats: bool = False
    gamebook: bool = False
    has_life: bool = True
    has_fights: bool = True
    tactic: Literal["plain", "all"] = "plain"
    bestiary: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    other_names: Callable[[], Mapping[str, str]] = dict
    coins: Mapping[str, float] = field(default_factory=dict)
    moments: Sequence[Moment] = ()
    turn_parts: Sequence[str] = ()
    round_seconds: float = 6
    migrate: Callable[[dict[str, Any]], None] | None = None
    _facts: list[Fact] = field(default_factory=list, init=False, repr=False)

    def fact(
        self,
        key: str,
        kind: Literal["flag", "number", "text"],
        *,
        of: Literal["attack", "creature"],
        choices: Sequence[str] = (),
    ) -> Callable[[F], F]:
        """Decorate a function of `(game, attack)` or `(game, creature)` to make it a word of conditions."""

        def register(read: F) -> F:
            self._facts.append(Fact(Field(key, key, kind, choices=choices), of, read))
            return read

        return register


@dataclass(eq=False, kw_only=True)
class HouseRule(Manifest):
    """An optional rule, for the given `systems` or for all."""

    systems: Sequence[str] = ()
    default_for: Sequence[str] = ()
    _advice: list[StatusText] = field(default_factory=list, init=False, repr=False)

    def advice(self) -> Callable[[StatusText], StatusText]:
        """Decorate a function of `(game)` that gives a sentence for the rules screen, or None."""

        def register(text: StatusText) -> StatusText:
            self._advice.append(text)
            return text

        return register
