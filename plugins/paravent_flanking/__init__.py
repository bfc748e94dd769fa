"""A house rule with no Python: it is all in rule.toml."""
