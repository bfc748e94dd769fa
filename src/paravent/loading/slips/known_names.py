"""The names that a campaign or a system knows, to compare a plugin's names with."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from paravent.core.cases.carrier import Mention
from paravent.core.engine.rules import load_rules
from paravent.core.model.state import Campaign, Item, Sheet, Template
from paravent.core.model.tables import find_table
from paravent.core.rules.plugin import Library, Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.matching import split_number
from paravent.core.text.messages import LANGUAGES, Text
from paravent.core.text.spelling import fold, fold_key
from paravent.loading.rules import TomlRule
from paravent.loading.slips.near_miss import near_miss
from paravent.loading.slips.source import PluginSource, added_effects


class KnownNames:
    """Without a `campaign`, the `samples` stand for it: an empty one for each of a plugin's systems."""

    def __init__(self, library: Library, campaign: Campaign | None, samples: Sequence[Campaign] = ()) -> None:
        self.library, self.campaign, self._samples = library, campaign, samples

    @cached_property
    def rulesets(self) -> list[Ruleset]:
        found = []
        for campaign in [self.campaign] if self.campaign else self._samples:
            with suppress(Refusal, PluginFault):
                found.append(load_rules(self.library, campaign))
        return found

    def meant_by(self, mention: Mention, own_effects: Sequence[str] = ()) -> str | None:
        """The name that an unknown one is a near miss of."""
        name = mention.name
        if mention.kind == "state":
            name = _without_article_or_number(name)
            if name in mention.keywords:
                return None
            known = [*mention.keywords, *self._states, *own_effects]
            if name in map(_without_article_or_number, known):
                return None
            if translated := near_miss(name, self._translated_effects):
                return self._translated_effects[translated]
            known = [split_number(other)[0] for other in known]
        else:
            name = fold_key(name) if mention.kind in ("stat", "item key") else name
            known = [*mention.keywords, *self._names(mention, own_effects)]
        if fold(name) in map(fold, known):
            return None
        return count if (count := f"count({name})") in known else near_miss(name, dict.fromkeys(known))

    def _names(self, mention: Mention, own_effects: Sequence[str]) -> Iterable[str]:
        match mention.kind:
            case "effect":
                return [*self._states, *own_effects]
            case "condition":
                return [spelling for rules in self.rulesets for spelling in rules.conditions.by_spelling]
            case "creature" | "entry":
                return [name for sheet in self._sheets for name in (sheet.name, split_number(sheet.name)[0])]
            case "item":
                features = [name for rules in self.rulesets for name in rules.rulebook.feature_names()]
                return [*(item.name for item in self._items), *features]
            case "item key":
                declared = [field.key for rules in self.rulesets for field in rules.item_stats]
                return [*declared, *(key for item in self._items for key in item.props)]
            case "stat":
                return self.stats
            case "damage type":
                types = [s for rules in self.rulesets for t in rules.damage_types for s in rules.spellings(t)]
                return [*types, *self._values("type"), *self._values("damage_type")]
        return self._values(mention.stat)

    def table_problem(self, name: str) -> Text | None:
        """Unlike a creature, a random table isn't added during the evening."""
        try:
            if self.campaign:
                find_table(self.campaign, name)
        except Refusal as refusal:
            return refusal.text
        return None

    @cached_property
    def _state(self) -> Campaign:
        return self.campaign or Campaign("")

    @cached_property
    def _plugins(self) -> list[Plugin]:
        """Those that are on, and the campaign's own rules. Without a campaign, all that could be on."""
        if self.campaign is None:
            return [p for rules in self.rulesets for p in (rules.system, *rules.on_offer(self._state))]
        plugins = [plugin for rules in self.rulesets for plugin in rules.plugins]
        for table in self.campaign.rules:
            with suppress(Refusal):
                plugins.append(self.library.get(str(table.get("id")), self.campaign))
        return plugins

    @cached_property
    def _sheets(self) -> list[Sheet | Template]:
        state = self._state
        return [
            *(entry for rules in self.rulesets for entry in rules.bestiary(state).written()),
            *(Template(name) for rules in self.rulesets for name in rules.bestiary(state).names()),
            *state.creatures.values(),
            *(monster for encounter in state.encounters for monster in encounter.monsters),
        ]

    @cached_property
    def _items(self) -> list[Item]:
        return [
            *(item for rules in self.rulesets for item in rules.items(self._state).values()),
            *(item for sheet in self._sheets for item in sheet.items),
            *(item for scene in self._state.scenes.values() for item in scene.loot),
        ]

    @cached_property
    def stats(self) -> list[str]:
        """The names of the declared stats, and the keys that sheets and effects hold."""
        fields = [field for rules in self.rulesets for field in rules.stats]
        fields += [field for plugin in self._plugins for field in plugin.manifest.stats]
        keys = [
            *(field.key for field in fields),
            *(fold_key(alias) for field in fields for alias in field.aliases),
            *(key for sheet in self._sheets for key in sheet.stats),
            *(key for sheet in self._state.creatures.values() for e in sheet.effects for key in e.modifiers),
        ]
        return list(dict.fromkeys(keys))

    @cached_property
    def _states(self) -> list[str]:
        """Creatures, and effects: those that are on one, and those of items, spells and rules."""
        names = [
            *(sheet.name for sheet in self._sheets),
            *(effect.name for sheet in self._state.creatures.values() for effect in sheet.effects),
            *(item.name for item in self._items if item.props.keys() & {"effect", "lasts"}),
            *(name for _, name, entry in self._data() if isinstance(entry, Mapping) and "effect" in entry),
            *(name for _, name in self._effects),
            *(c.name for plugin in self._plugins for c in plugin.manifest.conditions),
            *(c.name for rules in self.rulesets for c in rules.conditions.declared.values()),
            *(name for rules in self.rulesets for one in rules.rulebook.own_carriers for name in one.effects),
        ]
        return list(dict.fromkeys(names))

    @cached_property
    def _effects(self) -> list[tuple[Plugin, str]]:
        return [(plugin, name) for plugin in self._plugins for name in _effects_of(plugin)]

    @cached_property
    def _translated_effects(self) -> dict[str, str]:
        """The screen shows a plugin's effect in the GM's language, but `is` takes its English name."""
        return {
            plugin.catalog(language)[name]: name
            for plugin, name in self._effects
            for language in LANGUAGES
            if name in plugin.catalog(language)
        }

    def _values(self, stat: str) -> Iterator[str]:
        """Those of sheets and items, and the entries of a plugin's table such as `types` for `type`."""
        defaults: list[Mapping[str, object]] = [rules.stats.defaults for rules in self.rulesets]
        for stats in [*defaults, *(sheet.stats for sheet in self._sheets), *(i.props for i in self._items)]:
            if isinstance(value := stats.get(stat), str):
                yield value
        yield from (name for table, name, _ in self._data() if fold_key(table) in (stat, f"{stat}s"))

    def _data(self) -> Iterator[tuple[str, str, object]]:
        """Each entry of each table in the plugins' data: the table's name, its own, and its value."""
        for data in (*(plugin.data for plugin in self._plugins), *self._state.data.values()):
            for table, entries in data.items():
                if isinstance(entries, Mapping):
                    yield from ((str(table), str(name), entry) for name, entry in entries.items())


def _without_article_or_number(name: str) -> str:
    """`is` takes `an Orc` and `Orc 2`."""
    return split_number(fold(name).removeprefix("an ").removeprefix("a "))[0]


def _effects_of(plugin: Plugin) -> list[str]:
    if isinstance(plugin, TomlRule):
        return [effect for carrier in plugin.compile(None) for effect in carrier.effects]
    return list(added_effects(PluginSource(plugin)))
