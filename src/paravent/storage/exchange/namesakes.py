"""A row of a spreadsheet that has the name of a monster of the rules."""

from __future__ import annotations

from contextlib import suppress

from msgspec.structs import replace

from paravent.core.combat import roster
from paravent.core.model.fields import Field
from paravent.core.model.state import WEAPON_KEYS, Stat, Template
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, shorten
from paravent.storage.campaign.read_sheets import has_life

# The names under which a system has the numbers of a plain attack.
_ATTACK_NAMES = ("to_hit", "damage")


def _attack_fields(tx: Transaction) -> list[Field | None]:
    return [tx.rules.stats.find(name) or tx.rules.stats.synonym(name) for name in _ATTACK_NAMES]


def half_attack(tx: Transaction, monster: Template) -> Text | None:
    """A warning for a monster that has a bonus to hit and no damage, or the other way round."""
    fields = [field for field in _attack_fields(tx) if field]
    missing = [field for field in fields if field.key not in monster.stats and field.default is None]
    if len(fields) < len(_ATTACK_NAMES) or len(missing) != 1 or any(item.is_weapon for item in monster.items):
        return None
    return tr("This row gives half an attack. For {key}, the game's default is played.", key=missing[0].key)


def with_own_numbers(tx: Transaction, row: Template) -> Template:
    """The row as an entry of the bestiary, in which nothing of the rules' monster overrules its cells."""
    base = tx.rules.bestiary(tx.campaign).base(fold(row.name))
    if base is None or row.replaces:
        return row
    row = replace(row, stats=row.stats | _derived_stats(tx, row, base))
    if "max_life" in row.stats:
        row = replace(row, stats={"life": row.stats["max_life"]} | row.stats)
    has_attack = any(field and field.key in row.stats for field in _attack_fields(tx))
    # A table of actions has attacks of its own, which would be played in place of the row's.
    actions = [f.key for f in tx.rules.stats if f.kind == "table" and f.key in base.stats.keys() - row.stats]
    if has_attack and actions and tx.rules.has_large_bestiary:
        rest = {} if has_life(row) else {k: v for k, v in base.stats.items() if k not in actions}
        return replace(row, stats=rest | row.stats, replaces=True)
    # The numbers of a weapon in hand take the place of its bearer's.
    own = {key: value for key in WEAPON_KEYS if isinstance(value := row.stats.get(key), int | str)}
    if own and not row.items and any(item.is_weapon for item in base.items):
        items = (replace(item, props=item.props | own) if item.is_weapon else item for item in base.items)
        return replace(row, items=tuple(items))
    return row


def _derived_stats(tx: Transaction, row: Template, base: Template) -> dict[str, Stat]:
    """The stats of the rules' monster that follow from the row's, as its experience does from a challenge."""
    given = {key: value for key, value in row.stats.items() if key not in ("life", "max_life")}
    with suppress(Refusal, PluginFault):
        usual = roster.complete(tx, "monster", {"life": 1}, ["life"])
        filled = roster.complete(tx, "monster", {"life": 1} | given, ["life", *given])
        derived = (key for key in filled if key not in given and filled[key] != usual.get(key))
        return {key: filled[key] for key in derived if base.stats.get(key, filled[key]) != filled[key]}
    return {}


def namesakes_report(tx: Transaction, monsters: tuple[Template, ...]) -> list[Text]:
    """Which rows replace a monster of the rules, and which are completed by one."""
    bestiary = tx.rules.bestiary(tx.campaign)
    namesakes = [monster for monster in monsters if bestiary.base(fold(monster.name))]
    whole = [monster.name for monster in namesakes if monster.replaces]
    partial = [monster.name for monster in namesakes if not monster.replaces]
    groups = (
        (tr("These replace the monster of the rules, and none of its actions is kept: {names}."), whole),
        (tr("These take the rest, attacks included, from the monster of the rules: {names}."), partial),
    )
    return [tr(message.template, names=shorten(names)) for message, names in groups if names]
