"""The keys of each kind of table in a campaign file, with their aliases."""

from __future__ import annotations

from functools import lru_cache

from paravent.core.model.state import Kind
from paravent.core.rules.ruleset import Ruleset
from paravent.core.text.spelling import fold_key

# The format that is written, which is also the newest that can be read.
FORMAT = 3
# In a creature's entry, the table of what is remembered of it. In an item's, its number among its namesakes.
RECORDS, ORDINAL = "paravent", "#"
# The table of what play has changed, and of the adventures that were brought in.
PREPARED_KEY = "prepared"
KINDS: dict[str, Kind] = {
    "heroes": "hero",
    "companions": "companion",
    "monsters": "monster",
    "npcs": "monster",
}


class KeyNames:
    """Made from words such as `name/nom`: a key, then its aliases. `find` gives the key for a spelling."""

    def __init__(self, words: str) -> None:
        spellings = [word.split("/") for word in words.split()]
        self.names = [names[0] for names in spellings]
        meanings = {name: names[0] for names in spellings for name in names}
        self.find = lru_cache(1024)(lambda key: meanings.get(fold_key(key)))


TOP = KeyNames(
    "format title/titre system/systeme house_rules/houserules/regles_maison scene columns/colonnes real_dice"
    " player_dice last_id heroes/heros companions/compagnons monsters/monstres scenes bestiary/bestiaire"
    " items/objets encounters/rencontres rules/regles options data/donnees pools memory masks trail/parcours"
    " party/groupe parties/groupes npcs/pnj features/aptitudes conditions/etats pages calendar/calendrier"
    " prepared"
)
_MONSTER = "name/nom hidden/cache items/objets stats exact"
TEMPLATE = KeyNames(_MONSTER)
_COUNTED_TEMPLATE = KeyNames(f"{_MONSTER} count/nombre")
_REPLACING_TEMPLATE = KeyNames(f"{_MONSTER} replaces/remplace")
_SHEET = f"{_MONSTER} id leader/chef scene effects/effets overhealed"
SHEET = KeyNames(_SHEET)
HERO = KeyNames(f"{_SHEET} party/groupe absent guest_from")
PARTY = KeyNames(
    "name/nom scene trail/parcours pools former handouts time/temps reminders/rappels clocks/horloges"
)
REMINDER = KeyNames("time/temps text/texte")
CLOCK = KeyNames("name/nom size/taille filled/rempli/crans secret")
CALENDAR = KeyNames(
    "months/mois weekdays/days/jours/semaine start/debut dawn/aube dusk/crepuscule round/assaut"
)
FIRST_DATE = KeyNames("year/annee/an month/mois day/jour weekday/jour_de_semaine hour/heure")
MONTH = KeyNames("name/nom days/jours")
ITEM = KeyNames(f"name/nom exact {ORDINAL}")
KNOWN_ITEM = KeyNames("name/nom exact shop/boutique")
LOOT = KeyNames(f"name/nom hidden/cache exact {ORDINAL}")
FALLEN = KeyNames("name/nom id side hidden alias max_life exact")
EFFECT = KeyNames("name/nom rounds until slot due term exact")
ENCOUNTER = KeyNames("name/nom monsters/monstres")
SCENE = KeyNames(
    "name/nom loot/butin fight/combat text/texte notes/note money/argent hidden_money/argent_cache"
)
PAGE = KeyNames("name/nom text/texte")
FIGHT = KeyNames("round turn order acted begun veterans memory round_memory fallen party")
SLOT = KeyNames("name/nom slot rank")


def sheet(header: str) -> KeyNames:
    """The keys of an entry under one of `KINDS`."""
    return HERO if header == "heroes" else SHEET


def bestiary_entry(rules: Ruleset) -> KeyNames:
    """An entry can say `replaces` only where the system has a bestiary of its own to replace from."""
    return _REPLACING_TEMPLATE if rules.has_large_bestiary else TEMPLATE


def encounter_monster(rules: Ruleset) -> KeyNames:
    """`count` is how many monsters come, unless a plugin has a stat of that name."""
    return TEMPLATE if rules.stats.find("count") else _COUNTED_TEMPLATE
