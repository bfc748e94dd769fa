"""Sharing a table: who may join, who is connected, and how much each may use. There is no socket here."""
