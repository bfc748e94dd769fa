"""The odds line and the forecast in the app, driven by keys."""

import asyncio
import threading

import pytest
from rich.cells import cell_len

from paravent.core.model.seat import Seat, player_seat
from paravent.core.text.errors import Refusal
from paravent.seats.odds import PickedOdds
from paravent.seats.session import Session
from paravent.tui.dialogs.stack import close_dialogs
from paravent.tui.screens.forecast.screen import ForecastScreen
from tests.forecast.fixtures import DUEL, SURE, run, table_of
from tests.tui.driver import seated

RAID = """
hero Alf courage=12 at=14 pa=8 life=30 damage=1d6+3
add Ork life=3 pa=8 pr=4
encounter save Raid
"""


async def until(condition):
    async with asyncio.timeout(30):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


async def opened(screen, runs=40, margin=0):
    screen.app.call_later(
        lambda: screen.app.push_screen(ForecastScreen(screen.session, runs, seed=1, margin=margin))
    )
    await screen.settle()
    return screen.dialogs[-1]


async def finished(screen):
    dialog = screen.dialogs[-1]
    await until(lambda: not dialog.is_busy)
    await screen.settle()
    return dialog.forecast


def is_working():
    return any("_run_worker" in thread.name for thread in threading.enumerate())


def odds_at(table, seat=None, language="en"):
    session = Session(table, seat or Seat(), language)
    return session, PickedOdds(session)


def worked_out(odds):
    while odds.needs_work:
        odds.work(0.01)
    return odds.text()


def test_the_odds_come_after_some_work_and_follow_the_table():
    session, odds = odds_at(table_of(RAID + "fight"))
    assert odds.text() == ""
    # 7/10 to hit and 3/5 to pass the parry, then 1d6-1 of 3 life.
    assert worked_out(odds) == "Odds: hurt 35% · mean damage 0.8 · drop 21% · risk 0%"
    session.send("set Ork pa=0")
    assert odds.text() == ""
    assert worked_out(odds).startswith("Odds: hurt 58%")


def test_the_longest_odds_line_fits_in_french():
    script = "hero A life=9 initiative=2 attack=99 damage=40d1000\nadd B life=900000 initiative=1\nfight"
    text = worked_out(odds_at(table_of(script, system="generic"), language="fr")[1])
    assert text.startswith("Estimé : blesser 100 %") and cell_len(text) <= 76 - len("<1<1")


def test_no_odds_for_an_attack_that_is_refused():
    session, odds = odds_at(table_of(RAID + "fight"))
    alf, ork = session.table.campaign.creatures
    session.picker.pick(alf)
    assert odds.needs_work and worked_out(odds) == ""
    session.send("attack Ork dice=20")
    session.picker.pick(ork)
    assert (odds.text(), odds.needs_work) == ("", False)


def test_a_player_gets_neither():
    table = table_of(RAID + "fight")
    session, odds = odds_at(table, player_seat(table.campaign, "Alf"))
    assert (odds.text(), odds.needs_work) == ("", False)
    with pytest.raises(Refusal):
        ForecastScreen(session)


async def test_the_keys_of_the_table_reach_both():
    async with seated(table_of(RAID + "fight")) as screen:
        await screen.press("down")
        await until(lambda: "Odds: hurt 35%" in screen.text)
        await screen.press("o")
        await until(lambda: "the party wins" in screen.text)


async def test_the_forecast_follows_the_gm_and_the_campaign_stays():
    table = table_of(RAID)
    before = table.campaign
    async with seated(table, remote=True) as screen:
        await opened(screen)
        alone = (await finished(screen)).tallies[0]
        for part in ("An easy fight", "weakest foe", "Goes down", "Alf", "█", "40 fights"):
            assert part in screen.text
        await screen.press(*["down"] * 3, "right", "down", "down", *["right"] * 7)
        crowd = (await finished(screen)).tallies[0]
        assert "‹8›" in screen.text and "A deadly fight" in screen.text and "a foe at random" in screen.text
        assert crowd.down[1] > 30 > 3 > alone.down[1]
        await screen.press(*["left"] * 9)
        await finished(screen)
        assert "‹0›" in screen.text and "There are no foes" in screen.text
        await screen.press(*["up"] * 5, "right", *["down"] * 6, "space")
        changed, own = (await finished(screen)).stages
        assert (changed.campaign.house_rules, own.campaign.house_rules) == (("coup-de-maitre",), ())
        assert len(changed.steps[0].arrivals) == 1 and "Raid" in screen.text
        assert "changed" in screen.text and "campaign" in screen.text and "Tactic" in screen.text
    assert table.campaign is before


