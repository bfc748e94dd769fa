"""An adventure from any file: what its import would change, making that change, and a new campaign of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.combat import roster
from paravent.core.engine.rules import load_rules
from paravent.core.model.parties import hero_behind
from paravent.core.model.state import (
    FIRST_SCENE,
    Adventure,
    AdventurePart,
    Campaign,
    Sheet,
    kept_keys,
    kept_records,
)
from paravent.core.prepared.fresh import fresh_adventure, unknown_scenes_notice
from paravent.core.rules.finding import find_rule
from paravent.core.rules.plugin import Library
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import clean, fold, shorten
from paravent.core.text.values import read_text
from paravent.storage.campaign.reader import load_leniently
from paravent.storage.campaign.writer import Writer
from paravent.storage.exchange.definitions import excerpt, names_in, wanted_names
from paravent.storage.exchange.heroes import copy_party
from paravent.storage.exchange.updating.changes import ImportChange, detailed_report, short_report
from paravent.storage.exchange.updating.pieces import fingerprint
from paravent.storage.exchange.updating.plan import MergePlan, last_version, plan_merge
from paravent.storage.exchange.updating.scenes import scene_pieces
from paravent.storage.journal.capacity import check_changes, checked_content
from paravent.storage.opening import create_campaign


class AdventureSource(NamedTuple):
    """What a file holds, whatever its format. A campaign that was played brings what it had prepared."""

    file: Path
    campaign: Campaign
    warnings: Sequence[Text] = ()
    # The house rules that it plays with, and that can't be loaded.
    missing_rules: Sequence[str] = ()

    @property
    def title(self) -> str:
        return self.campaign.title or clean(self.file.stem)

    def fresh(self, rules: Ruleset) -> Campaign:
        return replace(fresh_adventure(self.campaign, rules), title=self.title)

    def notices(self) -> list[Text]:
        return [*self.warnings, *filter(None, [unknown_scenes_notice(self.campaign)])]


def read_adventure(path: Path, library: Library) -> AdventureSource:
    """Raises `BadCampaign` with every problem."""
    loaded = load_leniently(path, library)
    return AdventureSource(path, loaded.campaign, loaded.warnings, list(loaded.skipped_rules.places))


class ImportPlan(NamedTuple):
    source: AdventureSource
    # The campaign that it was planned for, its merge, and the merge into any other.
    before: Campaign
    merge: MergePlan
    merge_into: Callable[[Campaign], MergePlan]
    # The heroes to copy, then their companions.
    party: list[Sheet]
    # Every change, those of heroes included.
    changes: list[ImportChange]
    # Whether the adventure was brought in before.
    is_update: bool
    # The names that stand in the way of a first import, unless they may be replaced.
    clashes: list[str]
    # The likely cause of those clashes. The warnings start with it.
    advice: list[Text]
    warnings: list[Text]

    def report(self) -> list[Text]:
        if not (self.is_update or self.changes):
            return [
                tr(
                    "This campaign already has all of {title}. A new version will update it.",
                    title=self.source.title,
                )
            ]
        if not self.is_update:
            return short_report(change for change in self.changes if change.kind != "hero")
        heading = tr("{title} is updated, and what was played is kept.", title=self.source.title)
        return [heading, *detailed_report(self.changes)]


def plan_import(
    campaign: Campaign,
    rules: Ruleset,
    source: AdventureSource,
    names: Sequence[str] = (),
    *,
    replace: bool = False,
) -> ImportPlan:
    """Without `names`, it brings everything. Nothing is changed yet."""
    if source.campaign.system != campaign.system:
        raise Refusal(
            "{file} plays {other}, and this campaign plays {system}: its numbers would mean something else.",
            file=source.file,
            other=source.campaign.system,
            system=campaign.system,
        )
    adventure, warnings = source.fresh(rules), source.notices()
    party = [sheet for sheet in source.campaign.creatures.values() if hero_behind(source.campaign, sheet)]
    party.sort(key=lambda sheet: bool(sheet.leader))
    if not (party or names_in(adventure) or adventure.rules):
        raise Refusal("There is nothing to import: no hero, bestiary, encounter, table or scene.")
    last = () if names else last_version(campaign, rules, adventure)
    own_scenes = scene_pieces(campaign, rules)
    if names:
        wanted = wanted_names(names, [*(sheet.name for sheet in party), *names_in(adventure)])
        chosen = {sheet.id for sheet in party if fold(sheet.name) in wanted}
        party = [sheet for sheet in party if chosen & {sheet.id, sheet.leader}]
        adventure = excerpt(adventure, wanted, party)
    elif FIRST_SCENE in own_scenes and _has_bare_first_scene(adventure, rules, last):
        adventure = _without_first_scene(adventure)
        problem = tr(
            'The scene "main" of {file} is left out, as this campaign uses its own. To import it, name it.',
            file=source.file,
        )
        warnings.append(problem)
    heroes = [AdventurePart("hero", sheet.name, prints=fingerprint("sheet", sheet)) for sheet in party]
    merge_into = partial(
        plan_merge,
        rules=rules,
        adventure=adventure,
        last=last,
        replaces=replace,
        is_excerpt=bool(names),
        heroes=heroes,
    )
    merge = merge_into(campaign)
    present = {fold(sheet.name) for sheet in campaign.creatures.values()}
    if last:
        party = _new_heroes(party, heroes, last, present, replaces=replace)
    clashes = [sheet.name for sheet in party if fold(sheet.name) in present] + merge.clashes
    if names:  # A scene that is asked for by name is never taken to be here already.
        clashes += [one.name for key, one in scene_pieces(adventure, rules).items() if key in own_scenes]
    changes = [
        ImportChange("replaced" if fold(sheet.name) in present else "added", "hero", sheet.name)
        for sheet in party
    ]
    advice = [] if replace or last else _title_advice(campaign, source, merge.clashes)
    return ImportPlan(
        source,
        campaign,
        merge,
        merge_into,
        party,
        changes + merge.changes,
        bool(last),
        [] if last else list(dict.fromkeys(clashes)),
        advice,
        advice + warnings + _rule_warnings(campaign, source, merge),
    )


def _has_bare_first_scene(adventure: Campaign, rules: Ruleset, last: Iterable[AdventurePart]) -> bool:
    """Every campaign has a first scene. With no text, it is no other version of this campaign's own."""
    first = scene_pieces(adventure, rules).get(FIRST_SCENE)
    was_brought = any((part.kind, part.name) == ("scene", FIRST_SCENE) for part in last)
    return first is not None and not (was_brought or first.value.text or first.value.notes)


