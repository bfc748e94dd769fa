"""A roll, once read: a sum of throws, products and stats. `str` gives the one spelling that sheets keep."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple

from paravent.core import limits

RollDie = Callable[[int], int]


class Throw(NamedTuple):
    """Like dice, of which `keep` count."""

    sign: int
    number: int
    sides: int
    keep: int
    lowest: bool = False
    # "!": the highest face adds a die. "F": faces count -1, 0 and +1. "66": tens, then units.
    kind: Literal["", "!", "F", "66"] = ""

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else ""
        sides = "F" if self.kind == "F" else f"{self.sides}{self.kind}"
        return "d66" if self.kind == "66" else f"{self.number}d{sides}{keep}"

    def roll(self, die: RollDie) -> int:
        if self.number == 1 and not self.kind:
            return die(self.sides)
        faces = [die(self.sides) for _ in range(self.number)]
        if self.kind == "66":
            return 10 * faces[0] + faces[1]
        if self.kind == "!":
            for face in faces:  # It goes over the added dice too.
                if face == self.sides and len(faces) < self.number + limits.EXPLOSIONS:
                    faces.append(die(self.sides))
        if self.keep < self.number:
            faces = sorted(faces, reverse=not self.lowest)[: self.keep]
        return sum(faces) - 2 * len(faces) * (self.kind == "F")

    def bounds(self) -> tuple[int, int]:
        if self.kind in ("66", "F"):
            return (11, 66) if self.kind == "66" else (-self.keep, self.keep)
        added = limits.EXPLOSIONS if self.kind == "!" and self.keep == self.number else 0
        return self.keep, (self.keep + added) * self.sides

    def highest(self) -> int:
        """With every die on its highest face, and none exploding."""
        return self._replace(kind="").bounds()[1] if self.kind == "!" else self.bounds()[1]

    def twice(self) -> Dice:
        if self.keep < self.number or self.kind == "66":
            return Dice((self, self), 0)
        return Dice((self._replace(number=2 * self.number, keep=2 * self.keep),), 0)


class Product(NamedTuple):
    """A division rounds down."""

    sign: int
    left: Dice
    operator: Literal["*", "/"]
    right: Dice

    def __str__(self) -> str:
        return f"{self.left.bracketed()}{self.operator}{self.right.bracketed()}"

    def of(self, left: int, right: int) -> int:
        return left * right if self.operator == "*" else left // right

    def roll(self, die: RollDie) -> int:
        return self.of(self.left.roll(die), self.right.roll(die))

    def bounds(self) -> tuple[int, int]:
        ends = [self.of(left, right) for left in self.left.bounds() for right in self.right.bounds()]
        return min(ends), max(ends)


class StatTerm(NamedTuple):
    """A stat of the roller. `Dice.with_stats` puts its number in before the roll."""

    sign: int
    name: str

    def __str__(self) -> str:
        return self.name

    def roll(self, die: RollDie) -> int:
        raise LookupError(f"the stat {self.name} has no number yet")

    def bounds(self) -> tuple[int, int]:
        return -limits.DIE_SIDES, limits.DIE_SIDES


Term = Throw | Product | StatTerm


class Dice(NamedTuple):
    terms: tuple[Term, ...]
    constant: int
    # The stats that it names, at any depth.
    stats: tuple[str, ...] = ()

    def __str__(self) -> str:
        constant = f"{self.constant:+}" if self.constant or not self.terms else ""
        terms = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return (terms + constant).removeprefix("+")

    def bracketed(self) -> str:
        """As a side of a product."""
        is_one = len(self.terms) == 1 and not self.constant and not isinstance(self.terms[0], Product)
        text = str(self)
        return text if (is_one or not self.terms) and not text.startswith("-") else f"({text})"

    @property
    def value(self) -> int | str:
        """The form that a sheet keeps: a number if nothing is rolled."""
        return str(self) if self.terms else self.constant

    def plus(self, number: int) -> Dice:
        return self._replace(constant=self.constant + number)

    def roll(self, die: RollDie) -> int:
        total = self.constant
        for term in self.terms:
            total += term.sign * term.roll(die)
        return total

    def bounds(self) -> tuple[int, int]:
        """Its lowest total and its highest."""
        ends = [sorted(term.sign * end for end in term.bounds()) for term in self.terms]
        return self.constant + sum(low for low, _ in ends), self.constant + sum(high for _, high in ends)

    def throws(self) -> Iterator[Throw]:
        for term in self.terms:
            if isinstance(term, Throw):
                yield term
            elif isinstance(term, Product):
                yield from (*term.left.throws(), *term.right.throws())

    def with_throws(self, change: Callable[[Throw], Dice]) -> Dice:
        """With other dice in place of each throw. `change` is given the throw without its sign."""
        terms, constant = list[Term](), self.constant
        for term in self.terms:
            if isinstance(term, Throw):
                new = change(term._replace(sign=1))
                terms += [inner._replace(sign=term.sign) for inner in new.terms]
                constant += term.sign * new.constant
            elif isinstance(term, Product):
                terms.append(term._replace(left=term.left.with_throws(change)))
            else:
                terms.append(term)
        return Dice(tuple(terms), constant, self.stats)

    def highest(self) -> int:
        """With every die on its highest face, and none exploding."""
        return self.with_throws(lambda throw: Dice((), throw.highest())).bounds()[1]

    def with_stats(self, numbers: Mapping[str, int]) -> Dice:
        terms = tuple(
            term._replace(left=term.left.with_stats(numbers), right=term.right.with_stats(numbers))
            if isinstance(term, Product)
            else term
            for term in self.terms
            if not isinstance(term, StatTerm)
        )
        added = sum(term.sign * numbers[term.name] for term in self.terms if isinstance(term, StatTerm))
        return Dice(terms, self.constant + added)


def sum_of(parts: list[Dice]) -> Dice:
    stats = tuple(dict.fromkeys(stat for part in parts for stat in part.stats))
    return Dice(tuple(term for part in parts for term in part.terms), sum(p.constant for p in parts), stats)
