"""Finding plugins, and loading them."""

from paravent.loading.registry import PluginRegistry
from paravent.loading.sources import plugins_folder

__all__ = ["PluginRegistry", "plugins_folder"]
