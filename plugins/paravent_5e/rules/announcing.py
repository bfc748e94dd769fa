"""What the table hears of a move. Its name would give away a creature that goes by an alias."""

from paravent import Creature, Game, Text, secret, tr


def name_of(label: Text | str, user: Creature) -> object:
    """A move's name, for a sentence that players may read."""
    return secret(label, tr("an ability"), of=user)


def say_use(game: Game, user: Creature, label: Text | str) -> None:
    if game.is_logging:
        game.say("{who} uses {name}.", who=user, name=name_of(label, user), public=True)
        _part_from_outcome(game, user)


def say_cast(game: Game, caster: Creature, label: Text | str, higher_level: int = 0) -> None:
    if not game.is_logging:
        return
    told = tr("{who} casts {spell}.", who=caster, spell=label)
    if higher_level:
        told = tr("{who} casts {spell} at level {level}.", who=caster, spell=label, level=higher_level)
    game.say("{text}", text=secret(told, tr("{who} casts a spell.", who=caster), of=caster), public=True)
    _part_from_outcome(game, caster)


def _part_from_outcome(game: Game, user: Creature) -> None:
    """Players read no line that names a hidden creature, but they must read what happens to their heroes."""
    if user.is_hidden:
        game.new_line()
