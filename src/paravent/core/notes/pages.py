"""A campaign's pages of lore: finding, writing, renaming, handing over and forgetting one."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from paravent.core import limits
from paravent.core.history.recap import HANDED
from paravent.core.model.parties import guests_of, heroes_of, is_handed_out, with_handouts_renamed
from paravent.core.model.state import Page
from paravent.core.notes.links import Target, Targets, find_links
from paravent.core.prepared.renaming import relinked_parts
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.links import NOT_IN_LINKS
from paravent.core.text.matching import ambiguous, pick
from paravent.core.text.spelling import clean_lines, fold, hint
from paravent.core.text.values import read_text


def read_page_text(key: str, raw: object) -> str:
    """A page's text as it is kept. A tab becomes spaces, since Markdown counts them."""
    if isinstance(raw, str) and len(raw) <= limits.PAGE_LENGTH:
        raw = raw.expandtabs(4)
    read_text(key, raw, limits.PAGE_LENGTH)
    return clean_lines(str(raw))


def page_named(pages: Sequence[Page], name: str) -> Page | None:
    return next((page for page in pages if fold(page.name) == fold(name)), None)


def find_page(pages: Sequence[Page], typed: str) -> Page:
    """By its name, the start of it, or a word of it. The refusal names nothing but `pages`."""
    by_name = {page.name: page for page in pages}
    if found := pick(typed, by_name):
        return by_name[found]
    word = re.compile(rf"(?<!\w){re.escape(fold(typed))}(?!\w)")
    if len(fitting := [name for name in by_name if word.search(fold(name))]) > 1:
        raise ambiguous(typed, fitting)
    if not fitting:
        raise Refusal('No page is called "{name}". {hint}', name=typed, hint=hint(typed, by_name))
    return by_name[fitting[0]]


def write(tx: Transaction, name: str, text: str) -> Page:
    """Give the page of this whole name its text, or make that page."""
    pages, old = tx.campaign.pages, page_named(tx.campaign.pages, name)
    if old is None and len(pages) >= limits.PAGES:
        raise Refusal("A campaign holds {limit} pages at most.", limit=limits.PAGES)
    new = replace(old or Page(name), text=read_page_text("text", text))
    tx.change(pages=tuple(new if page is old else page for page in pages) if old else (*pages, new))
    tx.say("The page {name} is written.", name=new.name, secret=True)
    if is_handed_out(tx.campaign, new.name):
        tx.say("It is revealed, so players read the new text.", secret=True)
    tx.new_line()
    return new


def rename(tx: Transaction, page: Page, name: str) -> Page:
    """The links to the page follow it, and keep their labels."""
    if page_named(tx.campaign.pages, name) not in (None, page):
        raise Refusal("The name {name} is taken. Choose another.", name=name)
    targets, old = Targets(tx.campaign), Target("page", page.name)

    def relinked(text: str, source: Target) -> str:
        parts, at = [], 0
        for link in find_links(text):
            if link.name and targets.of(link, source) == old:
                bar = "\\|" if text.startswith("|", text.rfind("\n", 0, link.start) + 1) else "|"
                heading = f"#{link.heading}" if link.heading else ""
                parts += [text[at : link.start], "!" * link.is_embed, f"[[{name}{heading}{bar}{link.label}]]"]
                at = link.end
        new = "".join(parts) + text[at:]
        if parts and NOT_IN_LINKS.search(name):
            raise Refusal("Links lead to this page, so its name can't hold [, ], | or #.")
        limit = limits.PAGE_LENGTH if source.kind == "page" else limits.SCENE_TEXT_LENGTH
        read_text(source.name, new if parts else "", limit)
        return new

    pages = tuple(
        replace(
            one, name=name if one == page else one.name, text=relinked(one.text, Target("page", one.name))
        )
        for one in tx.campaign.pages
    )
    scenes = {
        key: replace(
            scene,
            **{part: relinked(getattr(scene, part), Target("scene", key)) for part in ("text", "notes")},
        )
        for key, scene in tx.campaign.scenes.items()
    }
    tx.change(pages=pages, scenes=scenes, adventures=relinked_parts(tx.campaign, "page", {page.name: name}))
    tx.change(parties=with_handouts_renamed(tx.campaign, {page.name: name}).parties)
    tx.say("{name} is now called {who}.", name=page.name, who=name, secret=True)
    tx.new_line()
    return next(one for one in pages if one.name == name)


def forget(tx: Transaction, page: Page) -> None:
    tx.change(pages=tuple(other for other in tx.campaign.pages if other.name != page.name))
    _change_handouts(tx, lambda names: _without(names, page))
    tx.say("{name} is forgotten.", name=page.name, secret=True)


def reveal(tx: Transaction, page: Page) -> None:
    """Hand a page to the current party, wherever its heroes are. One that it has is shown again."""
    _change_handouts(tx, lambda names: (*_without(names, page), page.name), _at_the_table(tx))
    if tx.log is not None:
        # The GM may be looking at a scene that the party has yet to find, whose name the line must not bear.
        here = tx.log.scene, tx.log.audience
        tx.log.scene, tx.log.audience = "", tx.audience(everywhere=True)
        tx.say(HANDED, name=page.name, public=True)
        tx.new_line()
        tx.log.scene, tx.log.audience = here


def hide(tx: Transaction, page: Page) -> None:
    if page.name not in tx.party.handouts:
        raise Refusal("The party doesn't have the page {name}.", name=page.name)
    _change_handouts(tx, lambda names: _without(names, page), _at_the_table(tx))
    tx.say("The party no longer has the page {name}.", name=page.name, secret=True)


def _without(names: tuple[str, ...], page: Page) -> tuple[str, ...]:
    return tuple(name for name in names if name != page.name)


def _at_the_table(tx: Transaction) -> tuple[str, ...]:
    """The current party, and its guests of a joint evening, who keep what they are handed."""
    return tx.party_name, *guests_of(heroes_of(tx.campaign, tx.party_name))


def _change_handouts(
    tx: Transaction, change: Callable[[tuple[str, ...]], tuple[str, ...]], only: Collection[str] = ()
) -> None:
    """For every party, or `only` for some."""
    parties = tx.campaign.parties
    names = parties.keys() & (only or parties)
    tx.change(
        parties=parties
        | {name: replace(parties[name], handouts=change(parties[name].handouts)) for name in names}
    )
