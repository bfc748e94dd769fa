"""Where letters are keys, a word typed by mistake never plays the game."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravent.core.model.seat import player_seat
from paravent.tui.keys.keymap import Keymap
from paravent.tui.keys.words import Letters, SlowWords, judge
from tests.tui.driver import ALF_AND_ORKS, make_table, seated
from tests.tui.test_questions import BASTON

FIGHT = ALF_AND_ORKS + "fight"
COMMANDS = list(make_table().rules.verbs)
LETTERS = Letters(lambda key: action.effect if (action := Keymap({}).action_of(key)) else None, COMMANDS)


def verdict(text, ending):
    """What the queue makes of a text that is typed without a pause."""
    for length in range(1, len(text) + 1):
        if (found := judge(text[:length], LETTERS)) in ("keys", "word"):
            return found
    return judge(text, LETTERS, ending)


@pytest.mark.parametrize(
    "keys", ["a", "an", "anan", "a a ", "ttt", "uu", "fan", "anu", "and7", "nh2d6", "ans", "a14"]
)
def test_the_rhythms_of_a_fight_are_keys(keys):
    assert verdict(keys, "stopped") == "keys"


@pytest.mark.parametrize(
    "text", ["not", "att", "the orc", "and then", "no way", "un orc", "tu vas", "a goblin", "ah bon"]
)
def test_the_start_of_a_sentence_is_a_word(text):
    assert verdict(text, "stopped") == "word"


@given(
    st.sampled_from([name for name in COMMANDS if LETTERS.effect_of(name[0]) == "acts"]), st.text(max_size=12)
)
def test_no_command_acts_through_its_letters(command, rest):
    assert verdict(f"{command} {rest}", "stopped") == verdict(command, "submitted") == "word"


@given(st.text("antufyvg <>dhseox7é", min_size=1, max_size=14), st.sampled_from(["stopped", "submitted"]))
def test_a_run_that_has_ended_never_waits(text, ending):
    assert judge(text, LETTERS, ending) in ("keys", "word")


@pytest.mark.parametrize(
    "line", ["note I attack", "attack Ork 2", "damage Alf 3", "set Alf at=12", "end", "give Alf dague"]
)
@pytest.mark.parametrize("slowly", [False, True])
async def test_a_command_typed_with_a_creature_picked_is_that_command_alone(line, slowly):
    table, typed = make_table(FIGHT), make_table(f"{FIGHT}\n{line}")
    async with seated(table) as screen:
        await screen.press("down")
        await (screen.press_slowly if slowly else screen.press)(*line, "enter")
        assert screen.commands()[-1] == line
        if not slowly:
            assert screen.commands()[-2] == "fight"
        if "attack" not in line.split()[:1]:  # Its dice are others, after those that were taken back.
            assert table.campaign == typed.campaign
        assert (screen.session.scene.round, screen.dialogs) == (int(line != "end"), [])


@pytest.mark.parametrize("line", ["attaque Ork 2", "atack Ork 2", "annuler tout", "soigner Alf 3"])
async def test_a_french_or_misspelt_command_typed_slowly_plays_nothing(line):
    table = make_table(FIGHT)
    before = table.campaign
    async with seated(table) as screen:
        await screen.press_slowly("down", *line)
        assert (table.campaign, screen.dialogs) == (before, [])
        assert screen.app.table_screen.bar.prompt.value == line


@pytest.mark.parametrize(("gap", "found"), [(1.9, ("set", 7)), (2.1, None)])
def test_slow_letters_spell_a_command_unless_two_seconds_part_them(gap, found):
    words = SlowWords()
    for index, letter in enumerate("set"):
        words.note(letter, at=100 + index * gap, mark=7)
    assert words.command(COMMANDS) == found


def test_no_key_followed_by_a_command_is_taken_for_a_misspelt_command():
    for command in COMMANDS:
        for typed in (keys + command[:length] for keys in ("m", "n", "an") for length in (4, 9, 30)):
            words = SlowWords()
            words.note(typed, at=0, mark=0)
            assert words.command(COMMANDS) is None or typed in COMMANDS, typed


async def test_exit_quits_and_is_no_effect_called_xit():
    table = make_table(FIGHT)
    async with seated(table) as screen:
        await screen.press("down", "'exit", "enter")
        assert (screen.app.is_running, next(table.store.backwards())[1].command) == (False, "fight")


async def test_a_sentence_is_refused_and_plays_nothing():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "'the orc runs away", "enter")
        assert screen.commands()[-1] == "fight"
        assert 'no command "the"' in screen.text


async def test_a_n_a_n_plays_at_any_speed():
    for press in ("press", "press_slowly"):
        async with seated(make_table(FIGHT)) as screen:
            await getattr(screen, press)("down", "a", "n", "a", "n", "a", "space")
            assert [line.split()[0] for line in screen.commands()[-6:]] == ["attack", "next"] * 3


@pytest.mark.parametrize("dice", ["", "table real-dice=all\n"])
async def test_a_note_typed_while_a_question_is_up_answers_nothing(dice):
    async with seated(make_table(dice + BASTON, "baston")) as screen:
        await screen.run("attack Brute" + ("" if dice else " dice=2,3"))
        question = screen.table.waiting["main"].question
        await screen.run("note ouch")
        assert screen.commands()[-1] == "note ouch"
        assert screen.table.waiting["main"].question is question


async def test_an_answer_can_be_typed_in_full():
    async with seated(make_table(BASTON, "baston"), language="fr") as screen:
        await screen.run("attack Brute dice=2,3", "non")
        assert screen.sheet("Ysane").life == 6


async def test_a_players_note_does_not_pass_their_turn():
    table = make_table(FIGHT)
    async with seated(table, player_seat(table.campaign, "Alf"), remote=True) as screen:
        await screen.press("down", "'note I attack", "enter")
        assert screen.commands()[-2:] == ["fight", "note I attack"]


async def test_a_letter_acts_on_the_creature_that_was_picked_when_it_was_pressed():
    async with seated(make_table(FIGHT)) as screen:
        await screen.press("down", "a", "down")
        assert screen.commands()[-1] == 'attack "Ork 1"'
