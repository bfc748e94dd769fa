"""Commands about the table itself: its rules, its settings and its history."""

from typing import Literal

from paravent.core import timeline
from paravent.core.commands.registry import Commands
from paravent.core.errors import Refusal
from paravent.core.fields import Fields
from paravent.core.play import Play
from paravent.core.spelling import fold
from paravent.core.text import tr
from paravent.core.why import why

commands = Commands()


@commands("rule on|off RULE [KEY=V…]", "Switch a house rule, or set its options.")
def rule(play: Play, choice: str, rule: str, props: dict[str, str]) -> None:
    campaign = play.campaign
    listed = next((known for known in campaign.house_rules if fold(known) == fold(rule)), None)
    plugin = play.rules.house_rule(listed or rule, campaign)
    fields = Fields(plugin.manifest.options)
    chosen = dict(fields.read(key, value) for key, value in props.items())
    if chosen:
        play.change(options=campaign.options | {plugin.id: campaign.options.get(plugin.id, {}) | chosen})
    if choice == "off":
        if plugin.id not in campaign.house_rules:
            raise Refusal("The house rule {id} is already off.", id=plugin.id)
        play.change(house_rules=tuple(other for other in campaign.house_rules if other != plugin.id))
        play.say("The house rule {id} is off.", id=plugin.id)
        return
    if plugin.id not in campaign.house_rules:
        play.change(house_rules=(*campaign.house_rules, plugin.id))
    play.say("The house rule {id} is on.", id=plugin.id)
    if chosen:
        play.say("{sum}.", sum=[tr("{stat} {value}", stat=key, value=value) for key, value in chosen.items()])


@commands(
    "table [real-dice=no|heroes|all] [player-dice=yes|no] [title=TITLE] [columns=STATS]",
    "Set up the table: ask for real dice, let players give theirs, the title, the panes' columns.",
)
def table(
    play: Play,
    real_dice: Literal["no", "heroes", "all"] | None = None,
    player_dice: bool | None = None,
    title: str | None = None,
    columns: str | None = None,
) -> None:
    changes = {"real_dice": real_dice, "player_dice": player_dice, "title": title}
    play.change(**{key: value for key, value in changes.items() if value is not None})
    if columns is not None:
        names = [] if fold(columns) == "default" else columns.replace(",", " ").split()
        play.change(columns=tuple(dict.fromkeys(play.rules.stats.key(name) for name in names)))
    # With no option, it tells how things stand.
    everything = all(value is None for value in (*changes.values(), columns))
    if everything or real_dice is not None:
        asked = {"no": tr("no"), "heroes": tr("for heroes"), "all": tr("for everyone")}[
            play.campaign.real_dice
        ]
        play.say("Real dice: {real}.", real=asked)
    if everything or player_dice is not None:
        play.say(
            "Players at a seat of their own may give dice: {players}.", players=play.campaign.player_dice
        )
    if title is not None or columns is not None:
        play.say("The table is set.", secret=True)


commands("undo", "Take back the last command.", is_step=False)(timeline.undo)
commands("redo", "Play again what undo took back.", is_step=False)(timeline.redo)
commands("why", "Explain the last command: each die, and which plugin changed which number.", is_step=False)(
    why
)
