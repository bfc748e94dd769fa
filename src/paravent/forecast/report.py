"""A forecast's figures, as messages and as JSON. The command line and the app lay them out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil, hypot
from typing import Any, NamedTuple

from paravent.core.combat.roster import side_label
from paravent.core.model.state import PARTY
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.figures import decimal, percent
from paravent.core.text.messages import Text, plugin_name, tr
from paravent.forecast.days import rest_command
from paravent.forecast.details import broken
from paravent.forecast.staging import Setup, Stage
from paravent.forecast.tally import Estimate, Tally

# Each verdict, after the lowest chance to win that it applies to.
_VERDICTS = (
    (0.95, tr("An easy fight")),
    (0.8, tr("A favourable fight")),
    (0.6, tr("A risky fight")),
    (0.4, tr("A toss-up")),
    (0.15, tr("An uphill fight")),
    (0.0, tr("A deadly fight")),
)
_TACTICS = {
    ("plain", "weakest"): tr("Tactic: everyone attacks the weakest foe; no spells, potions or flight."),
    ("plain", "random"): tr("Tactic: everyone attacks a foe at random; no spells, potions or flight."),
    ("all", "weakest"): tr(
        "Tactic: best blow or spell on the weakest foe; healing at a third of life; no flight."
    ),
    ("all", "random"): tr(
        "Tactic: best blow or spell on a foe at random; healing at a third of life; no flight."
    ),
}
_MOST_LISTED = 12
# The longest fights, up to this share, go into a histogram's last bar.
_TAIL = 0.01
# With a wider margin on the chance to win, there is no verdict.
_CLEAR_MARGIN = 0.25


class Figure(NamedTuple):
    """A line of the table. It has a cell for each tally, or none if it is a heading."""

    label: Text | str
    cells: tuple[Text | str, ...] = ()
    # The side that it is about.
    side: str = ""


class Bar(NamedTuple):
    label: str
    # Its share of all fights, for each tally.
    shares: tuple[float, ...]


def subject(setup: Setup, stage: Stage) -> Text:
    first = _first_fight(setup, stage)
    return (
        tr("{fight}, then {steps}", fight=first, steps=[s.name for s in stage.steps[1:]])
        if setup.then
        else first
    )


def _first_fight(setup: Setup, stage: Stage) -> Text:
    if setup.encounter:
        if setup.from_start:
            return tr("The encounter {name}, with everyone unhurt", name=stage.steps[0].name)
        return tr("The encounter {name}, with the heroes as they are", name=stage.steps[0].name)
    if setup.from_start:
        return tr("The fight from its start, with everyone unhurt")
    scene = stage.campaign.scenes.get(stage.campaign.scene)
    if scene and scene.fight:
        return tr("The fight as it stands, in round {round}", round=scene.fight.round)
    return tr("A fight that starts now")


def runs_played(stage: Stage, count: int) -> Text:
    if stage.is_day:
        return tr("{count} {count:day|days}", count=count)
    return tr("{count} {count:fight|fights}", count=count)


def changes(stages: Sequence[Stage]) -> list[Text]:
    """How the first stage's house rules differ from the last one's."""
    new, own = stages[0].campaign.house_rules, stages[-1].campaign.house_rules
    added = [tr("with {id}", id=plugin_name(rule)) for rule in new if rule not in own]
    return added + [tr("without {id}", id=plugin_name(rule)) for rule in own if rule not in new]


def figures(stage: Stage, tallies: Sequence[Tally]) -> list[Figure]:
    def shares(count: Callable[..., int], *args: object) -> tuple[Text, ...]:
        return tuple(with_margin(tally.share(count(tally, *args))) for tally in tallies)

    rows = [Figure(tr("Wins"))]
    for side in _sides(stage, tallies):
        rows.append(Figure(side_label(side), shares(lambda tally, key: tally.wins[key], side), side))
    if any(tally.draws for tally in tallies):
        rows.append(Figure(tr("nobody"), shares(lambda tally: tally.draws)))
    if any(tally.unfinished for tally in tallies):
        rows.append(Figure(tr("cut off"), shares(lambda tally: tally.unfinished)))
    rows += [Figure(tr("Goes down"))] if stage.heroes else []
    for key, name in stage.heroes.items():
        rows.append(Figure(name, shares(lambda tally, key: tally.down[key], key)))
    means = tuple(_mean(tally.mean_rounds()) for tally in tallies)
    return [*rows, Figure(tr("Rounds")), Figure(tr("on average"), means)]


def _sides(stage: Stage, tallies: Sequence[Tally]) -> list[str]:
    """A plugin may bring in a side of its own."""
    return list(dict.fromkeys([*stage.sides, *sorted(side for tally in tallies for side in tally.wins)]))


def _margin(margin: float) -> Text:
    return decimal(ceil(margin * 10) / 10)


def with_margin(share: Estimate) -> Text:
    number = tr("{number}%", number=decimal(share.value * 100))
    return tr("{value} ±{margin}", value=number, margin=_margin(share.margin * 100))


def _mean(mean: Estimate | None) -> Text | str:
    return tr("{value} ±{margin}", value=decimal(mean.value), margin=_margin(mean.margin)) if mean else "–"


def histogram(tallies: Sequence[Tally], most: int) -> list[Bar]:
    """The rounds that fights took, in `most` bars at most."""
    rounds = sum(tallies, Tally()).rounds
    if not rounds:
        return []
    low, longest = min(rounds), max(rounds)
    high, spare = longest, rounds.total() * _TAIL
    while high - low >= most and (spare := spare - rounds[high]) >= 0:
        high -= 1
    step = ceil((high - low + 1) / most)
    bars = []
    for first in range(low, high + 1, step):
        last = longest if first + step > high else first + step - 1
        label = str(first) if first == last else f"{first}+" if last >= first + step else f"{first}–{last}"
        counts = [sum(tally.rounds[n] for n in range(first, last + 1)) for tally in tallies]
        bars.append(Bar(label, tuple(n / tally.runs for n, tally in zip(counts, tallies, strict=True))))
    return bars


def verdict(stages: Sequence[Stage], tallies: Sequence[Tally]) -> list[Text]:
    """In plain words. With two stages, the last is the campaign's own."""
    stage, tally = stages[0], tallies[0]
    side = stage.side
    wins = tally.share(tally.wins[side])
    who = tr("the party") if side == PARTY else tr("the side {side}", side=side_label(side))
    if stage.is_day:
        sentences = _day(stage, tally, who)
    elif tally.unfinished * 2 > tally.runs:
        cut = percent(tally.unfinished / tally.runs)
        sentences = [tr("A stalemate: {share} of fights don't end, and were cut off.", share=cut)]
    else:
        name = next(name for least, name in _VERDICTS if wins.value >= least)
        if wins.margin > _CLEAR_MARGIN:
            name = tr("Too few fights to tell")
        elif name is _VERDICTS[0][1] and max(tally.down.values(), default=0) * 2 > tally.runs:
            name = tr("A costly win")
        sentences = [
            tr("{verdict}: {who} wins {share} of the time.", verdict=name, who=who, share=percent(wins.value))
        ]
    if tally.down:
        key = max(stage.heroes, key=tally.down.__getitem__)
        down = percent(tally.down[key] / tally.runs)
        sentences.append(tr("{who} is most at risk ({share}).", who=stage.heroes[key], share=down))
    if changed := changes(stages):
        own = tallies[-1].share(tallies[-1].wins[side])
        sentences.append(_difference(changed, who, wins, own))
    return sentences


