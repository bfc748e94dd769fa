"""What follows "Hit:" or "Failure:": damage, then conditions, then an attack's own saving throw."""

import re
from contextlib import suppress
from typing import Any

from paravent import Refusal
from paravent_5e.moves import split_damage
from paravent_5e.reader.prose.rewording import pattern
from paravent_5e.reader.vocabulary import term
from paravent_5e.terms import DAMAGE_TYPES, KINDS

Keys = dict[str, Any]

# Its groups are the number, the dice and the type.
DAMAGE = pattern(
    r"(?<![\w(])(\d{1,5})(?: \(([^()]{1,30})\))? (?:(\w+)(?:,? (?:or )?<TYPE>){0,12} )?damage"
    r"(?: of the type chosen[^.]*)?"
)
SAVE = pattern(r"(<ABILITY>) Saving Throw: DC ([1-9]\d?)\b")
_HAS = pattern(
    r"(?:has|have|gains?|give it) the (<CONDITION>)(?: and (<CONDITION>))? conditions?"
    r"(?: \(escape DC (\d\d?)\))?"
)
_SIZE = pattern(
    r"(?:(?:the )?target|it) is (?:an? )?(?:creature (?:that is|of size) )?(<SIZE>) or smaller(?: creature)?"
)
_CHARGE = r"the monster moved \d+\+ feet straight toward it"
_WHEN = {
    "advantage": r"the attack roll had Advantage|the [\w ]{1,40} had Advantage on the attack roll",
    "target bloodied": r"the target is Bloodied",
    "bloodied": r"the [\w ]{1,40} is Bloodied",
    "grappled": r"the target is [Gg]rappled by the \w+",
    "charge": _CHARGE,
}
_REPEAT = (
    r"repeats the save at the end of (?:each of its turns|its next turn(?: if it is still \w+)?)"
    r"|At the end of each of its turns, the target repeats the save"
    r"|(?:at which point|when) it repeats the save"
)
# A word that makes what it goes with hang on something that the rules can't tell.
_IF = (
    r"(?i:\b(?:if|when|whenever|unless|provided|as long as|instead|can(?!')|may|after|once|fails?"
    r"|reduce[sd]?|while(?! (?:swallowed|engulfed|cursed|in the|the \w+ is attached))"
    r"|on a|at the (?:start|end))\b)"
)
# The ways to name the target, as the subject of a condition.
_TARGET = (
    r"(?i)(?:(?:the|an?|that|each) )?(?:\w+ed )?(?:target|creature|victim|it|they)?(?: \w+[éi]e?s?)?"
    r" ?(?:also|then)?"
)
# Words that join clauses, and say nothing by themselves.
_FILLER = re.compile(
    r"(?i)\b(?:the|target|it|and|is|a|creature|also|subjected|to|following|effect|must|make|saving"
    r"|throw|Failure)\b|\W"
)


class Words:
    """A text from which what has been understood is taken out."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(pattern, self.text):
            self.text = f"{self.text[: match.start()]} {self.text[match.end() :]}".strip()
        return match

    def matter(self) -> bool:
        return bool(_FILLER.sub("", self.text))


def dice_of(written: str) -> str:
    """The dice without their spaces, or "" if they can't be rolled."""
    dice = re.sub(r"^d", "1d", written.replace(" ", ""))
    with suppress(Refusal):
        return dice if re.fullmatch(r"\d+d[\dd+-]+", dice) and split_damage(dice) else ""
    return ""


def damage_of(match: re.Match[str], first: int = 1) -> str:
    """From the groups of `DAMAGE`. A type that is left to the GM's choice is fire."""
    number, dice, kind = match.group(first, first + 1, first + 2)
    kind = "fire" if "type chosen" in match[0] else term(kind or "", DAMAGE_TYPES)
    return f"{dice_of(dice or '') or int(number)} {kind}".strip()


def read_hit(move: Keys, words: Words, size: str = "") -> None:
    """`size` is the largest that the attack can be aimed at."""
    before, *save = re.split(rf"{SAVE}\.", words.text, maxsplit=1)
    words.text = before
    _read_damage(move, words)
    _read_drain(move, words)
    # The sentence that leads to the save says whom it is for.
    lead = re.split(r"(?<=\.) ", words.text.strip())[-1]
    rider = _read_conditions(move, words, {"size": size} if size else {})
    riders = [rider] if rider else []
    if save:
        whom = Words(re.sub(rf"{_HAS}|takes an extra {DAMAGE}", "", lead))
        _read_length({}, whom)
        rider = _take_whom(whom) | {"save": save[0][:3].lower(), "dc": int(save[1])}
        failure = Words(save[2])
        if whom.matter():
            move["manual"] = True
        else:
            _take_whom(words)
            riders.append(_read_saved_rider(move, rider, failure))
        words.text += f" {failure.text}"
    move |= {"effects": riders} if riders else {}


