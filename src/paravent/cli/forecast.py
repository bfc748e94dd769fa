"""`paravent forecast`: play the scene's fight many times, and report the chances."""

from __future__ import annotations

import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import closing

from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size

from paravent.cli.check import tell, tell_problems
from paravent.cli.context import Context
from paravent.cli.streams import json_line
from paravent.core.api.game import reading_transaction
from paravent.core.commands.bestiary import find_encounter
from paravent.core.text.errors import Refusal
from paravent.core.text.figures import percent
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold_key
from paravent.files.names import user_path
from paravent.forecast import report
from paravent.forecast.running import RUNS, Forecast
from paravent.forecast.staging import Setup, stage, switched
from paravent.seats.translator import Translator
from paravent.storage import BadCampaign
from paravent.storage.opening import load_or_advise

_BARS, _BAR_WIDTH = 14, 20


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
    add("--seed", metavar="N", type=int, help=translate("roll the same dice every time"))
    for flag, name, text in (
        ("--with", "on", translate("compare with this house rule on")),
        ("--without", "off", translate("compare with this house rule off")),
    ):
        add(flag, dest=name, metavar="RULE", action="append", default=[], help=text)
    add("--from-start", action="store_true", help=translate("start the fight again, with everyone unhurt"))
    add("--encounter", metavar="NAME", help=translate("fight a prepared encounter, not the scene's monsters"))
    add(
        "--targets", choices=("weakest", "random"), default="weakest", help=translate("whom everyone attacks")
    )
    add("--jobs", metavar="N", type=int, help=translate("how many cores to use (default: all)"))
    add("--json", action="store_true", help=translate("print the figures as JSON"))


def main(context: Context) -> int:
    args = context.args
    try:
        loaded = load_or_advise(args.file, context.registry, args.off)
    except BadCampaign as error:
        return tell_problems(context, error)
    tell(context, loaded.warnings)
    campaign, rules = loaded.campaign, loaded.rules
    # There is nothing to compare with for a rule that isn't installed.
    off = [rule for rule in args.off if fold_key(rule) not in map(fold_key, loaded.skipped_rules.places)]
    translate = context.translate = Translator(context.language, rules.plugins)
    encounter = (
        ""
        if args.encounter is None
        else find_encounter(reading_transaction(campaign, rules), args.encounter).name
    )
    setup = Setup(campaign.scene, args.from_start, encounter, args.targets)
    variants = [switched(rules, campaign, args.on, off)]
    if args.on or off:
        variants.append(switched(rules, campaign, (), ()))
        if variants[0] == variants[1]:
            context.warn(tr("Warning: {problem}", problem=tr("these are the campaign's own house rules.")))
    games = [replace(campaign, house_rules=variant) for variant in variants]
    stages = [stage(game, rules.suited_to(game), setup) for game in games]
    translate = context.translate = Translator(
        context.language, [*rules.plugins, *rules.suited_to(games[0]).plugins]
    )
    with closing(Forecast(stages, context.registry, args.runs, args.seed, args.jobs)) as forecast:
        _wait(forecast, translate)
    if forecast.error is not None:
        raise Refusal(forecast.error)
    if args.json:
        print(json_line(_json(forecast, translate)))
    else:
        text = "\n".join(line.rstrip() for line in _lines(forecast, setup, translate))
        print(text if _is_unicode() else text.replace("█", "#").replace("±", "+/-").replace("–", "-"))
    return 0


def _is_unicode() -> bool:
    return (sys.stdout.encoding or "").lower() == "utf-8"


def _wait(forecast: Forecast, translate: Translator) -> None:
    """On a terminal, show a progress bar and the estimate so far."""
    shows = sys.stderr.isatty()
    try:
        while not forecast.wait(0.1):
            tallies = forecast.tallies[:1]
            if shows and tallies[0].runs:
                bar = ("#" * int(forecast.progress * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
                line = f"[{bar}] {translate(report.verdict(forecast.stages[:1], tallies)[0])}"
                line = set_cell_size(line, shutil.get_terminal_size().columns - 1)
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if shows:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _json(forecast: Forecast, translate: Translator) -> dict[str, object]:
    first, *own = map(report.as_json, forecast.stages, forecast.tallies)
    verdict = " ".join(map(translate, report.verdict(forecast.stages, forecast.tallies)))
    more = {"seed": forecast.seed, "targets": forecast.stages[0].targets, "verdict": verdict}
    return first | more | ({"baseline": own[0]} if own else {})


def _lines(forecast: Forecast, setup: Setup, translate: Translator) -> Iterator[str]:
    stages, tallies = forecast.stages, forecast.tallies
    yield translate(
        "{subject}: {count} {count:fight|fights}, seed {seed}.",
        subject=report.subject(setup, stages[0]),
        count=max(tally.runs for tally in tallies),
        seed=forecast.seed,
    )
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
    yield ""
    yield from map(translate, report.verdict(stages, tallies))
    yield translate("Margins (±) hold 19 times out of 20.")


def _histogram(forecast: Forecast, translate: Translator) -> list[list[str]]:
    bars = report.histogram(forecast.tallies, _BARS)
    tallest = max((share for bar in bars for share in bar.shares), default=1)
    return [
        [
            f"  {bar.label}",
            *(f"{translate(percent(n)):>5} {'█' * round(n / tallest * _BAR_WIDTH)}" for n in bar.shares),
        ]
        for bar in bars
    ]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [
        max((cell_len(row[index]) for row in rows if index < len(row)), default=0) for index in range(3)
    ]
    for row in rows:
        yield "  ".join(map(set_cell_size, row, widths))
