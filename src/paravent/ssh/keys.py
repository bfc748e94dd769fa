"""The server's host key, and the public keys of guests."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import asyncssh

from paravent.core.text.errors import Refusal
from paravent.files.decoding import decode
from paravent.files.errors import cause
from paravent.seats.sharing.private_files import private_folder, read_private, write_private

_MOST_BYTES_READ = 1_000_000
_BEGIN, _END = b"---- BEGIN SSH2 PUBLIC KEY ----", b"---- END SSH2 PUBLIC KEY ----"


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
            return decode(file.read(_MOST_BYTES_READ)).encode()
    except (OSError, Refusal) as error:
        problem = error.text if isinstance(error, Refusal) else cause(error)
        raise Refusal("In {file}: {problem}", file=path, problem=problem) from error


def _entries(content: bytes) -> Iterator[tuple[int, bytes]]:
    """Each key's text, with the number of its first line. An RFC 4716 key takes several."""
    lines = enumerate(map(bytes.strip, content.splitlines()), 1)
    for number, line in lines:
        if line == _BEGIN:
            block = [line]
            for _, inner in lines:
                block.append(inner)
                if inner in (_BEGIN, _END):
                    break
            yield number, b"\n".join(block)
        elif line and not line.startswith(b"#"):
            yield number, line


def public_keys(path: Path) -> list[bytes]:
    """One key a line, or as PuTTYgen saves it. Options of authorized_keys are refused, as none is obeyed."""
    content = _read_key_file(path)
    if b"PRIVATE KEY" in content:
        raise Refusal("{file} is a private key. Give the public one, whose name ends in .pub.", file=path)
    if content.startswith(b"PuTTY-User-Key-File"):
        raise Refusal('{file} is a private key. Give the file from PuTTYgen\'s "Save public key".', file=path)
    keys = []
    for number, entry in _entries(content):
        try:
            keys.append(asyncssh.import_public_key(entry).public_data)
        except ValueError as error:
            if entry.startswith(_BEGIN):
                raise Refusal(
                    "{file}, line {number}: the key that begins here is cut short or damaged. Save it again.",
                    file=path,
                    number=number,
                ) from error
            raise Refusal(
                "{file}, line {number}: this is no public key. One starts like: ssh-ed25519 AAAA…",
                file=path,
                number=number,
            ) from error
    if not keys:
        raise Refusal("{file} holds no public key.", file=path)
    return list(dict.fromkeys(keys))
