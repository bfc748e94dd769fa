"""Finding plugins, and loading them."""

from paravent.loading.library import Shelf
from paravent.loading.sources import plugins_folder

__all__ = ["Shelf", "plugins_folder"]
