"""The real program. CI also runs this folder on a later Python, where Textual starts tasks eagerly."""

from tests.ssh.programs import PARAVENT, Terminal, write_campaign


def test_the_first_dialog_has_its_style(tmp_path):
    with Terminal([*PARAVENT, write_campaign(tmp_path)]) as gm:
        gm.sees("Enemies")
        gm.send("share\r")
        gm.sees("╭─ Open the table to others ─")
        gm.send("\x11")
        assert gm.wait() == 0
