"""A campaign's rules that are data, and the index of those that each sheet carries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from paravent.core.api.game import Game
from paravent.core.api.hookspecs import hookimpl
from paravent.core.cases import uses
from paravent.core.cases.carrier import Carrier, HeldStep
from paravent.core.cases.situation import Situation
from paravent.core.cases.values import RuleTexts
from paravent.core.combat import rerolls
from paravent.core.model.fields import FEATURES
from paravent.core.model.state import Campaign, Effect
from paravent.core.rulebook import narrowing, standing
from paravent.core.rulebook.blows import granted_defences
from paravent.core.rulebook.compiled import declared_carriers
from paravent.core.rulebook.definitions import Definition, item_definition, read_definitions
from paravent.core.rulebook.hooks import hooks_for
from paravent.core.rulebook.matching import Found
from paravent.core.rulebook.narrowing import Index, index_of
from paravent.core.rules.facts import Facts
from paravent.core.rules.faults import within
from paravent.core.rules.manifest import Manifest
from paravent.core.rules.plugin import BadRule, Plugin
from paravent.core.rules.ruleset import Ruleset
from paravent.core.runtime import hooks
from paravent.core.runtime.creature import Creature
from paravent.core.runtime.in_play import InPlay
from paravent.core.sheets.damage import Damage
from paravent.core.text.errors import Refusal
from paravent.core.text.messages import Listing, Text, tr
from paravent.core.text.spelling import fold, hint

# A house rule's steps at these points go with the carried ones, since all of them must be weighed together.
_POOLED = ("defence", "uses", "actions")


class Rulebook:
    """A `Ruleset` makes one in two stages, since rules may name the conditions that the campaign defines."""

    def __init__(self, rules: Ruleset, campaign: Campaign) -> None:
        self._rules, self._texts = rules, RuleTexts()
        self._own = [
            *read_definitions("feature", campaign.features, ("features",), self._texts),
            *read_definitions("condition", campaign.conditions, ("conditions",), self._texts),
        ]
        declared = {
            kind: [d.declared() for d in self._own if d.kind == kind] for kind in ("feature", "condition")
        }
        manifest = Manifest("(carried)", "", features=declared["feature"], conditions=declared["condition"])
        manifest.section("Features")(self._sheet_lines)
        # It stands in the chains of hooks for all carried rules, and holds the campaign's own words.
        self.plugin = Plugin(
            manifest,
            None,
            "",
            {},
            lambda language: self._texts.translations.get(language, {}),
            logs_own_changes=True,
        )
        self._own += [
            item_definition(item.name, item.cases, ("items", index), self._texts)
            for index, item in enumerate(campaign.items)
            if item.cases
        ]
        # By kind and folded name. `_spelled` has them by their translated names, once one is asked for.
        self._carriers: dict[tuple[str, str], Carrier] = {}
        self._spelled: dict[tuple[str, str], Carrier | None] = {}
        # The campaign's own, for the checks of their names.
        self.own_carriers: list[Carrier] = []
        self.has_secrets = False
        self._everyone: list[HeldStep] = []
        self._of_house_rules: list[HeldStep] = []
        self._rerolls: list[tuple[HeldStep, None]] = []
        # The keys that any index could have.
        self._keys: frozenset[str] = frozenset()
        self._in_play = cache(self._work_out_in_play)
        self.index_in_use = cache(self._work_out_index_in_use)

    def compile(self) -> list[tuple[Plugin, object]]:
        """Each plugin with the holder of its hooks, in calling order. Carried rules follow the system."""
        rules, hooked = self._rules, list[tuple[Plugin, object]]()
        for plugin in rules.plugins:
            hooked.append((plugin, self._house_hooks(plugin) if plugin.bind else plugin.hooks))
            self._add_declared(plugin)
        for definition in self._own:
            self.own_carriers.append(self._add(definition, rules.system))
        _check_implied(rules, self._own)
        steps = [HeldStep(step, carrier) for carrier in self._carriers.values() for step in carrier.steps]
        self._keys = frozenset(index_of([*steps, *self._everyone]))
        carried = hooks_for(self.find, narrowing.reaches_of(self._keys), is_carried=True)
        if rules.lists_features:
            vars(carried)["complete_sheet"] = hookimpl(
                lambda game, stats, given: self._check_sheet(game, stats, given)
            )
        hooked.insert(1, (self.plugin, carried))
        return hooked

    def _house_hooks(self, plugin: Plugin) -> object:
        assert plugin.bind is not None
        carrier, *defined = plugin.bind(self._rules)
        for one in (carrier, *defined):
            one.plugin = plugin
        for one in defined:
            self._register(one)
        index = Index()
        for step in carrier.steps:
            held = HeldStep(step, carrier, None, carrier.uses)
            if step.bonus_type or step.point in _POOLED or step.key == "recovers":
                self._everyone.append(held)
            else:
                index.setdefault(step.point, []).append((held, None))
                self._of_house_rules.append(held)
        self._rerolls += index.get("reroll", ())
        return hooks_for(lambda point, subject, other, used: index.get(point, ()), index, is_carried=False)

    def _add_declared(self, plugin: Plugin) -> None:
        try:
            carriers = declared_carriers(plugin, self._rules, self._texts)
        except Refusal as refusal:
            problem = tr("The rules of {id} are wrong: {problem}", id=plugin.id, problem=refusal.text)
            raise Refusal(problem) from refusal
        for carrier in carriers:
            carrier.plugin = plugin
            self._register(carrier)

    def _add(self, definition: Definition, plugin: Plugin) -> Carrier:
        carrier = definition.compile(self._rules)
        carrier.plugin = plugin
        self._register(carrier)
        return carrier

    def _register(self, carrier: Carrier) -> None:
        """A later definition replaces an earlier one of its name, so that a campaign's own wins."""
        self._carriers[carrier.kind, fold(carrier.name)] = carrier
        self.has_secrets |= carrier.is_secret

    def carrier(self, kind: str, name: str) -> Carrier | None:
        """The carrier that has this name, in any language."""
        if found := self._carriers.get((kind, fold(name))):
            return found
        if (kind, "") not in self._spelled:
            self._spelled[kind, ""] = None
            for (own_kind, _), carrier in self._carriers.items():
                for word in self._rules.spellings(carrier.name) if own_kind == kind else ():
                    self._spelled[kind, fold(word)] = carrier
        return self._spelled.get((kind, fold(name)))

    def is_secret(self, kind: str, name: str) -> bool:
        """Whether players may not know of the feature or the condition of this name."""
        return self.has_secrets and (carrier := self.carrier(kind, name)) is not None and carrier.is_secret

    def feature_names(self) -> list[str]:
        return [carrier.name for carrier in self._carriers.values() if carrier.kind == "feature"]

    def unknown_feature(self, name: str) -> Text | None:
        """What to say of a name on a sheet, if no feature has it."""
        if self.carrier("feature", name):
            return None
        return tr(
            'No feature is called "{name}", so it does nothing. {hint}',
            name=name,
            hint=hint(name, self.feature_names()),
        )

    def _check_sheet(self, game: Game, stats: dict[str, Any], given: frozenset[str]) -> None:
        """A name that no feature has stays on the sheet, since its feature may be written later."""
        for name in stats.get(FEATURES.key, ()) if FEATURES.key in given else ():
            if problem := self.unknown_feature(name):
                game.say("{problem}", problem=problem, secret=True)

    def _sheet_lines(self, game: Game, creature: Creature) -> list[Text]:
        """The uses left and the description of each feature that the sheet lists, and house rules' uses."""
        names = creature.words(FEATURES.key) if self._rules.lists_features else ()
        listed = [carrier for name in names if (carrier := self.carrier("feature", name))]
        is_gm = game._tx.seat.is_gm
        texts = {f.name: f.description for plugin in self._rules.translated for f in plugin.manifest.features}
        lines: dict[Carrier, list[Text]] = {
            held.carrier: [tr("{left} of {uses} left.", left=uses.left(creature, held), uses=held.uses)]
            for held in self.with_uses(creature)
            if held.carrier in listed or (held.carrier.kind == "rule" and (is_gm or not held.step.is_secret))
        }
        for carrier in (carrier for carrier in listed if texts.get(carrier.name)):
            lines.setdefault(carrier, []).append(tr(texts[carrier.name]))
        return [
            tr("{name}: {problem}", name=carrier.label, problem=Listing(tuple(parts), " "))
            for carrier, parts in lines.items()
        ]

    # The index of a sheet

    def carried_by(self, creature: Creature) -> Index:
        if creature._carried is None:
            facts = creature._of_sheet = creature._of_sheet or self._rules.facts.of(creature._sheet)
            if (index := facts.get(Rulebook)) is None:
                with standing.Reading(creature):
                    index = facts[Rulebook] = index_of([*self._held_by(creature), *self._everyone])
            creature._carried = index
        found: Index = creature._carried
        return found

    def _features_of(self, creature: Creature) -> dict[Carrier, int]:
        listed = dict.fromkeys(creature.words(FEATURES.key), 0) if self._rules.lists_features else {}
        named = hooks.consult(creature._tx, "features", listed, _are_features, creature)
        found = ((self.carrier("feature", name), count) for name, count in named.items())
        return {carrier: count or carrier.uses for carrier, count in found if carrier}

    def _held_by(self, creature: Creature) -> Iterator[HeldStep]:
        """Two items of one name, and two sources of one condition, count once."""
        for feature, count in self._features_of(creature).items():
            yield from (HeldStep(step, feature, None, count) for step in feature.steps)
        names = {item.name: None for item in creature.items if not item.get("broken")}
        for item in filter(None, dict.fromkeys(self.carrier("item", name) for name in names)):
            yield from (HeldStep(step, item) for step in item.steps)
        brought: dict[Carrier, list[Effect]] = {}
        for effect in sorted(creature._sheet.effects, key=lambda effect: -effect.value):
            for name in self._rules.conditions.implied_by(effect.name) or [effect.name]:
                if condition := self.carrier("condition", name):
                    brought.setdefault(condition, []).append(effect)
        for condition, effects in brought.items():
            for step in condition.steps:
                for effect in effects if "source" in step.reads else effects[:1]:
                    yield HeldStep(step, condition, effect)

    def find(self, point: str, subject: Creature, other: Creature | None = None, used: Any = None) -> Found:
        """The steps of the subject, those that reach it from `other` or from an ally, then those of `used`.

        `used` is the attack or the roll that is under way, which may have a feature of its own.
        """
        reaches = subject._tx.in_play.reaches
        if point not in reaches:
            return ()
        found: Found = (subject._carried or self.carried_by(subject)).get(point, ())
        against, allies = reaches[point]
        if (
            against
            and other is not None
            and (theirs := (other._carried or self.carried_by(other)).get(against))
        ):
            found = [*found, *((held, other) for held, _ in theirs)]
        if allies:
            found = [*found, *self._from_allies(allies, subject)]
        if used is not None and (name := used.feature) and (index := self.index_in_use(name)):
            user = used.attack.attacker if used.attack else used.other
            own = index.get(point if user is subject else against, ()) if user in (subject, other) else ()
            found = [*found, *((held, None if user is subject else user) for held, _ in own if user)]
        return found

    def of_ended(self, point: str, bearer: Creature, effect: Effect) -> Found:
        """The steps of a condition whose last source has just ended."""
        carrier = None if bearer.has_effect(effect.name) else self.carrier("condition", effect.name)
        if carrier is None:
            return ()
        return [
            (HeldStep(s, carrier, effect), None) for s in carrier.steps if s.point == point and not s.reach
        ]

    def _from_allies(self, key: str, subject: Creature) -> Iterator[tuple[HeldStep, Creature]]:
        for ally in subject._tx.here:
            if ally.side == subject.side and not (ally.is_down or ally.is_absent):
                yield from ((held, ally) for held, _ in self.carried_by(ally).get(key, ()))

    def _work_out_index_in_use(self, name: str) -> Index | None:
        feature = self.carrier("feature", name)
        if feature is None:
            return None
        return index_of(HeldStep(step, feature, None, feature.uses) for step in feature.steps)

    # The rules that are in play

    def in_play(self, creatures: Iterable[Creature] | None = None) -> InPlay:
        """With `creatures`, only the carried rules that they bring."""
        if creatures is None:
            return self._in_play(None)
        return self._in_play(frozenset(key for creature in creatures for key in self.carried_by(creature)))

    def widened(self, in_play: InPlay, index: Index) -> InPlay:
        keys = in_play.keys
        return in_play if keys is None or keys.issuperset(index) else self._in_play(keys.union(index))

    def _work_out_in_play(self, keys: frozenset[str] | None) -> InPlay:
        chains, known = self._rules.chains, self._keys if keys is None else keys
        reaches = narrowing.reaches_of(known)
        watches = narrowing.watches_of(known) | standing.watched(held.step for held in self._of_house_rules)
        if keys is not None:
            # The hook of defences also marks damage as defended, whoever has any.
            chains = narrowing.chains_for({*reaches, *self._keys & {"defence"}}, chains, self.plugin)
        return InPlay(keys, chains, reaches, watches, self._rerolled(with_carried="reroll" in reaches))

    def _rerolled(self, *, with_carried: bool) -> frozenset[str]:
        if self._has_reroll_function:
            return frozenset(rerolls.KINDS)
        steps = [held.step for held in self._everyone] + [held.step for held, _ in self._rerolls]
        steps += [step for carrier in self._carriers.values() for step in carrier.steps if with_carried]
        return frozenset(kind for step in steps for kind in step.rerolls)

    @cached_property
    def _has_reroll_function(self) -> bool:
        """Whether a plugin has a `reroll` in Python, which may want any dice."""
        return not all(impl.plugin.is_data for impl in self._rules.chains["reroll"])

    # What the rest of the core asks

    def facts_as_things_stand(self, creature: Creature, facts: Facts) -> Facts:
        """The facts of a sheet, kept apart for each set of changes to its numbers that is in force."""
        if "allies" in creature._tx.in_play.watches:
            return {}
        if standing.KEY not in facts:
            index = self.carried_by(creature)
            held = [held for point in standing.POINTS for held, _ in index.get(point, ())]
            facts[standing.KEY] = standing.unsteady([*held, *self._of_house_rules])
        return standing.facts_for(creature, facts)

    def defences(self, damage: Damage) -> dict[int, set[str]]:
        """By the index of a part, the defences that rules give against it."""
        found = self.find("defence", damage.target, damage.attacker, damage.roll)
        return granted_defences(found, damage) if found else {}

    def may_reroll(self, kind: str, first: Creature, second: Creature | None, attack: Any) -> bool:
        """False if no rule could reroll the dice of this kind of either creature, whatever they show."""
        if self._has_reroll_function:
            return True
        tx = first._tx
        situation = Situation(tx.game, first, second, attack)
        for roller, other in ((first, second), (second, first)) if second else ((first, None),):
            carried = self.find("reroll", roller, other) if "reroll" in tx.in_play.reaches else ()
            for held, bearer in (*carried, *self._rerolls):
                if kind in (step := held.step).rerolls:
                    situation.held, situation.who, situation.subject = held, bearer or roller, roller
                    situation.other = roller if step.reach == "against" else other
                    if step.before_dice is None or step.before_dice(situation):
                        return True
        return False

    def has_feature(self, creature: Creature, name: str) -> bool:
        carrier = self.carrier("feature", name)
        return carrier is not None and carrier in self._features_of(creature)

    def with_uses(self, creature: Creature) -> list[HeldStep]:
        return [held for held, _ in self.carried_by(creature).get("uses", ())]

    def uses_left(self, creature: Creature, name: str) -> int | None:
        carrier = self.carrier("feature", name)
        return next((uses.left(creature, h) for h in self.with_uses(creature) if h.carrier is carrier), None)

    def recover(self, creature: Creature, moment: str) -> None:
        for held, _ in self.carried_by(creature).get(f"on {moment}", ()):
            if held.step.key == "recovers":
                held.step.act(Situation(creature._tx.game, creature, held=held))


def _are_features(value: dict[object, object]) -> bool:
    return all(isinstance(name, str) and type(count) is int for name, count in value.items())


def _check_implied(rules: Ruleset, definitions: Sequence[Definition]) -> None:
    known = [condition.name for condition in rules.conditions.declared.values()]
    for definition in (definition for definition in definitions if definition.kind == "condition"):
        for name in definition.declared().implies:
            if rules.conditions.find(name) is None:
                with within(definition.name):
                    problem = tr('There is no "{name}" here. {hint}', name=name, hint=hint(name, known))
                    raise BadRule(problem, definition.keys.place("implies"))
