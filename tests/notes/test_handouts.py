"""What players read of a page."""

from random import Random

import pytest

from paravent.core.notes.handouts import handout_text

SECRETS = [
    "> [!secret]\n> zq",
    "> [!GM]- zq\n> zq\n>\n> zq",
    ">[!mj] zq\nzq is lazy\n> zq",
    "> [!warning]\n> zq",
    "> [!note]- Folded\n> zq",
    "> [!info] Pour le MJ\n> zq",
    "> [!note]\n> > [!dm]\n> > zq\n> zq is lazy",
    "> [!secret]\n> > [!readaloud]\n> > zq\n>\n> zq",
    "- > [!secret]\n  > zq",
    "[!secret] zq\nzq",
    "> %% a %% [!secret]\n> zq",
    "> [!secret]\n%% a %%\nzq",
    "> **GM:** zq\n> zq",
    "**GM note:** zq\nzq",
    "- **Secret :** zq\n  zq",
    "*Pour le MJ* : zq",
    "#zq #clue/zq ^zq",
    "%% zq\n\nzq %%",
    "<!-- zq\n\n# zq -->",
    "[//]: # (zq)",
    "![[zq]] ![zq](zq.png)",
    "[[zq|a label]] [[zq/zq#zq|b]] [c](zq%20page.md)",
    "```statblock\nname: zq\n\nzq\n```",
    "````ad-secret\n```\nzq\n```\nzq\n````",
    ":::secret\nzq\n\nzq\n:::",
    '<section class="secret"><section>zq</section>\n\nzq</section>',
    "<details>zq</details>",
]


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_cut_and_what_is_around_it_stays(secret):
    text = handout_text(f"Before.\n\n{secret}\n\nAfter.")
    assert "zq" not in text
    assert text.startswith("Before.") and text.endswith("After.")


@pytest.mark.parametrize(
    "text",
    [
        "---\ntags: zq\n\nzq: 1\n---\nOpen.",
        "---\ntags: zq\n\nOpen.",
        "Open. %% zq\n\nzq",
        "Open. <!-- zq\n\nzq",
        "Open. > [!secret] zq",
        "Open.\n\n> [!secret] %%\n\n%% zq %%",
    ],
)
def test_secrets_at_the_edges_of_a_page(text):
    assert handout_text(text) == "Open."


@pytest.mark.parametrize(
    "heading",
    ["## Secrets", "## Her secret", "## Secret: zq", "## GM notes", "## Ce que sait le MJ", "Spoilers\n---"],
)
def test_a_section_that_is_headed_as_the_gms_is_cut_with_those_under_it(heading):
    text = (
        f"Open.\n\n{heading}\n\nzq\n\n%%\n# zq\n%%\nzq\n---\n### zq\n\nzq\n\n## The Secret Door\n\n==Oak.=="
    )
    assert handout_text(text) == "Open.\n\n## The Secret Door\n\nOak."


def test_a_page_of_one_line_that_is_labelled_as_the_gms_is_cut_whole():
    assert handout_text("GM note: zq > [!secret] zq") == ""


def test_a_comment_sign_in_code_does_not_turn_the_comments_inside_out():
    assert "zq" not in handout_text("Write `%%` first. %% zq %%")


def test_what_is_no_secret_stays_as_it_is():
    text = "# Letter\n\n> [!readaloud] Dear all\n> Come *alone*!\n\n---\n\n- 100% true\n\n```\nA map\n```"
    assert handout_text(text) == text


def test_only_a_link_to_a_page_that_the_party_has_stays_a_link():
    text = handout_text("[[people/maud#Lies|She]] met [[Smugglers|them]] at [[Mill]].", ["Maud", "Mill"])
    assert text == "[[Maud\\|She]] met them at [[Mill]]."


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_secrets_lets_one_through(seed):
    rng = Random(seed)
    for _ in range(300):
        parts = rng.choices([*SECRETS, "Open.", "> Open.", "# Open", "- Open"], k=rng.randint(2, 6))
        text = "".join(part + rng.choice(["\n", "\n\n"]) for part in parts)
        assert "zq" not in handout_text(text), text
