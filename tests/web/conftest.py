from tests.ssh.conftest import no_failure_is_logged

__all__ = ["no_failure_is_logged"]
