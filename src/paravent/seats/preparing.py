"""What the GM writes for an adventure and no command can hold: texts, items and tables. Each is one step."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from paravent.core.combat import places
from paravent.core.model.state import Item
from paravent.core.model.tables import read_table, table_keys, table_name
from paravent.core.notes import pages
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import items
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import clean, fold, quote
from paravent.core.text.values import read_flag, read_name
from paravent.seats.session import Session

# Such as `1-3 Nothing`, `4: Wolves` or `10+ An ogre`.
_ROW = re.compile(r"(\d+(?: ?[-–] ?\d+|\+)?)(?:\s*[.:)=]\s*|\s+)(\S.*)")


def _apply(session: Session, description: str, change: Callable[[Transaction], object]) -> str:
    """Like the others here, it returns the refusal, or an empty string."""
    return session.receive(session.table.apply(description, change, session.seat))


def write_scene(session: Session, scene: str, key: str, text: str) -> str:
    def change(tx: Transaction) -> None:
        with tx.visiting(scene):
            places.write(tx, key, text.expandtabs(4))

    return _apply(session, f"scene {quote(scene)} {key}=…", change)


def write_page(session: Session, name: str, text: str) -> str:
    return _apply(session, f"page {quote(name)} text=…", lambda tx: pages.write(tx, name, text))


def write_item(
    session: Session, old_name: str, name: str, props: Mapping[str, str] | None, shop: str = ""
) -> str:
    """Add or change one of the campaign's known items. Without `props`, delete it."""

    def change(tx: Transaction) -> None:
        known = {fold(item.name): item for item in tx.campaign.items}
        old = known.get(fold(old_name), Item(""))
        if fold(name) != fold(old_name) and fold(name) in known:
            raise Refusal("The name {name} is taken. Choose another.", name=name)
        if props is None:
            del known[fold(old_name)]
            tx.say("{name} is forgotten.", name=old_name, secret=True)
        else:
            # The form has a field for each declared key. Any others stay.
            others = {key: value for key, value in old.props.items() if key not in props}
            given = items.read_props(tx, {key: value for key, value in props.items() if value})
            in_shop = read_flag("shop", shop) if shop else None
            new = known[fold(old_name or name)] = Item(
                read_name(name), given | others, old.extra, shop=in_shop, cases=old.cases
            )
            tx.say("The campaign now knows {item}.", item=items.describe(tx, new), secret=True)
        tx.change(items=tuple(known.values()))

    return _apply(session, f"item {quote(name)}", change)


def rows_as_text(table: Mapping[str, Any]) -> str:
    rows = table.get(table_keys(table).get("rows", "rows"), {})
    numbered = (
        rows.items() if isinstance(rows, dict) else enumerate(rows, 1) if isinstance(rows, list) else ()
    )
    return "\n".join(f"{numbers} {text}" for numbers, text in numbered)


def _read_rows(text: str) -> dict[str, str]:
    """Either each line starts with its numbers, or none needs to."""
    lines = [line.strip() for line in map(clean, text.splitlines()) if line.strip()]
    if not lines:
        raise Refusal("Write a row on each line, as in: 1-3 Nothing")
    if not _ROW.fullmatch(lines[0]):
        return {str(number): line for number, line in enumerate(lines, 1)}
    rows: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        if not (match := _ROW.fullmatch(line)):
            raise Refusal("Line {number} needs its numbers too, as in: 1-3 Nothing", number=number)
        if match[1] in rows:
            raise Refusal("Two rows have {number}. Keep it in one.", number=match[1])
        rows[match[1]] = match[2]
    return rows


def write_table(session: Session, old_name: str, name: str, dice: str, rows: str | None) -> str:
    """Add or change a random table. Without `rows`, delete it."""

    def change(tx: Transaction) -> None:
        tables = tx.campaign.tables
        names = [fold(table_name(table)) for table in tables]
        at = names.index(fold(old_name)) if old_name and fold(old_name) in names else len(names)
        if fold(name) != fold(old_name) and fold(name) in names:
            raise Refusal("The name {name} is taken. Choose another.", name=name)
        if rows is None:
            tx.change(tables=(*tables[:at], *tables[at + 1 :]))
            tx.say("{name} is forgotten.", name=old_name, secret=True)
            return
        new = {"name": name, **({"dice": dice} if dice else {}), "rows": _read_rows(rows)}
        checked = read_table(new)
        tx.change(tables=(*tables[:at], new, *tables[at + 1 :]))
        tx.say(
            "The table {name} is rolled with {dice}.", name=checked.name, dice=checked.dice.value, secret=True
        )

    return _apply(session, f"table {quote(name)}", change)
