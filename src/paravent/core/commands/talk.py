"""Commands that change nothing on the table."""

from paravent.core import effects, items, life, roster
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature
from paravent.core.dice import parse_dice
from paravent.core.parser import find_verb
from paravent.core.play import Play
from paravent.core.rights import may_try
from paravent.core.text import tr
from paravent.core.usage import usage_text

commands = Commands()


@commands("roll DICE [secret]", "Roll dice, such as 2d6+3, d20 or 4d6kh3.", players="always")
def roll(play: Play, dice: int | str, secret: bool = False) -> int:
    faces: list[int] = []

    def die(sides: int) -> int:
        faces.append(play.source.die(sides, play.creatures.get(play.seat.hero), ""))
        return faces[-1]

    total = parse_dice(dice).roll(die)
    play.say("{dice} [{faces}] = {total}", dice=dice, faces=faces, total=total, secret=secret)
    play.new_line("roll")
    return total


@commands("note [secret] TEXT", "Write in the log.", players="always")
def note(play: Play, text: str, secret: bool = False) -> None:
    play.say("{name}", name=text, secret=secret)
    play.new_line("note")


@commands("show [WHO]", "Show the scene, or one creature's sheet.", players="always", is_step=False)
def show(play: Play, who: Creature | None = None) -> None:
    if who is not None:
        _show_sheet(play, who)
        return
    play.say("Scene: {scene}", scene=play.scene)
    play.new_line("heading")
    if play.bout is not None:
        play.say("Round {round}: {order}.", round=play.bout.round, order=play.fighters(), public=True)
        current = play.current()
        if current and play.sight.sees(play.sheet(current)):
            play.say("{who}'s turn.", who=current)
        elif current:
            play.say("The GM is playing.")
    for creature in play.each(play.here):
        _show_life(play, creature)
    if play.loot and play.seat.is_gm:
        play.say("Loot: {items}.", items=[item.name for item in play.loot])


def _show_life(play: Play, creature: Creature) -> None:
    play.say(
        "{who} ({side}) {life}/{max}",
        public="{who} ({side}): {health}",
        who=creature,
        side=roster.side_label(creature.side),
        life=creature.life,
        max=creature.max_life,
        health=life.status(creature),
    )
    if play.sheet(creature).hidden:
        play.say("Hidden from players.", secret=True)
    if alias := play.sheet(creature).alias:
        play.say("Players know {who} as {name}.", who=creature, name=alias, secret=True)
    if on := play.sheet(creature).effects:
        play.say("Effects: {effects}.", effects=[effects.describe(play, e) for e in on], about=[creature])


def _show_sheet(play: Play, creature: Creature) -> None:
    _show_life(play, creature)
    play.new_line()
    if not play.sight.knows_numbers(creature.side):
        return
    stats = play.rules.stats
    values = [(key, creature.value(key)) for key in play.rules.stats_of(play.sheet(creature))]
    shown = [
        tr("{stat} {value}", stat=stats.label(key), value=value) for key, value in values if value is not None
    ]
    if shown:
        play.say("{sum}", sum=shown)
        play.new_line()
    if creature.items:
        play.say("Items: {items}.", items=[items.describe(play, item) for item in creature.items])
        play.new_line()
    if play.seat.is_gm and (notes := play.sheet(creature).notes):
        play.say("{name}", name=notes, secret=True)
        play.new_line("note")


@commands("help [COMMAND]", "List the commands, or explain one.", players="always", is_step=False)
def help_(play: Play, command: str = "") -> None:
    verbs = [verb for verb in play.rules.verbs.values() if may_try(play.seat, verb)]
    for verb in [find_verb(play, command)] if command else verbs:
        play.say(
            "{usage} — {summary}", usage=usage_text(verb.grammar.usage), summary=tr(verb.command.summary)
        )
        play.new_line()
    if not command:
        play.say("Any command takes dice=5,13 for real dice, and choose=yes,no for its questions.")
