"""One named paragraph of a stat block, as the keys of one or more moves.

Each reader takes the words that it understands out of the text. If any that matter are left, the move is
`manual`, so nothing is dropped in silence.
"""

import re

from paravent_5e.reader.prose.outcomes import DAMAGE, SAVE, Keys, Words, damage_of, read_outcome

# The traits that the rules play by name.
PLAYED_TRAITS = (
    *("Pack Tactics", "Magic Resistance", "Undead Fortitude", "Legendary Resistance", "Evasion", "Swarm"),
    *("Blood Frenzy", "Bloodied Frenzy", "Bloodied Fury"),
)
_ATTACK = (
    r"(?:Melee|Ranged|Melee or Ranged)(?: Weapon| Spell)? Attack(?: Roll)?: ([+-]\d+)(?: to hit)?(?:"
    r" \(with Advantage ([^)]*)\))?,"
    r"(?: [Rr]each (\d+) (?:ft\.?|feet\.?),?)?(?: or| and)?(?: [Rr]ange (\d+)(?:/(\d+))? (?:ft\.?"
    r"|feet\.?),?)?(?: one (?:[^.]|ft\.)*?\.)? Hit:"
)
_ADVANTAGES = {"all its Hit Points": "target hurt", "Grappled": "grappled", "first round": "first round"}
_SPELL = r"[A-Z][\w'/]*(?: (?:(?:of|with|from|and|without|to|the) )?[A-Z][\w'/]*)*"
_NEEDS = ("Grappled", "Prone", "Charmed", "Frightened", "Incapacitated", "Restrained")


def read_paragraph(section: str, name: str, brackets: str, text: str) -> list[Keys]:
    move: Keys = {"name": name} | ({"kind": section} if section != "action" else {}) | _limits(brackets)
    if section == "trait" and name in PLAYED_TRAITS:
        return [move]
    if name != "Multiattack" and (spells := _read_spells(move, text)):
        return spells
    words = Words(" ".join(text.split()))
    if words.take(
        r"(?:Failure or Success: )?The [\w ]+ can't take this action again until the start of its next turn"
    ):
        move["once_a_round"] = True
    if section == "trait":
        _read_trait(move, words)
    elif section == "reaction":
        _read_reaction(move, words)
    elif match := words.take(_ATTACK):
        _read_attack(move, match, words)
    elif re.search(SAVE, words.text):
        _read_save(move, words)
    else:
        move["routine"] = words.text
    is_known = "routine" not in move and not words.matter()
    return [move | {"text": text} | ({} if is_known else {"manual": True})]


def _limits(brackets: str) -> Keys:
    if match := re.search(r"(?i)costs (\d)", brackets):
        return {"cost": int(match[1])}
    if match := re.search(r"(?i)recharges? (?:on )?([1-6])", brackets):
        return {"recharge": int(match[1])}
    if match := re.search(r"(\d{1,2})/Day|Recharges? after", brackets):
        return {"uses": int(match[1] or 1)} | ({"short_rest": True} if "Short" in brackets else {})
    return {}


def _read_attack(move: Keys, match: re.Match[str], words: Words) -> None:
    move["hit"] = int(match[1])
    move |= {"reach": int(match[3])} if match[3] else {}
    move |= {"range": [int(feet) for feet in match.group(4, 5) if feet]} if match[4] else {}
    if match[2]:
        when = next((key for phrase, key in _ADVANTAGES.items() if phrase in match[2]), None)
        move |= {"advantage": when} if when else {"manual": True}
    read_outcome(move, words)


def _read_save(move: Keys, words: Words) -> None:
    match = words.take(rf"{SAVE}(?:, (.*?))?\.(?= (?:If [^.]*\. )?(?:First )?Failure)") or words.take(
        SAVE + "()"
    )
    if match is None:
        return
    move |= {"save": match[1][:3].lower(), "dc": int(match[2])}
    # What comes before the save, such as a leap or a throw, is the GM's.
    lead, words.text = match.string[: match.start()], match.string[match.end() :]
    if Words(lead).matter():
        move["manual"] = True
    whom = match[3] or ""
    move |= {"area": True} if whom.startswith(("each ", "any ")) else {}
    if "willing" not in whom and (needs := [word.lower() for word in _NEEDS if word in whom]):
        move["needs"] = needs
    if words.take(r"Success: Half damage(?: only)?"):
        move["half"] = True
    words.take(r"(?<!Second )(?:First )?Failure:")
    read_outcome(move, words)


