"""The table, which runs commands one at a time."""
