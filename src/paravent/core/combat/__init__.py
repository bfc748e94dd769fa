"""The steps that every game shares: life, effects, items, turn order and attacks."""
