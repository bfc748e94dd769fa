"""A creature, as the rules see it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from paravent.core.dice.notation import parse_dice
from paravent.core.model.state import WEAPON_KEYS, Item, Sheet, Value
from paravent.core.runtime import hooks
from paravent.core.text import spelling
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Mentionable, Who, tr

if TYPE_CHECKING:
    from paravent.core.runtime.transaction import Transaction


class Creature(Mentionable):
    """Always up to date, and read-only: change it through `Game`. It is valid for one command."""

    __slots__ = ("_sheet", "_tx", "id")

    def __init__(self, tx: Transaction, sheet: Sheet) -> None:
        self._tx = tx
        self._sheet = sheet
        self.id = sheet.id

    def __repr__(self) -> str:
        return f"<Creature {self.name}>"

    def _mention(self) -> Who:
        sheet = self._sheet
        return Who(sheet.id, sheet.name, sheet.side, sheet.alias, sheet.hidden)

    @property
    def name(self) -> str:
        """Its true name. In a message, pass the creature instead, so that players read its alias."""
        return self._sheet.name

    @property
    def side(self) -> str:
        """Its side. A foe is a creature of another."""
        return self._sheet.side

    @property
    def life(self) -> int:
        """The life that it has left."""
        return self._sheet.life

    @property
    def max_life(self) -> int:
        """Its life when unhurt."""
        return self._sheet.max_life

    @property
    def is_down(self) -> bool:
        """Whether its life is 0."""
        return self._sheet.life <= 0

    @property
    def is_hero(self) -> bool:
        """Whether it is a player's hero. A companion, whom a hero leads, is neither hero nor monster."""
        return self._sheet.kind == "hero"

    @property
    def is_monster(self) -> bool:
        """Whether it is the GM's."""
        return self._sheet.kind == "monster"

    @property
    def leader(self) -> Creature | None:
        """Whom it goes with, and acts right after."""
        return self._tx.creatures.get(self._sheet.leader)

    @property
    def in_fight(self) -> bool:
        """Whether it has a place in the turn order."""
        return self._tx.fight is not None and self.id in self._tx.fight.members

    @property
    def has_acted(self) -> bool:
        """Whether it has played in this round."""
        return self._tx.fight is not None and self.id in self._tx.fight.acted

    @property
    def items(self) -> tuple[Item, ...]:
        """What it carries."""
        return self._sheet.items

    @property
    def weapon(self) -> Item | None:
        """The weapon in hand: the first unbroken one that it carries."""
        for item in self._sheet.items:
            if item.is_weapon and not item.props.get("broken"):
                return item
        return None

    @property
    def effects(self) -> list[str]:
        """The names of the effects that are on it."""
        return [effect.name for effect in self._sheet.effects]

    def has_item(self, name: str) -> bool:
        """Whether it carries an unbroken item of this name, in any case, with or without accents."""
        wanted = spelling.fold(name)
        return any(spelling.fold(item.name) == wanted and not item.get("broken") for item in self.items)

    def has_effect(self, name: str) -> bool:
        """Whether an effect of this name is on it."""
        effects = self._sheet.effects
        return bool(effects) and any(spelling.fold(e.name) == spelling.fold(name) for e in effects)

    def base(self, stat: str) -> Value | None:
        """A stat as the sheet has it, or its default, before any effect, weapon or rule."""
        return self._base(self._key(stat))

    def _key(self, name: str) -> str:
        """The key of a stat, from any of its names."""
        field = self._tx.rules.stats.find(name)
        return field.key if field else name

    def _base(self, stat: str) -> Value | None:
        value = self._sheet.stats.get(stat)
        if value is not None:
            return value
        if stat in ("life", "max_life"):
            return self.life if stat == "life" else self.max_life
        return self._tx.rules.stats.defaults.get(stat)

    def value(self, stat: str) -> Value | None:
        """A stat in force, of any kind, or None if it has none."""
        stat = self._key(stat)
        return self._in_force(stat, self.weapon if stat in WEAPON_KEYS else None)

    def stat(self, stat: str) -> int:
        """A number in force. If it has none, the command is refused, saying how to set it."""
        value = self.value(stat)
        if type(value) is not int:
            known = self._tx.rules.stats
            if known.find(stat) is None and not known.is_open:
                raise LookupError(
                    f"no stat is called {stat!r}. {spelling.hint(stat, (f.key for f in known))}"
                )
            raise MissingStat(self, self._key(stat))
        return value

    def _in_force(self, stat: str, weapon: Item | None, default: Value | None = None) -> Value | None:
        value = weapon.props[stat] if weapon and stat in weapon.props else self._base(stat)
        if value is None:
            value = default
        shift = 0
        for effect in self._sheet.effects:
            shift += effect.modifiers.get(stat, 0)
        if type(value) is int:
            return hooks.pass_value(self._tx, "stat_value", value + shift, self, stat)
        if shift and isinstance(value, str):
            field = self._tx.rules.stats.find(stat)
            if field and field.kind == "dice":
                return parse_dice(value).plus(shift).value
        return value


class MissingStat(Refusal):
    def __init__(self, who: Creature, stat: str) -> None:
        text = tr(
            "{who} has no {label}. Give it with: set {who} {stat}=N",
            who=who,
            label=who._tx.rules.stats.label(stat),
            stat=stat,
        )
        super().__init__(text)
        self.stat = stat
