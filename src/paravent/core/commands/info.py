"""Commands that change nothing on the table."""

from functools import partial

from paravent.core.actions import listing
from paravent.core.api import display
from paravent.core.api.drawing import draw
from paravent.core.api.panes import panes
from paravent.core.combat import places, roster
from paravent.core.commands.registry import CommandList
from paravent.core.commands.treasure import say_loot
from paravent.core.dice.notation import labelled_parts, parse_roll
from paravent.core.history.evenings import nth_evening
from paravent.core.history.recap import Recap
from paravent.core.language.parser import find_verb
from paravent.core.language.usage import usage_text
from paravent.core.model.parties import party_label
from paravent.core.model.seat import NOWHERE
from paravent.core.model.state import scene_label
from paravent.core.model.tables import table_names
from paravent.core.prepared import authors
from paravent.core.rules.ruleset import may_try
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.secret_stats import check_known, known_state, secret_keys
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import effects, items, life
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Listing, Text, secret, tr
from paravent.core.text.values import read_number

commands = CommandList()


@commands(
    "roll DICE [secret] [by WHO]",
    "Roll dice, such as 2d6+3, d20+dex or 4d6kh3.",
    players="always",
    real_dice="never",
    reads_labels=True,
    aside_for="players",
    offered=lambda tx, creature: False,
)
def roll(tx: Transaction, dice: int | str, secret: bool = False, who: Creature | None = None) -> int:
    total, texts = roll_in_words(tx, dice, who)
    for text in texts:
        tx.say(text.template, about=None, public=False, secret=secret, **text.args)
    tx.new_line("roll")
    return total


def roll_in_words(tx: Transaction, dice: int | str, who: Creature | None) -> tuple[int, list[Text]]:
    """A roll's total, and the sentences that tell it."""
    faces: list[int] = []

    def die(sides: int) -> int:
        faces.append(tx.source.die(sides, tx.creatures.get(tx.seat.hero), ""))
        return faces[-1]

    parsed, texts, is_secret = parse_roll(dice), [], False
    who = who or (tx.roller(parsed) if parsed.stats else None)
    if who and not (tx.seat.is_gm or tx.visibility.controls(who.id)):
        raise Refusal("{who} is not yours to play.", who=who)
    if label := ", ".join(part.label for part in labelled_parts(str(dice)) if part.label):
        texts.append(tr("{name}:", name=label))
    if who:
        texts.append(tr("{who} rolls {dice}:", who=who, dice=parsed.value))
        check_known(tx, who, parsed.stats)
        is_secret = not secret_keys(tx, who).isdisjoint(map(who._key, parsed.stats))
        parsed = tx.with_stats(parsed, who)
    total = parsed.roll(die)
    result = tr("{dice} [{faces}] = {total}", dice=parsed.value, faces=faces, total=total)
    return total, [*texts, tr("{name}", name=secret(result, "?")) if is_secret else result]


@commands(
    "draw TABLE [public] [secret]",
    "Roll on one of the campaign's random tables. Players read the result only with public.",
    complete={"TABLE": lambda tx, owner: table_names(tx.campaign)},
)
def draw_(tx: Transaction, table: str, public: bool = False, secret: bool = False) -> str:
    text = draw(tx, table, None, secret=secret or not public)[1]
    tx.new_line("roll")
    return text


@commands("note [secret] TEXT", "Write in the log.", players="always", aside_for="players")
def note(tx: Transaction, text: str, secret: bool = False) -> None:
    tx.say("{name}", name=text, secret=secret)
    tx.new_line("note")


@commands(
    "show [WHO]",
    "Show the scene, or one creature's sheet.",
    players="always",
    only_looks=True,
    for_spectators=True,
    any_party=True,
    menu_rank=30,
)
def show(tx: Transaction, who: Creature | None = None) -> None:
    if who is not None:
        with tx.at_table_of(who):
            _show_sheet(tx, who)
        return
    if tx.scene == NOWHERE:
        raise Refusal("The party is in no scene yet.")
    tx.say("Scene: {scene}", scene=scene_label(tx.scene))
    tx.new_line("heading")
    if tx.campaign.calendar.is_worth_telling(tx.time):
        tx.say("{text}", text=tx.campaign.calendar.text(tx.time), public=True)
        tx.new_line()
    places.say_text(tx)
    for paragraph in filter(str.strip, tx.place.notes.split("\n")):
        tx.say("{text}", text=paragraph, secret=True)
        tx.new_line()
    authors.say_beside(tx, "scene", tx.scene)
    if statuses := display.statuses(tx):
        tx.say("{sum}.", sum=statuses, public=True)
        tx.new_line()
    if waiting := tx.other_partys_fight:
        tx.say("The party {party} has a fight on here.", party=party_label(waiting.party), secret=True)
        tx.new_line()
    if tx.fight is not None:
        tx.say("Round {round}: {order}.", round=tx.fight.round, order=tx.fighters(), public=True)
        current = tx.current()
        if current and tx.visibility.sees(tx.sheet(current)):
            tx.say("{who}'s turn.", who=current)
        elif current:
            tx.say("The GM is playing.")
    for creature in tx.each(tx.here):
        _show_life(tx, creature)
        if tx.visibility.knows_numbers(creature.side):
            _say_values(
                tx, creature, [*_stats(tx, creature, _column_keys(tx, creature)), *_columns(tx, creature)]
            )
    _show_panes(tx)
    say_loot(tx)


