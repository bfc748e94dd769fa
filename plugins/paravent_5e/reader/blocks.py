"""A stat block's lines: its name, its numbers, then its sections of named paragraphs."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from paravent_5e.reader.paragraphs import read_paragraph
from paravent_5e.reader.routines import resolve_routines
from paravent_5e.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES, EXPERIENCE, KINDS, SIZES, SKILLS

Entry = dict[str, Any]

_SIGNS = str.maketrans({"−": "-", "–": "-", "‑": "-", "’": "'", "\u00a0": " ", "\u2003": " "})
_SIZE = "|".join(SIZES)
_TYPE_LINE = re.compile(
    rf"({_SIZE})(?: or (?:{_SIZE}))? (?:swarm of \w+ )?({'|'.join(KINDS)})s?\b", re.IGNORECASE
)
_SECTIONS = {
    "traits": "trait",
    "actions": "action",
    "bonus actions": "bonus",
    "reactions": "reaction",
    "legendary actions": "legendary",
}
_LABEL = re.compile(
    r"(AC|Armor Class|HP|Hit Points|Speed|Initiative|Saving Throws|Skills|Gear|Senses|Languages|CR|Challenge"
    r"|(?:Damage |Condition )?(?:Resistances|Immunities|Vulnerabilities)):? (.*)",
    re.IGNORECASE,
)
# A title in capitals, maybe with brackets, then a full stop.
_NAMED = re.compile(
    r"((?:[A-Z][\w'/-]*)(?: (?:[A-Z][\w'/-]*|of|the|to|and|with|in|on|or)){0,6})(?: \(([^)]*)\))?\. (.+)"
)
_LISTS = {"resistances": "resist", "immunities": "immune", "vulnerabilities": "vulnerable"}


def plain_lines(text: str) -> list[str]:
    """Without Markdown or HTML, and with plain signs. A table is one line."""
    text = re.sub(r"<table>.*?</table>", lambda table: " ".join(table[0].split()), text, flags=re.DOTALL)
    text = html.unescape(re.sub(r"</?[a-z]+ ?/?>", " ", text)).translate(_SIGNS)
    lines = (" ".join(re.sub(r"[*_|]|^[\s>#]*(?:- )?", " ", line).split()) for line in text.splitlines())
    return [re.sub(r" ([.,:;)])|(\() ", r"\1\2", line) for line in lines if re.search(r"\w", line)]


def read_stat_blocks(text: str, *, keeps_text: bool = True) -> Iterator[tuple[str, Entry]]:
    """Each block's name and entry. With `keeps_text`, what the engine can't play keeps its words."""
    lines = plain_lines(text)
    starts = [
        at - 1
        for at in range(1, len(lines) - 1)
        if _TYPE_LINE.match(lines[at]) and _LABEL.match(lines[at + 1])
    ]
    for start, end in pairwise([*starts, len(lines)]):
        yield lines[start], _read_block(lines[start + 1 : end], keeps_text=keeps_text)


def _read_block(lines: list[str], *, keeps_text: bool) -> Entry:
    entry: Entry = {}
    if first := _TYPE_LINE.match(lines[0]):
        entry |= {"size": first[1].lower(), "kind": first[2].lower()}
    paragraphs: list[list[str]] = []
    section, others = "trait", []
    for line in lines[1:]:
        if line.lower() in _SECTIONS:
            section = _SECTIONS[line.lower()]
        elif uses := re.match(r"Legendary Action Uses: (\d)|.{0,60} can take (\d) legendary actions", line):
            entry["legendary"] = int(uses[1] or uses[2])
        elif not paragraphs and (label := _LABEL.match(line)):
            _read_label(label[1].lower(), label[2], entry)
        elif named := _NAMED.match(line):
            paragraphs.append([section, named[1], named[2] or "", named[3]])
        elif not paragraphs:
            others.append(line)
        elif re.search(r"[.:]", line):  # A line with neither is the heading of the next group of monsters.
            paragraphs[-1][3] += f"\n{line}"
    _read_abilities(" ".join(others), entry)
    moves = [move for paragraph in paragraphs for move in read_paragraph(*paragraph)]
    resolve_routines(moves)
    for move in (move for move in moves if not (keeps_text and move.get("manual"))):
        move.pop("text", None)
    return entry | {"actions": moves} if moves else entry


def _read_label(label: str, text: str, entry: Entry) -> None:
    words = re.findall(r"[a-z]+", text.lower())
    if label in ("ac", "armor class") and (match := re.match(r"\d+", text)):
        entry["ac"] = int(match[0])
        if bonus := re.search(r"Initiative ([+-]\d+)", text):
            entry["initiative"] = int(bonus[1])
    elif label == "initiative" and (match := re.match(r"[+-]?\d+", text)):
        entry["initiative"] = int(match[0])
    elif label in ("hp", "hit points") and (
        match := re.match(r"(\d+)(?: \((\d+d\d+(?: ?[+-] ?\d+)?)\))?", text)
    ):
        entry |= {"life": int(match[1])} | ({"life_dice": match[2].replace(" ", "")} if match[2] else {})
    elif label in ("cr", "challenge") and (match := re.match(r"[\d/]+", text)):
        points = re.search(r"XP ([\d,]*\d)|([\d,]*\d) XP", text)
        worth = int((points[1] or points[2]).replace(",", "")) if points else EXPERIENCE.get(match[0], 0)
        entry |= {"cr": match[0], "xp": worth}
    elif key := _LISTS.get(label.split()[-1]):
        entry[key] = [*entry.get(key, []), *(word for word in words if word in (*DAMAGE_TYPES, *CONDITIONS))]
    elif label in ("skills", "saving throws"):
        for name, bonus in re.findall(r"([A-Za-z][A-Za-z ]*?) ([+-]\d+)", text):
            key = name.lower().replace(" ", "_") if label == "skills" else f"{name[:3].lower()}_save"
            entry |= {key: int(bonus)} if key in SKILLS or key[:3] in ABILITIES else {}
    elif label in ("speed", "senses"):
        distances = re.findall(r"(?:([A-Za-z]+) )?(\d+) ft", text.partition("Passive")[0])
        if found := [f"{name.lower()} {feet}".strip() for name, feet in distances]:
            entry[label] = ", ".join(dict.fromkeys(found))
    elif label == "gear":
        entry["items"] = [re.sub(r"s? \(\d+\)", "", item).strip() for item in text.split(",")]


def _read_abilities(text: str, entry: Entry) -> None:
    """Either `STR 21 +5 +5 DEX…`, or the six names and then `21 (+5) 9 (-1)…`."""
    rows = re.findall(r"\b(str|dex|con|int|wis|cha) (\d+) ([+-]?\d+) ([+-]?\d+)", text, re.IGNORECASE)
    for ability, score, _, save in rows:
        entry[ability.lower()] = int(score)
        if int(save) != (int(score) - 10) // 2:
            entry[f"{ability.lower()}_save"] = int(save)
    if not rows and len(scores := re.findall(r"(\d+) \([+-]?\d+\)", text)) == len(ABILITIES):
        entry |= dict(zip(ABILITIES, map(int, scores), strict=True))
    if entry.get("initiative") == (entry.get("dex", 10) - 10) // 2:
        del entry["initiative"]