def _read_saved_rider(move: Keys, rider: Keys, words: Words) -> Keys:
    failure: Keys = {}
    read_failure(failure, words)
    if failure.keys() & {"manual", "extras", "drain"}:
        move["manual"] = True
    conditions: Keys = failure.get("effects", [{}])[0]
    # A rider can't spare a target its conditions and still deal it its damage.
    if "damage" in failure and conditions.keys() & {"size", "when", "only", "spares"}:
        conditions, move["manual"] = {}, True
    return conditions | rider | {key: failure[key] for key in ("damage", "half") if key in failure}


def read_failure(move: Keys, words: Words) -> None:
    is_halved = words.take(r"Success: Half damage(?: only)?")
    move |= {"half": True} if is_halved else {}
    words.take(r"(?<!Second )(?:First )?Failure:")
    _read_damage(move, words)
    _read_drain(move, words)
    if rider := _read_conditions(move, words, {}):
        move["effects"] = [rider]


def _read_drain(move: Keys, words: Words) -> None:
    if drain := words.take(
        r"(?:Failure or Success: |If the target is a creature, |if the target is a creature, )?"
        r"(?:[Tt]he target's|its) Hit Point maximum decreases by an amount equal to the (\w+ )?damage taken"
    ):
        move["drain"] = (drain[1] or "all").strip().lower()
        is_fed = words.take(r"the [\w ]{1,40} regains Hit Points equal to that amount")
        move |= {"feeds": True} if is_fed else {}


def _read_damage(move: Keys, words: Words) -> None:
    damage, extras = list[str](), list[Keys]()
    # The damage may come after other words of its sentence, which stay.
    late = re.match(rf"([^.\d]*?)\b(?:takes?|suffers?) (?={DAMAGE})", words.text.lstrip(". "))
    lead = late[1] if late and not re.search(f"{_IF}|While|monster|ally", late[1]) else None
    words.text = words.text.lstrip(". ")[late.end() if late and lead is not None else 0 :]
    while match := re.match(rf"[\s,—]*(plus |or )?{DAMAGE}", words.text):
        if re.match(" at the start", words.text[match.end() :]):
            words.text = f"takes {words.text}"
            break
        words.text = words.text[match.end() :]
        when = next((key for key, phrase in _WHEN.items() if words.take(rf"^ ?if (?:{phrase})")), None)
        is_limited = re.match(r" (?:if|when|unless|at the|for each|per)\b", words.text) or (
            damage and re.match(r" (?:while|against|on a|to|with|in|contre|aux?)\b", words.text)
        )
        if when:
            instead = {"instead": True} if match[1] == "or " else {}
            extras.append({"damage": damage_of(match, 2), "when": when} | instead)
        elif match[1] == "or " or is_limited:
            move["manual"] = True
        else:
            damage.append(damage_of(match, 2))
    words.text = f"{lead or ''}{words.text}"
    # An outcome that hangs on the target's life is left to the GM, but for the damage of its usual case.
    usual = re.search(
        rf"(?:Otherwise, (?:the target|it)|It otherwise) takes {DAMAGE}(?: plus {DAMAGE})?", words.text
    )
    if usual and not damage:
        damage += [damage_of(usual, first) for first in (1, 4) if usual[first]]
        words.text = "otherwise"
    move |= {key: value for key, value in (("damage", damage), ("extras", extras)) if value}


def _take_whom(words: Words) -> Keys:
    """The keys of a rider that say whom it touches, and when. An "if" stays unless all its clause is read."""
    keys: Keys = {}
    joint = r"(?:(?<=[Ii]f )|(?<=and ))"
    if size := words.take(joint + _SIZE):
        keys["size"] = size[1].lower()
    if words.take(joint + _CHARGE):
        keys["when"] = "charge"
    name = r"(?:an? )?([\w-]+(?: artificielle)?)"
    if spared := re.search(rf"(?:non-|that (?:isn't|is not) |other than ){name}(?: or {name})?", words.text):
        kinds = [term(word, (*KINDS, "elf")) for word in spared.groups() if word]
        keys |= {"spares": kinds} if all(kinds) and words.take(re.escape(spared[0])) else {}
    only = re.search(rf"{joint}(?:the target|it) is {name}", words.text)
    if only and (kind := term(only[1], KINDS)) and words.take(re.escape(only[0])):
        keys["only"] = [kind]
    words.take(r"\b[Ii]f(?: {1,3}(?:and|if|the|target|it|is|a|creature)\b){0,12} {0,3}(?=[,.;]|$)")
    return keys


