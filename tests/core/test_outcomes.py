"""The outcome of a log line: what it says, and that it tells a player nothing more than the sentences do."""

import re
from random import Random

import pytest

from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.seats.translator import Translator
from paravent.seats.views.log import read_log, word_lines
from paravent.seats.views.outcome import Outcome
from tests.core.playing import TRIO, Evening, with_hooks

DUEL = "hero Alf courage=12 life=27 pr=2; add Ork at=13 damage=2d6+3; fight"


def lines(evening, command, hero=None, language="en"):
    """What the GM's command logs, as the app words it for the GM or for a hero's player."""
    table = evening.table
    reply = table.execute(command, Seat())
    assert reply.ok, str(reply.error)
    seat = evening.seat(hero) if hero else Seat()
    translate = Translator(language, table.rules.plugins, find_plugin=table.find_plugin)
    return word_lines(reply.lines, Visibility(table.campaign, seat), translate)


def columns(line):
    outcome = line.outcome
    return outcome.actor, outcome.target, outcome.result, outcome.life, *outcome.details


def test_a_blow_has_its_outcome_first_and_a_true_sum():
    [line] = lines(Evening(DUEL, "oeil-noir"), "attack Alf by Ork dice=4,20,5,3")
    details = ("4 ≤ AT 13", "Parry 20 > PA 8, fails", "2d6+3 = 11, less PR 2")
    assert line.outcome == Outcome("Ork", "enemies", "Alf", "party", "−9", "hurt", "18/27", "hurt", details)
    assert line.text.endswith("2d6+3 = 11, less PR 2: 9. Alf 18/27")
    assert line in {line}


@pytest.mark.parametrize(
    ("command", "as_gm", "as_player"),
    [
        ("attack Ork dice=19", ("Alf", "Ork", "miss", "", "19 > AT 10"), None),
        (
            "attack Ork dice=5,2",
            ("Alf", "Ork", "parried", "", "5 ≤ AT 10", "Parry 2 ≤ PA 7, holds"),
            ("Alf", "Ork", "parried", "", "5 ≤ AT 10", "The parry holds"),
        ),
        (
            "attack Ork dice=5,20,1",
            ("Alf", "Ork", "0", "15/15", "5 ≤ AT 10", "Parry 20 > PA 7, fails", "1d6 = 1, less PR 2"),
            ("Alf", "Ork", "hit", "unhurt", "5 ≤ AT 10", "The parry fails", "1 damage"),
        ),
        (
            "attack Alf by Ork dice=4,20,5,3",
            ("Ork", "Alf", "−9", "18/27", "4 ≤ AT 13", "Parry 20 > PA 8, fails", "2d6+3 = 11, less PR 2"),
            ("Ork", "Alf", "−9", "18/27", "Parry 20 > PA 8, fails"),
        ),
        ("damage Ork 9", ("", "Ork", "−9", "6/15"), ("", "Ork", "hit", "badly hurt", "9 damage")),
        ("damage Ork 99", ("", "Ork", "−15", "dead", "Damage 99"), ("", "Ork", "hit", "dead", "99 damage")),
        ("heal Ork 3", ("", "Ork", "0", "15/15", "No life to regain"), ("", "Ork", "", "unhurt")),
    ],
)
def test_each_seat_has_its_columns(command, as_gm, as_player):
    assert columns(lines(Evening(DUEL, "oeil-noir"), command)[0]) == as_gm
    assert columns(lines(Evening(DUEL, "oeil-noir"), command, "Alf")[0]) == (as_player or as_gm)


def test_a_potion_heals_and_is_worded_in_french():
    evening = Evening(f"{DUEL}; damage Alf 9; give Alf fiole heal=4", "oeil-noir")
    [line] = lines(evening, "use Alf fiole", language="fr")
    assert columns(line) == ("", "Alf", "+4", "22/27", "Alf utilise fiole")
    assert line.outcome.tone == "healed"


def test_a_spell_has_its_caster():
    evening = Evening("hero Mia astral=9; add Ork", "oeil-noir")
    spells = {"oeil-noir": {"spells": {"Feu": {"cost": 2, "damage": "1d6"}}}}
    assert evening.table.apply("spells", lambda tx: tx.change(data=spells), Seat()).ok
    assert columns(lines(evening, "cast Feu on Ork dice=5")[0])[:4] == ("Mia", "Ork", "−5", "10/15")


def test_a_monster_that_strikes_back_is_the_outcome():
    script = "hero Alf combat=1 dexterity=2 life=9; add Rat difficulty=3 damage=2 life=5; fight dice=6,6,1,1"
    [line] = lines(Evening(script, "baston"), "attack Rat dice=2,3")
    assert columns(line)[:4] == ("Rat", "Alf", "−2", "7/9")
    assert re.fullmatch("Alf attacks Rat: .*, miss", line.outcome.details[0])


def test_the_life_column_is_the_last_that_the_line_gives():
    def after_attack(game, attack):
        game.hurt(attack.target, 1)

    [line] = lines(with_hooks(f"{TRIO}; fight", after_attack=after_attack), "attack Bat dice=20,3")
    assert columns(line)[2:4] == ("−4", "5/9")


