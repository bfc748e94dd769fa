"""Bringing an adventure into a campaign: a merge of its last version, its new one, and the GM's own."""
