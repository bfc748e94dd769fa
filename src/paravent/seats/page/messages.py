"""What a page and its seat say to each other. All that a page is sent is already in the seat's language."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct


class _Message(Struct, omit_defaults=True, rename="camel"):
    pass


# From the page


class Hello(_Message, tag="hello"):
    token: str
    # The browser's.
    language: str = ""


class PlayLine(_Message, tag="play"):
    """`ticket` and `turn` are those of the snapshot that the player saw. Talk has no turn."""

    line: str
    ticket: int
    turn: int | None = None


class GiveAnswer(_Message, tag="answer"):
    question: int
    # None cancels the command.
    answer: str | None = None


class Propose(_Message, tag="propose"):
    """An empty name takes the last hero back."""

    ticket: int
    name: str = ""
    values: dict[str, str] = {}


class SetLanguage(_Message, tag="language"):
    language: Literal["en", "fr"]


class ReadPage(_Message, tag="read"):
    """An empty name closes the page that is open."""

    name: str = ""


class Ping(_Message, tag="ping"):
    pass


Request = PlayLine | GiveAnswer | Propose | SetLanguage | ReadPage | Ping


# To the page


class Pick(_Message):
    label: str
    # As a command takes it.
    word: str
    note: str = ""


class Blank(_Message):
    """A part of a command that the player fills in. It adds `prefix` and its value to the line."""

    label: str
    prefix: str = ""
    kind: Literal["choice", "flag", "number", "text"] = "choice"
    options: list[Pick] = []
    # How many of the options may be taken.
    most: int = 1
    optional: bool = False
    value: str = ""


class Button(_Message):
    label: str
    # The start of its command, which its blanks complete.
    line: str
    note: str = ""
    # Why it can't be played now.
    obstacle: str = ""
    blanks: list[Blank] = []


class ShownCreature(_Message):
    """A creature, as the seat may know it."""

    name: str
    status: str
    health: str
    is_friend: bool = False
    life: int | None = None
    max_life: int | None = None
    effects: list[str] = []
    has_turn: bool = False
    is_next: bool = False


class SideGroup(_Message):
    heading: str
    figures: list[ShownCreature]


class Thing(_Message):
    text: str
    buttons: list[Button] = []


class SheetPart(_Message):
    heading: str
    lines: list[str]


class OwnSheet(_Message):
    figure: ShownCreature
    stats: list[tuple[str, str]]
    parts: list[SheetPart]
    things: list[Thing] = []
    # For its money.
    buttons: list[Button] = []


class ShownRow(_Message):
    """A row of a plugin's pane. It has a bar if it has a `maximum`, and is a button if it has a `line`."""

    text: str
    value: int = 0
    maximum: int = 0
    has_segments: bool = False
    line: str = ""


class ShownPane(_Message):
    heading: str
    rows: list[ShownRow]


class Told(_Message):
    """A line of the log. A blow has its `actor`, `target`, `result` and `life`, and its sums in `text`."""

    text: str
    style: str = ""
    actor: str = ""
    target: str = ""
    result: str = ""
    life: str = ""


class Node(_Message):
    """A part of some Markdown. `tag` is named as in HTML, and plain words have none."""

    tag: str = ""
    text: str = ""
    children: list[Node] = []
    # The number of the first item of a list.
    start: int = 1
    # For words that can be played or followed: which cue of their text they belong to, from 1.
    cue: int = 0


class Handout(_Message):
    name: str
    nodes: list[Node]
    # For each cue, the name of the page that it opens.
    links: list[str]


class Asked(_Message):
    id: int
    text: str
    sides: int = 0
    options: list[Pick] = []
    can_cancel: bool = False


class HeroForm(_Message):
    intro: str
    blanks: list[Blank]


class Snapshot(_Message, tag="snapshot"):
    role: Literal["player", "spectator", "newcomer"]
    language: str
    ticket: int
    turn: int = 0
    title: str = ""
    headline: str = ""
    is_own_turn: bool = False
    statuses: list[str] = []
    scene: str = ""
    text: str = ""
    order: list[ShownCreature] = []
    groups: list[SideGroup] = []
    panes: list[ShownPane] = []
    sheets: list[OwnSheet] = []
    actions: list[Button] = []
    others: list[Button] = []
    # Passes the turn.
    done: Button | None = None
    budget: str = ""
    loot: list[Thing] = []
    shop: list[Thing] = []
    hearers: list[Pick] = []
    log: list[Told] = []
    # The names of the party's pages, the latest first, the one that is open, and how many have been opened.
    pages: list[str] = []
    handout: Handout | None = None
    openings: int = 0
    question: Asked | None = None
    notice: str = ""
    form: HeroForm | None = None


class Closed(_Message, tag="closed"):
    reason: str
    # What the page does next: try again by itself, wait to be told to, or forget its token.
    next: Literal["retry", "wait", "forget"]