def _read_trait(move: Keys, words: Words) -> None:
    if match := words.take(
        r"^The [\w ]+ regains (\d+) [Hh]it [Pp]oints at the start of (?:each of )?its turns?"
    ):
        move["amount"] = int(match[1])
        words.take(r"if it has at least 1 [Hh]it [Pp]oint")
        if stop := words.take(
            r"If the [\w ]+ takes (\w+)(?: or (\w+))? damage, this trait doesn't"
            r" function[^.]*\.[^.]*regenerate"
        ):
            move["types"] = [kind.lower() for kind in stop.groups() if kind]
    elif match := words.take(
        r"^Whenever the [\w ]+ is subjected to (\w+) damage, it [^.]*regains a number[^.]*"
    ):
        move["types"] = [match[1].lower()]
    elif words.take(r"^The [\w ]+ explodes when it dies\."):
        move["on_death"] = True
        _read_save(move, words)
    elif re.match(SAVE, words.text):
        _read_save(move, words)
    elif match := re.search(rf"^At the end of each of [^.]* Emanation [^.]* takes {DAMAGE}", words.text):
        move |= {"damage": [damage_of(match)], "area": True}


def _read_reaction(move: Keys, words: Words) -> None:
    parry = (
        r"^Trigger: The [\w ]+ is hit by an? (melee )?attack roll[^.]*\. Response: The [\w ]+ adds (\d+) to"
        r" its AC[^.]*"
    )
    if match := words.take(parry):
        move |= {"amount": int(match[2])} | ({"reach": 5} if match[1] else {})
    elif match := words.take(r"^The [\w ]+ adds (\d+) to its AC against one melee attack.*"):
        move |= {"amount": int(match[1]), "reach": 5}
    elif re.search(SAVE, words.text):
        words.take(r"^Trigger: [^.]*\. Response[:—]")
        _read_save(move, words)


def _read_spells(move: Keys, text: str) -> list[Keys]:
    """A move for each spell. One that lacks `dc` gets that of the block's Spellcasting later."""
    head, *lists = re.sub(r"(?<=[a-z])-(?=[a-z]{4})", "", text).split("\n")
    if re.search(SAVE, text) or not (
        cast := re.search(rf"(?:casts|to cast) (?:the )?(?:one of|({_SPELL}.*))", head)
    ):
        return []
    own: Keys = {"dc": int(dc[1])} if (dc := re.search(r"save DC (\d+)", head)) else {}
    own |= {"hit": int(hit[1])} if (hit := re.search(r"([+-]\d+) to hit", head)) else {}
    own |= {"once_a_round": True} if "can't take this action again" in head else {}
    if cast[1]:
        named, *rest = re.split(
            r",? (?:requiring|using|in response|spell\b|on itself|on that|twice)|\.", cast[1], maxsplit=1
        )
        is_more = re.search(r"twice|and it |and the |\. (?!The [\w ]+ can't take this)\w", head) and rest
        groups = [(named, {"manual": True, "text": text} if is_more else {})]
    else:
        groups = [(line.partition(":")[2], _limits(line.partition(":")[0])) for line in lists]
    spells = [
        {"spell": match[1]} | ({"level": int(match[2])} if match[2] else {}) | keys
        for listed, keys in groups
        for match in re.finditer(rf"({_SPELL})(?: \((?:level (\d) version)?[^)]*\))?", listed)
    ]
    keeps_name = len(spells) == 1 and cast[1]
    shared = {"shares": move["name"]} if "uses" in move and not keeps_name else {}
    return [
        move | ({} if keeps_name else {"name": spell["spell"]}) | own | spell | shared for spell in spells
    ]
