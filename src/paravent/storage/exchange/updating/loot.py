"""Merging an adventure's loot. What was taken stays taken, and what was dropped stays where it lies."""

from __future__ import annotations

from msgspec.structs import replace

from paravent.core.model.state import AdventurePart, Campaign, PlayedScene, Scene
from paravent.core.prepared.fresh import prepared_scene
from paravent.core.prepared.loot import Floor, Ledger, Lot, stacked_lots
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.spelling import fold
from paravent.storage.exchange.updating.changes import STAYS_TAKEN
from paravent.storage.exchange.updating.merger import Merger
from paravent.storage.exchange.updating.pairing import pair_contents
from paravent.storage.exchange.updating.pieces import Piece, flat_fields, is_unchanged, with_fields
from paravent.storage.exchange.updating.scenes import SceneMap

_FIELDS = ("props", "extra")


def loot_pieces(campaign: Campaign, rules: Ruleset) -> list[Piece]:
    return [
        Piece(
            "loot",
            lot.item.name,
            flat_fields(lot.item, _FIELDS) | {"number": lot.number, "hidden": lot.hidden},
            lot,
            name,
        )
        for name in campaign.scenes | campaign.played
        for lot in stacked_lots(rules, prepared_scene(campaign, rules, name))
    ]


class _Room:
    """One scene's loot, as it lies and as play has changed it."""

    def __init__(self, campaign: Campaign, rules: Ruleset, name: str) -> None:
        self.played = campaign.played.get(name) or PlayedScene()
        self.floor = Floor(rules, campaign.scenes.get(name) or Scene())
        self.ledger = Ledger(rules, self.played.loot)

    def withdraw(self, lot: Lot) -> tuple[int, int]:
        """Unprepare some loot. Says how many had been taken, and how many of those still lie in sight."""
        taken = self.ledger.strike("taken", lot)
        self.floor.take(lot._replace(number=lot.number - taken))
        in_sight = lot._replace(number=taken * lot.hidden, hidden=False)
        return taken, self.floor.take(in_sight._replace(number=self.ledger.strike("spoils", in_sight)))

    def deposit(self, lot: Lot, taken: int = 0) -> None:
        self.ledger.add("taken", lot._replace(number=min(taken, lot.number)))
        if lot.number > taken:
            self.floor.put(lot._replace(number=lot.number - taken))

    def leave_in_sight(self, lot: Lot, number: int, *, is_prepared: bool) -> None:
        if number:
            self.floor.put(seen := lot._replace(number=number, hidden=False))
            self.ledger.add("spoils" if is_prepared else "dropped", seen)


