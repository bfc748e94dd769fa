"""The page, in a real browser at a phone's size."""

from paravent import storage
from paravent.core.model.seat import Seat
from paravent.loading import PluginRegistry
from tests.ssh.clients import eventually
from tests.web.browser import TELEVISION, browsing, needs_browser, sees, tap
from tests.web.clients import DUEL, served

pytestmark = needs_browser
MISFITS = """() => [...document.querySelectorAll("button, input, select, summary")]
  .filter((one) => one.checkVisibility() && one.type !== "checkbox")
  .filter((one) => one.offsetWidth < 44 || one.offsetHeight < 44 ||
                   !(one.textContent.trim() || one.ariaLabel || one.labels?.length))
  .map((one) => one.outerHTML)
  .concat(document.documentElement.scrollWidth > 360 ? ["the page is too wide"] : [])"""


async def answer_all(venue, page):
    while venue.table.waiting:
        venue.table.answer("", Seat())
    await page.locator("#question form").wait_for(state="detached")


async def test_a_fight_in_each_system():
    async with browsing() as browser:
        for sample in storage.samples():
            with storage.open_table(storage.copy_sample(sample), PluginRegistry(), seed=3) as opened:
                hero = next(iter(opened.table.campaign.creatures.values())).name
                async with served(table=opened.table) as venue:
                    venue.play(f'initiative "{hero}" 99\nfight')
                    page = await browser.open(venue.link(hero))
                    await sees(page, f"Your turn, {hero}!")
                    assert await page.evaluate(MISFITS) == []
                    await page.locator("[data-part=actions] button").first.click()
                    await page.locator("dialog .choice").first.click()
                    await eventually(lambda: venue.table.waiting or venue.log()[-1][0] == hero)  # noqa: B023
                    await answer_all(venue, page)
                    assert venue.log()[-1][1].startswith("attack")
                    await page.locator("[data-part=last] li").first.wait_for()
                    await tap(page, "End my turn")
                    await eventually(lambda: venue.table.waiting or venue.log()[-1] == (hero, "next"))  # noqa: B023
                    for name in ("Sheet", "Things", "Talk"):
                        await page.get_by_role("button", name=name).click()
                        assert await page.evaluate(MISFITS) == []
                    await page.close()
    assert len({sample.system for sample in storage.samples()}) == 5


async def test_joining_talking_and_handling_things():
    async with served(DUEL + "loot corde") as venue, browsing() as browser:
        guest = venue.invite("Alf")
        page, screen = (
            await browser.open(venue.link(guest)),
            await browser.open(venue.link("Spectator"), TELEVISION),
        )
        await tap(page, "Things")
        await tap(page, "Take")
        await tap(page, "Hand over", "[aria-label=corde]")
        await tap(page, "Bert", "dialog")
        await sees(screen, "Alf hands corde to Bert")
        assert guest.token not in page.url + " ".join(browser.requests)
        assert all(url.startswith(f"http://127.0.0.1:{venue.port}/") for url in browser.requests)
        await page.reload()
        await tap(page, "Talk")
        await page.get_by_role("combobox", name="To").select_option(label="Bert")
        await page.get_by_label("Say something").fill("psst")
        venue.play("hide Bert")
        await page.wait_for_timeout(100)
        await tap(page, "Send")
        await sees(page, "can hear you")
        await page.get_by_role("button", name="Français").click()
        await sees(page, "Affaires")
        assert "psst" not in await screen.content()


async def test_a_roll_goes_only_to_whoever_is_chosen_to_hear_it():
    async with served(DUEL) as venue, browsing() as browser:
        page, other = await browser.open(venue.link("Alf")), await browser.open(venue.link("Bert"))
        for one in (page, other):
            await tap(one, "Talk")
        for hearer, line in (
            ("the GM", "/r d20+100"),
            ("the GM", "/note psst"),
            ("everyone here", "/r d4+200"),
        ):
            await page.get_by_role("combobox", name="To").select_option(label=hearer)
            await page.get_by_role("textbox").fill(line)
            await tap(page, "Send")
            await sees(page, line.split()[1])
        await sees(other, "d4+200")
        seen = await other.inner_text("main")
        assert "d20+100" not in seen and "psst" not in seen


async def test_a_question_calls_the_player_and_a_double_tap_answers_it_once():
    async with served(DUEL + "table real-dice=heroes player-dice=yes") as venue, browsing() as browser:
        page = await browser.open(venue.link("Alf"))
        await tap(page, "Sheet")
        venue.play("fight")
        await sees(page, "Your turn, Alf!")
        await tap(page, "épée")
        await tap(page, "Ork 1", "dialog")
        await sees(page, "d20?")
        assert await page.evaluate("buzzes") == [[200, 100, 200], 100]
        assert await page.evaluate(MISFITS) == []
        await page.wait_for_timeout(450)
        await page.get_by_role("button", name="5", exact=True).dblclick(delay=20)
        await sees(page, "d6?")
        assert [die.face for die in venue.table.waiting["main"].inputs.dice if die.real] == [5]
        await tap(page, "Roll it for me")
        await eventually(lambda: not venue.table.waiting)


async def test_a_page_says_that_it_is_cut_off_comes_back_and_forgets_a_revoked_token():
    async with browsing() as browser:
        async with served() as venue:
            page = await browser.open(venue.link(guest := venue.invite("Alf")))
            await sees(page, "Ork 2")
        await sees(page, "Cut off from the table")
        async with served(table=venue.table, port=venue.port) as venue:
            venue.play("add Troll")
            await sees(page, "Troll")
            assert await page.locator("#link").is_hidden()
            venue.host.revoke(venue.host.guests.by_token(guest.token))
            await sees(page, "The GM has closed this seat.")
            assert "Troll" not in await page.content()
            await page.reload()
            await sees(page, "This page needs an invitation")


async def test_markup_stays_text_from_a_newcomers_name_to_every_page():
    text = "<img src=x onerror=alert(1)>"
    async with served(f'scene main text="{text}"\n{DUEL}') as venue, browsing() as browser:
        page = await browser.open(venue.link(guest := venue.invite("New")))
        screen = await browser.open(venue.link("Spectator"), TELEVISION)
        await page.get_by_label("Name").fill(text)
        await page.get_by_label("Courage").fill("lots")
        await tap(page, "Send to the GM")
        await sees(page, "whole number")
        await page.get_by_label("Courage").fill("")
        await tap(page, "Send to the GM")
        await sees(page, "The GM is reading your hero.")
        venue.host.accept(guest, guest.proposal, Seat())
        await tap(page, "Talk")
        await page.get_by_label("Say something").fill(text)
        await tap(page, "Send")
        await sees(page, f"{text}: {text}")
        await screen.locator(".name", has_text=text).wait_for()
        assert [await one.locator("img").count() for one in (page, screen)] == [0, 0]
