"""Making an adventurer, fate, and rules 15 to 17: time, rests, experience and tests."""

from paravent import Creature, Game, Kind, Refusal, Value, hookimpl, tr
from paravent_baston.rolls import roll
from paravent_baston.sheet import MOST_FATE, SCORES, TRAITS, Numbers, plugin


@hookimpl
def complete_sheet(game: Game, kind: Kind, stats: dict[str, Value], given: frozenset[str]) -> None:
    if "difficulty" in stats:
        stats["difficulty"] = abs(int(stats["difficulty"]))
    if "armour" in stats:
        stats.setdefault("max_armour", stats["armour"])
    if kind == "monster":
        stats.setdefault("dexterity", 0)
    if kind != "hero":
        return
    for trait in TRAITS:
        if stats.get(trait, 1) not in SCORES:
            raise Refusal(
                "An adventurer's {trait} goes from 1 to 5, not {value}.",
                trait=game.label(trait),
                value=stats[trait],
            )
    if "toughness" in stats and "max_life" not in stats:
        stats.setdefault("life", int(stats["toughness"]) + game.data(Numbers).life_over_toughness)


@plugin.command(
    "create NAME [STAT=V…]", "Make an adventurer, spreading the starting scores over the six traits."
)
def create(game: Game, name: str, stats: dict[str, Value]) -> None:
    numbers = game.data(Numbers)
    scores = sorted(numbers.spread, reverse=True)
    for trait in filter(stats.__contains__, TRAITS):
        if stats[trait] not in scores:
            raise Refusal(
                "A new adventurer spreads exactly {spread} over the six traits.", spread=numbers.spread
            )
        scores.remove(int(stats[trait]))
    for score in scores:
        free = {trait: game.label(trait) for trait in TRAITS if trait not in stats}
        if score == scores[-1]:  # The remaining scores are equal, so there is nothing to ask.
            stats[next(iter(free))] = score
        else:
            stats[game.ask("Which trait of {name} gets a {score}?", free, name=name, score=score)] = score
    stats.setdefault("armour", numbers.starting_armour)
    hero = game.add(name, "hero", stats)
    game.say(
        "{sum}.",
        sum=[tr("{stat} {value}", stat=game.label(key), value=stats[key]) for key in TRAITS],
        about=[hero],
    )


@hookimpl
def life_changed(game: Game, creature: Creature, change: int) -> None:
    if creature.is_hero and creature.is_down:
        fate = min(MOST_FATE, int(creature.base("fate") or 0) + 1)
        game.set(creature, fate=fate)
        game.say("Unconscious, and fate is now {fate}.", public="Unconscious.", fate=fate, about=[creature])
        if fate == MOST_FATE:
            game.say(
                "The fate of {who} is at its height: the GM decides what follows.",
                who=creature,
                about=[creature],
            )


@hookimpl
def time_passed(game: Game, creature: Creature, seconds: int) -> None:
    """Each whole hour gives back 1 life, and spare minutes add up."""
    if creature.is_monster or game.recall("resting"):
        return
    minutes = game.time // 60 - (game.time - seconds) // 60
    hours, remainder = divmod(minutes + game.recall("minutes", creature, default=0), 60)
    game.remember("minutes", remainder or None, creature)
    if (life := min(hours, creature.max_life - creature.life)) > 0:
        game.say("{who} regains {life} life.", who=creature, life=life)
        game.heal(creature, life, "rest")


@plugin.command(
    "rest [WHO…]",
    "A long rest of 8 hours: all life and all armour come back.",
    offered=lambda game, creature: not creature.is_monster and not game.round,
)
def rest(game: Game, who: list[Creature] | None = None) -> None:
    if game.round:
        raise Refusal("Nobody rests in a fight. End it first with: end")
    adventurers = [creature for creature in game.creatures if not creature.is_monster]
    sleepers = [creature for creature in who or adventurers if creature in adventurers]
    if not sleepers:
        raise Refusal("Only adventurers rest. Use heal for a monster.")
    for sleeper in sleepers:
        game.new_line()
        game.say("{who} takes a long rest.", who=sleeper)
        game.heal(sleeper, sleeper.max_life, "rest")
        if mended := int(sleeper.base("max_armour") or 0):
            game.set(sleeper, armour=max(mended, int(sleeper.base("armour") or 0)))
            game.say("Armour: {uses} {uses:use|uses}.", uses=sleeper.base("armour"), about=[sleeper])
    # Those who don't rest keep watch, and regain nothing.
    game.remember("resting", True)
    game.wait("8h")
    game.remember("resting", None)


@hookimpl
def roll_test(game: Game, creature: Creature, stat: str, modifier: int, value: bool) -> bool:
    if stat not in TRAITS:
        raise Refusal("A test takes one of these: {traits}.", traits=TRAITS)
    terms = {stat: creature.stat(stat), "modifier": modifier}
    result = roll(game, creature, terms, game.data(Numbers).test_target)
    game.say(
        "{who} takes a test: {sum}, {outcome}.",
        public="{who} takes a test: {outcome}.",
        who=creature,
        sum=result.working(game),
        outcome=tr("success") if result.success else tr("failure"),
    )
    return result.success


@hookimpl
def award(game: Game, creature: Creature, points: int) -> None:
    game.set(creature, xp=int(creature.base("xp") or 0) + points)


@hookimpl
def fight_ended(game: Game, xp: int | None) -> None:
    for side in dict.fromkeys(creature.side for creature in game.veterans):
        game.share(side, xp or 0)


@hookimpl
def supplies(creature: Creature, value: dict[str, int]) -> dict[str, int]:
    return value | {tr("uses of armour").template: int(creature.base("armour") or 0)}
