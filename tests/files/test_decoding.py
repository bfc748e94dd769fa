import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.core.text.errors import Refusal
from paravent.files.decoding import decode, read_text
from paravent.files.scripts import script_lines

seeded = settings(derandomize=True, deadline=None, max_examples=300)
ANY_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff"))
WORDS = [
    "Éloïse",
    "dégâts",
    "cœur",
    "l’épée",
    "«\xa0été\xa0»",
    "BLESSÉ\xa0!",
    "voilà…",
    "5\xa0€",
    "»Fuß«",
    "1d6",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@seeded
@given(text=ANY_TEXT)
def test_any_unicode_text_reads_back(encoding, text):
    assert decode(text.encode(encoding)) == text


@seeded
@given(words=st.lists(st.sampled_from(WORDS)), separator=st.sampled_from(" ;\n"))
def test_windows_text_reads_back(words, separator):
    # Without a plain accent, such as this one, a text like `BLESSÉ\xa0!` is valid UTF-8 too.
    text = separator.join([*words, "épée"])
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "text", ["", "é", "# ✓ niño\n", "🐉⚔️", "┌──┬──┐\n" * 900, "Дракон", "竜", "تنين", "# coding: cp1252\né"]
)
def test_valid_utf8_is_utf8_however_it_looks(text, tmp_path):
    (tmp_path / "a").write_bytes(text.encode())
    assert read_text(tmp_path / "a") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_its_mark_is_refused_with_the_fix(encoding):
    with pytest.raises(Refusal, match="Save it as text, in UTF-8"):
        decode("name = 'Éloïse'\n".encode(encoding))


def test_a_cut_utf16_file_is_refused():
    with pytest.raises(Refusal, match="damaged"):
        decode("life = 3\n".encode("utf-16")[:-1])


def test_each_line_of_a_script_has_its_own_encoding():
    lines = ["note Дракон", "note «\xa0été\xa0»"]
    script = f"{lines[0]}\n".encode() + lines[1].encode("cp1252")
    assert list(script_lines(io.BytesIO(script))) == lines


def test_a_script_stops_at_a_line_that_is_no_text():
    lines = script_lines(io.BytesIO(b"next\nnote \x81\x00\n"))
    assert next(lines) == "next"
    with pytest.raises(Refusal, match="line 2: It is not plain text"):
        next(lines)
