from tests.storage.conftest import cli, inn

__all__ = ["cli", "inn"]
