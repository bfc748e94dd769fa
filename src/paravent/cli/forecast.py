"""`paravent forecast`: play the scene's fight many times, and report the chances."""

from __future__ import annotations

import json
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size

from paravent.cli.check import tell, tell_problems
from paravent.cli.context import Context
from paravent.core.commands.library import find_encounter
from paravent.core.errors import Refusal
from paravent.core.figures import percent
from paravent.core.game import look
from paravent.core.spelling import fold_key
from paravent.core.text import tr
from paravent.forecast import report
from paravent.forecast.running import RUNS, Forecast
from paravent.forecast.staging import Setup, stage, switched
from paravent.storage import BadCampaign
from paravent.storage.opening import load_or_advise
from paravent.views.words import Words

_BARS, _BAR_WIDTH = 14, 20


def arguments(parser: ArgumentParser, words: Words) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help=words("the campaign"))
    add("--runs", metavar="N", type=int, default=RUNS, help=words("how many fights (default: {n})", n=RUNS))
    add("--seed", metavar="N", type=int, help=words("roll the same dice every time"))
    for flag, name, text in (
        ("--with", "on", words("compare with this house rule on")),
        ("--without", "off", words("compare with this house rule off")),
    ):
        add(flag, dest=name, metavar="RULE", action="append", default=[], help=text)
    add("--from-start", action="store_true", help=words("start the fight again, with everyone unhurt"))
    add("--encounter", metavar="NAME", help=words("fight a prepared encounter, not the scene's monsters"))
    add("--targets", choices=("weakest", "random"), default="weakest", help=words("whom everyone attacks"))
    add("--jobs", metavar="N", type=int, help=words("how many cores to use (default: all)"))
    add("--json", action="store_true", help=words("print the figures as JSON"))


def main(context: Context) -> int:
    args = context.args
    try:
        loaded = load_or_advise(args.file, context.shelf, args.off)
    except BadCampaign as error:
        return tell_problems(context, error)
    tell(context, loaded.warnings)
    campaign, rules = loaded.campaign, loaded.rules
    # There is nothing to compare with for a rule that isn't installed.
    off = [rule for rule in args.off if fold_key(rule) not in map(fold_key, loaded.absent.places)]
    words = context.words = Words(context.language, rules.plugins)
    encounter = "" if args.encounter is None else find_encounter(look(campaign, rules), args.encounter).name
    setup = Setup(campaign.scene, args.from_start, encounter, args.targets)
    variants = [switched(rules, campaign, args.on, off)]
    if args.on or off:
        variants.append(switched(rules, campaign, (), ()))
        if variants[0] == variants[1]:
            context.warn(tr("Warning: {problem}", problem=tr("these are the campaign's own house rules.")))
    games = [replace(campaign, house_rules=variant) for variant in variants]
    stages = [stage(game, rules.suited_to(game), setup) for game in games]
    words = context.words = Words(context.language, [*rules.plugins, *rules.suited_to(games[0]).plugins])
    with closing(Forecast(stages, context.shelf, args.runs, args.seed, args.jobs)) as forecast:
        _wait(forecast, words)
    if forecast.error is not None:
        raise Refusal(forecast.error)
    if args.json:
        print(json.dumps(_json(forecast, words), ensure_ascii=not _is_unicode()))
    else:
        text = "\n".join(line.rstrip() for line in _lines(forecast, setup, words))
        print(text if _is_unicode() else text.replace("█", "#").replace("±", "+/-").replace("–", "-"))
    return 0


def _is_unicode() -> bool:
    return (sys.stdout.encoding or "").lower() == "utf-8"


def _wait(forecast: Forecast, words: Words) -> None:
    """On a terminal, show a progress bar and the estimate so far."""
    shows = sys.stderr.isatty()
    try:
        while not forecast.wait(0.1):
            tallies = forecast.tallies[:1]
            if shows and tallies[0].runs:
                bar = ("#" * int(forecast.progress * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
                line = f"[{bar}] {words(report.verdict(forecast.stages[:1], tallies)[0])}"
                line = set_cell_size(line, shutil.get_terminal_size().columns - 1)
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
    finally:
        if shows:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _json(forecast: Forecast, words: Words) -> dict[str, object]:
    first, *own = map(report.as_json, forecast.stages, forecast.tallies)
    verdict = " ".join(map(words, report.verdict(forecast.stages, forecast.tallies)))
    more = {"seed": forecast.seed, "targets": forecast.stages[0].targets, "verdict": verdict}
    return first | more | ({"baseline": own[0]} if own else {})


def _lines(forecast: Forecast, setup: Setup, words: Words) -> Iterator[str]:
    stages, tallies = forecast.stages, forecast.tallies
    yield words(
        "{subject}: {count} {count:fight|fights}, seed {seed}.",
        subject=report.subject(setup, stages[0]),
        count=max(tally.runs for tally in tallies),
        seed=forecast.seed,
    )
    for count in {tally.runs for tally in tallies if tally.runs < forecast.runs}:
        yield words("None of the first {count} fights ended, so no more were played.", count=count)
    yield ""
    changed = ", ".join(map(words, report.changes(stages))) or words("changed")
    heads = [["", changed, words("campaign")]] if len(stages) > 1 else []
    yield from _table(
        heads
        + [
            [("  " if row.cells else "") + words.word(row.label), *map(words.word, row.cells)]
            for row in report.figures(stages[0], tallies)
        ]
        + _histogram(forecast, words)
    )
    yield ""
    yield from map(words, report.verdict(stages, tallies))
    yield words("Margins (±) hold 19 times out of 20.")


def _histogram(forecast: Forecast, words: Words) -> list[list[str]]:
    bars = report.histogram(forecast.tallies, _BARS)
    tallest = max((share for bar in bars for share in bar.shares), default=1)
    return [
        [
            f"  {bar.label}",
            *(f"{words(percent(n)):>5} {'█' * round(n / tallest * _BAR_WIDTH)}" for n in bar.shares),
        ]
        for bar in bars
    ]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [
        max((cell_len(row[index]) for row in rows if index < len(row)), default=0) for index in range(3)
    ]
    for row in rows:
        yield "  ".join(map(set_cell_size, row, widths))
