"""One page at a shared table. It acts on a request only if the page had seen what the request is about."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from paravent.core.text.errors import Refusal
from paravent.seats.notes.handout import HandoutShelf
from paravent.seats.page.messages import (
    Asked,
    Blank,
    GiveAnswer,
    HeroForm,
    Pick,
    PlayLine,
    Propose,
    ReadPage,
    Request,
    SetLanguage,
    Snapshot,
    Told,
)
from paravent.seats.page.snapshot import own_sheet, table_snapshot, told
from paravent.seats.session import LongAnswer, OpenedPage, Session
from paravent.seats.sharing import newcomers
from paravent.seats.sharing.guests import Guest
from paravent.seats.sharing.host import Host
from paravent.seats.translator import Translator
from paravent.seats.views.log import LogLine

_LOG_LINES = 60


class _Counter:
    """A number that grows each time that something changes. It tells a page nothing else."""

    def __init__(self) -> None:
        self.number = 0
        self._seen: object = None

    def follow(self, value: object) -> int:
        self.number += value != self._seen
        self._seen = value
        return self.number


class PageSeat:
    def __init__(self, host: Host, guest: Guest, language: str, on_change: Callable[[], object]) -> None:
        """`on_change` is called when `snapshot` may give something new, maybe from another seat's task."""
        self._host, self._guest, self._tell_transport = host, guest, on_change
        # Whether anything has happened since the last snapshot.
        self.is_stale = True
        self.language = guest.language or language
        # A newcomer has none, and sees nothing of the table.
        self._session: Session | None = None
        self._shelf: HandoutShelf | None = None
        self._ticket = 1
        self._turn, self._question = _Counter(), _Counter()
        self._notice = ""
        self._told: dict[int, tuple[LogLine, Told]] = {}
        host.watchers.add(self)
        self.guests_changed()

    def close(self) -> None:
        self._host.watchers.discard(self)
        if self._session is not None:
            self._session.close()
            self._session = None

    def _on_change(self) -> None:
        self.is_stale = True
        self._tell_transport()

    def guests_changed(self) -> None:
        if self._session is None:
            if not self._guest.is_newcomer:
                self._session = Session(self._host.table, self._guest.seat, self.language)
                self._shelf = HandoutShelf(self._session)
                self._session.on_change = self._table_changed
                self._table_changed()
            self._on_change()

    def _table_changed(self) -> None:
        """The counters follow every change, and not only those that a snapshot was made of."""
        if session := self._session:
            turn = session.scene.turn
            self._turn.follow((session.scene.scene, session.scene.round, turn and turn.id))
            self._question.follow(session.question)
            for popup in [popup for popup in session.popups if isinstance(popup, OpenedPage)]:
                session.popups.remove(popup)
                self._read(popup.name)
            self._on_change()

    # Requests

    def handle(self, request: Request) -> None:
        self._notice = ""
        try:
            if isinstance(request, SetLanguage):
                self._set_language(request.language)
            elif isinstance(request, Propose) and self._guest.is_newcomer and request.ticket == self._ticket:
                self._propose(request)
            elif isinstance(request, PlayLine) and self._session and request.ticket == self._ticket:
                self._play(self._session, request)
            elif isinstance(request, ReadPage):
                self._read(request.name)
            elif isinstance(request, GiveAnswer) and self._session:
                self._answer(self._session, request)
        except Refusal as refusal:
            self._notice = self._translate()(refusal.text)
        self._on_change()

    def _read(self, name: str) -> None:
        if self._shelf is not None:
            self._shelf.open(name)

    def _translate(self) -> Translator:
        return (
            self._session.translate
            if self._session
            else Translator(self.language, self._host.table.rules.translated)
        )

    def _set_language(self, language: str) -> None:
        self.language = self._guest.language = language
        self._host.save_guests()
        if self._session:
            self._session.set_language(language)

    def _play(self, session: Session, request: PlayLine) -> None:
        self._ticket += 1
        if request.turn is not None and request.turn != self._turn.number:
            raise Refusal("The turn has changed, so that was not played.")
        self._notice = session.run(request.line)

    def _answer(self, session: Session, request: GiveAnswer) -> None:
        if session.question is None or request.question != self._question.number:
            return
        if request.answer is None:
            session.cancel_command()
        else:
            session.answer_now(request.answer)
        self._notice, session.notice = session.notice.text if session.notice else "", None

    def _propose(self, request: Propose) -> None:
        self._ticket += 1
        self._guest.rate_limit.commands.spend(1)
        hero = newcomers.make_hero(self._host.table, request.name, request.values) if request.name else None
        self._host.propose(self._guest, hero)

    # What the page shows

    def snapshot(self) -> Snapshot:
        session, self.is_stale = self._session, False
        if session is None or self._shelf is None:
            return self._newcomer_snapshot()
        # A command that only adds to the log leaves the session its transaction, and the rest of the page.
        key = ("page", session.pending is None, self._question.number)
        return replace(
            session.tx.remembered(key, partial(table_snapshot, session)),
            ticket=self._ticket,
            turn=self._turn.number,
            log=self._log(session),
            pages=self._shelf.names(),
            handout=self._shelf.handout(),
            openings=self._shelf.openings,
            question=self._asked(session),
            notice=self._notice,
        )

    def _log(self, session: Session) -> list[Told]:
        feed = session.feed
        feed.add_remarks(
            line for popup in session.popups if isinstance(popup, LongAnswer) for line in popup.lines
        )
        session.popups.clear()
        if feed.has_older and len(feed.lines) < _LOG_LINES:
            feed.read_older(_LOG_LINES - len(feed.lines))
        del feed.lines[:-_LOG_LINES]
        lines = [*feed.lines, *session.waiting_lines()]
        self._told = {id(line): self._told.get(id(line)) or (line, told(line)) for line in lines}
        return [line for _, line in self._told.values()]

    def _asked(self, session: Session) -> Asked | None:
        number, question = self._question.number, session.question
        if question is None:
            return None
        picks = [Pick(label, choice) for choice, label in question.labels().items()]
        return Asked(
            number, question.text(), question.question.sides, picks, session.table.may_cancel(session.seat)
        )

    def _newcomer_snapshot(self) -> Snapshot:
        table, translate, hero = self._host.table, self._translate(), self._guest.proposal
        snapshot = Snapshot(
            "newcomer", self.language, self._ticket, title=table.campaign.title, notice=self._notice
        )
        if hero is not None:
            view = newcomers.view_of(table, hero, self.language)
            sheet = own_sheet(view, view.scene.rows[hero.id])
            return replace(snapshot, headline=translate("The GM is reading your hero."), sheets=[sheet])
        blanks = [
            Blank(
                translate(field.label),
                field.key,
                "choice" if field.choices else "text",
                [Pick(translate(c), c) for c in field.choices],
                optional=True,
            )
            for field in newcomers.hero_fields(table)
        ]
        headline = (
            translate("Your last hero was not kept. Make another.")
            if self._guest.tries
            else translate("Make your hero")
        )
        return replace(snapshot, headline=headline, form=HeroForm(translate(newcomers.advice(table)), blanks))
