"""Commands for a party that splits."""

from paravent.core import roster, turns
from paravent.core.commands.registry import Commands
from paravent.core.creature import Creature
from paravent.core.errors import Refusal
from paravent.core.play import Play
from paravent.core.seat import played_scenes
from paravent.core.spelling import fold, hint

commands = Commands()


def _scene_named(play: Play, name: str) -> str:
    return next((scene for scene in play.campaign.scene_names() if fold(scene) == fold(name)), name)


@commands("scene SCENE", "Go to a scene, new or not. Each has its own creatures and fight.")
def scene(play: Play, scene: str) -> None:
    name, played = _scene_named(play, scene), played_scenes(play.campaign)
    if not play.seat.is_gm and name not in played:
        raise Refusal('There is no "{name}" here. {hint}', name=scene, hint=hint(scene, played))
    play.enter(name)
    if not play.seat.has_own_scene:
        play.change(scene=name)
    play.say("Scene: {scene}", scene=name, secret=True)
    play.new_line("heading")


@commands("move WHO… to SCENE", "Send creatures, with their companions, to a scene.", any_scene=True)
def move(play: Play, who: list[Creature], scene: str) -> None:
    name = _scene_named(play, scene)
    group = {member for creature in who for member in (creature, *roster.companions(play, creature))}
    movers = sorted((c for c in group if play.sheet(c).scene != name), key=lambda creature: creature.id)
    if not movers:
        raise Refusal("{who} is already in {scene}.", who=who[0], scene=name)
    origins = list(dict.fromkeys(play.sheet(creature).scene for creature in movers))
    for origin in origins:
        with play.visiting(origin):
            roster.depart(play, [c for c in movers if play.sheet(c).scene == origin], name)
            turns.settle(play)
    with play.visiting(name):
        for creature in play.each(movers):
            roster.arrive(play, creature)
        turns.settle(play)
