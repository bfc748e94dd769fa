"""Finding plugins, and loading them."""

from paravent.loading.library import Shelf

__all__ = ["Shelf"]
