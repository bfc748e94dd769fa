"""The GM's changes to a sheet, a field at a time. Each is one step to undo."""

from __future__ import annotations

from paravent.core.language.directory import Directory
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.spelling import always_quote, clean, quote
from paravent.core.text.values import read_flag, read_text
from paravent.seats.session import Session
from paravent.seats.views.scene import CreatureView

# No stat can have these keys.
NAME, HIDDEN = "@name", "@hidden"


def change_field(session: Session, creature: CreatureView, key: str, value: str) -> str:
    """Returns the refusal, or an empty string."""
    who = session.word_for(creature)
    if key == NAME:
        return session.run(f"rename {who} to {always_quote(value)}")
    if key == HIDDEN:
        return session.run(f"{'hide' if read_flag('hidden', value) else 'reveal'} {who}")
    return session.run(f"set {who} {key}={quote(value)}")


def change_notes(session: Session, creature: CreatureView, notes: str) -> str:
    """Like `set WHO notes=…`, but the text keeps its lines, which no command can hold."""

    def change(tx: Transaction) -> None:
        text = "\n".join(map(clean, notes.expandtabs(4).splitlines())).strip()
        read_text("notes", text)  # It refuses one that is too long.
        who = tx.creatures.get(creature.id) or Directory(tx).creature(creature.name)
        tx.update(who, notes=text)
        tx.say("The notes on {who} have changed.", who=who, secret=True)

    return session.receive(session.table.apply(f"set {quote(creature.name)} notes=…", change, session.seat))
