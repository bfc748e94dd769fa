"""Commands for what the GM prepares: the bestiary and encounters."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.combat import roster
from paravent.core.commands.creatures import bestiary_entry
from paravent.core.commands.registry import CommandList
from paravent.core.model.state import Encounter, Template, Value
from paravent.core.model.templates import overlay, template_of
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick, split_number
from paravent.core.text.spelling import fold, hint

commands = CommandList()
Named = TypeVar("Named", bound=Template | Encounter)


def with_entry(entries: Sequence[Named], new: Named) -> tuple[Named, ...]:
    """The entries with `new` among them, in place of any of the same name."""
    if not any(_same(old, new.name) for old in entries):
        if len(entries) >= limits.ENTRIES:
            raise Refusal("There is no room for {name}: forget another entry first.", name=new.name)
        return (*entries, new)
    return tuple(
        replace(new, extra=old.extra or new.extra) if _same(old, new.name) else old for old in entries
    )


def _same(entry: Template | Encounter, name: str) -> bool:
    return fold(entry.name) == fold(name)


@commands(
    "bestiary ENTRY [like=WHO] [forget] [STAT=V…]",
    "Write an entry of the bestiary, or copy a creature into it.",
    makes="monsters",
)
def bestiary(
    tx: Transaction, entry: str, stats: dict[str, Value], like: Creature | None = None, forget: bool = False
) -> None:
    own = tx.campaign.bestiary
    if forget:
        name = bestiary_entry(tx, entry).name
        if not any(_same(old, name) for old in own):
            raise Refusal("{name} comes with the rules, and can't be forgotten.", name=name)
        tx.change(bestiary=tuple(old for old in own if not _same(old, name)))
        tx.say("{name} is forgotten.", name=name, secret=True)
        return
    base = next((old for old in own if _same(old, entry)), Template(entry))
    if like is not None:
        base = replace(_model_of(tx, like), name=entry, hidden=False, entry="")
    tx.change(bestiary=with_entry(own, overlay(base, stats)))
    written = tx.rules.bestiary(tx.campaign)[fold(entry)]
    if "life" not in roster.complete(tx, "monster", written.stats, stats):
        raise Refusal("{name} needs some life: add life=N.", name=entry)
    now, most = written.stats.get("life"), written.stats.get("max_life")
    if isinstance(now, int):
        roster.read_life({"life": now} if most is None else {"life": now, "max_life": most})
    tx.say("{name} is in the bestiary.", name=entry, secret=True)


def _model_of(tx: Transaction, creature: Creature) -> Template:
    model = template_of(tx.sheet(creature), tx.campaign)
    return model if tx.rules.has_life else replace(model, stats=dict(tx.sheet(creature).stats))


def find_encounter(tx: Transaction, name: str) -> Encounter:
    by_name = {encounter.name: encounter for encounter in tx.campaign.encounters}
    found = pick(name, by_name)
    if found is None:
        raise Refusal('No encounter is called "{name}". {hint}', name=name, hint=hint(name, by_name))
    return by_name[found]


def add_encounter(tx: Transaction, encounter: Encounter) -> None:
    """Its monsters keep their names. If the scene already has such monsters, they get the next numbers."""
    numbering = roster.Numbering(tx)
    stems = [split_number(monster.name)[0] for monster in encounter.monsters]
    taken = set(filter(numbering.has, stems))
    for monster, stem in zip(encounter.monsters, stems, strict=True):
        count = roster.roll_count(tx, monster.name, monster.count)
        is_free = count == 1 and stem not in taken and fold(monster.name) not in tx.index.names
        for number in range(1, count + 1):
            name = numbering.keep(monster.name) if is_free else numbering.next(stem, alone=count == 1)
            alias = f"{monster.alias} {number}" if monster.alias and count > 1 else monster.alias
            roster.create(tx, replace(monster, name=name, alias=alias), "monster")


def save_encounter(tx: Transaction, encounter: Encounter) -> None:
    name = encounter.name
    if any(_same(old, name) for old in tx.campaign.encounters):
        tx.say("This replaces the earlier {name}, which undo brings back.", name=name, secret=True)
    tx.change(encounters=with_entry(tx.campaign.encounters, encounter))
    tx.say(
        "The encounter {name} is saved, with {count} {count:monster|monsters}.",
        name=name,
        count=sum(int(monster.count) for monster in encounter.monsters),
        secret=True,
    )


@commands(
    "encounter [save] [forget] ENCOUNTER",
    "Bring in a prepared encounter, or save the scene's monsters as one.",
)
def encounter(tx: Transaction, encounter: str, save: bool = False, forget: bool = False) -> None:
    if save:
        monsters = tuple(_model_of(tx, creature) for creature in tx.here if tx.sheet(creature).has_local_name)
        if not monsters:
            raise Refusal("There is no monster here to save. Bring some in with add.")
        save_encounter(tx, Encounter(encounter, monsters))
    elif forget:
        found = find_encounter(tx, encounter)
        tx.change(encounters=tuple(other for other in tx.campaign.encounters if other is not found))
        tx.say("{name} is forgotten.", name=found.name, secret=True)
    else:
        add_encounter(tx, find_encounter(tx, encounter))
