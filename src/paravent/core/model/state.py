"""A campaign as a value. Nothing here is changed in place, the dicts included."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct, field

from paravent.core.model.calendar import Calendar, ProgressClock, Reminder
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold

Value = int | str | bool
# What a sheet holds under one key: also a list of words, or a table of any depth.
Stat = Value | list[Any] | dict[str, Any]
Kind = Literal["hero", "companion", "monster"]

FIRST_SCENE = "main"
# The group of heroes that every campaign has. A party plays together, and a side says who fights whom.
FIRST_PARTY = "main"
PARTY = "party"
ENEMIES = "enemies"
# The side of an NPC who is nobody's foe.
NEUTRAL = "neutral"
# The French screen shows these sides so, and a GM will type what it shows.
FRENCH_SIDES = {"groupe": PARTY, "ennemis": ENEMIES, "neutre": NEUTRAL}
# An item with one of these is a weapon, and their values replace its bearer's stats.
WEAPON_KEYS = ("damage", "bonus")
_NUMBER = re.compile(r"[0-9]+")


class Item(Struct, frozen=True, omit_defaults=True):
    """Something that a creature carries."""

    name: str
    props: dict[str, Value] = {}
    extra: str = ""
    # Its number among the different items of its name that its holder has, or 0 if there is no other.
    ordinal: int = 0
    # A letter, which only the GM sees, if its holder has another that differs from it only in its notes.
    twin: str = ""
    # For one of a campaign's known items: whether players can buy it. None leaves that to the system.
    shop: bool | None = None
    # For one of a campaign's known items: the rules of every item of this name, as the file has them.
    cases: tuple[dict[str, Any], ...] = ()

    @property
    def label(self) -> str:
        """Its name, with a number if its holder has a different item of that name: `Longsword #2`."""
        return f"{self.name} #{self.ordinal}" if self.ordinal else self.name

    @property
    def gm_label(self) -> str:
        """Its label for the GM, who also tells twins apart: `Potion #1b`."""
        return f"{self.name} #{self.ordinal or 1}{self.twin}" if self.twin else self.label

    def get(self, key: str) -> Value | None:
        """One of its values, or None."""
        return self.props.get(key)

    def number(self, key: str, default: int = 0) -> int:
        """One of its numbers."""
        value = self.props.get(key)
        return value if type(value) is int else default

    @property
    def is_weapon(self) -> bool:
        """Whether it has a `damage` or a `bonus`."""
        return "damage" in self.props or "bonus" in self.props


class Effect(Struct, frozen=True):
    """Modifiers to stats. It lasts for `rounds`, until an `edge` of a turn, until it `ends`, or for good."""

    name: str
    modifiers: dict[str, int] = {}
    rounds: int = 0
    edge: Literal["", "start", "end"] = ""
    # The creature whose turn ends it. If that one leaves the fight, `slot` is used instead.
    who: int = 0
    # The key of the slot at which it counts down or ends. With `rounds`, 0 is the start of the round.
    slot: int = 0
    # True once the last turn of this effect has started.
    due: bool = False
    # Whether a plugin chose the name, which is then translated.
    term: bool = False
    extra: str = ""
    # By stat: dice such as "+1d4", which are added when a roll reads that stat.
    dice: dict[str, str] = {}
    # The life that its bearer loses and gains as each of its turns starts, and the type of that damage.
    hurt: int | str = 0
    heal: int | str = 0
    damage_type: str = ""
    # The creature that put it on, or 0.
    source: int = 0
    # True once a source that had an alias has left the table. Players still don't read this effect's name.
    unnamed: bool = False
    # True if only the GM reads its name, whatever its source.
    secret: bool = False
    # The degree of a condition, as in `frightened 2`, or 0.
    value: int = 0
    # What put it on, such as a spell. Effects of one name from different origins are on side by side.
    origin: str = ""
    # The effect of the same origin that it came with, and ends with.
    parent: str = ""
    # What the plugin that put it on keeps with it, such as the save that ends it.
    data: dict[str, Value] = {}
    # The time at which it ends, in milliseconds, or 0.
    ends: int = 0
    # On a creature that is of no party: the party whose time ends it.
    party: str = FIRST_PARTY

    @property
    def timed(self) -> bool:
        """Whether it goes by the turns of a fight, and so ends with that fight."""
        return bool(self.rounds or self.edge)

    def has_cause_of(self, other: Effect) -> bool:
        """Whether the two come from one origin and one creature. All that have no origin are alike."""
        return self.origin == other.origin and (not self.origin or self.source == other.source)


class Sheet(Struct, frozen=True):
    """A creature on the table. Ids start at 1, grow with the order of arrival and are never used twice."""

    id: int
    name: str
    kind: Kind
    side: str
    life: int
    max_life: int
    stats: dict[str, Stat] = {}
    items: tuple[Item, ...] = ()
    effects: tuple[Effect, ...] = ()
    scene: str = FIRST_SCENE
    leader: int = 0
    hidden: bool = False
    alias: str = ""
    notes: str = ""
    extra: str = ""
    # The next three are a hero's. Its companions go by its own.
    party: str = FIRST_PARTY
    absent: bool = False
    # During a joint evening, the party that this hero has come from with all its heroes.
    guest_from: str = ""
    # An NPC is a monster that fights only when the GM says so, and that stays on the table when it dies.
    is_npc: bool = False

    @property
    def has_local_name(self) -> bool:
        """Whether creatures of other scenes may have its name. Any other name is unique in the campaign."""
        return self.kind == "monster" and not self.is_npc

    @property
    def is_neutral(self) -> bool:
        return self.is_npc and self.side == NEUTRAL


class Template(Struct, frozen=True):
    """The model of a monster, in a bestiary or an encounter. `life` is among its stats, and may be dice."""

    name: str
    stats: dict[str, Stat] = {}
    items: tuple[Item, ...] = ()
    side: str = ENEMIES
    hidden: bool = False
    alias: str = ""
    notes: str = ""
    extra: str = ""
    # The bestiary entry that it was made from, if its name doesn't tell.
    entry: str = ""
    # In an encounter, how many of it come: a number or dice.
    count: int | str = 1
    # Whether it takes nothing from the system's entry of its name.
    replaces: bool = False


class Encounter(Struct, frozen=True):
    name: str
    monsters: tuple[Template, ...]
    extra: str = ""


class Slot(Struct, frozen=True, array_like=True):
    """A place in the turn order. An empty one (`who` is 0) stays for as long as an effect ends there."""

    key: int
    who: int
    # Initiative, then tie-breaks. Slots are sorted by it, highest first, which places a latecomer.
    rank: tuple[int, ...]


class Fight(Struct, frozen=True):
    round: int
    slots: tuple[Slot, ...]
    # An index into `slots`.
    turn: int
    # Who has played in this round, and whose turn has begun in it (a delayed turn begins once).
    acted: tuple[int, ...] = ()
    begun: tuple[int, ...] = ()
    # Everyone who has been in the fight and is still on the table.
    veterans: tuple[int, ...] = ()
    memory: dict[str, Stat] = {}
    round_memory: dict[str, Stat] = {}
    # Monsters that fell in it and were then removed. They still count as beaten.
    fallen: tuple[Sheet, ...] = ()
    # The party that fights it. For any other party, the scene has no fight.
    party: str = FIRST_PARTY


class Scene(Struct, frozen=True):
    fight: Fight | None = None
    loot: tuple[Item, ...] = ()
    extra: str = ""
    # To be read aloud, and for the GM alone.
    text: str = ""
    notes: str = ""
    money: int = 0
    # What the players have yet to find.
    hidden_loot: tuple[Item, ...] = ()
    hidden_money: int = 0


class Original(Struct, frozen=True):
    """A monster or an NPC as it was just before play first changed it."""

    sheet: Sheet
    # Its letter if it lurked, and its entry of the bestiary, as `Campaign.memory` had them.
    records: dict[str, Stat] = {}


# Prepared loot that is gone is "taken". Of what has come, "spoils" were prepared on a monster or in hiding,
# "added" is what the GM put in a scene that is in play, and the rest was "dropped".
Fate = Literal["taken", "spoils", "added", "dropped"]
COINS = Item("")
# In place of an index among a scene's items: with the others of its kind, or else last.
ON_ITS_STACK = -1


class LootChange(Struct, frozen=True):
    fate: Fate
    item: Item
    count: int
    hidden: bool = False
    # Where an item that was taken goes back.
    at: int = ON_ITS_STACK


class PlayedScene(Struct, frozen=True):
    """What play has done to a scene, apart from its creatures."""

    # Whether play has changed it since it was last stocked.
    is_played: bool = False
    # True if it was played before Paravent kept these records.
    is_unknown: bool = False
    loot: tuple[LootChange, ...] = ()
    # The paragraphs that `end` and `remove` have added to its notes.
    notes: tuple[str, ...] = ()


PartKind = Literal[
    "scene", "monster", "npc", "hero", "loot", "page", "table", "bestiary", "item", "encounter",
    "rule", "feature", "condition", "setting",
]  # fmt: skip


class AdventurePart(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that an adventure had when it was last brought in."""

    kind: PartKind
    # As the author calls it, and for a creature or loot its scene.
    name: str
    scene: str = ""
    # A fingerprint of each of its fields.
    prints: str = ""
    # What it is in the campaign: its name there, or a creature's id. It has neither once the GM deletes it.
    here: str = ""
    creature: int = 0
    # By field: the author's texts that are shown beside the GM's, since both have changed them.
    texts: dict[str, str] = {}


