"""The server's host key, and the public keys of guests."""

from __future__ import annotations

from codecs import BOM_UTF8
from pathlib import Path

import asyncssh

from paravent.core.text.errors import Refusal
from paravent.files.decoding import decode
from paravent.files.errors import cause
from paravent.seats.sharing.private_files import private_folder, read_private, write_private

_MOST_BYTES_READ = 1_000_000


def host_key() -> asyncssh.SSHKey:
    path = private_folder() / "host_key"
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


def _read_key_file(path: Path) -> bytes:
    """The content in UTF-8. The path may be a pipe, as in `--gm <(ssh-add -L)`."""
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES_READ)
    except OSError as error:
        raise Refusal("In {file}: {problem}", file=path, problem=cause(error)) from error
    try:
        return decode(content).encode()
    except Refusal:  # Keys are ASCII, so comments in a mix of encodings do no harm.
        return content.removeprefix(BOM_UTF8)


def public_keys(path: Path) -> list[bytes]:
    """One key a line. The options of an authorized_keys file are refused, since they would not be obeyed."""
    content = _read_key_file(path)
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
