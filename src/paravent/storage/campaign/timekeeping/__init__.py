"""Game time in a campaign file, read and written."""
