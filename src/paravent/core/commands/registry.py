"""The decorator that declares Paravent's own commands."""

from collections.abc import Callable
from typing import Any, TypeVar

from paravent.core.rules.manifest import Command

F = TypeVar("F", bound=Callable[..., object])


class CommandList(list[Command]):
    """A module's commands. Call it to decorate one."""

    def __call__(self, usage: str, summary: str, **traits: Any) -> Callable[[F], F]:
        def register(run: F) -> F:
            self.append(Command(usage, summary, run, **traits))
            return run

        return register
