"""The command for pages of lore and handouts."""

from paravent.core.commands.registry import CommandList
from paravent.core.model.state import Page, scene_label
from paravent.core.notes import pages
from paravent.core.notes.handouts import readable_pages, readable_text
from paravent.core.notes.links import Target, Targets
from paravent.core.prepared import authors
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.links import with_labels

commands = CommandList()


def _page_names(tx: Transaction, owner: Creature | None) -> list[str]:
    return [page.name for page in readable_pages(tx.visibility)]


@commands(
    "page [PAGE] [text=TEXT] [name=NAME] [reveal] [hide] [forget]",
    "Read or write a page of lore. It is the GM's until reveal hands it to the party.",
    players="always",
    for_spectators=True,
    reads_alone=True,
    complete={"PAGE": _page_names},
)
def page(
    tx: Transaction, page: str = "", text: str | None = None, name: str = "", **flags: bool
) -> str | None:
    """The result is the name of the page that is read."""
    known = readable_pages(tx.visibility)
    if text is None and not (name or flags):
        return _read(tx, pages.find_page(known, page)) if page else _list(tx, known)
    if not tx.seat.is_gm:
        raise Refusal("Only the GM may do that.")
    wishes = [flag for flag, is_on in flags.items() if is_on]
    if not page:
        raise Refusal('Name the page, as in: page "Old Maud" reveal')
    if len(wishes) > 1 or ("forget" in wishes and (name or text is not None)):
        raise Refusal("Choose one thing to do with the page: write, reveal, hide or forget it.")
    found = pages.find_page(known, page) if text is None else pages.write(tx, page, text)
    if name:
        found = pages.rename(tx, found, name)
    for wish in wishes:
        {"reveal": pages.reveal, "hide": pages.hide, "forget": pages.forget}[wish](tx, found)
    return None


def _list(tx: Transaction, known: list[Page]) -> str | None:
    if not known:
        raise Refusal("There is no page to read yet.")
    tx.say("Pages: {names}.", names=[page.name for page in known], public=True, secret=tx.seat.is_gm)
    return None


def _read(tx: Transaction, page: Page) -> str:
    text, is_gm = readable_text(tx.visibility, page), tx.seat.is_gm
    tx.say("{name}", name=page.name, public=True, secret=is_gm)
    tx.new_line("heading")
    for line in (text if is_gm else with_labels(text)).split("\n"):
        if line.strip():
            tx.say("{text}", text=line, public=True, secret=is_gm)
            tx.new_line()
    if is_gm and (sources := Targets(tx.campaign).linking_to(Target("page", page.name))):
        names = [scene_label(one.name) if one.kind == "scene" else one.name for one in sources]
        tx.say("Linked from: {names}.", names=names, secret=True)
    authors.say_beside(tx, "page", page.name)
    return page.name
