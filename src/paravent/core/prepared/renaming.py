"""What was prepared follows a scene or a page that is renamed, and goes with a scene that is forgotten."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from paravent.core.model.state import Adventure, AdventurePart, Campaign, PartKind


def renamed_records(campaign: Campaign, names: Mapping[str, str]) -> dict[str, Any]:
    """The fields of a campaign that name scenes for their preparation, with the new name of each old one."""
    return {
        "played": {names.get(name, name): played for name, played in _not_overwritten(campaign, names)},
        "originals": {
            key: replace(one, sheet=replace(one.sheet, scene=names[one.sheet.scene]))
            if one.sheet.scene in names
            else one
            for key, one in campaign.originals.items()
        },
        "adventures": relinked_parts(campaign, "scene", names),
    }


def relinked_parts(campaign: Campaign, kind: PartKind, names: Mapping[str, str]) -> dict[str, Adventure]:
    """The campaign's adventures, with the new name of each old one. What is forgotten has the name ""."""

    def follow(part: AdventurePart) -> AdventurePart:
        return replace(part, here=names[part.here]) if part.kind == kind and part.here in names else part

    return {
        title: replace(adventure, parts=tuple(map(follow, adventure.parts)))
        for title, adventure in campaign.adventures.items()
    }


def forgotten_records(campaign: Campaign, name: str) -> dict[str, Any]:
    """The same fields without a scene. A creature that has left it is now prepared where it stands."""
    return {
        "played": {other: played for other, played in campaign.played.items() if other != name},
        "originals": {key: one for key, one in campaign.originals.items() if one.sheet.scene != name},
        "adventures": relinked_parts(campaign, "scene", {name: ""}),
    }


def _not_overwritten(campaign: Campaign, names: Mapping[str, str]) -> list[tuple[str, Any]]:
    """A renamed scene may take the name of one that play has emptied, which is then forgotten."""
    freed = set(names.values()) - names.keys()
    return [(name, played) for name, played in campaign.played.items() if name not in freed]
