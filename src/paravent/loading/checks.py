"""The mistakes that a plugin's module can hold. Each is refused with the way to mend it."""

from __future__ import annotations

import inspect
import re
import sys
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, get_args, get_origin

from paravent.core.api.hookspecs import HOOKS
from paravent.core.commands import COMMANDS
from paravent.core.dice.notation import parse_dice
from paravent.core.model.fields import (
    ITEM_KEYS,
    LIFE,
    MAX_LIFE,
    NESTED_KINDS,
    SHEET_KEYS,
    Field,
    Fields,
    read_value,
)
from paravent.core.rules.faults import within
from paravent.core.rules.grammar import Grammar, argument_name, read_usage
from paravent.core.rules.manifest import Command, HouseRule, KeyBinding, Manifest, Players, System
from paravent.core.rules.moments import COMMON_MOMENTS, Moment, RollType
from paravent.core.rules.states import Condition, Conditions, Feature
from paravent.core.sheets.effects import modifier_key
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Text, tr
from paravent.core.text.spelling import fold, fold_key, hint
from paravent.core.text.values import read_choice, read_name, read_number
from paravent.loading.ids import check_id

_Parameter = inspect.Parameter


def check_module(module: ModuleType, manifest: Manifest) -> None:
    _check_manifest(manifest)
    _check_hooks(module)
    taken: set[str] = set()
    for command in manifest._commands:
        with within(tr('command "{usage}"', usage=command.usage)):
            _check_command(command, taken)
        taken.add(command.name)
    for binding in manifest._keys:
        with within(tr('key "{key}"', key=binding.key)):
            _check_binding(binding, manifest)
    for column in manifest._columns:
        with within(tr('column "{label}"', label=column.label)):
            _expect("label", column.label, str, '"…"')
            _check_call(column.cell, ["game", "creature"], {})
    for status in manifest._statuses:
        with within("status"):
            _expect("public", status.public, bool, "public=True")
            _check_call(status.text, ["game"], {})
    for pane in manifest._panes:
        with within(tr('pane "{title}"', title=pane.title)):
            _expect("title", pane.title, str, '"…"')
            _expect("public", pane.public, bool, "public=True")
            _check_call(pane.rows, ["game"], {})
    for advice in manifest._advice if isinstance(manifest, HouseRule) else ():
        with within("advice"):
            _check_call(advice, ["game"], {})
    for section in manifest._sections:
        with within(tr('section "{title}"', title=section.title)):
            _expect("title", section.title, str, '"…"')
            _expect("secret", section.secret, bool, "secret=True")
            _check_call(section.lines, ["game", "creature"], {})


def check_condition_names(declared: Iterable[Condition], known: Conditions, stats: Fields) -> None:
    """What conditions imply and shift must be there. For a house rule, it may be the system's."""
    for condition in declared:
        with within(f"conditions, {condition.name}"):
            for name in condition.implies:
                if known.find(name) is None:
                    _one_of("implies", name, [other.name for other in known.declared.values()])
            for name in condition.modifiers:
                with within("modifiers"):
                    if (key := modifier_key(stats, name)) != name:
                        raise Refusal('A stat goes by its key here. Write "{key}".', key=key)


def check_key(key: str, taken: Container[str]) -> None:
    """That of a stat, of a number on an item, or of an option."""
    if not key.isidentifier() or key != fold_key(key):
        raise Refusal("A key has lower-case letters, digits and _, and no accents.")
    if key in taken or key in ("dice", "choose"):
        raise Refusal("The name {name} is taken. Choose another.", name=key)


def check_catalog(language: str, catalog: Mapping[str, object]) -> None:
    for english, translated in catalog.items():
        _expect(f"{language}, {english}", translated, str, '"…"')


def _expect(key: str, value: object, kind: Any, example: str) -> None:
    if not isinstance(value, kind):
        raise Refusal(
            "{key} can't be {value}. Write it like this: {example}",
            key=key,
            value=repr(value)[:60],
            example=example,
        )


def _expect_list(key: str, value: Any, kind: type = str, example: str = '["…", "…"]') -> None:
    _expect(key, value, list | tuple | set | frozenset, example)
    for entry in value:
        _expect(key, entry, kind, example)


