"""What the game adds to the panes and the sheet."""

from paravent import Creature, Game, Text, time_text, tr
from paravent_5e.moves import named
from paravent_5e.rules import effects, health, limits
from paravent_5e.rules.listing import is_taken
from paravent_5e.sheet import Homebrew, moves_of, plugin
from paravent_5e.wording import summary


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
    left = game.time_left(creature, "concentration")
    if spell and left is not None:
        return [tr("{name} ({details})", name=named(spell), details=tr("{time} left", time=time_text(left)))]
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
        if not is_taken(move, game.data(Homebrew))
    ]


@plugin.section("For the GM to apply", secret=True)
def texts(game: Game, creature: Creature) -> list[Text]:
    return [
        tr("{name} (to check). {text}", name=move.label, text=move.text)
        if move.unsure
        else tr("{name}. {text}", name=move.label, text=move.text)
        for move in moves_of(creature)
        if move.manual and move.text
    ]
