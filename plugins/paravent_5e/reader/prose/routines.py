"""Moves that are made of others: a Multiattack, or a legendary action that makes an attack.

The patterns here are matched against the signs of a sentence, which `tokens.py` gives. "Makes two attacks:
one with its bite and one with its claws" is `M#a:#wA&#wA`.
"""

import re
from dataclasses import dataclass, field
from itertools import combinations

from paravent import Text, tr
from paravent_5e.reader.prose.outcomes import Keys
from paravent_5e.reader.prose.tokens import Names, Token, signs, stem, stems, tokens_of

Routine = list[list[str]]
_ARTICLES = ("a", "an", "un", "une")
_MOST_STEPS, _MOST_ROUTINES, _LONGEST = 20, 12, 600


@dataclass
class _Item:
    """One part of a list, such as "two with its claws or its spear"."""

    tokens: list[Token] = field(default_factory=list)

    @property
    def count(self) -> int:
        return next((token.number for token in self.tokens if token.sign in "#d"), 0)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for token in self.tokens for name in token.names))

    @property
    def is_plural(self) -> bool:
        return any(token.word in ("attacks", "attaques") for token in self.tokens)

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, signs(self.tokens)))


def read_routine(move: Keys, text: str, names: Names, monster: str, heads: int) -> list[Text]:
    """Gives `move` its steps, and returns the doubts. `heads` is how many the block says that it has."""
    reader = _Reader(names, move["name"] == "Multiattack", monster, heads)
    for sentence in _sentences(text[:_LONGEST], names):
        reader.read(sentence)
    reader.has_more |= len(text) > _LONGEST
    routines = [steps[:_MOST_STEPS] for steps in reader.routines if steps]
    routines = [steps for at, steps in enumerate(routines) if steps not in routines[:at]]
    move |= {"steps": routines[0]} if routines else {}
    if reader.is_multiattack:
        move |= {"or_steps": routines[1:]} if routines[1:] else {}
    elif len(routines) > 1 and all(len(steps) == 1 for steps in routines):
        move["steps"] = [list(dict.fromkeys(name for [step] in routines for name in step))]
    elif len(routines) > 1:
        reader.has_more = True
    if reader.has_more or reader.doubts or not routines:
        move["manual"] = True
    if reader.is_multiattack and not routines:
        return [tr("its attacks aren't understood, so the monster makes one")]
    return reader.doubts[:1] if reader.is_multiattack else []


def _sentences(text: str, names: Names) -> list[list[Token]]:
    """A list of attacks may follow its count as a sentence with no verb, or on a new line."""
    sentences: list[list[Token]] = []
    for tokens in (tokens_of(sentence, names) for sentence in re.split(r"(?<!\bft)\.(?:\s+|$)|\n", text)):
        if sentences and re.search("a:?$", signs(sentences[-1])) and re.fullmatch("#[^MU]*", signs(tokens)):
            sentences[-1] += [Token(":"), *tokens]
        elif tokens:
            sentences.append(tokens)
    return sentences


