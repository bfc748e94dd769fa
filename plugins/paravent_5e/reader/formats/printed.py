"""Stat blocks in text or Markdown: the layouts of 2014 and 2024, in English or French."""

import re
from collections.abc import Iterator
from itertools import pairwise

from paravent import tr
from paravent_5e.reader.block import Block
from paravent_5e.reader.markup import Line, plain_lines
from paravent_5e.reader.prose.moves import Paragraph
from paravent_5e.terms import SIZES

_LABELS = {
    "ac": "AC|Armou?r Class|CA|Classe d'armure",
    "hp": "HP|Hit Points|PV|Points de vie",
    "speed": "Speed|Vitesse",
    "initiative": "Initiative",
    "saves": "Saving Throws|Saves|Jets de sauvegarde|JdS",
    "skills": "Skills|Compétences",
    "resist": "(?:Damage )?Resistances?|Résistances?(?: aux dégâts)?",
    "immune": "(?:Damage |Condition )?Immunit(?:ies|y)"
    "|Immunités?(?: (?:aux|contre les) (?:dégâts|états|conditions))?",
    "vulnerable": "(?:Damage )?Vulnerabilit(?:ies|y)|Vulnérabilités?(?: aux dégâts)?",
    "gear": "Gear|Équipement",
    "senses": "Senses|Sens",
    "cr": "CR|Challenge(?: Rating)?|FP|(?:Facteur de )?Puissance|Dangerosité",
    "text": "Languages|Langues|Proficiency Bonus|Bonus de maîtrise|Habitat|Treasure|Source",
}
_LABEL = re.compile(
    f"(?:{'|'.join(f'(?P<{key}>{names})' for key, names in _LABELS.items())})(?:[:.]? |:|$)(?P<value>.*)",
    re.IGNORECASE,
)
# Where another label starts within a line.
_INNER_LABEL = re.compile(
    r"(?<=[\d).])[,;]? (?=(?:Initiative|HP|Hit Points|PV|Speed|Vitesse|Proficiency Bonus):? [+\d-])"
)
_TYPE_LINE = re.compile(
    rf"(?:{'|'.join(SIZES)})\b[^.]{{0,150}}$|[^.]{{1,80}} de taille [^.]{{1,100}}$", re.IGNORECASE
)
_SECTIONS = {
    "trait": "traits|special traits|capacités|aptitudes",
    "action": "actions?",
    "bonus": "bonus actions?|actions? bonus",
    "reaction": "r[eé]actions?",
    "legendary": "legendary actions|actions l[eé]gendaires",
    "other": "(?:lair|mythic|villain) actions|regional effects|actions de repaire|effets régionaux",
}
_SECTION = re.compile(
    f"(?:{'|'.join(f'(?P<{key}>{names})' for key, names in _SECTIONS.items())}):?", re.IGNORECASE
)
_BRACKETS = r"(?: \([^()]{0,80}\))?"
# A title in capitals, maybe with brackets, then a full stop.
_NAMED = re.compile(
    rf"([A-Z][\w'/-]*"
    rf"(?: (?:[A-Z\d+][\w'/-]*|of|the|to|and|with|in|on|or|from|a|by|for)){{0,6}}{_BRACKETS})\.(?: (.+)|$)"
)
# A few words in any case, before an attack or in a French block.
_LOOSELY_NAMED = re.compile(rf"([^\W\d_a-z][\w'/+-]*(?: [\w'/+-]+){{0,4}}{_BRACKETS})[.:] (.+)")
_ATTACK = re.compile(r"(?:Melee|Ranged)(?: \w+){0,3} Attack|Attaque |Corps à corps")
_USES = re.compile(
    r"Legendary Action Uses: (\d)"
    r"|.{0,60} (?:can take|peut effectuer) (\d) (?:legendary actions|actions légendaires)"
)
_SPELL_LIST = re.compile(
    r"(?:at[ -]will|\d/day(?: each)?|cantrips[^:]{0,20}|[1-9]\w\w[ -]level[^:]{0,20}):", re.IGNORECASE
)
_SCORES = re.compile(
    r"(?:(?:str|dex|con|int|wis|cha|for|sag|mod|save|jds|score|ability)[a-zé]*|[\d\W])*+", re.IGNORECASE
)
# Longer lines are prose, and no pattern is tried on them.
_LONGEST = 20_000
_MOST_LINES = 2_000


