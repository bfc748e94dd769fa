"""The system's Chromium, driven by Playwright. Run alone, it says how to get one if there is none."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
MISSING = (
    "The tests of the web page were skipped: they need Chromium. Install it (apt install chromium, "
    "or dnf install chromium), or set CHROMIUM to the path of a Chrome."
)
needs_browser = pytest.mark.skipif(CHROMIUM is None, reason=MISSING)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1280, "height": 720}}
NOTE_VIBRATION = "window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern)"


class Browser:
    def __init__(self, browser):
        self._browser = browser
        self.problems, self.requests = [], []

    async def open(self, url, device=PHONE, **options):
        options = {"locale": "en-GB", "color_scheme": "dark"} | device | options
        page = await (await self._browser.new_context(**options)).new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note_error)
        page.on("request", lambda request: self.requests.append(request.url))
        await page.add_init_script(NOTE_VIBRATION)
        await page.goto(url)
        return page

    def _note_error(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.problems.append(message.text)


@asynccontextmanager
async def browsing():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-proxy-server"])
        browser = Browser(chromium)
        try:
            yield browser
        finally:
            await chromium.close()
    assert browser.problems == []


async def sees(page, text):
    await page.locator("body > :not(#spoken)").get_by_text(text).first.wait_for()


async def tap(page, name, within="body"):
    """After the pause that tells two taps from a double one."""
    await page.wait_for_timeout(450)
    await page.locator(within).get_by_role("button", name=name).first.click()


if __name__ == "__main__" and CHROMIUM is None:
    print(MISSING)
