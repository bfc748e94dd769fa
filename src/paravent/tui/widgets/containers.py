"""Containers that their children cover entirely, so that no time goes into drawing them."""

from textual.containers import Horizontal, Vertical


class Row(Horizontal):
    BLANK = True


class Stack(Vertical):
    BLANK = True
