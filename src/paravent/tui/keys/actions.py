"""Everything that a key, the footer or the palette can do. The help and the bindings come from this list.

The action `next-scene` is carried out by the method `do_next_scene`: the app's if it works `anywhere`, and
else that of `TableActions`. A plugin's actions are in `plugin_keys.py`.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from paravent.core.rules.manifest import KeyBinding
from paravent.core.text.messages import Text, tr

# What its key does: it acts at once, or opens a dialog whose first field takes a number or dice, or another.
Effect = Literal["acts", "asks a number", "opens"]


_FRENCH_NAMES = {
    "aim": "viser",
    "sheet": "fiche",
    "more": "plus",
    "earlier": "avancer",
    "later": "reculer",
    "new-hero": "nouveau-héros",
    "monsters": "monstres",
    "encounters": "rencontres",
    "rules": "règles",
    "next-scene": "scène-suivante",
    "scenes": "aventure",
    "notes": "annoter",
    "cues": "jouer",
    "next-party": "groupe-suivant",
    "parties": "groupes",
    "people": "personnages",
    "evenings": "soirées",
    "shop": "boutique",
    "panes": "volets",
    "clocks": "horloges",
    "forecast": "prévision",
    "real-dice": "vrais-dés",
    "players-view": "vue-joueurs",
    "search": "chercher",
    "keys": "touches",
    "theme": "thème",
    "language": "langue",
    "share": "inviter",
    "campaigns": "campagnes",
    "import": "importer",
    "paste": "coller",
    "phones": "téléphones",
    "export": "exporter",
    "backups": "sauvegardes",
    "reload": "recharger",
    "screenshot": "capture",
    "quit": "quitter",
}


@dataclass(frozen=True)
class KeyAction:
    id: str
    label: Text
    # A key that types a character works while a creature is picked. Any other always works.
    keys: tuple[str, ...] = ()
    # The command that it sends: a seat that may not send it doesn't have the action.
    verb: str = ""
    _: KW_ONLY
    effect: Effect = "opens"
    # Who else has it: any seat, a GM, or the GM at this machine.
    seats: Literal["all", "gm", "local"] = "all"
    # Whether it works while the screen is turned to the players.
    in_players_view: bool = False
    # Whether it works in dialogs, and with no table open.
    anywhere: bool = False
    # Its label in the footer.
    short: Text | None = None
    # For a plugin's action: its French name, and what the plugin declared.
    french: str = ""
    binding: KeyBinding | None = None

    @property
    def french_name(self) -> str:
        """What may be typed for it in French, if it is no command of the table."""
        return self.french or _FRENCH_NAMES.get(self.id, self.id)

    @property
    def method(self) -> str:
        return self.id.replace("-", "_")


def _instant(id: str, label: Text, keys: tuple[str, ...], verb: str, short: Text | None = None) -> KeyAction:
    """An action that plays at once, and shows no secret."""
    return KeyAction(id, label, keys, verb, effect="acts", in_players_view=True, short=short)


def _amount(id: str, label: Text, keys: tuple[str, ...], short: Text) -> KeyAction:
    """An action that opens the form of the command of its name, on a number."""
    return KeyAction(id, label, keys, id, effect="asks a number", short=short)


_ALL = (
    # The fight
    _instant("fight", tr("Start a fight"), ("f5", "f"), "fight", tr("Fight")),
    _instant("next", tr("Next turn"), ("ctrl+n", "n", "space"), "next", tr("Next")),
    _instant("auto", tr("Attack the weakest foe, then next turn"), ("ctrl+t", "t"), "auto", tr("Auto")),
    _instant("undo", tr("Undo"), ("ctrl+z", "u"), "undo"),
    _instant("redo", tr("Redo"), ("ctrl+y", "y"), "redo"),
    _amount("end", tr("End the fight"), ("f6", "F"), tr("End")),
    # The picked creature
    _instant("attack", tr("Attack the picked creature"), ("a",), "attack", tr("Strike")),
    KeyAction("aim", tr("Attack it, with options"), ("A",), "attack"),
    KeyAction("act", tr("Choose an action for whoever's turn it is"), ("w",), "act", short=tr("Actions")),
    _amount("damage", tr("Hurt it"), ("d",), tr("Hurt")),
    _amount("heal", tr("Heal it"), ("h",), tr("Heal")),
    KeyAction("effect", tr("Put an effect on it"), ("e",), "effect", short=tr("Effect")),
    KeyAction("test", tr("Test one of its stats"), ("x",), "test", short=tr("Test")),
    KeyAction("sheet", tr("Open its sheet"), ("s",), short=tr("Sheet")),
    KeyAction("more", tr("All that can be done to it"), ("m",), "note", short=tr("More")),
    KeyAction("hide", tr("Hide or reveal it"), ("v",), "hide", effect="acts"),
    KeyAction("lurk", tr("Make it lurk: hidden, with no turn and no number"), ("V",), "lurk", effect="acts"),
    _amount("initiative", tr("Give its initiative"), ("i",), tr("Initiative")),
    KeyAction("earlier", tr("Move it up the order"), ("<",), "order", effect="acts"),
    KeyAction("later", tr("Move it down the order"), (">",), "order", effect="acts"),
    # Preparation
    KeyAction("new-hero", tr("New hero"), ("f2", "c"), "hero", short=tr("Hero")),
    KeyAction("monsters", tr("Bestiary"), ("f3", "b"), "add"),
    KeyAction("encounters", tr("Encounters"), ("B",), "encounter"),
    KeyAction("rules", tr("House rules"), ("R",), "rule"),
    _instant("next-scene", tr("Next scene"), ("f4", "g"), "scene", tr("Scene")),
    KeyAction(
        "scenes", tr("The adventure: its scenes, items and tables"), ("G",), "move", short=tr("Adventure")
    ),
    KeyAction("go", tr("Take the party to a scene"), ("j",), "go", short=tr("Go")),
    KeyAction("notes", tr("Write the scene's notes"), ("N",), "move"),
    KeyAction("cues", tr("Read and play the scene's notes"), ("X",), "move", short=tr("Notes")),
    KeyAction("pages", tr("Pages of lore and handouts"), ("K",), in_players_view=True, short=tr("Pages")),
    KeyAction("draw", tr("Random tables"), ("k",), "draw"),
    # Parties and people
    KeyAction("next-party", tr("Next party"), ("J",), "party", effect="acts", short=tr("Party")),
    KeyAction(
        "parties", tr("The parties: who plays, and who is absent"), ("L",), "party", short=tr("Parties")
    ),
    KeyAction("people", tr("The NPCs of every scene"), ("U",), "npc", short=tr("People")),
    KeyAction(
        "evenings",
        tr("The recaps of earlier evenings"),
        ("O",),
        "recap",
        in_players_view=True,
        short=tr("Evenings"),
    ),
    # Time
    KeyAction("wait", tr("Let time pass"), ("W",), "wait", effect="asks a number"),
    KeyAction("remind", tr("New reminder"), ("Z",), "remind", effect="asks a number"),
    KeyAction("clocks", tr("Clocks and reminders"), ("z",), "clock", seats="gm"),
    # Treasure
    KeyAction("loot", tr("The scene's loot"), ("l",), "loot", short=tr("Loot")),
    KeyAction("shop", tr("Buy and sell for the picked hero"), ("$",), "buy", seats="gm", short=tr("Shop")),
    KeyAction("hand", tr("Hand it an item"), ("H",), "hand"),
    _amount("pay", tr("Have it pay"), ("M",), tr("Pay")),
    _instant("split", tr("Share out the scene's money"), ("S",), "split"),
    KeyAction(
        "panes",
        tr("The panes of the game, and their commands"),
        ("=",),
        in_players_view=True,
        short=tr("Panes"),
    ),
    KeyAction("recap", tr("Tell the evening in a page"), ("C",), "recap", in_players_view=True),
    KeyAction("forecast", tr("Forecast the fight"), ("f11", "o"), "odds", seats="gm", short=tr("Forecast")),
    _amount("roll", tr("Roll dice"), ("r",), tr("Dice")),
    _instant("real-dice", tr("Real dice: no, for heroes, for everyone"), ("f8", "D"), "table"),
    KeyAction(
        "players-view", tr("Players' view"), ("f7", "P"), effect="acts", seats="gm", in_players_view=True
    ),
    # The app
    KeyAction(
        "search",
        tr("Search the pages, the scenes, the creatures and the log"),
        ("ctrl+f", "/"),
        in_players_view=True,
        short=tr("Search"),
    ),
    KeyAction("palette", tr("All commands"), ("ctrl+p", "p"), in_players_view=True, short=tr("Menu")),
    KeyAction("keys", tr("Help"), ("f1", "ctrl+g", "?"), anywhere=True),
    KeyAction("theme", tr("Next theme"), ("f9", "ctrl+b"), anywhere=True, short=tr("Theme")),
    KeyAction(
        "language", tr("Language: English, français"), ("f12", "ctrl+l"), anywhere=True, short=tr("Français")
    ),
    KeyAction(
        "phones",
        tr("Seat players by their phones"),
        ("ctrl+o", "I"),
        seats="gm",
        short=tr("Phones"),
    ),
    KeyAction("share", tr("Open the table to others"), seats="gm"),
    KeyAction("campaigns", tr("Open another campaign"), seats="local"),
    KeyAction("import", tr("Import heroes or a bestiary"), seats="local"),
    KeyAction("paste", tr("Paste monsters, heroes or Markdown"), seats="gm"),
    KeyAction("export", tr("Export the log, the bestiary or a copy"), seats="local"),
    KeyAction("backups", tr("Restore a backup"), seats="local"),
    KeyAction("reload", tr("Reload plugins"), ("ctrl+r",), seats="local"),
    KeyAction("screenshot", tr("Save a screenshot"), seats="local", in_players_view=True),
    KeyAction("quit", tr("Quit"), ("f10", "ctrl+q"), anywhere=True),
)
ACTIONS = {action.id: action for action in _ALL}
