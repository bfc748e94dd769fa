"""The calendar, and time in a campaign's file, its log and its recap."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.core.model.calendar import Calendar, Month
from paravent.core.model.seat import Seat
from paravent.core.text.times import DAY
from paravent.storage import open_table
from paravent.storage.problems import BadCampaign
from paravent.testing import Table
from tests.core.playing import Evening, registry
from tests.rules.test_pages import blocks
from tests.secrets.outputs import exports_of

FRENCH = """
[calendrier]
mois = { Givre = 30, "Fête" = 1, "Dégel" = 31 }
jours = ["Lune", "Puits", "Marché"]
"début" = { "année" = 412, mois = "degel", jour = 31, jour_de_semaine = "Marché", heure = "23h" }
assaut = "10s"
"""


def opened(folder, text, head='system = "generic"\n'):
    (path := folder / "c.toml").write_text(head + text, "utf-8")
    return open_table(path, registry())


def play(table, script):
    for line in script.split(";"):
        assert (reply := table.execute(line, Seat())).ok, str(reply.error)


def test_the_page_plays_and_its_toml_opens():
    table = Table("generic")
    for line in (line for _, lines in blocks("time", "text") for line in lines.splitlines()):
        if line.startswith("> "):
            table.run(line[2:])
        else:
            assert line in table.log
    for (_, piece), shown in zip(
        blocks("time", "toml"), ("Market 30 Thaw 412, 19:00", "Day 3, 12:30"), strict=True
    ):
        table = Table.from_toml(f'system = "generic"\n{piece}')
        table.run("show")
        assert shown in table.log
    assert table.said("wary (30 min left), torch (1 h left)")


def test_a_french_calendar_turns_the_year_and_gives_the_round():
    table = Table.from_toml(f'system = "generic"\n{FRENCH}', language="fr")
    table.run("héros Ana vie=9\nattendre 1h")
    assert table.said("Lune 1 Givre 413, 00:00")
    table.run("combat")
    assert table.state["time"] == 3610


@given(st.lists(st.integers(1, 40), min_size=1, max_size=5), st.integers(0, 10**6))
def test_each_date_follows_the_one_before(lengths, days):
    calendar = Calendar(tuple(Month(str(at), n) for at, n in enumerate(lengths)), year=1)
    today, tomorrow = calendar.date(days * DAY), calendar.date((days + 1) * DAY)
    month = int(today.month)
    if today.day < lengths[month]:
        assert (tomorrow.day, tomorrow.month, tomorrow.year) == (today.day + 1, today.month, today.year)
    else:
        years, month = divmod(month + 1, len(lengths))
        assert (tomorrow.day, tomorrow.month, tomorrow.year) == (1, str(month), today.year + years)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[calendar]\nmonths = []", "has no days"),
        ("[calendar]\ndays = []", "has no days"),
        ('[calendar]\nmonths = ["Frost"]', "needs its days"),
        ("[calendar]\nmonths = { Frost = 0 }", "needs its days"),
        ('[calendar]\nmonths = [{ name = "Frost", days = -2 }]', "below 1"),
        ('[calendar]\nstart = { month = "Frost" }', "needs the calendar's months"),
        ('[calendar]\nstart = { hour = "25:00" }', "23:59"),
        ('[calendar]\ndusk = "6h"', "different hours"),
        ('[[parties]]\ntime = 30\nname = "main"', "no length of time"),
        ('[[parties]]\nclocks = [{ name = "A", size = 4, filled = 5 }]\nname = "main"', "from 0 to 4"),
        ('[[heroes]]\neffects = [{ name = "lit", for = "long" }]\nname = "A"\nlife = 1', "no length of time"),
    ],
)
def test_a_mistake_is_told_with_its_line(tmp_path, text, problem):
    with pytest.raises(BadCampaign) as caught:
        opened(tmp_path, text)
    assert problem in str(caught.value) and "line 3" in str(caught.value)


def test_all_of_it_is_saved_and_can_be_undone_after_opening_again(tmp_path):
    with opened(tmp_path, FRENCH + "era = 3\n", 'system = "5e"\n') as first:
        play(first.table, "hero Ana life=9 slots=2; hero Bo life=9; party thu with Bo; wait 400d")
        play(first.table, "npc Host; effect Host drunk for=1h; effect Bo lit for=2h")
        play(first.table, 'remind 1d "x" [b]; clock "A b" size=6 tick=1 secret; party main; wait 90d')
        play(first.table, "cast Detect Magic by Ana")
        before = first.table.campaign
        play(first.table, "wait 20d")
        saved = first.table.campaign
    with open_table(tmp_path / "c.toml", registry()) as second:
        assert second.table.campaign == saved
        play(second.table, "undo")
        assert second.table.campaign == before
    with open_table(tmp_path / "c.toml", registry()) as third:
        assert third.table.campaign == before


def test_keys_that_were_the_gms_own_in_a_released_file_are_kept(tmp_path):
    text = """
calendar = "Harptos"
[[heroes]]
name = "Ana"
life = 9
items = [{ name = "candle", lasts = 3 }]
effects = [{ name = "oath", for = "1d", ends = "at dawn" }, { name = "rage", for = 2 }]
"""
    with opened(tmp_path, text, 'format = 2\nsystem = "generic"\nlast_id = 1') as old:
        play(old.table, "wait 2d")
        assert [e.modifiers for e in old.table.campaign.creatures[2].effects] == [{}, {"for": 2}]
    saved = (tmp_path / "c.toml").read_text("utf-8")
    assert all(kept in saved for kept in ('"Harptos"', 'old_for = "1d"', '"at dawn"', "lasts = 3"))


def test_the_log_and_the_recap_carry_the_date(tmp_path):
    script = "hero Ana life=9; go inn; wait 26h; go road"
    assert Evening(script).run("recap").startswith("From Day 1, 08:00 to Day 2, 10:00.")
    with opened(tmp_path, "") as campaign:
        play(campaign.table, script)
        assert "\n*Day 2, 10:00*\n" in exports_of(campaign)
