"""Reading an adventure's pages, and its scenes with their texts, their loot and their fights."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from paravent.core.limits import CREATURES, ENTRIES, NUMBER, PAGES, SCENE_TEXT_LENGTH
from paravent.core.model.namesakes import numbered_loot
from paravent.core.model.parties import trails
from paravent.core.model.state import (
    ENEMIES,
    FIRST_PARTY,
    FIRST_SCENE,
    Campaign,
    Fight,
    Item,
    Page,
    Scene,
    Sheet,
    Slot,
)
from paravent.core.notes.pages import read_page_text
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import tr
from paravent.core.text.spelling import clean_lines, fold, hint
from paravent.core.text.values import read_number, read_text
from paravent.storage.campaign import keys
from paravent.storage.campaign.read_creatures import CreatureReader
from paravent.storage.campaign.read_sheets import read_item
from paravent.storage.campaign.schema import SheetSchema
from paravent.storage.campaign.section import TomlSection, as_extra, named
from paravent.storage.campaign.spellings import Spellings


def read_pages(top: TomlSection) -> tuple[Page, ...]:
    return tuple(
        Page(name, section.read("text", read_page_text, ""), section.extra())
        for name, section in named(top.sections("pages", keys.PAGE, PAGES))
    )


def read_scenes(
    top: TomlSection,
    schema: SheetSchema,
    creatures: CreatureReader,
    sheets: dict[int, Sheet],
    spelling: Spellings,
) -> dict[str, Scene]:
    scenes = {}
    for written, section in named(top.sections("scenes", keys.SCENE)):
        name, fight = spelling(written), None
        own = {key: section.read(key, reader, None) for key, reader in SCENE_READERS.items()}
        for key in section.rest:
            section.unknown(key)
        extra = dict(section.rest)
        if "fight" in section:
            fight = _fight(section.section("fight", keys.FIGHT), creatures, sheets, name, extra)
        loot, hidden_loot = _loot(section, schema)
        scene = Scene(
            fight, loot, as_extra(extra), hidden_loot=hidden_loot, **{k: v for k, v in own.items() if v}
        )
        if scene != Scene():
            scenes[name] = scene
    return scenes


def _text(key: str, raw: object) -> str:
    read_text(key, raw, SCENE_TEXT_LENGTH)
    return clean_lines(str(raw))


_money = partial(read_number, minimum=0)
# By key of a scene, which is also the name of its field in `Scene`.
SCENE_READERS: dict[str, Callable[[str, Any], Any]] = {
    "text": _text,
    "notes": _text,
    "money": _money,
    "hidden_money": _money,
}


def _loot(scene: TomlSection, schema: SheetSchema) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """What is in sight, and what is hidden."""
    found: tuple[list[Item], list[Item]] = ([], [])
    for entry in scene.sections("loot", keys.LOOT, ENTRIES):
        found[entry.flag("hidden")].append(read_item(entry.name(), entry, schema))
    return numbered_loot(tuple(found[0]), tuple(found[1]))


def check_scene_names(top: TomlSection, campaign: Campaign) -> None:
    """Where a file describes its scenes, a creature in any other is likely in a misspelt one."""
    described = [name for name, scene in campaign.scenes.items() if scene.text or scene.notes]
    known = {
        *map(fold, (FIRST_SCENE, *trails(campaign))),
        *(fold(s.word("name")) for s in top.sections("scenes", keys.SCENE)),
    }
    creatures = (
        (entry for kind in keys.KINDS for entry in top.sections(kind, keys.sheet(kind))) if described else ()
    )
    for entry in creatures:
        # One that Paravent saved has an id, and is where the GM put it.
        if "id" not in entry and fold(name := entry.word("scene", FIRST_SCENE)) not in known:
            entry.name()
            problem = tr(
                'No [[scenes]] entry is called "{name}", so that makes a new scene. {hint}',
                name=name,
                hint=hint(name, described),
            )
            entry.warn(problem, "scene")


def _fallen(fight: TomlSection, scene: str) -> tuple[Sheet, ...]:
    return tuple(
        Sheet(
            *(one.number("id"), one.name(), "monster", one.word("side", ENEMIES), 0),
            max_life=one.number("max_life", 1, minimum=1),
            stats=one.exact(),
            scene=scene,
            hidden=one.flag("hidden"),
            alias=one.word("alias"),
        )
        for one in fight.sections("fallen", keys.FALLEN, CREATURES)
    )


def _move_unknown_keys(section: TomlSection, prefix: str, extra: dict[str, Any]) -> None:
    """A fight's unknown keys move to its scene, so that they are kept when the fight ends."""
    section.extra()
    extra |= {f"{prefix}_{key}": value for key, value in section.rest.items()}


