"""The form that makes or changes a simple rule of the campaign's own."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

from paravent.core.dice.notation import DAMAGE_DICE
from paravent.core.rules.moments import moment_names
from paravent.core.rules.plugin import switched_off_key
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime.transaction import Transaction
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, plugin_name, tr
from paravent.loading.errors import LoadError
from paravent.loading.ids import nearest_id
from paravent.loading.rules import compile_rule
from paravent.seats.forms import FormField, flag_field, spell
from paravent.seats.session import Session
from paravent.tui.base import BaseApp
from paravent.tui.dialogs.form import Form
from paravent.tui.screens.forecast.screen import ForecastScreen

_CONDITIONS = ("hero", "monster", "life < 50%", "count(allies) > count(foes)", "round = 1", "natural = 20")
_AT_MOMENT = tr("At that moment: a number, or dice such as 1d6.")
_ON_ROLLS = tr("The rolls that have it, with commas.")
_NUMBERS = ("modifier", "damage", "taken", "hurt", "heal", "amount")
_LISTS = ("advantage", "disadvantage", "resist")
_FLAGS = {"drop": tr("Drops to 0 life"), "flee": tr("Flees")}
# With a `test`, these results come only if it fails.
_ON_FAILURE = ("hurt", "heal", "effect", "clear", "grant", *_FLAGS)
# By the rule's key: its label, its help and its choices.
_FIELDS: dict[str, tuple[Text, Text, Sequence[str]]] = {
    "title": (tr("Name"), tr("As the list of house rules will show it."), ()),
    "if": (
        tr("If"),
        tr('A condition, or several joined by "and". Empty means always.'),
        _CONDITIONS,
    ),
    "stats": (tr("Stats"), tr("For as long as the condition holds, as in: {example}"), ()),
    "advantage": (tr("Advantage"), _ON_ROLLS, ()),
    "disadvantage": (tr("Disadvantage"), _ON_ROLLS, ()),
    "modifier": (tr("Attack modifier"), tr("A number or dice, added to each of its attack rolls."), ()),
    "damage": (tr("Damage dealt"), tr("A change to each of its blows."), ("1", "2", "1d6", "x2", "/2")),
    "dice": (tr("Damage dice"), tr("How the damage dice of its blows are rolled."), tuple(DAMAGE_DICE)),
    "resist": (tr("Resists"), tr("The types of damage that it halves, with commas."), ()),
    "taken": (tr("Damage taken"), tr("A change to what it takes, after armour."), ("-1", "/2", "x2", "=0")),
    "on": (tr("When"), tr("The moment at which the lines below happen."), ()),
    "once": (tr("Only once a"), tr("Empty means every time."), ("turn", "round", "fight")),
    "to": (tr("To whom"), tr("In an attack, who gets what is below."), ("attacker", "target")),
    "test": (tr("Unless it passes"), tr("A stat and its difficulty, as in: {example}"), ()),
    "hurt": (tr("Loses life"), _AT_MOMENT, ()),
    "heal": (tr("Regains life"), _AT_MOMENT, ()),
    "effect": (tr("Effect"), tr("At that moment: the name of an effect to put on."), ()),
    "clear": (tr("Ends the effect"), tr("At that moment: the name of an effect to end."), ()),
    "grant": (tr("Gets one more"), tr("At that moment: a part of its turn."), ()),
    "amount": (
        tr("Amount"),
        tr("A change to the healing, or to the moment's own amount."),
        ("max", "=0", "x2"),
    ),
    "say": (tr("In the log"), tr("A sentence, which may name the creature as {example}."), ()),
}
_STAT_CHANGE = re.compile(r"[\s,]*([^\s=+,/×*-]+)\s*(?:=\s*(?=[-+x×*/=])|(?=[-+×*/]))([-+x×*/=]\s*-?\d+)")


def _flattened(rule: Mapping[str, Any]) -> dict[str, Any]:
    """A rule with its lists and its test as the form writes them, if they are of a shape that it has."""
    flat = dict(rule)
    for key in _LISTS:
        if isinstance(flat.get(key), list):
            flat[key] = ", ".join(map(str, flat[key]))
    test = flat.get("test")
    if isinstance(test, dict) and {"stat", "failure"} <= test.keys() <= {"stat", "dc", "failure"}:
        failure = test["failure"]
        if isinstance(failure, dict) and failure.keys() <= set(_ON_FAILURE) and not flat.keys() & _ON_FAILURE:
            flat |= failure | {"test": f"{test['stat']} {test.get('dc', '')}".strip()}
    return flat


def _rule_from(typed: Mapping[str, str]) -> dict[str, Any]:
    rule: dict[str, Any] = {key: text for key, text in typed.items() if key in _FIELDS and text}
    rule |= {key: _number_or_text(rule[key]) for key in _NUMBERS if key in rule}
    rule |= {
        key: [word.strip() for word in rule[key].split(",")] for key in _LISTS if "," in rule.get(key, "")
    }
    rule |= {key: typed[key] == "yes" or typed[key] for key in _FLAGS if typed[key] not in ("", "no")}
    if "test" in rule:
        stat, _, dc = rule["test"].partition(" ")
        dc = re.sub(r"(?i)^\s*d[cd]\s*=?", "", dc)
        failure = {key: rule.pop(key) for key in _ON_FAILURE if key in rule}
        rule["test"] = {"stat": stat} | ({"dc": _number_or_text(dc.strip())} if dc else {})
        rule["test"] |= {"failure": failure} if failure else {}
    return rule


def _choices_of(rules: Ruleset) -> dict[str, Sequence[str] | None]:
    """The choices that depend on the game. None leaves out a field that could do nothing in it."""
    rolls = list(rules.roll_types) or None
    degrees = [
        degree for kind in rules.roll_types.values() if kind.name == "attack" for degree in kind.degrees[-1:]
    ]
    return {
        "if": [*_CONDITIONS, *degrees],
        "advantage": rolls,
        "disadvantage": rolls,
        "resist": rules.damage_types,
        "on": moment_names(rules.moments),
        "test": () if rules.chains["roll_test"] else None,
        "effect": [condition.name for condition in rules.conditions.declared.values()],
        "grant": rules.turn_parts or ["action"],
    }


def fits_the_form(rule: Mapping[str, Any]) -> bool:
    """Whether the form can show all of a rule, and so loses nothing of it."""
    simple = {key: value for key, value in _flattened(rule).items() if key not in ("id", *_FLAGS)}
    stats = simple.pop("stats", {})
    return (
        all(key in _FIELDS and type(value) in (str, int) for key, value in simple.items())
        and isinstance(stats, dict)
        and all(name.isidentifier() for name in stats)
    )


def _spelled_stats(stats: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={n:+}" if type(n) is int else f"{name}={n}" for name, n in stats.items())


def _number_or_text(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) else text


def _read_stats(text: str, example: str) -> dict[str, int | str]:
    """A sign is needed: `at=2` could mean "two more" or "two"."""
    matches = list(_STAT_CHANGE.finditer(text))
    if "".join(match[0] for match in matches) != text:
        raise Refusal("Write each stat with its change and its sign, as in: {example}", example=example)
    return {match[1]: _number_or_text(match[2].replace(" ", "")) for match in matches}


def _free_id(session: Session, title: str) -> str:
    table = session.table
    taken = {plugin.id for plugin in table.rules.library.all(table.campaign)}
    taken |= {str(rule.get("id")) for rule in table.campaign.rules}
    base = nearest_id(title[:30]) or "rule"
    return next(name for n in count(1) if (name := base if n == 1 else f"{base}-{n}") not in taken)


def _write_rule(session: Session, rule_id: str, rule: dict[str, Any] | None) -> str:
    """Add or replace a rule and switch it on, or with None delete it. Returns a refusal, or ""."""

    def change(tx: Transaction) -> None:
        campaign = tx.campaign
        ids = [old.get("id") for old in campaign.rules]
        index = ids.index(rule_id) if rule_id in ids else len(ids)
        others = tuple(other for other in campaign.house_rules if other != rule_id)
        tx.change(
            rules=(*campaign.rules[:index], *([rule] if rule else []), *campaign.rules[index + 1 :]),
            house_rules=(*others, rule_id) if rule else others,
            memory={key: value for key, value in campaign.memory.items() if key != switched_off_key(rule_id)},
        )
        if rule:
            tx.say("The house rule {id} is on.", id=plugin_name(rule_id))
        else:
            tx.say("The house rule {id} is deleted.", id=rule_id)

    return session.receive(
        session.table.apply(f"rule {'on' if rule else 'off'} {rule_id}", change, session.seat)
    )


def delete_rule(app: BaseApp, rule_id: str) -> None:
    if refusal := _write_rule(app.require_session(), rule_id, None):
        raise Refusal("{name}", name=refusal)


def open_rule_form(app: BaseApp, old: Mapping[str, Any] | None = None) -> None:
    session, old = app.require_session(), old or {}
    translate, rules = session.translate, session.table.rules
    numbers = [
        field.key
        for field in rules.stats
        if field.kind == "number" and field.key in rules.stat_columns(session.table.campaign)
    ]
    example = " ".join(
        f"{key}={shift}" for key, shift in zip(numbers or ["STAT"], ("-2", "+1"), strict=False)
    )
    values = {"title": old.get("id"), **_flattened(old), "stats": _spelled_stats(old.get("stats", {}))}
    own_choices = _choices_of(rules)
    tested = next((field.key for field in rules.stats if field.key.endswith("_save")), [*numbers, "STAT"][0])
    examples = {
        "say": "{who}",
        "test": f"{tested} 15" if "dc=" in rules.system.manifest.test_options else tested,
    }
    fields = [
        FormField(
            key,
            translate(label),
            spell(values.get(key)),
            partial(tuple, own_choices.get(key) or choices),
            help=translate(help.template, example=examples.get(key, example)),
        )
        for key, (label, help, choices) in _FIELDS.items()
        if own_choices.get(key, ()) is not None
    ]
    fields[-1:-1] = [
        flag_field(key, translate(label), is_on=bool(values.get(key))) for key, label in _FLAGS.items()
    ]
    worth = translate("Once it is saved, play the fight with it and without it.")
    fields.append(flag_field("forecast", translate("Forecast"), is_on=True, help=worth))

    def submit(typed: dict[str, str]) -> str | None:
        if not typed["title"]:
            return translate("Fill in: {label}", label=fields[0].label)
        rule = {"id": old.get("id") or _free_id(session, typed["title"])} | _rule_from(typed)
        try:
            if "stats" in rule:
                rule["stats"] = _read_stats(rule["stats"], example)
            compile_rule(rule, "").compile(session.table.rules)
        except LoadError as error:
            key = error.path[2:3] if error.path[:2] == ("test", "failure") else error.path[:1]
            label = next((field.label for field in fields if (field.key,) == key), "")
            return (
                translate("{name}: {problem}", name=label, problem=error.problem)
                if label
                else translate("Fill in what the rule does.")
            )
        except Refusal as refusal:
            return translate(refusal.text)
        if refusal_text := _write_rule(session, rule["id"], rule):
            return refusal_text
        form.close()
        for slip in rules.library.slips(session.table.campaign):
            if slip.path[:1] == ("rules",) and session.table.campaign.rules[int(slip.path[1])] == rule:
                session.warn(slip.problem)
        if typed["forecast"] == "yes":
            app.push_screen(ForecastScreen(session, switching=rule["id"]))
        return None

    form = Form(translate("House rule") if old else translate("New rule"), fields, submit)
    app.push_screen(form)