class _Reader:
    def __init__(self, names: Names, is_multiattack: bool, monster: str, heads: int) -> None:
        self.is_multiattack = is_multiattack
        self.routines: list[Routine] = []
        self.doubts: list[Text] = []
        # Whether some words that change no count are left to the GM.
        self.has_more = False
        self._names, self._own_name, self._heads = names, stems(monster), heads
        self._has_met_others = self._says_also = False

    def _skip(self, tokens: list[Token]) -> None:
        words = [token.word for token in tokens if token.sign in "xo?!"] or [token.word for token in tokens]
        self.doubts.append(tr('the words near "{word}" aren\'t played', word=words[0][:40] if words else ""))

    def read(self, tokens: list[Token]) -> None:
        """Adds one sentence to the routines."""
        tokens = _without(tokens, r"\?(?=A+v.*I)|v(?=.*I)|,?\?[Ax]*v,?")
        self.has_more |= bool(re.search("[fy!]", signs(tokens)))
        if "!" in signs(tokens) and not re.match(r"[^!]*[MU][^!]*[aA]", signs(tokens)):
            return
        is_alternative = bool(re.search(r"^(?:[|f]|I,|[mr],)|I$", signs(tokens)))
        self._says_also = bool(re.search(r"\+|^[^MU]*&", signs(tokens)))
        tokens = _without(tokens, r"^[|f],?|^[Imr+],|I$|[fy+]")
        condition = re.match(r"\?[^,]*,", signs(tokens))
        if condition:
            self.has_more, tokens, asked = True, tokens[condition.end() :], tokens[: condition.end()]
        if swap := re.search(r"[,&]?[^,&]*[RI]", signs(tokens)):
            is_alone = not re.search(r"[MU].*[aA]", signs(tokens)[: swap.start()])
            self._add(tokens[: swap.start()] if not is_alone else [], is_alternative)
            self._replace(tokens if is_alone else tokens[swap.start() :])
        elif condition and self.is_multiattack and self.routines and not self._is_checked(tokens):
            self._skip(asked)
        else:
            self._add(tokens, is_alternative)

    def _is_checked(self, tokens: list[Token]) -> bool:
        """Whether the actions that are named refuse by themselves a target that doesn't suit."""
        named = _Item(_from_verb(tokens)).names
        return bool(named) and all("needs" in self._names.moves[name] for name in named)

    def _add(self, tokens: list[Token], is_alternative: bool) -> None:
        if not tokens:
            return None
        said = _from_verb(tokens, needs_verb=not self.is_multiattack)
        if not said or not self._is_own(tokens[: len(tokens) - len(said)], said):
            self._has_met_others |= "o" in signs(tokens)
            return self._skip(tokens)
        if end := re.search(r"[,&]+#?x*o|\?|!", signs(said)):
            self._skip(said[end.start() :])
            # An alternative that hangs on a condition is left out with it.
            last = re.search(r"\|[MUS#][^|]*$", signs(said)[: end.start()])
            said = said[: last.start() if last and "?" in end[0] else end.start()]
        found = self._alternatives(said)
        if not (is_alternative or self._says_also) and self._attacks(self.routines) and self._attacks(found):
            self.doubts.append(tr("its second set of attacks is taken for another choice, and isn't added"))
            is_alternative = True
        if is_alternative or not self.routines:
            self.routines += found
        elif found:
            self.routines = [[*first, *second] for first in self.routines for second in found]
        del self.routines[_MOST_ROUTINES:]
        return None

    def _attacks(self, routines: list[Routine]) -> bool:
        return any(step[0] in self._names.attacks for steps in routines for step in steps)

    def _is_own(self, subject: list[Token], said: list[Token]) -> bool:
        """Whether it is the monster that acts, and not an ally of its."""
        strangers = [
            t for t in subject if t.sign in "xo" and ("'" in t.word or stem(t.word) not in self._own_name)
        ]
        if self.is_multiattack:
            return not (self.routines and re.search("[o#*]", signs(subject)))
        if self._has_met_others or "o" in signs(strangers) or re.match("[#*]", signs(subject)):
            return False
        self.has_more |= len(strangers) > 1
        return len(strangers) < 2 or "A" in signs(said)

    def _alternatives(self, tokens: list[Token]) -> list[Routine]:
        limit = re.search(r"[,&:]*L", signs(tokens))
        tokens, limited = (tokens[: limit.start()], tokens[limit.end() :]) if limit else (tokens, [])
        is_varied = "D" in signs(tokens)
        head, (first, *others), tail = _around_alternatives(_without(tokens, "D"))
        if head:
            routines = [self._steps(_items([*head, *part])) for part in (first, *others)]
        else:
            routines = [self._steps(_items(first))]
            routines += [self._alternative(other, first, routines[0]) for other in others]
        if tail:
            routines = [[*steps, *self._steps(_items(tail))] for steps in routines]
        if limit:
            routines = [self._limited(steps, limited) for steps in routines]
        return [varied for steps in routines for varied in (_all_different(steps) if is_varied else [steps])]

    def _alternative(self, tokens: list[Token], first: list[Token], usual: Routine) -> Routine:
        """In "two attacks: one with A and one with B or one with C", C only replaces B."""
        items, listed = _items(tokens), _items(first)
        steps = self._steps(items)
        is_like_last = len(items) == 1 < len(listed) and (items[0].count or 1) == (listed[-1].count or 1)
        has_new_verb = items[0].has("[MU]") and not listed[-1].has("&[MU]")
        is_apart = has_new_verb or signs(first).endswith((",", ":"))
        if not 0 < len(steps) < len(usual) or is_apart or not is_like_last:
            return steps
        if not _is_total(listed):
            self.doubts.append(tr('what follows "or" is taken to replace only the last of its attacks'))
        elif items[0].has("a"):
            return steps
        return [*usual[: -len(steps)], *steps]

    def _limited(self, steps: Routine, tokens: list[Token]) -> Routine:
        """Only the last step may be one of the actions that `tokens` name."""
        named = _Item(tokens).names
        if not named:
            self._skip(tokens)
        return [[name for name in step if name not in named] or step for step in steps[:-1]] + steps[-1:]

    def _steps(self, items: list[_Item]) -> Routine:
        """A count of attacks and the list that follows it say the same thing twice, so they are compared."""
        at = next((at for at in range(len(items)) if _is_total(items[at:])), None)
        if at is None:
            return [step for item in items for step in self._item_steps(item)]
        total, listed = items[at], items[at + 1 :]
        if not any(item.count for item in listed):
            merged = _Item([token for item in items[at:] for token in item.tokens])
            return [*self._steps(items[:at]), *self._item_steps(merged)]
        steps = [step for item in listed for step in self._item_steps(item)]
        count = sum(item.count or 1 for item in listed if not item.has("[US]"))
        if total.count not in (count, len(steps)):
            self.doubts.insert(
                0,
                tr(
                    "it says {total} {total:attack|attacks}, but lists {count}",
                    total=total.count,
                    count=count,
                ),
            )
        missing = min(total.count, _MOST_STEPS) - len(steps) if self._names.attacks else 0
        return [*self._steps(items[:at]), *steps, *[self._any_attack(total)] * missing]

    def _any_attack(self, item: _Item) -> list[str]:
        """The attacks of the kind that the item asks for. Melee ones that need nothing come first."""
        moves = [self._names.moves[name] for name in dict.fromkeys(self._names.attacks)]
        melee = [move for move in moves if "reach" in move or "range" not in move]
        ranged = [move for move in moves if "range" in move]
        wanted = (melee if item.has("m") else []) + (ranged if item.has("r") else []) or melee + ranged
        wanted.sort(key=lambda move: bool(move.keys() & {"needs", "recharge", "uses"}))
        return list(dict.fromkeys(move["name"] for move in wanted))

    def _choices(self, item: _Item) -> list[str]:
        named = item.names
        if not named and item.has("a|#w?[mr]|^[,&:]*#w?x+$"):
            named = self._any_attack(item)
        elif item.has(r"[mr]a?\||\|[mr]a"):
            named += self._any_attack(item)
        # "Spellcasting" with no name of a spell stands for them all, but is never what is played by default.
        if item.has("S") and named and not set(named) & set(self._names.spells):
            named += self._names.spells
        return list(dict.fromkeys(named))

    def _item_steps(self, item: _Item) -> Routine:
        choices, count = self._choices(item), item.count
        if item.has("h"):
            count = self._heads
        if item.has("d"):
            self.doubts.append(tr("its number of attacks is rolled, and {count} are played", count=count))
        elif item.has("S") and not choices:
            self.has_more = True
        elif item.has(r"[xoE*]|#.*#") or not choices or not (count or item.names) or count > _MOST_STEPS:
            if not item.has("^[,&|]*$"):
                self._skip(item.tokens)
        elif not count and item.is_plural:
            self._skip(item.tokens)
        groups = [token.names for token in item.tokens if token.names]
        if item.has("A[^|]*&[^|]*A") and not item.has("c") and count in (0, 1, len(groups)):
            return [list(names) for names in dict.fromkeys(groups)]
        return [list(choices) for _ in range(min(count or 1, _MOST_STEPS) if choices else 0)]

    def _replace(self, tokens: list[Token]) -> None:
        written = signs(tokens)
        # "Replace one with A and one with B" is two replacements.
        if second := re.match(r"([^R]*R[^w]*w[^&]*?)[,&]+(?=R|[#u][^w&]*w)", written):
            self._replace(tokens[: second.end(1)])
            rest = tokens[second.end() :]
            return self._replace(rest if rest[0].sign == "R" else [Token("R"), *rest])
        if swap := re.search(r"R[^wUS]*", written):
            old, new = tokens[: swap.end()], tokens[swap.end() :]
        elif swap := re.match(r"[,&]?I[^,]*", written):
            old, new = tokens[: swap.end()], _from_verb(tokens[swap.end() :])
        else:
            new, old = tokens[: written.index("I")], tokens[written.index("I") :]
        # The monster's own name may come before the verb.
        gone, coming = (_Item(_without(part, r"^[,&]?x+(?=[RMU])")) for part in (old, new))
        substitutes = self._choices(coming) or (self._names.spells if coming.has("S") else [])
        if not substitutes or gone.has("[xo?]") or coming.has("[xo?]|A[^|]*&[^|]*A"):
            self._skip([*gone.tokens, *coming.tokens])
        kinds = gone.names or self._any_attack(gone)
        variants = [_replaced(steps, kinds, substitutes, gone, coming) for steps in self.routines]
        if substitutes and self.routines:
            # Each routine stays where it was, and those that the replacement adds come last.
            self.routines = [first for first, *_ in variants] + [
                more for _, *rest in variants for more in rest
            ]
            del self.routines[_MOST_ROUTINES:]
        return None


