"""A command whose result would not open again is refused, and changes nothing."""

import errno
from pathlib import Path
from random import Random

import pytest

from paravent.core import limits
from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.state import Effect, Item, Scene
from paravent.files import disk, toml_limits
from paravent.files.decoding import FILE_SIZE
from paravent.seats.session import Session
from paravent.storage import import_into, open_table, read_campaign
from tests.storage.tools import INN, REGISTRY, files, log, play, session

REFUSED = "Nothing is changed, since the campaign would not open again."


def fill(path, room):
    """Add a comment that leaves so many bytes of room in the saved file."""
    session(path, "damage elo 1")
    with path.open("a", newline="\n") as file:
        file.write("\n#" + "x" * (FILE_SIZE - path.stat().st_size - room - 3) + "\n")


def test_a_script_is_refused_at_the_size_of_a_file_and_plays_on(inn, cli):
    fill(inn, 300)
    code, _, errors = cli("run", inn, "--keep-going", stdin=b"add Loup\nadd Loup x9\ndamage elo 1")
    assert (code, errors) == (1, f"line 2: {REFUSED} It is too large: the limit is 8 MB.\n")
    assert [sheet.life for sheet in read_campaign(inn, REGISTRY).creatures.values()] == [28, 14]


def test_a_seat_and_an_import_are_refused_alike(inn, tmp_path):
    (sheet := tmp_path / "m.csv").write_text("name,hp\nOrc,9\n")
    session(inn, "set elo money=99")
    fill(inn, 0)
    with open_table(inn, REGISTRY) as opened:
        table = opened.table
        before = table.campaign, files(tmp_path), log(table)
        assert "8 MB" in Session(table, Seat(), "en").run("add Loup")
        assert "8 Mo" in Session(table, player_seat(table.campaign, "Éloïse"), "fr").run("buy dague")
        assert "8 MB" in str(import_into(table, Seat(), sheet).error)
        assert (table.campaign, files(tmp_path), log(table)) == before


@pytest.mark.parametrize("limit", ["LINES", "VALUES"])
def test_lines_and_keys_are_limited_as_the_reader_limits_them(inn, monkeypatch, limit):
    monkeypatch.setattr(toml_limits, limit, 100)
    with open_table(inn, REGISTRY) as opened:
        replies = [opened.table.execute("add Loup", Seat()) for _ in range(12)]
    assert replies[0].ok
    assert "It holds too much" in str(replies[-1].error)
    assert read_campaign(inn, REGISTRY) == opened.table.campaign


def test_an_unknown_key_cannot_be_moved_too_deep(inn):
    deep = "[" * 28 + "]" * 28
    inn.write_text(
        f'{INN}[[monsters]]\nname = "Rat"\nlife = 1\nitems = [{{ name = "os", x = {deep} }}]', "utf-8"
    )
    with open_table(inn, REGISTRY) as opened:
        assert "the limit is 32 levels" in str(opened.table.execute("encounter save Rats", Seat()).error)


def hero(**changes):
    return lambda tx: tx.update(tx.creatures[1], **changes)


def named(kind, count):
    return tuple(kind(f"n{number}") for number in range(count))


@pytest.mark.parametrize(
    ("limit", "change"),
    [
        (limits.ITEMS, lambda n: hero(items=named(Item, n))),
        (limits.EFFECTS, lambda n: hero(effects=named(Effect, n))),
        (limits.NAME_LENGTH, lambda n: hero(alias="x" * n)),
        (limits.NAME_LENGTH, lambda n: hero(items=(Item("x" * n),))),
        (limits.TEXT_LENGTH, lambda n: hero(notes="x" * n)),
        (limits.NUMBER, lambda n: hero(max_life=n)),
        (limits.NUMBER, lambda n: lambda tx: tx.change_party(pools={"party": n})),
        (limits.NUMBER, lambda n: lambda tx: tx.change(last_id=n)),
        (limits.NUMBER, lambda n: lambda tx: tx.change_place(money=n)),
        (limits.SCENE_TEXT_LENGTH, lambda n: lambda tx: tx.change_place(notes="x" * n)),
        (2**63 - 1, lambda n: lambda tx: tx.set_memory("rule/count", n)),
    ],
)
def test_a_value_at_its_limit_opens_and_one_more_is_refused(inn, limit, change):
    with open_table(inn, REGISTRY) as opened:
        assert opened.table.apply("change", change(limit), Seat()).ok
        assert (
            opened.table.apply("change", change(limit + 1), Seat()).error.args["problem"].args["limit"]
            == limit
        )
    assert read_campaign(inn, REGISTRY) == opened.table.campaign


@pytest.mark.parametrize(
    "lists",
    [
        lambda n: {"scenes": {f"room {number}": Scene(text="x") for number in range(n)}},
        lambda n: {"tables": tuple({"name": f"t{number}", "rows": ["x"]} for number in range(n))},
    ],
)
def test_the_lists_of_a_campaign_are_limited(inn, lists):
    with open_table(inn, REGISTRY) as opened:
        reply = opened.table.apply("change", lambda tx: tx.change(**lists(limits.ENTRIES + 1)), Seat())
    assert "has too many entries: the limit is 20000" in str(reply.error).replace(",", "")


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_accepted_near_the_limits_opens_again(inn, seed):
    most, long = limits.NUMBER, "x" * limits.NAME_LENGTH
    inn.write_text(f"last_id = {most - 6}\n{INN}", "utf-8")
    lines = [
        *(f"add Loup class={most}", f"add Loup alias={long}", f"set elo money={most} xp={most}"),
        *(f"damage enemies {most}", f"loot money={most}", f"effect elo {long} at={most} rounds={most}"),
        *(f"give elo {long} x500", f"scene main name={long}", "fight", "next", "end", "undo", "lurk Loup"),
    ]
    with open_table(inn, REGISTRY, seed=seed) as opened:
        for line in Random(seed).choices(lines, k=60):
            assert opened.table.execute(line, Seat()).warnings == ()
            assert read_campaign(inn, REGISTRY) == opened.table.campaign, line


def test_a_rescue_copy_opens_even_if_saving_would_spell_the_file_out_past_a_limit(inn, monkeypatch):
    def full(*args, **options):
        raise OSError(errno.ENOSPC, "full")

    inn.write_text(INN + "".join(f'[[monsters]]\nname = "Loup {n}"\n' for n in range(20)), "utf-8")
    monkeypatch.setattr(toml_limits, "LINES", 100)
    monkeypatch.setattr(disk, "replacing", full)
    with open_table(inn, REGISTRY) as opened:
        inn.unlink()
        assert "NOT saved" in play(opened.table, "note Rain.")[0]
    assert read_campaign(Path(opened.warnings[-1].args["copy"]), REGISTRY) == opened.table.campaign
