"""Experience: giving it, and sharing it within a side."""

from paravent.core import hooks
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.play import Play


def veterans(play: Play) -> list[Creature]:
    return [play.creatures[key] for key in sorted(play.bout.veterans)] if play.bout else []


def award(play: Play, creature: Creature, points: int) -> None:
    if not play.chains["award"]:
        raise Refusal("This game has no experience.")
    if not creature.is_hero:
        raise Refusal("{who} is no hero, and earns no experience.", who=creature)
    play.say("{who} gains {points} xp.", who=creature, points=points)
    hooks.fire(play, "award", creature, points)


def share(play: Play, side: str, points: int) -> None:
    """Split points among a side's heroes who were in the fight. The remainder waits for the next share."""
    heroes = [creature for creature in veterans(play) if creature.is_hero and creature.side == side]
    if not heroes or points <= 0:
        return
    each, left = divmod(points + play.campaign.pools.get(side, 0), len(heroes))
    play.change(pools={name: pool for name, pool in (play.campaign.pools | {side: left}).items() if pool})
    for hero in play.each(heroes if each else ()):
        award(play, hero, each)
    if left:
        play.say("{points} xp left for the next share.", points=left, about=heroes)
        play.new_line()
