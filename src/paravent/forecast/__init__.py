"""Forecasts: a fight played to its end many times, on every core, by the hooks that play the game."""
