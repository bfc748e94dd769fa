"""What players may read of a page: which pages, and which parts of each. When in doubt, it is secret."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from paravent.core.model.state import Page
from paravent.core.model.visibility import Visibility
from paravent.core.notes.links import CODE, loose
from paravent.core.text.links import LINK, NOT_IN_LINKS, read_link
from paravent.core.text.spelling import fold

Span = tuple[int, int]

FRONT_MATTER = re.compile(
    r"\A(?:---|\+\+\+) *\n(?:(?s:.*?)^(?:---|\.\.\.|\+\+\+) *$|(?:\w+ *[:=].*\n?)(?:.+\n?)*)", re.M
)
CALLOUT = re.compile(r"\\?\[ ?! ?(?P<kind>[^\W\d][^\[\]\n]{0,60})\](?P<folds>[+-]?)")
# Players read these callouts, unless one is folded or its title says otherwise. Any other kind is the GM's.
_OPEN_KINDS = frozenset(
    """readaloud read aloud boxed boxedtext lire lecture alire avoixhaute quote cite citation handout
    aidedejeu letter lettre note info""".split()  # noqa: SIM905
)
_GM_WORD = re.compile(r"\b(?:secret|spoiler|hidden|cache|priv[ae]|[gd]ms?\b|m[jd]\b|master|maitre|meneu)")
# A quote or a paragraph that opens with "GM:" or "**Secret.**" is a secret callout in all but its brackets.
_GM_LABEL = re.compile(
    r"[*_]{0,3}(?:secrets?|spoilers?|(?:(?:notes? )?(?:du|au|pour le|(?:for|to) the) )?(?:[gd]m|mj)(?:'s)?"
    r"(?: (?:notes?|only|info|secrets?))?) ?[*_:.]"
)
# In a folded heading: "Secrets", "Her secret", "Secret: the well", "What the GM knows".
_GM_HEADING = re.compile(
    r"\b(?:[gd]ms?|mj|meneur|(?:game|dungeon) master|maitre d[eu] (?:jeu|donjon)|spoilers?)\b"
    r"|\bsecrets?(?:\W*$| ?[:(&,-]| (?:and|et|of|de|du|des) )"
)
_HEADING = re.compile(
    r"^ {0,3}(?:(?P<marks>#{1,6}) (?P<title>.*)|(?P<above>\w.*)\n(?P<rule>={3,}|-{3,}) *$)", re.M
)
# Obsidian's tags and names of blocks are the GM's filing, such as `#clue/traitor`. `==` marks a highlight.
_FILING = re.compile(
    r"(?<!\S)(?:#[^\W\d][\w/-]*|\^[\w-]+ *$)|(?<![=\w])==(?=[^\s=])|(?<=[^\s=])==(?![=\w])", re.M
)
_MARGIN = re.compile(r"(?:[ >]|[-+*] |\d{1,9}[.)] )*")
_COMMENTS = (re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL), re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL))
_FENCE = re.compile(r"(`{3,}|~{3,}|:{3,})(.*)")
_HTML_BLOCK = re.compile(
    r"<(/?)(section|div|span|p|aside|details|secret|gm|script|style)\b([^<>]{0,400})>", re.I
)
_EMBED = re.compile(r"!\[\[[^\n]*?(?:\]\]|$)|!\[[^\[\]\n]{0,400}\](?:\([^\n)]*\)?|\[[^\[\]\n]*\])", re.M)
# The definition of a link, which is also how some write a comment: `[//]: # (…)`.
_DEFINITION = re.compile(r"^[ >]{0,12}\[[^\[\]\n]{1,400}\]:.*(?:\n +\S.*)*", re.M)
_ADDRESSED = re.compile(r"\[([^\[\]\n]{0,400})\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,600}\)")
# It stands for each character that is cut, until all the cuts are known. No cleaned text holds it.
_CUT = "\x00"


def readable_pages(visibility: Visibility) -> list[Page]:
    """Every page for the GM. For anyone else, those of their party, in the order in which it got them."""
    campaign = visibility.campaign
    if visibility.is_gm:
        return list(campaign.pages)
    hero = visibility.seat.hero_in(campaign)
    # The guest of a joint evening keeps the pages of their own party, and doesn't get the host's old ones.
    party = campaign.parties.get((hero and hero.guest_from) or visibility.log_party)
    if party is None or not party.handouts or (visibility.seat.role == "player" and hero is None):
        return []
    pages = {page.name: page for page in campaign.pages}
    return [pages[name] for name in party.handouts if name in pages]


def readable_text(visibility: Visibility, page: Page) -> str:
    """The Markdown of one of `readable_pages`, as this seat may read it."""
    if visibility.is_gm:
        return page.text
    return handout_text(page.text, (other.name for other in readable_pages(visibility)))


def handout_text(text: str, handed: Iterable[str] = ()) -> str:
    """A page for players. A link to a page that is `handed` stays, and any other leaves only its label."""
    names = {loose(name): name for name in handed}

    def relinked(match: re.Match[str]) -> str:
        link = read_link(match)
        name = names.get(loose(link.last_name or link.heading))
        if name is None or NOT_IN_LINKS.search(name):
            return link.label
        return f"[[{name}]]" if name == link.label else f"[[{name}\\|{link.label}]]"

    return LINK.sub(relinked, _ADDRESSED.sub(r"\1", _without_secrets(text)))


@lru_cache(maxsize=64)
def _without_secrets(text: str) -> str:
    """One secret may hide the start of another or feign its end, so the cuts of several readings add up."""
    blocks = [*_spans([FRONT_MATTER], text), *_callouts(text), *_fenced(text), *_html_blocks(text)]
    comments = _spans(_COMMENTS, text)
    uncommented = _cut(text, comments)
    cuts = [
        *blocks,
        *comments,
        *_callouts(uncommented),
        *_fenced(uncommented),
        *_spans([_EMBED, _DEFINITION, _FILING], text),
    ]
    cuts += _spans(_COMMENTS, _cut(text, _spans([CODE], text))) + _spans(_COMMENTS, _cut(text, blocks))
    cuts += _spans(_COMMENTS[:1], _cut(text, _spans(_COMMENTS[1:], text)))
    cuts += _sections(_cut(text, [*blocks, *comments]))
    lines = _cut(text, cuts).split("\n")
    kept = (
        line.replace(_CUT, "").rstrip() for line in lines if _CUT not in line or line.strip(f"{_CUT} >-*+")
    )
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()


def _spans(patterns: Iterable[re.Pattern[str]], text: str) -> list[Span]:
    return [match.span() for pattern in patterns for match in pattern.finditer(text)]


def _cut(text: str, spans: Iterable[Span]) -> str:
    """The text keeps its length and its lines."""
    parts, at = [], 0
    for start, end in sorted(spans):
        if end > (start := max(start, at)):
            parts += [text[at:start], re.sub(".", _CUT, text[start:end])]
            at = end
    return "".join(parts) + text[at:]


def _lines(text: str) -> Iterator[tuple[Span, str, int, bool]]:
    """Each line's place, its words after its margin, how deep it is in quotes, and whether it is blank."""
    for match in re.finditer(r"^.*", text, re.MULTILINE):
        line = match[0].replace(_CUT, "")
        words = _MARGIN.sub("", line, count=1)
        yield match.span(), words, line.count(">", 0, len(line) - len(words)), not match[0].strip(" >")


