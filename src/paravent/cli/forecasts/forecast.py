"""`paravent forecast`: play the scene's fight many times, and report the chances."""

from __future__ import annotations

import shutil
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence

from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size

from paravent.cli.context import Context
from paravent.cli.forecasts.common import (
    BAR_WIDTH,
    finish,
    heading,
    load_campaign,
    print_lines,
    read_setup,
    remarks,
    shared_arguments,
)
from paravent.cli.streams import json_line
from paravent.core.api.game import reading_transaction
from paravent.core.commands.bestiary import find_encounter
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.figures import percent
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold_key
from paravent.files.names import user_path
from paravent.forecast import details, report
from paravent.forecast.columns import in_columns
from paravent.forecast.running import RUNS, Forecast
from paravent.forecast.staging import Setup, stage, switched
from paravent.seats.translator import Translator

_BARS = 14


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    add(
        "--runs",
        metavar="N",
        type=int,
        default=RUNS,
        help=translate("how many fights (default: {n})", n=RUNS),
    )
    for flag, name, text in (
        ("--with", "on", translate("compare with this house rule on")),
        ("--without", "off", translate("compare with this house rule off")),
    ):
        add(flag, dest=name, metavar="RULE", action="append", default=[], help=text)
    add("--encounter", metavar="NAME", help=translate("fight a prepared encounter, not the scene's monsters"))
    add(
        "--then",
        metavar="NEXT",
        action="append",
        default=[],
        help=translate('go on to an encounter, a "rest" or a "long rest"; it may be repeated'),
    )
    add("--show", choices=("typical", "worst"), help=translate("also print one of the fights, blow by blow"))
    shared_arguments(parser, translate)


def main(context: Context) -> int:
    args = context.args
    if (loaded := load_campaign(context, args.off)) is None:
        return 1
    campaign, rules = loaded.campaign, loaded.rules
    # There is nothing to compare with for a rule that isn't installed.
    off = [rule for rule in args.off if fold_key(rule) not in map(fold_key, loaded.skipped_rules.places)]
    encounter = (
        ""
        if args.encounter is None
        else find_encounter(reading_transaction(campaign, rules), args.encounter).name
    )
    setup = replace(read_setup(context, campaign), encounter=encounter, then=tuple(args.then))
    variants = [switched(rules, campaign, args.on, off)]
    if args.on or off:
        variants.append(switched(rules, campaign, (), ()))
        if variants[0] == variants[1]:
            context.warn(tr("Warning: {problem}", problem=tr("these are the campaign's own house rules.")))
    games = [replace(campaign, house_rules=variant) for variant in variants]
    rulesets = [rules.suited_to(game) for game in games]
    stages = [stage(game, ruleset, setup) for game, ruleset in zip(games, rulesets, strict=True)]
    rules = rulesets[0]
    translate = context.translate = Translator(context.language, [*loaded.rules.translated, *rules.plugins])
    forecast = Forecast(stages, context.registry, args.runs, args.seed, args.jobs)
    finish(forecast, lambda: _progress(forecast, translate))
    blows = []
    if args.show:
        lines = details.example(stages[0], rules, forecast.tallies[0], forecast.seed, args.show, translate)
        blows = [line.plain() for line in lines]
    if args.json:
        print(json_line(_json(forecast, rules, translate) | ({"log": blows} if args.show else {})))
    else:
        shown = ["", translate(details.example_title(stages[0], args.show)), *blows] if args.show else []
        print_lines([*_lines(forecast, rules, setup, translate), *shown])
    return 0


def _progress(forecast: Forecast, translate: Translator) -> str:
    """A bar, and the estimate so far."""
    tallies, bar = forecast.tallies[:1], ("#" * int(forecast.progress * BAR_WIDTH)).ljust(BAR_WIDTH, ".")
    return f"[{bar}] {translate(report.verdict(forecast.stages[:1], tallies)[0])}" if tallies[0].runs else ""


def _json(forecast: Forecast, rules: Ruleset, translate: Translator) -> dict[str, object]:
    stage, tally = forecast.stages[0], forecast.tallies[0]
    first, *own = map(report.as_json, forecast.stages, forecast.tallies)
    words = [
        *report.verdict(forecast.stages, forecast.tallies),
        *report.notes(stage),
        *report.assumptions(stage, rules, tally),
    ]
    more = {
        "seed": forecast.seed,
        "targets": stage.targets,
        "tactic": stage.tactic,
        "verdict": " ".join(map(translate, words)),
        "creatures": details.creatures_json(stage, rules, tally),
        "not_played": list(map(translate.render, report.not_played(stage, tally))),
        "restored": {name: list(map(translate, back)) for name, back in stage.restored.items()},
    }
    day = {"day": details.day_json(stage, rules, tally)} if stage.is_day else {}
    return first | more | day | ({"baseline": own[0]} if own else {})


def _lines(forecast: Forecast, rules: Ruleset, setup: Setup, translate: Translator) -> Iterator[str]:
    stages, tallies = forecast.stages, forecast.tallies
    yield translate(heading(report.subject(setup, stages[0]), forecast, max(tally.runs for tally in tallies)))
    for count in {tally.runs for tally in tallies if tally.runs < forecast.runs}:
        yield translate("None of the first {count} fights ended, so no more were played.", count=count)
    yield ""
    changed = ", ".join(map(translate, report.changes(stages))) or translate("changed")
    heads = [["", changed, translate("campaign")]] if len(stages) > 1 else []
    yield from _table(
        heads
        + [
            [("  " if row.cells else "") + translate.render(row.label), *map(translate.render, row.cells)]
            for row in report.figures(stages[0], tallies)
        ]
        + _histogram(forecast, translate)
    )
    for grid in details.grids(stages[0], rules, tallies[0]):
        for block in in_columns(grid, translate, max(40, shutil.get_terminal_size().columns)):
            yield from ("", *block)
    yield ""
    yield from map(translate, report.verdict(stages, tallies))
    yield from map(translate, remarks(setup, stages[0], rules, tallies[0]))


def _histogram(forecast: Forecast, translate: Translator) -> list[list[str]]:
    bars = report.histogram(forecast.tallies, _BARS)
    tallest = max((share for bar in bars for share in bar.shares), default=1)
    return [
        [
            f"  {bar.label}",
            *(f"{translate(percent(n)):>5} {'█' * round(n / tallest * BAR_WIDTH)}" for n in bar.shares),
        ]
        for bar in bars
    ]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [
        max((cell_len(row[index]) for row in rows if index < len(row)), default=0) for index in range(3)
    ]
    for row in rows:
        yield "  ".join(map(set_cell_size, row, widths))
