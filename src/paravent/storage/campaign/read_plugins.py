"""Reading which system and house rules a campaign plays, with their options and data."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from paravent.core.engine.rules import load_rules
from paravent.core.model.fields import Fields, read_value
from paravent.core.model.schema import BadData, dotted, keys_of, unknown_keys
from paravent.core.model.state import Campaign, Item, Value
from paravent.core.rules.finding import NotInstalled, find_rule, find_system
from paravent.core.rules.plugin import BadRule, Library, Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, fold_key
from paravent.files.toml_outline import KeyPath
from paravent.storage.campaign.keys import KeyNames
from paravent.storage.campaign.section import TomlSection
from paravent.storage.problems import BadCampaign
from paravent.storage.toml.report import ProblemReport

_NO_KEYS = KeyNames("")
# The rules are compiled again for each faulty feature or condition that is reported.
_MOST_FAULTY = 10


class SkippedRules(NamedTuple):
    """House rules that the file lists but that can't be loaded, each with its index in the list."""

    places: dict[str, int]

    def put_back(self, rules: Sequence[str]) -> list[str]:
        listed = list(rules)
        for rule, place in self.places.items():
            if rule not in listed:
                listed.insert(place, rule)
        return listed

    def take_out(self, rules: Sequence[str]) -> list[str]:
        return [rule for rule in rules if rule not in self.places]


class PluginSetup(NamedTuple):
    # Only its system, house rules, options, data and the rules that it holds are filled in.
    campaign: Campaign
    rules: Ruleset
    skipped_rules: SkippedRules
    # The skipped rules that the GM hasn't agreed to play without. Each is one of the report's errors.
    missing: tuple[str, ...]
    # The campaign that `rules` suit. After an error, it lacks what was faulty.
    loaded: Campaign


