"""Sharing a table: its seats, the codes that phones scan, and the heroes of newcomers."""