def _rank(key: str, raw: Any) -> tuple[int, ...]:
    if not isinstance(raw, list) or not all(type(number) is int for number in raw):
        raise Refusal("rank takes a list of whole numbers.")
    return tuple(raw)


def _slots(
    fight: TomlSection,
    creatures: CreatureReader,
    sheets: dict[int, Sheet],
    scene: str,
    extra: dict[str, Any],
    party: str,
) -> tuple[list[Slot], dict[str, int]]:
    """The order, and the place of each name in it. A creature deleted by hand leaves an empty slot."""
    sections = list(fight.sections("order", keys.SLOT))
    given = [section.number("slot", minimum=1) for section in sections]
    last_key = max(given, default=0)
    slots, places, used, seated = list[Slot](), dict[str, int](), set[int](), set[int]()
    for key, section in zip(given, sections, strict=True):
        _move_unknown_keys(section, f"order_{len(slots) + 1}", extra)
        name = section.word("name")
        who = creatures.find(fight, "order", name, scene)
        if who in seated:
            fight.error(tr("{name} is in the order twice. Keep one.", name=name), "order")
        if who and sheets[who].scene != scene:
            fight.warn(tr("{name} is in another scene, and so leaves this fight.", name=name), "order")
            who = 0
        hero = sheets.get(sheets[who].leader or who) if who else None
        if hero and hero.kind == "hero" and (hero.absent or fold(hero.party) != fold(party)):
            fight.warn(
                tr("{name} is absent or in another party, and so leaves this fight.", name=name), "order"
            )
            who = 0
        if not key or key in used:
            key = last_key = last_key + 1
        used.add(key)
        seated |= {who} - {0}
        places[fold(name)] = len(slots)
        slots.append(Slot(key, who, section.read("rank", _rank, slots[-1].rank if slots else (NUMBER,))))
    return slots, places


def _fight(
    section: TomlSection,
    creatures: CreatureReader,
    sheets: dict[int, Sheet],
    scene: str,
    extra: dict[str, Any],
) -> Fight | None:
    _move_unknown_keys(section, "fight", extra)
    party = section.word("party", FIRST_PARTY)
    slots, places = _slots(section, creatures, sheets, scene, extra, party)
    if not slots:
        section.error(tr('A fight needs an order, as in: order = ["…", "…"]'))
        return None
    if isinstance(section.raw("turn"), str):
        turn = places.get(fold(section.word("turn")), -1)
    else:
        turn = section.number("turn", 1) - 1
    if not 0 <= turn < len(slots):
        section.error(tr("turn takes a name that is in the order, or its place there."), "turn")
        turn = 0

    def ids(key: str, default: set[int]) -> tuple[int, ...]:
        found = (
            {creatures.find(section, key, name, scene) for name in section.listed(key)}
            if key in section
            else default
        )
        return tuple(sorted(found - {0}))

    acted = ids("acted", {slot.who for slot in slots[:turn]})
    return Fight(
        section.number("round", 1, minimum=1),
        tuple(slots),
        turn,
        acted,
        ids("begun", {*acted, slots[turn].who}),
        ids("veterans", {slot.who for slot in slots}),
        creatures.shared_out(section.memory("memory"), scene),
        creatures.shared_out(section.memory("round_memory"), scene),
        _fallen(section, scene),
        party,
    )
