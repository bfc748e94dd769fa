"""In French, each game speaks in its own terms."""

import re

from paravent.loading import PluginRegistry
from paravent.seats.translator import core_catalog
from paravent.testing.table import Table

# Neither the option `rounds=`, nor the field `{round}`, nor the file's key in "rounds ou until".
ROUND = re.compile(r"(?<!\{)\brounds?\b(?!=| ou until| et until)", re.IGNORECASE)


def test_in_oeil_noir_no_message_says_round():
    """If this fails, add the messages to plugins/paravent_oeil_noir/locale/fr.toml, with `assaut`."""
    catalog = core_catalog("fr") | dict(PluginRegistry().get("oeil-noir").catalog("fr"))
    assert {english: french for english, french in catalog.items() if ROUND.search(french)} == {}


def test_an_oeil_noir_fight_in_french():
    table = Table("oeil-noir", language="fr")
    table.run("hero Alf courage=12 pi=1d6+3\nadd Ork\nfight")
    assert "Assaut 1" in table.log
    table.run("attack Ork dice=5,13,2")
    assert table.said("Parade 13 > PA 7, ratée. 1d6+3 = 5, moins PR 2 : 3.")


def test_a_baston_sheet_in_french():
    table = Table("baston", language="fr")
    table.run("hero Aude adresse=2 robustesse=3\nshow Aude")
    assert table.said("Adresse 2") and table.said("Robustesse 3") and table.said("Destin 0")
