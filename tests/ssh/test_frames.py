import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.color import ColorSystem

from paravent.tui.terminal.frames import compact_frame

STYLES = st.tuples(
    st.sampled_from(["", "1", "1;7", "3", "4", "9"]),
    st.sampled_from(["", "31", "97", "38;5;4", "38;5;48", "38;2;1;48;5"]),
    st.sampled_from(["", "40", "107", "48;5;38", "48;2;38;2;0"]),
).map(lambda parts: ";".join(filter(None, parts)))
RUNS = st.builds("\x1b[{}m{}\x1b[0m".format, STYLES, st.text("ab m;1", max_size=3))
MOVES = st.builds("\x1b[{};{}H{}".format, st.integers(1, 3), st.integers(1, 9), st.sampled_from(["", "\n"]))


def picture(frame):
    screen = pyte.Screen(60, 4)
    pyte.Stream(screen).feed(frame + "end")
    return [[screen.buffer[y][x] for x in range(60)] for y in range(4)]


@given(st.lists(RUNS | RUNS | MOVES | st.just("plain"), min_size=6, max_size=20).map("".join))
def test_a_compact_frame_draws_the_same_picture(frame):
    assert picture(compact_frame(frame, ColorSystem.TRUECOLOR)) == picture(frame)


def test_only_changes_are_sent():
    colours = "38;5;253;48;5;16"
    frame = (
        f"\x1b[1;{colours}mAlf\x1b[0m\x1b[{colours}m hits\x1b[0m\x1b[1;9H\n\x1b[2;1H\x1b[{colours}m.\x1b[0m"
    )
    assert (
        compact_frame(frame, ColorSystem.TRUECOLOR) == f"\x1b[1;{colours}mAlf\x1b[22m hits\x1b[2;1H.\x1b[0m"
    )


@pytest.mark.parametrize(
    ("colours", "codes"),
    [(ColorSystem.EIGHT_BIT, "7;38;5;196;48;5;16"), (ColorSystem.STANDARD, "7;31;40"), (None, "7")],
)
def test_colours_come_down_to_what_the_terminal_has(colours, codes):
    assert compact_frame("\x1b[7;38;2;255;0;0;48;2;0;0;0mx\x1b[0m", colours) == f"\x1b[{codes}mx\x1b[0m"
