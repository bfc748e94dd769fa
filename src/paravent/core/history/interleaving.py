"""Taking back one party's step although other parties have played since."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from paravent.core.history.edits import Edit, patch
from paravent.core.history.entries import Entry, Store, undo_and_redo_refs
from paravent.core.model.parties import hero_behind
from paravent.core.model.state import Campaign
from paravent.core.text.spelling import fold

# The fields of a campaign that hold its rules, on which any later step may depend.
_RULES = ("house_rules", "options", "data", "rules", "features", "conditions", "calendar")


def steps_to_undo(store: Store, campaign: Campaign) -> Iterator[tuple[int, Entry]]:
    """The steps that stand, from the last one back as far as `undo` can go."""
    ref, later = undo_and_redo_refs(store)[0], store.backwards()
    is_undone: dict[int | None, bool] = {}
    while ref is not None:
        # Only where there are several parties can a step be undone while a later one stands.
        for at, entry in later if len(campaign.parties) > 1 else ():
            if entry.kind in ("undo", "redo"):
                is_undone.setdefault(entry.target, entry.kind == "undo")
            if at <= ref:
                break
        step = store.get(ref)
        if not is_undone.get(ref):
            yield ref, step
        ref = step.undo if step.undo is None or step.undo < ref else None


def only_turns_the_screen(edits: Sequence[Edit]) -> bool:
    """Whether a step changes nothing but the party that is on the GM's screen."""
    return [edit.path for edit in edits] == [("party",)]


def _place(edit: Edit) -> tuple[str, ...]:
    """A change to a part of a list moves the rest of it."""
    return edit.path[:-1] if edit.path[-1].endswith(":") else edit.path


def _is_separable(edit: Edit) -> bool:
    return edit.path[0] not in _RULES and not (edit.path[0] == "parties" and len(edit.path) == 2)


def without_step(campaign: Campaign, step: Entry, later: Sequence[Entry]) -> Campaign | None:
    """The campaign as if only the `later` steps had been played, or None if they depend on `step`."""
    own, others = step.edits, [edit for entry in later for edit in entry.edits]
    if own and not all(map(_is_separable, (*own, *others))):
        return None
    places = {_place(edit) for edit in others} - {("last_id",)}
    within = {place[:depth] for place in places for depth in range(1, len(place) + 1)}
    for place in map(_place, own):
        if place in within or any(place[:depth] in places for depth in range(1, len(place))):
            return None
    # Ids only ever grow.
    patched = replace(patch(campaign, own, forward=False), last_id=campaign.last_id)
    return patched if is_sound(patched) else None


def is_sound(campaign: Campaign) -> bool:
    """Whether names are still unique, and whoever is referred to is still there."""
    sheets = campaign.creatures
    everywhere = Counter(fold(sheet.name) for sheet in sheets.values())
    local = Counter((fold(sheet.name), sheet.scene) for sheet in sheets.values())
    for sheet in sheets.values():
        name = fold(sheet.name)
        namesakes = local[name, sheet.scene] if sheet.has_local_name else everywhere[name]
        others = {
            sheet.leader,
            *(number for effect in sheet.effects for number in (effect.who, effect.source)),
        }
        if namesakes > 1 or not others - {0} <= sheets.keys():
            return False
    for name, scene in campaign.scenes.items():
        if (fight := scene.fight) is None:
            continue
        if not sheets.keys() >= {*fight.veterans, *fight.acted, *fight.begun}:
            return False
        for fighter in (sheets.get(slot.who) for slot in fight.slots if slot.who):
            hero = fighter and hero_behind(campaign, fighter)
            if fighter is None or fighter.scene != name or (hero and hero.party != fight.party):
                return False
    return True
