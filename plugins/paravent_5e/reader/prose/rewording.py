"""A paragraph in French, in the wording of 2014 or from a scan, put in the English of 2024.

The phrases are in `data/french.toml` and `data/english.toml`. What isn't one of them stays as it is.
"""

import re
from functools import cache

from paravent_5e.reader.vocabulary import ability, is_french, term, word_list
from paravent_5e.terms import ABILITIES, CONDITIONS, DAMAGE_TYPES, SIZES

_PARTS = word_list("english")["parts"] | {
    "ABILITY": "|".join(label.template for label in ABILITIES.values()),
    "CONDITION": f"(?i:{'|'.join(CONDITIONS)})",
    "SIZE": f"(?i:{'|'.join(SIZES)})",
    "TYPE": f"(?i:{'|'.join(DAMAGE_TYPES)})",
}


@cache
def pattern(text: str) -> str:
    """The regular expression, with each name in angle brackets replaced by what it stands for."""
    return re.sub(r"<([A-Z]+)>", lambda name: f"(?:{_PARTS[name[1]]})", text)


# The letters that a scan takes for digits, and the numbers in which it is safe to mend them.
_DIGITS = str.maketrans("IlOoS", "11005")
_SCANNED = re.compile(
    r"(?<![^\W\d])(?:[\dIl][\dIlO]? ?[dD] ?(?:[468]|[1Il][0O2]|2[0O]|[1Il]00)(?: ?[+-] ?[\dIlOS]{1,2})?"
    r"|(?:(?<=DC )|(?<=DD )|(?<=Hit: )|(?<=Recharge ))(?=[IlOS]{0,2}(?:\d|-6| \())[\dIlOS]{1,3}"
    r"|(?<=\+)[\dIlOS]{1,2}(?= to hit))(?![\w'])"
)
_METRES = r"(\d{1,3}(?:[,.]\d\d?)?)"
_SAVE = re.compile(
    pattern(
        r"(?:(?:must|has to|have to|needs? to) (?:also |then |each )?(?:succeed|make|pass|roll)"
        r"(?: on| at| in)?|makes?) an? (?:successful )?DC (?P<dc>\d+) (?P<ability><ABILITY>) saving throw"
    )
)
_WHO = r"(?:it|they|(?:the|an?|each|that) (?:\w+ )?(?:target|creature|victim))"
_SUCCESS = (
    r"(?:on a success(?:ful (?:one|save|saving throw))?|if (?:it|they) succeeds?"
    r"|if (?:the save is )?successful)"
)
_FAILURE = (
    r"(?:on a fail(?:ed save|ed saving throw|ure|ed one)?\b"
    r"|if (?:it|they|the (?:target|creature|save|saving throw))"
    r" fails?(?: (?:the|its|this) (?:save|saving throw))?(?! by))"
)
_HALF_OF = r"(?:only )?half(?: as much| the| that| of the)?(?: damage)?"
_HALF = re.compile(
    rf"(?i)(?:[,;]? (?:or|and)|,|;) (?:takes? |taking )?{_HALF_OF} ,?{_SUCCESS}"
    rf"|(?<=\. )(?:{_SUCCESS},? {_WHO}|(?:a|each) creature that succeeds(?: on the (?:save|saving throw))?)"
    rf" (?:only )?takes? {_HALF_OF}(?: and (?:isn't|is not|ne) [^.]*)?"
)
# What may follow a saving throw, up to the words that tell what a failure does.
_FAILURES = re.compile(
    rf"(?i),? or (?:else )?|[.;,] {_FAILURE},? ?(?:{_WHO} )?"
    rf"|\. (?:(?:a|each|any) (?:creature|target)|creatures|those) (?:that|who) fails?"
    r"(?: the (?:save|saving throw))? "
    rf"|(?:,? (?:and )?|[.;] {_WHO} )(?=tak(?:ing|es?) [^.]*? {_FAILURE})"
)
_BECOMES = re.compile(
    pattern(
        r"\b(?:(?:be|becomes?|becoming|being|falls?|falling|is|are)"
        r"(?: also| then| magically| knocked)*|knocked) (<CONDITION>)(?: \(escape DC (\d+)\))?"
        r"(?:,? (?:and )?(?:knocked )?(<CONDITION>)\b(?! creature))?"
    )
)


def mend_scan(text: str) -> str:
    """`Id6`, `2 d 1O` and `DC l3` get their digits back, and `7(2d6)fire` its spaces."""
    text = _SCANNED.sub(lambda number: re.sub(r" ?[dD] ?", "d", number[0].translate(_DIGITS)), text)
    return re.sub(r"(?<=\d\))(?=\w)|(?<=\d)(?=\(\d|(?!ème)[^\W\d]{3}|to\b)", " ", text)


@cache
def _phrases(language: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern(old)), new) for old, new in word_list(language)["phrases"].items()]


def _with_phrases(language: str, text: str) -> str:
    for old, new in _phrases(language):
        text = old.sub(new, text)
    return " ".join(text.split())


def reworded(text: str) -> str:
    text = " ".join(text.split())
    if is_french(text):
        text = _with_phrases("french", _with_english_terms(text))
    text = _with_failure(_with_save_first(_with_phrases("english", text)))
    head, *outcome = re.split(r"(?=\b(?:Hit|Failure):)", text, maxsplit=1)
    return head + _BECOMES.sub(_has, "".join(outcome))