def notes(stage: Stage) -> list[Text]:
    return [tr("{text}", text=note) for note in stage.notes]


def _day(stage: Stage, tally: Tally, who: Text) -> list[Text]:
    share = percent(tally.wins[stage.side] / tally.runs)
    sentences = [tr("Over the day, {who} gets through {share} of the time.", who=who, share=share)]
    step = max(range(len(stage.steps)), key=lambda step: broken(tally, step))
    if count := broken(tally, step):
        sentences.append(
            tr(
                "It breaks most often at {number}. {name} ({share}).",
                number=step + 1,
                name=stage.steps[step].name,
                share=percent(count / tally.runs),
            )
        )
    return sentences


def not_played(stage: Stage, tally: Tally) -> list[str | Text]:
    return [name for name in stage.abilities if str(name) not in tally.taken]


def assumptions(stage: Stage, rules: Ruleset, tally: Tally) -> list[Text]:
    """What the figures rest on, and what they leave out."""
    sentences = [_TACTICS[stage.tactic, stage.targets]]
    if names := not_played(stage, tally):
        if len(names) > _MOST_LISTED:
            names[_MOST_LISTED:] = [tr("{count} more", count=len(names) - _MOST_LISTED)]
        sentences.append(tr("Never used: {names}.", names=names))
    if any(step.rest for step in stage.steps) and not rest_command(rules):
        sentences.append(
            tr("This game has no rule for a rest: here it gives all life back to those who stand.")
        )
    return sentences


def restored(setup: Setup, stage: Stage) -> list[Text]:
    sentences = [
        tr("{who} gets back: {things}.", who=who, things=back) for who, back in stage.restored.items()
    ]
    if setup.earlier == {}:
        sentences.append(
            tr("The log holds the start of no fight here, so it can't tell what else was spent.")
        )
    return sentences


def _difference(changed: list[Text], who: Text, new: Estimate, own: Estimate) -> Text:
    gain, margin = (new.value - own.value) * 100, hypot(new.margin, own.margin) * 100
    if abs(gain) <= margin:
        return tr("Playing {changes} makes no clear difference to who wins.", changes=changed)
    points = tr("{value} ±{margin}", value=decimal(abs(gain)), margin=_margin(margin))
    if gain > 0:
        return tr(
            "Playing {changes} gives {who} {points} percentage points.",
            changes=changed,
            who=who,
            points=points,
        )
    return tr(
        "Playing {changes} costs {who} {points} percentage points.", changes=changed, who=who, points=points
    )


def as_json(stage: Stage, tally: Tally) -> dict[str, Any]:
    def numbers(part: int) -> dict[str, Any]:
        mean = tally.mean_rounds()
        return {
            "wins": {side: tally.share(tally.wins[side])[part] for side in _sides(stage, [tally])},
            "draws": tally.share(tally.draws)[part],
            "unfinished": tally.share(tally.unfinished)[part],
            "down": {name: tally.share(tally.down[key])[part] for key, name in stage.heroes.items()},
            "rounds": mean[part] if mean else None,
        }

    return {
        "runs": tally.runs,
        **numbers(0),
        "margins": numbers(1),
        "histogram": {str(rounds): count / tally.runs for rounds, count in sorted(tally.rounds.items())},
        "house_rules": list(stage.campaign.house_rules),
    }
