"""Who reads what, in the cases that a GM meets."""

import shutil
from pathlib import Path

import pytest

from paravent.core.model.seat import Seat
from paravent.seats.session import Session
from paravent.seats.sharing.newcomers import bring_in, make_hero
from paravent.storage import open_table
from tests.core.playing import Evening
from tests.secrets.outputs import everything_of, exports_of
from tests.storage.tools import REGISTRY, session

TV = "television"


def read_by(evening, hero):
    seat = Seat("spectator") if hero == TV else evening.seat(hero)
    return everything_of(Session(evening.table, seat, "en"))


def test_a_restored_backup_keeps_the_recap_as_secret_as_the_log(inn):
    session(inn, "damage elo 1")
    earlier = inn.read_bytes()
    script = "add Ghoul life=9; add Wight life=9; add Loup; damage enemies 99"
    script += "; set Ghoul alias=Stranger; hide Wight"
    session(inn, script.replace("; ", "\n"))
    with open_table(inn, REGISTRY) as opened:
        assert "Beaten: Stranger, Loup." in exports_of(opened)
    inn.write_bytes(earlier)
    with open_table(inn, REGISTRY) as opened:
        told, to_the_gm = exports_of(opened), exports_of(opened, players=False)
    assert "Ghoul" not in told and "Wight" not in told
    assert "Beaten: Ghoul, Wight, Loup." in to_the_gm


@pytest.mark.parametrize("loner", ["hero Vex life=9 side=rivals", "hero Vex life=9; hide Vex"])
@pytest.mark.parametrize("is_first", [False, True])
def test_where_a_rival_or_a_hidden_hero_is_alone_stays_secret(loner, is_first):
    alone = f"scene Lair text=Damp; {loner}; add Hag life=1; damage Hag 1; note Plot; go Attic; scene main"
    evening = Evening(f"{alone}; hero Ana life=9" if is_first else f"hero Ana life=9; {alone}")
    evening.run("say Scheme", evening.seat("Vex"))
    evening.run("scene Attic")
    words = ["Lair", "Hag", "Plot", "Attic", "Scheme"]
    for reader in ("Ana", TV):
        assert [word for word in words if word in read_by(evening, reader)] == []
    assert [word for word in words if word in read_by(evening, "Vex")] == words
    assert "Attic" not in evening.refuse("scene Atic", Seat("spectator"))


def test_what_was_prepared_before_any_hero_is_the_gms():
    evening = Evening("add Mimic life=9; note Trap; scene main text=Dust; say Welcome")
    assert [word for word in ("Mimic", "Trap", "Dust", "Welcome") if word in read_by(evening, TV)] == [
        "Welcome"
    ]
    evening.run("move Mimic to cellar; hero Ana life=9")
    assert "Mimic" not in read_by(evening, "Ana") + read_by(evening, TV)


def test_a_newcomer_learns_the_past_of_their_own_side_alone():
    evening = Evening("hero Ana life=9; note Oath; hero Bo life=9; hero Vex life=9 side=rivals")
    assert ("Oath" in read_by(evening, "Bo"), "Oath" in read_by(evening, "Vex")) == (True, False)


def test_a_rival_elsewhere_keeps_nothing_from_a_newcomer_and_gains_nothing_by_changing_sides():
    evening = Evening(
        "hero Ana life=9; hero Vex life=9 side=rivals; move Vex to lair; note Oath; hero Bo life=9"
    )
    evening.run("move Vex to main; set Vex side=party")
    assert ("Oath" in read_by(evening, "Bo"), "Oath" in read_by(evening, "Vex")) == (True, False)


def test_spectators_follow_heroes_who_all_have_another_side():
    assert "Duel" in read_by(Evening("hero Ana life=9 side=red; hero Bo life=9 side=blue; note Duel"), TV)


def test_a_screen_keeps_the_partys_past_while_a_rival_is_elsewhere():
    evening = Evening("hero Ana life=9; hero Vex life=9 side=rivals; move Vex to lair; note Oath; go hall")
    feed = Session(evening.table, Seat("spectator"), "en").feed
    feed.read_older(99)
    assert "Oath" in [line.text for line in feed.lines]


@pytest.mark.parametrize(
    ("script", "scene"),
    [
        ("hero Ana life=9; go Gate; scene Throne text=Gold", "Gate"),
        ("hero Ana life=9; hero Bo life=9; move Bo to Gate; scene Gate", "Gate"),
        ("hero Ana life=9; scene Lair; hero Vex life=9 side=rivals", "main"),
        ("scene Throne text=Gold", "main"),
    ],
)
def test_an_accepted_hero_joins_the_party(script, scene):
    table = Evening(script).table
    looked_at, hero = table.campaign.scene, make_hero(table, "Cy", {"life": "9"})
    reply = table.apply("hero Cy", lambda tx: bring_in(tx, hero, "main"), Seat())
    assert (table.campaign.creatures[reply.result].scene, table.campaign.scene) == (scene, looked_at)


def test_an_imported_hero_joins_the_party(inn, tmp_path, cli):
    session(inn, "go Porte\nscene Trône text=Or")
    (tmp_path / "heroes.csv").write_text("name,life\nAlf,9\n", "utf-8")
    assert cli("import", inn, tmp_path / "heroes.csv", "--heroes")[0] == 0
    assert {sheet.scene for sheet in session(inn).table.campaign.creatures.values()} == {"Porte"}


def test_a_player_reads_their_total_and_no_dc():
    evening = Evening("hero Ana life=30 dex=12; add Hell Hound", system="5e")
    assert "15 ≥ DC 14, success" in evening.run("test Ana dex dc=14 dice=14")
    evening.run("act Fire Breath on Ana by Hell dice=1,1,1,1,1,3")
    seen = read_by(evening, "Ana")
    assert "Ana, Dexterity: 14+1 = 15, success." in seen and "Dexterity save: 3+1 = 4, failure." in seen
    assert "DC" not in seen


