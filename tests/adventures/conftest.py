from tests.storage.conftest import cli

__all__ = ["cli"]
