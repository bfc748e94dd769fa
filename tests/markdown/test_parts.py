"""What each heading becomes, and that nothing is dropped."""

import random
import re

import pytest

from paravent.core import limits
from paravent.core.notes.handouts import handout_text
from tests.markdown.tools import BLOCK, TOWER, Read, draft_of, quoted, room


def test_headings_become_scenes_pages_and_tables():
    read = Read(TOWER)
    assert (read.campaign.title, read.warnings) == ("The Leaning Tower", "")
    assert (list(read.scenes), list(read.pages)) == (["1. Porch", "2. Study"], ["Background", "Tilda"])
    assert read.tables["Drafts"] == {
        "name": "Drafts",
        "dice": "1d4",
        "rows": {"1-3": "A whistle", "4": "A moan"},
    }
    assert read.scenes["1. Porch"].notes == "Two **wolves** sleep on the step."
    assert "1. Porch → a scene · a text to read aloud · monsters: Wolf ×2." in map(str, read.draft.report())


@pytest.mark.parametrize(
    "heading", ["3. Hall", "B12: Hall", "Area 4 – Hall", "Salle 2", "14", "A1a. Hall", "7 Hall"]
)
def test_a_room_number_makes_a_scene(heading):
    assert list(Read(f"# T\n## {heading}\nDust.").scenes) == [heading]


@pytest.mark.parametrize(
    "text",
    [
        "## 1. Background\nLong ago.",
        "## 2024 rules\nUse them.",
        "## Background\nTwo **wolves** took the sheep.",
        "## People\n### Tilda\n> I saw nothing.",
        "> A motto.\n## Lore\nOld.",
        f"## Appendix: Monsters\nThey follow.\n\n{quoted(BLOCK)}",
        f"## Mud Imp\nA pest.\n\n{quoted(BLOCK)}",
    ],
)
def test_lore_is_no_scene(text):
    read = Read(f"# T\n{text}")
    assert (read.scenes, read.monsters) == ({}, [])


def test_a_motto_under_a_second_title_is_no_scene():
    read = Read(
        "---\ntitle: Tower\n---\n# The Tower, 2nd draft\n> A motto.\n## Treasure\nOld.\n## Lore\nOld."
    )
    assert (read.campaign.title, read.scenes, len(read.pages)) == ("Tower", {}, 3)


def test_the_sections_of_a_room_are_its_notes_and_stock_it():
    read = Read(
        "# T\n## Cellar\nDamp.\n### Creatures\nA **ghoul**.\n### Treasure\n- 5 gp\n### The altar\nOld."
    )
    assert (read.monsters, read.scenes["Cellar"].hidden_money, read.pages) == (["Ghoul"], 5, {})
    assert read.scenes["Cellar"].notes.endswith("### The altar\nOld.")


def test_a_heading_in_a_comment_or_a_fence_is_none():
    read = room("%%\n## 2. Draft\n> Old text\n%%\n```\n## 3. Code\n```")
    assert (list(read.scenes), read.scene.text) == (["1. Room"], "")


def test_repeated_headings_keep_their_own_texts():
    read = Read("# T\n## East\n### 1. Hall\na\n## West\n### 1. Hall\nb\n### 1. Hall\nc")
    assert {name: scene.notes for name, scene in read.scenes.items()} == {
        "1. Hall": "a",
        "West: 1. Hall": "b",
        "1. Hall (2)": "c",
    }


def test_front_matter_and_a_page_s_secret_section_stay_the_gms():
    read = Read("---\nkiller: Tilda\n---\n# T\n## Tilda\nA cook.\n### Secret\nShe did it.")
    assert read.pages == {"T": "> [!secret]\n> killer: Tilda", "Tilda": "A cook.\n\n### Secret\nShe did it."}
    assert [handout_text(text) for text in read.pages.values()] == ["", "A cook."]


