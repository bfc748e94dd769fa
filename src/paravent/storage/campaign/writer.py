"""From a campaign to the text of its file. The same campaign always gives the same text."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import msgspec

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
    Stat,
    Template,
    entry_key,
)
from paravent.core.rules.ruleset import Ruleset
from paravent.core.sheets.effects import modifier_key
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold
from paravent.storage.campaign import keys
from paravent.storage.campaign.formats import FormatChooser
from paravent.storage.campaign.keys import KeyNames
from paravent.storage.campaign.read_effects import is_shift
from paravent.storage.campaign.read_plugins import SkippedRules
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.spellings import SideSpellings
from paravent.storage.toml import emit

TomlDict = dict[str, Any]
_encode = msgspec.json.Encoder().encode


def _extra(text: str) -> TomlDict:
    return tomllib.loads(text) if text else {}


def _non_empty(**values: object) -> TomlDict:
    return {key: value for key, value in values.items() if value}


def _flat(
    values: Mapping[str, Stat], reserved: KeyNames, fits: Callable[[str, Any], bool], extra: str
) -> TomlDict:
    """Values as flat keys. Those that would be read back as something else go under `exact`."""
    others, flat, exact = _extra(extra), TomlDict(), TomlDict()
    for key, value in values.items():
        is_free = reserved.find(key) is None and key not in others
        if is_free and fits(key, value):
            flat[key] = emit.Dotted(value) if isinstance(value, dict) else value
        else:
            exact[key] = value
    return flat | others | _non_empty(exact=exact)


def _besides(extra: TomlDict, own: TomlDict) -> TomlDict:
    """A user's unknown keys. One whose name Paravent now needs goes on under another."""
    return {f"old_{key}" if key in own else key: value for key, value in extra.items()}


def _pools(campaign: Campaign) -> TomlDict:
    """A pool may outlive its side, and a new side may then differ from it only by its spelling."""
    if not campaign.pools:
        return {}
    sides = SideSpellings(*(sheet.side for sheet in campaign.creatures.values()))
    exact = {side: n for side, n in campaign.pools.items() if sides(side) != side or side == "exact"}
    return {side: n for side, n in campaign.pools.items() if side not in exact} | _non_empty(exact=exact)


def _fallen(sheet: Sheet) -> TomlDict:
    side = sheet.side != ENEMIES and sheet.side
    details = _non_empty(side=side, hidden=sheet.hidden, alias=sheet.alias, exact=sheet.stats)
    return {"name": sheet.name, "id": sheet.id, "max_life": sheet.max_life} | details


def _entry(header: str, table: TomlDict) -> str:
    return f"\n[[{header}]]\n{emit.pairs(table)}"


def _top_table(name: str, value: Any) -> str:
    """The keys of `masks` are numbers."""
    table = {str(key): inner for key, inner in value.items()} if isinstance(value, dict) else value
    return emit.tables(emit.key(name), table)


def _scene_keys(scene: Scene) -> TomlDict:
    return _non_empty(text=scene.text, notes=scene.notes, money=scene.money, hidden_money=scene.hidden_money)


def top_keys(campaign: Campaign, skipped_rules: SkippedRules, version: int = 1) -> TomlDict:
    table = {"format": version, "title": campaign.title, "system": campaign.system}
    return table | {
        "house_rules": skipped_rules.put_back(campaign.house_rules),
        **_non_empty(
            scene=campaign.scene != FIRST_SCENE and campaign.scene,
            columns=campaign.columns,
            real_dice=campaign.real_dice != "no" and campaign.real_dice,
            player_dice=campaign.player_dice,
            last_id=campaign.last_id,
            trail=campaign.trail,
        ),
    }


