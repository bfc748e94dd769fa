"""A roll as data, and making one of a type that the system publishes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from paravent.core.dice.notation import parse_roll
from paravent.core.model.state import Value
from paravent.core.rules.chains import HookFunction
from paravent.core.rules.moments import RollType
from paravent.core.rules.plugin import Plugin
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import PluginFault
from paravent.core.text.messages import Arg, Text, tr

Reason = str | Text
_SECRET_ROLL = tr("A secret roll").template


class Roll(Struct, eq=False):
    """One roll, from the reasons for its advantage to its degree of success."""

    _type: RollType
    kind: str
    creature: Creature
    other: Creature | None = None
    attack: Any = None
    stat: str = ""
    target: int | None = None
    facts: Mapping[str, Value] = {}
    modifier: int = 0
    advantages: tuple[Reason, ...] = ()
    disadvantages: tuple[Reason, ...] = ()
    # The feature whose rules are in force during the roll.
    feature: str = ""
    fails: bool = False
    is_secret: bool = False
    faces: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()
    natural: int = 0
    # The sum of the dice that advantage or disadvantage left out.
    dropped: int | None = None
    total: int = 0
    degree: str = ""
    # What rules add once the roll's own dice have fallen.
    _added: tuple[Callable[[], int], ...] = ()
    _again: frozenset[int] = frozenset()

    @property
    def name(self) -> str:
        """The name of its `RollType`."""
        return self._type.name

    @property
    def success(self) -> bool:
        """Whether the roll, as it stands, goes its creature's way."""
        return self.degree in self._type._successes

    @property
    def edge(self) -> int:
        """1 with advantage, -1 with disadvantage, and 0 with both or neither."""
        return bool(self.advantages) - bool(self.disadvantages)

    def favour(self, reason: Reason) -> None:
        """Give it advantage, for a reason that `why` tells."""
        self.advantages += (reason,)
        self._explain("advantage", reason)

    def hinder(self, reason: Reason) -> None:
        """Give it disadvantage, for a reason that `why` tells."""
        self.disadvantages += (reason,)
        self._explain("disadvantage", reason)

    def add(self, number: int, reason: Reason) -> None:
        """Add to its modifier, for a reason that `why` tells."""
        self.modifier += number
        self._explain("roll modifier", reason, f"{number:+}")

    def _explain(self, what: str, reason: Arg, value: str = "") -> None:
        tx = self.creature._tx
        if tx.log is not None:
            tx.log.changed(tx.running or tx.rules.system, what, (self.creature,), "", value, reason)

    def reroll(self, *indexes: int) -> None:
        """Have dice rolled again, by their places in `faces`. With none given, all of them are."""
        places = range(len(self.faces))
        self._again |= {places[index] for index in indexes or places}


def make(
    tx: Transaction, roll: Roll, bonus: int | Callable[[], int], target: int | Callable[[], int] | None
) -> None:
    """The rules' say before the dice, the dice, any rerolls, then the rules' say on the outcome."""
    kind = roll._type
    if roll.feature and (index := tx.rules.rulebook.index_in_use(roll.feature)):
        tx.bring_rules(index)
    effect_dice, tx.effect_dice = tx.effect_dice, None
    if tx.log is not None:
        _explain_edges(roll)
    if tx.chains["before_roll"]:
        hooks.fire_on(tx, "before_roll", roll, _changeable_fields)
    if roll.fails:
        roll.degree, tx.effect_dice = kind.degrees[0], effect_dice
        return
    _throw(tx, roll, ())
    tx.effect_dice = {} if effect_dice is None else effect_dice
    roll.modifier += bonus if isinstance(bonus, int) else bonus()
    if callable(target):
        roll.target = target()
    tx.effect_dice = effect_dice
    for added in roll._added:
        roll.modifier += added()
    roll._added = ()
    judge(tx, roll)
    if tx.chains["reroll"] and roll.kind != "initiative":
        unused = list(tx.chains["reroll"])
        while wants_reroll(tx, roll, unused):
            _throw(tx, roll, [0 if at in roll._again else face for at, face in enumerate(roll.faces)])
            roll._again = frozenset()
            judge(tx, roll)
    if tx.chains["after_roll"]:
        hooks.fire_on(tx, "after_roll", roll, _changeable_fields)
    if roll.degree not in kind.degrees:
        raise _no_degree(tx.chains["after_roll"][-1].plugin, "after_roll", roll)


