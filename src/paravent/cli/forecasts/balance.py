"""`paravent balance`: find how many of a monster give the party the chance that the GM asks for."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Iterator

from paravent.cli.check import tell, tell_problems
from paravent.cli.context import Context
from paravent.cli.forecasts.common import BAR_WIDTH, finish, print_lines, read_setup, shared_arguments
from paravent.cli.streams import json_line
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.figures import percent
from paravent.files.names import user_path
from paravent.forecast import report
from paravent.forecast.balance import USUAL_TARGET, Balance, model_of, read_target, subject
from paravent.forecast.staging import Setup
from paravent.seats.translator import Translator
from paravent.storage import BadCampaign
from paravent.storage.opening import load_or_advise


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
    try:
        loaded = load_or_advise(args.file, context.registry)
    except BadCampaign as error:
        return tell_problems(context, error)
    tell(context, loaded.warnings)
    campaign, rules = loaded.campaign, loaded.rules
    translate = context.translate = Translator(context.language, rules.plugins)
    setup, model = read_setup(context, campaign), model_of(campaign, rules, campaign.scene, args.monster)
    balance = Balance(campaign, rules, setup, model, read_target(args.win), args.runs, args.seed, args.jobs)
    finish(
        balance.forecast,
        lambda: "  ".join(f"×{n} {translate(percent(w.value))}" for n, w in balance.curve().items()),
    )
    if args.json:
        print(json_line(balance.as_json() | {"verdict": " ".join(map(translate, balance.verdict()))}))
    else:
        print_lines(list(_lines(balance, rules, setup, translate)))
    return 0


def _lines(balance: Balance, rules: Ruleset, setup: Setup, translate: Translator) -> Iterator[str]:
    count, forecast = balance.answer(), balance.forecast
    yield translate(
        "{subject}: {runs}, seed {seed}.",
        subject=subject(balance.model, balance.target),
        runs=report.runs_played(forecast.stages[0], sum(tally.runs for tally in forecast.tallies)),
        seed=forecast.seed,
    )
    yield ""
    for copies, wins in balance.curve().items():
        bar, mark = "█" * round(wins.value * BAR_WIDTH), "◀" * (copies == count)
        yield f"{f'×{copies}':>5} {translate(report.with_margin(wins)):>15}  {bar} {mark}"
    yield ""
    stage = balance.stage_of(count)
    yield from map(translate, balance.verdict())
    yield from map(translate, report.notes(stage))
    yield from map(translate, report.restored(setup, stage))
    yield from map(translate, report.assumptions(stage, rules, forecast.tallies[count - 1]))
    yield translate("Margins (±) hold 19 times out of 20.")
