"""The files that hold secrets: the invitations and the host key. Only their owner can read them."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from paravent.core.text.errors import Refusal
from paravent.files import disk
from paravent.files.decoding import read_bytes
from paravent.files.errors import cause
from paravent.folders import state_folder


def private_folder() -> Path:
    return state_folder() / "ssh"


def campaign_file(kind: str, campaign: Path) -> Path:
    """It is named after the campaign's path."""
    digest = hashlib.sha256(os.fsencode(os.path.realpath(campaign))).hexdigest()[:16]
    return private_folder() / f"{kind}-{digest}.json"


def read_private(path: Path) -> bytes | None:
    """None if there is no such file."""
    if not os.path.lexists(path):
        return None
    with suppress(OSError):  # A copy from another machine may have lost its permissions.
        path.parent.chmod(0o700)
        path.chmod(0o600)
    try:
        return read_bytes(path)
    except OSError as error:
        raise Refusal("In {file}: {problem}", file=path, problem=cause(error)) from error


def write_private(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        disk.replace(path, content, private=True)
    except OSError as error:
        raise Refusal("{file} can't be written: {cause}.", file=path, cause=cause(error)) from error
