"""Choosing several targets: each creature's letter takes it in or out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from paravent.core.text.errors import Refusal
from paravent.seats.question import letters_for
from paravent.seats.views.scene import CreatureView
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.menu import LetterMenu, MenuItem


def choose_targets(
    app: BaseApp,
    title: str,
    creatures: Sequence[CreatureView],
    first: CreatureView | None,
    most: int,
    then: Callable[[list[CreatureView]], object],
) -> None:
    """`then` gets them in the order in which they were chosen."""
    chosen, items = [first] if first else [], list[MenuItem]()
    letters = letters_for([creature.name for creature in creatures])

    def toggle(creature: CreatureView) -> None:
        if creature in chosen:
            chosen.remove(creature)
        elif len(chosen) >= most:
            raise Refusal("{action} takes {count} {count:target|targets} at most.", action=title, count=most)
        else:
            chosen.append(creature)
        list_items()
        menu.table_changed()

    def list_items() -> None:
        items[:] = [MenuItem(f"→  {app.translate('Do it')}", lambda: then(chosen))]
        for creature, letter in zip(creatures, letters, strict=True):
            label = f"{letter or ' '}  {'◉' if creature in chosen else '○'} {creature.name}"
            items.append(MenuItem(label, partial(toggle, creature), stays=True))

    list_items()
    menu = LetterMenu(title, items, app.translate("A letter adds a target, or takes it out."), 56)
    app.push_screen(menu)
