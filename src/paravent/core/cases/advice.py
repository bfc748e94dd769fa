"""What to tell someone who writes a key that rules don't have."""

from __future__ import annotations

from collections.abc import Sequence

from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import closest, fold_key

CHANGE_LIFE = tr(
    'To take life, write hurt = 3; to give some, heal = 3. Add the moment, as in on = "turn-start".'
)
# The words that beginners try, in English and in French, and what to write instead.
_ADVICE = {
    "life hp pv ev vie points_de_vie hit_points health lose loses loss lose_life harm wound wounds take "
    "perd perte blesse blessure gain regen regenerate regeneration restore healing soin soins soigne": (
        CHANGE_LIFE
    ),
    "degat degats dommage dommages dmg": tr(
        "To change the damage of a blow, write damage = 2. "
        'To take life at another moment, write hurt = 3 and on = "turn-start".'
    ),
    "when quand lorsque": tr(
        'For a condition, write if = "life < 5". For a moment, write on = "turn-start".'
    ),
    "condition conditions si only_if unless while requires": tr('For a condition, write if = "life < 5".'),
    "event trigger moment time timing every each evenement declencheur": tr(
        'For a moment, write on = "turn-start".'
    ),
    "message msg text texte log print tell dire dit": tr(
        'For a sentence in the log, write say = "{who} is hurt."'
    ),
    "target who whom cible qui": tr('To say who gets it in an attack, write to = "attacker" or "target".'),
    "status state etat effet rounds duration duree": tr('To put on an effect, write effect = "stunned".'),
    "bonus malus penalty caracteristiques": tr(
        "To change a stat, write stats = { STAT = -2 }. To change an attack's roll, write modifier = 2."
    ),
    "set cost add depense cout": tr("To change a stat for good, write change = { STAT = -1 }."),
    "counter compteur compteurs points": tr("For points of its own, write counters = { luck = 3 }."),
    "table tables roll tirage tirer": tr('To roll on one of the campaign\'s tables, write draw = "NAME".'),
    "remove cure end retirer enlever": tr('To end an effect, write clear = "stunned".'),
    "question confirm demander": tr('To let the player choose, write ask = "Do it?".'),
    "relance relancer": tr('For a reroll, write reroll = "attack".'),
    "resistance resistant resistances immunity immunite": tr(
        'To halve the damage that it takes, write resist = true, or resist = "fire".'
    ),
    "avantage adv desavantage": tr('For advantage, write advantage = "attack".'),
    "save sauvegarde saving_throw check dc": tr(
        'To call for a roll, write test = { stat = "STAT", failure = { effect = "prone" } }.'
    ),
    "run escape retreat leave fuir fuit fuite": tr("To leave the fight, write flee = true."),
    "name nom titre": tr('To name the rule, write title = "…" beside its id.'),
}
_BY_WORD = {word: advice for words, advice in _ADVICE.items() for word in words.split()}
_OVERVIEW = tr(
    "A rule has a condition (if), a moment (on), and what it does: change a stat (stats) or a blow (damage), "
    "take or give life (hurt, heal), put on an effect (effect), or write in the log (say)."
)


def unknown_key(written: str, value: object, known: Sequence[str]) -> Text:
    return tr('The key "{key}" is unknown. {hint}', key=written[:80], hint=_advice(written, value, known))


def _advice(written: str, value: object, known: Sequence[str]) -> Text:
    key = fold_key(written)
    if key in _BY_WORD:
        return _BY_WORD[key]
    if guess := closest(key, [*known, *_BY_WORD]):
        return tr("Did you mean {word}?", word=guess) if guess in known else _BY_WORD[guess]
    if type(value) is int and key.isidentifier():
        as_stat = tr("If it is a stat, write {line}.", line=f"stats = {{ {key[:80]} = {value} }}")
        return tr("{problem} {advice}", problem=as_stat, advice=_OVERVIEW)
    return _OVERVIEW
