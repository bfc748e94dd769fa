"""Initiative is rolled again for each round."""

from paravent import Game, HouseRule, hookimpl

plugin = HouseRule(
    "reroll-initiative",
    "New initiative each round",
    "Initiative is rolled again as each round after the first begins.",
    systems=["generic", "baston", "5e"],
)


@hookimpl(tryfirst=True)
def round_started(game: Game) -> None:
    if game.round > 1:
        game.reroll_order()
