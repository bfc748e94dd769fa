"""Writes the pictures of the web page to screenshots/: `make screenshots`."""

import asyncio
import base64
import os
import tempfile

from paravent import storage
from paravent.loading import PluginRegistry
from tests.tui.screenshots import FOLDER
from tests.web.browser import PHONE, TELEVISION, browsing, sees, tap
from tests.web.clients import served

ROW = '<body style="margin:0;display:flex;gap:16px;background:#888">{}</body>'
IMAGE = '<img width="360" height="700" src="data:image/png;base64,{}">'


async def main():
    sample = next(sample for sample in storage.samples() if sample.system == "5e")
    with storage.open_table(storage.copy_sample(sample), PluginRegistry(), seed=7) as opened:
        async with served(table=opened.table) as venue, browsing() as browser:
            hero = next(iter(opened.table.campaign.creatures.values())).name
            venue.play("fight\n" + "auto\n" * 6)
            while opened.table.look(venue.invite(hero).seat).current().name != hero:
                venue.play("auto")
            link, pictures = venue.link(hero), []
            phone = await browser.open(link)
            await sees(phone, "Your turn")
            pictures.append(await phone.screenshot())
            await phone.locator("[data-part=actions] button").first.click()
            pictures.append(await phone.screenshot())
            phone = await browser.open(link, color_scheme="light", locale="fr-FR")
            await tap(phone, "Fiche")
            pictures.append(await phone.screenshot())
            row = await browser.open("about:blank", {"viewport": PHONE["viewport"] | {"width": 1112}})
            await row.set_content(
                ROW.format("".join(IMAGE.format(base64.b64encode(p).decode()) for p in pictures))
            )
            await row.screenshot(path=FOLDER / "phones.png")
            television = await browser.open(venue.link("Spectator"), TELEVISION)
            await sees(television, "Order")
            await television.screenshot(path=FOLDER / "television.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PARAVENT_HOME"] = home
        asyncio.run(main())
