"""The steps of a fight that every game shares: who is in it, the order, turns and attacks."""
