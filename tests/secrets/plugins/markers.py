"""A house rule that shows its secrets wherever a plugin can, and leaves it to Paravent to keep them."""

from paravent import Field, HouseRule, PaneRow, hookimpl, secret, tr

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


@plugin.command("plot NAME [by WHO]", "Remember a plot.")
def plot(game, name, who=None):
    game.remember("plots", [*game.recall("plots", who, default=[]), {"name": name}], who)


@plugin.pane("Plots")
def plots(game):
    return [plot["name"] for plot in game.recall("plots", default=[])]


@plugin.pane("Everyone", public=True)
def everyone(game):
    rows = [PaneRow("zqrow", secret=True), secret("zqrow"), PaneRow("Plot", command=["plot", "zqrow"])]
    for creature in game.idle_creatures + game.order:
        rows += [creature, PaneRow("Look", command=["show", creature])]
        rows.append(tr("{who} {text}", who=creature, text=_secrets_of(creature)))
        if creature.side == "enemies":
            rows += [PaneRow(creature, 1, 77708), tr("{who} {number}", who=creature, number=77709)]
    return rows
