"""The migration to format 3, of a campaign file and of its journal."""

import json
import shutil
from pathlib import Path

import pytest

from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.loading import PluginRegistry
from paravent.seats.translator import Translator
from paravent.seats.views.log import read_log
from paravent.storage import open_table
from paravent.storage.campaign.reader import load
from paravent.storage.campaign.writer import Writer
from tests.storage.tools import REGISTRY, files, log, play, problems, read, session

HERE = Path(__file__).parent
SAMPLES = sorted([*HERE.glob("format*/*.toml"), *HERE.parent.glob("release/data/*/files/saved/*/*.toml")])
WITH_PLUGINS = PluginRegistry([HERE / "format2" / "plugins"])


def copied(sample, folder):
    for file in filter(Path.is_file, sample.parent.glob(f"{sample.name}*")):
        shutil.copy(file, folder)
    return folder / sample.name


def logs(table):
    """The log of each seat, from its last line back."""
    heroes = [sheet.id for sheet in table.campaign.creatures.values() if sheet.kind == "hero"]
    seats = [Seat(), Seat("spectator"), *(Seat("player", hero) for hero in heroes)]
    return [list(read_log(table.store, Visibility(table.campaign, seat), Translator())) for seat in seats]


def saved(loaded):
    return Writer(loaded.rules, loaded.campaign).text(loaded.campaign)


def with_journal(path, text, *entries):
    """Write a campaign, and a journal of format 2 that leads to it. Each entry is a step after the last."""
    path.write_text(text, "utf-8")
    state, content, undo = session(path).store._saved_state, '{"paravent_journal":1}\n', None
    for entry in entries:
        step = {"kind": "step", "time": 1, "undo": undo, **entry}
        undo = len(content)
        content += json.dumps({"at": undo, "since": undo, "before": "", "after": state, "entry": step}) + "\n"
    Path(f"{path}.journal").write_bytes(content.encode())
    return path


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: "/".join(sample.parts[-2:]))
def test_a_sample_keeps_its_log_and_all_its_undo_and_redo(sample, tmp_path):
    path = copied(sample, tmp_path)
    untouched, has_journal = files(tmp_path), Path(f"{path}.journal").exists()
    with open_table(path, WITH_PLUGINS) as opened:
        first, first_logs = opened.table.campaign, logs(opened.table)
        assert opened.warnings == []
    assert files(tmp_path) == untouched
    assert bool(first_logs[0]) == has_journal

    with open_table(path, WITH_PLUGINS) as opened:
        play(opened.table, "say Bonsoir")
    assert Path(f"{path}.journal").read_bytes().startswith(b'{"paravent_journal":3}\n')
    with open_table(path, WITH_PLUGINS) as opened:
        table, states = opened.table, [first]
        assert "Bonsoir" in logs(table)[0][0].text
        assert [[line for line in lines if "Bonsoir" not in line.text] for lines in logs(table)] == first_logs
        while (reply := table.execute("undo", Seat())).ok:
            states.append(table.campaign)
            assert load(path, WITH_PLUGINS).campaign == table.campaign
        assert (str(reply.error), len(states) > 1) == ("There is nothing to undo.", has_journal)
        for state in reversed(states[:-1]):
            play(table, "redo")
            assert table.campaign == state


def test_a_step_that_was_undone_before_the_migration_can_be_redone(tmp_path):
    path = copied(HERE / "format2" / "swords.toml", tmp_path)
    journal = Path(f"{path}.journal")
    old = journal.read_bytes()
    last, undone = json.loads(old.splitlines()[-1]), session(path, "undo").table.campaign
    entry = {"kind": "undo", "time": 1, "undo": last["entry"]["undo"], "target": last["at"]}
    record = json.loads(journal.read_bytes().splitlines()[-1]) | {"at": len(old), "entry": entry}
    journal.write_bytes(old + json.dumps(record).encode() + b"\n")
    assert [item.label for item in session(path, "redo").table.campaign.creatures[1].items] == ["épée"]
    assert session(path, "undo").table.campaign == undone


def test_undo_stops_at_a_damaged_line_of_an_older_journal(tmp_path):
    path = copied(HERE / "format2" / "swords.toml", tmp_path)
    lines = (journal := Path(f"{path}.journal")).read_bytes().split(b"\n")
    lines[-3] = b'{"at":'.ljust(len(lines[-3]), b"[")
    journal.write_bytes(b"\n".join(lines))
    session(path, "undo")
    with open_table(path, REGISTRY) as opened:
        assert "damaged" in str(opened.table.execute("undo", Seat()).error)


def test_an_older_journal_keeps_its_log_after_an_edit_by_hand(tmp_path):
    path = copied(HERE / "format2" / "swords.toml", tmp_path)
    before = log(session(path).table)
    path.write_text(path.read_text("utf-8").replace("swords", "Blades"), "utf-8")
    session(path, "say Bonsoir")
    with open_table(path, REGISTRY) as opened:
        assert log(opened.table)[:-1] == [
            *before,
            "The file was changed outside Paravent, so undo stops here.",
        ]
        assert not opened.table.execute("undo", Seat()).ok


