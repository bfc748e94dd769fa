"""Rules 2 to 12: initiative, attacks, the monster that strikes back, and armour."""

from paravent import Attack, Creature, Game, Item, Refusal, hookimpl
from paravent_baston.rolls import BEST, WORST, roll
from paravent_baston.sheet import TRAITS, Numbers

TO_HIT = 8
HELP = 2
NORMAL_RANGE, LONGEST_RANGE = 20, 40


def dexterity(creature: Creature) -> int:
    return creature.stat("dexterity") if creature.is_hero else int(creature.value("dexterity") or 0)


@hookimpl
def initiative(game: Game, creature: Creature, value: int) -> int:
    bonus = dexterity(creature)
    dice = game.roll("2d6", creature, "{who} rolls initiative")
    if game.is_logging:
        game.say(
            "Initiative of {who}: {dice} + {stat} {score} = {total}.",
            who=creature,
            dice=dice,
            stat=game.label("dexterity"),
            score=bonus,
            total=dice + bonus,
        )
    return dice + bonus


@hookimpl
def tie_break(game: Game, creature: Creature, value: tuple[int, ...]) -> tuple[int, ...]:
    return dexterity(creature), int(not creature.is_monster)


def difficulty(monster: Creature) -> int:
    """A file that was edited by hand may write it with a minus sign, as the rulebook's tables do."""
    in_force, written = monster.stat("difficulty"), int(monster.base("difficulty") or 0)
    return max(0, in_force - written + abs(written))


def is_direct(attack: Attack) -> bool:
    return "trait" not in attack.options


@hookimpl
def check_attack(game: Game, attack: Attack) -> None:
    attacker, options = attack.attacker, attack.options
    if attacker.is_monster == attack.target.is_monster:
        raise Refusal("In Baston, an attack sets an adventurer against a monster. Use test and damage.")
    if not 0 <= options.get("range", 0) <= LONGEST_RANGE:
        raise Refusal(
            "A shot carries from 0 to {limit} m, not {range} m.", limit=LONGEST_RANGE, range=options["range"]
        )
    if attacker.is_monster:
        if "trait" in options or "help" in options:
            raise Refusal("Only adventurers make indirect attacks.")
    elif not is_direct(attack):
        check_indirect(attack)
    elif "help" in options:
        raise Refusal("Help is an indirect attack. Add the trait that it takes, as in trait=influence.")
    elif not attacker.value("armed") and attack.target.value("armed"):
        raise Refusal(
            "{who} is unarmed against an armed foe, so only an indirect attack will do: add trait=.",
            who=attacker,
        )


def check_indirect(attack: Attack) -> None:
    if attack.options["trait"] not in TRAITS:
        raise Refusal("An indirect attack takes one of these: {traits}.", traits=TRAITS)
    helped = attack.options.get("help")
    if helped and (helped is attack.attacker or helped.is_monster or helped.is_down or not helped.in_fight):
        raise Refusal("Help goes to another adventurer who stands in the fight.")


def edge_of(attack: Attack) -> int:
    far = not attack.attacker.is_monster and attack.options.get("range", 0) > NORMAL_RANGE
    return bool(attack.options.get("advantage")) - bool(attack.options.get("disadvantage") or far)


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    """The adventurer always rolls, whether attacking or defending."""
    defending = attack.attacker.is_monster
    adventurer, monster = (attack.target, attack.attacker) if defending else (attack.attacker, attack.target)
    trait = attack.options.get("trait", "combat")
    terms = {trait: adventurer.stat(trait)}
    if is_direct(attack):
        terms["difficulty"] = -difficulty(monster)
        if not defending and game.recall("helped", adventurer):
            game.remember("helped", None, adventurer, span="fight")
            terms["help"] = HELP
    terms["modifier"] = attack.modifier
    result = roll(game, adventurer, terms, TO_HIT, edge_of(attack))
    attack.faces = result.pair
    attack.hit = result.success != defending
    attack.harmless = "help" in attack.options
    if game.is_logging:
        about = [adventurer, monster] if is_direct(attack) else [adventurer]
        if defending:
            attack.explain_roll(
                "{who} defends with {sum}", who=adventurer, sum=result.working(game), about=about
            )
        elif is_direct(attack):
            attack.explain_roll("{sum}", sum=result.working(game), about=about)
        else:
            attack.explain_roll("indirect, {sum}", sum=result.working(game), about=about)


