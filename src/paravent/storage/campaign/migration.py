"""What changes, on opening, in a campaign that Paravent saved in format 1 or 2."""

from __future__ import annotations

from msgspec.structs import replace

from paravent.core.model.state import Campaign, Item
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold
from paravent.storage.campaign.section import TomlSection


def to_format_3(top: TomlSection, campaign: Campaign, rules: Ruleset) -> Campaign:
    """Every priced item was in the players' shop. Treasure now leaves it, and the other items stay."""
    priced = {fold(item.name) for item, _ in rules.price_list(campaign)}
    unlisted = priced - {fold(item.name) for item, _ in rules.shop(campaign)}
    undecided = [item for item in campaign.items if item.shop is None and fold(item.name) in unlisted]
    if not undecided:
        return campaign
    treasure = {fold(item.name) for item in _treasure(campaign)}
    if left_out := [item.name for item in undecided if fold(item.name) in treasure]:
        notice = tr(
            "These items are loot or a monster's, so they are no longer in the players' shop: {names}. "
            "To sell one there, add to it: shop = true",
            names=left_out,
        )
        top.warn(notice, "items")
    sold = {item.name for item in undecided} - set(left_out)
    return replace(
        campaign,
        items=tuple(replace(item, shop=True) if item.name in sold else item for item in campaign.items),
    )


def _treasure(campaign: Campaign) -> list[Item]:
    monsters = [sheet for sheet in campaign.creatures.values() if sheet.kind == "monster"]
    prepared = [*campaign.bestiary, *(monster for one in campaign.encounters for monster in one.monsters)]
    return [
        *(item for scene in campaign.scenes.values() for item in (*scene.loot, *scene.hidden_loot)),
        *(item for monster in monsters for item in monster.items),
        *(item for monster in prepared for item in monster.items),
    ]
