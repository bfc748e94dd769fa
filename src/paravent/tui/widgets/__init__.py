"""The general parts that screens are made of."""
