"""The adventure that a campaign plays, as it was prepared: a campaign with no hero and no trace of play."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from paravent.core.model.state import (
    Campaign,
    Original,
    PlayedScene,
    Scene,
    kept_keys,
    kept_records,
    scene_label,
)
from paravent.core.prepared.loot import restocked
from paravent.core.prepared.originals import made_anew, prepared_creatures
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import shorten

# The fields of a campaign that are prepared as they stand. Any other stays out of an adventure.
PREPARED_FIELDS = (
    *("system", "title", "house_rules", "options", "data", "rules", "columns", "extra"),
    *("bestiary", "items", "encounters", "tables", "features", "conditions", "pages", "calendar"),
)


def without_paragraphs(notes: str, paragraphs: Iterable[str]) -> str:
    """The notes less the last copy of each of these paragraphs, wherever the GM has left it whole."""
    padded = f"\n{notes}\n"
    for paragraph in paragraphs:
        for piece in (f"\n\n{paragraph}\n", f"\n{paragraph}\n\n", f"\n{paragraph}\n"):
            if (at := padded.rfind(piece)) >= 0:
                padded = f"{padded[:at]}\n{padded[at + len(piece) :]}"
                break
    return padded.strip("\n")


def prepared_scene(campaign: Campaign, rules: Ruleset, name: str) -> Scene:
    scene, played = campaign.scenes.get(name) or Scene(), campaign.played.get(name) or PlayedScene()
    if played.loot:
        scene = restocked(rules, scene, played.loot, keeps_dropped=False)
    return replace(scene, fight=None, notes=without_paragraphs(scene.notes, played.notes))


def fresh_adventure(campaign: Campaign, rules: Ruleset) -> Campaign:
    """Where a scene's prepared state isn't known, it is as it stands, with its monsters unhurt."""
    scenes = {name: prepared_scene(campaign, rules, name) for name in campaign.scenes | campaign.played}
    originals = [_unhurt_if_unknown(campaign, one) for one in prepared_creatures(campaign).values()]
    sheets, records = made_anew(originals, {one.sheet.id: at for at, one in enumerate(originals, 1)}, {})
    return Campaign(
        **{key: getattr(campaign, key) for key in PREPARED_FIELDS},
        creatures=sheets,
        last_id=len(sheets),
        scenes={name: scene for name, scene in scenes.items() if scene != Scene()},
        memory=records | kept_records(kept_keys(campaign)),
    )


def _unhurt_if_unknown(campaign: Campaign, original: Original) -> Original:
    sheet = original.sheet
    if not campaign.played.get(sheet.scene, PlayedScene()).is_unknown:
        return original
    return replace(original, sheet=replace(sheet, life=sheet.max_life, effects=()))


def unknown_scenes_notice(campaign: Campaign) -> Text | None:
    """What a fresh adventure can't vouch for."""
    names = [name for name, played in campaign.played.items() if played.is_unknown]
    if not names:
        return None
    return tr(
        "These scenes were played before Paravent kept track, so their prepared state isn't known: {names}. "
        "They are as they stand, with their monsters unhurt.",
        names=[*map(scene_label, shorten(names))],
    )
