"""From a styled line to the segments that Textual draws."""

from __future__ import annotations

from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.style import Style


def strip_of(line: Content, width: int, style: Style) -> Strip:
    segments: list[Segment] = []
    for segment in line.truncate(width, pad=True).render_segments(style):
        # Each segment costs time and bytes at every repaint, and spaces look the same in any colour.
        if segments and (segment.style == segments[-1].style or _are_blank_alike(segment, segments[-1])):
            last = segments.pop()
            segment = Segment(last.text + segment.text, segment.style if last.text.isspace() else last.style)
        segments.append(segment)
    return Strip(segments, width)


def _are_blank_alike(first: Segment, second: Segment) -> bool:
    """Whether one is only spaces, which would look the same in the style of the other."""
    looks = [(s.bgcolor, s.reverse, s.underline, s.strike) for s in (first.style, second.style) if s]
    return (first.text.isspace() or second.text.isspace()) and len(looks) == 2 and looks[0] == looks[1]