def _check_manifest(manifest: Manifest) -> None:
    check_id(manifest.id)
    for key in ("title", "description", "attack_options", "test_options"):
        _expect(key, getattr(manifest, key), str, '"…"')
    _expect_list("columns", manifest.columns)
    _expect("data", manifest.data, Mapping, '{"items": {…}}')
    _expect("schema", manifest.schema, type | None, "schema=MyDataclass")
    _expect("translations", manifest.translations, Mapping, '{"fr": {"…": "…"}}')
    for catalog in manifest.translations.values():
        _expect("translations", catalog, Mapping, '{"fr": {"…": "…"}}')
    if isinstance(manifest, HouseRule):
        _expect_list("systems", manifest.systems)
        _expect_list("default_for", manifest.default_for)
    if isinstance(manifest, System):
        _expect("armour", manifest.armour, str, '"…"')
        _expect("bestiary", manifest.bestiary, Mapping, '{"Wolf": {"life": 11}}')
        _check_words_of_notes(manifest)
        _expect("gamebook", manifest.gamebook, bool, "gamebook=True")
        for key in ("has_life", "has_fights"):
            _expect(key, getattr(manifest, key), bool, f"{key}=False")
        _expect("down", manifest.down, str, '"dead"')
        read_name(manifest.down, "down")
        _expect_list("turn_parts", manifest.turn_parts)
        _check_moments(manifest)
    _expect_list("damage_types", manifest.damage_types, str, '["fire", "cold"]')
    for name in manifest.damage_types:
        read_name(name, "damage_types")
    _check_fields("stats", manifest.stats, {*SHEET_KEYS, "life", "max_life"} - {"kind"})
    _check_fields("item_stats", manifest.item_stats, ITEM_KEYS)
    _check_fields("options", manifest.options, ())
    _check_conditions(manifest)
    _expect_list("features", manifest.features, Feature, '[Feature("Rage", cases=[{…}])]')
    for feature in manifest.features:
        read_name(feature.name, "features")
    for command in (command for command in COMMANDS if command.takes):
        with within(command.takes):
            if re.sub(r"\[[^\[\]]+\]", "", options := getattr(manifest, command.takes)).strip():
                raise Refusal("Put each option in square brackets, as in [aimed] [range=N].")
            _check_usage(f"{command.usage} {options}")


def _check_words_of_notes(system: System) -> None:
    _expect("other_names", system.other_names, Callable, 'lambda: {"Warg": "Wolf"}')
    _expect("coins", system.coins, Mapping, '{"gp": 1, "sp": 0.1}')
    for name, worth in system.coins.items():
        read_name(name, "coins")
        _expect("coins", worth, int | float, '{"gp": 1, "sp": 0.1}')


def _check_moments(system: System) -> None:
    if type(system.round_seconds) not in (int, float) or not 0.1 <= system.round_seconds <= 3600:
        raise Refusal("round_seconds takes a number from 0.1 to 3600.")
    _expect_list("moments", system.moments, Moment, '[Moment("rest")]')
    # The attack's roll has the name of the moment that follows an attack.
    taken = set(COMMON_MOMENTS)
    for moment in system.moments:
        with within(f"moments, {moment.name}"):
            is_attack = isinstance(moment, RollType) and moment.name == "attack"
            if check_id(moment.name) in taken and not is_attack:
                raise Refusal("The name {name} is taken. Choose another.", name=moment.name)
            taken.add(moment.name)
            _check_fields("facts", moment.facts, ())
            if isinstance(moment, RollType):
                parse_dice(moment.dice)
                _expect_list("degrees", moment.degrees)
                _one_of("success", moment.success, moment.degrees[1:])
    for fact in system._facts:
        with within(f"fact, {fact.field.key}"):
            check_key(fact.field.key, ())
            _one_of("of", fact.of, ("attack", "creature"))
            _check_call(fact.read, ["game", fact.of], {})


def _check_conditions(manifest: Manifest) -> None:
    _expect_list("conditions", manifest.conditions, Condition, '[Condition("prone")]')
    taken = set()
    for condition in manifest.conditions:
        with within(f"conditions, {condition.name}"):
            for key in ("name", "description"):
                _expect(key, getattr(condition, key), str, '"…"')
            if (name := fold(read_name(condition.name))) in taken:
                raise Refusal("The name {name} is taken. Choose another.", name=condition.name)
            taken.add(name)
            _expect_list("implies", condition.implies)
            _expect_list("aliases", condition.aliases)
            _expect("modifiers", condition.modifiers, Mapping, '{"attack": -2}')
            for stat, shift in condition.modifiers.items():
                _expect("modifiers", stat, str, '{"attack": -2}')
                _expect("modifiers", shift, int, '{"attack": -2}')
                read_number(stat, shift)
    if isinstance(manifest, System):
        stats = Fields([LIFE, MAX_LIFE, *manifest.stats], is_open=manifest.open_stats, reserved=SHEET_KEYS)
        check_condition_names(manifest.conditions, Conditions(manifest.conditions, lambda name: ()), stats)


