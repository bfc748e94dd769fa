"""The comparison lets through what may differ, and nothing else."""

from copy import deepcopy

import pytest

from tests.release.compare import change, changed, differences, signature_differences, unworded
from tests.release.playing import breaks, parameters, play, reply_of

ALF = {"down": False, "life": 1, "stats": {"at": 10}, "items": [{"name": "axe"}]}
REPLY = {
    "ok": True,
    "log": ["Alf hits."],
    "dice": [5, 2],
    "result": {"target": {"0": "1"}},
    "state": {"turn": None, "creatures": {"Alf": ALF, "Ork": {"down": False}, "target": {"down": True}}},
}
GONE = object()


def edited(path, value):
    reply = inner = deepcopy(REPLY)
    *parents, last = path.split(".")
    for key in parents:
        inner = inner[key]
    if value is GONE:
        del inner[last]
    else:
        inner[last] = value
    return reply


@pytest.mark.parametrize(
    "path, value",
    [
        ("log", ["Alf strikes.", "Well done."]),
        ("time", 3),
        ("result.sampled", 10),
        ("state.loot", []),
        ("state.creatures.Alf.mood", "calm"),
        ("state.creatures.target.mood", "calm"),
        ("state.creatures.Alf.stats.pa", 8),
        ("state.creatures.Alf.items", [{"name": "axe", "count": 1}]),
    ],
)
def test_new_fields_and_new_wording_pass(path, value):
    assert list(differences(unworded(REPLY), unworded(edited(path, value)))) == []


@pytest.mark.parametrize(
    "path, value",
    [
        ("ok", False),
        ("log", []),
        ("log", [""]),
        ("log", "Alf hits."),
        ("log", GONE),
        ("dice", [2, 5]),
        ("dice", [5, 2, 1]),
        ("result", None),
        ("result.target.1", "0"),
        ("state.turn", GONE),
        ("state.creatures.Rat", {}),
        ("state.creatures.Ork", GONE),
        ("state.creatures.Ork.life", 15),
        ("state.creatures.Alf.life", True),
        ("state.creatures.Alf.life", 1.0),
        ("state.creatures.Alf.stats.at", 11),
        ("state.creatures.Alf.items", []),
    ],
)
def test_any_other_change_is_found_and_can_be_stored(path, value):
    after = edited(path, value)
    assert list(differences(unworded(REPLY), unworded(after)))
    assert not list(differences(after, stored := changed(REPLY, change(REPLY, after))))
    assert stored == after


def test_an_error_may_be_reworded_but_not_emptied():
    assert not list(differences(unworded({"error": "No."}), unworded({"error": "Never."})))
    assert list(differences(unworded({"error": "No."}), unworded({"error": ""})))


def test_a_plugins_own_words_must_stay():
    assert list(differences(reply_of(REPLY, ["hits"]), reply_of(edited("log", ["Alf strikes."]), ["hits"])))


def test_a_forecast_keeps_its_figures_and_its_sides():
    then = {"wins": {"party": 0.3}}
    assert not list(differences(then, {"wins": {"party": 0.1 + 0.2}}))
    assert list(differences(then, {"wins": {"party": 0.3001}}))
    assert list(differences(then, {"wins": {"party": 0.3, "wolves": 0.0}}))


def test_a_missing_reply_or_another_exit_code_is_found():
    step, then = {"lines": ["next", "next"]}, {"exit": 0, "replies": [REPLY, REPLY]}
    assert breaks(step, then, then) == []
    assert breaks(step, then, then | {"replies": [REPLY]})
    assert breaks(step, then, then | {"exit": 1})


def test_a_leak_is_found(tmp_path):
    file = str(tmp_path / "inn.toml")
    play({"paravent": ["new", file, "--system", "generic"]}, None)
    step = {"paravent": ["run", file, "--json"], "lines": ["add Zoé life=3"], "secrets": ["zoé", "Yves"]}
    assert play(step, None)["leaks"] == ["zoé"]


@pytest.mark.parametrize(
    "now, fits",
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a=0, b=1, c=2, d=3, **more: 0, True),
        (lambda a, b=1, *, d=3, c=2: 0, True),
        (lambda z, b=1, *, c=2: 0, False),
        (lambda a, d=3, b=1, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, /, b=1, *, c=2: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, b=5, *, c=2: 0, False),
        (lambda a, b=1, *, c=2, d: 0, False),
    ],
)
def test_a_signature_may_only_take_more_calls(now, fits):
    then = parameters(lambda a, b=1, *, c=2: 0)
    assert (not list(signature_differences(then, parameters(now)))) == fits
