"""Every message has its French, and every French line has its message."""

import re

import pytest

from tests import translations as found

OWNERS = [found.CORE, *found.plugin_folders()]
PLUGIN_CATALOGS = [file for file in map(found.plugin_catalog_file, OWNERS[1:]) if file.is_file()]
CATALOGS = found.core_catalog_files() + PLUGIN_CATALOGS


def short(path):
    return path.relative_to(found.ROOT).as_posix()


@pytest.mark.parametrize("folder", OWNERS, ids=short)
def test_every_message_has_french(folder):
    assert [template for file in found.sources(folder) for template in found.missing(file)] == []


@pytest.mark.parametrize("file", CATALOGS, ids=short)
def test_a_translation_has_the_fields_of_its_template(file):
    catalog = found.read_catalog(file)
    assert {en: fr for en, fr in catalog.items() if found.fields(en) != found.fields(fr)} in (
        {},
        {"{english}": "{french}"},
    )


def test_the_core_translates_a_message_in_one_way():
    ways = {}
    for file in found.core_catalog_files():
        for english, french in found.read_catalog(file).items():
            ways.setdefault(english, {})[french] = file.name
    assert {english: french for english, french in ways.items() if len(french) > 1} == {}


@pytest.mark.parametrize("file", CATALOGS, ids=short)
def test_every_entry_is_used(file):
    plugins = file.parents[1] if file in PLUGIN_CATALOGS else found.PLUGINS
    used = {*found.templates(found.CORE), *found.templates(plugins)}
    # A word of a usage line is translated as "/word".
    source = " ".join(path.read_text("utf-8") for path in found.sources(plugins))
    used |= {f"/{word}" for word in re.findall(r"[a-z]+", source)}
    # A placeholder is translated too, with its label in a form and the titles of its list.
    for hole in re.findall(r"\b[A-Z]{2,}\b", source):
        used |= {hole, hole.capitalize(), f"{hole.capitalize()}s", f"New {hole.lower()}"}
    # The fifth edition translates its terms, and the names in its data.
    if plugins.name == "paravent_5e":
        data = source + "".join(path.read_text("utf-8") for path in plugins.glob("**/*.toml") if path != file)
        used |= {*re.findall(r'"([^"\n]+)"', data), *re.findall(r"^(\w+) =", data, re.MULTILINE)}
    assert [english for english in found.read_catalog(file) if english not in used] == []


def test_each_kind_of_template_is_found(tmp_path):
    source = tmp_path / "rule.py"
    source.write_text(
        """
plugin = System("id", "title", "description", armour="armour", stats=[Field("key", "label", short="short")])

@plugin.command("usage", "summary")
@plugin.column("column")
def run(game):
    game.say("one" if game.round else "other", public="public", name="argument")
    game.ask("question", ["choice"])
    game.roll("1d6", None, "purpose")
    raise Refusal("refusal", hint=self.words("words"))
"""
    )
    expected = "title description armour label short summary column one other public question choice purpose"
    assert set(found.templates(source)) == {*expected.split(), "refusal", "words"}


def test_a_template_of_fields_alone_needs_no_french():
    assert not found.has_words("{who} {life}/{max}.")
    assert found.has_words("{count} {count:round|rounds}")
