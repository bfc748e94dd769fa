"""Players' rights, what they may know, and questions."""

import pytest

from paravent import tr
from paravent.core.model.seat import Seat
from paravent.seats.translator import Translator
from paravent.seats.views.replies import reply_json
from tests.core.playing import TRIO, Evening, with_hooks


@pytest.mark.parametrize(
    "line",
    ["heal Ana 1", "undo", "why", "auto", "flee Bat", "attack Ana by Bat", "wield Bat axe", "roll d6 dice=6"],
)
def test_a_player_may_not(line):
    evening = Evening(f"{TRIO}; give Bat axe damage=3; fight")
    evening.refuse(line, evening.seat("Ana"))
    evening.run(line)


def test_a_player_acts_once_and_on_their_turn():
    evening = Evening(f"{TRIO}; fight; table player-dice=yes")
    ana = evening.seat("Ana")
    evening.run("attack Bat dice=1", ana)
    assert "already acted" in evening.refuse("attack Bat by Ana", ana)
    evening.run("next; roll d6; note hello; show", ana)
    assert "not your turn" in evening.refuse("next", ana)


def test_a_spectator_only_watches_scenes_with_heroes():
    evening, screen = Evening(f"{TRIO}; move Bat to crypt"), Seat("spectator")
    assert "only watches" in evening.refuse("note hello", screen)
    assert "crypt" not in evening.refuse("scene cryp", screen)


def test_a_seat_whose_hero_is_undone_doesnt_get_the_monster_that_takes_its_id():
    evening = Evening("hero Ana life=5")
    ana = evening.seat("Ana")
    evening.run("undo; add Wraith life=4711 hidden")
    assert "no longer" in evening.refuse("show", ana)
    assert "Wraith" not in evening.seen_by(ana)


@pytest.mark.parametrize(
    "script",
    [
        "add Wraith life=9 hidden; fight; effect Ana hex until=end:Wraith; remove Wraith",
        "add Wraith life=9; fight; damage enemies 1; hide Wraith; rename Wraith to Imp; remove Imp",
        "add Wraith life=9; rename Wraith to Imp; set Imp alias=Stranger",
        "add Wraith life=9 alias=Stranger; fight; attack Ana by Wraith; remove Wraith; undo",
        "note secret Wraith; note Secret: Wraith; note secret\u00a0Wraith; set Bat notes=Wraith",
        "set Bat life=4711 max_life=4711 defence=4711; fight; attack Bat; roll 4711 secret",
        "scene Wraith; add Imp life=4711; note Wraith; scene main",
    ],
)
def test_a_secret_leaves_no_trace(script):
    evening = Evening(f"{TRIO}; {script}")
    ana = evening.seat("Ana")
    seen = evening.seen_by(ana) + evening.run("show", ana) + evening.refuse("show Wraitt", ana)
    assert "Wraith" not in seen
    assert "4711" not in seen


def test_players_are_told_of_victory_by_what_they_see():
    evening = Evening(f"{TRIO}; hide Cur; fight")
    assert "hidden foes" in evening.run("damage Bat 9")
    seen = evening.seen_by(evening.seat("Ana"))
    assert "Only one side is left standing: party." in seen
    assert "Only one side" in evening.run("damage Cur 9")
    assert evening.seen_by(evening.seat("Ana")) == seen


def test_the_reply_to_a_secret_roll_tells_another_seat_nothing():
    evening = Evening(f"{TRIO}; hero Eve life=5")
    reply = evening.table.execute("roll d20 secret", evening.seat("Ana"))
    own, other = (
        reply_json(evening.table, evening.seat(name), reply, Translator()) for name in ("Ana", "Eve")
    )
    assert (len(own["log"]), own["dice"]) == (1, [own["result"]])
    assert (other["log"], other["dice"], other["result"]) == ([], [], None)


def test_a_player_doesnt_get_a_foes_dice():
    evening = Evening("hero Ana life=9 courage=30 at=19; add Ork; fight", "oeil-noir")
    reply = evening.table.execute("attack Ork", evening.seat("Ana"))
    own = [die.face for die in reply.dice if "Ork" not in str(die.purpose)]
    assert len(own) < len(reply.dice)
    assert reply_json(evening.table, evening.seat("Ana"), reply, Translator())["dice"] == own


def test_a_hidden_hero_doesnt_sign_the_log():
    evening = Evening(f"{TRIO}; hero Eve life=5")
    evening.run("roll d6", evening.seat("Eve"))
    evening.run("hide Eve")
    assert "Eve" not in evening.seen_by(evening.seat("Ana"))


def test_a_player_can_name_each_of_several_strangers():
    evening = Evening(f"{TRIO}; add Imp x2 life=9 alias=Shape initiative=1; table player-dice=yes; fight")
    evening.run("attack shape2 dice=20,4", evening.seat("Ana"))
    assert evening["Imp 2"]["life"] == 5


