"""The campaign file's format: reading it, checking it and writing it."""
