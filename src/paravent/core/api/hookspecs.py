"""The hooks. A plugin's function takes any of a hook's arguments, by name.

Each hook runs the `tryfirst` functions, the system's, the house rules' by id, then the `trylast` ones: the
order in which a campaign lists its rules never matters. A hook with a `value` passes it down that chain:
each function returns a new one, or None to leave it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from collections.abc import Iterable

    from paravent.core.api.game import Game
    from paravent.core.combat.attack import Attack
    from paravent.core.combat.rolls import Roll
    from paravent.core.model.state import Item, Kind, Value
    from paravent.core.rules.action import Action, Choice
    from paravent.core.rules.states import LifeState
    from paravent.core.runtime.creature import Creature
    from paravent.core.runtime.moments import Event
    from paravent.core.sheets.damage import Damage

hookspec = pluggy.HookspecMarker("paravent")
hookimpl = pluggy.HookimplMarker("paravent")


@hookspec
def complete_sheet(game: Game, kind: Kind, stats: dict[str, Value], given: frozenset[str]) -> None:
    """A sheet is made, changed or loaded. Fill in `stats`, or refuse. `given` are the keys just set."""


@hookspec
def stat_value(game: Game, creature: Creature, stat: str, value: int) -> int | None:
    """A number in force, after effects. Panes call it too: roll nothing and change nothing."""


@hookspec
def stat_in_roll(game: Game, creature: Creature, stat: str, value: int) -> int | None:
    """What a stat adds to dice that name it, as in `d20+dex`, from its number in force or else 0."""


@hookspec
def secret_stats(game: Game, creature: Creature) -> Iterable[str] | None:
    """The stats of a creature that only the GM may know, beside those whose field is `secret`."""


@hookspec
def features(game: Game, creature: Creature, value: dict[str, int]) -> dict[str, int] | None:
    """Its features by name, from its `features` stat, each with its own uses or 0. Read its sheet alone."""


@hookspec
def joins_fight(game: Game, creature: Creature, value: bool) -> bool | None:
    """Whether a creature enters a fight that starts, or that is on when it arrives."""


@hookspec
def fight_starting(game: Game, creatures: list[Creature]) -> None:
    """A fight starts with these creatures. There is no order yet."""


@hookspec
def initiative(game: Game, creature: Creature, value: int) -> int | None:
    """A creature's score in the order, from 0. The highest goes first."""


@hookspec
def initiative_group(game: Game, creature: Creature, value: str) -> str | None:
    """A name, from "". Those with the same one share the first one's score, and play one after the other."""


@hookspec
def tie_break(game: Game, creature: Creature, value: tuple[int, ...]) -> tuple[int, ...] | None:
    """Numbers that settle equal initiative, from `()`. The highest goes first."""


@hookspec
def draw_lots(game: Game, value: list[Creature]) -> list[Creature] | None:
    """The order of creatures that still tie when a fight starts, from their order of arrival."""


@hookspec
def round_started(game: Game) -> None:
    """A round has begun, and no turn yet."""


@hookspec
def turn_started(game: Game, creature: Creature) -> None:
    """A turn has begun, once a round. If the creature leaves, goes down or acts here, the turn passes."""


@hookspec
def turn_ended(game: Game, creature: Creature) -> None:
    """A turn is over."""


@hookspec
def round_ended(game: Game) -> None:
    """The last turn of a round is over."""


@hookspec
def fight_ended(game: Game, xp: int | None) -> None:
    """The GM said `end`, maybe with `xp=`. Those who are down are still there."""


@hookspec
def fresh_start(game: Game, creature: Creature) -> None:
    """A forecast starts afresh, and has given back its life. Restore what else it has spent."""


@hookspec
def between_fights(game: Game, creature: Creature) -> None:
    """In a forecast of a day, a fight is won, and its party sees to one of its own."""


@hookspec
def supplies(game: Game, creature: Creature, value: dict[str, int]) -> dict[str, int] | None:
    """What a creature has left to spend in a day, by name, from its remedies. Change nothing."""


@hookspec
def turn_budget(game: Game, creature: Creature, value: dict[str, int]) -> dict[str, int] | None:
    """What a creature may spend from the start of a turn to the next, from `{"action": 1}`."""


@hookspec
def action_size(game: Game, creature: Creature, value: int) -> int | None:
    """How much of the budget's `action` a rule's whole action takes, from 1."""


@hookspec
def actions(game: Game, creature: Creature, value: list[Action]) -> list[Action] | None:
    """What a creature can do now, from its weapons and remedies. Roll nothing and change nothing."""


@hookspec
def tactic(
    game: Game, creature: Creature, actions: list[Action], foes: list[Creature], value: Choice
) -> Choice | None:
    """Its next action under `auto` and in forecasts, from a plain attack. It is asked until it has none."""


@hookspec
def best_action(
    game: Game, creature: Creature, actions: list[Action], foes: list[Creature], value: Choice
) -> Choice | None:
    """Its next action in a forecast that uses everything, from what `tactic` chose, or a remedy."""


@hookspec
def abilities(game: Game, creature: Creature, value: list[Action]) -> list[Action] | None:
    """The actions that a forecast names if nobody took them, from all that are no attack."""


@hookspec
def check_attack(game: Game, attack: Attack) -> None:
    """Refuse an attack that the rules forbid. `auto` tries targets with it: roll and change nothing."""


