"""A house rule that shows its secret stats wherever a plugin can, and leaves it to Paravent to keep them."""

from paravent import Field, HouseRule, hookimpl

plugin = HouseRule(
    "markers",
    "Markers",
    stats=[
        Field("fate", "Fate", "text", secret=True),
        Field("doom", "Doom", default=0, secret=True),
        Field("omens", "Omens", "list", secret=True),
    ],
    columns=["doom", "speed"],
)


@hookimpl
def secret_stats():
    return ["speed"]


def _secrets_of(creature):
    return (
        f"{creature.base('fate')} {creature.stat('doom')} {creature.words('omens')} {creature.base('speed')}"
    )


@plugin.column("All")
def column(game, creature):
    return _secrets_of(creature)


@plugin.section("All")
def section(game, creature):
    return [_secrets_of(creature)]


@plugin.status(public=True)
def status(game):
    return " ".join(map(_secrets_of, game.creatures))
