"""What follows "Hit:" or "Failure:": damage, then conditions."""

import re
from typing import Any

from paravent_5e.terms import CONDITIONS, DAMAGE_TYPES, SIZES

Keys = dict[str, Any]

AMOUNT = r"(\d+)(?: \((\d+d\d+(?: ?[+-] ?\d+)?)\))?"
# A type that is left to the GM's choice is fire.
DAMAGE = (
    rf"{AMOUNT} (?:((?i:{'|'.join(DAMAGE_TYPES)}))(?:,? (?:or )?[A-Z]\w+)* damage|damage of the type"
    r" chosen[^.]*)"
)
SAVE = r"(Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma) Saving Throw: DC (\d+)"
_CONDITION = "|".join(name.capitalize() for name in CONDITIONS)
_HAS = (
    rf"(?:has|have|give it) the ({_CONDITION})(?: and ({_CONDITION}))? conditions?(?: \(escape DC (\d+)\))?"
)
_SIZE = rf"If (?:the )?target is (?:a )?((?i:{'|'.join(SIZES)})) or smaller(?: creature)?"
_CHARGE = r"the [\w ]+ moved \d+\+ feet straight toward (?:it|the target) immediately before the hit"
_WHEN = {
    "advantage": r"the attack roll had Advantage|the [\w ]+ had Advantage on the attack roll",
    "target bloodied": r"the target is Bloodied",
    "bloodied": r"the [\w ]+ is Bloodied",
    "grappled": r"the target is Grappled by the \w+",
    "charge": _CHARGE,
}
_REPEAT = (
    r"(?:repeats the save at the end of (?:each of its turns|its next turn(?: if it is still \w+)?)"
    r"|At the end of each of its turns, the target repeats the save|(?:at which point|when) it repeats"
    r" the save)"
    r"(?:, ending the effect on itself on a success)?"
)
# Words that join clauses, and say nothing by themselves.
_FILLER = re.compile(
    r"\b(?:[Tt]he|target|[Ii]t|and|is|a|creature|also|If|subjected|to|following|effect|must|make|saving"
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


def damage_of(match: re.Match[str], first: int = 1) -> str:
    """From the groups of `DAMAGE`."""
    number, dice, kind = match.group(first, first + 1, first + 2)
    return f"{(dice or number).replace(' ', '')} {(kind or 'fire').lower()}"


def read_outcome(move: Keys, words: Words) -> None:
    _read_damage(move, words)
    if drain := words.take(
        r"(?:Failure or Success: )?(?:[Tt]he target's|its) Hit Point maximum decreases by an amount equal"
        r" to the (\w+ )?damage taken"
    ):
        move["drain"] = (drain[1] or "all").strip().lower()
        move |= {"feeds": True} if words.take(r"the [\w ]+ regains Hit Points equal to that amount") else {}
    # What happens on a success, or on a bad failure, isn't played.
    main, *rest = re.split(
        r"(?=\b(?:Success|Failure or Success|Failure by \d+ or More|Subsequent Failures|Hit or Miss):)",
        words.text,
        maxsplit=1,
    )
    first, _, second = main.partition("Second Failure:")
    words.text = first
    if rider := _read_rider(words):
        if second:
            words.text += _read_second_failure(rider, Words(second))
        move["effects"] = [rider]
    elif re.search(SAVE, first) or second:
        move["manual"] = True
    words.text += "".join(rest)


def _read_damage(move: Keys, words: Words) -> None:
    damage, extras = [], []
    words.text = words.text.lstrip(". ")
    while match := re.match(rf"[\s,—]*(plus |or )?{DAMAGE}", words.text):
        words.text = words.text[match.end() :]
        when = next((key for key, phrase in _WHEN.items() if words.take(rf"^ ?if (?:{phrase})")), None)
        if when:
            extras.append(
                {"damage": damage_of(match, 2), "when": when}
                | ({"instead": True} if match[1] == "or " else {})
            )
        elif match[1] != "or " and not words.text.startswith(" if "):
            damage.append(damage_of(match, 2))
        else:
            move["manual"] = True
    if charge := re.search(rf"{_SIZE} and {_CHARGE}, the target (takes an extra {DAMAGE})", words.text):
        extras.append({"damage": damage_of(charge, 3), "when": "charge", "size": charge[1].lower()})
        words.take(re.escape(charge[2]))
    # An outcome that hangs on the target's life is left to the GM, but for the damage of its usual case.
    if not damage and (
        usual := re.search(
            rf"(?:Otherwise, the target|It otherwise) takes {DAMAGE}(?: plus {DAMAGE})?", words.text
        )
    ):
        damage += [damage_of(usual, first) for first in (1, 4) if usual[first]]
        words.text = "otherwise"
    move |= {key: value for key, value in (("damage", damage), ("extras", extras)) if value}


def _read_rider(words: Words) -> Keys | None:
    found = re.search(_HAS, words.text)
    # A condition with an "if" of its own before it is the GM's.
    if found is None or re.search(
        r"reduce[sd]|Whenever|instead of dealing|had Advantage", words.text[: found.end() + 30]
    ):
        return None
    before = Words(words.text[: found.start()])
    rider: Keys = {"conditions": []}
    if size := before.take(_SIZE):
        rider["size"] = size[1].lower()
    if before.take(_CHARGE):
        rider["when"] = "charge"
    if spared := before.take(r"(?:non-|that isn't an? )(\w+)(?: or (\w+))?"):
        rider["spares"] = [kind.lower() for kind in spared.groups() if kind]
    if save := before.take(rf"{SAVE}\. (?:First )?Failure:"):
        rider |= {"save": save[1][:3].lower(), "dc": int(save[2])}
    words.text = words.text[found.start() :]
    # How a swallowed creature gets out is no part of being swallowed.
    words.text, *way_out = re.split(r"(?=If the [\w ]+ (?:takes \d+ damage|dies))", words.text, maxsplit=1)
    while match := words.take(_HAS):
        rider["conditions"] += [name.lower() for name in match.group(1, 2) if name]
        rider |= {"escape": int(match[3])} if match[3] else {}
    rider["conditions"] = list(dict.fromkeys(rider["conditions"]))
    _read_length(rider, words)
    words.text = " ".join([before.text, words.text, *way_out])
    return rider


def _read_length(rider: Keys, words: Words) -> None:
    words.take(
        r"from (?:one of \w+|both(?: of the [\w' ]+?)?|all \w+) (?:front )?(?:claws|tentacles|pincers"
        r"|chains|talons|hands)"
    )
    while words.take(rf"[Uu]ntil the grapple ends|While (?:{_CONDITION})"):
        pass
    if words.take(_REPEAT):
        rider["repeat"] = True
    edge = words.take(r"until the (start|end) of (its|the target's|the [\w ]+'s) (?:next )?turn")
    if edge and "repeat" not in rider:
        rider["until"] = edge[1] if edge[2] in ("its", "the target's") else f"own {edge[1]}"
    elif minutes := words.take(r"for (\d+) minutes?|After (\d+) minutes?, it succeeds automatically"):
        rider["rounds"] = 10 * int(minutes[1] or minutes[2])
    if words.take(
        r"(?:ends for the target|ends early) if (?:it|the target) takes (?:any )?damage|until it takes damage"
    ):
        rider["ends_on_damage"] = True
    if hurt := words.take(rf"takes {DAMAGE} at the start of each of (?:its|the [\w ]+'s) turns"):
        rider["hurt"] = damage_of(hurt)


def _read_second_failure(rider: Keys, words: Words) -> str:
    """Returns the words that are left."""
    if worse := words.take(_HAS):
        later: Keys = {}
        words.take(rf"instead of the (?:{_CONDITION}) condition")
        _read_length(later, words)
        rider |= {"then": [worse[1].lower()]} | ({"then_repeat": True} if later.pop("repeat", False) else {})
        rider |= later
    return words.text