def _has(match: re.Match[str]) -> str:
    # "If the target is prone" asks about a condition, and gives none.
    if re.search(r"(?i)\b(?:if|that|while|who)(?: the \w+| it)? $", match.string[: match.start()][-40:]):
        return match[0]
    first = f"has the {match[1]} condition" + f" (escape DC {match[2]})" * bool(match[2])
    return first + f" and has the {match[3]} condition" * bool(match[3])


def _with_save_first(text: str) -> str:
    """Some blocks give the damage, and then the save that halves it, in the same sentence or the next."""
    save = re.search(pattern(r"DC \d+ <ABILITY> saving throw"), text)
    if save is None or _SAVE.search(text[: save.end()].replace("makes a", "")):
        return text
    starts = re.finditer(r"[.;] |,? (?:or (?:takes? )?half|halved)", text[: save.start()])
    start, end = max((found.start() for found in starts), default=0), f"{text}.".index(".", save.end())
    before, clause = text[:start], text[start:end]
    verbs = "takes?|plus" if "Hit:" in before else "takes?|deals"
    harms = list(re.finditer(pattern(rf" (?:{verbs}) (?=<DAMAGE>[^.]*$)"), before))
    if not (harms and re.search(r"\bhal[fv]", clause) and re.search(r"succe|réussi|makes", clause)):
        return text
    more = (
        f" Success: {clause}" if re.search(r"\b(?:and(?! isn't| is not| n'| ne )|but|mais)\b", clause) else ""
    )
    failure = f"take {before[harms[-1].end() :]}, or half as much on a success"
    return f"{before[: harms[-1].start()]} must make a {save[0]} or {failure}{text[end:]}{more}"


def _with_failure(text: str) -> str:
    """The first "must succeed on a DC 11 Wisdom saving throw or…" becomes a roll, and its "Failure:"."""
    save = _SAVE.search(text)
    if save is None or "Saving Throw: DC" in text[: save.start()]:
        return text
    before, (rest, halves) = text[: save.start()], _HALF.subn("", text[save.end() :], count=1)
    if failure := _FAILURES.match(rest):
        rest = re.sub(rf"^([^.]*?),? {_FAILURE}", r"\1", rest[failure.end() :])
        rest = re.sub(r"^tak(?:ing|es?) (?=\d)", "", rest)
    elif later := re.search(rf"(?i)(?<=\. ){_FAILURE}, ", rest):
        rest = f"{rest[later.end() :]} {rest[: later.start()]}"
    else:
        # Nothing says what a failure does, so none of what follows may be taken for it.
        rest = f"Failure or Success: {rest}"
    result = f"Failure: {rest}" + " Success: Half damage." * halves
    roll = f"{save['ability']} Saving Throw: DC {save['dc']}"
    if "Hit:" in before:
        return f"{before.strip()}. {roll}. {result}"
    lead, stop, whom = before.strip().rpartition(". ")
    if re.fullmatch(
        r"(?:The |L[ea] |L')[\w' -]+ (?:exhales|breathes|spits|souffle|crache|exhale) [^.]*", lead
    ):
        lead = stop = ""
    return f"{lead}{stop}{roll}, {whom[:1].lower()}{whom[1:]}. {result}"


def _with_english_terms(text: str) -> str:
    text = re.sub(rf"{_METRES}(?:(?: ?m)? ?/ ?{_METRES})? ?(?:m|mètres?)\b", _feet, text).replace(
        "pieds", "feet"
    )
    text = re.sub(
        r"(?:points? de )?d[ée]g[âa]ts?(?: (?:de |d')?(\w+)(?: ou (?:de |d')?(\w+))?)?", _damage, text
    )
    text = re.sub(
        r"(?:JS|JdS|[Jj]et de sauvegarde|jet|[Ss]auvegarde) (?:de la |de |d')?(\w+)"
        r"(?: ou (?:de |d')\w+(?= \(?DD))?",
        _save,
        text,
    )
    text = re.sub(r"de taille (\w+) ou (?:inférieure|plus petite?|moins)", _size, text)
    return re.sub(r"[Àà] terre|au sol|\w{5,}", lambda word: term(word[0], CONDITIONS) or word[0], text)


def _feet(match: re.Match[str]) -> str:
    metres = filter(None, match.groups())
    return "/".join(str(round(float(number.replace(",", ".")) / 0.3)) for number in metres) + " feet"


def _damage(match: re.Match[str]) -> str:
    kind, other = (term(word or "", DAMAGE_TYPES) for word in match.groups())
    if kind:
        rest = "" if other else match.string[match.end(1) : match.end()]
        return f"{kind}{f' or {other}' * bool(other)} damage{rest}"
    is_amount = re.search(r"[\d)] $", match.string[: match.start()][-2:])
    return re.sub(r"^.*?d[ée]g[âa]ts?", "damage", match[0]) if is_amount else match[0]


def _save(match: re.Match[str]) -> str:
    key = ability(match[1]) or ability(match[1][:4] if len(match[1]) > 7 else "")
    return f"{ABILITIES[key].template} saving throw" if key else match[0]


def _size(match: re.Match[str]) -> str:
    size = word_list("names")["french_sizes"].get(match[1]) or term(match[1], SIZES)
    return f"{size} or smaller" if size else match[0]