class Writer:
    """It keeps the text of each entry, so that a save formats only those that have changed."""

    def __init__(self, rules: Ruleset, campaign: Campaign, skipped_rules: SkippedRules | None = None) -> None:
        self._skipped_rules = skipped_rules or SkippedRules({})
        self._campaign = campaign
        self._formats = FormatChooser()
        self.schema = SheetSchema(rules, campaign)
        # From the last save, and from this one: by an entry's `id`, the entry and its text.
        self._cache: dict[object, tuple[object, str]] = {}
        self._kept: dict[object, tuple[object, str]] = {}
        self._lists: dict[str, tuple[tuple[object, ...], list[str]]] = {}
        # By an item's JSON, since `True == 1` in Python.
        self._loot_texts: dict[tuple[bytes, bool], str] = {}

    def text(self, campaign: Campaign) -> str:
        return "".join(self.blocks(campaign))

    def blocks(self, campaign: Campaign, rules: Ruleset | None = None) -> list[str]:
        """The text in parts: the top keys, then each entry with its header."""
        rules = (rules or self.schema.rules).suited_to(campaign)
        if rules is not self.schema.rules or campaign.items is not self._campaign.items:
            self.schema = SheetSchema(rules, campaign)
            self._kept, self._lists, self._loot_texts = {}, {}, {}
        if campaign.bestiary is not self._campaign.bestiary:
            self._lists.pop("encounters", None)  # Their monsters may name its entries.
        self._campaign, self._cache, self._kept = campaign, self._kept, {}
        return list(self._blocks(campaign))

    def _blocks(self, campaign: Campaign) -> Iterator[str]:
        flat, nested = emit.split(_extra(campaign.extra))
        version = self._formats.of(campaign, self.schema.rules)
        yield emit.pairs(
            top_keys(campaign, self._skipped_rules, version)
            | _besides(flat, _non_empty(trail=campaign.trail))
        )
        origins = self._origins(campaign) if version > 1 else {}
        for header, kind in keys.KINDS.items():
            for sheet in campaign.creatures.values():
                if sheet.kind == kind:
                    origin = origins.get(entry_key(sheet.id), "") if origins else ""
                    text = partial(self._sheet_entry, header, origin)
                    yield self._reused(sheet, text, (origin, self._references(sheet)))
        for name, scene in campaign.scenes.items():
            yield self._scene(name, scene)
        yield from self._list("bestiary", lambda entry: _entry("bestiary", self.template(entry)))
        yield from self._list("items", lambda item: _entry("items", self._props(item)))
        yield from self._list("encounters", self._encounter)
        yield from self._list("rules", lambda rule: emit.tables("rules", [rule]))
        yield from self._list("tables", lambda table: emit.tables("tables", [table]))
        memory = (
            {k: v for k, v in campaign.memory.items() if k not in origins} if origins else campaign.memory
        )
        own = _non_empty(options=campaign.options, data=campaign.data, pools=_pools(campaign))
        for name, value in (own | _non_empty(memory=memory, masks=campaign.masks) | nested).items():
            yield self._reused(value, partial(_top_table, name), name)

    def _origins(self, campaign: Campaign) -> dict[str, str]:
        """The part of the memory that can be written as monsters' `from` keys, which format 1 lacks."""
        found = (
            (key, str(campaign.memory[key]))
            for sheet in campaign.creatures.values()
            if sheet.kind == "monster"
            and (key := entry_key(sheet.id)) in campaign.memory
            and "from" not in sheet.stats
        )
        return {key: name for key, name in found if self._is_entry(name)}

    def _is_entry(self, name: str) -> bool:
        """Whether `from = name` would be read back as that entry of the bestiary."""
        rules = self.schema.rules
        entry = rules.bestiary(self._campaign).get(fold(name))
        return entry is not None and entry.name == name and not rules.stats.find("from")

    def _reused(self, entry: Any, text: Callable[[Any], str], context: object = ()) -> str:
        """No part of a campaign is changed in place, so the same object has the same text."""
        key = id(entry), context
        found = self._kept[key] = self._cache.get(key) or (entry, text(entry))
        return found[1]

    def _list(self, field: str, text: Callable[[Any], str]) -> list[str]:
        """The text of each entry of one of the campaign's lists."""
        entries, (old, texts) = getattr(self._campaign, field), self._lists.get(field, ((), []))
        if entries is not old:
            known = dict(zip(map(id, old), texts, strict=True))
            texts = [known.get(id(entry)) or text(entry) for entry in entries]
            self._lists[field] = entries, texts
        return texts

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
            *(self._name(number) for e in sheet.effects for number in (e.who, e.source)),
        )

    def _props(self, item: Item, reserved: KeyNames = keys.ITEM) -> TomlDict:
        return {"name": item.name} | _flat(item.props, reserved, self.schema.props.reads_back, item.extra)

    def _item(self, item: Item, reserved: KeyNames = keys.ITEM) -> TomlDict | str:
        """With all its numbers, so that it doesn't change when a plugin's data does."""
        table, known = self._props(item, reserved), self.schema.known_items.get(fold(item.name))
        differs = known and (
            known.props.keys() - item.props.keys() or (not item.props and known.name != item.name)
        )
        if differs or self.schema.suggestion(item):
            table.setdefault("exact", {})
        return item.name if len(table) == 1 else table

    def _stat_fits(self, entry: Sheet | Template, key: str, value: Stat) -> bool:
        if self.schema.rules.stats.synonym(key):
            given = [*entry.stats, *(("life", "max_life") if isinstance(entry, Sheet) else ())]
            if self.schema.stats.synonym(key, value, given):
                return False
        is_origin = key == "from" and fold(str(value)) in self.schema.rules.bestiary(self._campaign)
        return (
            key not in ("side", "alias", "notes")
            and not is_origin
            and self.schema.stats.reads_back(key, value)
        )

    def _body(self, entry: Sheet | Template, reserved: KeyNames) -> TomlDict:
        return (
            _non_empty(hidden=entry.hidden, alias=entry.alias)
            | _flat(entry.stats, reserved, partial(self._stat_fits, entry), entry.extra)
            | _non_empty(notes=entry.notes, items=[self._item(item) for item in entry.items])
        )

    def template(self, entry: Template, reserved: KeyNames = keys.TEMPLATE) -> TomlDict:
        side = _non_empty(
            replaces=entry.replaces,
            count=entry.count != 1 and entry.count,
            side=entry.side != ENEMIES and entry.side,
        )
        origin = {"from": entry.entry} if entry.entry and self._is_entry(entry.entry) else {}
        return {"name": entry.name} | origin | side | self._body(entry, reserved)

    def _encounter(self, encounter: Encounter) -> str:
        reserved = keys.TEMPLATE if self.schema.rules.stats.find("count") else keys.COUNTED_TEMPLATE
        monsters = (
            _entry("encounters.monsters", self.template(monster, reserved)) for monster in encounter.monsters
        )
        return _entry("encounters", {"name": encounter.name} | _extra(encounter.extra)) + "".join(monsters)

    def _sheet_entry(self, header: str, origin: str, sheet: Sheet) -> str:
        return _entry(
            header, {"name": sheet.name} | ({"from": origin} if origin else {}) | self._sheet(sheet)
        )

    def _sheet(self, sheet: Sheet) -> TomlDict:
        side, scene = self._default_side_and_scene(sheet)
        return (
            {"name": sheet.name, "id": sheet.id}
            | _non_empty(leader=self._name(sheet.leader))
            | _non_empty(side=sheet.side != side and sheet.side, scene=sheet.scene != scene and sheet.scene)
            | {"life": sheet.life, "max_life": sheet.max_life}
            | _non_empty(overhealed=sheet.life > sheet.max_life)
            | self._body(sheet, keys.SHEET)
            | _non_empty(effects=[self._effect(effect, sheet) for effect in sheet.effects])
        )

    def _is_modifier(self, sheet: Sheet, key: str, value: int | str) -> bool:
        stats = self.schema.rules.stats
        try:
            is_plain = modifier_key(stats, key) == key and not self.schema.stats.suggestion(key)
            return is_plain and is_shift(stats, sheet.stats, key, value)
        except Refusal:
            return False

    def _effect(self, effect: Effect, sheet: Sheet) -> TomlDict:
        until = f"{effect.edge}:{self._name(effect.who)}" if self._name(effect.who) else effect.edge
        return (
            {"name": effect.name}
            | _flat(
                effect.modifiers | effect.dice, keys.EFFECT, partial(self._is_modifier, sheet), effect.extra
            )
            # As texts, which are never taken for stats.
            | {key: str(amount) for key, amount in _non_empty(hurt=effect.hurt, heal=effect.heal).items()}
            | _non_empty(type=effect.damage_type, source=self._name(effect.source))
            | _non_empty(
                rounds=effect.rounds, until=until, slot=effect.slot, due=effect.due, term=effect.term
            )
        )

    def _scene(self, name: str, scene: Scene) -> str:
        def head(extra: str) -> str:
            return _entry("scenes", {"name": name} | own | _besides(_extra(extra), own))

        own = _scene_keys(scene)
        text = self._reused(scene.extra, head, (name, *own.items()))
        if scene.hidden_loot:
            text += self._loot(scene.loot, scene.hidden_loot)
        elif scene.loot:
            text += self._reused(scene.loot, self._loot, "loot")
        return text + (self._fight(scene.fight) if scene.fight else "")

    def _loot(self, loot: tuple[Item, ...], hidden_loot: tuple[Item, ...] = ()) -> str:
        texts = []
        for is_hidden, items in ((False, loot), (True, hidden_loot)):
            for item in items:
                if (key := (_encode(item), is_hidden)) not in self._loot_texts:
                    entry = self._item(item, keys.LOOT)
                    if is_hidden:
                        entry = ({"name": entry} if isinstance(entry, str) else entry) | {"hidden": True}
                    self._loot_texts[key] = emit.inline(entry)
                texts.append(self._loot_texts[key])
        return emit.list_pair("loot", texts)

    def _fight(self, fight: Fight) -> str:
        current = fight.slots[fight.turn].who
        table: TomlDict = {"round": fight.round, "turn": self._name(current) or fight.turn + 1}
        table["acted"] = list(map(self._name, fight.acted))
        if set(fight.begun) != {*fight.acted, current} - {0}:
            table["begun"] = list(map(self._name, fight.begun))
        if set(fight.veterans) != {slot.who for slot in fight.slots} - {0}:
            table["veterans"] = list(map(self._name, fight.veterans))
        key = "order", _encode(fight.slots), tuple(self._name(slot.who) for slot in fight.slots)
        _, order = self._kept[key] = self._cache.get(key) or (None, self._order(fight))
        memories = _non_empty(memory=fight.memory, round_memory=fight.round_memory)
        table |= _non_empty(fallen=[_fallen(sheet) for sheet in fight.fallen])
        return f"\n[scenes.fight]\n{emit.pairs(table)}{order}" + "".join(
            emit.tables(f"scenes.fight.{name}", memory) for name, memory in memories.items()
        )

    def _order(self, fight: Fight) -> str:
        slots = [_non_empty(name=self._name(s.who)) | {"slot": s.key, "rank": s.rank} for s in fight.slots]
        return emit.pairs({"order": slots})
