"""Small stat blocks that were made up for the reader's tests, and the way to import them."""

from paravent import storage
from paravent.core.model.seat import Seat
from paravent.storage.exchange.markdown.formats import pasted_source
from tests.core.playing import Evening

HEAD = """\
## Bog Warden
*Medium humanoid, neutral*
**Armor Class** 14
**Hit Points** 40 (9d8)
**Speed** 30 ft.
STR 14 (+2) DEX 14 (+2) CON 10 (+0) INT 10 (+0) WIS 10 (+0) CHA 10 (+0)
**Challenge** 1 (200 XP)
"""
FRENCH_HEAD = """\
## Garde des marais
*Humanoïde de taille M, neutre*
**Classe d'armure** 14
**Points de vie** 40 (9d8)
**Vitesse** 9 m
FOR 14 (+2) DEX 14 (+2) CON 10 (+0) INT 10 (+0) SAG 10 (+0) CHA 10 (+0)
**Dangerosité** 1 (200 PX)
"""
MELEE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
RANGED = "Ranged Weapon Attack: +4 to hit, range 30/120 ft., one target. Hit: "
FRENCH_MELEE = "Attaque d'arme au corps à corps : +4 pour toucher, allonge 1,50 m, une cible. Touché : "
CUT, FRENCH_CUT = "5 (1d6 + 2) slashing damage", "5 (1d6 + 2) dégâts tranchants"


def block(actions, head=HEAD):
    """`actions` has the text of each paragraph, by its name."""
    return "\n".join([head, "### Actions", *(f"***{name}.*** {text}\n" for name, text in actions.items())])


def imported(text, system="5e"):
    """An evening after the import, and what the GM was told."""
    evening = Evening("hero Ana life=40 ac=12", system)
    reply = storage.import_into(evening.table, Seat(), pasted_source(evening.table, "paste", text))
    return evening, " ".join(map(str, filter(None, (reply.error, *reply.warnings))))


def monster(text, at=-1):
    """An imported monster's stats, its moves by name without their texts, and what the GM was told."""
    evening, told = imported(text)
    stats = dict(evening.table.campaign.bestiary[at].stats)
    moves = {
        move["name"]: {key: value for key, value in move.items() if key not in ("name", "text")}
        for move in stats.pop("actions", ())
    }
    return stats, moves, told