def _show_panes(tx: Transaction) -> None:
    for pane in panes(tx):
        tx.say("{name}", name=pane.title, public=True)
        tx.new_line("heading")
        for row in pane.rows:
            text = Listing((row.text, f"{row.value}/{row.maximum}"), " ") if row.maximum else row.text
            tx.say("{name}", name=text, public=True, secret=row.is_secret)
            tx.new_line()


def _show_life(tx: Transaction, creature: Creature) -> None:
    side = roster.side_label(creature.side)
    if life.is_counted(creature):
        tx.say(
            "{who} ({side}) {life}/{max}",
            public="{who} ({side}): {health}",
            who=creature,
            side=side,
            life=creature.life,
            max=creature.max_life,
            health=life.status(creature),
        )
    elif state := known_state(creature).word:
        tx.say("{who} ({side}): {health}", who=creature, side=side, health=tr(state), public=True)
    else:
        tx.say("{who} ({side})", who=creature, side=side, public=True)
    if tx.is_absent(creature):
        tx.say("Absent.")
    if tx.sheet(creature).hidden:
        tx.say("Hidden from players.", secret=True)
    if tx.is_lurking(creature):
        tx.say("It lurks, out of the order.", secret=True)
    if alias := tx.sheet(creature).alias:
        tx.say("Players know {who} as {name}.", who=creature, name=alias, secret=True)
    if on := tx.sheet(creature).effects:
        tx.say(
            "Effects: {effects}.", effects=[effects.describe(tx, e, creature) for e in on], about=[creature]
        )


def _column_keys(tx: Transaction, creature: Creature) -> list[str]:
    own = display.stat_keys(tx, creature)
    return [key for key in tx.rules.stat_columns(tx.campaign) if key in own]


def _stats(tx: Transaction, creature: Creature, keys: list[str]) -> list[tuple[Text | str, object]]:
    values = (hooks.guarded(tx, partial(creature.value, key), creature.base(key)) for key in keys)
    return list(zip(map(tx.rules.stats.label, keys), values, strict=True))


def _columns(tx: Transaction, creature: Creature) -> list[tuple[Text | str, object]]:
    return [
        (tr(column.label), display.cell(tx, plugin, column, creature))
        for plugin, column in tx.rules.computed_columns()
    ]


def _say_values(tx: Transaction, creature: Creature, values: list[tuple[Text | str, object]]) -> None:
    shown = [
        tr("{stat} {value}", stat=label, value=value) for label, value in values if value not in (None, "")
    ]
    if shown:
        tx.say("{sum}", sum=shown, about=[creature])


def _show_sheet(tx: Transaction, creature: Creature) -> None:
    _show_life(tx, creature)
    tx.new_line()
    if not tx.visibility.knows_numbers(creature.side):
        return
    _say_values(
        tx, creature, [*_stats(tx, creature, display.stat_keys(tx, creature)), *_columns(tx, creature)]
    )
    tx.new_line()
    if creature.items:
        tx.say("Items: {items}.", items=[items.describe(tx, item) for item in creature.items])
        tx.new_line()
    if not tx.visibility.knows_abilities(tx.sheet(creature)):
        return
    if names := [a.name for a in listing.safe_actions_of(tx, creature) if not listing.is_ordinary(a)]:
        tx.say("Actions: {names}.", names=names, about=[creature])
        tx.new_line()
    for section in display.sections(tx, creature):
        tx.say(
            "{name}: {problem}", name=section.title, problem=Listing(section.lines, " · "), about=[creature]
        )
        tx.new_line()
    if tx.seat.is_gm and (notes := tx.sheet(creature).notes):
        tx.say("{name}", name=notes, secret=True)
        tx.new_line("note")
    authors.say_beside(tx, "monster", creature=creature.id)


@commands(
    "recap [N]",
    "Tell the latest evening in a page, without the dice. With 2, it is the one before.",
    players="always",
    only_looks=True,
    for_spectators=True,
)
def recap(tx: Transaction, n: int = 1) -> None:
    evening = nth_evening(tx.store, tx.visibility, read_number("N", n, 1))
    if tx.log is not None:
        tx.log.lines += Recap(evening, tx.visibility).lines()


@commands(
    "help [COMMAND]",
    "List the commands, or explain one.",
    players="always",
    only_looks=True,
    for_spectators=True,
)
def help_(tx: Transaction, command: str = "") -> None:
    verbs = [verb for verb in tx.rules.verbs.values() if may_try(tx.seat, verb)]
    for verb in [find_verb(tx, command)] if command else verbs:
        tx.say("{usage} — {summary}", usage=usage_text(tx.rules, verb), summary=tr(verb.command.summary))
        tx.new_line()
    if not command:
        tx.say("Any command takes dice=5,13 for real dice, and choose=yes,no for its questions.")
