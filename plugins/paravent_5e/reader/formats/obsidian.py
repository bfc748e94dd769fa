"""Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or in a note's front matter."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from paravent import ImportSource, Refusal, Text, tr
from paravent_5e.moves import average, with_bonus
from paravent_5e.reader.block import MOST_PARTS, Block, check_count
from paravent_5e.reader.formats.layout import legendary_uses
from paravent_5e.reader.labels import joined_harms
from paravent_5e.reader.markup import as_list, as_number, as_table, as_text, plain_lines, without_links
from paravent_5e.reader.prose.moves import Paragraph, move_name
from paravent_5e.reader.vocabulary import is_french
from paravent_5e.terms import ABILITIES, SIZES
from paravent_5e.words import letters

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
    "condition_immunities": "immune to conditions",
}
_SECTIONS = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "other",
    "lair_actions": "other",
    "regional_effects": "other",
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
_DEEPEST_COPY = 20


def read_blocks(source: ImportSource) -> Iterator[Block]:
    fences, prose = _fences(source.text.replace("\u00a0", " ").split("\n"))
    front = re.match(r"---\n(.*?)\n---[ \t]*(?:\n|$)", prose, re.DOTALL)
    prose = prose[front.end() :] if front else prose
    if front and not fences and re.search(r"^statblock: *[\"']?true", front[1], re.MULTILINE):
        fences = [(1, front[1])]
    check_count(len(fences))
    note = _Note(source, [text for _, text in fences])
    for at, (line, _) in enumerate(fences):
        block = note.block(at)
        block = replace(block, line=line, labels=list(block.labels), warnings=list(block.warnings), doubts={})
        if len(fences) == 1:
            block.add(
                "text", "Note", "\n".join(line.text for line in plain_lines(prose) if not line.is_heading)
            )
        yield block


class _Note:
    """The blocks of one note, which may extend each other in any order."""

    def __init__(self, source: ImportSource, texts: list[str]) -> None:
        self._source, self._texts = source, texts
        found = (re.search(r"(?im)^name: *[\"']?([^\"\n]*)", without_links(text)) for text in texts)
        self._names = [name[1].strip(" '") if name else "" for name in found]
        self._places = {letters(name): at for at, name in reversed(list(enumerate(self._names))) if name}
        self._blocks: dict[int, Block] = {}

    def block(self, at: int, copies: tuple[int, ...] = ()) -> Block:
        """`copies` are the blocks that are waiting for this one."""
        if at not in self._blocks:
            try:
                self._blocks[at] = self._read(at, copies)
            except Refusal as refusal:
                self._blocks[at] = Block(self._names[at] or self._source.name, problem=refusal.text)
        return self._blocks[at]

    def _read(self, at: int, copies: tuple[int, ...]) -> Block:
        written = as_table(self._source.read_yaml(without_links(self._texts[at])))
        data = {key.lower(): value for key, value in written.items()}
        listed = [name for key in ("monster", "creature", "extends") for name in as_list(data.pop(key, None))]
        bases = list(dict.fromkeys(filter(None, map(as_text, listed))))[:_DEEPEST_COPY]
        block = Block(as_text(data.pop("name", "")) or next(iter(bases), self._source.name))
        # Where two of them differ, the first one wins.
        for name in reversed(bases):
            place = self._places.get(letters(name), at)
            if place == at:
                block.bases.insert(0, name)
            elif place in copies or len(copies) >= _DEEPEST_COPY:
                raise Refusal("It is a copy of itself, or of more than {limit} copies.", limit=_DEEPEST_COPY)
            else:
                _inherit(block, self.block(place, (*copies, at)))
        _fill(block, data)
        return block


def _inherit(block: Block, original: Block) -> None:
    if original.problem or len(original.labels) + len(original.paragraphs) > MOST_PARTS:
        raise Refusal('It is a copy of "{name}", which can\'t be read.', name=original.name[:80])
    replaced = {label.heading for label in original.labels if not label.change}
    block.labels = [label for label in block.labels if label.heading not in replaced] + original.labels
    named = set(map(_key, original.paragraphs))
    block.paragraphs = original.paragraphs + [own for own in block.paragraphs if _key(own) not in named]
    block.bases = list(dict.fromkeys([*original.bases, *block.bases]))[:_DEEPEST_COPY]
    block.removed = list(dict.fromkeys([*block.removed, *original.removed]))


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


def _fill(block: Block, data: dict[str, Any]) -> None:
    """Adds a block's own keys to what it has inherited."""

    def take(*keys: str) -> str:
        return " ".join(filter(None, (as_text(data.pop(key, "")) for key in keys)))

    block.is_hero = take("player").lower() == "true"
    size = _size(take("size"), is_french(as_text(list(data.values()))))
    block.add("type", "size, type", f"{size} {take('type')}")
    life, dice = take("hp") or take("hit_points"), take("hit_dice")
    _replace(block, "hp", "hp", _life(life, dice))
    scores = as_list(data.pop("stats", []))
    is_listed = len(scores) == len(ABILITIES) and all(isinstance(score, str) for score in scores)
    named = " ".join(f"{key} {score}" for key, score in zip(ABILITIES, scores, strict=False))
    _replace(block, "scores", "stats", named if is_listed else as_text(scores))
    # A list is replaced before it is changed, whatever the order of its keys.
    for written, value in sorted(data.items(), key=lambda item: "-~+".find(item[0][-1:] or " ")):
        key = written.rstrip("+-~")
        if key in _SECTIONS or key == "spells":
            _change_paragraphs(block, key, written[len(key) :], value)
        elif key not in _LOOKS:
            _change_label(block, key, written[len(key) :], value)
    for sentence in re.split(r"\. |\n", as_text(data.get("legendary_description")))[:5]:
        block.add("legendary", "legendary_description", legendary_uses(sentence))


