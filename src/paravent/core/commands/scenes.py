"""Commands for the adventure's places, and for a party that splits."""

from msgspec.structs import replace

from paravent.core.combat import hiding, places, roster, turns
from paravent.core.commands.registry import CommandList
from paravent.core.dice.sources import Question
from paravent.core.model.seat import played_scenes, watched_scenes
from paravent.core.model.state import FIRST_SCENE, scene_label
from paravent.core.prepared import authors, restocking
from paravent.core.prepared.renaming import forgotten_records, renamed_records
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.sheets import durations
from paravent.core.text.errors import Refusal
from paravent.core.text.matching import pick
from paravent.core.text.messages import secret, tr
from paravent.core.text.spelling import closest, fold, hint, shorten

commands = CommandList()
_MOST_OFFERED = 5


def _old_or_new(tx: Transaction, typed: str) -> str:
    """A name that is nearly a scene's is asked about. A script means what it says."""
    if whole := places.named(tx.campaign, typed):
        return whole
    if not (tx.seat.interactive and tx.seat.is_gm):
        return typed
    words = [name for name in tx.campaign.scene_names() if not any(map(str.isdigit, typed + name))]
    near = places.fitting(tx.campaign, typed)[:_MOST_OFFERED] or [*filter(None, [closest(typed, words)])]
    if not near:
        return typed
    choices = {str(number): tr("{name}", name=scene_label(name)) for number, name in enumerate(near, 1)}
    question = tr('No scene is called "{name}". Which do you mean?', name=typed)
    answer = tx.source.answer(Question(question, 0, choices | {"new": tr("a new scene")}, "1"))
    return typed if answer == "new" else near[int(answer) - 1]


@commands(
    "scene SCENE [text=TEXT] [notes=TEXT] [name=NAME]",
    "Look at a scene, new or not. Its text is to be read aloud, and its notes are the GM's.",
    turns_to="scene",
    for_spectators=True,
)
def scene(tx: Transaction, scene: str, name: str = "", **texts: str) -> None:
    found = _old_or_new(tx, scene)
    if not tx.seat.is_gm and (name or texts):
        raise Refusal("Only the GM may do that.")
    if not tx.seat.is_gm and found not in (watched := watched_scenes(tx.campaign, tx.party_name)):
        raise Refusal('There is no "{name}" here. {hint}', name=scene, hint=hint(scene, watched))
    places.look_at(tx, found)
    tx.say("Scene: {scene}", scene=scene_label(found), secret=True)
    tx.new_line("heading")
    for key, text in texts.items():
        places.write(tx, key, text)
    if name:
        places.rename(tx, name)
        tx.change(**renamed_records(tx.campaign, {found: name}))


@commands("go SCENE", "Take the party to a scene, and read its text.")
def go(tx: Transaction, scene: str) -> None:
    name = places.find(tx.campaign, scene) or _old_or_new(tx, scene)
    tx.enter(places.party_scene(tx))
    if tx.fight is not None:
        raise Refusal("A fight is already on. End it first with: end")
    if name == tx.scene and tx.party.trail[-1:] == (name,):
        raise Refusal("The party is already in {scene}.", scene=scene_label(name))
    places.travel(tx, name)


@commands(
    "move WHO… to SCENE", "Send creatures, with their companions, to a scene.", any_scene=True, menu_rank=42
)
def move(tx: Transaction, who: list[Creature], scene: str) -> None:
    name = places.find(tx.campaign, scene) or _old_or_new(tx, scene)
    movers = [creature for creature in places.with_companions(tx, who) if tx.sheet(creature).scene != name]
    if not movers:
        raise Refusal("{who} is already in {scene}.", who=who[0], scene=scene_label(name))
    for origin in dict.fromkeys([tx.sheet(creature).scene for creature in movers]):
        with tx.visiting(origin):
            leaving = [creature for creature in movers if tx.sheet(creature).scene == origin]
            for creature in tx.each(leaving):
                # Those who stay may never have seen that scene.
                told = tr("{who} leaves for {scene}.", who=creature, scene=scene_label(name))
                tx.say("{text}", text=secret(told, tr("{who} leaves.", who=creature)), public=True)
            roster.depart(tx, leaving, name)
            turns.pass_turn_if_vacant(tx)
    with tx.visiting(name):
        hiding.rename_newcomers(tx, movers)
        for creature in tx.each(movers):
            durations.adapt_to_new_scene(tx, creature)
            tx.say("{who} arrives in {scene}.", who=creature, scene=scene_label(name), public=True)
            roster.enter_fight(tx, creature)
        turns.pass_turn_if_vacant(tx)


