import os
import stat
from pathlib import Path

import pytest

from paravent.files import disk
from tests.platforms import posix_only

posix = posix_only("permissions and links")


@posix
@pytest.mark.parametrize("write", [disk.replace, disk.create])
def test_a_private_file_is_private_from_its_creation(write, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "chmod", lambda path, mode: None)
    umask = os.umask(0)
    try:
        write(tmp_path / "key", b"secret", private=True)
    finally:
        os.umask(umask)
    assert [(file.name, stat.S_IMODE(file.stat().st_mode)) for file in tmp_path.iterdir()] == [("key", 0o600)]


@posix
@pytest.mark.parametrize(("private", "mode"), [(False, 0o664), (True, 0o600)])
def test_replacing_keeps_a_link_and_the_permissions_unless_private(private, mode, tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_bytes(b"old")
    file.chmod(0o664)
    link.symlink_to(file)
    disk.replace(link, b"new", private=private)
    assert (link.is_symlink(), file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (True, b"new", mode)


def test_two_programs_can_replace_a_file_at_once(tmp_path, monkeypatch):
    with disk.replacing(tmp_path / "file", b"first"):
        monkeypatch.setattr(os, "getpid", lambda: 0)
        disk.replace(tmp_path / "file", b"second")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"first"]
