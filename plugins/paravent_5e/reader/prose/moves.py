"""A stat block's paragraphs as moves, whatever their edition and language. Each keeps its own words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paravent import Text, tr
from paravent_5e.reader.prose.doubts import DOUBTS, account_for, doubts_about
from paravent_5e.reader.prose.limits import add_limits
from paravent_5e.reader.prose.outcomes import SAVE, Keys, dice_of
from paravent_5e.reader.prose.paragraphs import ATTACK, read_charge, read_paragraph
from paravent_5e.reader.prose.rewording import mend_scan, reworded
from paravent_5e.reader.prose.routines import read_routine
from paravent_5e.reader.prose.spells import read_remarks, read_spells, share_numbers
from paravent_5e.reader.prose.tokens import Names, signs, tokens_of
from paravent_5e.reader.vocabulary import is_french, term, word_list

# The traits that the rules play by name.
_PLAYED_TRAITS = tuple(word_list("traits")["needs"])
_CHOICE = re.compile(r"(?:uses|exhales) one of the(?:se| following)|utilise l'une? des [\w ]{1,30} suivant")
# A name that starts a line within a paragraph, or that comes just before a saving throw of 2024.
_NAME = r"([^\W\d_a-z][\w'-]*(?: [\w'-]+){0,3})"
_OPTION = re.compile(
    rf"\n(?:[\d-]{{1,5}}[.:] )?{_NAME}\. (?=[^\n]{{0,400}}(?:\bD[CD] ?\d|\d to hit))"
    rf"|(?<=\. ){_NAME}\. (?=JS \w+: DD|\w+ Saving Throw: DC)"
)
_HEALS = re.compile(
    r"(?:,? (?:and|et) (?:it )?)?(?:regains|récupère) \d+ \(([^()]{1,20})\) (?:Hit Points|points de vie)"
)


class Paragraph(NamedTuple):
    # A move's `kind`, or "other" for what is left to the GM unread, such as a lair action.
    section: str
    # With what follows it in brackets.
    name: str
    text: str
    # The name of the action that this is one choice of, and whose uses it shares.
    choice_of: str = ""
    doubt: Text | None = None


def move_name(title: str, section: str = "trait") -> str:
    name = re.split(r" ?\(", title.strip(" .:"))[0]
    return term(name, ("Multiattack", *(_PLAYED_TRAITS if section == "trait" else ()))) or name[:70].strip()


def _own_name(title: str, section: str, text: str) -> str:
    """A paragraph that only has the name of a played trait gets another name, which the rules don't know."""
    name, traits = move_name(title, section), word_list("traits")
    if name not in _PLAYED_TRAITS:
        return name
    has_words = all(re.search(words, text, re.IGNORECASE) for words in traits["needs"][name])
    is_usual = (has_words or not text) and not re.search(traits["never"], text, re.IGNORECASE)
    if is_usual and section != "other":
        return name
    return f"{move_name(title, 'action')} ({'variante' if is_french(text) else 'variant'})"


def read_moves(paragraphs: list[Paragraph], monster: str, inherited: list[Keys]) -> tuple[list[Keys], Keys]:
    """The moves, and the stats of a caster who has slots. `inherited` are the moves of a copied monster."""
    moves, stats, routines, charges = list[Keys](), Keys(), list[tuple[Keys, str]](), list[tuple[Keys, str]]()
    for section, title, text, choice_of, doubt in _with_choices(paragraphs):
        brackets = title.strip(" .:").partition("(")[2].removesuffix(")")
        move: Keys = {"name": _own_name(title, section, text) or section.capitalize()}
        move |= {"kind": "trait" if section == "other" else section} if section != "action" else {}
        doubts = [*filter(None, [doubt]), *add_limits(move, mend_scan(brackets))]
        is_limit_played = re.match(r"Recharge|\d+/D", brackets) and "manual" not in move
        move |= {"shares": choice_of} if choice_of and move.keys() & {"uses", "recharge"} else {}
        wording, read = reworded(mend_scan(text)), [move]
        is_roll = move["name"] == "Multiattack" or re.search(f"{SAVE}|{ATTACK}", wording)
        if section == "other":
            move["manual"], wording = True, ""
        elif section == "trait" and move["name"] in _PLAYED_TRAITS:
            wording = ""
        elif spells := [] if is_roll else read_spells(move, text, stats):
            read, wording = spells, ""
        elif move["name"] == "Multiattack" or not read_paragraph(move, wording):
            routines.append((move, text))
        elif section == "trait" and "straight toward" in wording:
            charges.append((move, text))
        doubts += doubts_about(move, wording)
        read[0]["text"] = (f"({brackets}) {text}" if brackets and not is_limit_played else text)[:2000]
        read[0][DOUBTS] = doubts or list(account_for(move, mend_scan(text) if wording else ""))
        moves += read
    read_remarks(moves, stats)
    moves = _with_own_names(_over(inherited, moves))
    share_numbers(moves)
    _link(moves, routines, charges, monster)
    return moves, stats


