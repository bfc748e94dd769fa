import tomllib

import pytest

from paravent.core import limits
from paravent.storage.campaign.writer import Writer
from tests.storage.tools import problems, read

TOP = 'system = "generic"\n'


def saved(loaded):
    return Writer(loaded.rules, loaded.campaign).text(loaded.campaign)


def test_a_page_is_saved_as_it_was_read():
    loaded = read(TOP + "[[pages]]\nnom = 'Lettre'\nmood = 3\ntexte = '''\n- \"a\"\n\t- b \\\n\nc\"'''")
    assert loaded.campaign.pages[0].text == '- "a"\n    - b \\\n\nc"'
    assert read(saved(loaded)).campaign.pages == loaded.campaign.pages
    assert "mood = 3" in saved(loaded)


def test_pages_that_are_refused():
    page = '[[pages]]\nname = "A"\ntext = "{}"\n'
    assert "Another entry has this name" in problems(TOP + page.format("a") * 2)[0]
    assert "too long" in problems(TOP + page.format("a" * (limits.PAGE_LENGTH + 1)))[0]


@pytest.mark.parametrize("own", ["32", '"12-14"', '["a", "b"]', "[{ n = 1 }]", "[{ text = 'no name' }]"])
def test_an_older_file_keeps_a_key_of_its_own_called_pages(own):
    loaded = read(f"format = 2\nlast_id = 1\n{TOP}pages = {own}")
    assert loaded.campaign.pages == ()
    assert tomllib.loads(saved(loaded))["old_pages"] == tomllib.loads(f"own = {own}")["own"]
