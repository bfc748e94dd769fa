"""The values of a rule's keys: lists, tables of stats, and texts in several languages."""

from __future__ import annotations

import re
from collections.abc import Iterable

from paravent.core import limits
from paravent.core.rules.faults import within
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import FIELD
from paravent.core.text.spelling import hint
from paravent.core.text.values import read_name, read_text

# In any one table or list of a rule.
MOST_STATS = 20


def read_names(key: str, raw: object) -> list[str]:
    """One name, or a list of them."""
    names = raw if isinstance(raw, list | tuple) and raw else [raw]
    if len(names) > limits.EFFECTS:
        raise Refusal("{key} has too many entries: the limit is {limit}.", key=key, limit=limits.EFFECTS)
    return [read_name(name, key) for name in names]


def read_stat_table(key: str, raw: object) -> dict[str, object]:
    if not isinstance(raw, dict) or not 0 < len(raw) <= MOST_STATS:
        raise Refusal(
            "{key} takes 1 to {limit} changes, as in: {key} = { STAT = -2 }", key=key, limit=MOST_STATS
        )
    return raw


class RuleTexts:
    """Reads a text, or a table of texts by language, and keeps the translations."""

    def __init__(self) -> None:
        self.translations: dict[str, dict[str, str]] = {}

    def read(self, key: str, raw: object, limit: int = limits.NAME_LENGTH, names: Iterable[str] = ()) -> str:
        versions = raw if isinstance(raw, dict) and raw else {"en": raw}
        if not all(re.fullmatch("[a-z]{2}", language) for language in versions):
            raise Refusal('{key} takes a text, or one for each language: { en = "…", fr = "…" }', key=key)
        texts = {language: read_text(key, text, limit) for language, text in versions.items()}
        known = [f"{{{name}}}" for name in names]
        for field in (match[0] for text in texts.values() for match in FIELD.finditer(text) if known):
            if field not in known:
                with within(key):
                    raise Refusal('There is no "{name}" here. {hint}', name=field, hint=hint(field, known))
        english = texts.pop("en" if "en" in texts else next(iter(texts)))
        if not english and key != "description":
            raise Refusal("{key} can't be empty.", key=key)
        for language, text in texts.items():
            self.translations.setdefault(language, {})[english] = text
        return english