def _without_first_scene(adventure: Campaign) -> Campaign:
    npcs = {key for key, sheet in adventure.creatures.items() if sheet.is_npc}
    return replace(
        adventure,
        scenes={name: scene for name, scene in adventure.scenes.items() if name != FIRST_SCENE},
        creatures={
            key: sheet
            for key, sheet in adventure.creatures.items()
            if sheet.scene != FIRST_SCENE or npcs & {key, sheet.leader}
        },
    )


def _new_heroes(
    party: list[Sheet],
    parts: list[AdventurePart],
    last: Iterable[AdventurePart],
    present: set[str],
    *,
    replaces: bool,
) -> list[Sheet]:
    """An update brings the heroes who are new. It replaces one who has changed only if it is asked to."""
    known = {fold(part.name): part.prints for part in last if part.kind == "hero"}

    def comes(name: str, prints: str) -> bool:
        return replaces and known.get(name) != prints if name in present else name not in known

    coming = {
        sheet.id for sheet, part in zip(party, parts, strict=True) if comes(fold(sheet.name), part.prints)
    }
    here = {sheet.id for sheet in party if fold(sheet.name) in present} | coming
    return [sheet for sheet in party if sheet.id in coming and (sheet.leader or sheet.id) in here]


def _title_advice(campaign: Campaign, source: AdventureSource, clashes: list[str]) -> list[Text]:
    """An author who has changed the title would otherwise be left to guess why this is no update."""
    taken = set(map(fold, clashes))
    return [
        tr(
            'If {file} is a new version of "{title}", give it that title: it is then an update.',
            file=source.file,
            title=other.title,
        )
        for key, other in campaign.adventures.items()
        if key != fold(source.title) and any(p.kind == "scene" and fold(p.name) in taken for p in other.parts)
    ]


def _rule_warnings(campaign: Campaign, source: AdventureSource, merge: MergePlan) -> list[Text]:
    warnings = []
    if off := [rule for rule in source.campaign.house_rules if rule not in campaign.house_rules]:
        warnings.append(
            tr("{file} plays with house rules that are off here: {ids}.", file=source.file, ids=shorten(off))
        )
    if merge.left_out:
        problem = tr(
            "These settings of {file} are left out, since they would change this campaign's rules: {names}.",
            file=source.file,
            names=shorten(merge.left_out),
        )
        warnings.append(problem)
    return warnings


def carry_out(tx: Transaction, plan: ImportPlan) -> None:
    """The merge is worked out again if heroes have come, or if another party has played since the plan."""
    copy_party(tx, plan.party, plan.source.campaign)
    merge = plan.merge if tx.campaign is plan.before and not plan.party else plan.merge_into(tx.result())
    memory = merge.campaign.memory | kept_records(kept_keys(plan.source.campaign))
    tx.restart(replace(merge.campaign, memory=memory), merge.renamed_scenes.get(tx.scene, tx.scene))
    if merge.leaving:
        roster.remove(tx, [tx.creatures[key] for key in sorted(merge.leaving)])
    for line in plan.report():
        tx.say("{text}", text=line, secret=True)
        tx.new_line()


def start_campaign(
    path: Path, source: AdventureSource, library: Library, *, title: str = "", house_rules: Iterable[str] = ()
) -> list[Text]:
    """Write a new campaign that plays an adventure, with its house rules and these. Returns the warnings."""
    if source.missing_rules:
        raise Refusal(
            "{file} plays with house rules that can't be loaded: {ids}. "
            "To see why, type: paravent check {file}",
            file=source.file,
            ids=shorten(list(source.missing_rules)),
        )
    played = source.campaign
    chosen = [find_rule(library, rule, played.system, played).id for rule in house_rules]
    adventure = source.fresh(load_rules(library, played))
    rules_on = tuple(dict.fromkeys([*adventure.house_rules, *chosen]))
    rules = load_rules(library, replace(adventure, house_rules=rules_on))
    # Merged into itself, an adventure stays as it is, and is remembered as the version last brought in.
    started = replace(adventure, adventures={fold(source.title): Adventure(source.title, is_main=True)})
    records = plan_merge(started, rules, adventure, ()).campaign.adventures
    campaign = replace(
        adventure, title=read_text("title", title or source.title), house_rules=rules_on, adventures=records
    )
    check_changes(None, campaign)
    checked_content(Writer(rules, campaign).text(campaign))
    create_campaign(path, campaign, library)
    return source.notices()
