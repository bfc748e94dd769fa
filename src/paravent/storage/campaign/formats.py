"""The oldest format that holds a campaign, so that a group with an older Paravent can still open it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from paravent.core.dice.notation import is_plain
from paravent.core.model.fields import COUNT, Fields
from paravent.core.model.state import Campaign, Item, Scene, Sheet, Stat, Template
from paravent.core.rules.ruleset import Ruleset


class FormatChooser:
    """It looks at what the GM has prepared only when that changes."""

    def __init__(self) -> None:
        self._prepared: tuple[object, ...] = (None,) * 4
        self._is_prepared_new = False

    def of(self, campaign: Campaign, rules: Ruleset) -> int:
        if rules.stats.has_nested or campaign.trail or any(map(_is_new_scene, campaign.scenes.values())):
            return 2
        prepared = rules, campaign.bestiary, campaign.encounters, campaign.items
        if any(new is not old for new, old in zip(prepared, self._prepared, strict=True)):
            self._prepared, self._is_prepared_new = prepared, _is_prepared_new(campaign, rules)
        return 2 if self._is_prepared_new or _is_table_new(campaign, rules) else 1


def _is_new_scene(scene: Scene) -> bool:
    has_fallen = scene.fight and scene.fight.fallen
    return any((scene.hidden_loot, has_fallen, scene.text, scene.notes, scene.money, scene.hidden_money))


def _is_prepared_new(campaign: Campaign, rules: Ruleset) -> bool:
    entries = [*campaign.bestiary, *(monster for e in campaign.encounters for monster in e.monsters)]
    return any(entry.count != 1 for entry in entries) or _have_new_dice(rules, entries, campaign.items)


def _is_table_new(campaign: Campaign, rules: Ruleset) -> bool:
    sheets = list(campaign.creatures.values())
    if any(e.dice or e.hurt or e.heal or e.damage_type or e.source for s in sheets for e in s.effects):
        return True
    loot = [item for scene in campaign.scenes.values() for item in scene.loot]
    held = (*loot, *(item for sheet in sheets for item in sheet.items))
    is_stacked = rules.stacks_items and any(COUNT.key in item.props for item in held)
    return is_stacked or _have_new_dice(rules, sheets, loot)


def _have_new_dice(rules: Ruleset, owners: list[Sheet] | list[Template], items: Iterable[Item]) -> bool:
    items = [*items, *(item for owner in owners for item in owner.items)]
    return _any_new_dice(rules.stats, [owner.stats for owner in owners]) or _any_new_dice(
        rules.item_stats, [item.props for item in items]
    )


def _any_new_dice(fields: Fields, tables: Iterable[Mapping[str, Stat]]) -> bool:
    keys = [field.key for field in fields if field.kind == "dice"]
    values = {value for table in tables for key in keys if type(value := table.get(key)) is str}
    return not all(map(is_plain, values))