def _life(life: str, dice: str) -> str:
    """`hit_dice` often lacks the bonus that Constitution gives to each die."""
    bare = re.fullmatch(r"([1-9]\d?)d\d\d?", dice)
    bonus = int(life) - average(dice) if bare and re.fullmatch(r"\d{1,4}", life) else 0
    if bare and bonus and not bonus % int(bare[1]):
        dice += f"{bonus:+}"
    return f"{life} ({dice})" if life and dice and "(" not in life else life or dice


def _size(written: str, is_in_french: bool) -> str:
    """A size may be its initial. "G" is "grande" in French, and "gargantuan" in English."""
    if is_in_french or written in ("TP", "P", "TG", "Gig"):
        return f"taille {written}" if written else ""
    return next((size for size in SIZES if size[0] == written.lower()), written)


def _replace(block: Block, meaning: str, key: str, text: str) -> None:
    if text:
        block.labels = [label for label in block.labels if label.heading != key]
        block.add(meaning, key, text)


def _change_label(block: Block, key: str, sign: str, value: Any) -> None:
    parts = (
        [" ".join(_name_and_text(one)).strip() for one in value]
        if isinstance(value, list)
        else [as_text(value)]
    )
    meaning = _LABELS.get(key, "text")
    text = joined_harms(parts) if key.startswith("damage") else ", ".join(parts)
    change: Literal["+", "-"] = "-" if sign == "-" else "+"
    if sign not in ("+", "-"):
        _replace(block, meaning, key, text)
    elif sign == "+" or key.startswith(("damage", "condition", "gear")):
        block.add(meaning, key, text, change)
    else:
        block.warnings.append(tr("The change under {key} isn't made.", key=key[:40] + sign))


def _key(paragraph: Paragraph) -> tuple[str, str]:
    return paragraph.section, letters(move_name(paragraph.name))


def _change_paragraphs(block: Block, key: str, sign: str, value: Any) -> None:
    """`actions` replaces the actions of the same names, and adds the others.

    `actions~` only replaces, `actions+` only adds, and `actions-` removes.
    """
    inherited = {_key(paragraph): at for at, paragraph in enumerate(block.paragraphs)}
    if sign == "-":
        for name in (name or text for name, text in map(_name_and_text, as_list(value)[:MOST_PARTS])):
            gone = Paragraph(_SECTIONS.get(key, "trait"), name, "")
            block.paragraphs = [paragraph for paragraph in block.paragraphs if _key(paragraph) != _key(gone)]
            block.removed += [] if _key(gone) in inherited else [(gone.section, name)]
        return
    for paragraph in _spells(value) if key == "spells" else _paragraphs(key, value):
        if sign != "+" and _key(paragraph) in inherited:
            block.paragraphs[inherited.pop(_key(paragraph))] = paragraph
        elif sign != "~" or block.bases:
            block.paragraphs.append(paragraph)
        else:
            block.warnings.append(
                tr("The change under {key} isn't made.", key=f"{key}~ ({paragraph.name[:60]})")
            )


def _spells(value: Any) -> list[Paragraph]:
    lines = [
        ", ".join(f"{heading}: {as_text(spells)}" for heading, spells in line.items())
        if isinstance(line, dict)
        else as_text(line)
        for line in as_list(value)
    ]
    return [Paragraph("trait", "Spellcasting", "\n".join(lines))] if lines else []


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
        text, doubt = _with_numbers(text, as_table(entry))
        if text.strip(". "):
            title = name or key.replace("_", " ").title()
            yield Paragraph(_SECTIONS[key] if name else "trait", title, text, doubt=doubt)


def _with_numbers(text: str, entry: dict[str, Any]) -> tuple[str, Text | None]:
    """`attack_bonus` and `damage_dice` make the attack that a text lacks. A text with numbers must agree."""
    hit, dice = as_number(entry.get("attack_bonus")), as_text(entry.get("damage_dice"))
    bonus = as_number(entry.get("damage_bonus"))
    if hit is not None and (hit or dice) and not re.search(r"\dd\d|[+-] ?\d|D[CD] ?\d", text):
        damage = f" Hit: {with_bonus(dice, bonus or 0)} damage." if dice else ""
        return f"Attack: {hit:+} to hit.{damage} {text}".strip(), None
    numbers = {"attack_bonus": [f"{hit:+}"] if hit else [], "damage_dice": re.findall(r"\d+d\d+", dice)[:9]}
    for key, parts in numbers.items():
        if any(part not in text.replace(" ", "") for part in parts):
            return text, tr('its "{words}" isn\'t played', words=f"{key}: {as_text(entry[key])[:40]}")
    return text, None
