"""Commands in French."""

import pytest

from paravent.core.language.french import command_text, english_words, french_name, french_words
from paravent.core.language.usage import usage_text
from paravent.core.model.seat import Seat
from paravent.core.text.spelling import fold
from paravent.seats.translator import Translator
from paravent.seats.views.completion import complete
from tests.core.playing import Evening, registry

START = """hero Alf courage=12 money=99; hero Bert courage=11; add Ork;
    give Alf épée à deux mains; loot potion de soin"""
# The words that are the same in both languages.
SAME = {
    "page",
    "auto",
    "initiative",
    "note",
    "public",
    "table",
    "secret",
    "type",
    "source",
    "mod",
    "xp",
    "notes",
    "absent",
    "present",
    "trait",
    "at",
    "pa",
}


def all_rules(system):
    ids = [plugin.id for plugin in registry().all() if plugin.is_rule_for(system)]
    return Evening(system=system, rules=ids).table.rules


@pytest.mark.parametrize("system", ["baston", "dh2", "generic", "oeil-noir"])
def test_every_word_has_its_own_french(system):
    rules = all_rules(system)
    names = {name: fold(french_name(verb)) for name, verb in rules.verbs.items()}
    assert len(set(names.values())) == len(names)
    assert {name for name, french in names.items() if french in names} <= SAME | {"scene"}
    for verb in rules.verbs.values():
        words = french_words(rules, verb)
        assert len(english_words(rules, verb)) == len(words), verb.command.name
        assert {word for word, french in words.items() if word == french} <= SAME, verb.command.name


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("ajouter Gobelin x2 caché camp=rats", "add Gobelin x2 hidden side=rats"),
        ("passer épée à deux mains à Bert par Alf", "hand épée à deux mains to Bert by Alf"),
        ("prendre Bert potion de soin x1", "take Bert potion de soin x1"),
        ("prendre Bert epee de Alf", "take Bert épée from Alf"),
        (
            "combat sans Bert; attaquer ork avec épée des=5,20,2",
            "fight without Bert; attack ork with épée dice=5,20,2",
        ),
        ("fight; attack Alf par Ork dés=20", "fight; attack Alf by Ork dice=20"),
        ("combat; ordre Ork avant Alf", "fight; order Ork before Alf"),
        ("combat; effet Alf béni at=+1 jusqu'à=fin:Ork", "fight; effect Alf béni at=+1 until=end:Ork"),
        ("règle activer morale; table vrais-dés=héros", "rule on morale; table real-dice=heroes"),
        ("butin rubis caché; butin argent=5; partager", "loot rubis hidden; loot money=5; split"),
        ("acheter Alf corde prix=2; payer Alf 3 à Bert", "buy Alf corde price=2; pay Alf 3 to Bert"),
        ("sort Feu coût=2 dégâts=1d6", "spell Feu cost=2 damage=1d6"),
    ],
)
def test_french_does_what_english_does(french, english):
    first, second = (Evening(f"{START}; {script}", system="oeil-noir") for script in (french, english))
    assert first.table.campaign == second.table.campaign


def test_a_french_keyword_counts_after_an_english_command_unless_it_is_quoted():
    evening = Evening('add Loup caché life=3 argent=2; add "Rat caché" life=1')
    assert (evening["Loup"]["hidden"], evening["Loup"]["stats"]["argent"]) == (True, 2)
    assert evening["Rat caché"]["hidden"] is False


@pytest.mark.parametrize(("verb", "modifiers", "hurt"), [("effect", {"damage": 2}, 0), ("effet", {}, 2)])
def test_a_stats_french_name_shifts_it_after_the_english_command(verb, modifiers, hurt):
    evening = Evening(f"{START}; {verb} Alf rage dégâts=2", system="oeil-noir")
    [effect] = evening.table.campaign.creatures[1].effects
    assert (effect.modifiers, effect.hurt) == (modifiers, hurt)


@pytest.mark.parametrize(
    ("line", "language", "offered"),
    [
        ("att", "fr", "attaquer"),
        ("att", "en", "attack"),
        ("soi", "en", "soigner"),
        ("attaquer Ork av", "en", "avec"),
        ("ajouter Ork ca", "fr", "caché"),
        ("règle d", "fr", "désactiver"),
    ],
)
def test_completion(line, language, offered):
    tx = Evening(START, system="oeil-noir").table.look(Seat())
    assert complete(tx, line, language=language)[0].label == offered


def test_usages_and_commands_are_shown_in_the_readers_language():
    rules, french = all_rules("oeil-noir"), Translator("fr")
    usage = usage_text(rules, rules.verbs["take"])
    assert french.render(usage) == "prendre QUI OBJET [xN] [de AUTRE]"
    assert Translator().render(usage) == rules.verbs["take"].grammar.usage
    assert (
        french.render(command_text(rules, 'add "hidden one" hidden=yes')) == 'ajouter "hidden one" caché=oui'
    )


@pytest.mark.parametrize(
    ("name", "worded"), [("Alrik", "d'Alrik"), ("Éloïse", "d'Éloïse"), ("Brann", "de Brann")]
)
def test_de_is_elided(name, worded):
    assert worded in Translator("fr")("Initiative of {who}: {total}.", who=name, total=3)