@pytest.mark.parametrize("way", ["escape", "ctrl+c", "swept away", "leaving"])
async def test_the_table_plays_on_and_every_way_out_stops_the_work(way):
    table = table_of(DUEL)
    async with seated(table) as screen:
        dialog = await opened(screen, runs=10_000_000)
        await until(lambda: "the party wins" in screen.text)
        run(table, "fight")
        assert dialog.is_busy and is_working()
        if way == "swept away":
            screen.app.call_later(close_dialogs, screen.app)
        elif way != "leaving":
            await screen.press(way)
        if way != "leaving":
            await until(lambda: not is_working() and not dialog.is_busy)
            assert screen.app.before_leaving == []
    await until(lambda: not is_working())


async def test_a_missing_stat_and_a_crowd_on_a_small_screen():
    heroes = "".join(f"hero H{n} courage=9 damage=9\n" for n in range(20))
    async with seated(table_of(heroes + "add Ork\nadd Blob life=3"), language="fr") as screen:
        await opened(screen, runs=5)
        await finished(screen)
        assert "fixer Blob courage=N" in screen.text
        await screen.press(*["down"] * 6, "left")
        await finished(screen)
        assert "autres" in screen.text and "en moyenne" in screen.text and "Tactique" in screen.text


async def test_it_stops_once_the_margin_is_small_enough():
    async with seated(table_of(RAID)) as screen:
        await opened(screen, runs=100_000, margin=0.05)
        [tally] = (await finished(screen)).tallies
        assert tally.runs < 2_000 and tally.share(tally.wins["party"]).margin <= 0.05


async def test_a_day_its_reasons_and_its_fights():
    async with seated(table_of(RAID)) as screen:
        await opened(screen)
        await screen.press("down", "right", "down", "left")
        await finished(screen)
        assert "Over the day" in screen.text and "3. Raid" in screen.text and "40 days" in screen.text
        await screen.press("w")
        assert "Deals" in screen.text and "3. Ork" in screen.text
        for key, title in (("t", "A typical day"), ("d", "The worst day")):
            await screen.press("escape", key)
            assert title in screen.text and "Round 1" in screen.text


async def test_balance_shows_a_curve_and_saves_an_encounter_that_undo_takes_back():
    table = table_of(SURE, system="generic")
    async with seated(table) as screen:
        await opened(screen)
        await finished(screen)
        await screen.press("b", "down", "'100", "enter")
        assert "from 1 to 99" in screen.text
        await screen.press("backspace", "enter")
        await finished(screen)
        assert "Rat ×4: the party wins 100%" in screen.text and "×5" in screen.text and "█" in screen.text
        await screen.press("s")
        assert not screen.dialogs and "Rat x4 is saved, with 4 monsters" in screen.text
        await screen.run("encounter Rat x4")
        assert len(table.campaign.creatures) == 6
        await screen.run("undo", "undo")
        assert table.campaign.encounters == ()


async def test_long_odds_hold_up_no_other_seat():
    table = table_of("hero A life=9 initiative=30 damage=40d6\nadd B life=900\nfight", system="generic")
    session = Session(table, Seat(), "en")
    assert session.run("odds B") == "" and session.work
    await asyncio.sleep(0)
    run(table, "damage B 899")
    assert session.work and not session.work.done()
    await session.work
    assert session.notice is None
    assert any("mean loss 7" in line.text for line in session.feed.lines)
