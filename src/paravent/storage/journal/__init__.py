"""Saving each command: an entry in the journal, then the campaign file."""
