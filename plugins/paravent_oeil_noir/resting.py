"""Rule 16: a night's rest."""

from paravent import Creature, Game, Refusal, tr
from paravent_oeil_noir.sheet import Numbers, plugin


def most_astral(game: Game, hero: Creature) -> int:
    """0 for a hero whose type has no astral points. A sheet has `max_astral` only to differ from its type."""
    kind = game.data(Numbers).types.get(str(hero.base("type")))
    own = hero.base("max_astral")
    return int(own) if own is not None else kind.astral if kind else 0


@plugin.command("rest", "The scene's heroes sleep for 8 hours, and regain life and astral points.")
def rest(game: Game) -> None:
    if game.round:
        raise Refusal("Nobody rests in a fight. End it first with: end")
    heroes = [creature for creature in game.creatures if creature.is_hero and not creature.is_down]
    if not heroes:
        raise Refusal("No hero is here to rest.")
    game.say("The party rests for a night.")
    game.wait("8h")
    numbers = game.data(Numbers)
    for hero in (hero for hero in heroes if not hero.is_down):
        game.new_line()
        life = max(0, game.roll(numbers.rest_life, hero, "{who} regains life"))
        game.heal(hero, life, "rest", working=tr("{dice} = {total}", dice=numbers.rest_life, total=life))
        if most := most_astral(game, hero):
            rolled = max(0, game.roll(numbers.rest_astral, hero, "{who} regains astral points"))
            now = int(hero.base("astral") or 0)
            game.set(hero, astral=max(now, min(most, now + rolled)))
            game.say(
                "Astral points: {dice} = {total}, now {astral}/{max}.",
                dice=numbers.rest_astral,
                total=rolled,
                astral=hero.base("astral"),
                max=most,
                about=[hero],
            )
