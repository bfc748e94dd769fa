"""The tables behind a forecast's verdict: what each creature did, and how a day goes."""

from __future__ import annotations

from collections import Counter
from typing import Any, Literal, NamedTuple

from paravent.core.api.game import reading_transaction
from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.core.rules.ruleset import Ruleset
from paravent.core.sheets.life import DEAD
from paravent.core.text.errors import Refusal
from paravent.core.text.figures import decimal, percent
from paravent.core.text.matching import split_number
from paravent.core.text.messages import Text, tr
from paravent.forecast import days
from paravent.forecast.fights import replay
from paravent.forecast.staging import Stage
from paravent.forecast.tally import Fighter, Tally
from paravent.seats.translator import Translator
from paravent.seats.views.log import LogLine, word_lines

# Its first row is the headings.
Grid = list[list[Text | str]]
Example = Literal["typical", "worst"]
# With more creatures than this, the monsters of one kind share a row.
_MOST_ROWS = 20


class _Means(NamedTuple):
    """For one run in which a creature fought."""

    dealt: float
    taken: float
    down: float
    died: float


def _fighters(stage: Stage, tally: Tally) -> list[Fighter]:
    """The heroes, then the monsters of each fight by name."""
    heroes = list(stage.heroes.values())
    return sorted(
        {fighter for fighter, _ in tally.fighters},
        key=lambda f: (
            heroes.index(f.name) if f.name in heroes else len(heroes),
            f.step,
            split_number(f.name),
            f,
        ),
    )


def _means(tally: Tally, group: list[Fighter]) -> _Means:
    def total(name: str) -> int:
        return sum(tally.fighters[fighter, name] for fighter in group)

    return _Means(*(total(name) / total("fought") for name in _Means._fields))


def creature_grid(stage: Stage, rules: Ruleset, tally: Tally) -> Grid:
    fighters, groups = _fighters(stage, tally), dict[Fighter, list[Fighter]]()
    for fighter in fighters:
        is_alone = len(fighters) <= _MOST_ROWS or fighter.name in stage.heroes.values()
        groups.setdefault(
            fighter if is_alone else fighter._replace(name=split_number(fighter.name)[0]), []
        ).append(fighter)
    grid: Grid = [["", tr("Deals"), tr("Takes"), tr("Goes down"), tr("Dies")]]
    for (step, name, _), group in groups.items():
        label = f"{name} ×{len(group)}" if len(group) > 1 else group[0].name
        if stage.is_day and name not in stage.heroes.values():
            label = f"{step + 1}. {label}"
        means = _means(tally, group)
        grid.append(
            [label, decimal(means.dealt), decimal(means.taken), percent(means.down), percent(means.died)]
        )
    return grid if rules.down.word == DEAD else [row[:-1] for row in grid]


def creatures_json(stage: Stage, rules: Ruleset, tally: Tally) -> list[dict[str, Any]]:
    unknown = {} if rules.down.word == DEAD else {"died": None}
    return [f._asdict() | _means(tally, [f])._asdict() | unknown for f in _fighters(stage, tally)]


def _at_the_start(stage: Stage, rules: Ruleset) -> Counter[str]:
    return +days.what_is_left(reading_transaction(stage.campaign, rules), stage)


def day_grid(stage: Stage, rules: Ruleset, tally: Tally) -> Grid:
    """For each step: the chance to get through it, and what the party then has on average."""
    start = _at_the_start(stage, rules)
    grid: Grid = [["", tr("passed"), *(name if "{" in name else tr(name) for name in start)]]
    grid.append([tr("At the start"), "", *map(str, start.values())])
    for index, step in enumerate(stage.steps):
        passed = tally.passed[index]
        left = [decimal(tally.left[index, name] / passed) if passed else "–" for name in start]
        label = tr("{number}. {name}", number=index + 1, name=step.name)
        grid.append([label, percent(passed / tally.runs), *left])
    return grid


def grids(stage: Stage, rules: Ruleset, tally: Tally) -> list[Grid]:
    day = [day_grid(stage, rules, tally)] if stage.is_day else []
    return [*day, creature_grid(stage, rules, tally)]


def day_json(stage: Stage, rules: Ruleset, tally: Tally) -> list[dict[str, Any]]:
    names = _at_the_start(stage, rules)
    return [
        {
            "name": str(step.name),
            "rest": bool(step.rest),
            "wins": tally.passed[index] / tally.runs,
            "breaks": broken(tally, index) / tally.runs,
            "left": {name: tally.left[index, name] / n for name in names}
            if (n := tally.passed[index])
            else None,
        }
        for index, step in enumerate(stage.steps)
    ]


def broken(tally: Tally, step: int) -> int:
    """The runs that got to a step, and no further."""
    return (tally.passed[step - 1] if step else tally.runs) - tally.passed[step]


def example(
    stage: Stage,
    rules: Ruleset,
    tally: Tally,
    seed: int,
    kind: Example,
    translate: Translator,
    *,
    mark_names: bool = False,
) -> list[LogLine]:
    """One of the runs that were played, as the GM would read it in the log."""
    number = tally.typical_run() if kind == "typical" else tally.worst_run()
    if number is None:
        raise Refusal("No fight has ended, so there is none to read.")
    lines = replay(stage, rules, seed, number)
    return word_lines(lines, Visibility(stage.campaign, Seat()), translate, mark_names=mark_names)


def example_title(stage: Stage, kind: Example) -> Text:
    if stage.is_day:
        return tr("A typical day") if kind == "typical" else tr("The worst day")
    return tr("A typical fight") if kind == "typical" else tr("The worst fight")
