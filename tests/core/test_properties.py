"""What holds after any commands, in every system."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import Refusal
from paravent.core.commands import COMMANDS
from paravent.core.dice.notation import parse_dice
from paravent.core.model.seat import Seat
from tests.core.playing import TRIO, Evening

# The stats of a hero, and of a monster.
SHEETS = {
    "generic": ("", ""),
    "oeil-noir": ("courage=11 at=12 pa=8 damage=1d6+3", "courage=11 at=12 pa=5 damage=1d6"),
    "baston": ("combat=3 dexterity=2", "difficulty=1 damage=2"),
    "dh2": ("", ""),
}
SCRIPT = """
    end; end xp=7; fight without {a}; join {a}; flee; flee {a}; remove {a}; attack {a} by {b};
    delay after {a}; order {a} before {b}; order {a} after {b}; engage Dog; withdraw Dog;
    damage {a} 2d6; damage {a},{b} 9; heal {a} 1d6; set {a} life-=3; set {a} side=rivals;
    effect {a} hex rounds=1; effect {a} jinx until=end:{b}; effect {a} ward until=start:{b};
    move {a} to cave; move {a} to main; scene cave; scene main; add Rat x2 life=1d6 {monster};
    give {a} salve heal=1d4; use {a} salve; drop {a} salve; roll 3d6 dice=1,2,3,4; show {a};
    encounter save den; encounter den; note secret SECRET; rename SECRET_Duke to SECRET_Duke II;
    go cave; go main; forget cave; scene cave notes=SECRET; loot SECRET_gem hidden; loot money=47119 hidden;
    give {a} salve x3 heal=1; hand salve to {a}; take {a} salve x2; pay {a} 1 to {b}; split; restart; recap
"""
FORMS = [*["next", "auto", "fight", "attack {a}"] * 3, *map(str.strip, SCRIPT.split(";"))]
WHO = st.sampled_from(["Ana", "Eve", "Dog", "Bat", "rat1", "enemies", "SECRET_Ghost", "SECRET_Duke"])
STEPS = st.lists(st.tuples(st.sampled_from(FORMS), WHO, WHO), min_size=15, max_size=30)
each_system = pytest.mark.parametrize("system", SHEETS)


def cast(system):
    hero, monster = SHEETS[system]
    return Evening(
        f"hero Ana life=20 {hero}; hero Eve life=9 {hero}; follower Dog of Ana life=4;"
        f"add Bat life=9 notes=SECRET {monster}; add SECRET_Duke alias=Mask life=471147 {monster};"
        f"add SECRET_Ghost hidden alias=Shade life=9 {monster}; fight",
        system,
        ["followers"],
    )


def lines(system, steps):
    return [form.format(a=a, b=b, monster=SHEETS[system][1]) for form, a, b in steps]


def check_sound(campaign):
    assert all(0 <= sheet.life <= sheet.max_life for sheet in campaign.creatures.values())
    for name, scene in campaign.scenes.items():
        if fight := scene.fight:
            order = [campaign.creatures[slot.who] for slot in fight.slots if slot.who]
            assert len({sheet.id for sheet in order}) == len(order)
            assert all(sheet.scene == name for sheet in order)
            assert 0 <= fight.turn < len(fight.slots)
            assert fight.slots[fight.turn].who or not any(sheet.life for sheet in order)
            ranks = [slot.rank for slot in fight.slots]
            assert ranks == sorted(ranks, reverse=True)
            here = [sheet for sheet in campaign.creatures.values() if sheet.scene == name]
            points = {effect.slot for sheet in here for effect in sheet.effects}
            assert points <= {0, *(slot.key for slot in fight.slots)}


@each_system
@settings(max_examples=20)
@given(STEPS)
def test_the_state_stays_sound_and_undo_and_redo_retrace_it(system, steps):
    evening = cast(system)
    states = [evening.table.campaign]
    for line in lines(system, steps):
        if evening.send(line)["ok"] and not line.startswith(("show", "recap")):
            states.append(evening.table.campaign)
        assert evening.table.campaign == states[-1]
        check_sound(evening.table.campaign)
    for way, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            assert evening.table.execute(way, Seat()).ok
            assert evening.table.campaign == state


@each_system
@settings(max_examples=10)
@given(STEPS)
def test_a_refused_command_changes_nothing_not_even_the_dice_to_come(system, steps):
    clumsy, careful = cast(system), cast(system)
    for line in lines(system, steps):
        clumsy.refuse("hero Imp life=2d6+9 max_life=1")
        if (reply := clumsy.send(line))["ok"]:
            assert careful.send(line) == reply
    assert careful.table.campaign == clumsy.table.campaign


@each_system
@settings(max_examples=10)
@given(STEPS)
def test_a_player_never_reads_a_secret(system, steps):
    evening = cast(system)
    ana = evening.seat("Ana")
    for line in lines(system, [step for step in steps if "side=" not in step[0]]):
        evening.send(line)
        tried = line.replace("SECRET", "secre")
        seen = json.dumps(
            [evening.send(tried, ana), evening.send("show", ana), evening.send("recap", ana)]
        ) + evening.seen_by(ana)
        assert "SECRET" not in seen
        assert "4711" not in seen


@settings(max_examples=300)
@given(st.text(max_size=20) | st.text("0123456789dDwkhl+- −", max_size=12))
def test_any_text_is_dice_or_a_refusal(text):
    with suppress(Refusal):
        dice = parse_dice(text)
        assert parse_dice(str(dice)) == dice


PIECES = 'Ana Bat , enemies by with to from after on save x2 hidden secret 3 -1 1d6 + " "" = life=3 life=d6'
OPTIONS = "dice=1 dice= choose=no rounds=1 until=end:Ana mod=2 side= alias=x from=Bat like=Ana effect=x a+=1"
WORDS = st.lists(st.sampled_from(f"{PIECES} {OPTIONS}".split()) | st.text(max_size=4), max_size=5)


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from([c.name for c in COMMANDS] + [""]), WORDS), min_size=4, max_size=6))
def test_any_line_gives_a_result_or_a_refusal(commands):
    evening = Evening(f"{TRIO}; fight")
    for name, words in commands:
        reply = evening.send(" ".join([name, *words]))
        assert not any(ord(c) < 32 for text in reply.get("log", [reply.get("error")]) for c in text)
        check_sound(evening.table.campaign)
