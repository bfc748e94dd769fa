"""The web transport of a shared table. Start at `transport`, which loads the rest only when it listens."""
