"""Treasure lines: the money and the items that a sentence or a list gives."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import NamedTuple

from paravent.core import limits
from paravent.core.dice.notation import parse_dice
from paravent.core.dice.sources import RandomSource
from paravent.core.model.fields import PRICE
from paravent.core.model.state import Campaign, Item
from paravent.core.notes.counts import COUNT, count_of, folded, stems
from paravent.core.rules.manifest import System
from paravent.core.rules.ruleset import Ruleset
from paravent.core.sheets.stacks import with_count
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import plain_signs
from paravent.storage.exchange.markdown.text.blocks import ITEM, Block, scan
from paravent.storage.exchange.markdown.text.plain import plain_line

WORDS = r"(?:treasures?|loot|tr[ée]sors?|butins?)"
LABEL = re.compile(
    rf"[^\w\n\\]{{0,12}}{WORDS}(?: (?:and|et|&) \w+| \([^()]{{0,40}}\))?(?:[*_]{{0,3}}\s?(?::{{1,2}}|\."
    r"|\s[-–—])[*_]{0,3}|[*_]{2,3}(?=\s*$|\s+\d))\s*",
    re.IGNORECASE,
)
_COMMON_COINS = {"coin": 1.0, "pièce": 1.0, "pièce de monnaie": 1.0}
_STOPS = (
    "in|inside|on|under|beneath|behind|at|from|with|that|which|worth|valued|hidden|each|apiece|total"
    "|containing|holding|is|are|lies?|can|for|dans|sur|sous|derri[eè]re|avec|qui|que|valant"
    "|vaut|valent|d'une valeur|cach[ée]e?s?|chacune?|contenant|est|sont|au total|au fond|pour"
)
_AMOUNT = (
    r"(?P<dice>\d{0,2}d\d{1,3}(?: ?\+ ?\d{1,3})?(?: ?[x×*] ?\d{1,6})?)|(?P<average>\d{1,6}) \(\d[^()]{0,20}\)"
    rf"|(?P<grouped>\d{{1,3}}(?:[,. ']\d{{3}})+)|(?P<number>\d{{1,12}}(?:[.,]\d{{1,2}})?)|(?P<words>{COUNT})"
)
# A word of these before an amount makes it part of a larger number, or of a range.
_LARGER = re.compile(rf"(?:{COUNT}|thousand|mille|cents|hundred and|\d ?(?:-|to|à|or|ou)) ?$", re.IGNORECASE)
_WORTH = re.compile(
    r"\b(?:worth|valued?|sells?|sold|fetch|costs?|valant|vaut|valent|valeur|estim[ée]|revend)", re.I
)
_EACH = re.compile(r"\W*(?:each|apiece|chacune?|chaque|pièce|l'unité|per|par)\b", re.IGNORECASE)
_PURSE = re.compile(
    r"\b(?:pouch|purse|chest|coffer|sack|bag|box|bourse|coffre|coffret|sac|cassette)s? *\($", re.I
)
_LEAD = re.compile(
    r"\b(?:contains?|holds?|hides?|conceals?|finds?|discovers?|reveals?|yields?|includes?|carries|carry"
    r"|wears?|has|have|is|are|lies?|contient|contiennent|renferment?e?|cachent|cache|trouve(?:nt|r|z)?"
    r"|r[ée]v[eè]le(?:nt)?|portent|porte(?= (?:une?|des|\d))|poss[eè]de(?:nt)?|y a|reposent|repose)\b|:"
)
_NOTHING = re.compile(
    r"\W*(?:none|nothing|no|there is no|aucune?|rien|n[ée]ant|pas de|il n'y a)\b|\W*$", re.I
)
_GONE = re.compile(
    r"(?<!that )(?<!which )(?<!qui )\b(?:(?:was|were|ha(?:s|ve|d) been) (?:stolen|taken|looted|spent|lost)"
    r"|(?:is|are) (?:long )?gone|(?:a|ont) (?:été (?:vol|emport|pill|dépens)é|disparu))",
    re.IGNORECASE,
)
_FOR_EACH = re.compile(
    r"\W*(?:each|every|chaque|chacun)\b|.*\b(?:per|par) (?:\w+)\b(?<!terre)", re.IGNORECASE
)
_NO_ITEM = re.compile(
    r"(?:the|it|they|this|these|if|when|but|or|see|le|la|les|ils?|elles?|ce|si|mais|ou|voir|au|à|all|both"
    r"|then|almost|only|presque|seulement"
    rf"|{_STOPS})\b|l'|.*\b(?:d[cd] ?\d+|check|test|jet|xp|px)\b",
    re.IGNORECASE,
)
_SOME = re.compile(
    r"(?:also|plus|as well as|ainsi qu[e']|aussi|some|des|du|de la|de l'|quelques)(?: |(?<='))", re.I
)
_MARKED = re.compile(
    r"(\*{1,3}|(?<!\w)_{1,2})(?=[^\s*_])([^*_]{1,120})\1|\[\[[^\[\]]{1,200}\]\]"
    r"|\[[^\[\]]{1,120}\]\([^()]{0,600}\)"
)
_GROUP = re.compile(rf"{_MARKED.pattern}|\([^()]{{0,200}}\)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z\d])")
_SEPARATOR = re.compile(
    r"(?<!\d),|,(?!\d)|;|\s(?:and|et|&|plus|ainsi que)\s|\s\+\s(?=\D|\d+ ?[^\W\d]{2}\b(?<!d\d))(?<!d\d \+ )"
    r"(?<!d\d\d \+ )"
)
_TIMES = re.compile(r" ?(?:[x×] ?(\d{1,6})|\((?:[x×] ?)?(\d{1,6})\))\W*$")
_IN_GOODS = re.compile(
    r"'? (?:worth of |(?:in|of|en|de) (?=(?:\w+ )?(?:gem|jewel|art|good|bijou|pierre|marchandise)))"
)
_UNITS = r"(?:ft|feet|foot|m|metres?|lbs?|kg)\b"
_MOST_WORDS, _REACH = 7, 120


@dataclass
class Treasure:
    """What treasure lines give."""

    money: int = 0
    items: list[Item] = field(default_factory=list)
    # The words that may have meant loot, and became none.
    unread: list[str] = field(default_factory=list)
    # True while the loot says all that its line did, so that the line need not stay in the notes.
    says_all: bool = True


class Price(NamedTuple):
    """What a line says that some items are worth, in the game's money."""

    amount: Fraction
    is_for_each: bool


