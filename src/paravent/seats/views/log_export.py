"""A party's log, or the recap of one of its evenings, as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from paravent.core.engine.table import Table
from paravent.core.history.evenings import began_at, nth_evening
from paravent.core.history.recap import Recap
from paravent.core.model.calendar import Calendar
from paravent.core.model.parties import party_label
from paravent.core.model.seat import Seat
from paravent.core.model.visibility import Visibility
from paravent.core.text.errors import Refusal
from paravent.core.text.values import read_number
from paravent.seats.translator import Translator
from paravent.seats.views.log import LogLine, entry_lines, read_log, word_lines


def log_markdown(table: Table, seat: Seat, language: str, name: str, recap: bool, evening: int | None) -> str:
    """What a seat knows of all evenings, or of one. `name` is the title of a campaign that has none."""
    visibility, title = Visibility(table.campaign, seat), table.campaign.title or name
    translate = Translator(language, table.rules.translated, find_plugin=table.find_plugin)
    if len(table.campaign.parties) > 1:
        title = translate("{name} ({details})", name=title, details=party_label(visibility.party))
    calendar = table.campaign.calendar
    if evening is None and not recap:
        lines = list(read_log(table.store, visibility, translate))[::-1]
        return "".join(_markdown(title, lines, translate, calendar))
    steps = nth_evening(table.store, visibility, read_number("evening", 1 if evening is None else evening, 1))
    if recap:
        told = word_lines(Recap(steps, visibility).lines(), visibility, translate, is_answer=True)
        lines = [line._replace(time=began_at(steps)) for line in told]
    else:
        lines = [line for step in steps for line in entry_lines(step, visibility, translate, all_scenes=True)]
    if not lines:
        raise Refusal("There is nothing to tell yet.")
    return "".join(_markdown(title, lines, translate, calendar))


def _escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    text = re.sub(r"[\\`*_\[\]<>&|~#$]|^[-+=]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def _day(line: LogLine) -> date | None:
    try:
        return date.fromtimestamp(line.time)
    except (OverflowError, ValueError, OSError):
        return None


def _markdown(title: str, lines: list[LogLine], translate: Translator, calendar: Calendar) -> Iterator[str]:
    yield f"# {_escaped(title)}\n"
    day, hour, in_list = None, None, False
    for line in lines:
        if _day(line) != day:
            day, in_list = _day(line), False
            yield f"\n## {day}\n"
        if line.game_time is not None and (now := calendar.text(line.game_time)) != hour:
            hour, in_list = now, False
            yield f"\n*{_escaped(translate.render(now))}*\n"
        text = _escaped(line._replace(rules=line.rule_titles).plain())
        if line.style == "heading":
            yield f"\n### {text}\n"
        else:
            secret = f" *({translate('secret')})*" if line.secret else ""
            yield (
                ("" if in_list else "\n")
                + (f"- **{text}**" if line.style == "turn" else f"- {text}")
                + f"{secret}\n"
            )
        in_list = line.style != "heading"
