"""A paragraph that casts spells: a move for each one, and the stats of a caster who has slots."""

import re

from paravent import tr
from paravent_5e.library import SPELLS
from paravent_5e.moves import multiplied, split_damage
from paravent_5e.reader.prose.doubts import DOUBTS
from paravent_5e.reader.prose.limits import read_limits
from paravent_5e.reader.prose.outcomes import Keys
from paravent_5e.reader.vocabulary import term

_BY_LEVEL = (
    r"cantrips|sorts mineurs|tours de magie|(?:[1-9]\w\w-)?[1-9]\w{1,3}[ -](?:level|niveau)"
    r"|(?:level|niveau) [1-9]"
)
# The heading of a list of spells.
SPELL_LIST = re.compile(
    rf"(?i)(?<![\w(])((?:at[ -]will|à volonté|constant|rituals?|recharge [1-6](?:-6)?|\d\d? charges?"
    r"|legendary|\d\d? ?/ ?(?:day|jour|(?:long |short )?rest|week|month|year)"
    rf"|{_BY_LEVEL})(?: each| chacun| chaque)?(?: \([^()]{{0,40}}\))?):"
)
_NAME = r"[A-Z][\w'/]*(?: (?:(?:of|with|from|and|without|to|the) )?[A-Z][\w'/]*)*"
_CASTS = re.compile(r"\b(?:casts?|lancer?) (?:the |le sort )?")
_END_OF_NAMES = (
    r",? (?:requiring|using|without(?! [Tt]race)|in response|spell\b|on itself|on that|twice|at will"
    r"|sans(?! trace)|avec la|en réponse|sur (?:lui|elle|cette)|deux fois)|\."
)
_SPELL_NAMES = tuple(SPELLS)
_LEVEL = re.compile(
    r"(?:cast )?(?:as an? |at |au |(?:comme un sort |version )?d[eu] )?"
    r"(?:(?:level|niveau) ([1-9])|([1-9])\w{1,3}[ -](?:niveau|level))(?: version| spell)?"
)
# The block's own numbers already count such a spell.
_COUNTED = re.compile(r"(?i)included in AC|(?:comprise?|incluse?) dans (?:la|sa) CA")
# Until `read_remarks`, this key of a move has the name and the brackets of each spell that says more.
_REMARKS = "remarks"
# The lowest level at which a cantrip rolls its dice once, twice, three times and four times.
_CANTRIP_LEVELS = (1, 5, 11, 17)


def read_spells(move: Keys, text: str, stats: Keys) -> list[Keys]:
    """The moves, or none if the paragraph casts nothing. Spells that take slots go to `stats`."""
    head, *lists = SPELL_LIST.split(text)
    own: Keys = {}
    if dc := re.search(r"\b(?:DC|DD(?: d[eu] [^\d()]{0,45})?) ?([1-9]\d?)\b", head):
        own["dc"] = int(dc[1])
    if hit := re.search(r"([+-]\d\d?) (?:to hit|(?:pour|au) toucher)", head):
        own["hit"] = int(hit[1])
    if re.search(r"can't take this action again|ne peut (?:alors )?plus entreprendre", head):
        own["once_a_round"] = True
    if not lists:
        return _named_in_prose(move | own, head, text)
    groups = list(zip(lists[::2], lists[1::2], strict=True))
    has_slots = any(re.search(r"slot|emplacement", heading) for heading, _ in groups)
    slotted = [group for group in groups if has_slots and re.match(f"(?i){_BY_LEVEL}", group[0])]
    if slotted:
        _read_caster(stats, head, own, slotted)
    # The spells of a trait are actions.
    shared = {key: value for key, value in move.items() if (key, value) != ("kind", "trait")} | own
    moves = [
        spell for group in groups if group not in slotted for spell in _of_list(shared, *group, text=text)
    ]
    remarks = [remark for _, listed in slotted for one in _spells(listed) for remark in one.get(_REMARKS, ())]
    return [move | {"text": text, "manual": True, _REMARKS: remarks}] * bool(slotted) + moves


def _spells(listed: str) -> list[Keys]:
    """The names of a list, each with the level that its brackets give."""
    spells: list[Keys] = []
    # A footnote follows the list on a line of its own.
    for entry in re.split(r"[,;](?![^()]*\))", listed.strip().partition("\n")[0]):
        written = re.sub(r"\([^()]*\)|\.\s.*|[^\w\s'/-]", "", entry).strip()
        level = _LEVEL.search(entry)
        remark = _COUNTED.sub("", _LEVEL.sub("", " ".join(re.findall(r"\(([^()]*)\)", entry)))).strip(" ,;")
        parts = [written] if term(written, _SPELL_NAMES) else re.split(r"(?:^| )(?:or|ou) ", written)
        for part in filter(None, parts):
            name = term(part, _SPELL_NAMES) or part.title().replace("'S", "'s")[:70]
            spells.append({"spell": name} | ({"level": int(level[1] or level[2])} if level else {}))
            spells[-1] |= {_REMARKS: [(name, remark)]} if remark else {}
    return spells[:60]


def _moves(move: Keys, spells: list[Keys], text: str) -> list[Keys]:
    """A spell that the rules lack is the GM's."""
    unknown = {"manual": True, "text": text}
    return [
        move | {"name": spell["spell"]} | spell | ({} if spell["spell"] in SPELLS else unknown)
        for spell in spells
    ]


