"""The stock phrases of 2014's stat blocks, put in those of 2024. What isn't one of them stays as it is."""

import re
from typing import Any

from paravent_5e.library import SPELLS
from paravent_5e.terms import CONDITIONS, DAMAGE_TYPES
from paravent_5e.words import exactly

_AMOUNT = r"\d+(?: \([^()]{1,30}\))?"
_DAMAGE = rf"{_AMOUNT} \w+ damage(?: (?:plus|and) {_AMOUNT} \w+ damage)?"
_CONDITION = "|".join(CONDITIONS)
_BECOMES = (
    rf"(?:(?:be|become|is|fall|falls|becomes)(?: knocked| magically)?|ha(?:ve|s) the)"
    rf" ({_CONDITION})(?: condition)?"
)
_SAVE = re.compile(
    r"(?:must|has to) (?:succeed on|make) an? DC (?P<dc>\d+) "
    r"(?P<ability>Strength|Dexterity|Constitution|Intelligence|Wisdom|Charisma) (?:saving throw|save)"
    r"(?: against (?:this magic|disease|poison))?"
)
_HALF = (
    r"(?:,? (?:or|and) half as much(?: damage)? on a success(?:ful (?:one|save))?"
    r"|\. On a success(?:ful save)?, (?:it|the \w+|a creature) takes (?:only )?half (?:as much|the) damage)"
)
# What may follow a saving throw, each with its group of what a failure does.
_FAILURES = (
    rf"^,? taking (?P<failure>{_DAMAGE}) on a fail(?:ed save|ure)(?P<half>{_HALF})?",
    rf"^\. (?:It|A creature|The target) takes (?P<failure>{_DAMAGE}) on a failed save(?P<half>{_HALF})?",
    rf"^\. On a fail(?:ed save|ure), (?:it|the \w+|a \w+) (?P<failure>[^.]*)(?P<half>{_HALF})?",
    r"^,? or (?P<failure>[^.]*)(?P<half>(?!))?",
)
_PHRASES = (
    (
        r"^(Melee|Ranged|Melee or Ranged)((?: Weapon| Spell)?) Attack( Roll)?[.:]? ?([+-]) ?(\d)",
        r"\1\2 Attack\3: \4\5",
    ),
    (r"(\d) to hit(?! with)[,;.]? (?=[Rr](?:each|ange)|one |Hit)", r"\1 to hit, "),
    (r"(\d) ?(?:ft|feet)\b\.?(?=,? (?:one|or range|Hit))", r"\1 ft."),
    (r"ranged? (\d+)(?: ?ft\.?)? ?/ ?(\d+) ?ft", r"range \1/\2 ft"),
    (r"(?<=target)(?:,| ) ?Hit[:.]|(?<=\. )Hit\.", ". Hit:"),
    (rf"(?<![\w(] )(?<=Hit: )(\d+d\d+(?: ?[+-] ?\d+)?) (?=(?i:{'|'.join(DAMAGE_TYPES)}) )", r"0 (\1) "),
    (r"(?<=\d) ?\( ?(\d+) ?[dD](\d+(?: ?[+-] ?\d+)?) ?\)", r" (\1d\2)"),
    (rf"(?<=damage),? and ({_AMOUNT} \w+ damage)(?=\.|$)", r" plus \1"),
    # Another case goes to the end, where it is left to the GM and hides nothing that follows it.
    (r"(?<=to hit) (\([+-]\d+ to hit with [^()]*\))(.*)", r"\2 \1"),
    (rf"(, or {_AMOUNT} \w+ damage if used with two hands[\w ]*), (plus {_AMOUNT} \w+ damage)", r" \2\1"),
    (r"^(The [\w ]{1,40}) can make (?=\w+ attacks)", r"\1 makes "),
    (r"^In [\w ,]{1,40} form, ([^.]* makes [^.]*)\..*", r"\1, in one form only."),
    (r"If the target is a creature, it is grappled", "The target is grappled"),
    (r"(?:is|be) grappled \(escape DC", "has the Grappled condition (escape DC"),
    (
        r"(Until th(?:is|e) grapple ends), (?:the \w+|it) is restrained",
        r"Until the grapple ends, it has the Restrained condition",
    ),
    (
        r"(?:A|The) (?:\w+ )?(?:creature|target) can repeat (?:the|this) saving throw "
        r"at the end of each of its turns, "
        r"ending the \w+ (?:on itself )?on a success",
        "At the end of each of its turns, the target repeats the save",
    ),
    (
        r"^The [\w ]{1,40} can use its ([\w ]{1,40}?)(?:\. It then| and) (makes [^.]*)\.",
        r"The monster \2, and uses \1.",
    ),
)
_SLOTS = re.compile(r"([1-9])(?:st|nd|rd|th)[ -]level \((\d+) slots?\)", re.IGNORECASE)
_LIST = re.compile(
    r"^(at[ -]will|\d/day(?: each)?|cantrips[^:]*|[1-9]\w\w[ -]level[^:]*): ?(.*)",
    re.IGNORECASE | re.MULTILINE,
)