@hookimpl
def damage_rolled(game: Game, attack: Attack, value: int) -> int:
    if attack.attacker.is_monster:
        damage, bonus = int(attack.weapon_stat("damage")), 0
        # When it strikes back, the dice that count are those of the attack that failed.
        doubled = attack.options.get("faces", attack.faces) == WORST
    else:
        armed = is_direct(attack) and attack.attacker.value("armed")
        if not armed:
            attack.weapon = None
        damage, bonus = own_damage(game, attack), int(attack.weapon_stat("bonus")) if armed else 0
        doubled = attack.faces == BEST
    total = (damage + bonus) * (2 if doubled else 1)
    if game.is_logging and (bonus or doubled):
        working = f"{damage}{bonus:+}" if bonus else str(damage)
        if doubled:
            working = f"({working}) × 2" if bonus else f"{working} × 2"
        attack.explain_damage("Damage {sum}", sum=f"{working} = {total}")
    return total


def own_damage(game: Game, attack: Attack) -> int:
    """A hero's damage depends on combat, and a companion's is 1, unless the sheet or weapon gives one."""
    if not attack.attacker.is_hero:
        return max(1, int(attack.weapon_stat("damage", default=1)))
    table = game.data(Numbers).damage_by_combat
    combat = min(max(attack.attacker.stat("combat"), 1), len(table))
    return int(attack.weapon_stat("damage", default=table[combat - 1]))


@hookimpl
def damage_absorbed(
    game: Game, creature: Creature, damage: int, attack: Attack | None, value: int
) -> int | None:
    uses = int(creature.base("armour") or 0)
    if creature.is_monster or not uses or not damage:
        return None
    if not game.confirm(
        "{who} is about to lose {damage} life. Use armour ({uses} left)?",
        creature,
        default=True,
        who=creature,
        damage=damage,
        uses=uses,
    ):
        game.say("{who} spares the armour.", who=creature)
        return None
    mended = creature.base("max_armour")
    game.set(creature, armour=uses - 1, max_armour=uses if mended is None else mended)
    if uses > 1:
        game.say("{who} uses armour ({uses} left).", public="{who} uses armour.", who=creature, uses=uses - 1)
    else:
        game.say(
            "{who} uses armour, which is now broken.",
            public="{who} uses armour.",
            who=creature,
            about=[creature],
        )
    return damage


@hookimpl
def after_attack(game: Game, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    if attacker.is_monster:
        if attack.hit:
            play_special(game, attacker)
    elif attack.hit:
        if helped := attack.options.get("help"):
            game.remember("helped", True, helped, span="fight")
            game.say("{who} has +{bonus} on the next direct attack.", who=helped, bonus=HELP)
    elif "range" in attack.options:
        weaknesses = int(attacker.base("weaknesses") or 0) + 1
        game.set(attacker, weaknesses=weaknesses)
        game.say("Out of reach, {who} gains a weakness ({count} in all).", who=attacker, count=weaknesses)
        game.say("To name it: weakness {who} NAME", who=attacker, secret=True)
        play_special(game, target)
    else:
        game.say("{who} strikes back.", who=target)
        game.skip_turn(target)
        game.strike(target, attacker, faces=attack.faces)
        play_special(game, target)


@hookimpl
def items_changed(game: Game, creature: Creature, item: Item) -> None:
    is_armed = creature.weapon is not None
    if item.is_weapon and creature.base("armed") != is_armed:
        game.set(creature, armed=is_armed)
        game.say("{who} is armed." if is_armed else "{who} is unarmed.", who=creature)


def play_special(game: Game, monster: Creature) -> None:
    if special := monster.base("special"):
        game.say("{who} plays its special: {special}", who=monster, special=special, secret=True)
