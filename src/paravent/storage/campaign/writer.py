"""From a campaign to the text of its file. The same campaign always gives the same text."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import msgspec

from paravent.core.model.state import (
    ENEMIES,
    FIRST_PARTY,
    FIRST_SCENE,
    NEUTRAL,
    PARTY,
    Campaign,
    Effect,
    Encounter,
    Fight,
    Item,
    Page,
    Scene,
    Sheet,
    Stat,
    Template,
)
from paravent.core.rules.ruleset import Ruleset
from paravent.core.sheets.effects import modifier_key
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold
from paravent.core.text.times import written
from paravent.storage.campaign import keys
from paravent.storage.campaign.keys import KeyNames
from paravent.storage.campaign.parties.write_parties import party_entries, pools_table
from paravent.storage.campaign.prepared.write_prepared import adventure_entry, original_entry, played_entry
from paravent.storage.campaign.read_effects import CAUSE_KEYS, is_shift
from paravent.storage.campaign.read_plugins import SkippedRules
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.timekeeping.calendar import calendar_table
from paravent.storage.toml import emit

TomlDict = dict[str, Any]
_encode = msgspec.json.Encoder().encode
_RECORD = re.compile(r"(.*)#([1-9][0-9]{0,9})", re.DOTALL)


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


def _fallen(sheet: Sheet) -> TomlDict:
    side = sheet.side != ENEMIES and sheet.side
    details = _non_empty(side=side, hidden=sheet.hidden, alias=sheet.alias, exact=sheet.stats)
    return {"name": sheet.name, "id": sheet.id, "max_life": sheet.max_life} | details


def _split_memory(campaign: Campaign) -> tuple[dict[str, Stat], dict[int, dict[str, Stat]]]:
    """The campaign's own memory, and the records that go in each creature's entry, to survive a merge."""
    memory, records = dict[str, Stat](), dict[int, dict[str, Stat]]()
    for key, value in campaign.memory.items():
        match = _RECORD.fullmatch(key)
        sheet = campaign.creatures.get(int(match[2])) if match else None
        if match and sheet and keys.RECORDS not in sheet.stats and keys.RECORDS not in sheet.extra:
            records.setdefault(sheet.id, {})[match[1]] = value
        else:
            memory[key] = value
    return memory, records


def _entry(header: str, table: TomlDict) -> str:
    return f"\n[[{header}]]\n{emit.pairs(table)}"


def _top_table(name: str, value: Any) -> str:
    """The keys of `masks` are numbers."""
    table = {str(key): inner for key, inner in value.items()} if isinstance(value, dict) else value
    return emit.tables(emit.key(name), table)


def _page(page: Page) -> str:
    return _entry("pages", {"name": page.name, "text": page.text} | _extra(page.extra))


def _scene_keys(scene: Scene) -> TomlDict:
    return _non_empty(text=scene.text, notes=scene.notes, money=scene.money, hidden_money=scene.hidden_money)


def top_keys(campaign: Campaign, skipped_rules: SkippedRules) -> TomlDict:
    first = campaign.parties[FIRST_PARTY]
    table = {"format": keys.FORMAT, "title": campaign.title, "system": campaign.system}
    return table | {
        "house_rules": skipped_rules.put_back(campaign.house_rules),
        **_non_empty(
            party=campaign.party != FIRST_PARTY and campaign.party,
            scene=first.scene != FIRST_SCENE and first.scene,
            columns=campaign.columns,
            real_dice=campaign.real_dice != "no" and campaign.real_dice,
            player_dice=campaign.player_dice,
            last_id=campaign.last_id,
            trail=first.trail,
        ),
    }


class Writer:
    """It keeps the text of each entry, so that a save formats only those that have changed."""

    def __init__(self, rules: Ruleset, campaign: Campaign, skipped_rules: SkippedRules | None = None) -> None:
        self._skipped_rules = skipped_rules or SkippedRules({})
        self._campaign = campaign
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
        yield emit.pairs(top_keys(campaign, self._skipped_rules) | flat)
        yield from (_entry("parties", table) for table in party_entries(campaign))
        memory, records = _split_memory(campaign)
        for header, kind in keys.KINDS.items():
            for sheet in campaign.creatures.values():
                if sheet.kind == kind and sheet.is_npc == (header == "npcs"):
                    own = records.get(sheet.id, {})
                    text = partial(self._sheet_entry, header, own)
                    context = (own and (_encode(own), self._origin(sheet, own))) or None
                    yield self._reused(sheet, text, (context, self._references(sheet)))
        for name, scene in campaign.scenes.items():
            yield self._scene(name, scene)
        yield from self._list("bestiary", lambda entry: _entry("bestiary", self.template(entry)))
        yield from self._list("items", lambda item: _entry("items", self._known_item(item)))
        yield from self._list("encounters", self._encounter)
        yield from self._list("rules", lambda rule: emit.tables("rules", [rule]))
        yield from self._list("features", lambda feature: _entry("features", feature))
        yield from self._list("conditions", lambda condition: _entry("conditions", condition))
        yield from self._list("tables", lambda table: emit.tables("tables", [table]))
        yield from self._list("pages", _page)
        own = _non_empty(
            calendar=calendar_table(campaign.calendar),
            options=campaign.options,
            data=campaign.data,
            pools=pools_table(campaign, campaign.parties[FIRST_PARTY]),
        )
        for name, value in (own | _non_empty(memory=memory, masks=campaign.masks) | nested).items():
            yield self._reused(value, partial(_top_table, name), name)
        yield from self._prepared(campaign)

    def _prepared(self, campaign: Campaign) -> Iterator[str]:
        write = partial(original_entry, self._sheet_entry)
        for _, original in sorted(campaign.originals.items()):
            yield self._reused(original, write, self._origin(original.sheet, original.records))
        for name, played in sorted(campaign.played.items()):
            yield self._reused(played, partial(played_entry, self._item, name), name)
        for _, adventure in sorted(campaign.adventures.items()):
            yield self._reused(adventure, adventure_entry)

    def _origin(self, sheet: Sheet, records: Mapping[str, Stat]) -> str:
        """The record of a monster's bestiary entry, if it can be written as the monster's `from` key."""
        name = str(records.get("from", ""))
        is_plain = name and sheet.kind == "monster" and "from" not in sheet.stats
        return name if is_plain and self._is_entry(name) else ""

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

    def _name(self, number: int, scene: str) -> str:
        """How an entry of this scene refers to a creature. A monster's name holds only in its own scene."""
        sheet = self._campaign.creatures.get(number)
        if sheet is None:
            return ""
        return sheet.name if not sheet.has_local_name or sheet.scene == scene else f"#{number}"

    def _default_side_and_scene(self, sheet: Sheet) -> tuple[str, str]:
        """The side and the scene that a creature has if its entry gives none."""
        leader = self._campaign.creatures.get(sheet.leader)
        if leader is None:
            return NEUTRAL if sheet.is_npc else ENEMIES if sheet.kind == "monster" else PARTY, FIRST_SCENE
        # A monster who leads is found by its follower's scene, which must then be written.
        return leader.side, "" if leader.kind == "monster" else leader.scene

    def _references(self, sheet: Sheet) -> tuple[object, ...]:
        """The parts of its text that come from other creatures, for the cache's key."""
        if not sheet.leader and not sheet.effects:
            return ()
        return (
            *self._default_side_and_scene(sheet),
            self._name(sheet.leader, sheet.scene),
            *(self._name(number, sheet.scene) for e in sheet.effects for number in (e.who, e.source)),
            *map(self._is_unnamed, sheet.effects),
        )

    def _is_unnamed(self, effect: Effect) -> bool:
        """It is written while the source has an alias, in case that creature is then deleted by hand."""
        source = self._campaign.creatures.get(effect.source)
        return bool(source.alias) if source else effect.unnamed

    def _props(self, item: Item, reserved: KeyNames) -> TomlDict:
        return {"name": item.name} | _flat(item.props, reserved, self.schema.props.reads_back, item.extra)

    def _known_item(self, item: Item) -> TomlDict:
        shop = {} if item.shop is None else {"shop": item.shop}
        return self._props(item, keys.KNOWN_ITEM) | shop | _non_empty(cases=list(item.cases))

    def _item(self, item: Item, reserved: KeyNames = keys.ITEM) -> TomlDict | str:
        """With all its numbers, so that it doesn't change when a plugin's data does."""
        table, known = self._props(item, reserved), self.schema.known_items.get(fold(item.name))
        differs = known and (
            known.props.keys() - item.props.keys() or (not item.props and known.name != item.name)
        )
        if differs or self.schema.suggestion(item):
            table.setdefault("exact", {})
        if item.ordinal:
            table = {"name": item.name, keys.ORDINAL: item.ordinal} | table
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
        reserved = keys.encounter_monster(self.schema.rules)
        monsters = (
            _entry("encounters.monsters", self.template(monster, reserved)) for monster in encounter.monsters
        )
        return _entry("encounters", {"name": encounter.name} | _extra(encounter.extra)) + "".join(monsters)

    def _sheet_entry(self, header: str, records: Mapping[str, Stat], sheet: Sheet) -> str:
        origin = self._origin(sheet, records)
        others = emit.Dotted({key: value for key, value in records.items() if not (origin and key == "from")})
        head = {"name": sheet.name} | ({"from": origin} if origin else {})
        return _entry(header, head | self._sheet(sheet) | ({keys.RECORDS: others} if others else {}))

    def _sheet(self, sheet: Sheet) -> TomlDict:
        side, scene = self._default_side_and_scene(sheet)
        return (
            {"name": sheet.name, "id": sheet.id}
            | _non_empty(leader=self._name(sheet.leader, sheet.scene))
            | _non_empty(side=sheet.side != side and sheet.side, scene=sheet.scene != scene and sheet.scene)
            | _non_empty(
                party=sheet.party != FIRST_PARTY and sheet.party,
                absent=sheet.absent,
                guest_from=sheet.guest_from,
            )
            | ({"life": sheet.life, "max_life": sheet.max_life} if self.schema.rules.has_life else {})
            | _non_empty(overhealed=sheet.life > sheet.max_life)
            | self._body(sheet, keys.HERO if sheet.kind == "hero" else keys.SHEET)
            | _non_empty(effects=[self._effect(effect, sheet) for effect in sheet.effects])
        )

    def _is_modifier(self, sheet: Sheet, key: str, value: int | str) -> bool:
        stats = self.schema.rules.stats
        if key in (*CAUSE_KEYS, "ends", "party"):
            return False
        try:
            is_plain = modifier_key(stats, key) == key and not self.schema.stats.suggestion(key)
            return is_plain and is_shift(stats, sheet.stats, key, value)
        except Refusal:
            return False

    def _effect(self, effect: Effect, sheet: Sheet) -> TomlDict:
        anchor = self._name(effect.who, sheet.scene)
        until = f"{effect.edge}:{anchor}" if anchor else effect.edge
        return (
            {"name": effect.name}
            | _flat(
                effect.modifiers | effect.dice, keys.EFFECT, partial(self._is_modifier, sheet), effect.extra
            )
            # As texts, which are never taken for stats.
            | {key: str(amount) for key, amount in _non_empty(hurt=effect.hurt, heal=effect.heal).items()}
            | _non_empty(
                type=effect.damage_type,
                source=self._name(effect.source, sheet.scene),
                unnamed=self._is_unnamed(effect),
                secret=effect.secret,
            )
            | _non_empty(
                rounds=effect.rounds, until=until, slot=effect.slot, due=effect.due, term=effect.term
            )
            | _non_empty(
                ends=effect.ends and written(effect.ends), party=effect.party != FIRST_PARTY and effect.party
            )
            | _non_empty(value=effect.value, origin=effect.origin, parent=effect.parent, data=effect.data)
        )

    def _scene(self, name: str, scene: Scene) -> str:
        def head(extra: str) -> str:
            return _entry("scenes", {"name": name} | own | _extra(extra))

        own = _scene_keys(scene)
        text = self._reused(scene.extra, head, (name, *own.items()))
        if scene.hidden_loot:
            text += self._loot(scene.loot, scene.hidden_loot)
        elif scene.loot:
            text += self._reused(scene.loot, self._loot, "loot")
        return text + (self._fight(scene.fight, name) if scene.fight else "")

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

    def _fight(self, fight: Fight, scene: str) -> str:
        current, name = fight.slots[fight.turn].who, partial(self._name, scene=scene)
        table: TomlDict = {"round": fight.round, "turn": name(current) or fight.turn + 1}
        table = _non_empty(party=fight.party != FIRST_PARTY and fight.party) | table
        table["acted"] = list(map(name, fight.acted))
        if set(fight.begun) != {*fight.acted, current} - {0}:
            table["begun"] = list(map(name, fight.begun))
        if set(fight.veterans) != {slot.who for slot in fight.slots} - {0}:
            table["veterans"] = list(map(name, fight.veterans))
        key = "order", _encode(fight.slots), tuple(name(slot.who) for slot in fight.slots)
        _, order = self._kept[key] = self._cache.get(key) or (None, self._order(fight, scene))
        memories = _non_empty(memory=fight.memory, round_memory=fight.round_memory)
        table |= _non_empty(fallen=[_fallen(sheet) for sheet in fight.fallen])
        return f"\n[scenes.fight]\n{emit.pairs(table)}{order}" + "".join(
            emit.tables(f"scenes.fight.{span}", memory) for span, memory in memories.items()
        )

    def _order(self, fight: Fight, scene: str) -> str:
        slots = [
            _non_empty(name=self._name(s.who, scene)) | {"slot": s.key, "rank": s.rank} for s in fight.slots
        ]
        return emit.pairs({"order": slots})
