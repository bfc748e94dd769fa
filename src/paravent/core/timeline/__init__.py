"""Game time: what happens as it passes for a party."""
