"""House rules written in TOML. They are read into closures: no text of theirs is ever evaluated."""

from paravent.loading.rules.rule import campaign_rules, compile_rule, try_rule

__all__ = ["campaign_rules", "compile_rule", "try_rule"]