def test_the_sentences_of_an_older_journal_are_mended(tmp_path):
    armour = [
        "text",
        "{sum} - {name} {armour} = {left}",
        {"sum": "1d6 = 7", "name": "PR", "armour": 3, "left": 4},
    ]
    texts = [
        ["text", "{sum}.", {"sum": armour}],
        ["text", "The house rule {id} is on.", {"id": "poison-halving"}],
    ]
    lines = [{"scene": "main", "sentences": [[text]]} for text in texts]
    table = session(with_journal(tmp_path / "a.toml", 'system = "oeil-noir"', {"lines": lines})).table
    worded = read_log(
        table.store, Visibility(table.campaign, Seat()), Translator(find_plugin=table.find_plugin)
    )
    assert [line.text for line in worded] == ["The house rule Poison is on.", "1d6 = 7, less PR 3: 4."]


def test_undo_keeps_the_shop_and_a_file_that_opens(tmp_path):
    rope = {"name": "rope", "props": {"price": 3}}
    edits = [[["items"], [rope, {"name": "gem", "extra": "price = [1, 2]\n"}], [rope]]]
    text = 'format = 2\nsystem = "generic"\nlast_id = 1\nitems = [{ name = "rope", price = 3 }]'
    session(path := with_journal(tmp_path / "a.toml", text, {"edits": edits}), "undo")
    loaded = load(path, REGISTRY)
    assert (shop(loaded), "old_price" in loaded.campaign.items[1].extra) == (["rope"], True)


@pytest.mark.parametrize(
    ("system", "entry", "kept"),
    [
        ("baston", 'heroes = [{ name = "A", life = 3, money = "12 po" }]', '{ money = "12 po" }'),
        ("oeil-noir", 'items = [{ name = "fronde", range = "courte" }]', '{ range = "courte" }'),
        ("oeil-noir", "[bestiary.Rat]\nlife = 1\nitems = { name = 'os', count = 0 }", "{ count = 0 }"),
        ("generic", 'items = [{ name = "rope", price = "5 gp" }]', '{ price = "5 gp" }'),
        ("generic", 'items = [{ name = "rope", price = [5] }]', "old_price = ["),
        ("generic", 'items = [{ name = "rope", shop = "smith" }]', '{ shop = "smith" }'),
        ("generic", 'scenes = [{ name = "A", money = "lots" }]', 'old_money = "lots"'),
        (
            "generic",
            'scenes = [{ name = "A", loot = [{ name = "key", hidden = "mat" }] }]',
            '{ hidden = "mat" }',
        ),
        (
            "generic",
            'encounters.E.monsters = [{ name = "A", life = 1, count = "many" }]',
            '{ count = "many" }',
        ),
        ("generic", 'trail = "cold"', 'old_trail = "cold"'),
    ],
)
def test_a_value_that_format_3_refuses_is_kept_from_an_older_file(system, entry, kept):
    loaded = read(text := f'system = "{system}"\n{entry}')
    [warning] = map(str, loaded.warnings)
    assert "inn.toml, line" in warning and "This value is kept" in warning
    assert kept in saved(loaded)
    assert read(saved(loaded)).campaign == loaded.campaign
    assert len(problems(f"format = 3\n{text}")) == 1


def test_an_item_whose_value_is_set_apart_keeps_its_known_numbers():
    text = 'system = "oeil-noir"\nitems = [{ name = "dard", damage = 2, price = 1 }]\n'
    loaded = read(text + 'heroes = [{ name = "A", items = [{ name = "dard", prix = "cher" }] }]')
    assert loaded.campaign.creatures[1].items[0].props == {"damage": 2, "price": 1, "prix": "cher"}


def test_a_plugins_own_field_is_checked_in_an_older_file_too():
    assert "money" in problems('format = 1\nsystem = "dh2"\nheroes = [{ name = "A", money = "lots" }]')[0]


def test_a_synonym_on_a_sheet_saved_in_format_3_means_its_stat():
    sheet = '{ name = "A", id = 1, life = 9, max_life = 9, ac = 15 }'
    loaded = read(f'format = 3\nsystem = "generic"\nheroes = [{sheet}]')
    assert (loaded.campaign.creatures[1].stats, loaded.warnings) == ({"defence": 15}, [])


@pytest.mark.parametrize(("top", "is_weapon"), [("", True), ("last_id = 1\n", False)])
def test_a_bow_saved_by_the_first_release_keeps_its_lack_of_numbers(top, is_weapon):
    loaded = read(f'{top}system = "oeil-noir"\nheroes = [{{ name = "A", items = ["arc"] }}]')
    [hero] = loaded.campaign.creatures.values()
    assert hero.items[0].is_weapon == is_weapon
    assert read(Writer(loaded.rules, loaded.campaign).text(loaded.campaign)).campaign == loaded.campaign