def test_an_alias_hides_the_names_of_actions_from_then_on_and_before():
    evening = Evening("hero Ana life=30; add Pirate Captain", system="5e")
    evening.run("act Captain's Charm on Ana by Pirate dice=1")
    assert "Pirate Captain uses Captain's Charm." in read_by(evening, "Ana")
    evening.run("set Pirate alias=Stranger")
    seen = read_by(evening, "Ana")
    assert "Stranger uses an ability." in seen and "charmed" in seen
    assert "Captain" not in seen
    evening.run("set Pirate alias=")
    assert "Stranger turns out to be Pirate Captain." in read_by(evening, "Ana")


def test_an_alias_hides_the_name_of_a_spell_on_its_target_too():
    script = (
        "hero Alf life=9; spell Hex cost=1 effect=at=-3 rounds=3; add Witch life=9 astral=9 alias=Pilgrim"
    )
    seen = read_by(Evening(f"{script}; cast Hex on Alf by Witch", "oeil-noir"), TV)
    assert "Pilgrim casts a spell on Alf. Alf: unknown effect (AT -3" in seen
    assert "Hex" not in seen


def test_a_hero_reads_their_own_save_against_a_hidden_caster():
    evening = Evening("hero Ana life=9; add Mage slots=4 hidden; cast Bane on Ana by Mage dice=1", "5e")
    seen = read_by(evening, "Ana")
    assert "Ana, Charisma save: 1, failure." in seen and "Mage" not in seen


def test_a_hero_reads_what_a_monster_gives_them():
    script = "hero Ana life=9; add Ogre life=9 money=30; give Ogre Key; hand Key to Ana by Ogre"
    seen = read_by(Evening(f"{script}; pay Ogre 10 to Ana"), "Ana")
    assert "Ogre hands Key to Ana." in seen and "Ogre pays 10 coins to Ana." in seen
    assert "20 coins" not in seen


def test_players_cannot_tell_an_item_with_notes_from_its_twin():
    def evening(notes):
        return Evening(
            f"hero Ana life=1 max_life=9; loot tonic heal=1 {notes}; loot tonic heal=1; loot tonic heal=2"
        )

    plain, poisoned = evening(""), evening("notes=poison")
    for line in ("show", "take tonic #1 x3", "take tonic", "take tonic #1b", "take tonic #1 x2", "use tonic"):
        first, second = (one.send(line, one.seat("Ana")) for one in (plain, poisoned))
        assert (first.get("error"), first.get("log")) == (second.get("error"), second.get("log"))
        assert read_by(plain, TV).count("#") == read_by(poisoned, TV).count("#")
    assert first["ok"] and [item.get("notes") for item in poisoned["Ana"]["items"]] == [None]


@pytest.mark.parametrize(
    ("line", "readers"),
    [
        ('whisper "Ana" Bell is lying', ["Ana"]),
        ("whisper Ana, Bell is lying", ["Ana"]),
        ("whisper Ana Bell he is lying", ["Ana Bell"]),
        ("whisper theod he is lying", ["Theodore"]),
        ("whisper the butler is lying", None),
        ("whisper part of it is lying", None),
    ],
)
def test_a_whisper_reaches_only_one_who_is_clearly_named(line, readers):
    evening = Evening("hero Ana life=9; hero Ana Bell life=9; hero Theodore life=9")
    assert evening.send(line)["ok"] == bool(readers)
    assert [name for name in evening.names if "lying" in read_by(evening, name)] == (readers or [])


@pytest.mark.parametrize("roll", ["/r d20+100", "/roll d20+100", "/lancer d20+100", "/d20+100"])
def test_a_whispered_roll_is_rolled_for_its_hearers_alone(roll):
    evening = Evening("hero Ana life=9; hero Bo life=9; hero Cy life=9")
    reply = evening.send(f"whisper Bo {roll}", evening.seat("Ana"))
    [face] = reply["dice"]
    assert reply["log"] == [f"Ana whispers to Bo: 1d20+100 [{face}] = {face + 100}"]
    assert [name for name in (*evening.names, TV) if "d20+100" in read_by(evening, name)] == ["Ana", "Bo"]


def test_a_draw_is_the_gms_unless_it_is_public(inn):
    inn.write_text(
        f'{inn.read_text("utf-8")}[[tables]]\nname = "T"\nrows = ["Loup", "Ours", "Lynx"]', "utf-8"
    )
    session(inn, "draw T dice=1\ndraw T secret dice=2\ndraw T public dice=3")
    with open_table(inn, REGISTRY) as opened:
        assert [word for word in ("Loup", "Ours", "Lynx") if word in exports_of(opened)] == ["Lynx"]


def test_players_read_an_items_text_and_not_its_notes():
    evening = Evening("hero Ana life=9; give Ana ring notes=cursed text=warm; give Ana cup notes=poisoned")
    seen = read_by(evening, "Ana")
    assert "Items: ring (warm), cup." in seen
    assert "cursed" not in seen and "poisoned" not in seen
    assert evening["Ana"]["items"][0]["notes"] == "cursed"
    assert "cursed" in evening.run("show Ana")


def test_a_journal_of_format_2_keeps_these_secrets_too(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "storage" / "format2", tmp_path, dirs_exist_ok=True)
    words = ["Mimique", "Repaire", "Complot", "Espion", "Grenier", "Serment", "Cave"]
    with open_table(tmp_path / "rivals.toml", REGISTRY) as opened:
        assert [word for word in words if word in exports_of(opened, players=False)] == words
        assert [word for word in words if word in exports_of(opened)] == ["Serment", "Cave"]