def _known_scene(tx: Transaction, typed: str) -> str:
    """One that play has emptied is known too."""
    emptied = {fold(name): name for name in tx.campaign.played}
    name = emptied.get(fold(typed)) or places.find(tx.campaign, typed) or pick(typed, emptied.values())
    if name is None:
        known = [other for other in (*tx.campaign.scene_names(), *emptied.values()) if other != FIRST_SCENE]
        raise Refusal('There is no "{name}" here. {hint}', name=typed, hint=hint(typed, known))
    return name


@commands(
    "reset SCENE [as-is]",
    "Put a scene's monsters and loot back as prepared. With as-is, it counts as prepared as it stands.",
)
def reset(tx: Transaction, scene: str, as_is: bool = False) -> None:
    name = _known_scene(tx, scene)
    restocking.check_no_fight(tx.campaign, name)
    with tx.visiting(name):
        if as_is:
            restocking.keep_as_prepared(tx)
            tx.say("{scene} now counts as prepared as it stands.", scene=scene_label(name), secret=True)
            return
        monsters = shorten([sheet.name for sheet in restocking.reset(tx)])
        tx.say("{scene} is stocked again, as prepared.", scene=scene_label(name), secret=True)
        if monsters:
            tx.say("Monsters: {names}.", names=monsters, secret=True)


@commands(
    "author [NAME] [take] [forget]",
    "Read the author's texts that an update has left beside yours. Take one in place of yours, or forget it.",
    reads_alone=True,
    complete={"NAME": lambda tx, owner: [one.name for one in authors.waiting_texts(tx.campaign)]},
)
def author(tx: Transaction, name: str = "", take: bool = False, forget: bool = False) -> None:
    waiting = list(authors.waiting_texts(tx.campaign))
    if not waiting:
        raise Refusal("No update has left an author's text beside yours.")
    if name:
        names = [one.name for one in waiting]
        if (found := pick(name, names)) is None:
            raise Refusal('There is no "{name}" here. {hint}', name=name, hint=hint(name, names))
        waiting = [one for one in waiting if fold(one.name) == fold(found)]
    elif take:
        raise Refusal("Name the text to take, as in: author NAME take")
    authors.settle(tx, waiting, takes=take, forgets=forget)


@commands("forget SCENE", "Delete a scene, with its text, notes, monsters and loot.")
def forget(tx: Transaction, scene: str) -> None:
    name, here = _known_scene(tx, scene), tx.scene
    tx.enter(name)
    present = [creature for creature in tx.creatures.values() if tx.sheet(creature).scene == name]
    if people := [creature for creature in present if tx.sheet(creature).is_npc]:
        raise Refusal("{who} is there. Move or remove this NPC first.", who=people[0])
    if staying := [creature for creature in present if not creature.is_monster]:
        raise Refusal("{who} is there. Move the party first.", who=staying[0])
    places.empty(tx)
    tx.change_place(text="", notes="", extra="")
    parties = {
        key: replace(
            party,
            trail=tuple(step for step in party.trail if step != name),
            scene=played_scenes(tx.campaign, key)[0] if party.scene == name else party.scene,
        )
        for key, party in tx.campaign.parties.items()
    }
    tx.change(parties=parties, **forgotten_records(tx.campaign, name))
    tx.enter(played_scenes(tx.campaign, tx.party_name)[0] if here == name else here)
    tx.say("{name} is forgotten.", name=scene_label(name), secret=True)
