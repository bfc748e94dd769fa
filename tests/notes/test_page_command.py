"""The `page` command, for the GM and for each other seat."""

import pytest

from paravent.core.model.seat import Seat
from paravent.seats.session import OpenedPage, Session
from paravent.seats.translator import Translator
from paravent.seats.views.completion import complete
from paravent.seats.views.replies import reply_error, reply_lines
from tests.storage.conftest import cli  # noqa: F401
from tests.storage.tools import read, session
from tests.tui.driver import make_table, play

ALF, BERT = Seat("player", 1), Seat("player", 2)


@pytest.fixture
def table():
    return make_table(
        """hero Alf life=9
hero Bert life=9
party jeudi with Bert
party main
page Lettre text="Venez seul, dit [[Le traître|un ami]]. %% Il ment. %%"
page Le traître text="Il a écrit la [[Lettre]]." """
    )


def told(table, line, seat=None):
    seat = seat or Seat()
    reply = table.execute(line, seat)
    return reply_error(table, seat, reply, Translator()) or " ".join(
        reply_lines(table, seat, reply, Translator())
    )


def test_reading_is_no_step_of_undo(table):
    assert told(table, "page traitre") == "Le traître Il a écrit la [[Lettre]]. Linked from: Lettre."
    play(table, "page\nundo")
    assert [page.name for page in table.campaign.pages] == ["Lettre"]


def test_only_the_party_that_was_handed_a_page_reads_it(table):
    play(table, "page Lettre révéler")
    assert told(table, "page lettre", ALF) == told(table, "page Lettre", Seat("spectator"))
    assert told(table, "page lettre", ALF) == "Lettre Venez seul, dit un ami."
    assert told(table, "page Lettre", BERT) == 'No page is called "Lettre". There is none yet.'
    assert "Lettre" in told(table, "recap", ALF) and "Lettre" not in told(table, "recap", BERT)
    play(table, "page Lettre hide")
    assert "There is none yet" in told(table, "page Lettre", ALF)


@pytest.mark.parametrize(
    "line", ["page", "page L", "page Le traître", "page Le traitr reveal", "page Le text=x"]
)
def test_a_player_gets_the_same_answer_whether_or_not_a_secret_page_exists(table, line):
    play(table, "page Lettre reveal")
    before = told(table, line, ALF), complete(table.look(ALF), "page ")
    play(table, "page Le traître forget")
    assert (told(table, line, ALF), complete(table.look(ALF), "page ")) == before


def test_a_page_written_again_after_it_was_forgotten_is_secret(table):
    play(table, "page Lettre reveal\npage Lettre forget\npage Lettre text=Autre")
    assert "no page" in told(table, "page", ALF)


def test_each_party_keeps_what_it_is_handed_on_a_joint_evening_and_nothing_older(table):
    play(table, "page Le traître reveal\nparty main with Bert\npage Lettre reveal")
    assert told(table, "page", BERT) == "Pages: Lettre."
    play(table, "party jeudi with Bert")
    assert (told(table, "page", BERT), told(table, "page", ALF)) == (
        "Pages: Lettre.",
        "Pages: Le traître, Lettre.",
    )


def test_a_link_in_a_text_that_is_read_aloud_shows_only_its_label(table):
    play(table, 'scene main text="Voici [[Le traître|un ami]]. ![[Lettre]]"')
    assert "Voici un ami. " in told(table, "show", ALF)
    assert Session(table, ALF, "en").scene.text.strip() == "Voici un ami."


def test_links_and_handouts_follow_a_renamed_page(table):
    play(table, 'scene main notes="[[lettre#Fin]]"\npage Lettre reveal\npage Lettre name=Billet')
    assert told(table, "page Billet").endswith("Linked from: Le traître, main.")
    assert table.campaign.pages[1].text == "Il a écrit la [[Billet|Lettre]]."
    assert told(table, "page", ALF) == "Pages: Billet."
    assert "is taken" in told(table, 'page Billet name="le traitre"')


def test_the_players_view_reads_as_the_players_do(table):
    gm = Session(table, Seat(), "en")
    gm.set_players_view(True)
    assert gm.run("page Lettre") and not gm.popups
    assert not gm.run("page Lettre reveal")
    assert gm.popups == [OpenedPage("Lettre", is_new=True)]


def test_handouts_are_saved_and_a_link_to_nothing_is_a_warning(tmp_path, cli):  # noqa: F811
    path = tmp_path / "mill.toml"
    path.write_text('system = "generic"\n', "utf-8")
    session(path, 'page Maud text="[[Mand]] ![[map.png]] [[Maud]]"\npage Maud reveal')
    assert read(path.read_bytes()).campaign.parties["main"].handouts == ("Maud",)
    code, out, errors = cli("check", path)
    assert (code, "1 warning" in out) == (0, True)
    line = next(n for n, text in enumerate(path.read_text("utf-8").split("\n"), 1) if "Mand" in text)
    assert f"line {line}: Maud: The link [[Mand]] leads to nothing. Did you mean Maud?" in errors
