"""What a caster does in a forecast that uses everything."""

from paravent import Action, Choice, Creature, Game, hookimpl, mean_roll, tr
from paravent_oeil_noir.sheet import BLUNDER, Numbers, Spell


@hookimpl
def best_action(
    game: Game, creature: Creature, actions: list[Action], foes: list[Creature], value: Choice
) -> Choice | None:
    """Heal whoever is lowest, if anyone is low. Otherwise cast a spell that does more than the weapon."""
    spells = [action for action in actions if isinstance(action.data, Spell)]
    if not spells or (value.action and not value.action.is_attack):
        return None
    cures = [action for action in spells if action.data.heal is not None and action.targets == "ally"]
    friends = [c for c in game.order or game.creatures if c.side == creature.side and not c.is_down]
    if cures and (low := [friend for friend in friends if friend.is_low]):
        cure = max(cures, key=lambda action: mean_roll(action.data.heal))
        return Choice(cure, [min(low, key=lambda friend: friend.life / friend.max_life)])
    if not (foes and (harms := [action for action in spells if action.data.damage is not None])):
        return None

    def harm(action: Action) -> float:
        return min(foes[0].life, mean_roll(action.data.damage))

    best = max(harms, key=lambda action: (harm(action), -action.data.cost))
    return Choice(best, foes[:1]) if harm(best) > _weapon_harm(game, creature, foes[0]) else None


def _weapon_harm(game: Game, attacker: Creature, foe: Creature) -> float:
    """The life that one attack takes, roughly."""
    hits, parries = (min(score, BLUNDER - 1) / 20 for score in (attacker.stat("at"), foe.stat("pa")))
    damage = mean_roll(str(attacker.value("damage", game.data(Numbers).bare_hands))) - foe.stat("pr")
    return hits * (1 - parries) * min(foe.life, max(0, damage))


@hookimpl
def supplies(creature: Creature, value: dict[str, int]) -> dict[str, int]:
    return value | {tr("astral points").template: int(creature.base("astral") or 0)}
