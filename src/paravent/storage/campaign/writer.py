"""From a campaign to the text of its file. The same campaign always gives the same text."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import msgspec

from paravent.core.combat.effects import modifier_key
from paravent.core.model.state import (
    ENEMIES,
    FIRST_SCENE,
    PARTY,
    Campaign,
    Effect,
    Encounter,
    Fight,
    Item,
    Scene,
    Sheet,
    Template,
    Value,
)
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold
from paravent.storage.campaign import keys
from paravent.storage.campaign.keys import KeyNames
from paravent.storage.campaign.read_plugins import SkippedRules
from paravent.storage.campaign.schema import FieldReader, SheetSchema
from paravent.storage.campaign.spellings import SideSpellings
from paravent.storage.toml import emit

TomlDict = dict[str, Any]
_encode = msgspec.json.Encoder().encode


def _extra(text: str) -> TomlDict:
    return tomllib.loads(text) if text else {}


def _non_empty(**values: object) -> TomlDict:
    return {key: value for key, value in values.items() if value}


def _flat(
    values: Mapping[str, Value], reserved: KeyNames, fits: Callable[[str, Any], bool], extra: str
) -> TomlDict:
    """Values as flat keys. Those that would be read back as something else go under `exact`."""
    others, flat, exact = _extra(extra), TomlDict(), TomlDict()
    for key, value in values.items():
        is_free = reserved.find(key) is None and key not in others
        (flat if is_free and fits(key, value) else exact)[key] = value
    return flat | others | _non_empty(exact=exact)


def _stat_fits(reader: FieldReader, key: str, value: Value) -> bool:
    return key not in ("side", "alias", "notes") and reader.reads_back(key, value)


def _pools(campaign: Campaign) -> TomlDict:
    """A pool may outlive its side, and a new side may then differ from it only by its spelling."""
    if not campaign.pools:
        return {}
    sides = SideSpellings(*(sheet.side for sheet in campaign.creatures.values()))
    exact = {side: n for side, n in campaign.pools.items() if sides(side) != side or side == "exact"}
    return {side: n for side, n in campaign.pools.items() if side not in exact} | _non_empty(exact=exact)


def top_keys(campaign: Campaign, skipped_rules: SkippedRules) -> TomlDict:
    table = {"format": keys.FORMAT, "title": campaign.title, "system": campaign.system}
    return table | {
        "house_rules": skipped_rules.put_back(campaign.house_rules),
        **_non_empty(
            scene=campaign.scene != FIRST_SCENE and campaign.scene,
            columns=campaign.columns,
            real_dice=campaign.real_dice != "no" and campaign.real_dice,
            player_dice=campaign.player_dice,
            last_id=campaign.last_id,
        ),
    }


class Writer:
    """It keeps the text of each entry, so that a save formats only those that have changed."""

    def __init__(self, rules: Ruleset, campaign: Campaign, skipped_rules: SkippedRules | None = None) -> None:
        self._skipped_rules = skipped_rules or SkippedRules({})
        self._campaign = campaign
        self.schema = SheetSchema(rules, campaign)
        self._cache: dict[object, str] = {}
        self._kept: dict[object, str] = {}

    def text(self, campaign: Campaign) -> str:
        return "".join(self.blocks(campaign))

    def blocks(self, campaign: Campaign, rules: Ruleset | None = None) -> list[str]:
        """The text in parts: the top keys, then each entry with its header."""
        rules = (rules or self.schema.rules).suited_to(campaign)
        if rules is not self.schema.rules or campaign.items is not self._campaign.items:
            self.schema, self._kept = SheetSchema(rules, campaign), {}
        self._campaign, self._cache, self._kept = campaign, self._kept, {}
        return list(self._blocks(campaign))

    def _blocks(self, campaign: Campaign) -> Iterator[str]:
        flat, nested = emit.split(_extra(campaign.extra))
        yield emit.pairs(top_keys(campaign, self._skipped_rules) | flat)
        for header, kind in keys.KINDS.items():
            for sheet in campaign.creatures.values():
                if sheet.kind == kind:
                    yield self._cached(header, sheet, self._sheet, self._references(sheet))
        for name, scene in campaign.scenes.items():
            yield self._scene(name, scene)
        for entry in campaign.bestiary:
            yield self._cached("bestiary", entry, self.template)
        for item in campaign.items:
            yield self._cached("items", item, self._props)
        for encounter in campaign.encounters:
            monsters = [self._cached("encounters.monsters", m, self.template) for m in encounter.monsters]
            yield self._cached("encounters", encounter, self._encounter) + "".join(monsters)
        for rule in campaign.rules:
            yield emit.tables("rules", [rule])
        masks = {str(number): alias for number, alias in campaign.masks.items()}
        own = _non_empty(options=campaign.options, data=campaign.data, pools=_pools(campaign))
        for name, value in (own | _non_empty(memory=campaign.memory, masks=masks) | nested).items():
            yield emit.tables(emit.key(name), value)

    def _cached(self, header: str, entry: Any, table: Callable[[Any], TomlDict], context: object = ()) -> str:
        # The cache's key is the entry's JSON, since `True == 1` in Python.
        key = header, _encode(entry), context
        text = self._kept[key] = self._cache.get(key) or f"\n[[{header}]]\n{emit.pairs(table(entry))}"
        return text

    def _name(self, number: int) -> str:
        sheet = self._campaign.creatures.get(number)
        return sheet.name if sheet else ""

    def _default_side_and_scene(self, sheet: Sheet) -> tuple[str, str]:
        """The side and the scene that a creature has if its entry gives none."""
        leader = self._campaign.creatures.get(sheet.leader)
        return (
            (leader.side, leader.scene)
            if leader
            else (ENEMIES if sheet.kind == "monster" else PARTY, FIRST_SCENE)
        )

    def _references(self, sheet: Sheet) -> tuple[str, ...]:
        """The parts of its text that come from other creatures, for the cache's key."""
        if not sheet.leader and not sheet.effects:
            return ()
        return (
            *self._default_side_and_scene(sheet),
            self._name(sheet.leader),
            *(self._name(e.who) for e in sheet.effects),
        )

    def _props(self, item: Item) -> TomlDict:
        return {"name": item.name} | _flat(item.props, keys.ITEM, self.schema.props.reads_back, item.extra)

    def _item(self, item: Item) -> TomlDict | str:
        """With all its numbers, so that it doesn't change when a plugin's data does."""
        table, known = self._props(item), self.schema.known_items.get(fold(item.name))
        differs = known and (
            known.props.keys() - item.props.keys() or (not item.props and known.name != item.name)
        )
        if differs or self.schema.suggestion(item):
            table.setdefault("exact", {})
        return item.name if len(table) == 1 else table

    def _body(self, entry: Sheet | Template, reserved: KeyNames) -> TomlDict:
        return (
            _non_empty(hidden=entry.hidden, alias=entry.alias)
            | _flat(entry.stats, reserved, partial(_stat_fits, self.schema.stats), entry.extra)
            | _non_empty(notes=entry.notes, items=[self._item(item) for item in entry.items])
        )

    def template(self, entry: Template) -> TomlDict:
        side = _non_empty(side=entry.side != ENEMIES and entry.side)
        return {"name": entry.name} | side | self._body(entry, keys.TEMPLATE)

    def _encounter(self, encounter: Encounter) -> TomlDict:
        return {"name": encounter.name} | _extra(encounter.extra)

    def _sheet(self, sheet: Sheet) -> TomlDict:
        side, scene = self._default_side_and_scene(sheet)
        return (
            {"name": sheet.name, "id": sheet.id}
            | _non_empty(leader=self._name(sheet.leader))
            | _non_empty(side=sheet.side != side and sheet.side, scene=sheet.scene != scene and sheet.scene)
            | {"life": sheet.life, "max_life": sheet.max_life}
            | _non_empty(overhealed=sheet.life > sheet.max_life)
            | self._body(sheet, keys.SHEET)
            | _non_empty(effects=[self._effect(effect) for effect in sheet.effects])
        )

    def _is_modifier(self, key: str, value: int) -> bool:
        try:
            return modifier_key(self.schema.rules.stats, key) == key and not self.schema.stats.suggestion(key)
        except Refusal:
            return False

    def _effect(self, effect: Effect) -> TomlDict:
        until = f"{effect.edge}:{self._name(effect.who)}" if self._name(effect.who) else effect.edge
        return (
            {"name": effect.name}
            | _flat(effect.modifiers, keys.EFFECT, self._is_modifier, effect.extra)
            | _non_empty(
                rounds=effect.rounds, until=until, slot=effect.slot, due=effect.due, term=effect.term
            )
        )

    def _scene(self, name: str, scene: Scene) -> str:
        table = (
            {"name": name} | _extra(scene.extra) | _non_empty(loot=[self._item(item) for item in scene.loot])
        )
        return f"\n[[scenes]]\n{emit.pairs(table)}" + (self._fight(scene.fight) if scene.fight else "")

    def _fight(self, fight: Fight) -> str:
        current = fight.slots[fight.turn].who
        table: TomlDict = {"round": fight.round, "turn": self._name(current) or fight.turn + 1}
        table["acted"] = list(map(self._name, fight.acted))
        if set(fight.begun) != {*fight.acted, current} - {0}:
            table["begun"] = list(map(self._name, fight.begun))
        if set(fight.veterans) != {slot.who for slot in fight.slots} - {0}:
            table["veterans"] = list(map(self._name, fight.veterans))
        key = "order", _encode(fight.slots), tuple(self._name(slot.who) for slot in fight.slots)
        order = self._kept[key] = self._cache.get(key) or emit.pairs(
            {
                "order": [
                    _non_empty(name=self._name(s.who)) | {"slot": s.key, "rank": s.rank} for s in fight.slots
                ]
            }
        )
        memories = _non_empty(memory=fight.memory, round_memory=fight.round_memory)
        return f"\n[scenes.fight]\n{emit.pairs(table)}{order}" + "".join(
            emit.tables(f"scenes.fight.{name}", memory) for name, memory in memories.items()
        )
