from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from paravent.tui.spans import Span, wrap


def texts(rows):
    return ["".join(span.text for span in row).rstrip() for row in rows]


def test_a_line_never_breaks_in_a_name_before_a_comma_or_after_a_stat():
    row = [Span("Begins: "), Span("Rat 12", "bold"), Span(", then 5 - PR 2 : ouf")]
    assert texts(wrap(row, 14)) == ["Begins:", "Rat 12, then 5", "- PR 2 : ouf"]


@given(st.lists(st.builds(Span, st.text("ab ,:竜é"), st.sampled_from(["", "bold"]))), st.integers(6, 40))
def test_wrapping_loses_nothing_and_fits(row, width):
    lines = texts(wrap(row, width, 2))
    assert "".join(lines).replace(" ", "") == "".join(span.text for span in row).replace(" ", "")
    assert all(cell_len(line) <= width for line in lines)
