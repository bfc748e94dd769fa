"""Commands about the table itself: its rules, its settings and its history."""

from typing import Literal

from paravent.core.commands.history.undo import redo, undo
from paravent.core.commands.history.why import why
from paravent.core.commands.registry import CommandList
from paravent.core.model.fields import Field, Fields
from paravent.core.rules.plugin import switched_off_key
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import plugin_name, tr
from paravent.core.text.spelling import fold

commands = CommandList()


def _rule_options(tx: Transaction, rule_id: str) -> list[Field]:
    offered = [tx.rules.system, *tx.rules.on_offer(tx.campaign)]
    return [field for plugin in offered if plugin.id == rule_id for field in plugin.manifest.options]


@commands("rule on|off RULE [KEY=V…]", "Switch a house rule, or set its options.", pair_fields=_rule_options)
def rule(tx: Transaction, choice: str, rule: str, props: dict[str, str]) -> None:
    campaign = tx.campaign
    listed = next((known for known in campaign.house_rules if fold(known) == fold(rule)), None)
    is_system = choice == "on" and props and fold(rule) == fold(campaign.system)
    plugin = tx.rules.system if is_system else tx.rules.house_rule(listed or rule, campaign)
    fields = Fields(plugin.manifest.options)
    chosen = dict(fields.read(key, value) for key, value in props.items())
    if chosen:
        tx.change(options=campaign.options | {plugin.id: campaign.options.get(plugin.id, {}) | chosen})
    if is_system:
        _say_options(tx, chosen)
        return
    # A campaign's own rule that isn't listed gets a warning at each opening, unless the GM switched it off.
    is_own, off_key = (
        any(table.get("id") == plugin.id for table in campaign.rules),
        switched_off_key(plugin.id),
    )
    if choice == "off":
        if plugin.id not in campaign.house_rules and (not is_own or off_key in campaign.memory):
            raise Refusal("The house rule {id} is already off.", id=plugin_name(plugin.id))
        tx.change(house_rules=tuple(other for other in campaign.house_rules if other != plugin.id))
        if is_own:
            tx.change(memory=campaign.memory | {off_key: True})
        tx.say("The house rule {id} is off.", id=plugin_name(plugin.id))
        return
    if plugin.id not in campaign.house_rules:
        tx.change(house_rules=(*campaign.house_rules, plugin.id))
    if off_key in campaign.memory:
        tx.change(memory={key: value for key, value in campaign.memory.items() if key != off_key})
    tx.say("The house rule {id} is on.", id=plugin_name(plugin.id))
    _say_options(tx, chosen)


def _say_options(tx: Transaction, chosen: dict[str, object]) -> None:
    if chosen:
        tx.say("{sum}.", sum=[tr("{stat} {value}", stat=key, value=value) for key, value in chosen.items()])


@commands(
    "table [real-dice=no|heroes|all] [player-dice=yes|no] [title=TITLE] [columns=STATS]",
    "Set up the table: ask for real dice, let players give theirs, the title, the panes' columns.",
)
def table(
    tx: Transaction,
    real_dice: Literal["no", "heroes", "all"] | None = None,
    player_dice: bool | None = None,
    title: str | None = None,
    columns: str | None = None,
) -> None:
    changes = {"real_dice": real_dice, "player_dice": player_dice, "title": title}
    tx.change(**{key: value for key, value in changes.items() if value is not None})
    if columns is not None:
        names = [] if fold(columns) == "default" else columns.replace(",", " ").split()
        tx.change(columns=tuple(dict.fromkeys(tx.rules.stats.key(name) for name in names)))
    # With no option, it tells how things stand.
    everything = all(value is None for value in (*changes.values(), columns))
    if everything or real_dice is not None:
        asked = {"no": tr("no"), "heroes": tr("for heroes"), "all": tr("for everyone")}[tx.campaign.real_dice]
        tx.say("Real dice: {real}.", real=asked)
    if everything or player_dice is not None:
        tx.say("Players at a seat of their own may give dice: {players}.", players=tx.campaign.player_dice)
    if title is not None or columns is not None:
        tx.say("The table is set.", secret=True)


commands("undo", "Take back the last command.", moves_in_history=True)(undo)
commands("redo", "Play again what undo took back.", moves_in_history=True)(redo)
commands(
    "why", "Explain the last command: each die, and which plugin changed which number.", only_looks=True
)(why)
