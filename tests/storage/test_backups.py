from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from paravent import storage
from paravent.storage import BadCampaign, InUse, backups, list_backups, open_table, restore_backup, summaries
from paravent.storage.journal import store
from tests.storage.tools import INN, REGISTRY, files, life, play, session


def test_a_session_keeps_its_first_and_last_states(inn):
    session(inn, "damage elo 1\ndamage elo 1")
    session(inn, "damage elo 5")
    assert [life(backup.path) for backup in list_backups(inn)] == [23, 28, 30]


def test_a_long_session_keeps_states_on_the_way(inn, monkeypatch):
    monkeypatch.setattr(store, "BACKUP_SECONDS", -1)
    session(inn, "damage elo 1\ndamage elo 1")
    assert [life(backup.path) for backup in list_backups(inn)] == [28, 29, 30]


def test_rotation_keeps_the_recent_ones_and_one_for_each_day(inn):
    folder = Path(f"{inn}.backups")
    folder.mkdir()
    (folder / "mine.toml").write_text("mine")
    for day in range(40):
        for second in range(2):
            time = datetime(2020, 1, 1, 12, 7, second, tzinfo=UTC) + timedelta(days=day)
            (folder / f"{time:%Y%m%dT%H%M%S.%fZ}.toml").write_text(INN, "utf-8")
    for number in range(15):
        backups.back_up(inn, b"%d" % number)
    kept = list_backups(inn)
    assert [backup.path.read_bytes() for backup in kept[:10]] == [b"%d" % n for n in range(14, 4, -1)]
    assert [backup.time.second for backup in kept[10:]] == [1] * 29
    assert (folder / "mine.toml").exists()


def test_a_broken_file_offers_the_last_good_backup_and_is_kept_when_replaced(inn):
    session(inn, "damage elo 1")
    backups.back_up(inn, b"junk")
    inn.write_text("system = ")
    before = files(inn.parent)
    with pytest.raises(BadCampaign, match="--restore 2") as caught:
        open_table(inn, REGISTRY)
    assert files(inn.parent) == before
    kept = restore_backup(inn, caught.value.backup, REGISTRY)
    assert (life(inn), kept.name, kept.read_text()) == (29, "inn.broken.toml", "system = ")


def test_a_restore_can_be_taken_back(inn, cli):
    session(inn, "damage elo 1\ndamage elo 1")
    inn.write_text(INN.replace("30", "7"), "utf-8")
    assert cli("backups", inn)[1].count(".backups") == 2
    assert (cli("backups", inn, "--restore", 2)[0], life(inn)) == (0, 30)
    assert (cli("backups", inn, "--restore", 1)[0], life(inn)) == (0, 7)
    assert "Choose from 1 to 4" in cli("backups", inn, "--restore", 0)[2]


def test_a_deleted_campaign_comes_back(inn, cli):
    session(inn, "damage elo 1")
    inn.unlink()
    assert "--restore 1" in cli("run", inn)[2]
    assert (cli("backups", inn, "--restore", 1)[0], life(inn)) == (0, 29)


def test_an_open_campaign_is_not_restored(inn):
    with open_table(inn, REGISTRY) as opened, pytest.raises(InUse):
        play(opened.table, "damage elo 1")
        restore_backup(inn, list_backups(inn)[0], REGISTRY)
    assert life(inn) == 29


def test_a_sample_is_played_in_a_copy_that_later_opens_find_again(inn, monkeypatch):
    monkeypatch.setattr(summaries, "samples_folder", lambda: inn.parent)
    first, second = session(inn, "damage elo 1"), session(inn, "damage elo 1")
    assert (first.path, life(first.path)) == (second.path, 28)
    assert str(first.path) in str(second.warnings[0])
    assert list(files(inn.parent).values()) == [INN.encode()]
    [sample] = storage.samples()
    assert sample == (inn, "L'auberge", "oeil-noir", ("coup-de-maitre",))
    copy = storage.copy_sample(sample)
    assert (copy.name, life(copy), life(first.path)) == ("inn-2.toml", 30, 28)


@pytest.mark.parametrize("content", [b"", b"\x00\x00\xff", b"[x", b"title = 3", b"system = []"])
def test_peek_gives_none_for_what_is_no_campaign(inn, content):
    inn.write_bytes(content)
    assert [storage.peek(path) for path in (inn, inn.parent, inn / "no")] == [None] * 3
