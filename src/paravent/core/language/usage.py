"""A command's usage line as a message, so that it is in the reader's language."""

import re

from paravent.core.language.french import by_language, french_words, usable_french_name
from paravent.core.rules.ruleset import Ruleset, Verb
from paravent.core.text.messages import Listing, tr

_PLACEHOLDERS = {
    text.template: text
    for text in (
        *(
            tr("WHO"),
            tr("TARGET"),
            tr("LEADER"),
            tr("OTHER"),
            tr("NAME"),
            tr("AMOUNT"),
            tr("DICE"),
            tr("ITEM"),
        ),
        *(tr("EFFECT"), tr("WHEN"), tr("SIDE"), tr("SCENE"), tr("ENTRY"), tr("ENCOUNTER"), tr("RULE")),
        *(tr("COMMAND"), tr("TEXT"), tr("TITLE"), tr("KEY"), tr("STAT")),
        *(tr("ACTION"), tr("TYPE"), tr("DAMAGE"), tr("LIFE"), tr("TABLE"), tr("TIME"), tr("PARTY")),
    )
}


def usage_text(rules: Ruleset, verb: Verb) -> Listing:
    name, space, rest = verb.grammar.usage.partition(" ")
    words = {word: by_language(word, french) for word, french in french_words(rules, verb).items()}
    # A plugin's catalog may translate its own placeholders.
    words |= {hole: _PLACEHOLDERS.get(hole) or tr(hole) for hole in re.findall("[A-Z]{2,}", rest)}
    pieces = (words.get(piece, piece) for piece in re.split(r"([A-Z]{2,}|[a-z][a-z0-9-]*)", rest))
    return Listing((by_language(name, usable_french_name(rules, verb)), space, *pieces), "")
