"""Commands that bring creatures in, change them and take them away."""

from msgspec.structs import replace

from paravent.core.combat import experience, hiding, roster, spoils
from paravent.core.commands.registry import CommandList
from paravent.core.dice.notation import parse_roll
from paravent.core.model.state import NEUTRAL, Template, Value
from paravent.core.model.templates import overlay, template_from
from paravent.core.runtime.creature import Creature, MissingStat
from paravent.core.runtime.secret_stats import secret_keys
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import tr
from paravent.core.text.spelling import fold, hint
from paravent.core.text.values import read_number

commands = CommandList()


@commands("hero NAME [side=SIDE] [STAT=V…]", "Copy a hero from a paper sheet.", makes="heroes")
def hero(tx: Transaction, name: str, stats: dict[str, Value], side: str = "") -> None:
    roster.create(tx, template_from(name, "hero", stats | {"side": side} if side else stats), "hero")


def _bestiary_names(tx: Transaction, owner: Creature | None) -> list[str]:
    return tx.rules.bestiary(tx.campaign).names_in_any_language()


def bestiary_entry(tx: Transaction, name: str) -> Template:
    bestiary = tx.rules.bestiary(tx.campaign)
    names = bestiary.names_in_any_language()
    found = pick(name, names)
    if found is None:
        raise Refusal('The bestiary has no "{name}". {hint}', name=name, hint=hint(name, names))
    return bestiary[fold(found)]


@commands(
    "add NAME [xN] [from=ENTRY] [side=SIDE] [hidden] [STAT=V…]",
    "Add monsters, from the bestiary or not.",
    makes="monsters",
    complete={"NAME": _bestiary_names},
    rolls_count=True,
)
def add(
    tx: Transaction,
    name: str,
    stats: dict[str, Value],
    count: int | str = 1,
    from_: str = "",
    side: str = "",
    hidden: bool | None = None,
) -> None:
    bestiary = tx.rules.bestiary(tx.campaign)
    entry = bestiary_entry(tx, from_) if from_ else bestiary.get(fold(name))
    if entry and not from_:
        name = entry.name
    if entry is None and not {"life", "max_life"} & roster.complete(tx, "monster", stats, stats).keys():
        known = hint(name, bestiary.names_in_any_language())
        raise Refusal(
            'The bestiary has no "{name}". {hint} For a new monster, add life=N.', name=name, hint=known
        )
    entry = entry and replace(entry, entry=entry.entry or entry.name)
    template = overlay(entry or Template(name), stats | {"side": side} if side else stats)
    template = template if hidden is None else replace(template, hidden=hidden)
    numbering, count = roster.Numbering(tx), roster.roll_count(tx, name, count)
    for number in range(1, count + 1):
        # Players must be able to tell strangers apart, to name one.
        alias = f"{template.alias} {number}" if template.alias and count > 1 else template.alias
        copy = replace(template, name=numbering.next(name, alone=count == 1), alias=alias)
        roster.create(tx, copy, "monster")


@commands(
    "npc NAME [from=ENTRY] [side=SIDE] [hidden] [STAT=V…]",
    "Add a person, who needs only a name and takes no side.",
    makes="monsters",
)
def npc(
    tx: Transaction, name: str, stats: dict[str, Value], from_: str = "", side: str = "", hidden: bool = False
) -> None:
    entry = bestiary_entry(tx, from_) if from_ else Template("")
    model = replace(entry, name=name, entry=entry.entry or entry.name, hidden=hidden)
    roster.create(tx, overlay(model, stats | {"side": side or NEUTRAL}), "monster", is_npc=True)


@commands("remove WHO…", "Take creatures off the table.", menu_rank=50)
def remove(tx: Transaction, who: list[Creature]) -> None:
    for creature in tx.each(who):
        tx.say("{who} leaves the table.", who=creature)
    spoils.leave_behind(tx, who)
    roster.remove(tx, who)


@commands(
    "set WHO STAT=V… [STAT+=N…]",
    "Change stats, or the side, the alias or the GM's notes.",
    menu_rank=31,
    implies_hero=True,
    any_party=True,
)
def set_(tx: Transaction, who: Creature, stats: dict[str, Value], shifts: dict[str, int]) -> None:
    with tx.at_table_of(who):
        _set(tx, who, stats, shifts)


