"""What every command of the program is given."""

from __future__ import annotations

import sys
from argparse import Namespace
from functools import cached_property

from paravent.core.errors import Refusal
from paravent.core.ruleset import Ruleset
from paravent.core.table import Table
from paravent.core.text import Text
from paravent.loading import Shelf, plugins_folder
from paravent.views.words import Words


class Context:
    def __init__(self, args: Namespace, language: str) -> None:
        self.args = args
        self.language = language
        self.words = Words(language)
        self._worded: tuple[Ruleset, Words] | None = None

    @cached_property
    def shelf(self) -> Shelf:
        for folder in self.args.plugins:
            if not folder.is_dir():
                raise Refusal("--plugins takes a folder, and {folder} is not one.", folder=folder)
        return Shelf([plugins_folder(), *self.args.plugins])

    def words_at(self, table: Table) -> Words:
        """Words with the terms of a table's game. A script asks for them at each command."""
        if self._worded is None or self._worded[0] is not table.rules:
            self._worded = table.rules, Words(self.language, table.rules.plugins)
        return self._worded[1]

    def warn(self, message: Text) -> None:
        print(self.words(message), file=sys.stderr)
