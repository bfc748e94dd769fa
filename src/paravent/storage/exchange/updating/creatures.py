"""Merging an adventure's monsters and NPCs. The author changes what was prepared, and never the play."""

from __future__ import annotations

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.state import AdventurePart, Campaign, Original, PlayedScene, Sheet
from paravent.core.prepared.originals import (
    IMPROVISED,
    RECORDS,
    FreeNames,
    newcomer_key,
    prepared_creatures,
    records_of,
)
from paravent.core.prepared.restocking import fighting_ids
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold
from paravent.storage.exchange.updating.changes import STAYS_GONE
from paravent.storage.exchange.updating.merger import Merger
from paravent.storage.exchange.updating.pairing import Pair, pair_contents, pair_entries
from paravent.storage.exchange.updating.pieces import (
    FlatFields,
    Piece,
    flat_fields,
    is_as_it_came,
    is_unchanged,
    prints_less_texts,
    with_fields,
)
from paravent.storage.exchange.updating.scenes import SceneMap

_FIELDS = ("stats", "items", "effects", "side", "hidden", "alias", "notes", "extra")
# Once players have met a creature, these stay as they have seen them.
_SEEN = ("side", "hidden", "alias", "effects", "lurker")


def _fields(original: Original) -> FlatFields:
    sheet = original.sheet
    return flat_fields(sheet, _FIELDS) | original.records | {"life": (sheet.life, sheet.max_life)}


def _rebuilt(original: Original, fields: FlatFields) -> Original:
    life, max_life = fields["life"]
    sheet = replace(with_fields(original.sheet, _FIELDS, fields), life=life, max_life=max_life)
    return Original(sheet, {key: fields[key] for key in RECORDS if key in fields})


def creature_pieces(campaign: Campaign) -> dict[int, Piece]:
    return {
        key: Piece(
            "npc" if one.sheet.is_npc else "monster", one.sheet.name, _fields(one), one, one.sheet.scene
        )
        for key, one in prepared_creatures(campaign).items()
    }


