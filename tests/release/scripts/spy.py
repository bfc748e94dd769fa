"""A house rule that has every hook with every argument, and says in the log what it is given."""

from paravent import Attack, Creature, Field, Game, HouseRule, Item, Text, hookimpl, tr

plugin = HouseRule(
    "spy",
    "Spy",
    stats=[Field("mood", "Mood", "text", choices=["calm", "cross"], aliases=["humeur"], default="calm")],
    item_stats=[Field("cursed", "Cursed", "flag")],
    options=[Field("depth", "Depth", default=3, maximum=9)],
    attack_options="[aimed]",
)
ATTACK = "attacker target weapon options natural loss modifier faces hit defended"
ATTACK += " can_defend armour_counts harmless"
CREATURE = "name side life max_life is_down is_hero is_monster leader in_fight has_acted items weapon effects"
# Screens and files call two hooks as often as they like, so only the types of their arguments are kept.
TYPES = {}


def shown(value):
    if isinstance(value, Game):
        return f"round {value.round}"
    if isinstance(value, Creature | Item):
        return value.name
    if isinstance(value, Attack):
        return shown([getattr(value, name) for name in ATTACK.split()])
    if hasattr(value, "keys"):
        return shown([[key, value[key]] for key in sorted(value)])
    if isinstance(value, list | tuple):
        return f"({' '.join(map(shown, value))})"
    return str(value)


def tell(hook, game, *others):
    game.say("«{call}»", call=f"{hook} {shown([game, *others])}")


@plugin.command("types", "List the types that the other hooks were given.")
def types(game):
    return TYPES


@plugin.command("inspect WHO", "Read all that a plugin may read.")
def inspect(game, who):
    text = tr("{count} left", count=2)
    return {
        "creature": {name: shown(getattr(who, name)) for name in CREATURE.split()},
        "game": shown([game.system, game.turn, game.creatures, game.veterans, game.option("depth")]),
        "stats": [who.stat("at"), who.base("at"), who.value("humeur"), who.has_item("épée")],
        "items": [[item.get("damage"), item.number("pr", 7), item.is_weapon] for item in who.items],
        "text": [isinstance(text, Text), text.template, str(text), bool(str(game.label("at")))],
        "logging": game.is_logging,
    }


@plugin.command("meddle WHO with TARGET", "Change all that a plugin may change.")
def meddle(game, who, target):
    pet = game.add("Pet", "companion", {"life": 4, "courage": 3, "at": 5}, who)
    game.leave(pet)
    game.join(pet)
    game.give(who, "ring", cursed=True)
    ring = game.change_item(who, who.items[-1], cursed=False)
    game.remove_item(who, who.items[0])
    game.set(who, mood="cross")
    game.new_line()
    game.award(who, 2)
    side = game.ask("Which side?", ["left", "right"], who)
    return [side, ring.get("cursed"), pet.id != who.id, game.strike(who, target), game.hurt(pet, 9)]


@hookimpl
def complete_sheet(game, kind, stats, given):
    TYPES["complete_sheet"] = [
        isinstance(game, Game),
        type(kind).__name__,
        isinstance(stats, dict),
        isinstance(given, frozenset),
    ]


@hookimpl
def stat_value(game, creature, stat, value):
    TYPES["stat_value"] = [
        isinstance(game, Game),
        isinstance(creature, Creature),
        type(stat).__name__,
        type(value).__name__,
    ]


@hookimpl
def roll_test(game, creature, stat, modifier, value):
    tell("roll_test", game, creature, stat, modifier, value)


@hookimpl
def award(game, creature, points):
    tell("award", game, creature, points)


@hookimpl
def joins_fight(game, creature, value):
    tell("joins_fight", game, creature, value)


@hookimpl
def fight_starting(game, creatures):
    tell("fight_starting", game, creatures)


@hookimpl
def initiative(game, creature, value):
    tell("initiative", game, creature, value)


@hookimpl
def tie_break(game, creature, value):
    tell("tie_break", game, creature, value)


@hookimpl
def draw_lots(game, value):
    tell("draw_lots", game, value)


@hookimpl
def round_started(game):
    tell("round_started", game)


@hookimpl
def turn_started(game, creature):
    tell("turn_started", game, creature)


@hookimpl
def turn_ended(game, creature):
    tell("turn_ended", game, creature)


@hookimpl
def round_ended(game):
    tell("round_ended", game)


@hookimpl
def fight_ended(game, xp):
    tell("fight_ended", game, xp)


@hookimpl
def check_attack(game, attack):
    tell("check_attack", game, attack)


@hookimpl
def before_attack(game, attack):
    tell("before_attack", game, attack)


@hookimpl
def attack_roll(game, attack):
    tell("attack_roll", game, attack)


@hookimpl
def defence_allowed(game, attack, value):
    tell("defence_allowed", game, attack, value)


@hookimpl
def defence_roll(game, attack):
    tell("defence_roll", game, attack)


@hookimpl
def after_defence(game, attack):
    tell("after_defence", game, attack)


@hookimpl
def damage_rolled(game, attack, value):
    tell("damage_rolled", game, attack, value)


@hookimpl
def damage_absorbed(game, creature, damage, attack, value):
    tell("damage_absorbed", game, creature, damage, attack, value)


@hookimpl
def after_attack(game, attack):
    tell("after_attack", game, attack)


@hookimpl
def healing_limit(game, creature, amount, source, value):
    tell("healing_limit", game, creature, amount, source, value)


@hookimpl
def life_changed(game, creature, change):
    tell("life_changed", game, creature, change)


@hookimpl
def item_used(game, creature, item, value):
    tell("item_used", game, creature, item, value)


@hookimpl(specname="damage_rolled", tryfirst=True)
def damage_first(game, value):
    tell("damage_rolled, first", game, value)


@hookimpl(specname="damage_rolled", trylast=True)
def damage_last(game, value):
    tell("damage_rolled, last", game, value)
