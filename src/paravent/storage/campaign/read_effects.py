"""Reading an effect that is on a creature."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.fields import Fields
from paravent.core.model.state import Effect, Value
from paravent.core.sheets import effects
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import clean, fold
from paravent.core.text.times import length_of, read_time
from paravent.core.text.values import read_name
from paravent.storage.campaign.read_plugins import printable
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection, as_extra

# Gives the id of the creature that a section's key names, or 0.
FindCreature = Callable[[TomlSection, str, str], int]
CAUSE_KEYS = ("value", "origin", "parent", "data")
_TIME_KEYS = {"ends": "ends", "for": "for", "pendant": "for", "party": "party"}
_EDGES: dict[str, Literal["start", "end"]] = {"start": "start", "end": "end"}


def read_effect(
    name: str, section: TomlSection, schema: SheetSchema, sheet_stats: Collection[str], find: FindCreature
) -> Effect:
    stats = schema.rules.stats
    shifts, own, extra = dict[str, int | str](), dict[str, Any](), dict[str, Any]()
    if is_unnamed := section.rest.get("unnamed") is True:
        del section.rest["unnamed"]
    if section.rest.get("secret") is True:
        own["secret"] = section.rest.pop("secret")
    own |= _take_cause(name, section, schema) | _take_time(section)
    for key, raw in section.rest.items():
        try:
            if is_shift(stats, sheet_stats, key, raw):
                shifts[effects.modifier_key(stats, key)] = effects.read_shift(key, raw)
                if suggestion := schema.stats.suggestion(key):
                    section.new_stat(key, suggestion)
            elif key in effects.OWN_KEYS:
                own |= (found := _own_key(section, schema, key, find))
                extra |= {} if found else {key: raw}
            else:
                section.unknown(key, (*(field.key for field in stats), *effects.OWN_KEYS))
                extra[key] = raw
        except Refusal as refusal:
            section.error(refusal.text, key)
    shifts |= {key: value for key, value in section.exact().items() if type(value) is int or _is_dice(value)}
    edge, _, anchor = section.read("until", _until, "").partition(":")
    who = find(section, "until", anchor.strip())
    rounds = section.number("rounds")
    if anchor and not who:
        edge, rounds = "", 1
    if edge and rounds:
        section.error(tr("An effect has rounds or until, not both."), "until")
    if "ends" in own and (edge or rounds):
        section.error(tr("An effect that lasts for a time takes no rounds= and no until=."), "rounds")
    return replace(
        effects.make(name, shifts, rounds),
        edge=_EDGES.get(fold(edge), ""),
        who=who,
        slot=section.number("slot"),
        due=section.flag("due"),
        term=section.flag("term"),
        extra=as_extra(extra),
        unnamed=is_unnamed and "source" not in own,
        **own,
    )


def _take_cause(name: str, section: TomlSection, schema: SheetSchema) -> dict[str, Any]:
    """The `CAUSE_KEYS` whose values suit them. Any other may be a stat to shift."""
    rest, found = section.rest, dict[str, Any]()
    is_valued = schema.rules.conditions.find(name) or "origin" in rest or not schema.rules.stats.is_open
    if type(value := rest.get("value")) is int and 0 < value <= limits.NUMBER and is_valued:
        found["value"] = rest.pop("value")
    for key in ("origin", "parent"):
        if isinstance(word := rest.get(key), str) and not _is_dice(word):
            found[key] = clean(rest.pop(key))[: limits.NAME_LENGTH]
    if isinstance(data := rest.get("data"), dict) and all(isinstance(one, Value) for one in data.values()):
        found["data"] = printable(rest.pop("data"))
    return found


def time_keys(table: Mapping[str, Any]) -> list[str]:
    """The keys of an effect that tell when it ends. With a number or signed dice, one is a stat to shift."""
    return [
        key
        for key, raw in table.items()
        if fold(key) in _TIME_KEYS and isinstance(raw, str) and not _is_shift_text(raw)
    ]


def _is_shift_text(raw: str) -> bool:
    return re.match(r"\s*(?:[+-]|\d+\s*$|\d*[dD]\d)", raw) is not None and length_of(raw) is None


def _take_time(section: TomlSection) -> dict[str, Any]:
    """`for` counts from the party's time, which isn't read yet. Until then, its length is in `-ends`."""
    found = dict[str, Any]()
    for written in time_keys(section.rest):
        key, raw = _TIME_KEYS[fold(written)], section.rest.pop(written)
        try:
            if key == "party":
                found[key] = read_name(raw, key)
            elif "ends" in found:
                section.twice("ends", "for")
            else:
                found["ends"] = read_time(raw) if key == "ends" else -read_time(raw)
        except Refusal as refusal:
            section.error(refusal.text, written)
    return found


def is_shift(stats: Fields, sheet_stats: Collection[str], key: str, raw: object) -> bool:
    """Whether a key of an effect is a stat that it shifts."""
    if key in effects.OWN_KEYS:
        return (bool(stats.find(key)) or isinstance(raw, int)) and effects.is_stat(
            stats, sheet_stats, key, raw
        )
    return bool(stats.find(key)) or (stats.is_open and (isinstance(raw, int) or _is_dice(raw)))


def _is_dice(raw: object) -> bool:
    """Whether it is dice with their sign, as Paravent writes them."""
    try:
        return isinstance(raw, str) and effects.read_shift("", raw) == raw
    except Refusal:
        return False


def _own_key(section: TomlSection, schema: SheetSchema, key: str, find: FindCreature) -> dict[str, Any]:
    """The field of `Effect` that a key gives. A bad value only warns: a rule that is off may explain it."""
    raw = section.rest[key]
    try:
        if key == "source":
            return {"source": number} if (number := find(section, key, read_name(raw, key))) else {}
        if key == "type":
            return {"damage_type": schema.rules.damage_type(read_name(raw, key))}
        kind = effects.type_of(schema.rules, raw) if key == "hurt" and "type" not in section.rest else ""
        return {key: effects.read_amount(key, raw)} | ({"damage_type": kind} if kind else {})
    except Refusal as refusal:
        section.warn(refusal.text, key)
        return {}


def _until(key: str, raw: object) -> str:
    if not isinstance(raw, str) or fold(raw.partition(":")[0]) not in _EDGES:
        raise Refusal('until takes "start:NAME" or "end:NAME".')
    return clean(raw[: 2 * limits.NAME_LENGTH])
