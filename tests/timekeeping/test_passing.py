"""Time passes in waits and fights, and ends what is due."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.core.model.seat import Seat
from paravent.core.text.times import DAY, HOUR, LONGEST, MINUTE, length_of, worded, written
from paravent.seats.translator import Translator
from paravent.testing import Table
from tests.core.playing import TRIO, Evening

TWO_PARTIES = "hero Ana life=9; hero Bo life=9; party thu with Bo; party main"


def left(evening, name):
    """What the GM reads of a creature's effects."""
    return evening.run(f"show {name}").splitlines()[0].partition("Effects: ")[2]


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *(("10m", 600), ("10 min", 600), ("2H", 7200), ("1h30", 5400), ("1 h 30", 5400), ("1,5h", 5400)),
        *(("3j", 259_200), ("2 heures", 7200), ("1 jour et 6 heures", 108_000), ("an hour", 3600)),
        *(("dawn", 79_200), ("crépuscule", 36_000), ("until 8:00", 86_400), ("jusqu'à 20h", 43_200)),
        ("1000d", 86_400_000),
    ],
)
def test_wait_reads_a_time_as_people_type_it(typed, seconds):
    evening = Evening(f"wait {typed}")
    assert evening.state["time"] == seconds
    evening.run("undo")
    assert evening.state["time"] == 0


@pytest.mark.parametrize(
    "typed", ["10", "0m", "-3h", "soon", "1d6", "30m 1h", "1,000d", "2 months", "until 25:00", "9999999d"]
)
def test_wait_refuses_what_it_cannot_read(typed):
    Evening().refuse(f"wait {typed}")


@given(st.integers(0, LONGEST))
def test_a_length_reads_back_from_a_file_and_from_the_screen(length):
    assert length_of(written(length)) == length
    for language in ("en", "fr"):
        assert 0 <= length_of(Translator(language).render(worded(length))) - length < 1000


@pytest.mark.parametrize(
    ("system", "seconds"), [("generic", 18), ("baston", 9), ("oeil-noir", 6), ("5e", 18)]
)
def test_each_round_that_has_begun_counts(system, seconds):
    stats = {"baston": "dexterity=2", "oeil-noir": "courage=9"}.get(system, "")
    evening = Evening(f"hero Ana life=9 {stats}; fight; next; next", system)
    assert "fight" in evening.refuse("wait 1m")
    evening.run("end")
    assert evening.state["time"] == seconds


def test_wait_is_refused_while_heroes_fight_in_another_scene():
    assert "main" in Evening(f"{TRIO}; fight; scene attic").refuse("wait 1h")


def test_an_effect_for_a_time_outlasts_a_fight_and_can_end_in_the_next():
    evening = Evening(f"{TRIO}; effect Ana lit for=18s; fight; end")
    assert left(evening, "Ana") == "lit (12 s left)."
    evening.run("fight; next; next")
    assert evening.effects("Ana") == ["lit"]
    assert "Ana: lit ends." in evening.run("next")


def test_an_effect_that_ends_in_another_scene_leaves_the_fight_going_and_the_players_unaware():
    evening = Evening(f"{TRIO}; scene attic; add Owl life=3; effect Owl lit for=10s; scene main; fight")
    assert "Owl: lit ends." in evening.run("next; next; next")
    assert evening.moment == (2, "Ana")
    assert "Owl" not in evening.seen_by(evening.seat("Ana"))


def test_passing_time_counts_rounds_down():
    evening = Evening(f"{TRIO}; effect Ana slow rounds=12; effect Bat wary until=end:Ana; wait 1m")
    assert (left(evening, "Ana"), evening.effects("Bat")) == ("slow (2 rounds).", [])
    evening.run("wait 5s; wait 5s")
    assert evening.effects("Ana") == ["slow"]
    assert "slow ends" in evening.run("wait 2s")


@settings(max_examples=15)
@given(st.lists(st.integers(1, 200), min_size=1, max_size=4))
def test_many_waits_leave_the_table_as_one_does(seconds):
    setup = f"{TRIO}; effect Ana a rounds=40; effect Bat b for=3m; remind 5m x"
    parts = Evening(";".join([setup, *(f"wait {part}s" for part in seconds)]))
    assert parts.table.campaign == Evening(f"{setup}; wait {sum(seconds)}s").table.campaign