def _without(tokens: list[Token], pattern: str) -> list[Token]:
    dropped = {at for match in re.finditer(pattern, signs(tokens)) for at in range(*match.span())}
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _from_verb(tokens: list[Token], *, needs_verb: bool = False) -> list[Token]:
    """The sentence without its subject. A Multiattack may lack a verb: "Two claws and a bite"."""
    written = signs(tokens)
    start = re.match(
        r"[^a]*?(?=[MUS])" if needs_verb else r"[^a]*?(?=[MUS])|[^#]*?(?=a[#w])|x*(?=A?[#d])", written
    )
    start = start or re.match(r"[xA]+(?=a[#w])", written)
    return tokens[start.end() :] if start else []


def _around_alternatives(tokens: list[Token]) -> tuple[list[Token], list[list[Token]], list[Token]]:
    """The words that go before every alternative, the alternatives, and the words that go after every one.

    "One Bite and either two Claws or one Tail" has the first kind. "Two Claws or three Bows, and it uses
    Roar" has the second.
    """
    either = re.search(r"E(?=.*\|)", signs(tokens))
    head, tokens = (tokens[: either.start()], tokens[either.end() :]) if either else ([], tokens)
    *others, last = _between_alternatives(tokens)
    tail = re.fullmatch(r"[^,&MU]+(,?&[MU].*)|[^,&]+(,&.*)", signs(last))
    if not (others and tail) or any(re.search("[&:]", signs(other)) for other in others):
        return head, [*others, last], []
    cut = tail.start(tail.lastindex or 0)
    return head, [*others, last[:cut]], last[cut:]


