"""From the bytes of a file to a campaign."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.model.state import FIRST_SCENE, Campaign, Encounter, Template
from paravent.core.rules.bestiary import Bestiary
from paravent.core.rules.plugin import Library
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold
from paravent.core.text.values import read_choice, read_number, read_text
from paravent.files.toml_limits import long_lists
from paravent.storage.campaign import keys
from paravent.storage.campaign.migration import (
    converted_by_system,
    is_outdated,
    migrate_shop,
    migrate_tables,
    migrate_top,
    with_unknown_play,
)
from paravent.storage.campaign.parties.read_parties import read_parties
from paravent.storage.campaign.prepared.read_prepared import read_prepared
from paravent.storage.campaign.read_creatures import CreatureReader
from paravent.storage.campaign.read_plugins import SkippedRules, read_plugins, read_slips, with_item_rules
from paravent.storage.campaign.read_scenes import check_scene_names, read_pages, read_scenes
from paravent.storage.campaign.read_sheets import (
    life_problem,
    read_count,
    read_known_item,
    read_monster,
    read_templates,
)
from paravent.storage.campaign.read_tables import take_tables
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection, named
from paravent.storage.campaign.spellings import Spellings
from paravent.storage.campaign.timekeeping.calendar import read_calendar
from paravent.storage.problems import BadCampaign, line_of, shell_word
from paravent.storage.toml.report import ProblemReport, read_source
from paravent.storage.toml.syntax import parse_toml

_SPOILT_ACCENT = re.compile("Ã[©¨ª§®´¢¹«‰]")
RealDice = Literal["no", "heroes", "all"]
_REAL_DICE: dict[str, RealDice] = {"no": "no", "heroes": "heroes", "all": "all"}


class LoadedCampaign(NamedTuple):
    campaign: Campaign
    rules: Ruleset
    skipped_rules: SkippedRules
    warnings: list[Text]
    content: bytes
    text: str
    # Likely mistakes in its plugins and in its own rules.
    slips: list[Text]
    # For a file of an older format: the campaign before its system has converted it, which its journal fits.
    unconverted: Campaign | None = None


def load(
    path: Path, library: Library, without: Sequence[str] = (), content: bytes | None = None
) -> LoadedCampaign:
    """Read a file, or the `content` that stands for it. Raises `BadCampaign` with every problem."""
    report = ProblemReport(path)
    content, text = read_source(report, content)
    check_counts(text, report)
    values = parse_toml(text, report)
    if spoilt := _SPOILT_ACCENT.search(text):
        problem = tr(
            '"{text}" looks like an accent that an editor spoilt. Type it again, and save in UTF-8.',
            text=spoilt[0],
        )
        report.warn(problem, text.count("\n", 0, spoilt.start()) + 1)
    top = TomlSection(values, keys.TOP, report)
    if (version := top.number("format", keys.FORMAT, minimum=1)) > keys.FORMAT:
        problem = tr(
            "It is in format {found}, and this Paravent reads format {known}. Upgrade Paravent to open it.",
            found=version,
            known=keys.FORMAT,
        )
        raise ProblemReport(path).failure(problem)
    if needs_migration := is_outdated(top):
        migrate_top(values, report)
        top = TomlSection(values, keys.TOP, report)
    tables = take_tables(top)
    extra = top.extra()
    setup = read_plugins(top, library, without)
    if needs_migration:
        migrate_tables(values, setup.campaign, setup.rules, report)
    campaign = _contents(top, replace(setup.campaign, extra=extra, tables=tables), setup.rules)
    rules, unconverted = with_item_rules(top, setup, campaign.items), None
    if not report.errors:
        check_scene_names(top, campaign)
        if needs_migration:
            unconverted = with_unknown_play(top, migrate_shop(top, campaign, rules))
            campaign = converted_by_system(unconverted, rules)
    if report.errors and len(report.errors) == len(setup.missing):
        flags = " ".join(f"--without {shell_word(rule)}" for rule in setup.missing)
        advice = tr("To play on without {n:it|them}, add: {flags}", n=len(setup.missing), flags=flags)
        raise BadCampaign(report.errors, warnings=report.warnings, missing_rules=setup.missing, advice=advice)
    if report.errors:
        raise report.failure()
    warnings, slips = sorted(report.warnings, key=line_of), read_slips(top, library, campaign)
    return LoadedCampaign(campaign, rules, setup.skipped_rules, warnings, content, text, slips, unconverted)


def check_counts(text: str, report: ProblemReport) -> None:
    """Refuse a list that is too long before the file is parsed, which would take seconds."""
    counts = long_lists(text, limits.CREATURES)
    if sum(count for key, count in counts.items() if keys.TOP.find(key) in keys.KINDS) > limits.CREATURES:
        raise report.failure(tr("A campaign holds {limit} creatures at most.", limit=limits.CREATURES))
    for key, count in counts.items():
        if count > limits.ENTRIES:
            problem = tr(
                "{key} has too many entries: the limit is {limit}.", key=key[:80], limit=limits.ENTRIES
            )
            raise report.failure(problem)


def load_leniently(path: Path, library: Library) -> LoadedCampaign:
    """Like `load`, but skips the house rules that are missing. It is for copying, not for playing."""
    try:
        return load(path, library)
    except BadCampaign as error:
        if not error.missing_rules:
            raise
        return load(path, library, error.missing_rules)


def _contents(top: TomlSection, campaign: Campaign, rules: Ruleset) -> Campaign:
    schema = SheetSchema(rules, campaign)
    items = [read_known_item(*item, schema) for item in named(top.sections("items", keys.KNOWN_ITEM))]
    campaign = replace(
        campaign, items=tuple(items), last_id=top.number("last_id"), memory=top.memory("memory")
    )
    schema, spelling = SheetSchema(rules, campaign), Spellings(FIRST_SCENE)
    entries = list(top.sections("bestiary", keys.bestiary_entry(rules)))
    campaign = replace(campaign, bestiary=read_templates(entries, schema))
    bestiary = rules.bestiary(campaign)
    for entry, section in zip(campaign.bestiary, entries, strict=True):
        _check_life(bestiary[fold(entry.name)], section, schema)
    creatures = CreatureReader(top, campaign, schema, spelling)
    sheets = creatures.sheets()
    campaign = replace(
        campaign,
        title=top.read("title", read_text, ""),
        creatures=sheets,
        last_id=creatures.last_id,
        scenes=read_scenes(top, schema, creatures, sheets, spelling),
        encounters=tuple(
            _encounter(name, section, schema, bestiary)
            for name, section in named(top.sections("encounters", keys.ENCOUNTER))
        ),
        pages=read_pages(top),
        calendar=read_calendar(top),
        columns=_columns(top, schema),
        real_dice=top.read("real_dice", _real_dice, _REAL_DICE["no"]),
        player_dice=top.flag("player_dice"),
        memory=creatures.memory(),
        masks=creatures.masks(top.read("masks", lambda key, _: _masks(top.table(key)), dict[int, str]())),
    )
    campaign = read_prepared(top, campaign, schema, spelling)
    return read_parties(top, campaign, spelling, creatures.sides)


def _check_life(entry: Template, section: TomlSection, schema: SheetSchema) -> None:
    if schema.rules.has_life and (problem := life_problem(entry)):
        section.warn(problem, "life")


def _encounter(name: str, section: TomlSection, schema: SheetSchema, bestiary: Bestiary) -> Encounter:
    # Its monsters may share a name: they are numbered when they come in.
    monsters = []
    for entry in section.sections("monsters", keys.encounter_monster(schema.rules)):
        monster, count = entry.name(), entry.read("count", read_count, None) or 1
        monsters.append(replace(read_monster(monster, entry, schema, bestiary), count=count))
        _check_life(monsters[-1], entry, schema)
    if not monsters:
        section.warn(tr("This encounter has no monsters. Add some under [[encounters.monsters]]."))
    return Encounter(name, tuple(monsters), section.extra())


def _columns(top: TomlSection, schema: SheetSchema) -> tuple[str, ...]:
    columns = []
    for name in top.listed("columns"):
        try:
            columns.append(schema.rules.stats.key(name))
        except Refusal as refusal:
            columns.append(name)
            if not schema.stats.read(name, 1).is_known:
                top.warn(refusal.text, "columns")
    return tuple(dict.fromkeys(columns))


def _real_dice(key: str, raw: object) -> RealDice:
    return "no" if raw is False else _REAL_DICE[read_choice(key, str(raw), _REAL_DICE)]


def _masks(raw: dict[str, Any]) -> dict[int, str]:
    return {read_number("masks", number): read_text("masks", alias) for number, alias in raw.items()}
