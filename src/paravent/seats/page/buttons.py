"""A player's buttons. They come from the plugins' actions and commands, so every system has them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from paravent.core.actions.playing import actor_for
from paravent.core.language import rights
from paravent.core.language.parser import Call
from paravent.core.model.fields import PRICE
from paravent.core.model.state import Item
from paravent.core.rules.ruleset import Verb
from paravent.core.runtime.creature import Creature
from paravent.core.sheets import items, stacks
from paravent.core.sheets.treasure import coins, money_of, on_sale
from paravent.core.text.errors import Refusal
from paravent.core.text.spelling import always_quote
from paravent.seats.forms import UsageField, usage_fields
from paravent.seats.menus import commands_for, testable_stats
from paravent.seats.page.messages import Blank, Button, Pick, Thing
from paravent.seats.seat_view import SeatView
from paravent.seats.views.actions import ActionView, action_views
from paravent.seats.views.completion import Suggestions
from paravent.seats.views.scene import CreatureView

# Paravent's own that get a button, besides the plugins'.
_OWN_COMMANDS = ("test", "flee", "delay")
_MOST_PICKS = 120


def _without_price(item: Item) -> Item:
    return Item(item.name, {key: value for key, value in item.props.items() if key != PRICE.key})


class Buttons:
    def __init__(self, view: SeatView) -> None:
        self._view, self._tx, self._translate = view, view.tx, view.translate
        self.actor = actor_for(view.tx, None)
        self._own = [creature for creature in view.tx.here if view.tx.visibility.controls(creature.id)]
        self._allowed: dict[tuple[str, int], bool] = {}

    def _may(self, name: str, creature: Creature) -> bool:
        """Whether the command is Paravent's own, and may be given for this creature now."""
        if (name, creature.id) not in self._allowed:
            verb = self._tx.rules.verbs.get(name)
            self._allowed[name, creature.id] = bool(
                verb and not verb.plugin and self._has_right(verb, creature)
            )
        return self._allowed[name, creature.id]

    def _has_right(self, verb: Verb, creature: Creature) -> bool:
        try:
            rights.check_verb(self._tx, verb)
            rights.check_call(self._tx, verb, Call({"who": creature}))
        except Refusal:
            return False
        return True

    def _picks(self, rows: Iterable[CreatureView]) -> list[Pick]:
        def note(row: CreatureView) -> str:
            return (
                self._view.render(row.status)
                if row.life is None or row.down
                else f"{row.life}/{row.max_life}"
            )

        return [Pick(row.name, always_quote(row.name), note(row)) for row in rows][:_MOST_PICKS]

    def _word(self, creature: Creature) -> str:
        return always_quote(creature.name)

    # Actions

    def actions(self) -> list[Button]:
        """In a fight and out of its turn, a creature has only what can be played then."""
        if self._tx.fight is not None and not self._view.is_own_turn and not self._tx.chains["actions"]:
            return []
        found = action_views(self._tx, self.actor)
        return [self._action(a) for a in found if self._view.is_own_turn or a.obstacle is None]

    def _action(self, action: ActionView) -> Button:
        render, rows = self._view.render, self._view.scene.rows
        meant = [rows[key] for key in action.targets if key in rows]
        # An area may catch friends too.
        others = [row for row in rows.values() if action.most > 1 and row.id not in action.targets]
        target = Blank(
            self._translate("Target"), "", options=self._picks([*meant, *others]), most=max(1, action.most)
        )
        if action.is_attack and self._view.is_own_turn and self._tx.rules.has_attacks:
            verb = self._tx.rules.verbs["attack"]
            extras = list(self._blanks(verb, skipped=("target", "who", "item"), metres=action.range))
            line, blanks = "attack", [target, Blank("", "with ", value=always_quote(action.word)), *extras]
        else:
            line = f"act {always_quote(action.word)} by {self._word(self.actor)}"
            blanks = (
                [Blank(target.label, "on ", options=target.options, most=target.most)] if action.most else []
            )
        obstacle = render(action.obstacle or "") or (
            self._translate("Nobody is in reach.") if action.most and not target.options else ""
        )
        return Button(render(action.name), line, render(action.summary), obstacle, [] if obstacle else blanks)

    def done(self) -> Button | None:
        return Button(self._translate("End my turn"), "next") if self._view.is_own_turn else None

    # Other commands

    def others(self) -> list[Button]:
        if self._tx.fight is not None and not self._view.is_own_turn:
            verbs = [v for v in self._tx.rules.verbs.values() if v.plugin and v.command.players == "always"]
        else:
            verbs = [v for v in self._tx.rules.verbs.values() if v.plugin or v.command.name in _OWN_COMMANDS]
        verbs = [verb for verb in verbs if self._has_right(verb, self.actor)]
        if not verbs:
            return []
        offered = {creature: commands_for(self._tx, creature) for creature in self._own}
        return [button for verb in verbs if (button := self._command(verb, offered))]

    def _command(self, verb: Verb, offered: dict[Creature, list[Verb]]) -> Button | None:
        part = next((part for part in verb.grammar.parts if part.argument == "who"), None)
        subjects = [creature for creature, verbs in offered.items() if verb in verbs]
        if part and not part.optional and not subjects:
            return None
        blanks = list(self._blanks(verb, subjects=subjects if part and not part.optional else [self.actor]))
        if any(
            blank.kind == "choice" and not (blank.options or blank.value or blank.optional)
            for blank in blanks
        ):
            return None
        title, _, rest = self._translate(verb.command.summary).partition(". ")
        return Button(title.rstrip("."), verb.command.name, rest, blanks=blanks)

    def _blanks(
        self,
        verb: Verb,
        skipped: Iterable[str] = (),
        subjects: Iterable[Creature] = (),
        metres: int = 0,
    ) -> Iterator[Blank]:
        for field in (field for field in usage_fields(verb) if field.is_option or field.key not in skipped):
            if field.key == "who" and field.names_creature:
                picks = self._picks(self._view.scene.rows[creature.id] for creature in subjects)
                yield Blank(
                    self._translate("Who"),
                    field.prefix,
                    options=picks if len(picks) > 1 else [],
                    value=picks[0].word if len(picks) == 1 else "",
                )
            elif field.key == "range" and metres:
                # As for the app's plain attack, a weapon that has a range is shot from that far.
                yield replace(self._blank(verb, field), value=str(metres))
            else:
                yield self._blank(verb, field)

    def _blank(self, verb: Verb, field: UsageField) -> Blank:
        label, hole, prefix, optional = (
            self._translate(field.label),
            field.hole,
            field.prefix,
            field.is_optional,
        )
        if not hole:
            return Blank(label, prefix, "flag", optional=True)
        if field.names_creature:
            rows = self._view.scene.order if verb.command.name == "delay" else self._view.scene.rows.values()
            picks = self._picks(rows)
            return Blank(
                label, prefix, options=picks, most=len(picks) if hole.endswith("…") else 1, optional=optional
            )
        if hole in ("N", "xN"):
            return Blank(label, prefix, "number", optional=optional)
        fields = self._tx.rules.stats
        is_test = hole == "STAT" and verb.command.name == "test"
        words = (
            testable_stats(self._tx, self.actor)
            if is_test
            else Suggestions(self._tx, verb).values(hole, self.actor)
        )
        picks = [
            Pick(
                self._view.render(fields.label(word))
                if fields.find(word)
                else self._translate(word)
                if "{" not in word
                else word,
                always_quote(word),
            )
            for word in words[:_MOST_PICKS]
        ]
        is_listed = bool(picks) or is_test or hole in verb.command.complete
        return Blank(label, prefix, "choice" if is_listed else "text", picks, optional=optional)

    # Things

    def _receivers(self, giver: Creature) -> Blank:
        rows = (row for row in self._view.scene.rows.values() if row.id != giver.id)
        return Blank(
            self._translate("To"), "to ", options=self._picks(sorted(rows, key=lambda row: not row.is_known))
        )

    def _how_many(self, item: Item) -> list[Blank]:
        is_stack = item != stacks.with_count(self._tx.rules, item, 1)
        return [Blank(self._translate("How many"), "x", "number", optional=True)] if is_stack else []

    def for_item(self, owner: Creature, item: Item) -> list[Button]:
        translate, name, who = self._translate, always_quote(item.label), self._word(owner)
        is_usable = self._tx.chains["item_used"] or {"heal", "effect", "lasts"} & item.props.keys()
        is_spare = item.is_weapon and item is not owner.weapon and not item.get("broken")
        receivers = self._receivers(owner) if self._may("hand", owner) else None
        found = (
            is_usable
            and not item.is_weapon
            and self._may("use", owner)
            and Button(translate("Use"), f"use {who} {name}"),
            is_spare and self._may("wield", owner) and Button(translate("Wield"), f"wield {who} {name}"),
            receivers
            and receivers.options
            and Button(
                translate("Hand over"),
                f"hand {name}",
                blanks=[receivers, *self._how_many(item), Blank("", "by ", value=who)],
            ),
            self._may("drop", owner)
            and Button(translate("Drop"), f"drop {who} {name}", blanks=self._how_many(item)),
        )
        return [button for button in found if isinstance(button, Button)]

    def for_money(self, owner: Creature) -> list[Button]:
        if not (money_of(owner) and self._may("pay", owner)):
            return []
        to = self._receivers(owner)
        blanks = [
            Blank(self._translate("Amount"), "", "number"),
            Blank(to.label, to.prefix, options=to.options, optional=True),
        ]
        return [
            Button(
                self._translate("Pay"),
                f"pay {self._word(owner)}",
                self._view.render(coins(money_of(owner))),
                blanks=blanks,
            )
        ]

    def loot(self) -> list[Thing]:
        hoard, render, who = self._view.scene.loot, self._view.render, self._word(self.actor)
        things = [
            Thing(
                render(items.describe(self._tx, item)),
                [
                    Button(
                        self._translate("Take"),
                        f"take {who} {always_quote(item.label)}",
                        blanks=self._how_many(item),
                    )
                ]
                * self._may("take", self.actor),
            )
            for item in stacks.stacked(self._tx.rules, hoard.items)[:_MOST_PICKS]
        ]
        return things + [Thing(render(coins(hoard.money)))] * bool(hoard.money)

    def shop(self) -> list[Thing]:
        if not (money_of(self.actor) and self._may("buy", self.actor)):
            return []
        who, render = self._word(self.actor), self._view.render
        return [
            Thing(
                f"{render(items.describe(self._tx, _without_price(item)))} · {render(coins(price))}",
                [Button(self._translate("Buy"), f"buy {who} {always_quote(item.name)}")]
                * (price <= money_of(self.actor)),
            )
            for item, price in on_sale(self._tx)[:_MOST_PICKS]
        ]