class Adventure(Struct, frozen=True):
    """The version of an adventure that was last brought into a campaign."""

    title: str
    parts: tuple[AdventurePart, ...] = ()
    # Whether the campaign was started from it.
    is_main: bool = False


class Page(Struct, frozen=True):
    """Lore, a person or a handout, in Markdown. No two pages of a campaign have the same folded name."""

    name: str
    text: str = ""
    extra: str = ""


class Party(Struct, frozen=True):
    """What a group of heroes has of its own. Its heroes name it on their sheets."""

    # The scene that the GM last looked at with this party.
    scene: str = FIRST_SCENE
    # The last scenes that `go` has reached, the latest last.
    trail: tuple[str, ...] = ()
    # By side: experience left over from the last share, which is added to the next.
    pools: dict[str, int] = {}
    # Milliseconds of game time since the campaign began.
    time: int = 0
    # The names of the pages that it was handed, the latest last.
    handouts: tuple[str, ...] = ()
    # The next one comes first.
    reminders: tuple[Reminder, ...] = ()
    clocks: tuple[ProgressClock, ...] = ()
    # The name that it had before, which the invitation of a shared screen may still have.
    former: str = ""
    extra: str = ""


def scene_label(name: str) -> Text | str:
    """A scene's name, for a message. That of the first is translated."""
    return tr("main") if name == FIRST_SCENE else name


