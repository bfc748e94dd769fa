"""A player with an open invitation makes a hero, on a table apart. The GM then accepts it or not."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from paravent.core.combat import places, roster
from paravent.core.engine.table import Table
from paravent.core.model.fields import Field
from paravent.core.model.seat import Seat
from paravent.core.model.state import FIRST_SCENE, Campaign, Sheet, Template
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import always_quote
from paravent.core.text.values import read_name
from paravent.seats.seat_view import SeatView

# A game's main stats come first. The GM can set the others later.
_MOST_FIELDS = 14


def hero_fields(table: Table) -> list[Field]:
    suited = (f for f in table.rules.stats if f.only != "monsters" and f.kind in ("number", "dice", "text"))
    return [f for f in suited if not f.secret and f.key not in ("max_life", "xp")][:_MOST_FIELDS]


def rolls_heroes(table: Table) -> bool:
    """Whether the rules fill in what a player leaves blank."""
    return "create" in table.rules.verbs


def advice(table: Table) -> Text:
    if not table.rules.has_life:
        return tr("A name is enough to start.")
    if rolls_heroes(table):
        return tr("Give only a name, and the rules make the rest. Or copy your own sheet, with its life.")
    return tr("Copy your own sheet. A name and some life are enough to start.")


def _table_apart(table: Table, *sheets: Sheet) -> Table:
    """It has the campaign's rules, and none of its secrets."""
    own = table.campaign
    campaign = Campaign(
        own.system,
        house_rules=own.house_rules,
        creatures={sheet.id: sheet for sheet in sheets},
        options=own.options,
        data=own.data,
        rules=own.rules,
    )
    return Table(campaign, table.rules)


def make_hero(table: Table, name: str, values: Mapping[str, str]) -> Sheet:
    """A hero who is given life is copied as written. Raises a `Refusal`."""
    given = {field.key: text for field in hero_fields(table) if (text := values.get(field.key, "").strip())}
    verb = "create" if rolls_heroes(table) and "life" not in given else "hero"
    pairs = (f"{key}={always_quote(text)}" for key, text in given.items())
    apart = _table_apart(table)
    reply = apart.execute(" ".join([verb, always_quote(read_name(name)), *pairs]), Seat())
    made = [sheet for sheet in apart.campaign.creatures.values() if sheet.kind == "hero"]
    if reply.culprit or not (made or reply.error):
        raise Refusal("That hero can't be made here. Ask the GM.")
    if reply.error:
        raise Refusal(reply.error)
    return made[0]


def view_of(table: Table, hero: Sheet, language: str) -> SeatView:
    """The view of a player whose hero this is, alone."""
    return SeatView(_table_apart(table, replace(hero, scene=FIRST_SCENE)), Seat("player", hero.id), language)


def bring_in(tx: Transaction, hero: Sheet, party: str) -> int:
    """The hero joins the party of its invitation, wherever the GM is looking. Returns its id."""
    # Without choices such as a class, so that the rules don't check them a second time.
    choices = {field.key for field in tx.rules.stats if field.kind == "text"}
    stats = {key: value for key, value in hero.stats.items() if key not in choices}
    stats |= {"life": hero.life, "max_life": hero.max_life}
    party = party if party in tx.campaign.parties else tx.party_name
    with tx.visiting(places.arrival_scene(tx.campaign, party, tx.scene), party):
        creature = roster.create(tx, Template(hero.name, stats, hero.items, hero.side), "hero")
    tx.update(creature, stats=hero.stats)
    return creature.id
