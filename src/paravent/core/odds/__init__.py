"""The odds of one action, found by playing it for every result of its dice."""
