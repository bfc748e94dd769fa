"""`paravent check`: report every problem in campaign files."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from paravent.cli.context import Context
from paravent.core.text.messages import Text, tr
from paravent.files.names import matching_files, user_path
from paravent.seats.translator import Translator
from paravent.storage import BadCampaign
from paravent.storage.link_warnings import link_warnings
from paravent.storage.opening import load_or_advise
from paravent.storage.problems import line_of


def arguments(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument("files", metavar="FILE", type=user_path, nargs="+", help=translate("the campaign"))
    add_without(parser, translate)


def add_without(parser: ArgumentParser, translate: Translator) -> None:
    parser.add_argument(
        "--without",
        metavar="ID",
        action="append",
        default=[],
        help=translate("do without this house rule if it is not installed"),
    )


def add_table_options(parser: ArgumentParser, translate: Translator) -> None:
    """What the commands that open a campaign for play have in common."""
    parser.add_argument("file", metavar="FILE", type=user_path, help=translate("the campaign"))
    parser.add_argument("--seed", metavar="N", type=int, help=translate("roll the same dice every time"))
    add_without(parser, translate)


def tell(context: Context, warnings: Iterable[Text], errors: Iterable[Text] = ()) -> None:
    """Print the problems of a file, in the order of its lines."""
    messages = [(error, error) for error in errors]
    messages += [(warning, tr("Warning: {problem}", problem=warning)) for warning in warnings]
    for _, text in sorted(messages, key=lambda pair: line_of(pair[0])):
        context.warn(text)


def tell_problems(context: Context, error: BadCampaign) -> int:
    """Print all that keeps a file from opening, and how to fix it. Returns the exit code."""
    tell(context, error.warnings, error.problems)
    if error.advice:
        context.warn(error.advice)
    return 1


def main(context: Context) -> int:
    return max(_check(context, path) for given in context.args.files for path in matching_files(given))


def _check(context: Context, path: Path) -> int:
    try:
        loaded = load_or_advise(path, context.registry, context.args.without)
        errors, warnings = [], [*loaded.warnings, *link_warnings(path, loaded)]
        tell(context, warnings)
    except BadCampaign as error:
        errors, warnings = error.problems, error.warnings
        tell_problems(context, error)
    summary = tr(
        "{file}: {errors} {errors:error|errors}, {warnings} {warnings:warning|warnings}.",
        file=path,
        errors=len(errors),
        warnings=len(warnings),
    )
    print(
        context.translate(summary if errors or warnings else tr("{file}: no problem.", file=path)), flush=True
    )
    return int(bool(errors))
