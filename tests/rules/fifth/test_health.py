"""The fifth edition: damage, saves, dying and resting."""

import pytest

from paravent.testing import Table


@pytest.mark.parametrize(
    ("stats", "loss"),
    [
        ("", 7),
        ("resist=fire", 3),
        ("vulnerable=feu", 14),
        ("resist=fire vulnerable=fire", 6),
        ("immune=fire", 0),
        ("temp=5", 2),
    ],
)
def test_damage_by_type(table, stats, loss):
    table.run(f"set Ana level=1 {stats}\ndamage Ana 7 type=fire")
    assert table["Ana"].life == 40 - loss


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("damage Ana 3 type=fier", "fire"),
        ("save Ana dex dc=9 damage=3 type=fier", "fire"),
        ("effect Ana poisned", "poisoned"),
        ("cast Firebawl on Ana by Cy", "Fireball"),
        ("cast Wish by Cy", "no slot of level 9"),
        ("cast Bless by Ana", "no slots"),
        ("cast Fireball on Ana by Cy level=2", "level 3"),
        ("cast Cure Wounds on Ana,Cy by Cy", "1 target"),
        ("save Ana dex", "dc=N"),
        ("save Ana ac dc=3", "ability"),
        ("test Ana ac", "skill"),
        ("set Cy slots=many", "4,3,2"),
        ("deathsave Ana", "not dying"),
        ("set Ana kind=robot", "construct"),
    ],
)
def test_bad_input_is_refused_with_its_reason(table, command, words):
    before = table.state
    assert words in table.refuses(command)
    assert table.state == before


@pytest.mark.parametrize(
    ("faces", "word", "life"),
    [([10, 9, 10, 10], "stable", 0), ([9, 1], "dead", 0), ([9, 9, 20], "bloodied", 1), ([9, 19], "dying", 0)],
)
def test_death_saves(table, faces, word, life):
    table.run("damage Ana 45")
    for face in faces:
        table.run(f"deathsave Ana dice={face}")
    assert (table["Ana"].state.word, table["Ana"].life) == (word, life)


def test_a_blow_on_the_dying_is_two_failures_and_healing_clears_them(against):
    table = against("Ogre")
    table.run("damage Cy 30\nattack Cy by Ogre dice=19,19,1,1,1,1")
    assert table["Cy"].stat("failures") == 2
    table.run("heal Cy 3")
    assert (table["Cy"].stat("failures"), table["Cy"].effects) == (0, ["prone"])


def test_a_friend_stabilizes_the_dying_until_the_next_wound(against):
    table = against("Ogre")
    table.run("damage Cy 30\nact Stabilize on Cy dice=10")
    assert table["Cy"].state.word == "stable"
    table.run("damage Cy 1")
    assert (table["Cy"].state.word, table["Cy"].stat("failures")) == ("dying", 1)


@pytest.mark.parametrize(("kind", "life", "dead"), [("slashing", 15, False), ("acid", 0, True)])
def test_a_fallen_troll_rises_unless_it_was_burnt(against, kind, life, dead):
    table = against("Troll")
    table.run(f"damage Troll 99 type={kind}\nnext\nnext")
    assert (table["Troll"].life, table["Troll"].base("dead")) == (life, dead)


def test_a_burn_stops_one_regeneration_even_if_it_is_healed(against):
    table = against("Troll")
    table.run("damage Troll 5 type=fire\nheal Troll 5\nnext\nnext\nnext\ndamage Troll 20\nnext\nnext")
    assert table["Troll"].life == table["Troll"].max_life - 5


def test_undead_fortitude_fails_against_a_critical(against):
    table = against("Zombie")
    table.run("damage Zombie 15 dice=17")
    assert table["Zombie"].life == 1
    table.run("attack Zombie dice=20,1,1")
    assert table["Zombie"].is_down


def test_legendary_resistance_is_a_question_with_three_uses(against):
    table = against("Adult Red Dragon")
    assert table.run("save Adult int dc=30 choose=no") is False
    assert [table.run("save Adult int dc=30") for _ in range(4)] == [True, True, True, False]


def test_exhaustion_adds_up_weighs_on_every_d20_and_kills(table):
    table.run("effect Ana exhaustion\neffect Ana épuisement")
    assert table.run("test Ana athletics dc=10 dice=13") is False
    table.run("rest long")
    assert table.run("test Ana athletics dc=10 dice=12") is True
    table.run("effect Ana exhaustion\n" * 5)
    assert table["Ana"].base("dead") is True


def test_a_short_rest_spends_hit_dice_and_a_long_one_gives_them_back(table):
    table.run("set Cy con=14\ndamage Cy 25\nrest short choose=2 dice=3,4")
    assert (table["Cy"].life, table["Cy"].stat("hit_dice")) == (16, 3)
    table.run("rest long")
    assert (table["Cy"].life, table["Cy"].stat("hit_dice")) == (30, 5)


def test_players_read_bloodied_and_no_number(against):
    table = against("Ogre")
    table.run("damage Ogre 30\nattack Ogre dice=19,1")
    table.run("show", player="Ana")
    assert table.said("bloodied")
    assert not table.said("68")


def test_monsters_can_roll_their_life():
    table = Table("5e")
    table.run("rule on 5e rolled-life=yes\nadd Wolf dice=1,2\nadd Ogre life=5")
    assert (table["Wolf"].max_life, table["Ogre"].max_life) == (5, 5)


def test_a_faulty_action_in_a_file_names_its_cause():
    with pytest.raises(Exception, match='"lots" is no damage'):
        Table.from_toml(
            'system = "5e"\n[[heroes]]\nname = "A"\nlife = 3\nactions = [{ name = "X", damage = ["lots"] }]'
        )


def test_a_friend_pours_one_potion_of_a_stack(against):
    table = against("Ogre")
    table.run("give Ana Potion of Healing x3\ndamage Cy 30\nact Pour on Cy dice=1,2")
    assert table["Cy"].life == 5
    assert [(item.name, item.get("count")) for item in table["Ana"].items[1:]] == [("Potion of Healing", 2)]


def test_an_aura_is_free_and_a_death_burst_is_told_to_the_gm(against):
    table = against("Ghast")
    table.run("act Stench on Ana by Ghast dice=1")
    assert table["Ana"].effects == ["poisoned"]
    table.run("add Magmin dice=1\ndamage Magmin 99")
    assert table.said("Death Burst, + GM, Dexterity DC 11, 2d6 fire, half")


def test_a_swarm_is_not_healed_and_a_bloodied_berserker_saves_with_advantage(against):
    table = against("Swarm of Rats")
    table.run("damage Swarm 5\ncast Cure Wounds on Swarm by Cy")
    assert table["Swarm of Rats"].life == table["Swarm of Rats"].max_life - 5
    table.run("add Berserker\ndamage Berserker 40")
    assert table.run("save Berserker wis dc=15 dice=1,19") is True
