import pytest

from tests.tui.driver import running


@pytest.mark.parametrize(
    ("title", "name"), [("Aux", "aux-campaign.toml"), ("Nul ?", "nul-campaign.toml"), ("Conan", "conan.toml")]
)
async def test_a_title_never_gives_a_file_name_that_windows_keeps_for_a_device(home, title, name):
    async with running() as screen:
        await screen.press("'New camp", "enter")
        await screen.press("'generic", "enter")
        await screen.press(f"'{title}", "enter")
        assert screen.table.campaign.title == title
    assert [path.name for path in (home / "campaigns").glob("*.toml")] == [name]
