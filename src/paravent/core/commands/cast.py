"""Commands that bring creatures in, change them and take them away."""

from msgspec.structs import replace

from paravent.core import experience, roster
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature, MissingStat
from paravent.core.dice import parse_dice
from paravent.core.errors import Refusal
from paravent.core.fields import read_number
from paravent.core.names import pick
from paravent.core.play import Play
from paravent.core.spelling import fold, hint
from paravent.core.state import Template, Value
from paravent.core.templates import overlay, template_from
from paravent.core.text import tr

commands = Commands()


@commands("hero NAME [side=SIDE] [STAT=V…]", "Copy a hero from a paper sheet.")
def hero(play: Play, name: str, stats: dict[str, Value], side: str = "") -> None:
    roster.create(play, template_from(name, "hero", stats | {"side": side} if side else stats), "hero")


def bestiary_entry(play: Play, name: str) -> Template:
    bestiary = play.rules.bestiary(play.campaign)
    names = [entry.name for entry in bestiary.values()]
    found = pick(name, names)
    if found is None:
        raise Refusal('The bestiary has no "{name}". {hint}', name=name, hint=hint(name, names))
    return bestiary[fold(found)]


@commands(
    "add NAME [xN] [from=ENTRY] [side=SIDE] [hidden] [STAT=V…]", "Add monsters, from the bestiary or not."
)
def add(
    play: Play,
    name: str,
    stats: dict[str, Value],
    count: int = 1,
    from_: str = "",
    side: str = "",
    hidden: bool | None = None,
) -> None:
    bestiary = play.rules.bestiary(play.campaign)
    entry = bestiary_entry(play, from_) if from_ else bestiary.get(fold(name))
    if entry and not from_:
        name = entry.name
    if entry is None and not {"life", "max_life"} & roster.complete(play, "monster", stats, stats).keys():
        known = hint(name, [entry.name for entry in bestiary.values()])
        raise Refusal(
            'The bestiary has no "{name}". {hint} For a new monster, add life=N.', name=name, hint=known
        )
    template = overlay(entry or Template(name), stats | {"side": side} if side else stats)
    template = template if hidden is None else replace(template, hidden=hidden)
    numbering = roster.Numbering(play)
    for number in range(1, count + 1):
        # Players must be able to tell strangers apart, to name one.
        alias = f"{template.alias} {number}" if template.alias and count > 1 else template.alias
        copy = replace(template, name=numbering.next(name, alone=count == 1), alias=alias)
        roster.create(play, copy, "monster")


@commands("remove WHO…", "Take creatures off the table.")
def remove(play: Play, who: list[Creature]) -> None:
    for creature in play.each(who):
        play.say("{who} leaves the table.", who=creature)
    roster.remove(play, who)


@commands("set WHO STAT=V… [STAT+=N…]", "Change stats, or the side, the alias or the GM's notes.")
def set_(play: Play, who: Creature, stats: dict[str, Value], shifts: dict[str, int]) -> None:
    changes = stats | dict(play.rules.stats.read(key, _shifted(who, key, by)) for key, by in shifts.items())
    if isinstance(changes.get("life"), str):
        changes["life"] = max(0, play.roll(changes["life"], who, "Life"))
    if "life" in changes and int(changes["life"]) > who.life:
        roster.check_life(who.name, int(changes["life"]), int(changes.get("max_life", who.max_life)))
    _set_details(play, who, changes)
    shown = [
        tr("{stat} {value}", stat=play.rules.stats.label(key), value=value)
        for key, value in changes.items()
        if key not in ("life", "max_life")
    ]
    if shown:
        play.say("{who}: {effect}.", who=who, effect=shown)
    roster.set_stats(play, who, changes)


def _shifted(who: Creature, key: str, by: int) -> Value:
    value = who.base(key)
    if value is None or isinstance(value, bool):
        raise MissingStat(who, key)
    return parse_dice(value).plus(by).value


def _set_details(play: Play, who: Creature, changes: dict[str, Value]) -> None:
    if "side" in changes:
        if who.leader:
            raise Refusal("{who} is on the side of its leader, {leader}.", who=who, leader=who.leader)
        side = roster.side_named(play, changes.pop("side"))
        for creature in (who, *roster.companions(play, who)):
            play.update(creature, side=side)
        play.say("{who} changes sides: {side}.", who=who, side=roster.side_label(side), public=True)
    if "alias" in changes:
        alias = roster.free_alias(play, changes.pop("alias"), who)
        play.update(who, alias=alias)
        play.say("Players know {who} as {name}.", who=who, name=alias or who.name, secret=True)
    if "notes" in changes:
        play.update(who, notes=changes.pop("notes"))
        play.say("The notes on {who} have changed.", who=who, secret=True)


@commands("rename WHO to NAME", "Give a creature a new name.")
def rename(play: Play, who: Creature, name: str) -> None:
    old = who._mention()
    play.update(who, name=roster.free_name(play, name, who))
    play.say(
        "{name} is now called {who}.", name=old, who=who, public=True, secret=bool(play.sheet(who).alias)
    )


@commands("hide WHO…", "Leave no trace of creatures in the players' view.")
def hide(play: Play, who: list[Creature]) -> None:
    for creature in play.each(who):
        play.update(creature, hidden=True)
        play.say("{who} is hidden.", who=creature, secret=True)


@commands("reveal WHO…", "Show hidden creatures to the players.")
def reveal(play: Play, who: list[Creature]) -> None:
    hidden = [creature for creature in who if play.sheet(creature).hidden]
    if not hidden:
        raise Refusal("Nobody among {names} is hidden.", names=who)
    for creature in play.each(hidden):
        play.update(creature, hidden=False)
        play.say("{who} appears!", who=creature)


@commands("award WHO… N", "Give heroes experience.")
def award(play: Play, who: list[Creature], n: int) -> None:
    points = read_number("N", n, 0)
    for creature in play.each([creature for creature in who if creature.is_hero] or who):
        experience.award(play, creature, points)