def _callouts(text: str) -> Iterator[Span]:
    """A secret callout goes on, lazy lines included, up to a heading or a blank line outside its quote."""
    secret_depth = 0
    for (start, end), words, depth, is_blank in _lines(text):
        is_heading = not depth and re.match(r"#{1,6} ", text[start:end])
        if depth < secret_depth and (is_blank or is_heading):
            secret_depth = 0
        if (is_labelled := _GM_LABEL.match(fold(words[:60]))) or opens_secret(words):
            secret_depth = min(secret_depth or max(depth, 1), max(depth, 1))
            # In a page that was typed on one line, what comes before the callout stays.
            quote = text.find(" > [!") if not depth and (start, end) == (0, len(text)) else -1
            if quote > 0 and not (is_labelled or opens_secret(text[:quote])):
                start = quote
        if secret_depth:
            yield start, end


def _sections(text: str) -> Iterator[Span]:
    """A section that is headed as the GM's goes on up to a heading of its own level or a higher one."""
    start, secret_level = 0, 0
    for heading in _HEADING.finditer(text):
        level = len(heading["marks"] or "") or (1 if "=" in heading["rule"] else 2)
        # A line over dashes may be only a paragraph above a rule, so it never ends a secret.
        if heading["marks"] and level <= secret_level:
            yield start, heading.start()
            secret_level = 0
        title = (heading["title"] or heading["above"] or "").replace(_CUT, "")
        if not secret_level and _GM_HEADING.search(fold(title[:200])):
            start, secret_level = heading.start(), level
    if secret_level:
        yield start, len(text)


def opens_secret(words: str) -> bool:
    """Whether a line opens a callout that players don't read."""
    callouts = list(CALLOUT.finditer(words))
    if any(one["folds"] == "-" or loose(one["kind"]).replace(" ", "") not in _OPEN_KINDS for one in callouts):
        return True
    return bool(callouts and _GM_WORD.search(fold(words[callouts[0].end() :])))


def _fenced(text: str) -> Iterator[Span]:
    """A block that names its kind, such as `statblock` or `ad-secret`, holds the GM's data."""
    fence, is_secret, nested = "", False, 0
    for span, words, _, _ in _lines(text):
        match = _FENCE.fullmatch(words.strip())
        kind = match[2].strip() if match else ""
        if match and kind and kind not in ("text", "txt") and "`" not in kind and not is_secret:
            fence, is_secret = match[1], True
        elif match and is_secret and match[1].startswith(fence):
            nested += 1 if kind else -1
        if is_secret:
            yield span
        if nested < 0:
            is_secret, nested = False, 0


def _html_blocks(text: str) -> Iterator[Span]:
    """Elements that a browser would fold or hide, and those whose class says that they are the GM's."""
    start, name, depth = 0, "", 0
    for tag in _HTML_BLOCK.finditer(text):
        closes, own = tag[1], tag[2].lower()
        if depth and own == name:
            depth += -1 if closes else 1
            if not depth:
                yield start, tag.end()
        elif not (depth or closes) and (
            own in ("details", "script", "style") or _GM_WORD.search(fold(own + tag[3])) or "none" in tag[3]
        ):
            start, name, depth = tag.start(), own, 1
    if depth:
        yield start, len(text)
