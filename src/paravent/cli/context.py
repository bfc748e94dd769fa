"""What every command of the program is given."""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import cached_property

from paravent.core.engine.table import Table
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text
from paravent.loading import PluginRegistry, plugins_folder
from paravent.seats.translator import Translator


class Context:
    def __init__(self, args: Namespace, language: str) -> None:
        self.args = args
        self.set_language(language)

    def set_language(self, language: str) -> None:
        self.language = language
        self.translate = Translator(language)
        self._table_translator: tuple[Ruleset, Translator] | None = None

    @cached_property
    def registry(self) -> PluginRegistry:
        for folder in self.args.plugins:
            if not folder.is_dir():
                raise Refusal("--plugins takes a folder, and {folder} is not one.", folder=folder)
        return PluginRegistry([plugins_folder(), *self.args.plugins])

    def translator_at(self, table: Table) -> Translator:
        """A translator that knows the terms of the table's game. Cached, as a script needs it often."""
        if self._table_translator is None or self._table_translator[0] is not table.rules:
            # A rule's id is English enough for an English sentence. A French one has its title.
            find_plugin = None if self.language == "en" else table.find_plugin
            self._table_translator = (
                table.rules,
                Translator(self.language, table.rules.translated, find_plugin=find_plugin),
            )
        return self._table_translator[1]

    def warn(self, message: Text) -> None:
        print(self.translate(message), file=sys.stderr)