def _between_alternatives(tokens: list[Token]) -> list[list[Token]]:
    # In "one with a dagger", "a" counts nothing.
    tokens = [
        token
        for at, token in enumerate(tokens)
        if not (token.word in _ARTICLES and signs(tokens[at - 1 : at]) == "w")
    ]
    written = signs(tokens)
    cuts = [cut.start() for cut in re.finditer(r"\|(?=[,&]?[MU#d])", written)]
    # In "two bites, two claws, or three stings", the commas mean "or" too.
    if cuts and not re.search("[&:]", written[: cuts[0]]) and not _is_total(_items(tokens[: cuts[0]])):
        cuts[:0] = [cut.start() for cut in re.finditer(r",(?=[MU#d])", written[: cuts[0]])]
    return [tokens[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(tokens)], strict=True)]


def _items(tokens: list[Token]) -> list[_Item]:
    """A part with no number and no verb goes on the one before it, as in "with its claws, tail or spear"."""
    items: list[_Item] = []
    for part in re.finditer(r"[,&:|]*[^,&:|]+", signs(tokens)):
        is_verb = re.search("[MU]", part[0]) or re.match("[,&]+S", part[0])
        if not items or is_verb or re.search(r"[#d]|^:", part[0]):
            items.append(_Item())
        items[-1].tokens += tokens[part.start() : part.end()]
    return items or [_Item()]


def _is_total(items: list[_Item]) -> bool:
    """Whether the first item only counts the attacks that the next ones list."""
    first, *rest = items
    return bool(
        rest and first.count and first.has("a") and not first.names and rest[0].has("^(?:,?:|,[^&|MU])")
    )


def _all_different(steps: Routine) -> list[Routine]:
    """Routines that allow each choice of the first step once."""
    choices = steps[0] if steps else []
    if not 1 < len(steps) <= len(choices) <= _MOST_ROUTINES:
        return [steps]
    return [
        [*([name] for name in firsts), choices[choices.index(firsts[-1]) + 1 :]]
        for firsts in combinations(choices[:-1], len(steps) - 1)
    ]


def _replaced(
    steps: Routine, kinds: list[str], substitutes: list[str], gone: _Item, coming: _Item
) -> list[Routine]:
    """The routine with its substitutes, then any other routine that they make."""
    places = [at for at, step in enumerate(steps) if set(step) & set(kinds)]
    is_each = gone.has("[*uc]")
    count = gone.count or (len(places) if is_each else 1)
    if not places or count > len(places):
        return [steps]
    # "Its bite in place of two claws" is one bite.
    added = coming.count or (count if coming.is_plural else 1)
    if added != count and not is_each:
        kept = [step for at, step in enumerate(steps) if at not in places[-count:]]
        return [steps, [*kept, *[substitutes] * min(added, _MOST_STEPS)]]
    # One attack of several kinds may be replaced: each kind gives a routine.
    last_of_kind = {tuple(steps[at]): at for at in places}
    choices = (
        [[at] for at in sorted(last_of_kind.values(), reverse=True)] if count == 1 else [places[-count:]]
    )
    return [
        [list(dict.fromkeys(step + substitutes)) if at in chosen else step for at, step in enumerate(steps)]
        for chosen in choices
    ]