def test_an_attacker_whom_no_sentence_names_stays_unknown():
    def life_changed(game, creature, change):
        if creature.name == "Bat":
            game.new_line()
            game.strike(game.creatures[2], game.creatures[0])

    for hero, actor in ((None, "Cur"), ("Ana", "")):
        assert (
            lines(with_hooks(TRIO, life_changed=life_changed), "damage Bat 1", hero)[1].outcome.actor == actor
        )


def test_a_roll_below_zero_is_no_false_equation():
    assert Evening(TRIO).run("damage Bat 1d6-4 dice=1") == "Damage 1d6-4 = -3 → 0. Bat 9/9"


def test_the_app_names_a_rule_by_its_title_and_run_by_its_id():
    evening = Evening(DUEL, "oeil-noir", ["coup-de-maitre"])
    assert evening.run("attack Ork dice=1,3").endswith("[coup-de-maitre]")
    assert "Coup de maître, armour counts: yes → no." in [line.text for line in lines(evening, "why")]
    assert lines(evening, "rule off coup-de-maitre")[0].text == "The house rule Coup de maître is off."
    table = evening.table
    translate = Translator("fr", table.rules.plugins, find_plugin=table.find_plugin)
    log = read_log(table.store, Visibility(table.campaign, Seat()), translate)
    assert [line.rule_titles for line in log if line.rules] == [("Coup de maître",)]
    assert translate.plugin_title("weapon-breakage") != "Weapon breakage"
    assert translate.plugin_title("long-gone") == "long-gone"
    assert evening.run("rule on coup-de-maitre") == "The house rule coup-de-maitre is on."


def test_an_undo_notice_is_in_the_scene_of_its_step():
    evening = Evening(TRIO)
    evening.run("add Rat life=3", Seat(scene="cellar"))
    assert [lines(evening, command)[0].scene for command in ("undo", "redo")] == ["cellar", "cellar"]
    evening.run("scene attic")
    assert [lines(evening, command)[0].scene for command in ("undo", "redo")] == ["main", "attic"]


# A hero, then a foe's stats.
SYSTEMS = {
    "oeil-noir": ("courage=12 at=15 pr=1", "courage=9 at=14 pa=6 pr={armour} damage=1d6+1"),
    "baston": ("combat=3 dexterity=2 armour=2", "difficulty=2 damage=2"),
    "dh2": ("", "bonus=1"),
    "generic": ("attack=4", "attack=3 defence=9"),
}
RULES = {"oeil-noir": ["coup-de-maitre", "poison-halving", "weapon-breakage"]}


def player_log(system, seed, armour):
    """A random game against `Dragon`, whom players know as `Shape`, and `Lurker`, who stays hidden."""
    hero, foe = (stats.format(armour=armour) for stats in SYSTEMS[system])
    evening = Evening(system=system, rules=RULES.get(system, ()))
    table, rng = evening.table, Random(seed)
    table._rng.seed(seed)
    evening.run(f"hero Alf life=400 {hero}; add Dragon life={7000 + armour} alias=Shape {foe}")
    evening.run(f"add Lurker hidden life=7000 {foe}; damage Dragon 1000; fight")
    moves = [
        *["attack Dragon by Alf", "attack Alf by Dragon"] * 3,
        *(f"{verb} {who} 1d6" for verb in ("damage", "heal") for who in ("Alf", "Dragon", "Lurker")),
        *("attack Lurker by Alf", "damage Dragon 4 armour=yes", "poison Dragon", "rest Dragon", "next"),
    ]
    for move in rng.choices(moves, k=40):
        evening.send(move)
        evening.run("hide Lurker")  # In Baston it strikes back, which reveals it.
    return list(read_log(table.store, Visibility(table.campaign, evening.seat("Alf")), Translator()))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_player_learns_nothing_from_an_outcome_that_its_sentences_do_not_tell(system, seed):
    log = player_log(system, seed, armour=0)
    told = [line for line in log if line.outcome]
    assert {line.outcome.target for line in told} == {"Alf", "Shape"}
    for text, outcome in ((line.text, line.outcome) for line in told):
        assert not re.search("Dragon|Lurker", repr(outcome))
        assert all(words in text for words in (outcome.actor, outcome.target, outcome.life))
        assert set(re.findall(r"\d+", " ".join(outcome.details))) <= set(re.findall(r"\d+", text))
        if outcome.target == "Shape":
            assert not re.search(r"\d", outcome.result + outcome.life)
    # Against a foe with other secret numbers, the same sentences come with the same outcome.
    twins = [(a, b) for a, b in zip(log, player_log(system, seed, armour=9), strict=True) if a.text == b.text]
    assert len(twins) > len(log) / 2
    assert [a.outcome for a, _ in twins] == [b.outcome for _, b in twins]


@pytest.mark.parametrize(("words", "details"), [("Sneak attack {sum}", ("Sneak attack 3",)), ("{sum}", ())])
def test_a_bare_amount_is_left_to_its_column_unless_a_plugin_has_words_for_it(words, details):
    def damage_rolled(attack):
        attack.explain_damage(words, sum=3)

    evening = with_hooks(f"{TRIO}; fight", damage_rolled=damage_rolled)
    [line] = lines(evening, "attack Bat by Ana dice=19,3")
    assert (line.outcome.result, line.outcome.details[1:]) == ("−3", details)