@hookspec
def before_attack(game: Game, attack: Attack) -> None:
    """An attack is about to be rolled: the place to change `attack.modifier`."""


@hookspec
def attack_roll(game: Game, attack: Attack) -> None:
    """The system rolls, and sets `faces` and `hit`. House rules may then change the outcome."""


@hookspec
def before_roll(game: Game, roll: Roll) -> None:
    """A roll of `game.check` is about to be made: the place for advantage, a modifier, or a sure failure."""


@hookspec
def after_roll(game: Game, roll: Roll) -> None:
    """A roll of `game.check` is made, and not yet in the log: the place to change `roll.degree`."""


@hookspec
def reroll(game: Game, roll: Roll) -> None:
    """Dice have fallen for an attack, a defence, damage or a test. No rule has acted on them yet."""


@hookspec
def defence_allowed(game: Game, attack: Attack, value: bool) -> bool | None:
    """Whether the target of a hit defends, from False. Not called if `attack.can_defend` is False."""


@hookspec
def defence_roll(game: Game, attack: Attack) -> None:
    """The system rolls the defence, and sets `attack.defended`."""


@hookspec
def after_defence(game: Game, attack: Attack) -> None:
    """A defence was rolled, whether it worked or not."""


@hookspec
def damage_rolled(game: Game, attack: Attack, value: int) -> int | None:
    """The damage of a blow that lands, from 0, before armour. A rule that multiplies it is `trylast`."""


@hookspec
def damage_absorbed(
    game: Game, creature: Creature, damage: int, attack: Attack | None, value: int
) -> int | None:
    """How much of `damage` a creature's armour stops, from 0. `attack` is None for `damage … armour=yes`."""


@hookspec
def before_damage(game: Game, damage: Damage) -> None:
    """Any damage is about to be taken, after armour: the place to change `damage.parts`."""


@hookspec
def life_loss(game: Game, damage: Damage, value: int) -> int | None:
    """The life that damage takes, from its total: the place for a pool that goes first."""


@hookspec
def after_damage(game: Game, damage: Damage) -> None:
    """Damage has been taken, even if no life was lost. `damage.excess` is what went past 0."""


@hookspec
def after_attack(game: Game, attack: Attack) -> None:
    """An attack is over, hit or miss. `attack.loss` is the life that it took."""


@hookspec
def healing_limit(game: Game, creature: Creature, amount: int, source: str, value: int) -> int | None:
    """The life that healing can reach, from the maximum. `source` is gm, item, effect, or a plugin's word."""


@hookspec
def life_changed(game: Game, creature: Creature, change: int) -> None:
    """A creature has gained or lost life."""


@hookspec
def life_state(game: Game, creature: Creature, value: LifeState) -> LifeState | None:
    """Whether a creature is down, and how, from its life. Read that creature alone, and change nothing."""


@hookspec
def effect_allowed(game: Game, creature: Creature, name: str, value: bool) -> bool | None:
    """Whether an effect can be put on a creature, from True. Change nothing: a later function may refuse."""


@hookspec
def effect_ended(game: Game, creature: Creature, name: str) -> None:
    """The last effect of a name has run out, or was taken off."""


@hookspec
def on_effect_start(game: Game, event: Event) -> None:
    """`event.effect` has been put on `event.creature`."""


@hookspec
def on_effect_end(game: Game, event: Event) -> None:
    """`event.effect` has ended. Another source may keep an effect of its name on."""


@hookspec
def on_healing(game: Game, event: Event) -> None:
    """A creature is about to be given `event.amount` of life, by `event.other` if that is known."""


@hookspec
def on_down(game: Game, event: Event) -> None:
    """A loss of life has put a creature down."""


@hookspec
def time_passed(game: Game, creature: Creature, seconds: int) -> None:
    """Time has passed out of a fight, for one of the party or for a creature that is with it."""


@hookspec
def timer_ended(game: Game, creature: Creature, name: str) -> None:
    """A timer that this plugin set with `game.set_timer` has run out."""


@hookspec
def on_hour(game: Game, event: Event) -> None:
    """A whole hour strikes for `event.creature`. `event.facts["first"]` is true for one of the party."""


@hookspec
def on_dawn(game: Game, event: Event) -> None:
    """The sun rises for `event.creature`."""


@hookspec
def on_dusk(game: Game, event: Event) -> None:
    """The sun sets for `event.creature`."""


@hookspec
def on_day(game: Game, event: Event) -> None:
    """A new day starts for `event.creature`, at midnight."""


@hookspec
def item_used(game: Game, creature: Creature, item: Item, value: bool) -> bool | None:
    """Whether `use` did something with an item, after its `heal` and `effect`. If so, it is used up."""


@hookspec
def items_changed(game: Game, creature: Creature, item: Item, change: int) -> None:
    """A creature has got so many of an item or, if `change` is negative, parted with them."""


@hookspec
def roll_test(
    game: Game, creature: Creature, stat: str, modifier: int, value: bool, options: dict[str, Any]
) -> bool | None:
    """Whether a `test` succeeds, from False. The system rolls it."""


@hookspec
def award(game: Game, creature: Creature, points: int) -> None:
    """A hero earns experience. The system writes it on the sheet."""


#: Each hook's function above, by name.
HOOKS = {name: spec for name, spec in list(globals().items()) if hasattr(spec, "paravent_spec")}
