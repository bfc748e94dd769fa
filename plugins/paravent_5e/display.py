"""What the game adds to the panes, the sheet and the forecast."""

from paravent import Creature, Game, Text, tr
from paravent_5e.moves import named
from paravent_5e.rules import effects, health, limits
from paravent_5e.rules.listing import is_taken
from paravent_5e.rules.turns import is_in_tactic
from paravent_5e.sheet import moves_of, plugin
from paravent_5e.terms import BUDGETS
from paravent_5e.wording import summary

_MOST_LISTED = 12


@plugin.column("Due")
def due(game: Game, creature: Creature) -> str:
    """Death saves, or else temporary life and concentration."""
    if health.is_dying(creature):
        return "✓" * creature.stat("successes") + "✗" * creature.stat("failures")
    temp = creature.stat("temp")
    return (f"+{temp}" if temp else "") + ("C" if effects.concentration(game, creature) else "")


@plugin.status()
def legendary_actions(game: Game) -> Text | None:
    ready = [
        tr("{who} {count}", who=creature, count=creature.base("legendary"))
        for creature in game.order
        if creature.base("legendary") and not (creature is game.turn or creature.is_down)
    ]
    return tr("Legendary: {creatures}", creatures=ready) if ready else None


@plugin.section("Concentration")
def concentration(game: Game, creature: Creature) -> list[Text | str]:
    spell = effects.concentration(game, creature)
    return [named(spell)] if spell else []


@plugin.section("Traits")
def traits(game: Game, creature: Creature) -> list[Text]:
    return [
        tr(
            "{name} {details}",
            name=move.label,
            details=summary(move, None, limits.used(game, creature, move)),
        )
        for move in moves_of(creature)
        if not is_taken(move)
    ]


@plugin.section("For the GM to apply", secret=True)
def texts(game: Game, creature: Creature) -> list[Text]:
    return [
        tr("{name}. {text}", name=move.label, text=move.text)
        for move in moves_of(creature)
        if move.manual and move.text
    ]


@plugin.forecast_note()
def experience_budget(game: Game) -> Text | None:
    heroes = [creature for creature in game.creatures if creature.is_hero]
    if not heroes:
        return None
    foes = [c for c in game.creatures if c.is_monster and c.side != heroes[0].side and not c.is_down]
    low, moderate, high = map(sum, zip(*(BUDGETS[hero.stat("level") - 1] for hero in heroes), strict=True))
    return tr(
        "XP: {xp}, for a budget of {low} (low), {moderate} (moderate) or {high} (high).",
        xp=sum(foe.stat("xp") for foe in foes),
        low=low,
        moderate=moderate,
        high=high,
    )


@plugin.forecast_note()
def not_played(game: Game) -> Text | None:
    left_out = {
        move.name: move.label
        for creature in game.creatures
        for move in moves_of(creature)
        if move.manual
        or move.on_death
        or (is_taken(move) and not is_in_tactic(move) and move.name != "Multiattack")
    }
    names = list(left_out.values())
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED:] = [tr("{count} more", count=len(names) - _MOST_LISTED)]
    return tr("Not played, or not in full: {names}.", names=names) if names else None