class CreatureMerge:
    def __init__(self, merger: Merger, places: SceneMap) -> None:
        campaign = merger.campaign
        self._merger, self._places = merger, places
        self._own = creature_pieces(campaign)
        self._sheets, self._originals = dict(campaign.creatures), dict(campaign.originals)
        self._memory, self._last_id = dict(campaign.memory), campaign.last_id
        self._fighting = fighting_ids(campaign)
        # By the id in the adventure, the id in the campaign.
        self._ids: dict[int, int] = {}
        # Those whose name may be taken where they now are, and the leader of each newcomer in the adventure.
        self._to_name: list[int] = []
        self._leaders: dict[int, int] = {}
        claimed = {part.creature for part in merger.last}
        self._unclaimed = {
            self._name_key(mine): mine for key, mine in self._own.items() if key not in claimed
        }

    @staticmethod
    def _name_key(piece: Piece, scene: str | None = None) -> tuple[str, str]:
        return "" if piece.kind == "npc" else scene or piece.scene, fold(piece.name)

    def run(self, pieces: list[Piece]) -> None:
        merger, order = self._merger, {id(piece): at for at, piece in enumerate(pieces)}
        monsters, npcs = ([piece for piece in pieces if piece.kind == kind] for kind in ("monster", "npc"))
        pairs = [
            *pair_contents(merger.last_parts("monster"), monsters, self._places.successors),
            *pair_entries(merger.last_parts("npc"), npcs),
        ]
        for pair in sorted(pairs, key=lambda pair: order.get(id(pair.piece), len(order))):
            self._merge(pair)
        for mine in self._unclaimed.values():
            if mine.kind == "monster" and mine.scene in self._places.namesakes:
                self._settle_extra(mine)
        self._finish()

    def _merge(self, pair: Pair) -> None:
        part, piece = pair
        mine = self._own.get(part.creature) if part else None
        if piece is None:
            if part and mine and mine.scene not in self._places.kept:
                self._remove(mine, is_the_gms=not is_as_it_came(part, mine))
            return
        scene = self._places.here.get(piece.scene, "")
        if piece.kind == "npc" and not scene:
            scene = self._places.spellings.get(fold(piece.scene), piece.scene)
        if part is None and scene:
            mine = self._unclaimed.pop(self._name_key(piece, scene), None)
            if mine and mine.fields != piece.fields and mine.scene not in self._places.unknown:
                self._merger.clashes.append(piece.name if piece.kind == "npc" else piece.scene)
        if mine:
            self._update(part, mine, piece, scene)
        elif part or not scene:
            self._merger.record_deleted(part if scene else None, piece)
        else:
            self._add(piece, scene)

    def _add(self, piece: Piece, scene: str) -> None:
        old, self._last_id = piece.value.sheet, self._last_id + 1
        key = self._ids[old.id] = self._last_id
        new = replace(piece.value, sheet=replace(old, id=key, scene=scene, leader=0))
        self._leaders[key] = old.leader
        self._merger.record(piece, creature=key)
        if scene in self._places.unknown and piece.kind == "monster":
            self._originals[key] = new
            return
        self._sheets[key] = new.sheet
        self._memory |= records_of(new, key)
        self._to_name.append(key)
        if piece.kind == "npc" or scene not in self._places.new:
            self._merger.tell("added", Piece(piece.kind, piece.name, {}, None, scene))
        if piece.kind == "monster" and scene in self._places.namesakes:
            self._merger.clashes.append(piece.scene)

    def _update(self, part: AdventurePart | None, mine: Piece, piece: Piece, scene: str) -> None:
        merger, old = self._merger, mine.value
        key = self._ids[piece.value.sheet.id] = old.sheet.id
        if part is None and mine.scene in self._places.unknown:
            sheet = replace(piece.value.sheet, id=key, scene=mine.scene, leader=old.sheet.leader)
            self._originals[key] = replace(
                piece.value, sheet=replace(sheet, notes=old.sheet.notes or sheet.notes)
            )
            merger.record(piece, creature=key)
            return
        remark = None if key in self._sheets else STAYS_GONE
        fields, texts = merger.merged(part, mine, piece, remark)
        new = old if fields == mine.fields else _rebuilt(old, fields)
        if part and mine.name == part.name != piece.name:
            new = replace(new, sheet=replace(new.sheet, name=piece.name))
            merger.tell("renamed", mine, other=piece.name, remark=remark)
        was_in = part and self._places.last_here.get(part.scene, part.scene)
        if scene and mine.scene == was_in != scene:
            new = replace(new, sheet=replace(new.sheet, scene=scene))
            merger.tell("moved", mine, other=scene, remark=remark)
        merger.record(piece, creature=key, texts=texts)
        if new is not old:
            was_met = merger.campaign.played.get(mine.scene, PlayedScene()).is_played
            is_played = was_met or key in self._originals or key in self._fighting
            if is_played:
                self._originals[key] = new
            if key in self._sheets:
                self._follow(self._sheets[key], old, new, is_played=is_played)

    def _follow(self, live: Sheet, old: Original, new: Original, *, is_played: bool) -> None:
        """The creature on the table takes each change of its original that play hasn't overruled."""
        records = {key: value for key in RECORDS if (value := self._memory.pop(f"{key}#{live.id}", None))}
        fields, before, after = _fields(Original(live, records)), _fields(old), _fields(new)
        fields |= {
            key: after.get(key)
            for key in before | after
            if fields.get(key) == before.get(key) and not (is_played and key in _SEEN)
        }
        fields = {key: value for key, value in fields.items() if value is not None}
        if (live.life, live.max_life) != before["life"] and live.max_life == old.sheet.max_life:
            wounded = max(1, new.sheet.max_life - (live.max_life - live.life))
            fields["life"] = wounded if live.life > 0 else 0, new.sheet.max_life
        now = _rebuilt(Original(live), fields)
        name = new.sheet.name if live.name == old.sheet.name else live.name
        self._sheets[live.id] = replace(
            now.sheet, name=name, scene=live.scene if is_played else new.sheet.scene
        )
        self._memory |= records_of(now, live.id)
        if (name, self._sheets[live.id].scene) != (live.name, live.scene):
            self._to_name.append(live.id)

    def _remove(self, mine: Piece, *, is_the_gms: bool) -> None:
        key, merger = mine.value.sheet.id, self._merger
        if is_the_gms:
            merger.tell("kept", mine)
        elif key in self._sheets and (key in self._originals or key in self._fighting):
            self._leave_to_play(key)
            merger.tell("kept", mine)
        else:
            self._originals.pop(key, None)
            merger.leaving |= {key} & self._sheets.keys()
            if mine.kind == "npc" or mine.scene not in self._places.going:
                merger.tell("removed", mine)

    def _leave_to_play(self, key: int) -> None:
        """A monster stays on the table, but is no more a part of what was prepared."""
        if not self._sheets[key].is_npc:
            self._originals.pop(key, None)
            self._memory[newcomer_key(key)] = IMPROVISED

    def _settle_extra(self, mine: Piece) -> None:
        """A monster of the GM's own, in a scene that has the name of one of the author's."""
        if mine.scene not in self._places.unknown:
            self._merger.clashes.append(self._places.namesakes[mine.scene])
            if self._merger.replaces:
                self._remove(mine, is_the_gms=not is_unchanged(prints_less_texts(mine), mine))

    def _finish(self) -> None:
        merger, unnamed = self._merger, set(self._to_name)
        if max(len(self._sheets) - len(merger.leaving), len(self._originals)) > limits.CREATURES:
            raise Refusal("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
        settled = unnamed | merger.leaving
        names = FreeNames(sheet for key, sheet in self._sheets.items() if key not in settled)
        for key in self._to_name:
            self._sheets[key] = names.named(self._sheets[key])
        for key, leader in self._leaders.items():
            if key in self._sheets and self._ids.get(leader) in self._sheets:
                self._sheets[key] = replace(self._sheets[key], leader=self._ids[leader])
            elif key in self._originals and leader in self._ids:
                one = self._originals[key]
                self._originals[key] = replace(one, sheet=replace(one.sheet, leader=self._ids[leader]))
        merger.campaign = replace(
            merger.campaign,
            creatures=self._sheets,
            originals=self._originals,
            memory=self._memory,
            last_id=self._last_id,
        )
