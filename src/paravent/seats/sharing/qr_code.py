"""A link as a QR code, for a terminal."""

import segno

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(link: str) -> list[str]:
    """Two modules to a cell. Draw them black on white: many phones can't read the reverse."""
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=2)]
    rows += [[0] * len(rows[0])] * (len(rows) % 2)
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(map(_BLOCKS.__getitem__, zip(upper, lower, strict=True))) for upper, lower in pairs]
