"""One named paragraph of a stat block, in the wording of 2024, as the keys of a move.

Each reader takes the words that it understands out of the text. If any that matter are left, the move is
`manual`, so nothing is dropped in silence.
"""

import re

from paravent_5e.reader.prose.outcomes import DAMAGE, SAVE, Keys, Words, damage_of, read_failure, read_hit
from paravent_5e.reader.prose.rewording import mend_scan, pattern, reworded
from paravent_5e.reader.prose.targets import limit_targets
from paravent_5e.reader.vocabulary import term
from paravent_5e.terms import DAMAGE_TYPES

ATTACK = r"(?:(?:Melee or Ranged|Melee|Ranged) )?Attack: ([+-]\d\d?)\b(?:,? to hit)?"
_THE = r"The [\w' -]{1,40}"
_ADVANTAGES = {"all its hit points": "target hurt", "grappled": "grappled", "first round": "first round"}
_NEEDS = ("grappled", "prone", "charmed", "frightened", "incapacitated", "restrained")


def read_paragraph(move: Keys, wording: str) -> bool:
    """Adds the paragraph's keys to `move`. Returns False if it is no attack, save, trait or reaction."""
    words, kind = Words(wording), move.get("kind")
    if words.take(
        rf"(?:Failure or Success: )?{_THE} can't take this action again until the start of its next turn"
    ):
        move["once_a_round"] = True
    if kind == "trait":
        _read_trait(move, words)
    elif match := re.search(ATTACK, words.text):
        _read_attack(move, match, words)
    elif kind == "reaction":
        _read_reaction(move, words)
    elif re.search(SAVE, words.text):
        _read_save(move, words)
    else:
        return False
    move |= {"manual": True} if words.matter() else {}
    return True


def _needs(whom: str) -> Keys:
    """The conditions of which the target must have one."""
    needs = [name for name in _NEEDS if name in whom.lower()]
    if not needs or re.search(r"unwilling|\bnot\b|n't|\bnon\b|\bn'|\bne\b", whom):
        return {}
    willing = ["willing"] if re.search(r"willing|consentante", whom) else []
    is_own = re.search(r"(?i)(?:grappled|charmed) (?:by (?:the|it)\b|par l)", whom)
    return {"needs": needs + willing} | ({"needs_own": True} if is_own else {})


def _read_attack(move: Keys, match: re.Match[str], words: Words) -> None:
    move["hit"] = int(match[1])
    lead, rest = words.text[: match.start()], words.text[match.end() :]
    # Some blocks go from the reach to the damage with no "Hit:".
    end = re.search(r"Hit:", rest) or re.search(rf"(?={DAMAGE})|$", rest)
    head, words.text = Words(rest[: end.start()] if end else ""), rest[end.end() :] if end else ""
    if reach := head.take(r"(?i)reach:? (\d{1,3})(?: feet)?"):
        move["reach"] = int(reach[1])
    if far := head.take(r"(?i)(?:or )?ranged?:? \(?(\d{1,4})(?:/(\d{1,4}))?(?: feet)?"):
        move["range"] = [int(feet) for feet in far.groups() if feet]
    if edge := re.search(r"\(with Advantage ([^()]*)\)", head.text):
        when = next((key for phrase, key in _ADVANTAGES.items() if phrase in edge[1].lower()), None)
        if when and head.take(re.escape(edge[0])):
            move["advantage"] = when
    size = head.take(pattern(r"(<SIZE>) or smaller"))
    head.take(r"\bone\b")
    move |= _needs(head.text) | ({"manual": True} if head.matter() or Words(lead).matter() else {})
    read_hit(move, words, size[1].lower() if size else "")
    # The size spares a larger target the conditions, but not the damage.
    move |= {"manual": True} if size and "damage" in move else {}


