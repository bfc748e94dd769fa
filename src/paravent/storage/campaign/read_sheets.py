"""Reading what creatures and the entries of the bestiary have in common: stats and items."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.cases.case import KEYS as CASE_KEYS
from paravent.core.dice.notation import has_die, parse_dice
from paravent.core.model.fields import FEATURES, takes_bonus
from paravent.core.model.schema import BadData
from paravent.core.model.state import (
    ENEMIES,
    Item,
    Template,
    Value,
)
from paravent.core.model.templates import override
from paravent.core.rules.bestiary import Bestiary
from paravent.core.sheets import effects
from paravent.core.sheets.items import length_of_effect
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_name, read_number
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_plugins import printable
from paravent.storage.campaign.schema import FieldReader, ParsedValue, SheetSchema
from paravent.storage.campaign.section import TomlSection, as_extra, named


def _single_values(section: TomlSection) -> dict[str, Value]:
    """An item holds no list and no table."""
    return section.exact() if section.values("exact") else {}


def _read_key(
    section: TomlSection, reader: FieldReader, name: str, raw: object, given: list[str]
) -> ParsedValue:
    field = reader.fields.find(name) or reader.fields.synonym(name)
    if (
        field
        and takes_bonus(field)
        and type(raw) is int
        and section.report.has_plus(section.place(name), raw)
    ):
        raw = f"+{raw}"
    return reader.synonym(name, raw, given) or reader.read(name, raw)


def _flat_values(section: TomlSection, reader: FieldReader) -> tuple[dict[str, Any], str]:
    """A section's typed values, and the text of those that a sheet can't hold."""
    values, extra, written = dict[str, Any](), dict[str, Any](), dict[str, str]()
    pairs = [*section.rest.items(), *section.table("stats").items()]
    for name, raw in pairs:
        try:
            is_synonym = reader.fields.synonym(name) is not None
            given = [*section.rest, *section.table("stats"), *written] if is_synonym else []
            key, value, is_known = _read_key(section, reader, name, raw, given)
        except Refusal as refusal:
            keyed = tr("{name}: {problem}", name=name[:80], problem=refusal.text)
            is_named = "key" in refusal.text.args or isinstance(refusal, BadData)
            inner = refusal.path[1:] if isinstance(refusal, BadData) else ()
            section.report.error(
                refusal.text if is_named else keyed, (*section.place(name), *inner), section.about
            )
            key, value, is_known = (
                reader.fields.key(name),
                1,
                True,
            )  # Avoids a second error for a missing key.
        if not is_known and not reader.is_kept(key):
            section.unknown(name, (field.key for field in reader.fields))
        elif suggestion := reader.suggestion(key):
            section.new_stat(name, suggestion)
        if key in written:
            section.twice(written[key], name)
        written[key] = name
        if value is None and name not in section.rest:
            section.error(tr("{key} takes a whole number, a text, true or false.", key=name[:80]), "stats")
        elif value is None:
            extra[name] = raw
        else:
            values[key] = value
    return values, as_extra(extra)


def read_known_item(name: str, section: TomlSection, schema: SheetSchema) -> Item:
    """An entry of the campaign's `[[items]]`."""
    shop = section.flag("shop") if "shop" in section else None
    fields = schema.rules.item_stats
    for key in (key for key in section.rest if key in CASE_KEYS and not (fields.is_open or fields.find(key))):
        example = f"cases = [{{ {key} = … }}]"
        section.warn_once(tr("An item's rules go in its cases, as in: {example}", example=example), key)
    cases = tuple(map(printable, section.rest.pop("cases"))) if has_cases(section.rest) else ()
    return replace(_read_item(name, section, schema, with_known=False), shop=shop, cases=cases)


def has_cases(item: dict[str, Any]) -> bool:
    """Any other value of `cases` is a number of the GM's own: in French, it counts squares."""
    cases = item.get("cases")
    return isinstance(cases, list) and bool(cases) and all(isinstance(case, dict) for case in cases)


def read_item(name: str, section: TomlSection, schema: SheetSchema) -> Item:
    """An item that someone carries, or that lies in a scene."""
    if has_cases(section.rest):
        problem = tr("An item's cases go in [[items]], under its name. Here they do nothing.")
        section.warn(problem, "cases")
    item = _read_item(name, section, schema, with_known=True)
    return replace(item, ordinal=ordinal) if (ordinal := section.number(keys.ORDINAL)) else item


