"""Commands for what the GM prepares: the bestiary and encounters."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from paravent.core import limits, roster
from paravent.core.commands.cast import bestiary_entry
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.names import pick
from paravent.core.play import Play
from paravent.core.spelling import fold, hint
from paravent.core.state import Encounter, Template, Value
from paravent.core.templates import overlay, template_of

commands = Commands()
Named = TypeVar("Named", bound=Template | Encounter)


def put(shelf: Sequence[Named], new: Named) -> tuple[Named, ...]:
    """The shelf with `new` on it, in place of any of the same name."""
    if not any(_same(old, new.name) for old in shelf):
        if len(shelf) >= limits.ENTRIES:
            raise Refusal("There is no room for {name}: forget another entry first.", name=new.name)
        return (*shelf, new)
    return tuple(replace(new, extra=old.extra or new.extra) if _same(old, new.name) else old for old in shelf)


def _same(entry: Template | Encounter, name: str) -> bool:
    return fold(entry.name) == fold(name)


@commands(
    "bestiary ENTRY [like=WHO] [forget] [STAT=V…]",
    "Write an entry of the bestiary, or copy a creature into it.",
)
def bestiary(
    play: Play, entry: str, stats: dict[str, Value], like: Creature | None = None, forget: bool = False
) -> None:
    own = play.campaign.bestiary
    if forget:
        name = bestiary_entry(play, entry).name
        if not any(_same(old, name) for old in own):
            raise Refusal("{name} comes with the rules, and can't be forgotten.", name=name)
        play.change(bestiary=tuple(old for old in own if not _same(old, name)))
        play.say("{name} is forgotten.", name=name, secret=True)
        return
    base = next((old for old in own if _same(old, entry)), Template(entry))
    if like is not None:
        base = replace(template_of(play.sheet(like)), name=entry, hidden=False)
    play.change(bestiary=put(own, overlay(base, stats)))
    written = play.rules.bestiary(play.campaign)[fold(entry)]
    if "life" not in roster.complete(play, "monster", written.stats, stats):
        raise Refusal("{name} needs some life: add life=N.", name=entry)
    now, most = written.stats.get("life"), written.stats.get("max_life")
    if isinstance(now, int):
        roster.read_life({"life": now} if most is None else {"life": now, "max_life": most})
    play.say("{name} is in the bestiary.", name=entry, secret=True)


def find_encounter(play: Play, name: str) -> Encounter:
    by_name = {encounter.name: encounter for encounter in play.campaign.encounters}
    found = pick(name, by_name)
    if found is None:
        raise Refusal('No encounter is called "{name}". {hint}', name=name, hint=hint(name, by_name))
    return by_name[found]


def bring_in(play: Play, encounter: Encounter) -> None:
    """Its monsters keep their names, unless the table has some like them: then their numbers go on."""
    numbering = roster.Numbering(play)
    stems = [roster.split_number(monster.name)[0] for monster in encounter.monsters]
    taken = set(filter(numbering.has, stems))
    for monster, stem in zip(encounter.monsters, stems, strict=True):
        is_free = stem not in taken and fold(monster.name) not in play.census.names
        name = numbering.keep(monster.name) if is_free else numbering.next(stem)
        roster.create(play, replace(monster, name=name), "monster")


@commands(
    "encounter [save] [forget] ENCOUNTER",
    "Bring in a prepared encounter, or save the scene's monsters as one.",
)
def encounter(play: Play, encounter: str, save: bool = False, forget: bool = False) -> None:
    if save:
        monsters = tuple(template_of(play.sheet(creature)) for creature in play.here if creature.is_monster)
        if not monsters:
            raise Refusal("There is no monster here to save. Bring some in with add.")
        if any(_same(old, encounter) for old in play.campaign.encounters):
            play.say("This replaces the earlier {name}, which undo brings back.", name=encounter, secret=True)
        play.change(encounters=put(play.campaign.encounters, Encounter(encounter, monsters)))
        play.say(
            "The encounter {name} is saved, with {count} {count:monster|monsters}.",
            name=encounter,
            count=len(monsters),
            secret=True,
        )
    elif forget:
        found = find_encounter(play, encounter)
        play.change(encounters=tuple(other for other in play.campaign.encounters if other is not found))
        play.say("{name} is forgotten.", name=found.name, secret=True)
    else:
        bring_in(play, find_encounter(play, encounter))
