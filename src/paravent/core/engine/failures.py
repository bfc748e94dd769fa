"""What each seat is told when a command fails."""

import logging

from paravent.core.model.seat import Seat
from paravent.core.model.state import Campaign
from paravent.core.text.errors import PluginFault, Refusal
from paravent.core.text.messages import Text, tr

logger = logging.getLogger("paravent")


def report_failure(error: Exception, line: str, sender: Seat) -> Text:
    """The message for the seat that sent the line. Anything but a refusal also goes to the error log."""
    if isinstance(error, Refusal):
        return error.text
    logger.error("%r failed", line, exc_info=error)
    if not sender.is_gm:
        return tr("A rule failed, and nothing has changed. Tell the GM.")
    if isinstance(error, PluginFault):
        return tr("{problem} Nothing has changed.", problem=_with_full_stop(error.text))
    return tr("Paravent failed on this command ({problem}). Nothing has changed.", problem=repr(error))


def gm_warning(fault: PluginFault, campaign: Campaign) -> Text:
    """What the GM is told when a plugin fails in another seat's command."""
    if fault.plugin not in campaign.house_rules:
        return fault.text
    problem = _with_full_stop(fault.text)
    return tr("{problem} To play on without it: rule off {id}", problem=problem, id=fault.plugin)


def _with_full_stop(text: Text) -> Text:
    return text if str(text).endswith((".", "?")) else tr("{sum}.", sum=text)