def _label(line: Line) -> tuple[str, str, str] | None:
    """Its meaning, its heading and its value."""
    match = (
        None if line.is_heading or (line.text[:1].islower() and not line.bold) else _LABEL.match(line.text)
    )
    key = next((key for key in _LABELS if match and match[key]), "")
    return (key, match[key], match["value"].strip()) if match else None


def _meaning(lines: list[Line], at: int) -> str:
    return label[0] if 0 <= at < len(lines) and (label := _label(lines[at])) else ""


def _split_labels(lines: Iterator[Line]) -> Iterator[Line]:
    for line in lines:
        parts = _INNER_LABEL.split(line.text) if _label(line) and len(line.text) < 300 else [line.text]
        yield from (line._replace(text=part) for part in parts)


def _starts(lines: list[Line]) -> Iterator[int]:
    """The line of each name: above a size and a type that labels follow, or above an AC and hit points."""
    last = -9
    for at in range(1, len(lines)):
        meaning = _meaning(lines, at)
        if meaning not in ("ac", "hp", "initiative") or at - last < 7 - 3 * (meaning == "ac"):
            continue
        typed = next((up for up in (at - 1, at - 2) if up > 0 and _TYPE_LINE.match(lines[up].text)), None)
        following = {_meaning(lines, down) for down in range(at, at + 5)}
        if typed is not None or ({"ac", "hp"} <= following and not _meaning(lines, at - 1)):
            last, start = at, (typed or at) - 1
            # Under a heading, a line in italics or with a comma is a type that we don't know.
            is_type = (
                typed is None
                and start > 0
                and not lines[start].is_heading
                and (lines[start - 1].is_heading or "," in lines[start].text)
            )
            yield start - is_type


def read_blocks(text: str) -> Iterator[Block]:
    lines = list(_split_labels(plain_lines(text)))
    starts = list(_starts(lines))
    outside = [line for line in lines[: starts[0]] if not line.is_heading] if starts else []
    for start, end in pairwise([*starts, len(lines)]):
        reader = _BlockReader(lines[start])
        outside += [line for line in reader.read(lines[start + 1 : end]) if not line.is_heading]
        if outside and len(starts) == 1:
            reader.block.add("text", "Description", "\n".join(line.text for line in outside))
        elif outside and end == len(lines):
            problem = tr(
                "Text outside the stat blocks isn't imported: {count} {count:line|lines}, from line {line}.",
                count=len(outside),
                line=outside[0].number,
            )
            reader.block.warnings.append(problem)
        yield reader.block


def _title_case(name: str) -> str:
    small = ("of", "the", "de", "du", "des")
    words = re.sub(r"(?<![\w'])\w", lambda letter: letter[0].upper(), name.lower()).split()
    return " ".join(
        word.lower() if index and word.lower() in small else word for index, word in enumerate(words)
    )