def waiting(seat):
    """Ana's attack has hit, on a die that the program rolled, and waits for its damage."""
    evening = Evening(f"{TRIO}; set Ana attack=50; fight; table real-dice=heroes")
    assert evening.table.execute("attack Bat", seat).question.sides == 20
    assert evening.table.answer("", seat).question.sides == 6
    return evening


def test_a_real_die_is_asked_for_until_it_is_a_face():
    gm = Seat(interactive=True)
    evening = waiting(gm)
    assert evening.table.answer("7", gm).question
    assert not evening.table.answer("6", evening.seat("Ana")).ok
    assert evening.table.answer(" 4 ", gm).ok
    assert evening["Bat"]["life"] == 5


def test_cancelling_is_no_reroll():
    gm = Seat(interactive=True)
    evening = waiting(gm)
    face = evening.table.waiting["main"].inputs.dice[0].face
    for _ in range(3):
        evening.table.cancel(gm)
        evening.run("roll d20")
        evening.table.execute("attack Bat", gm)
        evening.table.answer("", gm)
        assert evening.table.waiting["main"].inputs.dice[0].face == face


def test_while_a_question_waits_seats_may_look_and_talk():
    gm = Seat(interactive=True, scene="main")
    evening = waiting(gm)
    for line in ("damage Bat 1", "undo", "next"):
        assert "question is waiting" in evening.refuse(line)
    evening.run("note hurry; roll d6; show", evening.seat("Ana"))
    evening.run("scene cave", gm)
    assert evening.table.answer("4", gm).ok
    assert (evening["Bat"]["life"], gm.scene) == (5, "cave")


def test_a_seats_own_change_of_scene_is_no_step():
    evening, gm = Evening(f"{TRIO}; damage Ana 1"), Seat(scene="main")
    evening.run("scene cave; undo", gm)
    assert evening["Ana"]["life"] == 20


def test_a_player_chooses_only_for_their_own():
    answers = {}

    def ask_all(game):
        answers.update({who.name: game.confirm("Duck?", who, default=False) for who in game.creatures})

    evening = with_hooks(f"{TRIO}; fight", turn_ended=ask_all)
    evening.run("next choose=yes", evening.seat("Ana"))
    assert answers == {"Ana": True, "Bat": False, "Cur": False}


def test_a_list_loses_the_items_that_name_a_hidden_creature():
    def roll_call(game):
        game.say("Here: {all}.", all=[tr("{who}!", who=who) for who in game.creatures], public=True)

    evening = with_hooks(f"{TRIO}; hide Bat; fight", round_started=roll_call)
    assert "Here: Ana!, Cur!." in evening.seen_by(evening.seat("Ana"))


BASTON = "hero Ana combat=3 dexterity=2 life=8 armour=1; add Wraith difficulty=99 damage=2 life=30"


def test_a_hidden_monster_that_strikes_back_is_revealed():
    evening = Evening(f"{BASTON} hidden; fight dice=6,6,1,1; attack Wraith dice=1,2 choose=no", "baston")
    assert evening.send("show", evening.seat("Ana"))["state"]["order"] == ["Ana", "Wraith"]


def test_a_test_with_real_dice_is_refused_while_a_question_waits():
    evening, seat = Evening("hero Ana life=9; table real-dice=heroes", "5e"), Seat(interactive=True)
    assert evening.table.execute("test Ana dex", seat).question
    assert "A question is waiting" in evening.refuse("test Ana str", seat)


def test_a_player_reads_their_own_dice_but_not_the_foes_number():
    evening = Evening(f"{BASTON}; fight dice=6,6,1,1; table player-dice=yes", "baston")
    log = evening.run("attack Wraith dice=2,5", evening.seat("Ana"))
    assert "2+5 rolled, miss" in log
    assert "99" not in log


def test_a_player_who_has_seen_the_dice_cannot_take_the_attack_back():
    evening = Evening(f"{BASTON}; fight dice=6,6,1,1; table player-dice=yes", "baston")
    ana = evening.seat("Ana", interactive=True)
    assert evening.table.execute("attack Wraith dice=1,2", ana).question
    assert not evening.table.cancel(ana).ok
    assert evening.table.cancel(Seat()).ok


def test_an_alias_is_never_given_twice():
    evening = Evening(
        f"{TRIO}; add Imp x2 life=1 alias=Shade; encounter save Den; encounter Den; set Bat alias=ana"
    )
    evening.run("set Cur alias=Hound; set Cur alias=Hound")
    names = list(evening.send("show", evening.seat("Ana"))["state"]["creatures"])
    assert [name for name in names if name[-1].isdigit() and name[:3] not in ("Bat", "Cur")] == [
        "ana 2",
        "Shade 1",
        "Shade 2",
        "Shade 3",
        "Shade 4",
    ]
    assert "Hound" in names


def test_odds_say_when_they_count_on_an_answer():
    evening = Evening(f"{BASTON}; fight dice=6,6,1,1", "baston")
    assert "at their default" in evening.run("odds Wraith")
    assert "at their default" not in evening.run("set Ana armour=0; odds Wraith")
