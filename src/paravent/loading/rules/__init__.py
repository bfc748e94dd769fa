"""House rules written in TOML. They are compiled to closures, and never passed to `eval`."""

from paravent.loading.rules.rule import TomlRule, campaign_rules, compile_rule, try_rule

__all__ = ["TomlRule", "campaign_rules", "compile_rule", "try_rule"]