class _BlockReader:
    def __init__(self, title: Line) -> None:
        self.block = Block(_title_case(title.text) if title.text.isupper() else title.text, title.number)
        self._section, self._heading = "", ""
        self._labels: list[list[str]] = []
        self._scores: list[str] = []
        # Each with its section, its name, and its lines.
        self._paragraphs: list[tuple[str, str, list[str]]] = []
        self._is_french = self._has_bold = False
        self._is_quoted = title.is_quoted
        self._previous = ""
        self._open: list[str] | None = None

    def read(self, lines: list[Line]) -> list[Line]:
        """Returns the lines that come after the block."""
        self._has_bold = any(line.bold for line in lines)
        rest: list[Line] = []
        for index, line in enumerate(lines):
            if section := _SECTION.fullmatch(line.text):
                self._section, self._heading, self._open = section.lastgroup or "", line.text, None
            elif index > _MOST_LINES or self._is_over(line):
                rest = lines[index:]
                break
            elif self._section or self._paragraphs or not self._read_head(line, is_first=not index):
                self._read_prose(line)
            self._previous = self._previous if self._paragraphs and line.text.isdecimal() else line.text
        self._finish()
        return rest

    def _is_over(self, line: Line) -> bool:
        has_left = (
            (line.is_heading and not _SCORES.fullmatch(line.text))
            or not line.text
            or (self._is_quoted and not line.is_quoted)
        )
        return bool(self._labels) and has_left

    def _read_head(self, line: Line, *, is_first: bool) -> bool:
        last = self._labels[-1] if self._labels else None
        if label := _label(line):
            self._labels.append(list(label))
            self._is_french |= label[1].lower() in ("ca", "classe d'armure")
        elif is_first:
            self._labels.append(["type", "Type", line.text])
        elif last and not last[2]:
            last[2] = line.text
        elif _SCORES.fullmatch(line.text) and not self._previous.endswith(","):
            self._scores.append(line.text)
        elif self._name(line, is_free=True):
            return False
        elif last and last[0] not in ("type", "cr") and last[2].endswith(self._previous[-9:]):
            last[2] += f" {line.text}"  # A label's line that has wrapped.
        else:
            self._labels.append(["text", "Description", line.text])
        return True

    def _name(self, line: Line, *, is_free: bool) -> tuple[str, str] | None:
        """The name and the text of a paragraph that starts on this line."""
        text = line.text
        if _SPELL_LIST.match(text) or len(text) > _LONGEST:
            return None
        if line.bold and text.startswith(line.bold):
            name, rest = line.bold, text[len(line.bold) :]
            brackets = re.match(r" ?\([^()]*\)", rest)
            name, rest = (
                (f"{name} {brackets[0].strip()}", rest[brackets.end() :]) if brackets else (name, rest)
            )
            return name, rest.lstrip(" .:")
        loose = _LOOSELY_NAMED.match(text)
        if loose and _ATTACK.match(loose[2]):
            return loose[1], loose[2]
        if not is_free or self._has_bold:
            return None
        named = _NAMED.match(text) or (
            loose if loose and self._is_french and text[loose.end(1)] == "." else None
        )
        return (named[1], named[2] or "") if named else None

    def _read_prose(self, line: Line) -> None:
        # After a line that was cut in the middle of a sentence, `Hit Points. The…` names nothing.
        is_listing = bool(self._open and _SPELL_LIST.match(self._open[-1]))
        is_free = self._open is None or is_listing or self._previous.endswith((".", ")", "!", '"', "”"))
        section = "trait" if self._section in ("", "other") else self._section
        if uses := _USES.match(line.text):
            self._labels.append(["legendary", self._heading or "Legendary", uses[1] or uses[2]])
            self._open = []
        elif named := self._name(line, is_free=is_free):
            self._open = [named[1]]
            self._paragraphs.append((section, named[0], self._open))
        elif self._open is None:
            self._open = [line.text]
            self._paragraphs.append(("trait", self._heading.title() or "Description", self._open))
        elif not self._open or _SPELL_LIST.match(line.text) or self._previous.endswith(":"):
            self._open.append(line.text)
        elif not line.text.isdecimal():  # A page's number.
            is_split = re.search(r"[a-z]-$", self._open[-1][-2:]) and line.text[0].islower()
            self._open[-1] = (
                self._open[-1][:-1] + line.text if is_split else f"{self._open[-1]} {line.text}".strip()
            )

    def _finish(self) -> None:
        for meaning, heading, text in self._labels:
            self.block.add(meaning, heading, text)
            if meaning == "speed" or (
                meaning == "hp" and not any(label[0] == "speed" for label in self._labels)
            ):
                self.block.add("scores", "Abilities", " ".join(self._scores))
        self.block.paragraphs = [
            Paragraph(section, name, "\n".join(lines)) for section, name, lines in self._paragraphs
        ]
