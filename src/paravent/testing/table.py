from __future__ import annotations

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from msgspec.structs import replace

from paravent.core.engine import table
from paravent.core.language.directory import Directory
from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.state import Campaign
from paravent.core.rules.manifest import Command
from paravent.core.rules.plugin import Plugin
from paravent.core.runtime.creature import Creature
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text
from paravent.loading import PluginRegistry
from paravent.loading.errors import LoadError
from paravent.loading.modules import from_file, from_module
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_json, state_json
from paravent.seats.views.scene import SceneView

# An installed plugin's id, a module, or the path of a .py or .toml file.
PluginSource = str | ModuleType | PathLike[str]

# With its traits, a name is found in any scene and any party.
_ANYONE = Command("find WHO", "", lambda: None, any_scene=True, any_party=True)


class Table:
    """A campaign in memory, on which a test runs commands. The user's own plugin folder is never read."""

    def __init__(
        self, system: PluginSource, *rules: PluginSource, seed: int = 0, language: str = "en"
    ) -> None:
        registry, (system_id, *rule_ids) = _register([system, *rules])
        self._start(Campaign(system_id, house_rules=tuple(rule_ids)), registry, seed, language)
        self._warn_of_slips()

    @classmethod
    def from_toml(cls, campaign: str, *plugins: PluginSource, seed: int = 0, language: str = "en") -> Self:
        """A table from the text of a campaign file. The house rules among `plugins` are switched on."""
        from paravent.storage.campaign.reader import load

        registry, ids = _register(plugins)
        loaded = load(Path("campaign"), registry, content=campaign.encode())
        if problems := loaded.warnings or list(loaded.rules.inactive_rule_problems(loaded.campaign).values()):
            raise Refusal(problems[0])
        rules = [*loaded.campaign.house_rules, *(name for name in ids if registry.get(name).is_house_rule)]
        made = cls.__new__(cls)
        made._start(
            replace(loaded.campaign, house_rules=tuple(dict.fromkeys(rules))), registry, seed, language
        )
        made._warn_of_slips(loaded.slips)
        return made

    def _warn_of_slips(self, in_campaign: Sequence[Text] = ()) -> None:
        """`in_campaign` holds those of the campaign's own rules, with their lines."""
        slips = self._table.rules.library.slips(self._table.campaign)
        for problem in dict.fromkeys(map(str, [*in_campaign, *(s.problem for s in slips if not s.path)])):
            warnings.warn(problem, stacklevel=3)

    def _start(self, campaign: Campaign, registry: PluginRegistry, seed: int, language: str) -> None:
        self._table = table.Table(campaign, registry, seed=seed)
        self._language = language
        #: The lines that the last command logged.
        self.log: list[str] = []
        #: The faces that the last command rolled.
        self.dice: list[int] = []

    def run(self, script: str, *, player: str = "") -> Any:
        """Run commands, one a line, and return the last one's result. A refusal fails the test."""
        __tracebackhide__ = True
        result = None
        for line in map(str.strip, script.splitlines()):
            if not line or line.startswith("#"):
                continue
            reply = self._execute(line, player)
            if not reply["ok"]:
                raise AssertionError(f"{line!r} was refused: {reply['error']}")
            self.log, self.dice, result = reply["log"], reply["dice"], reply["result"]
        return result

    def refuses(self, command: str, *, player: str = "") -> str:
        """Run a command that must be refused, and return the message."""
        __tracebackhide__ = True
        reply = self._execute(command, player)
        if reply["ok"]:
            raise AssertionError(f"{command!r} was not refused: {reply['log']}")
        return str(reply["error"])

    def _execute(self, line: str, player: str) -> dict[str, Any]:
        __tracebackhide__ = True
        seat = player_seat(self._table.campaign, player) if player else Seat()
        with _failing_on_plugin_error(repr(line)):
            reply = self._table.execute(line, seat)
            if not all(plugin.built_in for plugin in self._table.rules.plugins):
                # The app would draw the columns now.
                self._cells()
            return reply_json(self._table, seat, reply, self._translator)

    @property
    def _translator(self) -> Translator:
        return Translator(self._language, self._table.rules.translated)

    def _cells(self) -> dict[int, dict[str, str]]:
        view, translate = SceneView(self._table.look(Seat())), self._translator
        return {
            row.id: {
                translate.render(label): translate.render(cell(row)) for label, cell in view.columns([row])
            }
            for row in view.rows.values()
        }

    def said(self, words: str) -> bool:
        """Whether the last command logged these words."""
        return any(words in line for line in self.log)

    def columns(self, name: str) -> dict[str, str]:
        """What the GM's pane shows for a creature of the scene, by heading."""
        with _failing_on_plugin_error("Drawing the table"):
            return self._cells()[self[name].id]

    def __getitem__(self, name: str) -> Creature:
        """A creature as it is now."""
        try:
            return Directory(self._table.look(Seat()), _ANYONE).creature(name)
        except Refusal as refusal:
            raise KeyError(str(refusal)) from None

    @property
    def state(self) -> dict[str, Any]:
        """The scene, as `paravent run --json` gives it: `round`, `turn`, `order` and `creatures`."""
        with _failing_on_plugin_error("Drawing the table"):
            return state_json(self._table.look(Seat()))


def _register(sources: Sequence[PluginSource]) -> tuple[PluginRegistry, list[str]]:
    """A registry that has these plugins, in place of any installed under the same id, and their ids."""
    given: list[Plugin] = []
    names: list[str] = []
    for source in sources:
        if isinstance(source, ModuleType):
            name = source.__name__.rpartition(".")[2].removeprefix("paravent_").replace("_", "-")
            found: list[Plugin | LoadError] = [from_module(source, name)]
        elif isinstance(source, str) and not source.lower().endswith((".py", ".toml")):
            names.append(source)
            continue
        elif not (found := from_file(Path(source).resolve())):
            raise ValueError(f"{source} holds no plugin. For a campaign, use Table.from_toml.")
        for plugin in found:
            if isinstance(plugin, LoadError):
                raise plugin
            given.append(plugin)
            names.append(plugin.id)
    registry = PluginRegistry(given=given)
    return registry, [registry.get(name).id for name in names]


class _ErrorCollector(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.errors: list[BaseException] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            self.errors.append(record.exc_info[1])


@contextmanager
def _failing_on_plugin_error(doing: str) -> Iterator[None]:
    """The table catches a plugin's exception and only logs it. Make it fail the test instead."""
    __tracebackhide__ = True
    logger, faults = logging.getLogger("paravent"), _ErrorCollector()
    logger.addHandler(faults)
    try:
        yield
    finally:
        logger.removeHandler(faults)
    for error in faults.errors[:1]:
        raise AssertionError(f"{doing} made a plugin fail: {error}") from error.__cause__ or error
