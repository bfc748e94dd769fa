"""What an import changes, for its report and its preview."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from paravent.core.model.state import PartKind, scene_label
from paravent.core.prepared.authors import author_lines, field_label, part_label
from paravent.core.text.messages import Listing, Text, tr
from paravent.core.text.spelling import shorten

Outcome = Literal[
    "added",
    "changed",
    "renamed",
    "moved",
    "removed",
    "disputed",
    "kept",
    "deleted",
    "set aside",
    "known",
    "replaced",
]
_SENTENCES: dict[Outcome, Text] = {
    "added": tr("{what}: added."),
    "changed": tr("{what}: the author's change is taken ({fields})."),
    "replaced": tr("{what}: replaced."),
    "renamed": tr("{what}: now called {other}."),
    "moved": tr("{what}: moved to {other}."),
    "removed": tr("{what}: removed."),
    "disputed": tr("{what}: you both changed it ({fields}), and yours stays."),
    "kept": tr("{what}: the author has removed it. It stays, since you changed, played or use it."),
    "deleted": tr("{what}: the author has changed it, but you had deleted it."),
    "set aside": tr("{what}: replaced. Yours is kept as {other}."),
    "known": tr("{what}: it stays as play left it. From now on, reset stocks it as the author did."),
}
STAYS_GONE, STAYS_TAKEN = tr("It doesn't come back."), tr("What was taken stays taken.")
_SUMMARIES: dict[PartKind, Text] = {
    "bestiary": tr("Imported into the bestiary: {names}."),
    "encounter": tr("Imported encounters: {names}."),
    "item": tr("Imported items: {names}."),
    "scene": tr("Imported scenes: {names}."),
    "npc": tr("Imported NPCs: {names}."),
    "page": tr("Imported pages: {names}."),
    "table": tr("Imported tables: {names}."),
    "feature": tr("Imported features and conditions: {names}."),
    "condition": tr("Imported features and conditions: {names}."),
    "rule": tr("Imported house rules, which are off: {names}."),
    "setting": tr("Imported settings and data: {names}."),
}


class DisputedText(NamedTuple):
    field: str
    own: str
    theirs: str


class ImportChange(NamedTuple):
    outcome: Outcome
    kind: PartKind
    name: str
    # For a monster or loot: its scene.
    scene: str = ""
    fields: tuple[str, ...] = ()
    # Its new name or scene.
    other: str = ""
    remark: Text | None = None
    # The campaign's version and the author's, of each text among `fields`.
    texts: tuple[DisputedText, ...] = ()

    @property
    def label(self) -> Text:
        return part_label(self.kind, self.name, self.scene)

    @property
    def sentence(self) -> Text:
        fields = [field_label(key) for key in shorten(list(self.fields))]
        other = scene_label(self.other) if self.outcome == "moved" else self.other
        text = tr(_SENTENCES[self.outcome].template, what=self.label, fields=fields, other=other)
        return tr("{text}", text=Listing((text, self.remark), " ")) if self.remark else text


def detailed_report(changes: Iterable[ImportChange]) -> list[Text]:
    """A line for each change, and the author's text under each that the GM's has kept out."""
    lines = []
    for change in changes:
        lines.append(change.sentence)
        for disputed in change.texts if change.outcome == "disputed" else ():
            lines += author_lines(disputed.field, disputed.theirs)
    return lines


def short_report(changes: Iterable[ImportChange]) -> list[Text]:
    """What is added is listed by kind, since a first import may bring hundreds."""
    added, others = dict[str, list[str]](), list[ImportChange]()
    for change in changes:
        if change.outcome == "added" and change.kind in _SUMMARIES:
            added.setdefault(_SUMMARIES[change.kind].template, []).append(change.name)
        else:
            others.append(change)
    return [
        *(tr(template, names=shorten(names)) for template, names in added.items()),
        *detailed_report(others),
    ]