def lurker_key(creature_id: int) -> str:
    return f"lurker#{creature_id}"


def entry_key(creature_id: int) -> str:
    return f"from#{creature_id}"


def kept_key(stat: str) -> str:
    return f"kept:{stat}"


def initiative_key(creature_id: int) -> str:
    return f"initiative#{creature_id}"


class Campaign(Struct, frozen=True):
    """Every `extra`, here and above, is TOML text: keys that a file had and that we don't know."""

    system: str
    title: str = ""
    house_rules: tuple[str, ...] = ()
    creatures: dict[int, Sheet] = {}
    last_id: int = 0
    # The party of the GM who has none of their own. `parties` has it, and `FIRST_PARTY` too.
    party: str = FIRST_PARTY
    parties: dict[str, Party] = field(default_factory=lambda: {FIRST_PARTY: Party()})
    # Only the scenes that have more than creatures.
    scenes: dict[str, Scene] = {}
    bestiary: tuple[Template, ...] = ()
    items: tuple[Item, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    # Stats that the panes show in place of the system's.
    columns: tuple[str, ...] = ()
    real_dice: Literal["no", "heroes", "all"] = "no"
    player_dice: bool = False
    # By plugin id: its options, and what overrides its data.
    options: dict[str, dict[str, Value]] = {}
    data: dict[str, dict[str, Any]] = {}
    # House rules written as data, as the file has them.
    rules: tuple[dict[str, Any], ...] = ()
    # What plugins remember, here and in a fight, by "plugin/key" or "plugin/key#creature id". Under
    # the keys above, it also holds the letter of each lurker, the bestiary entry of a monster whose name
    # doesn't tell it, a score that was called out ahead of a fight, and the unknown keys that an import kept.
    memory: dict[str, Stat] = {}
    # How the players' log names creatures that were removed: by their alias, or not at all ("") if hidden.
    # One that a lurker has renumbered goes by its new name.
    masks: dict[int, str] = {}
    extra: str = ""
    # Random tables, as the file has them.
    tables: tuple[dict[str, Any], ...] = ()
    # The campaign's own features and conditions, as the file has them.
    features: tuple[dict[str, Any], ...] = ()
    conditions: tuple[dict[str, Any], ...] = ()
    pages: tuple[Page, ...] = ()
    calendar: Calendar = Calendar()
    # What was prepared is what the campaign holds, less these records of play, by id and by scene.
    originals: dict[int, Original] = {}
    played: dict[str, PlayedScene] = {}
    # By folded title.
    adventures: dict[str, Adventure] = {}

    @property
    def scene(self) -> str:
        """The scene that the GM is in, unless their seat has one of its own."""
        return self.parties[self.party].scene

    def scene_names(self) -> list[str]:
        """The first scene leads, and "2 Cellar" comes before "10 Tower"."""
        used = {sheet.scene for sheet in self.creatures.values()} | {self.scene, *self.scenes}
        return sorted(used, key=lambda name: (name != FIRST_SCENE, _NUMBER.sub(_padded, fold(name))))


def kept_keys(campaign: Campaign) -> tuple[str, ...]:
    return tuple(key.removeprefix(kept_key("")) for key in campaign.memory if key.startswith(kept_key("")))


def kept_records(stats: Iterable[str]) -> dict[str, Stat]:
    """What a campaign's memory holds to keep these unknown keys."""
    return dict.fromkeys(map(kept_key, stats), True)


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(12)