def _with_choices(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """A paragraph like "Breath Weapons (Recharge 5-6)" gives way to its breaths, which take its limit."""
    parent: Paragraph | None = None
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=False):
        if parent and _is_choice(paragraph, parent):
            yield _as_choice(parent, paragraph.name, paragraph.text)
            continue
        parent = None
        head, *parts = _OPTION.split(paragraph.text)
        options = [(a or b, text) for a, b, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)]
        is_choice = bool(_CHOICE.search(head))
        if paragraph.section in ("trait", "other") or not (options or is_choice):
            yield paragraph
        elif options:
            yield from [] if is_choice else [paragraph._replace(text=head)]
            doubt = tr("it is a part of {name}, which says when it is used", name=move_name(paragraph.name))
            whole = paragraph if is_choice else paragraph._replace(doubt=doubt)
            yield from (_as_choice(whole, name, text) for name, text in options)
        elif following and _is_choice(following, paragraph):
            parent = paragraph
        else:
            yield paragraph


def _is_choice(paragraph: Paragraph, parent: Paragraph) -> bool:
    breath = re.search(r"(?i)breath|souffle", parent.name)
    is_alike = (
        breath[0].lower() in paragraph.name.lower() if breath else re.search(r"D[CD] \d", paragraph.text)
    )
    is_attack = re.search(ATTACK, reworded(paragraph.text))
    return bool(
        paragraph.section == parent.section and is_alike and "(" not in paragraph.name and not is_attack
    )


def _as_choice(parent: Paragraph, name: str, text: str) -> Paragraph:
    brackets = "".join(parent.name.partition("(")[1:])
    return parent._replace(
        name=f"{name.strip(' .:')} {brackets}", text=text, choice_of=move_name(parent.name)
    )


def _over(inherited: list[Keys], moves: list[Keys]) -> list[Keys]:
    """A move takes the place of the inherited one of its name and kind."""
    own = {
        (move_name(move["name"], move.get("kind", "")), move.get("kind")): move for move in reversed(moves)
    }
    placed = [own.get((move["name"], move.get("kind")), move) for move in inherited]
    return placed + [move for move in moves if not any(move is other for other in placed)]


def _with_own_names(moves: list[Keys]) -> list[Keys]:
    """Old blocks have a `Bite (Bear Form)` and a `Bite (Wolf Form)`."""
    seen: dict[tuple[str, str], int] = {}
    for move in (move for move in moves if "spell" not in move):
        key = move["name"], move.get("kind", "")
        seen[key] = seen.get(key, 0) + 1
        move["name"] += f" {seen[key]}" if seen[key] > 1 else ""
    return moves


def _link(
    moves: list[Keys], routines: list[tuple[Keys, str]], traits: list[tuple[Keys, str]], monster: str
) -> None:
    """Reads what refers to the block's actions, now that they are all known."""
    actions = [move for move in moves if "kind" not in move and not move["name"].startswith("Multiattack")]
    names = Names(actions)
    heads = re.findall(r"(\w{1,9}) (?:heads|têtes)", " ".join(move.get("text", "") for move in moves))
    count = next((token.number for word in heads for token in tokens_of(word, names) if token.number), 0)
    for move, text in routines:
        text = re.split(r"(?:Failure or Success: )?[^.]*(?:action again|entreprendre cette action)", text)[0]
        own = Names([other for other in actions if other is not move]) if move in actions else names
        move[DOUBTS] += read_routine(move, _HEALS.sub("", text), own, monster, count)
        if "steps" in move and (heal := _HEALS.search(text)) and dice_of(heal[1]):
            move["heal"] = dice_of(heal[1])
    for trait, text in traits:
        _add_charge(trait, text, names)
    for move in moves:
        _drop_lost_steps(move, names)


def _add_charge(trait: Keys, text: str, names: Names) -> None:
    written, added = read_charge(text) or ("", {})
    tokens = tokens_of(written, names)
    attacks = [name for token in tokens for name in token.names if name in names.attacks]
    if "x" in signs(tokens) or not attacks or not added.keys() & {"extras", "effects"}:
        return
    for attack in (names.moves[name] for name in dict.fromkeys(attacks)):
        kind = attack.get("damage", [""])[0].partition(" ")[2]
        for extra in added.get("extras", ()):
            # Damage with no type has the attack's.
            typed = extra["damage"] if " " in extra["damage"] else f"{extra['damage']} {kind}".strip()
            attack.setdefault("extras", []).append(extra | {"damage": typed})
        if "effects" in added:
            attack["effects"] = [*attack.get("effects", ()), *added["effects"]]
    if "manual" not in added:
        trait.pop("manual", None)


def _drop_lost_steps(move: Keys, names: Names) -> None:
    """An inherited Multiattack may name an action that the copy has removed."""
    routines = [move.get("steps", []), *move.get("or_steps", ())]
    kept = [[[name for name in step if name in names.moves] for step in steps] for steps in routines]
    if kept == routines:
        return
    if not all(kept[0]):
        move.setdefault(DOUBTS, []).append(tr("it names an action that was removed"))
    whole = [steps for steps in kept if all(steps)] or [[step or names.attacks for step in kept[0]]]
    first, *others = ([step for step in steps if step] for steps in whole)
    move.pop("or_steps", None)
    move |= {"steps": first} | ({"or_steps": others} if others else {})