def _spelled(coin: str) -> str:
    words = (re.sub("[éè]", "[éèe]", re.escape(word)) + "s?" * word[-1].isalpha() for word in coin.split())
    # "3 silver rings" and "3 pièces de tissu" are no money.
    is_noun_too = " " not in coin and len(coin) > 2
    return " ".join(words) + (rf"(?= ?(?:[^\w\s'-]|$)| (?:{_STOPS}|and|et)\b)" if is_noun_too else r"(?!\w)")


class TreasureReader:
    def __init__(self, rules: Ruleset, campaign: Campaign) -> None:
        system = rules.system.manifest
        self._rules = rules
        self.coins = coins = {**(system.coins if isinstance(system, System) else {})}
        coins |= {name: worth for name, worth in _COMMON_COINS.items() if name not in coins}
        self._worth = {
            stems(name) or name: Fraction(str(worth)) for name, worth in coins.items() if worth > 0
        }
        names = "|".join(map(_spelled, sorted((c for c in coins if coins[c] > 0), key=len, reverse=True)))
        self._money = re.compile(rf"(?<![\w.,])(?:{_AMOUNT}) ?(?:de |d')?(?P<coin>{names})", re.IGNORECASE)
        self._known = {
            stems(spelling): item
            for item in rules.items(campaign).values()
            for spelling in rules.spellings(item.name)
        }
        for name, meant in (system.other_names() if isinstance(system, System) else {}).items():
            if stems(meant) in self._known:
                self._known.setdefault(stems(name), self._known[stems(meant)])

    def read(self, markdown: str) -> Treasure:
        """One treasure line, after its label."""
        hoard, text = Treasure(), " ".join(markdown[: limits.SCENE_TEXT_LENGTH].replace("’", "'").split())
        text = re.sub(r"([$€£]) ?(\d[\d,.]{0,15}\d|\d)", r"\2 \1", text)
        for number, sentence in enumerate(_split(text, _SENTENCE_END)):
            hoard.says_all &= not number
            if _NOTHING.match(sentence):
                hoard.says_all = False
            elif _GONE.search(sentence) or (
                _FOR_EACH.match(sentence) and self._money.search(_words(sentence))
            ):
                hoard.unread.append(plain_line(sentence))
            else:
                self._read_sentence(hoard, sentence, is_listed=not number)
        hoard.says_all &= not hoard.unread and len(markdown) <= limits.SCENE_TEXT_LENGTH
        return hoard

    def _read_sentence(self, hoard: Treasure, sentence: str, *, is_listed: bool) -> None:
        """Plain nouns are loot in a line's first sentence, and after a verb such as "holds"."""
        for piece in _split(sentence, _SEPARATOR):
            lead = _LEAD.search(_masked(piece))
            hoard.says_all &= not lead
            if lead and not self._has_loot(piece[: lead.start()]):
                rest = piece[lead.end() :].strip()
                if _NOTHING.match(rest):
                    continue
                # In "a rope lies here", the loot comes before the verb.
                if self._has_loot(rest) or re.match(COUNT, folded(rest)) or _SOME.match(rest):
                    piece, is_listed = rest, True
            self._read_piece(hoard, piece.strip(" .:!"), is_listed=is_listed)

    def _has_loot(self, markdown: str) -> bool:
        return bool(self._money.search(_words(markdown)) or self._marked_item(markdown))

    def _marked_item(self, markdown: str) -> re.Match[str] | None:
        """Words in italics or in a link name an item. Those in bold do if the game knows it."""
        for marked in _MARKED.finditer(markdown):
            words = plain_line(marked[0])
            is_item = marked[1] not in ("**", "__") or stems(words) in self._known
            is_prose = _NO_ITEM.match(words) and words[0].islower()
            if words and is_item and not is_prose and not self._money.search(words):
                return marked
        return None

    def _read_piece(self, hoard: Treasure, markdown: str, *, is_listed: bool) -> None:
        words, price, has_money, is_exact = _words(markdown), None, False, False
        name = words
        for sum_ in self._money.finditer(words):
            before, after = words[: sum_.start()][-_REACH:], words[sum_.end() :][:_REACH]
            if _LARGER.search(before):
                hoard.unread.append(words)
                return
            amount, worth = self._amount(sum_), self._worth[stems(sum_["coin"]) or sum_["coin"]]
            is_aside = before.count("(") > before.count(")")
            if goods := _IN_GOODS.match(after):
                name, price = after[goods.end() :], Price(amount * worth, is_for_each=False)
            elif _WORTH.search(before) or (is_aside and (has_money or not _PURSE.search(before))):
                price = price or Price(amount * worth, is_for_each=bool(_EACH.match(after)))
            else:
                self._add_money(hoard, amount, worth, sum_["coin"], words)
                has_money, is_exact = (
                    True,
                    worth == 1 and sum_[0] == words and bool(sum_["number"] or sum_["grouped"]),
                )
        if marked := self._marked_item(markdown):
            count, name = _marked_name(marked)
            self._add_item(hoard, name, count, price)
            is_counted = not count or isinstance(count_of(count), int)
            is_exact = (
                bool(marked[1]) and is_counted and folded(words) == folded(f"{count} {plain_line(marked[0])}")
            )
        elif not has_money and words:
            if is_listed and (name := _noun(name)):
                self._add_item(hoard, name, "", price)
            elif is_listed or price or re.match(COUNT, folded(words)):
                hoard.unread.append(words)
        hoard.says_all &= is_exact or not words

    def _amount(self, sum_: re.Match[str]) -> Fraction:
        if digits := sum_["average"] or sum_["grouped"]:
            return Fraction(re.sub(r"\D", "", digits))
        if sum_["number"]:
            return Fraction(sum_["number"].replace(",", "."))
        return Fraction(rolled(sum_["dice"] or count_of(folded(sum_["words"])), sum_[0]))

    def _add_money(self, hoard: Treasure, amount: Fraction, worth: Fraction, coin: str, words: str) -> None:
        """Coins that make no whole unit of the game's money stay coins, as an item."""
        units = int(amount * worth)
        left = amount - units / worth
        if left.denominator > 1 or hoard.money + units > limits.NUMBER:
            hoard.unread.append(words)
            return
        hoard.money += units
        if left:
            hoard.items += self._stack(Item(coin), int(left))

    def _add_item(self, hoard: Treasure, name: str, count: str, price: Price | None) -> None:
        if stems(name) not in self._known:
            if (first := re.match(rf"({COUNT}) ?(?=[^\W\d]|\+)(?!{_UNITS})", folded(name))) and not count:
                count, name = first[1], name[len(first[0]) :]
            if times := _TIMES.search(name):
                count, name = times[1] or times[2], name[: times.start()]
        name = name.strip(" .,:")
        number = rolled(count_of(count), name) if count else 1
        if not folded(name) or len(name) > limits.NAME_LENGTH or not 0 < number <= limits.NUMBER:
            hoard.unread.append(name)
            return
        item = self._known.get(stems(name)) or Item(name)
        each = price and (price.amount if price.is_for_each else price.amount / number)
        if each and each.denominator == 1 and each <= limits.NUMBER:
            item = Item(item.name, item.props | {PRICE.key: int(each)})
        hoard.items += self._stack(item, number)

    def _stack(self, item: Item, count: int) -> list[Item]:
        if self._rules.stacks_items:
            return [with_count(self._rules, item, count)]
        return [item] * min(count, limits.COPIES)


