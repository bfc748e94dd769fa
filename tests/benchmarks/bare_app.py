"""The yardstick: a Textual app with four panes and an input, and nothing behind them."""

from textual.app import App
from textual.containers import Grid
from textual.widgets import Input, Static


class BareApp(App):
    CSS = """
    Grid { grid-size: 2 2; height: 1fr; }
    Static { border: round $primary; height: 100%; }
    """

    def compose(self):
        self.lines = []
        yield Grid(Static("Party"), Static("Enemies"), Static("Order"), Static("Log", id="log", markup=False))
        yield Input()

    def on_mount(self):
        self.query_one(Input).cursor_blink = False

    def on_input_submitted(self, event):
        self.lines = [*self.lines[-5:], f"→ {event.value} {event.time}"]
        self.query_one("#log").update("\n".join(self.lines))
        event.input.clear()


if __name__ == "__main__":
    BareApp().run()