def printable(value: Any) -> Any:
    """Free-form data without control characters, except line breaks and tabs."""
    if isinstance(value, dict):
        return {clean(key): printable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [printable(inner) for inner in value]
    if isinstance(value, str):
        return "\n".join("\t".join(map(clean, line.split("\t"))) for line in value.split("\n"))
    return value


def _data_rules(key: str, raw: object) -> tuple[dict[str, Any], ...]:
    tables = raw if isinstance(raw, list) else [raw]
    if not all(isinstance(table, dict) for table in tables):
        raise Refusal("rules takes [[rules]] tables. The ids of house rules go in house_rules.")
    return tuple(map(printable, tables))


def _definitions(key: str, raw: object) -> tuple[dict[str, Any], ...]:
    """`[[features]]`, or `[features.NAME]`."""
    if isinstance(raw, dict) and all(isinstance(table, dict) for table in raw.values()):
        raw = [{"name": name} | table for name, table in raw.items()]
    tables = raw if isinstance(raw, list) else [raw]
    if not all(isinstance(table, dict) for table in tables):
        raise Refusal("{key} takes tables, each under [[{key}]].", key=key)
    return tuple(map(printable, tables))


class _Definitions:
    """Loads a campaign's rules. Each faulty feature, condition or item is reported once, and does nothing."""

    def __init__(self, top: TomlSection, load: Callable[[Campaign], Ruleset]) -> None:
        self._top, self._load = top, load
        self._faulty: dict[str, list[int]] = {"features": [], "conditions": [], "items": []}

    def load(self, campaign: Campaign) -> tuple[Ruleset, Campaign]:
        """The rules, and the campaign that they suit. Any other mistake is raised."""
        while True:
            kept = {key: list(self._kept(key, getattr(campaign, key))) for key in self._faulty}
            sound = replace(campaign, **{key: tuple(one for _, one in kept[key]) for key in kept})
            try:
                return self._load(sound), sound
            except BadRule as error:
                if error.id or not error.path or error.path[0] not in kept:
                    raise
                key, *inner = error.path
                if not inner or sum(map(len, self._faulty.values())) >= _MOST_FAULTY:
                    raise self._top.report.failure(error.text, self._top.place(str(key))) from error
                self._faulty[str(key)].append(index := kept[str(key)][int(inner[0])][0])
                if self._faulty[str(key)].count(index) == 1:
                    self._top.report.error(error.text, (*self._top.place(str(key)), index, *inner[1:]))

    def _kept(self, key: str, entries: Sequence[Any]) -> Iterator[tuple[int, Any]]:
        """A faulty table keeps its name, unless that is faulty too, so that what names it isn't blamed."""
        for index, entry in enumerate(entries):
            if not (faults := self._faulty[key].count(index)):
                yield index, entry
            elif faults == 1 and isinstance(entry, Mapping):
                yield index, {"name": entry.get("name")}


def with_item_rules(top: TomlSection, setup: PluginSetup, items: tuple[Item, ...]) -> Ruleset:
    """The rules once `[[items]]` has been read, which takes the rules themselves."""
    return _Definitions(top, setup.rules.suited_to).load(replace(setup.loaded, items=items))[0]


def _rule_tables(top: TomlSection, campaign: Campaign) -> dict[str, KeyPath]:
    """The path of each `[[rules]]` table in the file, by its folded id."""
    return {
        fold_key(value): (*top.place("rules"), index)
        for index, table in enumerate(campaign.rules)
        for key, value in table.items()
        if fold_key(key) == "id" and isinstance(value, str)
    }


def read_plugins(top: TomlSection, library: Library, without: Sequence[str]) -> PluginSetup:
    report = top.report
    if not (system := top.word("system")):
        systems = [plugin.id for plugin in library.all() if not plugin.is_house_rule]
        raise report.failure(tr('It names no system. At the top, add system = "…": {ids}.', ids=systems))
    campaign = Campaign(system, rules=top.read("rules", _data_rules, ()))
    try:
        campaign = replace(campaign, system=find_system(library, system, campaign).id)
    except (Refusal, PluginFault) as error:
        report.error(error.text, top.place("system"))
        has_system = False
    else:
        has_system = True
    tables = _rule_tables(top, campaign)
    listed, skipped_rules, missing = dict[str, str](), dict[str, int](), list[str]()
    for rule in top.listed("house_rules"):
        if fold_key(rule) in listed:
            continue
        try:
            rule = find_rule(library, rule, campaign.system, campaign).id
        except (Refusal, PluginFault) as error:
            skipped_rules[rule] = len(listed)
            if fold_key(rule) in map(fold_key, without):
                top.warn(tr("Playing without the house rule {id}, which stays in the file.", id=rule))
            else:
                report.error(_without_it(error, rule), _faulty_key(error, tables) or top.place("house_rules"))
                missing.append(rule)
        listed[fold_key(rule)] = rule
    played = tuple(rule for rule in listed.values() if rule not in skipped_rules)
    if not has_system:
        raise report.failure()
    campaign = replace(campaign, house_rules=played)
    campaign = replace(
        campaign,
        options={
            key: _options(part, plugin) for key, plugin, part in _parts(top, "options", library, campaign)
        },
        data={key: _data(part, plugin) for key, plugin, part in _parts(top, "data", library, campaign)},
    )
    campaign = replace(
        campaign,
        features=top.read("features", _definitions, campaign.features),
        conditions=top.read("conditions", _definitions, campaign.conditions),
    )
    rules, loaded = _ruleset(top, library, campaign)
    # A rule that is off may be switched on at the table, so report its mistakes now.
    reported = [tables.get(key) for key in listed]
    for index, problem in rules.inactive_rule_problems(campaign).items():
        if (table := (*top.place("rules"), index)) not in reported:
            report.warn(problem, (*table, *_idle_rule_key(rules, campaign, index)))
    return PluginSetup(campaign, rules, SkippedRules(skipped_rules), tuple(missing), loaded)


def read_slips(top: TomlSection, library: Library, campaign: Campaign) -> list[Text]:
    """The likely mistakes in a campaign's plugins and in its own rules, each with its file and line."""
    report = ProblemReport(top.report.file)
    report.source = top.report.source
    elsewhere = []
    for problem, path in library.slips(campaign):
        if path:
            report.warn(problem, (*top.place(str(path[0])), *path[1:]))
        else:
            elsewhere.append(problem)
    return [*report.warnings, *elsewhere]


def _faulty_key(error: Exception, tables: dict[str, KeyPath]) -> KeyPath:
    """Where the mistake is, if it is in one of the campaign's own rules."""
    if isinstance(error, BadRule) and fold_key(error.id) in tables:
        return (*tables[fold_key(error.id)], *error.path)
    return ()


def _idle_rule_key(rules: Ruleset, campaign: Campaign, index: int) -> KeyPath:
    """The key to blame in a rule that can't be switched on."""
    if not isinstance(rule_id := campaign.rules[index].get("id"), str):
        return ("id",)
    try:
        if bind := rules.house_rule(rule_id, campaign).bind:
            bind(rules)
    except BadRule as error:
        return error.path
    except Refusal:
        return ("systems",)
    return ()


def _without_it(error: Refusal | PluginFault, rule: str) -> Text:
    if not isinstance(error, NotInstalled):
        return error.text
    advice = tr('To drop it for good, remove "{id}" from house_rules.', id=rule)
    return tr("{problem} {advice}", problem=error.text, advice=advice)


def _ruleset(top: TomlSection, library: Library, campaign: Campaign) -> tuple[Ruleset, Campaign]:
    """Load the rules. After an error, try without data, then without house rules, to check the rest."""
    attempts = {
        "data": campaign,
        "house_rules": replace(campaign, data={}),
        "system": replace(campaign, data={}, house_rules=()),
    }
    place, problem = top.place("system"), None
    definitions = _Definitions(top, partial(load_rules, library))
    for blamed, attempt in attempts.items():
        try:
            rules, loaded = definitions.load(attempt)
        except BadCampaign:
            raise
        except (Refusal, PluginFault) as error:
            inner = error.path if isinstance(error, BadData) else ()
            place = _faulty_key(error, _rule_tables(top, campaign)) or (*top.place(blamed), *inner)
            problem = error.text
        else:
            if problem:
                for index, text in rules.inactive_rule_problems(campaign).items():
                    if text == problem:
                        place = (*top.place("rules"), index, *_idle_rule_key(rules, campaign, index))
                top.report.error(problem, place)
            return rules, loaded
    raise top.report.failure(problem, place)


def _parts(
    top: TomlSection, key: str, library: Library, campaign: Campaign
) -> Iterator[tuple[str, Plugin | None, TomlSection]]:
    """The tables under `options` or `data`, each with its plugin if that is installed."""
    whole, written = top.section(key, _NO_KEYS), dict[str, str]()
    listed = set(map(fold_key, top.listed("house_rules"))) if whole.rest else set()
    for name, raw in whole.rest.items():
        plugin = None
        try:
            plugin = library.get(name, campaign)
        except (Refusal, PluginFault):
            if fold_key(name) not in listed and top.report.takes_warnings:
                whole.about = key
                whole.unknown(name, (plugin.id for plugin in library.all(campaign)))
        plugin_id = plugin.id if plugin else clean(name)
        if written.setdefault(plugin_id, name) != name:
            whole.twice(written[plugin_id], name)
        if isinstance(raw, dict):
            yield (
                plugin_id,
                plugin,
                TomlSection(raw, _NO_KEYS, top.report, whole.place(name), f"{key}.{name[:80]}"),
            )
        else:
            whole.error(tr("This goes under a plugin's id, as in [{key}.ID].", key=key), name)


def _options(section: TomlSection, plugin: Plugin | None) -> dict[str, Value]:
    fields = Fields(plugin.manifest.options if plugin else ())
    options, written = dict[str, Value](), dict[str, str]()
    for name, raw in section.rest.items():
        field = fields.find(name)
        if field is None and plugin is not None:
            section.unknown(name, (field.key for field in fields))
        key = field.key if field else clean(name)
        if written.setdefault(key, name) != name:
            section.twice(written[key], name)
        try:
            if not isinstance(raw, Value) and not (field and isinstance(raw, float)):
                raise Refusal("{key} takes a whole number, a text, true or false.", key=name[:80])
            options[key] = read_value(field, raw) if field else printable(raw)
        except Refusal as refusal:
            section.error(refusal.text, name)
    return options


def _data(section: TomlSection, plugin: Plugin | None) -> dict[str, Any]:
    if plugin is not None:
        _check_keys(section, plugin)
    data: dict[str, Any] = printable(section.rest)
    return data


def _check_keys(section: TomlSection, plugin: Plugin) -> None:
    """Warn of the keys that a plugin's schema would skip."""
    schema = plugin.manifest.schema
    own = [*keys_of(schema), *getattr(schema, "__annotations__", ()), *plugin.data, "items", "bestiary"]
    for name in section.rest:
        if fold_key(name) not in map(fold_key, own):
            section.unknown(name, own)
    for (*inner, key), known in unknown_keys(section.rest, schema):
        if inner:
            about = f"{section.about}.{dotted(tuple(inner))}"
            TomlSection({}, _NO_KEYS, section.report, (*section.path, *inner), about).unknown(str(key), known)
