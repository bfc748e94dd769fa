"""Finding a system or a house rule. If it is missing, the refusal suggests others of the same kind."""

from __future__ import annotations

from collections.abc import Iterable

from paravent.core.model.state import Campaign
from paravent.core.rules.plugin import Library, Plugin
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import hint


class NotInstalled(Refusal):
    """No plugin has this id. `how` says how to get one."""

    def __init__(self, plugin_id: str, known: Iterable[str], how: Text) -> None:
        advice = tr("{problem} {advice}", problem=hint(plugin_id, known), advice=how)
        super().__init__(
            tr('No system or house rule is called "{name}". {hint}', name=plugin_id, hint=advice)
        )
        self.how = how


def find_system(library: Library, plugin_id: str, campaign: Campaign | None = None) -> Plugin:
    try:
        return library.get(plugin_id, campaign)
    except NotInstalled as missing:
        systems = [plugin.id for plugin in library.all(campaign) if not plugin.is_house_rule]
        raise NotInstalled(plugin_id, systems, missing.how) from None


def find_rule(library: Library, plugin_id: str, system: str, campaign: Campaign | None = None) -> Plugin:
    try:
        return library.get(plugin_id, campaign)
    except NotInstalled as missing:
        rules = [plugin.id for plugin in library.all(campaign) if plugin.is_rule_for(system)]
        raise NotInstalled(plugin_id, rules, missing.how) from None
