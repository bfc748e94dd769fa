"""The links of a campaign's file that lead nowhere."""

from __future__ import annotations

from pathlib import Path

from paravent.core.notes.links import Targets
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import closest
from paravent.storage.campaign.reader import LoadedCampaign
from paravent.storage.toml.report import ProblemReport

# Looking for the name that was meant takes time, so only the first warnings say it.
_GUESSED = 10


def link_warnings(path: Path, loaded: LoadedCampaign) -> list[Text]:
    """One for each address that a page or a scene links to in vain, at the first line that has the link."""
    targets, report, seen = Targets(loaded.campaign, loaded.rules), ProblemReport(path), set[object]()
    for source, link, target in targets.links():
        if target or link.is_attachment or (source, link.address) in seen or not report.takes_warnings:
            continue
        seen.add((source, link.address))
        problem = tr("The link [[{name}]] leads to nothing.", name=link.address)
        if len(seen) <= _GUESSED and (guess := closest(link.name, (one.name for one in targets.own))):
            problem = tr("{problem} {advice}", problem=problem, advice=tr("Did you mean {word}?", word=guess))
        entry = max(0, loaded.text.find(f'= "{source.name}"'))
        place = loaded.text.find(f"[[{link.name or '#'}", entry)
        report.warn(problem, loaded.text.count("\n", 0, place) + 1 if place >= 0 else 0, source.name)
    return report.warnings
