"""What is read aloud, and what stays the GM's."""

import pytest

from tests.markdown.tools import BLOCK, quoted, room


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("> One *wrapped*\n> line.\n>\n> Two.", "One wrapped line.\n\nTwo."),
        ("> [!read-aloud]+ A hall.", "A hall."),
        ("> [!lire]\n> Une salle &amp; un puits.", "Une salle & un puits."),
        ("> **Read aloud:** A hall.", "A hall."),
        ("> A hall.\n\nIt is old.\n\n> A well.", "A hall.\n\nA well."),
        ("If the party enters, read:\n\n> A hall.", "A hall."),
        ("{{descriptive\nA hall.\n}}", "A hall."),
        ('<div class="description">\n<p>A hall.</p>\n<p>A well.</p>\n</div>', "A hall.\n\nA well."),
        ("```ad-readaloud\ntitle: Read\nA hall.\n```", "A hall."),
        ("### Description\n> A hall.", "A hall."),
    ],
)
def test_a_quote_is_the_text(body, text):
    assert room(body).scene.text == text


SECRETS = [
    *(f"> [!{kind}]\n> zqmark" for kind in ("secret", "note", "warning", "info", "gm", "whatever|x")),
    *(
        "> Hall. %%zqmark%%",
        "> Hall. <!-- zqmark -->",
        "> Hall. %%a\n> zqmark%%",
        "> Hall. %% zqmark",
        "%%\n> zqmark\n%%",
    ),
    *(
        "> Hall.\nzqmark",
        "> Hall.\n> > [!secret]\n> > zqmark",
        "> Hall.\n> [!secret] zqmark",
        "> [[zqmark|A man]] waits.",
    ),
    *(
        "> [!secret]\n> a\nb\n> zqmark",
        "> [!secret]\n\n> zqmark",
        "> **GM note:** zqmark",
        "> Hall.\n>\n> Secret : zqmark",
    ),
    *(
        "> **Trap.** zqmark",
        "> A DC 12 check finds zqmark.",
        "> ##### Sidebar\n> zqmark",
        "> Hall. ||zqmark||",
    ),
    *(
        "{{note\nzqmark\n}}",
        "{{note\n> zqmark\n}}",
        "{{descriptive\nzqmark",
        "<details>\n\n> zqmark\n\n</details>",
    ),
    *("{: .note }\n> zqmark", "- a list\n  > zqmark", "> Hall.\n\nIf they open the chest, read:\n\n> zqmark"),
    *("Si les héros fouillent, lisez :\n\n> zqmark", "GM only:\n\n> zqmark", "### Development\n> zqmark"),
    *(
        "> [!readaloud] Secret\n> zqmark",
        "> Hall ![zqmark](a.png)",
        '> Hall <span class="secret">zqmark</span>',
    ),
    *(
        "> zqmark: AC 12, HP 9, and fast",
        "> [!readaloud]\n> zqmark\n> Hit Points 9\n> Speed 30",
        "```ad-note\nzqmark\n```",
    ),
    *(
        "> Hall.\n> **Treasure:** zqmark",
        "> Hall.^[zqmark]",
        "> [!quote]- DM\n> zqmark",
        "```ad-readaloud\n%%zqmark%%\nHall\n```",
    ),
]


@pytest.mark.parametrize("body", SECRETS)
def test_when_in_doubt_it_is_secret_and_is_kept(body):
    read = room(body)
    assert "zqmark" not in read.scene.text
    assert "zqmark" in f"{read.scene.notes} {read.entries}"


@pytest.mark.parametrize("system", ["5e", "generic", "oeil-noir", "baston", "dh2"])
def test_a_quoted_stat_block_is_never_read_aloud(system):
    read = room(f"> A hall.\n\n{quoted(BLOCK)}", system)
    assert read.scene.text == "A hall."
    if system in ("5e", "generic"):
        assert (read.entries, read.monsters, read.scene.notes) == (["Mud Imp"], ["Mud Imp"], "")
    else:
        assert "Mud Imp" in read.scene.notes
        assert "line 7: a.md plays 5e" in read.warnings


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("[!lire] À lire aux joueurs", "Dark."),
        ("[!quote] Read this aloud to the players", "Dark."),
        ("[!readaloud] You read the sign:", "You read the sign:\n\nDark."),
        ("[!readaloud] Read if they open the chest", ""),
    ],
)
def test_a_title_that_only_says_to_read_is_not_read(title, text):
    assert room(f"> {title}\n> Dark.").scene.text == text
