"""A system for any other game: free-form stats, and the basic rules of a d20 game."""

import re

from paravent import Attack, Creature, Field, Game, RollType, System, hookimpl, tr

plugin = System(
    "generic",
    "Any other game",
    "Any stat that you name, and just enough rules for a d20 game.",
    stats=[
        Field("initiative", "Initiative", "dice", default="1d20", short="Init"),
        Field("attack", "Attack", default=0, aliases=["attaque"], short="Att"),
        Field("defence", "Defence", default=10, aliases=["defense"], short="Def"),
        Field("damage", "Damage", "dice", default="1d6", minimum=0, aliases=["dégâts"], short="Dmg"),
        Field("xp", "Experience", minimum=0, aliases=["expérience"], short="XP", only="heroes"),
    ],
    item_stats=[Field("damage", "Damage", "dice", minimum=0, aliases=["dégâts"])],
    columns=["attack", "defence"],
    coins={
        **dict.fromkeys(("gp", "po", "gold", "gold piece", "gold coin", "pièce d'or"), 1),
        **dict.fromkeys(("sp", "pa", "silver", "silver piece", "silver coin", "pièce d'argent"), 0.1),
        **dict.fromkeys(("cp", "pc", "copper", "copper piece", "copper coin", "pièce de cuivre"), 0.01),
    },
    attack_options="[advantage] [disadvantage] [mod=N]",
    moments=[
        RollType("attack", purpose=tr("{who} attacks").template, degrees=("miss", "hit"), success="hit")
    ],
    open_stats=True,
)


@plugin.cue(r"\bdc ?\d{1,2} (?P<stat>[a-z]+)(?: \([a-z ]{1,30}\))? (?:check|test|saving throw|save)\b")
@plugin.cue(r"\b(?P<stat>[a-z]+) (?:check|test|saving throw|save)\b(?:,? \(?dc ?\d{1,2}\)?)?")
@plugin.cue(r"\b(?:test|epreuve|jet)(?: de sauvegarde)? (?:de |d')(?P<stat>[a-z]+)(?:,? \(?dd ?\d{1,2}\)?)?")
def check(game: Game, match: re.Match[str]) -> str | None:
    """This game has no tests: a check of a stat that someone here has is a d20 plus that stat."""
    stat = match["stat"]
    return f"roll 1d20+{stat} by WHO" if any(type(one.base(stat)) is int for one in game.creatures) else None


@hookimpl
def initiative(game: Game, creature: Creature, value: int) -> int:
    dice = creature.value("initiative") or 0
    score = game.roll(dice, creature, "{who} rolls initiative")
    if dice != score:
        game.say("Initiative of {who}: {dice} = {total}.", who=creature, dice=dice, total=score)
    return score


@hookimpl
def attack_roll(game: Game, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    better, worse = (
        [tr("as typed")] if attack.options.get(key) else [] for key in ("advantage", "disadvantage")
    )
    roll = game.check(
        "attack",
        attacker,
        lambda: attacker.stat("attack"),
        lambda: target.stat("defence"),
        attack=attack,
        advantages=better,
        disadvantages=worse,
    )
    face, dropped, bonus, defence = roll.natural, roll.dropped, roll.modifier, roll.target
    attack.faces, attack.hit = (face,), roll.success
    if game.is_logging and not (roll.fails or roll.is_secret):
        working = tr("{face} (not {other})", face=face, other=dropped) if dropped else face
        if bonus:
            working = tr(
                "{sum} {sign} {bonus} = {total}",
                sum=working,
                sign="+" if bonus > 0 else "-",
                bonus=abs(bonus),
                total=face + bonus,
            )
        attack.explain_roll(
            "{sum} {sign} {stat} {score}",
            sum=working,
            sign="≥" if attack.hit else "<",
            stat=game.label("defence"),
            score=defence,
            about=[attacker, target],
        )


@hookimpl
def damage_rolled(game: Game, attack: Attack, value: int) -> int:
    dice = attack.weapon_stat("damage")
    total = game.roll(dice, attack.attacker, "{who} deals damage")
    if dice != total:
        attack.explain_damage("{dice} = {total}", dice=dice, total=total)
    return total


@hookimpl
def award(game: Game, creature: Creature, points: int) -> None:
    game.set(creature, xp=int(creature.base("xp") or 0) + points)


@hookimpl
def fight_ended(game: Game, xp: int | None) -> None:
    for side in dict.fromkeys(creature.side for creature in game.veterans):
        game.share(side, xp or 0)
