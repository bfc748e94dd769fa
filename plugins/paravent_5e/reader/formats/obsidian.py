"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or in a note's front matter."""

import re
from collections.abc import Iterator
from typing import Any

from paravent import ImportSource, Refusal
from paravent_5e.reader.block import Block
from paravent_5e.reader.markup import as_list, as_table, as_text, plain_lines, without_links
from paravent_5e.reader.prose.moves import Paragraph
from paravent_5e.terms import ABILITIES

_FENCE = re.compile(r"([ \t>]*)(?:`{3,}|~{3,}) ?statblock\s*")
_LABELS = {
    "ac": "ac",
    "armor_class": "ac",
    "speed": "speed",
    "senses": "senses",
    "cr": "cr",
    "gear": "gear",
    "modifier": "initiative",
    "initiative": "initiative",
    "level": "level",
    "saves": "saves",
    "skillsaves": "skills",
    "skills": "skills",
    "damage_vulnerabilities": "vulnerable",
    "damage_resistances": "resist",
    "damage_immunities": "immune",
    "condition_immunities": "immune",
}
_SECTIONS = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "trait",
    "lair_actions": "trait",
    "regional_effects": "trait",
}
# They say how Obsidian draws the block.
_LOOKS = (
    *(
        "layout",
        "image",
        "columns",
        "forcecolumns",
        "columnwidth",
        "columnheight",
        "dice",
        "render",
        "export",
    ),
    *("statblock", "bestiary", "cssclass", "cssclasses", "obsidianuimode"),
)


def read_blocks(source: ImportSource) -> Iterator[Block]:
    fences, prose = _fences(source.text.replace("\u00a0", " ").split("\n"))
    front = re.match(r"---\n(.*?)\n---[ \t]*(?:\n|$)", prose, re.DOTALL)
    prose = prose[front.end() :] if front else prose
    if front and not fences and re.search(r"^statblock: *[\"']?true", front[1], re.MULTILINE):
        fences = [(1, front[1])]
    for line, text in fences:
        try:
            block = _block(as_table(source.read_yaml(without_links(text))), source.name)
        except Refusal as refusal:
            name = re.search(r"^name: *[\"']?([^\"\n]*)", text, re.MULTILINE)
            block = Block(name[1].strip() if name else source.name, problem=refusal.text)
        block.line = line
        if len(fences) == 1:
            block.add(
                "text", "Note", "\n".join(line.text for line in plain_lines(prose) if not line.is_heading)
            )
        yield block


def _fences(lines: list[str]) -> tuple[list[tuple[int, str]], str]:
    """Each with the number of its first line, and the text outside them."""
    fences, outside, margin = list[tuple[int, list[str]]](), list[str](), None
    for number, line in enumerate(lines, 1):
        if margin is None and (fence := _FENCE.fullmatch(line)):
            margin = fence[1]
            fences.append((number, []))
        elif margin is None:
            outside.append(line)
        elif line.lstrip(" \t>").startswith(("```", "~~~")):
            margin = None
        else:
            fences[-1][1].append(
                line.removeprefix(margin if line.startswith(margin) else margin.rstrip()).expandtabs(4)
            )
    return [(number, "\n".join(inner)) for number, inner in fences], "\n".join(outside)


def _block(written: dict[str, Any], note_name: str) -> Block:
    data = {key.lower().removesuffix("+"): value for key, value in written.items()}

    def take(*keys: str) -> str:
        return " ".join(filter(None, (as_text(data.pop(key, "")) for key in keys)))

    base = take("monster") or take("creature") or take("extends")
    block = Block(take("name") or base or note_name, base=base, is_hero=take("player").lower() == "true")
    block.add("type", "size, type", take("size", "type"))
    life, dice = take("hp") or take("hit_points"), take("hit_dice")
    block.add("hp", "hp", f"{life} ({dice})" if life and dice and "(" not in life else life or dice)
    scores = as_list(data.pop("stats", []))
    is_listed = len(scores) == len(ABILITIES) and all(isinstance(score, str) for score in scores)
    block.add(
        "scores",
        "stats",
        " ".join(f"{k} {s}" for k, s in zip(ABILITIES, scores, strict=True))
        if is_listed
        else as_text(scores),
    )
    if uses := re.search(r"Uses: (\d)|can take (\d)", as_text(data.get("legendary_description"))):
        block.add("legendary", "legendary_description", uses[1] or uses[2])
    for key, value in data.items():
        if key in _SECTIONS:
            block.paragraphs += _paragraphs(key, value)
        elif key == "spells" and value:
            lines = (
                ", ".join(f"{k}: {as_text(v)}" for k, v in line.items())
                if isinstance(line, dict)
                else as_text(line)
                for line in as_list(value)
            )
            block.paragraphs.append(Paragraph("trait", "Spellcasting", "\n".join(lines)))
        elif key not in _LOOKS:
            pairs = (
                [" ".join(_name_and_text(one)).strip() for one in value]
                if isinstance(value, list)
                else [as_text(value)]
            )
            block.add(_LABELS.get(key, "text"), key, ("; " if key.startswith("damage") else ", ").join(pairs))
    return block


def _name_and_text(entry: Any) -> tuple[str, str]:
    """`{name: …, desc: …}`, `[name, text]` or `{name: text}`."""
    if isinstance(entry, dict) and ("name" in entry or "desc" in entry):
        return as_text(entry.get("name")), as_text(entry.get("desc"))
    if isinstance(entry, dict) and len(entry) == 1:
        entry = list(*entry.items())
    if isinstance(entry, list) and entry:
        return as_text(entry[0]), as_text(entry[1:])
    return "", as_text(entry)


def _paragraphs(key: str, value: Any) -> Iterator[Paragraph]:
    is_numbered = isinstance(value, dict) and all(map(str.isdecimal, value))
    for entry in value.values() if is_numbered else as_list(value):
        name, text = _name_and_text(entry)
        if text.strip(". "):
            yield Paragraph(_SECTIONS[key] if name else "trait", name or key.replace("_", " ").title(), text)
