"""Public keys in the form of RFC 4716, as PuTTYgen saves them."""

import asyncssh
import pytest

from paravent.core.text.errors import Refusal
from paravent.ssh.keys import public_keys

KEYS = [asyncssh.generate_private_key(kind) for kind in ("ssh-ed25519", "ecdsa-sha2-nistp256", "ssh-ed25519")]


def block(key, headers='Comment: "clé d\'Éloïse"'):
    begin, *rest = key.export_public_key("rfc4716").decode().splitlines()
    return "\r\n".join([begin, headers, *rest, ""])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_blocks_and_lines_are_read_from_one_file_in_any_encoding(tmp_path, encoding):
    continued = 'Subject: her\r\nComment: "on two \\\r\nlines"'
    text = block(KEYS[0]) + block(KEYS[1], continued) + KEYS[2].export_public_key().decode()
    (tmp_path / "keys").write_bytes(text.encode(encoding))
    assert public_keys(tmp_path / "keys") == [key.public_data for key in KEYS]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n" + block(KEYS[0])[:-40], "line 2: the key that begins here is cut short"),
        (block(KEYS[0]).partition("---- END")[0] + block(KEYS[1]), "line 1: the key that begins here"),
        (block(KEYS[0]).replace("AAAA", "é", 1), "line 1: the key that begins here"),
        (block(KEYS[0]) + "oops", f"line {len(block(KEYS[0]).splitlines()) + 1}: this is no public key"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n", "is a private key"),
    ],
    ids=["cut", "no end", "damaged", "after", "ppk"],
)
def test_a_bad_one_says_what_is_wrong(tmp_path, text, message):
    (tmp_path / "keys").write_bytes(text.encode())
    with pytest.raises(Refusal, match=message):
        public_keys(tmp_path / "keys")
