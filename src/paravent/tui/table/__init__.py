"""The screen of the table, its panes, and what its keys do."""
