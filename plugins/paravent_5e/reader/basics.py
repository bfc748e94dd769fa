"""A creature for another d20 game: its numbers, its first attack, and the rest in words."""

from typing import Any

from paravent import Text, tr

_NO_ATTACK = tr("No attack was found in it, so its attack and its damage are this game's defaults.")


def first_attack(stats: dict[str, Any]) -> dict[str, Any]:
    """The first attack that deals damage, else any attack, else an empty table."""
    attacks = [move for move in stats.get("actions", ()) if "hit" in move and "spell" not in move]
    return next((move for move in attacks if "damage" in move), attacks[0] if attacks else {})


def basics(stats: dict[str, Any]) -> dict[str, Any]:
    keys = {
        key: ", ".join(value) if isinstance(value, list) and key != "items" else value
        for key, value in stats.items()
        if key not in ("actions", "kind")
    }
    keys["initiative"] = f"{stats.get('initiative', (stats.get('dex', 10) - 10) // 2):+}"
    if attack := first_attack(stats):
        dice = "+".join(part.split()[0] for part in attack.get("damage", ()))
        keys |= {"to_hit": attack["hit"], "damage": dice or "0"}
    texts = (f"{move['name']}. {move['text']}" for move in stats.get("actions", ()) if move.get("text"))
    return keys | {"notes": "\n".join(texts)}


def basics_warnings(stats: dict[str, Any], doubts: dict[str, list[Text]]) -> list[Text]:
    """`doubts` are by the name of the move. Only those about the attack that the game takes matter."""
    attack = first_attack(stats)
    return doubts.get(attack["name"], []) if attack else [_NO_ATTACK]