def test_an_item_lasts_for_its_time():
    evening = Evening("hero Ana life=9; give Ana Torch; use Ana Torch; wait 59m", "5e")
    assert left(evening, "Ana") == "Torch (1 min left)."
    assert "no length of time" in evening.refuse("give Ana lamp lasts=long")


def test_for_is_a_time_or_else_the_stat_of_that_name():
    evening = Evening("hero Ana life=9 for=10; effect Ana rage FOR=2 pendant=10 min")
    assert left(evening, "Ana") == "rage (for +2, 10 min left)."
    other = Evening("hero Bo life=9")
    assert "no length of time" in other.refuse("effect Bo lit for=10")
    assert "no rounds=" in other.refuse("effect Bo lit for=1h rounds=2")


def test_only_the_current_partys_time_passes():
    evening = Evening(f"{TWO_PARTIES}; effect Ana lit for=1h; effect Ana slow rounds=3; party thu; wait 2h")
    evening.run("party main")
    assert (evening.state["time"], left(evening, "Ana")) == (0, "lit (1 h left), slow (3 rounds).")


def test_a_monsters_effect_runs_with_whoever_spends_time_near_it():
    evening = Evening(f"{TWO_PARTIES}; go inn; npc Host; effect Host drunk for=1h; go road; wait 10m")
    evening.run("party thu; wait 5h; go inn")
    assert left(evening, "Host") == "drunk (50 min left)."
    evening.run("wait 20m; party main; wait 5h; party thu")
    assert left(evening, "Host") == "drunk (30 min left)."
    evening.run("party thu name=fri")
    assert "drunk ends" in evening.run("wait 30m")


def test_no_time_passes_for_a_monster_in_another_partys_fight():
    evening = Evening(
        f"{TWO_PARTIES}; add Bat life=9; effect Bat lit for=1m; effect Bat slow rounds=3; fight"
    )
    evening.run("party thu; wait 1h")
    assert left(evening, "Bat") == "lit (54 s left), slow (3 rounds)."


@pytest.mark.parametrize("party", ["main", "new"])
def test_a_hero_who_changes_party_keeps_the_time_left(party):
    evening = Evening(f"{TWO_PARTIES}; wait 30d; party thu; wait 1h", "5e")
    evening.run("set Bo slots=2; cast Detect Magic by Bo; effect Bo lit for=1h; wait 4m")
    evening.run(f"party {party} with Bo")
    assert left(evening, "Bo") == "lit (56 min left)."
    assert "concentrates" not in evening.run("wait 5m")
    assert "no longer concentrates" in evening.run("wait 1m")


def test_a_first_party_that_takes_a_name_keeps_all_that_runs_by_its_time():
    evening = Evening("hero Ana life=9; npc Host; wait 2d; effect Ana,Host lit for=1h; remind 1h bell")
    evening.run("party tue with Ana; wait 59m")
    assert left(evening, "Ana") == left(evening, "Host") == "lit (1 min left)."
    assert "bell" in evening.run("wait 1m") and not evening.effects("Host")


def test_a_party_that_comes_back_from_a_joint_evening_keeps_its_reminders_ahead():
    evening = Evening(f"{TWO_PARTIES}; wait 3d; party thu; remind 1h bell; party main with Bo")
    evening.run("party thu with Bo")
    assert evening.state["time"] == 3 * DAY // 1000
    assert "bell" not in evening.run("wait 59m")
    assert "bell" in evening.run("wait 1m")


def test_a_reminder_that_a_players_turn_reaches_is_for_the_gm_alone():
    evening = Evening("hero Ana life=9; remind 10s the roof falls; fight")
    player = evening.seat("Ana")
    assert "roof" not in str(evening.send("next", player)) + evening.seen_by(player)
    assert "Reminder (Day 1, 08:00): the roof falls" in evening.seen_by(Seat())
    assert evening.table.campaign.parties["main"].reminders == ()


