"""Rules 6 to 12: the order, attack, parry and armour."""

from paravent import Attack, Creature, Game, Item, Refusal, Text, from_sheet, hookimpl, tr
from paravent_oeil_noir.sheet import BLUNDER, Numbers, plugin


def passes(face: int, modifier: int, score: int) -> bool:
    return face + modifier <= score and face < BLUNDER


def comparison(face: int, modifier: int, label: Text | str, score: int) -> Text:
    """Such as `5 ≤ AT 10`."""
    roll = f"{face}{modifier:+}" if modifier else face
    if face >= BLUNDER and face + modifier <= score:
        return tr("natural {roll}", roll=face)
    sign = "≤" if face + modifier <= score else ">"
    return tr("{roll} {sign} {stat} {score}", roll=roll, sign=sign, stat=label, score=score)


@hookimpl
@from_sheet
def stat_value(creature: Creature, stat: str, value: int) -> int | None:
    if stat != "pr" or not creature.items:
        return None
    return value + max(0 if item.get("broken") else item.number("pr") for item in creature.items)


@hookimpl
def initiative(game: Game, creature: Creature, value: int) -> int:
    return creature.stat("courage")


@hookimpl
def draw_lots(game: Game, value: list[Creature]) -> list[Creature]:
    """Tied sides each roll a d6, and those still tied roll again. Within a side, arrival decides."""
    sides: dict[str, list[Creature]] = {}
    for creature in value:
        sides.setdefault(creature.side, []).append(creature)
    if len(sides) == 1:
        return value
    faces = {side: game.die(6, members[0], "{who} draws lots") for side, members in sides.items()}
    lots = [tr("{who} rolls {face}", who=sides[side][0], face=face) for side, face in faces.items()]
    game.say("Equal courage, so lots are drawn: {lots}.", lots=lots, secret=True)
    ties = [[c for c in value if faces[c.side] == face] for face in sorted(set(faces.values()), reverse=True)]
    return [creature for tied in ties for creature in draw_lots(game, tied)]


@hookimpl
def check_attack(game: Game, attack: Attack) -> None:
    if attack.options.get("range", 0) < 0:
        raise Refusal("A range is 0 metres or more.")


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    score = attack.attacker.stat("at")
    face = game.die(20, attack.attacker, "{who} attacks")
    attack.faces = (face,)
    attack.hit = passes(face, attack.modifier, score)
    if game.is_logging:
        attack.explain_roll("{sum}", sum=comparison(face, attack.modifier, game.label("at"), score))
    if "range" in attack.options and not game.data(Numbers).missiles_can_be_parried:
        attack.can_defend = False
        if attack.hit:
            game.say("A missile can't be parried.")


def parries_left(game: Game, creature: Creature) -> int:
    left: int = creature.stat("parries") - game.recall("parried", creature, default=0)
    return left if left > 0 else 0


@plugin.column("Parry")
def parry_column(game: Game, creature: Creature) -> str:
    return "" if creature.is_down else str(parries_left(game, creature))


@hookimpl
def defence_allowed(game: Game, attack: Attack, value: bool) -> bool:
    if parries_left(game, attack.target):
        return True
    game.say("No parry left.")
    return False


@hookimpl
def defence_roll(game: Game, attack: Attack) -> None:
    target = attack.target
    score = target.stat("pa")
    face = game.die(20, target, "{who} parries")
    game.remember("parried", game.recall("parried", target, default=0) + 1, target, span="round")
    attack.defended = passes(face, 0, score)
    if game.is_logging:
        game.say(
            "Parry {sum}, {outcome}.",
            public="The parry {outcome}.",
            sum=comparison(face, 0, game.label("pa"), score),
            outcome=tr("holds") if attack.defended else tr("fails"),
            about=[target],
        )


@hookimpl
def damage_rolled(game: Game, attack: Attack, value: int) -> int:
    bare_hands = game.data(Numbers).bare_hands
    # The `damage` on a sheet is that of a weapon, so it is lost when the last weapon breaks.
    is_disarmed = attack.weapon is None and any(
        item.is_weapon and item.get("broken") for item in attack.attacker.items
    )
    fists = Item("", {"damage": bare_hands}) if is_disarmed else None
    dice = attack.weapon_stat("damage", default=bare_hands, weapon=fists)
    total = game.roll(dice, attack.attacker, "{who} deals damage")
    if game.is_logging and dice != total:
        attack.explain_damage("{dice} = {total}", dice=dice, total=total)
    return total


@hookimpl
def damage_absorbed(game: Game, creature: Creature, damage: int, attack: Attack | None, value: int) -> int:
    return creature.stat("pr")
