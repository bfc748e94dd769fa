"""Merging an adventure's scenes: their names and their texts. Their contents are merged after them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from paravent.core.model.parties import parties_after_renames, trails
from paravent.core.model.state import FIRST_SCENE, AdventurePart, Campaign, PlayedScene, Scene
from paravent.core.prepared.fresh import prepared_scene
from paravent.core.prepared.originals import prepared_creatures
from paravent.core.prepared.renaming import renamed_records
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.spelling import fold
from paravent.storage.exchange.updating.merger import Merger, find_own, free_name, possible_renames
from paravent.storage.exchange.updating.pairing import pair_entries
from paravent.storage.exchange.updating.pieces import Piece, flat_fields, is_as_it_came, with_fields

_FIELDS = ("text", "notes", "extra")


@dataclass
class SceneMap:
    """Where the contents of each of the author's scenes go."""

    # By the name in the last version: the name in the new one, and the name in the campaign.
    successors: dict[str, str] = field(default_factory=dict)
    last_here: dict[str, str] = field(default_factory=dict)
    # By the name in the new version: the name in the campaign. A scene that the GM has deleted has none.
    here: dict[str, str] = field(default_factory=dict)
    # The rest have names in the campaign. These are the scenes that the import makes.
    new: set[str] = field(default_factory=set)
    # The scenes of the GM's own that have the name of one of the author's, with that name.
    namesakes: dict[str, str] = field(default_factory=dict)
    # The namesakes whose prepared state isn't known. The author's becomes theirs.
    unknown: set[str] = field(default_factory=set)
    # The scenes that the author has removed: those that stay whole, and those that go once they are empty.
    kept: set[str] = field(default_factory=set)
    going: dict[str, Piece] = field(default_factory=dict)
    # By folded name, how the campaign spells each scene that it has or has passed through.
    spellings: dict[str, str] = field(default_factory=dict)
    # The new name of each scene that the import renames.
    renames: dict[str, str] = field(default_factory=dict)


def scene_pieces(campaign: Campaign, rules: Ruleset) -> dict[str, Piece]:
    """By folded name, each scene that has a text, loot or a monster as it is prepared."""
    stocked = {one.sheet.scene: None for one in prepared_creatures(campaign).values() if not one.sheet.is_npc}
    scenes = {
        name: prepared_scene(campaign, rules, name) for name in (*campaign.scenes, *campaign.played, *stocked)
    }
    return {
        fold(name): Piece("scene", name, flat_fields(scene, _FIELDS), scene)
        for name, scene in scenes.items()
        if name in stocked or scene != Scene()
    }


def merge_scenes(merger: Merger, contents: list[Piece]) -> SceneMap:
    """`contents` are the monsters and the loot of the new version."""
    campaign, places = merger.campaign, SceneMap()
    own, parts = scene_pieces(campaign, merger.rules), merger.last_parts("scene")
    held = (
        _signatures([part for part in merger.last if part.kind in ("monster", "loot")]),
        _signatures(contents),
    )
    pairs = pair_entries(
        parts,
        list(scene_pieces(merger.adventure, merger.rules).values()),
        lambda one: held[isinstance(one, Piece)].get(one.name),
    )
    found = find_own(parts, own)
    wanted = {
        found[id(part)].name: piece.name
        for part, piece in pairs
        if part and piece and id(part) in found and found[id(part)].name == part.name != piece.name
    }
    in_use = (FIRST_SCENE, *trails(campaign), *campaign.played, *campaign.scene_names())
    renames = places.renames = possible_renames(wanted, in_use)
    merger.campaign = campaign = _with_scenes_renamed(campaign, renames)
    spellings = places.spellings = {fold(name): name for name in (renames.get(name, name) for name in in_use)}
    claimed = {fold(renames.get(mine.name, mine.name)) for mine in found.values()}
    taken = claimed | set(spellings) | {fold(piece.name) for _, piece in pairs if piece}
    scenes, played = dict(campaign.scenes), dict(campaign.played)
    visited = {*trails(campaign), *(s.scene for s in campaign.creatures.values() if s.kind == "hero")}
    for part, piece in pairs:
        mine = found.get(id(part))
        if part and mine:
            places.last_here[part.name] = renames.get(mine.name, mine.name)
        if piece is None:
            if part and mine:
                _remove(merger, places, part, mine, is_visited=mine.name in visited)
            continue
        if part:
            places.successors[part.name] = piece.name
        elif (
            fold(piece.name) not in claimed
            and fold(piece.name) in own
            and own[fold(piece.name)].name not in renames
        ):
            mine = own[fold(piece.name)]
            _meet_namesake(merger, places, mine, piece)
        if mine:
            here = places.here[piece.name] = renames.get(mine.name, mine.name)
            if here != mine.name:
                merger.tell("renamed", mine, other=here)
            fields, texts = merger.merged(part, Piece("scene", here, mine.fields, mine.value), piece)
            if fields != mine.fields:
                scenes[here] = _with_texts(scenes.get(here) or Scene(), fields, mine, played.get(here))
            merger.record(piece, here=here, texts=texts)
        elif part:
            merger.record_deleted(part, piece)
        else:
            is_claimed = fold(piece.name) in claimed
            here = free_name(piece.name, taken) if is_claimed else spellings.get(fold(piece.name), piece.name)
            places.here[piece.name] = here
            places.new.add(here)
            scenes[here] = _with_texts(scenes.get(here) or Scene(), piece.fields, None, played.get(here))
            merger.tell("added", Piece("scene", here, {}, None))
            merger.record(piece, here=here)
    for name in (places.new | places.unknown) & played.keys():
        played[name] = replace(played[name], is_unknown=False)
    merger.campaign = replace(campaign, scenes=scenes, played=played)
    return places


