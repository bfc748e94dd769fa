"""Times as people say them, and slips that must not pass in silence."""

import pytest

from tests.core.playing import Evening

TIMES = {
    "deux heures": 7200,
    "une demi-heure": 1800,
    "un quart d'heure": 900,
    "une heure et demie": 5400,
    "two hours and a half": 9000,
    "half an hour": 1800,
    "a day": 86400,
    "3 rounds": 18,
    "midi": 4 * 3600,
    "jusqu'à minuit": 16 * 3600,
    "20:00": 12 * 3600,
    "1d4h": 28 * 3600,
}


@pytest.mark.parametrize(("typed", "seconds"), TIMES.items())
def test_a_time_in_everyday_words(typed, seconds):
    assert Evening(f"wait {typed}").state["time"] == seconds


@pytest.mark.parametrize("when", ["in 2h", "dans deux heures", "à 10h", "at 10:00"])
def test_a_reminder_in_everyday_words(when):
    assert Evening().run(f"remind {when} the guard").endswith("(Day 1, 10:00), a reminder: the guard")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("wait 1d4 hours", "no length of time"),
        ("clock Alarm 6", "size=N"),
        ("clock Alarm tick", "tick=N"),
        ("effect Ana drunk for 1h", "for=1h"),
        ("effet Ana saoul pendant 1h", "pendant=1h"),
    ],
)
def test_a_slip_is_refused(line, problem):
    assert problem in Evening("hero Ana life=9").refuse(line)
