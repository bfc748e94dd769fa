"""Parsing and writing TOML text, with line numbers, comments and helpful errors."""