def _explain_edges(roll: Roll) -> None:
    for what, reasons in (("advantage", roll.advantages), ("disadvantage", roll.disadvantages)):
        for reason in reasons:
            roll._explain(what, reason)


def _changeable_fields(roll: Roll) -> dict[str, object]:
    return {"roll modifier": roll.modifier, "fails": roll.fails, "degree": roll.degree}


def _throw(tx: Transaction, roll: Roll, kept: Sequence[int]) -> None:
    """`kept` are the faces of the last throw, with 0 for each die that is rolled again."""
    kind, source = roll._type, tx.source
    # A player who is asked for a die would know the secret roll.
    who, purpose = (None, _SECRET_ROLL) if roll.is_secret else (roll.creature, kind.purpose)
    if kind._lone_die and not (roll.advantages or roll.disadvantages):
        face = roll.natural = source.die(kind._lone_die, who, purpose)
        roll.faces, roll.sides = (face,), (kind._lone_die,)
    else:
        _throw_several(roll, kept, lambda sides: source.die(sides, who, purpose))


def _throw_several(roll: Roll, kept: Sequence[int], new_face: Callable[[int], int]) -> None:
    kind, edge = roll._type, roll.edge
    dice = parse_roll(kind.dice)
    faces: list[int] = []
    sizes: list[int] = []

    def die(sides: int) -> int:
        face = kept[len(faces)] if len(faces) < len(kept) else 0
        faces.append(face or new_face(sides))
        sizes.append(sides)
        return faces[-1]

    roll.natural = dice.roll(die)
    if edge:
        both = sorted((roll.natural, dice.roll(die)), reverse=(edge > 0) != kind.under)
        roll.natural, roll.dropped = both
    roll.faces, roll.sides = tuple(faces), tuple(sizes)


def judge(tx: Transaction, roll: Roll) -> None:
    """Work out its total and its degree, as its dice and its modifier stand."""
    kind = roll._type
    roll.total = roll.natural + roll.modifier
    if kind.judge:
        roll.degree = kind.judge(roll)
        if roll.degree not in kind.degrees:
            raise _no_degree(tx.rules.system, "judge", roll)
    elif roll.target is None or (roll.total <= roll.target if kind.under else roll.total >= roll.target):
        roll.degree = kind.success
    else:
        roll.degree = kind.degrees[kind.degrees.index(kind.success) - 1]


def _no_degree(plugin: Plugin, place: str, roll: Roll) -> PluginFault:
    problem = tr(
        '{key} takes one of {names}, not "{value}".',
        key="degree",
        names=list(roll._type.degrees),
        value=str(roll.degree)[:40],
    )
    return PluginFault(plugin.id, plugin.origin, place, problem)


def wants_reroll(tx: Transaction, roll: Roll, unused: list[HookFunction]) -> bool:
    """Offer the dice to each `reroll` function that is `unused`. The first that rerolls is then used."""
    for impl in unused:
        hooks.fire_one(tx, impl, roll)
        if roll._again:
            unused.remove(impl)
            faces = [roll.faces[index] for index in sorted(roll._again)]
            tx.say(
                "{who} rerolls {faces}.",
                public="{who} rerolls.",
                secret=roll.is_secret,
                who=roll.creature,
                faces=faces,
            )
            if tx.log is not None:
                tx.log.credit(impl.plugin)
            return True
    return False
