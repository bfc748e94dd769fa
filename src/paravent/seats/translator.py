"""Turning messages into words, in the reader's language."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

from paravent.core.model.visibility import Visibility
from paravent.core.rules.plugin import Plugin
from paravent.core.text.messages import LANGUAGES, PLUGIN_NAME, Arg, Listing, Secret, Text, Who, fill, tr
from paravent.core.text.spelling import clean, fold

# Around a creature's name, when asked for. No cleaned text can hold these.
NAME_START, NAME_END = "\x01", "\x02"
_ELIDED = re.compile(r"\b([Dd]|[Qq]u)e \{(\w+)\}")
_VOWELS = ("a", "e", "i", "o", "u", "ae", "oe")


def language_for(locale: str) -> str:
    """The language of a locale such as `fr_FR.UTF-8`, if Paravent speaks it. Otherwise English."""
    return locale[:2].lower() if locale[:2].lower() in LANGUAGES else "en"


def language_of(environment: Mapping[str, str]) -> str | None:
    """None if no variable names a locale."""
    locales = filter(None, map(environment.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")))
    return next(map(language_for, locales), None)


@cache
def core_catalog(language: str) -> dict[str, str]:
    catalog: dict[str, str] = {}
    for file in (Path(__file__).parent.parent / "locale" / language).glob("*.toml"):
        catalog |= tomllib.loads(file.read_text("utf-8"))
    return catalog


def _elided(template: str, value_of: Callable[[str], str]) -> str:
    """French says "d'Alrik", and not "de Alrik". An h may go either way, and is left."""

    def elide(match: re.Match[str]) -> str:
        is_vowel = fold(value_of(match[2]).removeprefix(NAME_START)[:1]) in _VOWELS
        return f"{match[1]}'{{{match[2]}}}" if is_vowel else match[0]

    return _ELIDED.sub(elide, template) if "e {" in template else template


class Translator:
    """Call it with a template and its values, or with a `Text`. A game's terms win over Paravent's own."""

    def __init__(
        self,
        language: str = "en",
        plugins: Iterable[Plugin] = (),
        *,
        find_plugin: Callable[[str], Plugin | None] | None = None,
    ) -> None:
        """With `find_plugin`, such as `Table.find_plugin`, plugins go by their titles, not their ids."""
        self.language = language
        self._find_plugin = find_plugin
        self._titles: dict[str, str] = {}
        self._catalog = dict(core_catalog(language))
        for plugin in sorted(plugins, key=lambda plugin: not plugin.is_house_rule):
            self._catalog |= plugin.catalog(language)

    def __call__(self, message: str | Text, /, **args: object) -> str:
        return self.render(message if isinstance(message, Text) else tr(message, **args))

    def plugin_title(self, plugin_id: str) -> str:
        """A plugin's title in this language, or its id if it can't be found."""
        if plugin_id not in self._titles:
            plugin = self._find_plugin(plugin_id) if self._find_plugin else None
            title = plugin.manifest.title if plugin else ""
            translated = plugin.catalog(self.language).get(title, title) if plugin else ""
            self._titles[plugin_id] = clean(translated or plugin_id)
        return self._titles[plugin_id]

    def render(self, arg: Arg, visibility: Visibility | None = None, *, mark_names: bool = False) -> str:
        """Word anything that a message can hold. With a `visibility`, only what that seat may read."""

        def word(arg: Arg) -> str:
            if isinstance(arg, Text):
                if arg.template == PLUGIN_NAME and isinstance(plugin_id := arg.args.get("plugin_id"), str):
                    return self.plugin_title(plugin_id)
                template = clean(self._catalog.get(arg.template, arg.template))
                if self.language == "fr":
                    template = _elided(template, lambda field: word(arg.args.get(field, "")))
                return fill(template, arg.args, word, self._singular)
            if isinstance(arg, Who):
                name = clean(arg.name)
                return f"{NAME_START}{name}{NAME_END}" if mark_names else name
            if isinstance(arg, Listing):
                return clean(arg.separator).join(map(word, arg.items))
            return word(arg.value) if isinstance(arg, Secret) else clean(str(arg))

        return word(arg if visibility is None or visibility.is_gm else visibility.known(arg))

    def _singular(self, count: int) -> bool:
        return abs(count) <= 1 if self.language == "fr" else count == 1
