"""The file that a campaign would be saved as, made before the command that leads to it is accepted."""

from __future__ import annotations

import hashlib
from typing import NamedTuple

from paravent.core.model.state import Campaign
from paravent.core.rules.ruleset import Ruleset
from paravent.storage.campaign.comments import Comments
from paravent.storage.campaign.reader import LoadedCampaign
from paravent.storage.campaign.writer import Writer
from paravent.storage.journal.capacity import check_changes, checked_content


def state_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class FileVersion(NamedTuple):
    """A campaign, with the content of a file that is known to open."""

    campaign: Campaign
    rules: Ruleset
    content: bytes
    # The writer's own text, and its hash. Comments and line ends are not in it, so they count as no change.
    blocks: list[str]
    state: str
    # None for the file as it was opened: finding its comments waits for the first change.
    comments: Comments | None = None
    has_all_comments: bool = True


class Versions:
    """Makes the versions of one open file."""

    def __init__(self, loaded: LoadedCampaign) -> None:
        self._text = loaded.text
        self._writer = Writer(loaded.rules, loaded.campaign, loaded.skipped_rules)
        blocks = self._writer.blocks(loaded.campaign)
        self.opened = FileVersion(
            loaded.campaign, loaded.rules, loaded.content, blocks, state_hash("".join(blocks))
        )

    def after(self, last: FileVersion, campaign: Campaign, rules: Ruleset) -> FileVersion:
        """The version that follows `last`. Raises a `Refusal` if its file would not open."""
        if campaign is last.campaign and rules is last.rules:
            return last
        check_changes(last.campaign, campaign)
        blocks = self._writer.blocks(campaign, rules)
        if blocks == last.blocks:
            return last._replace(campaign=campaign, rules=rules)
        comments = last.comments or Comments(self._text, self.opened.rules.sheet_fields)
        comments = comments.after_renames(last.blocks, blocks)
        text, has_all_comments = comments.restore(blocks)
        content, state = checked_content(text), state_hash("".join(blocks))
        return FileVersion(campaign, rules, content, blocks, state, comments, has_all_comments)
