"""`paravent balance`: find how many of a monster give the party the chance that the GM asks for."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Iterator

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
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.figures import percent
from paravent.files.names import user_path
from paravent.forecast import report
from paravent.forecast.balance import USUAL_TARGET, Balance, model_of, read_target, subject
from paravent.forecast.staging import Setup
from paravent.seats.translator import Translator


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    add("monster", metavar="MONSTER", help=translate("an entry of the bestiary"))
    add(
        "--win",
        metavar="N",
        default=str(USUAL_TARGET),
        help=translate("the party's chance to win, from 1 to 99 (default: {n})", n=USUAL_TARGET),
    )
    add("--runs", metavar="N", type=int, help=translate("the most fights for one number of monsters"))
    shared_arguments(parser, translate)


def main(context: Context) -> int:
    args = context.args
    if (loaded := load_campaign(context)) is None:
        return 1
    campaign, rules = loaded.campaign, loaded.rules
    translate = context.translate
    setup, model = read_setup(context, campaign), model_of(campaign, rules, campaign.scene, args.monster)
    balance = Balance(campaign, rules, setup, model, read_target(args.win), args.runs, args.seed, args.jobs)
    finish(
        balance.forecast,
        lambda: "  ".join(f"×{n} {translate(percent(w.value))}" for n, w in balance.curve().items()),
    )
    if args.json:
        print(json_line(balance.as_json() | {"verdict": " ".join(map(translate, balance.verdict()))}))
    else:
        print_lines(_lines(balance, rules, setup, translate))
    return 0


def _lines(balance: Balance, rules: Ruleset, setup: Setup, translate: Translator) -> Iterator[str]:
    count, forecast = balance.answer(), balance.forecast
    runs = sum(tally.runs for tally in forecast.tallies)
    yield translate(heading(subject(balance.model, balance.target), forecast, runs))
    yield ""
    for copies, wins in balance.curve().items():
        bar, mark = "█" * round(wins.value * BAR_WIDTH), "◀" * (copies == count)
        yield f"{f'×{copies}':>5} {translate(report.with_margin(wins)):>15}  {bar} {mark}"
    yield ""
    yield from map(translate, balance.verdict())
    yield from map(translate, remarks(setup, balance.stage_of(count), rules, forecast.tallies[count - 1]))
