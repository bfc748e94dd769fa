"""What was secret stays secret, whatever happens to the campaign file."""

import re
from random import Random

import pytest

from paravent.core.model.seat import Seat, player_seat
from paravent.core.model.visibility import Visibility
from paravent.seats.translator import Translator
from paravent.seats.views.log import read_log
from paravent.storage import open_table
from tests.storage.tools import REGISTRY, session

PLOT = "add Vampire life=9\nset Vampire alias=Innkeeper\nadd Assassin life=9\nhide Assassin"


def players_log(path, hero="Éloïse"):
    with open_table(path, REGISTRY) as opened:
        campaign = opened.table.campaign
        visibility = Visibility(campaign, player_seat(campaign, hero))
        return "\n".join(line.plain() for line in read_log(opened.table.store, visibility, Translator()))


def edit(path, pattern, new=""):
    text, count = re.subn(pattern, new, path.read_text("utf-8"), flags=re.DOTALL)
    assert count
    path.write_text(text, "utf-8")


def delete_monster(path, name):
    edit(path, rf'\[\[monsters\]\]\nname = "{name}".*?\n\n')


@pytest.mark.parametrize("kept", range(4))
@pytest.mark.parametrize("later", ["", "add Loup x3", "hero Alf life=9\nhero Bob life=9"])
def test_an_earlier_file_tells_no_secret_even_once_its_ids_are_used_again(inn, kept, later):
    steps = PLOT.splitlines()
    session(inn, "\n".join(["note Il pleut", *steps[:kept]]))
    earlier = inn.read_bytes()
    session(inn, "\n".join(steps[kept:]))
    inn.write_bytes(earlier)
    session(inn, later)
    for hero in ["Éloïse", *re.findall(r"hero (\w+)", later)]:
        log = players_log(inn, hero)
        assert ("Vampire" in log, "Assassin" in log, "Il pleut" in log) == (False, False, True)


def test_a_monster_deleted_by_hand_is_secret_and_the_others_stay(inn):
    session(inn, f"{PLOT}\nadd Loup\nadd Ork\nremove Ork")
    delete_monster(inn, "Assassin")
    assert players_log(inn).splitlines()[::-1] == [
        "Innkeeper arrives.",
        "Loup arrives.",
        "Ork arrives.",
        "Ork leaves the table.",
    ]
    delete_monster(inn, "Vampire")
    assert "Vampire" not in players_log(inn)


def test_removed_creatures_stay_secret_without_their_masks(inn):
    session(inn, f"{PLOT}\nremove Vampire,Assassin")
    edit(inn, r"\[masks\].*")
    assert players_log(inn).splitlines() == ["Innkeeper leaves the table.", "Innkeeper arrives."]


def test_one_that_was_hidden_by_hand_and_then_deleted_stays_secret(inn):
    session(inn, "add Assassin life=9")
    edit(inn, 'name = "Assassin"', 'name = "Assassin"\nhidden = true')
    assert players_log(inn) == ""
    delete_monster(inn, "Assassin")
    assert players_log(inn) == ""


def test_an_ordinary_edit_hides_nothing(inn):
    session(inn, "add Loup x2\nrename loup1 to Croc\nfight\ndamage elo 1\ndamage Croc 99\nend")
    before = players_log(inn)
    for pattern, new in [("courage = 12", "courage = 13"), ("id = 3", "id = 30"), ('"Éloïse"', '"Éloise"')]:
        edit(inn, pattern, new)
        session(inn, "note secret suite")
        assert players_log(inn) == before


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_hero_who_gets_a_used_id_does_not_get_its_secrets(inn, by_hand):
    session(inn, "damage elo 1")
    earlier = inn.read_text("utf-8")
    with open_table(inn, REGISTRY) as opened:
        opened.table.execute("hero Bob life=9", Seat())
        assert opened.table.execute("note secret I stole it", player_seat(opened.table.campaign, "Bob")).ok
    edit(inn, "courage = 12", "courage = 13")
    assert "I stole it" in players_log(inn, "Bob")
    inn.write_text(earlier + '[[heroes]]\nname = "Cyd"\nlife = 9\n' * by_hand, "utf-8")
    assert session(inn, "" if by_hand else "hero Cyd life=9").table.campaign.creatures[2].name == "Cyd"
    assert "I stole it" not in players_log(inn, "Cyd")


@pytest.mark.parametrize("seed", range(12))
def test_no_change_of_file_shows_a_name_that_the_log_was_keeping(inn, seed):
    rng, versions, names = Random(seed), [inn.read_bytes()], []
    for number in range(40):
        name = rng.choice(names) if names else ""
        if name and rng.random() < 0.2:
            before = players_log(inn)
            inn.write_bytes(rng.choice(versions))
            after, present = players_log(inn), inn.read_text("utf-8")
            assert [n for n in names if n in after and n not in before and n not in present] == []
            continue
        line = rng.choice([f"hide {name}", f"set {name} alias=Masque", f"remove {name}", f"damage {name} 1"])
        if not name or rng.random() < 0.3:
            names.append(f"Bête{number:02}x")
            line = f"add {names[-1]} life=9"
        with open_table(inn, REGISTRY) as opened:
            opened.table.execute(line, Seat())
        versions.append(inn.read_bytes())


def test_a_wrong_hero_is_offered_no_secret_name(inn, cli):
    session(inn, "hero Spy life=9\nhide Spy\nhero Prince life=9 alias=Beggar")
    for typed in ("Zzz", "Spi", "Prance"):
        code, out, errors = cli("run", inn, "--as", typed)
        assert (code, out, errors.strip()) == (1, "", f'No hero is called "{typed}". Choose from: Éloïse.')


def test_a_hero_who_gets_anothers_id_reads_nothing_of_what_that_one_saw(inn):
    earlier = inn.read_bytes()
    session(inn, "scene crypte\nhero Vex life=9 side=rivaux\nnote Le coffre est piégé")
    inn.write_bytes(earlier + b'[[heroes]]\nname = "Alf"\nlife = 9\n')
    session(inn, "note Plus tard")
    assert "piégé" not in players_log(inn, "Alf")
