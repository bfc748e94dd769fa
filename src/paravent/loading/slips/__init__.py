"""Likely mistakes in plugins that load. They are only warned of, and change nothing in play."""

from paravent.loading.slips.collecting import campaign_slips, plugin_slips

__all__ = ["campaign_slips", "plugin_slips"]
