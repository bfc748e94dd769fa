import pytest

from paravent.core.notes.links import Target, Targets, find_links
from tests.storage.tools import read

MILL = '''\
system = "5e"
[[heroes]]
name = "Ana"
life = 9
[[scenes]]
name = "1. Millrace"
notes = "Ask [[Old Maud]]."
[[tables]]
name = "Noises"
rows = ["An owl"]
[[pages]]
name = "Old Maud"
text = """
She lies, see [[#The key]].
## The key"""
[[pages]]
name = "Background"
text = "Only [[old maud|she]] knows."
'''
MAUD = Target("page", "Old Maud")


@pytest.mark.parametrize(
    ("text", "label", "target"),
    [
        ("[[old maud]]", "old maud", MAUD),
        ("[[Old Maud|the aunt]]", "the aunt", MAUD),
        ("| [[Old Maud\\|the aunt]] |", "the aunt", MAUD),
        ("[[People/Old Maud.md]]", "Old Maud", MAUD),
        ("[[Old Maud#The key]]", "The key", MAUD),
        ("[[Old Maud#^a1]]", "Old Maud", MAUD),
        ("[[#The key]]", "The key", MAUD),
        ("[[#Background]]", "Background", Target("page", "Background")),
        ("[[The Mill#1 Millrace]]", "1 Millrace", Target("scene", "1. Millrace")),
        ("[[Millrace]]", "Millrace", Target("scene", "1. Millrace")),
        ("[[Ana]]", "Ana", Target("creature", "Ana", 1)),
        ("[[noises]]", "noises", Target("table", "Noises")),
        ("[[giant rat]]", "giant rat", Target("entry", "Giant Rat")),
        ("[[Old]]", "Old", None),
        ("[[#The lock]]", "The lock", None),
    ],
)
def test_where_a_link_leads(text, label, target):
    loaded, [link] = read(MILL), find_links(text)
    assert (link.label, Targets(loaded.campaign, loaded.rules).of(link, MAUD)) == (label, target)


def test_brackets_in_code_are_no_link():
    text = "`[[a]]` \\[[b]] [[ ]]\n```toml\n[[heroes]]\n```\n[[c]]\n~~~\n[[d]]"
    assert [link.name for link in find_links(text)] == ["c"]


def test_what_links_to_a_page():
    linking = Targets(read(MILL).campaign).linking_to(MAUD)
    assert linking == [Target("page", "Background"), Target("scene", "1. Millrace")]
