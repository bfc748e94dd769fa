"""Short and long rests."""

from paravent import Creature, Game, Refusal, hookimpl, tr
from paravent_5e.moves import with_bonus
from paravent_5e.rules import effects, health, limits
from paravent_5e.sheet import modifier, number, plugin


@plugin.command("rest [short|long]", "The scene's heroes rest. A short rest asks for hit dice.")
def rest(game: Game, choice: str = "short") -> None:
    if game.round:
        raise Refusal("Nobody can rest in a fight. Finish it with: end")
    party = [creature for creature in game.creatures if not creature.is_monster and not creature.base("dead")]
    if not party:
        raise Refusal("No hero is here to rest.")
    for creature in filter(health.is_dying, party):
        raise Refusal("{who} is dying. First heal, stabilize, or roll: deathsave {who}", who=creature)
    game.say("The party takes a long rest." if choice == "long" else "The party takes a short rest.")
    game.wait("8h" if choice == "long" else "1h")
    for creature in (creature for creature in party if not creature.base("dead")):
        game.new_line()
        (_long_rest if choice == "long" else _short_rest)(game, creature)
    for creature in game.idle_creatures if choice == "long" else ():
        if creature.is_monster and not creature.is_down:
            _restore_uses(game, creature)
            game.recover(creature, "long-rest")


def _restore_uses(game: Game, creature: Creature) -> None:
    limits.restore(game, creature, lambda move: True)
    limits.refill_legendary(game, creature)
    if (slots := creature.base("max_slots")) and creature.base("slots") not in (None, slots):
        game.set(creature, slots=slots)


def _short_rest(game: Game, creature: Creature) -> None:
    if creature.life:
        limits.restore(game, creature, lambda move: move.short_rest or not move.uses)
        _spend_hit_dice(game, creature)
        game.announce("short-rest", creature)


def _spend_hit_dice(game: Game, creature: Creature) -> None:
    left, missing = number(creature, "hit_dice", creature.stat("level")), creature.max_life - creature.life
    if not left or missing <= 0:
        return
    sides, bonus = number(creature, "hit_die", 8), modifier(creature, "con")
    enough = min(left, missing // max(1, sides // 2 + 1 + bonus))
    count = int(
        game.ask(
            "How many hit dice does {who} spend, at {life}/{max}?",
            [str(count) for count in range(left + 1)],
            creature,
            default=str(enough),
            who=creature,
            life=creature.life,
            max=creature.max_life,
        )
    )
    if count:
        total = sum(max(1, game.die(sides, creature, "{who} heals") + bonus) for _ in range(count))
        game.set(creature, hit_dice=left - count)
        dice = with_bonus(f"{count}d{sides}", count * bonus)
        game.heal(creature, total, "rest", working=tr("{dice} = {total}", dice=dice, total=total))


def _long_rest(game: Game, creature: Creature) -> None:
    _restore_all(game, creature)
    for effect in creature.active_effects:
        # Such a spell has no duration of its own, as when an earlier release cast it.
        if effect.data.get("spell") and not effect.ends:
            game.remove_effect(creature, effect)
    if (level := number(creature, "exhaustion")) > 1:
        game.set(creature, exhaustion=level - 1)
        if any(effect.name == "exhaustion" and effect.value for effect in creature.active_effects):
            game.remove_effect(creature, "exhaustion")
            game.add_effect(creature, "exhaustion", value=level - 1)
    elif level and not game.remove_effect(creature, "exhaustion"):
        game.set(creature, exhaustion=0)
    if (amount := game.announce("long-rest", creature, amount=max(0, creature.max_life - creature.life))) > 0:
        game.heal(creature, amount, "rest")
    game.remove_effect(creature, "prone")


def _restore_all(game: Game, creature: Creature) -> None:
    effects.stop_concentrating(game, creature)
    _restore_uses(game, creature)
    full = {
        "hit_dice": creature.stat("level"),
        "temp": 0,
        "max_life": creature.max_life + game.recall("drained", creature, default=0),
    }
    game.remember("drained", None, creature)
    game.set(
        creature, **{key: value for key, value in full.items() if creature.base(key) not in (None, value)}
    )


@hookimpl
def fresh_start(game: Game, creature: Creature) -> None:
    _restore_all(game, creature)
    game.set(
        creature,
        life=max(creature.life, creature.max_life),
        dead=False,
        stable=False,
        successes=0,
        failures=0,
    )
    for name in ("unconscious", "prone"):
        game.remove_effect(creature, name)
    for effect in creature.active_effects:
        if effect.data:
            game.remove_effect(creature, effect)
