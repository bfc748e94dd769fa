"""Commands for a party that splits."""

from paravent.core.combat import roster, turns
from paravent.core.commands.registry import CommandList
from paravent.core.model.seat import played_scenes
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import fold, hint

commands = CommandList()


def _scene_named(tx: Transaction, name: str) -> str:
    return next((scene for scene in tx.campaign.scene_names() if fold(scene) == fold(name)), name)


@commands(
    "scene SCENE",
    "Go to a scene, new or not. Each has its own creatures and fight.",
    changes_scene=True,
    for_spectators=True,
)
def scene(tx: Transaction, scene: str) -> None:
    name, played = _scene_named(tx, scene), played_scenes(tx.campaign)
    if not tx.seat.is_gm and name not in played:
        raise Refusal('There is no "{name}" here. {hint}', name=scene, hint=hint(scene, played))
    tx.enter(name)
    if not tx.seat.has_own_scene:
        tx.change(scene=name)
    tx.say("Scene: {scene}", scene=name, secret=True)
    tx.new_line("heading")


@commands(
    "move WHO… to SCENE", "Send creatures, with their companions, to a scene.", any_scene=True, menu_rank=42
)
def move(tx: Transaction, who: list[Creature], scene: str) -> None:
    name = _scene_named(tx, scene)
    group = {member for creature in who for member in (creature, *roster.companions(tx, creature))}
    movers = sorted((c for c in group if tx.sheet(c).scene != name), key=lambda creature: creature.id)
    if not movers:
        raise Refusal("{who} is already in {scene}.", who=who[0], scene=name)
    origins = list(dict.fromkeys(tx.sheet(creature).scene for creature in movers))
    for origin in origins:
        with tx.visiting(origin):
            roster.depart(tx, [c for c in movers if tx.sheet(c).scene == origin], name)
            turns.pass_turn_if_vacant(tx)
    with tx.visiting(name):
        for creature in tx.each(movers):
            roster.arrive(tx, creature)
        turns.pass_turn_if_vacant(tx)
