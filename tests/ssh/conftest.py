import logging

import pytest


@pytest.fixture(autouse=True)
def no_failure_is_logged():
    """A seat's exception never reaches its client, so a test would not see it otherwise."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    loggers = [logging.getLogger(name) for name in ("paravent", "asyncio")]
    for logger in loggers:
        logger.addHandler(handler)
    yield records
    for logger in loggers:
        logger.removeHandler(handler)
    assert not records, "\n".join(map(logging.Formatter().format, records))
