"""The `[prepared]` table of a file: what play has changed, and the adventures that were brought in."""