def test_a_campaigns_own_bow_gains_no_range():
    [sample] = (sample for sample in SAMPLES if sample.parent.name == "oeil-noir")
    carried = (item for sheet in load(sample, REGISTRY).campaign.creatures.values() for item in sheet.items)
    assert [item.props for item in carried if item.name == "arc"] == [{"damage": "1d6+3"}]


def shop(loaded):
    return [item.name for item, _ in loaded.rules.shop(loaded.campaign)]


def test_an_older_campaign_is_saved_in_format_3_and_keeps_its_undo(tmp_path):
    shutil.copytree(HERE / "format2", tmp_path, dirs_exist_ok=True)
    path = tmp_path / "rivals.toml"
    old = path.read_bytes()
    opened = session(path, "say Bonsoir").table.campaign
    assert path.read_bytes() == old
    session(path, "damage Alf 1")
    assert path.read_text("utf-8").startswith("format = 3\n")
    assert session(path, "undo").table.campaign == opened
    assert session(path, "undo").table.campaign.creatures != opened.creatures


def test_items_that_undo_brings_back_from_an_older_journal_are_numbered(tmp_path):
    shutil.copytree(HERE / "format2", tmp_path, dirs_exist_ok=True)
    [alf] = session(tmp_path / "swords.toml", "undo").table.campaign.creatures.values()
    assert [item.label for item in alf.items] == ["épée #1", "épée #2"]
    assert session(tmp_path / "swords.toml", "redo").table.campaign.creatures[1].items[0].label == "épée"


PRICED = """
items = [
  { name = "baume", price = 3 },
  { name = "rubis", price = 90 },
  { name = "croc", price = 5 },
  { name = "sceptre", price = 70 },
  { name = "masque", price = 8 },
  { name = "amulette", price = 9 },
  { name = "dague", notes = "Une seule est à vendre." },
]
heroes = [{ name = "Alf", life = 9, items = ["amulette"] }]
monsters = [{ name = "Ork", items = ["masque", "dague"] }]
scenes = [{ name = "cave", loot = [{ name = "Rubis", hidden = true }] }]
bestiary = [{ name = "Loup", life = 9, items = ["croc"] }]
encounters = [{ name = "Cour", monsters = [{ name = "Ork", items = ["sceptre"] }] }]
"""


@pytest.mark.parametrize("head", ["format = 1\nlast_id = 2", "format = 2\nlast_id = 2", "last_id = 2"])
def test_an_older_save_keeps_in_its_shop_what_is_no_treasure(head, tmp_path):
    loaded = read(text := f'{head}\nsystem = "oeil-noir"{PRICED}')
    assert shop(loaded)[-2:] == ["baume", "amulette"] and "dague" in shop(loaded)
    [warning] = map(str, loaded.warnings)
    assert "players' shop: rubis, croc, sceptre, masque." in warning
    (path := tmp_path / "old.toml").write_text(text, "utf-8")
    session(path, "remove Ork\nforget cave")
    saved = read(path.read_text("utf-8"))
    assert (shop(saved), saved.warnings) == (shop(loaded), [])


@pytest.mark.parametrize("head", ["format = 3\nlast_id = 2", "format = 2", ""])
def test_any_other_file_sells_only_what_says_so(head):
    own = PRICED.replace("price = 5", "price = 5, shop = true").replace(
        'notes = "Une', 'shop = false, notes = "Une'
    )
    loaded = read(f'{head}\nsystem = "oeil-noir"{own}')
    assert (shop(loaded)[-2:], "dague" in shop(loaded), loaded.warnings) == (["lanterne", "croc"], False, [])


def test_what_ends_an_effect_of_format_2_still_does_after_undo(tmp_path):
    """0.2.0 kept it beside the effect. The last two steps of the sample are `next`."""
    with open_table(copied(HERE / "format2" / "held.toml", tmp_path), REGISTRY) as opened:
        table = opened.table
        for line in ("undo", "undo", "redo", "undo"):
            assert table.execute(line, Seat()).ok
        assert not any("ties" in key for key in table.campaign.memory)
        reply = table.execute("attack Crab by Ana dice=15,1,1", Seat())
        assert reply.ok, str(reply.error)
        for line in ("act Escape by Ana dice=20", "act End concentration by Cy", "save Adult dex dc=30"):
            assert table.execute(line, Seat()).ok, line
        effects = {
            sheet.name: [effect.name for effect in sheet.effects]
            for sheet in table.campaign.creatures.values()
        }
        assert (effects["Ana"], effects["Bandit"]) == (["Divine Favor"], [])
        assert [count for key, count in table.campaign.memory.items() if key.startswith("spent:")] == [2]
