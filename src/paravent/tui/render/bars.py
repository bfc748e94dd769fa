"""The table's header, and the lines around its prompt."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.content import Content

from paravent.core.language.french import verb_called
from paravent.core.language.usage import usage_text
from paravent.core.model.state import scene_label
from paravent.core.text.messages import tr
from paravent.seats.session import Notice, Session
from paravent.seats.views.completion import Completion, verbs_of
from paravent.tui.render.cells import BLANK, KEY, clickable, clip, spread, wrap

if TYPE_CHECKING:
    from paravent.seats.sharing.host import Host

_REAL_DICE = {"heroes": tr("real dice: heroes"), "all": tr("real dice")}
# The cells that a title keeps beside the date, and the columns from which other parts make room for it.
_SHORTEST_TITLE, _ALWAYS_DATED = 8, 70
_PLAYERS_VIEW = tr("Players' view")
# Each tone's sign and style.
_TONES = {
    "": ("", ""),
    "hint": ("", "$muted"),
    "good": ("", "$good"),
    "warning": ("! ", "$caution"),
    "error": ("✗ ", "$bad"),
}


def header_line(session: Session, players_view_key: str, width: int, host: Host | None = None) -> Content:
    translate, campaign = session.translate, session.table.campaign
    game = translate(session.table.rules.system.manifest.title)
    right = [Content.styled(f" {session.render(status)} ", "$caution") for status in session.scene.statuses()]
    if session.viewer.is_gm and len(scenes := campaign.scene_names()) > 1:
        here = session.scene.scene
        place = f" {scenes.index(here) + 1}/{len(scenes)}" if here in scenes else ""
        scene = Content.styled(f" {translate('Scene: {scene}', scene=scene_label(here))}{place} ", "bold")
        right.append(clickable(scene, "app.perform('next-scene')"))
    if campaign.real_dice != "no":
        right.append(Content.styled(f" {translate(_REAL_DICE[campaign.real_dice])} ", "$primary"))
    if host and session.viewer.is_gm:
        right += _seats(session, host, width // 3)
    if session.in_players_view:
        badge = Content.styled(f" {translate(_PLAYERS_VIEW)} ({players_view_key}) ", f"reverse {KEY}")
        right.append(clickable(badge, "app.perform('players-view')"))
    elif session.seat.name:
        right.append(Content.styled(f" {session.seat.name} ", "bold"))
    if session.seat.is_gm and session.table.store.unsaved:
        right.append(Content.styled(f" {translate('NOT SAVED')} ", "bold reverse $bad"))
    while len(right) > 1 and sum(part.cell_length for part in right) > width:
        del right[0]
    left = Content.assemble(
        _party(session),
        (f" {campaign.title or 'Paravent'}", KEY),
        (f"  {game}" * (campaign.title != game), "$muted"),
    )
    return spread(left, _after_date(session, right, left.cell_length, width), width)


def _after_date(session: Session, right: list[Content], left: int, width: int) -> Content:
    """The date, then the other parts. The whole date needs room beside the title, and the short one cuts it.

    Unless the screen is narrow, the short date also cuts the longest of the other parts.
    """
    whole, short = (Content(f" {session.render(session.scene.date(short=s))} ") for s in (False, True))
    room = width - sum(part.cell_length for part in right)
    date = whole if left + whole.cell_length < room else short
    if (lack := date.cell_length + max(_SHORTEST_TITLE, _party(session).cell_length + 2) - room) > 0:
        longest = max(right, key=lambda part: part.cell_length, default=BLANK)
        if width < _ALWAYS_DATED or longest.cell_length - lack < _SHORTEST_TITLE:
            return Content.assemble(*right)
        right = [clip(part, part.cell_length - lack) if part is longest else part for part in right]
    return Content.assemble(clickable(date, "app.perform('wait')") if session.viewer.is_gm else date, *right)


def _party(session: Session) -> Content:
    """It comes first, so that a narrow screen never cuts it."""
    if (name := session.party_title) == "":
        return BLANK
    return clickable(Content.styled(f" {name} ", f"reverse {KEY}"), "app.perform('parties')")


def _seats(session: Session, host: Host, width: int) -> list[Content]:
    """Who is connected, or how many are, and the heroes that wait to be accepted."""
    translate = session.translate
    names = [guest.label(translate) for guest in host.presence.seated() if guest.seat is not session.seat]
    text = ", ".join(names) if 0 < len(", ".join(names)) <= width else translate("{n} seated", n=len(names))
    parts = [Content.styled(f" {'●' if names else '○'} {text} ", "$good" if names else "$muted")]
    if waiting := sum(guest.proposal is not None for guest in host.guests):
        parts.append(Content.styled(f" {translate('{n} to accept', n=waiting)} ", f"reverse {KEY}"))
    return [clickable(part, "app.perform('share')") for part in parts]


def notice_lines(notice: Notice | None, width: int, most: int = 4) -> list[Content]:
    if notice is None or not notice.text:
        return []
    sign, style = _TONES[notice.tone]
    return wrap(Content.styled(notice.text, style), width, Content.styled(sign, style))[:most]


def usage_line(session: Session, typed: str, width: int) -> Content:
    """The usage of the command that is being typed, or nothing."""
    name = typed.strip().partition(" ")[0]
    verb = verb_called(session.table.rules, name) if name else None
    if verb is None or verb not in verbs_of(session.tx):
        return BLANK
    usage, summary = (
        session.render(usage_text(session.table.rules, verb)),
        session.translate(verb.command.summary),
    )
    return clip(Content.assemble((usage, "$primary"), (f"  {summary}", "$muted")), width)


def completion_line(completions: Sequence[Completion], chosen: int, tab: str, width: int) -> Content:
    line, first = Content.styled(f" {tab} ", KEY), max(0, chosen - 2)
    for index, completion in enumerate(completions[first : first + width // 3], first):
        word = Content.styled(f" {completion.label} ", f"reverse {KEY}" if index == chosen else "")
        line += clickable(word, f"screen.take_completion({index})")
    return clip(line, width)
