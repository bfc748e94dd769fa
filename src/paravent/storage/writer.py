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
from paravent.storage import emit, keys
from paravent.storage.keys import Keys
from paravent.storage.read_plugins import Absent
from paravent.storage.spellings import Sides
from paravent.storage.vocabulary import Terms, Vocabulary

Table = dict[str, Any]
_encode = msgspec.json.Encoder().encode


def _extra(text: str) -> Table:
    return tomllib.loads(text) if text else {}


def _given(**values: object) -> Table:
    return {key: value for key, value in values.items() if value}


def _flat(values: Mapping[str, Value], reserved: Keys, fits: Callable[[str, Any], bool], extra: str) -> Table:
    """Values as flat keys. Those that would be read back as something else go under `exact`."""
    others, flat, exact = _extra(extra), Table(), Table()
    for key, value in values.items():
        is_free = reserved.find(key) is None and key not in others
        (flat if is_free and fits(key, value) else exact)[key] = value
    return flat | others | _given(exact=exact)


def _stat_fits(terms: Terms, key: str, value: Value) -> bool:
    return key not in ("side", "alias", "notes") and terms.reads_back(key, value)


def _pools(campaign: Campaign) -> Table:
    """A pool may outlive its side, and a new side may then differ from it only by its spelling."""
    if not campaign.pools:
        return {}
    sides = Sides(*(sheet.side for sheet in campaign.creatures.values()))
    exact = {side: n for side, n in campaign.pools.items() if sides(side) != side or side == "exact"}
    return {side: n for side, n in campaign.pools.items() if side not in exact} | _given(exact=exact)


def heading(campaign: Campaign, absent: Absent) -> Table:
    table = {"format": keys.FORMAT, "title": campaign.title, "system": campaign.system}
    return table | {
        "house_rules": absent.put_back(campaign.house_rules),
        **_given(
            scene=campaign.scene != FIRST_SCENE and campaign.scene,
            columns=campaign.columns,
            real_dice=campaign.real_dice != "no" and campaign.real_dice,
            player_dice=campaign.player_dice,
            last_id=campaign.last_id,
        ),
    }