def in_new_wording(text: str) -> str:
    for pattern, new in _PHRASES:
        text = re.sub(pattern, new, text)
    save = _SAVE.search(text)
    rest = text[save.end() :] if save else ""
    outcome = next(filter(None, (re.match(pattern, rest) for pattern in _FAILURES)), None)
    if save is None or outcome is None or _SAVE.search(rest):
        return text
    failure = re.sub(
        r"^takes? |(?<=damage) and(?= \d)", lambda m: " plus" if "and" in m[0] else "", outcome["failure"]
    )
    failure = re.sub(_BECOMES, lambda m: f"has the {m[1].capitalize()} condition", failure)
    result = (
        f"Failure: {failure}" + (". Success: Half damage" if outcome["half"] else "") + rest[outcome.end() :]
    )
    roll, before = f"{save['ability']} Saving Throw: DC {save['dc']}", text[: save.start()]
    if "Hit:" in before:
        # On an attack, only a condition can hang on a save.
        return (
            f"{before}. {roll}. {result}" if failure.startswith("has the") and not outcome["half"] else text
        )
    lead, _, whom = re.sub(r"ft\.(?= [a-z])", "feet", before).strip().rpartition(". ")
    lead = (
        ""
        if re.fullmatch(r"The [\w ]+ (?:exhales|breathes|spits|emits|releases|beats) [^.]*", lead)
        else lead
    )
    whom = whom[:1].lower() + whom[1:]
    # A save that hangs on an "if" is the GM's.
    return (
        f"{lead} {roll}, {whom}. {result}".strip()
        if re.match(r"each|any|all|one|the|that|a ", whom)
        else text
    )


def _spells(listed: str) -> list[str]:
    names = (re.sub(r"\([^()]*\)|[^\w\s'/-]", "", name).strip() for name in re.split(r",(?![^(]*\))", listed))
    return [(exactly(name, tuple(SPELLS)) or name.title().replace("'S", "'s"))[:80] for name in names if name]


def _numbers(text: str) -> tuple[str, str]:
    dc, hit = re.search(r"save DC (\d\d?)\b", text), re.search(r"([+-]\d\d?) to hit", text)
    return dc[1] if dc else "", hit[1] if hit else ""


def caster_stats(text: str) -> dict[str, Any]:
    """A caster with slots casts as a hero does."""
    slots = {int(level): count for level, count in _SLOTS.findall(text)}
    if not slots or max(map(len, slots.values())) > 2:
        return {}
    dc, hit = _numbers(text)
    level = re.search(r"\b(1?[1-9]|[12]0)(?:st|nd|rd|th)[ -]level spellcaster", text)
    numbers = {"spell_dc": dc, "spell_attack": hit, "level": level[1] if level else ""}
    return {key: int(value) for key, value in numbers.items() if value} | {
        "slots": ",".join(slots.get(level, "0") for level in range(1, max(slots) + 1)),
        "spells": [name for _, listed in _LIST.findall(text) for name in _spells(listed)],
    }


def innate_spells(text: str) -> str:
    """A trait's list of spells by day, as an action of 2024 has it, or ""."""
    lists = [(limit, listed) for limit, listed in _LIST.findall(text) if re.match(r"(?i)at|\d/", limit)]
    if not lists or _SLOTS.search(text):
        return ""
    dc, hit = _numbers(text)
    head = (
        "It casts one of these spells" + f" (spell save DC {dc})" * bool(dc) + f" ({hit} to hit)" * bool(hit)
    )
    return "\n".join([head, *(f"{limit.title()}: {', '.join(_spells(listed))}" for limit, listed in lists)])
