"""A campaign's system and house rules, put together."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from paravent.core.model import schema
from paravent.core.model.fields import (
    COUNT,
    DETAILS,
    FEATURES,
    ITEM_FIELDS,
    ITEM_KEYS,
    LASTS,
    LIFE,
    MAX_LIFE,
    MONEY,
    PRICE,
    RANGE,
    SHEET_KEYS,
    TEXT,
    Field,
    Fields,
    with_common_fields,
)
from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign, Item, Sheet, Stat, Template, Value
from paravent.core.model.templates import read_bestiary, read_items
from paravent.core.rules.absent import TOKEN_LIFE, Absent
from paravent.core.rules.bestiary import Bestiary, SystemBestiary
from paravent.core.rules.chains import build_chains
from paravent.core.rules.facts import SheetFacts
from paravent.core.rules.finding import find_rule, find_system
from paravent.core.rules.grammar import Grammar, read_usage
from paravent.core.rules.manifest import Command, ComputedColumn, HouseRule, Manifest, System
from paravent.core.rules.moments import RollType, hook_name
from paravent.core.rules.plugin import Library, Plugin
from paravent.core.rules.states import Conditions, LifeState
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import LANGUAGES, Text, plugin_name, tr
from paravent.core.text.spelling import fold, fold_key
from paravent.core.text.values import read_choice

# The most [[rules]] that a campaign may hold.
RULES = 50
# How many of the sheets' tables are kept in their converted form.
_CONVERTED = 4096


class Verb(NamedTuple):
    """A command that a campaign offers, with its parsed usage line and the plugin that it comes from."""

    command: Command
    grammar: Grammar
    # None for the core's own.
    plugin: Plugin | None


def may_try(seat: Seat, verb: Verb) -> bool:
    if seat.role == "spectator":
        return verb.command.for_spectators
    return seat.is_gm or verb.command.players != "never"


class BuiltIns(NamedTuple):
    """Parts of Paravent that are passed in, because they are written on top of `Ruleset`."""

    hookspecs: ModuleType
    commands: Sequence[Command]
    # It makes the `Rulebook` of a `Ruleset` and a campaign.
    rulebook: Callable[[Any, Campaign], Any]


class Ruleset:
    """Make one with `load_rules`."""

    def __init__(self, library: Library, campaign: Campaign, built_ins: BuiltIns) -> None:
        self.library = library
        self._built_ins = built_ins
        self._settings, self._known_items = _rule_settings(campaign), campaign.items
        self.system = find_system(library, campaign.system, campaign)
        system = self.system.manifest
        if not isinstance(system, System):
            raise Refusal("{id} is a house rule, not a system.", id=self.system.id)
        self.has_life, self.has_fights = system.has_life, system.has_fights
        # Attacks, their odds and forecasts need both.
        self.has_attacks = system.has_life and system.has_fights
        self.absent = absent = Absent(system)
        rules = {self.house_rule(rule_id, campaign) for rule_id in campaign.house_rules}
        self.plugins = [self.system, *sorted(rules, key=lambda rule: rule.id)]
        self.rulebook = built_ins.rulebook(self, campaign)
        # The plugins, and the stand-in that holds the words of the campaign's own features and conditions.
        self.translated: list[Plugin] = [*self.plugins, self.rulebook.plugin]
        manifests = [plugin.manifest for plugin in self.translated]
        self.moments = {moment.name: moment for moment in system.moments}
        self.roll_types = {name: kind for name, kind in self.moments.items() if isinstance(kind, RollType)}
        self.named_facts = {fact.field.key: fact for fact in system._facts}
        self.turn_parts = system.turn_parts
        # In milliseconds.
        self.round_length = round(system.round_seconds * 1000)
        self.armour = system.armour
        self.down = LifeState(system.down)
        self.conditions = Conditions(
            (c for manifest in manifests for c in manifest.conditions), self.spellings
        )
        self.common_conditions = {fold(c.name) for c in system.conditions if c.listed}
        self.damage_types = list(
            dict.fromkeys(name for manifest in manifests for name in manifest.damage_types)
        )
        stats = _declared(self.plugins, lambda manifest: manifest.stats)
        # Sheets have a list of features only where there are some to name.
        self.lists_features = any(m.features for m in manifests) and not Fields(stats).find(FEATURES.key)
        common = [MONEY, FEATURES] if self.lists_features else [MONEY]
        stats = with_common_fields(
            [*absent.fields([LIFE, MAX_LIFE]), *stats], common, is_open=system.open_stats
        )
        fields = partial(Fields, is_open=system.open_stats, spellings=self.spellings)
        reserved = (*SHEET_KEYS, *TOKEN_LIFE)
        self.stats = fields(stats, reserved=reserved)
        # The keys of the stats but life, with their defaults.
        self.plain_stats = {f.key: f.default for f in self.stats if f.key not in (LIFE.key, MAX_LIFE.key)}
        self.sheet_fields = fields([*stats, *DETAILS], reserved=reserved)
        item_stats = _declared(self.plugins, lambda manifest: manifest.item_stats)
        item_stats = with_common_fields(item_stats, absent.fields(ITEM_FIELDS))
        # Items come one at a time where a plugin has a `count` of its own.
        self.stacks_items = Fields(item_stats).find(COUNT.key) is None
        # False where a plugin has a `lasts` of its own.
        self.times_items = Fields(item_stats).find(LASTS.key) is None
        item_stats = with_common_fields(
            item_stats, absent.fields((LASTS, TEXT, RANGE, COUNT, PRICE)), is_open=system.open_stats
        )
        self.item_stats = fields(item_stats, reserved=ITEM_KEYS, rollers=self.stats)
        self.is_gamebook = system.gamebook
        self.usual_tactic = system.tactic
        self.facts = SheetFacts()
        self.verbs = self._verbs()
        self.data: dict[type, Any] = {}
        self._items: dict[str, Item] = {}
        self._prices: dict[str, Value] = {}
        # By plugin and name, the cases of the items of the plugins' data.
        self.item_cases: dict[str, dict[str, Any]] = {}
        # The folded names of the items that a plugin itself puts on sale.
        self._on_sale: set[str] = set()
        self._bestiary: dict[str, Template] = {}
        self._system_bestiary = SystemBestiary(system.bestiary, self._read_entry, self.spellings)
        self._last_bestiary: tuple[object, Bestiary] | None = None
        self._converted: dict[tuple[str, int], tuple[Stat, Any]] = {}
        for plugin in self.plugins:
            self._read_data(plugin, campaign.data.get(plugin.id, {}))
        self.chains = build_chains(built_ins.hookspecs, map(hook_name, self.moments), self.rulebook.compile())
        self.hooks_damage = any(self.chains[hook] for hook in ("before_damage", "life_loss", "after_damage"))
        # The hooks whose result for a sheet can be kept.
        self.from_sheet = {hook for hook, chain in self.chains.items() if all(f.is_from_sheet for f in chain)}

    def suited_to(self, campaign: Campaign) -> Ruleset:
        """This ruleset, or a new one if the campaign's rules have changed."""
        has_same_items = campaign.items is self._known_items or (
            _item_cases(campaign.items) == _item_cases(self._known_items)
        )
        if has_same_items and _rule_settings(campaign) == self._settings:
            self._known_items = campaign.items
            return self
        return Ruleset(self.library, campaign, self._built_ins)

    def house_rule(self, rule_id: str, campaign: Campaign) -> Plugin:
        plugin = find_rule(self.library, rule_id, self.system.id, campaign)
        rule = plugin.manifest
        if not isinstance(rule, HouseRule):
            raise Refusal("{id} is a system, not a house rule.", id=plugin.id)
        if not plugin.is_rule_for(self.system.id):
            raise Refusal(
                "{id} is a house rule for {systems}, and this campaign plays {system}.",
                id=plugin_name(plugin.id),
                systems=list(rule.systems),
                system=self.system.id,
            )
        if _needs_attacks(plugin):
            self.absent.check("attack")
        return plugin

    def on_offer(self, campaign: Campaign) -> list[Plugin]:
        """The house rules that this campaign could use, on or off."""
        rules = [plugin for plugin in self.library.all(campaign) if plugin.is_rule_for(self.system.id)]
        return [rule for rule in rules if self.has_attacks or not _needs_attacks(rule)]

    def inactive_rule_problems(self, campaign: Campaign) -> dict[int, Text]:
        """By index, the problem of each of a campaign's `[[rules]]` that is off and can't be switched on."""
        played, problems = {fold_key(plugin.id) for plugin in self.plugins}, {}
        for index, table in enumerate(campaign.rules[: RULES + 1]):
            name = table.get("id")
            try:
                if not isinstance(name, str):
                    raise Refusal('This rule has no id. Add one, as in: id = "my-rule"')
                if fold_key(name) not in played and (bind := self.house_rule(name, campaign).bind):
                    bind(self)
            except Refusal as refusal:
                problems[index] = refusal.text
        return problems

    def _verbs(self) -> dict[str, Verb]:
        verbs = {}
        for command in self.absent.trimmed(self._built_ins.commands):
            added = {p.id: getattr(p.manifest, command.takes) for p in self.plugins} if command.takes else {}
            usage = " ".join([command.usage, *added.values()])
            try:
                verbs[command.name] = Verb(command, read_usage(usage), None)
            except Refusal as refusal:
                ids = [plugin_id for plugin_id, options in added.items() if options]
                raise Refusal(
                    "The options of {ids} don't go together: {problem}", ids=ids, problem=refusal.text
                ) from refusal
        for plugin in _built_in_first(self.plugins):
            for command in plugin.manifest._commands:
                other = taken.plugin if (taken := verbs.get(command.name)) else None
                if other and other.built_in == plugin.built_in:
                    raise Refusal(
                        "{id} ({origin}) and {other} both have a command {name}. Rename one of the two.",
                        id=plugin.id,
                        origin=plugin.origin,
                        other=other.id,
                        name=command.name,
                    )
                verbs[command.name] = Verb(command, read_usage(command.usage), plugin)
        return verbs

    def _read_data(self, plugin: Plugin, overrides: Mapping[str, Any]) -> None:
        kind, tables = plugin.manifest.schema, dict[str, dict[str, Any]]
        try:
            data = _merge(plugin.data, schema.respell(overrides, kind) if overrides else {})
            for name, props in schema.convert(data.pop("items", {}), tables, ("items",)).items():
                if isinstance(props.get("cases"), list):
                    props = dict(props)
                    self.item_cases.setdefault(plugin.id, {})[name] = props.pop("cases")
                with schema.at("items", name):
                    self._items |= read_items({name: props}, self.item_stats)
                if PRICE.key in self._items[fold(name)].props and name in plugin.data.get("items", ()):
                    self._on_sale.add(fold(name))
                # The price stays in the shop's list, so that it is on no sheet and in no file.
                if plugin.built_in and PRICE.key in (known := self._items[fold(name)].props):
                    self._prices[fold(name)] = known.pop(PRICE.key)
            for name, entry in schema.convert(data.pop("bestiary", {}), tables, ("bestiary",)).items():
                schema.convert(entry.get("items", []), list[str], ("bestiary", name, "items"))
                with schema.at("bestiary", name):
                    self._bestiary |= read_bestiary({name: entry}, self.sheet_fields, self._items)
            if kind:
                self.data[kind] = schema.convert(data, kind)
        except (Exception, SystemExit) as error:  # A schema may check itself, with the plugin's own code.
            problem = error.text if isinstance(error, Refusal) else str(error)
            raise schema.BadData(
                tr("The data of {id} is wrong: {problem}", id=plugin.id, problem=problem),
                (plugin.id, *(error.path if isinstance(error, schema.BadData) else ())),
            ) from error

    def items(self, campaign: Campaign) -> dict[str, Item]:
        """The items whose numbers are known, by folded name."""
        known = dict(self._items)
        for item in campaign.items:
            base = known.get(fold(item.name), item)
            known[fold(item.name)] = Item(item.name, base.props | item.props)
        return known

    def price_list(self, campaign: Campaign) -> list[tuple[Item, int]]:
        """The known items that have a price, all of which the GM can buy."""
        listed = (
            (item, item.props.get(PRICE.key, self._prices.get(key)))
            for key, item in self.items(campaign).items()
        )
        return [(item, price) for item, price in listed if type(price) is int and price >= 0]

    def shop(self, campaign: Campaign) -> list[tuple[Item, int]]:
        """What players see and can buy: the plugins' own priced items, and those that say `shop = true`."""
        chosen = {fold(item.name): item.shop for item in campaign.items if item.shop is not None}
        on_sale = dict.fromkeys(self._on_sale, True) | chosen
        return [(item, price) for item, price in self.price_list(campaign) if on_sale.get(fold(item.name))]

    def price(self, campaign: Campaign, item: Item) -> int | None:
        """An item's own price, or else that of the known item of its name."""
        if (own := item.number(PRICE.key, -1)) >= 0:
            return own
        return next(
            (n for known, n in self.price_list(campaign) if fold(known.name) == fold(item.name)), None
        )

    def bestiary(self, campaign: Campaign) -> Bestiary:
        """The plugins' entries and the campaign's, which override them."""
        if self._last_bestiary is None or self._last_bestiary[0] is not campaign.bestiary:
            self._last_bestiary = (
                campaign.bestiary,
                Bestiary(self._system_bestiary, self._bestiary, campaign.bestiary),
            )
        return self._last_bestiary[1]

    @property
    def has_large_bestiary(self) -> bool:
        return bool(self._system_bestiary.names)

    def _read_entry(self, name: str, entry: Mapping[str, Any]) -> Template:
        return read_bestiary({name: entry}, self.sheet_fields, self._items)[fold(name)]

    def spellings(self, term: str) -> list[str]:
        """A plugin's term, then its translations."""
        found = (plugin.catalog(language).get(term) for language in LANGUAGES for plugin in self.translated)
        return list(dict.fromkeys([term, *filter(None, found)]))

    def damage_type(self, name: str, key: str = "type") -> str:
        """A type of damage, from its name in any language. If the system lists none, any word will do."""
        if not name or name in self.damage_types:
            return name
        known = {spelling: own for own in self.damage_types for spelling in self.spellings(own)}
        if not self.system.manifest.damage_types and fold_key(name) not in map(fold_key, known):
            return name.casefold()
        return known[read_choice(key, name, known)]

    def is_damage_type(self, written: str, own: str) -> bool:
        """Whether a part of some damage is of the type `own`. A weapon may give its type in any language."""
        if written == own or written in self.damage_types:
            return fold(written) == fold(own)
        return fold(written) in map(fold, self.spellings(own))

    def converted(self, key: str, table: Stat) -> Any:
        """A sheet's table as its field's schema. Sheets share their tables, so each is converted once."""
        if (key, id(table)) not in self._converted:
            if len(self._converted) >= _CONVERTED:
                self._converted.clear()
            field = self.stats.find(key)
            kind = Any if field is None or field.schema is None else field.schema
            self._converted[key, id(table)] = table, schema.convert(deepcopy(table), kind, (key,))
        return self._converted[key, id(table)][1]

    def options(self, plugin: Plugin, campaign: Campaign) -> dict[str, Value | None]:
        chosen = campaign.options.get(plugin.id, {})
        return {field.key: chosen.get(field.key, field.default) for field in plugin.manifest.options}

    def stats_of(self, sheet: Sheet) -> list[str]:
        """The stats that a creature's sheet lists, life and tables aside: the plugins' first."""
        others = "heroes" if sheet.kind == "monster" else "monsters"
        keys = [field.key for field in self.stats if field.only != others or field.key in sheet.stats]
        left_out = {"life", "max_life", *(field.key for field in self.stats if field.kind == "table")}
        return [key for key in dict.fromkeys([*keys, *sheet.stats]) if key not in left_out]

    def stat_columns(self, campaign: Campaign) -> list[str]:
        return list(campaign.columns or (key for plugin in self.plugins for key in plugin.manifest.columns))

    def computed_columns(self) -> list[tuple[Plugin, ComputedColumn]]:
        return [(plugin, column) for plugin in self.plugins for column in plugin.manifest._columns]


