"""The odds of one attack, a step at a time: the roll, the defence, then the damage.

Rolls that leave the attack and the table alike go on together, so a step's dice are gone over once for each
outcome of the step before, and not for each face. Faces are kept apart only if a later rule looks at them.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NoReturn

from msgspec.structs import astuple

from paravent.core.combat import attack as attacks
from paravent.core.combat.attack import Attack
from paravent.core.combat.rolls import Roll
from paravent.core.dice.sources import InputSource
from paravent.core.model.state import Campaign
from paravent.core.odds.paths import Effort, chances_of
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Interruption

# By what came of the attack.
_Chances = dict[Any, Fraction]
_Step = Callable[[Transaction, Attack], object]
_STEPS: Sequence[_Step] = (attacks.roll_to_hit, attacks.defend, attacks.conclude)


class _FacesRead(Interruption):
    pass


class _UnknownFaces:
    """It stands for the faces of several rolls, and stops whatever looks at it."""

    def _read(self, *args: object) -> NoReturn:
        raise _FacesRead

    __iter__ = __len__ = __getitem__ = __contains__ = __getattr__ = __add__ = __radd__ = _read
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __repr__ = _read


_UNKNOWN: Any = _UnknownFaces()


class StepByStep:
    def __init__(
        self, result: Callable[[Transaction], Hashable], check: Callable[[Transaction], None], effort: Effort
    ) -> None:
        """`result` reads the table after the attack. `check` sees it after each step."""
        self._result, self._check, self._effort = result, check, effort

    def chances(self, attack: Attack, steps: Sequence[_Step] = _STEPS) -> Generator[None, None, _Chances]:
        play = partial(self._play, attack, attack._tx.result(), steps[0])
        if len(steps) == 1:
            return (yield from chances_of(lambda dice: self._result(play(dice)._tx), self._effort))
        outcomes, total = _Outcomes(), _Chances()
        reached = yield from chances_of(lambda dice: outcomes.key(play(dice)), self._effort)
        for index, after in enumerate(outcomes.attacks):
            by_faces = {faces: chance for (at, faces), chance in reached.items() if at == index}
            for weight, later in (yield from self._go_on(after, by_faces, steps[1:])):
                for result, chance in later.items():
                    total[result] = total.get(result, 0) + weight * chance
        return total

    def _go_on(
        self, attack: Attack, by_faces: dict[tuple[int, ...] | None, Fraction], steps: Sequence[_Step]
    ) -> Generator[None, None, list[tuple[Fraction, _Chances]]]:
        if len(by_faces) > 1 and None not in by_faces:
            attack.faces = _UNKNOWN
            try:
                return [(sum(by_faces.values(), Fraction()), (yield from self.chances(attack, steps)))]
            except _FacesRead:
                pass
        found = []
        for faces, chance in by_faces.items():
            attack.faces = _UNKNOWN if faces is None else faces
            found.append((chance, (yield from self.chances(attack, steps))))
        return found

    def _play(self, attack: Attack, table: Campaign, step: _Step, dice: InputSource) -> Attack:
        tx = attack._tx.copy(dice, table)
        step(tx, copy := attack._copy_to(tx))
        self._check(tx)
        return copy


class _Outcomes:
    """The different states that a step has led to, faces aside."""

    def __init__(self) -> None:
        self.attacks: list[Attack] = []
        self._states: list[object] = []

    def key(self, attack: Attack) -> tuple[int, tuple[int, ...] | None]:
        tx, faces, attack.faces = attack._tx, attack.faces, ()
        fields = [_comparable(value) for value in astuple(attack) if value is not tx]
        state = fields, tx.effect_dice, tx.result()
        index = next((at for at, known in enumerate(self._states) if known == state), len(self._states))
        if index == len(self._states):
            self._states.append(state)
            self.attacks.append(attack)
        return index, None if faces is _UNKNOWN else tuple(faces)


def _comparable(value: object) -> object:
    """Each copy of the table has its own `Creature`s."""
    if isinstance(value, dict):
        return {key: _comparable(inner) for key, inner in value.items()}
    if isinstance(value, Roll):
        return value.natural, value.total, value.degree, value.edge
    return value.id if isinstance(value, Creature) else value
