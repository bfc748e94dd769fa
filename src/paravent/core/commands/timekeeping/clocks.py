"""Progress clocks: segments that the GM fills until something happens."""

import re
from difflib import get_close_matches

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.commands.registry import CommandList
from paravent.core.model.calendar import ProgressClock
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_number
from paravent.core.timeline import telling

commands = CommandList()
_USUAL_SIZE = 4


def _check_new(name: str, clocks: dict[str, ProgressClock], *, has_size: bool, must_exist: bool) -> None:
    """Without a size, a name that is nearly a clock's is a slip, and no new clock."""
    near = [key for key in clocks if key.startswith(fold(name))] or get_close_matches(
        fold(name), clocks, 3, 0.8
    )
    if must_exist or (near and not has_size):
        raise Refusal(
            'No clock is called "{name}". {hint} To start one, give its size=N.',
            name=name,
            hint=hint(name, [clocks[key].name for key in near or clocks]),
        )
    if not has_size and re.search(r" (?:[+-]?[0-9]+|tick|size|taille)$", fold(name)):
        raise Refusal(
            'To start a clock called "{name}", give its size=N. To fill one, give tick=N.', name=name
        )
    if len(clocks) >= limits.CLOCKS:
        raise Refusal("A party has {limit} clocks at most.", limit=limits.CLOCKS)


@commands(
    "clock NAME [size=N] [tick=N] [secret] [reveal] [forget]",
    "Start a progress clock, or fill its segments. A negative tick empties some.",
    complete={"NAME": lambda tx, owner: [clock.name for clock in tx.party.clocks]},
)
def clock(
    tx: Transaction,
    name: str,
    size: int | None = None,
    tick: int = 0,
    secret: bool | None = None,
    reveal: bool = False,
    forget: bool = False,
) -> int:
    if secret and reveal:
        raise Refusal("Give secret or reveal, not both.")
    clocks = {fold(clock.name): clock for clock in tx.party.clocks}
    if (old := clocks.get(fold(name))) is None:
        _check_new(name, clocks, has_size=size is not None, must_exist=forget or reveal or tick < 0)
        old = ProgressClock(name, _USUAL_SIZE)
    size = old.size if size is None else read_number("size", size, 1, limits.SEGMENTS)
    is_secret = not reveal and (old.secret if secret is None else secret)
    new = replace(old, size=size, filled=max(0, min(size, old.filled + tick)), secret=is_secret)
    if forget:
        del clocks[fold(name)]
        said = tr("The clock {name} is gone.", name=old.name)
    else:
        clocks[fold(name)] = new
        said = tr("{name}: {filled}/{size}.", name=new.name, filled=new.filled, size=size)
        said = tr("{text} The clock is full.", text=said) if new.filled == size else said
    tx.change_party(clocks=tuple(clocks.values()))
    telling.tell_party(tx, said, secret=is_secret or (forget and old.secret))
    return new.filled
