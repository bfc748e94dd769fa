"""The page's own words. It gets them before it has a seat, so that it can say why it has none."""

from paravent.core.text.messages import tr
from paravent.seats.translator import Translator

_WORDS = {
    "play": tr("Play"),
    "sheet": tr("Sheet"),
    "things": tr("Things"),
    "log": tr("Log"),
    "talk": tr("Talk"),
    "pages": tr("Pages"),
    "close": tr("Close"),
    "order": tr("Order"),
    "next": tr("next"),
    "actions": tr("Actions"),
    "others": tr("Other moves"),
    "left": tr("Left to spend:"),
    "options": tr("Options"),
    "confirm": tr("Do it"),
    "cancel": tr("Cancel"),
    "loot": tr("In sight"),
    "shop": tr("Shop"),
    "nothing": tr("Nothing."),
    "dice": tr("Dice, rolled in front of everyone here"),
    "roll": tr("Roll"),
    "rollForMe": tr("Roll it for me"),
    "face": tr("Your die's face"),
    "to": tr("To"),
    "everyone": tr("everyone here"),
    "message": tr("Say something, or type /command"),
    "send": tr("Send"),
    "name": tr("Name"),
    "propose": tr("Send to the GM"),
    "change": tr("Change it"),
    "otherLanguage": tr("Français"),
    "theme": tr("Light or dark"),
    "connecting": tr("Connecting…"),
    "cutOff": tr("Cut off from the table. Trying again…"),
    "noToken": tr("This page needs an invitation. Scan the GM's code."),
    "reconnect": tr("Connect again"),
}


def page_words(language: str) -> dict[str, str]:
    translate = Translator(language)
    return {key: translate(text) for key, text in _WORDS.items()}
