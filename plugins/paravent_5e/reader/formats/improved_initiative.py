"""Improved Initiative's export: its keys hold stat blocks and characters, each as JSON within the JSON."""

import re
from collections.abc import Iterator
from typing import Any

from paravent import ImportSource, Refusal
from paravent_5e.reader.block import Block, check_count
from paravent_5e.reader.labels import joined_harms
from paravent_5e.reader.markup import as_list, as_number, as_table, as_text
from paravent_5e.reader.prose.moves import Paragraph

_LISTS = ("Creatures", "PersistentCharacters", "PlayerCharacters")
_LABELS = {
    "Type": "type",
    "Speed": "speed",
    "Abilities": "scores",
    "Senses": "senses",
    "Challenge": "cr",
    "DamageVulnerabilities": "vulnerable",
    "DamageResistances": "resist",
    "DamageImmunities": "immune",
    "ConditionImmunities": "immune",
    **dict.fromkeys(("Languages", "Description", "Source", "Path"), "text"),
}
_SECTIONS = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "other",
}


def read_blocks(source: ImportSource) -> Iterator[Block]:
    """A stat block alone, or a list of them, is read too."""
    top = as_table(source.json)
    entries = {
        key: value
        for key, value in top.items()
        if key.removeprefix("ImprovedInitiative.").partition(".")[0] in _LISTS
        and "." in key.removeprefix("ImprovedInitiative.")
    }
    check_count(len(entries))
    for key, value in entries.items():
        try:
            yield _block(
                as_table(source.read_json(value) if isinstance(value, str) else value), "Creatures" not in key
            )
        except Refusal as refusal:
            yield Block(key, problem=refusal.text)
    for entry in () if entries else map(as_table, as_list(source.json)):
        if {"Name", "HP", "Abilities"} <= as_table(entry.get("StatBlock", entry)).keys():
            yield _block(entry, "StatBlock" in entry)


def _with_notes(value: Any) -> str:
    number, notes = as_text(as_table(value).get("Value", value)), as_text(as_table(value).get("Notes"))
    return f"{number} ({notes.strip('()')})" if notes else number


def _block(entry: dict[str, Any], is_character: bool) -> Block:
    data = as_table(entry.get("StatBlock", entry))
    is_hero = data.get("Player") == "player" or (is_character and data.get("Player") != "npc")
    block = Block(as_text(entry.get("Name") or data.get("Name")), is_hero=is_hero)
    block.life_left = as_number(entry.get("CurrentHP")) if is_hero else None
    block.add("ac", "AC", _with_notes(data.get("AC")))
    block.add("hp", "HP", _with_notes(data.get("HP")))
    for key, meaning in _LABELS.items():
        text = (
            joined_harms(list(map(as_text, as_list(data.get(key)))))
            if key.startswith("Damage")
            else as_text(data.get(key))
        )
        # A character's Challenge is their level, or their classes and levels.
        is_level = meaning == "cr" and is_hero and not re.fullmatch(r"0|1/\d|0?\.\d+", text)
        block.add("level" if is_level else meaning, key, text)
    # It is added to the modifier of Dexterity.
    extra, score = map(
        as_number, (data.get("InitiativeModifier"), as_table(data.get("Abilities")).get("Dex"))
    )
    if extra:
        block.add("initiative", "InitiativeModifier", str(extra + ((score - 10) // 2 if score else 0)))
    if data.get("InitiativeAdvantage") is True:
        block.leave_initiative_to_gm(has_advantage=True)
    for key in ("Saves", "Skills"):
        bonuses = (
            as_text(one.get("Name")) + " " + as_text(one.get("Modifier"))
            for one in map(as_table, as_list(data.get(key)))
        )
        block.add(key.lower(), key, ", ".join(bonuses))
    for key, section in _SECTIONS.items():
        for move in map(as_table, as_list(data.get(key))):
            usage = f" ({as_text(move['Usage']).strip('()')})" if move.get("Usage") else ""
            block.paragraphs.append(
                Paragraph(section, as_text(move.get("Name")) + usage, as_text(move.get("Content")))
            )
    block.add("text", "Notes", as_text(entry.get("Notes")))
    return block
