"""Commands that change nothing on the table."""

from paravent.core.combat import effects, items, life, roster
from paravent.core.commands.registry import CommandList
from paravent.core.dice.notation import parse_dice
from paravent.core.language.parser import find_verb
from paravent.core.language.rights import may_try
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.messages import tr
from paravent.core.text.usage import usage_text

commands = CommandList()


@commands(
    "roll DICE [secret]",
    "Roll dice, such as 2d6+3, d20 or 4d6kh3.",
    players="always",
    real_dice="never",
    french_name="lancer",
)
def roll(tx: Transaction, dice: int | str, secret: bool = False) -> int:
    faces: list[int] = []

    def die(sides: int) -> int:
        faces.append(tx.source.die(sides, tx.creatures.get(tx.seat.hero), ""))
        return faces[-1]

    total = parse_dice(dice).roll(die)
    tx.say("{dice} [{faces}] = {total}", dice=dice, faces=faces, total=total, secret=secret)
    tx.new_line("roll")
    return total


@commands("note [secret] TEXT", "Write in the log.", players="always")
def note(tx: Transaction, text: str, secret: bool = False) -> None:
    tx.say("{name}", name=text, secret=secret)
    tx.new_line("note")


@commands(
    "show [WHO]",
    "Show the scene, or one creature's sheet.",
    players="always",
    only_looks=True,
    for_spectators=True,
    menu_rank=30,
)
def show(tx: Transaction, who: Creature | None = None) -> None:
    if who is not None:
        _show_sheet(tx, who)
        return
    tx.say("Scene: {scene}", scene=tx.scene)
    tx.new_line("heading")
    if tx.fight is not None:
        tx.say("Round {round}: {order}.", round=tx.fight.round, order=tx.fighters(), public=True)
        current = tx.current()
        if current and tx.visibility.sees(tx.sheet(current)):
            tx.say("{who}'s turn.", who=current)
        elif current:
            tx.say("The GM is playing.")
    for creature in tx.each(tx.here):
        _show_life(tx, creature)
    if tx.loot and tx.seat.is_gm:
        tx.say("Loot: {items}.", items=[item.name for item in tx.loot])


def _show_life(tx: Transaction, creature: Creature) -> None:
    tx.say(
        "{who} ({side}) {life}/{max}",
        public="{who} ({side}): {health}",
        who=creature,
        side=roster.side_label(creature.side),
        life=creature.life,
        max=creature.max_life,
        health=life.status(creature),
    )
    if tx.sheet(creature).hidden:
        tx.say("Hidden from players.", secret=True)
    if tx.is_lurking(creature):
        tx.say("It lurks, out of the order.", secret=True)
    if alias := tx.sheet(creature).alias:
        tx.say("Players know {who} as {name}.", who=creature, name=alias, secret=True)
    if on := tx.sheet(creature).effects:
        tx.say("Effects: {effects}.", effects=[effects.describe(tx, e) for e in on], about=[creature])


def _show_sheet(tx: Transaction, creature: Creature) -> None:
    _show_life(tx, creature)
    tx.new_line()
    if not tx.visibility.knows_numbers(creature.side):
        return
    stats = tx.rules.stats
    values = [(key, creature.value(key)) for key in tx.rules.stats_of(tx.sheet(creature))]
    shown = [
        tr("{stat} {value}", stat=stats.label(key), value=value) for key, value in values if value is not None
    ]
    if shown:
        tx.say("{sum}", sum=shown)
        tx.new_line()
    if creature.items:
        tx.say("Items: {items}.", items=[items.describe(tx, item) for item in creature.items])
        tx.new_line()
    if tx.seat.is_gm and (notes := tx.sheet(creature).notes):
        tx.say("{name}", name=notes, secret=True)
        tx.new_line("note")


@commands(
    "help [COMMAND]",
    "List the commands, or explain one.",
    players="always",
    only_looks=True,
    for_spectators=True,
    french_name="aide",
)
def help_(tx: Transaction, command: str = "") -> None:
    verbs = [verb for verb in tx.rules.verbs.values() if may_try(tx.seat, verb)]
    for verb in [find_verb(tx, command)] if command else verbs:
        tx.say("{usage} — {summary}", usage=usage_text(verb.grammar.usage), summary=tr(verb.command.summary))
        tx.new_line()
    if not command:
        tx.say("Any command takes dice=5,13 for real dice, and choose=yes,no for its questions.")