@pytest.mark.parametrize(
    ("typed", "time", "text"),
    [
        ("2h 3 orcs arrive", 2 * HOUR, "3 orcs arrive"),
        ("1 h 30 min la relève", 90 * MINUTE, "la relève"),
        ('"10 min" a "quoted" word', 10 * MINUTE, 'a "quoted" word'),
        ("1d a second wave", DAY, "a second wave"),
        ("1h: x=1", HOUR, "x=1"),
        ("until 9:00 mass", HOUR, "mass"),
    ],
)
def test_a_reminders_time_is_told_from_its_text(typed, time, text):
    [reminder] = Evening(f"remind {typed}").table.campaign.parties["main"].reminders
    assert (reminder.time, reminder.text) == (time, text)


def test_a_reminder_is_dropped_by_its_words_or_its_number():
    evening = Evening("remind 2h red door; remind 1h red ship; remind 3h bell")
    assert "1. red ship, 2. red door" in evening.refuse("unremind red")
    assert "Say what" in evening.refuse("remind 1h")
    evening.run("unremind door; unremind 1")
    assert evening.run("wait 9h").count("Reminder") == 1


def test_clocks_fill_within_their_size_and_are_their_partys():
    evening = Evening(f"{TWO_PARTIES}; clock Alarm size=6; clock Plot secret")
    assert [evening.send(f"clock alarm tick={n}")["result"] for n in (2, 9, -1, -9)] == [2, 6, 5, 0]
    assert "Alarm" in evening.refuse("clock Alram tick=1")
    evening.refuse("clock Alarm size=0")
    evening.refuse("clock Alarm tick=1", evening.seat("Ana"))
    assert "Alarm" in evening.run("show", evening.seat("Ana"))
    assert "Plot" not in evening.seen_by(evening.seat("Ana"))
    assert "Alarm" not in evening.seen_by(evening.seat("Bo"))
    evening.run("clock Plot reveal")
    assert "Plot" in evening.run("show", Seat("spectator"))


def with_rule(cases):
    rule = f'system = "generic"\nhouse_rules = ["r"]\n[[rules]]\nid = "r"\ncases = [{cases}]'
    table = Table.from_toml(rule)
    table.run("hero Ana life=9\nhero Bo life=9")
    return table


def test_moments_ends_and_reminders_come_in_order():
    table = with_rule(
        '{ on = "hour", if = "first", say = "Dong." }, { on = "dusk", if = "first", say = "Dark." }'
    )
    table.run("wait 8h30\neffect Ana lit for=1h\neffect Bo wet for=90m\nremind 90m bell\nwait 2h")
    told = [line.removesuffix(" [r]") for line in table.log[1:] if not line.endswith(":")]
    assert told == [
        "Dong.",
        "Ana: lit ends.",
        "Bo: wet ends.",
        "Dark.",
        "Dong.",
        "Reminder (Day 1, 18:00): bell",
    ]


def test_a_moment_comes_in_mid_fight_and_a_stat_follows_the_night():
    table = with_rule('{ on = "dusk", hurt = 1 }, { if = "time.night", stats = { attack = -2 } }')
    table.run("wait 9h 59m 50s\nfight")
    assert (table["Ana"].life, table["Ana"].stat("attack")) == (9, 0)
    table.run("next\nnext")
    assert (table["Ana"].life, table["Ana"].stat("attack")) == (8, -2)


def test_a_long_wait_is_condensed_or_refused_with_its_limit():
    table = with_rule('{ on = "dawn", say = "Up." }')
    table.run("remind 500d bell\nwait 1000d")
    assert len(table.log) < 70 and table.said("bell") and table.said("lines are left out")
    assert "1000 of their moments" in table.refuses("wait 1001d")


def test_an_effect_that_renews_itself_cannot_hang_a_wait():
    table = with_rule('{ on = "effect-end", effect = { name = "echo", for = "1s" } }')
    table.run("effect Ana echo for=1s")
    assert "keep starting" in table.refuses("wait 1000d")


def test_a_plugins_own_wait_and_clock_take_the_place_of_ours(tmp_path):
    (tmp_path / "own.py").write_text(
        "from paravent import HouseRule\nplugin = HouseRule('own', 'Own')\n"
        "for name in ('wait', 'clock', 'remind'):\n"
        "    plugin.command(f'{name} N', 'Own.')(lambda game, n: n + 1)\n"
    )
    table = Table("generic", tmp_path / "own.py")
    assert [table.run(f"{name} 1") for name in ("wait", "clock", "remind")] == [2, 2, 2]