def test_what_is_too_long_goes_on_in_pages():
    words = [f"w{n}" for n in range(24_000)]
    lines = [" ".join(words[at : at + 40]) for at in range(0, len(words), 40)]
    read = room(quoted("\n\n".join(lines[:80])) + "\n\n" + "\n\n".join(lines[80:]))
    texts = [read.scene.text, read.scene.notes, *read.pages.values()]
    assert re.findall(r"w\d+", " ".join(texts)) == words
    assert max(len(read.scene.text), len(read.scene.notes)) <= limits.SCENE_TEXT_LENGTH
    assert max(map(len, read.pages.values())) <= limits.PAGE_LENGTH
    assert read.scene.notes.endswith("[[1. Room (notes)]]")


def test_boxes_and_quotes_may_nest_to_any_depth():
    read = room("{{note\n" * 1000 + "> " * 1000 + "zq")
    assert (read.scene.text, "zq" in f"{read.scene.notes}{read.pages}") == ("", True)


def test_the_gm_changes_what_a_part_becomes():
    draft = draft_of(TOWER)
    parts = {part.name: part for part in draft.parts}
    draft.set_role(parts["Tilda"], "scene")
    draft.set_role(parts["Background"], "out")
    assert parts["1. Porch"] in draft.owners_for(parts["2. Study"])
    draft.set_role(parts["2. Study"], "above", parts["1. Porch"])
    draft.set_role(parts["Drafts"], "page")
    read = Read(draft)
    assert (list(read.scenes), list(read.pages)) == (["Tilda", "1. Porch"], ["Drafts"])
    porch = read.scenes["1. Porch"]
    assert (porch.hidden_money, porch.text, "Paper covers" in porch.notes) == (
        12,
        "Ivy holds the door shut.",
        True,
    )


def test_a_link_to_nothing_is_a_warning_with_its_line():
    read = Read("# T\n## Lore\nSee [[Lore]], [[Wolf]], ![[map.png]]\nand [[Nowhere]].")
    assert read.warnings == "a.md, line 4: The link [[Nowhere]] leads to nothing."


PIECES = [
    *(
        "# {}",
        "## {}",
        "### 4. {}",
        "#### Treasure\n{}",
        "> {}",
        "> [!note] {}\n> {}",
        "> [!readaloud]\n> {} %%{}%%",
    ),
    *(
        "<!-- {} -->",
        "%%\n{}\n%%",
        "![{}]({}.png)",
        "> ![[{}.png]] {}",
        "> [[{}|{}]]",
        "**Treasure:** {}",
        "- {}",
    ),
    *(
        "{{{{note\n{}\n}}}}",
        "{{{{descriptive\n{}\n}}}}",
        "```\n{}\n```",
        "```encounter\ncreatures: [{}]\n```",
    ),
    *(
        "| d2 | x |\n|-|-|\n| 1 | {} |\n| 2 | {} |",
        "| d4 | x |\n|-|-|\n| 1 | {} |",
        "{}\n---",
        "{}",
        "## Same\n{}",
    ),
    *('<div class="description">{}</div>', "```ad-secret\n{}\n```", "## {} %%{}%%", "Three **{}**", "%% {}"),
]


@pytest.mark.parametrize("seed", range(40))
def test_no_word_is_dropped_and_the_same_text_reads_the_same(seed):
    rng, words = random.Random(seed), (f"zq{a}{b}x" for a in "abcdefghijklmnop" for b in "abcdefghijklmnop")
    pieces = [
        rng.choice(PIECES[: -1 if seed % 4 else None]).format(next(words), next(words)) for _ in range(14)
    ]
    text = "".join(piece + rng.choice(["\n", "\n\n"]) for piece in pieces)
    read = Read(text, "generic")
    headings = [part.name for part in read.draft.parts if part.role == "heading"]
    assert set(re.findall(r"zq\w\wx", text)) == set(re.findall(r"zq\w\wx", f"{read.campaign} {headings}"))
    assert Read(text, "generic").campaign == read.campaign
