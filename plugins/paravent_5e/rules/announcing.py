"""What the table hears of a move. Its name would give away a creature that goes by an alias."""

from paravent import Creature, Game, Text, secret, tr


def name_of(label: Text | str, user: Creature) -> object:
    """A move's name, for a sentence that players may read."""
    return secret(label, tr("an ability"), of=user)


def say_use(game: Game, user: Creature, label: Text | str) -> None:
    if game.is_logging:
        game.say("{who} uses {name}.", who=user, name=name_of(label, user), public=True)


def say_cast(game: Game, caster: Creature, label: Text | str, higher_level: int = 0) -> None:
    if not game.is_logging:
        return
    told = tr("{who} casts {spell}.", who=caster, spell=label)
    if higher_level:
        told = tr("{who} casts {spell} at level {level}.", who=caster, spell=label, level=higher_level)
    game.say("{text}", text=secret(told, tr("{who} casts a spell.", who=caster), of=caster), public=True)
