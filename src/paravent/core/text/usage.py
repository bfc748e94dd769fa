"""A command's usage line as a message, so that its placeholders are in the reader's language."""

import re

from paravent.core.text.messages import Listing, tr

_PLACEHOLDERS = {
    text.template: text
    for text in (
        *(
            tr("WHO"),
            tr("TARGET"),
            tr("LEADER"),
            tr("OTHER"),
            tr("NAME"),
            tr("AMOUNT"),
            tr("DICE"),
            tr("ITEM"),
        ),
        *(tr("EFFECT"), tr("WHEN"), tr("SIDE"), tr("SCENE"), tr("ENTRY"), tr("ENCOUNTER"), tr("RULE")),
        *(tr("COMMAND"), tr("TEXT"), tr("TITLE"), tr("KEY"), tr("STAT"), tr("SPELL"), tr("DURATION")),
        *(tr("ACTION"), tr("TYPE"), tr("DAMAGE"), tr("LIFE"), tr("TABLE")),
    )
}


def usage_text(usage: str) -> Listing:
    return Listing(tuple(_PLACEHOLDERS.get(piece, piece) for piece in re.split(r"([A-Z]{2,})", usage)), "")
