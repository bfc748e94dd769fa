"""The menu of a creature: the commands that make sense for it, now, for this seat."""

from __future__ import annotations

import logging

from msgspec.structs import replace

from paravent.core.api.game import reading_transaction
from paravent.core.api.testable import testable_stats
from paravent.core.language import rights
from paravent.core.language.parser import Call
from paravent.core.model.state import Campaign, Sheet
from paravent.core.rules.grammar import Part
from paravent.core.rules.ruleset import Verb
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import as_seat_knows
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import PluginFault, Refusal

__all__ = ["commands_for", "subject_of", "testable_stats"]

logger = logging.getLogger("paravent")


def subject_of(verb: Verb) -> Part | None:
    """The part of a command that the picked creature fills."""
    parts = [part for part in verb.grammar.parts if part.names_creature and part.keyword != "without"]
    return parts[0] if parts else None


def commands_for(tx: Transaction, creature: Creature) -> list[Verb]:
    """The commonest come first."""
    # A copy, since a plugin's `offered` could change it.
    known = reading_transaction(_known_part(tx), tx.rules, tx.seat)
    subject = known.creatures.get(creature.id)
    if subject is None:
        return []
    verbs = [
        verb
        for verb in tx.rules.verbs.values()
        if _is_allowed(tx, verb, creature) and _is_offered(known, verb, subject)
    ]
    return sorted(verbs, key=lambda verb: verb.command.menu_rank)


def _known_part(tx: Transaction) -> Campaign:
    """The campaign without the creatures and stats that a seat can't see, and with blank sheets for foes."""
    visibility, campaign = tx.visibility, tx.visibility.campaign
    if visibility.is_gm:
        return campaign

    def known(sheet: Sheet) -> Sheet:
        if visibility.knows_numbers(sheet.side):
            return as_seat_knows(tx).creatures[sheet.id]._sheet
        name, life = visibility.name(sheet), int(not tx.creatures[sheet.id].is_down)
        return Sheet(
            sheet.id,
            name,
            sheet.kind,
            sheet.side,
            life,
            1,
            scene=sheet.scene,
            leader=sheet.leader,
            party=sheet.party,
        )

    seen = filter(visibility.sees, campaign.creatures.values())
    return replace(campaign, creatures={sheet.id: known(sheet) for sheet in seen})


def _is_allowed(tx: Transaction, verb: Verb, creature: Creature) -> bool:
    """Whether the command takes a creature, and the seat has the right to give it for this one."""
    part = subject_of(verb)
    if part is None:
        return False
    try:
        rights.check_verb(tx, verb)
        rights.check_call(tx, verb, Call({part.argument: creature}))
    except Refusal:
        return False
    return True


def _is_offered(tx: Transaction, verb: Verb, creature: Creature) -> bool:
    """If a plugin can't tell, its command is offered: running it will say what is wrong."""
    offered = verb.command.offered
    if offered is None:
        return True
    if verb.plugin is None:
        return bool(offered(tx, creature))
    try:
        return hooks.call(tx, verb.plugin, verb.command.name, lambda game: bool(offered(game, creature)))
    except Refusal:
        return True
    except PluginFault as fault:
        logger.error("a plugin failed while a menu was made", exc_info=fault)
        return True
