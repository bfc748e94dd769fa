"""Writing a campaign's spells at the table."""

from dataclasses import asdict

from paravent import Game, Refusal, Value, tr
from paravent_oeil_noir.sheet import Numbers, at_least, plugin

_LABELS = {
    "cost": tr("Cost"),
    "damage": tr("Damage"),
    "heal": tr("Heals"),
    "effect": tr("Effect"),
    "rounds": tr("Rounds"),
}


@plugin.command(
    "spell SPELL [cost=N] [damage=AMOUNT] [heal=AMOUNT] [effect=EFFECT] [rounds=N] [forget]",
    "Write a spell, or change its numbers. An effect is such as at=+2.",
    complete={"SPELL": lambda game: game.data(Numbers).spells, "EFFECT": lambda game: ()},
)
def spell(game: Game, spell: str, forget: bool = False, **numbers: Value) -> None:
    spells = game.data(Numbers).spells
    if forget:
        name = game.choose(spell, spells)
        game.set_data("spells", name, None)
        game.say("{name} is forgotten.", name=name, secret=True)
        return
    name = next((known for known in spells if known.casefold() == spell.casefold()), spell)
    old = (
        {key: value for key, value in asdict(spells[name]).items() if value is not None}
        if name in spells
        else {}
    )
    if "cost" not in (entry := old | numbers):
        raise Refusal("A new spell needs its cost in astral points: add cost=N.")
    at_least(0, "cost", entry["cost"])
    at_least(1, "rounds", entry.get("rounds"))
    game.set_data("spells", name, entry)
    details = [tr("{stat} {value}", stat=_LABELS[key], value=value) for key, value in entry.items()]
    game.say("{name} ({details})", name=name, details=details, secret=True)
