"""Stat blocks in text or Markdown: the layouts of 2014 and 2024, in English or French."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile

from paravent import Text, tr
from paravent_5e.reader.block import Block, check_count
from paravent_5e.reader.formats import layout
from paravent_5e.reader.formats.layout import label_of
from paravent_5e.reader.markup import Line, plain_lines
from paravent_5e.reader.prose.moves import Paragraph, move_name
from paravent_5e.reader.prose.spells import SPELL_LIST

_BRACKETS = r"(?: \([^()]{0,80}\)){0,2}"
# A title in capitals, maybe with brackets, then a full stop.
_NAMED = re.compile(
    rf"([A-Z][\w'/-]*"
    rf"(?: (?:[A-Z\d+][\w'/-]*|of|the|to|and|with|in|on|or|from|a|by|for)){{0,6}}{_BRACKETS})\.(?: (.+)|$)"
)
# A few words in any case, before an attack or in a French block.
_LOOSELY_NAMED = re.compile(rf"([^\W\d_a-z][\w'/+-]*(?: [\w'/+-]+){{0,4}}{_BRACKETS})[.:] (.+)")
_ATTACK = re.compile(
    r"(?:Melee|Ranged)(?: \w+){0,3} Attack\b|(?:Attaque|Corps à corps|À distance)[^.:]{0,60}: ?[+-]"
    r"|[+-]\d+ to hit|(?:JS \w+: DD|\w+ Saving Throw: DC) \d"
)
# A page's number, alone or with a title in capitals.
_FOOTER = re.compile(
    r"\d+|\d{1,3} (?=.{0,60}[A-Z]{4})[^a-z.()]{4,80}|(?=.{0,60}[A-Z]{4})[^a-z.()]{4,80} \d{1,3}"
)
_SCORES = re.compile(
    r"(?:(?:str|dex|con|int|wis|cha|for|sag|mod|save|jds|score|ability)[a-zé]*|[\d\W])*+", re.IGNORECASE
)
# Longer lines are prose, and no pattern is tried on them.
_LONGEST = 20_000
_MOST_LINES = 2_000


def read_blocks(text: str) -> Iterator[Block]:
    lines = list(layout.mended(list(layout.split_labels(plain_lines(text)))))
    starts = list(layout.starts_of(lines))
    check_count(len(starts))
    outside = [line for line in lines[: starts[0]] if not line.is_heading] if starts else []
    for start, end in pairwise([*starts, len(lines)]):
        reader = _BlockReader(lines[start])
        after = [line for line in reader.read(lines[start + 1 : end]) if not line.is_heading]
        outside += after
        if lost := next(filter(_has_attack, after), None):
            warning = tr(
                "The attack at line {line} is outside its block, and isn't played.", line=lost.number
            )
            reader.block.warnings.append(warning)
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


def _has_attack(line: Line) -> bool:
    return bool(_ATTACK.search(line.text, 0, 200) and re.search(r"[:.] [+-]\d|D[CD] \d", line.text[:200]))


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
        # Each without its text, and the lines of that.
        self._paragraphs: list[tuple[Paragraph, list[str]]] = []
        self._is_french = self._has_bold = self._has_type = False
        self._is_quoted = title.is_quoted
        self._previous = ""
        self._open: list[str] | None = None
        # About every paragraph under the current heading.
        self._doubt: Text | None = None

    def read(self, lines: list[Line]) -> list[Line]:
        """Returns the lines that come after the block."""
        own = lines[:_MOST_LINES]
        self._has_bold = any(line.bold for line in own)
        headings = {at for at, line in enumerate(own) if layout.is_usual_heading(line)}
        # Up to the last label above the first heading, an unknown label doesn't end the head.
        labelled = [at for at, line in enumerate(own[: min([*headings, 40])]) if label_of(line)]
        self._has_type = any(map(layout.is_type_line, own[: min(labelled[-1:], default=0)]))
        has_actions = any(layout.section_of(own[at]) == "action" for at in headings)
        end, last_heading = len(own), max(headings, default=0)
        for index, line in enumerate(own):
            if self._paragraphs and _FOOTER.fullmatch(line.text) and not (line.is_heading or line.bold):
                continue
            if index in headings or self._is_other_heading(own, index, last_heading):
                self._start_section(line, has_actions)
            elif self._is_over(line):
                end = index
                break
            elif self._section or not self._read_head(line, index, max(labelled, default=0)):
                self._read_prose(line)
            self._previous = line.text
        self._finish()
        return lines[end:]

    def _is_other_heading(self, lines: list[Line], at: int, last_heading: int) -> bool:
        """An unknown heading belongs to the block if rules follow it, and not only a story."""
        line = lines[at]
        if not self._labels or not line.text or _SCORES.fullmatch(line.text):
            return False
        if not line.is_heading:
            is_free = self._open is None or self._previous.endswith((".", ")"))
            return is_free and not label_of(line) and layout.looks_like_heading(line)
        under = takewhile(lambda line: not line.is_heading, islice(lines, at + 1, at + 60))
        has_rules = any(
            _has_attack(line)
            or re.search(r"\bD[CD] \d+ ?\w* sav|sauvegarde", line.text[:_LONGEST])
            or (layout.section_of(lines[at]) and self._name(line, is_free=True))
            for line in under
        )
        return (has_rules or at < last_heading) and line.is_quoted == self._is_quoted

    def _start_section(self, line: Line, has_actions: bool) -> None:
        kind = layout.section_of(line)
        self._section, self._heading, self._open = kind or "unknown", line.text, None
        # "Boss Actions" beside "Actions" may not be the actions of a turn.
        is_odd = kind in ("", "action") and has_actions and not layout.is_usual_heading(line)
        doubt = tr('it is under the heading "{heading}", and is taken for an action', heading=line.text[:60])
        self._doubt = doubt if is_odd else None

    def _is_over(self, line: Line) -> bool:
        has_left = (
            (line.is_heading and not _SCORES.fullmatch(line.text))
            or not line.text
            or (self._is_quoted and not line.is_quoted)
        )
        return has_left and any(label[0] in ("ac", "hp") for label in self._labels)

    def _read_head(self, line: Line, index: int, last_label: int) -> bool:
        last, label = self._labels[-1] if self._labels else None, label_of(line)
        if self._paragraphs and not (label and (line.bold or label[0] == "cr")):
            return False
        has_numbers = any(meaning not in ("text", "type") for meaning, _, _ in self._labels)
        is_type = layout.is_type_line(line) if self._has_type else not index
        if label:
            self._labels.append(list(label))
            self._is_french |= label[1].lower() in ("ca", "classe d'armure")
        elif is_type and not has_numbers:
            self._labels.append(["type", "Type", line.text])
        elif last and not last[2]:
            last[2] = line.text
        elif _SCORES.fullmatch(line.text) and not self._previous.endswith(","):
            self._scores.append(line.text)
        elif not has_numbers or (index < last_label and line.bold and not re.search(r"\.(?: |$)", line.text)):
            self._labels.append(["text", "Description", line.text])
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
        if SPELL_LIST.match(text) or len(text) > _LONGEST:
            return None
        if line.bold and text.startswith(line.bold):
            if re.match(r"(?:Hit|Failure|Success|Touché|Échec|Réussite)\b ?:", text):
                return None
            name, rest = line.bold, text[len(line.bold) :]
            # The bold may stop within the brackets.
            if name.count("(") > name.count(")") and ")" in rest[:80]:
                name, rest = name + rest[: rest.index(")") + 1], rest[rest.index(")") + 1 :]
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
        is_listing = bool(self._open and SPELL_LIST.match(self._open[-1]))
        is_free = self._open is None or is_listing or self._previous.endswith((".", ")", "!", '"', "”"))
        if uses := layout.legendary_uses(line.text):
            self._labels.append(["legendary", self._heading or "Legendary", uses])
            self._open = []
        elif named := self._name(line, is_free=is_free):
            self._open = [named[1]]
            self._paragraphs.append((Paragraph(self._section, named[0], "", doubt=self._doubt), self._open))
        elif self._open is None:
            self._open = [line.text]
            self._paragraphs.append(
                (Paragraph("trait", self._heading.title() or "Description", ""), self._open)
            )
        elif not self._open or SPELL_LIST.match(line.text) or self._is_new_line(line, is_listing):
            self._open.append(line.text)
        else:
            is_split = re.search(r"[^\W\d]-$", self._open[-1][-2:]) and line.text[0].islower()
            self._open[-1] = (
                self._open[-1][:-1] + line.text if is_split else f"{self._open[-1]} {line.text}".strip()
            )

    def _is_new_line(self, line: Line, is_listing: bool) -> bool:
        """Whether a line of a paragraph starts an item of a list, or a footnote, and isn't merely wrapped."""
        is_item = line.is_aside and self._previous.endswith(".")
        is_footnote = is_listing and line.text[0].isupper() and line.text.endswith(".")
        is_named = self._previous.endswith(".") and _LOOSELY_NAMED.match(line.text[:200])
        return bool(self._previous.endswith(":") or is_item or is_footnote or is_named)

    def _finish(self) -> None:
        for meaning, heading, text in self._labels:
            self.block.add(meaning, heading, text)
            if meaning == "speed" or (
                meaning == "hp" and not any(label[0] == "speed" for label in self._labels)
            ):
                self.block.add("scores", "Abilities", " ".join(self._scores))
        self.block.paragraphs = [
            _with_kind(paragraph._replace(text="\n".join(lines))) for paragraph, lines in self._paragraphs
        ]


def _with_kind(paragraph: Paragraph) -> Paragraph:
    """Where no heading says that a paragraph is an action, its own words do."""
    is_action = (
        move_name(paragraph.name) == "Multiattack"
        or re.search(r"(?i)\(recharge \d", paragraph.name)
        or (_ATTACK.match(paragraph.text) and not re.match(r"JS|\w+ Saving", paragraph.text))
    )
    if paragraph.section in ("", "unknown", "trait") and is_action:
        return paragraph._replace(section="action")
    if paragraph.section in ("", "unknown"):
        return paragraph._replace(section="trait", doubt=None)
    return paragraph