def _read_save(move: Keys, words: Words) -> None:
    match = words.take(
        rf"{SAVE}(?:, (.{{0,600}}?))?\.(?= (?:[Ii]f [^.]*\. )?(?:First )?Failure)"
    ) or words.take(SAVE + "()")
    # "The ogre must succeed on…" is the monster's own save.
    if match is None or re.fullmatch(r"(?:the|l[ea]) (?!.*(?:target|creature|victim))[\w-]+", match[3] or ""):
        move["manual"] = True
        return
    move |= {"save": match[1][:3].lower(), "dc": int(match[2])}
    # What comes before the save, such as a leap or a throw, is the GM's.
    lead, words.text = match.string[: match.start()], match.string[match.end() :]
    whom = match[3] or ""
    aside = words.take(r"^ ?[Ii]f [^.]*\.")
    if Words(lead).matter() or aside or re.search(r"\b(?:if|when|whenever)\b", whom):
        move["manual"] = True
    if re.search(r"(?i)(?:^|, |and )(?:each|any|all|every|creatures|those)\b", whom):
        move["area"] = True
    move |= _needs(whom)
    read_failure(move, words)
    limit_targets(move, whom)


def _types(words: tuple[str | None, ...]) -> list[str]:
    return list(filter(None, (term(word or "", DAMAGE_TYPES) for word in words)))


def _read_trait(move: Keys, words: Words) -> None:
    if match := words.take(
        rf"^{_THE} regains (\d{{1,4}}) [Hh]it [Pp]oints at the start of (?:each of )?its turns?"
    ):
        move["amount"] = int(match[1])
        words.take(r"if it has at least 1 [Hh]it [Pp]oint")
        if stop := words.take(
            r"If the [\w ]{1,40} takes (\w+)(?: or (\w+))? damage, this trait doesn't"
            r" function[^.]*\.[^.]*regenerate"
        ):
            move["types"] = _types(stop.groups())
    elif match := words.take(
        r"^Whenever the [\w ]+ is subjected to (\w+) damage, it [^.]*regains a number[^.]*"
    ):
        move["types"] = _types(match.groups())
    elif words.take(rf"^{_THE} explodes when it dies\."):
        move["on_death"] = True
        _read_save(move, words)
    elif re.match(rf"{SAVE}(?:\.|, (?:each|any|all|one|a) )", words.text):
        _read_save(move, words)
    elif match := re.search(rf"^At the end of each of [^.]* Emanation [^.]* takes {DAMAGE}", words.text):
        move |= {"damage": [damage_of(match)], "area": True}


def _read_reaction(move: Keys, words: Words) -> None:
    parry = (
        rf"^Trigger: {_THE} is hit by an? (melee )?attack roll[^.]*\. Response: {_THE} adds (\d\d?) to"
        r" its AC[^.]*"
    )
    if match := words.take(parry):
        move |= {"amount": int(match[2])} | ({"reach": 5} if match[1] else {})
    elif match := words.take(rf"^{_THE} adds (\d\d?) to its AC against one melee attack.*"):
        move |= {"amount": int(match[1]), "reach": 5}
    elif re.search(SAVE, words.text):
        words.take(r"^Trigger: [^.]*\. Response[:—]")
        _read_save(move, words)


def read_charge(text: str) -> tuple[str, Keys] | None:
    """A trait of 2014 that adds to an attack after a run-up: that attack's name, and what it adds."""
    wording = reworded(f"Hit: {mend_scan(text)}")
    match = re.match(
        r"Hit: (If the monster moved \d+\+ feet straight toward it) and then hits it with an? ([\w' ]{1,40})"
        r" attack on the same turn, (?:that (?=target))?",
        wording,
    )
    if match is None:
        return None
    added = Keys()
    words = Words(f"{match[1]}, {wording[match.end() :]}")
    read_hit(added, words)
    for rider in added.get("effects", ()):
        rider["when"] = "charge"
    return match[2], added | ({"manual": True} if words.matter() else {})
