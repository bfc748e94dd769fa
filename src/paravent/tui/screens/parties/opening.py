"""What a GM is asked and offered on sitting down."""

from __future__ import annotations

from paravent.core.history.evenings import last_played_at
from paravent.core.model.parties import parties_in_use
from paravent.seats.feed import date_of
from paravent.tui.base import BaseApp


def welcome(app: BaseApp) -> None:
    """With several parties, it asks who plays. With one, it says how to get last time's recap."""
    session = app.session
    if session is None or not session.viewer.is_gm:
        return
    if len(parties_in_use(session.table.campaign, session.tx.party_name)) > 1:
        from paravent.tui.screens.parties.choosing import ask_who_plays

        ask_who_plays(app)
    elif session.notice is None and (moment := last_played_at(session.table.store, session.tx.visibility)):
        offer = app.translate(
            "Last played on {date}. To read that recap aloud, type: {name}",
            date=date_of(moment, app.translate),
            name=app.typed_name(app.keymap.actions["evenings"]),
        )
        session.tell(offer, "hint")
