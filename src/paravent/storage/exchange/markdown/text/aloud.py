"""Which quotes of a scene are read aloud. When in doubt, a quote is the GM's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from paravent.core.notes.counts import folded
from paravent.core.text.links import LINK
from paravent.storage.exchange.markdown.text.blocks import READ_ALOUD, Block, quoted
from paravent.storage.exchange.markdown.text.plain import plain_text

_QUOTE_KINDS = ("", "quote", "cite", "citation")
_GM = r"secrets?|spoilers?|[gd]m|mj|md|meneur|game master|dungeon master|maitre d[eu] (?:jeu|donjon)"
_LABELS = (
    rf"{_GM}|notes?|nb|tips?|hints?|warning|important|info|remarques?|conseils?|astuces?|attention|todo"
    "|treasure|loot|tresors?|butin|traps?|pieges?|tactics|tactiques?|developments?|developpements?|variante?"
)
# A line of a quote from which on it is the GM's: a callout, a label such as "Note:", a fence, or hidden HTML.
_SECRET_LINE = re.compile(
    rf"(?<!\\)\[ ?!\w|^\W*(?:(?:for the|pour le|note (?:to|for) the|notes? (?:du|au|pour le)) )?(?:{_LABELS})"
    r"(?:'s)?(?: (?:notes?|only|tips?|info))?(?:[*_ ]*:|\.?[*_]{1,3}(?! ?[a-z])|\]|\)| - )|^[ >]*(?:```|~~~"
    r"|\{\{|:::)|(?<!\\)(?:\|\||\^\[|<(?:details|aside|section|(?:span|div|p) [^<>]{0,200}(?:secret|spoiler"
    r"|hidden|none|[gd]m)))"
)
# These belong to rules, and nobody reads them to players.
_RULES = re.compile(
    r"\bd[cd] ?\d|\b\d+d\d+\b|\b(?:the|le|au|du) (?:[gd]m|mj)\b|\b(?:the (?:players|pcs)|les (?:joueurs"
    r"|pjs?))\b|^ *#{1,6} ",
    re.M,
)
_STAT = re.compile(
    r"\b(?:ac|armou?r class|ca|classe d'armure|hp|hit points|pv|points de vie|ev|energie vitale|hd|speed"
    r"|vitesse|courage|attaque|attack|parade|parry|at|pa|pr|life|vie|damage|degats|difficult[ye]"
    r"|defen[cs]e)\b[*_ :=|]{1,8}[+-]?\d"
)
_LIFE = re.compile(r"\b(?:hp|hit points|pv|points de vie|ev|energie vitale|hd|life|vie)\b[*_ :=|]{1,8}\d")
_GM_WORD = re.compile(rf"\b(?:{_GM})\b")
_READS = re.compile(r"\b(?:reads?|lisez|lire|lit)\b")
_LONGEST_TITLE = 30
_CONDITION = re.compile(r"\W*(?:if|should|unless|on a (?:success|fail)|si|s'ils?|en cas|au cas)\b")
_ARRIVAL = re.compile(r"\b(?:enters?|arrives?|approach(?:es)?|entrent|arrivent|penetrent|approchent)\b")
_LATER = re.compile(
    r"\W*(?:when|once|after|as soon|later|then|quand|lorsqu|une fois|apres|des qu|ensuite|puis)"
)
_INSTRUCTION = re.compile(
    r"\W*(?:read[ -]?aloud|boxed text|read|description|a lire(?: a (?:voix haute|haute voix))?|lire"
    r"|lisez)[*_ ]*(?::[*_ ]*|\.?[*_ ]*$)"
)
# The title of a callout that only tells the GM to read it.
_TITLE_TO_READ = re.compile(
    r"\W*(?:read|boxed|(?:texte )?a lire|lire|lisez|for the players|pour les joueurs)\b"
)
_HAS_CONDITION = re.compile(r"\b(?:if|unless|si|s'ils?)\b")
_ADDRESS = re.compile(
    rf"{LINK.pattern}|(?<!\\)!?\[[^\[\]\n]{{0,200}}\]\([^()\n]{{1,600}}\)|<img [^<>]{{0,600}}>"
)


class AloudQuote(NamedTuple):
    """A quote that is read aloud."""

    text: str
    # What stays for the GM: its comments, its secret end, its links and its pictures.
    rest: str


def looks_like_stats(text: str) -> bool:
    """Whether a text has the labels and numbers of a stat block, of any game."""
    words = folded(re.sub(r"<[^<>]{0,200}>", " ", text[:5000])) if re.search(r"\d", text) else ""
    return bool(_LIFE.search(words)) and len(_STAT.findall(words)) > 1


def _reading(quote: Block) -> AloudQuote | None:
    if quote.label not in (READ_ALOUD, *_QUOTE_KINDS) or quote.is_open or looks_like_stats(quote.inside):
        return None
    lines = quote.inside.split("\n")
    has_title = bool(quote.label) and lines[1:2] == [""]
    if has_title and lines[2:] and _TITLE_TO_READ.match(title := folded(lines[0])):
        if _GM_WORD.search(title) or _HAS_CONDITION.search(title):
            return None
        lines[0] = ""
    cut = next((at for at, line in enumerate(lines) if _SECRET_LINE.search(folded(line))), len(lines))
    is_titled_secret = has_title and len(lines[0]) < _LONGEST_TITLE and _GM_WORD.search(folded(lines[0]))
    shown = [re.sub(r"^[ >]+", "", line) for line in lines[:cut]]
    if is_titled_secret or (quote.label != READ_ALOUD and _RULES.search("\n".join(map(folded, shown)))):
        return None
    if shown and (instruction := _INSTRUCTION.match(folded(shown[0]))):
        shown[0] = (
            "" if instruction.end() == len(folded(shown[0])) else shown[0].partition(":")[2].lstrip("*_ ")
        )
    markdown, secret = "\n".join(shown), "\n".join(lines[cut:]).strip()
    addresses = " ".join(dict.fromkeys(match[0] for match in _ADDRESS.finditer(markdown)))
    rest = "\n\n".join(filter(None, (addresses, *quote.comments, secret and quoted(secret))))
    return AloudQuote(text, rest) if (text := plain_text(markdown)) else None


def _is_for_later(before: Block, *, is_first: bool) -> bool:
    """Whether the block before a quote says that it is secret, or is to be read only at some other moment."""
    if before.kind == "quote":
        return before.label not in (READ_ALOUD, *_QUOTE_KINDS) and not before.inside.strip()
    words = folded(before.inside[-400:]).rstrip("*_ ") if before.kind in ("text", "item") else ""
    if words.startswith("{:"):
        return True
    sentence = re.split(r"[.!?][*_]* ", words)[-1]
    introduces, says_read = words.endswith(":"), _READS.search(sentence)
    if not (introduces or says_read):
        return False
    is_conditional = _CONDITION.match(sentence) and not (is_first and _ARRIVAL.search(sentence))
    is_secret = re.search(r"\bd[cd] ?\d", sentence) or (_GM_WORD.search(sentence) and not says_read)
    return bool(is_conditional or is_secret or (not is_first and (introduces or _LATER.match(sentence))))


def readings(blocks: list[Block]) -> Iterator[tuple[Block, AloudQuote | None]]:
    """Each quote that could be read aloud, with None if it is for a later moment than the party's arrival."""
    is_first, is_later = True, False
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "quote" and (reading := _reading(block)):
            follows_later = is_later and before is not None and before.kind == "quote"
            is_later = follows_later or (before is not None and _is_for_later(before, is_first=is_first))
            yield block, None if is_later else reading
            is_first = is_first and is_later
