"""Fights that are hard-coded with lists of integers. They share nothing with the engine."""

from random import randint

# Life, AT, PA, PR, and what is added to 1d6 of damage. The order of arrival is also that of courage.
HEROES = [(30, 12, 9, 3, 4), (35, 11, 8, 4, 4), (25, 11, 8, 2, 3), (30, 10, 8, 3, 3)]
ORK = (15, 9, 7, 2, 4)
# Life, AC, what is added to the attack, the die of damage, what is added to it, and to initiative.
FIGHTERS = [(28, 16, 5, 8, 3, 0), (24, 15, 5, 8, 3, 2), (22, 14, 5, 8, 3, 1), (20, 13, 5, 8, 3, 0)]
BANDIT = (11, 12, 3, 6, 1, 1)

_SHEET = "life={} at={} pa={} pr={} damage=1d6+{}".format
# The same creatures, as commands. The bandit is the bestiary's.
OEIL_NOIR = [
    *(f"hero Hero{n} courage={14 - n} {_SHEET(*hero)}" for n, hero in enumerate(HEROES)),
    f"bestiary Ork courage=8 {_SHEET(*ORK)}",
]
FIFTH = [
    line
    for n, (life, ac, _, _, _, initiative) in enumerate(FIGHTERS)
    for line in (
        f"hero Hero{n} level=3 hit_die=10 life={life} ac={ac} str=16 dex={10 + 2 * initiative}",
        f"give Hero{n} Longsword",
    )
]


def oeil_noir_fight(orks, wounded=None):
    """The heroes' life after it, the rounds and the turns. `wounded` is their life before it."""
    life, at, pa, pr, bonus = map(list, zip(*HEROES, *[ORK] * orks, strict=True))
    count, heroes = len(life), len(HEROES)
    life[:heroes] = wounded or life[:heroes]
    standing = [[who for who in range(heroes) if life[who]], list(range(heroes, count))]
    rounds = turns = 0
    while standing[0] and standing[1]:
        rounds += 1
        parried = [0] * count
        for who in range(count):
            foes = standing[who < heroes]
            if life[who] <= 0 or not foes:
                continue
            turns += 1
            target = min(foes, key=life.__getitem__)
            if randint(1, 20) > at[who]:
                continue
            if not parried[target]:
                parried[target] = 1
                if randint(1, 20) <= pa[target]:
                    continue
            life[target] -= max(0, randint(1, 6) + bonus[who] - pr[target])
            if life[target] <= 0:
                life[target] = 0
                foes.remove(target)
    return life[:heroes], rounds, turns


def fifth_fight(bandits, wounded=None):
    """As `oeil_noir_fight`. A hero who starts at 0 life is stable or dead, and stays out."""
    life, ac, hit, die, bonus, initiative = map(list, zip(*FIGHTERS, *[BANDIT] * bandits, strict=True))
    count, heroes = len(life), len(FIGHTERS)
    life[:heroes] = wounded or life[:heroes]
    standing = [[who for who in range(heroes) if life[who]], list(range(heroes, count))]
    scores = [-randint(1, 20) - initiative[who] for who in range(count)]
    order = sorted(range(count), key=scores.__getitem__)
    # For each dying hero: its successes and its failures.
    dying = {}
    rounds = turns = 0
    while standing[0] and standing[1]:
        rounds += 1
        for who in order:
            friends, foes = standing[who >= heroes], standing[who < heroes]
            if not (friends and foes):
                break
            if who in dying:
                face = randint(1, 20)
                dying[who][face < 10] += 2 if face == 1 else 1
                if face == 20:
                    life[who] = 1
                    friends[:] = sorted([*friends, who])
                if face == 20 or max(dying[who]) >= 3:
                    del dying[who]
            if life[who] <= 0:
                continue
            turns += 1
            target, face = min(foes, key=life.__getitem__), randint(1, 20)
            if face == 1 or (face < 20 and face + hit[who] < ac[target]):
                continue
            life[target] -= randint(1, die[who]) + bonus[who] + (randint(1, die[who]) if face == 20 else 0)
            if life[target] <= 0:
                life[target] = 0
                foes.remove(target)
                if target < heroes:
                    dying[target] = [0, 0]
    return life[:heroes], rounds, turns
