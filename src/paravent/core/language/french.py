"""The French of each command, keyword and option. A plugin's catalog has `"/rest" = "repos"`."""

from __future__ import annotations

import re

from paravent.core.language.tokens import TOKEN
from paravent.core.rules.ruleset import Ruleset, Verb
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, fold_key


def _pairs(text: str) -> dict[str, str]:
    return {english: french for english, _, french in (pair.partition("=") for pair in text.split())}


COMMANDS = _pairs(
    """hero=héros add=ajouter remove=retirer set=fixer rename=renommer hide=cacher lurk=embusquer
    reveal=révéler award=récompenser fight=combat join=rejoindre attack=attaquer act=agir next=suivant
    auto=auto delay=retarder order=ordre initiative=initiative flee=fuir end=fin damage=blesser heal=soigner
    test=épreuve effect=effet clear=dissiper give=donner item=objet drop=poser take=prendre hand=passer
    wield=manier use=utiliser loot=butin buy=acheter sell=vendre pay=payer split=partager scene=scène go=aller
    move=déplacer forget=oublier bestiary=bestiaire encounter=rencontre roll=lancer draw=tirer note=note
    show=voir recap=résumé help=aide odds=chances rule=règle table=table undo=annuler redo=rétablir
    reset=regarnir author=auteur
    party=groupe absent=absent present=présent npc=pnj why=pourquoi say=dire whisper=chuchoter page=page
    wait=attendre remind=rappeler unremind=décommander clock=horloge"""
)
ENGLISH_COMMANDS = {fold(french): english for english, french in COMMANDS.items()}
# Keywords, the keys of options, and their choices.
WORDS = _pairs(
    """by=par with=avec without=sans from=de to=à on=sur before=avant after=après hidden=caché side=camp
    secret=secret public=public save=garder forget=oublier like=comme dice=dés choose=choix armour=armure
    type=type rounds=durée until=jusqu'à hurt=dégâts heal=soin source=source mod=mod xp=xp text=texte
    notes=notes name=nom money=argent price=prix reveal=révéler clear=vider title=titre columns=colonnes
    real-dice=vrais-dés player-dice=dés-joueurs yes=oui no=non heroes=héros all=tous range=portée
    as-is=tel-quel take=prendre
    among=entre advantage=avantage disadvantage=désavantage hide=cacher for=pendant size=taille tick=cran"""
)
_BY_COMMAND = {"rule": {"on": "activer", "off": "désactiver"}}
_WORD = re.compile(r"[a-z][a-z0-9-]*")
# Its French is `{french}`.
_BY_LANGUAGE = tr("{english}").template


def french_name(verb: Verb) -> str:
    name = verb.command.name
    return verb.plugin.catalog("fr").get(f"/{name}", name) if verb.plugin else COMMANDS[name]


def french_words(rules: Ruleset, verb: Verb) -> dict[str, str]:
    """For each word of a command's usage line after its name, and for the options of every command."""
    owners = rules.plugins if verb.command.takes else [verb.plugin] if verb.plugin else []
    known = WORDS | _BY_COMMAND.get(verb.command.name, {})
    words = [*_WORD.findall(verb.grammar.usage.partition(" ")[2].replace("xN", "")), "dice", "choose"]
    own = {word: french for p in owners for word in words if (french := p.catalog("fr").get(f"/{word}"))}
    return {word: own.get(word) or known.get(word, word) for word in words}


def english_words(rules: Ruleset, verb: Verb) -> dict[str, str]:
    """By folded French word, its English. A word that the usage line itself has keeps its own meaning."""
    words = french_words(rules, verb)
    return {
        fold_key(french): english
        for english, french in words.items()
        if french == english or french not in words
    }


def verb_called(rules: Ruleset, name: str) -> Verb | None:
    """By its name, or else by its French one."""
    if verb := rules.verbs.get(fold(name)):
        return verb
    # Those of plugins come last, and win.
    return next(
        (verb for verb in reversed(rules.verbs.values()) if fold(french_name(verb)) == fold(name)), None
    )


def usable_french_name(rules: Ruleset, verb: Verb) -> str:
    """Its English one, if another command has taken the French."""
    return french if verb_called(rules, french := french_name(verb)) is verb else verb.command.name


def by_language(english: str, french: str) -> Text | str:
    return english if english == french else tr(_BY_LANGUAGE, english=english, french=french)


def command_text(rules: Ruleset, line: str) -> Text | str:
    """A command line that the app wrote in English, for a reader of either language."""
    name, space, rest = line.partition(" ")
    if (verb := rules.verbs.get(name)) is None:
        return line
    words = {} if verb.grammar.takes_text else french_words(rules, verb)

    def translated(token: re.Match[str]) -> str:
        key, equals, value = token[0].partition("=")
        return words.get(key, key) + equals + (WORDS[value] if value in ("yes", "no") else value)

    return by_language(line, usable_french_name(rules, verb) + space + TOKEN.sub(translated, rest))