def _read_conditions(move: Keys, words: Words, whom: Keys) -> Keys | None:
    """A condition that hangs on something unknown is the GM's, as are those of the next sentences."""
    # What happens on a success, or on a bad failure, isn't played.
    main, *rest = re.split(
        r"(?=\b(?:Success|Failure or Success|Failure by \d+ or More|Subsequent Failures|Hit or Miss):"
        r"|\b[Oo]n a success)",
        words.text,
        maxsplit=1,
    )
    first, _, second = main.partition("Second Failure:")
    conditions, length, left, is_open = list[str](), Keys(), list[str](), True
    for sentence in re.split(r"(?<=[.;]) ", first):
        read, own = Words(sentence), Keys()
        needs = _take_whom(read)
        _read_length(own, read)
        extra = read.take(rf"takes an extra {DAMAGE}") if needs.get("when") else None
        if _hangs_on_something(read.text) or (conditions and whom | needs != whom):
            is_open = False
        if is_open:
            whom |= needs
            if extra:
                charge = {"damage": damage_of(extra), "when": "charge"}
                move.setdefault("extras", []).append(charge | {k: v for k, v in needs.items() if k == "size"})
            while match := read.take(_HAS):
                conditions += [name.lower() for name in match.group(1, 2) if name]
                own |= {"escape": int(match[3])} if match[3] else {}
        is_used = is_open or not re.match(rf"\W*(?i:if|when|unless)|.*{_HAS}", sentence)
        length = own | length if is_used else length
        left.append(read.text if is_used else sentence)
    if not conditions:
        move |= {"manual": True} if length or second else {}
        words.text = " ".join([*left, *rest])
        return None
    rider = {"conditions": list(dict.fromkeys(conditions))} | whom | length
    words.text = " ".join([*left, _read_second_failure(rider, Words(second)), *rest])
    return rider


def _hangs_on_something(sentence: str) -> bool:
    found = re.search(_HAS, sentence)
    if found is None:
        is_about_one = re.search(_IF, sentence) and re.search(pattern("<CONDITION>"), sentence)
        return bool(is_about_one or re.match(rf"\W*(?:and\W+)?{_IF}", sentence))
    after = re.sub(_HAS, "", sentence[found.end() :])
    subject = re.split(r"[,:;]|\b(?:and|or|which|but|to)\b", sentence[: found.start()])[-1].strip(" .")
    return bool(
        not re.fullmatch(_TARGET, subject)
        or re.search(pattern(rf"{_IF}|\b(?:<SIZE>|smaller|larger|taille)\b"), sentence[: found.start()])
        or re.match(r"(?:\W|and\b|by the \w+)*(?:only )?(?:if|when|unless|provided|on a)\b", after)
    )


def _read_length(rider: Keys, words: Words) -> None:
    words.take(
        r"from (?:one of \w+|both(?: of the [\w' ]{1,40}?)?|all \w+) (?:front )?(?:claws|tentacles|pincers"
        r"|chains|talons|hands)"
    )
    while words.take(pattern(r"[Uu]ntil the grapple ends|While <CONDITION>")):
        pass
    if words.take(_REPEAT):
        rider["repeat"] = True
    edge = words.take(r"until the (start|end) of (its|the target's|the [\w -]{1,40}'s) (?:next )?turn")
    if edge and "repeat" not in rider:
        rider["until"] = edge[1] if edge[2] in ("its", "the target's") else f"own {edge[1]}"
    elif minutes := words.take(r"for (\d\d?) minutes?|After (\d\d?) minutes?, it succeeds automatically"):
        rider["rounds"] = 10 * int(minutes[1] or minutes[2])
    elif rounds := words.take(r"for (\d\d?) rounds?"):
        rider["rounds"] = int(rounds[1])
    if words.take(
        r"(?:ends for the target|ends early) if (?:it|the target) takes (?:any )?damage|until it takes damage"
    ):
        rider["ends_on_damage"] = True
    if hurt := words.take(rf"takes {DAMAGE} at the start of each of (?:its|the [\w ]{{1,40}}'s) turns"):
        rider["hurt"] = damage_of(hurt)


def _read_second_failure(rider: Keys, words: Words) -> str:
    """Returns the words that are left."""
    if worse := words.take(_HAS):
        later: Keys = {}
        words.take(pattern("instead of the <CONDITION> condition"))
        _read_length(later, words)
        rider |= {"then": [worse[1].lower()]} | ({"then_repeat": True} if later.pop("repeat", False) else {})
        rider |= later
    return words.text
