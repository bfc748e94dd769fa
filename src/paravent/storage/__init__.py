"""Campaign files: reading and saving them, their journal, their backups, import and export."""

from paravent.files.scripts import script_lines
from paravent.storage.backups import Backup, list_backups
from paravent.storage.exchange.exporting import export
from paravent.storage.exchange.importing import import_into
from paravent.storage.opening import OpenTable, create_campaign, open_table, read_campaign, read_table
from paravent.storage.problems import BadCampaign, InUse
from paravent.storage.restoring import restore_backup
from paravent.storage.summaries import Summary, copy_sample, peek, samples

__all__ = [
    "Backup",
    "BadCampaign",
    "InUse",
    "OpenTable",
    "Summary",
    "copy_sample",
    "create_campaign",
    "export",
    "import_into",
    "list_backups",
    "open_table",
    "peek",
    "read_campaign",
    "read_table",
    "restore_backup",
    "samples",
    "script_lines",
]
