"""A page that is handed over, in a real browser."""

from tests.web.browser import TELEVISION, browsing, needs_browser, sees, tap
from tests.web.clients import DUEL, served

PAGES = """
page Map text="North of <img src=x onerror=alert(1)> **the mill**. %% zq %%"
page Letter text="See [[Map|the map]], not [[zq|the well]]."
page zq text=zq
page Map reveal
"""


@needs_browser
async def test_a_page_arrives_and_is_read_again():
    async with served(DUEL + PAGES) as venue, browsing() as browser:
        phone = await browser.open(venue.link("Alf"))
        screen = await browser.open(venue.link("Spectator"), TELEVISION)
        await sees(phone, "Pages")
        await sees(screen, "Map")
        venue.play("page Letter reveal")
        for page in (phone, screen):
            await sees(page, "not the well.")
            await tap(page, "the map", "article")
            await sees(page, "North of <img src=x onerror=alert(1)> the mill.")
            assert "zq" not in await page.content()
        await tap(screen, "Close")
        await tap(screen, "Letter")
        await sees(screen, "not the well.")
