"""The files that sharing needs: the host key and the invitations, which are private, and public keys."""

from __future__ import annotations

import os
import tempfile
from contextlib import suppress
from pathlib import Path

import asyncssh

from paravent.core.text.errors import Refusal
from paravent.files.errors import cause
from paravent.folders import state_folder

_LARGEST = 1_000_000


def ssh_folder() -> Path:
    return state_folder() / "ssh"


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_LARGEST)
    except OSError as error:
        raise Refusal("In {file}: {problem}", file=path, problem=cause(error)) from error


def read_private(path: Path) -> bytes | None:
    if not os.path.lexists(path):
        return None
    with suppress(OSError):  # A copy from another machine may have lost its mode.
        path.parent.chmod(0o700)
        path.chmod(0o600)
    return _read(path)


def write_private(path: Path, content: bytes) -> None:
    """In one step, and never readable by another user, even for a moment."""
    draft = None
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent)
        draft = Path(name)
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    except OSError as error:
        if draft is not None:
            with suppress(OSError):
                draft.unlink()
        raise Refusal("{file} can't be written: {cause}.", file=path, cause=cause(error)) from error


def host_key() -> asyncssh.SSHKey:
    path = ssh_folder() / "host_key"
    content = read_private(path)
    if content is None:
        content = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
        write_private(path, content)
    try:
        return asyncssh.import_private_key(content)
    except ValueError as error:
        raise Refusal(
            "{file} is not a host key. Delete it to get a new one; ssh will warn of the change.", file=path
        ) from error


def public_keys(path: Path) -> list[bytes]:
    """One key a line. The options of an authorized_keys file are refused, since they would not be obeyed."""
    content = _read(path).removeprefix(b"\xef\xbb\xbf")
    if b"PRIVATE KEY" in content:
        raise Refusal("{file} is a private key. Give the public one, whose name ends in .pub.", file=path)
    keys = []
    for number, line in enumerate(map(bytes.strip, content.splitlines()), 1):
        if line and not line.startswith(b"#"):
            try:
                keys.append(asyncssh.import_public_key(line).public_data)
            except ValueError as error:
                raise Refusal(
                    "{file}, line {number}: this is no public key. One starts like: ssh-ed25519 AAAA…",
                    file=path,
                    number=number,
                ) from error
    if not keys:
        raise Refusal("{file} holds no public key.", file=path)
    return list(dict.fromkeys(keys))
