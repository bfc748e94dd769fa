"""Bare hands, weaknesses, levels and spells."""

from paravent.testing import Table

ODO = "hero Odo combat=4 dexterity=1 lore=2 life=6\ngive Odo fléau bonus=1"


def test_baston_bare_hands_follow_the_inventory():
    table = Table("baston")
    table.run(f"{ODO}\nhero Ada life=5 armed=no")
    for line, armed in [
        ("give Odo couteau bonus=0", (True, False)),
        ("hand fléau to Ada", (True, True)),
        ("sell Odo couteau price=1", (False, True)),
        ("give Odo corde", (False, True)),
        ("take Odo fléau from Ada", (True, False)),
    ]:
        table.run(line)
        assert (table["Odo"].value("armed"), table["Ada"].value("armed")) == armed, line


def test_baston_weaknesses_have_names_in_the_pane():
    table = Table("baston")
    table.run(f"{ODO}\nadd Garde difficulty=4 damage=2 life=9\nfight dice=6,6,1,1")
    for line, shown, count in [
        ("attack Garde range=10 dice=1,2", "1", 1),
        ("weakness Odo Bras tremblant", "Bras tremblant", 1),
        ("attack Garde by Odo range=10 dice=1,2", "Bras tremblant, +1", 2),
        ("weakness Odo bras clear", "1", 1),
    ]:
        table.run(line)
        assert (table.columns("Odo")["Weaknesses"], table["Odo"].stat("weaknesses")) == (shown, count)


def test_levelup_asks_what_it_is_not_told():
    table = Table("oeil-noir")
    table.run("hero Brunhilde courage=12 strength=11 xp=300\nlevelup Brunhilde choose=strength,pa")
    table.run("levelup Brunhilde at choose=courage")
    assert [table["Brunhilde"].stat(key) for key in ("courage", "strength", "at", "pa")] == [13, 12, 11, 9]


def test_a_spell_is_written_changed_and_forgotten_at_the_table():
    table = Table("oeil-noir")
    table.run(
        "hero Mia type=magicien\nadd Ork\nspell Feu cost=5 damage=3\nspell feu damage=4\ncast Feu on Ork"
    )
    assert (table["Ork"].life, table["Mia"].stat("astral")) == (11, 25)
    assert "needs its cost" in table.refuses("spell Glace damage=1")
    table.run("spell Feu forget")
    assert "no spells" in table.refuses("cast Feu on Ork")


def test_a_users_command_wins_over_a_games(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from paravent import *\nplugin = HouseRule('mine', 'Mine')\n"
        "plugin.command('spell', 'Mine.')(lambda game: 1)\nplugin.command('aller', 'Mine.')(lambda game: 2)"
    )
    table = Table("oeil-noir", tmp_path / "mine.py")
    assert (table.run("spell"), table.run("aller")) == (1, 2)
