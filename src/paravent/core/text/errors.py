"""The two ways in which a command fails. Either way it changes nothing."""

from paravent.core.text.messages import Text, plugin_name, tr


class Refusal(Exception):
    """Raise it to refuse a command. Say why, and what would work."""

    def __init__(self, message: str | Text, /, **args: object) -> None:
        self.text = message if isinstance(message, Text) else tr(message, **args)
        super().__init__(self.text)


class Interruption(BaseException):
    """Stops a run of the rules. It is no `Exception`, so a plugin's `except Exception` can't catch it."""


class PluginFault(Exception):
    """A plugin raised an exception or broke a hook's contract. The exception is the `__cause__`."""

    def __init__(self, plugin: str, origin: str, place: str, problem: str | Text) -> None:
        super().__init__(plugin, origin, place, problem)
        self.plugin = plugin
        self.text = tr(
            "The plugin {plugin} ({origin}) failed in {place}: {problem}",
            plugin=plugin_name(plugin),
            origin=origin,
            place=place,
            problem=problem,
        )

    def __str__(self) -> str:
        return str(self.text)
