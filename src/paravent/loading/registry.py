"""The plugins of this machine, loaded when they are first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from paravent.core.model.state import Campaign
from paravent.core.rules.finding import NotInstalled
from paravent.core.rules.plugin import BadRule, Plugin, Slip
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold_key
from paravent.files.errors import cause
from paravent.loading.errors import LoadError
from paravent.loading.modules import from_built_in_file, from_entry_point, from_file
from paravent.loading.sources import PluginEntryPoint, built_in_rules, installed, plugin_files, plugins_folder

_Found = Plugin | LoadError


class PluginRegistry:
    """A `Library`. `folders` are the user's, for plugins of one file.

    If plugins share an id, the first of these wins: one `given` by a test, a package, a file, a campaign's
    rule, Paravent's own. The loser is reported, unless it is Paravent's.
    """

    def __init__(self, folders: Sequence[Path] = (), given: Sequence[Plugin] = ()) -> None:
        self.folders = tuple(dict.fromkeys(folder.resolve() for folder in folders))
        self._points: dict[str, list[PluginEntryPoint]] = {}
        self._built_in: dict[str, PluginEntryPoint | Path] = {fold_key(f.stem): f for f in built_in_rules()}
        for point in installed():
            if point.built_in:
                self._built_in[fold_key(point.entry.name)] = point
            else:
                self._points.setdefault(fold_key(point.entry.name), []).append(point)
        self._loaded_built_in: dict[str, _Found] = {}
        self._loaded: dict[str, _Found] = {fold_key(plugin.id): plugin for plugin in given}
        self._last_rules: tuple[object, dict[str, _Found]] = ((), {})

    def __reduce__(self) -> tuple[type[PluginRegistry], tuple[Sequence[Path]]]:
        """Another process loads the plugins for itself."""
        return PluginRegistry, (self.folders,)

    def reloaded(self) -> PluginRegistry:
        """A new registry, in which the user's own plugins are read again."""
        return PluginRegistry(self.folders)

    def get(self, plugin_id: str, campaign: Campaign | None = None) -> Plugin:
        key = fold_key(plugin_id)
        found = self._rules_of(campaign).get(key) or self._find(key)
        if isinstance(found, Plugin):
            return found
        if found is not None:
            raise BadRule(found.text, found.path, found.id) from found.__cause__
        known = {point.entry.name for points in self._points.values() for point in points}
        known |= {one.stem if isinstance(one, Path) else one.entry.name for one in self._built_in.values()}
        known |= {other.id for other in (*self._files, *self._rules_of(campaign).values())}
        advice = tr(
            "To get it, install its package, or put its file in {folder} (or use --plugins DIR).",
            folder=plugins_folder(),
        )
        if broken := [found.origin for found in self._files if isinstance(found, LoadError)]:
            why = tr("To see why {files} didn't load, run: paravent plugins", files=broken)
            advice = tr("{problem} {advice}", problem=advice, advice=why)
        raise NotInstalled(plugin_id, sorted(known), advice)

    def all(self, campaign: Campaign | None = None) -> list[Plugin]:
        keys = {
            *self._loaded,
            *self._points,
            *self._built_in,
            *(fold_key(found.id) for found in self._files),
        }
        found = {key: self._find(key) for key in keys} | self._rules_of(campaign)
        return sorted((p for p in found.values() if isinstance(p, Plugin)), key=lambda plugin: plugin.id)

    def broken(self) -> list[LoadError]:
        """What doesn't load. It tries every plugin."""
        self.all()
        packages = [*self._loaded.values(), *self._loaded_built_in.values()]
        failures = [found for found in packages if isinstance(found, LoadError)]
        for first, *others in self._points.values():
            failures += [_taken(p.entry.name, p.entry.value, first.entry.value) for p in others]
        for found in self._files:
            owner = self._find(fold_key(found.id)) or found
            if isinstance(found, LoadError):
                failures.append(found)
            elif owner is not found:
                failures.append(_taken(found.id, found.origin, owner.origin))
        return sorted(dict.fromkeys(failures), key=lambda failure: (failure.id, failure.origin))

    def failures(self, campaign: Campaign | None = None) -> list[Text]:
        """All that is wrong with the plugins: why one doesn't load, and why one that does couldn't play."""
        from paravent.loading.compatibility import compatibility_problems

        written = [found for found in self._rules_of(campaign).values() if isinstance(found, LoadError)]
        unusable = [problem for problems in compatibility_problems(self).values() for problem in problems]
        return [*(failure.text for failure in (*self.broken(), *written)), *unusable]

    def slips(self, campaign: Campaign) -> list[Slip]:
        played = [self.get(plugin_id, campaign) for plugin_id in (campaign.system, *campaign.house_rules)]
        has_rules = campaign.rules or campaign.features or campaign.conditions
        if not (has_rules or any(item.cases for item in campaign.items)) and all(
            plugin.built_in for plugin in played
        ):
            return []
        from paravent.loading.slips import campaign_slips

        return campaign_slips(self, campaign, played)

    def warnings(self, campaign: Campaign | None = None) -> dict[str, list[Text]]:
        """By id, the likely mistakes in every plugin that loads, whether `campaign` plays it or not."""
        from paravent.loading.slips import plugin_slips

        return {
            plugin.id: [slip.problem for slip in plugin_slips(self, plugin, campaign)]
            for plugin in self.all(campaign)
        }

    def _find(self, key: str) -> _Found | None:
        if (found := self._find_users(key)) or key not in self._built_in:
            return found
        if key not in self._loaded_built_in:
            self._loaded_built_in[key] = _load(self._built_in[key])
        return self._loaded_built_in[key]

    def _find_users(self, key: str) -> _Found | None:
        """The user's own plugin of this id, from a test, a package or a file."""
        if key not in self._loaded and key in self._points:
            self._loaded[key] = _load(self._points[key][0])
        if key in self._loaded:
            return self._loaded[key]
        files = [found for found in self._files if fold_key(found.id) == key]
        return min(files, key=lambda found: isinstance(found, LoadError), default=None)

    @cached_property
    def _files(self) -> list[_Found]:
        found: list[_Found] = []
        for folder in self.folders:
            try:
                found += [each for file in plugin_files(folder) for each in from_file(file)]
            except OSError as error:
                problem = tr("It can't be read: {cause}.", cause=cause(error))
                found.append(LoadError(folder.name, str(folder), problem))
        return found

    def _rules_of(self, campaign: Campaign | None) -> dict[str, _Found]:
        """The rules in a campaign's `[[rules]]` tables, by folded id."""
        if campaign is None or not campaign.rules:
            return {}
        tables, written = self._last_rules
        if tables is not campaign.rules:
            from paravent.loading.rules import campaign_rules

            written = campaign_rules(campaign.rules)
            for key, rule in written.items():
                if isinstance(other := self._find_users(key), Plugin):
                    written[key] = _taken(rule.id, rule.origin, other.origin)
            self._last_rules = campaign.rules, written
        return written


def _load(point: PluginEntryPoint | Path) -> _Found:
    try:
        return from_built_in_file(point) if isinstance(point, Path) else from_entry_point(point)
    except LoadError as failure:
        return failure


def _taken(plugin_id: str, origin: str, owner: str) -> LoadError:
    problem = tr("{other} already has this id. Choose another.", other=owner)
    return LoadError(plugin_id, origin, problem, ("id",))
