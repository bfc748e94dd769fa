"""The dialogs that are open, as the app and the table need them. `Dialog` itself is imported late."""

from __future__ import annotations

from textual.screen import ModalScreen

from paravent.tui.base import BaseApp


class DialogScreen(ModalScreen[None]):
    is_closed = False

    def show_error(self, message: str) -> None:
        raise NotImplementedError

    def mark_closed(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.has_closed()

    def has_closed(self) -> None:
        """Called at once, whereas it is unmounted a moment later."""

    def table_changed(self) -> None:
        """The table has changed while the dialog was open."""


def open_dialogs(app: BaseApp) -> list[DialogScreen]:
    return [
        screen for screen in app.screen_stack if isinstance(screen, DialogScreen) and not screen.is_closed
    ]


def top_dialog(app: BaseApp) -> DialogScreen | None:
    return next(reversed(open_dialogs(app)), None)


def close_dialogs(app: BaseApp, above: DialogScreen | None = None) -> None:
    """Go back to a dialog or else to the table, closing the palette too."""
    while app.screen.is_modal and app.screen is not above:
        if isinstance(app.screen, DialogScreen):
            app.screen.mark_closed()
        app.pop_screen()
