"""Textual's command palette, over every action and every command that this seat has."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import ClassVar, NamedTuple, cast

from textual.binding import Binding, BindingType
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from paravent.core.language.french import by_language, usable_french_name
from paravent.core.text.spelling import fold
from paravent.seats.translator import Translator
from paravent.seats.views.completion import verbs_of
from paravent.tui.base import BaseApp
from paravent.tui.render.cells import fit, spread
from paravent.tui.screens.command import open_command

_NAME_WIDTH, _WIDEST = 16, 100


class _Offer(NamedTuple):
    name: str
    summary: str
    keys: str
    run: Callable[[], object]

    def score(self, typed: str) -> int:
        """0 unless each word typed starts one of its words. Its own name counts most."""
        words = fold(f"{self.name} {self.summary}").replace("-", " ").replace("'", " ").split()
        if fold(self.name).startswith(typed):
            return 3 if fold(self.name) == typed else 2
        return all(any(word.startswith(start) for word in words) for start in typed.split())


class TableCommands(Provider):
    @property
    def _app(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @cached_property
    def _offers(self) -> list[_Offer]:
        app, session = self._app, self._app.require_session()
        offers = {
            a.id: _Offer(
                app.typed_name(a), app.translate(a.label), app.keys_for(a), partial(app.action_perform, a.id)
            )
            for a in app.allowed_actions()
            if a.id != "palette"
        }
        for verb in () if session.in_players_view else verbs_of(session.tx):
            command, french = verb.command, usable_french_name(session.table.rules, verb)
            name, run = (
                session.render(by_language(command.name, french)),
                partial(open_command, app, command.name),
            )
            offers.setdefault(command.name, _Offer(name, app.translate(command.summary), "", run))
        return list(offers.values())

    def _run(self, offer: _Offer) -> None:
        with self._app.reporting():
            offer.run()

    def _line(self, offer: _Offer) -> Content:
        left = Content.assemble((fit(offer.name, _NAME_WIDTH), "bold"), offer.summary)
        return spread(left, Content.styled(f" {offer.keys}", "$muted"), min(self.app.size.width, _WIDEST) - 5)

    def _hits(self, typed: str) -> Iterator[Hit]:
        for offer in self._offers:
            if score := offer.score(typed):
                yield Hit(score, self._line(offer), partial(self._run, offer), offer.name)

    async def discover(self) -> Hits:
        for offer in self._offers:
            yield DiscoveryHit(self._line(offer), partial(self._run, offer), offer.name)

    async def search(self, query: str) -> Hits:
        # Textual's own words for this aren't translated.
        nothing = Hit(0, Content.styled(self._app.translate("Nothing fits."), "$muted"), lambda: None, query)
        for hit in list(self._hits(fold(query))) or [nothing]:
            yield hit


class Palette(CommandPalette):
    CSS_PATH = "../styles/dialogs.tcss"
    SCOPED_CSS = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "escape"),
        Binding("tab", "cursor_down"),
        Binding("shift+tab", "command_list('cursor_up')"),
    ]

    def __init__(self, translate: Translator) -> None:
        super().__init__([TableCommands], placeholder=translate("All commands. Type to search."))
