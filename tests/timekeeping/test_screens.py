"""Time from the app's keys, and on a page."""

from paravent.core.model.seat import Seat
from paravent.seats.page.snapshot import table_snapshot
from paravent.seats.session import Session
from tests.core.playing import Evening
from tests.tui.driver import make_table, seated


async def test_the_keys_wait_remind_and_keep_a_clock():
    async with seated(make_table("hero Alf courage=12\neffect Alf torche for=2h")) as screen:
        assert "Day 1, 08:00" in screen.lines[0]
        await screen.press("down", "W", *"1h30", "enter")
        assert "Day 1, 09:30" in screen.lines[0] and "torche·30m" in screen.text
        await screen.press("Z", *"2 h", "tab", *"[b]ell", "enter")
        assert "In 2 h: [b]ell" in screen.text
        await screen.press("z", "down", "enter", *"Fuse", "tab", "tab", *"yes", "enter")
        await screen.press("up", "enter", "enter", "ctrl+e", "enter", "down", "delete", "escape")
        party = screen.table.campaign.parties["main"]
        assert [(clock.filled, clock.secret) for clock in party.clocks] == [
            (2, False)
        ] and not party.reminders
        assert "●●○○" in screen.text


def test_a_page_has_the_date_the_public_clocks_and_the_time_left():
    evening = Evening("hero Ana life=9; effect Ana lit for=2h; wait 15m")
    evening.run("clock Alarm size=6 tick=1; clock Plot secret; remind 1h bell")
    for seat in (evening.seat("Ana"), Seat("spectator")):
        page = table_snapshot(Session(evening.table, seat, "fr"))
        assert page.statuses == ["Jour 1, 08:15"]
        assert [(row.text, row.value, row.maximum) for pane in page.panes for row in pane.rows] == [
            ("Alarm", 1, 6)
        ]
        assert page.groups[0].figures[0].effects == ["lit·1h45m"]
