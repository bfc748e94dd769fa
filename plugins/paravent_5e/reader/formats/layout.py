"""The landmarks of printed stat blocks: labels, headings, and the line where each block starts."""

import re
from collections.abc import Iterator

from paravent_5e.reader.markup import Line
from paravent_5e.terms import SIZES

_AGAINST = r"(?: (?:aux?|à|contre|de)(?: l'| les | des | )(?:dégâts?|états?|conditions?))?"
_LABELS = {
    "ac": "AC|Armou?r Class|CA|Classe d'armure",
    "hp": "HP|Hit Points|PV|Points? de vie",
    "speed": "Speed|Vitesse",
    "initiative": "Initiative",
    "saves": "Saving Throws?|Saves|Jets? de sauvegardes?|Sauvegardes?|JdS",
    "skills": "Skills?|Comp[ée]tences?",
    "resist": f"(?:Damage )?R[ée]sistances?{_AGAINST}",
    "immune": f"(?:Damage |Condition )?Immunit(?:ies|y|[ée]s?){_AGAINST}",
    "vulnerable": f"(?:Damage )?Vuln[ée]rabilit(?:ies|y|[ée]s?){_AGAINST}",
    "gear": "Gear|[ÉE]quipement",
    "senses": "Senses?|Sens",
    "cr": "CR|Challenge(?: Rating)?|FP|(?:Facteur de )?Puissance|Dangerosité|Indice de dangerosité|ID",
    "text": "Languages?|Langues?|Langages?|Proficiency Bonus|Bonus de maîtrise|Habitat|Treasure|Source",
}
_LABEL = re.compile(
    f"(?:{'|'.join(f'(?P<{key}>{names})' for key, names in _LABELS.items())})(?:[:.]? |:|$)(?P<value>.*)",
    re.IGNORECASE,
)
# Where another label starts within a line.
_INNER_LABEL = re.compile(
    r"(?<=[\d).])[,;]? (?=(?:Initiative|HP|Hit Points|P[Vv]|Speed|Vitesse|Proficiency Bonus):? [+\d-])"
)
_TYPE_LINE = re.compile(
    rf"(?:{'|'.join(SIZES)})\b[^.]{{0,150}}$|[^.]{{1,80}} de (?:\w+ ){{0,2}}taille\b[^.]{{0,100}}$",
    re.IGNORECASE,
)
# By the kind of the moves under it, the words that a heading holds. The first that matches decides.
_SECTIONS = {
    "other": r"\b(?:lair|mythic|villain|regional|variante?s?|repaire|antre|régionaux|mythiques)\b",
    "legendary": r"\bl[eé]gend\w+",
    "bonus": r"\bbonus\b",
    "reaction": r"\br[eé]actions?\b",
    "action": r"\b(?:actions?|attacks|attaques)\b",
    "trait": r"\b(?:traits?|features?|abilities|capacités?|aptitudes?)\b",
}
_USUAL_HEADING = re.compile(
    r"(?i)(?:(?:special )?traits|capacités|aptitudes|(?:bonus |legendary |lair |mythic |villain )?actions?"
    r"|actions? (?:bonus|l[eé]gendaires|de repaire)|r[eé]actions?|regional effects|effets régionaux)"
    r"(?: \([^()]*\))?:?"
)
_LEGENDARY_USES = re.compile(
    r"(?:Legendary Action Uses|Utilisations d'action [Ll]égendaire): ([1-9])"
    r"|.{0,60} (?:can take|peut (?:effectuer|entreprendre|faire)) ([1-9]|one|two|three|une|deux|trois)"
    r" (?:legendary actions?|actions? légendaires?)"
)
_COUNTS = {"one": "1", "une": "1", "two": "2", "deux": "2", "three": "3", "trois": "3"}
# How far above its type a block's name may be.
_FARTHEST_NAME = 12


def label_of(line: Line) -> tuple[str, str, str] | None:
    """The meaning, the heading and the value of a labelled line."""
    match = (
        None if line.is_heading or (line.text[:1].islower() and not line.bold) else _LABEL.match(line.text)
    )
    if match is None:
        return None
    key = next(key for key in _LABELS if match[key])
    # "Sens aiguisés. The wolf…" and "Immunity to Fear. It…" are traits.
    is_trait = re.match(r"[^\d.,;:()]{1,40}(?: \(\d[^()]{0,60}\))?\.(?: \w|$)", match["value"]) and (
        len(line.bold) > len(match[key]) + 1
        if line.bold
        else re.search(r"\. \w", line.text[len(match[key]) + 1 :])
    )
    return None if is_trait else (key, match[key], match["value"].strip())


def split_labels(lines: Iterator[Line]) -> Iterator[Line]:
    for line in lines:
        parts = _INNER_LABEL.split(line.text) if len(line.text) < 300 and label_of(line) else [line.text]
        yield from (line._replace(text=part) for part in parts)


def legendary_uses(text: str) -> str:
    """How many legendary actions the start of a text gives, or ""."""
    match = _LEGENDARY_USES.match(text)
    return _COUNTS.get(count := match[1] or match[2], count) if match else ""


