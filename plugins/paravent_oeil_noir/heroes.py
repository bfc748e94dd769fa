"""Rules 1 to 5: making a hero, tests, experience and levels."""

from collections.abc import Mapping, Sequence

from paravent import Creature, Game, Kind, Refusal, Text, Value, hookimpl, tr
from paravent_oeil_noir.combat import comparison, passes
from paravent_oeil_noir.sheet import QUALITIES, Numbers, plugin


def allowed_types(game: Game, stats: Mapping[str, Value]) -> list[str]:
    """The types whose requirements these stats meet. A missing quality counts as high enough."""
    numbers = game.data(Numbers)
    return [
        name
        for name, kind in numbers.types.items()
        if all(int(stats.get(quality, numbers.needed)) >= numbers.needed for quality in kind.needs)
    ]


@hookimpl
def complete_sheet(game: Game, kind: Kind, stats: dict[str, Value], given: frozenset[str]) -> None:
    if kind != "hero":
        return
    numbers = game.data(Numbers)
    name = stats["type"] = game.choose(str(stats.get("type", numbers.default_type)), numbers.types)
    hero_type = numbers.types[name]
    if "type" in given and name not in allowed_types(game, stats):
        raise Refusal(
            "The type {type} needs {score} or more in {qualities}. These qualities allow: {allowed}.",
            type=name,
            score=numbers.needed,
            qualities=[game.label(quality) for quality in hero_type.needs],
            allowed=allowed_types(game, stats),
        )
    for key, value in {"at": 10, "pa": 8, "level": 1}.items():
        stats.setdefault(key, value)
    if "max_life" not in stats:
        stats.setdefault("life", hero_type.life)
    if hero_type.astral:
        stats.setdefault("astral", hero_type.astral)
        if "max_astral" not in stats and int(stats["astral"]) > hero_type.astral:
            stats["max_astral"] = stats["astral"]


@plugin.command("create NAME [STAT=V…]", "Roll a new hero: five qualities, a purse, then a type.")
def create(game: Game, name: str, stats: dict[str, Value]) -> None:
    for quality in QUALITIES:
        if quality not in stats:
            stats[quality] = game.roll("1d6+7", None, str(game.label(quality)))
    if "money" not in stats:
        stats["money"] = game.roll("1d6+6", None, "Silver") * 10
    rolled = [tr("{stat} {value}", stat=game.label(key), value=stats[key]) for key in (*QUALITIES, "money")]
    game.say("Rolled for {name}: {scores}.", name=name, scores=rolled, secret=True)
    allowed = allowed_types(game, stats)
    if "type" not in stats and len(allowed) > 1:
        usual = game.data(Numbers).default_type
        stats["type"] = game.ask(
            "What type of hero is {name}?",
            {key: key for key in allowed},
            default=usual if usual in allowed else None,
            name=name,
        )
    hero = game.add(name, "hero", stats)
    game.say("Type of {who}: {type}.", who=hero, type=hero.base("type"))


@hookimpl
def roll_test(game: Game, creature: Creature, stat: str, modifier: int, value: bool) -> bool:
    score = creature.stat(stat)
    face = game.die(20, creature, "{who} takes a test")
    success = passes(face, modifier, score)
    game.say(
        "{who} takes a test: {sum}, {outcome}.",
        public="{who} takes a test: {outcome}.",
        who=creature,
        sum=comparison(face, modifier, game.label(stat), score),
        outcome=tr("success") if success else tr("failure"),
    )
    return success


def points_for_next_level(game: Game, hero: Creature) -> int:
    level = int(hero.base("level") or 1)
    return game.data(Numbers).level_step * (level + 1) * level


def can_level_up(game: Game, hero: Creature) -> bool:
    points = int(hero.base("xp") or 0)
    return hero.is_hero and not hero.is_down and points >= points_for_next_level(game, hero)


def ask_which(game: Game, hero: Creature, question: Text, stats: Sequence[str]) -> str:
    labels = {key: tr("{stat} {value}", stat=game.label(key), value=hero.base(key) or 0) for key in stats}
    return game.ask("{name}", labels, hero, name=question)


@plugin.command(
    "levelup WHO [STAT] [at|pa]", "Take a new level: a quality, AT or PA, and 1d6 life.", offered=can_level_up
)
def levelup(game: Game, who: Creature, stat: str = "", choice: str = "") -> None:
    if stat in ("at", "pa") and not choice:
        stat, choice = "", stat
    if not who.is_hero or who.is_down:
        raise Refusal("Only a living hero gains levels.")
    if stat and stat not in QUALITIES:
        raise Refusal("A level raises one of these qualities: {qualities}.", qualities=QUALITIES)
    points, needed = int(who.base("xp") or 0), points_for_next_level(game, who)
    if points < needed:
        raise Refusal(
            "{who} has {points} xp, and the next level needs {needed}.", who=who, points=points, needed=needed
        )
    own = [key for key in QUALITIES if who.base(key) is not None] or QUALITIES
    stat = stat or ask_which(game, who, tr("Which quality does {who} raise?", who=who), own)
    choice = choice or ask_which(game, who, tr("Does {who} raise AT or PA?", who=who), ("at", "pa"))
    who.stat(stat)  # Refuses if the sheet doesn't give this quality.
    gains = {"level": 1, stat: game.data(Numbers).level_quality, choice: 1}
    raised = {key: int(who.base(key) or 0) + gain for key, gain in gains.items()}
    life = game.die(6, who, "{who} gains life")
    shown = [tr("{stat} {value}", stat=game.label(key), value=value) for key, value in raised.items()]
    game.say("{who} gains a level: {gains}, life +{life}.", who=who, gains=shown, life=life)
    game.set(who, life=who.life + life, max_life=who.max_life + life, **raised)


@hookimpl
def award(game: Game, creature: Creature, points: int) -> None:
    total = int(creature.base("xp") or 0) + points
    game.set(creature, xp=total)
    if total >= points_for_next_level(game, creature):
        game.say("A new level is due!", about=[creature])
        game.say("To take it: levelup {who}", who=creature, secret=True)


@hookimpl
def fight_ended(game: Game, xp: int | None) -> None:
    for side in dict.fromkeys(creature.side for creature in game.veterans if creature.is_hero):
        fallen = [foe for foe in game.veterans if foe.side != side and foe.is_down]
        game.share(side, sum(foe.stat("class") for foe in fallen) if xp is None else xp)
