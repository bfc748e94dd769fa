"""An author's texts that wait beside the GM's, since both had changed them when an update came."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from paravent.core.model.state import AdventurePart, Campaign, PartKind, scene_label
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold

_KINDS: dict[PartKind, Text] = {
    "scene": tr("Scene {name}"),
    "monster": tr("{name} ({scene})"),
    "loot": tr("Loot of {scene}, {name}"),
    "npc": tr("NPC {name}"),
    "hero": tr("Hero {name}"),
    "page": tr("Page {name}"),
    "table": tr("Table {name}"),
    "bestiary": tr("Bestiary, {name}"),
    "item": tr("Item {name}"),
    "encounter": tr("Encounter {name}"),
    "rule": tr("House rule {name}"),
    "feature": tr("Feature {name}"),
    "condition": tr("Condition {name}"),
    "setting": tr("Setting {name}"),
}
_FIELDS = {
    "text": tr("text"),
    "notes": tr("notes"),
    "rows": tr("rows"),
    "rule": tr("rule"),
    "value": tr("value"),
    "life": tr("life"),
    "items": tr("items"),
    "effects": tr("effects"),
    "monsters": tr("monsters"),
    "number": tr("number"),
    "hidden": tr("hidden"),
    "lurker": tr("hidden"),
    "side": tr("side"),
    "extra": tr("unknown keys"),
}


def part_label(kind: PartKind, name: str, scene: str) -> Text:
    shown = scene_label(name) if kind == "scene" else name or tr("money")
    return tr(_KINDS[kind].template, name=shown, scene=scene_label(scene))


def field_label(key: str) -> Text | str:
    """A stat goes by its key."""
    name = key.partition(".")[2] or key
    return _FIELDS.get(name, name)


def author_lines(field: str, text: str) -> list[Text]:
    paragraphs = filter(str.strip, text.split("\n"))
    heading = tr("The author's version ({field}):", field=field_label(field))
    return [heading, *(tr("{text}", text=f"│ {paragraph}") for paragraph in paragraphs)]


class WaitingTexts(NamedTuple):
    """A part of an adventure that has texts of its author's, with its name and its scene in the campaign."""

    part: AdventurePart
    name: str
    scene: str

    @property
    def label(self) -> Text:
        return part_label(self.part.kind, self.name, self.scene)

    def lines(self) -> list[Text]:
        return [line for field, text in self.part.texts.items() for line in author_lines(field, text)]


def waiting_texts(campaign: Campaign) -> Iterator[WaitingTexts]:
    for part in (
        part for adventure in campaign.adventures.values() for part in adventure.parts if part.texts
    ):
        original = campaign.originals.get(part.creature)
        if sheet := campaign.creatures.get(part.creature) or (original and original.sheet):
            yield WaitingTexts(part, sheet.name, sheet.scene)
        elif part.here:
            yield WaitingTexts(part, part.here, part.scene)


def texts_beside(campaign: Campaign, kind: PartKind, name: str = "", creature: int = 0) -> list[Text]:
    """The lines to show the GM under a scene or a page of this name, or under a creature's notes."""
    return [
        line
        for one in waiting_texts(campaign)
        if (
            one.part.creature == creature
            if creature
            else (one.part.kind, fold(one.name)) == (kind, fold(name))
        )
        for line in one.lines()
    ]


def say_beside(tx: Transaction, kind: PartKind, name: str = "", creature: int = 0) -> None:
    if tx.seat.is_gm:
        _say(tx, texts_beside(tx.campaign, kind, name, creature))


def _say(tx: Transaction, lines: list[Text]) -> None:
    for line in lines:
        tx.new_line()
        tx.say("{text}", text=line, secret=True)
        tx.new_line()


def settle(tx: Transaction, waiting: list[WaitingTexts], *, takes: bool, forgets: bool) -> None:
    """Take these texts, forget them, or else only show them."""
    for one in waiting:
        if takes:
            _take(tx, one)
            _say(tx, [tr("{what}: the author's text is taken.", what=one.label)])
        elif forgets:
            _say(tx, [tr("{what}: the author's text is forgotten.", what=one.label)])
        else:
            _say(tx, [one.label, *one.lines()])
    if takes or forgets:
        _dismiss(tx, waiting)


def _dismiss(tx: Transaction, waiting: list[WaitingTexts]) -> None:
    done = {id(one.part) for one in waiting}
    tx.change(
        adventures={
            title: replace(
                adventure, parts=tuple(replace(p, texts={}) if id(p) in done else p for p in adventure.parts)
            )
            for title, adventure in tx.campaign.adventures.items()
        }
    )


def _take(tx: Transaction, one: WaitingTexts) -> None:
    """Put the author's texts in place of the GM's."""
    part, campaign = one.part, tx.campaign
    texts = {key: text for key, text in part.texts.items() if key in ("text", "notes")}
    if part.kind == "scene" and one.name in campaign.scene_names():
        with tx.visiting(one.name):
            if "notes" in texts and (played := campaign.played.get(one.name)):
                # The notes that monsters have left there are neither the GM's version nor the author's.
                texts["notes"] = "\n\n".join(
                    [texts["notes"], *(t for t in played.notes if t in tx.place.notes)]
                )
            tx.change_place(**texts)
    elif part.kind == "page" and "text" in texts:
        pages = (
            replace(p, text=texts["text"]) if fold(p.name) == fold(one.name) else p for p in campaign.pages
        )
        tx.change(pages=tuple(pages))
    elif part.creature in tx.creatures and "notes" in texts:
        tx.update(tx.creatures[part.creature], notes=texts["notes"])
    else:
        raise Refusal("{what}: copy the author's text by hand, then forget it.", what=one.label)
