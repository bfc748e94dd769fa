import asyncio
import sys

import pytest

from tests.tui.driver import make_table, seated


@pytest.mark.skipif(sys.version_info < (3, 12), reason="tasks can start eagerly from Python 3.12")
async def test_the_first_dialog_is_styled_when_textual_starts_tasks_eagerly():
    """A real run sets this factory, and `run_test` doesn't."""
    asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
    async with seated(make_table()) as screen:
        await screen.press("'share", "enter")
        assert ("╭─ Open the table" in screen.text, "Port" in screen.text) == (True, True), screen.text