def _check_fields(group: str, fields: Sequence[Field], reserved: Iterable[str]) -> None:
    _expect_list(group, fields, Field, '[Field("luck", "Luck")]')
    taken = set(reserved)
    for field in fields:
        with within(f"{group}, {field.key}"):
            _expect("key", field.key, str, '"luck"')
            check_key(field.key, taken)
            taken.add(field.key)
            _check_field(field)
            if field.kind in NESTED_KINDS and group != "stats":
                raise Refusal('The kind "{kind}" is only for stats.', kind=field.kind)
            _expect("secret", field.secret, bool, "secret=True")
            if field.secret and group != "stats":
                raise Refusal("Only a creature's stat can be secret.")


def _check_field(field: Field) -> None:
    for key in ("label", "short"):
        _expect(key, getattr(field, key), str, '"…"')
    for key in ("minimum", "maximum"):
        _expect(key, getattr(field, key), int | None, "3")
    _expect_list("choices", field.choices)
    _expect_list("aliases", field.aliases)
    _one_of("kind", field.kind, ("number", "dice", "flag", "text", *NESTED_KINDS))
    if field.only is not None:
        _one_of("only", field.only, ("heroes", "monsters"))
    if field.choices and field.kind not in ("text", "list"):
        raise Refusal('choices needs the kind "text" or "list".')
    if field.schema is not None and field.kind != "table":
        raise Refusal('schema needs the kind "table".')
    if get_origin(field.schema) is None:
        _expect("schema", field.schema, type | None, "schema=dict[str, MyDataclass]")
    if field.default is not None and field.kind in NESTED_KINDS:
        raise Refusal("A list or a table has no default. Remove it.")
    if field.default is not None:
        value = read_value(field, field.default)
        _expect("default", field.default, type(value), repr(value))


