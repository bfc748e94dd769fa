"""The rules of play. docs/5e.md has the order of the dice, and the rulings for a table with no map."""