def _signatures(contents: list[AdventurePart] | list[Piece]) -> dict[str, Hashable]:
    by_scene: dict[str, set[tuple[str, str]]] = {}
    for one in contents:
        by_scene.setdefault(one.scene, set()).add((one.name, one.prints))
    return {scene: frozenset(held) for scene, held in by_scene.items()}


def _meet_namesake(merger: Merger, places: SceneMap, mine: Piece, piece: Piece) -> None:
    places.namesakes[mine.name] = piece.name
    if mine.fields != piece.fields:
        merger.clashes.append(piece.name)
    if merger.campaign.played.get(mine.name, PlayedScene()).is_unknown:
        places.unknown.add(mine.name)
        merger.tell("known", mine)


def _remove(merger: Merger, places: SceneMap, part: AdventurePart, mine: Piece, *, is_visited: bool) -> None:
    is_played = merger.campaign.played.get(mine.name, PlayedScene()) != PlayedScene()
    if is_visited or is_played or not is_as_it_came(part, mine):
        places.kept.add(mine.name)
        merger.tell("kept", mine)
    else:
        places.going[mine.name] = mine


def _with_texts(
    scene: Scene, fields: Mapping[str, str], mine: Piece | None, played: PlayedScene | None
) -> Scene:
    """The notes that play has added stay, under the author's."""
    new = with_fields(scene, _FIELDS, fields)
    if mine and new.notes == mine.fields.get("notes", ""):
        return replace(new, notes=scene.notes)
    added = [text for text in (played.notes if played else ()) if text in scene.notes]
    return replace(new, notes="\n\n".join(filter(None, (new.notes, *added))))


def remove_emptied_scenes(merger: Merger, places: SceneMap) -> None:
    """A scene in which something of the GM's is left keeps its text."""
    campaign, scenes = merger.campaign, dict(merger.campaign.scenes)
    peopled = {sheet.scene for key, sheet in campaign.creatures.items() if key not in merger.leaving}
    for name, mine in places.going.items():
        if name in peopled or with_fields(scenes.get(name) or Scene(), _FIELDS, {}) != Scene():
            merger.tell("kept", mine)
        else:
            scenes.pop(name, None)
            merger.tell("removed", mine)
    merger.campaign = replace(
        campaign,
        scenes={name: scene for name, scene in scenes.items() if scene != Scene()},
        played={name: played for name, played in campaign.played.items() if played != PlayedScene()},
    )


def _with_scenes_renamed(campaign: Campaign, names: Mapping[str, str]) -> Campaign:
    """All at once, since one may take the name of another."""
    if not names:
        return campaign
    return replace(
        campaign,
        scenes={names.get(name, name): scene for name, scene in campaign.scenes.items()},
        creatures={
            key: replace(sheet, scene=names[sheet.scene]) if sheet.scene in names else sheet
            for key, sheet in campaign.creatures.items()
        },
        parties=parties_after_renames(campaign, names),
        **renamed_records(campaign, names),
    )