def _one_of(key: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        meant = read_choice(key, str(value), choices)
        raise Refusal('{key} can\'t be "{value}". {hint}', key=key, value=value, hint=hint(meant, choices))


def drawing_functions(manifest: Manifest) -> list[tuple[Text | str, object]]:
    """The functions of its columns, statuses, panes and sections, each after the name of its place."""
    return [
        *((tr('column "{label}"', label=column.label), column.cell) for column in manifest._columns),
        *(("status", status.text) for status in manifest._statuses),
        *((tr('pane "{title}"', title=pane.title), pane.rows) for pane in manifest._panes),
        *((tr('section "{title}"', title=part.title), part.lines) for part in manifest._sections),
    ]


def _hook_functions(module: ModuleType) -> dict[str, Any]:
    return {
        name: f for name, f in vars(module).items() if inspect.isroutine(f) and hasattr(f, "paravent_impl")
    }


def _check_hooks(module: ModuleType) -> None:
    hooks = _hook_functions(module)
    for name, function in hooks.items():
        with within(name):
            _check_hook(function.paravent_impl.get("specname") or name, function)
    for part in [m for name, m in list(sys.modules.items()) if name.startswith(f"{module.__name__}.")]:
        for name, function in _hook_functions(part).items():
            if function not in hooks.values():
                raise Refusal(
                    "The hook {name} would never run. In __init__.py, add: from {module} import {name}",
                    name=name,
                    module=part.__name__,
                )


def _signature(function: Callable[..., object]) -> inspect.Signature:
    """Python 3.14 would evaluate the annotations, which may name what only TYPE_CHECKING imports."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def _check_hook(name: str, function: Any) -> None:
    # Whether a system publishes that moment is checked when a campaign plays the plugin.
    spec = HOOKS.get(name, HOOKS["on_down"] if name.startswith("on_") else None)
    if spec is None:
        raise Refusal("There is no such hook. {hint}", hint=hint(name, HOOKS))
    if function.paravent_impl.get("wrapper") or function.paravent_impl.get("hookwrapper"):
        raise Refusal("A hook can't be a wrapper. To come after the others, use @hookimpl(trylast=True).")
    _check_plain(function)
    known = list(_signature(spec).parameters)
    for parameter in _signature(function).parameters.values():
        if parameter.name not in known:
            advice = hint(parameter.name, known)
            raise Refusal("This hook has no argument {name}. {hint}", name=parameter.name, hint=advice)
        if parameter.default is not _Parameter.empty or parameter.kind > _Parameter.POSITIONAL_OR_KEYWORD:
            raise Refusal(
                "{name} would never be given. Write it with no default and no *.", name=parameter.name
            )


def _check_plain(function: Callable[..., object]) -> None:
    kinds = (inspect.iscoroutinefunction, inspect.isasyncgenfunction, inspect.isgeneratorfunction)
    if any(is_kind(function) for is_kind in kinds):
        raise Refusal("It must be a plain function. Remove async or yield.")


def _check_usage(usage: str) -> Grammar:
    grammar = read_usage(usage)
    for key, hole in grammar.options.items():
        if not re.fullmatch(r"[a-z][\w-]*=(?:[A-Z]+…?|[\w-]+(?:\|[\w-]+)+)", f"{key}={hole}"):
            raise Refusal('I can\'t read "{words}". Write an option as in [rounds=N].', words=f"{key}={hole}")
        if argument_name(key) in ("dice", "choose", *(part.argument for part in grammar.parts)):
            raise Refusal("The name {name} is taken. Choose another.", name=key)
    if grammar.takes_text and (
        grammar.options or grammar.pairs or sum(bool(p.hole) for p in grammar.parts) > 1
    ):
        raise Refusal("TEXT takes the whole line. Beside other placeholders, use NAME.")
    return grammar


def _check_command(command: Command, taken: set[str]) -> None:
    _expect("usage", command.usage, str, '"bless WHO"')
    _expect("summary", command.summary, str, '"…"')
    grammar = _check_usage(command.usage)
    if command.name in taken:
        raise Refusal("The name {name} is taken. Choose another.", name=command.name)
    _one_of("players", command.players, get_args(Players))
    _expect("complete", command.complete, Mapping, '{"SPELL": function}')
    placeholders = [*(part.hole for part in grammar.parts if part.hole), *grammar.options.values()]
    for hole, listing in command.complete.items():
        _one_of("complete", hole, placeholders)
        _expect("complete", listing, Callable, '{"SPELL": function}')
    if command.offered is not None:
        _expect("offered", command.offered, Callable, "offered=lambda game, creature: creature.is_hero")
        with within("offered"):
            _check_call(command.offered, ["game", "creature"], {})
    _check_call(command.run, ["game"], grammar.arguments())


def _check_binding(binding: KeyBinding, manifest: Manifest) -> None:
    for key, value in vars(binding).items():
        _expect(key, value, str, '"…"')
    if not re.fullmatch("[A-Za-z]", binding.key):
        raise Refusal("A plugin's key is one letter, from a to z or from A to Z.")
    if [other.key for other in manifest._keys].count(binding.key) > 1:
        raise Refusal("{key} is given twice. Keep one.", key=binding.key)
    if binding.name and not re.fullmatch("[a-z][a-z0-9-]*", binding.name):
        raise Refusal("Its name has lower-case letters, digits and dashes.")
    usages = {c.name: f"{c.usage} {getattr(manifest, c.takes, '')}" for c in (*COMMANDS, *manifest._commands)}
    _one_of("command", binding.command, list(usages))
    if binding.ask:
        grammar = read_usage(usages[binding.command])
        _one_of("ask", binding.ask, [name for name in grammar.arguments() if name not in grammar.pairs])


def _check_call(function: Callable[..., object], first: list[str], named: Mapping[str, bool]) -> None:
    """`named` says of each argument whether it is always given."""
    _check_plain(function)
    signature = _signature(function)
    try:
        signature.bind(*first, **named)
        signature.bind(*first, **{name: True for name, always in named.items() if always})
    except TypeError:
        always = [name for name in named if named[name]]
        wanted = ", ".join([*first, *always, *(f"{name}=None" for name in named if not named[name])])
        raise Refusal(
            "Its function takes the wrong arguments. Write: def {name}({wanted})",
            name=getattr(function, "__name__", "run"),
            wanted=wanted,
        ) from None
