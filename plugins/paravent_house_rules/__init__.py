"""The house rules that are written in TOML, one to a file."""