def mended(lines: list[Line]) -> Iterator[Line]:
    """The lines, with each heading, name of a block and name of an action whole and known for what it is."""
    is_joined = False
    for at, line in enumerate(lines):
        following = lines[at + 1].text if at + 1 < len(lines) else ""
        if is_joined:
            is_joined = False
        elif re.fullmatch(r"[^.()]{1,60} \([^()]{0,80}", line.text) and re.match(
            r"[^()]{1,80}\)[.:]", following
        ):
            is_joined = True
            yield line._replace(text=line.text + " " * (line.text[-1] not in "-/") + following)
        elif _is_name_like_label(lines, at):
            yield line._replace(is_heading=True)
        else:
            yield _unspaced(line)


def _unspaced(line: Line) -> Line:
    """A PDF may give a heading as "R E A C T I O N S" or "A CTIONS"."""
    if len(line.text) > 60 or not re.match(r"\w ", line.text):
        return line
    words = re.sub(r"(?i)(?:r[eé])?actions?", r" \g<0> ", line.text.replace(" ", ""))
    heading = line._replace(text=" ".join(words.split()))
    return heading if is_usual_heading(heading) else line


def _is_name_like_label(lines: list[Line], at: int) -> bool:
    """Whether a line such as "Speed Demon" or "Ca Drake" stands where only the name of a block does."""
    label = label_of(lines[at])
    if not (label and label[2]) or re.search(r"[\d:,]", lines[at].text) or at + 2 >= len(lines):
        return False
    has_type = is_type_line(lines[at + 1]) and _meaning(lines, at + 2) in ("ac", "hp", "initiative")
    return has_type or label[0] == _meaning(lines, at + 1) == "ac"


def is_type_line(line: Line) -> bool:
    return bool(_TYPE_LINE.match(line.text))


def is_usual_heading(line: Line) -> bool:
    return bool(_USUAL_HEADING.fullmatch(line.text))


def section_of(line: Line) -> str:
    """The kind of the moves under a heading, "other" if they are the GM's, or "" if it doesn't say."""
    return next((kind for kind, words in _SECTIONS.items() if re.search(words, line.text, re.IGNORECASE)), "")


def looks_like_heading(line: Line) -> bool:
    """Plain text has no marks, so a heading is a few capitalised words, such as "BOSS ACTIONS"."""
    words = line.text.removesuffix(":").split()
    is_short = len(words) <= 4 and re.fullmatch(r"[\w' -]+:?", line.text)
    is_titled = (
        line.bold == line.text
        or line.text.istitle()
        or line.text.isupper()
        or line.text.startswith("Actions")
    )
    return bool(is_short and is_titled and section_of(line))


def _meaning(lines: list[Line], at: int) -> str:
    return label[0] if 0 <= at < len(lines) and (label := label_of(lines[at])) else ""


def starts_of(lines: list[Line]) -> Iterator[int]:
    """The line of each name: above a size and a type that labels follow, or above an AC and hit points."""
    last = -9
    for at in range(1, len(lines)):
        meaning = _meaning(lines, at)
        if meaning not in ("ac", "hp", "initiative") or at - last < 7 - 3 * (meaning == "ac"):
            continue
        below = _type_above(lines, at, last)
        following = {_meaning(lines, down) for down in range(at, at + 5)}
        if below is None and {"ac", "hp"} <= following and _meaning(lines, at - 1) in ("", "text"):
            # Under a heading, a line in italics or with a comma is a type that we don't know.
            above = lines[at - 1]
            is_type = at > 1 and not above.is_heading and (lines[at - 2].is_heading or "," in above.text)
            below = at - is_type
        if below is not None:
            yield _name_above(lines, below, last)
            last = at


def _type_above(lines: list[Line], at: int, last: int) -> int | None:
    for up in range(at - 1, max(0, last, at - 5), -1):
        # A title such as "Huge Crab" is no type.
        if is_type_line(lines[up]) and not (lines[up].is_heading and up < at - 1):
            return up
        if lines[up].is_heading:
            break
    return None


def _name_above(lines: list[Line], below: int, last: int) -> int:
    """An alias, a source, a motto or an image may come between a name and its type."""
    above = range(below - 1, max(-1, last, below - 1 - _FARTHEST_NAME), -1)
    heading = next((up for up in above if lines[up].is_heading), None)
    if heading is not None and (is_usual_heading(lines[heading]) or not lines[heading].text):
        heading = None
    named = next((up for up in above[:4] if up == heading or _looks_like_name(lines[up])), None)
    if named is None or heading is None or named <= heading:
        return next(up for up in (named, heading, below - 1) if up is not None)
    # The block's own sentences tell which of the two is its name: "The piper makes…".
    words = set(
        re.findall(
            r"(?:\b[Tt]he |\b[Ll][ea] |\b[Ll]')(\w+)",
            " ".join(line.text[:300] for line in lines[below : below + 30]),
        )
    )
    is_used = [
        bool({w.lower() for w in words} & set(lines[up].text.lower().split())) for up in (heading, named)
    ]
    is_subtitle = named == heading + 1 and lines[heading].text and is_used == [True, False]
    return heading if is_subtitle else named


def _looks_like_name(line: Line) -> bool:
    is_sentence = re.search(r': |[.!?"”»]$|^[("“«]', line.text) or len(line.text.split()) > 8
    return not (is_sentence or line.is_aside or label_of(line))
