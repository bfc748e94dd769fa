"""The log and the undo history, as data."""
