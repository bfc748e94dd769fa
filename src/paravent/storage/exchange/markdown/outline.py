"""The parts of an adventure, one for each heading, and a guess at what each of them is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from paravent.core.notes.counts import folded, stems
from paravent.storage.exchange.markdown import treasure
from paravent.storage.exchange.markdown.exact import is_for_adventure
from paravent.storage.exchange.markdown.stat_blocks import ROOM_NUMBER
from paravent.storage.exchange.markdown.stock import StockReader
from paravent.storage.exchange.markdown.text.aloud import readings
from paravent.storage.exchange.markdown.text.blocks import READ_ALOUD, RULE, Block
from paravent.storage.exchange.markdown.text.notes import Note
from paravent.storage.exchange.markdown.text.plain import plain_name
from paravent.storage.exchange.markdown.text.tables import die_in, grid_in

# "above" joins the part that `NotePart.owner` names. "heading" has nothing under it but other parts.
Role = Literal["scene", "page", "table", "above", "heading", "out"]
_MARKED_ROLES: dict[str, Role] = {"scene": "scene", "page": "page", "table": "table"}

_END = r"(?:\W*$| ?[:(&,]| (?:and|et) )"
DESCRIPTION = re.compile(rf"\W*(?:description|read[ -]?aloud|boxed text|(?:texte )?a lire\b.*|lecture){_END}")
TREASURE = re.compile(rf"\W*{treasure.WORDS}{_END}")
_GM_ONLY = re.compile(
    r"\W*(?:secrets?|spoilers?|(?:notes? (?:du|au|pour le) |for the )?(?:[gd]m|mj)(?:'s)?(?: notes?| only"
    r"| info)?)\W*$"
)
# Such a heading is about the part above it.
_DETAIL = re.compile(
    r"\W*(?:tactics|developments?|traps?|hazards?|creatures?|monsters?|enemies|encounter|combat|features"
    r"|exits|clues|rewards?|notes?|stat ?blocks?|statistics|stats|appearance|personality|motivations?"
    r"|tactiques?|developpements?|pieges?|dangers?|monstres?|ennemis|adversaires|rencontre|sorties|issues"
    r"|indices|recompenses?"
    rf"|caracteristiques|profile?|apparence|personnalite){_END}|{DESCRIPTION.pattern}|{TREASURE.pattern}"
    rf"|{_GM_ONLY.pattern}"
)
# Such a part tells of monsters, and doesn't hold them.
_STORY = re.compile(
    r"[\W\d]*(?:adventure |the )?(?:background|backstory|history|synopsis|summary|overview|hooks?|credits"
    r"|licen[cs]e"
    rf"|contents|contexte|histoire|historique|resume|accroches?|sommaire|remerciements){_END}"
)
# Nothing under such a heading, or in such a folder, is a place.
_CATALOGUE = re.compile(
    r"[\W\d]*(?:(?:new|key|important|notable|les|nouveaux) )?(?:people|npcs?|non-player characters|characters"
    r"|cast|dramatis personae|bestiary|monsters|creatures|stat ?blocks|handouts?|(?:magic )?items|factions"
    r"|templates?|modeles?"
    rf"|pnjs?|personnages(?: non.joueurs)?|bestiaire|monstres|aides? de jeu|objets(?: magiques)?){_END}"
    r"|\W*(?:appendi(?:x|ces)|annexes?)\b"
)
CREATURE_LIST = re.compile(
    r"\b(?:bestiary|bestiaire|monsters|creatures|stat ?blocks|npcs|enemies|monstres|pnjs?|profils|ennemis)\b"
)
_MOST_STAT_BLOCKS = 3


@dataclass(eq=False)
class NotePart:
    name: str
    note: Note
    # None for the start of a file that has no title.
    heading: Block | None
    parent: NotePart | None
    blocks: list[Block] = field(default_factory=list)
    children: list[NotePart] = field(default_factory=list)
    # True of the part that bears the title of the whole adventure.
    is_title: bool = False
    front_matter: str = ""
    role: Role = "page"
    owner: NotePart | None = None
    # True if more than a stat block or a title's motto makes it a scene, so its file is no mere bestiary.
    is_surely_scene: bool = False

    @property
    def line(self) -> int:
        return self.heading.line if self.heading else 1

    @property
    def words(self) -> str:
        return folded(self.name)

    @property
    def is_marked(self) -> bool:
        """Whether its author has said what it is."""
        return any(block.kind == "mark" and block.label in _MARKED_ROLES for block in self.blocks)

    @property
    def content(self) -> list[Block]:
        return [
            b
            for b in self.blocks
            if b.kind != "mark"
            and not is_for_adventure(b)
            and not (b.kind == "text" and RULE.fullmatch(b.source))
        ]

    def head(self) -> NotePart:
        """The part that this one has joined, or itself."""
        part = self
        while part.role == "above" and part.owner:
            part = part.owner
        return part


def parts_of(root: NotePart, blocks: list[Block]) -> list[NotePart]:
    """`root` takes the blocks before the first heading, and those under its own."""
    parts, open_parts = [root], [root]
    for block in blocks:
        if block is root.heading:
            continue
        if block.kind == "heading" and (name := plain_name(block.inside)):
            while len(open_parts) > 1 and (top := open_parts[-1].heading) and top.level >= block.level:
                open_parts.pop()
            parts.append(NotePart(name, root.note, block, open_parts[-1]))
            open_parts[-1].children.append(parts[-1])
            open_parts.append(parts[-1])
        else:
            parts[-1].blocks.append(block)
    return parts


def guess_roles(parts: list[NotePart], monsters: StockReader, *, is_in_folder: bool) -> None:
    """`parts` are those of one note, the first of which is its root."""
    scenes = {part for part in parts if not _is_detail(part) and _is_scene(part, monsters)}
    has_scenes = {ancestor for part in scenes for ancestor in _ancestors(part)}
    for part in parts:
        marked = next(
            (_MARKED_ROLES[b.label] for b in part.blocks if b.kind == "mark" and b.label in _MARKED_ROLES),
            None,
        )
        above = part.parent.head() if part.parent else None
        # Beside other scenes, a plain heading is no detail of the one above them all.
        is_in_room = above is not None and above.role == "scene" and part.parent not in has_scenes
        is_in_note = is_in_folder and above is not None and parts[0] not in has_scenes
        if marked:
            part.role, part.is_surely_scene = marked, True
        elif part in scenes and (part.content or part not in has_scenes):
            part.role = "scene"
        elif _is_table(part) and not (is_in_note and _is_detail(part)):
            part.role = "table"
        elif above and (_is_detail(part) or is_in_room or is_in_note):
            part.role, part.owner = "above", above
        else:
            has_more = part.content or part.front_matter or (part.heading and part.heading.comments)
            part.role = "page" if has_more else "heading"


def _ancestors(part: NotePart) -> Iterator[NotePart]:
    while part.parent:
        part = part.parent
        yield part


def _is_numbered(part: NotePart) -> bool:
    return bool(ROOM_NUMBER.match(part.words)) and not _STORY.match(part.words)


def _is_detail(part: NotePart) -> bool:
    is_under_part = part.parent is not None and not (part.parent.is_title and len(part.parent.children) > 1)
    is_catalogue = bool(_CATALOGUE.match(part.words) and part.children)
    return is_under_part and bool(_DETAIL.match(part.words)) and not (is_catalogue or part.is_marked)


def bare_title(name: str) -> str:
    """A title without its number, its article, and what follows a comma or a bracket."""
    words = folded(name)
    words = words[number.end() :] if (number := ROOM_NUMBER.match(words)) else words
    return stems(re.sub(r"^\W*(?:the |le |la |l')|[(,:].*", "", words))


def _is_creature(part: NotePart) -> bool:
    """Whether its heading is the title of its stat block."""
    own = (block for one in (part, *filter(_is_detail, part.children)) for block in one.blocks)
    return any(bare_title(entry.name) == bare_title(part.name) for block in own for entry in block.entries)


def _is_table(part: NotePart) -> bool:
    content = part.content
    if content and die_in(part.name) and all(block.kind == "item" for block in content):
        return len(content) > 1
    return len(content) == 1 and content[0].kind == "table" and grid_in(content[0], part.name) is not None


def _is_scene(part: NotePart, monsters: StockReader) -> bool:
    if _is_table(part):
        return False
    titles = (one.words for one in (part, *_ancestors(part)) if not one.is_title)
    names = [*map(folded, part.note.folders), *titles]
    catalogues = [name for name in names if _CATALOGUE.match(name)]
    if _is_numbered(part) and all(name.startswith(("appendi", "annex")) for name in catalogues):
        part.is_surely_scene = not _is_creature(part)
        return True
    if catalogues or _STORY.match(part.words) or _is_creature(part):
        return False
    details = list(filter(_is_detail, part.children))
    described = [part, *(child for child in details if DESCRIPTION.match(child.words))]
    labels = {quote.label for one in described for quote, _ in readings(one.blocks)}
    placements = monsters.read([block for one in (part, *details) for block in one.blocks]).placements
    has_counts = any(one.rank < 2 for one in placements)
    part.is_surely_scene = has_counts or READ_ALOUD in labels or bool(labels and not part.is_title)
    is_above_creatures = READ_ALOUD not in labels and not has_counts and any(map(_is_creature, part.children))
    if part.is_title:
        # A plain quote under the title of a whole adventure is its motto.
        return part.is_surely_scene or bool(labels and len(part.children) == len(details))
    # A few stat blocks make a room only where there is some text too, under no title for a list of monsters.
    has_prose = any(block.kind != "creatures" for block in part.content)
    is_lair = has_prose and not any(map(CREATURE_LIST.search, names))
    if is_above_creatures:
        # It may be a room, or the heading of a kind of monsters in a file of stat blocks.
        part.is_surely_scene = False
        return bool(labels)
    return part.is_surely_scene or (is_lair and 0 < len(placements) <= _MOST_STAT_BLOCKS)
