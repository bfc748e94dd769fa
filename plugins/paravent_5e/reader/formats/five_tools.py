"""5etools' JSON: a bestiary or a brew with its `monster` list, a list of monsters, or one monster."""

import re
from collections.abc import Iterator
from typing import Any

from paravent import Refusal, tr
from paravent_5e.reader.block import Block, check_count
from paravent_5e.reader.formats.five_tools_copies import Originals
from paravent_5e.reader.markup import as_list, as_number, as_table, as_text
from paravent_5e.reader.prose.moves import Paragraph
from paravent_5e.terms import ABILITIES, SIZES

_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_PHRASES = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "actTrigger": "Trigger:",
    "actResponse": "Response: ",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
}
_SECTIONS = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "other",
    "variant": "other",
}
_HARMS = {key: key for key in ("resist", "immune", "vulnerable")} | {
    "conditionImmune": "immune to conditions"
}
# The headings of a caster's lists. `{}` is the list's own key: a count, or a face of a d6.
_SPELL_LISTS = {
    "constant": "Constant",
    "will": "At Will",
    "ritual": "Rituals",
    "rest": "{}/Rest",
    "restLong": "{}/Long Rest",
    "daily": "{}/Day",
    "weekly": "{}/Week",
    "monthly": "{}/Month",
    "yearly": "{}/Year",
    "recharge": "Recharge {}",
    "charges": "{} Charges",
    "legendary": "Legendary",
}
_TEXTS = ("source", "languages", "environment", "treasure", "legendaryHeader", "mythicHeader", "fluff")


def read_blocks(data: Any) -> Iterator[Block]:
    monsters = [as_table(monster) for monster in as_list(as_table(data).get("monster", data))]
    if "monster" not in as_table(data):
        monsters = [m for m in monsters if {"name", "hp", "str"} <= m.keys() or {"name", "_copy"} <= m.keys()]
    check_count(len(monsters))
    originals = Originals(monsters)
    for monster in monsters:
        try:
            copy = originals.whole(monster)
        except Refusal as refusal:
            yield Block(as_text(monster.get("name")), problem=refusal.text)
            continue
        block = _block(copy.monster)
        block.bases = [copy.base] if copy.base else []
        block.removed = [(_SECTIONS.get(key, key), _words(name)) for key, name in copy.removed]
        block.reworded = [(_SECTIONS.get(key, key), old, new) for key, old, new in copy.reworded]
        block.warnings += [tr("The change under {key} isn't made.", key=key[:60]) for key in copy.unmade]
        yield block


def _tag(match: re.Match[str]) -> str:
    tag, (value, *others) = match[1], match[2].split("|")
    if tag in ("atk", "atkr"):
        kinds = [name for name in ("Melee", "Ranged") if name[0].lower() in value] or ["Melee"]
        return f"{' or '.join(kinds)} " + (
            "Attack Roll:" if tag == "atkr" else f"{'Spell' if 's' in value else 'Weapon'} Attack:"
        )
    if tag == "actSave" and value in ABILITIES:
        return f"{ABILITIES[value].template} Saving Throw:"
    worded = {
        "hit": value if value.startswith(("+", "-")) else f"+{value}",
        "dc": f"DC {value}",
        "recharge": f"(Recharge {value or 6})",
        "actSaveFail": {"1": "First ", "2": "Second "}.get(value, "") + "Failure:",
        "actSaveFailBy": f"Failure by {value} or More:",
    }
    # A link is its name, its source, maybe a chapter and a heading, then the words to show.
    at = 3 if tag == "quickref" else 1
    is_link = len(others) > at and tag not in ("dice", "damage", "filter", "book")
    shown = (is_link and others[at]) or value
    return _PHRASES.get(tag) or worded.get(tag) or shown


def _words(entries: Any) -> str:
    """Entries hold texts, lists, tables and other entries."""
    if isinstance(entries, list):
        return "\n".join(filter(None, map(_words, entries)))
    if isinstance(entries, dict):
        inner = _words([entries.get(key) for key in ("entry", "entries", "items", "colLabels", "rows")])
        return f"{_words(entries['name']).rstrip('.:')}. {inner}" if entries.get("name") else inner
    text = "" if entries is None else str(entries)
    for _ in range(4):  # Tags may hold tags.
        text = _TAG.sub(_tag, text)
    return as_text(text)


def _harms(value: Any, key: str) -> str:
    plain = [as_text(one) for one in as_list(value) if not isinstance(one, dict)]
    groups = [", ".join(plain)]
    for group in (one for one in as_list(value) if isinstance(one, dict)):
        note = _words(group.get("note") or group.get("preNote") or group.get("special"))
        # "if" keeps the types from being played as though nothing limited them.
        limit = note if re.match(r"from|while|that", note) else f"if {note}" if note else ""
        groups.append(f"{_harms(group.get(key), key).replace(';', ',')} {limit}".strip())
    return "; ".join(filter(None, groups))