def rolled(count: int | str, seed: str) -> int:
    """Dice that fall the same at each import, even in a renamed room. `seed` is what they count."""
    if isinstance(count, int):
        return count
    try:
        return max(1, parse_dice(count).roll(RandomSource(Random(seed)).die))
    except Refusal:
        return 0


def _words(markdown: str) -> str:
    return plain_signs(plain_line(markdown))


def _marked_name(marked: re.Match[str]) -> tuple[str, str]:
    """The count and name of an item in italics. In "a scroll of *fireball*", the name starts earlier."""
    before, name = plain_line(marked.string[: marked.start()])[-_REACH:], plain_line(marked[0])
    kind = re.search(r"(?:spell )?\w+ (?:of|de|d')$", before)
    if kind and not re.search(rf"{COUNT}$", folded(before)):
        before, name = before[: kind.start()], f"{kind[0]} {name}"
    count, times = (
        re.search(rf"({COUNT})(?: [a-z-]+)?$", folded(before)),
        _TIMES.match(marked.string, marked.end()),
    )
    return count[1] if count else "", name + (times[0] if times else "")


def _masked(text: str) -> str:
    """The text with nothing to cut at inside its italics, links and brackets."""
    return _GROUP.sub(lambda group: "X" * len(group[0]) if group[1] != "**" else group[0], text)


