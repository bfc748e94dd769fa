"""Writes screenshots/ from the running app: `make screenshots`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.tui.gallery import SHOTS, SIZES, showing

FOLDER = Path(__file__).resolve().parents[2] / "screenshots"
LARGE = ("5e", "oeil-noir", "baston", "dh2", "generic", "french", "player")


async def save(name, shot, size):
    with tempfile.TemporaryDirectory() as home:
        for variable in [name for name in os.environ if name.startswith(("XDG_", "PARAVENT_", "NO_COLOR"))]:
            del os.environ[variable]
        os.environ["HOME"] = home
        async with showing(shot, size, runs=5000) as screen:
            picture = screen.app.export_screenshot(simplify=True)
    # A picture in the docs fetches no font from the web.
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (FOLDER / f"{name}.svg").write_text(picture, "utf-8")


async def main():
    for old in FOLDER.glob("*.svg"):
        old.unlink()
    for name, shot in SHOTS.items():
        await save(name, shot, SIZES["140x40" if name in LARGE else "80x24"])
    await save("table", SHOTS["oeil-noir"], SIZES["80x24"])
    await save("narrow", SHOTS["oeil-noir"], SIZES["45x30"])
    print(f"{len(SHOTS) + 2} screenshots are in {FOLDER.name}/")


if __name__ == "__main__":
    asyncio.run(main())