def _built_in_first(plugins: Sequence[Plugin]) -> list[Plugin]:
    """The order in which plugins claim names, so that a user's own replaces one of Paravent's."""
    return sorted(plugins, key=lambda plugin: not plugin.built_in)


def _declared(plugins: Sequence[Plugin], fields_of: Callable[[Manifest], Sequence[Field]]) -> list[Field]:
    """The plugins' fields, one for each key, in the order of the plugins."""
    winners = {f.key: f for plugin in _built_in_first(plugins) for f in fields_of(plugin.manifest)}
    return list({f.key: winners[f.key] for plugin in plugins for f in fields_of(plugin.manifest)}.values())


def _needs_attacks(rule: Plugin) -> bool:
    """The house rules that come with Paravent for any game are all about fighting."""
    return rule.built_in and isinstance(rule.manifest, HouseRule) and not rule.manifest.systems


def _rule_settings(campaign: Campaign) -> object:
    return (
        campaign.system,
        campaign.house_rules,
        campaign.data,
        campaign.rules,
        campaign.features,
        campaign.conditions,
    )


def _item_cases(items: Sequence[Item]) -> object:
    return [(item.name, item.cases) for item in items if item.cases]


def _merge(base: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    spelled = {fold(key): key for key in base}
    for typed, value in over.items():
        key = spelled.get(fold(typed), typed)
        both_tables = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _merge(merged[key], value) if both_tables else value
    return merged
