"""Dice notation, and where a command's dice and answers come from."""
