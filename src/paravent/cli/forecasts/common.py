"""The options and the output that `forecast` and `balance` share."""

from __future__ import annotations

import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from rich.cells import set_cell_size

from paravent.cli.check import tell, tell_problems
from paravent.cli.context import Context
from paravent.core.model.state import Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.forecast import report
from paravent.forecast.restoring import before_the_fight
from paravent.forecast.running import Forecast
from paravent.forecast.staging import Setup, Stage
from paravent.forecast.tally import Tally
from paravent.seats.translator import Translator
from paravent.storage import BadCampaign
from paravent.storage.campaign.reader import LoadedCampaign
from paravent.storage.opening import load_or_advise, read_table

BAR_WIDTH = 20
_PLAIN = {"█": "#", "±": "+/-", "–": "-", "→": "->", "×": "x", "◀": "<"}


def shared_arguments(parser: ArgumentParser, translate: Translator) -> None:
    add = parser.add_argument
    add("--seed", metavar="N", type=int, help=translate("roll the same dice every time"))
    add("--from-start", action="store_true", help=translate("start the fight again, with everyone unhurt"))
    add(
        "--restore",
        action="store_true",
        help=translate("as --from-start, and give back what the fight has spent"),
    )
    add(
        "--targets", choices=("weakest", "random"), default="weakest", help=translate("whom everyone attacks")
    )
    add(
        "--tactic",
        choices=("plain", "all"),
        help=translate("plain attacks, or spells, healing and potions too (default: the game's)"),
    )
    add("--jobs", metavar="N", type=int, help=translate("how many cores to use (default: all)"))
    add("--json", action="store_true", help=translate("print the figures as JSON"))


def load_campaign(context: Context, without: Sequence[str] = ()) -> LoadedCampaign | None:
    """It prints the file's warnings, or why it doesn't open, and then gives None."""
    try:
        loaded = load_or_advise(context.args.file, context.registry, without)
    except BadCampaign as error:
        tell_problems(context, error)
        return None
    tell(context, loaded.warnings)
    context.translate = Translator(context.language, loaded.rules.translated)
    return loaded


def read_setup(context: Context, campaign: Campaign) -> Setup:
    args, earlier = context.args, None
    if args.restore:
        with read_table(args.file, context.registry) as opened:
            earlier = before_the_fight(opened.table.campaign, opened.store, campaign.scene)
    return Setup(
        campaign.scene,
        args.from_start or args.restore,
        targets=args.targets,
        tactic=args.tactic,
        earlier=earlier,
    )


def finish(forecast: Forecast, progress: Callable[[], str]) -> None:
    """Wait for it to end. On a terminal, keep a line of progress up to date."""
    shows = sys.stderr.isatty()
    with closing(forecast):
        try:
            while not forecast.wait(0.1):
                if shows and (line := progress()):
                    line = set_cell_size(line, shutil.get_terminal_size().columns - 1)
                    print(f"\r{line}", end="", file=sys.stderr, flush=True)
        finally:
            if shows:
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    if forecast.error is not None:
        raise Refusal(forecast.error)


def heading(subject: Text, forecast: Forecast, runs: int) -> Text:
    played = report.runs_played(forecast.stages[0], runs)
    return tr("{subject}: {runs}, seed {seed}.", subject=subject, runs=played, seed=forecast.seed)


def remarks(setup: Setup, stage: Stage, rules: Ruleset, tally: Tally) -> list[Text]:
    """What follows the verdict."""
    return [
        *report.notes(stage),
        *report.restored(setup, stage),
        *report.assumptions(stage, rules, tally),
        tr("Margins (±) hold 19 times out of 20."),
    ]


def print_lines(lines: Iterable[str]) -> None:
    text = "\n".join(line.rstrip() for line in lines)
    if (sys.stdout.encoding or "").lower() != "utf-8":
        text = text.translate({ord(sign): plain for sign, plain in _PLAIN.items()})
    print(text)