def _read_item(name: str, section: TomlSection, schema: SheetSchema, *, with_known: bool) -> Item:
    props, extra = _flat_values(section, schema.props)
    try:
        effects.read_modifiers(schema.rules.stats, str(props.get("effect", "")))
    except Refusal as refusal:
        section.warn(refusal.text, "effect")
    try:
        length_of_effect(schema.rules, props)
    except Refusal as refusal:
        section.warn(refusal.text, "lasts")
    known = schema.known_items.get(fold(name)) if with_known and "exact" not in section else None
    if known is None:
        item = Item(name, props | _single_values(section), extra)
        if with_known and "exact" not in section and (suggestion := schema.suggestion(item)):
            section.warn(tr("This item has no numbers. Did you mean {word}?", word=suggestion))
        return item
    missing = {key: value for key, value in known.props.items() if key not in props}
    return Item(name if props else known.name, missing | props, extra)


def read_items(owner: TomlSection, key: str, schema: SheetSchema, limit: int) -> tuple[Item, ...]:
    return tuple(read_item(item.name(), item, schema) for item in owner.sections(key, keys.ITEM, limit))


def read_template(name: str, section: TomlSection, schema: SheetSchema, side: str = ENEMIES) -> Template:
    stats, extra = _flat_values(section, schema.stats)
    for feature in stats.get(FEATURES.key, ()) if schema.rules.lists_features else ():
        if isinstance(feature, str) and (problem := schema.rules.rulebook.unknown_feature(feature)):
            section.warn(problem, FEATURES.key)
    details = {key: str(stats.pop(key, "")) for key in ("side", "alias", "notes")}
    for key in ("side", "alias"):
        try:
            details[key] = details[key] and read_name(details[key], key)
        except Refusal as refusal:
            section.error(refusal.text, key)
    return Template(
        name,
        stats | section.exact(),
        read_items(section, "items", schema, limits.ITEMS),
        details["side"] or side,
        section.flag("hidden"),
        details["alias"],
        details["notes"],
        extra,
    )


def has_life(template: Template) -> bool:
    return "life" in template.stats or "max_life" in template.stats


def life_above_max(now: int, most: int) -> Text:
    return tr("life is {life}, above max_life, {max}. Raise max_life too, or lower life.", life=now, max=most)


def life_problem(template: Template) -> Text | None:
    """Why a monster couldn't come onto the table as it is written."""
    now, most = template.stats.get("life"), template.stats.get("max_life")
    if not has_life(template):
        return tr("It has no life. Add: life = 10")
    if now == 0 and most is None:
        return tr("With life = 0, it can't be added. Give it 1 or more.")
    return (
        life_above_max(now, most) if isinstance(now, int) and isinstance(most, int) and now > most else None
    )


def read_monster(
    name: str,
    section: TomlSection,
    schema: SheetSchema,
    bestiary: Bestiary,
    side: str = ENEMIES,
) -> Template:
    """One that is given no life takes what it lacks from the bestiary: by `from`, or `Orc 2` from `Orc`."""
    written = None if schema.rules.stats.find("from") else section.rest.get("from")
    origin = bestiary.get(fold(written)) if isinstance(written, str) else None
    if origin:
        del section.rest["from"]
    template = replace(read_template(name, section, schema, side), entry=origin.name if origin else "")
    # Without life to tell it, a sheet is whole if it has an id.
    if has_life(template) or ("id" in section and not schema.rules.has_life):
        return template
    entry = origin or bestiary.get(fold(name)) or bestiary.get(fold(split_number(name)[0]))
    if entry is None and isinstance(written, str):
        names = bestiary.names()
        section.warn(
            tr('The bestiary has no "{name}". {hint}', name=written[:80], hint=hint(written, names)), "from"
        )
    return override(entry, template)


def read_templates(sections: Iterable[TomlSection], schema: SheetSchema) -> tuple[Template, ...]:
    return tuple(read_entry(name, section, schema) for name, section in named(sections))


def read_entry(name: str, section: TomlSection, schema: SheetSchema) -> Template:
    return replace(read_template(name, section, schema), replaces=section.flag("replaces"))


def read_count(key: str, raw: object) -> int | str:
    """How many copies of a monster an encounter brings: a number or dice."""
    if isinstance(raw, str) and has_die(raw):
        read_number(key, parse_dice(raw).bounds()[1], 1, limits.COPIES)
        return parse_dice(raw).value
    return read_number(key, raw, 1, limits.COPIES)