def _of_list(move: Keys, heading: str, listed: str, *, text: str) -> list[Keys]:
    spells, limits = _spells(listed), read_limits(heading)
    if heading.lower() == "legendary":
        limits = {"kind": "legendary"}
    elif not limits and not re.match(r"(?i)at|à|constant|cantrips|sorts mineurs|tours", heading):
        # The rules count no weeks, charges or rituals.
        times = re.match(r"([1-9]\d?) ?/", heading)
        limits = {"manual": True, "text": f"{heading}: {listed.strip()}"}
        limits |= {"uses": int(times[1])} if times else {}
    if move.keys() & {"uses", "recharge"} and not limits:
        limits["shares"] = move["name"]
    elif (
        limits.keys() & {"uses", "recharge"}
        and len(spells) > 1
        and not re.search(r"(?i)each|cha", heading[-7:])
    ):
        limits["shares"] = f"{move['name']} {heading}"
    return _moves(move | limits, spells, text)


def _named_in_prose(move: Keys, head: str, text: str) -> list[Keys]:
    cast = _CASTS.search(head)
    if cast is None or (move.get("kind") == "trait" and not re.search(r"innate|inné", head)):
        return []
    named, *rest = re.split(_END_OF_NAMES, head[cast.end() :], maxsplit=1)
    spells = _spells(named)
    # Outside a list, only the name of a spell of the rules, or capitals, tell a spell from other words.
    if not spells or not (spells[0]["spell"] in SPELLS or re.fullmatch(_NAME, named)):
        return []
    is_more = re.search(r"twice|deux fois|and it |and the |\. (?![^.]*(?:action again|cette action))\w", head)
    move = {key: value for key, value in move.items() if (key, value) != ("kind", "trait")}
    move |= {"manual": True, "text": text} if is_more and rest else {}
    if len(spells) == 1:
        return [spell | {"name": move["name"]} for spell in _moves(move, spells, text)]
    return _moves(
        move | ({"shares": move["name"]} if move.keys() & {"uses", "recharge"} else {}), spells, text
    )


def _read_caster(stats: Keys, head: str, own: Keys, groups: list[tuple[str, str]]) -> None:
    """A caster with slots casts as a hero does."""
    slots: dict[int, str] = {}
    for heading, _ in groups:
        # A warlock's heading gives the level of its slots last: "1st-3rd level (2 3rd-level slots)".
        if count := re.search(r"\((\d\d?) (?:([1-9])\w\w[ -]level )?(?:slot|emplacement)", heading):
            levels = re.findall(r"[1-9]", heading[: count.start()])
            slots |= {int(count[2] or levels[-1]): count[1]} if levels else {}
    level = re.search(
        r"\b(1?[1-9]|[12]0)(?:st|nd|rd|th)[ -]level spellcaster|de niveau (1?[1-9]|[12]0)\b", head
    )
    stats |= {stat: own[key] for key, stat in (("dc", "spell_dc"), ("hit", "spell_attack")) if key in own}
    stats |= {"level": int(level[1] or level[2])} if level else {}
    stats |= {"slots": ",".join(slots.get(at, "0") for at in range(1, max(slots) + 1))} if slots else {}
    names = [spell["spell"] for _, listed in groups for spell in _spells(listed)]
    stats["spells"] = list(dict.fromkeys([*stats.get("spells", ()), *names]))


def read_remarks(moves: list[Keys], stats: Keys) -> None:
    """A cantrip's printed dice give the caster's level. Other brackets after a spell are marked."""
    for move in moves:
        for name, remark in move.pop(_REMARKS, ()):
            if re.fullmatch(rf"[a-z ]*D[CD] [a-z ]*{move.get('dc')}", remark):
                continue
            level = _level_for(name, remark)
            own = stats.setdefault("level", level) if level else 0
            if level and level == max(lowest for lowest in _CANTRIP_LEVELS if lowest <= own):
                continue
            move["manual"] = True
            move.setdefault("text", f"{name} ({remark})")
            if re.search(r"\dd\d|\bD[CD] ?\d|\d (?:beams|rays|darts|rayons)", remark):
                doubt = tr('its "{words}" isn\'t played', words=remark[:60])
                move[DOUBTS] = [*move.get(DOUBTS, ()), doubt]


def _level_for(name: str, remark: str) -> int:
    """The lowest level at which a cantrip deals the damage that `remark` gives, or 0."""
    spell = SPELLS.get(name, {})
    if spell.get("level") or spell.get("rays") or len(spell.get("damage", ())) != 1:
        return 0
    dice, kind = split_damage(spell["damage"][0])
    printed = re.sub(rf"(?i)(?: {kind})?(?: damage)?$", "", remark, count=1)
    return next((at for times, at in enumerate(_CANTRIP_LEVELS, 1) if multiplied(dice, times) == printed), 0)


def share_numbers(moves: list[Keys]) -> None:
    """A spell that lacks a DC gets that of the block's Spellcasting."""
    casting = next((move for move in moves if "spell" in move and "dc" in move), {})
    for move in (move for move in moves if "spell" in move and casting):
        move.setdefault("dc", casting["dc"])
        usual = move["dc"] - 8
        move.setdefault("hit", casting.get("hit", usual) if move["dc"] == casting["dc"] else usual)