def _set(tx: Transaction, who: Creature, stats: dict[str, Value], shifts: dict[str, int]) -> None:
    changes = stats | dict(tx.rules.stats.read(key, _shifted(who, key, by)) for key, by in shifts.items())
    if isinstance(changes.get("life"), str):
        changes["life"] = max(0, tx.roll(changes["life"], who, "Life"))
    if "life" in changes and int(changes["life"]) > who.life:
        roster.check_life(who.name, int(changes["life"]), int(changes.get("max_life", who.max_life)))
    _set_details(tx, who, changes)
    _say_changes(tx, who, changes)
    roster.set_stats(tx, who, changes)


def _say_changes(tx: Transaction, who: Creature, changes: dict[str, Value]) -> None:
    """A stat that is secret before the change or after it is told to the GM alone."""
    changed = Creature(tx, replace(tx.sheet(who), stats=tx.sheet(who).stats | changes))
    secrets = secret_keys(tx, who) | secret_keys(tx, changed)
    for is_secret in (False, True):
        shown = [
            tr("{stat} {value}", stat=tx.rules.stats.label(key), value="…" if isinstance(new, dict) else new)
            for key, new in changes.items()
            if key not in ("life", "max_life") and (key in secrets) == is_secret
        ]
        if shown:
            tx.say("{who}: {effect}.", who=who, effect=shown, secret=is_secret)


def _shifted(who: Creature, key: str, by: int) -> Value:
    value = who.base(key)
    if value is None or isinstance(value, bool):
        raise MissingStat(who, key)
    return parse_roll(value).plus(by).value


def _set_details(tx: Transaction, who: Creature, changes: dict[str, Value]) -> None:
    if "side" in changes:
        roster.change_side(tx, who, changes.pop("side"))
    if "alias" in changes:
        alias = roster.free_alias(tx, changes.pop("alias"), who)
        old = tx.sheet(who)
        tx.update(who, alias=alias)
        if old.alias and not (alias or old.hidden):
            tx.say("{name} turns out to be {who}.", name=old.alias, who=who, public=True)
        tx.say("Players know {who} as {name}.", who=who, name=alias or who.name, secret=True)
    if "notes" in changes:
        tx.update(who, notes=changes.pop("notes"))
        tx.say("The notes on {who} have changed.", who=who, secret=True)


@commands("rename WHO to NAME", "Give a creature a new name.", menu_rank=43)
def rename(tx: Transaction, who: Creature, name: str) -> None:
    old, entry = who._mention(), who.entry
    tx.update(who, name=roster.free_name(tx, name, tx.sheet(who).has_local_name, who))
    roster.remember_entry(tx, who, entry)
    tx.say("{name} is now called {who}.", name=old, who=who, public=True, secret=bool(tx.sheet(who).alias))


@commands(
    "hide WHO…",
    "Keep creatures out of the players' view.",
    offered=lambda tx, creature: not tx.sheet(creature).hidden,
    menu_rank=40,
)
def hide(tx: Transaction, who: list[Creature]) -> None:
    for creature in tx.each(who):
        hiding.hide(tx, creature)


@commands(
    "lurk WHO…",
    "Hide monsters, and take them out of the order and of the numbering until they are revealed.",
    offered=lambda tx, creature: (
        not (creature.is_hero or creature.is_npc or creature.is_down or tx.is_lurking(creature))
    ),
    menu_rank=40,
)
def lurk(tx: Transaction, who: list[Creature]) -> None:
    for creature in tx.each([creature for creature in who if not tx.is_lurking(creature)] or who):
        hiding.lurk(tx, creature)


@commands(
    "reveal WHO…",
    "Show hidden creatures to the players.",
    offered=lambda tx, creature: tx.sheet(creature).hidden,
    menu_rank=6,
)
def reveal(tx: Transaction, who: list[Creature]) -> None:
    hidden = [creature for creature in who if tx.sheet(creature).hidden]
    if not hidden:
        raise Refusal("Nobody among {names} is hidden.", names=who)
    for creature in tx.each(hidden):
        hiding.reveal(tx, creature)


@commands(
    "award WHO… N",
    "Give heroes experience.",
    offered=lambda tx, creature: creature.is_hero and tx.chains["award"],
    menu_rank=41,
    implies_hero=True,
)
def award(tx: Transaction, who: list[Creature], n: int) -> None:
    points = read_number("N", n, 0)
    for creature in tx.each([creature for creature in who if creature.is_hero] or who):
        experience.award(tx, creature, points)
