"""What a vault of Markdown costs to import and export as it grows: python -m tests.benchmarks.markdown"""

import tempfile
from pathlib import Path
from time import process_time

from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.loading import PluginRegistry
from paravent.seats.translator import Translator
from paravent.storage import create_campaign, export, import_into, open_table
from tests.markdown.tools import BLOCK, quoted

SIZES = (150, 300, 600, 1_200)
PROSE = "The walls sweat, and a DC 13 Wisdom (Perception) check finds a loose stone. " * 8


def write_vault(folder, rooms):
    """Each room has a text, a link, monsters and loot. One in ten has a page, a stat block and a table."""
    folder.mkdir()
    for n in range(1, rooms + 1):
        text = (
            f"> Room {n} is dark, and water drips.\n\nTwo **goblins** and a **wolf** wait. {PROSE}\n\n"
            f"> [!secret]\n> A stair leads to [[{n % rooms + 1} Room]].\n\n"
            f"**Treasure:** {n} gp and a *Dagger*.\n"
        )
        if n % 10 == 0:
            text += f"\n{quoted(BLOCK.replace('Mud Imp', f'Imp of {n}th'))}\n"
            table = f"## Noises {n}\n| d2 | Noise |\n|---|---|\n| 1 | Drip |\n| 2 | Howl |"
            (folder / f"Lore {n}.md").write_text(f"{PROSE} See [[{n} Room]].\n\n{table}\n", "utf-8")
        (folder / f"{n} Room.md").write_text(text, "utf-8")


def seconds(run):
    start = process_time()
    result = run()
    assert getattr(result, "ok", True), result.error
    return f"{process_time() - start:.1f} s"


def measure(folder, rooms, registry):
    vault, path = folder / f"vault{rooms}", folder / f"{rooms}.toml"
    write_vault(vault, rooms)
    create_campaign(path, Campaign("5e"))
    with open_table(path, registry) as opened:
        times = [seconds(lambda: import_into(opened.table, Seat(), vault)) for _ in range(2)]
        times.append(seconds(lambda: export(opened, path.with_suffix(".md"), Translator(), adventure=True)))
        size = sum(file.stat().st_size for file in vault.iterdir()) // 1000
        print(f"| {rooms:,} | {size:,} kB | {len(opened.table.campaign.creatures):,} | {' | '.join(times)} |")


if __name__ == "__main__":
    print("| Rooms | Markdown | Monsters | Import | The same again | Export |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        for count in SIZES:
            measure(Path(temporary), count, PluginRegistry())