def _armour(value: Any) -> str:
    def one(entry: Any) -> str:
        if not isinstance(entry, dict):
            return as_text(entry)
        remark = ", ".join(filter(None, map(_words, [*as_list(entry.get("from")), entry.get("condition")])))
        return as_text(entry.get("ac", entry.get("special"))) + (f" ({remark})" if remark else "")

    return ", ".join(map(one, as_list(value)))


def _speed(value: Any) -> str:
    if not isinstance(value, dict):
        return as_text(value)
    feet = {mode: as_number(as_table(speed).get("number", speed)) for mode, speed in value.items()}
    return ", ".join(
        f"{mode.replace('walk', '')} {n} ft.".strip() for mode, n in feet.items() if n is not None
    )


def _initiative(monster: dict[str, Any], rating: str) -> str:
    given, score = monster.get("initiative"), as_number(monster.get("dex"))
    times = as_number(as_table(given).get("proficiency"))
    if times and score:
        rank = int(rating) if rating.isdecimal() and len(rating) < 3 else 0
        return str((score - 10) // 2 + times * (2 + max(0, rank - 1) // 4))
    return as_text(given.get("initiative") if isinstance(given, dict) else given)


def _spellcasting(casting: dict[str, Any]) -> Paragraph:
    def listed(spells: Any) -> str:
        return _words(as_list(spells)).replace("\n", ", ")

    lines = [_words(casting.get("headerEntries")).replace("\n", " ")]
    for key, heading in _SPELL_LISTS.items():
        lists = casting.get(key)
        for times, spells in lists.items() if isinstance(lists, dict) else [("1", lists)] if lists else ():
            each = " Each" if times.endswith("e") else ""
            lines.append(f"{heading.format(times.removesuffix('e'))}{each}: {listed(spells)}")
    for level, group in as_table(casting.get("spells")).items():
        slots, ending = (
            as_text(as_table(group).get("slots")),
            {"1": "st", "2": "nd", "3": "rd"}.get(level, "th"),
        )
        heading = (
            "Cantrips (at will)"
            if level == "0"
            else f"{level}{ending} level" + f" ({slots} slots)" * bool(slots)
        )
        lines.append(f"{heading}: {listed(as_table(group).get('spells'))}")
    lines.append(_words(casting.get("footerEntries")))
    section = _SECTIONS.get(as_text(casting.get("displayAs")), "trait")
    return Paragraph(section, _words(casting.get("name")), "\n".join(filter(None, lines)))


def _gear(value: Any) -> str:
    """An item is `"longsword|xphb"`, or a table that has it with its quantity."""
    names = (as_text(str(as_table(item).get("item", item)).partition("|")[0]) for item in as_list(value))
    return ", ".join(name.title().replace("'S", "'s") for name in names)


def _block(monster: dict[str, Any]) -> Block:
    block, life, kind = Block(as_text(monster.get("name"))), monster.get("hp"), monster.get("type")
    sizes = [
        size
        for letter in as_list(monster.get("size"))
        for size in SIZES
        if size[0] == as_text(letter).lower()
    ]
    tags = f" ({tags})" if (tags := as_text(as_table(kind).get("tags"))) else ""
    block.add("type", "size, type", f"{' or '.join(sizes)} {as_text(as_table(kind).get('type', kind))}{tags}")
    block.add("ac", "ac", _armour(monster.get("ac")))
    if isinstance(life, dict):
        formula = as_text(life.get("formula"))
        life = (
            f"{as_text(life['average'])} ({formula})".removesuffix(" ()")
            if "average" in life
            else life.get("special", formula)
        )
    block.add("hp", "hp", as_text(life))
    block.add("speed", "speed", _speed(monster.get("speed")))
    scores = (f"{key} {score}" for key in ABILITIES if (score := as_number(monster.get(key))))
    block.add("scores", "str … cha", " ".join(scores))
    rating = as_text(as_table(monster.get("cr")).get("cr", monster.get("cr")))
    block.add("cr", "cr", rating)
    block.add("initiative", "initiative", _initiative(monster, rating))
    if mode := as_text(as_table(monster.get("initiative")).get("advantageMode")):
        block.leave_initiative_to_gm(has_advantage=mode == "adv")
    for key, meaning in (("save", "saves"), ("skill", "skills"), ("legendaryActions", "legendary")):
        block.add(meaning, key, as_text(monster.get(key)))
    block.add("senses", "senses", _words(monster.get("senses")).replace("\n", ", "))
    block.add("gear", "gear", _gear(monster.get("gear")))
    for key, meaning in _HARMS.items():
        block.add(meaning, key, _harms(monster.get(key), key))
    for key in _TEXTS:
        block.add("text", key, _words(monster.get(key)).replace("\n", ", " if key in _TEXTS[:4] else "\n"))
    for key, section in _SECTIONS.items():
        for move in map(as_table, as_list(monster.get(key))):
            block.paragraphs.append(Paragraph(section, _words(move.get("name")), _words(move | {"name": ""})))
    block.paragraphs += map(_spellcasting, map(as_table, as_list(monster.get("spellcasting"))))
    return block
