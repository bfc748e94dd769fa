"""Names that differ only by case or accents are one scene, or one side."""

from paravent.core.model.state import ENEMIES, FRENCH_SIDES, PARTY
from paravent.core.text.spelling import fold


class Spellings:
    """Call it with a name to get the first spelling that was seen of that name."""

    def __init__(self, *names: str) -> None:
        self._first = {fold(name): name for name in reversed(names)}

    def __call__(self, name: str) -> str:
        return self._first.setdefault(fold(name), name)


class SideSpellings(Spellings):
    def __init__(self, *names: str) -> None:
        super().__init__(PARTY, ENEMIES, *names)
        self._first |= FRENCH_SIDES
