"""Markdown as text, whatever the game: its files, its blocks, its quotes and its tables."""