class LootMerge:
    def __init__(self, merger: Merger, places: SceneMap) -> None:
        self._merger, self._places = merger, places
        self._rooms: dict[str, _Room] = {}
        # By scene and folded name, and then by fingerprints: the campaign's loot that nothing is paired with.
        self._own: dict[tuple[str, str], dict[str, Piece]] = {}
        for mine in loot_pieces(merger.campaign, merger.rules):
            self._own.setdefault((mine.scene, fold(mine.name)), {})[mine.prints] = mine

    def _room(self, name: str) -> _Room:
        if name not in self._rooms:
            self._rooms[name] = _Room(self._merger.campaign, self._merger.rules, name)
        return self._rooms[name]

    def _namesakes(self, part: AdventurePart | None, piece: Piece | None) -> dict[str, Piece]:
        if part and part.name and not part.here:
            return {}  # The GM has deleted it.
        if part:
            return self._own.get((self._places.last_here.get(part.scene, ""), fold(part.here)), {})
        return self._own.get((self._places.here.get(piece.scene, ""), fold(piece.name)), {}) if piece else {}

    def run(self, pieces: list[Piece]) -> None:
        merger, places = self._merger, self._places
        pairs = pair_contents(merger.last_parts("loot"), pieces, places.successors)
        # Those that are just as they came are found first, so that no namesake takes their place.
        found = [
            self._namesakes(part, piece).pop(part.prints if part else piece.prints if piece else "", None)
            for part, piece in pairs
        ]
        for (part, piece), exact in zip(pairs, found, strict=True):
            others = self._namesakes(part, piece)
            mine = exact or (others.pop(next(iter(others))) if others else None)
            if piece:
                self._merge(part, mine, piece)
            elif part and mine and mine.scene not in places.kept:
                self._remove(part.prints, mine)
        for mine in (mine for others in self._own.values() for mine in others.values()):
            if mine.scene in places.unknown:
                self._room(mine.scene).ledger.add("dropped", mine.value)
            elif mine.scene in places.namesakes:
                merger.clashes.append(places.namesakes[mine.scene])
                if merger.replaces:
                    self._remove(merger.last_prints(None, mine), mine)
        rooms, campaign = self._rooms.items(), merger.campaign
        merger.campaign = replace(
            campaign,
            scenes=campaign.scenes | {name: room.floor.scene() for name, room in rooms},
            played=campaign.played
            | {name: replace(room.played, loot=room.ledger.changes()) for name, room in rooms},
        )

    def _merge(self, part: AdventurePart | None, mine: Piece | None, piece: Piece) -> None:
        merger, places = self._merger, self._places
        scene = places.here.get(piece.scene, "")
        if scene in places.unknown:
            self._adopt(self._room(scene), mine, piece.value)
            merger.record(piece, here=piece.name)
            return
        if not part and scene in places.namesakes and (mine is None or mine.fields != piece.fields):
            merger.clashes.append(piece.scene)
        if mine:
            self._update(part, mine, piece, scene or mine.scene)
        elif part or not scene:
            merger.record_deleted(part if scene else None, piece)
        else:
            self._room(scene).deposit(piece.value)
            merger.record(piece, here=piece.name)
            if scene not in places.new:
                merger.tell("added", Piece("loot", piece.name, {}, None, scene))

    @staticmethod
    def _adopt(room: _Room, mine: Piece | None, lot: Lot) -> None:
        """Nothing moves in a scene that was played unrecorded. What it lacks is held to have been taken."""
        is_same = mine is not None and mine.value._replace(number=lot.number) == lot
        there = min(lot.number, mine.value.number) if mine and is_same else 0
        room.ledger.add("taken", lot._replace(number=lot.number - there))
        if mine:
            room.ledger.add("dropped", mine.value._replace(number=mine.value.number - there))

    def _update(self, part: AdventurePart | None, mine: Piece, piece: Piece, scene: str) -> None:
        merger, old = self._merger, mine.value
        played = merger.campaign.played.get(mine.scene) or PlayedScene()
        is_taken = any(change.fate == "taken" and change.item == old.item for change in played.loot)
        remark = STAYS_TAKEN if is_taken else None
        fields, texts = merger.merged(part, mine, piece, remark)
        name = piece.name if part and part.name != piece.name else mine.name
        if name != mine.name:
            merger.tell("renamed", mine, other=name, remark=remark)
        if scene != mine.scene:
            merger.tell("moved", mine, other=scene, remark=remark)
        merger.record(piece, here=name, texts=texts)
        if (fields, name, scene) != (mine.fields, mine.name, mine.scene):
            item = replace(with_fields(old.item, _FIELDS, fields), name=name)
            new, room = Lot(item, fields["number"], fields["hidden"]), self._room(mine.scene)
            taken, in_sight = room.withdraw(old)
            self._room(scene).deposit(new, taken)
            room.leave_in_sight(new, in_sight, is_prepared=scene == mine.scene)

    def _remove(self, prints: str, mine: Piece) -> None:
        if not is_unchanged(prints, mine):
            self._merger.tell("kept", mine)
            return
        room = self._room(mine.scene)
        _, in_sight = room.withdraw(mine.value)
        room.leave_in_sight(mine.value, in_sight, is_prepared=False)
        if mine.scene not in self._places.going:
            self._merger.tell("kept" if in_sight else "removed", mine)