def _split(text: str, separator: re.Pattern[str]) -> list[str]:
    cuts = [0, *(at for cut in separator.finditer(_masked(text)) for at in cut.span()), len(text)]
    return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _noun(words: str) -> str:
    """The first words of a piece, with their number, if they can be the name of an item."""
    words = words[some.end() :] if (some := _SOME.match(words)) else words
    name = re.split(rf"\s(?:{_STOPS})\b|\s?\((?![x×]?\d+\))|\s-\s|:", words, maxsplit=1)[0]
    return (
        ""
        if _NO_ITEM.match(name) or len(name.split()) > _MOST_WORDS or not re.search(r"[^\W\d]", name)
        else name
    )


def treasure_lines(blocks: list[Block], *, is_treasure: bool) -> Iterator[tuple[Block, str, bool]]:
    """Each block of treasure, its words after their label, and whether it stands alone under that label."""
    is_listing = False
    for at, block in enumerate(blocks):
        if block.kind == "quote":
            inner = [one for one in scan(block.inside) if one.kind != "quote"]
            lines = treasure_lines(inner, is_treasure=bool(re.fullmatch(WORDS, block.label)))
            yield from ((block, words, False) for _, words, _ in lines)
        if block.kind not in ("text", "item"):
            is_listing = False
            continue
        words = ITEM.sub("", block.inside, count=1) if block.kind == "item" else block.inside
        if label := LABEL.match(words):
            is_listing = not words[label.end() :].strip() or words.rstrip().endswith(":")
            has_list = any(one.kind == "item" for one in blocks[at + 1 : at + 2])
            yield block, words[label.end() :], block.kind == "text" and not has_list
        elif is_treasure or (is_listing and (block.kind == "item" or LABEL.fullmatch(blocks[at - 1].inside))):
            yield block, "" if re.fullmatch(WORDS, folded(words)) else words, False
        else:
            is_listing = False