class Writer:
    """It keeps the text of each entry, so that a save formats only those that have changed."""

    def __init__(self, rules: Ruleset, campaign: Campaign, absent: Absent | None = None) -> None:
        self._absent = absent or Absent({})
        self._campaign = campaign
        self.vocabulary = Vocabulary(rules, campaign)
        self._cache: dict[object, str] = {}
        self._kept: dict[object, str] = {}

    def text(self, campaign: Campaign) -> str:
        return "".join(self.blocks(campaign))

    def blocks(self, campaign: Campaign, rules: Ruleset | None = None) -> list[str]:
        """The text in parts: the top keys, then each entry with its header."""
        rules = (rules or self.vocabulary.rules).suited_to(campaign)
        if rules is not self.vocabulary.rules or campaign.items is not self._campaign.items:
            self.vocabulary, self._kept = Vocabulary(rules, campaign), {}
        self._campaign, self._cache, self._kept = campaign, self._kept, {}
        return list(self._blocks(campaign))

    def _blocks(self, campaign: Campaign) -> Iterator[str]:
        flat, nested = emit.split(_extra(campaign.extra))
        yield emit.pairs(heading(campaign, self._absent) | flat)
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
        own = _given(options=campaign.options, data=campaign.data, pools=_pools(campaign))
        for name, value in (own | _given(memory=campaign.memory, masks=masks) | nested).items():
            yield emit.tables(emit.key(name), value)

    def _cached(self, header: str, entry: Any, table: Callable[[Any], Table], context: object = ()) -> str:
        # By its encoding, since `true` and `1` are equal to Python.
        key = header, _encode(entry), context
        text = self._kept[key] = self._cache.get(key) or f"\n[[{header}]]\n{emit.pairs(table(entry))}"
        return text

    def _name(self, number: int) -> str:
        sheet = self._campaign.creatures.get(number)
        return sheet.name if sheet else ""

    def _usual(self, sheet: Sheet) -> tuple[str, str]:
        """The side and the scene that a creature has if its entry gives none."""
        leader = self._campaign.creatures.get(sheet.leader)
        return (
            (leader.side, leader.scene)
            if leader
            else (ENEMIES if sheet.kind == "monster" else PARTY, FIRST_SCENE)
        )

    def _references(self, sheet: Sheet) -> tuple[str, ...]:
        """What its text takes from other creatures."""
        if not sheet.leader and not sheet.effects:
            return ()
        return *self._usual(sheet), self._name(sheet.leader), *(self._name(e.who) for e in sheet.effects)

    def _props(self, item: Item) -> Table:
        return {"name": item.name} | _flat(
            item.props, keys.ITEM, self.vocabulary.props.reads_back, item.extra
        )

    def _item(self, item: Item) -> Table | str:
        """With all its numbers, so that it doesn't change when a plugin's data does."""
        table, known = self._props(item), self.vocabulary.known_items.get(fold(item.name))
        differs = known and (
            known.props.keys() - item.props.keys() or (not item.props and known.name != item.name)
        )
        if differs or self.vocabulary.meant(item):
            table.setdefault("exact", {})
        return item.name if len(table) == 1 else table

    def _body(self, entry: Sheet | Template, reserved: Keys) -> Table:
        return (
            _given(hidden=entry.hidden, alias=entry.alias)
            | _flat(entry.stats, reserved, partial(_stat_fits, self.vocabulary.stats), entry.extra)
            | _given(notes=entry.notes, items=[self._item(item) for item in entry.items])
        )

    def template(self, entry: Template) -> Table:
        side = _given(side=entry.side != ENEMIES and entry.side)
        return {"name": entry.name} | side | self._body(entry, keys.TEMPLATE)

    def _encounter(self, encounter: Encounter) -> Table:
        return {"name": encounter.name} | _extra(encounter.extra)

    def _sheet(self, sheet: Sheet) -> Table:
        side, scene = self._usual(sheet)
        return (
            {"name": sheet.name, "id": sheet.id}
            | _given(leader=self._name(sheet.leader))
            | _given(side=sheet.side != side and sheet.side, scene=sheet.scene != scene and sheet.scene)
            | {"life": sheet.life, "max_life": sheet.max_life}
            | _given(overhealed=sheet.life > sheet.max_life)
            | self._body(sheet, keys.SHEET)
            | _given(effects=[self._effect(effect) for effect in sheet.effects])
        )

    def _is_modifier(self, key: str, value: int) -> bool:
        try:
            return modifier_key(self.vocabulary.rules.stats, key) == key and not self.vocabulary.stats.meant(
                key
            )
        except Refusal:
            return False

    def _effect(self, effect: Effect) -> Table:
        until = f"{effect.edge}:{self._name(effect.who)}" if self._name(effect.who) else effect.edge
        return (
            {"name": effect.name}
            | _flat(effect.modifiers, keys.EFFECT, self._is_modifier, effect.extra)
            | _given(rounds=effect.rounds, until=until, slot=effect.slot, due=effect.due, term=effect.term)
        )

    def _scene(self, name: str, scene: Scene) -> str:
        table = {"name": name} | _extra(scene.extra) | _given(loot=[self._item(item) for item in scene.loot])
        return f"\n[[scenes]]\n{emit.pairs(table)}" + (self._fight(scene.fight) if scene.fight else "")

    def _fight(self, fight: Fight) -> str:
        current = fight.slots[fight.turn].who
        table: Table = {"round": fight.round, "turn": self._name(current) or fight.turn + 1}
        table["acted"] = list(map(self._name, fight.acted))
        if set(fight.begun) != {*fight.acted, current} - {0}:
            table["begun"] = list(map(self._name, fight.begun))
        if set(fight.veterans) != {slot.who for slot in fight.slots} - {0}:
            table["veterans"] = list(map(self._name, fight.veterans))
        key = "order", _encode(fight.slots), tuple(self._name(slot.who) for slot in fight.slots)
        order = self._kept[key] = self._cache.get(key) or emit.pairs(
            {"order": [_given(name=self._name(s.who)) | {"slot": s.key, "rank": s.rank} for s in fight.slots]}
        )
        memories = _given(memory=fight.memory, round_memory=fight.round_memory)
        return f"\n[scenes.fight]\n{emit.pairs(table)}{order}" + "".join(
            emit.tables(f"scenes.fight.{name}", memory) for name, memory in memories.items()
        )
