"""Rules 1 and 7 to 12: a hero's life, rest, experience, all or nothing, and starting over."""

from paravent import Creature, Game, Refusal, Text, Value, hookimpl, tr
from paravent_dh2.sheet import XP_PER_SPECIAL_POINT, plugin

# By the highest total of 2d6 that gives each.
GAMBLE_OUTCOMES = {2: tr("a fatal failure"), 5: tr("failure for good"), 9: tr("failure"), 12: tr("success")}
# Saved logs hold this sentence, so its French must stay in the catalog.
OLD_GOOD_SLEEP = tr("{who} rests: {face}, a good sleep, +{face} life.").template


def starting_life(game: Game, special: int, hero: Creature | None = None) -> tuple[int, Text]:
    """The life, and how it came about."""
    faces = [game.die(6, hero, "Starting life") for _ in range(3)]
    life = max(faces) * 10 + special
    working = tr("{best} (the best of {faces}) × 10", best=max(faces), faces=faces)
    if special:
        working = tr("{sum} + {count} special {count:point|points}", sum=working, count=special)
    return life, tr("Starting life: {sum} = {life}.", sum=working, life=life)


def is_living_ally(game: Game, creature: Creature) -> bool:
    return not creature.is_monster and not creature.is_down


def living_subject(game: Game, who: Creature | None) -> Creature:
    """The creature that a command is for. Without a name, it is the only hero, even out of turn."""
    heroes = [creature for creature in game.creatures if creature.is_hero]
    creature = who or (heroes[0] if len(heroes) == 1 else game.actor())
    if who is None and creature.is_monster:
        raise Refusal("It is the turn of {who}. Name the hero that you mean.", who=creature)
    if creature.is_down:
        raise Refusal("{who} is dead. A hero starts over with: restart WHO", who=creature)
    return creature


@plugin.command(
    "create NAME [special=N] [STAT=V…]", "Roll a new hero's life. Special points from another book add to it."
)
def create(game: Game, name: str, stats: dict[str, Value], special: int | None = None) -> None:
    if special is not None:
        stats["special"] = special
    if "life" in stats or "max_life" in stats:
        game.add(name, "hero", stats)
        return
    stats["life"], working = starting_life(game, int(stats.get("special", 0)))
    game.say("{sum}", sum=working, about=[game.add(name, "hero", stats)])


@plugin.command(
    "restart [WHO]",
    "Start over after a death: new life, no money and no items. A lone reader's table is cleared too.",
    offered=lambda game, creature: creature.is_hero and creature.is_down,
)
def restart(game: Game, who: Creature | None = None) -> None:
    heroes = [creature for creature in game.creatures if creature.is_hero]
    who = who or (heroes[0] if len(heroes) == 1 else game.actor())
    if not who.is_hero or not who.is_down:
        raise Refusal("Only a dead hero starts over.")
    game.say("{who} starts over.", who=who)
    life, working = starting_life(game, int(who.base("special") or 0), who)
    game.say("{sum}", sum=working, about=[who])
    for item in who.items:
        game.remove_item(who, item)
    for effect in who.effects:
        game.remove_effect(who, effect)
    if who.in_fight:
        game.leave(who)
    game.set(who, life=life, max_life=life, money=0)
    if heroes == [who]:
        game.new_line()
        game.start_over()


@hookimpl
def life_changed(game: Game, creature: Creature) -> None:
    if creature.is_hero and creature.is_down:
        is_alone = sum(other.is_hero for other in game.creatures) == 1
        game.say(
            "To start again, type: restart" if is_alone else "To start again, type: restart {who}",
            who=creature,
            secret=True,
        )


@plugin.command(
    "rest [WHO]", "Risk a rest: a 5 or 6 heals that much, a 3 or 4 hurts that much.", offered=is_living_ally
)
def rest(game: Game, who: Creature | None = None) -> None:
    sleeper = living_subject(game, who)
    face = game.die(6, sleeper, "{who} rests")
    if face >= 5:
        game.say("{who} rests: {face}, a good sleep.", public="{who} rests.", who=sleeper, face=face)
        game.heal(sleeper, face, "rest")
    elif face >= 3:
        game.say(
            "{who} rests: {face}, attacked while asleep, -{face} life.",
            public="{who} rests.",
            who=sleeper,
            face=face,
        )
        game.hurt(sleeper, face)
    else:
        game.say(
            "{who} rests: {face}, a restless sleep, no change.", public="{who} rests.", who=sleeper, face=face
        )


@plugin.command(
    "gamble [WHO]", "All or nothing, on 2d6: 10 or more succeeds, and a 2 kills.", offered=is_living_ally
)
def gamble(game: Game, who: Creature | None = None) -> bool:
    hero = living_subject(game, who)
    while True:
        total = game.roll("2d6", hero, "{who} risks all")
        outcome = next(words for highest, words in GAMBLE_OUTCOMES.items() if total <= highest)
        game.say("{who} risks all: {total}, {outcome}.", who=hero, total=total, outcome=outcome, public=True)
        if total == 2:
            game.hurt(hero, hero.life)
        if not 6 <= total <= 9 or not game.confirm("Does {who} try again?", hero, default=False, who=hero):
            return total >= 10


@hookimpl
def award(game: Game, creature: Creature, points: int) -> None:
    gained, xp = divmod(int(creature.base("xp") or 0) + points, XP_PER_SPECIAL_POINT)
    game.set(creature, xp=xp, special=int(creature.base("special") or 0) + gained)
    if gained:
        game.say("That earns {count} special {count:point|points}.", count=gained, about=[creature])
        life = creature.life + gained if creature.life else 0
        game.set(creature, life=life, max_life=creature.max_life + gained)


@hookimpl
def fight_ended(game: Game, xp: int | None) -> None:
    for hero in game.veterans:
        foes = [foe for foe in game.veterans if foe.side != hero.side]
        won = bool(foes) and all(foe.is_down for foe in foes)
        if hero.is_hero and hero.in_fight and not hero.is_down and (points := won + (xp or 0)):
            game.new_line()
            game.award(hero, points)
