"""`paravent check`: report every problem in campaign files."""

from argparse import ArgumentParser
from pathlib import Path

from paravent.cli.context import Context
from paravent.core.text import tr
from paravent.storage import BadCampaign
from paravent.storage.opening import load_or_advise
from paravent.views.words import Words


def arguments(parser: ArgumentParser, words: Words) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help=words("the campaign"))
    add_without(parser, words)


def add_without(parser: ArgumentParser, words: Words) -> None:
    parser.add_argument(
        "--without",
        metavar="ID",
        action="append",
        default=[],
        help=words("do without this house rule if it is not installed"),
    )


def tell_problems(context: Context, error: BadCampaign) -> int:
    """Print all that keeps a file from opening, and the way out. Returns the exit code."""
    for problem in error.problems:
        context.warn(problem)
    for warning in error.warnings:
        context.warn(tr("Warning: {problem}", problem=warning))
    if error.advice:
        context.warn(error.advice)
    return 1


def main(context: Context) -> int:
    return max(_check(context, path) for path in context.args.files)


def _check(context: Context, path: Path) -> int:
    try:
        errors, warnings = [], load_or_advise(path, context.shelf, context.args.without).warnings
        for warning in warnings:
            context.warn(tr("Warning: {problem}", problem=warning))
    except BadCampaign as error:
        errors, warnings = error.problems, error.warnings
        tell_problems(context, error)
    summary = tr(
        "{file}: {errors} {errors:error|errors}, {warnings} {warnings:warning|warnings}.",
        file=path,
        errors=len(errors),
        warnings=len(warnings),
    )
    print(context.words(summary if errors or warnings else tr("{file}: no problem.", file=path)), flush=True)
    return int(bool(errors))
