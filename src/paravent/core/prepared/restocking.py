"""Stocking a scene again, as it was prepared."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.combat import roster
from paravent.core.model.parties import party_label
from paravent.core.model.state import COINS, PARTY, Campaign, Original, PlayedScene, Scene, Sheet, scene_label
from paravent.core.prepared.fresh import without_paragraphs
from paravent.core.prepared.loot import Floor, Ledger, Lot, carried, lot_of, restocked
from paravent.core.prepared.originals import IMPROVISED, LATE, made_anew, newcomer_key, prepared_creatures
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import stacks
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import quote


def fighting_ids(campaign: Campaign) -> set[int]:
    """The creatures that have a part in a fight of any party."""
    fights = (scene.fight for scene in campaign.scenes.values() if scene.fight)
    return {who for fight in fights for who in (*fight.veterans, *(slot.who for slot in fight.slots))}


def check_no_fight(campaign: Campaign, name: str) -> None:
    label = scene_label(name)
    if fight := (campaign.scenes.get(name) or Scene()).fight:
        if len(campaign.parties) > 1:
            raise Refusal(
                "The party {party} has a fight open in {scene}. End it first.",
                party=party_label(fight.party),
                scene=label,
            )
        raise Refusal("A fight is open in {scene}. End it first.", scene=label)


def reset(tx: Transaction) -> list[Sheet]:
    """Put the current scene's monsters and loot back, and return the monsters."""
    campaign, name = tx.result(), tx.scene
    played, prepared = campaign.played.get(name) or PlayedScene(), prepared_creatures(campaign)
    if played.is_unknown:
        raise Refusal(
            "{scene} was played before Paravent kept track, so its prepared state isn't known. "
            "Import it again, or stock it by hand and type: reset {word} as-is",
            scene=scene_label(name),
            word=quote(name),
        )
    # An NPC's companions are left alone with it.
    npcs = {key for key, original in prepared.items() if original.sheet.is_npc}
    originals = {
        key: original
        for key, original in prepared.items()
        if original.sheet.scene == name
        and npcs.isdisjoint((key, original.sheet.leader))
        and campaign.memory.get(newcomer_key(key)) != LATE
    }
    alive, fighting = (
        [campaign.creatures[key] for key in originals if key in campaign.creatures],
        fighting_ids(campaign),
    )
    staying = {s.id for s in alive if s.id in fighting or s.side == PARTY != originals[s.id].sheet.side}
    leaving = [sheet for sheet in alive if sheet.id not in staying]
    _restock(tx, played, originals, leaving)
    roster.remove(tx, [tx.creatures[sheet.id] for sheet in leaving])
    if len(tx.creatures) + len(originals) > limits.CREATURES:
        raise Refusal("A campaign holds {limit} creatures at most.", limit=limits.CREATURES)
    new_ids = {key: at for at, key in enumerate(originals, campaign.last_id + 1)}
    sheets, records = made_anew(originals.values(), new_ids, tx.result().creatures)
    tx.change(
        last_id=campaign.last_id + len(sheets),
        memory=tx.campaign.memory | records | dict.fromkeys(map(newcomer_key, staying), IMPROVISED),
        originals={key: one for key, one in campaign.originals.items() if key not in originals},
        adventures={
            title: replace(
                adventure,
                parts=tuple(
                    replace(part, creature=new_ids[part.creature]) if part.creature in new_ids else part
                    for part in adventure.parts
                ),
            )
            for title, adventure in campaign.adventures.items()
        },
    )
    for sheet in sheets.values():
        tx.admit(sheet)
    return list(sheets.values())


def _restock(
    tx: Transaction, played: PlayedScene, originals: Mapping[int, Original], leaving: list[Sheet]
) -> None:
    """The scene's loot, and its notes less those that are back on their monsters."""
    floor = Floor(tx.rules, restocked(tx.rules, tx.place, played.loot, keeps_dropped=True))
    ledger = Ledger(tx.rules, (change for change in played.loot if change.fate in ("dropped", "added")))
    # The prepared things that monsters have picked up are back in their place already.
    taken = {stacks.kind(tx.rules, change.item) for change in played.loot if change.fate == "taken"}
    for sheet in leaving:
        gained = carried(tx.rules, [sheet]) - carried(tx.rules, [originals[sheet.id].sheet])
        things = {stacks.kind(tx.rules, item): lot_of(tx.rules, item).item for item in (*sheet.items, COINS)}
        for lot in (Lot(things[kind], number) for kind, number in gained.items() if kind not in taken):
            floor.put(lot)
            ledger.add("dropped", lot)
    restored = [text for one in originals.values() for text in one.sheet.notes.split("\n\n") if text]
    back = [paragraph for paragraph in played.notes if paragraph.endswith(tuple(restored))]
    scene = floor.scene()
    tx.change_place(
        **{key: getattr(scene, key) for key in ("loot", "hidden_loot", "money", "hidden_money")},
        notes=without_paragraphs(scene.notes, back),
    )
    notes = tuple(paragraph for paragraph in played.notes if paragraph not in back)
    set_played(tx, PlayedScene(loot=ledger.changes(), notes=notes))


def set_played(tx: Transaction, played: PlayedScene) -> None:
    everywhere = tx.campaign.played | {tx.scene: played}
    tx.change(played={name: one for name, one in everywhere.items() if one != PlayedScene()})


def keep_as_prepared(tx: Transaction) -> None:
    """Take the current scene, as it stands, for its prepared state."""
    campaign = tx.result()
    here = {key for key, sheet in campaign.creatures.items() if sheet.scene == tx.scene}
    marks = set(map(newcomer_key, here))
    own = {key for key, one in campaign.originals.items() if one.sheet.scene == tx.scene} - here
    # Those that have left stay where they are, but belong to no scene any more.
    away = dict.fromkeys((newcomer_key(key) for key in own if _is_monster(campaign, key)), IMPROVISED)
    tx.change(
        originals={key: one for key, one in campaign.originals.items() if key not in own and key not in here},
        memory={key: value for key, value in campaign.memory.items() if key not in marks} | away,
    )
    set_played(tx, PlayedScene())


def _is_monster(campaign: Campaign, key: int) -> bool:
    return key in campaign.creatures and not campaign.creatures[key].is_npc
