"""What is on a creature: its life, the damage that it takes, its effects and its items."""
