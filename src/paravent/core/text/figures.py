"""Chances and means, as messages: each language has its own decimal mark."""

from fractions import Fraction

from paravent.core.text.messages import Text, tr


def decimal(number: float | Fraction) -> Text:
    whole, _, tenths = f"{round(float(number), 1) + 0.0:.1f}".partition(".")
    return tr("{whole}.{tenths}", whole=whole, tenths=tenths)


def percent(share: float | Fraction) -> Text:
    """A whole percentage. Only the impossible is 0%, and only the certain is 100%."""
    number = round(share * 100)
    if number == 0 and share > 0:
        return tr("{number}%", number="<1")
    return tr("{number}%", number=">99" if number == 100 and share < 1 else number)
